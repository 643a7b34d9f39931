//! `nimhdl verify` and `synth --verify`.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod files;
mod mutants;
mod theorems;

use nimhdl::prove::{Proofs, Verdict};
use std::collections::BTreeMap;
use std::time::Duration;

/// Every theorem's verdict, with no limit on time.
fn verdicts(mut proofs: Proofs) -> BTreeMap<&'static str, Verdict> {
    let theorems = proofs.theorems();
    theorems.iter().map(|theorem| (theorem.name, proofs.prove(theorem, Duration::MAX, &|_| {}).verdict)).collect()
}

/// `verify` with these arguments: its exit status, and each theorem with its result.
fn results(folder: &common::Folder, arguments: &str) -> (i32, String) {
    let outcome = folder.run(&format!("verify {arguments} --json"));
    let reports: Vec<serde_json::Value> = serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{outcome:?}"));
    let lines: Vec<String> =
        reports.iter().map(|report| format!("{} {}", report["theorem"], report["result"])).collect();
    (outcome.status, lines.join(", ").replace('"', ""))
}
