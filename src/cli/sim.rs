//! `nimhdl sim` and `nimhdl testbench`

use super::args::{DesignArgs, built_in};
use super::{Status, console, numbers};
use crate::design::{Design, Source};
use crate::error::{Result, refuse};
use crate::sim::{Bench, Settings, Simulator, Testbench, Verdict};
use crate::tool::{Job, OutputFile, write_folder};
use itertools::Itertools;
use std::path::PathBuf;

#[derive(clap::Args)]
struct VectorArgs {
    #[command(flatten)]
    design: DesignArgs,
    /// How many; for a machine, decisions [default: every input of up to 16 bits, else 10,000 or more]
    #[arg(long, value_name = "COUNT", value_parser = numbers::count)]
    vectors: Option<u64>,
    /// The vectors depend on this alone
    #[arg(long, default_value_t = 1, value_parser = numbers::number)]
    seed: u64,
}

impl VectorArgs {
    fn settings(&self, serial: bool) -> Settings {
        Settings { vectors: self.vectors, seed: self.seed, serial }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Choice {
    /// Bit-parallel, on every core, with no outside tool
    Builtin,
    /// The emitted Verilog under Icarus
    #[value(alias = "iverilog")]
    Icarus,
    /// The emitted Verilog under Verilator
    Verilator,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    vectors: VectorArgs,
    #[arg(long, default_value = "builtin", ignore_case = true)]
    simulator: Choice,
    /// Also write a waveform [default: MODULE.vcd]
    #[arg(long, value_name = "FILE")]
    vcd: Option<Option<PathBuf>>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (name, simulator) = match self.simulator {
            Choice::Builtin => ("the built-in simulator", None),
            Choice::Icarus => ("Icarus", Some(Simulator::Icarus)),
            Choice::Verilator => ("Verilator", Some(Simulator::Verilator)),
        };
        simulator.map_or(Ok(()), Simulator::require)?;
        let design = self.vectors.design.design()?;
        let vcd = self.vcd.map(|path| path.unwrap_or_else(|| format!("{}.vcd", design.module).into()));
        // `--vcd` takes a value if one follows, which may have been meant as the circuit.
        if let Some(path) = vcd.as_ref().filter(|path| built_in(path, 0, Default::default()).is_ok()) {
            refuse!(
                "--vcd would write the waveform to {}; name the circuit first, or end the name in .vcd",
                path.display()
            );
        }
        let mut waveform = vcd.as_deref().map(OutputFile::create).transpose()?;
        let settings = self.vectors.settings(waveform.is_some());
        let (verdict, extent) = match simulator {
            None => check(&design, &settings, waveform.as_mut())?,
            Some(simulator) => {
                let _spinner = console::spinner(&format!("simulating in {name}"));
                let testbench = Testbench::new(&design, &settings)?;
                let (verdict, dump) = testbench.run(simulator, waveform.is_some())?;
                if let Some((waveform, dump)) = waveform.as_mut().zip(dump) {
                    waveform.fill_bytes(&dump)?;
                }
                (verdict, testbench.extent)
            }
        };
        waveform.map_or(Ok(()), OutputFile::commit)?;
        vcd.inspect(|path| console::note(format_args!("Wrote {}", path.display())));

        let (subject, seed) = (design.arguments(), settings.seed);
        let (oracle, caveat) = match design.source {
            Source::File(_) => {
                ("a plain evaluation of the file", "This checks the translation, not the design's intent.")
            }
            _ => ("the word-level model", ""),
        };
        let text = match &verdict {
            Verdict::Passed(coverage) => {
                format!("PASS: {subject} agrees with {oracle} on {extent} in {name} (seed {seed})\n{coverage}{caveat}")
            }
            Verdict::Failed(mismatch) => {
                format!("FAIL: {subject} differs from {oracle} in {name} (seed {seed})\n{mismatch}")
            }
        };
        console::print(text.trim_end())?;
        Ok(Status::of_check(matches!(verdict, Verdict::Passed(_))))
    }
}

fn check(design: &Design, settings: &Settings, waveform: Option<&mut OutputFile>) -> Result<(Verdict, String)> {
    let bench = Bench::new(design, settings)?;
    let bar = console::progress(bench.count(), "simulating");
    bar.enable_steady_tick(console::TICK);
    let verdict = bench.check(|done| bar.inc(done));
    waveform.map_or(Ok(()), |waveform| waveform.fill(|file| bench.write_vcd(file)))?;
    Ok((verdict, bench.extent()))
}

#[derive(clap::Args)]
pub struct TestbenchArgs {
    #[command(flatten)]
    vectors: VectorArgs,
    /// The folder for the design, the testbench and the vectors
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl TestbenchArgs {
    pub fn run(self) -> Result<Status> {
        let testbench = Testbench::new(&self.vectors.design.design()?, &self.vectors.settings(true))?;
        write_folder(&self.output, &testbench.files)?;
        let names = testbench.files.iter().map(|(name, _)| name).join(", ");
        let [icarus, verilator] = [Simulator::Icarus, Simulator::Verilator]
            .map(|simulator| testbench.jobs(simulator).iter().map(Job::command_line).join(" && "));
        console::print(format_args!(
            "Wrote {names} in {}, with {}\n{}Run either of these there:\n  {icarus}\n  {verilator}",
            self.output.display(),
            testbench.extent,
            testbench.coverage
        ))?;
        Ok(Status::Done)
    }
}
