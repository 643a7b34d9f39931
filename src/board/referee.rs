//! The rules of `hdl/referee.v` in software, around any source of moves.

use super::{Engine, Line, Opponent, Request, Settings, Side};
use crate::error::{Result, refuse};
use crate::families::Circuit;
use crate::model::{Move, Question, is_terminal, nim_sum};

/// A game whose moves come from `think`, which is told the circuit whose turn it is to answer.
pub struct Referee<T> {
    settings: Settings,
    think: T,
    /// The board, and the one before the latest move.
    frames: Question,
    to_move: Side,
}

impl<T: FnMut(Circuit, &Question) -> Move> Referee<T> {
    pub fn new(settings: Settings, think: T) -> Referee<T> {
        Referee { settings, think, frames: Question::of(&settings.starter()), to_move: Side::Person }
    }

    pub fn board(&self) -> &[u64] {
        &self.frames.board
    }

    fn play(&mut self, played: Move) -> Line {
        let after = played.applied_to(self.board());
        self.frames.prev = std::mem::replace(&mut self.frames.board, after);
        self.to_move = self.to_move.other();
        Line::Board(self.board().to_vec())
    }

    fn answer(&mut self) -> [Line; 2] {
        let Question { prev, .. } = &self.frames;
        let promised = self.settings.engine == Engine::Auto && !prev.is_empty() && nim_sum(prev) == 0;
        let circuit = if promised { Circuit::REST } else { self.settings.engine.general() };
        let answer = (self.think)(circuit, &self.frames);
        [Line::Answer(circuit, answer), self.play(answer)]
    }
}

impl<T: FnMut(Circuit, &Question) -> Move> Opponent for Referee<T> {
    fn settings(&self) -> Settings {
        self.settings
    }

    fn ask(&mut self, request: &Request) -> Result<Vec<Line>> {
        if let Err(refusal) = request.check(self.settings, self.board()) {
            return Ok(vec![Line::Error(refusal.to_string())]);
        }
        let mut reply = match request {
            Request::Start { board, first } => {
                (self.frames, self.to_move) = (Question::of(board), *first);
                vec![Line::Board(board.clone())]
            }
            Request::Move(played) => vec![Line::Accepted(*played), self.play(*played)],
            Request::Show => vec![Line::Board(self.board().to_vec())],
        };
        if self.to_move == Side::Machine && !is_terminal(self.board()) {
            reply.extend(self.answer());
        }
        reply.push(if is_terminal(self.board()) { Line::Won(self.to_move.other()) } else { Line::YourMove });
        Ok(reply)
    }
}

impl Request {
    /// Refuses what the rules forbid on `board`.
    fn check(&self, settings: Settings, board: &[u64]) -> Result<()> {
        match *self {
            Request::Start { ref board, .. } => settings.check_board(board),
            Request::Move(_) if is_terminal(board) => refuse!("the game is over; type new"),
            Request::Move(Move { index, value, .. }) => match board.get(index) {
                None => refuse!("there is no heap {index}; the heaps are numbered from 0 to {}", board.len() - 1),
                Some(0) => refuse!("heap {index} is empty; choose another"),
                Some(&heap) if value >= heap => refuse!("heap {index} holds {heap}; its new size must be smaller"),
                Some(_) => Ok(()),
            },
            Request::Show => Ok(()),
        }
    }
}

impl Side {
    fn other(self) -> Side {
        if self == Side::Person { Side::Machine } else { Side::Person }
    }
}
