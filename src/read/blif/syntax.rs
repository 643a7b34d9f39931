//! From BLIF text to models, line by line.

use super::{Cover, Instance, Latch, Model, Wire};
use crate::read::{Parsed, fault};
use rustc_hash::FxHashMap;

/// Timing and naming hints, which do not change the logic.
const HINTS: [&str; 22] = [
    ".area",
    ".attr",
    ".clock_event",
    ".cname",
    ".cycle",
    ".default_input_arrival",
    ".default_input_drive",
    ".default_max_input_load",
    ".default_output_load",
    ".default_output_required",
    ".delay",
    ".input_arrival",
    ".input_drive",
    ".input_required",
    ".max_input_load",
    ".output_arrival",
    ".output_load",
    ".output_required",
    ".param",
    ".wire",
    ".wire_load_slope",
    ".and_gate_delay",
];

/// The models, and the cover rows of them all.
pub(super) fn parse(text: &str) -> Parsed<(Vec<Model<'_>>, Vec<u8>)> {
    let mut parser = Parser::default();
    let (mut words, mut first_line) = (Vec::new(), 1);
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r')).chain([""])) {
        let code = line
            .as_bytes()
            .iter()
            .position(|&byte| byte == b'#')
            .map_or(line, |comment| &line[..comment])
            .trim_ascii_end();
        let continued = code.strip_suffix('\\');
        words.extend(continued.unwrap_or(code).split_ascii_whitespace());
        if continued.is_none() {
            parser.statement(first_line, &words)?;
            words.clear();
            first_line = number + 1;
        }
    }
    parser.end_model();
    if parser.models.is_empty() {
        fault!(1, "the file has no .model");
    }
    Ok((parser.models, parser.rows))
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    BetweenModels,
    InModel,
    InCover,
    /// External don't-cares allow other outputs; keeping the stated ones is always right.
    InDontCares,
}

#[derive(Default)]
struct Parser<'a> {
    models: Vec<Model<'a>>,
    rows: Vec<u8>,
    model: Model<'a>,
    wires: FxHashMap<&'a str, Wire>,
    place: Place,
}

impl<'a> Parser<'a> {
    fn statement(&mut self, line: u32, words: &[&'a str]) -> Parsed<()> {
        let Some((&keyword, arguments)) = words.split_first() else { return Ok(()) };
        match (keyword, self.place) {
            (".end", _) => self.end_model(),
            (".model", _) => self.begin_model(line, arguments.first().unwrap_or(&"")),
            (_, Place::InDontCares) => {}
            (_, Place::InCover) if !keyword.starts_with('.') => self.row(line, words)?,
            _ if !keyword.starts_with('.') => {
                fault!(line, "\"{keyword}\" is neither a directive nor a row under .names")
            }
            (_, Place::BetweenModels) if !self.models.is_empty() => {
                fault!(line, "{keyword} comes after .end, outside any .model")
            }
            (_, place) => {
                if place == Place::BetweenModels {
                    self.begin_model(line, "");
                }
                self.place = Place::InModel;
                self.directive(line, keyword, arguments)?;
            }
        }
        Ok(())
    }

    fn directive(&mut self, line: u32, keyword: &str, arguments: &[&'a str]) -> Parsed<()> {
        match (keyword, arguments) {
            (".names", [inputs @ .., output]) => {
                self.cover(line, inputs, output);
                self.place = Place::InCover;
            }
            (".conn" | ".barbuf", [input, output]) => {
                self.cover(line, &[input], output);
                self.row(line, &["1", "1"])?;
            }
            (".inputs" | ".outputs" | ".clock", names) => {
                for name in names {
                    let pin = (self.wire(name), line);
                    match keyword {
                        ".outputs" => self.model.outputs.push(pin),
                        ".clock" if self.model.inputs.iter().any(|input| input.0 == pin.0) => {}
                        _ => self.model.inputs.push(pin),
                    }
                }
            }
            (".latch", [input, output, options @ ..]) if options.len() <= 3 => {
                self.latch(line, input, output, options)?
            }
            (".subckt", [model, bindings @ ..]) => {
                let mut instance = Instance { line, model, bindings: Vec::new() };
                for binding in bindings {
                    let Some((port, net)) = binding.split_once('=') else {
                        fault!(line, "\"{binding}\" should be port=net")
                    };
                    instance.bindings.push((port, self.wire(net)));
                }
                self.model.instances.push(instance);
            }
            (".exdc", _) => self.place = Place::InDontCares,
            (".names" | ".conn" | ".barbuf" | ".latch" | ".subckt", _) => {
                fault!(line, "{keyword} has the wrong number of fields")
            }
            _ if HINTS.contains(&keyword) => {}
            _ => fault!(line, "{keyword} is not supported; the logic must be .names, .latch and .subckt"),
        }
        Ok(())
    }

    fn cover(&mut self, line: u32, inputs: &[&'a str], output: &'a str) {
        let (first_operand, first_row) = (self.model.operands.len() as u32, self.rows.len() as u32);
        for input in inputs {
            let wire = self.wire(input);
            self.model.operands.push(wire);
        }
        let output = self.wire(output);
        self.model.covers.push(Cover {
            line,
            output,
            first_operand,
            width: inputs.len() as u32,
            first_row,
            rows: 0,
            value: true,
        });
    }

    fn row(&mut self, line: u32, words: &[&str]) -> Parsed<()> {
        let cover = self.model.covers.last_mut().expect("rows follow their .names");
        let (cells, value) = match *words {
            [value] if cover.width == 0 => ("", value),
            [cells, value] if cells.len() == cover.width as usize => (cells, value),
            _ => fault!(
                line,
                "the .names on line {} has {} inputs, so a row is that many of 0, 1 and -, then 0 or 1",
                cover.line,
                cover.width
            ),
        };
        if !cells.bytes().all(|cell| b"01-".contains(&cell)) || !matches!(value, "0" | "1") {
            fault!(line, "a row holds only 0, 1 and -, and ends in 0 or 1");
        }
        if cover.rows > 0 && cover.value != (value == "1") {
            fault!(line, "the .names on line {} mixes rows that end in 0 with rows that end in 1", cover.line);
        }
        (cover.rows, cover.value) = (cover.rows + 1, value == "1");
        self.rows.extend(cells.bytes());
        Ok(())
    }

    fn latch(&mut self, line: u32, input: &'a str, output: &'a str, options: &[&'a str]) -> Parsed<()> {
        let (clock, init) = match *options {
            [] | [_] => (None, options.first()),
            ["re", clock, ..] => {
                (Some(clock).filter(|&clock| clock != "NIL").map(|clock| self.wire(clock)), options.get(2))
            }
            [kind, ..] => fault!(line, "a latch of type \"{kind}\" is not supported; only \"re\", the rising edge, is"),
        };
        let init = match init.copied() {
            None | Some("0" | "2" | "3") => false,
            Some("1") => true,
            Some(other) => fault!(line, "a latch starts at 0, 1, 2 or 3, not \"{other}\""),
        };
        let latch = Latch { line, input: self.wire(input), output: self.wire(output), clock, init };
        self.model.latches.push(latch);
        Ok(())
    }

    fn wire(&mut self, name: &'a str) -> Wire {
        *self.wires.entry(name).or_insert_with(|| {
            self.model.names.push(name.into());
            self.model.names.len() as Wire - 1
        })
    }

    fn begin_model(&mut self, line: u32, name: &'a str) {
        self.end_model();
        (self.model.name, self.model.line, self.place) = (name, line, Place::InModel);
    }

    fn end_model(&mut self) {
        if std::mem::take(&mut self.place) != Place::BetweenModels {
            self.models.push(std::mem::take(&mut self.model));
            self.wires = FxHashMap::default();
        }
    }
}
