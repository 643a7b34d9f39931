//! Tables computed over a netlist.

mod depth;
mod formula_size;
mod layering;
mod stages;

pub use depth::{Counting, Levels};
pub use formula_size::formula_sizes;
pub use layering::Layering;
pub use stages::{StageGraph, StageSize};
