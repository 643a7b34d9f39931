//! A sweep as one self-contained page.

use super::plot::{Figure, Plot};
use super::text::{CAVEAT, Cells};
use super::{Detail, Report, Series, Sweep};
use crate::text::{counted, one_line};
use askama::Template;

/// Of the stage diagram, in pixels: one box under another, with arcs to their left.
const ROW: usize = 40;
const BOX_LEFT: usize = 110;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    within_bounds: bool,
    members: String,
    sections: Vec<Section>,
    plots: [Plot; 3],
    table: Cells,
}

struct Section {
    name: String,
    findings: Vec<String>,
    /// A bound's cells, and the member that comes closest to it.
    bounds: Vec<([String; 4], String)>,
    diagram: Option<Diagram>,
}

struct Diagram {
    member: String,
    /// Each stage's middle, name and figures.
    boxes: Vec<(usize, String, String)>,
    arcs: Vec<String>,
    height: usize,
    path: String,
}

impl Sweep {
    /// Each series gets a diagram of its largest [`detailed`](Report::detailed) report.
    pub fn html(&self) -> String {
        let page = Page {
            within_bounds: self.within_bounds(),
            members: counted(self.reports.len(), "member"),
            sections: self.series().iter().map(section).collect(),
            plots: [Figure::Depth, Figure::Gates, Figure::FormulaSize].map(|figure| self.plot(figure)),
            table: self.cells(),
        };
        format!("{page}\n")
    }
}

fn section(series: &Series) -> Section {
    let size = |report: &Report| format!("B={}, N={}", report.bits.unwrap_or(0), report.heaps.unwrap_or(0));
    let detailed = series.reports.iter().filter_map(|&report| Some((report, report.detail.as_ref()?)));
    Section {
        name: series.name.clone(),
        findings: series.findings(),
        bounds: series.tightest_bounds().into_iter().map(|(report, bound)| (bound.cells(), size(report))).collect(),
        diagram: detailed.max_by_key(|(report, _)| report.gates).map(|(report, detail)| diagram(report, detail)),
    }
}

fn diagram(report: &Report, detail: &Detail) -> Diagram {
    let middle = |row: usize| ROW * row + ROW / 2;
    let stage_box = |(row, stage): (usize, &super::Stage)| {
        let name = one_line(&stage.size.name).chars().take(16).collect();
        (middle(row), name, format!("{}, depth {}", counted(stage.size.gates, "gate"), stage.depth))
    };
    let arc = |&(from, to): &(usize, usize)| {
        let bulge = (BOX_LEFT as f64 * 1.25 * (from.abs_diff(to) as f64 / detail.stages.len() as f64).sqrt()).round();
        let (start, end, side) = (middle(from) + 5, middle(to) - 5, BOX_LEFT as f64 - bulge);
        format!("M{BOX_LEFT} {start}C{side} {start} {side} {end} {BOX_LEFT} {end}")
    };
    Diagram {
        member: one_line(&report.name),
        boxes: detail.stages.iter().enumerate().map(stage_box).collect(),
        arcs: detail.links.iter().map(arc).collect(),
        height: ROW * detail.stages.len(),
        path: detail.path(),
    }
}
