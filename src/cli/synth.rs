//! `nimhdl synth`

use super::args::DesignArgs;
use super::{Status, console};
use crate::error::Result;
use crate::text::{counted, grouped};
use crate::tool::{Measurement, Subject, Workspace, ice40, measure};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    design: DesignArgs,
    /// Place and route this many times, and give the median speed
    #[arg(long, default_value_t = 3, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=100))]
    seeds: u32,
    /// Synthesise with synth_ice40 -abc9
    #[arg(long)]
    abc9: bool,
    /// Print cells, ram_blocks, mhz and mhz_per_kcell as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let design = self.design.design()?;
        let (subject, work) = (Subject::of(&design)?, Workspace::new()?);
        let measurement = {
            let _spinner = console::spinner("synthesising, placing and routing");
            measure(&work, &subject, if self.abc9 { "-abc9" } else { "" }, self.seeds)?
        };
        match self.json {
            true => console::print_json(&measurement)?,
            false => console::print(format_args!(
                "{}, on the iCE40UP5K\n{}",
                design.arguments(),
                self.describe(&measurement)
            ))?,
        }
        Ok(Status::Done)
    }

    fn describe(&self, Measurement { cells, ram_blocks, mhz, mhz_per_kcell }: &Measurement) -> String {
        let size = format!(
            "{} of {}, {}",
            counted(cells, "logic cell"),
            grouped(ice40::LOGIC_CELLS),
            counted(ram_blocks, "block RAM")
        );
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
