//! The computer's end of the serial protocol.

use super::{Line, Opponent, Request, Settings};
use crate::error::{Error, Result};
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

/// More lines than any reply has.
const LONGEST_REPLY: usize = 8;

/// A board that has said what it is.
pub struct Client<L> {
    connection: Connection<L>,
    settings: Settings,
}

impl<L: Read + Write> Client<L> {
    /// Asks the board at the end of `link` for its settings. `name` is for messages, and `patience`
    /// is how long a line may take. A read of `link` must time out when nothing comes.
    pub fn connect(link: L, name: &str, patience: Duration) -> Result<Client<L>> {
        let mut connection = Connection { link, name: name.to_string(), patience, heard: 0 };
        // `~` is in no command, so this spoils a half-typed line instead of completing it.
        connection.send("~")?;
        match &connection.exchange("info")?[..] {
            &[Line::Info(settings)] => Ok(Client { connection, settings }),
            _ => Err(connection.foreign()),
        }
    }

    pub fn name(&self) -> &str {
        &self.connection.name
    }
}

impl<L: Read + Write> Opponent for Client<L> {
    fn settings(&self) -> Settings {
        self.settings
    }

    fn ask(&mut self, request: &Request) -> Result<Vec<Line>> {
        self.connection.exchange(&request.to_string())
    }
}

struct Connection<L> {
    link: L,
    name: String,
    patience: Duration,
    /// Bytes received since the last line was sent.
    heard: usize,
}

impl<L: Read + Write> Connection<L> {
    fn exchange(&mut self, text: &str) -> Result<Vec<Line>> {
        self.send(text)?;
        // What comes before the echo is old, or was played on the buttons.
        let (echo, sent) = (format!("> {text}"), Instant::now());
        while !self.line(sent)?.ends_with(&echo) {}
        let mut reply = Vec::new();
        while reply.len() < LONGEST_REPLY && !reply.last().is_some_and(Line::ends_reply) {
            reply.push(Line::parse(&self.line(Instant::now())?));
        }
        Ok(reply)
    }

    fn send(&mut self, text: &str) -> Result<()> {
        self.heard = 0;
        self.link.write_all(format!("{text}\r").as_bytes()).map_err(|error| self.failure(error))
    }

    fn line(&mut self, awaited_since: Instant) -> Result<String> {
        let (mut line, mut byte) = (Vec::new(), [0]);
        while awaited_since.elapsed() < self.patience {
            self.link.read_exact(&mut byte).map_err(|error| self.failure(error))?;
            self.heard += 1;
            match byte {
                [b'\n'] => return Ok(printable(&line)),
                [byte] => line.push(byte),
            }
        }
        Err(self.failure(ErrorKind::TimedOut.into()))
    }

    fn failure(&self, error: io::Error) -> Error {
        let name = &self.name;
        match error.kind() {
            ErrorKind::TimedOut if self.heard > 0 => self.foreign(),
            ErrorKind::TimedOut => Error::Invalid(format!(
                "{name} is silent; flash the game with `make prog`, and use the second of the iCEBreaker's two ports, \
                 which --port auto finds"
            )),
            _ => Error::Invalid(format!("lost {name} ({error}); plug the board in again, or restart `nimhdl board`")),
        }
    }

    fn foreign(&self) -> Error {
        Error::Invalid(format!(
            "{} sends something, but no whole reply of the Nim game; flash the game with `make prog`, \
             close other programs that read the port, or raise --timeout",
            self.name
        ))
    }
}

/// Noise is escaped, so that it is safe to print.
fn printable(bytes: &[u8]) -> String {
    bytes.strip_suffix(b"\r").unwrap_or(bytes).escape_ascii().to_string()
}
