//! The only way to add to a netlist.

use super::{Gate, Label, Net, Netlist, Node, Port, Register, Shape, bit_names};
use hashbrown::{HashTable, hash_table::Entry};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

/// Builds a [`Netlist`]. Asking for a gate that exists gives the existing net; nothing is folded,
/// flattened or reordered, so depth and size stay those of the formulas as written.
///
/// ```
/// use nimhdl::netlist::{Builder, Shape};
///
/// let mut b = Builder::new();
/// let x = b.input("x", Shape::Bus, 2);
/// let both = b.and(&x);
/// assert_eq!(b.and(&x), both);
/// b.output("y", Shape::Flag, vec![both]);
/// assert_eq!(b.finish().wire_count(), 2);
/// ```
pub struct Builder {
    netlist: Netlist,
    /// For each net, the first gate whose newest operand it is. Most gates are found here, near the last
    /// ones built, and without a hash. Net 0, which has no operands, stands for none.
    first_on: Vec<Net>,
    /// All other gates.
    gates: HashTable<Net>,
}

impl Default for Builder {
    fn default() -> Builder {
        Builder::with_capacity(0, 0)
    }
}

impl Builder {
    pub fn new() -> Builder {
        Builder::default()
    }

    pub fn with_capacity(nets: usize, wires: usize) -> Builder {
        let stages = vec![("logic".to_string(), 0)];
        let netlist = Netlist { graph: DiGraph::with_capacity(nets, wires), stages, ..Netlist::default() };
        Builder { netlist, first_on: Vec::with_capacity(nets), gates: HashTable::with_capacity(nets) }
    }

    /// What has been built so far.
    pub fn netlist(&self) -> &Netlist {
        &self.netlist
    }

    /// Adds an input port and returns its bits.
    pub fn input(&mut self, name: &str, shape: Shape, width: usize) -> Vec<Net> {
        let bits: Vec<Net> = (0..width).map(|_| self.input_bit()).collect();
        for (bit, &net) in bits.iter().enumerate() {
            match shape {
                Shape::Flag => self.name(net, name),
                Shape::Heaps { bits } => self.label(net, name, &[bit / bits, bit % bits]),
                Shape::Bus if width <= u16::MAX.into() => self.label(net, name, &[bit]),
                Shape::Bus => self.name(net, &format!("{name}_{bit}")),
            };
        }
        self.input_port(Port { name: name.to_string(), shape, bits: bits.clone() });
        bits
    }

    /// An input that [`input_port`](Builder::input_port) must later place in a port.
    pub(crate) fn input_bit(&mut self) -> Net {
        add_node(&mut self.netlist, Gate::Input, &[])
    }

    pub(crate) fn input_port(&mut self, port: Port) {
        self.netlist.inputs.push(port);
    }

    pub fn output(&mut self, name: &str, shape: Shape, bits: Vec<Net>) {
        self.netlist.outputs.push(Port { name: name.to_string(), shape, bits });
    }

    /// Adds `_out` to each output that shares a name with an input. Only the same wire may do that.
    pub(crate) fn rename_outputs_apart(&mut self) {
        let Netlist { inputs, outputs, .. } = &mut self.netlist;
        let names = |ports: &[Port]| -> FxHashSet<String> {
            bit_names(ports).chain(ports.iter().map(|port| port.name.clone())).collect()
        };
        let (of_inputs, mut of_outputs) = (names(inputs), names(outputs));
        let clashes = |port: &Port, taken: &FxHashSet<String>| !names(std::slice::from_ref(port)).is_disjoint(taken);
        for port in outputs.iter_mut().filter(|port| clashes(port, &of_inputs)) {
            while clashes(port, &of_inputs) || clashes(port, &of_outputs) {
                port.name.push_str("_out");
            }
            of_outputs.extend(names(std::slice::from_ref(port)));
        }
    }

    /// A new register, which keeps its value until [`connect`](Builder::connect) drives it.
    pub fn register(&mut self, init: bool) -> Net {
        let state = add_node(&mut self.netlist, Gate::Register, &[]);
        self.netlist.registers.push(Register { state, next: state, init });
        self.netlist.clock.get_or_insert_with(|| "clk".to_string());
        state
    }

    pub fn connect(&mut self, state: Net, next: Net) {
        let registers = &mut self.netlist.registers;
        let position = registers.binary_search_by_key(&state, |register| register.state);
        registers[position.expect("only a register can be connected")].next = next;
    }

    /// Names the clock, which is `clk` otherwise.
    pub fn clock(&mut self, name: &str) {
        self.netlist.clock = Some(name.to_string());
    }

    pub fn constant(&mut self, value: bool) -> Net {
        self.gate(Gate::Const(value), &[])
    }

    pub fn not(&mut self, operand: Net) -> Net {
        self.gate(Gate::Not, &[operand])
    }

    pub fn and(&mut self, operands: &[Net]) -> Net {
        self.gate(Gate::And, operands)
    }

    pub fn or(&mut self, operands: &[Net]) -> Net {
        self.gate(Gate::Or, operands)
    }

    /// An AND or OR, except that of one operand it is that operand.
    pub fn join(&mut self, gate: Gate, operands: &[Net]) -> Net {
        if let [only] = operands { *only } else { self.gate(gate, operands) }
    }

    /// The net itself if `positive`, else its NOT.
    pub fn literal(&mut self, net: Net, positive: bool) -> Net {
        if positive { net } else { self.not(net) }
    }

    /// # Panics
    /// If `gate` is an input or a register, or cannot have that many operands.
    #[inline]
    pub fn gate(&mut self, gate: Gate, operands: &[Net]) -> Net {
        let well_formed = match gate {
            Gate::Input | Gate::Register => false,
            Gate::Const(_) => operands.is_empty(),
            Gate::Not => operands.len() == 1,
            Gate::And | Gate::Or => true,
            Gate::Lut(table) => operands.len() <= 4 && u32::from(table) >> (1 << operands.len()) == 0,
        };
        assert!(well_formed, "{gate:?} cannot be built from {} operands", operands.len());
        let netlist = &self.netlist;
        let is_same = |&net: &Net| netlist.gate(net) == gate && netlist.operands(net).eq(operands.iter().copied());
        if let Some(&newest) = operands.iter().max() {
            self.first_on.resize(netlist.net_count(), Net::default());
            let first = &mut self.first_on[newest];
            if *first == Net::default() {
                *first = add_node(&mut self.netlist, gate, operands);
                return *first;
            } else if is_same(first) {
                return *first;
            }
        }
        let rehash = |&net: &Net| hash(netlist.gate(net), netlist.operands(net));
        match self.gates.entry(hash(gate, operands.iter().copied()), is_same, rehash) {
            Entry::Occupied(existing) => *existing.get(),
            Entry::Vacant(slot) => *slot.insert(add_node(&mut self.netlist, gate, operands)).get(),
        }
    }

    /// Puts the gates built from now on in the named stage.
    pub fn stage(&mut self, name: &str) {
        let (start, stages) = (self.netlist.net_count() as u32, &mut self.netlist.stages);
        stages.pop_if(|(_, empty_from)| *empty_from == start);
        if stages.last().is_none_or(|(current, _)| current != name) {
            stages.push((name.to_string(), start));
        }
    }

    /// Names a net with any text, and returns it. Writers make the name legal and unique.
    pub fn name(&mut self, net: Net, name: &str) -> Net {
        self.label(net, name, &[])
    }

    /// Names a net with a stem and indices that no other net has, and returns it.
    pub(crate) fn label(&mut self, net: Net, stem: &str, indices: &[usize]) -> Net {
        self.add_label(net, Label::new(stem, indices));
        net
    }

    pub(crate) fn add_label(&mut self, net: Net, label: Label) {
        self.netlist.labels.add(net, label);
    }

    /// Sets [`Netlist::formulas`].
    pub fn formulas(&mut self, formulas: Vec<Net>) {
        self.netlist.formulas = Some(formulas);
    }

    /// Drops the gates that reach no output and no register.
    pub fn finish(self) -> Netlist {
        let netlist = self.netlist;
        drop((self.first_on, self.gates));
        if netlist.unread(netlist.nets()).all(|net| matches!(netlist.gate(net), Gate::Input | Gate::Register)) {
            return netlist;
        }
        netlist.rewrite(|b, _, gate, operands| b.gate(gate, operands))
    }
}

#[inline]
fn add_node(netlist: &mut Netlist, gate: Gate, operands: &[Net]) -> Net {
    let graph = &mut netlist.graph;
    let node = graph.add_node(Node { gate, first_edge: graph.edge_count() as u32 });
    for operand in operands {
        assert!(operand.index() < node.index(), "an operand comes from another netlist");
        graph.add_edge(node, NodeIndex::new(operand.index()), ());
    }
    Net(node.index() as u32)
}

#[inline]
fn hash(gate: Gate, operands: impl Iterator<Item = Net>) -> u64 {
    let mut hasher = FxHasher::default();
    gate.hash(&mut hasher);
    operands.for_each(|operand| operand.hash(&mut hasher));
    hasher.finish()
}
