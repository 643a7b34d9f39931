//! The buttons, the LEDs and the digits.

use crate::bench::Bench;
use nimhdl::board::{CLOCK_HZ, Pins};
use nimhdl::model::{Question, Selector, is_terminal};

const MILLISECOND: u64 = CLOCK_HZ / 1000;

const NEXT_HEAP: u8 = 1;
const TAKE_ONE: u8 = 2;
const END_TURN: u8 = 4;
const NEW_GAME: u8 = 8;

const CENTRE: u8 = 1;
/// Left, top, right and bottom.
const ARMS: [u8; 4] = [2, 8, 4, 16];
const RED: u8 = 32;
const GREEN: u8 = 64;

/// Presses and releases, with 3 ms of bounce each time, and returns what was printed.
fn press(bench: &mut Bench, buttons: u8) -> Vec<String> {
    let down = Pins { buttons, ..Pins::IDLE };
    for (from, to) in [(Pins::IDLE, down), (down, Pins::IDLE)] {
        let bounces = [1, 3, 40, 900, 5_000, 12_000].map(|cycles| [(to, cycles), (from, cycles)]);
        bench.board.drive(bounces.as_flattened()).unwrap();
        bench.hold(to, 12 * MILLISECOND);
    }
    bench.listen()
}

/// The lights but for the centre, which blinks.
fn steady_lights(bench: &mut Bench) -> u8 {
    bench.hold(Pins::IDLE, 1).lights & !CENTRE
}

pub fn a_game_is_won_on_bouncing_buttons(bench: &mut Bench) {
    bench.hold(Pins { buttons: NEW_GAME, ..Pins::IDLE }, 5 * MILLISECOND);
    bench.hold(Pins::IDLE, 12 * MILLISECOND);
    assert!(bench.listen().is_empty(), "a glitch counts as a press");
    assert_eq!(press(bench, NEW_GAME), ["board 3 4 5", "your move"]);

    // The person plays perfectly. After each turn, the heap that the machine changed is selected.
    let answer = |board: &[u64]| Selector::Bouton.answer(3, &Question::of(board));
    let (mut board, mut selected) = (vec![3, 4, 5], 0);
    loop {
        let played = answer(&board);
        while selected != played.index {
            press(bench, NEXT_HEAP);
            selected = (selected + 1) % board.len();
        }
        assert_eq!(steady_lights(bench), GREEN | ARMS[selected]);
        (played.value..board[selected]).for_each(|_| assert!(press(bench, TAKE_ONE).is_empty()));
        let lines = press(bench, END_TURN);
        assert_eq!(lines[0], format!("you {played}"));
        board = played.applied_to(&board);
        if is_terminal(&board) {
            assert_eq!(lines[2], "game over: you win");
            break;
        }
        selected = answer(&board).index;
        board = answer(&board).applied_to(&board);
    }
    assert_eq!(steady_lights(bench), GREEN | ARMS.iter().sum::<u8>());
}

pub fn the_machine_can_begin_and_win(bench: &mut Bench) {
    bench.ask("new 1 2");
    // Choosing another heap puts back what was taken.
    for button in [TAKE_ONE, NEXT_HEAP] {
        press(bench, button);
    }
    assert_eq!(press(bench, END_TURN), ["board 1 2", "recurrent sets heap 1 to 1", "board 1 1", "your move"]);
    assert!(press(bench, END_TURN).is_empty(), "a turn may not be passed");
    press(bench, TAKE_ONE);
    assert_eq!(press(bench, END_TURN)[2..], ["rest sets heap 0 to 0", "board 0 0", "game over: machine wins"]);
    assert_eq!(steady_lights(bench), RED);
}

pub fn the_centre_blinks_the_size(bench: &mut Bench) {
    bench.ask("new 1");
    // A blink is dark and then lit, for 175 ms each. These are the middles of two of them.
    let lit = [80, 175, 175, 175].map(|wait| bench.hold(Pins::IDLE, wait * MILLISECOND).lights & CENTRE);
    assert_eq!(lit, [0, CENTRE, 0, 0]);
}

pub fn the_digits_show_the_selected_heap(bench: &mut Bench) {
    let shape = |segments: &str| segments.bytes().map(|segment| 1 << (segment - b'a')).sum::<u8>();
    let digits = |bench: &mut Bench| bench.hold(Pins::IDLE, MILLISECOND).digits;
    bench.ask("new 7 16");
    assert_eq!(digits(bench), [shape("abcdef"), shape("abc")]);
    press(bench, NEXT_HEAP);
    assert_eq!(digits(bench), [shape("bc"), shape("g")]);
    press(bench, TAKE_ONE);
    assert_eq!(digits(bench), [shape("bc"), shape("aefg")]);
}
