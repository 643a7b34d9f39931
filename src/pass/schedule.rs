//! Which part of a pipeline each gate goes in.
//!
//! Every gate gets a time, later than its operands', and each part holds the same span of times:
//! the least that fits the circuit's depth. Among those schedules, the one with the fewest
//! registers is a minimum cut over the variables "this gate's time is at least t". NOTs and
//! constants take no time and no registers: they are made again wherever they are read.
//!
//! LUTs are bound for an FPGA, so for them the same cut counts logic cells: see `charge_lut`.

use super::closure::{Closure, Variable};
use crate::analysis::{Counting, Levels};
use crate::netlist::{Gate, Net, Netlist, bits_of};

/// Past this many implications, gates may move only so far from the earliest or the latest schedule.
const MAX_IMPLICATIONS: u64 = 1_000_000;

pub(super) struct Scheduler<'a> {
    pub netlist: &'a Netlist,
    /// From [`Netlist::literals`].
    pub literals: Vec<(Net, bool)>,
    pub ranks: u32,
    /// Whether inputs pass through registers on their way to later parts.
    pub delays_inputs: bool,
}

impl Scheduler<'_> {
    /// Each gate's part, from 0 to `ranks`.
    pub fn parts(&self) -> Vec<u32> {
        let netlist = self.netlist;
        let levels = Levels::new(netlist, Counting::NotIsFree);
        let span = levels.deepest(netlist.roots()).div_ceil(self.ranks + 1).max(1);
        let mut earliest: Vec<u32> = netlist.nets().map(|net| levels.of(net)).collect();
        let mut latest = earliest.clone();
        self.gates().for_each(|gate| latest[gate] = span * (self.ranks + 1));
        for gate in self.gates().rev() {
            self.sources(gate).for_each(|source| latest[source] = latest[source].min(latest[gate] - 1));
        }
        let implications = |reach: u32| -> u64 {
            self.gates()
                .map(|gate| {
                    u64::from(reach.min(latest[gate] - earliest[gate])) * (netlist.operands(gate).len() as u64 + 1)
                })
                .sum()
        };
        let halvings = std::iter::successors(Some(span * (self.ranks + 1)), |reach| Some(reach / 2));
        let reach = halvings.into_iter().find(|&reach| implications(reach) <= MAX_IMPLICATIONS).unwrap_or(0);
        if self.registers(&parts_of(&earliest, span)) < self.registers(&parts_of(&latest, span)) {
            self.gates().for_each(|gate| latest[gate] = latest[gate].min(earliest[gate] + reach));
        } else {
            self.gates().for_each(|gate| earliest[gate] = earliest[gate].max(latest[gate].saturating_sub(reach)));
        }
        parts_of(&self.cheapest_times(&earliest, &latest, span), span)
    }

    /// How many registers a schedule needs.
    pub fn registers(&self, parts: &[u32]) -> u64 {
        let last_read = self.last_read(parts);
        self.netlist
            .nets()
            .filter(|&net| self.is_delayed(net))
            .map(|net| u64::from(last_read[net] - parts[net.index()]))
            .sum()
    }

    pub fn is_delayed(&self, net: Net) -> bool {
        match self.netlist.gate(net) {
            Gate::Const(_) | Gate::Not => false,
            Gate::Input => self.delays_inputs,
            _ => true,
        }
    }

    fn last_read(&self, parts: &[u32]) -> Vec<u32> {
        let mut last = parts.to_vec();
        for gate in self.gates() {
            self.sources(gate).for_each(|source| last[source] = last[source].max(parts[gate.index()]));
        }
        bits_of(self.netlist.outputs()).for_each(|output| last[self.literals[output].0] = self.ranks);
        last
    }

    fn cheapest_times(&self, earliest: &[u32], latest: &[u32], span: u32) -> Vec<u32> {
        let mut closure = Closure::new();
        let freedom = |net: Net| (latest[net.index()] - earliest[net.index()]) as usize;
        let first: Vec<Variable> = self.netlist.nets().map(|net| closure.variables(freedom(net))).collect();
        let at_least = |net: Net, time: u32| match time.checked_sub(earliest[net.index()] + 1) {
            Some(step) if time <= latest[net.index()] => first[net] + step as usize,
            step => Closure::constant(step.is_none()),
        };
        let open_times = |net: Net| earliest[net.index()] + 1..=latest[net.index()];

        // "Some reader of the net lies beyond this rank", for the ranks where that is open.
        let (first_part, last_part) = (parts_of(earliest, span), parts_of(latest, span));
        let (surely_read, maybe_read) = (self.last_read(&first_part), self.last_read(&last_part));
        let first_read: Vec<Variable> =
            self.netlist.nets().map(|net| closure.variables((maybe_read[net] - surely_read[net]) as usize)).collect();
        let read_beyond = |net: Net, rank: u32| match rank.checked_sub(surely_read[net] + 1) {
            Some(step) => first_read[net] + step as usize,
            None => Closure::constant(true),
        };

        for gate in self.gates() {
            open_times(gate).for_each(|time| closure.implies(at_least(gate, time), at_least(gate, time - 1)));
            for source in self.sources(gate) {
                open_times(source).for_each(|time| closure.implies(at_least(source, time), at_least(gate, time + 1)));
                for time in open_times(gate).filter(|time| (time - 1) % span == 0) {
                    closure.implies(at_least(gate, time), read_beyond(source, (time - 1) / span));
                }
            }
        }
        for net in self.netlist.nets().filter(|&net| self.is_delayed(net)) {
            for rank in 1..=maybe_read[net] {
                closure.pay_unless_implies(read_beyond(net, rank), at_least(net, rank * span + 1), 1);
            }
        }
        for lut in self.gates().filter(|&gate| self.netlist.gate(gate).table().is_some()) {
            for part in first_part[lut]..=last_part[lut] {
                let later = self.netlist.readers(lut).map(|reader| at_least(reader, (part + 1) * span + 1));
                charge_lut(&mut closure, at_least(lut, part * span + 1), later, span);
            }
        }
        let values = closure.solve();
        let steps = |net: Net| values[first[net]..][..freedom(net)].iter().filter(|&&later| later).count() as u32;
        self.netlist.nets().map(|net| earliest[net.index()] + steps(net)).collect()
    }

    fn gates(&self) -> impl DoubleEndedIterator<Item = Net> + '_ {
        self.netlist.nets().filter(|&net| Counting::NotIsFree.levels_of(self.netlist.gate(net)) > 0)
    }

    fn sources(&self, gate: Net) -> impl Iterator<Item = Net> + '_ {
        self.netlist.operands(gate).map(|operand| self.literals[operand].0)
    }
}

fn parts_of(times: &[u32], span: u32) -> Vec<u32> {
    times.iter().map(|time| time.saturating_sub(1) / span).collect()
}

/// The cost of a LUT that is read in its own part. `here` says that it lies in some part or beyond,
/// and `later` that each reader lies beyond that part.
///
/// A cell holds a LUT and a register but has one output, so such a LUT cannot share one with its register.
/// In parts of two levels, the wires from LUT to LUT also set the clock rate, and each is worth a cell.
fn charge_lut(closure: &mut Closure, here: Variable, later: impl Iterator<Item = Variable>, span: u32) {
    let all_later = closure.variables(1);
    closure.pay_unless_implies(here, all_later, 1);
    for reader_later in later {
        closure.implies(all_later, reader_later);
        if span == 2 {
            closure.pay_unless_implies(here, reader_later, 1);
        }
    }
}
