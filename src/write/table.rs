//! The node table that `read::table` reads back, a node a line.

use super::{Out, put};
use crate::design::Design;
use crate::netlist::{Gate, Names, Net, Port, legalised};
use crate::read::table::{FORMAT, NodeRow, Op, PortRow, VERSION};
use serde::Serialize;
use serde_json::json;
use std::io::{Result, Write};

pub(super) fn write(design: &Design, out: &mut Out) -> Result<()> {
    let netlist = &design.netlist;
    let number = |net: Net| net.index() as u32;
    let port_row = |port: &Port| PortRow {
        name: port.name.clone(),
        shape: port.shape,
        bits: port.bits.iter().copied().map(number).collect(),
    };
    writeln!(out, "{{\n\"format\": \"{FORMAT}\",\n\"version\": {VERSION},")?;
    writeln!(out, "\"notes\": {},\n\"clock\": {},", json!(design.notes()), json!(netlist.clock()))?;
    for (key, ports) in [("inputs", netlist.inputs()), ("outputs", netlist.outputs())] {
        rows(out, key, ports.iter().map(port_row))?;
        put!(out, ",\n");
    }
    if !netlist.roots().eq(netlist.formulas()) {
        writeln!(out, "\"formulas\": {},", json!(netlist.formulas().into_iter().map(number).collect::<Vec<_>>()))?;
    }
    let mut labels = vec![None; netlist.net_count()];
    netlist.labels().rev().for_each(|(net, label)| labels[net] = Some(label));
    // Where two labels clash, the name that settled it is kept, so that the Verilog comes out the same.
    let names = Names::new(netlist, &design.module);
    let name = |net, label: String| if legalised(&label) == names.of(net) { label } else { names.of(net).to_string() };
    let mut registers = netlist.registers().iter();
    let nets = netlist
        .stages()
        .flat_map(|(stage, nets)| nets.enumerate().map(move |(k, net)| (net, (k == 0).then_some(stage))));
    let nodes = nets.map(|(net, stage)| NodeRow {
        op: match netlist.gate(net) {
            Gate::Input => Op::Input,
            Gate::Register => {
                let register = registers.next().expect("each register node has its register");
                Op::Register { next: number(register.next), init: register.init }
            }
            Gate::Const(value) => Op::Const(value),
            Gate::Not => Op::Not,
            Gate::And => Op::And,
            Gate::Or => Op::Or,
            Gate::Lut(table) => Op::Lut(table),
        },
        operands: netlist.operands(net).map(number).collect(),
        name: labels[net].map_or("".into(), |label| name(net, label.to_string()).into()),
        stage: stage.map(String::from),
    });
    rows(out, "nodes", nodes)?;
    out.write_all(b"\n}\n")
}

fn rows(out: &mut Out, key: &str, rows: impl Iterator<Item = impl Serialize>) -> Result<()> {
    put!(out, "\"", key, "\": [");
    for (position, row) in rows.enumerate() {
        put!(out, if position == 0 { "\n" } else { ",\n" });
        serde_json::to_writer(&mut *out, &row)?;
    }
    out.write_all(b"\n]")
}
