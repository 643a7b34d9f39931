//! A circuit as its file states it, and the plain evaluator that tests of the translation trust.
//! The evaluator shares no code with lowering, the passes or the simulator.

use crate::netlist::Shape;
use std::ops::Range;

/// A position in [`Logic::signals`].
pub(super) type Signal = u32;

/// Signals in an order in which each comes after its operands.
#[derive(Default)]
pub struct Logic {
    pub(super) signals: Vec<Definition>,
    pub(super) operands: Vec<Signal>,
    /// Cover rows, one byte an operand: `0`, `1` or `-`.
    pub(super) rows: Vec<u8>,
    /// All names, end to end.
    pub(super) names: String,
    pub(super) inputs: Vec<Pins>,
    pub(super) outputs: Vec<Pins>,
    /// In the order of their signals.
    pub(super) latches: Vec<Latch>,
    pub(super) clock: Option<String>,
    /// Each stage's name and first signal.
    pub(super) stages: Vec<(String, Signal)>,
    pub(super) formulas: Option<Vec<Signal>>,
}

pub(super) struct Definition {
    pub function: Function,
    operands: Range<u32>,
    name: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Function {
    Input,
    Latch,
    Const(bool),
    Not,
    And,
    Or,
    Table(u16),
    /// `count` rows from `start`. The signal is `value` where some row matches, and the opposite elsewhere.
    Cover {
        start: u32,
        count: u32,
        value: bool,
    },
}

pub(super) struct Pins {
    pub name: String,
    pub shape: Shape,
    pub signals: Vec<Signal>,
}

pub(super) struct Latch {
    pub state: Signal,
    pub next: Signal,
    pub init: bool,
}

impl Logic {
    pub(super) fn define(
        &mut self,
        function: Function,
        operands: impl IntoIterator<Item = Signal>,
        name: &str,
    ) -> Signal {
        let (first_operand, first_letter) = (self.operands.len() as u32, self.names.len() as u32);
        self.operands.extend(operands);
        self.names.push_str(name);
        let (operands, name) = (first_operand..self.operands.len() as u32, first_letter..self.names.len() as u32);
        self.signals.push(Definition { function, operands, name });
        self.signals.len() as Signal - 1
    }

    pub(super) fn operands_of(&self, Definition { operands, .. }: &Definition) -> &[Signal] {
        &self.operands[operands.start as usize..operands.end as usize]
    }

    pub(super) fn name_of(&self, Definition { name, .. }: &Definition) -> &str {
        &self.names[name.start as usize..name.end as usize]
    }

    pub(super) fn cover_rows(&self, start: u32, count: u32, width: usize) -> impl Iterator<Item = &[u8]> {
        (0..count as usize).map(move |row| &self.rows[start as usize + row * width..][..width])
    }

    pub fn has_latches(&self) -> bool {
        !self.latches.is_empty()
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { logic: self, state: self.latches.iter().map(|latch| everywhere(latch.init)).collect() }
    }
}

/// Runs 64 independent copies of a circuit, one in each bit of a word.
pub struct Evaluator<'a> {
    logic: &'a Logic,
    state: Vec<u64>,
}

impl Evaluator<'_> {
    /// The output bits during one cycle with these input bits, both in port order. The latches then move on.
    pub fn cycle(&mut self, inputs: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let logic = self.logic;
        let pins = |ports: &'_ [Pins]| ports.iter().flat_map(|port| port.signals.clone()).collect::<Vec<Signal>>();
        let mut values = vec![0; logic.signals.len()];
        pins(&logic.inputs).into_iter().zip(inputs).for_each(|(signal, value)| values[signal as usize] = value);
        logic.latches.iter().zip(&self.state).for_each(|(latch, &value)| values[latch.state as usize] = value);
        for (signal, definition) in logic.signals.iter().enumerate() {
            let operands = || logic.operands_of(definition).iter().map(|&operand| values[operand as usize]);
            let equals = |word: u64, wanted: bool| if wanted { word } else { !word };
            values[signal] = match definition.function {
                Function::Input | Function::Latch => continue,
                Function::Const(value) => everywhere(value),
                Function::Not => !any(operands()),
                Function::And => all(operands()),
                Function::Or => any(operands()),
                Function::Table(table) => {
                    let matches =
                        |row: u32| all(operands().enumerate().map(|(k, word)| equals(word, row >> k & 1 == 1)));
                    any((0..16).filter(|row| table >> row & 1 == 1).map(matches))
                }
                Function::Cover { start, count, value } => {
                    let matches = |row: &[u8]| {
                        all(operands()
                            .zip(row)
                            .filter(|&(_, &cell)| cell != b'-')
                            .map(|(word, &cell)| equals(word, cell == b'1')))
                    };
                    equals(any(logic.cover_rows(start, count, operands().len()).map(matches)), value)
                }
            };
        }
        self.state = logic.latches.iter().map(|latch| values[latch.next as usize]).collect();
        pins(&logic.outputs).into_iter().map(|signal| values[signal as usize]).collect()
    }
}

fn everywhere(value: bool) -> u64 {
    if value { u64::MAX } else { 0 }
}

fn all(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(u64::MAX, |all, word| all & word)
}

fn any(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |any, word| any | word)
}
