//! The options with which commands name a circuit.

use crate::design::{Design, Options, Source};
use crate::error::{Result, refuse};
use crate::families::{Arch, Circuit, Member};
use crate::model::Schedule;
use crate::read::CircuitFile;
use crate::text::one_line;
use itertools::Itertools;
use std::path::{Path, PathBuf};

pub const DEFAULT_BITS: usize = 8;
pub const DEFAULT_HEAPS: usize = 16;

#[derive(Clone, clap::Args)]
pub struct CircuitArgs {
    /// rest, target, multihead, policy, bouton, recurrent, shootout, or a .blif or .json file
    #[arg(default_value = "rest", value_hint = clap::ValueHint::FilePath)]
    pub circuit: PathBuf,
    /// Bits a heap [default: 8]
    #[arg(
        long = "B",
        visible_alias = "bits",
        alias = "b",
        short = 'B',
        value_name = "BITS",
        allow_negative_numbers = true
    )]
    pub bits: Option<usize>,
    /// Heaps [default: 16]
    #[arg(
        long = "N",
        visible_alias = "heaps",
        alias = "n",
        short = 'N',
        value_name = "HEAPS",
        allow_negative_numbers = true
    )]
    pub heaps: Option<usize>,
    /// For policy: take 2^J from a heap [default: 0]
    #[arg(long, alias = "J", allow_negative_numbers = true)]
    pub j: Option<usize>,
    /// For shootout: when to stop [default: all]
    #[arg(long, ignore_case = true)]
    pub schedule: Option<Schedule>,
    /// How the circuit is built [default: paper]
    #[arg(long, ignore_case = true)]
    pub arch: Option<Arch>,
}

impl CircuitArgs {
    /// The built-in circuit that is named; None for a file.
    pub fn built_in(&self) -> Result<Option<Circuit>> {
        let circuit = built_in(&self.circuit, self.j.unwrap_or(0), self.schedule.unwrap_or_default())?;
        let sized = [("--B", self.bits.is_some()), ("--N", self.heaps.is_some()), ("--arch", self.arch.is_some())];
        check_options_apply(circuit.as_slice(), &sized, self.j.is_some(), self.schedule.is_some())?;
        Ok(circuit)
    }

    pub fn source(&self) -> Result<Source> {
        let Some(circuit) = self.built_in()? else { return Ok(CircuitFile::read(&self.circuit)?.into()) };
        let (bits, heaps) = (self.bits.unwrap_or(DEFAULT_BITS), self.heaps.unwrap_or(DEFAULT_HEAPS));
        Ok(Member::new(circuit, self.arch.unwrap_or_default(), bits, heaps)?.into())
    }
}

/// The built-in circuit of that name; None for the path of a circuit file.
pub fn built_in(name: &Path, j: usize, schedule: Schedule) -> Result<Option<Circuit>> {
    match Circuit::named(name.to_string_lossy().trim(), j, schedule) {
        None if !CircuitFile::is_named_like_one(name) => refuse!(
            "there is no circuit \"{}\"; choose {}, or a file that ends in .blif or .json",
            one_line(&name.to_string_lossy()),
            Circuit::all(j, schedule).map(Circuit::name).iter().join(", ")
        ),
        circuit => Ok(circuit),
    }
}

/// Refuses an option that none of `circuits` takes. Each of `sized` is for every built-in circuit.
pub fn check_options_apply(circuits: &[Circuit], sized: &[(&str, bool)], j: bool, schedule: bool) -> Result<()> {
    if let Some((option, _)) = sized.iter().find(|&&(_, given)| given && circuits.is_empty()) {
        refuse!("{option} is for the built-in circuits, and a file is taken as it is; leave {option} out");
    }
    if j && circuits.iter().all(|circuit| circuit.j().is_none()) {
        refuse!("--j is for the circuit policy; name that circuit or leave --j out");
    }
    if schedule && circuits.iter().all(|circuit| circuit.schedule().is_none()) {
        refuse!("--schedule is for the circuit shootout; name that circuit or leave --schedule out");
    }
    Ok(())
}

/// Refuses to write over the file that the circuit is read from.
pub fn check_not_overwritten(circuit: &Path, output: &Path) -> Result<()> {
    if CircuitFile::is_named_like_one(circuit)
        && circuit.canonicalize().is_ok_and(|read| output.canonicalize().is_ok_and(|written| read == written))
    {
        refuse!("{} is the circuit's own file, and would be overwritten; choose another -o", output.display());
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct MaxFanin(Option<usize>);

impl std::str::FromStr for MaxFanin {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<MaxFanin, &'static str> {
        match text.eq_ignore_ascii_case("unlimited") {
            true => Ok(MaxFanin(None)),
            false => {
                text.parse().map(|limit| MaxFanin(Some(limit))).map_err(|_| "give a number from 2 up, or unlimited")
            }
        }
    }
}

#[derive(Clone, clap::Args)]
pub struct PassArgs {
    /// Add that many ranks of registers: a new input every cycle, its answer STAGES cycles later
    #[arg(long, value_name = "STAGES")]
    pub pipeline: Option<usize>,
    /// Split gates with more operands [default: 12 for BLIF, else unlimited]
    #[arg(long, value_name = "K|unlimited")]
    pub max_fanin: Option<MaxFanin>,
}

impl PassArgs {
    pub fn options(&self, default_max_fanin: Option<usize>) -> Options {
        let max_fanin = self.max_fanin.map_or(default_max_fanin, |MaxFanin(limit)| limit);
        Options { max_fanin, pipeline: self.pipeline, ..Options::default() }
    }
}

#[derive(Clone, clap::Args)]
pub struct DesignArgs {
    #[command(flatten)]
    pub circuit: CircuitArgs,
    #[command(flatten)]
    pub passes: PassArgs,
    /// The module's name [default: the circuit's, or the stem of its file]
    #[arg(long, value_name = "NAME")]
    pub module: Option<String>,
}

impl DesignArgs {
    pub fn design(&self) -> Result<Design> {
        self.design_with(None)
    }

    pub fn design_with(&self, default_max_fanin: Option<usize>) -> Result<Design> {
        let options = Options { module: self.module.clone(), ..self.passes.options(default_max_fanin) };
        Design::new(self.circuit.source()?, options)
    }
}
