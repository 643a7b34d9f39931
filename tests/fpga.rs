//! `--arch fpga`: the paper's function, in few LUTs that every tool takes and synthesis keeps.

mod common;

use common::{Folder, circuits, design, mutant, project_file, random, text};
use itertools::iproduct;
use nimhdl::analysis::{Counting, Levels};
use nimhdl::design::{Design, Options, Source};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::model::{Schedule, Selector};
use nimhdl::netlist::{Gate, Netlist};
use nimhdl::sim::{Bench, Settings, Verdict};
use nimhdl::tool::{Program, ice40};
use nimhdl::write::Format;

/// Single heaps, whole and partial groups, and fields large enough for four-way matches.
const GRID: [(usize, usize); 11] =
    [(1, 1), (1, 9), (2, 2), (7, 1), (3, 3), (5, 7), (4, 8), (6, 13), (9, 10), (3, 37), (2, 70)];

fn luts(netlist: &Netlist) -> usize {
    netlist.nets().filter(|&net| matches!(netlist.gate(net), Gate::Lut(_))).count()
}

fn levels(netlist: &Netlist) -> u32 {
    Levels::new(netlist, Counting::EveryGate).deepest(netlist.roots())
}

/// ABC pairs registers by name, so for a machine this compares one cycle from every state, reachable or not.
fn abc_finds_equal(left: &Design, right: &Design) -> bool {
    let folder = Folder::new();
    folder.write("left.aig", left.bytes(Format::Aiger).unwrap());
    folder.write("right.aig", right.bytes(Format::Aiger).unwrap());
    folder.abc_finds_equal("cec", "left.aig", "right.aig")
}

fn assert_equals_paper(circuit: Circuit, bits: usize, heaps: usize) {
    let [paper, fpga] = [Arch::Paper, Arch::Fpga].map(|arch| design(circuit, arch, bits, heaps));
    assert!(abc_finds_equal(&paper, &fpga), "{}", fpga.arguments());
}

#[test]
fn every_circuit_equals_the_papers() {
    for (bits, heaps) in GRID {
        circuits(bits).into_iter().for_each(|circuit| assert_equals_paper(circuit, bits, heaps));
    }
}

#[test]
fn every_policy_equals_the_papers() {
    for (j, heaps) in iproduct!(0..7, [3, 10]) {
        assert_equals_paper(Circuit::Selector(Selector::Policy { j }), 8, heaps);
    }
}

#[test]
fn the_proof_notices_a_wrong_table() {
    let mut random = random(4);
    for circuit in [Circuit::REST, Circuit::Recurrent] {
        let (paper, fpga) = (design(circuit, Arch::Paper, 3, 9), design(circuit, Arch::Fpga, 3, 9));
        let is_refuted = |_: &u32| {
            let source = Source::netlist("mutant", mutant(&fpga.netlist, &mut random));
            !abc_finds_equal(&paper, &Design::new(source, Options::default()).unwrap())
        };
        // Some rows of a table can never occur.
        assert!((0..10).filter(is_refuted).count() >= 5, "{circuit}");
    }
}

#[test]
fn wide_and_long_boards_follow_the_model() {
    for (bits, heaps) in [(64, 9), (33, 2), (5, 300)] {
        for circuit in circuits(bits).into_iter().filter(|circuit| circuit.schedule().is_none()) {
            let design = design(circuit, Arch::Fpga, bits, heaps);
            let vectors = Some(if circuit == Circuit::Recurrent { 8 } else { 2000 });
            let verdict = Bench::new(&design, &Settings { vectors, ..Settings::default() }).unwrap().check(|_| ());
            assert!(matches!(verdict, Verdict::Passed(_)), "{}: {verdict:?}", design.arguments());
        }
    }
}

#[test]
fn the_verilog_equals_the_hand_written_baselines() {
    let folder = Folder::new();
    folder.nimhdl("emit rest --arch fpga --B 8 --N 16 -o ours.v");
    let ours = folder.verilog_to_blif("ours");
    for baseline in ["rest_plain", "rest_onehot", "rest_indexed"] {
        let path = project_file(&format!("benches/baselines/{baseline}.v"));
        folder.write("baseline.v", std::fs::read(path).unwrap());
        assert!(folder.abc_finds_equal("cec", &ours, &folder.verilog_to_blif("baseline")), "{baseline}");
    }
}

#[test]
fn every_gate_is_a_lut_and_the_estimate_holds() {
    for (bits, heaps) in GRID.into_iter().chain([(64, 1), (64, 8), (1, 500)]) {
        for circuit in circuits(bits) {
            let member = Member::new(circuit, Arch::Fpga, bits, heaps).unwrap();
            let (netlist, estimate) = (member.build().unwrap(), member.estimate());
            assert_eq!(netlist.nets().filter(|&net| !netlist.gate(net).is_leaf()).count(), luts(&netlist), "{member}");
            assert!(netlist.net_count() as u64 <= estimate.nets, "{member}");
            assert!(netlist.wire_count() as u64 <= estimate.wires, "{member}");
        }
    }
}

#[test]
fn wires_grow_as_the_board_and_levels_as_its_logarithm() {
    for circuit in circuits(4) {
        let [small, large] = [64, 1024].map(|heaps| design(circuit, Arch::Fpga, 4, heaps).netlist);
        assert!(large.wire_count() <= 17 * small.wire_count(), "{circuit}");
        assert!(levels(&large) <= levels(&small) + 8, "{circuit}");
    }
    let [narrow, wide] = [8, 64].map(|bits| design(Circuit::REST, Arch::Fpga, bits, 32).netlist);
    assert!(wide.wire_count() <= 9 * narrow.wire_count());
}

/// The figures behind the benchmark. Run `make bench-fpga` before changing them.
#[test]
fn luts_and_levels_at_the_headline_size() {
    let figures = Circuit::all(2, Schedule::All).map(|circuit| {
        let netlist = design(circuit, Arch::Fpga, 8, 16).netlist;
        (circuit.name(), luts(&netlist), levels(&netlist))
    });
    let expected = [
        ("rest", 364, 11),
        ("target", 275, 10),
        ("multihead", 278, 10),
        ("policy", 222, 9),
        ("bouton", 315, 11),
        ("recurrent", 121, 5),
        ("shootout", 884, 12),
    ];
    assert_eq!(figures, expected);
}

#[test]
fn blif_has_the_same_luts() {
    let (folder, fpga) = (Folder::new(), design(Circuit::REST, Arch::Fpga, 4, 9));
    let blif = text(&fpga, Format::Blif);
    let buffers: usize = fpga.netlist.outputs().iter().map(|port| port.bits.len()).sum();
    let tables = blif.lines().filter(|line| line.starts_with(".names")).map(|line| line.split(' ').count() - 2);
    assert!(tables.clone().all(|inputs| inputs <= 4));
    assert_eq!(tables.filter(|&inputs| inputs > 0).count(), luts(&fpga.netlist) + buffers);
    folder.write("fpga.blif", blif);
    folder.nimhdl("emit rest --B 4 --N 9 -o paper.blif");
    assert!(folder.abc_finds_equal("cec", "fpga.blif", "paper.blif"));
}

#[test]
fn synth_ice40_keeps_each_lut_and_the_function() {
    let (folder, fpga) = (Folder::new(), design(Circuit::REST, Arch::Fpga, 3, 9));
    folder.write("rest.v", text(&fpga, Format::Verilog));
    let script = [
        "read_verilog rest.v; synth_ice40 -top rest; setattr -mod -unset keep_hierarchy; flatten",
        &format!("select -assert-count {} rest/t:SB_LUT4; write_verilog -noattr ice40.v", luts(&fpga.netlist)),
        "design -reset; read_verilog ice40.v; read_verilog -defer -DNO_ICE40_DEFAULT_ASSIGNMENTS +/ice40/cells_sim.v",
        "hierarchy -top rest; proc; flatten; techmap; opt_clean; write_blif ice40.blif",
    ];
    folder.yosys(&script.join("; "));
    folder.nimhdl("emit rest --B 3 --N 9 -o paper.blif");
    assert!(folder.abc_finds_equal("cec", "ice40.blif", "paper.blif"));
}

#[test]
fn two_modules_share_a_design_with_no_vendor_library() {
    let folder = Folder::new();
    folder.nimhdl("emit bouton --arch fpga --B 3 --N 3 -o bouton.v");
    folder.nimhdl("emit policy --arch fpga --B 3 --N 3 --j 1 -o policy.v");
    let top = "module both (input wire [8:0] board, output wire [5:0] wins, output wire [5:0] steps);
        bouton player (.board(board), .valid(wins[5]), .index(wins[4:3]), .value(wins[2:0]));
        policy head (.board(board), .valid(steps[5]), .index(steps[4:3]), .value(steps[2:0]));
    endmodule\n";
    folder.write("both.v", top);
    let files = ["both.v", "bouton.v", "policy.v"];
    folder.lint(&files);
    folder.yosys("read_verilog both.v bouton.v policy.v; synth -top both");

    // On the heaps 1, 4, 6 the nim-sum is 3: Bouton sets heap 2 to 5, and the policy takes 2 from heap 1.
    let bench = r#"module bench; wire [5:0] wins, steps; both dut ({3'd6, 3'd4, 3'd1}, wins, steps);
        initial #1 $display("%b %b", wins, steps); endmodule"#;
    folder.write("bench.v", bench);
    folder.tool(Program::IVERILOG, &[&["-g2005", "-o", "bench.vvp", "bench.v"][..], &files].concat());
    assert_eq!(folder.tool(Program::VVP, &["-n", "bench.vvp"]).trim(), "110101 101010");
}

#[test]
fn the_machines_run_under_icarus() {
    for machine in ["recurrent", "shootout"] {
        Folder::new().nimhdl(&format!("sim {machine} --arch fpga --B 3 --N 9 --vectors 6 --simulator icarus"));
    }
}

#[test]
fn shootout_fits_the_chip_and_meets_its_clock() {
    let figures = Folder::new().json("synth shootout --arch fpga --B 8 --N 16 --seeds 1 --json");
    assert!(figures["mhz"].as_f64().unwrap() >= ice40::CLOCK_MHZ, "{figures}");
}

#[test]
fn a_board_too_large_to_map_is_refused() {
    Folder::new().refuses("emit rest --arch fpga --B 64 --N 60000", "the largest N that fits at B=64");
}
