//! The theorems of each built-in circuit. A new one is a line in its circuit's list.

mod recurrent;
mod selectors;
mod shootout;

use super::logic::Logic;
use super::statement::Statement;
use super::{Method, Theorem};
use crate::families::{Circuit, Member};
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
