//! `recurrent`: scan the board for its nim-sum, then replay it to find the move.

use super::gadgets::{and_none, any_pair, increment_bit, mux, named, register, registers, word, xor};
use super::ports::{MoveNets, flag_input};
use super::{Arch, Member, fpga};
use crate::netlist::{Builder, Net, Shape};

/// The inputs.
pub(super) struct Token {
    pub en: Net,
    pub rst: Net,
    pub row: Net,
    pub x: Vec<Net>,
}

/// The registers, in the paper's wire order.
pub(super) struct State {
    pub mode: Net,
    pub acc: Vec<Net>,
    pub prev: Vec<Net>,
    pub seen: Net,
    pub sig: Vec<Net>,
    pub idx: Vec<Net>,
    pub hit: Found,
    pub fb: Found,
}

/// The first move of one kind that the replay has met.
pub(super) struct Found {
    pub flag: Net,
    pub index: Vec<Net>,
    pub value: Vec<Net>,
}

/// What the arriving heap offers: a cancelling move, and the fallback.
struct Offers {
    cancels: Net,
    nonzero: Net,
    less_one: Vec<Net>,
}

pub(super) fn build(b: &mut Builder, member: Member) {
    let (bits, index_bits) = (member.bits, member.index_bits());
    let [en, rst, row] = ["en", "rst", "row"].map(|name| flag_input(b, name));
    let token = Token { en, rst, row, x: b.input("x", Shape::Bus, bits) };
    let found = |b: &mut Builder, name: &str| Found {
        flag: register(b, name),
        index: registers(b, &format!("{name}_index"), index_bits),
        value: registers(b, &format!("{name}_value"), bits),
    };
    let state = State {
        mode: register(b, "mode"),
        acc: registers(b, "acc", bits),
        prev: registers(b, "prev", bits),
        seen: register(b, "seen"),
        sig: registers(b, "sig", bits),
        idx: registers(b, "idx", index_bits),
        hit: found(b, "hit"),
        fb: found(b, "fb"),
    };
    let State { mode, seen, ref acc, ref prev, ref hit, ref fb, .. } = state;

    b.stage("token");
    let separator = named(b, "separator", |b| and_none(b, &[], &[row, rst]));
    let scan_ends = named(b, "scan_ends", |b| and_none(b, &[separator], &[mode]));
    let replay_ends = named(b, "replay_ends", |b| b.and(&[separator, mode]));
    let formulas = (member.arch != Arch::Fpga).then(|| paper_next(b, &state, &token, separator, scan_ends));

    b.stage("move");
    let diff = word(b, "diff", bits, |b, k| xor(b, prev[k], acc[k]));
    let reply = MoveNets {
        valid: named(b, "has_move", |b| b.or(&[hit.flag, fb.flag])),
        index: word(b, "index", index_bits, |b, q| mux(b, hit.flag, hit.index[q], fb.index[q])),
        value: word(b, "value", bits, |b, k| mux(b, hit.flag, hit.value[k], fb.value[k])),
    };

    if let Some(next) = formulas {
        let flags = [seen, replay_ends, reply.valid];
        b.formulas([&next[..], &[scan_ends], acc, &diff, &flags, &reply.index, &reply.value].concat());
        connect_when_enabled(b, &token, &next);
    } else {
        fpga::recurrent::advance(b, &state, &token);
    }
    let sum_strobe = named(b, "sum_ready", |b| b.and(&[en, scan_ends]));
    let move_strobe = named(b, "move_ready", |b| b.and(&[en, replay_ends]));

    b.output("sum_strobe", Shape::Flag, vec![sum_strobe]);
    b.output("sum", Shape::Bus, acc.clone());
    b.output("diff", Shape::Bus, diff);
    b.output("diff_valid", Shape::Flag, vec![seen]);
    b.output("move_strobe", Shape::Flag, vec![move_strobe]);
    reply.expose(b);
}

/// The paper's formula for each register, in their order.
fn paper_next(b: &mut Builder, state: &State, token: &Token, separator: Net, scan_ends: Net) -> Vec<Net> {
    let &State { mode, seen, ref acc, ref prev, ref sig, ref idx, ref hit, ref fb } = state;
    let (x, bits, index_bits) = (&token.x, acc.len(), idx.len());
    b.stage("token");
    let (live, scanning) = (b.not(token.rst), b.not(mode));
    let heap = named(b, "heap", |b| b.and(&[token.row, live]));

    b.stage("scan");
    let unless_reset = |b: &mut Builder, net| b.and(&[live, net]);
    let mut next = vec![named(b, "mode_next", |b| {
        let stays = b.and(&[heap, mode]);
        let replaying = b.or(&[stays, scan_ends]);
        unless_reset(b, replaying)
    })];
    next.extend(word(b, "acc_next", bits, |b, k| {
        let sum = xor(b, acc[k], x[k]);
        let cases = [b.and(&[heap, scanning, sum]), b.and(&[heap, mode, acc[k]]), b.and(&[separator, mode, acc[k]])];
        let kept = b.or(&cases);
        unless_reset(b, kept)
    }));
    let latch_sum = |b: &mut Builder, stem: &str, held: &[Net]| {
        word(b, stem, bits, |b, k| {
            let kept = mux(b, scan_ends, acc[k], held[k]);
            unless_reset(b, kept)
        })
    };
    next.extend(latch_sum(b, "prev_next", prev));
    next.push(named(b, "seen_next", |b| {
        let ever = b.or(&[scan_ends, seen]);
        unless_reset(b, ever)
    }));
    next.extend(latch_sum(b, "sig_next", sig));

    b.stage("replay");
    next.extend(word(b, "idx_next", index_bits, |b, q| {
        let counted = increment_bit(b, idx, q);
        let kept = mux(b, mode, counted, idx[q]);
        b.and(&[live, heap, kept])
    }));
    let offers = offers(b, x, sig);
    let cancelled = word(b, "new", bits, |b, k| xor(b, x[k], sig[k]));
    for (name, found, offered, value) in
        [("hit", hit, offers.cancels, &cancelled), ("fb", fb, offers.nonzero, &offers.less_one)]
    {
        next.push(named(b, &format!("{name}_next"), |b| {
            let now = b.and(&[mode, offered]);
            let ever = b.or(&[found.flag, now]);
            b.and(&[live, heap, ever])
        }));
        for (field, old, new) in [("index", &found.index, idx), ("value", &found.value, value)] {
            next.extend(word(b, &format!("{name}_{field}_next"), old.len(), |b, k| {
                let not_yet = b.not(found.flag);
                let cases = [b.and(&[found.flag, old[k]]), b.and(&[not_yet, mode, offered, new[k]])];
                let kept = b.or(&cases);
                b.and(&[live, heap, kept])
            }));
        }
    }
    next
}

/// `en` lies outside the paper's formulas.
fn connect_when_enabled(b: &mut Builder, token: &Token, next: &[Net]) {
    b.stage("enable");
    let advance = named(b, "advance", |b| b.or(&[token.en, token.rst]));
    let hold = b.not(advance);
    let states: Vec<Net> = b.netlist().states().collect();
    let enabled = word(b, "enabled", states.len(), |b, w| any_pair(b, [(advance, next[w]), (hold, states[w])]));
    states.iter().zip(enabled).for_each(|(&state, next)| b.connect(state, next));
}

fn offers(b: &mut Builder, x: &[Net], sig: &[Net]) -> Offers {
    Offers {
        cancels: named(b, "cancels", |b| {
            let at_top: Vec<Net> = (0..x.len()).map(|k| and_none(b, &[sig[k], x[k]], &sig[k + 1..])).collect();
            b.or(&at_top)
        }),
        nonzero: named(b, "nonzero", |b| b.or(x)),
        less_one: word(b, "dec", x.len(), |b, k| {
            let borrow = and_none(b, &[], &x[..k]);
            xor(b, x[k], borrow)
        }),
    }
}
