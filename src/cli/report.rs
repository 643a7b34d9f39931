//! `nimhdl report`

use super::args::{self, DEFAULT_BITS, DEFAULT_HEAPS, PassArgs};
use super::numbers::Sizes;
use super::{Status, console};
use crate::design::Source;
use crate::error::{Result, refuse};
use crate::families::{Arch, MAX_BITS};
use crate::model::Schedule;
use crate::read::{CircuitFile, ending};
use crate::report::{Grid, Report, Sweep};
use crate::tool::OutputFile;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Built-in circuits, such as rest,bouton, or the .blif and .json files of a family
    #[arg(default_value = "rest", value_name = "CIRCUIT", value_hint = clap::ValueHint::FilePath)]
    circuits: Vec<PathBuf>,
    /// Bits a heap: 8, 4,8,16 or 1..16 [default: 8]
    #[arg(long = "B", visible_alias = "bits", alias = "b", short = 'B', value_name = "BITS")]
    bits: Option<Sizes>,
    /// Heaps: 16, 4,16,64 or 2..256 [default: 16]
    #[arg(long = "N", visible_alias = "heaps", alias = "n", short = 'N', value_name = "HEAPS")]
    heaps: Option<Sizes>,
    /// For policy: one or several [default: 0]
    #[arg(long, alias = "J")]
    j: Option<Sizes>,
    /// For shootout: one or both [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    schedule: Vec<Schedule>,
    /// One or several [default: paper]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    arch: Vec<Arch>,
    #[command(flatten)]
    passes: PassArgs,
    /// Give an array with one object a member
    #[arg(long)]
    json: bool,
    /// Write a .csv, .json, .html, .svg or .txt file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Json,
    Csv,
    Html,
    Svg,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (form, sources) = (self.form()?, self.sources()?);
        let output = self.output.as_deref().map(OutputFile::create).transpose()?;
        let detailed = sources.len() == 1 || matches!(form, Form::Json | Form::Html);
        let bar = console::progress(sources.len() as u64, "measuring");
        let sweep = Sweep::measure(&sources, &self.passes.options(None), |design| {
            let report = if detailed { Report::detailed(design) } else { Report::new(design) };
            bar.inc(1);
            report
        })?;
        drop(bar);

        match output {
            Some(output) => {
                output.commit_bytes(&match form {
                    Form::Text => format!("{sweep}\n").into_bytes(),
                    Form::Json => format!("{}\n", console::json(&sweep.reports)).into_bytes(),
                    Form::Csv => sweep.csv(),
                    Form::Html => sweep.html().into_bytes(),
                    Form::Svg => sweep.svg().into_bytes(),
                })?;
                console::print(if sources.len() > 1 { sweep.verdict() } else { sweep.to_string() })?;
            }
            None if self.json => {
                console::print_json(&sweep.reports)?;
                if sources.len() > 1 || !sweep.within_bounds() {
                    console::note(sweep.verdict());
                }
            }
            None => console::print(&sweep)?,
        }
        Ok(Status::of_check(sweep.within_bounds()))
    }

    fn form(&self) -> Result<Form> {
        let Some(path) = &self.output else { return Ok(if self.json { Form::Json } else { Form::Text }) };
        let named = match ending(path).as_str() {
            "txt" => Some(Form::Text),
            "json" => Some(Form::Json),
            "csv" => Some(Form::Csv),
            "html" | "htm" => Some(Form::Html),
            "svg" => Some(Form::Svg),
            _ => None,
        };
        match (named, self.json) {
            (Some(form), false) => Ok(form),
            (None | Some(Form::Json | Form::Text), true) => Ok(Form::Json),
            (Some(_), true) => refuse!("--json and the ending of {} ask for two forms; leave one out", path.display()),
            (None, false) => refuse!(
                "the name {} does not tell the form; end it in .csv, .json, .html, .svg or .txt",
                path.display()
            ),
        }
    }

    /// Commas separate names, except in the name of a file that exists.
    fn names(&self) -> Vec<PathBuf> {
        let split = |name: &PathBuf| match name.to_str().filter(|_| !name.is_file()) {
            Some(list) => list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(PathBuf::from).collect(),
            None => vec![name.clone()],
        };
        self.circuits.iter().flat_map(split).collect()
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let sizes = |given: &Option<Sizes>, default| {
            given.clone().map_or_else(|| vec![default..=default], |Sizes(ranges)| ranges)
        };
        let js = sizes(&self.j, 0).into_iter().flat_map(|range| range.take(MAX_BITS));
        let (mut circuits, mut files) = (Vec::new(), Vec::new());
        for name in self.names() {
            let variants = itertools::iproduct!(js.clone(), or_default(&self.schedule));
            match variants
                .map(|(j, schedule)| args::built_in(&name, j, schedule))
                .collect::<Result<Option<Vec<_>>>>()?
            {
                Some(variants) => circuits.extend(itertools::Itertools::dedup(variants.into_iter())),
                None => files.push(name),
            }
        }
        if circuits.is_empty() && files.is_empty() {
            refuse!("no circuit is named; name one, such as rest");
        }
        let sized = [("--B", self.bits.is_some()), ("--N", self.heaps.is_some()), ("--arch", !self.arch.is_empty())];
        args::check_options_apply(&circuits, &sized, self.j.is_some(), !self.schedule.is_empty())?;
        let grid = Grid {
            circuits,
            archs: or_default(&self.arch),
            bits: sizes(&self.bits, DEFAULT_BITS),
            heaps: sizes(&self.heaps, DEFAULT_HEAPS),
        };
        let (members, notes) = grid.members()?;
        notes.iter().for_each(console::note);
        let read = |path: &PathBuf| {
            self.output.iter().try_for_each(|output| args::check_not_overwritten(path, output))?;
            CircuitFile::read(path).map(Source::from)
        };
        members.into_iter().map(|member| Ok(member.into())).chain(files.iter().map(read)).collect()
    }
}

fn or_default<T: Clone + Default>(given: &[T]) -> Vec<T> {
    if given.is_empty() { vec![T::default()] } else { given.to_vec() }
}
