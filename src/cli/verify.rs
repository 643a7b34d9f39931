//! `nimhdl verify`

use super::args::{CircuitArgs, PassArgs};
use super::{Status, console, numbers};
use crate::design::Design;
use crate::error::{IoContext, Result};
use crate::prove::{self, Counterexample, Observation, Outcome, Progress, Proofs, Theorem, Value, Verdict};
use crate::read::CircuitFile;
use crate::text::{grouped, one_line, quoted, table};
use crate::tool::OutputFile;
use itertools::Itertools;
use serde::Serialize;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often a long proof reports where there is no terminal to draw on.
const NOTE_EVERY: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    circuit: CircuitArgs,
    #[command(flatten)]
    passes: PassArgs,
    /// Prove only this one; may be repeated [default: all that apply]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    theorem: Vec<String>,
    /// Prove this .blif or .json file in the circuit's place; for a circuit that is a file, prove the two equal
    #[arg(long, value_name = "FILE")]
    netlist: Option<PathBuf>,
    /// Drop each theorem's assumption, to see why it is needed
    #[arg(long)]
    without_assumption: bool,
    #[command(flatten)]
    timeout: Timeout,
    /// Write each theorem to DIR/NAME.cnf, which is unsatisfiable exactly when it holds
    #[arg(long, value_name = "DIR")]
    dimacs: Option<PathBuf>,
    /// Print an array with one object a theorem
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Timeout {
    /// Give up on a theorem after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

/// One theorem's result, as it is printed.
#[derive(Serialize)]
pub struct Report {
    theorem: &'static str,
    statement: &'static str,
    result: &'static str,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<Counterexample>,
    /// A command that shows the counterexample.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    #[serde(skip)]
    pub status: Status,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let source = self.circuit.source()?;
        if let Some(member) = source.member() {
            prove::check_size(member, member.check_size()?.wires as usize)?;
        }
        let design = Design::new(source, self.passes.options(None))?;
        let (mut proofs, title) = match &self.netlist {
            None => (Proofs::of(&design)?, design.arguments()),
            Some(path) => {
                let title = format!("{} against {}", quoted(&path.to_string_lossy()), design.arguments());
                (Proofs::of_file(&design, &CircuitFile::read(path)?)?, title)
            }
        };
        let theorems = match self.theorem.is_empty() {
            true => proofs.theorems(),
            false => self.theorem.iter().map(|name| proofs.find(name)).collect::<Result<_>>()?,
        };
        if let Some(folder) = &self.dimacs {
            std::fs::create_dir_all(folder).trying_to(|| format!("make the folder {}", folder.display()))?;
        }
        let title = if self.without_assumption { format!("{title}, with no assumptions") } else { title };
        self.say(&title)?;

        let mut reports = Vec::new();
        for theorem in theorems {
            let theorem = if self.without_assumption { theorem.without_assumption() } else { theorem };
            let mut outcome = self.timeout.prove(&mut proofs, &theorem);
            if let Some(folder) = &self.dimacs
                && let Some(text) = proofs.dimacs(&mut outcome, &format!("{} of {title}", theorem.name))
            {
                OutputFile::create(&folder.join(format!("{}.cnf", theorem.name)))?.commit_bytes(text.as_bytes())?;
            }
            let mut report = Report::new(&theorem, outcome);
            report.replay = report.counterexample.as_ref().and_then(|found| Args::replay(&design, found));
            self.say(&report.describe())?;
            reports.push(report);
        }
        if self.json {
            console::print_json(&reports)?;
        }
        let worst = [Status::CheckFailed, Status::CouldNotDoIt];
        Ok(worst
            .into_iter()
            .find(|&status| reports.iter().any(|report| report.status == status))
            .unwrap_or(Status::Done))
    }

    fn say(&self, text: &str) -> Result<()> {
        if self.json { Ok(()) } else { console::print(text) }
    }

    /// The `eval` command for a counterexample that is one question. With a file it explains the expected answer.
    fn replay(design: &Design, found: &Counterexample) -> Option<String> {
        let is_question =
            found.inputs.len() == design.latency() + 1 && (design.latency() > 0 || design.netlist.clock().is_none());
        let inputs = found.inputs.first().filter(|_| is_question)?.iter();
        let options = match design.source.member() {
            Some(_) => inputs.map(|Value { name, value }| format!(" --{name} {value}")).join(""),
            None => {
                inputs.map(|Value { name, value }| format!(" --input {}", quoted(&format!("{name}={value}")))).join("")
            }
        };
        Some(format!("nimhdl eval {}{options} --explain", design.source.arguments()))
    }
}

impl Timeout {
    /// Proves one theorem, and shows on standard error how far it has got.
    pub fn prove(self, proofs: &mut Proofs, theorem: &Theorem) -> Outcome {
        let (name, start) = (theorem.name, Instant::now());
        let (spinner, latest) = (console::spinner(name), &Mutex::new(name.to_string()));
        let show = |progress| {
            let text = match progress {
                Progress::MatchingStages => format!("{name}: matching stages"),
                Progress::Cases { done, of } => format!("{name}: case {} of {}", grouped(done + 1), grouped(of)),
            };
            spinner.set_message(text.clone());
            *latest.lock().expect("no holder panics") = text;
        };
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                while !std::io::stderr().is_terminal()
                    && finished.recv_timeout(NOTE_EVERY) == Err(RecvTimeoutError::Timeout)
                {
                    console::note(format_args!(
                        "{} ({} s)",
                        latest.lock().expect("no holder panics"),
                        start.elapsed().as_secs()
                    ));
                }
            });
            proofs.prove(theorem, self.timeout.unwrap_or(prove::DEFAULT_TIMEOUT), &show)
        })
    }
}

impl Report {
    pub fn new(theorem: &Theorem, Outcome { verdict, time, .. }: Outcome) -> Report {
        let (result, status, reason) = match &verdict {
            Verdict::Proved => ("proved", Status::Done, None),
            Verdict::Vacuous => {
                ("vacuous", Status::Done, Some("no input meets its assumption, so it says nothing".into()))
            }
            Verdict::Refuted(_) => ("refuted", Status::CheckFailed, None),
            Verdict::Undecided(reason) => {
                ("undecided", Status::CouldNotDoIt, Some(format!("{reason}; a longer --timeout may settle it")))
            }
            Verdict::NotApplicable => ("not applicable", Status::Done, Some("it is not about ports".into())),
        };
        let counterexample = if let Verdict::Refuted(found) = verdict { Some(found) } else { None };
        let seconds = time.as_millis() as f64 / 1000.0;
        Report {
            theorem: theorem.name,
            statement: theorem.says,
            result,
            seconds,
            reason,
            counterexample,
            replay: None,
            status,
        }
    }

    /// One line, and the counterexample under it.
    pub fn describe(&self) -> String {
        let remark = self.reason.as_deref().unwrap_or(self.statement);
        let mut lines = vec![format!("  {:<10}  {:<14} {:>6.2} s  {remark}", self.theorem, self.result, self.seconds)];
        let details = self.counterexample.iter().flat_map(describe).chain(self.replay.clone());
        lines.extend(details.map(|line| format!("      {line}")));
        lines.join("\n")
    }
}

/// A short table is shown whole. Of a long one, only the rows that differ are, and the cycles up to them.
fn describe(Counterexample { state, inputs, observed }: &Counterexample) -> Vec<String> {
    const ROWS: usize = 16;
    let differs = |row: &&Observation| row.got != row.expected;
    let is_cut = observed.len() > ROWS && observed.iter().any(|row| differs(&row));
    let rows = observed
        .iter()
        .filter(|row| !is_cut || differs(row))
        .take(if is_cut { ROWS } else { usize::MAX })
        .collect_vec();

    let listed = |values: &[Value]| {
        values.iter().map(|Value { name, value }| format!("{} = {value}", one_line(name))).join("  ")
    };
    let mut lines = Vec::from_iter((!state.is_empty()).then(|| format!("from     {}", listed(state))));
    let is_run = inputs.len() > 1;
    for (cycle, values) in inputs.iter().enumerate().take(rows.last().map_or(0, |row| row.cycle + 1)) {
        lines.push(format!(
            "{:<8} {}",
            if is_run { format!("cycle {cycle}") } else { "inputs".into() },
            listed(values)
        ));
    }
    let cells = |row: &&Observation| {
        let name = if is_run { format!("{} in cycle {}", row.name, row.cycle) } else { row.name.clone() };
        vec![one_line(&name), row.got.clone(), row.expected.clone(), if differs(row) { "differs" } else { "" }.into()]
    };
    let table = table(&["", "simulated", "expected", ""], rows.iter().map(cells).collect());
    lines.extend(table.lines().map(|line| line.strip_prefix("  ").unwrap_or(line).to_string()));
    lines
}
