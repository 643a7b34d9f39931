//! `Circ` through the library, and as Lean's JSON.

use crate::common::{Folder, design};
use itertools::Itertools;
use nimhdl::circ::{Circ, Term};
use nimhdl::design::{Design, Options, Source};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::netlist::Netlist;
use nimhdl::report::Report;
use num_bigint::BigUint;

fn report(formulas: &[Circ]) -> Report {
    Report::new(
        &Design::new(Source::netlist("formulas", Netlist::lower(formulas).unwrap()), Options::default()).unwrap(),
    )
}

fn lean_json(circ: &Circ) -> String {
    let list = || circ.operands().iter().map(lean_json).join(", ");
    match circ.term() {
        Term::Input(wire) => format!(r#"{{"input": {{"i": {wire}}}}}"#),
        Term::Const(value) => format!(r#"{{"const": {{"b": {value}}}}}"#),
        Term::Not(_) => format!(r#"{{"not": {{"c": {}}}}}"#, list()),
        Term::And(_) => format!(r#"{{"and": {{"cs": [{}]}}}}"#, list()),
        Term::Or(_) => format!(r#"{{"or": {{"cs": [{}]}}}}"#, list()),
    }
}

#[test]
fn empty_and_single_gates_count_as_the_paper_says() {
    let figures = |circ: Circ| Some(report(&[circ])).map(|report| (report.depth, report.formula_size)).unwrap();
    assert_eq!(figures(Circ::constant(true)), (0, 1u32.into()));
    assert_eq!(figures(Circ::and([])), (1, 1u32.into()));
    assert_eq!(figures(!!Circ::or([Circ::input(0)])), (3, 4u32.into()));
}

#[test]
fn work_follows_the_graph_and_not_the_tree() {
    let doubled = (0..200).fold(Circ::input(0), |circ, _| Circ::and([circ.clone(), circ]));
    let report = report(&[doubled]);
    assert_eq!((report.gates, report.formula_size), (200, (BigUint::from(1u8) << 201) - 1u8));
}

#[test]
fn equal_terms_built_apart_are_shared() {
    let term = || Circ::or([Circ::input(0), !Circ::input(1)]);
    assert_eq!(report(&[term(), term()]).gates, 2);
}

#[test]
fn a_deep_chain_overflows_no_stack() {
    assert_eq!(report(&[(0..100_000).fold(Circ::input(0), |circ, _| !circ)]).depth, 100_000);
    let folder = Folder::new();
    folder.write(
        "chain.json",
        [r#"{"not":{"c":"#.repeat(100_000), r#"{"input":{"i":0}}"#.into(), "}}".repeat(100_000)].concat(),
    );
    assert_eq!(folder.json("report chain.json --json")[0]["depth"], 100_000);
    assert_eq!(folder.json("eval chain.json --input x=1 --json")["y"], 1);
    for format in ["verilog", "blif", "aiger", "json", "dot", "network"] {
        folder.nimhdl(&format!("emit chain.json --format {format} -o out"));
    }
}

#[test]
fn a_family_exported_as_json_keeps_its_figures_and_gets_a_verdict() {
    let folder = Folder::new();
    for heaps in 2..=4 {
        let formulas = Member::new(Circuit::REST, Arch::Paper, 2, heaps).unwrap().formulas().unwrap();
        folder.write(&format!("n{heaps}.json"), format!("[{}]", formulas.iter().map(lean_json).join(",\n")));
    }
    let reports = folder.json("report n2.json n3.json,n4.json --json");
    let sizes = reports.as_array().unwrap().iter().map(|report| report["formula_size"].as_str().unwrap()).collect_vec();
    assert_eq!(sizes, ["2009", "5759", "15417"]);
    assert_eq!(reports[1]["gates"], Report::new(&design(Circuit::REST, Arch::Paper, 2, 3)).gates);
    assert!(
        folder.nimhdl("report n4.json n2.json n3.json").contains("depth along the number of inputs: constant at 15")
    );
    assert!(folder.nimhdl("sim n3.json --pipeline 2").contains("not the design's intent"));
}

#[test]
fn bad_formula_files_are_refused_with_their_line() {
    let folder = Folder::new();
    for (json, words) in [
        ("[\n{\"input\": {\"i\": 1000000000000}}]", "f.json, line 2: input wire 1,000,000,000,000 is past the limit"),
        ("[{\"input\": {\"i\": -1}}]", "f.json, line 1"),
        ("\n\n{\"xor\": {\"cs\": []}}", "f.json, line 3: unknown field `xor`"),
        ("{\"and\": {\"c\": []}}", "missing field `cs`"),
        ("[{\"const\": {\"b\": true}}", "EOF"),
        ("[]", "no formula"),
        ("", "f.json, line 1"),
        ("{\"format\": \"nimhdl-netlist\", \"version\": 2}", "\"version\" is not 1"),
    ] {
        folder.write("f.json", json);
        folder.refuses("report f.json", words);
    }
}
