//! The outside programs that nimhdl runs, and where to get them.

use crate::error::{Error, Result};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program {
    pub name: &'static str,
    /// The Debian and Ubuntu package.
    pub package: &'static str,
    pub needed_for: &'static str,
    /// The arguments that make it print its version; none if it cannot.
    pub version_arguments: &'static [&'static str],
}

impl Program {
    pub const YOSYS: Program = Program::new("yosys", "yosys", "synth, bitstream", &["-V"]);
    pub const NEXTPNR: Program = Program::new("nextpnr-ice40", "nextpnr-ice40", "synth, bitstream", &["--version"]);
    pub const ICEPACK: Program = Program::new("icepack", "fpga-icestorm", "bitstream", &[]);
    pub const ICEPROG: Program = Program::new("iceprog", "fpga-icestorm", "make prog", &[]);
    pub const ICEUNPACK: Program = Program::new("iceunpack", "fpga-icestorm", "the tests", &[]);
    pub const ICEBOX_VLOG: Program = Program::new("icebox_vlog", "fpga-icestorm", "the tests", &[]);
    pub const IVERILOG: Program = Program::new("iverilog", "iverilog", "sim --simulator icarus", &["-V"]);
    pub const VVP: Program = Program::new("vvp", "iverilog", "sim --simulator icarus", &["-V"]);
    pub const VERILATOR: Program = Program::new("verilator", "verilator", VERILATED, &["--version"]);
    pub const CXX: Program = Program::new("g++", "g++", VERILATED, &["--version"]);
    pub const MAKE: Program = Program::new("make", "make", VERILATED, &["--version"]);
    pub const ABC: Program = Program::new("berkeley-abc", "berkeley-abc", "the tests", &["-q", "version"]);

    pub const ALL: [Program; 12] = [
        Program::YOSYS,
        Program::NEXTPNR,
        Program::ICEPACK,
        Program::ICEPROG,
        Program::IVERILOG,
        Program::VVP,
        Program::VERILATOR,
        Program::CXX,
        Program::MAKE,
        Program::ABC,
        Program::ICEUNPACK,
        Program::ICEBOX_VLOG,
    ];

    const fn new(
        name: &'static str,
        package: &'static str,
        needed_for: &'static str,
        version_arguments: &'static [&'static str],
    ) -> Program {
        Program { name, package, needed_for, version_arguments }
    }

    /// The environment variable that overrides where it is looked for, such as `NIMHDL_YOSYS`.
    pub fn variable(self) -> String {
        format!("NIMHDL_{}", self.name.replace('-', "_").replace('+', "X").to_ascii_uppercase())
    }

    pub fn find(self) -> Result<PathBuf> {
        let (name, package, variable) = (self.name, self.package, self.variable());
        let chosen = std::env::var_os(&variable).filter(|path| !path.is_empty());
        let found =
            which::which(chosen.clone().unwrap_or(name.into())).ok().and_then(|path| std::path::absolute(path).ok());
        found.ok_or_else(|| {
            Error::Tool(match chosen {
                Some(path) => format!("{variable} is {}, which is not a program; correct it or unset it", path.display()),
                None => format!(
                    "{name} is not installed; on Debian or Ubuntu run: sudo apt-get install {package} (or set {variable} to its path)"
                ),
            })
        })
    }

    /// Fails on the first that is missing, before any slow work.
    pub fn require(programs: &[Program]) -> Result<()> {
        programs.iter().try_for_each(|program| program.find().map(drop))
    }
}

const VERILATED: &str = "sim --simulator verilator, board";
