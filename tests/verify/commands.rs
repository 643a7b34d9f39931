//! The answers, options and refusals of the command line.

use crate::common::{Folder, outcome};
use crate::results;
use nimhdl::model::{Question, Selector, nim_sum};
use nimhdl::tool::Program;
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_promise_that_no_input_meets_is_not_a_pass() {
    let folder = Folder::new();
    assert_eq!(results(&folder, "--N 1 --theorem restores"), (0, "restores vacuous".into()));
    let text = folder.nimhdl("verify --N 1 --theorem RESTORES");
    assert!(text.contains("vacuous") && !text.contains("proved"), "{text}");
}

#[test]
fn restores_needs_its_promise() {
    let folder = Folder::new();
    let refutation = folder.run("verify --theorem restores --without-assumption --json");
    assert_eq!(refutation.status, 1);
    let report = &serde_json::from_str::<serde_json::Value>(&refutation.out).unwrap()[0];
    let [prev, board] = [0, 1].map(|port| {
        let heaps = report["counterexample"]["inputs"][0][port]["value"].as_str().unwrap();
        heaps.split(',').map(|heap| heap.parse().unwrap()).collect::<Vec<u64>>()
    });
    let question = Question { prev, board, word: 0 };
    let reply = Selector::Rest.answer(8, &question);
    assert!(!question.keeps_promise());
    assert!(!reply.valid || nim_sum(&reply.applied_to(&question.board)) != 0);
    folder.nimhdl(report["replay"].as_str().unwrap().strip_prefix("nimhdl ").unwrap());
}

#[test]
fn running_out_of_time_is_undecided() {
    assert_eq!(
        results(&Folder::new(), "--theorem exact,legal --timeout 1e-9"),
        (2, "exact undecided, legal undecided".into())
    );
}

#[test]
fn another_solver_agrees_on_the_dimacs_files() {
    let folder = Folder::new();
    let is_satisfiable = |name: &str| {
        let log = folder.tool(Program::ABC, &["-q", &format!("dsat cnf/{name}.cnf")]);
        assert!(log.contains("SATISFIABLE") || log.contains("trivially UNSAT"), "{name}: {log}");
        !log.contains("UNSAT")
    };
    let mut seen = [0; 2];
    for arguments in ["rest --pipeline 2", "rest --without-assumption", "recurrent", "shootout --without-assumption"] {
        for result in results(&folder, &format!("{arguments} --B 3 --N 3 --dimacs cnf")).1.split(", ") {
            let (name, result) = result.split_once(' ').unwrap();
            assert_eq!(is_satisfiable(name), result == "refuted", "{arguments}: {name}");
            seen[usize::from(result == "refuted")] += 1;
        }
    }
    assert!(seen[0] > 10 && seen[1] > 5, "{seen:?}");
}

#[test]
fn bad_requests_are_refused() {
    let folder = Folder::new();
    folder.write("file", "");
    folder.refuses("verify policy --theorem restores", "choose exact, halts, legal, counts");
    for timeout in ["0", "-1", "soon", "nan"] {
        folder.refuses(&format!("verify --timeout {timeout}"), "a number of seconds above 0");
    }
    folder.refuses("verify --dimacs file", "cannot make the folder file");
    folder.refuses("verify --N 5000", "past the limit of 10,000,000");
    folder.refuses("verify recurrent --N 60000", "past the limit of 10,000,000");
    folder.refuses("synth --timeout 5", "--verify");
}

#[test]
fn synthesis_is_proved() {
    let folder = Folder::new();
    for circuit in ["--B 1 --N 1", "--B 3 --N 5", "--B 2 --N 4 --arch fpga --pipeline 2", "recurrent --B 2 --N 3"] {
        let report = folder.json(&format!("synth {circuit} --verify --seeds 1 --json"));
        assert!(report["verify"]["result"] == "proved" && report["cells"].is_u64(), "{circuit}: {report}");
    }
}

#[test]
fn a_synthesis_that_goes_wrong_is_refuted() {
    let folder = Folder::new();
    let yosys = Program::YOSYS.find().unwrap();
    folder.write(
        "faulty",
        format!("#!/bin/sh\nsed -i 's/dout <= move/dout <= move | \\&frames/' all.v\nexec {yosys:?} \"$@\"\n"),
    );
    std::fs::set_permissions(folder.0.path("faulty"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = folder.command("synth --B 2 --N 3 --verify --seeds 1");
    let ran = outcome(command.env(Program::YOSYS.variable(), folder.0.path("faulty")));
    assert!(ran.status == 1 && ran.out.contains("prev = 3,3,3  board = 3,3,3"), "{ran:?}");
}
