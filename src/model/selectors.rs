//! What the selectors compute, for many independent questions side by side.
//!
//! Each rule is a loop over lanes that the compiler turns into vector instructions. One question
//! is the case of one lane. Everything is inlined so that it takes on its caller's instruction set.

use super::{Move, largest};
use num_traits::{PrimInt, WrappingSub};

/// An unsigned integer wide enough for a heap and for a heap's number.
pub trait Word: PrimInt + WrappingSub + bytemuck::Pod + Into<u64> + Send + Sync {
    fn truncate(number: u64) -> Self;

    #[inline(always)]
    fn flag(truth: bool) -> Self {
        Self::truncate(truth.into())
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn truncate(number: u64) -> Self {
                number as $word
            }
        }
    )*};
}
words!(u8, u16, u32, u64);

/// A rule that picks one move from what it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// Cancel the bits in which the previous and the current board differ.
    Rest,
    /// Cancel a given word.
    Target,
    /// Rebuild the nim-sum from rollout outcomes and cancel it.
    Multihead,
    /// Take 2^j from the first heap that has it.
    Policy { j: usize },
    /// Cancel the board's own nim-sum.
    Bouton,
}

/// The inputs of a selector. Only `rest` reads `prev`; `word` is σ or the outcomes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub prev: Vec<u64>,
    pub board: Vec<u64>,
    pub word: u64,
}

/// `L` questions, one a lane: `board[i][lane]` is heap `i`.
pub struct Questions<W, const L: usize> {
    pub prev: Vec<[W; L]>,
    pub board: Vec<[W; L]>,
    pub word: [W; L],
}

pub struct Answers<W, const L: usize> {
    pub valid: [W; L],
    pub index: [W; L],
    pub value: [W; L],
    /// How many heaps have the preferred move.
    pub candidates: [W; L],
}

impl Question {
    pub fn of(board: &[u64]) -> Question {
        Question { board: board.to_vec(), ..Question::default() }
    }

    /// Whether `prev` has nim-sum 0 and one legal move leads from it to `board`.
    pub fn keeps_promise(&self) -> bool {
        self.one_lane().keep_promise() == [1]
    }

    fn one_lane(&self) -> Questions<u64, 1> {
        let lanes = |heaps: &[u64]| heaps.as_chunks().0.to_vec();
        Questions { prev: lanes(&self.prev), board: lanes(&self.board), word: [self.word] }
    }
}

impl<W: Word, const L: usize> Questions<W, L> {
    /// 1 in each lane where [`Question::keeps_promise`].
    #[inline(always)]
    pub fn keep_promise(&self) -> [W; L] {
        let (mut changed, mut shrunk) = ([W::zero(); L], [W::zero(); L]);
        for (before, after) in self.prev.iter().zip(&self.board) {
            for lane in 0..L {
                changed[lane] = changed[lane] + W::flag(after[lane] != before[lane]);
                shrunk[lane] = shrunk[lane] | W::flag(after[lane] < before[lane]);
            }
        }
        let sums = nim_sums(&self.prev);
        for lane in 0..L {
            shrunk[lane] = shrunk[lane] & W::flag((sums[lane] == W::zero()) & (changed[lane] == W::one()));
        }
        shrunk
    }
}

impl Selector {
    /// The move for heaps of `bits` bits.
    pub fn answer(self, bits: usize, question: &Question) -> Move {
        let answers = self.answers(bits, &question.one_lane());
        Move { valid: answers.valid == [1], index: answers.index[0] as usize, value: answers.value[0] }
    }

    #[inline(always)]
    pub fn answers<W: Word, const L: usize>(self, bits: usize, questions: &Questions<W, L>) -> Answers<W, L> {
        let Questions { prev, board, word } = questions;
        let sigma = match self {
            Selector::Policy { j } => {
                let step = W::one() << j;
                return choose(board, |heap, _| heap.wrapping_sub(&step));
            }
            Selector::Target => *word,
            Selector::Bouton => nim_sums(board),
            Selector::Multihead => word.map(|outcomes| outcomes_for(outcomes, bits)),
            Selector::Rest => {
                let mut delta = [W::zero(); L];
                for (before, after) in prev.iter().zip(board) {
                    for lane in 0..L {
                        delta[lane] = delta[lane] | (before[lane] ^ after[lane]);
                    }
                }
                delta
            }
        };
        choose(board, |heap, lane| heap ^ sigma[lane])
    }
}

/// The rollout outcomes that stand for a nim-sum, and the reverse: bit 0 flips every other bit.
#[inline(always)]
pub fn outcomes_for<W: Word>(sum: W, bits: usize) -> W {
    let flip = W::zero().wrapping_sub(&(sum & W::one()));
    sum ^ (flip & W::truncate(largest(bits) - 1))
}

#[inline(always)]
fn nim_sums<W: Word, const L: usize>(board: &[[W; L]]) -> [W; L] {
    let mut sums = [W::zero(); L];
    for heaps in board {
        for lane in 0..L {
            sums[lane] = sums[lane] ^ heaps[lane];
        }
    }
    sums
}

/// The first heap that `preferred` makes smaller; failing that, one from the first heap with any.
#[inline(always)]
fn choose<W: Word, const L: usize>(board: &[[W; L]], preferred: impl Fn(W, usize) -> W) -> Answers<W, L> {
    let zeros = [W::zero(); L];
    let mut best = Answers { valid: zeros, index: zeros, value: zeros, candidates: zeros };
    // From the last heap to the first, so that earlier heaps overwrite later ones.
    for (index, heaps) in board.iter().enumerate().rev() {
        let index = W::truncate(index as u64);
        for (lane, &heap) in heaps.iter().enumerate() {
            let wanted = preferred(heap, lane);
            let is_candidate = wanted < heap;
            let is_fallback = (heap != W::zero()) & (best.candidates[lane] == W::zero());
            let value = if is_candidate { wanted } else { heap.wrapping_sub(&W::one()) };
            let take = is_candidate | is_fallback;
            best.index[lane] = if take { index } else { best.index[lane] };
            best.value[lane] = if take { value } else { best.value[lane] };
            best.valid[lane] = best.valid[lane] | W::flag(take);
            best.candidates[lane] = best.candidates[lane] + W::flag(is_candidate);
        }
    }
    best
}
