//! Formula lists as Lean's derived `ToJson` prints them. Equal sub-terms are shared as they are read.

use super::logic::{Function, Logic, Pins, Signal};
use super::{Fault, Parsed};
use crate::netlist::{MAX_FORMULA_INPUTS, Shape};
use crate::text::grouped;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

const MAX_NESTING: usize = 1_000_000;

pub(super) fn parse(text: &str) -> Parsed<Logic> {
    let mut terms = Terms::default();
    let mut json = serde_json::Deserializer::from_str(text);
    json.disable_recursion_limit();
    let outputs = match text.trim_start().starts_with('[') {
        true => List(&mut terms).deserialize(&mut json)?,
        false => vec![Formula(&mut terms).deserialize(&mut json)?],
    };
    json.end()?;
    if outputs.is_empty() {
        return Err(Fault { line: Some(1), cause: "the list holds no formula".to_string() });
    }
    let Terms { mut logic, inputs, .. } = terms;
    if !inputs.is_empty() {
        logic.inputs.push(Pins { name: "x".to_string(), shape: Shape::Bus, signals: inputs });
    }
    logic.outputs.push(Pins { name: "y".to_string(), shape: Shape::Bus, signals: outputs });
    Ok(logic)
}

#[derive(Default)]
struct Terms {
    logic: Logic,
    inputs: Vec<Signal>,
    known: FxHashMap<(Function, Vec<Signal>), Signal>,
    nesting: usize,
}

impl Terms {
    fn input(&mut self, wire: usize) -> Signal {
        while self.inputs.len() <= wire {
            self.inputs.push(self.logic.define(Function::Input, [], &format!("x_{}", self.inputs.len())));
        }
        self.inputs[wire]
    }

    fn gate(&mut self, function: Function, operands: Vec<Signal>) -> Signal {
        *self
            .known
            .entry((function, operands))
            .or_insert_with_key(|(_, operands)| self.logic.define(function, operands.iter().copied(), ""))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Constructor {
    Input,
    Const,
    Not,
    And,
    Or,
}

/// `{"and": …}`
struct Formula<'a>(&'a mut Terms);
/// `{"cs": …}`
struct Fields<'a>(&'a mut Terms, Constructor);
/// `[…]`
struct List<'a>(&'a mut Terms);

macro_rules! read_with {
    ($($reader:ident $method:ident $value:ty),*) => {$(
        impl<'de> DeserializeSeed<'de> for $reader<'_> {
            type Value = $value;

            fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<$value, D::Error> {
                stacker::maybe_grow(64 << 10, 4 << 20, || json.$method(self))
            }
        }
    )*};
}
read_with!(Formula deserialize_map Signal, Fields deserialize_map Signal, List deserialize_seq Vec<Signal>);

impl<'de> Visitor<'de> for Formula<'_> {
    type Value = Signal;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a formula: an object with one of the keys input, const, not, and, or")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Signal, A::Error> {
        let constructor = map.next_key()?.ok_or_else(|| A::Error::invalid_length(0, &self))?;
        self.0.nesting += 1;
        if self.0.nesting > MAX_NESTING {
            return Err(A::Error::custom(format!("formulas are nested more than {} deep", grouped(MAX_NESTING))));
        }
        let signal = map.next_value_seed(Fields(self.0, constructor))?;
        self.0.nesting -= 1;
        no_more_keys(map, signal)
    }
}

impl Fields<'_> {
    fn key(&self) -> &'static str {
        match self.1 {
            Constructor::Input => "i",
            Constructor::Const => "b",
            Constructor::Not => "c",
            Constructor::And | Constructor::Or => "cs",
        }
    }
}

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = Signal;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an object with the one key \"{}\"", self.key())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Signal, A::Error> {
        if map.next_key::<&str>()? != Some(self.key()) {
            return Err(A::Error::missing_field(self.key()));
        }
        let Fields(terms, constructor) = self;
        let (function, operands) = match constructor {
            Constructor::Input => {
                let wire: usize = map.next_value()?;
                if wire >= MAX_FORMULA_INPUTS {
                    let (wire, limit) = (grouped(wire), grouped(MAX_FORMULA_INPUTS));
                    return Err(A::Error::custom(format!(
                        "input wire {wire} is past the limit: wires are numbered below {limit}"
                    )));
                }
                return no_more_keys(map, terms.input(wire));
            }
            Constructor::Const => (Function::Const(map.next_value()?), Vec::new()),
            Constructor::Not => (Function::Not, vec![map.next_value_seed(Formula(terms))?]),
            Constructor::And => (Function::And, map.next_value_seed(List(terms))?),
            Constructor::Or => (Function::Or, map.next_value_seed(List(terms))?),
        };
        no_more_keys(map, terms.gate(function, operands))
    }
}

impl<'de> Visitor<'de> for List<'_> {
    type Value = Vec<Signal>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of formulas")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Signal>, A::Error> {
        std::iter::from_fn(|| list.next_element_seed(Formula(self.0)).transpose()).collect()
    }
}

fn no_more_keys<'de, A: MapAccess<'de>>(mut map: A, signal: Signal) -> Result<Signal, A::Error> {
    match map.next_key::<String>()? {
        Some(key) => Err(A::Error::custom(format!("unexpected second key \"{key}\""))),
        None => Ok(signal),
    }
}
