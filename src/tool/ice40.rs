//! yosys and nextpnr for the iCE40UP5K in its SG48 package.

use super::{Job, Program, Workspace};
use crate::error::{Result, refuse};
use crate::text::{counted, grouped};
use serde::Deserialize;
use std::collections::BTreeMap;

pub const LOGIC_CELLS: u64 = 5280;
pub const PINS: usize = 39;
pub const CLOCK_MHZ: f64 = 12.0;

/// What [`synthesise`] writes.
pub const NETLIST: &str = "synthesised.json";

/// `flags` go to `synth_ice40`. All names are ours, and plain.
pub fn synthesise(work: &Workspace, sources: &[&str], top: &str, flags: &str) -> Result<()> {
    // Newer yosys leaves $scopeinfo cells, which nextpnr cannot place.
    let script = format!(
        "read_verilog {}; synth_ice40 {flags} -top {top}; delete t:$scopeinfo; write_json {NETLIST}",
        sources.join(" ")
    );
    work.run(&Job::new(Program::YOSYS, ["-q", "-p", &script]).making(NETLIST)).map(drop)
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub cells: u64,
    pub ram_blocks: u64,
    /// None if no path leads from one register to another.
    pub mhz: Option<f64>,
}

/// "367 logic cells of 5,280, 0 block RAMs"
pub fn usage(cells: u64, ram_blocks: u64) -> String {
    format!("{} of {}, {}", counted(cells, "logic cell"), grouped(LOGIC_CELLS), counted(ram_blocks, "block RAM"))
}

#[derive(Deserialize)]
struct Report {
    fmax: BTreeMap<String, Clock>,
    utilization: BTreeMap<String, Count>,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct Count {
    used: u64,
}

/// Places and routes [`NETLIST`], whether or not it meets [`CLOCK_MHZ`]. A design that does not fit is refused.
/// `arguments` are further options, such as `--pcf` and `--asc`.
pub fn place_and_route(work: &Workspace, seed: u32, arguments: &[&str]) -> Result<Placement> {
    let report = format!("report-{seed}.json");
    let common = format!(
        "--up5k --package sg48 --json {NETLIST} --freq {CLOCK_MHZ} --timing-allow-fail --seed {seed} --report {report}"
    );
    let job = Job::new(Program::NEXTPNR, common.split(' ').chain(arguments.iter().copied())).making(&report);
    let (status, log) = work.attempt(&job)?;
    if let Some((kind, needed, available)) =
        log.lines().filter_map(demand).find(|(_, needed, available)| needed > available)
    {
        refuse!(
            "the design does not fit the iCE40UP5K: it needs {} {kind} and there are {}; choose a smaller --B or --N",
            grouped(needed),
            grouped(available)
        );
    }
    work.check(&job, status, &log)?;
    let Ok(Report { fmax, utilization }) = serde_json::from_slice(&work.read(&report)?) else {
        return Err(job.failure("wrote a report that cannot be read", &log));
    };
    let used = |kind: &str| utilization.get(kind).map_or(0, |count| count.used);
    let mhz = fmax.values().map(|clock| clock.achieved).reduce(f64::min);
    Ok(Placement { cells: used("ICESTORM_LC"), ram_blocks: used("ICESTORM_RAM"), mhz })
}

/// Reads a line such as `Info: ICESTORM_LC: 6012/ 5280 113%`.
fn demand(line: &str) -> Option<(&'static str, u64, u64)> {
    let kinds = [("ICESTORM_LC:", "logic cells"), ("ICESTORM_RAM:", "block RAMs")];
    let (kind, numbers) = kinds.into_iter().find_map(|(key, kind)| Some((kind, line.split_once(key)?.1)))?;
    let (needed, rest) = numbers.split_once('/')?;
    Some((kind, needed.trim().parse().ok()?, rest.split_whitespace().next()?.parse().ok()?))
}
