//! A simulated board, and the ways in which the tests talk to it.

use crate::common;
use itertools::Itertools;
use nimhdl::board::{
    Client, Displays, Line, Opponent, Pins, Referee, Request, Settings, Side, SimulatedBoard, Tally, self_test,
};
use nimhdl::families::Circuit;
use nimhdl::model::{Move, Question, Selector, largest};
use rand::Rng;
use std::io::Write;
use std::time::Duration;

/// The design is done once it has been silent for this many cycles, unless it plays long rollouts.
const SILENCE: u64 = 16_000;

pub struct Bench {
    pub board: SimulatedBoard,
    pub settings: Settings,
}

impl Bench {
    /// Checks the greeting, and takes the settings from it.
    pub fn power_on(mut board: SimulatedBoard) -> Bench {
        let greeting = listen(&mut board);
        let Line::Info(settings) = Line::parse(&greeting[0]) else { panic!("the greeting is {greeting:?}") };
        assert_eq!(greeting[1..], [&Line::Board(settings.starter()).to_string(), "your move"]);
        Bench { board, settings }
    }

    /// Every line that it prints from now until it falls silent.
    pub fn listen(&mut self) -> Vec<String> {
        listen(&mut self.board)
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        self.board.write_all(bytes.as_ref()).unwrap();
        self.listen()
    }

    /// The reply to one line, after its echo.
    pub fn ask(&mut self, line: &str) -> Vec<String> {
        let mut lines = self.send(format!("{line}\r"));
        assert_eq!(lines.remove(0), format!("> {line}"));
        lines
    }

    pub fn hold(&mut self, pins: Pins, cycles: u64) -> Displays {
        self.board.drive(&[(pins, cycles)]).unwrap()
    }

    /// Random games in which every line must be the model's, and every circuit must answer.
    pub fn plays_like_the_model(&mut self, games: u64, seed: u64) {
        let mut client = Client::connect(&mut self.board, "the simulation", Duration::MAX).unwrap();
        assert_eq!(client.settings(), self.settings);
        let Tally { games: played, answers, mismatch, .. } = self_test(&mut client, games, seed, || ()).unwrap();
        assert!(mismatch.is_none(), "{mismatch:?}");
        assert_eq!(played, games);
        assert!(self.settings.engine.circuits().all(|circuit| answers.contains_key(circuit.name())), "{answers:?}");
    }

    /// A few moves across all N heaps. A whole game on a large board takes too long to print.
    pub fn opens_like_the_model_on_a_full_board(&mut self) {
        let Settings { bits, heaps, .. } = self.settings;
        let mut client = Client::connect(&mut self.board, "the simulation", Duration::MAX).unwrap();
        let mut model = Referee::new(self.settings, |_, question: &Question| Selector::Bouton.answer(bits, question));
        let mut random = common::random(5);
        // The heaps grow, so that the first one with a high bit lies far along the board.
        let board = (0..heaps).map(|_| random.random_range(1..=largest(bits))).sorted().collect();
        let start = Request::Start { board, first: Side::Machine };
        assert_eq!(client.ask(&start).unwrap(), model.ask(&start).unwrap());
        for index in [heaps - 1, heaps / 2, heaps / 5, 1] {
            let request = Request::Move(Move::set(index, model.board()[index] / 3));
            let reply = client.ask(&request).unwrap();
            assert_eq!(reply, model.ask(&request).unwrap());
            assert!(matches!(reply[..], [_, _, Line::Answer(Circuit::REST, _), ..]), "{reply:?}");
        }
    }
}

fn listen(board: &mut SimulatedBoard) -> Vec<String> {
    let mut heard = board.take_received();
    loop {
        board.drive(&[(Pins::IDLE, SILENCE)]).unwrap();
        let more = board.take_received();
        if more.is_empty() {
            return String::from_utf8(heard).unwrap().split_terminator("\r\n").map(String::from).collect();
        }
        heard.extend(more);
        assert!(heard.len() < 1 << 16, "the design never falls silent");
    }
}
