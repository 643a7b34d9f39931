//! A bitstream turned back into Verilog, so that the very file that is flashed can be simulated.

use super::sources::{BOARD_PINS, PIN_FILE, TOP};
use crate::error::{Error, IoContext, Result, refuse};
use crate::tool::{Job, Program, Workspace};
use itertools::Itertools;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// What Verilator needs for the files that [`unpack`] writes.
pub(super) const VERILATOR_ARGUMENTS: [&str; 7] =
    ["unpacked.v", "cells.v", "-DNO_ICE40_DEFAULT_ASSIGNMENTS", "--timescale", "1ns/1ps", "-Wno-fatal", "-Wno-lint"];

/// Every iCE40 bitstream has this near its start.
const PREAMBLE: [u8; 4] = [0x7e, 0xaa, 0x99, 0x7e];
/// The flash of the board holds no more.
const MAX_BYTES: u64 = 16 << 20;

pub(super) fn unpack(bitstream: &Path) -> Result<Workspace> {
    let mut bytes = Vec::new();
    File::open(bitstream)
        .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        .trying_to(|| format!("read {}", bitstream.display()))?;
    if !bytes.windows(PREAMBLE.len()).any(|window| window == PREAMBLE) {
        refuse!("{} is not an iCE40 bitstream; make one with `nimhdl bitstream`", bitstream.display());
    }
    let work = Workspace::new()?;
    work.write("cells.v", cell_models()?)?;
    work.write("nim.bin", bytes)?;
    work.write(PIN_FILE, BOARD_PINS)?;
    work.run(&Job::new(Program::ICEUNPACK, ["nim.bin", "nim.asc"]).making("nim.asc"))?;
    let verilog =
        work.run(&Job::new(Program::ICEBOX_VLOG, ["-d", "sg48", "-n", TOP, "-c", "-p", PIN_FILE, "nim.asc"]))?;
    work.write("unpacked.v", declare_ports_once(&verilog))?;
    Ok(work)
}

/// yosys's models of the chip's cells, for the block RAM.
fn cell_models() -> Result<Vec<u8>> {
    let yosys = Program::YOSYS.find()?;
    let places = [yosys.canonicalize().unwrap_or_default(), yosys];
    let read = |program: &Path| std::fs::read(program.parent()?.join("../share/yosys/ice40/cells_sim.v")).ok();
    places.iter().find_map(|program| read(program)).ok_or_else(|| {
        Error::Tool(format!(
            "found no share/yosys/ice40/cells_sim.v beside {}; set {} to the yosys of a whole installation",
            places[1].display(),
            Program::YOSYS.variable()
        ))
    })
}

/// icebox_vlog declares one-bit ports in the header and again in the body, which Verilator refuses.
fn declare_ports_once(verilog: &str) -> String {
    let mut lines: Vec<&str> = verilog.lines().skip_while(|line| !line.starts_with("module ")).collect();
    let header = lines.first().and_then(|line| line.split_once('(')).map_or("", |(_, ports)| ports);
    let ports = header.trim_end_matches([')', ';']).split(", ").map(|port| {
        let name = port.rsplit(' ').next().unwrap_or(port);
        let (wire, register) = (format!("wire {name};"), format!("reg {name} = 0;"));
        let is_register = lines.contains(&register.as_str());
        lines.retain(|&line| line != wire && line != register);
        if is_register { format!("output reg {name} = 0") } else { port.to_string() }
    });
    let header = format!("module {TOP} ({});\n", { ports }.join(", "));
    header + &lines.iter().skip(1).join("\n")
}
