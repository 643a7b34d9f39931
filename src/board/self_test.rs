//! Random games against a machine, with every line of every reply checked against the model.

use super::{Line, Opponent, Referee, Request, Settings, Side};
use crate::error::Result;
use crate::families::Circuit;
use crate::model::{Move, Question, Selector, is_terminal, largest, nim_sum};
use itertools::Itertools;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use std::collections::BTreeMap;
use std::fmt;

/// What a machine should say: the model's rules and the model's moves.
fn model(settings: Settings) -> Referee<impl FnMut(Circuit, &Question) -> Move> {
    Referee::new(settings, move |_, question| Selector::Bouton.answer(settings.bits, question))
}

#[derive(Debug, Default)]
pub struct Tally {
    pub games: u64,
    pub machine_wins: u64,
    /// The machine's moves, by the circuit that found them.
    pub answers: BTreeMap<&'static str, u64>,
    pub refusals: u64,
    /// The first wrong reply, which ends the test.
    pub mismatch: Option<Mismatch>,
}

#[derive(Debug)]
pub struct Mismatch {
    pub board: Vec<u64>,
    pub request: Request,
    pub expected: Vec<Line>,
    pub actual: Vec<Line>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "  before:   {}", Line::Board(self.board.clone()))?;
        writeln!(f, "  sent:     {}", self.request)?;
        writeln!(f, "  expected: {}", self.expected.iter().join(" | "))?;
        write!(f, "  actual:   {}", self.actual.iter().join(" | "))
    }
}

/// Plays `games` games. Each six in a row cover both sides moving first from a winning, a losing
/// and an empty board. `finished` is called after each.
pub fn self_test(machine: &mut dyn Opponent, games: u64, seed: u64, finished: impl Fn()) -> Result<Tally> {
    let mut random = Random::seed_from_u64(seed);
    let mut model = model(machine.settings());
    let mut tally = Tally::default();
    for game in 0..games {
        let mut next = Some(start(machine.settings(), game, &mut random));
        while let Some(request) = next {
            let board = model.board().to_vec();
            let (expected, actual) = (model.ask(&request)?, machine.ask(&request)?);
            let both_refuse = matches!((&expected[..], &actual[..]), ([Line::Error(_)], [Line::Error(_)]));
            if expected != actual && !both_refuse {
                return Ok(Tally { mismatch: Some(Mismatch { board, request, expected, actual }), ..tally });
            }
            actual.iter().for_each(|line| tally.count(line));
            next = (!is_terminal(model.board())).then(|| turn(model.settings(), model.board(), &mut random));
        }
        finished();
    }
    Ok(tally)
}

impl Tally {
    fn count(&mut self, line: &Line) {
        match line {
            Line::Answer(circuit, _) => *self.answers.entry(circuit.name()).or_default() += 1,
            Line::Error(_) => self.refusals += 1,
            Line::Won(winner) => {
                self.games += 1;
                self.machine_wins += u64::from(*winner == Side::Machine);
            }
            _ => {}
        }
    }
}

/// The first game uses every heap and every bit; the others have random sizes.
fn start(settings: Settings, game: u64, random: &mut Random) -> Request {
    let mut up_to = |most: usize| if game == 0 { most } else { random.random_range(1..=most) };
    let (bits, heaps) = (up_to(settings.bits), up_to(settings.heaps));
    let mut board: Vec<u64> = (0..heaps).map(|_| random.random_range(0..=largest(bits))).collect();
    let sum = nim_sum(&board);
    match game / 2 % 3 {
        0 => board[0] ^= u64::from(sum == 0),
        1 => board[0] ^= sum,
        _ => board.fill(0),
    }
    Request::Start { board, first: if game.is_multiple_of(2) { Side::Machine } else { Side::Person } }
}

/// A person who mostly finds a winning move, and now and then tries an illegal one.
fn turn(settings: Settings, board: &[u64], random: &mut Random) -> Request {
    let index = (0..board.len()).filter(|&i| board[i] > 0).choose(random).expect("the game is not over");
    Request::Move(match random.random_range(0..16) {
        0 => Move::set(index, board[index]),
        1 => Move::set(board.len(), 0),
        2..14 if nim_sum(board) != 0 => Selector::Bouton.answer(settings.bits, &Question::of(board)),
        // Emptying heaps keeps games on wide boards short.
        2..8 => Move::set(index, 0),
        _ => Move::set(index, random.random_range(0..board[index])),
    })
}
