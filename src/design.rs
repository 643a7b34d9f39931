//! A circuit with the requested passes applied: what the writers, simulators and prover take.

use crate::analysis::{Counting, Levels};
use crate::error::{Result, refuse};
use crate::families::Member;
use crate::netlist::{Netlist, Shape, is_identifier, is_keyword, legalised};
use crate::pass::{self, Inputs};
use crate::read::CircuitFile;
use crate::text::{counted, one_line, quoted};
use std::sync::Arc;

/// Where a circuit comes from.
#[derive(Clone)]
pub enum Source {
    Member(Member),
    File(Arc<CircuitFile>),
    /// A netlist built through the library, and its name.
    Netlist(String, Arc<Netlist>),
}

impl From<Member> for Source {
    fn from(member: Member) -> Source {
        Source::Member(member)
    }
}

impl From<CircuitFile> for Source {
    fn from(file: CircuitFile) -> Source {
        Source::File(Arc::new(file))
    }
}

impl Source {
    pub fn netlist(name: &str, netlist: Netlist) -> Source {
        Source::Netlist(name.to_string(), Arc::new(netlist))
    }

    pub fn member(&self) -> Option<Member> {
        if let Source::Member(member) = self { Some(*member) } else { None }
    }

    /// The circuit's name, or the stem of its file.
    pub fn name(&self) -> String {
        match self {
            Source::Member(member) => member.circuit.name().to_string(),
            Source::File(file) => file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Source::Netlist(name, _) => name.clone(),
        }
    }

    /// How a command line names it.
    pub fn arguments(&self) -> String {
        match self {
            Source::Member(member) => member.to_string(),
            Source::File(file) => quoted(&file.path.to_string_lossy()),
            Source::Netlist(name, _) => name.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Split wider gates.
    pub max_fanin: Option<usize>,
    /// Ranks of registers to add.
    pub pipeline: Option<usize>,
    pub inputs: Inputs,
    /// The module's name; by default the source's, made legal.
    pub module: Option<String>,
}

#[derive(Clone)]
pub struct Design {
    pub source: Source,
    pub options: Options,
    pub module: String,
    pub netlist: Netlist,
    /// The depth before and after `max_fanin`, if it split any gate.
    pub split_depths: Option<(u32, u32)>,
}

impl Design {
    pub fn new(source: impl Into<Source>, options: Options) -> Result<Design> {
        let source = source.into();
        match &options.module {
            Some(name) if is_keyword(name) => {
                refuse!("the module name {name} is a keyword of Verilog, SystemVerilog or C++; choose another --module")
            }
            Some(name) if !is_identifier(name) => {
                refuse!(
                    "the module name \"{}\" is not an identifier; use up to 100 letters, digits and _, and no digit first",
                    one_line(name)
                )
            }
            _ => {}
        }
        let mut netlist = match &source {
            Source::Member(member) => member.build()?,
            Source::File(file) => file.netlist(),
            Source::Netlist(_, netlist) => Netlist::clone(netlist),
        };
        let mut split_depths = None;
        if let Some(limit) = options
            .max_fanin
            .filter(|&limit| limit < 2 || netlist.nets().any(|net| netlist.operands(net).len() > limit))
        {
            let depth = |netlist: &Netlist| Levels::new(netlist, Counting::EveryGate).deepest(netlist.formulas());
            let before = depth(&netlist);
            netlist = pass::split(&netlist, limit)?;
            split_depths = Some((before, depth(&netlist)));
        }
        if let Some(stages) = options.pipeline {
            netlist = pass::pipeline(&netlist, stages, options.inputs)?;
        }
        let is_port =
            |name: &str| netlist.clock() == Some(name) || netlist.input(name).or(netlist.output(name)).is_some();
        let module = match &options.module {
            Some(name) if is_port(name) => refuse!(
                "the module name {name} is also one of its ports, which Verilator refuses; choose another --module"
            ),
            Some(name) => name.clone(),
            None => {
                let mut name = legalised(&source.name()).into_owned();
                while is_port(&name) {
                    name.push_str("_top");
                }
                name
            }
        };
        Ok(Design { source, options, module, netlist, split_depths })
    }

    /// The cycles from an input to its answer that pipelining added.
    pub fn latency(&self) -> usize {
        self.options.pipeline.unwrap_or(0)
    }

    /// How a command line names it, the passes included.
    pub fn arguments(&self) -> String {
        let mut arguments = self.source.arguments();
        arguments.extend(self.options.max_fanin.map(|limit| format!(" --max-fanin {limit}")));
        arguments.extend(self.options.pipeline.map(|stages| format!(" --pipeline {stages}")));
        arguments
    }

    /// What a reader of the emitted file must know about the circuit, a sentence a line.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = match &self.source {
            Source::Member(member) => vec![member.circuit.purpose()],
            Source::File(file) => file.notes.clone(),
            Source::Netlist(..) => Vec::new(),
        };
        if let (Some((before, after)), Some(limit)) = (self.split_depths, self.options.max_fanin) {
            notes.push(format!(
                "Depth {after} with gates split by --max-fanin {limit}; depth {before} with --max-fanin unlimited."
            ));
        }
        notes.extend(self.options.pipeline.map(|stages| counted(stages, "cycle")).map(|cycles| match self.options.inputs {
            Inputs::Streaming => format!("A new input every cycle, its answer {cycles} later. The outputs of the first {cycles} mean nothing."),
            Inputs::Steady => format!("The outputs are right once the inputs have been steady for {cycles}."),
        }));
        notes
    }

    /// The comment at the top of a file. Each line is plain ASCII and starts with our own words.
    pub(crate) fn header(&self, format_arguments: &str) -> Vec<String> {
        let module = self.options.module.as_ref().map_or(String::new(), |name| format!(" --module {name}"));
        let mut lines = vec![match (&self.source, self.options.inputs) {
            (Source::Netlist(..), _) | (_, Inputs::Steady) => {
                format!("Made by the nimhdl library: {}", self.arguments())
            }
            _ => format!("Made by: nimhdl emit {}{module}{format_arguments}", self.arguments()),
        }];
        lines.extend(self.notes().iter().map(|note| format!("- {note}")));
        lines.push("Ports are unsigned numbers, bit 0 least significant:".to_string());
        lines.extend(self.netlist.clock().map(|clock| format!("- input  {clock}: registers take its rising edge")));
        let is_move = self.netlist.outputs_a_move();
        for (direction, ports) in [("input ", self.netlist.inputs()), ("output", self.netlist.outputs())] {
            lines.extend(ports.iter().map(|port| {
                let (name, width) = (&port.name, port.bits.len());
                let meaning = match (port.shape, name.as_str()) {
                    (Shape::Heaps { bits }, _) => {
                        format!(", {}; heap i is {name}[{bits}*i +: {bits}]", counted(width / bits, "heap"))
                    }
                    (_, "valid") if is_move => ", 1 if there is a move".to_string(),
                    (_, "index") if is_move => ", the heap to change, numbered from 0".to_string(),
                    (_, "value") if is_move => ", its new size".to_string(),
                    _ => String::new(),
                };
                format!("- {direction} {name}: {}{meaning}", counted(width, "bit"))
            }));
        }
        lines.iter().map(|line| one_line(line).trim_end_matches('\\').to_string()).collect()
    }
}
