//! `--arch fpga`: the circuits restructured for four-input LUTs. `docs/fpga.md` explains the construction.

mod frame;
mod logic;
pub(super) mod recurrent;
mod tournament;

use super::gadgets::{and_none, named, spelling, table, word};
use super::ports::{MoveNets, SelectorInputs, column};
use super::shootout::Rollout;
use crate::model::{Selector, bit_length};
use crate::netlist::{Builder, Net};
use frame::{Rule, frame};
use logic::{any_position, lut, mux, parity, xor};
use tournament::{Entrant, winner};

pub(super) fn selector(b: &mut Builder, selector: Selector, inputs: &SelectorInputs) -> MoveNets {
    let SelectorInputs { prev, board, word: given } = inputs;
    if inputs.bits() == 1 {
        return first_stone(b, &column(board, 0));
    }
    if let Selector::Policy { j } = selector {
        return frame(b, "", board, Rule::Take(j));
    }
    b.stage(selector.word_stem());
    let sigma = word(b, selector.word_stem(), inputs.bits(), |b, k| match selector {
        Selector::Rest => any_position(b, &column(prev, k), &column(board, k), |[before, after]| before != after),
        Selector::Bouton => parity(b, &column(board, k)),
        Selector::Multihead if k > 0 => xor(b, given[k], given[0]),
        _ => given[k],
    });
    frame(b, "", board, Rule::Cancel(&sigma))
}

/// With one bit a heap, every selector takes the first stone, whatever else it reads.
fn first_stone(b: &mut Builder, stones: &[Net]) -> MoveNets {
    b.stage("move");
    let (zero, one) = (b.constant(false), b.constant(true));
    // No entrant counts as empty, so with no stone the first wins, and the index is 0.
    let first = winner(b, stones.iter().map(|&stone| Entrant::new(stone, one, Vec::new())).collect());
    let index = word(b, "index", bit_length(stones.len() as u64), |_, k| first.index.get(k).copied().unwrap_or(zero));
    MoveNets { valid: b.name(first.preferred, "has_move"), index, value: vec![zero] }
}

/// One step of `shootout`. A single policy serves every head; `is[h]` says that head h plays.
pub(super) fn rollout_step(b: &mut Builder, now: &Rollout, is: &[Net]) -> Rollout {
    let reply = frame(b, "cur_", &now.cur, Rule::TakeOneHot(is));
    b.stage("step");
    // A head number past the last clears the rollout, as in the paper.
    let in_range = named(b, "head_in_range", |b| b.or(is));
    let act = named(b, "act", |b| and_none(b, &[reply.valid], &[now.halt]));
    let changes = word(b, "changes", now.cur.len(), |b, i| {
        let literals = spelling(b, &reply.index, i);
        let mut parts: Vec<Net> = literals.chunks(2).map(|pair| b.and(pair)).collect();
        parts.push(act);
        let chosen = b.and(&parts);
        lut(b, [chosen, in_range], |[chosen, in_range]| chosen | !in_range)
    });
    let value: Vec<Net> = reply.value.iter().map(|&bit| b.and(&[in_range, bit])).collect();
    Rollout {
        cur: table(b, "stepped", now.cur.len(), is.len(), |b, i, k| mux(b, changes[i], value[k], now.cur[i][k])),
        par: lut(b, [in_range, act, now.par], |[in_range, act, par]| in_range & (act ^ par)),
        halt: and_none(b, &[in_range], &[act]),
    }
}
