//! The theorems of each built-in circuit. A new one is a line in its circuit's list.

mod recurrent;
mod selectors;
mod shootout;

use super::engine::{Bridge, Stages};
use super::logic::Logic;
use super::scene::Scene;
use super::spec::nim::Choice;
use super::statement::Statement;
use super::{Method, Theorem};
use crate::families::{Arch, Circuit, Member};
use crate::netlist::Netlist;
use std::rc::Rc;

/// A netlist with the ports of `member`, to be held to that member's theorems.
pub struct Candidate {
    pub member: Member,
    pub netlist: Rc<Netlist>,
    /// The cycles from an input to its answer.
    pub latency: usize,
    /// Whether we built it, and so know what its registers and named nets stand for.
    pub is_ours: bool,
}

impl Candidate {
    /// That everything expected in `scene` since its last bridge is so, where the netlist should make `choice`.
    fn bridge(&self, scene: &mut Scene, choice: &Choice) -> Bridge {
        // A netlist may have no net for "this heap can cancel", but given the top bit, that is one bit of the heap.
        let by_top_bit = !self.is_ours || self.member.arch == Arch::Shallow;
        let splits = by_top_bit.then(|| choice.tops.clone()).into_iter().chain([choice.heaps.clone()]);
        scene.bridge(Stages::Named(choice.stages.clone()), splits.collect())
    }
}

pub fn of(l: &mut Logic, candidate: &Candidate) -> Vec<Theorem> {
    match candidate.member.circuit {
        Circuit::Selector(selector) => selectors::theorems(l, candidate, selector),
        Circuit::Recurrent => recurrent::theorems(l, candidate),
        Circuit::Shootout(schedule) => shootout::theorems(l, candidate, schedule),
    }
}

/// `statement` is None for a theorem about the inside of a netlist that is not ours.
pub fn theorem(name: &'static str, says: &'static str, statement: impl Into<Option<Statement>>) -> Theorem {
    let method = statement.into().map_or(Method::NotApplicable, Method::Direct);
    Theorem { name, says, method }
}
