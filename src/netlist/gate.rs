//! Nets, and the kinds of node that drive them.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One bit of a netlist, named by the node that drives it. Operands have smaller numbers than their gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Net(pub(super) u32);

impl Net {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A table with one entry a net is a plain `Vec`.
impl<T> Index<Net> for Vec<T> {
    type Output = T;

    fn index(&self, net: Net) -> &T {
        &self.as_slice()[net.index()]
    }
}

impl<T> IndexMut<Net> for Vec<T> {
    fn index_mut(&mut self, net: Net) -> &mut T {
        &mut self.as_mut_slice()[net.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    /// A bit of an input port.
    Input,
    /// The present value of a [`Register`](super::Register).
    Register,
    Const(bool),
    Not,
    /// True with no operands.
    And,
    /// False with no operands.
    Or,
    /// Any function of up to four operands. Bit r of the table is the output when operand k is bit k of r.
    Lut(u16),
}

impl Gate {
    /// Whether the node takes no operands and adds no depth.
    pub fn is_leaf(self) -> bool {
        matches!(self, Gate::Input | Gate::Register | Gate::Const(_))
    }

    /// The truth table of a gate that is defined by one.
    pub fn table(self) -> Option<u16> {
        if let Gate::Lut(table) = self { Some(table) } else { None }
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Gate::Input => write!(f, "input"),
            Gate::Register => write!(f, "register"),
            Gate::Const(value) => write!(f, "constant {}", u8::from(*value)),
            Gate::Not => write!(f, "NOT"),
            Gate::And => write!(f, "AND"),
            Gate::Or => write!(f, "OR"),
            Gate::Lut(table) => write!(f, "LUT {table:x}"),
        }
    }
}

/// A product term of a LUT: the rows whose bits under `care` equal `value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    care: u8,
    value: u8,
}

impl Cube {
    /// What the term asks of operand `k`, if anything.
    pub fn wants(self, k: usize) -> Option<bool> {
        (self.care >> k & 1 == 1).then_some(self.value >> k & 1 == 1)
    }

    fn rows(self, inputs: usize) -> u16 {
        (0..1 << inputs).filter(|row| row & self.care == self.value).map(|row| 1 << row).sum()
    }
}

/// A short sum of products for a LUT's table.
pub fn cover(table: u16, inputs: usize) -> Vec<Cube> {
    let cubes = (0..1 << inputs)
        .flat_map(|care| (0..=care).filter(move |value| value & !care == 0).map(move |value| Cube { care, value }));
    let implicants: Vec<(Cube, u16)> =
        cubes.map(|cube| (cube, cube.rows(inputs))).filter(|(_, rows)| rows & !table == 0).collect();
    let (mut cover, mut uncovered) = (Vec::new(), table);
    let gain = |rows: u16, uncovered: u16| ((rows & uncovered).count_ones(), rows.count_ones());
    while let Some(&(cube, rows)) =
        implicants.iter().filter(|(_, rows)| rows & uncovered != 0).max_by_key(|(_, rows)| gain(*rows, uncovered))
    {
        cover.push(cube);
        uncovered &= !rows;
    }
    cover
}

/// Remembers [`cover`] for each table: a netlist has many LUTs but few tables.
#[derive(Default)]
pub struct Covers(rustc_hash::FxHashMap<(u16, usize), Vec<Cube>>);

impl Covers {
    pub fn of(&mut self, table: u16, inputs: usize) -> &[Cube] {
        self.0.entry((table, inputs)).or_insert_with(|| cover(table, inputs))
    }
}
