//! Functions from a netlist to a new netlist.

mod closure;
mod expand;
mod map;
mod pipeline;
mod schedule;
mod split;

pub use expand::without_luts;
pub(crate) use map::into_luts;
pub use pipeline::{Inputs, MAX_STAGES, pipeline};
pub(crate) use split::narrow;
pub use split::split;
