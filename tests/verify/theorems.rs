//! The built-in circuits meet their theorems.

use crate::common::{design, members};
use crate::verdicts;
use itertools::Itertools;
use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::model::{Schedule, Selector};
use nimhdl::prove::{Proofs, Verdict};

fn names(circuit: Circuit) -> &'static str {
    match circuit {
        Circuit::Selector(Selector::Rest) => "exact halts legal delta restores top-bit",
        Circuit::Selector(Selector::Target | Selector::Bouton) => "exact halts legal wins top-bit",
        Circuit::Selector(Selector::Multihead) => "exact halts legal outcomes top-bit",
        Circuit::Selector(Selector::Policy { .. }) => "exact halts legal counts",
        Circuit::Recurrent => "reset exact decides fits plays",
        Circuit::Shootout(Schedule::All) => "reset exact in-range holds rollout classifies outcomes plays",
        Circuit::Shootout(Schedule::Early) => "reset exact in-range holds rollout classifies",
    }
}

fn prove_all(member: Member, options: Options) {
    let design = Design::new(member, options).unwrap();
    let expected = names(member.circuit)
        .split(' ')
        .chain(design.options.pipeline.map(|_| "pipeline"))
        .map(|name| (name, if name == "restores" && member.heaps == 1 { Verdict::Vacuous } else { Verdict::Proved }));
    assert_eq!(verdicts(Proofs::of(&design).unwrap()), expected.collect(), "{}", design.arguments());
}

#[test]
fn every_theorem_of_every_circuit_and_architecture() {
    for (bits, heaps) in [(1, 1), (1, 4), (4, 1), (2, 2), (3, 7), (5, 9)] {
        members(bits, heaps).into_iter().for_each(|member| prove_all(member, Options::default()));
    }
}

#[test]
fn the_sizes_of_the_game() {
    for (arch, (bits, heaps)) in
        [Arch::Paper, Arch::Shallow, Arch::Fpga].into_iter().cartesian_product([(8, 16), (4, 20)])
    {
        prove_all(Member::new(Circuit::REST, arch, bits, heaps).unwrap(), Options::default());
    }
}

#[test]
fn the_widest_heaps_and_every_policy() {
    let widest = [Circuit::REST, Circuit::Selector(Selector::Policy { j: 63 })].map(|circuit| (circuit, 64, 2));
    for (circuit, bits, heaps) in (0..4).map(|j| (Circuit::Selector(Selector::Policy { j }), 4, 5)).chain(widest) {
        prove_all(Member::new(circuit, Arch::Paper, bits, heaps).unwrap(), Options::default());
    }
}

#[test]
fn split_and_pipelined_netlists() {
    for member in members(3, 5) {
        prove_all(member, Options { max_fanin: Some(2), ..Options::default() });
        if matches!(member.circuit, Circuit::Selector(_)) {
            [1, 3, 40]
                .into_iter()
                .for_each(|stages| prove_all(member, Options { pipeline: Some(stages), ..Options::default() }));
        }
    }
}

#[test]
fn a_pipeline_of_another_length_is_refuted() {
    let plain = design(Circuit::REST, Arch::Fpga, 3, 4);
    let piped = Design::new(plain.source.clone(), Options { pipeline: Some(2), ..Options::default() }).unwrap();
    for lag in 1..=3 {
        let verdict = &verdicts(Proofs::of_pair(&plain.netlist, &piped.netlist, lag).unwrap())["pipeline"];
        assert!(if lag == 2 { *verdict == Verdict::Proved } else { matches!(verdict, Verdict::Refuted(_)) }, "{lag}");
    }
}
