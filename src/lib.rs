//! A netlist compiler for the constant-depth Nim circuits of Søren Riis's paper on impartial games.
//!
//! A [`Design`](design::Design) is a circuit ready to be measured, written, simulated or proved. It comes from a
//! built-in [`Member`](families::Member), from a [`CircuitFile`](read::CircuitFile), or from your own
//! [`Circ`](circ::Circ) formulas through [`Netlist::lower`](netlist::Netlist::lower), as in `examples/comparator.rs`.
//!
//! ```
//! use nimhdl::design::{Design, Options};
//! use nimhdl::families::{Arch, Circuit, Member};
//! use nimhdl::model::{Move, Question};
//! use nimhdl::{report::Report, sim::Session, write::Format};
//!
//! let design = Design::new(Member::new(Circuit::REST, Arch::Paper, 3, 3)?, Options::default())?;
//! assert_eq!(Report::new(&design).depth, 15);
//!
//! let question = Question { prev: vec![3, 5, 6], ..Question::of(&[3, 4, 6]) };
//! assert_eq!(Session::new(&design.netlist).ask(&question, 0), Move::set(0, 2));
//!
//! design.write(Format::Verilog, std::io::sink())?;
//! # Ok::<(), nimhdl::Error>(())
//! ```

pub mod analysis;
pub mod board;
pub mod circ;
#[doc(hidden)]
pub mod cli;
pub mod design;
mod error;
pub mod families;
pub mod model;
pub mod netlist;
pub mod pass;
pub mod prove;
pub mod read;
pub mod report;
pub mod sim;
pub mod text;
pub mod tool;
pub mod write;

pub use error::{Error, Result};
