//! `nimhdl synth`

use super::args::DesignArgs;
use super::verify::{Report, Timeout};
use super::{Status, console};
use crate::error::Result;
use crate::netlist::Netlist;
use crate::prove::Proofs;
use crate::text::counted;
use crate::tool::{MAPPED_LATENCY, Measurement, Subject, Workspace, ice40, mapped, measure};

#[derive(clap::Args)]
#[command(mut_arg("timeout", |timeout| timeout.requires("verify")))]
pub struct Args {
    #[command(flatten)]
    design: DesignArgs,
    /// Place and route this many times, and give the median speed
    #[arg(long, default_value_t = 3, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=100))]
    seeds: u32,
    /// Synthesise with synth_ice40 -abc9
    #[arg(long)]
    abc9: bool,
    /// Prove yosys's mapped netlist equal to the source
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    timeout: Timeout,
    /// Print cells, ram_blocks, mhz and mhz_per_kcell as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Results<'a> {
    #[serde(flatten)]
    measurement: &'a Measurement,
    #[serde(skip_serializing_if = "Option::is_none")]
    verify: Option<&'a Report>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let design = self.design.design()?;
        let (subject, work) = (Subject::of(&design)?, Workspace::new()?);
        let measurement = {
            let _spinner = console::spinner("synthesising, placing and routing");
            measure(&work, &subject, if self.abc9 { "-abc9" } else { "" }, self.seeds)?
        };
        let proof = self.verify.then(|| self.prove_mapping(&work, &design.netlist)).transpose()?;
        if self.json {
            console::print_json(&Results { measurement: &measurement, verify: proof.as_ref() })?;
        } else {
            console::print(format_args!("{}, on the iCE40UP5K\n{}", design.arguments(), self.describe(&measurement)))?;
            proof.iter().try_for_each(|proof| console::print(proof.describe()))?;
        }
        Ok(proof.map_or(Status::Done, |proof| proof.status))
    }

    fn prove_mapping(&self, work: &Workspace, source: &Netlist) -> Result<Report> {
        let mut proofs = Proofs::of_pair(source, &mapped(work, source)?, MAPPED_LATENCY)?;
        let mut theorem = proofs.theorems().remove(0);
        (theorem.name, theorem.says) = ("mapped", "the cells that yosys chose compute what the source does");
        Ok(Report::new(&theorem, self.timeout.prove(&mut proofs, &theorem)))
    }

    fn describe(&self, Measurement { cells, ram_blocks, mhz, mhz_per_kcell }: &Measurement) -> String {
        let size = ice40::usage(*cells, *ram_blocks);
        match mhz.zip(*mhz_per_kcell) {
            Some((mhz, merit)) => {
                format!(
                    "  {size}\n  {mhz} MHz, the median of {}\n  {merit} MHz per 1,000 cells",
                    counted(self.seeds, "placement")
                )
            }
            None => format!("  {size}\n  no speed: its outputs are constant"),
        }
    }
}
