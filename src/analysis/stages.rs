//! A netlist seen one box a stage.

use crate::netlist::Netlist;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct StageSize {
    pub name: String,
    pub gates: u64,
    pub wires: u64,
    pub max_fanin: usize,
}

pub struct StageGraph {
    /// Each name once, in order of first appearance.
    pub stages: Vec<StageSize>,
    /// For each entry of [`Netlist::stages`], its position in `stages`.
    pub positions: Vec<usize>,
}

impl StageGraph {
    pub fn new(netlist: &Netlist) -> StageGraph {
        let (mut stages, mut known) = (Vec::new(), FxHashMap::default());
        let mut positions = Vec::new();
        for (name, nets) in netlist.stages() {
            let position = *known.entry(name).or_insert_with(|| {
                stages.push(StageSize { name: name.to_string(), ..StageSize::default() });
                stages.len() - 1
            });
            positions.push(position);
            let stage = &mut stages[position];
            for fanin in nets.filter(|&net| !netlist.gate(net).is_leaf()).map(|net| netlist.operands(net).len()) {
                stage.gates += 1;
                stage.wires += fanin as u64;
                stage.max_fanin = stage.max_fanin.max(fanin);
            }
        }
        StageGraph { stages, positions }
    }

    /// Each net's position in `stages`.
    pub fn stage_of_nets(&self, netlist: &Netlist) -> Vec<usize> {
        netlist.stages().zip(&self.positions).flat_map(|((_, nets), &position)| nets.map(move |_| position)).collect()
    }

    /// The number of wires from one stage into another. A NOT counts as the net that it inverts.
    pub fn links(&self, netlist: &Netlist) -> BTreeMap<(usize, usize), u64> {
        let (stage_of, literals) = (self.stage_of_nets(netlist), netlist.literals());
        let gates = netlist.nets().filter(|&net| literals[net].0 == net);
        let wires = gates.flat_map(|gate| netlist.operands(gate).map(move |operand| (operand, gate)));
        let mut links = BTreeMap::new();
        for link in wires.map(|(from, to)| (stage_of[literals[from].0], stage_of[to])).filter(|(from, to)| from != to) {
            *links.entry(link).or_default() += 1;
        }
        links
    }
}
