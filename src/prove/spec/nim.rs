//! Boards and moves.

use crate::model::bit_length;
use crate::prove::logic::{Bit, Logic};
use crate::prove::words::{Word, number, widened};

pub type Board = Vec<Word>;

/// "Set heap `index` to `value`", if `valid`.
#[derive(Clone)]
pub struct Reply {
    pub valid: Bit,
    pub index: Word,
    pub value: Word,
}

impl Reply {
    pub fn none(index_bits: usize, bits: usize) -> Reply {
        Reply { valid: Bit::FALSE, index: number(0, index_bits), value: number(0, bits) }
    }

    /// This if it is valid, else `other`.
    pub fn or(&self, l: &mut Logic, other: &Reply) -> Reply {
        Reply {
            valid: l.or([self.valid, other.valid]),
            index: l.either(self.valid, &self.index, &other.index),
            value: l.either(self.valid, &self.value, &other.value),
        }
    }

    pub fn is_legal(&self, l: &mut Logic, board: &Board) -> Bit {
        let heap = l.lookup(board, &self.index);
        let conditions = [self.valid, l.is_below(&self.index, board.len()), l.less(&self.value, &heap)];
        l.and(conditions)
    }

    pub fn applied_to(&self, l: &mut Logic, board: &Board) -> Board {
        let heap_after = |(i, heap): (usize, &Word)| {
            let conditions = [self.valid, l.is(&self.index, i)];
            let changes = l.and(conditions);
            l.either(changes, &self.value, heap)
        };
        board.iter().enumerate().map(heap_after).collect()
    }

    /// It is legal, and leaves nim-sum 0.
    pub fn wins(&self, l: &mut Logic, board: &Board) -> Bit {
        let after = self.applied_to(l, board);
        let sum = nim_sum(l, &after);
        let conditions = [self.is_legal(l, board), l.is_zero(&sum)];
        l.and(conditions)
    }

    /// There is no move exactly on a terminal board; any move is legal, and wins if a move can.
    pub fn plays_perfectly(&self, l: &mut Logic, board: &Board) -> Bit {
        let sum = nim_sum(l, board);
        let (terminal, legal, lost, wins) =
            (is_terminal(l, board), self.is_legal(l, board), l.is_zero(&sum), self.wins(l, board));
        let conditions = [l.xor(self.valid, terminal), l.or([terminal, legal]), l.or([lost, wins])];
        l.and(conditions)
    }
}

/// What a rule would do to one heap, and whether it may.
pub struct Offer {
    pub stands: Bit,
    pub value: Word,
}

impl Offer {
    pub fn cancel(l: &mut Logic, heap: &[Bit], sigma: &[Bit]) -> Offer {
        let value = l.bitwise_xor(heap, sigma);
        Offer { stands: l.less(&value, heap), value }
    }

    pub fn take(l: &mut Logic, heap: &[Bit], amount: &[Bit]) -> Offer {
        let obstacles = [l.is_zero(amount), l.less(heap, amount)];
        Offer { stands: !l.or(obstacles), value: l.subtract(heap, amount) }
    }

    pub fn take_one(l: &mut Logic, heap: &[Bit]) -> Offer {
        Offer::take(l, heap, &number(1, heap.len()))
    }

    pub fn at(&self, index: Word) -> Reply {
        Reply { valid: self.stands, index, value: self.value.clone() }
    }
}

/// A selector's move, and the steps towards it that guide a proof.
pub struct Choice {
    pub reply: Reply,
    /// Values that a circuit for the same move is likely to compute too.
    pub stages: Vec<Bit>,
    /// For each heap, that it is the first with the preferred move; then the same for the fallback; then no move.
    pub heaps: Word,
    /// Where the top bit of the word to cancel is, or that it has none.
    pub tops: Word,
}

impl Choice {
    pub fn cancel(l: &mut Logic, board: &Board, sigma: &[Bit]) -> Choice {
        let mut choice = Choice::first(l, board, |l, heap| Offer::cancel(l, heap, sigma));
        let zero_from: Word = (0..sigma.len()).map(|k| l.is_zero(&sigma[k..])).collect();
        choice.tops = [&top_bits(l, sigma), &zero_from[..1]].concat();
        choice.stages.extend(sigma.iter().chain(&zero_from));
        choice
    }

    pub fn take(l: &mut Logic, board: &Board, amount: &[Bit]) -> Choice {
        Choice::first(l, board, |l, heap| Offer::take(l, heap, amount))
    }

    /// The first preferred offer that stands; failing that, one from the first heap that has any.
    fn first(l: &mut Logic, board: &Board, preferred: impl Fn(&mut Logic, &[Bit]) -> Offer) -> Choice {
        let (heaps, index_bits) = (board.len(), bit_length(board.len() as u64));
        let mut offers: Vec<Offer> = board.iter().map(|heap| preferred(l, heap)).collect();
        offers.extend(board.iter().map(|heap| Offer::take_one(l, heap)));
        let reply = offers.iter().enumerate().rfold(Reply::none(index_bits, board[0].len()), |later, (n, offer)| {
            offer.at(number((n % heaps) as u64, index_bits)).or(l, &later)
        });

        let (mut stages, mut cases, mut none_so_far) = (Vec::new(), Vec::new(), Bit::TRUE);
        for offer in &offers {
            cases.push(l.and([none_so_far, offer.stands]));
            none_so_far = l.and([none_so_far, !offer.stands]);
            stages.extend(offer.value.iter().chain([&offer.stands]));
        }
        cases.push(none_so_far);
        for offers in offers.chunks(heaps) {
            stages.extend(blocks(l, offers.iter().map(|offer| offer.stands).collect()));
        }
        Choice { reply, stages, heaps: cases, tops: Word::new() }
    }
}

pub fn any_board(l: &mut Logic, bits: usize, heaps: usize) -> Board {
    (0..heaps).map(|_| l.variables(bits)).collect()
}

pub fn is_terminal(l: &mut Logic, board: &Board) -> Bit {
    l.is_zero(&board.concat())
}

/// For the first 1, 2, … of `items`, what `step` makes of them, starting from `value`.
pub fn running<T: Clone, I: IntoIterator>(items: I, mut value: T, mut step: impl FnMut(&T, I::Item) -> T) -> Vec<T> {
    let advance = |item| {
        value = step(&value, item);
        value.clone()
    };
    items.into_iter().map(advance).collect()
}

pub fn last<T>(mut running: Vec<T>) -> T {
    running.pop().expect("a board has a heap")
}

pub fn running_sums(l: &mut Logic, board: &Board) -> Vec<Word> {
    running(board, number(0, board[0].len()), |sum, heap| l.bitwise_xor(sum, heap))
}

pub fn nim_sum(l: &mut Logic, board: &Board) -> Word {
    last(running_sums(l, board))
}

/// For each bit, the [`blocks`] of the heaps in which it differs. The last says that any does.
pub fn differences(l: &mut Logic, prev: &Board, board: &Board) -> Vec<Word> {
    let column = |k: usize| {
        let differs = prev.iter().zip(board).map(|(before, after)| l.xor(before[k], after[k])).collect();
        blocks(l, differs)
    };
    (0..board[0].len()).map(column).collect()
}

/// The bits in which any heap differs.
pub fn delta(l: &mut Logic, prev: &Board, board: &Board) -> Word {
    differences(l, prev, board).into_iter().map(last).collect()
}

/// The flags, then their ORs in twos, in fours and so on. A circuit that works in groups is likely to have these.
fn blocks(l: &mut Logic, mut flags: Word) -> Word {
    let mut all = flags.clone();
    while flags.len() > 1 {
        flags = flags.chunks(2).map(|pair| l.or(pair.iter().copied())).collect();
        all.extend(&flags);
    }
    all
}

/// That at least one heap differs, and that at least two do.
pub fn running_changes(l: &mut Logic, prev: &Board, board: &Board) -> Vec<[Bit; 2]> {
    running(prev.iter().zip(board), [Bit::FALSE; 2], |&[once, twice], (before, after)| {
        let differs = !l.equal(before, after);
        let again = l.and([once, differs]);
        [l.or([once, differs]), l.or([twice, again])]
    })
}

pub fn differ_in_at_most_one_heap(l: &mut Logic, prev: &Board, board: &Board) -> Bit {
    !last(running_changes(l, prev, board))[1]
}

/// `prev` has nim-sum 0, and one legal move leads from it to `board`.
pub fn promise(l: &mut Logic, prev: &Board, board: &Board) -> Bit {
    let sum = nim_sum(l, prev);
    let shrank: Vec<Bit> = prev.iter().zip(board).map(|(before, after)| l.less(after, before)).collect();
    let conditions = [l.is_zero(&sum), differ_in_at_most_one_heap(l, prev, board), l.or(shrank)];
    l.and(conditions)
}

/// The word that rollout outcomes stand for: outcome 0 flips every other one.
pub fn rebuilt(l: &mut Logic, outcomes: &[Bit]) -> Word {
    let bit = |(k, &outcome): (usize, &Bit)| if k == 0 { outcome } else { l.xor(outcome, outcomes[0]) };
    outcomes.iter().enumerate().map(bit).collect()
}

/// The moves that a rollout of π_j spends on one heap: ⌊h / 2^j⌋ + h mod 2^j, which is at most h.
pub fn rollout_length(l: &mut Logic, heap: &[Bit], j: usize) -> Word {
    l.add(&widened(&heap[j..], heap.len()), &widened(&heap[..j], heap.len()))
}

pub fn running_outcomes(l: &mut Logic, board: &Board) -> Vec<Word> {
    running(board, number(0, board[0].len()), |outcomes, heap| {
        let is_odd: Word = (0..heap.len()).map(|j| rollout_length(l, heap, j)[0]).collect();
        l.bitwise_xor(outcomes, &is_odd)
    })
}

/// Bit j tells whether a rollout of π_j takes an odd number of moves.
pub fn true_outcomes(l: &mut Logic, board: &Board) -> Word {
    last(running_outcomes(l, board))
}

/// For each k, that k is the highest set bit of `word`.
pub fn top_bits(l: &mut Logic, word: &[Bit]) -> Word {
    (0..word.len()).map(|k| l.is(&word[k..], 1)).collect()
}
