//! Results go to standard output; messages and progress go to standard error.

use crate::error::{Error, IoContext, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{ErrorKind, StdoutLock, Write};
use std::time::Duration;

/// How often a bar is redrawn while nothing moves it.
pub const TICK: Duration = Duration::from_millis(120);

/// A reader that leaves early, as `head` does, is no error.
pub fn to_stdout(write: impl FnOnce(&mut StdoutLock) -> Result<()>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match write(&mut out).and_then(|()| out.flush().trying_to(String::new)) {
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(Error::Io { source, .. }) => Err(source).trying_to(|| "write to standard output".to_string()),
        other => other,
    }
}

/// A result, and a newline.
pub fn print(text: impl Display) -> Result<()> {
    to_stdout(|out| out.write_all(format!("{text}\n").as_bytes()).trying_to(String::new))
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("results have string keys")
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(json(value))
}

/// A message, and a newline.
pub fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// A bar that shows only on a terminal, and goes when it is dropped.
pub fn progress(total: u64, what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
    ProgressBar::new(total).with_style(style.expect("the template is sound")).with_message(what.to_string())
}

/// As [`progress`], for work of unknown length.
pub fn spinner(what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is sound");
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(what.to_string());
    spinner.enable_steady_tick(TICK);
    spinner
}
