//! Checking a design against its model in the built-in simulator, on every core.

use super::plane::{Lanes, Plane, vectorised};
use super::session::number;
use super::stimulus::{self, Coverage, Cycle, Stimulus};
use super::tape::{Keep, Tape};
use crate::design::Design;
use crate::error::Result;
use crate::model::Move;
use crate::netlist::{Net, Port, bits_of};
use crate::pass::without_luts;
use crate::text::{counted, one_line, port_value};
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Mutex;

#[derive(Clone, Debug)]
pub struct Settings {
    /// For a machine, decisions. None for a default that suits the circuit.
    pub vectors: Option<u64>,
    pub seed: u64,
    /// Give a circuit with state one long history, as a testbench or a waveform needs, and not many short ones.
    pub serial: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { vectors: None, seed: 1, serial: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed(Coverage),
    /// The first mismatch: its inputs, and the expected and the actual outputs.
    Failed(String),
}

/// A design and its vectors. They depend on the settings alone, not on the machine or its cores.
pub struct Bench<'a> {
    pub(super) design: &'a Design,
    pub(super) stimulus: Box<dyn Stimulus + 'a>,
}

impl<'a> Bench<'a> {
    pub fn new(design: &'a Design, settings: &Settings) -> Result<Bench<'a>> {
        Ok(Bench { design, stimulus: stimulus::for_design(design, settings)? })
    }

    pub fn count(&self) -> u64 {
        self.stimulus.plan().count
    }

    /// "10,000 vectors", "all 256 inputs" or "32 decisions".
    pub fn extent(&self) -> String {
        let plan = self.stimulus.plan();
        if plan.exhaustive { format!("all {}", counted(plan.count, "input")) } else { counted(plan.count, plan.unit) }
    }

    /// Runs the built-in simulator. `progress` is told of each further number of vectors done.
    pub fn check(&self, progress: impl Fn(u64) + Sync) -> Verdict {
        if self.stimulus.plan().clocked { self.check_in::<u64>(&progress) } else { self.check_in::<Plane>(&progress) }
    }

    fn check_in<T: Lanes>(&self, progress: &(dyn Fn(u64) + Sync)) -> Verdict {
        let netlist = without_luts(&self.design.netlist);
        let (tape, outputs) = (Tape::new(&netlist, Keep::Outputs), bits_of(netlist.outputs()).collect_vec());
        let (plan, coverage) = (self.stimulus.plan(), Mutex::new(Coverage::default()));
        let mismatch = (0..plan.runs() as usize).into_par_iter().by_exponential_blocks().find_map_first(|run| {
            let mut checker = Checker {
                design: self.design,
                tape: &tape,
                outputs: &outputs,
                slots: tape.start::<T>(),
                mismatch: None,
            };
            let reached = checker.run(&*self.stimulus, run as u64);
            coverage.lock().expect("no run panics").merge(&reached);
            progress(plan.span(run as u64).count() as u64);
            checker.mismatch
        });
        mismatch.map_or_else(|| Verdict::Passed(coverage.into_inner().expect("no run panics")), Verdict::Failed)
    }

    /// Each vector in turn, as its input bits and its expected output bits, until `each` fails.
    pub(super) fn each_vector<E>(
        &self,
        mut each: impl FnMut(&[bool], &[bool]) -> Result<(), E>,
    ) -> Result<Coverage, E> {
        let (mut coverage, mut result) = (Coverage::default(), Ok(()));
        for run in 0..self.stimulus.plan().runs() {
            coverage.merge(&self.stimulus.play(run, &mut |cycle| {
                result = (0..cycle.lanes)
                    .try_for_each(|lane| each(&lane_bits(&cycle.inputs, lane), &lane_bits(&cycle.expected, lane)));
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            }));
            std::mem::replace(&mut result, Ok(()))?;
        }
        Ok(coverage)
    }
}

fn lane_bits(planes: &[Plane], lane: usize) -> Vec<bool> {
    planes.iter().map(|plane| plane.get(lane)).collect()
}

struct Checker<'a, T> {
    design: &'a Design,
    tape: &'a Tape,
    outputs: &'a [Net],
    slots: Vec<T>,
    mismatch: Option<String>,
}

impl<T: Lanes> Checker<'_, T> {
    fn run(&mut self, stimulus: &dyn Stimulus, run: u64) -> Coverage {
        let latency = self.design.latency();
        if latency == 0 {
            return stimulus.play(run, &mut |cycle| self.cycle(&cycle.inputs, Some(cycle)));
        }
        let mut in_flight = VecDeque::new();
        let coverage = stimulus.play(run, &mut |cycle| {
            in_flight.push_back(cycle.clone());
            let due = if in_flight.len() > latency { in_flight.pop_front() } else { None };
            self.cycle(&cycle.inputs, due.as_ref())
        });
        // Drain the pipeline under other inputs, so that a path that skips a register shows.
        let other = in_flight.back().map_or_else(Vec::new, |last| last.inputs.iter().map(|&plane| !plane).collect());
        let mut due = std::iter::repeat_n(None, latency - in_flight.len()).chain(in_flight.iter().map(Some));
        if self.mismatch.is_none() {
            let _ = due.try_for_each(|due| self.cycle(&other, due));
        }
        coverage
    }

    /// Applies `inputs`, and compares the outputs with those of the cycle that is `due`.
    fn cycle(&mut self, inputs: &[Plane], due: Option<&Cycle>) -> ControlFlow<()> {
        let Checker { tape, outputs, slots, .. } = self;
        let agreed = vectorised(
            #[inline(always)]
            || {
                slots.iter_mut().zip(inputs).for_each(|(slot, input)| *slot = T::of(input));
                tape.settle(slots);
                let mut agreed = !Plane::default();
                for (&output, &expected) in outputs.iter().zip(due.map_or(&[][..], |due| &due.expected)) {
                    let actual = tape.read(slots, output).plane();
                    agreed = agreed & !(actual & !expected) & !(expected & !actual);
                }
                agreed
            },
        );
        if let Some(due) = due.filter(|due| Plane::first(due.lanes) & !agreed != Plane::default()) {
            let lane = (0..due.lanes).find(|&lane| !agreed.get(lane)).expect("some lane disagrees");
            let actual = outputs.iter().map(|&output| tape.read(slots, output).plane().get(lane)).collect_vec();
            self.mismatch =
                Some(describe(self.design, &lane_bits(&due.inputs, lane), &lane_bits(&due.expected, lane), &actual));
            return ControlFlow::Break(());
        }
        tape.tick(slots);
        ControlFlow::Continue(())
    }
}

fn describe(design: &Design, inputs: &[bool], expected: &[bool], actual: &[bool]) -> String {
    fn by_port<'a>(ports: &'a [Port], mut bits: &'a [bool]) -> Vec<(&'a Port, &'a [bool])> {
        ports.iter().map(|port| (port, bits.split_off(..port.bits.len()).expect("a bit for each pin"))).collect()
    }
    let list = |values: &[(&Port, &[bool])]| {
        values.iter().map(|(port, bits)| format!("{}={}", one_line(&port.name), port_value(port, bits))).join(" ")
    };
    let outputs = |bits| {
        let values = by_port(design.netlist.outputs(), bits);
        let field = |name: &str| {
            values.iter().find(|(port, _)| port.name == name).map_or(0, |(_, bits)| number(bits.iter().copied()))
        };
        let reply = Move { valid: field("valid") == 1, index: field("index") as usize, value: field("value") };
        if design.netlist.outputs_a_move() { format!("{} ({reply})", list(&values)) } else { list(&values) }
    };
    let inputs = list(&by_port(design.netlist.inputs(), inputs));
    format!("  inputs   {inputs}\n  expected {}\n  actual   {}", outputs(expected), outputs(actual))
}
