//! A game at the terminal: it reads lines, asks the machine, and draws what it says.

use super::typed::{HELP, Typed};
use crate::board::{Line, Opponent, Request, Side};
use crate::cli::{console, eval};
use crate::error::{Error, IoContext, Result, refuse};
use crate::families::{Arch, Circuit, Member};
use crate::model::{Move, Question, Selector, bit_length, is_terminal, nim_sum};
use crate::text::{counted, grouped, one_line};
use itertools::Itertools;
use std::fmt::Display;
use std::io::{BufRead, IsTerminal, Read, Write};

const STONES_DRAWN: u64 = 50;
const LONGEST_LINE: usize = 1 << 21;

pub struct Table<'a> {
    machine: &'a mut dyn Opponent,
    out: &'a mut dyn Write,
    /// The board of a bare `new`.
    start: Vec<u64>,
    /// The last two boards that the machine showed.
    frames: Question,
    /// The circuit that made the machine's last move, and what it saw.
    answered: Option<(Circuit, Question)>,
}

impl<'a> Table<'a> {
    pub fn new(machine: &'a mut dyn Opponent, start: Vec<u64>, out: &'a mut dyn Write) -> Table<'a> {
        Table { machine, out, start, frames: Question::default(), answered: None }
    }

    /// Plays until `quit` or the end of the input. A refused line gets a message, and the game goes on.
    pub fn play(&mut self, opponent: &str, first: Side) -> Result<()> {
        self.say(format_args!("Nim against {opponent}."))?;
        self.say("Whoever takes the last stone wins. `set 1 2` makes heap 1 hold 2; `help` lists the rest.")?;
        self.ask(&Request::Start { board: self.start.clone(), first })?;
        while let Some(line) = self.prompt()? {
            match Typed::parse(&line).and_then(|typed| self.interpret(typed)) {
                Ok(Action::Ask(request)) => self.ask(&request)?,
                Ok(Action::Say(text)) => self.say(text)?,
                Ok(Action::Quit) => break,
                Err(refusal) => console::note(format_args!("error: {refusal}")),
            }
        }
        Ok(())
    }

    fn interpret(&self, typed: Typed) -> Result<Action> {
        let present = &self.frames.board;
        Ok(match typed {
            Typed::Set(played) => Action::Ask(Request::Move(played)),
            Typed::Take { count, index } => match present.get(index) {
                Some(&heap) if count == 0 || count > heap => {
                    refuse!("heap {index} holds {}; take at least 1, and no more than it holds", counted(heap, "stone"))
                }
                heap => Action::Ask(Request::Move(Move::set(index, heap.map_or(0, |heap| heap - count)))),
            },
            Typed::Start { board, first } => {
                let board = board.unwrap_or_else(|| if first == Side::Person { &self.start } else { present }.clone());
                self.machine.settings().check_board(&board)?;
                Action::Ask(Request::Start { board, first })
            }
            Typed::Show => Action::Ask(Request::Show),
            Typed::Why => Action::Say(self.why()?),
            Typed::Hint => Action::Say(self.hint()),
            Typed::Help => Action::Say(HELP.to_string()),
            Typed::Quit => Action::Quit,
        })
    }

    fn ask(&mut self, request: &Request) -> Result<()> {
        if matches!(request, Request::Start { .. }) {
            self.answered = None;
        }
        for line in self.machine.ask(request)? {
            match line {
                Line::Board(board) => {
                    self.say(drawing(&board))?;
                    self.frames.prev = std::mem::replace(&mut self.frames.board, board);
                }
                Line::Accepted(played) => self.say(format_args!("You {played}."))?,
                Line::Answer(circuit, Move { index, value, .. }) => {
                    self.answered = Some((circuit, self.frames.clone()));
                    self.say(format_args!("The machine sets heap {index} to {value} ({}).", circuit.name()))?;
                }
                Line::YourMove => self.say("Your move.")?,
                Line::Won(Side::Person) => self.say("You win! Type new or quit.")?,
                Line::Won(Side::Machine) => self.say("The machine wins. Type new or quit.")?,
                Line::Error(refusal) => console::note(format_args!("error: {refusal}")),
                other => refuse!(
                    "the board sent \"{}\", which is no answer to that; check its cable, and run play --self-test",
                    one_line(&other.to_string())
                ),
            }
        }
        Ok(())
    }

    /// The paper's netlist has every stage, and at any size that holds the boards it makes the same move.
    fn why(&self) -> Result<String> {
        let Some((circuit, Question { prev, board, .. })) = self.answered.clone() else {
            refuse!("the machine has not moved in this game; make a move, or type go")
        };
        let prev = if circuit == Circuit::REST && prev.len() == board.len() { prev } else { Vec::new() };
        let bits = prev.iter().chain(&board).map(|&heap| bit_length(heap)).fold(1, usize::max);
        eval::explanation(Member::new(circuit, Arch::Paper, bits, board.len())?, &Question { prev, board, word: 0 })
    }

    fn hint(&self) -> String {
        match nim_sum(&self.frames.board) {
            _ if is_terminal(&self.frames.board) => "The game is over.".to_string(),
            0 => "The nim-sum is 0, so no move wins against perfect play.".to_string(),
            sum => {
                let best = Selector::Bouton.answer(self.machine.settings().bits, &self.frames);
                format!("The nim-sum is {sum}. To make it 0, {best}.")
            }
        }
    }

    /// The next line, if there is one. A line from a pipe is shown as if it had been typed.
    fn prompt(&mut self) -> Result<Option<String>> {
        write!(self.out, "> ").and_then(|()| self.out.flush()).trying_to(String::new)?;
        let (input, mut bytes) = (std::io::stdin(), Vec::new());
        let read = input.lock().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Error::Invalid(format!("cannot read the moves: {error}")))? == LONGEST_LINE {
            refuse!("a line of the input has {} bytes or more; give one move a line", grouped(LONGEST_LINE));
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_string();
        if bytes.is_empty() || !input.is_terminal() {
            self.say(one_line(line.trim()))?;
        }
        Ok((!bytes.is_empty()).then_some(line))
    }

    fn say(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.out, "{text}").trying_to(String::new)
    }
}

enum Action {
    Ask(Request),
    Say(String),
    Quit,
}

/// A row a heap, with its stones in fives.
fn drawing(board: &[u64]) -> String {
    let index_width = (board.len().max(1) - 1).to_string().len();
    let size_width = board.iter().max().unwrap_or(&0).to_string().len();
    let row = |(index, &heap): (usize, &u64)| {
        let drawn = heap.min(STONES_DRAWN);
        let stones = (0..drawn).step_by(5).map(|before| "●".repeat((drawn - before).min(5) as usize)).join(" ");
        let more = if heap > drawn { " …" } else { "" };
        format!("  heap {index:index_width$}: {heap:size_width$}  {stones}{more}").trim_end().to_string()
    };
    format!("\n{}\n", board.iter().enumerate().map(row).join("\n"))
}
