//! A self-checking Verilog testbench, and running it under Icarus or Verilator.

use super::{Bench, Coverage, Settings, Verdict};
use crate::design::Design;
use crate::error::{Result, refuse};
use crate::netlist::{Names, Port, Shape};
use crate::text::grouped;
use crate::tool::verilator::{self, Effort};
use crate::tool::{Job, Program, Workspace};
use crate::write::Format;
use askama::Template;

/// The simulators hold the whole vector file in memory.
const MAX_VECTOR_BYTES: usize = 1 << 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simulator {
    Icarus,
    Verilator,
}

/// The design, the testbench and its vectors, as files.
pub struct Testbench {
    module: String,
    /// Each file's name and contents.
    pub files: [(String, Vec<u8>); 3],
    /// As [`Bench::extent`].
    pub extent: String,
    pub coverage: Coverage,
    /// The lines of the vector file: one a clock cycle.
    pub lines: u64,
}

/// A port's place in a word of all input bits, or of all output bits.
struct Field {
    identifier: String,
    /// Its name, safe inside a format string.
    text: String,
    low: usize,
    width: usize,
    /// For a port of heaps, the width of each.
    step: usize,
    is_heaps: bool,
}

fn fields(ports: &[Port], identifiers: &[String]) -> Vec<Field> {
    let mut end = 0;
    let field = |(port, identifier): (&Port, &String)| {
        end += port.bits.len();
        Field {
            identifier: identifier.clone(),
            text: identifier.trim_start_matches('\\').trim_end().replace('%', "%%"),
            low: end - port.bits.len(),
            width: port.bits.len(),
            step: port.field_width(),
            is_heaps: matches!(port.shape, Shape::Heaps { .. }),
        }
    };
    ports.iter().zip(identifiers).map(field).collect()
}

#[derive(Template)]
#[template(path = "testbench.v", escape = "none")]
struct Source<'a> {
    module: &'a str,
    commands: Vec<String>,
    count: u64,
    latency: usize,
    clock: Option<String>,
    inputs: Vec<Field>,
    outputs: Vec<Field>,
    input_bits: usize,
    output_bits: usize,
    outputs_a_move: bool,
}

impl Testbench {
    pub fn new(design: &Design, settings: &Settings) -> Result<Testbench> {
        let (netlist, module) = (&design.netlist, design.module.as_str());
        let names = Names::new(netlist, module);
        let (inputs, outputs) = (fields(netlist.inputs(), &names.inputs), fields(netlist.outputs(), &names.outputs));
        let [input_bits, output_bits] =
            [&inputs, &outputs].map(|fields| fields.iter().map(|field| field.width).sum::<usize>());
        let most_lines = (MAX_VECTOR_BYTES / ((input_bits + output_bits) / 4 + 2)) as u64;

        let bench = Bench::new(design, &Settings { serial: true, ..settings.clone() })?;
        let (mut vectors, mut lines) = (Vec::new(), 0);
        let coverage = bench.each_vector(|inputs, expected| {
            lines += 1;
            if bench.count().max(lines) > most_lines {
                refuse!(
                    "{} would pass the limit of {} MiB for a vector file, which is {} cycles here; lower --vectors, or use the built-in simulator",
                    bench.extent(),
                    MAX_VECTOR_BYTES >> 20,
                    grouped(most_lines)
                );
            }
            let digit = |bits: &[bool]| b"0123456789abcdef"[super::session::number(bits.iter().copied()) as usize];
            vectors.extend([expected, inputs, &[true]].concat().chunks(4).rev().map(digit).chain([b'\n']));
            Ok(())
        })?;

        let commands = [Simulator::Icarus, Simulator::Verilator].map(|simulator| jobs(module, simulator, false));
        let source = Source {
            module,
            commands: commands.iter().flatten().map(Job::command_line).collect(),
            count: lines,
            latency: design.latency(),
            clock: names.clock,
            inputs,
            outputs,
            input_bits,
            output_bits,
            outputs_a_move: netlist.outputs_a_move(),
        };
        let files = [
            (format!("{module}.v"), design.bytes(Format::Verilog)?),
            (format!("{module}_tb.v"), format!("{source}\n").into_bytes()),
            (format!("{module}_vectors.hex"), vectors),
        ];
        Ok(Testbench { module: module.to_string(), files, extent: bench.extent(), coverage, lines })
    }

    /// The commands that build and run it in its folder.
    pub fn jobs(&self, simulator: Simulator) -> [Job; 2] {
        jobs(&self.module, simulator, false)
    }

    /// Returns the verdict, and the VCD file if `waveform` is set.
    pub fn run(&self, simulator: Simulator, waveform: bool) -> Result<(Verdict, Option<Vec<u8>>)> {
        simulator.require()?;
        let work = Workspace::new()?;
        self.files.iter().try_for_each(|(name, contents)| work.write(name, contents))?;
        let [build, simulate] = jobs(&self.module, simulator, waveform);
        work.run(&build)?;
        let (status, log) = work.attempt(&simulate)?;
        let mut failure = log.lines().skip_while(|line| !line.starts_with("FAIL"));
        let verdict = if let Some(headline) = failure.next() {
            let details = failure.take_while(|line| line.starts_with("  "));
            let lines: Vec<&str> = std::iter::once(&headline["FAIL".len()..]).chain(details).collect();
            Verdict::Failed(format!(" {}", lines.join("\n").trim_start_matches(':')))
        } else {
            work.check(&simulate, status, &log)?;
            if !log.lines().any(|line| line == format!("PASS: {} vectors", self.lines)) {
                return Err(simulate.failure("exited with 0 but gave no verdict", &log));
            }
            Verdict::Passed(self.coverage.clone())
        };
        Ok((verdict, waveform.then(|| work.read(&format!("{}.vcd", self.module))).transpose()?))
    }
}

impl Simulator {
    /// Fails if a program that it needs is missing.
    pub fn require(self) -> Result<()> {
        Program::require(if self == Simulator::Icarus {
            &[Program::IVERILOG, Program::VVP]
        } else {
            &verilator::PROGRAMS
        })
    }
}

fn jobs(module: &str, simulator: Simulator, waveform: bool) -> [Job; 2] {
    let (top, compiled) = (format!("{module}_tb"), format!("{module}.vvp"));
    let (testbench, design) = (format!("{top}.v"), format!("{module}.v"));
    let plusargs = waveform.then_some("+vcd");
    match simulator {
        Simulator::Icarus => [
            Job::new(Program::IVERILOG, ["-g2005", "-s", &top, "-o", &compiled, &testbench, &design]).making(&compiled),
            Job::new(Program::VVP, ["-n", &compiled].into_iter().chain(plusargs)),
        ],
        Simulator::Verilator => {
            let tracing: &[&str] = if waveform { &["--trace", "--trace-max-width", "1000000"] } else { &[] };
            let arguments = [&["--main", "--timing"], tracing, &[&testbench, &design]].concat();
            [verilator::build(&top, Effort::QuickBuild, &arguments), Job::built(verilator::EXECUTABLE, plusargs)]
        }
    }
}
