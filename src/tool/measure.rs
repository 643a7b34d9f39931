//! The cost and speed of a bare circuit on the iCE40, measured between registers.

use super::{Program, Workspace, ice40};
use crate::design::Design;
use crate::error::{Result, refuse};
use crate::netlist::{Names, Port};
use crate::text::grouped;
use crate::write::Format;
use askama::Template;
use rayon::prelude::*;

/// Beyond this, synthesis would take minutes only to find that the circuit does not fit.
const MAX_WIRES: usize = 1_000_000;
/// The harness takes three pins for itself.
const OUTPUT_PINS: usize = ice40::PINS - 3;

/// A Verilog module to measure.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub verilog: Vec<u8>,
    /// Its name, with any parameters: `rest #(.B(8), .N(16))`.
    pub module: String,
    pub clock: Option<String>,
    /// Each port's Verilog identifier and width.
    pub inputs: Vec<(String, usize)>,
    pub outputs: Vec<(String, usize)>,
}

impl Subject {
    pub fn of(design: &Design) -> Result<Subject> {
        let netlist = &design.netlist;
        if netlist.wire_count() > MAX_WIRES {
            refuse!(
                "the design does not fit the iCE40UP5K: it has {} wires, for {} logic cells; choose a smaller one",
                grouped(netlist.wire_count()),
                grouped(ice40::LOGIC_CELLS)
            );
        }
        let Names { inputs, outputs, clock, .. } = Names::new(netlist, &design.module);
        let widths = |names: Vec<String>, ports: &[Port]| {
            names.into_iter().zip(ports.iter().map(|port| port.bits.len())).collect()
        };
        Ok(Subject {
            verilog: design.bytes(Format::Verilog)?,
            module: design.module.clone(),
            clock,
            inputs: widths(inputs, netlist.inputs()),
            outputs: widths(outputs, netlist.outputs()),
        })
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Measurement {
    /// Logic cells, with a register on each output and without the harness's shift registers.
    pub cells: u64,
    pub ram_blocks: u64,
    /// The median over the seeds. None if no output depends on a register or an input.
    pub mhz: Option<f64>,
    /// The figure of merit: MHz for each 1,000 cells.
    pub mhz_per_kcell: Option<f64>,
}

#[derive(Template)]
#[template(path = "harness.v", escape = "none")]
struct Harness<'a> {
    name: &'a str,
    module: &'a str,
    connections: Vec<String>,
    input_bits: usize,
    output_bits: usize,
    shifts_out: bool,
}

/// Synthesises with `flags` for `synth_ice40`, then places and routes with seeds 1 to `seeds`.
pub fn measure(work: &Workspace, subject: &Subject, flags: &str, seeds: u32) -> Result<Measurement> {
    Program::require(&[Program::YOSYS, Program::NEXTPNR])?;
    let mut connections: Vec<String> = subject.clock.iter().map(|clock| format!(".{clock}(clk)")).collect();
    let mut connect = |bus: &str, ports: &mut dyn Iterator<Item = &(String, usize)>| {
        ports.fold(0, |low, (name, width)| {
            connections.push(format!(".{name}({bus}[{low} +: {width}])"));
            low + width
        })
    };
    let input_bits = connect("frames", &mut subject.inputs.iter());
    let output_bits = connect("move", &mut subject.outputs.iter().rev());
    let shifts_out = output_bits > OUTPUT_PINS;
    let overhead = (input_bits + if shifts_out { output_bits } else { 0 }) as u64;
    if overhead > ice40::LOGIC_CELLS {
        refuse!(
            "the design does not fit the iCE40UP5K: its ports alone need {} logic cells and there are {}; choose a smaller one",
            grouped(overhead),
            grouped(ice40::LOGIC_CELLS)
        );
    }
    let name = if subject.module == "harness" { "outer_harness" } else { "harness" };
    let harness = Harness { name, module: &subject.module, connections, input_bits, output_bits, shifts_out };
    work.write("all.v", [&subject.verilog, harness.to_string().as_bytes()].concat())?;
    ice40::synthesise(work, &["all.v"], name, flags)?;

    let placements: Vec<_> = (1..=seeds.max(1))
        .into_par_iter()
        .map(|seed| ice40::place_and_route(work, seed, &[]))
        .collect::<Result<_>>()?;
    let mut speeds: Vec<f64> = placements.iter().filter_map(|placement| placement.mhz).collect();
    speeds.sort_by(f64::total_cmp);
    let median = speeds.get(speeds.len() / 2).map(|upper| f64::midpoint(*upper, speeds[(speeds.len() - 1) / 2]));
    let cells = placements[0].cells.saturating_sub(overhead);
    let rounded = |number: f64| (100.0 * number).round() / 100.0;
    Ok(Measurement {
        cells,
        ram_blocks: placements[0].ram_blocks,
        mhz: median.map(rounded),
        mhz_per_kcell: median.filter(|_| cells > 0).map(|mhz| rounded(1000.0 * mhz / cells as f64)),
    })
}
