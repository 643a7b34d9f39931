//! The next state of `recurrent`. The token, `en` and `rst` are decoded once, so most bits take one LUT.

use super::logic::{any_set, at_top_bit, decrement, lut, xor};
use crate::families::gadgets::{named, word};
use crate::families::recurrent::{State, Token};
use crate::netlist::{Builder, Net};

/// Connects every register.
pub(in crate::families) fn advance(b: &mut Builder, state: &State, token: &Token) {
    let (&Token { en, rst, row, ref x }, mode) = (token, state.mode);
    let decoded = |b: &mut Builder, name: &str, unless_reset: fn([bool; 3]) -> bool| {
        named(b, name, |b| lut(b, [rst, en, row, mode], |[rst, en, row, mode]| !rst & unless_reset([en, row, mode])))
    };
    b.stage("token");
    let mode_next = decoded(b, "mode_next", |[en, row, mode]| mode ^ (en & !row));
    let adds = decoded(b, "adds", |[en, row, mode]| en & row & !mode);
    let latches = decoded(b, "latches", |[en, row, mode]| en & !row & !mode);
    let replays = decoded(b, "replays", |[en, row, mode]| en & row & mode);
    let keeps_sum = decoded(b, "keeps_sum", |[en, row, mode]| !en | row | mode);
    let keeps_moves = decoded(b, "keeps_moves", |[en, row, _]| !en | row);
    b.connect(mode, mode_next);

    b.stage("scan");
    drive(b, "acc_next", &state.acc, |b, k| {
        lut(b, [keeps_sum, state.acc[k], adds, x[k]], |[keeps, acc, adds, x]| (keeps & acc) ^ (adds & x))
    });
    for (stem, held) in [("prev_next", &state.prev), ("sig_next", &state.sig)] {
        drive(b, stem, held, |b, k| held_or_loaded(b, [keeps_sum, held[k]], [latches, state.acc[k]]));
    }
    let one = b.constant(true);
    let seen_next = named(b, "seen_next", |b| held_or_loaded(b, [keeps_sum, state.seen], [latches, one]));
    b.connect(state.seen, seen_next);

    b.stage("replay");
    drive(b, "idx_next", &state.idx, |b, q| {
        let carry = b.and(&[&[replays], &state.idx[..q]].concat());
        lut(b, [keeps_moves, state.idx[q], carry], |[keeps, bit, carry]| keeps & (bit ^ carry))
    });
    let cancels = named(b, "cancels", |b| at_top_bit(b, &state.sig, x));
    let cancelled = word(b, "new", x.len(), |b, k| xor(b, x[k], state.sig[k]));
    let nonzero = named(b, "nonzero", |b| any_set(b, x));
    let less_one = decrement(b, x, one);
    for (name, found, offered, value) in
        [("hit", &state.hit, cancels, &cancelled), ("fb", &state.fb, nonzero, &less_one)]
    {
        let holds = named(b, &format!("{name}_holds"), |b| {
            lut(b, [keeps_moves, en, found.flag], |[keeps, en, flag]| keeps & (!en | flag))
        });
        let loads = named(b, &format!("{name}_loads"), |b| {
            lut(b, [replays, found.flag, offered], |[replays, flag, offered]| replays & !flag & offered)
        });
        let flag_next = named(b, &format!("{name}_next"), |b| held_or_loaded(b, [holds, found.flag], [loads, one]));
        b.connect(found.flag, flag_next);
        for (field, old, new) in [("index", &found.index, &state.idx), ("value", &found.value, value)] {
            drive(b, &format!("{name}_{field}_next"), old, |b, k| held_or_loaded(b, [holds, old[k]], [loads, new[k]]));
        }
    }
}

fn held_or_loaded(b: &mut Builder, [holds, old]: [Net; 2], [loads, new]: [Net; 2]) -> Net {
    lut(b, [holds, old, loads, new], |[holds, old, loads, new]| holds & old | loads & new)
}

fn drive(b: &mut Builder, stem: &str, registers: &[Net], next: impl FnMut(&mut Builder, usize) -> Net) {
    for (&register, next) in registers.iter().zip(word(b, stem, registers.len(), next)) {
        b.connect(register, next);
    }
}
