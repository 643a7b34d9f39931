//! A Graphviz drawing: every gate, clustered by stage, or one box a stage when that would be unreadable.

use super::Out;
use crate::analysis::StageGraph;
use crate::design::Design;
use crate::netlist::{Gate, Names, Netlist, bit_names, bits_of};
use crate::text::{counted, one_line};
use itertools::Itertools;
use std::io::{Result, Write};

const MAX_NETS_DRAWN: usize = 400;
const MAX_WIRES_DRAWN: usize = 1000;

pub(super) fn write(design: &Design, out: &mut Out) -> Result<()> {
    let netlist = &design.netlist;
    for line in design.header(" --format dot") {
        writeln!(out, "// {line}")?;
    }
    writeln!(out, "digraph \"{}\" {{\n    rankdir=LR;", design.module)?;
    writeln!(out, "    graph [fontname=Helvetica]; node [fontname=Helvetica, shape=box]; edge [fontname=Helvetica];")?;
    let stages = StageGraph::new(netlist);
    match netlist.net_count() <= MAX_NETS_DRAWN && netlist.wire_count() <= MAX_WIRES_DRAWN {
        true => gates(netlist, &Names::new(netlist, &design.module), &stages, out)?,
        false => boxes(netlist, &stages, out)?,
    }
    writeln!(out, "}}")
}

/// Lines of any text as one quoted label. Graphviz acts on backslashes and on entities.
fn label(lines: &[&str]) -> String {
    let escaped = |line: &&str| one_line(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("label=\"{}\"", lines.iter().map(escaped).join("\\n"))
}

fn gates(netlist: &Netlist, names: &Names, stages: &StageGraph, out: &mut Out) -> Result<()> {
    let mut pins = vec![String::new(); netlist.net_count()];
    bits_of(netlist.inputs()).zip(bit_names(netlist.inputs())).for_each(|(bit, name)| pins[bit] = name);
    let stage_of = stages.stage_of_nets(netlist);
    for (number, stage) in stages.stages.iter().enumerate() {
        writeln!(
            out,
            "    subgraph cluster_{number} {{\n        {}; style=rounded; color=gray;",
            label(&[&stage.name])
        )?;
        for net in netlist.nets().filter(|&net| stage_of[net] == number) {
            let attributes = match netlist.gate(net) {
                Gate::Input => format!("{}, shape=plain", label(&[&pins[net]])),
                Gate::Register => format!("{}, style=filled", label(&["register", names.of(net)])),
                Gate::Not => format!("{}, shape=ellipse", label(&["NOT"])),
                gate => label(&[&gate.to_string(), names.of(net)]),
            };
            writeln!(out, "        n{} [{attributes}];", net.index())?;
        }
        writeln!(out, "    }}")?;
    }
    for net in netlist.nets() {
        netlist.operands(net).try_for_each(|operand| writeln!(out, "    n{} -> n{};", operand.index(), net.index()))?;
    }
    for register in netlist.registers() {
        writeln!(
            out,
            "    n{} -> n{} [style=dashed, constraint=false];",
            register.next.index(),
            register.state.index()
        )?;
    }
    for (number, (bit, name)) in bits_of(netlist.outputs()).zip(bit_names(netlist.outputs())).enumerate() {
        writeln!(out, "    o{number} [{}, shape=plain]; n{} -> o{number};", label(&[&name]), bit.index())?;
    }
    Ok(())
}

fn boxes(netlist: &Netlist, stages: &StageGraph, out: &mut Out) -> Result<()> {
    for (number, stage) in stages.stages.iter().enumerate() {
        writeln!(out, "    s{number} [{}];", label(&[&stage.name, &counted(stage.gates, "gate")]))?;
    }
    for ((from, to), wires) in stages.links(netlist) {
        writeln!(out, "    s{from} -> s{to} [{}];", label(&[&counted(wires, "wire")]))?;
    }
    let stage_of = stages.stage_of_nets(netlist);
    for (from, to) in
        netlist.registers().iter().map(|register| (stage_of[register.next], stage_of[register.state])).unique()
    {
        writeln!(out, "    s{from} -> s{to} [style=dashed, constraint=false];")?;
    }
    let bits = bits_of(netlist.outputs());
    writeln!(out, "    outputs [{}, shape=plain];", label(&[&counted(bits.count(), "output bit")]))?;
    bits_of(netlist.outputs())
        .map(|bit| stage_of[bit])
        .unique()
        .try_for_each(|from| writeln!(out, "    s{from} -> outputs;"))
}
