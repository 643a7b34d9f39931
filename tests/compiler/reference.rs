//! The built-in circuits against the values that Lean computed from the paper's definitions.

use crate::common::{design, members, project_file};
use nimhdl::design::{Design, Options, Source};
use nimhdl::families::{Arch, Circuit};
use nimhdl::model::{Move, Question, Schedule, Token};
use nimhdl::netlist::Netlist;
use nimhdl::report::Report;
use nimhdl::sim::Session;
use serde_json::Value;
use std::collections::HashMap;

fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b'\t').from_path(project_file(&format!("tests/reference/{name}"))).unwrap();
    let rows: Vec<_> = reader.deserialize().map(Result::unwrap).collect();
    assert!(rows.len() > 50);
    rows
}

fn records(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(project_file(&format!("tests/reference/{name}"))).unwrap();
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(records.len() > 20);
    records
}

fn circuit(family: &str, j: Option<usize>, schedule: Option<&str>) -> Circuit {
    Circuit::named(family, j.unwrap_or(0), if schedule == Some("early") { Schedule::Early } else { Schedule::All })
        .unwrap()
}

fn design_of_row(row: &HashMap<String, String>) -> Design {
    let circuit =
        circuit(&row["family"], row.get("j").and_then(|j| j.parse().ok()), row.get("schedule").map(String::as_str));
    design(circuit, Arch::Paper, row["B"].parse().unwrap(), row["N"].parse().unwrap())
}

fn design_of_record(record: &Value, arch: Arch) -> Design {
    let size = |key: &str| record[key].as_u64().map(|size| size as usize);
    let circuit = circuit(record["family"].as_str().unwrap(), size("j"), record["schedule"].as_str());
    design(circuit, arch, size("B").unwrap(), size("N").unwrap())
}

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().map_or_else(Vec::new, |list| list.iter().map(|number| number.as_u64().unwrap()).collect())
}

fn bit_string(bits: &[bool]) -> String {
    bits.iter().map(|&bit| if bit { '1' } else { '0' }).collect()
}

#[test]
fn selector_metrics_match_to_the_digit() {
    for row in rows("metrics.tsv") {
        let report = Report::new(&design_of_row(&row));
        let figures = [report.depth.to_string(), report.formula_size.to_string(), report.max_output_size.to_string()];
        assert_eq!(
            figures,
            ["depth", "formula_size", "max_output_size"].map(|key| row[key].clone()),
            "{}",
            report.name
        );
        assert!(report.bounds.len() == 4 && report.within_bounds());
    }
}

#[test]
fn machine_metrics_match_to_the_digit() {
    for row in rows("machine-metrics.tsv") {
        let design = design_of_row(&row);
        let (report, (wires, formulas)) =
            (Report::new(&design), design.source.member().unwrap().paper_order(&design.netlist));
        let counts =
            [report.registers, wires.len(), formulas.len(), report.depth as usize].map(|count| count.to_string());
        assert_eq!(counts, ["state_bits", "wires", "formulas", "depth"].map(|key| row[key].clone()), "{}", report.name);
        assert_eq!(report.formula_size.to_string(), row["formula_size"], "{}", report.name);
        assert!(report.within_bounds());
    }
}

#[test]
fn the_model_and_every_architecture_give_the_reference_moves() {
    for (record, arch) in itertools::iproduct!(&records("selectors.jsonl"), [Arch::Paper, Arch::Shallow, Arch::Fpga]) {
        let design = design_of_record(record, arch);
        let word = record["target"].as_u64().or(record["outcomes"].as_u64()).unwrap_or(0);
        let question = Question { prev: numbers(&record["prev"]), board: numbers(&record["board"]), word };
        let field = |key: &str| record[key].as_u64().unwrap();
        let expected = Move { valid: field("valid") == 1, index: field("index") as usize, value: field("value") };
        assert_eq!(Session::new(&design.netlist).ask(&question, 0), expected, "{arch} {record}");
        let member = design.source.member().unwrap();
        let Circuit::Selector(selector) = member.circuit else { panic!("{record}") };
        assert_eq!(selector.answer(member.bits, &question), expected, "{record}");
    }
}

#[test]
fn machine_runs_match_to_the_bit_from_junk_states() {
    for (run, arch) in itertools::iproduct!(&records("machines.jsonl"), [Arch::Paper, Arch::Fpga]) {
        let design = design_of_record(run, arch);
        let mut session = Session::new(&design.netlist);
        session.set_state(&run["init"].as_str().unwrap().chars().map(|bit| bit == '1').collect::<Vec<_>>());
        for (number, cycle) in run["cycles"].as_array().unwrap().iter().enumerate() {
            let context = format!("{} {} cycle {number}", design.arguments(), run["name"]);
            if let Some(out) = cycle["out"].as_str() {
                session.offer(Token {
                    en: true,
                    rst: cycle["rst"] == 1,
                    row: cycle["row"] == 1,
                    x: cycle["x"].as_u64().unwrap(),
                });
                let bits: Vec<bool> =
                    design.netlist.outputs().iter().flat_map(|port| session.bits(&port.name)).collect();
                assert_eq!(bit_string(&bits), out, "{context}");
            } else {
                session.set("rst", &[cycle["rst"].as_u64().unwrap()]);
                session.set("board", &numbers(&cycle["board"]));
            }
            session.tick();
            assert_eq!(bit_string(&session.state()), cycle["state"], "{context}");
            let event = run["events"]
                .as_array()
                .unwrap()
                .iter()
                .find(|event| event["cycle"] == number && event.get("ticks").is_some());
            if let Some(reply) = event.and_then(|event| event.get("move")) {
                let expected =
                    if let [index, value] = numbers(reply)[..] { Move::set(index as usize, value) } else { Move::NONE };
                assert_eq!(session.reply(), expected, "{context}");
            }
        }
    }
}

#[test]
fn the_default_member_has_the_stated_graph_and_network() {
    let report = Report::new(&design(Circuit::REST, Arch::Paper, 8, 16));
    assert_eq!((report.gates, report.wires, report.certified_depth), (2248, 5220, Some(20)));
    assert_eq!((report.network.paper_layers, report.network.certified_layers), (32, Some(42)));
    assert_eq!(Report::new(&design(Circuit::REST, Arch::Paper, 3, 3)).network.paper_gates, 410_074u32.into());
}

#[test]
fn a_member_raised_to_formulas_lowers_to_the_same_figures() {
    for member in members(3, 5).into_iter().filter(|member| member.arch == Arch::Paper) {
        let lowered = Source::netlist("lowered", Netlist::lower(&member.formulas().unwrap()).unwrap());
        let [direct, lowered] =
            [member.into(), lowered].map(|source| Report::new(&Design::new(source, Options::default()).unwrap()));
        assert_eq!((direct.depth, direct.formula_size), (lowered.depth, lowered.formula_size), "{member}");
    }
}

#[test]
fn estimates_bound_the_wires_without_much_to_spare() {
    for member in [(1, 1), (1, 70), (33, 1), (8, 16), (5, 130), (24, 40)]
        .into_iter()
        .flat_map(|(bits, heaps)| members(bits, heaps))
    {
        let (estimate, wires) = (member.estimate().wires, member.build().unwrap().wire_count() as u64);
        assert!(wires <= estimate, "{member}: {wires} wires, estimated {estimate}");
        assert!(
            member.arch != Arch::Paper || member.bits.min(member.heaps) == 1 || estimate < 3 * wires,
            "{member}: {wires} wires, estimated {estimate}"
        );
    }
}
