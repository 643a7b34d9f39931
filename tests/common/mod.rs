//! What the integration tests share. A missing tool fails a test; nothing is skipped.
#![allow(dead_code, reason = "each test program uses a part")]

use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::model::Schedule;
use nimhdl::netlist::{Gate, Netlist};
use nimhdl::tool::{Job, Program, Workspace};
use nimhdl::write::Format;
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::path::{Path, PathBuf};

pub type Random = Xoshiro256PlusPlus;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// A path in the repository.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every built-in circuit that exists for `bits`, with `policy` at its highest j and both schedules.
pub fn circuits(bits: usize) -> Vec<Circuit> {
    let mut circuits = Circuit::all(bits - 1, Schedule::All).to_vec();
    circuits.push(Circuit::Shootout(Schedule::Early));
    circuits
}

/// Every circuit in every architecture that it has.
pub fn members(bits: usize, heaps: usize) -> Vec<Member> {
    let pairs = itertools::iproduct!(circuits(bits), [Arch::Paper, Arch::Shallow, Arch::Fpga]);
    pairs.filter_map(|(circuit, arch)| Member::new(circuit, arch, bits, heaps).ok()).collect()
}

pub fn design(circuit: Circuit, arch: Arch, bits: usize, heaps: usize) -> Design {
    Design::new(Member::new(circuit, arch, bits, heaps).unwrap(), Options::default()).unwrap()
}

pub fn text(design: &Design, format: Format) -> String {
    String::from_utf8(design.bytes(format).unwrap()).unwrap()
}

/// The netlist with one gate changed: an AND or OR of several operands swapped, a NOT dropped, or a table's row flipped.
pub fn mutant(netlist: &Netlist, random: &mut Random) -> Netlist {
    let can_change =
        |&net: &_| netlist.operands(net).len() > usize::from(matches!(netlist.gate(net), Gate::And | Gate::Or));
    let victim = netlist.nets().filter(can_change).choose(random).unwrap();
    let row = random.random_range(0..1 << netlist.operands(victim).len().min(4));
    netlist.rewrite(|b, net, gate, operands| match gate {
        _ if net != victim => b.gate(gate, operands),
        Gate::And => b.or(operands),
        Gate::Or | Gate::Not => b.and(operands),
        _ => b.gate(Gate::Lut(gate.table().unwrap() ^ 1 << row), operands),
    })
}

/// How a run of the program ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A temporary folder in which to run nimhdl and other programs.
pub struct Folder(pub Workspace);

impl Folder {
    pub fn new() -> Folder {
        Folder(Workspace::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.0.write(name, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        self.0.read_text(name).unwrap()
    }

    /// The names of all that is in it, sorted.
    pub fn listing(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.folder()).unwrap();
        itertools::sorted(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())).collect()
    }

    /// nimhdl with the arguments as they would be typed. Its temporary files go in this folder too.
    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nimhdl"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.folder()).env("TMPDIR", self.0.folder());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        outcome(&mut self.command(arguments))
    }

    /// The standard output of a run that must succeed.
    pub fn nimhdl(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "nimhdl {arguments}\n{}{}", outcome.out, outcome.err);
        outcome.out
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.nimhdl(arguments)).unwrap()
    }

    /// Requires exit status 2, no result, and a message that has `words` in it.
    pub fn refuses(&self, arguments: &str, words: &str) {
        let Outcome { status, out, err } = self.run(arguments);
        assert!(
            status == 2 && out.is_empty() && err.contains(words),
            "nimhdl {arguments}: status {status}\n{out}{err}"
        );
    }

    /// All that an outside program printed. It must succeed.
    pub fn tool(&self, program: Program, arguments: &[&str]) -> String {
        self.0.run(&Job::new(program, arguments)).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn yosys(&self, script: &str) -> String {
        self.tool(Program::YOSYS, &["-q", "-p", script])
    }

    /// Turns `{stem}.v` into `{stem}-yosys.blif`, and returns that name.
    pub fn verilog_to_blif(&self, stem: &str) -> String {
        let flatten =
            "hierarchy -auto-top; setattr -mod -unset keep_hierarchy; proc; flatten; techmap; opt_expr -undriven";
        self.yosys(&format!("read_verilog {stem}.v; {flatten}; opt_clean -purge; write_blif {stem}-yosys.blif"));
        format!("{stem}-yosys.blif")
    }

    /// Whether ABC's `command`, `cec` or `dsec`, proves two files equal. Anything but a verdict panics.
    pub fn abc_finds_equal(&self, command: &str, left: &str, right: &str) -> bool {
        let log = self.tool(Program::ABC, &["-q", &format!("{command} {left} {right}")]);
        assert!(
            log.contains("Networks are equivalent") || log.to_uppercase().contains("NOT EQUIVALENT"),
            "{left}, {right}: {log}"
        );
        log.contains("Networks are equivalent")
    }

    /// Requires `verilator --lint-only -Wall` to say nothing against the files.
    pub fn lint(&self, files: &[&str]) {
        let log = self.tool(Program::VERILATOR, &[&["--lint-only", "-Wall"], files].concat());
        assert!(!log.contains("%Warning"), "{log}");
    }
}

pub fn outcome(command: &mut std::process::Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}
