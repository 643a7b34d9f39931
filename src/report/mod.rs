//! Depth and size: of one design in a [`Report`], and across sizes in a [`Sweep`].

mod csv;
mod html;
mod plot;
mod sweep;
mod text;
mod trend;

pub use sweep::{Grid, Series, Sweep};
pub use trend::{Axis, DepthTrend, Exponents};

use crate::analysis::{Counting, Layering, Levels, StageGraph, StageSize, formula_sizes};
use crate::design::{Design, Source};
use crate::families::{Arch, Certificate, Member};
use crate::model::Schedule;
use crate::netlist::{Gate, Names, Netlist, bits_of};
use crate::pass::without_luts;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use std::fmt::Display;

/// The figures of one design. It serialises as `report --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The design, as a command line names it.
    pub name: String,
    pub circuit: String,
    #[serde(skip)]
    pub member: Option<Member>,
    pub arch: Option<Arch>,
    #[serde(rename = "B")]
    pub bits: Option<usize>,
    #[serde(rename = "N")]
    pub heaps: Option<usize>,
    pub j: Option<usize>,
    pub schedule: Option<Schedule>,
    pub pipeline: Option<usize>,
    pub inputs: usize,
    pub outputs: usize,
    pub registers: usize,
    /// Of the paper's formulas, in its convention: NOT counts.
    pub depth: u32,
    /// Of the whole netlist, with NOT free.
    pub and_or_depth: u32,
    #[serde(serialize_with = "digits")]
    pub formula_size: BigUint,
    #[serde(serialize_with = "digits")]
    pub max_output_size: BigUint,
    pub gates: u64,
    pub wires: u64,
    pub max_fanin: usize,
    pub luts: Option<usize>,
    pub lut_levels: Option<u32>,
    pub certified_depth: Option<u32>,
    pub network: NetworkSize,
    /// Empty if no bound applies.
    pub bounds: Vec<Bound>,
    /// Only from [`Report::detailed`].
    #[serde(flatten)]
    pub detail: Option<Detail>,
}

/// The threshold network that `emit --format network` writes, beside the one that the paper compiles from the trees.
#[derive(Clone, Debug, Serialize)]
pub struct NetworkSize {
    pub layers: u32,
    pub gates: u64,
    pub paper_layers: u32,
    #[serde(serialize_with = "digits")]
    pub paper_gates: BigUint,
    pub certified_layers: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bound {
    pub figure: &'static str,
    #[serde(serialize_with = "digits")]
    pub actual: BigUint,
    #[serde(serialize_with = "digits")]
    pub at_most: BigUint,
    pub holds: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Detail {
    pub stages: Vec<Stage>,
    /// From an input to an output, by the names in the Verilog.
    pub critical_path: Vec<String>,
    /// Pairs of positions in `stages`, of which the first feeds the second.
    #[serde(skip)]
    pub links: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Stage {
    #[serde(flatten)]
    pub size: StageSize,
    /// Of its deepest net, counted from the inputs.
    pub depth: u32,
    pub and_or_depth: u32,
    /// Its share of the trees' nodes.
    #[serde(serialize_with = "digits")]
    pub formula_size: BigUint,
}

/// As a string, because JSON readers round numbers above 2^53.
fn digits<S: Serializer>(number: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl Bound {
    fn new(figure: &'static str, actual: impl Into<BigUint>, at_most: impl Into<BigUint>) -> Bound {
        let (actual, at_most) = (actual.into(), at_most.into());
        Bound { figure, holds: actual <= at_most, actual, at_most }
    }
}

impl Report {
    pub fn new(design: &Design) -> Report {
        Report::measure(design, false)
    }

    /// With the figures by stage and the critical path.
    pub fn detailed(design: &Design) -> Report {
        Report::measure(design, true)
    }

    pub fn within_bounds(&self) -> bool {
        self.bounds.iter().all(|bound| bound.holds)
    }

    fn measure(design: &Design, detailed: bool) -> Report {
        let (netlist, member) = (&design.netlist, design.source.member());
        let formulas = netlist.formulas();
        let levels = [Counting::EveryGate, Counting::NotIsFree].map(|counting| Levels::new(netlist, counting));
        let (depth, and_or_depth) = (levels[0].deepest(formulas.iter().copied()), levels[1].deepest(netlist.roots()));
        let (sizes, stages) = (formula_sizes(netlist, &formulas), StageGraph::new(netlist));
        let luts = Some(netlist.nets().filter(|&net| matches!(netlist.gate(net), Gate::Lut(_))).count())
            .filter(|&luts| luts > 0);
        let layering = Layering::new(&without_luts(netlist));

        let as_built = member.filter(|_| design.split_depths.is_none() && design.latency() == 0);
        let certificate = as_built.and_then(Member::certificate);
        let bounds = match &certificate {
            Some(certificate) => vec![
                Bound::new("depth", depth, certificate.depth),
                Bound::new("formula size", sizes.total.clone(), certificate.formula_size.clone()),
                Bound::new("largest formula", sizes.largest.clone(), certificate.single_size.clone()),
                Bound::new("network layers", layering.layers, certificate.network_layers()),
            ],
            None if as_built.is_some_and(|member| member.arch == Arch::Shallow) => {
                vec![Bound::new("AND/OR depth", and_or_depth, Member::SHALLOW_DEPTH)]
            }
            None => Vec::new(),
        };
        Report {
            name: design.arguments(),
            circuit: match &design.source {
                Source::File(file) => file.path.to_string_lossy().into_owned(),
                source => source.name(),
            },
            member,
            arch: member.map(|member| member.arch),
            bits: member.map(|member| member.bits),
            heaps: member.map(|member| member.heaps),
            j: member.and_then(|member| member.circuit.j()),
            schedule: member.and_then(|member| member.circuit.schedule()),
            pipeline: design.options.pipeline,
            inputs: bits_of(netlist.inputs()).count(),
            outputs: bits_of(netlist.outputs()).count(),
            registers: netlist.registers().len(),
            depth,
            and_or_depth,
            gates: stages.stages.iter().map(|stage| stage.gates).sum(),
            wires: netlist.wire_count() as u64,
            max_fanin: stages.stages.iter().map(|stage| stage.max_fanin).max().unwrap_or(0),
            luts,
            lut_levels: luts.map(|_| and_or_depth),
            certified_depth: certificate.as_ref().map(|certificate| certificate.depth),
            network: NetworkSize {
                layers: layering.layers,
                gates: layering.gates,
                paper_layers: 2 * depth + 2,
                paper_gates: (2 * depth + 1) * &sizes.total + formulas.len(),
                certified_layers: certificate.as_ref().map(Certificate::network_layers),
            },
            bounds,
            detail: detailed.then(|| detail(netlist, &design.module, stages, &levels, &sizes.by_stage)),
            formula_size: sizes.total,
            max_output_size: sizes.largest,
        }
    }
}

fn detail(netlist: &Netlist, module: &str, graph: StageGraph, levels: &[Levels; 2], sizes: &[BigUint]) -> Detail {
    let links = graph.links(netlist).into_keys().collect();
    let empty = |size| Stage { size, depth: 0, and_or_depth: 0, formula_size: BigUint::ZERO };
    let mut stages: Vec<Stage> = graph.stages.into_iter().map(empty).collect();
    for (((_, nets), position), size) in netlist.stages().zip(graph.positions).zip(sizes) {
        let stage = &mut stages[position];
        stage.depth = stage.depth.max(levels[0].deepest(nets.clone()));
        stage.and_or_depth = stage.and_or_depth.max(levels[1].deepest(nets));
        stage.formula_size += size;
    }
    let (names, path) = (Names::new(netlist, module), levels[0].critical_path(netlist, &netlist.formulas()));
    Detail { stages, critical_path: path.into_iter().map(|net| names.of(net).to_string()).collect(), links }
}
