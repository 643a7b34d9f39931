//! Cutting a combinational netlist into balanced parts with registers between them.

use super::schedule::Scheduler;
use crate::error::{Result, refuse};
use crate::netlist::{Builder, Gate, Net, Netlist, Rewrite};
use crate::text::grouped;
use rustc_hash::FxHashMap;

pub const MAX_STAGES: usize = 1000;
const MAX_REGISTERS: u64 = 10_000_000;

/// How the surrounding design drives a pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inputs {
    /// A new input every cycle, answered exactly `stages` cycles later.
    #[default]
    Streaming,
    /// Each input is held for at least `stages` cycles, so no value needs delaying.
    Steady,
}

/// Adds `clk` and `stages` ranks of registers, placed so that the parts are balanced and the registers fewest.
pub fn pipeline(netlist: &Netlist, stages: usize, inputs: Inputs) -> Result<Netlist> {
    if netlist.clock().is_some() {
        refuse!("--pipeline needs a combinational circuit, and this one has registers; leave --pipeline out");
    }
    if !(1..=MAX_STAGES).contains(&stages) {
        refuse!("--pipeline is {stages}, but it takes from 1 to {} stages; leave it out for none", grouped(MAX_STAGES));
    }
    if netlist.inputs().iter().chain(netlist.outputs()).any(|port| port.name == "clk") {
        refuse!("--pipeline adds the port clk, and this circuit has one already; rename that port");
    }
    let scheduler = Scheduler {
        netlist,
        literals: netlist.literals(),
        ranks: stages as u32,
        delays_inputs: inputs == Inputs::Streaming,
    };
    let parts = scheduler.parts();
    let registers = scheduler.registers(&parts);
    if registers > MAX_REGISTERS {
        refuse!(
            "--pipeline {stages} needs {} registers here, past the limit of {}; choose fewer stages",
            grouped(registers),
            grouped(MAX_REGISTERS)
        );
    }
    let cutter = Cutter { scheduler, parts, inputs, delayed: FxHashMap::default() };
    let mut b = netlist.rewrite_with(cutter);
    b.clock("clk");
    b.rename_outputs_apart();
    Ok(b.finish())
}

struct Cutter<'a> {
    scheduler: Scheduler<'a>,
    parts: Vec<u32>,
    inputs: Inputs,
    /// For a new net, its chain of registers so far.
    delayed: FxHashMap<Net, Vec<Net>>,
}

impl Cutter<'_> {
    /// The old net `old`, now `new`, as it is seen from `part`.
    fn seen_from(&mut self, b: &mut Builder, old: Net, new: Net, part: u32) -> Net {
        let (source, inverted) = self.scheduler.literals[old];
        if !self.scheduler.is_delayed(source) || part == self.parts[source] {
            return new;
        }
        let cycles = if self.inputs == Inputs::Steady { 1 } else { (part - self.parts[source]) as usize };
        let mut origin = new;
        while b.netlist().gate(origin) == Gate::Not {
            origin = b.netlist().negated(origin);
        }
        let chain = self.delayed.entry(origin).or_default();
        while chain.len() < cycles {
            let state = b.register(false);
            b.connect(state, chain.last().copied().unwrap_or(origin));
            chain.push(state);
        }
        b.literal(chain[cycles - 1], !inverted)
    }
}

impl Rewrite for Cutter<'_> {
    fn gate(&mut self, b: &mut Builder, old: Net, gate: Gate, operands: &[Net]) -> Net {
        if gate == Gate::Not {
            return b.gate(gate, operands);
        }
        let pairs = self.scheduler.netlist.operands(old).zip(operands);
        let operands: Vec<Net> =
            pairs.map(|(operand, &new)| self.seen_from(b, operand, new, self.parts[old])).collect();
        b.gate(gate, &operands)
    }

    fn output(&mut self, b: &mut Builder, old: Net, new: Net) -> Net {
        self.seen_from(b, old, new, self.scheduler.ranks)
    }
}
