//! Recipes that turn random words into boards of each kind.
//!
//! Uniform boards almost never choose a late heap, fall back or keep the promise. A recipe aims
//! at one case by masking the heaps before, at and after a pivot heap, which is meant to be chosen.

use super::Random;
use crate::families::Member;
use crate::model::{Selector, Word, largest};
use crate::sim::plane::LANES;
use rand::Rng;

/// Enough that a window of [`LANES`] recipes can start in many places.
pub const RECIPES: usize = 4 * LANES;

/// `T` is a number in one recipe, and a row of numbers in a table of them.
#[derive(Default)]
pub struct Recipe<T> {
    /// The bits that heaps keep.
    pub before: T,
    pub pivot: T,
    pub after: T,
    /// The bits that the pivot is given.
    pub forced: T,
    /// The word to cancel is `top`, and random bits of `below`.
    pub top: T,
    pub below: T,
    /// The heap in which `prev` differs by that word.
    pub mover: T,
    /// All ones if the mover is set so that the board's nim-sum is that word.
    pub balance: T,
    /// The bits in which the other heaps of `prev` may differ too.
    pub noise: T,
}

impl<T> Recipe<T> {
    #[inline(always)]
    pub fn map<'a, U>(&'a self, mut f: impl FnMut(&'a T) -> U) -> Recipe<U> {
        let Recipe { before, pivot, after, forced, top, below, mover, balance, noise } = self;
        let [before, pivot, after, forced, top, below, mover, balance, noise] =
            [before, pivot, after, forced, top, below, mover, balance, noise].map(&mut f);
        Recipe { before, pivot, after, forced, top, below, mover, balance, noise }
    }

    fn fields(self) -> [T; 9] {
        [self.before, self.pivot, self.after, self.forced, self.top, self.below, self.mover, self.balance, self.noise]
    }
}

pub fn table<W: Word>(selector: Selector, member: Member, random: &mut Random) -> Recipe<Vec<W>> {
    let recipes: Vec<[u64; 9]> = (0..RECIPES).map(|_| recipe(selector, member, random).fields()).collect();
    let mut field = 0..;
    Recipe::<()>::default().map(|()| {
        let field = field.next().unwrap_or_default();
        recipes.iter().map(|recipe| W::truncate(recipe[field])).collect()
    })
}

fn recipe(selector: Selector, Member { bits, heaps, .. }: Member, random: &mut Random) -> Recipe<u64> {
    let all = largest(bits);
    let mut one_bit = |from: usize| 1u64 << random.random_range(from..bits);
    // `test` holds the bits that make a heap a candidate, and `top` is one of them.
    let (test, top) = match selector {
        Selector::Policy { j } => (all >> j << j, one_bit(j)),
        _ => [one_bit(0); 2].into(),
    };
    // A heap whose lowest set bit is `lowest` borrows that far.
    let lowest = one_bit(0);
    let from_lowest = all & !(lowest - 1);
    let mut either = |one: u64, other: u64| if random.random() { one } else { other };
    let (quiet, kept, noise) = (either(all & !test, 0), either(all, from_lowest), either(0, top | (top - 1)));
    let balance = if selector == Selector::Bouton { all } else { either(all, 0) };
    let mover = random.random_range(0..heaps as u64);
    let word = Recipe { top, below: top - 1, mover, ..Recipe::default() };
    let candidate = Recipe { before: all & !test, pivot: kept, forced: top, balance, ..word };
    let fallback = Recipe { pivot: from_lowest & !test, forced: lowest & !test, after: quiet, noise, ..word };
    match random.random_range(0..16) {
        // The pivot is the only candidate, then the first of several.
        0..3 => Recipe { before: quiet, after: quiet, ..candidate },
        3..7 => Recipe { after: all, ..candidate },
        7..9 => Recipe { after: all, noise, ..candidate },
        // No heap is a candidate; then the same because the word is 0.
        9..11 => fallback,
        11..13 => Recipe { pivot: from_lowest, forced: lowest, top: 0, below: 0, noise: 0, balance, ..fallback },
        // Terminal, then uniform.
        13 => Recipe { noise, ..word },
        _ => Recipe { before: all, pivot: all, after: all, top: 0, below: all, noise: all, ..word },
    }
}
