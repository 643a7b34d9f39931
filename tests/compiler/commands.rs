//! The command line as people type it.

use crate::common::{Folder, outcome};
use serde_json::json;

#[test]
fn boards_may_be_typed_in_any_usual_way() {
    let folder = Folder::new();
    for prev in ["3,5,6", "'3 5 6'", "'(3, 5, 6)'", "'[3,5,6]'", "' 3,\t5 ,6, '", "0b11,0x5,06"] {
        assert_eq!(folder.nimhdl(&format!("eval --prev {prev} --board 3,4,6")), "set heap 0 to 2\nwires 1 00 010\n");
    }
}

#[test]
fn every_circuit_answers_the_worked_example_in_every_architecture() {
    let folder = Folder::new();
    for question in [
        "rest --prev 3,5,6",
        "target --sigma 1",
        "multihead --outcomes 7",
        "policy --j 0",
        "BOUTON",
        "recurrent",
        "shootout",
    ] {
        for options in ["", "--arch fpga", "--B 64 --max-fanin 3"] {
            let arguments = format!("eval {question} --board 3,4,6 {options}");
            let answer = folder.json(&format!("{arguments} --json"));
            assert_eq!(json!([answer["valid"], answer["index"], answer["value"]]), json!([1, 0, 2]), "{arguments}");
            assert!(
                folder.nimhdl(&format!("{arguments} --explain")).contains("Board afterwards: 2,4,6, of nim-sum 0"),
                "{arguments}"
            );
        }
    }
    assert!(
        folder
            .nimhdl("eval --prev 3,5,6 --board 3,4,6 --arch shallow --pipeline 2 --explain")
            .contains("set heap 0 to 2")
    );
}

#[test]
fn eval_knows_the_edges() {
    let folder = Folder::new();
    assert_eq!(folder.nimhdl("eval bouton --board 0,0"), "no move\nwires 0 00 0\n");
    assert_eq!(
        folder.json("eval bouton --board 18446744073709551615,18446744073709551614 --json")["value"],
        u64::MAX - 1
    );
    assert_eq!(folder.nimhdl("eval policy --j 3 --board 1"), "set heap 0 to 0\nwires 1 0 0000\n");
    assert!(folder.nimhdl("eval --prev 3 --board 2 --explain").contains("outside the promise: prev has nim-sum 3"));
    let scan = json!({"sum_strobe": 1, "sum": 3, "diff": 2, "diff_valid": 1, "move_strobe": 1, "valid": 1, "index": 1, "value": 1});
    assert_eq!(folder.json("eval recurrent --prev 1,0 --board 1,2 --json"), scan);
    assert!(folder.nimhdl("eval shootout --board 1,2").contains("after 9 ticks"));
    assert_eq!(
        folder.nimhdl("eval shootout --schedule early --board 1,2"),
        "won for the player to move, after 5 ticks\n"
    );
    let moves =
        |heap: &str| folder.json(&format!("eval policy --j 1 --board 2,3 --rollout {heap} --json"))["moves"].clone();
    assert_eq!([moves(""), moves("last")], [json!([[0, 0], [1, 1], [1, 0]]), json!([[1, 1], [0, 0], [1, 0]])]);
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    let folder = Folder::new();
    folder.write("own.blif", ".model m\n.inputs a\n.outputs y\n.names a y\n0 1\n.end\n");
    for (arguments, words) in [
        ("emit --B 0", "B is 0"),
        ("emit --B 65", "from 1 to 64"),
        ("emit --N 0", "N is 0"),
        ("emit --N -1", "invalid value '-1'"),
        ("emit policy --j 8", "must be below B"),
        ("emit --j 1", "--j is for the circuit policy"),
        ("emit rset", "choose rest, target"),
        ("emit --module xor", "keyword"),
        ("emit --module 3x", "not an identifier"),
        ("emit --module board", "one of its ports"),
        ("emit --max-fanin 1", "2 or more"),
        ("emit --pipeline 0", "from 1 to"),
        ("emit recurrent --pipeline 2", "has registers"),
        ("emit recurrent --arch shallow", "choose --arch paper or fpga"),
        ("emit -o rest.vhd", "give --format"),
        ("emit -o absent/rest.v", "there is no folder absent"),
        ("emit -o own.blif/rest.v", "cannot write"),
        ("emit --B 64 --N 20000", "the largest N that fits at B=64 is"),
        ("emit --N 18446744073709551615", "the largest N that fits"),
        ("emit shootout --B 64 --N 4096", "would have about"),
        ("emit own.blif --B 3", "a file is taken as it is"),
        ("emit own.blif -o ./own.blif", "would be overwritten"),
        ("sim --vcd own.blif", "name the circuit first"),
        ("sim --simulator icarus --vectors 1e9", "limit of 256 MiB"),
        ("report --N 9..2", "write it as 2..9"),
        ("report --B 0..3", "B is 0"),
        ("report --N 1..4000000000", "past the limit"),
        ("report --B 1..32 --N 2..4096", "past the limit"),
        ("report -o out.pdf", "end it in .csv"),
        ("eval --board 1,2", "rest needs --prev"),
        ("eval --prev 1,2 --board 1,2,3", "the same length"),
        ("eval bouton --board 1,,2", "a heap is missing"),
        ("eval bouton --board -1,2", "not a whole number"),
        ("eval bouton --board 9 --B 3", "choose --B 4 or more"),
        ("eval bouton --board 1 --N 2", "--N is 2"),
        ("eval bouton --board 18446744073709551616", "more than 64 bits"),
        ("eval bouton --board 1 --sigma 1", "--sigma is for target"),
        ("eval policy --j 18446744073709551615 --board 1", "must be below B"),
        ("eval shootout --board 4000000000", "ticks on this board"),
        ("eval policy --board 4000000000 --rollout", "4,000,000,000 moves"),
        ("eval own.blif", "these have none: a"),
        ("eval own.blif --input a=2", "2 does not fit 1 bit"),
        ("eval own.blif --input b=1", "the inputs are a"),
        ("synth --B 64 --N 64", "does not fit the iCE40UP5K"),
    ] {
        folder.refuses(arguments, words);
    }
    assert_eq!(folder.listing(), ["own.blif"]);
}

#[test]
fn the_largest_size_that_a_refusal_names_is_the_boundary() {
    use nimhdl::families::{Arch, Circuit, Member};
    let fits = |heaps| Member::new(Circuit::REST, Arch::Paper, 64, heaps).unwrap().check_size();
    let largest: usize = fits(60_000).unwrap_err().to_string().rsplit(' ').next().unwrap().parse().unwrap();
    assert!(largest >= 4096 && fits(largest).is_ok() && fits(largest + 1).is_err());
}

#[test]
fn the_core_commands_need_no_tool_and_doctor_says_what_is_missing() {
    let folder = Folder::new();
    let bare = |arguments: &str| outcome(folder.command(arguments).env_clear());
    for arguments in ["emit", "report", "eval bouton --board 1", "sim"] {
        assert_eq!(bare(arguments).status, 0);
    }
    let refused = bare("sim --simulator icarus");
    assert!(refused.status == 2 && refused.err.contains("apt-get install iverilog"), "{refused:?}");
    assert!(bare("doctor").out.contains("apt-get install yosys nextpnr-ice40"));
    assert!(folder.nimhdl("doctor").contains("Yosys 0."));
}

#[test]
fn synth_counts_cells_without_its_harness() {
    // 40 inverters are 40 cells with their output registers, and more outputs than there are pins.
    let folder = Folder::new();
    let formulas: Vec<String> =
        (0..40).map(|wire| format!(r#"{{"not":{{"c":{{"input":{{"i":{wire}}}}}}}}}"#)).collect();
    folder.write("harness.json", format!("[{}]", formulas.join(",")));
    let figures = folder.json("synth harness.json --json --seeds 1");
    assert!((40..=42).contains(&figures["cells"].as_u64().unwrap()) && figures["ram_blocks"] == 0, "{figures}");
    let merit = 1000.0 * figures["mhz"].as_f64().unwrap() / figures["cells"].as_f64().unwrap();
    assert!((figures["mhz_per_kcell"].as_f64().unwrap() - merit).abs() < 0.2);
    for machine in ["recurrent", "shootout"] {
        assert!(folder.nimhdl(&format!("synth {machine} --B 2 --N 2 --seeds 1")).contains("MHz per 1,000 cells"));
    }
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let folder = Folder::new();
    folder.write("complete.bash", folder.nimhdl("completions bash"));
    let script =
        "source complete.bash; COMP_WORDS=(nimhdl emit --pi); COMP_CWORD=2; _nimhdl nimhdl --pi emit; echo $COMPREPLY";
    assert_eq!(
        outcome(std::process::Command::new("bash").args(["-c", script]).current_dir(folder.0.folder())).out,
        "--pipeline\n"
    );
    assert!(folder.nimhdl("man").contains("nimhdl\\-testbench") && folder.nimhdl("man emit").contains("max\\-fanin"));
}
