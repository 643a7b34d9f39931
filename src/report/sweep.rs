//! Many designs measured on every core, and grouped into families.

use super::{Axis, Report};
use crate::design::{Design, Options, Source};
use crate::error::{Error, Result, refuse};
use crate::families::{Arch, Circuit, MAX_WIRES, Member};
use crate::text::{counted, grouped};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use std::ops::RangeInclusive;

const MAX_MEMBERS: usize = 200_000;
/// Of all members together: a few minutes of work.
const MAX_SWEEP_WIRES: u64 = 100 * MAX_WIRES;

/// Every combination of these.
pub struct Grid {
    pub circuits: Vec<Circuit>,
    pub archs: Vec<Arch>,
    pub bits: Vec<RangeInclusive<usize>>,
    pub heaps: Vec<RangeInclusive<usize>>,
}

impl Grid {
    /// The members, and a note on each kind that does not exist. A size past a limit is refused.
    pub fn members(&self) -> Result<(Vec<Member>, Vec<String>)> {
        let count = |ranges: &[RangeInclusive<usize>]| ranges.iter().map(|range| range.size_hint().0).sum::<usize>();
        for (bits, heaps) in iproduct!(&self.bits, &self.heaps) {
            Member::new(Circuit::REST, Arch::Paper, *bits.start(), *heaps.start())?;
            Member::new(Circuit::REST, Arch::Paper, *bits.end(), *heaps.end())?;
        }
        let asked = (self.circuits.len() * self.archs.len() * count(&self.bits)).saturating_mul(count(&self.heaps));
        if asked > MAX_MEMBERS {
            refuse!(
                "the sweep has {}, past the limit of {}; list fewer sizes, such as --N 2,4,8,16",
                counted(asked, "member"),
                grouped(MAX_MEMBERS)
            );
        }
        let sizes = |ranges: &[RangeInclusive<usize>]| ranges.iter().cloned().flatten().sorted().dedup().collect_vec();
        let (bits, heaps) = (sizes(&self.bits), sizes(&self.heaps));
        let (mut members, mut notes, mut first_refusal) = (Vec::new(), Vec::new(), None);
        for (&circuit, &arch) in
            iproduct!(&self.circuits, &self.archs).unique_by(|(circuit, arch)| format!("{circuit}{arch}"))
        {
            let (existing, refusals): (Vec<Member>, Vec<Error>) = iproduct!(&bits, &heaps)
                .map(|(&bits, &heaps)| Member::new(circuit, arch, bits, heaps))
                .partition_result();
            members.extend(existing);
            notes.extend(refusals.first().map(|why| {
                format!("Left out {} of {circuit} --arch {arch}: {why}", counted(refusals.len(), "member"))
            }));
            first_refusal = first_refusal.or(refusals.into_iter().next());
        }
        if let Some(refusal) = first_refusal.filter(|_| members.is_empty()) {
            return Err(refusal);
        }
        let wires = members.iter().rev().map(|member| Ok(member.check_size()?.wires)).sum::<Result<u64>>()?;
        if wires > MAX_SWEEP_WIRES {
            refuse!(
                "the sweep would build about {} wires, past the limit of {}; list fewer sizes, such as --N 2,4,8,16",
                grouped(wires),
                grouped(MAX_SWEEP_WIRES)
            );
        }
        Ok((members, notes))
    }
}

/// Reports in the order asked for. It prints as a table and a verdict.
pub struct Sweep {
    pub reports: Vec<Report>,
}

/// One circuit in one architecture at several sizes, or all of a user's files.
pub struct Series<'a> {
    pub name: String,
    pub reports: Vec<&'a Report>,
}

impl Sweep {
    /// `measure` is [`Report::new`] or [`Report::detailed`], or something that calls one. It runs on every core.
    pub fn measure(sources: &[Source], options: &Options, measure: impl Fn(&Design) -> Report + Sync) -> Result<Sweep> {
        let report = |source: &Source| Ok(measure(&Design::new(source.clone(), options.clone())?));
        let reports: Vec<Result<Report>> = match sources {
            [only] => vec![report(only)],
            _ => sources.par_iter().with_max_len(1).map(report).collect(),
        };
        Ok(Sweep { reports: reports.into_iter().collect::<Result<_>>()? })
    }

    pub fn within_bounds(&self) -> bool {
        self.reports.iter().all(Report::within_bounds)
    }

    pub fn series(&self) -> Vec<Series<'_>> {
        let mut all: Vec<Series> = Vec::new();
        for report in &self.reports {
            let name = report
                .member
                .map_or("the files".to_string(), |member| format!("{} --arch {}", member.circuit, member.arch));
            match all.iter_mut().rfind(|series| series.name == name) {
                Some(series) => series.reports.push(report),
                None => all.push(Series { name, reports: vec![report] }),
            }
        }
        all
    }
}

impl Series<'_> {
    pub fn axes(&self) -> &'static [Axis] {
        if self.reports[0].member.is_some() { &[Axis::Heaps, Axis::Bits] } else { &[Axis::Inputs] }
    }
}
