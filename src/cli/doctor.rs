//! `nimhdl doctor`

use super::{Status, console};
use crate::error::Result;
use crate::text::{one_line, table};
use crate::tool::{Job, Program, Workspace};
use itertools::Itertools;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status> {
        let work = Workspace::new()?;
        let row =
            |program: Program| vec![program.name.to_string(), program.needed_for.to_string(), state(&work, program)];
        console::print(table(&["tool", "needed for", "found"], Program::ALL.map(row).to_vec()))?;
        console::print("\nemit, report, eval, verify, play and the built-in sim need none of them.")?;
        let missing = Program::ALL.iter().filter(|program| program.find().is_err());
        let packages = missing.map(|program| program.package).unique().join(" ");
        if !packages.is_empty() {
            console::print(format_args!("To get the rest on Debian or Ubuntu: sudo apt-get install {packages}"))?;
        }
        console::print(format_args!(
            "A variable such as {} names a tool that is not on the PATH.",
            Program::YOSYS.variable()
        ))?;
        Ok(Status::Done)
    }
}

/// Its version if it tells one, else its path.
fn state(work: &Workspace, program: Program) -> String {
    let Ok(path) = program.find() else { return "MISSING".to_string() };
    if program.version_arguments.is_empty() {
        return path.display().to_string();
    }
    match work.attempt(&Job::new(program, program.version_arguments)) {
        Ok((status, log)) if status.success() => one_line(log.trim().lines().next().unwrap_or_default()),
        _ => format!("BROKEN: {} does not run", path.display()),
    }
}
