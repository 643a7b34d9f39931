//! Other people's netlists: against a built-in circuit, and against each other.

use crate::common::{Folder, project_file};
use crate::results;
use nimhdl::tool::Program;

const REST_PROVED: &str =
    "exact proved, halts proved, legal proved, delta not applicable, restores proved, top-bit not applicable";

fn baseline(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("benches/baselines/rest_{name}.v"))).unwrap()
}

/// Makes `mine.blif` with the manual's own command.
fn synthesise(folder: &Folder, verilog: &str, module: &str) {
    let manual = std::fs::read_to_string(project_file("docs/verify.md")).unwrap();
    let script = manual.split("$ yosys -q -p '").nth(1).unwrap().split('\'').next().unwrap();
    folder.write("mine.v", verilog);
    folder.yosys(&script.replace("-top rest", &format!("-top {module}")));
}

#[test]
fn the_baselines_are_proved() {
    let folder = Folder::new();
    for (name, options) in [("plain", ""), ("onehot", ""), ("indexed", ""), ("pipelined", "--pipeline 4")] {
        synthesise(&folder, &baseline(name), "rest");
        assert_eq!(results(&folder, &format!("--netlist mine.blif {options}")), (0, REST_PROVED.into()), "{name}");
    }
    assert_eq!(results(&folder, "--netlist mine.blif --pipeline 3 --theorem exact"), (1, "exact refuted".into()));
    folder.refuses("verify --netlist mine.blif", "give its latency as --pipeline");
}

#[test]
fn another_tie_break_wins_but_is_not_exact() {
    let folder = Folder::new();
    let last_heap_first = baseline("plain").replace("i = N - 1; i >= 0; i = i - 1", "i = 0; i < N; i = i + 1");
    synthesise(&folder, &last_heap_first.replace("B = 8", "B = 1").replace("N = 16", "N = 5"), "rest");
    let arguments = "--B 1 --N 5 --netlist mine.blif";
    assert_eq!(results(&folder, arguments), (1, REST_PROVED.replace("exact proved", "exact refuted")));

    let text = folder.run(&format!("verify {arguments} --theorem exact")).out;
    let row: Vec<&str> = text.lines().find(|line| line.ends_with("differs")).unwrap().split_whitespace().collect();
    let replay = text.lines().last().unwrap().trim().strip_prefix("nimhdl ").unwrap().replace("--explain", "--json");
    assert_eq!([row[0], row[2]], ["index", &folder.json(&replay)["index"].to_string()], "{text}");
    assert_ne!(row[1], row[2]);
}

#[test]
fn ports_that_do_not_match_are_named() {
    let folder = Folder::new();
    folder.nimhdl("emit --B 2 --N 3 -o rest.blif");
    folder.refuses("verify --B 2 --N 4 --netlist rest.blif", "input prev has 6 bits, not 8 bits");
    folder.refuses(
        "verify target --B 2 --N 3 --netlist rest.blif",
        "input sigma (2 bits) is missing; input prev is not expected",
    );
    folder.refuses("verify --B 2 --N 3 --netlist rest.blif --pipeline 2", "leave --pipeline out");
    folder.refuses("verify --B 2 --N 3 --netlist rest.blif --theorem delta", "is not about ports");
    folder.refuses("verify --netlist missing.blif", "cannot read missing.blif");
    folder.refuses("verify rest.blif", "--netlist");
}

#[test]
fn machines_are_proved_at_their_ports() {
    let folder = Folder::new();
    synthesise(&folder, &folder.nimhdl("emit recurrent --B 3 --N 5"), "recurrent");
    let expected = "reset not applicable, exact not applicable, decides proved, fits not applicable, plays proved";
    assert_eq!(results(&folder, "recurrent --B 3 --N 5 --netlist mine.blif"), (0, expected.into()));
    synthesise(&folder, &folder.nimhdl("emit shootout --B 2 --N 3 --arch fpga"), "shootout");
    let (status, text) = results(&folder, "shootout --B 2 --N 3 --netlist mine.blif");
    assert!(status == 0 && text.ends_with("plays not applicable, equal proved"), "{text}");
}

#[test]
fn lean_exports_equal_the_built_in_circuits() {
    let folder = Folder::new();
    for name in ["rest_B2_N3.json", "policy_j1_B3_N2.json"] {
        folder.write(name, std::fs::read(project_file(&format!("tests/reference/{name}"))).unwrap());
    }
    for arch in ["paper", "shallow", "fpga"] {
        let rest = results(&folder, &format!("rest --B 2 --N 3 --arch {arch} --netlist rest_B2_N3.json"));
        assert_eq!(rest, (0, format!("{REST_PROVED}, equal proved")));
    }
    let policy =
        |j| results(&folder, &format!("policy --j {j} --B 3 --N 2 --netlist policy_j1_B3_N2.json --theorem equal"));
    assert_eq!([policy(1), policy(2)], [(0, "equal proved".into()), (1, "equal refuted".into())]);
    folder.refuses("verify --netlist rest_B2_N3.json", "give the --B and --N");
    folder.refuses("verify recurrent --netlist rest_B2_N3.json", "do not match");
}

#[test]
fn two_files_are_equal_exactly_when_abc_says_so() {
    let folder = Folder::new();
    folder.nimhdl("emit bouton --B 4 --N 6 -o a.blif");
    folder.tool(Program::ABC, &["-q", "read_blif a.blif; strash; dc2; if -K 4; write_blif b.blif"]);
    let optimised = folder.read("b.blif");
    let rows: Vec<usize> = optimised.match_indices("1 1\n").map(|(at, _)| at).step_by(12).collect();
    let changed = rows.iter().map(|&at| format!("{}-{}", &optimised[..at], &optimised[at + 1..]));
    let mut seen = [false; 2];
    for text in changed.chain([optimised.clone()]) {
        folder.write("b.blif", text);
        let is_equal = folder.abc_finds_equal("cec", "a.blif", "b.blif");
        let expected = if is_equal { (0, "equal proved".into()) } else { (1, "equal refuted".into()) };
        assert_eq!(results(&folder, "a.blif --netlist b.blif"), expected);
        seen[usize::from(is_equal)] = true;
    }
    assert_eq!(seen, [true; 2]);
    assert_eq!(results(&folder, "a.blif --pipeline 2"), (0, "pipeline proved".into()));
    assert_eq!(results(&folder, "a.blif --max-fanin 2"), (0, "equal proved".into()));
}

#[test]
fn the_replay_of_two_files_runs() {
    let folder = Folder::new();
    folder.write("and.blif", ".model m\n.inputs a b\n.outputs y\n.names a b y\n11 1\n.end\n");
    folder.write("b.blif", ".model m\n.inputs b a\n.outputs y\n.names b y\n1 1\n.end\n");
    let text = folder.run("verify and.blif --netlist b.blif").out;
    assert_eq!(text.lines().last().unwrap().trim(), "nimhdl eval and.blif --input 'a=0' --input 'b=1' --explain");
    folder.nimhdl(text.split_once("nimhdl ").unwrap().1);
}

#[test]
fn files_with_registers_are_compared_from_their_initial_state() {
    let folder = Folder::new();
    let make = |name: &str, body: &str| {
        synthesise(&folder, &format!("module m(input clk, input a, output y); {body} endmodule"), "m");
        folder.write(name, folder.read("mine.blif"));
    };
    let counter = |start: u32, step: &str, top: u32| {
        format!("reg [3:0] n = {start}; always @(posedge clk) n <= n {step} a; assign y = n == {top};")
    };
    make("up.blif", &counter(0, "+", 9));
    make("down.blif", &counter(15, "-", 6));
    make("early.blif", &counter(0, "+", 8));
    make("offset.blif", &counter(3, "+", 12));
    make("before.blif", "reg p = 0, q = 0, r = 0; always @(posedge clk) {p, q, r} <= {a, p, p ^ q}; assign y = r;");
    make("after.blif", "reg p = 0, q = 0, r = 0; always @(posedge clk) {p, q, r} <= {a, p, q}; assign y = q ^ r;");
    assert_eq!(results(&folder, "up.blif --netlist down.blif"), (0, "equal proved".into()));
    assert_eq!(results(&folder, "before.blif --netlist after.blif"), (0, "equal proved".into()));
    assert_eq!(results(&folder, "up.blif --netlist offset.blif --timeout 0.5"), (2, "equal undecided".into()));
    let refutation = folder.run("verify up.blif --netlist early.blif");
    assert!(refutation.status == 1 && refutation.out.contains("y in cycle"), "{refutation:?}");
}
