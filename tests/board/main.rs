//! The game on the iCEBreaker, tested at its pins in Verilator. Nothing here touches a physical board.

mod bench;
mod buttons;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod serial;

use bench::Bench;
use nimhdl::board::{Bitstream, Engine, Settings, SimulatedBoard, Sources};
use nimhdl::families::Arch;
use std::path::PathBuf;

/// Builds a bitstream, which must fit and meet timing, and runs what it unpacks to.
fn built_and_unpacked(settings: Settings) -> SimulatedBoard {
    let Bitstream { placement, bytes } = Bitstream::build(&Sources::new(settings, false).unwrap(), 1).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes.unwrap_or_else(|| panic!("{settings} reaches only {:?} MHz", placement.mhz))).unwrap();
    SimulatedBoard::of_bitstream(file.path()).unwrap()
}

fn default_game(bits: usize, heaps: usize) -> Settings {
    Settings::new(bits, heaps, Engine::Auto, Arch::Fpga).unwrap()
}

fn from_source(settings: Settings, seven_segment: bool) -> Bench {
    let board = SimulatedBoard::of_sources(&Sources::new(settings, seven_segment).unwrap()).unwrap();
    let bench = Bench::power_on(board);
    assert_eq!(bench.settings, settings);
    bench
}

/// One test, because unpacking and building take longer than all of its parts.
#[test]
fn the_bitstream_plays_through_its_pins() {
    let mut bench = Bench::power_on(match std::env::var_os("NIMHDL_BITSTREAM") {
        Some(path) => SimulatedBoard::of_bitstream(&PathBuf::from(path)).unwrap(),
        None => built_and_unpacked(default_game(8, 16)),
    });
    let Settings { bits, heaps, engine, .. } = bench.settings;
    assert!(
        bits >= 3 && heaps >= 3 && engine == Engine::Auto,
        "this test needs the default engine, and B and N from 3"
    );

    bench.plays_like_the_model(6, 1);
    serial::the_documented_session_is_real(&mut bench);
    serial::the_scan_answers_until_the_promise_holds(&mut bench);
    serial::lines_are_read_as_people_type_them(&mut bench);
    serial::a_bad_line_is_refused_whole(&mut bench);
    serial::a_sender_may_be_off_the_baud_rate(&mut bench);
    serial::a_paste_is_buffered(&mut bench);
    serial::a_flood_loses_only_whole_lines(&mut bench);
    serial::noise_does_not_hang_it(&mut bench);
    buttons::a_game_is_won_on_bouncing_buttons(&mut bench);
    buttons::the_machine_can_begin_and_win(&mut bench);
    buttons::the_centre_blinks_the_size(&mut bench);
}

#[test]
fn recurrent_plays_alone_on_the_smallest_heaps() {
    from_source(Settings::new(1, 7, Engine::Recurrent, Arch::Fpga).unwrap(), false).plays_like_the_model(12, 2);
}

#[test]
fn shootout_plays_alone_and_the_digits_show_the_heap() {
    let mut bench = from_source(Settings::new(5, 4, Engine::Shootout, Arch::Fpga).unwrap(), true);
    bench.plays_like_the_model(12, 3);
    buttons::the_digits_show_the_selected_heap(&mut bench);
}

/// Here the selector is pipelined, and a part of the frames lies in block RAM.
#[test]
fn the_papers_netlist_plays_on_the_widest_heaps() {
    from_source(Settings::new(64, 9, Engine::Auto, Arch::Paper).unwrap(), false).plays_like_the_model(4, 4);
}

#[test]
#[ignore = "places and routes for several minutes"]
fn the_documented_sizes_fit_meet_timing_and_play() {
    for (bits, heaps) in [(4, 20), (8, 64), (8, 134)] {
        Bench::power_on(built_and_unpacked(default_game(bits, heaps))).opens_like_the_model_on_a_full_board();
    }
}
