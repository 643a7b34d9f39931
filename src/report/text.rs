//! Reports in words and tables. The page shows the same sentences and cells.

use super::trend::log10;
use super::{Axis, Bound, DepthTrend, Detail, Exponents, Report, Series, Sweep};
use crate::families::Arch;
use crate::text::{counted, grouped, one_line, table};
use itertools::Itertools;
use num_bigint::BigUint;
use std::fmt::{self, Display};

pub(super) const CAVEAT: &str = "A sweep is evidence, not a proof for all sizes.";
/// A longer critical path is shown by its two ends.
const MAX_PATH_SHOWN: usize = 60;

/// A header and rows of cells.
pub(super) type Cells = (Vec<&'static str>, Vec<Vec<String>>);

/// Every digit while that is readable, then "3.1e70".
fn readable(number: &BigUint) -> String {
    if number.bits() <= 100 {
        return grouped(number);
    }
    let magnitude = log10(number);
    format!("{:.1}e{}", (10f64.powf(magnitude.fract() + 1.0)).floor() / 10.0, magnitude.floor())
}

fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".to_string(), |value| value.to_string())
}

impl Bound {
    pub(super) fn cells(&self) -> [String; 4] {
        let verdict = if self.holds { "holds" } else { "BROKEN" };
        [self.figure.to_string(), readable(&self.actual), readable(&self.at_most), verdict.to_string()]
    }
}

impl Detail {
    pub(super) fn cells(&self) -> Cells {
        let row = |stage: &super::Stage| {
            let size = &stage.size;
            let counts = [stage.depth.into(), stage.and_or_depth.into(), size.gates, size.wires, size.max_fanin as u64];
            [one_line(&size.name)]
                .into_iter()
                .chain(counts.map(grouped))
                .chain([readable(&stage.formula_size)])
                .collect()
        };
        (
            vec!["stage", "depth", "AND/OR", "gates", "wires", "fan-in", "formula size"],
            self.stages.iter().map(row).collect(),
        )
    }

    pub(super) fn path(&self) -> String {
        let (path, half) = (&self.critical_path, MAX_PATH_SHOWN / 2);
        match path.len().checked_sub(MAX_PATH_SHOWN) {
            None | Some(0) => path.join(" → "),
            Some(more) => {
                format!("{} → ({} more) → {}", path[..half].join(" → "), grouped(more), path[half + more..].join(" → "))
            }
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n", one_line(&self.name))?;
        let network = &self.network;
        let in_layers = |gates: String, layers: u32| format!("{gates} gates in {}", counted(layers, "layer"));
        let figures = [
            ("depth", Some(grouped(self.depth))),
            ("AND/OR depth", self.luts.is_none().then(|| grouped(self.and_or_depth))),
            ("LUTs", self.luts.map(grouped)),
            ("LUT levels", self.lut_levels.map(grouped)),
            ("formula size", Some(readable(&self.formula_size))),
            ("gates", Some(grouped(self.gates))),
            ("wires", Some(grouped(self.wires))),
            ("largest fan-in", Some(grouped(self.max_fanin))),
            ("registers", (self.registers > 0).then(|| grouped(self.registers))),
            ("threshold network", Some(in_layers(grouped(network.gates), network.layers))),
            (
                "paper's network",
                self.luts.is_none().then(|| in_layers(readable(&network.paper_gates), network.paper_layers)),
            ),
        ];
        for (figure, value) in figures {
            value.map_or(Ok(()), |value| writeln!(f, "  {figure:<19}{value}"))?;
        }
        if let Some(detail) = &self.detail {
            let (header, rows) = detail.cells();
            writeln!(f, "\n{}\n\nCritical path: {}", table(&header, rows), detail.path())?;
        }
        if self.bounds.is_empty() {
            return write!(f, "\nNo certified bound applies.");
        }
        let source = if self.arch == Some(Arch::Paper) { "certified" } else { "promised" };
        let rows = self.bounds.iter().map(|bound| bound.cells().to_vec()).collect();
        write!(f, "\n{}", table(&["bound", "actual", source, "verdict"], rows))
    }
}

impl DepthTrend {
    pub fn describe(self, axis: Axis) -> String {
        match self {
            DepthTrend::TooFewSizes => "too few sizes".to_string(),
            DepthTrend::Constant(low, high) if low == high => format!("constant at {low}"),
            DepthTrend::Constant(low, high) => format!("constant, at {low} to {high} by the other size"),
            DepthTrend::Grows(low, high) => format!("grows with {axis}, from {low} to {high}"),
            DepthTrend::Varies(low, high) => format!("varies between {low} and {high}, without growing"),
        }
    }
}

impl Series<'_> {
    /// For each bound, the member that comes closest to it, or breaks it most.
    pub(super) fn tightest_bounds(&self) -> Vec<(&Report, &Bound)> {
        let all = || self.reports.iter().flat_map(|&report| report.bounds.iter().map(move |bound| (report, bound)));
        let slack = |(_, bound): &(&Report, &Bound)| (bound.holds, log10(&bound.at_most) - log10(&bound.actual));
        let tightest = |figure| {
            all()
                .filter(|(_, bound)| bound.figure == figure)
                .reduce(|best, next| if slack(&next) <= slack(&best) { next } else { best })
        };
        all().map(|(_, bound)| bound.figure).unique().filter_map(tightest).collect()
    }

    /// The verdict, a sentence a line.
    pub fn findings(&self) -> Vec<String> {
        let depth = |&axis: &Axis| format!("depth along {axis}: {}", self.depth_trend(axis).describe(axis));
        let growth = |&axis: &Axis| {
            let Exponents { gates, wires, formula_size, from, to, fixed } = self.exponents(axis)?;
            let exponents = format!("gates {gates:.2}, wires {wires:.2}, formula size {formula_size:.2}");
            Some(format!("growth exponents in {axis}: {exponents} (fitted on {from} to {to}{})", axis.at(fixed)))
        };
        let bounds = self.tightest_bounds();
        let broken = bounds.iter().filter(|(_, bound)| !bound.holds).map(|(report, bound)| {
            let [figure, actual, at_most, _] = bound.cells();
            format!("BROKEN: {figure} is {actual} in {}, and the bound is {at_most}", report.name)
        });
        let held = match bounds.first() {
            None => Some("no certified bound applies".to_string()),
            Some((_, Bound { figure, actual, at_most, .. })) => bounds
                .iter()
                .all(|(_, bound)| bound.holds)
                .then(|| format!("every bound holds in every member; {figure} reaches {actual} of {at_most}")),
        };
        self.axes().iter().map(depth).chain(self.axes().iter().filter_map(growth)).chain(broken).chain(held).collect()
    }
}

impl Sweep {
    /// One row a report. A column with nothing in it is left out.
    pub(super) fn cells(&self) -> Cells {
        type Cell = fn(&Report) -> String;
        let columns: [(&str, Cell); 15] = [
            ("circuit", |report| {
                report.member.map_or_else(|| one_line(&report.circuit), |member| member.circuit.to_string())
            }),
            ("arch", |report| or_dash(report.arch)),
            ("B", |report| or_dash(report.bits)),
            ("N", |report| or_dash(report.heaps)),
            ("inputs", |report| or_dash(report.member.is_none().then(|| grouped(report.inputs)))),
            ("depth", |report| grouped(report.depth)),
            ("certified", |report| or_dash(report.certified_depth)),
            ("AND/OR", |report| grouped(report.and_or_depth)),
            ("formula size", |report| readable(&report.formula_size)),
            ("gates", |report| grouped(report.gates)),
            ("wires", |report| grouped(report.wires)),
            ("fan-in", |report| grouped(report.max_fanin)),
            ("LUTs", |report| or_dash(report.luts.map(grouped))),
            ("registers", |report| or_dash((report.registers > 0).then(|| grouped(report.registers)))),
            ("bounds", |report| {
                or_dash((!report.bounds.is_empty()).then(|| if report.within_bounds() { "hold" } else { "BROKEN" }))
            }),
        ];
        let (header, cells): (Vec<_>, Vec<Cell>) =
            columns.into_iter().filter(|(_, cell)| self.reports.iter().any(|report| cell(report) != "-")).unzip();
        (header, self.reports.iter().map(|report| cells.iter().map(|cell| cell(report)).collect()).collect())
    }

    pub fn verdict(&self) -> String {
        let judged = |series: &Series| {
            format!(
                "Verdict on {} ({})\n  {}",
                series.name,
                counted(series.reports.len(), "member"),
                series.findings().join("\n  ")
            )
        };
        format!("{}\n{CAVEAT}", self.series().iter().map(judged).join("\n"))
    }
}

/// One report in full; several as a table and a verdict.
impl Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let [only] = &self.reports[..] {
            return only.fmt(f);
        }
        let (header, rows) = self.cells();
        write!(f, "{}\n\n{}", table(&header, rows), self.verdict())
    }
}
