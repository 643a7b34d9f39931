//! Checking a flat model's drivers, clock and loops, and putting its covers in order.

use super::{Model, Wire};
use crate::netlist::Shape;
use crate::read::logic::{Function, Latch, Logic, Pins, Signal};
use crate::read::{NOT_A_WORD, Parsed, fault, is_word};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq)]
enum Driver {
    None,
    Input,
    Latch,
    Cover(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Done(Signal),
}

struct Orderer<'m> {
    model: &'m Model<'m>,
    /// Each with its line.
    drivers: Vec<(Driver, u32)>,
    visits: Vec<Visit>,
    logic: Logic,
}

pub(super) fn into_logic(model: &Model, rows: Vec<u8>) -> Parsed<Logic> {
    if model.outputs.is_empty() {
        fault!(model.line, "the model has no .outputs");
    }
    let logic = Logic { rows, ..Logic::default() };
    let mut orderer =
        Orderer { model, drivers: drivers(model)?, visits: vec![Visit::NotYet; model.names.len()], logic };
    let clock = orderer.clock()?;
    let name = |wire: Wire| &*model.names[wire as usize];
    if let Some(&(wire, line)) = model.inputs.iter().chain(&model.outputs).find(|&&(wire, _)| !is_word(name(wire))) {
        fault!(line, "the port name \"{}\" {NOT_A_WORD}", name(wire));
    }
    let inputs = model.inputs.iter().filter(|&&(wire, _)| Some(name(wire)) != clock);
    let inputs = inputs.map(|&(wire, _)| (name(wire), orderer.leaf(Function::Input, wire))).collect_vec();
    let states = model.latches.iter().map(|latch| orderer.leaf(Function::Latch, latch.output)).collect_vec();
    let mut outputs = Vec::new();
    for &(wire, line) in model.outputs.iter().unique_by(|&&(wire, _)| wire) {
        if Some(name(wire)) == clock {
            fault!(line, "the clock {} is also an output, which is not supported", name(wire));
        }
        outputs.push((name(wire), orderer.define(wire, line)?));
    }
    for (latch, state) in model.latches.iter().zip(states) {
        let next = orderer.define(latch.input, latch.line)?;
        orderer.logic.latches.push(Latch { state, next, init: latch.init });
    }
    Ok(Logic { inputs: buses(&inputs), outputs: buses(&outputs), clock: clock.map(String::from), ..orderer.logic })
}

fn drivers(model: &Model) -> Parsed<Vec<(Driver, u32)>> {
    let inputs = model.inputs.iter().map(|&(wire, line)| (wire, Driver::Input, line));
    let latches = model.latches.iter().map(|latch| (latch.output, Driver::Latch, latch.line));
    let covers =
        model.covers.iter().enumerate().map(|(number, cover)| (cover.output, Driver::Cover(number), cover.line));
    let mut drivers = vec![(Driver::None, 0); model.names.len()];
    for (wire, driver, line) in inputs.chain(latches).chain(covers) {
        let (earlier, other_line) = std::mem::replace(&mut drivers[wire as usize], (driver, line));
        if earlier != Driver::None {
            fault!(
                line.max(other_line),
                "the net {} is driven twice: here and on line {}",
                model.names[wire as usize],
                line.min(other_line)
            );
        }
    }
    Ok(drivers)
}

impl<'m> Orderer<'m> {
    fn name(&self, wire: Wire) -> &'m str {
        &self.model.names[wire as usize]
    }

    /// The one input that clocks every latch, perhaps through buffers.
    fn clock(&self) -> Parsed<Option<&'m str>> {
        let buffered = |&wire: &Wire| match self.drivers[wire as usize].0 {
            Driver::Cover(number) => Some(&self.model.covers[number])
                .filter(|cover| {
                    (cover.width, cover.rows, cover.value) == (1, 1, true)
                        && self.logic.rows[cover.first_row as usize] == b'1'
                })
                .map(|cover| self.model.operands_of(cover)[0]),
            _ => None,
        };
        let mut clock = None;
        for latch in self.model.latches.iter().unique_by(|latch| latch.clock) {
            let name = match std::iter::successors(latch.clock, buffered).take(self.drivers.len()).last() {
                Some(wire) if self.drivers[wire as usize].0 == Driver::Input => self.name(wire),
                Some(wire) => fault!(
                    latch.line,
                    "the clock {} is not an input; gated and derived clocks are not supported",
                    self.name(wire)
                ),
                None => "clk",
            };
            if let Some(other) = clock.replace(name).filter(|&other| other != name) {
                fault!(latch.line, "there are two clocks, {other} and {name}; only one is supported");
            }
        }
        Ok(clock)
    }

    fn leaf(&mut self, function: Function, wire: Wire) -> Signal {
        let signal = self.logic.define(function, [], self.name(wire));
        self.visits[wire as usize] = Visit::Done(signal);
        signal
    }

    /// Defines `root`, which `line` reads, after everything that it depends on.
    fn define(&mut self, root: Wire, line: u32) -> Parsed<Signal> {
        // Each open wire, the line that reads it, and how many of its operands have been visited.
        let mut path = vec![(root, line, 0)];
        while let Some((wire, read_on, visited)) = path.pop() {
            let cover = match (self.visits[wire as usize], self.drivers[wire as usize].0) {
                (Visit::Done(_), _) => continue,
                (Visit::Open, _) if visited == 0 => {
                    let circle = path.iter().skip_while(|step| step.0 != wire).map(|step| step.0);
                    let nets = circle
                        .take(20)
                        .map(|wire| format!("{} (line {})", self.name(wire), self.drivers[wire as usize].1))
                        .join(" reads ");
                    fault!(read_on, "there is a combinational loop: {nets} reads {}", self.name(wire))
                }
                (_, Driver::Cover(number)) => &self.model.covers[number],
                (_, Driver::Input) => {
                    fault!(read_on, "the clock {} is also read as data, which is not supported", self.name(wire))
                }
                _ => fault!(
                    read_on,
                    "the net {} is undriven: it is no input, and no .names or .latch gives it a value",
                    self.name(wire)
                ),
            };
            self.visits[wire as usize] = Visit::Open;
            let operands = self.model.operands_of(cover);
            if let Some(&operand) = operands.get(visited) {
                path.extend([(wire, read_on, visited + 1), (operand, cover.line, 0)]);
            } else {
                let function = Function::Cover { start: cover.first_row, count: cover.rows, value: cover.value };
                let signals = operands.iter().map(|&operand| signal_of(self.visits[operand as usize]));
                self.visits[wire as usize] =
                    Visit::Done(self.logic.define(function, signals, &self.model.names[wire as usize]));
            }
        }
        Ok(signal_of(self.visits[root as usize]))
    }
}

fn signal_of(visit: Visit) -> Signal {
    let Visit::Done(signal) = visit else { unreachable!("operands are defined first") };
    signal
}

/// `v[0]` … `v[k]` become one bus; every other pin is a port of its own.
fn buses(pins: &[(&str, Signal)]) -> Vec<Pins> {
    fn indexed(name: &str) -> Option<(&str, usize)> {
        let (bus, digits) = name.strip_suffix(']')?.rsplit_once('[')?;
        let index: usize = digits.parse().ok()?;
        (!bus.is_empty() && index.to_string() == digits).then_some((bus, index))
    }
    let mut buses: FxHashMap<&str, Vec<(usize, Signal)>> = FxHashMap::default();
    for &(name, signal) in pins {
        if let Some((bus, index)) = indexed(name) {
            buses.entry(bus).or_default().push((index, signal));
        }
    }
    let names: FxHashSet<&str> = pins.iter().map(|&(name, _)| name).collect();
    buses.retain(|bus, bits| !names.contains(bus) && bits.iter().all(|&(index, _)| index < bits.len()));
    let port =
        |&(name, signal): &(&str, Signal)| match indexed(name).and_then(|(bus, _)| Some((bus, buses.get_mut(bus)?))) {
            None => Some(Pins { name: name.to_string(), shape: Shape::Flag, signals: vec![signal] }),
            Some((_, bits)) if bits.is_empty() => None,
            Some((bus, bits)) => Some(Pins {
                name: bus.to_string(),
                shape: Shape::Bus,
                signals: bits.drain(..).sorted().map(|(_, signal)| signal).collect(),
            }),
        };
    pins.iter().filter_map(port).collect()
}
