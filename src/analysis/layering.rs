//! Where each net stands in a layered threshold network.
//!
//! An AND or OR is one threshold gate in the layer of its AND/OR depth, and NOTs become negated
//! literals. A layer reads only the one before, so a value is copied forward until its last use.
//! One more layer holds the outputs.

use super::{Counting, Levels};
use crate::netlist::{Gate, Net, Netlist};

pub struct Layering {
    pub literals: Vec<(Net, bool)>,
    pub levels: Levels,
    /// The last layer that holds each net; 0 for a net that is in none.
    pub last: Vec<u32>,
    pub layers: u32,
    pub gates: u64,
}

impl Layering {
    /// For a netlist with no LUTs.
    pub fn new(netlist: &Netlist) -> Layering {
        let (literals, levels) = (netlist.literals(), Levels::new(netlist, Counting::NotIsFree));
        let depth = levels.deepest(netlist.roots());
        let mut last = vec![0; netlist.net_count()];
        let mut hold = |net: Net, layer: u32| last[literals[net].0] = layer.max(last[literals[net].0]);
        netlist.roots().for_each(|root| hold(root, depth));
        for gate in netlist.nets().filter(|&net| matches!(netlist.gate(net), Gate::And | Gate::Or)) {
            let layer_before = levels.of(gate) - 1;
            netlist.operands(gate).for_each(|operand| hold(operand, layer_before));
        }
        netlist
            .nets()
            .filter(|&net| matches!(netlist.gate(net), Gate::Const(_)))
            .for_each(|constant| last[constant] = 0);
        let copies = netlist.nets().map(|net| u64::from((last[net] + 1).saturating_sub(levels.of(net).max(1))));
        let gates = copies.sum::<u64>() + netlist.roots().count() as u64;
        Layering { literals, levels, last, layers: depth + 1, gates }
    }
}
