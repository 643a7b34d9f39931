//! A copy of part of a logic, in which nodes that were proved equal are one node.

use super::Answer;
use crate::prove::logic::{Bit, Logic};
use rustc_hash::FxHashMap;

/// For a node, an earlier bit that it has been proved to equal under every assignment.
pub type Equalities = FxHashMap<usize, Bit>;

/// The nodes that `roots` depend on once `equalities` are applied, in order.
pub fn cone(logic: &Logic, equalities: &Equalities, roots: impl IntoIterator<Item = Bit>) -> Vec<usize> {
    let mut inside = vec![false; logic.nodes().len()];
    roots.into_iter().chain([Bit::FALSE]).for_each(|root| inside[root.node()] = true);
    for (number, node) in logic.nodes().iter().enumerate().rev() {
        if inside[number] {
            let sources = equalities.get(&number).map_or(node.operands(), std::slice::from_ref);
            sources.iter().for_each(|source| inside[source.node()] = true);
        }
    }
    (0..inside.len()).filter(|&number| inside[number]).collect()
}

pub struct Reduced<'a> {
    original: &'a Logic,
    pub logic: Logic,
    copies: Vec<Option<Bit>>,
    /// For a node of the copy, the first node that became it.
    origins: FxHashMap<usize, usize>,
}

impl<'a> Reduced<'a> {
    pub fn empty(original: &'a Logic) -> Reduced<'a> {
        let copies = vec![None; original.nodes().len()];
        Reduced { original, logic: Logic::default(), copies, origins: FxHashMap::default() }
    }

    pub fn new(original: &'a Logic, equalities: &Equalities, roots: impl IntoIterator<Item = Bit>) -> Reduced<'a> {
        let mut reduced = Reduced::empty(original);
        cone(original, equalities, roots).into_iter().for_each(|node| reduced.copy(node, equalities));
        reduced
    }

    /// Copies a node whose sources have been copied.
    pub fn copy(&mut self, node: usize, equalities: &Equalities) {
        let copy = match equalities.get(&node) {
            Some(&earlier) => self.bit(earlier),
            None => self.logic.copy(&self.original.nodes()[node], |bit| translate(&self.copies, bit)),
        };
        self.origins.entry(copy.node()).or_insert(node);
        self.copies[node] = Some(copy);
    }

    pub fn bit(&self, original: Bit) -> Bit {
        translate(&self.copies, original)
    }

    /// An answer about the copy, in terms of the original.
    pub fn lift(&self, answer: Answer) -> Answer {
        match answer {
            Answer::Fails(assignment) => Answer::Fails(assignment.iter().map(|node| self.origins[node]).collect()),
            other => other,
        }
    }
}

fn translate(copies: &[Option<Bit>], bit: Bit) -> Bit {
    copies[bit.node()].expect("sources are copied first").flipped(bit.is_negated())
}
