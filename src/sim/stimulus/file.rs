//! Vectors for a user's file, answered by the plain evaluator of what was parsed.

use super::{Coverage, Cycle, DEFAULT_VECTORS, Plan, Random, Sink, Stimulus};
use crate::read::Logic;
use crate::sim::Settings;
use crate::sim::plane::LANES;
use rand::Rng;

/// For a circuit with latches: so few lanes leave each a long history.
const CLOCKED_LANES: usize = 16;

pub struct FileVectors<'a> {
    logic: &'a Logic,
    blank: Cycle,
    plan: Plan,
    lanes: usize,
}

impl FileVectors<'_> {
    pub fn new<'a>(logic: &'a Logic, blank: Cycle, settings: &Settings) -> FileVectors<'a> {
        let (plan, lanes) = match logic.has_latches() {
            true => (
                Plan::clocked("cycle", DEFAULT_VECTORS, 1 << 16, settings),
                if settings.serial { 1 } else { CLOCKED_LANES },
            ),
            false => (Plan::combinational(blank.inputs.len(), DEFAULT_VECTORS, settings), LANES),
        };
        FileVectors { logic, blank, plan, lanes }
    }
}

impl Stimulus for FileVectors<'_> {
    fn plan(&self) -> Plan {
        self.plan
    }

    fn play(&self, run: u64, sink: Sink) -> Coverage {
        let mut evaluators: Vec<_> = (0..self.lanes.div_ceil(64)).map(|_| self.logic.evaluator()).collect();
        let (mut cycle, span, mut random) = (self.blank.clone(), self.plan.span(run), self.plan.random(run));
        for first in span.clone().step_by(self.lanes) {
            cycle.lanes = self.lanes.min((span.end - first) as usize);
            for (word, evaluator) in evaluators.iter_mut().enumerate().take(cycle.lanes.div_ceil(64)) {
                let (first, bias) = (first + 64 * word as u64, random.random_range(-6..=6));
                for (bit, plane) in cycle.inputs.iter_mut().enumerate() {
                    plane.0[word] = match (self.plan.exhaustive, first) {
                        (true, _) => (0..64).map(|lane| ((first + lane) >> bit & 1) << lane).sum(),
                        // The first two lanes are all zeros and all ones.
                        (_, 0) => random.random::<u64>() & !3 | 2,
                        _ => biased(&mut random, bias),
                    };
                }
                let outputs = evaluator.cycle(cycle.inputs.iter().map(|plane| plane.0[word]));
                cycle.expected.iter_mut().zip(outputs).for_each(|(plane, output)| plane.0[word] = output);
            }
            if sink(&cycle).is_break() {
                break;
            }
        }
        Coverage::default()
    }
}

/// Mostly zeros or mostly ones, more so the further `bias` is from 0. Even bits seldom switch a wide gate.
fn biased(random: &mut Random, bias: i32) -> u64 {
    let sparse = (0..bias.abs().max(1)).fold(u64::MAX, |word, _| word & random.random::<u64>());
    if bias > 0 { !sparse } else { sparse }
}
