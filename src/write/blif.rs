//! BLIF that yosys and ABC read alike: a `.names` a gate, comments on their own lines, and a buffer for each output.

use super::{Out, put};
use crate::design::Design;
use crate::netlist::{Covers, Gate, Names, Net, bit_names, bits_of};
use std::io::{Result, Write};

const NAMES_A_LINE: usize = 16;

pub(super) fn write(design: &Design, out: &mut Out) -> Result<()> {
    let netlist = &design.netlist;
    let unsplit = if design.options.max_fanin.is_none() { " --max-fanin unlimited" } else { "" };
    for line in design.header(&format!("{unsplit} --format blif")) {
        writeln!(out, "# {line}")?;
    }
    let (inputs, outputs): (Vec<_>, Vec<_>) =
        (bit_names(netlist.inputs()).collect(), bit_names(netlist.outputs()).collect());
    let identifiers = Names::new(netlist, &design.module);
    let mut names: Vec<&str> = netlist.nets().map(|net| identifiers.of(net)).collect();
    bits_of(netlist.inputs()).zip(&inputs).for_each(|(bit, name)| names[bit] = name);

    put!(out, ".model ", design.module, "\n");
    if netlist.clock().is_some() || !inputs.is_empty() {
        list(out, ".inputs", netlist.clock().into_iter().chain(inputs.iter().map(String::as_str)))?;
    }
    list(out, ".outputs", outputs.iter().map(String::as_str))?;
    for register in netlist.registers() {
        let (clock, init) = (netlist.clock().unwrap_or_default(), u8::from(register.init));
        writeln!(out, ".latch {} {} re {clock} {init}", names[register.next], names[register.state])?;
    }
    let mut covers = Covers::default();
    for net in netlist.nets() {
        let (gate, width) = (netlist.gate(net), netlist.operands(net).len());
        let constant = match gate {
            Gate::Input | Gate::Register => continue,
            Gate::Const(value) => Some(value),
            Gate::And | Gate::Or => (width == 0).then_some(gate == Gate::And),
            _ => gate.table().filter(|&table| table == 0 || width == 0).map(|table| table != 0),
        };
        if let Some(value) = constant {
            put!(out, ".names ", names[net], if value { "\n1\n" } else { "\n" });
            continue;
        }
        list(out, ".names", netlist.operands(net).chain([net]).map(|net: Net| names[net]))?;
        match gate {
            Gate::Not => put!(out, "0 1\n"),
            Gate::And => row(out, (0..width).map(|_| b'1'), " 1\n")?,
            Gate::Or => row(out, (0..width).map(|_| b'0'), " 0\n")?,
            _ => {
                for cube in covers.of(gate.table().unwrap_or_default(), width) {
                    row(out, (0..width).map(|k| cube.wants(k).map_or(b'-', |set| b'0' + u8::from(set))), " 1\n")?;
                }
            }
        }
    }
    for (bit, name) in bits_of(netlist.outputs()).zip(&outputs).filter(|&(bit, name)| names[bit] != name) {
        put!(out, ".names ", names[bit], " ", name, "\n1 1\n");
    }
    out.write_all(b".end\n")
}

#[inline]
fn list<'a>(out: &mut Out, keyword: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    put!(out, keyword);
    for (position, name) in names.enumerate() {
        if position > 0 && position % NAMES_A_LINE == 0 {
            put!(out, " \\\n");
        }
        put!(out, " ", name);
    }
    out.write_all(b"\n")
}

#[inline]
fn row(out: &mut Out, mut cells: impl Iterator<Item = u8>, end: &str) -> Result<()> {
    cells.try_for_each(|cell| out.write_all(&[cell]))?;
    out.write_all(end.as_bytes())
}
