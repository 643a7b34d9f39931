//! How large a member will be, known before it is built.

use super::{Arch, Circuit, Member};
use crate::error::{Result, refuse};
use crate::model::Selector;
use crate::text::grouped;

pub const MAX_BITS: usize = 64;
pub const MAX_HEAPS: usize = 65_535;
/// A netlist of this many wires takes up to about 2 GB.
pub const MAX_WIRES: u64 = 50_000_000;
/// Packing a netlist into LUTs takes about three times the memory.
const MAX_MAPPED_WIRES: u64 = 16_000_000;

/// An upper estimate.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub nets: u64,
    pub wires: u64,
}

impl Member {
    pub fn estimate(self) -> Size {
        let (b, n, r) = (self.bits as f64, self.heaps as f64, self.index_bits() as f64);
        // For each bit of the board.
        let (word_nets, word_wires) = match self.circuit {
            Circuit::Selector(Selector::Rest) => (5.0, 8.0),
            Circuit::Selector(Selector::Bouton) => (5.0, 8.0),
            Circuit::Selector(Selector::Policy { .. }) => (1.0, b / 2.0),
            _ => (0.0, 0.0),
        };
        let paper = (
            b * n * (13.0 + word_nets) + 12.0 * n + 12.0 * b,
            b * n * (25.0 + b / 2.0 + word_wires) + n * (1.5 * n + 16.0 + r) + b * (b + 20.0),
        );
        let (nets, wires) = match (self.circuit, self.arch) {
            (Circuit::Recurrent, _) => (48.0 * b + 32.0 * r, b * (b + 125.0) + r * (r + 70.0)),
            (Circuit::Shootout(_), Arch::Fpga) => {
                (40.0 * b * n + 60.0 * b + 20.0 * n, 80.0 * b * n + 150.0 * b + 50.0 * n)
            }
            (Circuit::Shootout(_), _) => {
                let head = (
                    b * n * 9.0 + 10.0 * n + 12.0 * b + 2.0 * r,
                    b * n * (19.0 + b / 6.0) + n * (n + 20.0 + 1.5 * r) + 30.0 * b,
                );
                (b * (head.0 + 40.0) + 2.0 * paper.0, b * (head.1 + 60.0) + 2.0 * paper.1)
            }
            (_, Arch::Paper) => paper,
            (_, Arch::Fpga) => (6.0 * b * n + 30.0 * b + 12.0 * n, 16.0 * b * n + 100.0 * b + 40.0 * n),
            (Circuit::Selector(Selector::Policy { .. }), Arch::Shallow) => {
                (b * n * (b / 2.0 + 9.0) + 10.0 * n, b * n * (3.5 * b + 16.0) + n * (n + 12.0 + r))
            }
            (_, Arch::Shallow) => (
                b * n * (3.0 * b + 14.0) + 6.0 * n + 10.0 * b,
                b * n * (18.5 * b + n / 2.0 + 28.0 + r) + n * (n / 2.0 + 8.0 + r) + b * (b + 20.0),
            ),
        };
        Size { nets: (nets + 100.0) as u64, wires: (wires + 200.0) as u64 }
    }

    /// The estimate, if it is within the limits.
    pub fn check_size(self) -> Result<Size> {
        let size = self.estimate();
        let max_wires = if self.arch == Arch::Fpga { MAX_MAPPED_WIRES } else { MAX_WIRES };
        if size.wires <= max_wires && self.heaps <= MAX_HEAPS {
            return Ok(size);
        }
        let fits = |heaps: &usize| Member { heaps: *heaps, ..self }.estimate().wires <= max_wires;
        let largest = (1..=MAX_HEAPS).take_while(fits).count();
        refuse!(
            "{self} would have about {} wires, and the limits are {} wires and {} heaps; the largest N that fits at B={} is {largest}",
            grouped(size.wires),
            grouped(max_wires),
            grouped(MAX_HEAPS),
            self.bits
        )
    }
}
