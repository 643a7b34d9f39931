//! The game of Nim on the iCEBreaker: its sources and bitstream, its protocol, and stand-ins for the board.

mod bitstream;
mod builtin;
mod client;
mod port;
mod protocol;
mod pseudo_terminal;
mod referee;
mod self_test;
mod settings;
mod simulated;
mod sources;
mod unpack;

pub use bitstream::Bitstream;
pub use builtin::builtin;
pub use client::Client;
pub use port::{BAUD, connect};
pub use protocol::{Line, Opponent, Request, Side};
pub use pseudo_terminal::PseudoTerminal;
pub use referee::Referee;
pub use self_test::{Mismatch, Tally, self_test};
pub use settings::{CLOCK_HZ, Engine, Settings};
pub use simulated::{Displays, Pins, SimulatedBoard, serial_waveform};
pub use sources::Sources;
