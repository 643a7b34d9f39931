//! `--arch shallow`: the four selectors at AND/OR depth 4, with NOT on inputs only.
//!
//! Every output is one OR (level 4) of ANDs (level 3) of facts that take two levels. The ANDs
//! split on a case (which bit of the word is highest, and whether any heap has it) and on the heap.

use super::gadgets::{firsts, named, nots, table, word};
use super::ports::{Board, MoveNets, SelectorInputs, column};
use crate::model::{Selector, bit_length};
use crate::netlist::{Builder, Net};

/// One of several situations that exclude each other. Every net in it is at most two levels deep.
struct Case<'a> {
    /// All true in this case.
    guard: Vec<Net>,
    /// For each heap, "it is the one to change".
    chosen: Vec<Net>,
    change: Change<'a>,
}

enum Change<'a> {
    /// XOR with a word whose highest set bit is `top`, which the chosen heap has too.
    Cancel { word: &'a [WordBit], top: usize },
    /// Become this table's row.
    Become(&'a Board),
}

/// A bit of the word to cancel, in both polarities, each two levels deep.
struct WordBit {
    set: Net,
    clear: Net,
    /// The operands of `clear`, which is their AND.
    clauses: Vec<Net>,
}

pub(super) fn selector(b: &mut Builder, selector: Selector, inputs: &SelectorInputs) -> MoveNets {
    let board = &inputs.board;
    b.stage("fallback");
    let first_nonzero = first_reaching(b, "first_nonzero", board, 0);
    let dec = subtracted(b, "dec", board, 0);
    let fallback = |guard| Case { guard, chosen: first_nonzero.clone(), change: Change::Become(&dec) };
    if let Selector::Policy { j } = selector {
        b.stage("eligible");
        let chosen = first_reaching(b, "first_eligible", board, j);
        let new = subtracted(b, "new", board, j);
        let mut cases = vec![Case { guard: Vec::new(), chosen, change: Change::Become(&new) }];
        if j > 0 {
            let high_bits: Vec<Net> = board.iter().flat_map(|heap| heap[j..].to_vec()).collect();
            cases.push(fallback(vec![named(b, "all_small", |b| none(b, &high_bits))]));
        }
        return outputs(b, board, &cases);
    }
    b.stage(selector.word_stem());
    let sigma: Vec<WordBit> = (0..inputs.bits()).map(|k| word_bit(b, selector, inputs, k)).collect();
    b.stage("cases");
    let clear_from = word(b, "clear_from", sigma.len(), |b, k| {
        b.and(&sigma[k..].iter().flat_map(|bit| bit.clauses.clone()).collect::<Vec<_>>())
    });
    let mut cases = vec![fallback(vec![clear_from[0]])];
    for top in 0..sigma.len() {
        let is_top: Vec<Net> = [sigma[top].set].into_iter().chain(clear_from.get(top + 1).copied()).collect();
        let bits = column(board, top);
        let absent = none(b, &bits);
        cases.push(fallback([&is_top[..], &[b.label(absent, "absent", &[top])]].concat()));
        let chosen = firsts(b, &bits, 0, |b, net, i| b.label(net, "first_with", &[i, top]));
        cases.push(Case { guard: is_top, chosen, change: Change::Cancel { word: &sigma, top } });
    }
    outputs(b, board, &cases)
}

fn outputs(b: &mut Builder, board: &Board, cases: &[Case]) -> MoveNets {
    let (heaps, bits) = (board.len(), board[0].len());
    let term = |b: &mut Builder, case: &Case, i: usize, facts: &[Net]| {
        b.and(&[&case.guard, &[case.chosen[i]][..], facts].concat())
    };
    b.stage("move");
    let valid = named(b, "has_move", |b| b.or(&board.concat()));
    let index = word(b, "index", bit_length(heaps as u64), |b, k| {
        let with_bit = cases.iter().flat_map(|case| (0..heaps).filter(|i| i >> k & 1 == 1).map(move |i| (case, i)));
        let terms: Vec<Net> = with_bit.map(|(case, i)| term(b, case, i, &[])).collect();
        b.or(&terms)
    });
    let value = word(b, "value", bits, |b, k| {
        let mut terms = Vec::new();
        for (case, i) in itertools::iproduct!(cases, 0..heaps) {
            let bit = board[i][k];
            match case.change {
                Change::Become(new) => terms.push(term(b, case, i, &[new[i][k]])),
                Change::Cancel { top, .. } if k > top => terms.push(term(b, case, i, &[bit])),
                Change::Cancel { top, .. } if k == top => {}
                Change::Cancel { word, .. } => {
                    let not_bit = b.not(bit);
                    terms.extend([term(b, case, i, &[bit, word[k].clear]), term(b, case, i, &[not_bit, word[k].set])]);
                }
            }
        }
        b.or(&terms)
    });
    MoveNets { valid, index, value }
}

/// The bit is a given input, or says that some pair of inputs differs.
fn word_bit(
    b: &mut Builder,
    selector: Selector,
    SelectorInputs { prev, board, word }: &SelectorInputs,
    k: usize,
) -> WordBit {
    let pairs: Vec<(Net, Net)> = match selector {
        Selector::Rest => column(prev, k).into_iter().zip(column(board, k)).collect(),
        Selector::Multihead if k > 0 => vec![(word[k], word[0])],
        _ => {
            let clear = b.not(word[k]);
            return WordBit { set: b.label(word[k], selector.word_stem(), &[k]), clear, clauses: vec![clear] };
        }
    };
    let opposed: Vec<[Net; 2]> =
        pairs.into_iter().flat_map(|(left, right)| [[left, b.not(right)], [b.not(left), right]]).collect();
    let terms: Vec<Net> = opposed.iter().map(|literals| b.and(literals)).collect();
    let set = b.or(&terms);
    b.label(set, selector.word_stem(), &[k]);
    let clauses: Vec<Net> = opposed.iter().map(|literals| b.or(literals)).collect();
    let clear = b.and(&clauses);
    WordBit { set, clear: b.label(clear, "clear", &[k]), clauses }
}

fn none(b: &mut Builder, inputs: &[Net]) -> Net {
    let literals = nots(b, inputs);
    b.and(&literals)
}

/// For each heap, "it is the first of at least 2^j".
fn first_reaching(b: &mut Builder, stem: &str, board: &Board, j: usize) -> Vec<Net> {
    let mut operands = Vec::new();
    word(b, stem, board.len(), |b, i| {
        if i > 0 {
            operands[i - 1] = none(b, &board[i - 1][j..]);
        }
        operands.push(b.or(&board[i][j..]));
        b.and(&operands)
    })
}

/// Each heap less 2^j. A bit from j up is 1 if it and the bits below are all clear, or it is set and they are not.
fn subtracted(b: &mut Builder, stem: &str, board: &Board, j: usize) -> Board {
    table(b, stem, board.len(), board[0].len(), |b, i, k| {
        let heap = &board[i];
        if k < j {
            return heap[k];
        }
        let mut terms: Vec<Net> = heap[j..k].iter().map(|&lower| b.and(&[heap[k], lower])).collect();
        terms.push(none(b, &heap[j..=k]));
        b.or(&terms)
    })
}
