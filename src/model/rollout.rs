//! Rollouts: both players follow π_j until the board is empty.

use super::Move;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Which of the eligible heaps π_j takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    First,
    Last,
    Random { seed: u64 },
}

impl TieBreak {
    /// The rule as [`rollout`] takes it.
    pub fn rule(self) -> impl FnMut(&[usize]) -> usize {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(if let TieBreak::Random { seed } = self { seed } else { 0 });
        move |eligible| match self {
            TieBreak::First => eligible[0],
            TieBreak::Last => eligible[eligible.len() - 1],
            TieBreak::Random { .. } => eligible[random.random_range(0..eligible.len())],
        }
    }
}

/// The moves of π_j from `board`. `tie_break` returns one of the eligible heaps that it is shown.
pub fn rollout(board: &[u64], j: usize, mut tie_break: impl FnMut(&[usize]) -> usize) -> impl Iterator<Item = Move> {
    let mut board = board.to_vec();
    std::iter::from_fn(move || {
        [1 << j, 1].into_iter().find_map(|step| {
            let eligible: Vec<usize> = (0..board.len()).filter(|&i| board[i] >= step).collect();
            let index = (!eligible.is_empty()).then(|| tie_break(&eligible))?;
            board[index] -= step;
            Some(Move::set(index, board[index]))
        })
    })
}

/// The number of moves in every rollout of π_j: Σ⌊h/2^j⌋ + Σ(h mod 2^j).
pub fn rollout_length(board: &[u64], j: usize) -> u128 {
    board.iter().map(|&heap| u128::from(heap >> j) + u128::from(heap % (1 << j))).sum()
}

/// Bit j is 1 if the player who starts a rollout of π_j wins it.
pub fn true_outcomes(board: &[u64], bits: usize) -> u64 {
    (0..bits).map(|j| (rollout_length(board, j) as u64 & 1) << j).sum()
}
