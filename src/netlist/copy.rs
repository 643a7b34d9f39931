//! Making one netlist from another, gate by gate, with ports, registers, stages and names kept.

use super::{Builder, Gate, Net, Netlist, Port};

/// How a pass translates gates. A closure with the arguments of [`gate`](Rewrite::gate) is one.
pub trait Rewrite {
    /// The new net for the old gate `old`, given the new nets of its operands.
    fn gate(&mut self, b: &mut Builder, old: Net, gate: Gate, operands: &[Net]) -> Net;

    /// The net that an output port shows for the old net `old`, now `new`.
    fn output(&mut self, _b: &mut Builder, _old: Net, new: Net) -> Net {
        new
    }
}

impl<F: FnMut(&mut Builder, Net, Gate, &[Net]) -> Net> Rewrite for F {
    fn gate(&mut self, b: &mut Builder, old: Net, gate: Gate, operands: &[Net]) -> Net {
        self(b, old, gate, operands)
    }
}

impl Netlist {
    /// The same logic behind other ports. `inputs` hold every input bit once, and `outputs` every output bit.
    pub(crate) fn with_ports(&self, inputs: Vec<Port>, outputs: Vec<Port>) -> Netlist {
        Netlist { inputs, outputs, ..self.clone() }
    }

    /// A copy in which `translate` builds each gate. It gets the old net, its gate and its new operands.
    pub fn rewrite(&self, translate: impl FnMut(&mut Builder, Net, Gate, &[Net]) -> Net) -> Netlist {
        self.rewrite_with(translate).finish()
    }

    /// As [`rewrite`](Netlist::rewrite), but left open for additions.
    pub fn rewrite_with(&self, mut pass: impl Rewrite) -> Builder {
        let live = self.cone(self.roots().chain(self.formulas()));
        let mut b = Builder::with_capacity(self.net_count(), 0);
        let mut new = vec![Net::default(); self.net_count()];
        let mut registers = self.registers.iter();
        let mut operands = Vec::new();
        for (stage, nets) in self.stages() {
            b.stage(stage);
            for net in nets {
                new[net] = match self.gate(net) {
                    Gate::Input => b.input_bit(),
                    Gate::Register => b.register(registers.next().is_some_and(|register| register.init)),
                    _ if !live[net] => continue,
                    gate => {
                        operands.clear();
                        operands.extend(self.operands(net).map(|operand| new[operand]));
                        pass.gate(&mut b, net, gate, &operands)
                    }
                };
            }
        }
        for port in &self.inputs {
            b.input_port(Port { bits: port.bits.iter().map(|&bit| new[bit]).collect(), ..port.clone() });
        }
        for port in &self.outputs {
            let bits = port.bits.iter().map(|&bit| pass.output(&mut b, bit, new[bit])).collect();
            b.output(&port.name, port.shape, bits);
        }
        self.registers.iter().for_each(|register| b.connect(new[register.state], new[register.next]));
        let survives = |net: Net| live[net] || matches!(self.gate(net), Gate::Input | Gate::Register);
        self.labels().filter(|&(net, _)| survives(net)).for_each(|(net, label)| b.add_label(new[net], label));
        if let Some(clock) = self.clock() {
            b.clock(clock);
        }
        if let Some(formulas) = &self.formulas {
            b.formulas(formulas.iter().map(|&formula| new[formula]).collect());
        }
        b
    }
}
