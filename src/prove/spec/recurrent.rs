//! One cycle of the recurrent scan, from any state.

use super::nim::{Offer, Reply};
use super::{Cutter, Fields, flatten};
use crate::prove::logic::{Bit, Logic};
use crate::prove::words::Word;

pub struct Token {
    pub en: Bit,
    pub rst: Bit,
    pub row: Bit,
    pub x: Word,
}

#[derive(Clone)]
pub struct State {
    pub mode: Bit,
    pub acc: Word,
    pub prev: Word,
    pub seen: Bit,
    pub sig: Word,
    pub idx: Word,
    pub hit: Reply,
    pub fb: Reply,
}

impl State {
    /// Takes its bits from `next_bit`, in the order of [`fields`](State::fields).
    pub fn new(bits: usize, index_bits: usize, next_bit: impl FnMut() -> Bit) -> State {
        let mut cut = Cutter(next_bit);
        let (mode, acc, prev, seen) = (cut.bit(), cut.word(bits), cut.word(bits), cut.bit());
        let (sig, idx) = (cut.word(bits), cut.word(index_bits));
        let [hit, fb] =
            [(); 2].map(|()| Reply { valid: cut.bit(), index: cut.word(index_bits), value: cut.word(bits) });
        State { mode, acc, prev, seen, sig, idx, hit, fb }
    }

    pub fn with_bits(&self, bits: Word) -> State {
        let mut bits = bits.into_iter();
        State::new(self.acc.len(), self.idx.len(), || bits.next().unwrap_or(Bit::FALSE))
    }

    pub fn cleared(&self) -> State {
        self.with_bits(Word::new())
    }

    pub fn fields(&self) -> Fields {
        let State { mode, acc, prev, seen, sig, idx, hit, fb } = self.clone();
        let mut fields = vec![("mode", vec![mode]), ("acc", acc), ("prev", prev), ("seen", vec![seen]), ("sig", sig)];
        fields.extend([("idx", idx), ("hit", vec![hit.valid]), ("hit_index", hit.index), ("hit_value", hit.value)]);
        fields.extend([("fb", vec![fb.valid]), ("fb_index", fb.index), ("fb_value", fb.value)]);
        fields
    }

    pub fn outputs(&self, l: &mut Logic, &Token { en, rst, row, .. }: &Token) -> Fields {
        let reply = self.hit.or(l, &self.fb);
        vec![
            ("sum_strobe", vec![l.and([en, !rst, !row, !self.mode])]),
            ("sum", self.acc.clone()),
            ("diff", l.bitwise_xor(&self.prev, &self.acc)),
            ("diff_valid", vec![self.seen]),
            ("move_strobe", vec![l.and([en, !rst, !row, self.mode])]),
            ("valid", vec![reply.valid]),
            ("index", reply.index),
            ("value", reply.value),
        ]
    }

    pub fn next(&self, l: &mut Logic, Token { en, rst, row, x }: &Token) -> State {
        let (now, zero) = (|| self.clone(), self.cleared());
        let [hit, fb] = [&self.hit, &self.fb].map(|found| found.or(l, &zero.hit));
        let [cancelling, fallback] = [Offer::cancel(l, x, &self.sig), Offer::take_one(l, x)]
            .map(|offer| offer.at(self.idx.clone()).or(l, &zero.hit));

        let replays =
            State { idx: l.add_one(&self.idx), hit: hit.or(l, &cancelling), fb: fb.or(l, &fallback), ..now() };
        let scans = State { acc: l.bitwise_xor(&self.acc, x), hit, fb, ..now() };
        let scan_ends = State { mode: Bit::TRUE, prev: now().acc, sig: now().acc, seen: Bit::TRUE, ..zero.clone() };
        let replay_ends = State { acc: now().acc, prev: now().prev, sig: now().sig, seen: self.seen, ..zero.clone() };
        let rows = [
            (*rst, zero),
            (!*en, now()),
            (l.and([*row, !self.mode]), scans),
            (!self.mode, scan_ends),
            (*row, replays),
            (Bit::TRUE, replay_ends),
        ];
        self.with_bits(l.first_that_applies(&rows.map(|(applies, state)| (applies, flatten(state.fields())))))
    }
}
