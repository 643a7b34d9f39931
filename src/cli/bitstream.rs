//! `nimhdl bitstream`

use super::game_args::GameArgs;
use super::{Status, console};
use crate::board::{Bitstream, Sources};
use crate::error::{Error, Result};
use crate::text::counted;
use crate::tool::ice40::{CLOCK_MHZ, usage};
use crate::tool::{OutputFile, write_folder};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The bitstream to write
    #[arg(short, long, value_name = "FILE", default_value = "nim.bin")]
    output: PathBuf,
    /// Also drive a 7-segment Pmod on connector 1A
    #[arg(long)]
    seven_segment: bool,
    /// The seed of the placer
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    seed: u32,
    /// Only write the design's Verilog and pin file to this folder, which needs no tool
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "seed"])]
    sources: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let sources = || Sources::new(self.game.settings(&[])?, self.seven_segment);
        if let Some(folder) = &self.sources {
            return write_sources(&sources()?, folder);
        }
        let output = OutputFile::create(&self.output)?;
        let built = sources().and_then(|sources| {
            let _spinner = console::spinner("synthesising, placing and routing");
            Ok((sources.settings, Bitstream::build(&sources, self.seed)?))
        });
        let (settings, Bitstream { placement, bytes }) = built.map_err(|error| match self.older() {
            Some(older) => Error::Invalid(format!("{error}\n{older}")),
            None => error,
        })?;
        let mhz = placement.mhz.unwrap_or(0.0);
        console::print(format_args!(
            "The game with {settings}, on the iCEBreaker\n  {}\n  {mhz:.2} MHz, and the board runs at {CLOCK_MHZ}",
            usage(placement.cells, placement.ram_blocks),
        ))?;
        let Some(bytes) = bytes else {
            console::note(format_args!(
                "Timing failed: {mhz:.2} MHz is below {CLOCK_MHZ}, so no bitstream was written; \
                 choose a smaller --B or --N, another --engine or another --seed."
            ));
            self.older().inspect(|older| console::note(older));
            return Ok(Status::CheckFailed);
        };
        output.commit_bytes(&bytes)?;
        console::print(format_args!("Wrote {}", self.output.display()))?;
        Ok(Status::Done)
    }

    fn older(&self) -> Option<String> {
        self.output.is_file().then(|| format!("An older {} remains, unchanged.", self.output.display()))
    }
}

fn write_sources(sources: &Sources, folder: &Path) -> Result<Status> {
    write_folder(folder, &sources.files)?;
    console::print(format_args!("Wrote {} to {}", counted(sources.files.len(), "file"), folder.display()))?;
    Ok(Status::Done)
}
