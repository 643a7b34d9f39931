//! Small pieces of wording that messages and reports share.

use crate::model::{Move, nim_sum};
use crate::netlist::Port;
use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;
use num_bigint::BigUint;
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

/// The line of an explanation that shows where a move leads.
pub fn board_afterwards(board: &[u64], played: Move) -> String {
    let after = played.applied_to(board);
    format!("Board afterwards: {}, of nim-sum {}", board_text(&after), nim_sum(&after))
}

/// "3,5,6", as the command line takes it.
pub fn board_text(heaps: &[u64]) -> String {
    heaps.iter().join(",")
}

/// Any number of bits, least significant first.
pub fn big_number(bits: &[bool]) -> BigUint {
    BigUint::from_radix_le(&bits.iter().map(|&bit| u8::from(bit)).collect_vec(), 2).unwrap_or_default()
}

/// The number on a port, or its heaps.
pub fn port_value(port: &Port, bits: &[bool]) -> String {
    bits.chunks(port.field_width()).map(big_number).join(",")
}

/// Aligned columns under a header, indented. Columns of numbers are right-aligned.
pub fn table(header: &[&str], rows: Vec<Vec<String>>) -> String {
    let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || ",.-".contains(c));
    let numeric: Vec<bool> =
        (0..header.len()).map(|k| rows.iter().all(|row| row.get(k).is_none_or(is_number))).collect();
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (column, numeric) in table.column_iter_mut().zip(numeric) {
        column.set_padding((2, 0));
        column.set_cell_alignment(if numeric { CellAlignment::Right } else { CellAlignment::Left });
    }
    table.trim_fmt()
}
