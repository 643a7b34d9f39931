//! Guessing by simulation which nodes are equal. A guess is only ever a reason to try a proof.

use crate::prove::logic::{Assignment, Bit, Logic, Node, Values};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Lanes for some variables, by node. The others get random ones.
pub type Sample = FxHashMap<usize, u64>;

const RANDOM_ROUNDS: u32 = 64;

pub struct Signatures<'a> {
    logic: &'a Logic,
    random: Xoshiro256PlusPlus,
    /// Each node's value when every variable is false. A signature is of the node XOR this.
    phases: Values,
    hashes: Vec<u64>,
    /// A bit whose falsehood is looked out for, and an assignment that showed it.
    claim: Bit,
    pub refutation: Option<Assignment>,
}

impl<'a> Signatures<'a> {
    pub fn new(logic: &'a Logic, claim: Bit, samples: &[Sample]) -> Signatures<'a> {
        let (random, phases) = (Xoshiro256PlusPlus::seed_from_u64(0), logic.simulate(|_| 0));
        let hashes = vec![0; logic.nodes().len()];
        let mut signatures = Signatures { logic, random, phases, hashes, claim, refutation: None };
        for sample in samples {
            signatures.absorb(|node, random| sample.get(&node).copied().unwrap_or_else(|| random.random()));
        }
        // Wide gates move only when their inputs are nearly all 0 or nearly all 1.
        let sparsest = logic.nodes().iter().filter(|node| **node == Node::Variable).count().max(2).ilog2();
        for round in 0..RANDOM_ROUNDS {
            signatures.absorb(|_, random| sparse(random, 1 + round % sparsest) ^ 0xFFFF);
        }
        signatures
    }

    /// Tells apart the nodes that `assignment`, or one near it, gives different values.
    pub fn refine(&mut self, assignment: &Assignment) {
        self.absorb(|node, random| {
            let noise = sparse(random, 4) & 0xFFFF_FFFF_0000_0000 | sparse(random, 7) & !1;
            if assignment.contains(&node) { !noise } else { noise }
        });
    }

    /// The polarity of `node` that is false when every variable is.
    pub fn normal(&self, node: usize) -> Bit {
        Bit::of_node(node).flipped(self.phases.holds(Bit::of_node(node)))
    }

    /// The same for two nodes if their normal polarities have always agreed.
    pub fn of(&self, node: usize) -> u64 {
        self.hashes[node]
    }

    fn absorb(&mut self, mut variable: impl FnMut(usize, &mut Xoshiro256PlusPlus) -> u64) {
        let values = self.logic.simulate(|node| variable(node, &mut self.random));
        for node in 0..self.hashes.len() {
            let hash = FxBuildHasher.hash_one((self.hashes[node], values.lanes(self.normal(node))));
            self.hashes[node] = hash ^ hash >> 29;
        }
        let wrong = values.lanes(!self.claim);
        if wrong != 0 && self.refutation.is_none() {
            self.refutation = Some(self.logic.assignment(&values, wrong.trailing_zeros()));
        }
    }
}

/// Each lane is set with a chance of one in 2^`halvings`.
fn sparse(random: &mut Xoshiro256PlusPlus, halvings: u32) -> u64 {
    (0..halvings).fold(u64::MAX, |lanes, _| lanes & random.random::<u64>())
}
