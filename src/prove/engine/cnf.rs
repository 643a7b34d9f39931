//! From logic to clauses, by Tseitin's encoding: for the solver, and as DIMACS files.

use crate::prove::logic::{Bit, Logic, Node};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Gives out the clauses of the nodes below some roots, the nearest first, and each node once.
#[derive(Default)]
pub struct Encoder {
    reached: FxHashSet<usize>,
    waiting: VecDeque<usize>,
}

impl Encoder {
    pub fn reach(&mut self, bits: &[Bit]) {
        self.waiting.extend(bits.iter().map(|bit| bit.node()).filter(|&node| self.reached.insert(node)));
    }

    /// Encodes up to `count` more nodes, and tells whether that was all of them.
    pub fn encode(&mut self, logic: &Logic, count: usize, mut clause: impl FnMut(&[Bit])) -> bool {
        for _ in 0..count {
            let Some(number) = self.waiting.pop_front() else { break };
            let (node, out) = (&logic.nodes()[number], Bit::of_node(number));
            self.reach(node.operands());
            match *node {
                Node::Variable => {}
                Node::False => clause(&[!out]),
                Node::And(ref operands) => {
                    operands.iter().for_each(|&operand| clause(&[!out, operand]));
                    clause(&operands.iter().map(|&operand| !operand).chain([out]).collect_vec());
                }
                Node::Mux([select, one, zero]) => {
                    for (out, one, zero) in [(out, one, zero), (!out, !one, !zero)] {
                        clause(&[!select, !one, out]);
                        clause(&[select, !zero, out]);
                        // Implied by those two, but it propagates before the select is known.
                        if one != !zero {
                            clause(&[!one, !zero, out]);
                        }
                    }
                }
            }
        }
        self.waiting.is_empty()
    }
}

/// A problem that is satisfiable exactly when `fact` can hold.
pub fn dimacs(logic: &Logic, fact: Bit, comment: &str) -> String {
    let (mut variables, mut text, mut clauses) = (FxHashMap::default(), String::new(), 0);
    let mut add = |clause: &[Bit]| {
        for bit in clause {
            let unused = variables.len() as i32 + 1;
            let variable = *variables.entry(bit.node()).or_insert(unused);
            text.extend([itoa::Buffer::new().format(if bit.is_negated() { -variable } else { variable }), " "]);
        }
        text.push_str("0\n");
        clauses += 1;
    };
    let mut encoder = Encoder::default();
    encoder.reach(&[fact]);
    encoder.encode(logic, usize::MAX, &mut add);
    add(&[fact]);
    format!("c {comment}\np cnf {} {clauses}\n{text}", variables.len())
}
