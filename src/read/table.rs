//! nimhdl's own JSON: a table of nodes that keeps sharing, names, ports, stages and registers.

use super::logic::{Function, Latch, Logic, Pins, Signal};
use super::{Fault, NOT_A_WORD, Parsed, is_word};
use crate::netlist::Shape;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::value::RawValue;
use std::borrow::Cow;

pub const FORMAT: &str = "nimhdl-netlist";
pub const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table<'a> {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(default)]
    notes: Vec<String>,
    clock: Option<String>,
    #[serde(borrow)]
    inputs: Vec<&'a RawValue>,
    outputs: Vec<&'a RawValue>,
    formulas: Option<&'a RawValue>,
    nodes: Vec<&'a RawValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PortRow {
    pub name: String,
    pub shape: Shape,
    pub bits: Vec<Signal>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NodeRow<'a> {
    pub op: Op,
    #[serde(rename = "in", default, skip_serializing_if = "Vec::is_empty")]
    pub operands: Vec<Signal>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    pub name: Cow<'a, str>,
    /// On the first node of each stage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    Input,
    Register { next: Signal, init: bool },
    Const(bool),
    Not,
    And,
    Or,
    Lut(u16),
}

#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    version: Option<u32>,
}

/// Whether the text is an object with a format or a version, which no formula has.
pub(super) fn is_versioned(text: &str) -> bool {
    let heading = || {
        serde_json::from_str::<Heading>(text)
            .map_or(text.contains(FORMAT), |heading| heading.format.is_some() || heading.version.is_some())
    };
    text.trim_start().starts_with('{') && heading()
}

pub(super) fn parse(text: &str) -> Parsed<(Logic, Vec<String>)> {
    let whole_file = |cause: String| Err(Fault { line: None, cause });
    match serde_json::from_str(text)? {
        Heading { format, .. } if format.as_deref() != Some(FORMAT) => {
            return whole_file(format!("its \"format\" is not \"{FORMAT}\"; a threshold network cannot be read back"));
        }
        Heading { version, .. } if version != Some(VERSION) => {
            return whole_file(format!(
                "its \"version\" is not {VERSION}, the one that this nimhdl reads; a newer nimhdl may read it"
            ));
        }
        _ => {}
    }
    let table: Table = serde_json::from_str(text)?;
    let mut reader =
        Reader { text, count: table.nodes.len(), logic: Logic::default(), bit_names: FxHashSet::default() };
    table.nodes.iter().try_for_each(|row| reader.node(row))?;
    let clock = table.clock.or_else(|| (!reader.logic.latches.is_empty()).then(|| "clk".to_string()));
    if let Some(clock) = clock.as_ref().filter(|clock| !is_word(clock)) {
        return whole_file(format!("the clock's name \"{clock}\" {NOT_A_WORD}"));
    }
    reader.bit_names.extend(clock.clone());
    let inputs = table.inputs.iter().map(|row| reader.port(row, &[])).collect::<Parsed<Vec<Pins>>>()?;
    let outputs = table.outputs.iter().map(|row| reader.port(row, &inputs)).collect::<Parsed<Vec<Pins>>>()?;
    let formulas = table
        .formulas
        .map(|row| reader.row(row).and_then(|formulas: Vec<Signal>| reader.existing(row, &formulas).map(|()| formulas)))
        .transpose()?;

    let mut listed: Vec<Signal> = inputs.iter().flat_map(|port| port.signals.iter().copied()).collect();
    listed.sort_unstable();
    let defined = (0..).zip(&reader.logic.signals).filter(|(_, node)| node.function == Function::Input);
    if !defined.map(|(signal, _)| signal).eq(listed) {
        return whole_file("the input ports must list every input node once, and no other node".to_string());
    }
    if outputs.is_empty() {
        return whole_file("the circuit has no outputs".to_string());
    }
    Ok((Logic { inputs, outputs, clock, formulas, ..reader.logic }, table.notes))
}

struct Reader<'a> {
    text: &'a str,
    count: usize,
    logic: Logic,
    bit_names: FxHashSet<String>,
}

impl<'a> Reader<'a> {
    fn node(&mut self, row: &'a RawValue) -> Parsed<()> {
        let NodeRow { op, operands, name, stage } = self.row(row)?;
        let signal = self.logic.signals.len() as Signal;
        if let Some(later) = operands.iter().find(|&&operand| operand >= signal) {
            return self
                .fault(row, format!("node {signal} reads node {later}, but operands must come before their gate"));
        }
        let (function, fits) = match op {
            Op::Input => (Function::Input, operands.is_empty()),
            Op::Const(value) => (Function::Const(value), operands.is_empty()),
            Op::Not => (Function::Not, operands.len() == 1),
            Op::And => (Function::And, true),
            Op::Or => (Function::Or, true),
            Op::Lut(table) => {
                (Function::Table(table), operands.len() <= 4 && u32::from(table) >> (1 << operands.len()) == 0)
            }
            Op::Register { next, init } => {
                self.existing(row, &[next])?;
                self.logic.latches.push(Latch { state: signal, next, init });
                (Function::Latch, operands.is_empty())
            }
        };
        if !fits {
            return self
                .fault(row, format!("node {signal} has {} operands, which does not suit its op", operands.len()));
        }
        self.logic.stages.extend(stage.map(|stage| (stage, signal)));
        self.logic.define(function, operands, &name);
        Ok(())
    }

    /// An output bit may share its name with one of `inputs` only if it is that very bit.
    fn port(&mut self, row: &'a RawValue, inputs: &[Pins]) -> Parsed<Pins> {
        let PortRow { name, shape, bits } = self.row(row)?;
        self.existing(row, &bits)?;
        let fits = match shape {
            Shape::Flag => bits.len() == 1,
            Shape::Bus => true,
            Shape::Heaps { bits: width } => (1..=64).contains(&width) && bits.len() % width == 0,
        };
        if bits.is_empty() || !fits {
            return self.fault(row, format!("port {name} has {} bits, which does not suit its shape", bits.len()));
        }
        if !is_word(&name) {
            return self.fault(row, format!("the port name \"{name}\" {NOT_A_WORD}"));
        }
        for (bit, &signal) in bits.iter().enumerate() {
            let bit_name = shape.bit_name(&name, bit);
            let passes_through = || {
                inputs.iter().any(|port| {
                    port.signals
                        .iter()
                        .position(|&other| other == signal)
                        .is_some_and(|k| port.shape.bit_name(&port.name, k) == bit_name)
                })
            };
            let key = if self.bit_names.contains(&bit_name) && passes_through() {
                format!("{bit_name} out")
            } else {
                bit_name.clone()
            };
            if !self.bit_names.insert(key) {
                return self.fault(row, format!("two port bits are named {bit_name}"));
            }
        }
        Ok(Pins { name, shape, signals: bits })
    }

    fn existing(&self, row: &RawValue, signals: &[Signal]) -> Parsed<()> {
        match signals.iter().find(|&&signal| signal as usize >= self.count) {
            Some(missing) => self.fault(row, format!("there is no node {missing}")),
            None => Ok(()),
        }
    }

    fn row<T: Deserialize<'a>>(&self, row: &'a RawValue) -> Parsed<T> {
        serde_json::from_str(row.get()).or_else(|error| self.fault(row, Fault::from(error).cause))
    }

    fn fault<T>(&self, row: &RawValue, cause: String) -> Parsed<T> {
        let offset = row.get().as_ptr() as usize - self.text.as_ptr() as usize;
        Err(Fault { line: Some(1 + self.text[..offset].matches('\n').count()), cause })
    }
}
