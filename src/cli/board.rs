//! `nimhdl board`

use super::game_args::GameArgs;
use super::{Status, console};
use crate::board::{PseudoTerminal, SimulatedBoard, Sources};
use crate::error::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Run this bitstream, unpacked, in place of the Verilog
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    bitstream: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut board = {
            let _spinner = console::spinner("building the simulation");
            match &self.bitstream {
                Some(path) => SimulatedBoard::of_bitstream(path)?,
                None => SimulatedBoard::of_sources(&Sources::new(self.game.settings(&[])?, false)?)?,
            }
        };
        let terminal = PseudoTerminal::new()?;
        let path = terminal.path();
        console::print(&path)?;
        console::note(format_args!(
            "The simulated board runs until Ctrl-C. In another terminal: nimhdl play --port {path}"
        ));
        match terminal.serve(&mut board)? {}
    }
}
