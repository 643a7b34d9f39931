//! From the game's sources to the file that goes in the board's flash.

use super::Sources;
use super::sources::{PIN_FILE, TOP};
use crate::error::Result;
use crate::tool::ice40::{self, Placement};
use crate::tool::{Job, Program};

pub struct Bitstream {
    pub placement: Placement,
    /// None if the design misses the board's clock.
    pub bytes: Option<Vec<u8>>,
}

impl Bitstream {
    /// `seed` is the placer's.
    pub fn build(sources: &Sources, seed: u32) -> Result<Bitstream> {
        Program::require(&[Program::YOSYS, Program::NEXTPNR, Program::ICEPACK])?;
        let work = sources.workspace()?;
        ice40::synthesise(&work, &sources.verilog_names(), TOP, "")?;
        let placement = ice40::place_and_route(&work, seed, &["--pcf", PIN_FILE, "--asc", "nim.asc"])?;
        if !placement.mhz.is_some_and(|mhz| mhz >= ice40::CLOCK_MHZ) {
            return Ok(Bitstream { placement, bytes: None });
        }
        work.run(&Job::new(Program::ICEPACK, ["nim.asc", "nim.bin"]).making("nim.bin"))?;
        Ok(Bitstream { placement, bytes: Some(work.read("nim.bin")?) })
    }
}
