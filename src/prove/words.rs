//! Schoolbook arithmetic on unsigned numbers, least significant bit first.

use super::logic::{Bit, Logic};
use itertools::zip_eq;

pub type Word = Vec<Bit>;

/// The low `width` bits of `number`.
pub fn number(number: u64, width: usize) -> Word {
    (0..width).map(|k| Bit::constant(k < 64 && number >> k & 1 == 1)).collect()
}

/// `word` with zeros above it.
pub fn widened(word: &[Bit], width: usize) -> Word {
    word.iter().copied().chain(std::iter::repeat(Bit::FALSE)).take(width).collect()
}

impl Logic {
    pub fn variables(&mut self, width: usize) -> Word {
        (0..width).map(|_| self.variable()).collect()
    }

    pub fn bitwise_xor(&mut self, left: &[Bit], right: &[Bit]) -> Word {
        zip_eq(left, right).map(|(&left, &right)| self.xor(left, right)).collect()
    }

    pub fn bitwise_or(&mut self, left: &[Bit], right: &[Bit]) -> Word {
        zip_eq(left, right).map(|(&left, &right)| self.or([left, right])).collect()
    }

    pub fn either(&mut self, condition: Bit, then: &[Bit], otherwise: &[Bit]) -> Word {
        zip_eq(then, otherwise).map(|(&then, &otherwise)| self.mux(condition, then, otherwise)).collect()
    }

    pub fn is_zero(&mut self, word: &[Bit]) -> Bit {
        !self.or(word.iter().copied())
    }

    pub fn equal(&mut self, left: &[Bit], right: &[Bit]) -> Bit {
        let difference = self.bitwise_xor(left, right);
        self.is_zero(&difference)
    }

    pub fn is(&mut self, word: &[Bit], value: usize) -> Bit {
        self.equal(word, &number(value as u64, word.len()))
    }

    /// The highest bit in which they differ decides.
    pub fn less(&mut self, left: &[Bit], right: &[Bit]) -> Bit {
        zip_eq(left, right).fold(Bit::FALSE, |below, (&left, &right)| {
            let differ = self.xor(left, right);
            self.mux(differ, right, below)
        })
    }

    /// `bound` must fit in the width of `word`.
    pub fn is_below(&mut self, word: &[Bit], bound: usize) -> Bit {
        self.less(word, &number(bound as u64, word.len()))
    }

    /// Modulo 2 to the width.
    pub fn add(&mut self, left: &[Bit], right: &[Bit]) -> Word {
        self.ripple(left, right.iter().copied(), Bit::FALSE)
    }

    pub fn add_one(&mut self, word: &[Bit]) -> Word {
        self.add(word, &number(1, word.len()))
    }

    /// Modulo 2 to the width.
    pub fn subtract(&mut self, left: &[Bit], right: &[Bit]) -> Word {
        self.ripple(left, right.iter().map(|&bit| !bit), Bit::TRUE)
    }

    /// `words[index]`, or 0 past the end.
    pub fn lookup(&mut self, words: &[Word], index: &[Bit]) -> Word {
        let rows: Vec<_> = words.iter().enumerate().map(|(i, word)| (self.is(index, i), word.clone())).collect();
        self.first_that_applies(&rows)
    }

    /// The word of the first row whose condition holds, or 0.
    pub fn first_that_applies(&mut self, rows: &[(Bit, Word)]) -> Word {
        rows.iter().rfold(number(0, rows[0].1.len()), |later, (applies, word)| self.either(*applies, word, &later))
    }

    fn ripple(&mut self, left: &[Bit], right: impl Iterator<Item = Bit>, mut carry: Bit) -> Word {
        let full_adder = |(&left, right): (&Bit, Bit)| {
            let differ = self.xor(left, right);
            let sum = self.xor(differ, carry);
            carry = self.mux(differ, carry, left);
            sum
        };
        zip_eq(left, right).map(full_adder).collect()
    }
}
