//! Exported threshold networks, evaluated from the file by the paper's definition.

use crate::common::{members, random};
use crate::formats::random_design;
use itertools::Itertools;
use nimhdl::design::{Design, Options};
use nimhdl::netlist::bits_of;
use nimhdl::report::Report;
use nimhdl::sim::Session;
use nimhdl::write::Format;
use rand::Rng;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Network {
    version: u32,
    inputs: Vec<String>,
    outputs: Vec<String>,
    layers: Vec<Vec<ThresholdGate>>,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct ThresholdGate {
    threshold: usize,
    positive: Vec<usize>,
    negated: Vec<usize>,
}

impl ThresholdGate {
    fn fires(&self, wires: &[bool]) -> bool {
        self.positive.iter().filter(|&&wire| wires[wire]).count()
            + self.negated.iter().filter(|&&wire| !wires[wire]).count()
            >= self.threshold
    }
}

fn check(design: &Design) {
    let network: Network = serde_json::from_slice(&design.bytes(Format::Network).unwrap()).unwrap();
    let (report, gates) = (Report::new(design), network.layers.iter().flatten());
    assert_eq!(
        (network.version, network.layers.len() as u32, gates.clone().count() as u64),
        (1, report.network.layers, report.network.gates)
    );
    assert!(report.luts.is_some() || report.network.layers <= report.and_or_depth + 1);
    assert!(
        gates
            .clone()
            .all(|gate| gate.threshold <= 1 && gate.positive.iter().all_unique() && gate.negated.iter().all_unique())
    );
    assert!(network.inputs.iter().all_unique() && network.outputs.iter().all_unique());

    let (mut session, mut random) = (Session::new(&design.netlist), random(2));
    for _ in 0..100 {
        let density = random.random();
        let wires = network.inputs.iter().map(|_| random.random_bool(density)).collect_vec();
        let (inputs, state) = wires.split_at(bits_of(design.netlist.inputs()).count());
        session.set_inputs(inputs);
        session.set_state(state);
        let mut expected = design.netlist.outputs().iter().flat_map(|port| session.bits(&port.name)).collect_vec();
        session.tick();
        expected.extend(session.state());
        let actual =
            network.layers.iter().fold(wires, |wires, layer| layer.iter().map(|gate| gate.fires(&wires)).collect());
        assert_eq!((actual.len(), actual), (network.outputs.len(), expected), "{}", design.arguments());
    }
}

#[test]
fn the_network_of_every_member_computes_its_cycle() {
    [members(1, 1), members(3, 5)]
        .concat()
        .into_iter()
        .for_each(|member| check(&Design::new(member, Options::default()).unwrap()));
}

#[test]
fn the_networks_of_random_netlists_compute_their_cycle() {
    (0..200).for_each(|seed| check(&random_design(&mut random(seed), seed % 2 == 0)));
}
