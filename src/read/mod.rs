//! Users' own circuits: BLIF, Lean's formula JSON, and nimhdl's node table.

mod blif;
mod formulas;
mod logic;
mod lower;
pub(crate) mod table;

pub use logic::{Evaluator, Logic};

use crate::error::{Error, IoContext, Result, refuse};
use crate::netlist::Netlist;
use crate::text::{grouped, one_line};
use std::path::{Path, PathBuf};

pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// A file that has been read and found sound.
pub struct CircuitFile {
    pub path: PathBuf,
    pub logic: Logic,
    /// Whether it is a list of formulas, with ports `x` and `y` in the paper's wire order.
    pub is_formula_list: bool,
    /// What a node table says about its circuit.
    pub notes: Vec<String>,
}

/// What is wrong with a file, and on which line.
struct Fault {
    line: Option<usize>,
    cause: String,
}

type Parsed<T> = std::result::Result<T, Fault>;

/// Returns a [`Fault`] on a line.
macro_rules! fault {
    ($line:expr, $($cause:tt)*) => {
        return Err($crate::read::Fault { line: Some($line as usize), cause: format!($($cause)*) })
    };
}
use fault;

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Fault {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Fault {
            line: Some(error.line()),
            cause: error.to_string().replace(&place, &format!(" (column {})", error.column())),
        }
    }
}

const NOT_A_WORD: &str = "is empty or has a space, a control character, # or a final backslash, which BLIF cannot hold";

/// Whether every format can hold it as a port's name.
fn is_word(name: &str) -> bool {
    !name.is_empty()
        && !name.ends_with('\\')
        && !name.contains(|c: char| c.is_ascii_whitespace() || c.is_ascii_control() || c == '#')
}

/// The ending of a file's name, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

impl CircuitFile {
    /// Whether the path ends in `.blif` or `.json`, in either case.
    pub fn is_named_like_one(path: &Path) -> bool {
        matches!(ending(path).as_str(), "blif" | "json")
    }

    pub fn read(path: &Path) -> Result<CircuitFile> {
        let action = || format!("read {}", path.display());
        let size = path.metadata().trying_to(action)?.len();
        if size > MAX_FILE_BYTES {
            refuse!("{} has {} bytes, past the limit of {}", path.display(), grouped(size), grouped(MAX_FILE_BYTES));
        }
        CircuitFile::parse(path, &std::fs::read_to_string(path).trying_to(action)?)
    }

    /// Reads `text` in the format that the ending of `path` names.
    pub fn parse(path: &Path, text: &str) -> Result<CircuitFile> {
        let text = text.trim_start_matches('\u{feff}');
        let file =
            |logic, is_formula_list, notes| CircuitFile { path: path.to_path_buf(), logic, is_formula_list, notes };
        let parsed = match ending(path).as_str() {
            "blif" => blif::parse(text).map(|logic| file(logic, false, Vec::new())),
            "json" if table::is_versioned(text) => table::parse(text).map(|(logic, notes)| file(logic, false, notes)),
            "json" => formulas::parse(text).map(|logic| file(logic, true, Vec::new())),
            _ => refuse!("{} is not a circuit file: its name must end in .blif or .json", path.display()),
        };
        parsed.map_err(|Fault { line, cause }| {
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            Error::Invalid(format!("{}{line}: {}", path.display(), one_line(&cause)))
        })
    }

    pub fn netlist(&self) -> Netlist {
        lower::lower(&self.logic)
    }
}
