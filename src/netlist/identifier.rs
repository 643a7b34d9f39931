//! Which words Verilog tools take as names.

use rustc_hash::FxHashSet;
use std::{borrow::Cow, sync::LazyLock};

/// Longer names are cut. Verilator shortens names of over 127 characters, and derived names add a suffix.
const MAX_LENGTH: usize = 100;

/// Of Verilog, of SystemVerilog and C++ (for Verilator), and of Icarus.
pub fn is_keyword(word: &str) -> bool {
    static KEYWORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| include_str!("keywords.txt").split_ascii_whitespace().collect());
    KEYWORDS.contains(word)
}

/// A letter or `_`, then letters, digits and `_`, at most 100 in all.
pub fn is_identifier(word: &str) -> bool {
    let starts_well = word.starts_with(|c: char| !c.is_ascii_digit());
    starts_well && word.len() <= MAX_LENGTH && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// An identifier that is no keyword and looks like `text`.
pub fn legalised(text: &str) -> Cow<'_, str> {
    if is_identifier(text) && !is_keyword(text) {
        return Cow::Borrowed(text);
    }
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    name.truncate(MAX_LENGTH - 2);
    if !is_identifier(&name) {
        name.insert(0, 'n');
    }
    if is_keyword(&name) {
        name.push('_');
    }
    Cow::Owned(name)
}
