//! BLIF, as ABC, yosys and the benchmark suites write it. Where they disagree, ABC is followed.

mod flatten;
mod order;
mod syntax;

use super::Parsed;
use super::logic::Logic;
use std::borrow::Cow;

/// A position in [`Model::names`].
type Wire = u32;

#[derive(Clone, Default)]
struct Model<'a> {
    name: &'a str,
    line: u32,
    names: Vec<Cow<'a, str>>,
    /// Each with the line that lists it.
    inputs: Vec<(Wire, u32)>,
    outputs: Vec<(Wire, u32)>,
    covers: Vec<Cover>,
    /// The input wires of all covers, end to end.
    operands: Vec<Wire>,
    latches: Vec<Latch>,
    instances: Vec<Instance<'a>>,
}

#[derive(Clone, Copy)]
struct Cover {
    line: u32,
    output: Wire,
    first_operand: u32,
    width: u32,
    /// Where its rows start in the file's [`Logic::rows`].
    first_row: u32,
    rows: u32,
    value: bool,
}

#[derive(Clone, Copy)]
struct Latch {
    line: u32,
    input: Wire,
    output: Wire,
    clock: Option<Wire>,
    init: bool,
}

#[derive(Clone)]
struct Instance<'a> {
    line: u32,
    model: &'a str,
    bindings: Vec<(&'a str, Wire)>,
}

impl Model<'_> {
    fn operands_of(&self, cover: &Cover) -> &[Wire] {
        &self.operands[cover.first_operand as usize..][..cover.width as usize]
    }
}

pub(super) fn parse(text: &str) -> Parsed<Logic> {
    let (models, rows) = syntax::parse(text)?;
    order::into_logic(&flatten::flatten(models)?, rows)
}
