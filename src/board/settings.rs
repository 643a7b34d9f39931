//! What is on the chip: the size of the game and the circuits that play it.

use crate::analysis::{Counting, Levels};
use crate::design::{Design, Options};
use crate::error::{Result, refuse};
use crate::families::{Arch, Circuit, Member};
use crate::model::{Schedule, Selector, largest};
use crate::pass::Inputs;
use crate::text::{counted, grouped};
use crate::tool::ice40;
use clap::ValueEnum;
use std::fmt;

/// The iCEBreaker's clock.
pub const CLOCK_HZ: u64 = (ice40::CLOCK_MHZ * 1e6) as u64;

/// A selector deeper than this many LUTs is cut by registers, to meet the clock.
const LUT_LEVELS_A_CYCLE: u32 = 8;
/// The paper's gates are wide, so there the depth in LUTs follows the size of the board.
const PAPER_BITS_A_CYCLE: usize = 192;

/// Which circuits find the machine's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// rest whenever its promise is known to hold, and recurrent otherwise
    #[default]
    Auto,
    /// The scan alone
    Recurrent,
    /// The rollouts alone
    Shootout,
    /// The nim-sum selector alone
    Bouton,
}

impl Engine {
    /// The circuit that can answer from any board.
    pub fn general(self) -> Circuit {
        match self {
            Engine::Auto | Engine::Recurrent => Circuit::Recurrent,
            Engine::Shootout => Circuit::Shootout(Schedule::All),
            Engine::Bouton => Circuit::Selector(Selector::Bouton),
        }
    }

    pub fn circuits(self) -> impl Iterator<Item = Circuit> {
        [self.general()].into_iter().chain((self == Engine::Auto).then_some(Circuit::REST))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Engine::Auto { "auto" } else { self.general().name() })
    }
}

/// A game that exists: the constructor refuses the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    pub bits: usize,
    pub heaps: usize,
    pub engine: Engine,
    pub arch: Arch,
}

impl Settings {
    pub fn new(bits: usize, heaps: usize, engine: Engine, arch: Arch) -> Result<Settings> {
        let settings = Settings { bits, heaps, engine, arch };
        for circuit in engine.circuits() {
            settings.member(circuit)?.check_size()?;
        }
        if settings.longest_rollouts() > CLOCK_HZ.into() {
            refuse!(
                "at B={bits}, N={heaps} shootout can take {} cycles for one move, and the limit is {}, one second; \
                 lower --B or choose another --engine",
                grouped(settings.longest_rollouts()),
                grouped(CLOCK_HZ)
            );
        }
        Ok(settings)
    }

    pub fn member(self, circuit: Circuit) -> Result<Member> {
        // Only `rest` has a shallow form, so the scan beside it stays the paper's.
        let is_beside_shallow = self.arch == Arch::Shallow && self.engine == Engine::Auto && circuit != Circuit::REST;
        Member::new(circuit, if is_beside_shallow { Arch::Paper } else { self.arch }, self.bits, self.heaps)
    }

    /// One of the engine's circuits as it goes on the chip.
    pub fn design(self, circuit: Circuit) -> Result<Design> {
        let member = self.member(circuit)?;
        let ranks = match (circuit, self.arch) {
            (Circuit::Selector(_), Arch::Fpga) => {
                let netlist = member.build()?;
                let depth = Levels::new(&netlist, Counting::NotIsFree).deepest(netlist.roots());
                (depth.saturating_sub(1) / LUT_LEVELS_A_CYCLE) as usize
            }
            (Circuit::Selector(_), _) => ((self.bits * self.heaps - 1) / PAPER_BITS_A_CYCLE).min(4),
            _ => 0,
        };
        let pipeline = (ranks > 0).then_some(ranks);
        Design::new(member, Options { pipeline, inputs: Inputs::Steady, ..Options::default() })
    }

    /// The most cycles that the engine spends on rollouts for one position.
    pub fn longest_rollouts(self) -> u128 {
        let fullest = || vec![largest(self.bits); self.heaps];
        self.engine.general().schedule().map_or(0, |schedule| schedule.ticks(&fullest(), self.bits))
    }

    /// The board of a bare `new`.
    pub fn starter(self) -> Vec<u64> {
        let heaps = if self.bits < 3 { [largest(self.bits); 3] } else { [3, 4, 5] };
        heaps.into_iter().take(self.heaps).collect()
    }

    /// Refuses a board that this game cannot hold.
    pub fn check_board(self, board: &[u64]) -> Result<()> {
        let Settings { bits, heaps, .. } = self;
        if !(1..=heaps).contains(&board.len()) {
            refuse!("that is {}, and this game has N={heaps}; give from 1 to {heaps}", counted(board.len(), "heap"));
        }
        if let Some(heap) = board.iter().find(|&&heap| heap > largest(bits)) {
            refuse!("a heap of {heap} is too big for this game, which has B={bits}; give at most {}", largest(bits));
        }
        Ok(())
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Settings> {
        let field = |key: &str| text.split(' ').find_map(|word| word.strip_prefix(key));
        let (bits, heaps) = (field("B=")?.parse().ok()?, field("N=")?.parse().ok()?);
        let (engine, arch) = (Engine::from_str(field("engine=")?, false), Arch::from_str(field("arch=")?, false));
        Settings::new(bits, heaps, engine.ok()?, arch.ok()?).ok()
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "B={} N={} engine={} arch={}", self.bits, self.heaps, self.engine, self.arch)
    }
}
