//! Simulation: one vector at a time in a [`Session`], or a thousand at a time on a [`Bench`].

mod bench;
mod explain;
mod plane;
mod session;
mod stimulus;
mod tape;
mod testbench;
mod waveform;

pub use bench::{Bench, Settings, Verdict};
pub use explain::explain;
pub use session::Session;
pub use stimulus::Coverage;
pub use testbench::{Simulator, Testbench};
