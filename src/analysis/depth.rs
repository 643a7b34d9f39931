//! Depth, in the paper's convention and with NOT free.

use crate::netlist::{Gate, Net, Netlist};

/// Which gates add a level. An AND or OR with no operands adds one either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// The paper's convention.
    EveryGate,
    NotIsFree,
}

impl Counting {
    pub fn levels_of(self, gate: Gate) -> u32 {
        u32::from(!(gate.is_leaf() || (gate == Gate::Not && self == Counting::NotIsFree)))
    }
}

/// For each net, the most levels on a path to it from an input, a register or a constant.
pub struct Levels(Vec<u32>);

impl Levels {
    pub fn new(netlist: &Netlist, counting: Counting) -> Levels {
        let mut levels = Vec::with_capacity(netlist.net_count());
        for net in netlist.nets() {
            let deepest = netlist.operands(net).map(|operand| levels[operand]).max().unwrap_or(0);
            levels.push(deepest + counting.levels_of(netlist.gate(net)));
        }
        Levels(levels)
    }

    pub fn of(&self, net: Net) -> u32 {
        self.0[net]
    }

    pub fn deepest(&self, nets: impl IntoIterator<Item = Net>) -> u32 {
        nets.into_iter().map(|net| self.of(net)).max().unwrap_or(0)
    }

    /// One longest path to any of `roots`, from its start.
    pub fn critical_path(&self, netlist: &Netlist, roots: &[Net]) -> Vec<Net> {
        let level = |net: &Net| self.of(*net);
        let end = roots.iter().copied().rev().max_by_key(level);
        let mut path: Vec<Net> =
            std::iter::successors(end, |&net| netlist.operands(net).rev().max_by_key(level)).collect();
        path.reverse();
        path
    }
}
