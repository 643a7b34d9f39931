//! Deciding claims by SAT. Stages, lemmas and cases only guide the search: each is proved before it is used.

mod cases;
mod cnf;
mod reduced;
mod signatures;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;

pub use cnf::dimacs;
pub use signatures::{Sample, Signatures};

use super::logic::{Assignment, Bit, Logic};
use super::words::Word;
use cases::Problem;
use rayon::prelude::*;
use reduced::{Equalities, Reduced};
use rustc_hash::{FxHashMap, FxHashSet};
use solver::Solver;
use std::time::{Duration, Instant};
use sweep::sweep;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Holds,
    Fails(Assignment),
    Unknown,
}

/// None is never.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(time: Duration) -> Deadline {
        Deadline(Instant::now().checked_add(time))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    fn halfway(self) -> Deadline {
        self.0.map_or(self, |end| Deadline::after(end.saturating_duration_since(Instant::now()) / 2))
    }
}

/// How far a proof has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    MatchingStages,
    Cases { done: usize, of: usize },
}

#[derive(Clone, Copy)]
pub struct Effort<'a> {
    pub deadline: Deadline,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// `claim` holds whenever `assumption` does.
#[derive(Clone)]
pub struct Goal {
    pub assumption: Bit,
    pub claim: Bit,
    /// Each is a chain of facts that should follow from the one before. If all do, the last is used.
    pub lemmas: Vec<Word>,
    /// Lists of cases, the coarsest first. What a list leaves out is one more case.
    pub splits: Vec<Word>,
}

impl Goal {
    pub fn new(assumption: Bit, claim: Bit) -> Goal {
        Goal { assumption, claim, lemmas: Vec::new(), splits: Vec::new() }
    }

    pub fn by_cases(mut self, cases: &[Bit]) -> Goal {
        self.splits.extend(Some(cases.to_vec()).filter(|cases| !cases.is_empty()));
        self
    }

    pub fn using(mut self, lemmas: impl IntoIterator<Item = Word>) -> Goal {
        self.lemmas.extend(lemmas);
        self
    }
}

/// Two words that should be equal under every assignment. Once they are proved so, later goals see one word.
#[derive(Clone, Default)]
pub struct Bridge {
    pub left: Word,
    pub right: Word,
    pub stages: Stages,
    pub splits: Vec<Word>,
    /// Inputs that tell the stages apart, where random ones would not.
    pub samples: Vec<Sample>,
}

impl Bridge {
    pub fn goal(&self, l: &mut Logic) -> Goal {
        self.splits
            .iter()
            .fold(Goal::new(Bit::TRUE, l.equal(&self.left, &self.right)), |goal, cases| goal.by_cases(cases))
    }
}

/// Where to look for cut points.
#[derive(Clone, Default)]
pub enum Stages {
    #[default]
    EveryNode,
    Named(Vec<Bit>),
}

/// A logic, and what has been proved about it.
#[derive(Default)]
pub struct Engine {
    pub logic: Logic,
    equalities: Equalities,
    /// By assumption and claim, each goal that has been settled.
    settled: FxHashMap<(Bit, Bit), Answer>,
    /// The claims of the bridges that have been swept.
    swept: FxHashSet<Bit>,
}

impl Engine {
    /// A bridge is tried once: later calls give what the first one found.
    pub fn cross(&mut self, bridge: &Bridge, effort: Effort) -> Answer {
        let goal = bridge.goal(&mut self.logic);
        let claim = goal.claim;
        if claim == Bit::TRUE {
            return Answer::Holds;
        }
        if !self.swept.insert(claim) {
            return self.settled.get(&(Bit::TRUE, claim)).cloned().unwrap_or(Answer::Unknown);
        }
        (effort.progress)(Progress::MatchingStages);
        if let Some(assignment) = sweep(&self.logic, &mut self.equalities, bridge, claim, effort.deadline.halfway()) {
            self.settled.insert((Bit::TRUE, claim), Answer::Fails(assignment));
        }
        let answer = self.decide(&goal, effort);
        if answer == Answer::Holds {
            let pairs = bridge.left.iter().copied().zip(bridge.right.iter().copied()).chain([(Bit::TRUE, claim)]);
            pairs.for_each(|(left, right)| self.equalities.insert(left, right));
        }
        answer
    }

    pub fn decide(&mut self, goal: &Goal, effort: Effort) -> Answer {
        let key = (goal.assumption, goal.claim);
        let answer = self.settled.get(&key).cloned().unwrap_or_else(|| self.search(goal, effort));
        if answer != Answer::Unknown {
            self.settled.insert(key, answer.clone());
        }
        answer
    }

    fn search(&self, goal: &Goal, effort: Effort) -> Answer {
        let hints = goal.lemmas.iter().chain(&goal.splits).flatten().copied();
        let reduced = Reduced::new(&self.logic, &self.equalities, hints.chain([goal.assumption, goal.claim]));
        let follows = |step: &[Bit]| {
            let mut solver = Solver::new(&reduced.logic, effort.deadline, u64::MAX);
            solver.rule_out_locally(&reduced.bits(&[step[0], !step[1]])) == Answer::Holds
        };
        let proved = goal.lemmas.iter().filter(|chain| [&[Bit::TRUE], &chain[..]].concat().par_windows(2).all(follows));
        let facts: Word = proved.filter_map(|chain| chain.last().copied()).chain([goal.assumption]).collect();
        let splits = goal.splits.iter().map(|cases| reduced.bits(cases)).collect();
        let problem =
            Problem { logic: &reduced.logic, facts: reduced.bits(&facts), claim: reduced.bit(goal.claim), splits };
        reduced.lift(problem.solve(effort))
    }
}
