//! What the writers write, as the outside tools and our own readers see it.

use crate::common::{Folder, Random, design, members, mutant, outcome, random, text};
use itertools::Itertools;
use nimhdl::design::{Design, Options, Source};
use nimhdl::families::{Arch, Circuit};
use nimhdl::netlist::{Builder, Gate, Net, Netlist, Shape, bits_of};
use nimhdl::read::CircuitFile;
use nimhdl::report::Report;
use nimhdl::sim::Session;
use nimhdl::tool::Program;
use nimhdl::write::Format;
use rand::{Rng, seq::IndexedRandom};
use std::path::Path;

/// Gates of every kind, empty and wide ones too, and registers if `clocked`.
pub fn random_design(random: &mut Random, clocked: bool) -> Design {
    let mut b = Builder::new();
    let mut nets = [b.input("a", Shape::Bus, random.random_range(1..5)), b.input("go", Shape::Flag, 1)].concat();
    let registers: Vec<Net> = (0..if clocked { 3 } else { 0 }).map(|_| b.register(random.random())).collect();
    nets.extend(&registers);
    for number in 0..random.random_range(1..40) {
        let (gate, width) = match random.random_range(0..12) {
            0 => (Gate::Const(random.random()), 0),
            1..4 => (Gate::Not, 1),
            4..6 => Some(random.random_range(0..=4))
                .map(|width| (Gate::Lut((random.random::<u32>() % (1 << (1 << width))) as u16), width))
                .unwrap(),
            _ => (
                if random.random() { Gate::And } else { Gate::Or },
                *[0, 1, 2, 2, 2, 2, 3, 3, 20].choose(random).unwrap(),
            ),
        };
        let net = b.gate(gate, &(0..width).map(|_| *nets.choose(random).unwrap()).collect_vec());
        nets.push(if random.random() { b.name(net, ["t", "t_n", "t t", "a_0", "y", "reg"][number % 6]) } else { net });
        if random.random_ratio(1, 8) {
            b.stage(&format!("part {}", number % 3));
        }
    }
    registers.iter().for_each(|&state| b.connect(state, *nets.choose(random).unwrap()));
    b.output("y", Shape::Bus, (0..6).map(|_| *nets.choose(random).unwrap()).collect());
    b.output("last", Shape::Flag, vec![nets[nets.len() - 1]]);
    Design::new(Source::netlist("sample", b.finish()), Options::default()).unwrap()
}

/// The output bits in each of 64 cycles of seeded inputs.
fn behaviour(netlist: &Netlist) -> Vec<Vec<bool>> {
    let (mut session, mut random) = (Session::new(netlist), random(0));
    let cycle = |_| {
        session.set_inputs(&bits_of(netlist.inputs()).map(|_| random.random()).collect_vec());
        let outputs = netlist.outputs().iter().flat_map(|port| session.bits(&port.name)).collect();
        session.tick();
        outputs
    };
    (0..64).map(cycle).collect()
}

fn read_back(design: &Design, format: Format, name: &str) -> Design {
    let file = CircuitFile::parse(Path::new(name), &text(design, format))
        .unwrap_or_else(|error| panic!("{error}\n{}", text(design, format)));
    Design::new(file, Options { module: Some(design.module.clone()), ..Options::default() }).unwrap()
}

fn assert_same_report_and_verilog(design: &Design) {
    let again = read_back(design, Format::Json, "table.json");
    let body = |design: &Design| text(design, Format::Verilog).lines().skip(1).join("\n");
    assert_eq!(body(&again), body(design));
    let figures = |design: &Design| {
        let report = serde_json::to_value(Report::detailed(design)).unwrap();
        [
            "depth",
            "and_or_depth",
            "formula_size",
            "gates",
            "wires",
            "max_fanin",
            "registers",
            "luts",
            "stages",
            "critical_path",
        ]
        .map(|key| report[key].clone())
    };
    assert_eq!(figures(&again), figures(design));
}

/// The file drawn as SVG.
pub fn graphviz(folder: &Folder, name: &str) -> String {
    let drawn = outcome(std::process::Command::new("dot").arg("-Tsvg").arg(folder.0.path(name)));
    assert_eq!(drawn.status, 0, "{}", drawn.err);
    drawn.out
}

#[test]
fn every_member_is_lint_clean_and_equal_as_verilog_blif_and_aiger() {
    let folder = Folder::new();
    for member in [members(1, 1), members(3, 19)].concat() {
        for name in ["any-name.v", "out.blif", "out.aig"] {
            folder.nimhdl(&format!("emit {member} -o {name}"));
        }
        folder.lint(&["any-name.v"]);
        folder.yosys("read_blif out.blif; design -reset; read_aiger -module_name m out.aig");
        assert!(folder.abc_finds_equal("cec", "out.aig", "out.blif"), "{member}");
        let (verilog, is_clocked) =
            (folder.verilog_to_blif("any-name"), !matches!(member.circuit, Circuit::Selector(_)));
        // yosys names a one-bit bus without its index, and renames registers.
        let command = match (is_clocked, member.bits) {
            (false, 1) => "cec -n",
            (false, _) => "cec",
            (true, _) => "dsec -n",
        };
        assert!(folder.abc_finds_equal(command, &verilog, "out.blif"), "{member}");
    }
}

#[test]
fn abc_notices_a_changed_gate() {
    let (folder, sound) = (Folder::new(), design(Circuit::REST, Arch::Paper, 3, 3));
    let mut random = random(3);
    let mut mutants = std::iter::repeat_with(|| mutant(&sound.netlist, &mut random));
    let netlist = mutants.find(|mutant| behaviour(mutant) != behaviour(&sound.netlist)).unwrap();
    folder.write("sound.blif", text(&sound, Format::Blif));
    folder.write("broken.v", text(&Design { netlist, ..sound }, Format::Verilog));
    assert!(!folder.abc_finds_equal("cec", "sound.blif", &folder.verilog_to_blif("broken")));
}

#[test]
fn random_netlists_round_trip_through_our_readers() {
    for seed in 0..400 {
        let design = random_design(&mut random(seed), seed % 2 == 0);
        assert_same_report_and_verilog(&design);
        assert_eq!(
            behaviour(&read_back(&design, Format::Blif, "sample.blif").netlist),
            behaviour(&design.netlist),
            "seed {seed}"
        );
        let split = Design::new(
            design.source.clone(),
            Options { max_fanin: Some(2 + seed as usize % 4), ..Options::default() },
        )
        .unwrap();
        assert!(Report::new(&split).max_fanin <= 2 + seed as usize % 4);
        assert_eq!(behaviour(&split.netlist), behaviour(&design.netlist), "seed {seed}");
    }
}

#[test]
fn random_netlists_round_trip_through_the_tools() {
    let folder = Folder::new();
    for seed in 0..24 {
        let design = random_design(&mut random(seed), seed % 2 == 0);
        for (name, format) in [("s.v", Format::Verilog), ("s.aig", Format::Aiger), ("s.dot", Format::Dot)] {
            folder.write(name, design.bytes(format).unwrap());
        }
        folder.lint(&["s.v"]);
        graphviz(&folder, "s.dot");
        folder.tool(Program::ABC, &["-q", "read_aiger s.aig; write_blif s-abc.blif"]);
        for name in [folder.verilog_to_blif("s"), "s-abc.blif".to_string()] {
            let again = CircuitFile::read(&folder.0.path(&name)).unwrap().netlist();
            assert_eq!(behaviour(&again), behaviour(&design.netlist), "seed {seed}, {name}");
        }
    }
}

#[test]
fn the_node_table_of_every_member_gives_the_same_report_and_verilog() {
    for member in [members(1, 1), members(4, 20)].concat() {
        assert_same_report_and_verilog(&Design::new(member, Options::default()).unwrap());
        if let Ok(pipelined) = Design::new(member, Options { pipeline: Some(3), ..Options::default() }) {
            assert_same_report_and_verilog(&pipelined);
        }
    }
}

#[test]
fn damaged_files_never_panic_a_reader() {
    let (mut random, mut accepted) = (random(5), 0);
    let formulas = r#"[{"or":{"cs":[{"not":{"c":{"input":{"i":3}}}},{"const":{"b":true}},{"and":{"cs":[]}}]}}]"#;
    for round in 0..6000 {
        let design = random_design(&mut random, true);
        let (name, clean) = [
            ("f.blif", text(&design, Format::Blif)),
            ("f.json", text(&design, Format::Json)),
            ("f.json", formulas.into()),
        ][round % 3]
            .clone();
        let mut bytes = clean.into_bytes();
        for _ in 0..random.random_range(1..4) {
            let (start, source) = (random.random_range(0..=bytes.len()), random.random_range(0..bytes.len().max(1)));
            let end = bytes.len().min(start + random.random_range(0..3usize).pow(3));
            let filler = match random.random_range(0..3) {
                0 => bytes.iter().skip(source).take(random.random_range(0..30)).copied().collect(),
                1 => vec![*b"019- \n\\#.[]{},\"".choose(&mut random).unwrap()],
                _ => Vec::new(),
            };
            bytes.splice(start..end, filler);
        }
        let Ok(file) = CircuitFile::parse(Path::new(name), &String::from_utf8_lossy(&bytes)) else { continue };
        let design = Design::new(file, Options::default()).unwrap();
        assert_eq!(behaviour(&read_back(&design, Format::Json, "f.json").netlist), behaviour(&design.netlist));
        assert!(!text(&design, Format::Verilog).is_empty() && Report::detailed(&design).outputs > 0);
        accepted += 1;
    }
    assert!((300..5700).contains(&accepted), "{accepted}");
}

#[test]
fn the_header_gives_a_command_that_makes_the_same_bytes() {
    let folder = Folder::new();
    for arguments in [
        "-o a.v",
        "policy --j 2 --B 3 --N 30 -o a.blif",
        "--max-fanin unlimited -o a.blif",
        "--pipeline 2 --module m --arch fpga -o a.v",
    ] {
        folder.nimhdl(&format!("emit {arguments}"));
        let file = folder.read(arguments.rsplit(' ').next().unwrap());
        assert_eq!(folder.nimhdl(file.lines().next().unwrap().split_once("nimhdl ").unwrap().1), file);
    }
    assert!(folder.nimhdl("emit --format blif").contains("with gates split by --max-fanin 12; depth 15 with"));
}

#[test]
fn nets_are_named_after_the_stages_and_have_one_operator() {
    let verilog = text(&design(Circuit::REST, Arch::Paper, 4, 40), Format::Verilog);
    assert!(
        ["delta_3", "top_0", "cancels_39", "first_39"].iter().all(|name| verilog.contains(&format!("wire {name} = ")))
    );
    let operators = |line: &str| line.chars().filter(|c| "&|~".contains(*c)).collect_vec();
    assert!(verilog.lines().map(operators).all(|operators| operators.iter().all_equal() && operators.len() < 16));
}

#[test]
fn a_small_circuit_is_drawn_by_gate_and_a_large_one_by_stage() {
    let folder = Folder::new();
    folder.nimhdl("emit --B 2 --N 2 -o small.dot");
    let small = graphviz(&folder, "small.dot");
    assert!(small.contains("class=\"cluster\"") && small.contains(">delta_1</text>"));
    folder.nimhdl("emit --B 16 --N 256 -o large.dot");
    let large = graphviz(&folder, "large.dot");
    assert!(large.contains(">cancels</text>") && large.matches("class=\"node\"").count() < 20);
}

#[test]
fn a_stored_node_table_of_version_1_still_opens() {
    let file = CircuitFile::read(&crate::common::project_file("tests/stored/netlist-v1.json")).unwrap();
    let netlist = file.netlist();
    let mut session = Session::new(&netlist);
    session.set("heaps", &[1, 0]);
    // The register starts at 1, then takes heap 0 AND NOT heap 1. The table is an XOR of it with go.
    assert_eq!([session.get("state"), session.get("both")], [1, 0b11]);
    session.set("heaps", &[1, 1]);
    session.tick();
    assert_eq!([session.get("state"), session.get("both")], [0, 0b10]);
    assert_eq!(
        (netlist.clock(), netlist.formulas().len(), &file.notes[..]),
        (Some("tick"), 1, &["Every kind of node.".to_string()][..])
    );
    assert_eq!(netlist.stages().map(|(name, _)| name).collect_vec(), ["inputs", "step"]);
}
