//! The cheapest way to satisfy a set of implications, by minimum cut.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use petgraph::{Incoming, Outgoing, algo::dinics};

const UNBREAKABLE: u32 = u32::MAX / 2;

pub(super) type Variable = NodeIndex;

/// Boolean variables with costs and implications.
pub(super) struct Closure(DiGraph<(), u32>);

impl Closure {
    pub fn new() -> Closure {
        let mut closure = Closure(DiGraph::new());
        closure.variables(2);
        closure
    }

    pub fn constant(value: bool) -> Variable {
        NodeIndex::new(usize::from(value))
    }

    /// Adds `count` variables with consecutive numbers and returns the first number.
    pub fn variables(&mut self, count: usize) -> usize {
        let first = self.0.node_count();
        (0..count).for_each(|_| _ = self.0.add_node(()));
        first
    }

    pub fn implies(&mut self, premise: Variable, conclusion: Variable) {
        self.pay_unless_implies(premise, conclusion, UNBREAKABLE);
    }

    /// Charges `cost` if `premise` is true and `conclusion` false.
    pub fn pay_unless_implies(&mut self, premise: Variable, conclusion: Variable, cost: u32) {
        let (no, yes) = (Closure::constant(false), Closure::constant(true));
        let is_settled = premise == no || conclusion == yes || (premise, conclusion) == (yes, no);
        if !is_settled {
            self.0.add_edge(premise, conclusion, cost);
        }
    }

    /// A cheapest assignment, by variable number.
    pub fn solve(&self) -> Vec<bool> {
        let (graph, source) = (&self.0, Closure::constant(true));
        let (_, flows) = dinics(graph, source, Closure::constant(false));
        let mut values = vec![false; graph.node_count()];
        let mut reached = vec![source];
        while let Some(variable) = reached.pop() {
            if !std::mem::replace(&mut values[variable.index()], true) {
                let unsaturated =
                    graph.edges_directed(variable, Outgoing).filter(|edge| flows[edge.id().index()] < *edge.weight());
                let reversible = graph.edges_directed(variable, Incoming).filter(|edge| flows[edge.id().index()] > 0);
                reached.extend(unsaturated.map(|edge| edge.target()).chain(reversible.map(|edge| edge.source())));
            }
        }
        values
    }
}
