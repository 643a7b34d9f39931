//! Facts about nim-sums, each stated of the first 1, 2, … heaps so that it can be proved by induction.
//! A solver left to itself is poor at long chains of XORs.

use super::nim::{self, Board, Offer, Reply};
use crate::prove::logic::{Bit, Logic};
use crate::prove::words::{Word, number};

/// If at most one heap differs, the bits that differ are those in which the nim-sums do.
pub fn one_change(l: &mut Logic, before: &Board, after: &Board) -> Word {
    let sums = [before, after].map(|board| nim::running_sums(l, board));
    let changes = nim::running_changes(l, before, after);
    let deltas = nim::running(before.iter().zip(after), number(0, before[0].len()), |delta, (before, after)| {
        let difference = l.bitwise_xor(before, after);
        l.bitwise_or(delta, &difference)
    });
    let (last, whole) = (before.len() - 1, nim::delta(l, before, after));
    let so_far = |(i, delta): (usize, &Word)| {
        let ([once, twice], difference) = (changes[i], l.bitwise_xor(&sums[0][i], &sums[1][i]));
        let (matches, same) = (l.equal(&difference, delta), l.is_zero(delta));
        let parts = [l.or([twice, matches]), l.or([once, same])];
        l.and(parts)
    };
    deltas.iter().enumerate().chain([(last, &whole)]).map(so_far).collect()
}

/// If no heap can cancel `sigma`, the nim-sum lacks its top bit.
pub fn no_cancelling_heap(l: &mut Logic, board: &Board, sigma: &[Bit]) -> Word {
    let (sums, mut some) = (nim::running_sums(l, board), Bit::FALSE);
    let so_far = |(heap, sum): (&Word, Word)| {
        let [by_heap, by_sum] = [heap, &sum].map(|word| Offer::cancel(l, word, sigma).stands);
        some = l.or([some, by_heap]);
        l.implies(by_sum, some)
    };
    board.iter().zip(sums).map(so_far).collect()
}

/// The true outcomes stand for the nim-sum.
pub fn outcomes_give_the_sum(l: &mut Logic, board: &Board) -> Word {
    let (sums, outcomes) = (nim::running_sums(l, board), nim::running_outcomes(l, board));
    let so_far = |(sum, outcomes): (Word, Word)| {
        let rebuilt = nim::rebuilt(l, &outcomes);
        l.equal(&sum, &rebuilt)
    };
    sums.into_iter().zip(outcomes).map(so_far).collect()
}

/// What it takes to show that a move which cancels `sigma` wins.
pub fn for_winning(l: &mut Logic, board: &Board, sigma: &[Bit], reply: &Reply) -> Vec<Word> {
    let after = reply.applied_to(l, board);
    vec![one_change(l, board, &after), no_cancelling_heap(l, board, sigma)]
}
