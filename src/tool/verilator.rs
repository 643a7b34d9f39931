//! Building a simulation with Verilator.

use super::{Job, Program};

pub const PROGRAMS: [Program; 3] = [Program::VERILATOR, Program::MAKE, Program::CXX];

/// What [`build`] makes: run it with [`Job::built`].
pub const EXECUTABLE: &str = "obj_dir/simulation";

/// The C++ compiler is the cost of a short simulation, so optimise only for long ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    QuickBuild,
    FastRun,
}

/// `arguments` holds the Verilog and C++ files and any further options.
pub fn build(top: &str, effort: Effort, arguments: &[&str]) -> Job {
    let common = ["--cc", "--exe", "--build", "-j", "0", "-o", "simulation", "--top-module", top];
    let tuning: &[&str] = match effort {
        Effort::QuickBuild => &["-fno-dfg", "-fno-expand", "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0"],
        Effort::FastRun => &["-MAKEFLAGS", "OPT_FAST=-O1 OPT_GLOBAL=-O0"],
    };
    Job::new(Program::VERILATOR, [&common, tuning, arguments].concat()).making(EXECUTABLE)
}
