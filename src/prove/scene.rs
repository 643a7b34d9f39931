//! A netlist put through some cycles, with what it is expected to show; and the replay of a refutation.

use super::engine::{Bridge, Stages};
use super::logic::{Bit, Logic, Values};
use super::run::{Run, next_of};
use super::spec::Fields;
use super::spec::nim::Reply;
use super::words::Word;
use crate::netlist::{Net, Netlist, Port, Shape, bits_of};
use crate::sim::Session;
use crate::text::port_value;
use itertools::Itertools;
use serde::Serialize;
use std::rc::Rc;

/// A number in decimal, or one a heap with commas between, as `eval` takes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Value {
    pub name: String,
    pub value: String,
}

/// What the simulator showed, beside what the specification asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Observation {
    pub name: String,
    pub cycle: usize,
    pub got: String,
    pub expected: String,
}

/// Where a theorem fails.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counterexample {
    /// The registers in cycle 0.
    pub state: Vec<Value>,
    /// The inputs of each cycle.
    pub inputs: Vec<Vec<Value>>,
    pub observed: Vec<Observation>,
}

#[derive(Clone)]
struct Check {
    signal: Port,
    cycle: usize,
    got: Word,
    expected: Word,
}

#[derive(Clone)]
pub struct Scene {
    run: Run,
    /// The registers as named numbers.
    registers: Vec<Port>,
    checks: Vec<Check>,
    /// How many of the checks are in a bridge already.
    bridged: usize,
}

impl Scene {
    pub fn new(netlist: &Rc<Netlist>) -> Scene {
        let all = bus("registers", states(netlist));
        Scene::with_registers(netlist, if all.bits.is_empty() { Vec::new() } else { vec![all] })
    }

    /// `registers` hold every register once.
    pub fn with_registers(netlist: &Rc<Netlist>, registers: Vec<Port>) -> Scene {
        Scene { run: Run::new(netlist), registers, checks: Vec::new(), bridged: 0 }
    }

    pub fn netlist(&self) -> &Netlist {
        &self.run.netlist
    }

    /// Sets the registers in cycle 0. Without this they start at any value.
    pub fn start(&mut self, state: &[Bit]) {
        self.run.set(&bits_of(&self.registers).collect_vec(), 0, state);
    }

    pub fn drive(&mut self, input: &str, cycle: usize, word: &[Bit]) {
        let bits = self.netlist().input(input).expect("the ports were checked").bits.clone();
        self.run.set(&bits, cycle, word);
    }

    /// Sets all input bits, in port order.
    pub fn drive_all(&mut self, cycle: usize, word: &[Bit]) {
        self.run.set(&bits_of(self.netlist().inputs()).collect_vec(), cycle, word);
    }

    pub fn read(&mut self, l: &mut Logic, nets: &[Net], cycle: usize) -> Word {
        self.run.word(l, nets, cycle)
    }

    /// Notes what `signal` should show, and returns what it does show.
    pub fn expect(&mut self, l: &mut Logic, signal: Port, cycle: usize, expected: &[Bit]) -> Word {
        let got = self.read(l, &signal.bits, cycle);
        self.checks.push(Check { signal, cycle, got: got.clone(), expected: expected.to_vec() });
        got
    }

    pub fn expect_output(&mut self, l: &mut Logic, name: &str, cycle: usize, expected: &[Bit]) -> Word {
        let port = self.netlist().output(name).expect("the ports were checked").clone();
        self.expect(l, port, cycle, expected)
    }

    pub fn expect_reply(&mut self, l: &mut Logic, cycle: usize, expected: &Reply) -> Reply {
        Reply {
            valid: self.expect_output(l, "valid", cycle, &[expected.valid])[0],
            index: self.expect_output(l, "index", cycle, &expected.index),
            value: self.expect_output(l, "value", cycle, &expected.value),
        }
    }

    /// As [`expect`](Scene::expect), for what the registers take at the end of `cycle`.
    pub fn expect_next(&mut self, l: &mut Logic, cycle: usize, expected: Fields) -> Word {
        let mut got = Word::new();
        for (register, (_, word)) in self.registers.clone().into_iter().zip_eq(expected) {
            let bits = register.bits.iter().map(|&state| next_of(self.netlist(), state)).collect();
            got.extend(self.expect(
                l,
                Port { name: format!("next {}", register.name), bits, ..register },
                cycle,
                &word,
            ));
        }
        got
    }

    /// That everything expected since the last bridge is so.
    pub fn bridge(&mut self, stages: Stages, splits: Vec<Word>) -> Bridge {
        let checks = &self.checks[std::mem::replace(&mut self.bridged, self.checks.len())..];
        let pairs = checks.iter().flat_map(|check| check.expected.iter().copied().zip_eq(check.got.iter().copied()));
        let (left, right) = pairs.unzip();
        Bridge { left, right, stages, splits, samples: Vec::new() }
    }

    /// Runs the simulator on the inputs and the starting state that `values` hold.
    ///
    /// # Panics
    /// If the simulator and the prover's own reading of the netlist disagree.
    pub fn replay(&self, values: &Values) -> Counterexample {
        let netlist = self.netlist();
        let truths = |word: &[Bit]| word.iter().map(|&bit| values.holds(bit)).collect_vec();
        let leaves =
            |nets: &[Net], cycle| nets.iter().map(|&net| values.holds(self.run.leaf(net, cycle))).collect_vec();
        let named = |ports: &[Port], cycle| {
            let value =
                |port: &Port| Value { name: port.name.clone(), value: port_value(port, &leaves(&port.bits, cycle)) };
            ports.iter().map(value).collect_vec()
        };
        let checks = self.checks.iter().sorted_by_key(|check| check.cycle).collect_vec();
        let watched = checks.iter().map(|check| check.signal.clone()).chain(netlist.outputs().iter().cloned());
        let exposed = netlist.with_ports(netlist.inputs().to_vec(), watched.collect());
        let mut session = Session::new(&exposed);
        session.set_state(&leaves(&states(netlist), 0));

        let mut found = Counterexample { state: named(&self.registers, 0), ..Counterexample::default() };
        for (position, Check { signal, cycle, got, expected }) in checks.into_iter().enumerate() {
            for entered in found.inputs.len()..=*cycle {
                if entered > 0 {
                    session.tick();
                }
                session.set_inputs(&leaves(&bits_of(netlist.inputs()).collect_vec(), entered));
                found.inputs.push(named(netlist.inputs(), entered));
            }
            let nets = session.netlist().outputs()[position].bits.clone();
            let simulated = nets.into_iter().map(|net| session.net(net)).collect_vec();
            assert_eq!(simulated, truths(got), "the simulator and the prover disagree on {}", signal.name);
            let (got, expected) = (port_value(signal, &simulated), port_value(signal, &truths(expected)));
            found.observed.push(Observation { name: signal.name.clone(), cycle: *cycle, got, expected });
        }
        found
    }
}

pub fn bus(name: &str, bits: Vec<Net>) -> Port {
    Port { name: name.to_string(), shape: Shape::Bus, bits }
}

pub fn states(netlist: &Netlist) -> Vec<Net> {
    netlist.states().collect()
}

/// The netlist's registers, cut into numbers as wide as `fields`.
pub fn registers_as(netlist: &Netlist, fields: Fields) -> Vec<Port> {
    let mut states = states(netlist).into_iter();
    fields.into_iter().map(|(name, word)| bus(name, states.by_ref().take(word.len()).collect())).collect()
}
