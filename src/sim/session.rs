//! One copy of a circuit, driven a cycle at a time, with every net open to view.

use super::tape::{Keep, Tape};
use crate::model::{Move, Question, Token};
use crate::netlist::{Net, Netlist, Port};
use crate::pass::without_luts;
use std::borrow::Cow;

/// Registers start at their initial values and inputs at 0. What is read is always settled.
///
/// Methods that name a port panic if there is none, or if a number does not fit it.
pub struct Session<'a> {
    netlist: Cow<'a, Netlist>,
    tape: Tape,
    slots: Vec<bool>,
    settled: bool,
}

impl<'a> Session<'a> {
    pub fn new(netlist: &'a Netlist) -> Session<'a> {
        let netlist = without_luts(netlist);
        let tape = Tape::new(&netlist, Keep::EveryNet);
        Session { slots: tape.start(), netlist, tape, settled: false }
    }

    /// The netlist whose nets [`nets`](Session::nets) reads: LUTs are spelt out, and ports and labels kept.
    pub fn netlist(&self) -> &Netlist {
        &self.netlist
    }

    /// Sets all input bits, in port order.
    pub fn set_inputs(&mut self, bits: &[bool]) {
        assert_eq!(bits.len(), self.netlist.inputs().iter().map(|port| port.bits.len()).sum::<usize>());
        self.slots[..bits.len()].copy_from_slice(bits);
        self.settled = false;
    }

    /// Sets an input port to one number, or to a number a heap.
    pub fn set(&mut self, name: &str, numbers: &[u64]) {
        let port = self.netlist.input(name).unwrap_or_else(|| panic!("there is no input {name}"));
        let fields = port.bits.chunks(port.field_width());
        assert_eq!(fields.len(), numbers.len(), "the numbers for {name}");
        for (bits, &number) in fields.zip(numbers) {
            assert_eq!(number.unbounded_shr(bits.len() as u32), 0, "{number} does not fit {name}");
            bits.iter()
                .zip(0..)
                .for_each(|(&bit, k)| self.slots[self.tape.slot(bit)] = number.unbounded_shr(k) & 1 == 1);
        }
        self.settled = false;
    }

    /// Overwrites the registers, in the order of [`Netlist::registers`].
    pub fn set_state(&mut self, state: &[bool]) {
        assert_eq!(state.len(), self.netlist.registers().len());
        self.netlist
            .registers()
            .iter()
            .zip(state)
            .for_each(|(register, &bit)| self.slots[self.tape.slot(register.state)] = bit);
        self.settled = false;
    }

    pub fn state(&self) -> Vec<bool> {
        self.netlist.registers().iter().map(|register| self.slots[self.tape.slot(register.state)]).collect()
    }

    /// The clock's rising edge.
    pub fn tick(&mut self) {
        self.settle();
        self.tape.tick(&mut self.slots);
        self.settled = self.netlist.registers().is_empty();
    }

    /// The value of one net of [`netlist`](Session::netlist).
    pub fn net(&mut self, net: Net) -> bool {
        self.settle();
        self.tape.read(&self.slots, net)
    }

    /// The value of every net of [`netlist`](Session::netlist).
    pub fn nets(&mut self) -> Vec<bool> {
        self.settle();
        self.netlist.nets().map(|net| self.tape.read(&self.slots, net)).collect()
    }

    /// The bits of an output port, least significant first.
    pub fn bits(&mut self, name: &str) -> Vec<bool> {
        self.settle();
        let Port { bits, .. } = self.netlist.output(name).unwrap_or_else(|| panic!("there is no output {name}"));
        bits.iter().map(|&bit| self.tape.read(&self.slots, bit)).collect()
    }

    /// An output port of up to 64 bits.
    pub fn get(&mut self, name: &str) -> u64 {
        number(self.bits(name))
    }

    /// The outputs `valid`, `index` and `value`.
    pub fn reply(&mut self) -> Move {
        Move { valid: self.get("valid") == 1, index: self.get("index") as usize, value: self.get("value") }
    }

    /// Puts a question to a selector, holds it for `latency` cycles, and returns the answer.
    pub fn ask(&mut self, question: &Question, latency: usize) -> Move {
        let Question { prev, board, word } = question;
        let word = std::slice::from_ref(word);
        for (name, numbers) in [("prev", &prev[..]), ("board", board), ("sigma", word), ("outcomes", word)] {
            if self.netlist.input(name).is_some() {
                self.set(name, numbers);
            }
        }
        (0..latency).for_each(|_| self.tick());
        self.reply()
    }

    /// Sets the inputs of `recurrent`.
    pub fn offer(&mut self, Token { en, rst, row, x }: Token) {
        for (name, number) in [("en", en.into()), ("rst", rst.into()), ("row", row.into()), ("x", x)] {
            self.set(name, &[number]);
        }
    }

    /// Streams the heaps into `recurrent` and offers the separator, in whose cycle a strobe is up.
    /// The caller reads the outputs, then ticks.
    pub fn stream(&mut self, board: &[u64]) {
        for &x in board {
            self.offer(Token { en: true, rst: false, row: true, x });
            self.tick();
        }
        self.offer(Token { en: true, ..Token::default() });
    }

    /// Starts `shootout` on a board and runs it to its end. Returns the ticks; `each_tick` sees the state after each.
    pub fn shoot_out(&mut self, board: &[u64], mut each_tick: impl FnMut(&mut Session)) -> u64 {
        self.set("board", board);
        self.set("rst", &[1]);
        self.tick();
        self.set("rst", &[0]);
        let mut ticks = 0;
        while self.get("run") == 1 {
            self.tick();
            ticks += 1;
            each_tick(self);
        }
        ticks
    }

    fn settle(&mut self) {
        if !self.settled {
            self.tape.settle(&mut self.slots);
            self.settled = true;
        }
    }
}

/// Up to 64 bits, least significant first.
pub(super) fn number(bits: impl IntoIterator<Item = bool>) -> u64 {
    bits.into_iter().zip(0..64).map(|(bit, k)| u64::from(bit) << k).sum()
}
