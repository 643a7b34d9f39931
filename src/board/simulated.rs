//! The whole top-level design running in Verilator, driven at its pins through `sim/board.cpp`.

use super::sources::TOP;
use super::{BAUD, CLOCK_HZ, Sources, unpack};
use crate::error::{IoContext, Result};
use crate::tool::verilator::{self, Effort};
use crate::tool::{Job, Process, Program, Workspace};
use itertools::Itertools;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};

const HARNESS: &str = include_str!("../../sim/board.cpp");

/// The cycles run at a time while nothing is sent: about four characters.
const STEP: u64 = 4096;
/// Apart from rollouts, the design is never busy for this many cycles without printing.
const LONGEST_PAUSE: u64 = 65_536;

/// The levels on the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pins {
    pub rx: bool,
    /// 1 is pressed. Bits 0 to 2 are buttons 1 to 3, and bit 3 is the user button.
    pub buttons: u8,
}

impl Pins {
    pub const IDLE: Pins = Pins { rx: true, buttons: 0 };
}

/// What a person sees. 1 is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Displays {
    /// Bits 0 to 4 are LEDs 1 to 5, bit 5 is the red LED and bit 6 the green.
    pub lights: u8,
    /// The left and the right digit; bits 0 to 6 are segments a to g.
    pub digits: [u8; 2],
}

/// `bytes` sent back to back as 8N1: each level, and the cycles for which it is held.
pub fn serial_waveform(bytes: &[u8], baud: f64) -> Vec<(Pins, u64)> {
    let levels = bytes.iter().flat_map(|&byte| (0..10).map(move |k| (0x200 | u16::from(byte) << 1) >> k & 1 == 1));
    let start = |bit: usize| (bit as f64 * CLOCK_HZ as f64 / baud).round() as u64;
    levels.enumerate().map(|(bit, rx)| (Pins { rx, ..Pins::IDLE }, start(bit + 1) - start(bit))).collect()
}

/// Its time passes only while it is driven, read or written. As a serial port, a read times out
/// once the design has nothing more to say.
pub struct SimulatedBoard {
    /// The speed at which bytes are written to it.
    pub baud: f64,
    received: VecDeque<u8>,
    /// Cycles since an input was active or a byte came.
    quiet: u64,
    longest_quiet: u64,
    waveforms: ChildStdin,
    reports: BufReader<ChildStdout>,
    _process: Process,
    _work: Workspace,
}

impl SimulatedBoard {
    pub fn of_sources(sources: &Sources) -> Result<SimulatedBoard> {
        let mut arguments = sources.verilog_names();
        arguments.extend(sources.seven_segment.then_some(["-CFLAGS", "-DNIM_SEVEN_SEGMENT"]).iter().flatten());
        // Newer versions add warnings, which must not stop a game.
        arguments.push("-Wno-fatal");
        SimulatedBoard::start(sources.workspace()?, &arguments, sources.settings.longest_rollouts() as u64)
    }

    pub fn of_bitstream(path: &Path) -> Result<SimulatedBoard> {
        // The engine is unknown, so allow for the longest rollouts that `Settings` accepts.
        SimulatedBoard::start(unpack::unpack(path)?, &unpack::VERILATOR_ARGUMENTS, CLOCK_HZ)
    }

    fn start(work: Workspace, arguments: &[&str], rollout_cycles: u64) -> Result<SimulatedBoard> {
        Program::require(&verilator::PROGRAMS)?;
        work.write("board.cpp", HARNESS)?;
        work.run(&verilator::build(TOP, Effort::FastRun, &[arguments, &["board.cpp"]].concat()))?;
        let mut command = work.command(&Job::built(verilator::EXECUTABLE, [""; 0]))?;
        let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))
            .trying_to(|| "start the simulated board".to_string())?;
        let (waveforms, reports) = process.child.stdin.take().zip(process.child.stdout.take()).expect("both are piped");
        Ok(SimulatedBoard {
            baud: BAUD.into(),
            received: VecDeque::new(),
            quiet: 0,
            longest_quiet: LONGEST_PAUSE + rollout_cycles,
            waveforms,
            reports: BufReader::new(reports),
            _process: process,
            _work: work,
        })
    }

    /// Holds each set of levels for its number of cycles.
    pub fn drive(&mut self, waveform: &[(Pins, u64)]) -> io::Result<Displays> {
        let encode =
            |&(Pins { rx, buttons }, cycles): &(Pins, u64)| format!("{} {cycles}", buttons << 1 | u8::from(rx));
        self.waveforms.write_all((waveform.iter().map(encode).join(" ") + "\n").as_bytes())?;
        let mut report = String::new();
        self.reports.read_line(&mut report)?;
        let numbers: Vec<u8> = report.split_whitespace().map_while(|number| number.parse().ok()).collect();
        let [lights, left, right, ref bytes @ ..] = numbers[..] else {
            return Err(io::Error::other("the simulation has stopped"));
        };
        self.received.extend(bytes);
        let is_quiet = bytes.is_empty() && waveform.iter().all(|&(pins, _)| pins == Pins::IDLE);
        self.quiet = if is_quiet { self.quiet + waveform.iter().map(|(_, cycles)| cycles).sum::<u64>() } else { 0 };
        Ok(Displays { lights, digits: [left, right] })
    }

    /// Runs on for a moment.
    pub(super) fn step(&mut self) -> io::Result<()> {
        self.drive(&[(Pins::IDLE, STEP)]).map(drop)
    }

    /// Whether it will say nothing more until an input changes.
    pub(super) fn is_waiting(&self) -> bool {
        self.quiet > self.longest_quiet
    }

    /// What tx has carried and nobody has read yet.
    pub fn take_received(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received).into()
    }
}

impl Read for SimulatedBoard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.received.is_empty() {
            if self.is_waiting() {
                return Err(ErrorKind::TimedOut.into());
            }
            self.step()?;
        }
        self.received.read(buffer)
    }
}

impl Write for SimulatedBoard {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.drive(&serial_waveform(bytes, self.baud)).map(|_| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
