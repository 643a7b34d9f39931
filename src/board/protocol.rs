//! The lines of the serial protocol, as `docs/protocol.md` describes them.

use super::Settings;
use crate::error::Result;
use crate::families::Circuit;
use crate::model::{Move, Schedule};
use itertools::Itertools;
use std::fmt;

/// A Nim machine: a board behind a port, or a stand-in for one.
pub trait Opponent {
    fn settings(&self) -> Settings;

    /// The lines of the reply, without the echo.
    fn ask(&mut self, request: &Request) -> Result<Vec<Line>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Side {
    #[value(name = "you", aliases = ["me", "person", "human"])]
    Person,
    #[value(alias = "computer")]
    Machine,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Start { board: Vec<u64>, first: Side },
    Move(Move),
    Show,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Request::Start { board, first: Side::Person } => write!(f, "new {}", board.iter().join(" ")),
            Request::Start { board, first: Side::Machine } => write!(f, "go {}", board.iter().join(" ")),
            Request::Move(Move { index, value, .. }) => write!(f, "set {index} {value}"),
            Request::Show => f.write_str("show"),
        }
    }
}

/// One line from the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Board(Vec<u64>),
    /// The person's move, accepted.
    Accepted(Move),
    /// The machine's move, and the circuit that found it.
    Answer(Circuit, Move),
    YourMove,
    Won(Side),
    Info(Settings),
    Error(String),
    Help(String),
    /// Not in the protocol.
    Garbled(String),
}

impl Line {
    pub fn parse(text: &str) -> Line {
        // Writing it again checks the words that `recognise` passes over.
        Line::recognise(text).filter(|line| line.to_string() == text).unwrap_or_else(|| Line::Garbled(text.to_string()))
    }

    fn recognise(text: &str) -> Option<Line> {
        let (word, rest) = text.split_once(' ')?;
        let numbers: Vec<u64> = rest.split(' ').filter_map(|number| number.parse().ok()).collect();
        let played = || numbers.iter().collect_tuple().map(|(&index, &value)| Move::set(index as usize, value));
        Some(match word {
            "board" => Line::Board(numbers),
            "you" => Line::Accepted(played()?),
            "your" => Line::YourMove,
            "game" => Line::Won(if rest.contains("you") { Side::Person } else { Side::Machine }),
            "nimhdl" => Line::Info(Settings::parse(rest)?),
            "error:" => Line::Error(rest.to_string()),
            "help:" => Line::Help(rest.to_string()),
            _ => Line::Answer(Circuit::named(word, 0, Schedule::All)?, played()?),
        })
    }

    pub fn ends_reply(&self) -> bool {
        matches!(self, Line::YourMove | Line::Won(_) | Line::Info(_) | Line::Error(_) | Line::Help(_))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Line::Board(board) => write!(f, "board {}", board.iter().join(" ")),
            Line::Accepted(played) => write!(f, "you {played}"),
            Line::Answer(circuit, Move { index, value, .. }) => {
                write!(f, "{} sets heap {index} to {value}", circuit.name())
            }
            Line::YourMove => f.write_str("your move"),
            Line::Won(Side::Person) => f.write_str("game over: you win"),
            Line::Won(Side::Machine) => f.write_str("game over: machine wins"),
            Line::Info(settings) => write!(f, "nimhdl {settings}"),
            Line::Error(text) => write!(f, "error: {text}"),
            Line::Help(text) => write!(f, "help: {text}"),
            Line::Garbled(text) => f.write_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_line_is_garbled_and_never_another_line() {
        assert_eq!(Line::parse("rest sets heap 0 to 2"), Line::Answer(Circuit::REST, Move::set(0, 2)));
        for text in ["", "board 3 x 6", "board 3  6", "rest gets heap 0 to 2", "you set heap 1", "game over: you"] {
            assert_eq!(Line::parse(text), Line::Garbled(text.to_string()));
        }
    }
}
