//! Small pieces of wording that messages and reports share.

use itertools::Itertools;
use std::fmt::Display;

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// "1 gate", "2,248 gates".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Users' text as one line of printable ASCII, short enough for any tool's comment.
pub fn one_line(text: &str) -> String {
    let printable =
        |c: char| if c == ' ' || c.is_ascii_graphic() { c.to_string() } else { c.escape_default().to_string() };
    text.chars().take(1000).map(printable).collect()
}

/// A word as it would be typed in a shell.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| one_line(word), Into::into)
}
