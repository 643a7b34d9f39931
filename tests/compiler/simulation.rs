//! The three simulators: that they pass sound netlists, and that they can fail.

use crate::common::{Folder, design, members, mutant, outcome, random};
use itertools::Itertools;
use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit};
use nimhdl::netlist::{Gate, Label};
use nimhdl::sim::{Bench, Coverage, Settings, Simulator, Testbench, Verdict};
use nimhdl::tool::Job;

fn settings(vectors: u64) -> Settings {
    Settings { vectors: Some(vectors), ..Settings::default() }
}

fn verdict(design: &Design, settings: &Settings) -> Verdict {
    Bench::new(design, settings).unwrap().check(|_| {})
}

fn coverage(design: &Design, settings: &Settings) -> Coverage {
    match verdict(design, settings) {
        Verdict::Passed(coverage) => coverage,
        Verdict::Failed(mismatch) => panic!("{}\n{mismatch}", design.arguments()),
    }
}

/// `rest` with the OR that makes `value[0]` turned into an AND.
fn broken(pipeline: Option<usize>) -> Design {
    let sound = design(Circuit::REST, Arch::Paper, 4, 5);
    let sound = Design::new(sound.source, Options { pipeline, ..Options::default() }).unwrap();
    let victim = sound.netlist.probes()[&Label::new("value", &[0])];
    Design {
        netlist: sound
            .netlist
            .rewrite(|b, net, gate, operands| b.gate(if net == victim { Gate::And } else { gate }, operands)),
        ..sound
    }
}

#[test]
fn every_member_agrees_with_the_model_in_every_word_size() {
    for (bits, heaps) in [(1, 1), (2, 3), (8, 16), (3, 260), (11, 7), (32, 3), (64, 2)] {
        for member in members(bits, heaps) {
            let is_machine = !matches!(member.circuit, Circuit::Selector(_));
            coverage(
                &Design::new(member, Options::default()).unwrap(),
                &if is_machine { settings(3) } else { Settings::default() },
            );
        }
    }
}

#[test]
fn the_default_vectors_reach_every_case_and_every_heap() {
    for member in [members(8, 16), members(4, 400)].concat().into_iter().filter(|member| member.arch == Arch::Paper) {
        if member.circuit.schedule().is_none() && (member.circuit != Circuit::Recurrent || member.heaps == 16) {
            let Coverage { cases, heaps_chosen } =
                coverage(&Design::new(member, Options::default()).unwrap(), &Settings::default());
            assert!(cases.len() >= 4 && cases.iter().all(|&(_, count)| count >= 50), "{member}: {cases:?}");
            assert_eq!(heaps_chosen, vec![true; member.heaps], "{member}");
        }
    }
}

#[test]
fn exhaustive_counts_are_those_worked_out_by_hand() {
    // With 3 heaps of 2 bits there are 16 boards of nim-sum 0, and their heaps add up to 72 moves.
    let Coverage { cases, .. } = coverage(&design(Circuit::REST, Arch::Paper, 2, 3), &Settings::default());
    assert_eq!(
        [cases[0], cases[1], cases[5]],
        [("inside the promise", 72), ("outside the promise", 4024), ("terminal", 64)]
    );
    let Coverage { cases, .. } = coverage(&design(Circuit::REST, Arch::Paper, 8, 16), &settings(1500));
    assert_eq!(cases[2..].iter().map(|(_, count)| count).sum::<u64>(), 1500);
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_cores() {
    let folder = Folder::new();
    let run = |threads: &str, seed: u64| {
        let out =
            outcome(folder.command(&format!("sim --vectors 300,000 --seed {seed}")).env("RAYON_NUM_THREADS", threads))
                .out;
        out.lines().skip(1).join("\n")
    };
    assert_eq!(run("1", 7), run("5", 7));
    assert_ne!(run("1", 7), run("1", 8));
}

#[test]
fn the_default_vectors_catch_every_changed_gate_that_matters() {
    // Few enough inputs that all of them settle whether a change matters.
    let (sound, mut random) = (design(Circuit::REST, Arch::Paper, 3, 3), random(4));
    let mut caught = 0;
    for _ in 0..150 {
        let changed = Design { netlist: mutant(&sound.netlist, &mut random), ..sound.clone() };
        let fails = |settings: &Settings| matches!(verdict(&changed, settings), Verdict::Failed(_));
        assert_eq!(fails(&Settings::default()), fails(&settings(1 << 18)));
        caught += usize::from(fails(&Settings::default()));
    }
    assert!(caught > 120, "{caught}");
}

#[test]
fn changed_gates_in_the_machines_are_caught() {
    for circuit in crate::common::circuits(3).into_iter().filter(|circuit| !matches!(circuit, Circuit::Selector(_))) {
        let (sound, mut random) = (design(circuit, Arch::Paper, 3, 3), random(4));
        let changed = (0..60).map(|_| Design { netlist: mutant(&sound.netlist, &mut random), ..sound.clone() });
        let caught = changed.filter(|changed| matches!(verdict(changed, &settings(200)), Verdict::Failed(_))).count();
        assert!(caught > 30, "{circuit}: {caught}");
    }
}

#[test]
fn all_three_simulators_report_the_same_mismatch() {
    for (pipeline, simulator) in
        [(None, Simulator::Icarus), (Some(3), Simulator::Icarus), (Some(3), Simulator::Verilator)]
    {
        let design = broken(pipeline);
        let Verdict::Failed(built_in) = verdict(&design, &settings(200)) else { panic!("it passed") };
        let parts = ["inputs   prev=", " board=", "expected valid=1 index=", "actual   valid=1", "(set heap "];
        assert!(parts.iter().all(|part| built_in.contains(part)), "{built_in}");
        let (outside, waveform) = Testbench::new(&design, &settings(200)).unwrap().run(simulator, true).unwrap();
        assert!(matches!(&outside, Verdict::Failed(text) if text.ends_with(&built_in)), "{outside:?}\n{built_in}");
        assert!(String::from_utf8(waveform.unwrap()).unwrap().contains("delta_0"));
    }
}

#[test]
fn a_testbench_fails_on_x_and_on_missing_or_short_vectors() {
    let (folder, sound) = (Folder::new(), design(Circuit::REST, Arch::Paper, 4, 5));
    let testbench = Testbench::new(&sound, &settings(50)).unwrap();
    folder.nimhdl("testbench --B 4 --N 5 --vectors 50 -o .");
    folder.lint(&["--timing", "rest_tb.v", "rest.v"]);
    let fails = |run: &Job| {
        let (status, log) = folder.0.attempt(run).unwrap();
        assert_eq!([log.contains("FAIL"), !log.contains("PASS")], [!status.success(); 2], "{log}");
        !status.success()
    };
    let vectors = folder.read("rest_vectors.hex");
    for [build, run] in [Simulator::Icarus, Simulator::Verilator].map(|simulator| testbench.jobs(simulator)) {
        folder.0.run(&build).unwrap();
        for short in [0, vectors.len() / 2, vectors.len() - 3] {
            folder.write("rest_vectors.hex", &vectors[..short]);
            assert!(fails(&run));
        }
        std::fs::remove_file(folder.0.path("rest_vectors.hex")).unwrap();
        assert!(fails(&run));
        folder.write("rest_vectors.hex", &vectors);
        assert!(!fails(&run));
    }
    let [build, run] = testbench.jobs(Simulator::Icarus);
    folder.write("rest.v", folder.read("rest.v").replace("assign valid = has_move", "assign valid = 1'bx"));
    folder.0.run(&build).unwrap();
    assert!(fails(&run));
    folder.refuses("sim --vectors 0", "nothing would be tested");
}

#[test]
fn every_member_passes_in_icarus() {
    let folder = Folder::new();
    for member in members(3, 5) {
        let vectors = if matches!(member.circuit, Circuit::Selector(_)) { 300 } else { 10 };
        assert!(folder.nimhdl(&format!("sim {member} --simulator icarus --vectors {vectors}")).starts_with("PASS"));
    }
}

#[test]
fn a_large_member_is_usable_in_icarus() {
    assert!(Folder::new().nimhdl("sim --B 16 --N 256 --simulator icarus --vectors 100").starts_with("PASS"));
}

fn machine_passes_in_both_simulators(circuit: &str, decisions: u32) {
    let folder = Folder::new();
    for size in ["--B 4 --N 20", "--B 8 --N 16"] {
        folder.nimhdl(&format!("emit {circuit} {size} -o machine.v"));
        folder.lint(&["machine.v"]);
        for simulator in ["icarus", "verilator"] {
            assert!(
                folder
                    .nimhdl(&format!("sim {circuit} {size} --simulator {simulator} --vectors {decisions}"))
                    .starts_with("PASS")
            );
        }
    }
}

#[test]
fn recurrent_passes_in_both_simulators() {
    machine_passes_in_both_simulators("recurrent", 200);
}

#[test]
fn shootout_passes_in_both_simulators() {
    machine_passes_in_both_simulators("shootout", 6);
}

#[test]
fn the_built_in_waveform_has_the_ports_and_the_named_nets() {
    let folder = Folder::new();
    folder.nimhdl("sim bouton --B 2 --N 1 --vcd");
    let text = folder.read("bouton.vcd");
    let mut parser = vcd::Parser::new(text.as_bytes());
    let header = parser.parse_header().unwrap();
    assert!(header.find_var(&["bouton", "nets", "top_1"]).is_some());
    let board = header.find_var(&["bouton", "board"]).unwrap().code;
    let boards = parser.filter_map(|command| match command.unwrap() {
        vcd::Command::ChangeVector(code, value) if code == board => Some(value.to_string()),
        _ => None,
    });
    assert_eq!(boards.collect_vec(), ["00", "01", "10", "11"]);
}
