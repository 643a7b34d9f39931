//! SAT sweeping: from the inputs up, prove nodes equal to earlier ones that simulate alike, and merge them.

use super::reduced::{Equalities, Reduced, cone};
use super::signatures::Signatures;
use super::solver::Solver;
use super::{Answer, Bridge, Deadline, Stages};
use crate::prove::logic::{Assignment, Bit, Logic, Node};
use rustc_hash::{FxHashMap, FxHashSet};

/// What one guess may cost. A named stage is known to matter; any other node is a long shot.
const STAGE_CONFLICTS: u64 = 200_000;
const NODE_CONFLICTS: u64 = 2000;

/// Adds to `equalities`. Stops early if it comes upon an assignment that makes `claim` false.
pub fn sweep(
    logic: &Logic,
    equalities: &mut Equalities,
    bridge: &Bridge,
    claim: Bit,
    deadline: Deadline,
) -> Option<Assignment> {
    let (stages, conflicts): (Option<FxHashSet<usize>>, _) = match &bridge.stages {
        Stages::Named(bits) => (
            Some(bits.iter().map(|bit| bit.node()).filter(|&node| node != Bit::FALSE.node()).collect()),
            STAGE_CONFLICTS,
        ),
        Stages::EveryNode => (None, NODE_CONFLICTS),
    };
    let mut signatures = Signatures::new(logic, claim, &bridge.samples);
    let mut reduced = Reduced::empty(logic);
    let hints = stages.iter().flatten().map(|&node| Bit::of_node(node));
    // The nodes so far that later ones may be merged into, and the first of them with each signature.
    let (mut anchors, mut first) = (Vec::new(), FxHashMap::default());
    for node in cone(logic, equalities, hints.chain([claim])) {
        if signatures.refutation.is_some() || deadline.has_passed() {
            break;
        }
        reduced.copy(node, equalities);
        let is_gate = matches!(logic.nodes()[node], Node::And(_) | Node::Mux(_));
        while let Some(&anchor) = first.get(&signatures.of(node)).filter(|_| is_gate) {
            let (own, earlier) = (signatures.normal(node), signatures.normal(anchor));
            match compare(&mut reduced, own, earlier, deadline, conflicts) {
                Answer::Holds => {
                    equalities.insert(own, earlier);
                    reduced.copy(node, equalities);
                    break;
                }
                Answer::Unknown => break,
                Answer::Fails(assignment) => {
                    signatures.refine(&assignment);
                    first = anchors.iter().rev().map(|&anchor| (signatures.of(anchor), anchor)).collect();
                }
            }
        }
        if stages.as_ref().is_none_or(|stages| stages.contains(&node)) && equalities.of(node).is_none() {
            anchors.push(node);
            first.entry(signatures.of(node)).or_insert(node);
        }
    }
    signatures.refutation
}

fn compare(reduced: &mut Reduced, left: Bit, right: Bit, deadline: Deadline, conflicts: u64) -> Answer {
    match reduced.logic.xor(reduced.bit(left), reduced.bit(right)) {
        Bit::FALSE => Answer::Holds,
        differ => reduced.lift(Solver::new(&reduced.logic, deadline, conflicts).rule_out_locally(&[differ])),
    }
}
