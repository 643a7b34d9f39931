//! Line plots of a sweep, as SVG.

use super::trend::log10;
use super::{Axis, Report, Series, Sweep};
use crate::text::grouped;
use askama::Template;
use itertools::Itertools;

/// Told apart with any common kind of colour blindness (Okabe and Ito's set).
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const LEFT: f64 = 62.0;
const RIGHT: f64 = 460.0;
const TOP: f64 = 36.0;
const BOTTOM: f64 = 256.0;
const LEGEND_TOP: f64 = 318.0;
const LEGEND_STEP: f64 = 20.0;
const MOST_TICKS: f64 = 7.0;
/// A longer line has no dot on each point.
const MOST_DOTS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Depth,
    Gates,
    FormulaSize,
}

impl Figure {
    /// Sizes are plotted as powers of ten.
    fn height(self, report: &Report) -> f64 {
        match self {
            Figure::Depth => report.depth.into(),
            Figure::Gates => log10(&report.gates.into()),
            Figure::FormulaSize => log10(&report.formula_size),
        }
    }

    fn tick(self, height: f64) -> String {
        match self {
            Figure::Depth => grouped(height),
            _ if height <= 4.0 => grouped(10f64.powf(height).round()),
            _ => format!("1e{height}"),
        }
    }
}

struct Curve {
    label: String,
    colour: &'static str,
    is_bound: bool,
    points: Vec<(f64, f64)>,
    legend_y: f64,
}

impl Curve {
    fn path(&self) -> String {
        self.points.iter().map(|(x, y)| format!("{x},{y}")).join(" ")
    }

    fn dots(&self) -> &[(f64, f64)] {
        if self.is_bound || self.points.len() > MOST_DOTS { &[] } else { &self.points }
    }
}

#[derive(Template)]
#[template(path = "plot.svg", escape = "html")]
pub(super) struct Plot {
    title: String,
    x_label: String,
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    curves: Vec<Curve>,
    height: f64,
}

/// Whole ticks that span the values, and a map from values to pixels.
struct Scale {
    ticks: Vec<f64>,
    pixels: (f64, f64),
}

impl Scale {
    fn new(values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Scale {
        let (low, high) = values.minmax().into_option().unwrap_or_default();
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.into_iter().find(|step| (high - low) / step <= MOST_TICKS).expect("steps grow without end");
        let (first, last) = ((low / step).floor() as i64, (high / step).ceil() as i64);
        Scale { ticks: (first..=last.max(first + 1)).map(|k| k as f64 * step).collect(), pixels }
    }

    fn pixel(&self, value: f64) -> f64 {
        let ((from, to), low, high) = (self.pixels, self.ticks[0], self.ticks[self.ticks.len() - 1]);
        (10.0 * (from + (to - from) * (value - low) / (high - low))).round() / 10.0
    }

    fn labelled(&self, label: impl Fn(f64) -> String) -> Vec<(f64, String)> {
        self.ticks.iter().map(|&tick| (self.pixel(tick), label(tick))).collect()
    }
}

impl Sweep {
    /// The plot of depth against N, or against whatever else the sweep varies.
    pub fn svg(&self) -> String {
        format!("{}\n", self.plot(Figure::Depth))
    }

    fn axis(&self) -> Axis {
        let varies = |axis: Axis| !self.reports.iter().map(|report| axis.place(report).0).all_equal();
        if self.reports.iter().any(|report| report.member.is_none()) {
            Axis::Inputs
        } else if varies(Axis::Bits) && !varies(Axis::Heaps) {
            Axis::Bits
        } else {
            Axis::Heaps
        }
    }

    /// A curve a series, at its largest other size.
    pub(super) fn plot(&self, figure: Figure) -> Plot {
        let (axis, mut curves) = (self.axis(), Vec::new());
        for (series, colour) in self.series().iter().zip(COLOURS.into_iter().cycle()) {
            curves.extend(series.curves(axis, figure, colour));
        }
        let points = || curves.iter().flat_map(|curve: &Curve| curve.points.iter().copied());
        let x_scale = Scale::new(points().map(|(x, _)| x), (LEFT, RIGHT));
        let y_scale =
            Scale::new(points().map(|(_, y)| y).chain((figure == Figure::Depth).then_some(0.0)), (BOTTOM, TOP));
        for (row, curve) in curves.iter_mut().enumerate() {
            curve.legend_y = LEGEND_TOP + LEGEND_STEP * row as f64;
            curve.points.iter_mut().for_each(|(x, y)| (*x, *y) = (x_scale.pixel(*x), y_scale.pixel(*y)));
            if curve.is_bound {
                curve.points = vec![(LEFT, curve.points[0].1), (RIGHT, curve.points[0].1)];
            }
        }
        let name = match figure {
            Figure::Depth => "Depth",
            Figure::Gates => "Gates (log scale)",
            Figure::FormulaSize => "Formula size (log scale)",
        };
        Plot {
            title: format!("{name} against {axis}"),
            x_label: format!("{axis} (log scale)"),
            x_ticks: x_scale.labelled(|tick| grouped(tick.exp2())),
            y_ticks: y_scale.labelled(|tick| figure.tick(tick)),
            height: LEGEND_TOP + LEGEND_STEP * curves.len() as f64,
            curves,
        }
    }
}

impl Series<'_> {
    /// With sizes as powers of two.
    fn curves(&self, axis: Axis, figure: Figure, colour: &'static str) -> Vec<Curve> {
        let Some((fixed, line)) = self.lines(axis).pop_last() else { return Vec::new() };
        let points =
            line.iter().map(|&(size, report)| ((size.max(1) as f64).log2(), figure.height(report))).collect_vec();
        let curve = |label, is_bound, points| Curve { label, colour, is_bound, points, legend_y: 0.0 };
        let certified = line[0].1.certified_depth.filter(|_| figure == Figure::Depth);
        let bound = certified
            .map(|depth| curve(format!("its certified bound, {depth}"), true, vec![(points[0].0, depth.into())]));
        [curve(format!("{}{}", self.name, axis.at(fixed)), false, points)].into_iter().chain(bound).collect()
    }
}
