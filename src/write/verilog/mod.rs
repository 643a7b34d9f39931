//! Verilog-2005: one scalar wire and one operator a gate, which every tool takes fastest.

mod cells;

use super::{Out, put};
use crate::design::Design;
use crate::netlist::{Gate, Names, Net, Netlist, Port, Shape};
use crate::pass::narrow;
use crate::text::one_line;
use cells::Cells;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::io::{Result, Write};

/// Wider gates are written in parts that gates share. Spelt out, N² operands stall every tool.
const MAX_OPERANDS: usize = 16;
/// Wider inputs are read through slices, because Icarus copies a whole port for each bit that is read.
const SLICE: usize = 64;
const NAMES_A_LINE: usize = 8;

pub(super) fn write(design: &Design, out: &mut Out) -> Result<()> {
    let netlist = &design.netlist;
    let names = Names::new(netlist, &design.module);
    for line in design.header("") {
        writeln!(out, "// {line}")?;
    }
    let s = names.separator();
    writeln!(
        out,
        "// Nets: x{s}n is NOT x, x{s}t1 leads to x, x{s}p1 is part of a wide gate, x{s}q1 is x a cycle ago."
    )?;
    put!(out, "\n/* verilator lint_save */\n");
    for warning in expected_warnings(netlist, &names) {
        writeln!(out, "/* verilator lint_off {warning} */")?;
    }
    let cells = Cells::new(&design.module);
    let mut writer = Writer { netlist, names: &names, out, cells, parts: Parts::default() };
    writer.interface(&design.module)?;
    writer.inputs()?;
    writer.gates()?;
    writer.registers()?;
    writer.outputs()?;
    put!(writer.out, "endmodule\n");
    writer.cells.define(writer.out)?;
    put!(out, "/* verilator lint_restore */\n");
    Ok(())
}

fn expected_warnings(netlist: &Netlist, names: &Names) -> impl Iterator<Item = &'static str> {
    let idle_clock = netlist.clock().is_some() && netlist.registers().is_empty();
    let escaped = names.inputs.iter().chain(&names.outputs).chain(&names.clock).any(|name| name.starts_with('\\'));
    [("DECLFILENAME", true), ("UNUSED", idle_clock || netlist.has_unread_leaves()), ("SYMRSVDWORD", escaped)]
        .into_iter()
        .filter_map(|(warning, applies)| applies.then_some(warning))
}

/// Nets are numbered as in the netlist, and parts of wide gates after them.
type Operand = u32;

#[derive(Default)]
struct Parts {
    names: Vec<String>,
    /// For AND and for OR, the part that joins each group of operands.
    known: [FxHashMap<Box<[Operand]>, Operand>; 2],
}

struct Writer<'a, 'o> {
    netlist: &'a Netlist,
    names: &'a Names,
    out: &'a mut Out<'o>,
    cells: Cells<'a>,
    parts: Parts,
}

impl Writer<'_, '_> {
    fn interface(&mut self, module: &str) -> Result<()> {
        let declare = |direction: &str, (port, name): (&Port, &String)| match port.shape {
            Shape::Flag => format!("{direction} wire {name}"),
            _ => format!("{direction} wire [{}:0] {name}", port.bits.len() - 1),
        };
        let clock = self.names.clock.iter().map(|clock| format!("input  wire {clock}"));
        let inputs = self.netlist.inputs().iter().zip(&self.names.inputs).map(|port| declare("input ", port));
        let outputs = self.netlist.outputs().iter().zip(&self.names.outputs).map(|port| declare("output", port));
        writeln!(self.out, "module {module} (\n    {}\n);", clock.chain(inputs).chain(outputs).format(",\n    "))
    }

    fn inputs(&mut self) -> Result<()> {
        let Writer { netlist, names, out, .. } = self;
        for (port, port_name) in netlist.inputs().iter().zip(&names.inputs) {
            if port.shape == Shape::Flag {
                if names.of(port.bits[0]) != port_name {
                    put!(out, "    wire ", names.of(port.bits[0]), " = ", port_name, ";\n");
                }
                continue;
            }
            for (number, bits) in port.bits.chunks(SLICE).enumerate() {
                let mut source = port_name.clone();
                if port.bits.len() > SLICE {
                    let (low, top) = (number * SLICE, bits.len() - 1);
                    source = format!("{}{}w{number}", names.of(bits[0]), names.separator());
                    writeln!(out, "    wire [{top}:0] {source} = {port_name}[{}:{low}];", low + top)?;
                }
                for (k, &bit) in bits.iter().enumerate() {
                    put!(out, "    wire ", names.of(bit), " = ", source, "[", itoa::Buffer::new().format(k), "];\n");
                }
            }
        }
        Ok(())
    }

    fn gates(&mut self) -> Result<()> {
        let (netlist, names) = (self.netlist, self.names);
        let mut registers = netlist.registers().iter();
        for (stage, nets) in netlist.stages() {
            let mut nets = nets.filter(|&net| netlist.gate(net) != Gate::Input).peekable();
            if nets.peek().is_some() {
                writeln!(self.out, "\n    // Stage: {}", one_line(stage).trim_end_matches('\\'))?;
            }
            for net in nets {
                let name = names.of(net);
                match netlist.gate(net) {
                    Gate::Register => {
                        let init = bit(registers.next().is_some_and(|register| register.init));
                        put!(self.out, "    reg ", name, "; initial ", name, " = ", init, ";\n");
                    }
                    Gate::Const(value) => put!(self.out, "    wire ", name, " = ", bit(value), ";\n"),
                    Gate::Not => put!(self.out, "    wire ", name, " = ~", names.of(netlist.negated(net)), ";\n"),
                    gate @ (Gate::And | Gate::Or) if netlist.operands(net).len() > MAX_OPERANDS => {
                        self.wide_gate(net, gate == Gate::And)?;
                    }
                    gate @ (Gate::And | Gate::Or) => {
                        let operands = netlist.operands(net).map(|operand| names.of(operand));
                        join(self.out, name, gate == Gate::And, operands)?;
                    }
                    _ => self.cells.instantiate(self.out, netlist, names, net)?,
                }
            }
        }
        Ok(())
    }

    fn wide_gate(&mut self, net: Net, is_and: bool) -> Result<()> {
        let Writer { netlist, names, out, parts, .. } = self;
        let (name, first_new) = (names.of(net), parts.names.len());
        let mut operands: Vec<Operand> = netlist.operands(net).map(|operand| operand.index() as Operand).collect();
        let mut new_parts = Vec::new();
        narrow(&mut operands, MAX_OPERANDS, |group| {
            let known = &mut parts.known[usize::from(is_and)];
            known.get(group).copied().unwrap_or_else(|| {
                let part = (netlist.net_count() + parts.names.len()) as Operand;
                new_parts.push(group.to_vec());
                parts.names.push(format!("{name}{}p{}", names.separator(), new_parts.len()));
                known.insert(group.into(), part);
                part
            })
        });
        let name_of = |&operand: &Operand| match netlist.net(operand as usize) {
            Some(net) => names.of(net),
            None => &parts.names[operand as usize - netlist.net_count()],
        };
        for (part, group) in parts.names[first_new..].iter().zip(&new_parts) {
            join(out, part, is_and, group.iter().map(name_of))?;
        }
        join(out, name, is_and, operands.iter().map(name_of))
    }

    fn registers(&mut self) -> Result<()> {
        let Writer { netlist, names, out, .. } = self;
        let Some(clock) = names.clock.as_ref().filter(|_| !netlist.registers().is_empty()) else { return Ok(()) };
        put!(out, "\n    always @(posedge ", clock, ") begin\n");
        for register in netlist.registers() {
            put!(out, "        ", names.of(register.state), " <= ", names.of(register.next), ";\n");
        }
        put!(out, "    end\n");
        Ok(())
    }

    fn outputs(&mut self) -> Result<()> {
        let Writer { netlist, names, out, .. } = self;
        put!(out, "\n");
        for (port, name) in netlist.outputs().iter().zip(&names.outputs) {
            if let [only] = port.bits[..] {
                put!(out, "    assign ", name, " = ", names.of(only), ";\n");
                continue;
            }
            let lines =
                port.bits.rchunks(NAMES_A_LINE).map(|line| line.iter().rev().map(|&bit| names.of(bit)).join(", "));
            writeln!(out, "    assign {name} = {{{}}};", lines.format(",\n        "))?;
        }
        Ok(())
    }
}

fn bit(value: bool) -> &'static str {
    if value { "1'b1" } else { "1'b0" }
}

#[inline]
fn join<'a>(out: &mut Out, name: &str, is_and: bool, mut operands: impl Iterator<Item = &'a str>) -> Result<()> {
    put!(out, "    wire ", name, " = ", operands.next().unwrap_or(bit(is_and)));
    let operator = if is_and { b" & " } else { b" | " };
    for operand in operands {
        out.write_all(operator)?;
        put!(out, operand);
    }
    out.write_all(b";\n")
}
