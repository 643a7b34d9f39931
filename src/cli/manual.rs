//! `nimhdl completions` and `nimhdl man`

use super::{Command, Status, console};
use crate::error::{IoContext, Result, refuse};
use clap::CommandFactory;
use std::io::Write;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "nimhdl", &mut script);
        console::to_stdout(|out| out.write_all(&script).trying_to(String::new))?;
        Ok(Status::Done)
    }
}

#[derive(clap::Args)]
pub struct ManArgs {
    /// The page of this command, and not the main page
    command: Option<String>,
}

impl ManArgs {
    pub fn run(self) -> Result<Status> {
        let mut page = Command::command().disable_help_subcommand(true);
        page.build();
        if let Some(name) = &self.command {
            let Some(command) = page.find_subcommand(name) else {
                refuse!("there is no command {name}; nimhdl --help lists them")
            };
            page = command.clone();
        }
        console::to_stdout(|out| clap_mangen::Man::new(page).render(out).trying_to(String::new))?;
        Ok(Status::Done)
    }
}
