//! A netlist compiler for the constant-depth Nim circuits of Søren Riis's paper on impartial games.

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
