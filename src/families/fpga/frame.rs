//! The frame that every selector shares: pick a group of heaps, then a heap of that group.

use super::logic::{any_position, any_set, at_top_bit, decrement, lut, xor};
use super::tournament::{Entrant, winner};
use crate::families::gadgets::{and_none, named, table, word};
use crate::families::ports::{Board, MoveNets, column};
use crate::model::bit_length;
use crate::netlist::{Builder, Net};
use itertools::Itertools;

/// The preferred move.
#[derive(Clone, Copy)]
pub(super) enum Rule<'a> {
    /// XOR this word into a heap that has its highest set bit.
    Cancel(&'a [Net]),
    /// Take 2^j from a heap that has as much.
    Take(usize),
    /// The same, where bit j of the word is set and no other. With no move, `value` means nothing.
    TakeOneHot(&'a [Net]),
}

impl Rule<'_> {
    /// For each bit, whether a heap that has it has the preferred move.
    fn wanted_bits(self, b: &mut Builder, stem: &str, bits: usize) -> Vec<Net> {
        match self {
            Rule::Cancel(sigma) => word(b, stem, bits, |b, k| {
                let mut above: Vec<Net> = sigma[k + 1..].rchunks(4).map(|block| any_set(b, block)).collect();
                above.reverse();
                and_none(b, &[sigma[k]], &above)
            }),
            Rule::Take(j) => (0..bits).map(|k| b.constant(k >= j)).collect(),
            Rule::TakeOneHot(step) => (0..bits).map(|k| b.or(&step[..=k])).collect(),
        }
    }

    /// The heap after the move, but for the XOR of [`Rule::Cancel`].
    fn subtract(self, b: &mut Builder, heap: &[Net], mask: &[Net], any: Net, falls_back: Net) -> Vec<Net> {
        match self {
            Rule::Cancel(_) => decrement(b, heap, falls_back),
            Rule::Take(j) => [decrement(b, &heap[..j], falls_back), decrement(b, &heap[j..], any)].concat(),
            // The mask starts at the bit to take from. Its bits flip up to the first that the heap has.
            Rule::TakeOneHot(_) => (0..heap.len())
                .map(|k| {
                    let paid = overlap(b, &mask[..k], &heap[..k]);
                    lut(b, [heap[k], mask[k], paid], |[bit, masked, paid]| bit ^ (masked & !paid))
                })
                .collect(),
        }
    }
}

/// `scope` starts every name.
pub(super) fn frame(b: &mut Builder, scope: &str, board: &Board, rule: Rule) -> MoveNets {
    let stem = |name: &str| format!("{scope}{name}");
    let (bits, size) = (board[0].len(), group_size(board.len()));
    let zero = b.constant(false);
    b.stage("top");
    let wanted = rule.wanted_bits(b, &stem("top"), bits);

    b.stage("groups");
    let groups: Vec<&[Vec<Net>]> = board.chunks(size).collect();
    let present = table(b, &stem("present"), groups.len(), bits, |b, g, k| b.or(&column(groups[g], k)));
    let filled = word(b, &stem("filled"), groups.len(), |b, g| b.or(&present[g]));
    let offers = word(b, &stem("offers"), groups.len(), |b, g| match rule {
        Rule::Cancel(sigma) => at_top_bit(b, sigma, &present[g]),
        _ => overlap(b, &wanted, &present[g]),
    });

    b.stage("group");
    let padded = |heaps: &[Vec<Net>]| heaps.concat().into_iter().pad_using(size * bits, |_| zero).collect();
    let entrants = (0..groups.len()).map(|g| Entrant::new(offers[g], filled[g], padded(groups[g])));
    let group = winner(b, entrants.collect());
    let heaps = table(b, &stem("candidate"), size, bits, |_, i, k| group.data[bits * i + k]);
    let (any, valid) = (b.name(group.preferred, &stem("any")), b.name(group.nonzero, &stem("has_move")));
    let falls_back = named(b, &stem("falls_back"), |b| and_none(b, &[valid], &[any]));

    // With a mask of all ones, the test for the preferred move is the test for "not empty".
    b.stage("heaps");
    let mask = word(b, &stem("mask"), bits, |b, k| lut(b, [any, wanted[k]], |[any, wanted]| wanted | !any));
    let fits = word(b, &stem("fits"), size, |b, i| overlap(b, &mask, &heaps[i]));
    // Every candidate is reduced while `fits` is worked out, which costs LUTs but no level.
    let mut entrants = Vec::new();
    for (i, heap) in heaps.iter().enumerate() {
        let reduced = rule.subtract(b, heap, &mask, any, falls_back);
        let reduced = reduced.iter().enumerate().map(|(k, &bit)| b.label(bit, &stem("reduced"), &[i, k]));
        entrants.push(Entrant::new(fits[i], zero, reduced.collect()));
    }

    b.stage("move");
    let heap = winner(b, entrants);
    let place = [&heap.index[..size.ilog2() as usize], &group.index].concat();
    let index = word(b, &stem("index"), bit_length(board.len() as u64), |b, k| {
        b.and(&[valid, place.get(k).copied().unwrap_or(zero)])
    });
    let value = word(b, &stem("value"), bits, |b, k| match rule {
        Rule::Cancel(sigma) => {
            let flips = b.and(&[any, sigma[k]]);
            xor(b, heap.data[k], flips)
        }
        _ => heap.data[k],
    });
    MoveNets { valid, index, value }
}

/// The heaps of a group. One LUT ORs a bit of four heaps, but among few heaps a second choice does not pay.
fn group_size(heaps: usize) -> usize {
    if heaps < 8 { 1 } else { 4 }
}

fn overlap(b: &mut Builder, mask: &[Net], word: &[Net]) -> Net {
    any_position(b, mask, word, |[mask, bit]| mask & bit)
}
