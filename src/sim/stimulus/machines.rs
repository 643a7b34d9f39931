//! Scripts for the machines: whole decisions, with idle cycles and resets in mid-stream.

use super::{Coverage, Cycle, Plan, Random, Sink, Stimulus};
use crate::families::{Arch, Circuit, Member};
use crate::model::{Move, Question, Recurrent, Schedule, Selector, Shootout, Token, is_terminal, largest, nim_sum};
use crate::netlist::{Netlist, Port};
use crate::sim::Settings;
use crate::sim::plane::Plane;
use rand::Rng;
use std::collections::VecDeque;

const LANES: u64 = 64;
/// In a row, so that a decision starts from the state that the last one left.
const DECISIONS_A_LANE: u64 = 2;
/// The ticks of `shootout` grow with 2^B, so a board is thinned until it takes no more than this many,
/// and no more than `MAX_WORK` ticks times wires.
const MAX_TICKS: u64 = 8192;
const MAX_WORK: u64 = 1_000_000_000;
const CASES: [&str; 6] = ["won", "lost", "terminal", "idle cycles", "resets in mid-stream", "cycles"];

pub struct Scripts {
    member: Member,
    blank: Cycle,
    plan: Plan,
    serial: bool,
    /// The width of each number in the input ports, and in the output ports.
    widths: [Vec<usize>; 2],
}

impl Scripts {
    pub fn new(member: Member, netlist: &Netlist, blank: Cycle, settings: &Settings) -> Scripts {
        let default =
            if member.circuit == Circuit::Recurrent { (20_000 / member.heaps as u64).clamp(16, 1000) } else { 32 };
        let plan = Plan::clocked("decision", default, LANES * DECISIONS_A_LANE, settings);
        let fields = |port: &Port| vec![port.field_width(); port.bits.len() / port.field_width()];
        let widths = [netlist.inputs(), netlist.outputs()].map(|ports| ports.iter().flat_map(fields).collect());
        Scripts { member, blank, plan, serial: settings.serial, widths }
    }
}

impl Stimulus for Scripts {
    fn plan(&self) -> Plan {
        self.plan
    }

    fn play(&self, run: u64, sink: Sink) -> Coverage {
        let span = self.plan.span(run);
        let per_lane = if self.serial { self.plan.count } else { DECISIONS_A_LANE };
        let lane =
            |first: u64| Lane::new(self.member, per_lane.min(span.end - first), self.plan.random(first), &self.widths);
        let mut lanes: Vec<Lane> = span.clone().step_by(per_lane as usize).map(lane).collect();
        let has_moves = self.member.circuit != Circuit::Shootout(Schedule::Early);
        let heaps_chosen = vec![false; if has_moves { self.member.heaps } else { 0 }];
        let mut coverage = Coverage { cases: CASES.map(|case| (case, 0)).to_vec(), heaps_chosen };
        let mut cycle = Cycle { lanes: lanes.len(), ..self.blank.clone() };
        while lanes.iter().any(|lane| lane.decisions > 0 || !lane.script.is_empty()) {
            for (number, lane) in lanes.iter_mut().enumerate() {
                let [inputs, expected] = lane.cycle(&mut coverage);
                update(&mut cycle.inputs, number, &self.widths[0], &mut lane.shown[0], &inputs);
                update(&mut cycle.expected, number, &self.widths[1], &mut lane.shown[1], &expected);
            }
            coverage.add("cycles", lanes.len() as u64);
            if sink(&cycle).is_break() {
                break;
            }
        }
        coverage
    }
}

/// Changes one lane of `planes` from the numbers `shown` to `wanted`. Few bits change in a cycle.
fn update(planes: &mut [Plane], lane: usize, widths: &[usize], shown: &mut [u64], wanted: &[u64]) {
    let mut low = 0;
    for ((width, shown), &wanted) in widths.iter().zip(shown).zip(wanted) {
        let mut changed = std::mem::replace(shown, wanted) ^ wanted;
        while changed != 0 {
            planes[low + changed.trailing_zeros() as usize].flip(lane);
            changed &= changed - 1;
        }
        low += width;
    }
}

enum Model {
    Recurrent(Recurrent),
    Shootout(Shootout),
}

/// The input numbers in port order, held for some cycles.
struct Step {
    inputs: Vec<u64>,
    cycles: u64,
}

struct Lane {
    member: Member,
    model: Model,
    random: Random,
    decisions: u64,
    script: VecDeque<Step>,
    shown: [Vec<u64>; 2],
}

impl Lane {
    fn new(member: Member, decisions: u64, random: Random, widths: &[Vec<usize>; 2]) -> Lane {
        let model = match member.circuit.schedule() {
            Some(schedule) => Model::Shootout(Shootout::new(member.bits, schedule)),
            None => Model::Recurrent(Recurrent::new(member.heaps)),
        };
        let shown = widths.each_ref().map(|widths| vec![0; widths.len()]);
        Lane { member, model, random, decisions, script: VecDeque::new(), shown }
    }

    /// The inputs and the expected outputs of the next cycle. When its script is over, a lane holds its inputs.
    fn cycle(&mut self, coverage: &mut Coverage) -> [Vec<u64>; 2] {
        if self.script.is_empty() && self.decisions > 0 {
            self.decisions -= 1;
            self.write_decision(coverage);
        }
        let inputs = self.script.front().map_or(&self.shown[0], |step| &step.inputs).clone();
        if let Some(step) = self.script.front_mut() {
            step.cycles -= 1;
        }
        if self.script.front().is_some_and(|step| step.cycles == 0) {
            self.script.pop_front();
        }
        let with_move =
            |outputs: &[u64], reply: Move| [outputs, &[reply.valid.into(), reply.index as u64, reply.value]].concat();
        let expected = match &mut self.model {
            Model::Recurrent(model) => {
                let now =
                    model.cycle(Token { en: inputs[0] == 1, rst: inputs[1] == 1, row: inputs[2] == 1, x: inputs[3] });
                with_move(
                    &[now.sum_strobe.into(), now.sum, now.diff, now.diff_valid.into(), now.move_strobe.into()],
                    now.reply,
                )
            }
            Model::Shootout(model) => {
                let expected =
                    with_move(&[model.run.into(), model.win().into(), model.outcomes], model.reply(&inputs[1..]));
                model.cycle(inputs[0] == 1, &inputs[1..]);
                expected
            }
        };
        [inputs, expected]
    }

    fn write_decision(&mut self, coverage: &mut Coverage) {
        if self.random.random_ratio(1, 4) {
            let board = self.board();
            self.write_cycles(&board, coverage, true);
            coverage.add("resets in mid-stream", 1);
        }
        let mut board = self.board();
        let schedule = self.member.circuit.schedule();
        let (bits, wires) = (self.member.bits, Member { arch: Arch::Paper, ..self.member }.estimate().wires);
        let most_ticks = (MAX_WORK / wires).clamp(6 * bits as u64, MAX_TICKS);
        while schedule.is_some_and(|schedule| schedule.ticks(&board, bits) > most_ticks.into()) {
            board.iter_mut().for_each(|heap| *heap >>= self.random.random_range(0..4));
        }
        if self.random.random_ratio(1, 3) {
            let last = board.len() - 1;
            board[last] ^= nim_sum(&board);
        }
        self.write_cycles(&board, coverage, false);
        coverage
            .add(if is_terminal(&board) { "terminal" } else { ["lost", "won"][usize::from(nim_sum(&board) != 0)] }, 1);
        if !coverage.heaps_chosen.is_empty() {
            coverage.note_move(Selector::Bouton.answer(self.member.bits, &Question::of(&board)));
        }
    }

    /// Heaps of a random width. Those before a random heap are empty or narrower, so that late heaps get chosen.
    fn board(&mut self) -> Vec<u64> {
        let Member { bits, heaps, .. } = self.member;
        let random = &mut self.random;
        let after = if random.random_ratio(1, 12) { 0 } else { largest(random.random_range(1..=bits)) };
        let (pivot, before) = (random.random_range(0..heaps), if random.random() { after >> 1 } else { 0 });
        (0..heaps).map(|i| random.random::<u64>() & if i < pivot { before } else { after }).collect()
    }

    /// The cycles of one decision. An `abandoned` one is cut short, and a reset follows.
    fn write_cycles(&mut self, board: &[u64], coverage: &mut Coverage, abandoned: bool) {
        let (random, bits) = (&mut self.random, self.member.bits);
        let mut hold = |inputs: Vec<u64>, cycles| self.script.push_back(Step { inputs, cycles });
        if let Some(schedule) = self.member.circuit.schedule() {
            let (ticks, idle) = (schedule.ticks(board, bits), random.random_range(1..4));
            let cycles = if abandoned { random.random_range(1..=ticks.min(256)) } else { ticks + idle };
            hold([&[1], board].concat(), 1);
            hold([&[0], board].concat(), cycles as u64);
            return coverage.add("idle cycles", if abandoned { 0 } else { idle as u64 });
        }
        let pass = board.iter().copied().map(Some).chain([None]);
        let length = if abandoned { random.random_range(1..2 * board.len() + 2) } else { usize::MAX };
        let junk = |random: &mut Random| [random.random_range(0..2), random.random::<u64>() & largest(bits)];
        for heap in pass.clone().chain(pass).take(length) {
            while random.random_ratio(1, 8) {
                hold([[0, 0], junk(random)].concat(), 1);
                coverage.add("idle cycles", 1);
            }
            hold(vec![1, 0, heap.is_some().into(), heap.unwrap_or(junk(random)[1])], 1);
        }
        if abandoned {
            hold([[random.random_range(0..2), 1], junk(random)].concat(), 1);
        }
    }
}
