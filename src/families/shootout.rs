//! `shootout`: the heads take turns to play a working copy of the board to its end.

use super::gadgets::{and_none, any_pair, increment_bit, mux, named, register, registers, spelling, table, word, xor};
use super::ports::{Board, MoveNets, SelectorInputs, board_input, flag_input};
use super::{Arch, Member, fpga, paper, select};
use crate::model::{Schedule, Selector, bit_length};
use crate::netlist::{Builder, Net, Shape};

/// The registers of one rollout, or their values after a step.
pub(super) struct Rollout {
    pub cur: Board,
    pub par: Net,
    pub halt: Net,
}

pub(super) fn build(b: &mut Builder, member: Member, schedule: Schedule) {
    let Member { bits, heaps, .. } = member;
    let rst = flag_input(b, "rst");
    let board = board_input(b, "board", member);

    // The registers, in the paper's wire order: each heap's high bit comes first.
    let mut cur: Board = vec![Vec::new(); heaps];
    for (i, k) in itertools::iproduct!(0..heaps, (0..bits).rev()) {
        let state = b.register(false);
        cur[i].insert(0, b.label(state, "cur", &[i, k]));
    }
    let now = Rollout { cur, par: register(b, "par"), halt: register(b, "halt") };
    let (run, win) = (register(b, "running"), register(b, "won"));
    let head = registers(b, "head", bit_length(bits as u64));
    let outcomes = registers(b, "outcome", bits);

    b.stage("control");
    let is = word(b, "is_head", bits, |b, h| {
        let literals = spelling(b, &head, h);
        b.and(&literals)
    });
    let last = match schedule {
        Schedule::All => is[bits - 1],
        Schedule::Early => named(b, "last", |b| b.or(&[now.par, is[bits - 1]])),
    };
    let play = named(b, "play", |b| and_none(b, &[run], &[now.halt]));
    let take = named(b, "take", |b| b.and(&[run, now.halt]));
    let stop = named(b, "stop", |b| b.and(&[take, last]));
    let more = named(b, "more", |b| and_none(b, &[take], &[last]));
    let load = named(b, "load", |b| b.or(&[rst, more]));

    let stepped = if member.arch == Arch::Fpga { fpga::rollout_step(b, &now, &is) } else { paper_step(b, &now, &is) };

    b.stage("next");
    let (zero, one) = (b.constant(false), b.constant(true));
    let update = |b: &mut Builder, state: Net, start: Net, stepped: Net| {
        let played = mux(b, play, stepped, state);
        let next = mux(b, load, start, played);
        b.connect(state, next);
        next
    };
    table(b, "cur_next", heaps, bits, |b, i, k| update(b, now.cur[i][k], board[i][k], stepped.cur[i][k]));
    named(b, "par_next", |b| update(b, now.par, zero, stepped.par));
    named(b, "halt_next", |b| update(b, now.halt, zero, stepped.halt));
    let reset_to = |b: &mut Builder, state: Net, start: Net, otherwise: Net| {
        let next = mux(b, rst, start, otherwise);
        b.connect(state, next);
        next
    };
    named(b, "running_next", |b| {
        let goes_on = and_none(b, &[run], &[stop]);
        reset_to(b, run, one, goes_on)
    });
    named(b, "won_next", |b| {
        let wins = b.and(&[take, now.par]);
        let ever = b.or(&[win, wins]);
        reset_to(b, win, zero, ever)
    });
    word(b, "head_next", head.len(), |b, q| {
        let counted = increment_bit(b, &head, q);
        let kept = mux(b, more, counted, head[q]);
        reset_to(b, head[q], zero, kept)
    });
    word(b, "outcome_next", bits, |b, h| {
        let records = b.and(&[take, is[h]]);
        let kept = mux(b, records, now.par, outcomes[h]);
        reset_to(b, outcomes[h], zero, kept)
    });
    b.formulas(b.netlist().registers().iter().map(|register| register.next).collect());

    b.output("run", Shape::Flag, vec![run]);
    b.output("win", Shape::Flag, vec![win]);
    b.output("outcomes", Shape::Bus, outcomes.clone());
    if schedule == Schedule::All {
        // The readout lies outside the paper's formulas.
        let inputs = SelectorInputs { prev: Vec::new(), board, word: outcomes };
        let reply = select(b, member.arch, Selector::Multihead, &inputs);
        let valid = named(b, "finished_with_move", |b| and_none(b, &[reply.valid], &[run]));
        MoveNets { valid, ..reply }.expose(b);
    }
}

/// One step of every head, and then the choice of the present head's.
fn paper_step(b: &mut Builder, now: &Rollout, is: &[Net]) -> Rollout {
    let fallback = paper::Fallback::new(b, "cur_", &now.cur);
    let steps: Vec<Rollout> = (0..is.len())
        .map(|h| {
            let scope = format!("head{h}_");
            let reply = paper::policy(b, &scope, &now.cur, h, &fallback);
            apply(b, &scope, now, &reply)
        })
        .collect();
    b.stage("select");
    let present =
        |b: &mut Builder, field: &dyn Fn(&Rollout) -> Net| any_pair(b, is.iter().copied().zip(steps.iter().map(field)));
    Rollout {
        cur: table(b, "stepped", now.cur.len(), is.len(), |b, i, k| present(b, &|step| step.cur[i][k])),
        par: named(b, "stepped_par", |b| present(b, &|step| step.par)),
        halt: named(b, "stepped_halt", |b| present(b, &|step| step.halt)),
    }
}

/// The constants are a reset and a load that the paper ties off. They count for its size and depth.
fn apply(b: &mut Builder, scope: &str, now: &Rollout, reply: &MoveNets) -> Rollout {
    let (heaps, bits) = (now.cur.len(), reply.value.len());
    b.stage("step");
    let at = word(b, &format!("{scope}at"), heaps, |b, i| {
        let mut literals = spelling(b, &reply.index, i);
        literals.reverse();
        b.and(&literals)
    });
    let act = named(b, &format!("{scope}act"), |b| {
        let (playing, in_range) = (b.not(now.halt), b.or(&at));
        let moves = b.and(&[reply.valid, in_range]);
        b.and(&[playing, moves])
    });
    let zero = b.constant(false);
    let always = b.not(zero);
    Rollout {
        cur: table(b, &format!("{scope}step"), heaps, bits, |b, i, k| {
            let changes = b.and(&[act, at[i]]);
            let moved = mux(b, changes, reply.value[k], now.cur[i][k]);
            mux(b, zero, zero, moved)
        }),
        par: named(b, &format!("{scope}par"), |b| {
            let flipped = xor(b, act, now.par);
            b.and(&[always, flipped])
        }),
        halt: named(b, &format!("{scope}halt"), |b| and_none(b, &[always], &[act])),
    }
}
