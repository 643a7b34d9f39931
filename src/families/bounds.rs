//! The bounds that the paper's Lean development certifies for every B and N.

use super::{Arch, Circuit, Member};
use crate::model::{Selector, bit_length};
use num_bigint::BigUint;

#[derive(Clone, Debug)]
pub struct Certificate {
    pub depth: u32,
    /// For all formulas together.
    pub formula_size: BigUint,
    /// For any one formula.
    pub single_size: BigUint,
}

impl Certificate {
    /// Of the threshold network that the paper compiles.
    pub fn network_layers(&self) -> u32 {
        2 * self.depth + 2
    }
}

impl Member {
    /// The AND/OR depth that `--arch shallow` is held to.
    pub const SHALLOW_DEPTH: u32 = 4;

    /// None for `bouton`, and for architectures other than the paper's.
    pub fn certificate(self) -> Option<Certificate> {
        let (b, n, r) = (self.bits, self.heaps, self.index_bits());
        let of = |depth, formulas: usize, single_size: BigUint| Certificate {
            depth,
            formula_size: formulas * &single_size,
            single_size,
        };
        match self.circuit {
            _ if self.arch != Arch::Paper => None,
            Circuit::Selector(selector) => {
                selector_bounds(selector, b, n).map(|(depth, size)| of(depth, 1 + r + b, size))
            }
            Circuit::Recurrent => {
                let mut state = of(8, 4 + 5 * b + 3 * r, (2 * b * b + 8 * b + 2 * r + 41).into());
                state.formula_size += 16 * (4 + 3 * b + r);
                Some(state)
            }
            Circuit::Shootout(_) => {
                let (_, z) = selector_bounds(Selector::Policy { j: 0 }, b, n)?;
                let h = bit_length(b as u64);
                let y = 5u32 * &z + (4 * n + 2) * (r * (&z + 1u32) + 1u32) + 45u32;
                Some(of(34, b * n + b + h + 4, b * (4 * h + 2u32 * y + 3u32) + 32 * h + 61u32))
            }
        }
    }
}

/// The depth bound, and Z, the bound on one output's size.
fn selector_bounds(selector: Selector, b: usize, n: usize) -> Option<(u32, BigUint)> {
    let eighth_power = |factor: usize| (BigUint::from(n + 2) * (b + 2) * factor).pow(8);
    let (u, v) = (2 * b * b + 3 * b + 11, 4 * b + 11);
    let (depth, z) = match selector {
        Selector::Rest => (20, eighth_power(u) * 12u32 * (10 * n + 2)),
        Selector::Multihead => (19, eighth_power(u) * 120u32),
        Selector::Policy { .. } => (17, eighth_power(v) * 12u32),
        Selector::Target => (16, eighth_power(u) * 12u32),
        Selector::Bouton => return None,
    };
    Some((depth, ((z + 2u32) * (n + 2)).pow(3) * 4u32))
}
