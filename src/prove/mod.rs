//! Proofs about netlists, by SAT. `docs/verify.md` lists the theorems and explains the method.
//!
//! ```
//! use nimhdl::design::{Design, Options};
//! use nimhdl::families::{Arch, Circuit, Member};
//! use nimhdl::prove::{DEFAULT_TIMEOUT, Proofs, Verdict};
//!
//! let design = Design::new(Member::new(Circuit::REST, Arch::Paper, 4, 5)?, Options::default())?;
//! let mut proofs = Proofs::of(&design)?;
//! let restores = proofs.find("restores")?;
//! assert_eq!(proofs.prove(&restores, DEFAULT_TIMEOUT, &|_| {}).verdict, Verdict::Proved);
//! # Ok::<(), nimhdl::Error>(())
//! ```

mod engine;
mod equivalence;
mod logic;
mod ports;
mod run;
mod scene;
mod spec;
mod statement;
mod theorems;
mod words;

pub use engine::Progress;
pub use scene::{Counterexample, Observation, Value};

use crate::design::{Design, Options};
use crate::error::{Error, Result, refuse};
use crate::families::{Circuit, Member};
use crate::netlist::Netlist;
use crate::read::CircuitFile;
use crate::text::{grouped, one_line};
use engine::{Deadline, Effort, Engine};
use equivalence::Pair;
use itertools::Itertools;
use logic::Bit;
use statement::Statement;
use std::rc::Rc;
use std::time::{Duration, Instant};
use theorems::Candidate;

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// The most wires that a proof takes on, counting a netlist once for each cycle that it is unrolled.
pub const MAX_WIRES: usize = 10_000_000;

const TIMED_OUT: &str = "the time ran out";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved,
    /// True only because no input meets the assumption.
    Vacuous,
    Refuted(Counterexample),
    /// With the reason.
    Undecided(String),
    /// It is about the inside of our own netlist, and another was given.
    NotApplicable,
}

pub struct Outcome {
    pub verdict: Verdict,
    pub time: Duration,
    /// What the verdict is about; None if no statement was found.
    problem: Option<(Option<Engine>, Statement)>,
}

#[derive(Clone)]
pub struct Theorem {
    pub name: &'static str,
    /// The statement, in a line.
    pub says: &'static str,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Direct(Statement),
    Sequential(Pair),
    NotApplicable,
}

impl Theorem {
    /// The same conclusion on every input. Its refutation shows that the assumption is needed.
    pub fn without_assumption(mut self) -> Theorem {
        if let Method::Direct(statement) = &mut self.method {
            statement.goal.assumption = Bit::TRUE;
        }
        self
    }
}

/// The theorems about one netlist. What one proof establishes, the later ones use.
#[derive(Default)]
pub struct Proofs {
    engine: Engine,
    theorems: Vec<Theorem>,
}

impl Proofs {
    /// The theorems of a built-in circuit, and that the design's passes kept its function.
    pub fn of(design: &Design) -> Result<Proofs> {
        let mut proofs = Proofs::default();
        let netlist = Rc::new(design.netlist.clone());
        if let Some(member) = design.source.member() {
            proofs.add_theorems(Candidate {
                member,
                netlist: netlist.clone(),
                latency: design.latency(),
                is_ours: true,
            })?;
        }
        if design.latency() > 0 || (proofs.theorems.is_empty() && design.options.max_fanin.is_some()) {
            proofs.add_equal(Pair { original: Rc::new(unchanged(design)?), copy: netlist, lag: design.latency() })?;
        }
        if proofs.theorems.is_empty() {
            refuse!(
                "{} has no theorems of its own; add --netlist FILE to prove two files equal, or prove it against a \
                 built-in circuit, as in: nimhdl verify rest --netlist {0}",
                design.arguments()
            );
        }
        Ok(proofs)
    }

    /// That `file` does the job of `design`: a built-in circuit's theorems about ports, or else that they are equal.
    pub fn of_file(design: &Design, file: &CircuitFile) -> Result<Proofs> {
        let (member, lag, path) = (design.source.member(), design.latency(), file.path.display());
        let (mut original, theirs) = (unchanged(design)?, file.netlist());
        let mut judged_as = member;
        let theirs = match member.filter(|_| file.is_formula_list) {
            Some(member @ Member { circuit: Circuit::Selector(_), .. }) => {
                ports::of_formulas(&theirs, member, &original)?
            }
            machine => {
                if let Some(machine) = machine {
                    (original, judged_as) = (Netlist::lower(&machine.formulas()?)?, None);
                }
                let fix = if member.is_some() {
                    "check the circuit, --B and --N against the file"
                } else {
                    "both need the same ports"
                };
                ports::matched(&theirs, &original).map_err(|faults| {
                    Error::Invalid(format!("the ports of {path} do not match {}: {faults}; {fix}", design.arguments()))
                })?
            }
        };
        let is_selector = member.is_some_and(|member| matches!(member.circuit, Circuit::Selector(_)));
        match (theirs.clock(), lag) {
            (Some(_), 0) if is_selector => {
                refuse!(
                    "{path} has registers and {} has none; give its latency as --pipeline STAGES",
                    design.arguments()
                )
            }
            (None, 1..) => refuse!("{path} has no registers, so it is no pipeline; leave --pipeline out"),
            _ => {}
        }

        let (mut proofs, copy) = (Proofs::default(), Rc::new(theirs));
        if let Some(member) = judged_as {
            proofs.add_theorems(Candidate { member, netlist: copy.clone(), latency: lag, is_ours: false })?;
        }
        if file.is_formula_list || proofs.theorems.iter().all(|theorem| matches!(theorem.method, Method::NotApplicable))
        {
            proofs.add_equal(Pair { original: Rc::new(original), copy, lag })?;
        }
        Ok(proofs)
    }

    /// That `copy` shows what `original` does, `lag` cycles later.
    pub fn of_pair(original: &Netlist, copy: &Netlist, lag: usize) -> Result<Proofs> {
        let copy =
            ports::matched(copy, original).map_err(|faults| Error::Invalid(format!("the ports differ: {faults}")))?;
        let mut proofs = Proofs::default();
        proofs.add_equal(Pair { original: Rc::new(original.clone()), copy: Rc::new(copy), lag })?;
        Ok(proofs)
    }

    pub fn theorems(&self) -> Vec<Theorem> {
        self.theorems.clone()
    }

    /// The theorem of that name, if it applies.
    pub fn find(&self, name: &str) -> Result<Theorem> {
        let applying = self.theorems.iter().filter(|theorem| !matches!(theorem.method, Method::NotApplicable));
        let is_named = |theorem: &&Theorem| theorem.name.eq_ignore_ascii_case(&name.trim().replace('_', "-"));
        if let Some(theorem) = applying.clone().find(is_named) {
            return Ok(theorem.clone());
        }
        let fault = match self.theorems.iter().find(is_named) {
            Some(theorem) => format!("{} is not about ports, so it does not apply to another netlist", theorem.name),
            None => format!("there is no theorem \"{}\" here", one_line(name)),
        };
        refuse!("{fault}; choose {}", applying.map(|theorem| theorem.name).join(", "))
    }

    /// `theorem` must be one of this value's own.
    pub fn prove(&mut self, theorem: &Theorem, timeout: Duration, progress: &(dyn Fn(Progress) + Sync)) -> Outcome {
        let (start, effort) = (Instant::now(), Effort { deadline: Deadline::after(timeout), progress });
        let (verdict, problem) = match &theorem.method {
            Method::NotApplicable => (Verdict::NotApplicable, None),
            Method::Direct(statement) => (statement.prove(&mut self.engine, effort), Some((None, statement.clone()))),
            Method::Sequential(pair) => match pair.sequential(effort) {
                Ok((mut engine, statement)) => (statement.prove(&mut engine, effort), Some((Some(engine), statement))),
                Err(reason) => (Verdict::Undecided(reason), None),
            },
        };
        Outcome { verdict, time: start.elapsed(), problem }
    }

    /// The whole problem behind `outcome` as a DIMACS file, with none of the proof's cuts: it is unsatisfiable
    /// exactly when the theorem holds.
    pub fn dimacs(&mut self, outcome: &mut Outcome, title: &str) -> Option<String> {
        let (engine, statement) = outcome.problem.as_mut()?;
        let logic = &mut engine.as_mut().unwrap_or(&mut self.engine).logic;
        let violation = statement.violation(logic);
        Some(engine::dimacs(logic, violation, &format!("{}: unsatisfiable exactly when it holds", one_line(title))))
    }

    fn add_theorems(&mut self, candidate: Candidate) -> Result<()> {
        check_size(candidate.member, candidate.netlist.wire_count())?;
        self.theorems.extend(theorems::of(&mut self.engine.logic, &candidate));
        Ok(())
    }

    fn add_equal(&mut self, pair: Pair) -> Result<()> {
        check_wires("the larger netlist", pair.original.wire_count().max(pair.copy.wire_count()))?;
        let (name, says) = match pair.lag {
            0 => ("equal", "both netlists show the same outputs"),
            _ => ("pipeline", "the outputs are those of the combinational netlist, delayed"),
        };
        let method = pair.combinational(&mut self.engine.logic).map_or(Method::Sequential(pair), Method::Direct);
        self.theorems.push(Theorem { name, says, method });
        Ok(())
    }
}

/// The design's netlist before its passes.
fn unchanged(design: &Design) -> Result<Netlist> {
    Ok(Design::new(design.source.clone(), Options::default())?.netlist)
}

/// Refuses a member whose proof would be past [`MAX_WIRES`], given the wires of its netlist.
pub fn check_size(member: Member, wires: usize) -> Result<()> {
    let cycles = if member.circuit == Circuit::Recurrent { 4 * member.heaps + 5 } else { 1 };
    check_wires(&member.to_string(), wires.saturating_mul(cycles))
}

fn check_wires(what: &str, wires: usize) -> Result<()> {
    if wires > MAX_WIRES {
        refuse!(
            "a proof of {what} would take about {} wires, past the limit of {}; choose a smaller one, or test it with nimhdl sim",
            grouped(wires),
            grouped(MAX_WIRES)
        );
    }
    Ok(())
}
