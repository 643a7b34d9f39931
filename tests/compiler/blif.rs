//! Reading BLIF: awkward but legal files, files as editors save them, and broken ones.

use crate::common::Folder;
use itertools::Itertools;

/// Constants, aliases, an off-set cover, continuations, comments, use before definition and a sub-circuit.
const AWKWARD: &str = "\
# leading comment
.model awkward
.inputs n[1] n[0] \\
  wire   # a keyword
.inputs spare
.outputs lo hi wire same both[0] both[1] picked
.names picked same
1 1
.names lo
.names hi
1
.subckt choose s=wire a=n[0] b=$odd.name y=picked
.names n[0] n[1] both[0]
0- 0

-0 0
.names n[1] $odd.name
0 1
.names both[0] same both[1]
1- 1
-1 1
.end

.model choose
.inputs s a b
.outputs y
.names s a b y
11- 1
0-1 1
.end
";

const LATCHES: &str = "\
.model shift
.inputs tick d
.outputs first second
.latch d first re tick 1
.latch first second re tick 3
.end
";

#[test]
fn an_awkward_file_gives_the_values_worked_out_from_its_text() {
    let folder = Folder::new();
    folder.write("awkward.blif", AWKWARD);
    for (n, wire) in itertools::iproduct!(0..4u64, 0..2) {
        let picked = if wire == 1 { n & 1 } else { !n >> 1 & 1 };
        let both = if n == 3 { 3 } else { picked << 1 };
        let expected =
            serde_json::json!({"lo": 0, "hi": 1, "wire": wire, "same": picked, "both": both, "picked": picked});
        assert_eq!(
            folder.json(&format!("eval awkward.blif --input n={n} --input wire={wire} --input spare=0 --json")),
            expected
        );
    }
}

#[test]
fn it_comes_out_equal_in_every_format() {
    let folder = Folder::new();
    folder.write("awkward.blif", AWKWARD);
    for name in ["out.blif", "out.aig", "out.json", "out.v"] {
        folder.nimhdl(&format!("emit awkward.blif -o {name}"));
    }
    folder.nimhdl("emit out.json -o again.blif");
    for name in ["out.blif", "out.aig", "again.blif"] {
        assert!(folder.abc_finds_equal("cec", "awkward.blif", name), "{name}");
    }
    assert!(
        folder.read("out.v").contains("input  wire \\wire ,") && folder.read("out.v").contains("output wire wire_out,")
    );
    folder.lint(&["out.v"]);
    assert!(folder.nimhdl("sim awkward.blif --simulator icarus").contains("all 16 inputs"));
}

#[test]
fn an_input_passed_through_a_pipeline_gets_an_output_name_of_its_own() {
    let folder = Folder::new();
    folder.write("through.blif", ".model m\n.inputs a v[0] v[1]\n.outputs a v[1] y\n.names a v[0] y\n11 1\n.end\n");
    for name in ["out.blif", "out.json"] {
        folder.nimhdl(&format!("emit through.blif --pipeline 2 -o {name}"));
        assert_eq!(folder.json(&format!("report {name} --json"))[0]["outputs"], 3);
    }
    folder.nimhdl("sim through.blif --pipeline 2 --simulator icarus");
}

#[test]
fn how_an_editor_saved_it_makes_no_difference() {
    let folder = Folder::new();
    let body = |name: &str, text: &str| {
        folder.write(name, text);
        folder.nimhdl(&format!("emit '{name}' --module m")).lines().skip(1).join("\n")
    };
    let json = "[{\"and\": {\"cs\": [\n{\"input\": {\"i\": 1}}]}}]\n";
    for (clean, ending) in [(AWKWARD, "blif"), (json, "json")] {
        assert_eq!(body(&format!("cr.{ending}"), &clean.replace('\n', "\r")), body(&format!("lf.{ending}"), clean));
        let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n").replace(' ', "\t"));
        assert_eq!(
            body(&format!("My File.{}", ending.to_uppercase()), &saved),
            body(&format!("clean.{ending}"), clean)
        );
    }
}

#[test]
fn latches_keep_their_clock_and_their_initial_values() {
    let folder = Folder::new();
    folder.write("shift.blif", LATCHES);
    assert_eq!(folder.json("eval shift.blif --input d=0 --json"), serde_json::json!({"first": 1, "second": 0}));
    let blif = folder.nimhdl("emit shift.blif --format blif");
    assert!(blif.contains(" re tick 1\n") && blif.contains(" re tick 0\n"), "{blif}");
    for simulator in ["builtin", "icarus"] {
        assert!(folder.nimhdl(&format!("sim shift.blif --simulator {simulator} --vectors 300")).contains("300 cycles"));
    }
    folder.refuses("emit shift.blif --pipeline 1", "has registers");
}

#[test]
fn what_yosys_writes_is_read() {
    let folder = Folder::new();
    folder.write("counter.v", "module counter(input clk, input up, output reg [3:0] n); initial n = 5; always @(posedge clk) if (up) n <= n + 1; endmodule");
    folder.yosys("read_verilog counter.v; synth -flatten; dffunmap; write_blif counter.blif");
    assert_eq!(folder.json("eval counter.blif --input up=1 --json")["n"], 5);
    folder.nimhdl("sim counter.blif --simulator icarus --vectors 200");
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_the_cause() {
    let folder = Folder::new();
    for (body, words) in [
        (".names a t y\n11 1\n.names y t\n1 1\n", "loop: y (line 4) reads t (line 6) reads y"),
        (".names a ghost y\n11 1\n", "line 4: the net ghost is undriven"),
        (".names a y\n1 1\n.names b y\n1 1\n", "line 6: the net y is driven twice"),
        (".names a b y\n1 1\n", "line 5"),
        (".names a b y\n11 1\n00 0\n", "line 6"),
        (".names a b y\n1x 1\n", "line 5"),
        (".inputs c\\ d\n.names y\n", "line 4: the port name"),
        (".gate nand2 A=a B=b O=y\n", "line 4"),
        (".latch a y fe b 0\n", "line 4"),
        (".subckt absent i=a o=y\n", "absent"),
        (".subckt m a=a b=b y=y\n", "line 4"),
    ] {
        folder.write("bad.blif", format!(".model m\n.inputs a b\n.outputs y\n{body}.end\n"));
        folder.refuses("emit bad.blif", "bad.blif, line");
        folder.refuses("emit bad.blif", words);
    }
    folder.refuses("emit absent.blif", "cannot read absent.blif");
}

#[test]
fn nesting_that_explodes_is_refused_before_it_is_built() {
    let level = |k: usize| {
        format!(".model m{k}\n.inputs a\n.outputs y\n.subckt m{0} a=a y=t\n.subckt m{0} a=t y=y\n.end\n", k + 1)
    };
    let folder = Folder::new();
    folder
        .write("bomb.blif", (0..80).map(level).join("") + ".model m80\n.inputs a\n.outputs y\n.names a y\n0 1\n.end\n");
    folder.refuses("report bomb.blif", "limit");
}

#[test]
fn a_long_chain_listed_backwards_overflows_no_stack() {
    let gates = (0..100_000).rev().map(|k| format!(".names n{k} b n{}\n11 1\n", k + 1)).join("");
    let folder = Folder::new();
    folder.write("chain.blif", format!(".model chain\n.inputs n0 b\n.outputs n100000\n{gates}.end\n"));
    assert_eq!(folder.json("report chain.blif --json")[0]["depth"], 100_000);
    folder.nimhdl("sim chain.blif");
    folder.nimhdl("emit chain.blif -o chain.v");
}

/// Names that would end a string, a comment or a cell, start a directive, or clash once made legal.
pub const HOSTILE_NAMES: [&str; 14] = [
    "a\"b", "*/x", "`define", "%d", "a\\b", "<b>&amp;", "=1+1", "x.y", "x_y", "x/y", "x_y_n", "größe", "module",
    "hostile",
];

pub fn hostile_blif() -> String {
    let gates = HOSTILE_NAMES
        .iter()
        .circular_tuple_windows()
        .map(|(a, b)| format!(".names {a} {b} {a}!\n10 1\n.names {a}! {a}?\n0 1\n"))
        .join("");
    format!(".model m\n.inputs {}\n.outputs {}?\n{gates}.end\n", HOSTILE_NAMES.join(" "), HOSTILE_NAMES.join("? "))
}

#[test]
fn names_from_a_file_stay_names() {
    let folder = Folder::new();
    folder.write("hostile.blif", hostile_blif());
    folder.nimhdl("emit hostile.blif -o out.v");
    folder.lint(&["out.v"]);
    folder.yosys("read_verilog out.v");
    folder.nimhdl("sim hostile.blif --simulator icarus --vectors 500");
    folder.nimhdl("emit hostile.blif -o out.blif");
    assert!(folder.abc_finds_equal("cec", "hostile.blif", "out.blif"));

    folder.nimhdl("emit hostile.blif -o out.dot");
    let drawing = crate::formats::graphviz(&folder, "out.dot");
    assert!(
        drawing.contains(">a&quot;b</text>")
            && drawing.contains(">&lt;b&gt;&amp;amp;</text>")
            && drawing.contains(">a\\b</text>"),
        "{drawing}"
    );

    let file = "=x\n*/ `y.blif".replace('/', "");
    folder.write(&file, hostile_blif());
    folder.nimhdl(&format!("emit '{file}' -o named.v"));
    folder.lint(&["named.v"]);
    folder.nimhdl(&format!("report '{file}' -o out.csv"));
    assert!(folder.read("out.csv").contains("\n\"'=x"));
}
