//! The two clocked machines, one cycle at a time, from the all-zero state.

use super::{Move, Question, Selector, bit_length, is_terminal, largest, rollout_length};

/// One cycle of input to the recurrent scan.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    pub en: bool,
    pub rst: bool,
    pub row: bool,
    pub x: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecurrentOutputs {
    pub sum_strobe: bool,
    pub sum: u64,
    pub diff: u64,
    pub diff_valid: bool,
    pub move_strobe: bool,
    pub reply: Move,
}

/// Scans a board for its nim-sum, then sees it again and finds the move.
#[derive(Clone, Debug, Default)]
pub struct Recurrent {
    index_mask: usize,
    replaying: bool,
    running_sum: u64,
    last_sum: Option<u64>,
    replayed: usize,
    cancelling: Option<Move>,
    fallback: Option<Move>,
}

impl Recurrent {
    pub fn new(heaps: usize) -> Recurrent {
        Recurrent { index_mask: largest(bit_length(heaps as u64)) as usize, ..Recurrent::default() }
    }

    /// The outputs during a cycle with this token. The state then moves on.
    pub fn cycle(&mut self, Token { en, rst, row, x }: Token) -> RecurrentOutputs {
        let separator = en && !rst && !row;
        let sigma = self.last_sum.unwrap_or(0);
        let outputs = RecurrentOutputs {
            sum_strobe: separator && !self.replaying,
            sum: self.running_sum,
            diff: self.running_sum ^ sigma,
            diff_valid: self.last_sum.is_some(),
            move_strobe: separator && self.replaying,
            reply: self.cancelling.or(self.fallback).unwrap_or(Move::NONE),
        };
        let cleared = Recurrent { index_mask: self.index_mask, ..Recurrent::default() };
        match (rst, en, row, self.replaying) {
            (true, ..) => *self = cleared,
            (_, false, ..) => {}
            (_, _, true, false) => self.running_sum ^= x,
            (_, _, false, false) => *self = Recurrent { replaying: true, last_sum: Some(self.running_sum), ..cleared },
            (_, _, true, true) => {
                let set = |value| Move::set(self.replayed, value);
                self.cancelling = self.cancelling.or((x ^ sigma < x).then(|| set(x ^ sigma)));
                self.fallback = self.fallback.or(x.checked_sub(1).map(set));
                self.replayed = (self.replayed + 1) & self.index_mask;
            }
            (_, _, false, true) => *self = Recurrent { last_sum: self.last_sum, ..cleared },
        }
        outputs
    }
}

/// When `shootout` stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Schedule {
    /// Play every head, and read out a move
    #[default]
    All,
    /// Stop at the first head that wins: won or lost, but no move
    Early,
}

impl Schedule {
    pub fn name(self) -> &'static str {
        match self {
            Schedule::All => "all",
            Schedule::Early => "early",
        }
    }

    /// The number of moves of each head that gets played.
    pub fn head_lengths(self, board: &[u64], bits: usize) -> Vec<u128> {
        let mut lengths: Vec<u128> = (0..bits).map(|j| rollout_length(board, j)).collect();
        if let (Schedule::Early, Some(winner)) = (self, lengths.iter().position(|moves| moves % 2 == 1)) {
            lengths.truncate(winner + 1);
        }
        lengths
    }

    /// The cycles from the reset until `run` falls: each head's moves, one to halt and one to record.
    pub fn ticks(self, board: &[u64], bits: usize) -> u128 {
        self.head_lengths(board, bits).iter().map(|moves| moves + 2).sum()
    }
}

/// Plays the board out once for each head and records who won.
#[derive(Clone, Debug, Default)]
pub struct Shootout {
    bits: usize,
    schedule: Schedule,
    working: Vec<u64>,
    odd: bool,
    halted: bool,
    head: usize,
    pub run: bool,
    pub outcomes: u64,
}

impl Shootout {
    pub fn new(bits: usize, schedule: Schedule) -> Shootout {
        Shootout { bits, schedule, ..Shootout::default() }
    }

    pub fn win(&self) -> bool {
        self.outcomes != 0
    }

    /// The move readout of schedule `all`.
    pub fn reply(&self, board: &[u64]) -> Move {
        let question = Question { word: self.outcomes, ..Question::of(board) };
        let reply = Selector::Multihead.answer(self.bits, &question);
        Move { valid: reply.valid && !self.run, ..reply }
    }

    pub fn cycle(&mut self, rst: bool, board: &[u64]) {
        if rst {
            *self = Shootout { working: board.to_vec(), run: true, ..Shootout::new(self.bits, self.schedule) };
        } else if self.run && self.halted {
            self.record(board);
        } else if self.run && is_terminal(&self.working) {
            self.halted = true;
        } else if self.run {
            let step = Selector::Policy { j: self.head }.answer(self.bits, &Question::of(&self.working));
            self.working[step.index] = step.value;
            self.odd = !self.odd;
        }
    }

    fn record(&mut self, board: &[u64]) {
        self.outcomes |= u64::from(self.odd) << self.head;
        if self.head + 1 == self.bits || (self.schedule == Schedule::Early && self.odd) {
            self.run = false;
        } else {
            self.head += 1;
            self.working.copy_from_slice(board);
            (self.odd, self.halted) = (false, false);
        }
    }
}
