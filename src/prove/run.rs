//! A netlist run on symbols, cycle after cycle.

use super::logic::{Bit, Logic};
use super::words::Word;
use crate::netlist::{Gate, Net, Netlist};
use itertools::zip_eq;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Only what is asked for gets built. An input or a starting state that was not set is a new variable.
#[derive(Clone)]
pub struct Run {
    pub netlist: Rc<Netlist>,
    values: FxHashMap<(Net, usize), Bit>,
}

impl Run {
    pub fn new(netlist: &Rc<Netlist>) -> Run {
        Run { netlist: Rc::clone(netlist), values: FxHashMap::default() }
    }

    /// Gives values to inputs in any cycle, or to registers in cycle 0.
    pub fn set(&mut self, leaves: &[Net], cycle: usize, word: &[Bit]) {
        self.values.extend(zip_eq(leaves, word).map(|(&net, &bit)| ((net, cycle), bit)));
    }

    /// The value of a leaf, or false if nothing has depended on it.
    pub fn leaf(&self, net: Net, cycle: usize) -> Bit {
        self.values.get(&(net, cycle)).copied().unwrap_or(Bit::FALSE)
    }

    pub fn word(&mut self, l: &mut Logic, nets: &[Net], cycle: usize) -> Word {
        nets.iter().map(|&net| self.bit(l, net, cycle)).collect()
    }

    fn bit(&mut self, l: &mut Logic, net: Net, cycle: usize) -> Bit {
        let Run { netlist, values } = self;
        let (mut stack, mut sources) = (vec![(net, cycle)], Vec::new());
        while let Some(&(net, cycle)) = stack.last() {
            if values.contains_key(&(net, cycle)) {
                stack.pop();
                continue;
            }
            let gate = netlist.gate(net);
            sources.clear();
            match gate {
                Gate::Register if cycle > 0 => sources.push((next_of(netlist, net), cycle - 1)),
                _ => sources.extend(netlist.operands(net).map(|operand| (operand, cycle))),
            }
            let Some(operands) = sources.iter().map(|source| values.get(source).copied()).collect::<Option<Word>>()
            else {
                stack.extend(sources.iter().rev().filter(|source| !values.contains_key(source)));
                continue;
            };
            let value = match gate {
                Gate::Input | Gate::Register => operands.first().copied().unwrap_or_else(|| l.variable()),
                Gate::Const(value) => Bit::constant(value),
                Gate::Not => !operands[0],
                Gate::And => l.and(operands),
                Gate::Or => l.or(operands),
                _ => l.table(gate.table().expect("every other gate has a table"), &operands),
            };
            values.insert((net, cycle), value);
        }
        values[&(net, cycle)]
    }
}

/// What the register `state` takes at the clock's edge.
pub fn next_of(netlist: &Netlist, state: Net) -> Net {
    let registers = netlist.registers();
    registers[registers.partition_point(|register| register.state < state)].next
}

/// The most registers on any path to one of `nets`; None if some path has a loop.
pub fn latency(netlist: &Netlist, nets: &[Net]) -> Option<usize> {
    let mut nets = nets.to_vec();
    for cycles in 0..=netlist.registers().len() {
        let cone = netlist.cone(nets.iter().copied());
        let before: Vec<Net> =
            netlist.registers().iter().filter(|register| cone[register.state]).map(|register| register.next).collect();
        if before.is_empty() {
            return Some(cycles);
        }
        if before == nets {
            break;
        }
        nets = before;
    }
    None
}
