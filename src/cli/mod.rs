//! The command line: the only code that prints. A command is a file with `Args` and `Args::run`.

mod args;
mod bitstream;
mod board;
mod console;
mod doctor;
mod emit;
mod eval;
mod game_args;
mod manual;
mod numbers;
mod play;
mod report;
mod sim;
mod synth;
mod verify;

use crate::error::{IoContext, Result};
use clap::Parser;
use std::process::ExitCode;

/// A netlist compiler for constant-depth Nim circuits
#[derive(Parser)]
#[command(name = "nimhdl", version, after_help = AFTER_HELP, max_term_width = 110)]
enum Command {
    /// Write a netlist: Verilog, BLIF, AIGER, JSON, DOT or a threshold network
    Emit(emit::Args),
    /// Give depth and size, checked against the paper's bounds; lists and ranges sweep
    Report(report::Args),
    /// Answer one board; --explain shows each stage
    Eval(eval::Args),
    /// Write the design, a self-checking testbench and its vectors, to run by hand
    Testbench(sim::TestbenchArgs),
    /// Check a netlist against the word-level model
    Sim(sim::Args),
    /// Prove the theorems of a circuit, or that two netlists are equal
    Verify(verify::Args),
    /// Measure cells and MHz on the iCE40UP5K
    Synth(synth::Args),
    /// Build the game of Nim for the iCEBreaker
    Bitstream(bitstream::Args),
    /// Play Nim against the netlist, or against a board
    Play(play::Args),
    /// Simulate the whole iCEBreaker design behind a pseudo-terminal, and print its port
    Board(board::Args),
    /// List the outside tools that are here, and how to get the rest
    Doctor(doctor::Args),
    /// Print a script that completes nimhdl's options in a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

const AFTER_HELP: &str = "\
Examples:
  nimhdl emit --B 8 --N 16 -o rest.v
  nimhdl report --B 8 --N 16
  nimhdl eval --prev 3,5,6 --board 3,4,6 --explain

Exit status: 0 done; 1 a check failed; 2 could not do it.";

/// How a command ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    CheckFailed = 1,
    /// As for an error, when the command has said why itself.
    CouldNotDoIt = 2,
}

impl Status {
    fn of_check(passed: bool) -> Status {
        if passed { Status::Done } else { Status::CheckFailed }
    }
}

impl Command {
    fn run(self) -> Result<Status> {
        crate::tool::clean_up_on_signals().trying_to(|| "watch for Ctrl-C".to_string())?;
        match self {
            Command::Emit(args) => args.run(),
            Command::Report(args) => args.run(),
            Command::Eval(args) => args.run(),
            Command::Testbench(args) => args.run(),
            Command::Sim(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Synth(args) => args.run(),
            Command::Bitstream(args) => args.run(),
            Command::Play(args) => args.run(),
            Command::Board(args) => args.run(),
            Command::Doctor(args) => args.run(),
            Command::Completions(args) => args.run(),
            Command::Man(args) => args.run(),
        }
    }
}

pub fn main() -> ExitCode {
    let status = Command::parse().run().unwrap_or_else(|error| {
        console::note(format_args!("error: {error}"));
        Status::CouldNotDoIt
    });
    ExitCode::from(status as u8)
}
