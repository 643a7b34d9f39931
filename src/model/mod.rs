//! Nim on plain integers: the oracle that every circuit is checked against. It uses no circuit code.

mod machines;
mod rollout;
mod selectors;

pub use machines::{Recurrent, RecurrentOutputs, Schedule, Shootout, Token};
pub use rollout::{TieBreak, rollout, rollout_length, true_outcomes};
pub use selectors::{Answers, Question, Questions, Selector, Word, outcomes_for};

use std::fmt;

/// What a selector outputs: "set heap `index` to `value`", or no move, with both fields 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub valid: bool,
    pub index: usize,
    pub value: u64,
}

impl Move {
    pub const NONE: Move = Move { valid: false, index: 0, value: 0 };

    pub fn set(index: usize, value: u64) -> Move {
        Move { valid: true, index, value }
    }

    /// Whether it makes one heap of `board` strictly smaller.
    pub fn is_legal(self, board: &[u64]) -> bool {
        self.valid && board.get(self.index).is_some_and(|&heap| self.value < heap)
    }

    /// The board afterwards; unchanged if this is no move.
    pub fn applied_to(self, board: &[u64]) -> Vec<u64> {
        let mut after = board.to_vec();
        if let Some(heap) = after.get_mut(self.index).filter(|_| self.valid) {
            *heap = self.value;
        }
        after
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.valid {
            true => write!(f, "set heap {} to {}", self.index, self.value),
            false => write!(f, "no move"),
        }
    }
}

pub fn nim_sum(board: &[u64]) -> u64 {
    board.iter().fold(0, |sum, heap| sum ^ heap)
}

pub fn is_terminal(board: &[u64]) -> bool {
    board.iter().all(|&heap| heap == 0)
}

/// The number of bits needed to write `number`; 0 for 0.
pub fn bit_length(number: u64) -> usize {
    (u64::BITS - number.leading_zeros()) as usize
}

/// The largest number of `bits` bits, for 1 to 64 bits.
pub fn largest(bits: usize) -> u64 {
    u64::MAX >> (64 - bits)
}
