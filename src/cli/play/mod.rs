//! `nimhdl play`

mod table;
mod typed;

use super::game_args::GameArgs;
use super::numbers::{self, Board};
use super::{Status, console};
use crate::board::{self, Opponent, Side, Tally};
use crate::error::{Result, refuse};
use crate::text::{counted, grouped};
use itertools::Itertools;
use std::time::Duration;
use table::Table;

#[derive(clap::Args)]
#[command(after_help = typed::HELP)]
pub struct Args {
    /// A board's serial port, or auto to find it [default: play the netlist in the built-in simulator]
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    port: Option<String>,
    /// The heaps to start from [default: 3,4,5]
    #[arg(long, value_name = "HEAPS", allow_hyphen_values = true)]
    board: Option<Board>,
    /// Who begins
    #[arg(long, value_name = "SIDE", default_value = "you", ignore_case = true)]
    first: Side,
    #[command(flatten)]
    game: GameArgs,
    /// Play this many random games, and check every reply against the model
    #[arg(long, value_name = "GAMES", value_parser = numbers::count, conflicts_with_all = ["board", "first"])]
    self_test: Option<u64>,
    /// For --self-test [default: 1]
    #[arg(long, requires = "self_test", value_parser = numbers::number)]
    seed: Option<u64>,
    /// How long to wait for each line from the port
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "port", value_parser = numbers::seconds)]
    timeout: Duration,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.self_test == Some(0) {
            refuse!("--self-test 0 would check nothing; give 1 game or more");
        }
        let (mut machine, place) = self.opponent()?;
        let name = format!("{place} ({})", machine.settings());
        if let Some(games) = self.self_test {
            return self_test(&mut *machine, &name, games, self.seed.unwrap_or(1));
        }
        let start = self.board.map_or_else(|| machine.settings().starter(), |Board(heaps)| heaps);
        machine.settings().check_board(&start)?;
        console::to_stdout(|out| Table::new(&mut *machine, start, out).play(&name, self.first))?;
        Ok(Status::Done)
    }

    /// The machine, and where it is.
    fn opponent(&self) -> Result<(Box<dyn Opponent>, String)> {
        let Some(port) = &self.port else {
            let settings = self.game.settings(self.board.as_ref().map_or(&[], |Board(heaps)| heaps))?;
            return Ok((Box::new(board::builtin(settings)?), "the netlist in the built-in simulator".to_string()));
        };
        let client = board::connect(port, self.timeout)?;
        let place = format!("the board on {}", client.name());
        if !self.game.agree_with(client.settings()) {
            refuse!("{place} has {}; leave out --B, --N, --engine and --arch with --port", client.settings());
        }
        Ok((Box::new(client), place))
    }
}

fn self_test(machine: &mut dyn Opponent, name: &str, games: u64, seed: u64) -> Result<Status> {
    let Tally { games, machine_wins, answers, refusals, mismatch } = {
        let bar = console::progress(games, "games");
        board::self_test(machine, games, seed, || bar.inc(1))?
    };
    console::print(match &mismatch {
        Some(mismatch) => format!("FAIL: {name} differs from the model in game {}, seed {seed}\n{mismatch}", games + 1),
        None => format!(
            "PASS: {name} matched the model in {}, seed {seed}\n  the machine won {}, and refused {}\n  its moves: {}",
            counted(games, "game"),
            grouped(machine_wins),
            counted(refusals, "illegal move"),
            answers.iter().map(|(circuit, count)| format!("{} by {circuit}", grouped(count))).join(", ")
        ),
    })?;
    Ok(Status::of_check(mismatch.is_none()))
}
