//! `nimhdl play`: against the built-in simulator, the simulated board, and ports that misbehave.

mod common;

use common::{Folder, Outcome, outcome};
use nimhdl::board::{Engine, Referee, Settings, self_test};
use nimhdl::families::{Arch, Circuit};
use nimhdl::model::{Question, Selector};
use nimhdl::tool::Process;
use rustix::process::{Pid, Signal, kill_process};
use serialport::{SerialPort, TTYPort};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

/// Plays with no tool to be found, and `moves` as the input.
fn play(arguments: &str, moves: impl AsRef<[u8]>) -> Outcome {
    let folder = Folder::new();
    folder.write("moves", moves);
    let moves = File::open(folder.0.path("moves")).unwrap();
    let played = outcome(folder.command(&format!("play {arguments}")).env("PATH", "").stdin(moves));
    assert_eq!(played.status, 0, "{played:?}");
    played
}

fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in\n{text}")).1);
}

#[test]
fn a_game_from_a_pipe_is_drawn_and_explained() {
    let Outcome { out, err, .. } = play("--board '3 5 6'", "\u{feff}set 1 4\nwhy\nhint\nTAKE 2 from heap 0\r\n(1, 0)");
    let parts = [
        "  heap 2: 6  ●●●●● ●\n",
        "You set heap 1 to 4.",
        "The machine sets heap 0 to 2 (rest).",
        "δ, the OR of the XORs: 001 (1)",
        "inside the promise",
        "no move wins",
        "You set heap 0 to 0.",
        "The machine sets heap 2 to 4 (rest).",
        "The machine wins.",
    ];
    assert_in_order(&out, &parts);
    assert_eq!(err, "");
}

#[test]
fn a_person_who_makes_no_slip_wins() {
    let Outcome { out, .. } = play("--board 1000,1000 --first machine", "hint\nnew 1 2\n1 1\nwhy\n1 0\nquit\nnew\n");
    let parts = ["B=10 N=16", "sets heap 0 to 999 (recurrent)", "set heap 1 to 999", "the nim-sum is 0", "You win!"];
    assert_in_order(&out, &parts);
    assert!(out.ends_with("> quit\n"));
}

#[test]
fn a_refused_line_changes_nothing_and_the_game_goes_on() {
    let cases: [(&[u8], &str); 11] = [
        (b"set 0 3", "must be smaller"),
        (b"set 1 0", "is empty"),
        (b"set 3 0", "no heap 3"),
        (b"take 1 from 7", "no heap 7"),
        (b"take 4 from 0", "holds 3 stones"),
        (b"take 1 2", "not a command"),
        (b"set 0 -1", "not a command"),
        (b"\xff\x1b", "not a command"),
        (b"new 256", "too big"),
        (b"go 1 x", "not a whole number"),
        (b"why", "has not moved"),
    ];
    let moves = [&cases.map(|(line, _)| line).join(&b'\n')[..], b"\n0 2\n"].concat();
    let Outcome { out, err, .. } = play("--board 3,0,3", moves);
    assert_in_order(&err, &cases.map(|(_, message)| message));
    assert_eq!(err.lines().count(), cases.len());
    assert_in_order(&out, &["You set heap 0 to 2.", "The machine sets heap 2 to 2 (rest)."]);
}

#[test]
fn every_engine_passes_the_self_test_and_explains_itself() {
    for (engine, arch) in itertools::iproduct!(["auto", "recurrent", "shootout", "bouton"], ["fpga", "paper"]) {
        let game = format!("--B 4 --N 5 --engine {engine} --arch {arch}");
        assert!(play(&format!("{game} --self-test 60"), "").out.starts_with("PASS"));
        let circuit = if engine == "auto" { "recurrent" } else { engine };
        let parts = [&format!("sets heap 0 to 1 ({circuit})"), "Board afterwards: 1,4,5, of nim-sum 0"];
        assert_in_order(&play(&game, "go\nwhy\n").out, &parts);
    }
    assert!(play("--arch shallow --self-test 6", "").out.contains("by rest"));
}

#[test]
fn the_self_test_catches_a_missed_win() {
    let settings = Settings::new(4, 5, Engine::Auto, Arch::Fpga).unwrap();
    for faulty in [Circuit::REST, Circuit::Recurrent] {
        let mut machine = Referee::new(settings, |circuit, question: &Question| {
            if circuit == faulty { Selector::Policy { j: 0 } } else { Selector::Bouton }.answer(4, question)
        });
        let mismatch = self_test(&mut machine, 6, 1, || ()).unwrap().mismatch.expect("it goes unnoticed");
        assert!(mismatch.to_string().contains(&format!("{} sets heap", faulty.name())));
    }
}

#[test]
fn bad_options_are_refused() {
    let folder = Folder::new();
    folder.write("file", "");
    for (arguments, words) in [
        ("--B 0", "from 1 to 64"),
        ("--B 2 --board 3,4", "too big"),
        ("--N 2 --board 1,2,3", "N=2"),
        ("--engine shootout --B 32", "one second"),
        ("--engine bouton --arch shallow", "--arch paper or fpga"),
        ("--self-test 0", "check nothing"),
        ("--port missing", "no such port"),
        ("--port file", "does not work as a serial port"),
        ("--port file --timeout 0", "above 0"),
    ] {
        folder.refuses(&format!("play {arguments}"), words);
    }
}

/// Runs `test` with the name of a port that answers each line with `answer`.
fn with_mock_port(answer: fn(&str) -> String, test: impl FnOnce(&str)) {
    let (mut ours, theirs) = TTYPort::pair().unwrap();
    ours.set_timeout(Duration::from_secs(600)).unwrap();
    let lines = BufReader::new(ours.try_clone_native().unwrap()).split(b'\r').map_while(Result::ok);
    std::thread::spawn(move || {
        lines.map(|line| answer(&String::from_utf8_lossy(&line))).try_for_each(|text| ours.write_all(text.as_bytes()))
    });
    test(&theirs.name().unwrap());
}

#[test]
fn a_port_that_is_not_the_game_gets_a_message_with_the_fix() {
    let folder = &Folder::new();
    let refuses = |words| move |port: &str| folder.refuses(&format!("play --port {port} --timeout 2"), words);
    with_mock_port(|_| String::new(), refuses("is silent; flash the game"));
    with_mock_port(|line| format!("> {line}\r\nerror: unknown\r\n"), refuses("no whole reply of the Nim game"));
}

#[test]
fn a_board_that_answers_wrongly_fails_the_self_test() {
    let answer = |line: &str| match line {
        "info" => "> info\r\nnimhdl B=3 N=2 engine=auto arch=fpga\r\n".to_string(),
        _ => format!("> {line}\r\nboard 1 1\r\nyour move\r\n"),
    };
    with_mock_port(answer, |port| {
        let Outcome { status, out, .. } = Folder::new().run(&format!("play --port {port} --timeout 600 --self-test 1"));
        assert_eq!(status, 1);
        assert_in_order(&out, &["FAIL", "sent:     go", "expected: board", "actual:   board 1 1 | your move"]);
    });
}

#[test]
fn the_simulated_board_serves_one_program_after_another() {
    let folder = Folder::new();
    let mut command = folder.command("board --engine bouton --B 4 --N 6");
    let mut board = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null())).unwrap();
    let port = BufReader::new(board.child.stdout.take().unwrap()).lines().next().expect("it did not start").unwrap();
    let arguments = format!("--port {port} --timeout 600");

    // A plain terminal sees the greeting, and leaves a line half typed.
    let mut terminal = serialport::new(&port, 115_200).timeout(Duration::from_secs(600)).open().unwrap();
    let greeting = BufReader::new(&mut terminal).lines().next().unwrap().unwrap();
    assert_eq!(greeting, "nimhdl B=4 N=6 engine=bouton arch=fpga");
    terminal.write_all(b"new 1").unwrap();
    folder.refuses(&format!("play {arguments}"), "another program is using it");
    drop(terminal);

    assert_in_order(
        &play(&format!("{arguments} --self-test 12"), "").out,
        &["PASS", "B=4 N=6", "12 games", "by bouton"],
    );
    let Outcome { out, err, .. } = play(&format!("{arguments} --board 2,2"), "0 2\n0 0\nwhy\n");
    assert_in_order(&out, &["sets heap 1 to 0 (bouton)", "The machine wins.", "σ, the nim-sum: 10 (2)"]);
    assert!(err.contains("illegal move"));
    folder.refuses(&format!("play {arguments} --B 8"), "has B=4 N=6");
    folder.refuses(&format!("play {arguments} --board 16"), "too big");

    kill_process(Pid::from_child(&board.child), Signal::INT).unwrap();
    board.child.wait().unwrap();
    assert_eq!(folder.listing(), [""; 0]);
}
