//! The options with which commands describe the game.

use super::args::{DEFAULT_BITS, DEFAULT_HEAPS};
use crate::board::{Engine, Settings};
use crate::error::Result;
use crate::families::Arch;
use crate::model::bit_length;

#[derive(Clone, clap::Args)]
#[group(id = "game")]
pub struct GameArgs {
    /// Bits a heap [default: 8]
    #[arg(long = "B", visible_alias = "bits", alias = "b", short = 'B', allow_negative_numbers = true)]
    bits: Option<usize>,
    /// The most heaps in a game [default: 16]
    #[arg(long = "N", visible_alias = "heaps", alias = "n", short = 'N', allow_negative_numbers = true)]
    heaps: Option<usize>,
    /// The circuits that find the machine's moves [default: auto]
    #[arg(long, ignore_case = true)]
    engine: Option<Engine>,
    /// How they are built [default: fpga]
    #[arg(long, ignore_case = true)]
    arch: Option<Arch>,
}

impl GameArgs {
    /// Where B or N is not given, its default grows to hold `board`.
    pub fn settings(&self, board: &[u64]) -> Result<Settings> {
        let bits = board.iter().map(|&heap| bit_length(heap)).fold(DEFAULT_BITS, usize::max);
        self.or(bits, board.len().max(DEFAULT_HEAPS), Engine::Auto, Arch::Fpga)
    }

    /// Whether every option that is given agrees with `settings`.
    pub fn agree_with(&self, settings: Settings) -> bool {
        self.or(settings.bits, settings.heaps, settings.engine, settings.arch).is_ok_and(|asked| asked == settings)
    }

    fn or(&self, bits: usize, heaps: usize, engine: Engine, arch: Arch) -> Result<Settings> {
        let (bits, heaps) = (self.bits.unwrap_or(bits), self.heaps.unwrap_or(heaps));
        Settings::new(bits, heaps, self.engine.unwrap_or(engine), self.arch.unwrap_or(arch))
    }
}
