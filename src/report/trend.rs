//! What a series shows about growth. It is evidence, not a proof for all sizes.

use super::{Report, Series};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use std::collections::BTreeMap;
use std::fmt;

/// Two points fit any trend.
const FEWEST_SIZES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Heaps,
    Bits,
    /// Of a user's files.
    Inputs,
}

impl Axis {
    /// A report's size along this axis, and the size that is held fixed.
    pub(super) fn place(self, report: &Report) -> (usize, Option<usize>) {
        match self {
            Axis::Heaps => (report.heaps.unwrap_or(0), report.bits),
            Axis::Bits => (report.bits.unwrap_or(0), report.heaps),
            Axis::Inputs => (report.inputs, None),
        }
    }

    /// " at B=16"
    pub(super) fn at(self, fixed: Option<usize>) -> String {
        fixed.map_or(String::new(), |size| {
            format!(" at {}={size}", if self == Axis::Heaps { Axis::Bits } else { Axis::Heaps })
        })
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Axis::Heaps => "N",
            Axis::Bits => "B",
            Axis::Inputs => "the number of inputs",
        })
    }
}

/// Each has the least and the greatest depth that was judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthTrend {
    TooFewSizes,
    /// Along this axis, whatever the other size is.
    Constant(u32, u32),
    Grows(u32, u32),
    /// It changes, but is no deeper at the largest size than at the smallest.
    Varies(u32, u32),
}

/// The slopes of log size against log N, B or inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exponents {
    pub gates: f64,
    pub wires: f64,
    pub formula_size: f64,
    /// The sizes that were fitted, and the other size.
    pub from: usize,
    pub to: usize,
    pub fixed: Option<usize>,
}

/// Reports in order of size, and their sizes.
pub(super) type Line<'a> = Vec<(usize, &'a Report)>;

impl<'a> Series<'a> {
    /// For each value of the other size, in order, the reports along `axis`.
    pub(super) fn lines(&self, axis: Axis) -> BTreeMap<Option<usize>, Line<'a>> {
        let mut lines: BTreeMap<_, Line> = BTreeMap::new();
        for &report in self.reports.iter().sorted_by_key(|report| axis.place(report).0) {
            let (size, fixed) = axis.place(report);
            lines.entry(fixed).or_default().push((size, report));
        }
        lines
    }

    /// B=1 and N=1 are left out: they are shallower.
    pub fn depth_trend(&self, axis: Axis) -> DepthTrend {
        let is_judged = |(_, report): &(usize, &Report)| report.bits != Some(1) && report.heaps != Some(1);
        let lines = self.lines(axis).into_values().map(|line| line.into_iter().filter(is_judged).collect_vec());
        let depths = lines
            .filter(has_enough_sizes)
            .map(|line| line.iter().map(|(_, report)| report.depth).collect_vec())
            .collect_vec();
        match depths.iter().flatten().copied().minmax().into_option() {
            None => DepthTrend::TooFewSizes,
            Some((low, high)) if depths.iter().all(|line| line.iter().all_equal()) => DepthTrend::Constant(low, high),
            Some((low, high)) if depths.iter().any(|line| line.last() > line.first()) => DepthTrend::Grows(low, high),
            Some((low, high)) => DepthTrend::Varies(low, high),
        }
    }

    /// Least squares over the larger half of the sizes, at the largest other size.
    pub fn exponents(&self, axis: Axis) -> Option<Exponents> {
        let (fixed, line) = self.lines(axis).into_iter().rfind(|(_, line)| has_enough_sizes(line))?;
        let sizes = line.iter().map(|&(size, _)| size).dedup().collect_vec();
        let (from, to) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
        let fit = |figure: fn(&Report) -> BigUint| {
            let larger = line.iter().filter(|&&(size, _)| size >= from);
            slope(&larger.map(|&(size, report)| ((size as f64).log10(), log10(&figure(report)))).collect_vec())
        };
        let (gates, wires) = (fit(|report| report.gates.into()), fit(|report| report.wires.into()));
        Some(Exponents { gates, wires, formula_size: fit(|report| report.formula_size.clone()), from, to, fixed })
    }
}

fn has_enough_sizes(line: &Line) -> bool {
    line.iter().map(|(size, _)| size).dedup().count() >= FEWEST_SIZES
}

fn slope(points: &[(f64, f64)]) -> f64 {
    let mean_x = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let covariance: f64 = points.iter().map(|(x, y)| (x - mean_x) * (y - points[0].1)).sum();
    covariance / points.iter().map(|(x, _)| (x - mean_x).powi(2)).sum::<f64>() + 0.0
}

/// Also of numbers too large for a float. 0 counts as 1.
pub(super) fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    (number >> dropped).to_f64().unwrap_or(1.0).max(1.0).log10() + dropped as f64 * 2f64.log10()
}
