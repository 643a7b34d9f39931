//! One cycle of the shootout, from any state, and the invariant of its rollouts.

use super::nim::{Board, Choice, is_terminal, true_outcomes};
use super::{Cutter, Fields, flatten};
use crate::model::{Schedule, bit_length};
use crate::prove::logic::{Bit, Logic};
use crate::prove::words::{Word, number};

#[derive(Clone)]
pub struct State {
    pub cur: Board,
    pub par: Bit,
    pub halt: Bit,
    pub run: Bit,
    pub win: Bit,
    pub head: Word,
    pub outcomes: Word,
}

impl State {
    /// Takes its bits from `next_bit`, in the order of [`fields`](State::fields).
    pub fn new(bits: usize, heaps: usize, next_bit: impl FnMut() -> Bit) -> State {
        let mut cut = Cutter(next_bit);
        let cur = (0..heaps).map(|_| cut.word(bits)).collect();
        let [par, halt, run, win] = [(); 4].map(|()| cut.bit());
        State { cur, par, halt, run, win, head: cut.word(bit_length(bits as u64)), outcomes: cut.word(bits) }
    }

    pub fn with_bits(&self, bits: Word) -> State {
        let mut bits = bits.into_iter();
        State::new(self.outcomes.len(), self.cur.len(), || bits.next().unwrap_or(Bit::FALSE))
    }

    pub fn fields(&self) -> Fields {
        let State { cur, par, halt, run, win, head, outcomes } = self.clone();
        let flags = [("par", par), ("halt", halt), ("run", run), ("win", win)].map(|(name, bit)| (name, vec![bit]));
        [("cur", cur.concat())].into_iter().chain(flags).chain([("head", head), ("outcomes", outcomes)]).collect()
    }

    /// 2 to the power `head`, or 0 past the last head.
    pub fn step(&self, l: &mut Logic) -> Word {
        (0..self.outcomes.len()).map(|h| l.is(&self.head, h)).collect()
    }

    pub fn head_in_range(&self, l: &mut Logic) -> Bit {
        l.is_below(&self.head, self.outcomes.len())
    }

    /// The move of the present head's policy.
    pub fn choice(&self, l: &mut Logic) -> Choice {
        let step = self.step(l);
        Choice::take(l, &self.cur, &step)
    }

    pub fn started(&self, board: &Board) -> State {
        State { cur: board.clone(), run: Bit::TRUE, ..self.with_bits(Word::new()) }
    }

    pub fn next(&self, l: &mut Logic, schedule: Schedule, rst: Bit, board: &Board) -> State {
        let (now, zero) = (|| self.clone(), self.with_bits(Word::new()));
        let (step, reply) = (self.step(l), self.choice(l).reply);
        let outcomes = step.iter().zip(&self.outcomes).map(|(&is_head, &old)| l.mux(is_head, self.par, old)).collect();
        let recorded = State { outcomes, win: l.or([self.win, self.par]), ..now() };
        let (playing, in_range, terminal) = (!self.halt, self.head_in_range(l), is_terminal(l, &self.cur));
        let rows = [
            (rst, self.started(board)),
            (!self.run, now()),
            (l.and([playing, !in_range]), State { cur: zero.cur, par: Bit::FALSE, ..now() }),
            (l.and([playing, !terminal]), State { cur: reply.applied_to(l, &self.cur), par: !self.par, ..now() }),
            (playing, State { halt: Bit::TRUE, ..now() }),
            (self.is_last(l, schedule), State { run: Bit::FALSE, ..recorded.clone() }),
            (
                Bit::TRUE,
                State {
                    head: l.add_one(&self.head),
                    cur: board.clone(),
                    par: Bit::FALSE,
                    halt: Bit::FALSE,
                    ..recorded
                },
            ),
        ];
        self.with_bits(l.first_that_applies(&rows.map(|(applies, state)| (applies, flatten(state.fields())))))
    }

    /// What holds in every cycle after a reset, while `board` is steady.
    pub fn invariant(&self, l: &mut Logic, schedule: Schedule, board: &Board) -> Bit {
        let (truth, left_to_play) = (true_outcomes(l, board), true_outcomes(l, &self.cur));
        let (none_won, terminal, last) =
            (l.is_zero(&self.outcomes), is_terminal(l, &self.cur), self.is_last(l, schedule));
        let finished = l.and([self.halt, last]);
        let mut parts = vec![
            self.head_in_range(l),
            l.xor(self.win, none_won),
            l.implies(self.halt, terminal),
            l.or([self.run, finished]),
        ];
        for (h, is_head) in self.step(l).into_iter().enumerate() {
            let foreseen = l.xor(self.par, left_to_play[h]);
            let on_course = !l.xor(foreseen, truth[h]);
            let (earlier, just_now) =
                (l.less(&number(h as u64, self.head.len()), &self.head), l.and([is_head, !self.run]));
            let recorded = l.or([earlier, just_now]);
            let outcome = l.and([recorded, truth[h]]);
            parts.extend([l.implies(is_head, on_course), !l.xor(self.outcomes[h], outcome)]);
        }
        l.and(parts)
    }

    pub fn is_last(&self, l: &mut Logic, schedule: Schedule) -> Bit {
        let last_head = l.is(&self.head, self.outcomes.len() - 1);
        if schedule == Schedule::Early { l.or([last_head, self.par]) } else { last_head }
    }
}
