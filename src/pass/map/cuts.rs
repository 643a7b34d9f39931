//! The ways to make each net with one LUT.

use crate::netlist::{Gate, Net, Netlist};

/// The inputs of a LUT.
pub(super) const WIDTH: usize = 4;
/// The cuts kept for each net.
const KEPT: usize = 16;

/// A net as a function of at most four others, all of which matter.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cut {
    leaves: [Net; WIDTH],
    size: u8,
    pub table: u16,
}

impl Cut {
    fn of(net: Net) -> Cut {
        Cut::over(&[net], |row| row == 1)
    }

    fn over(leaves: &[Net], output: impl Fn(usize) -> bool) -> Cut {
        let table = (0..1 << leaves.len()).map(|row| u16::from(output(row)) << row).sum();
        let mut cut = Cut { size: leaves.len() as u8, table, ..Cut::default() };
        cut.leaves[..leaves.len()].copy_from_slice(leaves);
        cut
    }

    pub fn leaves(&self) -> &[Net] {
        &self.leaves[..self.size.into()]
    }

    /// Whether it needs no LUT: it is a constant, or one leaf unchanged.
    pub fn is_free(&self) -> bool {
        self.size == 0 || (self.size, self.table) == (1, 0b10)
    }

    /// The table over `leaves`, which must hold this cut's leaves. It may list them in any order.
    fn table_over(&self, leaves: &[Net]) -> u16 {
        const ROWS_WITH_INPUT: [u16; WIDTH] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];
        let column = |leaf| leaves.iter().position(|&other| other == leaf).map_or(0, |k| ROWS_WITH_INPUT[k]);
        apply(self.table, &self.leaves.map(column)[..self.size.into()]) & u16::MAX >> (16 - (1 << leaves.len()))
    }

    /// The gate with this table, reading `operands`, whose leaves together are `leaves`.
    fn through(table: u16, operands: &[Cut], leaves: &[Net]) -> Cut {
        let mut columns = [0; WIDTH];
        columns.iter_mut().zip(operands).for_each(|(column, cut)| *column = cut.table_over(leaves));
        let rows = apply(table, &columns[..operands.len()]);
        let cut = Cut::over(leaves, |row| rows >> row & 1 == 1);
        let matters = |k: usize| (0..1 << leaves.len()).any(|row| (rows >> row ^ rows >> (row ^ 1 << k)) & 1 == 1);
        if (0..leaves.len()).all(matters) {
            return cut;
        }
        let needed: Vec<Net> = (0..leaves.len()).filter(|&k| matters(k)).map(|k| leaves[k]).collect();
        let rows = cut.table_over(&needed);
        Cut::over(&needed, |row| rows >> row & 1 == 1)
    }
}

/// A table applied to 16 rows of inputs at once.
fn apply(table: u16, columns: &[u16]) -> u16 {
    match columns.split_last() {
        None => (table & 1).wrapping_neg(),
        Some((last, rest)) => apply(table, rest) & !last | apply(table >> (1 << rest.len()), rest) & last,
    }
}

/// For each net of a netlist that may still be growing, its cuts and its least depth in LUTs.
#[derive(Default)]
pub(super) struct Cuts {
    cuts: Vec<Vec<Cut>>,
    levels: Vec<u32>,
}

impl Cuts {
    /// Shallowest first. Inputs and registers have none.
    pub fn of(&self, net: Net) -> &[Cut] {
        &self.cuts[net]
    }

    pub fn level(&self, net: Net) -> u32 {
        self.levels[net]
    }

    /// Takes in the nets added since the last call. No gate may have more than four operands.
    pub fn extend(&mut self, netlist: &Netlist) {
        let added = netlist.nets().rev().take(netlist.net_count() - self.cuts.len()).collect::<Vec<_>>();
        for net in added.into_iter().rev() {
            let operands: Vec<Net> = netlist.operands(net).collect();
            let mut cuts = Vec::new();
            if let Some(table) = table_of(netlist.gate(net), operands.len()) {
                self.combine(table, &operands, &mut Vec::new(), Cut::default(), &mut cuts);
            }
            cuts.sort_by_key(|cut| (!cut.is_free(), cut_level(cut, &self.levels), cut.size));
            cuts.truncate(KEPT);
            self.levels.push(cuts.first().map_or(0, |cut| cut_level(cut, &self.levels)));
            self.cuts.push(cuts);
        }
    }

    /// Tries every cut of each operand after those `chosen`, whose leaves are those of `union`.
    fn combine(&self, table: u16, operands: &[Net], chosen: &mut Vec<Cut>, union: Cut, found: &mut Vec<Cut>) {
        let Some(&operand) = operands.get(chosen.len()) else {
            let cut = Cut::through(table, chosen, union.leaves());
            found.extend(Some(cut).filter(|cut| !found.contains(cut)));
            return;
        };
        // A constant, a copy or an inverse is never a leaf: its reader absorbs it.
        let own = self.of(operand).iter().all(|cut| cut.size > 1).then(|| Cut::of(operand));
        for cut in own.iter().chain(self.of(operand)) {
            if let Some(wider) = joined(union, cut) {
                chosen.push(*cut);
                self.combine(table, operands, chosen, wider, found);
                chosen.pop();
            }
        }
    }
}

pub(super) fn cut_level(cut: &Cut, levels: &[u32]) -> u32 {
    cut.leaves().iter().map(|leaf| levels[leaf.index()]).max().unwrap_or(0) + u32::from(!cut.is_free())
}

/// `union` with the leaves of `cut` too, in order, if they fit.
fn joined(mut union: Cut, cut: &Cut) -> Option<Cut> {
    for &leaf in cut.leaves() {
        if let Err(position) = union.leaves().binary_search(&leaf) {
            *union.leaves.get_mut(usize::from(union.size))? = leaf;
            union.leaves[position..=union.size.into()].rotate_right(1);
            union.size += 1;
        }
    }
    Some(union)
}

fn table_of(gate: Gate, operands: usize) -> Option<u16> {
    match gate {
        Gate::Input | Gate::Register => None,
        Gate::Const(value) => Some(value.into()),
        Gate::Not => Some(0b01),
        Gate::And => Some(1 << ((1 << operands) - 1)),
        Gate::Or => Some(!1),
        Gate::Lut(table) => Some(table),
    }
}
