//! Deciding claims by SAT. Stages, lemmas and cases only guide the search: each is proved before it is used.

mod cnf;
mod reduced;
mod signatures;
mod solver;
mod sweep;

pub use cnf::dimacs;
pub use signatures::{Sample, Signatures};

use super::logic::{Assignment, Bit, Logic};
use super::words::Word;
use rayon::prelude::*;
use reduced::{Equalities, Reduced};
use rustc_hash::{FxHashMap, FxHashSet};
use solver::Solver;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use sweep::sweep;

/// With fewer cases than this for each, another solver costs more to load than it saves.
const CASES_A_SOLVER: usize = 8;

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
    /// Facts that should hold under every assignment, each for a local reason. One that does not is left out.
    pub lemmas: Vec<Bit>,
    /// Solved one by one, and then whatever they leave.
    pub cases: Vec<Bit>,
}

impl Goal {
    pub fn new(assumption: Bit, claim: Bit) -> Goal {
        Goal { assumption, claim, lemmas: Vec::new(), cases: Vec::new() }
    }

    pub fn by_cases(self, cases: &[Bit]) -> Goal {
        Goal { cases: cases.to_vec(), ..self }
    }
}

/// Two words that should be equal under every assignment. Once they are proved so, later goals see one word.
#[derive(Clone, Default)]
pub struct Bridge {
    pub left: Word,
    pub right: Word,
    pub stages: Stages,
    pub cases: Vec<Bit>,
    /// Inputs that tell the stages apart, where random ones would not.
    pub samples: Vec<Sample>,
}

impl Bridge {
    pub fn goal(&self, l: &mut Logic) -> Goal {
        Goal::new(Bit::TRUE, l.equal(&self.left, &self.right)).by_cases(&self.cases)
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
            for (earlier, later) in pairs.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))) {
                self.equalities.insert(later.node(), earlier.flipped(later.is_negated()));
            }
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
        let roots = [goal.assumption, goal.claim].into_iter().chain(goal.lemmas.iter().chain(&goal.cases).copied());
        let reduced = Reduced::new(&self.logic, &self.equalities, roots);
        let all = |bits: &[Bit]| bits.iter().map(|&bit| reduced.bit(bit)).collect();
        let goal = Goal {
            assumption: reduced.bit(goal.assumption),
            claim: reduced.bit(goal.claim),
            lemmas: all(&goal.lemmas),
            cases: all(&goal.cases),
        };
        if goal.claim == Bit::TRUE { Answer::Holds } else { reduced.lift(split(&reduced.logic, &goal, effort)) }
    }
}

/// Shares the cases among the cores. Each keeps what it learns from one case to the next.
fn split(logic: &Logic, goal: &Goal, Effort { deadline, progress }: Effort) -> Answer {
    let is_true = |&lemma: &Bit| Solver::new(logic, deadline, u64::MAX).rule_out_locally(&[!lemma]) == Answer::Holds;
    let lemmas: Vec<Bit> = goal.lemmas.par_iter().copied().filter(is_true).collect();
    let mut cases: Vec<Vec<Bit>> = goal.cases.iter().map(|&case| vec![case]).collect();
    cases.push(goal.cases.iter().map(|&case| !case).collect());

    let (taken, settled) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = |_| {
        let mut solver = Solver::new(logic, deadline, u64::MAX);
        lemmas.iter().chain(&[goal.assumption, !goal.claim]).for_each(|&fact| solver.require_any(&[fact]));
        loop {
            let done = taken.fetch_add(1, Ordering::Relaxed);
            let case = cases.get(done).filter(|_| !settled.load(Ordering::Relaxed))?;
            progress(Progress::Cases { done, of: cases.len() });
            let answer = solver.rule_out(case);
            if answer != Answer::Holds {
                settled.store(true, Ordering::Relaxed);
                return Some((answer == Answer::Unknown, done, answer));
            }
        }
    };
    let solvers = (cases.len() / CASES_A_SOLVER).clamp(1, rayon::current_num_threads());
    let failure = (0..solvers).into_par_iter().filter_map(work).min_by_key(|&(unknown, case, _)| (unknown, case));
    failure.map_or(Answer::Holds, |(.., answer)| answer)
}
