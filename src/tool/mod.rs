//! Outside programs and files: finding them, running them, and leaving nothing behind.

mod cleanup;
pub mod ice40;
mod mapped;
mod measure;
mod output;
mod program;
pub mod verilator;
mod workspace;

pub use cleanup::{Process, clean_up_on_signals};
pub use mapped::{MAPPED_LATENCY, mapped};
pub use measure::{Measurement, Subject, measure};
pub use output::{OutputFile, write_file, write_folder};
pub use program::Program;
pub use workspace::{Job, Workspace};
