//! A private temporary folder in which outside programs run.

use super::cleanup::{Guard, Leftover};
use super::{Process, Program};
use crate::error::{Error, IoContext, Result, refuse};
use crate::text::one_line;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const TIMEOUT_VARIABLE: &str = "NIMHDL_TOOL_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1800);

/// One run of a program, with plain names relative to the workspace.
#[derive(Clone, Debug)]
pub struct Job {
    /// None for a program built in the workspace.
    program: Option<Program>,
    name: String,
    arguments: Vec<String>,
    products: Vec<String>,
}

impl Job {
    pub fn new(program: Program, arguments: impl IntoIterator<Item = impl ToString>) -> Job {
        Job { program: Some(program), ..Job::built(program.name, arguments) }
    }

    /// A program that an earlier job built, by its path in the workspace.
    pub fn built(path: &str, arguments: impl IntoIterator<Item = impl ToString>) -> Job {
        let arguments = arguments.into_iter().map(|argument| argument.to_string()).collect();
        Job { program: None, name: path.to_string(), arguments, products: Vec::new() }
    }

    /// Names a file that it must write. Several tools exit with 0 without doing their job.
    pub fn making(mut self, product: &str) -> Job {
        self.products.push(product.to_string());
        self
    }

    /// As it would be typed in the workspace.
    pub fn command_line(&self) -> String {
        let words = std::iter::once(&self.name).chain(&self.arguments);
        words.map(|word| crate::text::quoted(word)).collect::<Vec<_>>().join(" ")
    }

    /// An error that says `what` the job did, quotes `log` and keeps it in a file.
    pub fn failure(&self, what: &str, log: &str) -> Error {
        let is_error = |line: &&str| line.to_ascii_lowercase().contains("error");
        let telling = log.lines().find(is_error).or(log.lines().rfind(|line| !line.trim().is_empty()));
        let quote = telling.map_or(String::new(), |line| format!(": {}", one_line(line.trim())));
        let keep = || -> std::io::Result<PathBuf> {
            let mut file = tempfile::Builder::new().prefix("nimhdl-").suffix(".log").tempfile()?;
            write!(file, "$ {}\n{log}", self.command_line())?;
            Ok(file.keep()?.1)
        };
        let place =
            keep().map_or_else(|error| format!("could not be kept: {error}"), |path| format!("is {}", path.display()));
        Error::Tool(format!("{} {what}{quote}\nIts log {place}", self.name))
    }
}

/// Removed, with all that is in it, when it is dropped.
pub struct Workspace {
    folder: PathBuf,
    _guard: Guard,
}

impl Workspace {
    pub fn new() -> Result<Workspace> {
        // Verilator and yosys fail in a folder whose path needs quoting.
        let is_plain = |path: &PathBuf| {
            path.is_absolute()
                && path.to_string_lossy().chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c))
        };
        let parent = Some(std::env::temp_dir()).filter(is_plain).unwrap_or_else(|| "/tmp".into());
        let made = Guard::new(|| {
            let folder = tempfile::Builder::new().prefix("nimhdl-").tempdir_in(&parent)?.keep();
            Ok((folder.clone(), Leftover::Folder(folder)))
        });
        let (folder, _guard) =
            made.trying_to(|| format!("make a folder in {} (TMPDIR names another)", parent.display()))?;
        Ok(Workspace { folder, _guard })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        std::fs::write(self.path(name), contents).trying_to(|| format!("write {}", self.path(name).display()))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        std::fs::read(self.path(name)).trying_to(|| format!("read {}", self.path(name).display()))
    }

    pub fn read_text(&self, name: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read(name)?).into_owned())
    }

    /// The job's command, for a caller that talks to it through a [`Process`].
    pub fn command(&self, job: &Job) -> Result<Command> {
        let mut command = Command::new(job.program.map_or_else(|| Ok(self.path(&job.name)), Program::find)?);
        // An outer make's options would reach the make that Verilator runs.
        command.args(&job.arguments).current_dir(&self.folder).env("TMPDIR", &self.folder).env_remove("MAKEFLAGS");
        Ok(command)
    }

    /// All that the job printed. It must exit with 0 and write its products.
    pub fn run(&self, job: &Job) -> Result<String> {
        let (status, log) = self.attempt(job)?;
        self.check(job, status, &log)?;
        Ok(log)
    }

    /// The exit status and all that the job printed. It must end in time.
    pub fn attempt(&self, job: &Job) -> Result<(ExitStatus, String)> {
        let (mut command, timeout) = (self.command(job)?, timeout()?);
        let mut run = || {
            let log = tempfile::NamedTempFile::new_in(&self.folder)?;
            let output: File = log.as_file().try_clone()?;
            command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
            let status = Process::spawn(&mut command)?.child.wait_timeout(timeout)?;
            Ok((status, String::from_utf8_lossy(&std::fs::read(log.path())?).into_owned()))
        };
        match run().trying_to(|| format!("run {}", job.name))? {
            (Some(status), log) => Ok((status, log)),
            (None, log) => {
                let what = format!("was stopped after {} s ({TIMEOUT_VARIABLE} sets the limit)", timeout.as_secs_f64());
                Err(job.failure(&what, &log))
            }
        }
    }

    /// Whether an [`attempt`](Workspace::attempt) did its job.
    pub fn check(&self, job: &Job, status: ExitStatus, log: &str) -> Result<()> {
        let is_missing = |name: &&String| !self.path(name).metadata().is_ok_and(|file| file.len() > 0);
        let what = match (status.code(), job.products.iter().find(is_missing)) {
            (Some(0), None) => return Ok(()),
            (Some(0), Some(product)) => format!("exited with 0 but did not write {product}"),
            (Some(code), _) => format!("failed with status {code}"),
            (None, _) => format!("crashed with {status}"),
        };
        Err(job.failure(&what, log))
    }
}

fn timeout() -> Result<Duration> {
    let Ok(text) = std::env::var(TIMEOUT_VARIABLE) else { return Ok(DEFAULT_TIMEOUT) };
    match text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        Some(timeout) if !timeout.is_zero() => Ok(timeout),
        _ => refuse!("{TIMEOUT_VARIABLE} is \"{}\"; set it to a number of seconds above 0", one_line(&text)),
    }
}
