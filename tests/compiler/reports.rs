//! `report`: figures, verdicts and forms.

use crate::common::{Folder, design};
use nimhdl::design::Design;
use nimhdl::families::{Arch, Circuit};
use nimhdl::netlist::Gate;
use nimhdl::report::{Report, Sweep};
use serde_json::json;

#[test]
fn json_has_the_fixed_keys_and_stages_that_add_up() {
    let report = &Folder::new().json("report --B 8 --N 16 --json")[0];
    let keys =
        ["circuit", "arch", "B", "N", "j", "schedule", "depth", "formula_size", "gates", "wires", "certified_depth"];
    assert_eq!(
        json!(keys.map(|key| &report[key])),
        json!(["rest", "paper", 8, 16, null, null, 15, "38340236", 2248, 5220, 20])
    );
    let total = |key: &str| -> u64 {
        report["stages"]
            .as_array()
            .unwrap()
            .iter()
            .map(|stage| stage[key].to_string().trim_matches('"').parse::<u64>().unwrap())
            .sum()
    };
    assert_eq!(["gates", "wires", "formula_size"].map(total), [2248, 5220, 38_340_236]);
    assert_eq!(report["critical_path"].as_array().unwrap().len(), 16);
}

#[test]
fn the_verdict_is_computed_from_the_sweep() {
    let folder = Folder::new();
    for (arguments, findings) in [
        ("--B 1..4 --N 1..9", &["along N: constant at 15", "along B: constant at 15", "evidence, not a proof"][..]),
        ("policy --j 1 --B 1..4 --N 2,3,4", &["along N: constant at 9", "along B: constant at 9"]),
        ("bouton --N 2..17", &["along N: grows with N, from 14 to 26", "along B: too few sizes", "no certified bound"]),
        ("--B 1..3 --N 1..3", &["along N: too few sizes", "along B: too few sizes"]),
        ("--max-fanin 2 --N 2,8,32", &["grows with N", "no certified bound"]),
    ] {
        let text = folder.nimhdl(&format!("report {arguments}"));
        assert!(findings.iter().all(|finding| text.contains(finding)), "{text}");
    }
}

#[test]
fn exponents_are_fitted_on_the_larger_half() {
    // From 8 inputs on, each file is one AND with inputs² operands.
    let folder = Folder::new();
    for (inputs, wires) in [(2, 50), (4, 50), (8, 64), (16, 256), (32, 1024)] {
        let operands: Vec<String> = (0..wires).map(|k| format!(r#"{{"input":{{"i":{}}}}}"#, k % inputs)).collect();
        folder.write(&format!("{inputs}.json"), format!(r#"{{"and":{{"cs":[{}]}}}}"#, operands.join(",")));
    }
    let text = folder.nimhdl("report 2.json 4.json 8.json 16.json 32.json");
    assert!(text.contains("gates 0.00, wires 2.00, formula size 1.99 (fitted on 8 to 32)"), "{text}");
}

#[test]
fn a_broken_bound_fails_the_sweep() {
    let sound = design(Circuit::REST, Arch::Paper, 2, 2);
    let padded = sound.netlist.rewrite(|b, _, gate, operands| {
        let net = b.gate(gate, operands);
        b.gate(Gate::And, &[net])
    });
    let sweep = Sweep { reports: vec![Report::new(&sound), Report::new(&Design { netlist: padded, ..sound })] };
    assert!(
        !sweep.within_bounds()
            && sweep.verdict().contains("BROKEN: depth is 30")
            && sweep.html().contains("A bound is broken")
    );
}

#[test]
fn members_that_do_not_exist_are_left_out_with_a_note() {
    let folder = Folder::new();
    let outcome = folder.run("report rest,bouton --arch paper,shallow --json");
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&outcome.out).unwrap().len(), 3);
    assert!(outcome.status == 0 && outcome.err.contains("Left out 1 member of bouton --arch shallow"));
    folder.refuses("report bouton --arch shallow", "--arch shallow exists for");
    folder.refuses("report policy --j 4 --B 1..4", "must be below B");
}

#[test]
fn csv_has_a_row_a_member() {
    let folder = Folder::new();
    folder.nimhdl("report target,shootout --B 3 --N 3,2,3 -o 'my sweep.CSV'");
    let text = folder.read("my sweep.CSV");
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 4);
    assert_eq!(
        ["circuit", "N", "depth", "formula_size", "network_certified_layers"].map(|key| &rows[1][key]),
        ["target", "3", "11", "1726", "34"]
    );
}
