//! Binary AIGER with a symbol table. The clock stays an input, as it is in the other formats.

use super::Out;
use crate::design::Design;
use crate::netlist::{Gate, Names, bit_names, bits_of};
use crate::pass::{narrow, without_luts};
use rustc_hash::FxHashMap;
use std::io::{Result, Write};

/// Twice a variable's number, plus 1 if it is inverted. Variable 0 is false.
type Literal = u32;

struct AndGraph {
    first_variable: u32,
    gates: Vec<[Literal; 2]>,
    known: FxHashMap<[Literal; 2], Literal>,
}

impl AndGraph {
    fn all(&mut self, operands: &mut Vec<Literal>) -> Literal {
        narrow(operands, 2, |pair| self.both(pair[0], pair[1]));
        operands.iter().copied().reduce(|left, right| self.both(left, right)).unwrap_or(1)
    }

    fn both(&mut self, left: Literal, right: Literal) -> Literal {
        *self.known.entry([left.max(right), left.min(right)]).or_insert_with_key(|&pair| {
            self.gates.push(pair);
            2 * (self.first_variable + self.gates.len() as u32 - 1)
        })
    }
}

pub(super) fn write(design: &Design, out: &mut Out) -> Result<()> {
    let netlist = without_luts(&design.netlist);
    let inputs: Vec<String> =
        netlist.clock().map(String::from).into_iter().chain(bit_names(netlist.inputs())).collect();
    let registers = netlist.registers();
    let mut literals: Vec<Literal> = vec![0; netlist.net_count()];
    let leaves = bits_of(netlist.inputs()).chain(netlist.states());
    let first_leaf = 1 + u32::from(netlist.clock().is_some());
    leaves.zip(first_leaf..).for_each(|(leaf, variable)| literals[leaf] = 2 * variable);

    let leaf_count = inputs.len() + registers.len();
    let mut graph = AndGraph { first_variable: leaf_count as u32 + 1, gates: Vec::new(), known: FxHashMap::default() };
    let mut operands = Vec::new();
    for net in netlist.nets() {
        literals[net] = match netlist.gate(net) {
            Gate::Input | Gate::Register => continue,
            Gate::Const(value) => value.into(),
            Gate::Not => literals[netlist.negated(net)] ^ 1,
            gate => {
                let flip = Literal::from(gate == Gate::Or);
                operands.clear();
                operands.extend(netlist.operands(net).map(|operand| literals[operand] ^ flip));
                graph.all(&mut operands) ^ flip
            }
        };
    }

    let (ands, outputs) = (graph.gates.len(), bits_of(netlist.outputs()).count());
    writeln!(out, "aig {} {} {} {outputs} {ands}", leaf_count + ands, inputs.len(), registers.len())?;
    for register in registers {
        writeln!(out, "{}{}", literals[register.next], if register.init { " 1" } else { "" })?;
    }
    bits_of(netlist.outputs()).try_for_each(|bit| writeln!(out, "{}", literals[bit]))?;
    for (&[high, low], variable) in graph.gates.iter().zip(graph.first_variable..) {
        difference(out, 2 * variable - high)?;
        difference(out, high - low)?;
    }
    inputs.iter().enumerate().try_for_each(|(k, name)| writeln!(out, "i{k} {name}"))?;
    if !registers.is_empty() {
        let names = Names::new(&netlist, &design.module);
        registers
            .iter()
            .enumerate()
            .try_for_each(|(k, register)| writeln!(out, "l{k} {}", names.of(register.state)))?;
    }
    bit_names(netlist.outputs()).enumerate().try_for_each(|(k, name)| writeln!(out, "o{k} {name}"))?;
    writeln!(out, "c\n{}", design.header(" --format aiger").join("\n"))
}

/// Seven bits a byte, low bits first, the top bit set on all but the last.
fn difference(out: &mut Out, mut number: u32) -> Result<()> {
    while number >= 0x80 {
        out.write_all(&[number as u8 | 0x80])?;
        number >>= 7;
    }
    out.write_all(&[number as u8])
}
