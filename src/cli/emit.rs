//! `nimhdl emit`

use super::args::{DesignArgs, check_not_overwritten};
use super::{Status, console};
use crate::error::{Result, refuse};
use crate::tool::write_file;
use crate::write::Format;
use std::io::IsTerminal;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    design: DesignArgs,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: from the ending of -o, else verilog]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let output = self.output.filter(|path| path.as_os_str() != "-");
        let format = match (self.format, &output) {
            (None, Some(path)) => Format::of_path(path)?,
            (format, _) => format.unwrap_or_default(),
        };
        // The process is about to end, which frees the design faster than dropping it would.
        let design = || self.design.design_with(format.default_max_fanin()).map(std::mem::ManuallyDrop::new);
        match output {
            Some(path) => {
                check_not_overwritten(&self.design.circuit.circuit, &path)?;
                let design = design()?;
                write_file(&path, |file| design.write(format, file))?;
            }
            None if format == Format::Aiger && std::io::stdout().is_terminal() => {
                refuse!("AIGER is binary and would garble the terminal; give -o FILE.aig")
            }
            None => {
                let design = design()?;
                console::to_stdout(|out| design.write(format, out))?;
            }
        }
        Ok(Status::Done)
    }
}
