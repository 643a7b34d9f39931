//! A copy of part of a logic, in which nodes that are known to be equal are one node.

use super::Answer;
use crate::prove::logic::{Bit, Logic};
use crate::prove::words::Word;

/// For some nodes, an earlier bit that they are known to equal.
#[derive(Default)]
pub struct Equalities(Vec<Option<Bit>>);

impl Equalities {
    pub fn insert(&mut self, left: Bit, right: Bit) {
        let (earlier, later) = (left.min(right), left.max(right));
        if earlier.node() < later.node() {
            self.0.resize(self.0.len().max(later.node() + 1), None);
            self.0[later.node()] = Some(earlier.flipped(later.is_negated()));
        }
    }

    pub fn of(&self, node: usize) -> Option<Bit> {
        self.0.get(node).copied().flatten()
    }

    /// The earlier bit if there is one, else `bit`.
    pub fn resolve(&self, bit: Bit) -> Bit {
        self.of(bit.node()).map_or(bit, |earlier| earlier.flipped(bit.is_negated()))
    }
}

/// The nodes that `roots` depend on once `equalities` are applied, in order.
pub fn cone(logic: &Logic, equalities: &Equalities, roots: impl IntoIterator<Item = Bit>) -> Vec<usize> {
    let mut inside = vec![false; logic.nodes().len()];
    roots.into_iter().chain([Bit::FALSE]).for_each(|root| inside[root.node()] = true);
    for (number, node) in logic.nodes().iter().enumerate().rev() {
        match equalities.of(number) {
            _ if !inside[number] => {}
            Some(earlier) => inside[earlier.node()] = true,
            None => node.operands().iter().for_each(|operand| inside[operand.node()] = true),
        }
    }
    (0..inside.len()).filter(|&number| inside[number]).collect()
}

pub struct Reduced<'a> {
    original: &'a Logic,
    pub logic: Logic,
    copies: Vec<Option<Bit>>,
    /// For a node of the copy, the node whose copying made it.
    origins: Vec<usize>,
}

impl<'a> Reduced<'a> {
    pub fn empty(original: &'a Logic) -> Reduced<'a> {
        Reduced { original, logic: Logic::default(), copies: vec![None; original.nodes().len()], origins: Vec::new() }
    }

    pub fn new(original: &'a Logic, equalities: &Equalities, roots: impl IntoIterator<Item = Bit>) -> Reduced<'a> {
        let mut reduced = Reduced::empty(original);
        cone(original, equalities, roots).into_iter().for_each(|node| reduced.copy(node, equalities));
        reduced
    }

    /// Copies a node whose sources have been copied.
    pub fn copy(&mut self, node: usize, equalities: &Equalities) {
        self.copies[node] = Some(match equalities.of(node) {
            Some(earlier) => self.bit(earlier),
            None => self.rebuild(node),
        });
    }

    /// The node's function of the copies of its operands.
    pub fn rebuild(&mut self, node: usize) -> Bit {
        let copy = self.logic.copy(&self.original.nodes()[node], |bit| translate(&self.copies, bit));
        self.origins.resize(self.logic.nodes().len(), node);
        copy
    }

    pub fn bit(&self, original: Bit) -> Bit {
        translate(&self.copies, original)
    }

    pub fn bits(&self, originals: &[Bit]) -> Word {
        originals.iter().map(|&bit| self.bit(bit)).collect()
    }

    /// An answer about the copy, in terms of the original.
    pub fn lift(&self, answer: Answer) -> Answer {
        match answer {
            Answer::Fails(assignment) => Answer::Fails(assignment.iter().map(|&node| self.origins[node]).collect()),
            other => other,
        }
    }
}

fn translate(copies: &[Option<Bit>], bit: Bit) -> Bit {
    copies[bit.node()].expect("sources are copied first").flipped(bit.is_negated())
}
