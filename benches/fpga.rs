//! `--arch fpga` against hand-written Verilog and the paper's netlists, placed and routed on the iCE40UP5K.
//! Exits with status 1 if a requirement is missed. `docs/fpga.md` has the method.

use itertools::chain;
use nimhdl::Result;
use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::model::{Schedule, bit_length};
use nimhdl::text::table;
use nimhdl::tool::{Subject, Workspace, ice40, measure};
use std::process::ExitCode;

/// B and N.
type Size = (usize, usize);

const HEADLINE: Size = (8, 16);
/// The construction was tuned on the first four.
const SIZES: [Size; 7] = [(4, 20), HEADLINE, (16, 16), (8, 64), (6, 24), (12, 12), (5, 40)];
/// Pipelined, this size all but fills the chip.
const LARGEST: Size = (8, 64);
const STAGES: usize = 7;
const SEEDS: u32 = 3;

const COMBINATIONAL: [(&str, &str); 3] = [
    ("rest_plain.v", include_str!("baselines/rest_plain.v")),
    ("rest_onehot.v", include_str!("baselines/rest_onehot.v")),
    ("rest_indexed.v", include_str!("baselines/rest_indexed.v")),
];
const PIPELINED: [(&str, &str); 1] = [("rest_pipelined.v", include_str!("baselines/rest_pipelined.v"))];

/// A design, placed and routed.
struct Score {
    name: String,
    cells: u64,
    mhz: f64,
}

impl Score {
    fn of(name: &str, subject: &Subject, flags: &str) -> Result<Score> {
        let measured = measure(&Workspace::new()?, subject, flags, SEEDS)?;
        assert_eq!(measured.ram_blocks, 0, "{name} uses block RAM, which the merit does not count");
        let mhz = measured.mhz.expect("every design has a path between registers");
        let score = Score { name: format!("{name} {flags}").trim().to_string(), cells: measured.cells, mhz };
        eprintln!("{}: {}", score.name, score.columns().join(" / "));
        Ok(score)
    }

    /// A peer gets the better of yosys's two mappers.
    fn of_peer(name: &str, subject: &Subject) -> Result<Score> {
        Ok(best(vec![Score::of(name, subject, "")?, Score::of(name, subject, "-abc9")?]))
    }

    fn merit(&self) -> f64 {
        1000.0 * self.mhz / self.cells as f64
    }

    fn columns(&self) -> [String; 3] {
        [self.cells.to_string(), format!("{:.1}", self.mhz), format!("{:.1}", self.merit())]
    }
}

struct Contest {
    title: String,
    ours: Score,
    peer: Score,
}

impl Contest {
    fn ratio(&self) -> f64 {
        self.ours.merit() / self.peer.merit()
    }
}

fn best(scores: Vec<Score>) -> Score {
    scores.into_iter().max_by(|left, right| left.merit().total_cmp(&right.merit())).expect("there is a peer")
}

fn emitted(circuit: Circuit, arch: Arch, (bits, heaps): Size, pipeline: Option<usize>) -> Result<Subject> {
    Subject::of(&Design::new(Member::new(circuit, arch, bits, heaps)?, Options { pipeline, ..Options::default() })?)
}

fn hand_written(verilog: &str, (bits, heaps): Size, clocked: bool) -> Subject {
    let ports = |ports: &[(&str, usize)]| ports.iter().map(|&(name, width)| (name.to_string(), width)).collect();
    Subject {
        verilog: verilog.into(),
        module: format!("rest #(.B({bits}), .N({heaps}))"),
        clock: clocked.then(|| "clk".to_string()),
        inputs: ports(&[("prev", bits * heaps), ("board", bits * heaps)]),
        outputs: ports(&[("valid", 1), ("index", bit_length(heaps as u64)), ("value", bits)]),
    }
}

fn against_baselines(size: Size, pipeline: Option<usize>) -> Result<Contest> {
    let title = format!("{}x{}", size.0, size.1);
    eprintln!("rest at {title}");
    let baselines: &[_] = if pipeline.is_some() { &PIPELINED } else { &COMBINATIONAL };
    let peers =
        baselines.iter().map(|(name, text)| Score::of_peer(name, &hand_written(text, size, pipeline.is_some())));
    let peer = best(peers.collect::<Result<_>>()?);
    Ok(Contest { title, ours: Score::of("fpga", &emitted(Circuit::REST, Arch::Fpga, size, pipeline)?, "")?, peer })
}

/// `shootout` is compared on a smaller board: the paper's takes minutes to build for the chip at the headline size.
fn against_paper(circuit: Circuit) -> Result<Contest> {
    let size = if circuit.schedule().is_some() { (4, 8) } else { HEADLINE };
    let title = format!("{circuit}, {}x{}", size.0, size.1);
    eprintln!("{title}");
    let peer = Score::of_peer("paper", &emitted(circuit, Arch::Paper, size, None)?)?;
    Ok(Contest { title, ours: Score::of("fpga", &emitted(circuit, Arch::Fpga, size, None)?, "")?, peer })
}

fn show(heading: &str, contests: &[Contest]) {
    let header = ["", "cells", "MHz", "merit", "best peer", "cells", "MHz", "merit", "ratio"];
    let row = |contest: &Contest| {
        let (ours, peer, ratio) = (&contest.ours, &contest.peer, format!("{:.2}", contest.ratio()));
        chain!([contest.title.clone()], ours.columns(), [peer.name.clone()], peer.columns(), [ratio]).collect()
    };
    println!("{heading}\n{}\n", table(&header, contests.iter().map(row).collect()));
}

fn mean_ratio(contests: &[Contest]) -> f64 {
    contests.iter().map(Contest::ratio).product::<f64>().powf(1.0 / contests.len() as f64)
}

fn main() -> Result<ExitCode> {
    let combinational: Vec<_> = SIZES.iter().map(|&size| against_baselines(size, None)).collect::<Result<_>>()?;
    show("rest --arch fpga. Merit is MHz for each 1,000 logic cells.", &combinational);

    let sizes = SIZES.into_iter().filter(|&size| size != LARGEST);
    let pipelined: Vec<_> = sizes.clone().map(|size| against_baselines(size, Some(STAGES))).collect::<Result<_>>()?;
    show(&format!("rest --arch fpga --pipeline {STAGES}"), &pipelined);
    let (_, headline) = sizes.zip(&pipelined).find(|(size, _)| *size == HEADLINE).expect("it is one of the sizes");

    let circuits: Vec<_> = Circuit::all(2, Schedule::All).into_iter().map(against_paper).collect::<Result<_>>()?;
    show("--arch fpga against --arch paper", &circuits);
    let shootout = Score::of("shootout", &emitted(Circuit::Shootout(Schedule::All), Arch::Fpga, HEADLINE, None)?, "")?;

    let ratios = combinational.iter().chain(&pipelined).chain(&circuits).map(Contest::ratio);
    let requirements = [
        ("combinational, geometric mean of the ratios".to_string(), mean_ratio(&combinational), 1.5),
        ("pipelined, geometric mean of the ratios".to_string(), mean_ratio(&pipelined), 2.0),
        ("least ratio".to_string(), ratios.fold(f64::INFINITY, f64::min), 1.0),
        (format!("pipelined at {}, MHz", headline.title), headline.ours.mhz, 100.0),
        (format!("shootout at {} in {} cells, MHz", headline.title, shootout.cells), shootout.mhz, ice40::CLOCK_MHZ),
    ];
    let rows = requirements.iter().map(|(what, measured, least)| {
        let verdict = if measured >= least { "met" } else { "MISSED" };
        vec![what.clone(), format!("{measured:.2}"), least.to_string(), verdict.to_string()]
    });
    println!("{}", table(&["", "measured", "required", ""], rows.collect()));
    let all_met = requirements.iter().all(|(_, measured, least)| measured >= least);
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
