//! `--arch paper`: the selectors as the paper's exact trees.

mod frame;

pub(super) use frame::Fallback;

use super::gadgets::{and_none, any_pair, table, word, xor};
use super::ports::{Board, MoveNets, SelectorInputs, column};
use crate::model::Selector;
use crate::netlist::{Builder, Net};
use frame::{Preferred, frame};

pub(super) fn selector(b: &mut Builder, selector: Selector, inputs: &SelectorInputs) -> MoveNets {
    let SelectorInputs { prev, board, word: given } = inputs;
    let (heaps, bits, stem) = (board.len(), inputs.bits(), selector.word_stem());
    b.stage(stem);
    let sigma = match selector {
        Selector::Policy { j } => {
            let preferred = subtracting(b, "", board, j);
            let fallback = Fallback::new(b, "", board);
            return frame(b, "", preferred, &fallback);
        }
        Selector::Target => given.clone(),
        Selector::Multihead => word(b, stem, bits, |b, k| if k == 0 { given[0] } else { xor(b, given[k], given[0]) }),
        Selector::Bouton => word(b, stem, bits, |b, k| parity(b, &column(board, k))),
        Selector::Rest => {
            let diff = table(b, "diff", heaps, bits, |b, i, k| xor(b, prev[i][k], board[i][k]));
            word(b, stem, bits, |b, k| b.or(&column(&diff, k)))
        }
    };
    let preferred = cancelling(b, board, &sigma);
    let fallback = Fallback::new(b, "", board);
    frame(b, "", preferred, &fallback)
}

/// The policy π_j as one of several on a board. `scope` starts every name.
pub(super) fn policy(b: &mut Builder, scope: &str, board: &Board, j: usize, fallback: &Fallback) -> MoveNets {
    let preferred = subtracting(b, scope, board, j);
    frame(b, scope, preferred, fallback)
}

/// A heap cancels σ if it has σ's highest set bit.
fn cancelling(b: &mut Builder, board: &Board, sigma: &[Net]) -> Preferred {
    b.stage("top");
    let top = word(b, "top", sigma.len(), |b, k| and_none(b, &[sigma[k]], &sigma[k + 1..]));
    b.stage("cancels");
    let test = word(b, "cancels", board.len(), |b, i| any_pair(b, top.iter().copied().zip(board[i].iter().copied())));
    b.stage("new");
    let new = table(b, "new", board.len(), sigma.len(), |b, i, k| xor(b, board[i][k], sigma[k]));
    Preferred { test, new }
}

/// A heap of at least 2^j loses 2^j.
fn subtracting(b: &mut Builder, scope: &str, board: &Board, j: usize) -> Preferred {
    b.stage("eligible");
    let test = word(b, &format!("{scope}eligible"), board.len(), |b, i| b.or(&board[i][j..]));
    b.stage("new");
    // The NOTs of the heap's bits from j up to the present one.
    let mut clear_below = Vec::new();
    let new = table(b, &format!("{scope}new"), board.len(), board[0].len(), |b, i, k| {
        if k < j {
            return board[i][k];
        }
        match k == j {
            true => clear_below.clear(),
            false => clear_below.push(b.not(board[i][k - 1])),
        }
        let borrow = b.and(&clear_below);
        xor(b, board[i][k], borrow)
    });
    Preferred { test, new }
}

/// A balanced tree of XORs: 3·⌈log₂ n⌉ deep, which is what the paper's circuits avoid.
fn parity(b: &mut Builder, bits: &[Net]) -> Net {
    if let [only] = bits {
        return *only;
    }
    let (low, high) = bits.split_at(bits.len() / 2);
    let (low, high) = (parity(b, low), parity(b, high));
    xor(b, low, high)
}
