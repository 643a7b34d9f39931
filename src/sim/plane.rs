//! One bit in each of many lanes, and the change of view between lanes of numbers and planes of bits.

use super::tape::Bits;
use crate::model::Word;
use bytemuck::{Pod, Zeroable};
use std::ops::{BitAnd, Not};

pub const LANES: usize = 1024;
const WORDS: usize = LANES / 64;

/// Runs `work` with the widest vector instructions that this processor has. It applies to what is inlined.
#[allow(unsafe_code, reason = "the macro calls each version only after checking the processor")]
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+popcnt", "x86_64+avx2+popcnt"))]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Plane(pub [u64; WORDS]);

impl Plane {
    /// Set in the first `lanes` lanes.
    pub fn first(lanes: usize) -> Plane {
        let word = |k: usize| u64::MAX.checked_shl(lanes.saturating_sub(64 * k) as u32).map_or(u64::MAX, Not::not);
        Plane(std::array::from_fn(word))
    }

    pub fn get(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline]
    pub fn flip(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

impl BitAnd for Plane {
    type Output = Plane;

    #[inline(always)]
    fn bitand(mut self, other: Plane) -> Plane {
        for k in 0..WORDS {
            self.0[k] &= other.0[k];
        }
        self
    }
}

impl Not for Plane {
    type Output = Plane;

    #[inline(always)]
    fn not(mut self) -> Plane {
        for k in 0..WORDS {
            self.0[k] = !self.0[k];
        }
        self
    }
}

/// The first lanes of a plane: all of them, or the 64 of one word, which take far less of the cache.
pub trait Lanes: Bits {
    fn of(plane: &Plane) -> Self;
    fn plane(self) -> Plane;
}

impl Lanes for Plane {
    #[inline(always)]
    fn of(plane: &Plane) -> Plane {
        *plane
    }

    #[inline(always)]
    fn plane(self) -> Plane {
        self
    }
}

impl Lanes for u64 {
    fn of(plane: &Plane) -> u64 {
        plane.0[0]
    }

    fn plane(self) -> Plane {
        Plane([self; WORDS])
    }
}

/// The lane in which [`transpose`] puts `numbers[position]`.
pub fn lane_of<W>(position: usize) -> usize {
    let bits = 8 * size_of::<W>();
    position % (LANES / bits) * bits + position / (LANES / bits)
}

/// Puts bit k of every number in `planes[k]`.
///
/// The numbers are cut into as many rows as they have bits. Each column is then a square matrix
/// of bits, and all of them are transposed together by swapping ever smaller blocks.
#[inline(always)]
pub fn transpose<W: Word>(numbers: &[W; LANES], planes: &mut [Plane]) {
    let bits = 8 * size_of::<W>();
    let mut copy = Aligned(*numbers);
    let rows: &mut [Plane] = bytemuck::cast_slice_mut(&mut copy.0);
    for shift in (0..bits.ilog2()).map(|stage| 1 << stage) {
        // `shift` ones, `shift` zeros, and so on.
        let low_blocks = u64::MAX / ((1 << shift) + 1);
        for row in (0..bits).filter(|row| row & shift == 0) {
            let (mut upper, mut lower) = (rows[row], rows[row + shift]);
            for k in 0..WORDS {
                let swapped = (upper.0[k] >> shift ^ lower.0[k]) & low_blocks;
                upper.0[k] ^= swapped << shift;
                lower.0[k] ^= swapped;
            }
            (rows[row], rows[row + shift]) = (upper, lower);
        }
    }
    planes.copy_from_slice(&rows[..planes.len()]);
}

#[repr(align(64))]
struct Aligned<T>(T);

#[cfg(test)]
mod tests {
    use super::*;

    fn check<W: Word>() {
        let numbers: [W; LANES] =
            std::array::from_fn(|k| W::truncate((k as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 3));
        let mut planes = vec![Plane::default(); 8 * size_of::<W>()];
        transpose(&numbers, &mut planes);
        for (position, &number) in numbers.iter().enumerate() {
            let bits = planes.iter().enumerate().map(|(k, plane)| u64::from(plane.get(lane_of::<W>(position))) << k);
            assert_eq!(bits.sum::<u64>(), number.into());
        }
    }

    #[test]
    fn every_number_is_found_in_its_lane() {
        [check::<u8>, check::<u16>, check::<u32>, check::<u64>].iter().for_each(|check| check());
    }

    #[test]
    fn first_sets_that_many_lanes() {
        for lanes in [0, 1, 63, 64, 65, LANES] {
            assert!((0..LANES).all(|lane| Plane::first(lanes).get(lane) == (lane < lanes)));
        }
    }
}
