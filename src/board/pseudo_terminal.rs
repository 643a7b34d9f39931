//! A serial port for the simulated board, which any terminal program can open.

use super::SimulatedBoard;
use crate::error::{IoContext, Result};
use serialport::{SerialPort, TTYPort};
use std::convert::Infallible;
use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

const NAP: Duration = Duration::from_millis(50);

pub struct PseudoTerminal {
    ours: TTYPort,
    /// Held open, so that programs can come and go.
    theirs: TTYPort,
}

impl PseudoTerminal {
    pub fn new() -> Result<PseudoTerminal> {
        let pair = TTYPort::pair().map_err(io::Error::from);
        let (ours, theirs) = pair.trying_to(|| "open a pseudo-terminal".to_string())?;
        Ok(PseudoTerminal { ours, theirs })
    }

    /// The port that programs open.
    pub fn path(&self) -> String {
        self.theirs.name().unwrap_or_default()
    }

    /// Carries bytes both ways until something fails.
    pub fn serve(mut self, board: &mut SimulatedBoard) -> Result<Infallible> {
        loop {
            self.carry(board).trying_to(|| "run the simulated board".to_string())?;
        }
    }

    fn carry(&mut self, board: &mut SimulatedBoard) -> io::Result<()> {
        let mut typed = [0; 64];
        self.ours.set_timeout(if board.is_waiting() { NAP } else { Duration::ZERO })?;
        match unless_timed_out(self.ours.read(&mut typed))? {
            0 if board.is_waiting() => {}
            0 => board.step()?,
            count => board.write_all(&typed[..count])?,
        }
        // As on a real port, bytes that nobody reads are lost once the buffer is full.
        self.ours.set_timeout(Duration::ZERO)?;
        for byte in board.take_received() {
            unless_timed_out(self.ours.write(&[byte]))?;
        }
        // A killed program leaves the port marked as its own, and closing a copy clears the mark.
        drop(self.theirs.try_clone_native()?);
        Ok(())
    }
}

fn unless_timed_out(count: io::Result<usize>) -> io::Result<usize> {
    match count {
        Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(0),
        count => count,
    }
}
