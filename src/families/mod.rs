//! The built-in circuits. A [`Member`] is one of them at one size, in one architecture.

mod bounds;
mod fpga;
mod gadgets;
mod paper;
mod ports;
mod recurrent;
mod shallow;
mod shootout;
mod size;

pub use bounds::Certificate;
pub use size::{MAX_BITS, MAX_HEAPS, MAX_WIRES};

use crate::circ::Circ;
use crate::error::{Result, refuse};
use crate::model::{Schedule, Selector, bit_length};
use crate::netlist::{Builder, Netlist};
use ports::{MoveNets, SelectorInputs};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circuit {
    Selector(Selector),
    Recurrent,
    Shootout(Schedule),
}

impl Circuit {
    pub const REST: Circuit = Circuit::Selector(Selector::Rest);

    /// Every built-in circuit, with `policy` at this `j` and `shootout` on this schedule.
    pub fn all(j: usize, schedule: Schedule) -> [Circuit; 7] {
        let [rest, target, multihead, policy, bouton] =
            [Selector::Rest, Selector::Target, Selector::Multihead, Selector::Policy { j }, Selector::Bouton]
                .map(Circuit::Selector);
        [rest, target, multihead, policy, bouton, Circuit::Recurrent, Circuit::Shootout(schedule)]
    }

    pub fn named(name: &str, j: usize, schedule: Schedule) -> Option<Circuit> {
        Circuit::all(j, schedule).into_iter().find(|circuit| circuit.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Circuit::Selector(Selector::Rest) => "rest",
            Circuit::Selector(Selector::Target) => "target",
            Circuit::Selector(Selector::Multihead) => "multihead",
            Circuit::Selector(Selector::Policy { .. }) => "policy",
            Circuit::Selector(Selector::Bouton) => "bouton",
            Circuit::Recurrent => "recurrent",
            Circuit::Shootout(_) => "shootout",
        }
    }

    /// What it does, in one line.
    pub fn purpose(self) -> String {
        match self {
            Circuit::Selector(Selector::Rest) => {
                "The two-frame Nim selector: answers the move from prev to board, restoring nim-sum 0."
            }
            Circuit::Selector(Selector::Target) => "Cancels the word sigma in the first heap that it makes smaller.",
            Circuit::Selector(Selector::Multihead) => {
                "Rebuilds the nim-sum from rollout outcomes (bit j is head j) and cancels it."
            }
            Circuit::Selector(Selector::Policy { j }) => {
                return format!("One rollout step: takes 2^{j} from the first heap that has it.");
            }
            Circuit::Selector(Selector::Bouton) => "Bouton's Nim player: computes the board's nim-sum and cancels it.",
            Circuit::Recurrent => {
                "Finds a winning Nim move in 2N+2 cycles: the heaps (row = 1), a separator (row = 0), and both again."
            }
            Circuit::Shootout(_) => {
                "Plays out one Nim rollout a head. Pulse rst, hold board steady, and wait for run to fall."
            }
        }
        .to_string()
    }

    pub fn j(self) -> Option<usize> {
        if let Circuit::Selector(Selector::Policy { j }) = self { Some(j) } else { None }
    }

    pub fn schedule(self) -> Option<Schedule> {
        if let Circuit::Shootout(schedule) = self { Some(schedule) } else { None }
    }
}

/// As it is typed on the command line.
impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        self.j().map_or(Ok(()), |j| write!(f, " --j {j}"))?;
        self.schedule().map_or(Ok(()), |schedule| write!(f, " --schedule {}", schedule.name()))
    }
}

/// How a circuit is built. All three compute the same function on every input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Arch {
    /// The paper's exact trees
    #[default]
    Paper,
    /// AND/OR depth at most 4, for the four selectors
    Shallow,
    /// Four-input LUTs, tuned for the iCE40
    Fpga,
}

impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Arch::Paper => "paper",
            Arch::Shallow => "shallow",
            Arch::Fpga => "fpga",
        })
    }
}

/// A circuit that exists: the constructor refuses the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    pub circuit: Circuit,
    pub arch: Arch,
    /// B, the bits of a heap.
    pub bits: usize,
    /// N, the number of heaps.
    pub heaps: usize,
}

impl Member {
    pub fn new(circuit: Circuit, arch: Arch, bits: usize, heaps: usize) -> Result<Member> {
        if !(1..=MAX_BITS).contains(&bits) {
            refuse!("B is {bits}, but a heap has from 1 to {MAX_BITS} bits; choose --B in that range");
        }
        if heaps == 0 {
            refuse!("N is 0, but a board has at least one heap; choose --N 1 or more");
        }
        if let Some(j) = circuit.j().filter(|&j| j >= bits) {
            refuse!("j is {j}, but it must be below B, which is {bits}; lower --j or raise --B");
        }
        if arch == Arch::Shallow && !matches!(circuit, Circuit::Selector(selector) if selector != Selector::Bouton) {
            refuse!(
                "--arch shallow exists for rest, target, multihead and policy; for {} choose --arch paper or fpga",
                circuit.name()
            );
        }
        Ok(Member { circuit, arch, bits, heaps })
    }

    /// R, the width of the `index` port: the bit length of N.
    pub fn index_bits(self) -> usize {
        bit_length(self.heaps as u64)
    }

    /// The netlist, or a refusal if its estimated size is past the limit.
    pub fn build(self) -> Result<Netlist> {
        let size = self.check_size()?;
        let mut b = Builder::with_capacity(size.nets as usize, size.wires as usize);
        b.stage("inputs");
        match self.circuit {
            Circuit::Recurrent => recurrent::build(&mut b, self),
            Circuit::Shootout(schedule) => shootout::build(&mut b, self, schedule),
            Circuit::Selector(selector) => {
                let inputs = SelectorInputs::declare(&mut b, selector, self);
                select(&mut b, self.arch, selector, &inputs).expose(&mut b);
            }
        }
        Ok(if self.arch == Arch::Fpga { crate::pass::into_luts(b.netlist()) } else { b.finish() })
    }

    /// The paper's formulas for this circuit and size, with its wire numbers and in its output order.
    pub fn formulas(self) -> Result<Vec<Circ>> {
        let netlist = Member { arch: Arch::Paper, ..self }.build()?;
        let (wires, formulas) = self.paper_order(&netlist);
        Ok(netlist.raise(&wires, &formulas))
    }
}

/// As it is typed on the command line.
impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} --B {} --N {} --arch {}", self.circuit, self.bits, self.heaps, self.arch)
    }
}

fn select(b: &mut Builder, arch: Arch, selector: Selector, inputs: &SelectorInputs) -> MoveNets {
    match arch {
        Arch::Paper => paper::selector(b, selector, inputs),
        Arch::Fpga => fpga::selector(b, selector, inputs),
        Arch::Shallow => shallow::selector(b, selector, inputs),
    }
}
