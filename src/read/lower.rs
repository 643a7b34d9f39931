//! From a file's logic to a netlist.

use super::logic::{Function, Logic, Signal};
use crate::netlist::{Builder, Gate, Net, Netlist, Port};

pub(super) fn lower(logic: &Logic) -> Netlist {
    let mut b = Builder::with_capacity(2 * logic.signals.len(), 2 * logic.operands.len());
    let mut nets: Vec<Net> = Vec::with_capacity(logic.signals.len());
    let (mut stages, mut latches) = (logic.stages.iter().peekable(), logic.latches.iter());
    let (mut operands, mut literals, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    for (signal, definition) in logic.signals.iter().enumerate() {
        while let Some((name, _)) = stages.next_if(|&&(_, first)| first as usize <= signal) {
            b.stage(name);
        }
        operands.clear();
        operands.extend(logic.operands_of(definition).iter().map(|&operand| nets[operand as usize]));
        let net = match definition.function {
            Function::Input => b.input_bit(),
            Function::Latch => b.register(latches.next().is_some_and(|latch| latch.init)),
            Function::Const(value) => b.constant(value),
            Function::Not => b.not(operands[0]),
            Function::And => b.and(&operands),
            Function::Or => b.or(&operands),
            Function::Table(table) => b.gate(Gate::Lut(table), &operands),
            Function::Cover { start, count, value } => {
                let rows = || logic.cover_rows(start, count, operands.len());
                if count == 0 || rows().any(|row| row.iter().all(|&cell| cell == b'-')) {
                    b.constant(value == (count > 0))
                } else {
                    // Rows that list the zeros make a product of sums, by De Morgan's law.
                    let (inner, outer) = if value { (Gate::And, Gate::Or) } else { (Gate::Or, Gate::And) };
                    terms.clear();
                    for row in rows() {
                        literals.clear();
                        let cells = operands.iter().zip(row).filter(|&(_, &cell)| cell != b'-');
                        literals.extend(cells.map(|(&operand, &cell)| b.literal(operand, (cell == b'1') == value)));
                        terms.push(b.join(inner, &literals));
                    }
                    b.join(outer, &terms)
                }
            }
        };
        if !logic.name_of(definition).is_empty() {
            b.name(net, logic.name_of(definition));
        }
        nets.push(net);
    }
    let nets_of = |signals: &[Signal]| signals.iter().map(|&signal| nets[signal as usize]).collect();
    for pins in &logic.inputs {
        b.input_port(Port { name: pins.name.clone(), shape: pins.shape, bits: nets_of(&pins.signals) });
    }
    logic.outputs.iter().for_each(|pins| b.output(&pins.name, pins.shape, nets_of(&pins.signals)));
    logic.latches.iter().for_each(|latch| b.connect(nets[latch.state as usize], nets[latch.next as usize]));
    if let Some(clock) = &logic.clock {
        b.clock(clock);
    }
    if let Some(formulas) = &logic.formulas {
        b.formulas(nets_of(formulas));
    }
    b.finish()
}
