//! A netlist as a flat list of ANDs over slots, and the one gate loop.
//!
//! NOTs cost nothing: a net is a slot and a polarity. An OR is kept inverted, by De Morgan's law.

use crate::netlist::{Gate, Net, Netlist, bits_of};
use std::ops::{BitAnd, Not};

/// One bit in each of any number of lanes. The default is 0 in all.
pub trait Bits: Copy + Default + BitAnd<Output = Self> + Not<Output = Self> {}
impl<T: Copy + Default + BitAnd<Output = T> + Not<Output = T>> Bits for T {}

#[derive(Clone, Copy, Default)]
struct Literal {
    slot: u32,
    inverted: bool,
}

/// The AND of the next `ones` operands and of the negations of the `zeros` after them.
struct Step {
    target: u32,
    ones: u32,
    zeros: u32,
}

/// Which nets can be read after a cycle. Keeping few lets slots be reused, and so stay in the cache.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Outputs,
    EveryNet,
}

pub struct Tape {
    steps: Vec<Step>,
    operands: Vec<u32>,
    literals: Vec<Literal>,
    /// The first slots hold the input bits, then the registers.
    inputs: usize,
    registers: Vec<(Net, bool)>,
    slots: usize,
}

impl Tape {
    /// For a netlist with no LUTs.
    pub fn new(netlist: &Netlist, keep: Keep) -> Tape {
        let mut literals = vec![Literal::default(); netlist.net_count()];
        let leaves: Vec<Net> = bits_of(netlist.inputs()).chain(netlist.states()).collect();
        leaves.iter().zip(0..).for_each(|(&leaf, slot)| literals[leaf].slot = slot);

        // For each net that is no NOT, the last gate that reads it; None if its slot is never reused.
        let sources = netlist.literals();
        let mut last_reader = vec![None; netlist.net_count()];
        if keep == Keep::Outputs {
            for net in netlist.nets().filter(|&net| netlist.gate(net) != Gate::Not) {
                netlist.operands(net).for_each(|operand| last_reader[sources[operand].0] = Some(net));
            }
            leaves.iter().copied().chain(netlist.roots()).for_each(|net| last_reader[sources[net].0] = None);
        }

        let (mut steps, mut operands) = (Vec::new(), Vec::with_capacity(netlist.wire_count()));
        let (mut slots, mut free) = (leaves.len(), Vec::new());
        for net in netlist.nets() {
            let inverted = match netlist.gate(net) {
                Gate::Input | Gate::Register => continue,
                Gate::Not => {
                    let operand = literals[netlist.negated(net)];
                    literals[net] = Literal { inverted: !operand.inverted, ..operand };
                    continue;
                }
                gate => matches!(gate, Gate::Or | Gate::Const(false)),
            };
            let [ones, zeros] = [inverted, !inverted].map(|polarity| {
                let (start, read) = (operands.len(), netlist.operands(net).map(|operand| literals[operand]));
                operands.extend(read.filter(|literal| literal.inverted == polarity).map(|literal| literal.slot));
                (operands.len() - start) as u32
            });
            for source in netlist.operands(net).map(|operand| sources[operand].0) {
                free.extend(last_reader[source].take_if(|reader| *reader == net).map(|_| literals[source].slot));
            }
            let target = free.pop().unwrap_or(slots as u32);
            slots = slots.max(target as usize + 1);
            literals[net] = Literal { slot: target, inverted };
            steps.push(Step { target, ones, zeros });
        }
        let registers: Vec<_> = netlist.registers().iter().map(|register| (register.next, register.init)).collect();
        Tape { steps, operands, literals, inputs: leaves.len() - registers.len(), registers, slots }
    }

    /// The slots at power-on, with every input 0.
    pub fn start<T: Bits>(&self) -> Vec<T> {
        let mut slots = vec![T::default(); self.slots];
        for (slot, _) in slots[self.inputs..].iter_mut().zip(&self.registers).filter(|(_, (_, init))| *init) {
            *slot = !T::default();
        }
        slots
    }

    /// The slot of an input bit or a register.
    pub fn slot(&self, leaf: Net) -> usize {
        self.literals[leaf].slot as usize
    }

    #[inline(always)]
    pub fn settle<T: Bits>(&self, slots: &mut [T]) {
        let mut operands = self.operands.as_slice();
        for step in &self.steps {
            let (ones, zeros);
            (ones, operands) = operands.split_at(step.ones as usize);
            (zeros, operands) = operands.split_at(step.zeros as usize);
            let mut all = !T::default();
            for &slot in ones {
                all = all & slots[slot as usize];
            }
            for &slot in zeros {
                all = all & !slots[slot as usize];
            }
            slots[step.target as usize] = all;
        }
    }

    #[inline(always)]
    pub fn read<T: Bits>(&self, slots: &[T], net: Net) -> T {
        let Literal { slot, inverted } = self.literals[net];
        if inverted { !slots[slot as usize] } else { slots[slot as usize] }
    }

    /// The clock's rising edge, after [`settle`](Tape::settle).
    pub fn tick<T: Bits>(&self, slots: &mut [T]) {
        let next: Vec<T> = self.registers.iter().map(|&(next, _)| self.read(slots, next)).collect();
        slots[self.inputs..][..next.len()].copy_from_slice(&next);
    }
}
