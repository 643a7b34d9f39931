//! Test vectors, with expected values that never come from the netlist.

mod file;
mod machines;
mod recipes;
mod selector;

use super::Settings;
use super::plane::Plane;
use crate::design::{Design, Source};
use crate::error::{Result, refuse};
use crate::families::Circuit;
use crate::model::Move;
use crate::netlist::{Netlist, bits_of};
use crate::text::grouped;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use std::fmt;
use std::ops::{ControlFlow, Range};

const DEFAULT_VECTORS: u64 = 10_000;
/// By default, a combinational circuit with up to this many input bits gets every input.
const EXHAUSTIVE_BITS: usize = 16;
const MAX_VECTORS: u64 = 1_000_000_000_000;

/// One clock cycle in each of the first `lanes` lanes. Bits are in port order.
#[derive(Clone)]
pub struct Cycle {
    pub inputs: Vec<Plane>,
    pub expected: Vec<Plane>,
    pub lanes: usize,
}

impl Cycle {
    fn for_ports_of(netlist: &Netlist) -> Cycle {
        let planes = |ports| vec![Plane::default(); bits_of(ports).count()];
        Cycle { inputs: planes(netlist.inputs()), expected: planes(netlist.outputs()), lanes: 0 }
    }
}

pub type Sink<'a> = &'a mut dyn FnMut(&Cycle) -> ControlFlow<()>;

/// How much is tested. The vectors are cut into runs, and each run starts from power-on.
#[derive(Clone, Copy)]
pub struct Plan {
    pub count: u64,
    /// What is counted: "vector", "decision" or "cycle".
    pub unit: &'static str,
    pub exhaustive: bool,
    /// Whether the circuit keeps state from one vector to the next. It then gets at most 64 lanes.
    pub clocked: bool,
    per_run: u64,
    seed: u64,
}

impl Plan {
    fn combinational(input_bits: usize, default: u64, settings: &Settings) -> Plan {
        let all = 1u64.checked_shl(input_bits as u32).unwrap_or(u64::MAX);
        let count =
            settings.vectors.unwrap_or(default.max(if input_bits <= EXHAUSTIVE_BITS { all } else { 0 })).min(all);
        // Several cycles a run, so that a pipeline is streamed, and enough runs to share among the cores.
        let per_run = super::plane::LANES as u64 * (count >> 14).clamp(5, 256);
        Plan { count, unit: "vector", exhaustive: count == all, clocked: false, per_run, seed: settings.seed }
    }

    /// A serial plan is one run in one lane.
    fn clocked(unit: &'static str, default: u64, per_run: u64, settings: &Settings) -> Plan {
        let count = settings.vectors.unwrap_or(default);
        Plan {
            count,
            unit,
            exhaustive: false,
            clocked: true,
            per_run: if settings.serial { count } else { per_run },
            seed: settings.seed,
        }
    }

    pub fn runs(&self) -> u64 {
        self.count.div_ceil(self.per_run)
    }

    /// The numbers of a run's vectors.
    pub fn span(&self, run: u64) -> Range<u64> {
        run * self.per_run..self.count.min((run + 1) * self.per_run)
    }

    /// Depends on the seed and `stream` alone, never on the thread that asks.
    fn random(&self, stream: u64) -> Random {
        Random::seed_from_u64(rand::Rng::random::<u64>(&mut Random::seed_from_u64(self.seed)) ^ stream)
    }
}

pub trait Stimulus: Sync {
    fn plan(&self) -> Plan;

    /// Hands each cycle of a run to `sink`, until it breaks.
    fn play(&self, run: u64, sink: Sink) -> Coverage;
}

pub fn for_design<'a>(design: &'a Design, settings: &Settings) -> Result<Box<dyn Stimulus + 'a>> {
    if settings.vectors.is_some_and(|count| !(1..=MAX_VECTORS).contains(&count)) {
        refuse!("--vectors takes from 1 to {}; with none, nothing would be tested", grouped(MAX_VECTORS));
    }
    let blank = Cycle::for_ports_of(&design.netlist);
    Ok(match &design.source {
        Source::File(circuit) => Box::new(file::FileVectors::new(&circuit.logic, blank, settings)),
        Source::Member(member) => match member.circuit {
            Circuit::Selector(rule) => selector::new(rule, *member, blank, settings),
            _ => Box::new(machines::Scripts::new(*member, &design.netlist, blank, settings)),
        },
        Source::Netlist(name, _) => {
            refuse!(
                "there is no model of {name} to check it against; drive it with a Session, or save it and test the file"
            )
        }
    })
}

/// How often the vectors reached each case, by the model's account.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub cases: Vec<(&'static str, u64)>,
    /// For each heap, whether some move changed it. Empty if the circuit has no moves.
    pub heaps_chosen: Vec<bool>,
}

impl Coverage {
    fn add(&mut self, case: &'static str, count: u64) {
        match self.cases.iter_mut().find(|(name, _)| *name == case) {
            Some((_, total)) => *total += count,
            None => self.cases.push((case, count)),
        }
    }

    fn note_move(&mut self, reply: Move) {
        self.heaps_chosen[reply.index] |= reply.valid;
    }

    pub(super) fn merge(&mut self, other: &Coverage) {
        other.cases.iter().for_each(|&(case, count)| self.add(case, count));
        self.heaps_chosen.resize(other.heaps_chosen.len(), false);
        self.heaps_chosen.iter_mut().zip(&other.heaps_chosen).for_each(|(mine, theirs)| *mine |= theirs);
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cases.iter().try_for_each(|(case, count)| writeln!(f, "  {case:<22}{:>13}", grouped(count)))?;
        let (chosen, heaps) = (self.heaps_chosen.iter().filter(|&&chosen| chosen).count(), self.heaps_chosen.len());
        if heaps == 0 { Ok(()) } else { writeln!(f, "  {:<22}{:>13}", "heaps chosen", format!("{chosen} of {heaps}")) }
    }
}
