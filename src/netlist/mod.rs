//! The hash-consed DAG that everything after a formula works on.

mod builder;
mod copy;
mod gate;
mod identifier;
mod labels;
mod lower;
mod names;

pub use builder::Builder;
pub use copy::Rewrite;
pub use gate::{Covers, Cube, Gate, Net};
pub use identifier::{is_identifier, is_keyword, legalised};
pub use labels::Label;
pub use lower::MAX_FORMULA_INPUTS;
pub use names::Names;

use labels::Labels;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Gates, ports, registers and names. A [`Builder`] makes one, and it never changes afterwards.
///
/// Every gate reaches an output or a register, no two gates are equal, and
/// [`nets`](Netlist::nets) is a topological order.
#[derive(Clone, Default)]
pub struct Netlist {
    /// Edges run from a gate to its operands, and one gate's edges are consecutive.
    graph: DiGraph<Node, ()>,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    registers: Vec<Register>,
    clock: Option<String>,
    labels: Labels,
    /// Each stage's name and first net.
    stages: Vec<(String, u32)>,
    formulas: Option<Vec<Net>>,
}

#[derive(Clone, Copy)]
struct Node {
    gate: Gate,
    first_edge: u32,
}

/// An unsigned number at the boundary, least significant bit first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    pub name: String,
    pub shape: Shape,
    pub bits: Vec<Net>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// One bit, with no index.
    Flag,
    Bus,
    /// A bus in which heap i is `[bits*i +: bits]`.
    Heaps {
        bits: usize,
    },
}

impl Shape {
    /// The name of a port's bit in BLIF and AIGER.
    pub fn bit_name(self, port: &str, bit: usize) -> String {
        if self == Shape::Flag { port.to_string() } else { format!("{port}[{bit}]") }
    }
}

impl Port {
    /// The width of each number in the port: a heap, or all of it.
    pub fn field_width(&self) -> usize {
        match self.shape {
            Shape::Heaps { bits } => bits,
            _ => self.bits.len(),
        }
    }
}

/// A flip-flop: `state` starts at `init` and takes `next` on the clock's rising edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub state: Net,
    pub next: Net,
    pub init: bool,
}

/// The bits of all `ports`, in order.
pub fn bits_of(ports: &[Port]) -> impl Iterator<Item = Net> + '_ {
    ports.iter().flat_map(|port| port.bits.iter().copied())
}

/// The names of the bits of all `ports`, in order.
pub fn bit_names(ports: &[Port]) -> impl Iterator<Item = String> + '_ {
    ports.iter().flat_map(|port| (0..port.bits.len()).map(|bit| port.shape.bit_name(&port.name, bit)))
}

impl Netlist {
    pub fn net_count(&self) -> usize {
        self.graph.node_count()
    }

    /// The number of operands of all gates together.
    pub fn wire_count(&self) -> usize {
        self.graph.edge_count()
    }

    /// Every net, operands before the gates that read them.
    pub fn nets(&self) -> impl DoubleEndedIterator<Item = Net> + ExactSizeIterator + Clone + use<> {
        (0..self.net_count() as u32).map(Net)
    }

    /// The net with this [`Net::index`].
    pub fn net(&self, index: usize) -> Option<Net> {
        (index < self.net_count()).then_some(Net(index as u32))
    }

    #[inline]
    pub fn gate(&self, net: Net) -> Gate {
        self.graph[NodeIndex::new(net.index())].gate
    }

    #[inline]
    pub fn operands(&self, net: Net) -> impl DoubleEndedIterator<Item = Net> + ExactSizeIterator + Clone + '_ {
        let (nodes, edges) = (self.graph.raw_nodes(), self.graph.raw_edges());
        let start = nodes[net.index()].weight.first_edge as usize;
        let end = nodes.get(net.index() + 1).map_or(edges.len(), |next| next.weight.first_edge as usize);
        edges[start..end].iter().map(|edge| Net(edge.target().index() as u32))
    }

    /// The one operand of a NOT.
    pub fn negated(&self, not: Net) -> Net {
        self.operands(not).next().expect("a NOT has an operand")
    }

    /// The gates that read `net`, last first, once for each time that they read it.
    pub fn readers(&self, net: Net) -> impl Iterator<Item = Net> + '_ {
        let readers = self.graph.neighbors_directed(NodeIndex::new(net.index()), petgraph::Incoming);
        readers.map(|reader| Net(reader.index() as u32))
    }

    /// The input ports, without the clock.
    pub fn inputs(&self) -> &[Port] {
        &self.inputs
    }

    pub fn outputs(&self) -> &[Port] {
        &self.outputs
    }

    pub fn input(&self, name: &str) -> Option<&Port> {
        self.inputs.iter().find(|port| port.name == name)
    }

    pub fn output(&self, name: &str) -> Option<&Port> {
        self.outputs.iter().find(|port| port.name == name)
    }

    /// Whether the last outputs are `valid`, `index` and `value`, as in the built-in circuits.
    pub fn outputs_a_move(&self) -> bool {
        let last = self.outputs.iter().rev().take(3).filter(|port| port.bits.len() <= 64);
        last.map(|port| port.name.as_str()).eq(["value", "index", "valid"])
    }

    pub fn registers(&self) -> &[Register] {
        &self.registers
    }

    /// The present value of each register, in their order.
    pub fn states(&self) -> impl Iterator<Item = Net> + '_ {
        self.registers.iter().map(|register| register.state)
    }

    /// The name of the clock, if the circuit has one.
    pub fn clock(&self) -> Option<&str> {
        self.clock.as_deref()
    }

    /// What one cycle computes: each register's next value, then the output bits.
    pub fn roots(&self) -> impl Iterator<Item = Net> + '_ {
        self.registers.iter().map(|register| register.next).chain(bits_of(&self.outputs))
    }

    /// The formulas whose depth and size the paper counts: the roots, unless hardware was added around them.
    pub fn formulas(&self) -> Vec<Net> {
        self.formulas.clone().unwrap_or_else(|| self.roots().collect())
    }

    /// Every label and its net. The first label on a net is its name.
    pub fn labels(&self) -> impl DoubleEndedIterator<Item = (Net, Label<'_>)> {
        self.labels.iter()
    }

    /// Each stem that a label uses, once.
    pub fn label_stems(&self) -> impl Iterator<Item = &str> {
        self.labels.stems()
    }

    /// The nets by label, for looking into a circuit.
    pub fn probes(&self) -> FxHashMap<Label<'_>, Net> {
        self.labels().rev().map(|(net, label)| (label, net)).collect()
    }

    /// The stages in order, each with its nets. Together they hold every net; a name may recur.
    pub fn stages(&self) -> impl Iterator<Item = (&str, impl DoubleEndedIterator<Item = Net> + Clone + use<>)> {
        self.stage_spans().map(|(name, span)| (name, span.map(Net)))
    }

    fn stage_spans(&self) -> impl Iterator<Item = (&str, Range<u32>)> {
        let ends = self.stages.iter().skip(1).map(|&(_, start)| start).chain([self.net_count() as u32]);
        let spans = self.stages.iter().zip(ends).map(|((name, start), end)| (name.as_str(), *start..end));
        spans.filter(|(_, span)| !span.is_empty())
    }

    pub fn has_luts(&self) -> bool {
        self.nets().any(|net| matches!(self.gate(net), Gate::Lut(_)))
    }

    /// For each net, what it is once NOTs are looked through: a net that is no NOT, and whether it is inverted.
    pub fn literals(&self) -> Vec<(Net, bool)> {
        let mut literals: Vec<(Net, bool)> = Vec::with_capacity(self.net_count());
        for net in self.nets() {
            let negation = (self.gate(net) == Gate::Not).then(|| literals[self.negated(net)]);
            literals.push(negation.map_or((net, false), |(source, inverted)| (source, !inverted)));
        }
        literals
    }

    /// Whether some input bit or register has no effect on anything.
    pub fn has_unread_leaves(&self) -> bool {
        self.unread(bits_of(&self.inputs).chain(self.states())).next().is_some()
    }

    fn unread(&self, nets: impl Iterator<Item = Net>) -> impl Iterator<Item = Net> {
        let mut is_root = vec![false; self.net_count()];
        self.roots().chain(self.formulas()).for_each(|root| is_root[root] = true);
        nets.filter(move |&net| !is_root[net] && self.readers(net).next().is_none())
    }

    /// For each net, whether one of `roots` depends on it within a cycle.
    pub fn cone(&self, roots: impl IntoIterator<Item = Net>) -> Vec<bool> {
        let mut inside = vec![false; self.net_count()];
        roots.into_iter().for_each(|root| inside[root] = true);
        for net in self.nets().rev() {
            if inside[net] {
                self.operands(net).for_each(|operand| inside[operand] = true);
            }
        }
        inside
    }
}
