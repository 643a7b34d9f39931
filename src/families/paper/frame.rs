//! The frame that the paper's selectors share: the preferred move if there is one, else the fallback.

use crate::families::gadgets::{any_pair, firsts, named, table, word, xor};
use crate::families::ports::{Board, MoveNets};
use crate::model::bit_length;
use crate::netlist::{Builder, Net};

/// What a family supplies: whether heap i has the preferred move, and the heap after it.
pub(super) struct Preferred {
    pub test: Vec<Net>,
    pub new: Board,
}

/// The move that takes one from the first heap that is not empty. It depends on the board alone.
pub(in crate::families) struct Fallback {
    nonzero: Vec<Net>,
    value: Vec<Net>,
}

impl Fallback {
    /// `scope` starts every name.
    pub fn new(b: &mut Builder, scope: &str, board: &Board) -> Fallback {
        let (heaps, bits) = (board.len(), board[0].len());
        let stem = |name: &str| format!("{scope}{name}");
        b.stage("nonzero");
        let nonzero =
            word(b, &stem("nonzero"), heaps, |b, i| b.or(&board[i].iter().rev().copied().collect::<Vec<_>>()));
        b.stage("dec");
        // The NOTs of the heap's lower bits, high to low.
        let mut clear_below = Vec::new();
        let dec = table(b, &stem("dec"), heaps, bits, |b, i, k| {
            match k {
                0 => clear_below.clear(),
                _ => clear_below.insert(0, b.not(board[i][k - 1])),
            }
            let borrow = b.and(&clear_below);
            xor(b, board[i][k], borrow)
        });
        b.stage("fallback");
        let value = pick(b, &stem("first_nonzero"), &stem("fallback"), &nonzero, &dec);
        Fallback { nonzero, value }
    }
}

/// `scope` starts every name.
pub(super) fn frame(b: &mut Builder, scope: &str, Preferred { test, new }: Preferred, fallback: &Fallback) -> MoveNets {
    let heaps = test.len();
    let stem = |name: &str| format!("{scope}{name}");
    b.stage("pick");
    let picked = pick(b, &stem("first_pick"), &stem("pick"), &test, &new);
    b.stage("any");
    let any = named(b, &stem("any"), |b| b.or(&test));
    let none = b.not(any);
    b.stage("flag");
    let flags = word(b, &stem("flag"), heaps, |b, i| {
        let falls_back = b.and(&[none, fallback.nonzero[i]]);
        b.or(&[test[i], falls_back])
    });
    b.stage("first");
    // No index bit reads heap 0's, and it would equal its flag.
    let first_stem = stem("first");
    b.label(flags[0], &first_stem, &[0]);
    let later_firsts = firsts(b, &flags, 1, |b, net, i| b.label(net, &first_stem, &[i]));
    b.stage("move");
    let valid = named(b, &stem("has_move"), |b| {
        let operands = [b.or(&fallback.nonzero), b.or(&flags)];
        b.and(&operands)
    });
    let index = word(b, &stem("index"), bit_length(heaps as u64), |b, k| {
        b.or(&(1..heaps).filter(|i| i >> k & 1 == 1).map(|i| later_firsts[i - 1]).collect::<Vec<_>>())
    });
    let value =
        word(b, &stem("value"), picked.len(), |b, k| any_pair(b, [(any, picked[k]), (none, fallback.value[k])]));
    MoveNets { valid, index, value }
}

/// The word of the first heap whose flag is set, or 0.
fn pick(b: &mut Builder, first_stem: &str, stem: &str, flags: &[Net], words: &Board) -> Vec<Net> {
    let first = firsts(b, flags, 0, |b, net, i| b.label(net, first_stem, &[i]));
    word(b, stem, words[0].len(), |b, k| any_pair(b, first.iter().zip(words).map(|(&first, word)| (first, word[k]))))
}
