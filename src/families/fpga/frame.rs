//! The frame that every selector shares: pick a group of heaps, then a heap of that group.

use super::logic::{any_position, any_set, at_top_bit, decrement, lut, mux, xor};
use super::tournament::{Entrant, winner};
use crate::families::gadgets::{and_none, named, word};
use crate::families::ports::{Board, MoveNets, column};
use crate::model::bit_length;
use crate::netlist::{Builder, Net};

/// The heaps of a group: one LUT ORs a bit of them all.
const GROUP: usize = 4;

/// The preferred move.
#[derive(Clone, Copy)]
pub(super) enum Rule<'a> {
    /// XOR this word into a heap that has its highest set bit.
    Cancel(&'a [Net]),
    /// Take 2^j from a heap that has as much.
    Take(usize),
    /// The same, where bit j of the word is set and no other.
    TakeOneHot(&'a [Net]),
}

impl Rule<'_> {
    /// For each bit, whether a heap that has it has the preferred move.
    fn wanted_bits(self, b: &mut Builder, bits: usize) -> Vec<Net> {
        match self {
            Rule::Cancel(sigma) => word(b, "top", bits, |b, k| {
                let mut above: Vec<Net> = sigma[k + 1..].rchunks(4).map(|block| any_set(b, block)).collect();
                above.reverse();
                and_none(b, &[sigma[k]], &above)
            }),
            Rule::Take(j) => (0..bits).map(|k| b.constant(k >= j)).collect(),
            Rule::TakeOneHot(step) => (0..bits).map(|k| b.or(&step[..=k])).collect(),
        }
    }

    /// The heap after the move, but for the XOR of [`Rule::Cancel`].
    fn subtract(self, b: &mut Builder, heap: &[Net], any: Net, falls_back: Net) -> Vec<Net> {
        match self {
            Rule::Cancel(_) => decrement(b, heap, falls_back),
            Rule::Take(j) => [decrement(b, &heap[..j], falls_back), decrement(b, &heap[j..], any)].concat(),
            Rule::TakeOneHot(step) => {
                let mut borrow = falls_back;
                let bit = |(&bit, &step): (&Net, &Net)| {
                    let here = lut(b, [borrow, any, step], |[borrow, any, step]| borrow | any & step);
                    borrow = and_none(b, &[here], &[bit]);
                    xor(b, bit, here)
                };
                heap.iter().zip(step).map(bit).collect()
            }
        }
    }
}

pub(super) fn frame(b: &mut Builder, board: &Board, rule: Rule) -> MoveNets {
    let bits = board[0].len();
    let (zero, size) = (b.constant(false), GROUP.min(board.len()));
    b.stage("top");
    let wanted = rule.wanted_bits(b, bits);

    b.stage("groups");
    let entrant = |heaps: &[Vec<Net>]| {
        let present: Vec<Net> = (0..bits).map(|k| b.or(&column(heaps, k))).collect();
        let preferred = match rule {
            Rule::Cancel(sigma) => at_top_bit(b, sigma, &present),
            _ => overlap(b, &wanted, &present),
        };
        let mut data = heaps.concat();
        data.resize(size * bits, zero);
        Entrant::new(preferred, b.or(&present), data)
    };
    let groups: Vec<Entrant> = board.chunks(GROUP).map(entrant).collect();
    b.stage("group");
    let group = winner(b, &groups);
    let (any, valid) = (b.name(group.preferred, "any"), b.name(group.nonzero, "has_move"));
    let falls_back = named(b, "falls_back", |b| and_none(b, &[valid], &[any]));

    // With a mask of all ones, the test for the preferred move is the test for "not empty".
    b.stage("heaps");
    let mask = word(b, "mask", bits, |b, k| lut(b, [any, wanted[k]], |[any, wanted]| wanted | !any));
    let mut heaps: Vec<(Net, Vec<Net>)> = group
        .data
        .chunks(bits)
        .map(|heap| (overlap(b, &mask, heap), rule.subtract(b, heap, any, falls_back)))
        .collect();
    b.stage("move");
    let mut place = Vec::new();
    while heaps.len() > 1 {
        // Some heap has the flag unless all are empty, so the last one's is never read.
        let firsts: Vec<Net> = heaps.iter().step_by(2).map(|(flag, _)| *flag).collect();
        place.push(firsts);
        heaps = heaps
            .chunks(2)
            .map(|pair| match pair {
                [(flag, left), (other, right)] => {
                    (b.or(&[*flag, *other]), left.iter().zip(right).map(|(&l, &r)| mux(b, *flag, l, r)).collect())
                }
                _ => pair[0].clone(),
            })
            .collect();
    }
    let mut index = match &place[..] {
        [] => vec![],
        [first] => vec![b.not(first[0])],
        [first, second] => {
            let later = if size == 4 { first[1] } else { b.constant(true) };
            vec![lut(b, [second[0], first[0], later], |[left, f0, f2]| if left { !f0 } else { !f2 }), b.not(second[0])]
        }
        _ => unreachable!(),
    };
    index.extend(group.index);
    let index =
        word(b, "index", bit_length(board.len() as u64), |b, k| b.and(&[valid, *index.get(k).unwrap_or(&zero)]));
    let value = word(b, "value", bits, |b, k| match rule {
        Rule::Cancel(sigma) => {
            let flips = b.and(&[any, sigma[k]]);
            xor(b, heaps[0].1[k], flips)
        }
        _ => heaps[0].1[k],
    });
    MoveNets { valid, index, value }
}

fn overlap(b: &mut Builder, mask: &[Net], word: &[Net]) -> Net {
    any_position(b, mask, word, |[mask, bit]| mask & bit)
}
