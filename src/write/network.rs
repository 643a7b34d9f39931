//! A layered threshold network with weights and thresholds in {0, 1}, as sparse JSON.
//!
//! With threshold 1 a gate is an OR of literals. An AND is kept inverted, as the OR of its
//! operands' negations, and whatever reads it negates it back.

use super::{Out, put};
use crate::analysis::Layering;
use crate::design::Design;
use crate::error::{Result, refuse};
use crate::netlist::{Gate, Names, Net, Netlist, bit_names, bits_of};
use crate::pass::without_luts;
use crate::text::grouped;
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use std::borrow::Cow;
use std::io::{self, Write};

const VERSION: u32 = 1;
const MAX_GATES: u64 = 50_000_000;

#[derive(Default, Serialize)]
struct ThresholdGate {
    threshold: u8,
    positive: Vec<u32>,
    negated: Vec<u32>,
}

pub(super) struct Network<'a> {
    netlist: Cow<'a, Netlist>,
    layering: Layering,
    /// Each net's wire in the layer before the one being written.
    wires: Vec<u32>,
    gate: ThresholdGate,
}

impl Network<'_> {
    pub fn new(netlist: &Netlist) -> Result<Network<'_>> {
        let netlist = without_luts(netlist);
        let layering = Layering::new(&netlist);
        if layering.gates > MAX_GATES {
            refuse!(
                "the network would have {} gates in {} layers, past the limit of {}; choose a smaller or shallower circuit",
                grouped(layering.gates),
                grouped(layering.layers),
                grouped(MAX_GATES)
            );
        }
        Ok(Network { wires: vec![0; netlist.net_count()], netlist, layering, gate: ThresholdGate::default() })
    }

    /// Registers follow the ports: `x` among the inputs, and its next value `x'` among the outputs.
    pub fn write(mut self, design: &Design, out: &mut Out) -> io::Result<()> {
        let netlist = &*std::mem::take(&mut self.netlist);
        let (states, nexts): (Vec<Net>, Vec<Net>) =
            netlist.registers().iter().map(|register| (register.state, register.next)).unzip();
        let names = Names::new(netlist, &design.module);
        let inputs = bit_names(netlist.inputs()).chain(states.iter().map(|&state| names.of(state).to_string()));
        let outputs = bit_names(netlist.outputs()).chain(states.iter().map(|&state| format!("{}'", names.of(state))));
        writeln!(out, "{{\n\"version\": {VERSION},\n\"inputs\": {},", json!(inputs.collect_vec()))?;
        writeln!(out, "\"outputs\": {},\n\"layers\": [", json!(outputs.collect_vec()))?;

        let mut born = vec![Vec::new(); self.layering.layers as usize];
        for net in netlist.nets().filter(|&net| !netlist.gate(net).is_leaf() && self.layering.last[net] > 0) {
            born[self.layering.levels.of(net) as usize].push(net);
        }
        let mut held: Vec<Net> = bits_of(netlist.inputs()).chain(states).collect();
        for layer in 1..self.layering.layers {
            held.iter().zip(0..).for_each(|(&net, wire)| self.wires[net] = wire);
            held.retain(|&net| self.layering.last[net] >= layer);
            let copies = held.len();
            held.extend(&born[layer as usize]);
            for (position, &net) in held.iter().enumerate() {
                let inverted = netlist.gate(net) == Gate::And;
                match position < copies {
                    true => self.any(netlist, [net], inverted),
                    false => self.any(netlist, netlist.operands(net), inverted),
                }
                self.write_gate(out, position)?;
            }
            put!(out, if held.is_empty() { "[],\n" } else { "\n],\n" });
        }
        held.iter().zip(0..).for_each(|(&net, wire)| self.wires[net] = wire);
        for (position, root) in bits_of(netlist.outputs()).chain(nexts).enumerate() {
            self.any(netlist, [root], false);
            self.write_gate(out, position)?;
        }
        out.write_all(b"\n]\n]\n}\n")
    }

    /// Makes `self.gate` the OR of `nets`, or of their negations.
    fn any(&mut self, netlist: &Netlist, nets: impl IntoIterator<Item = Net>, negate: bool) {
        let ThresholdGate { threshold, positive, negated } = &mut self.gate;
        *threshold = 1;
        positive.clear();
        negated.clear();
        for (source, inverted) in nets.into_iter().map(|net| self.layering.literals[net]) {
            match netlist.gate(source) {
                Gate::Const(value) => *threshold &= u8::from(value == (inverted != negate)),
                gate if inverted ^ negate ^ (gate == Gate::And) => negated.push(self.wires[source]),
                _ => positive.push(self.wires[source]),
            }
        }
        // A wire listed twice would have weight 2.
        for wires in [positive, negated] {
            wires.sort_unstable();
            wires.dedup();
        }
    }

    fn write_gate(&self, out: &mut Out, position: usize) -> io::Result<()> {
        put!(out, if position == 0 { "[\n" } else { ",\n" });
        Ok(serde_json::to_writer(out, &self.gate)?)
    }
}
