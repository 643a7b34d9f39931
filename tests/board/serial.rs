//! The serial protocol.

use crate::bench::Bench;
use nimhdl::board::{BAUD, Pins, serial_waveform};
use nimhdl::model::largest;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::io::Write;

pub fn the_documented_session_is_real(bench: &mut Bench) {
    let page = include_str!("../../docs/protocol.md");
    let session: Vec<&str> =
        page.lines().skip_while(|&line| line != "```text").skip(1).take_while(|&line| line != "```").collect();
    let typed: String = session.iter().filter_map(|line| Some(format!("{}\n", line.strip_prefix("> ")?))).collect();
    assert!(!typed.is_empty());
    assert_eq!(bench.send(typed), session);
}

pub fn the_scan_answers_until_the_promise_holds(bench: &mut Bench) {
    assert_eq!(bench.ask("go 2 2")[1], "recurrent sets heap 0 to 1");
    // The person could win with 1 1, and slips.
    assert_eq!(bench.ask("set 0 0")[2], "recurrent sets heap 1 to 0");

    assert_eq!(bench.ask("go 3 4 5")[1], "recurrent sets heap 0 to 1");
    // Neither a look nor a refused move may disturb the two frames.
    bench.ask("show");
    bench.ask("set 0 1");
    assert_eq!(bench.ask("set 2 2")[2], "rest sets heap 1 to 3");
    assert_eq!(bench.ask("go")[..2], ["board 1 3 2", "recurrent sets heap 0 to 0"]);
}

pub fn lines_are_read_as_people_type_them(bench: &mut Bench) {
    for typed in ["new 1 2\n", "NEW 1 2\r\n", "  nEw   01\t2 \r", "new (1, 2)\r", "new [1,2]\r", "new 1 7\x7f3\x082\r"]
    {
        bench.ask("new 3");
        assert_eq!(bench.send(typed)[1..], ["board 1 2", "your move"], "{typed:?}");
    }
    assert_eq!(bench.ask(""), ["board 1 2", "your move"]);
    assert_eq!(bench.ask("1 1")[..2], ["you set heap 1 to 1", "board 1 1"]);
    for typed in ["help", "?"] {
        assert!(matches!(&bench.ask(typed)[..], [line] if line.starts_with("help: new")));
    }
}

pub fn a_bad_line_is_refused_whole(bench: &mut Bench) {
    let (too_big, heaps) = (u128::from(largest(bench.settings.bits)) + 1, bench.settings.heaps);
    let refuses = |bench: &mut Bench, typed: &[u8], error: &str| {
        let lines = bench.send([typed, b"\r\r"].concat());
        assert!(lines[1].starts_with(&format!("error: {error}")), "{} gives {lines:?}", typed.escape_ascii());
        assert_eq!(lines[3], "board 3 0 6", "after {}", typed.escape_ascii());
    };
    bench.ask("new 3 0 6");
    for (typed, error) in [
        ("set 0 3", "illegal move"),
        ("set 0 4", "illegal move"),
        ("set 1 0", "illegal move"),
        ("set 3 0", "no such heap"),
        ("set 4294967296 0", "no such heap"),
        (&format!("set 0 {too_big}"), "number too big"),
        (&format!("go 1 1 {too_big}0000"), "number too big"),
        (&format!("new{}", " 1".repeat(heaps + 1)), "too many heaps"),
        ("set 0", "not a command"),
        ("set 0 1 2", "not a command"),
        ("set 0 -1", "not a command"),
        ("renew 1 2", "not a command"),
        ("new 1 2 x", "not a command"),
        ("set 0\x1b 1", "stray byte"),
        ("set 0 1é", "stray byte"),
        (&format!("set 0 1{}", " ".repeat(300.max(16 * heaps))), "line too long"),
    ] {
        refuses(bench, typed.as_bytes(), error);
    }

    // A carriage return whose stop bit is low, and then a break, each in the middle of a legal move.
    let mut no_stop_bit = serial_waveform(b"\r", BAUD.into());
    no_stop_bit[9].0.rx = false;
    for fault in [no_stop_bit, vec![(Pins { rx: false, buttons: 0 }, 20_000)]] {
        bench.board.write_all(b"set 0 1").unwrap();
        bench.board.drive(&fault).unwrap();
        bench.hold(Pins::IDLE, 200);
        refuses(bench, b"", "framing error");
    }

    assert_eq!(bench.ask("new 0"), ["board 0", "game over: machine wins"]);
    assert_eq!(bench.ask("set 0 0"), ["error: the game is over; type new"]);
}

pub fn a_sender_may_be_off_the_baud_rate(bench: &mut Bench) {
    for factor in [0.98, 1.02] {
        bench.board.baud = factor * f64::from(BAUD);
        bench.plays_like_the_model(2, 7);
    }
    bench.board.baud = BAUD.into();
}

/// Pastes `count` lines that each set up a board of their own. Returns those that were served, and the errors.
fn paste(bench: &mut Bench, count: usize, prefix: &str) -> (Vec<usize>, Vec<String>) {
    let board = |k: usize| format!("{} {} {}", k / 49 + 1, k / 7 % 7 + 1, k % 7 + 1);
    let pasted: String = (0..count).map(|k| format!("new {}\r\n", board(k))).collect();
    let lines = bench.send(format!("{prefix}{pasted}"));
    let boards = lines.iter().filter_map(|line| line.strip_prefix("board "));
    let served = boards.map(|shown| (0..count).find(|&k| board(k) == shown).expect("a part of a line was served"));
    (served.collect(), lines.iter().filter(|line| line.starts_with("error")).cloned().collect())
}

pub fn a_paste_is_buffered(bench: &mut Bench) {
    // The help is so slow to print that the 550 bytes after it all have to wait.
    assert_eq!(paste(bench, 50, &"?\r".repeat(7)), ((0..50).collect(), vec![]));
}

pub fn a_flood_loses_only_whole_lines(bench: &mut Bench) {
    let (served, errors) = paste(bench, 180, "");
    assert!((100..180).contains(&served.len()) && served.is_sorted_by(|a, b| a < b), "{served:?}");
    assert!(!errors.is_empty() && errors.iter().all(|line| line.starts_with("error: input overflow")), "{errors:?}");
    assert_eq!(bench.ask("new 1 2"), ["board 1 2", "your move"]);
}

pub fn noise_does_not_hang_it(bench: &mut Bench) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(9);
    let level = |k: usize| (Pins { rx: k % 2 == 1, buttons: 0 }, 1 + random.next_u64() % 400);
    bench.board.drive(&(0..1000).map(level).collect::<Vec<_>>()).unwrap();
    bench.listen();
    assert!(bench.send("~\r").last().unwrap().starts_with("error"));
    assert_eq!(bench.ask("new 2 1"), ["board 2 1", "your move"]);
}
