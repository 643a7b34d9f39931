//! Limiting fan-in.

use super::without_luts;
use crate::error::{Result, refuse};
use crate::netlist::Netlist;
use std::borrow::Cow;

/// Turns each gate with more than `max_fanin` operands into a balanced tree.
pub fn split(netlist: &Netlist, max_fanin: usize) -> Result<Netlist> {
    if max_fanin < 2 {
        refuse!("--max-fanin is {max_fanin}, but a gate needs two operands; choose 2 or more, or unlimited");
    }
    let netlist = if max_fanin < 4 { without_luts(netlist) } else { Cow::Borrowed(netlist) };
    let mut narrowed = Vec::new();
    Ok(netlist.rewrite(|b, _, gate, operands| {
        operands.clone_into(&mut narrowed);
        narrow(&mut narrowed, max_fanin, |group| b.gate(gate, group));
        b.gate(gate, &narrowed)
    }))
}

/// Replaces groups of operands by what `join` makes of them, until at most `limit` are left.
/// Sorting makes gates with a common run of operands, such as a priority encoder's, share their groups.
pub(crate) fn narrow<T: Copy + Ord>(operands: &mut Vec<T>, limit: usize, mut join: impl FnMut(&[T]) -> T) {
    if operands.len() > limit {
        operands.sort_unstable();
    }
    while operands.len() > limit {
        *operands = operands.chunks(limit).map(|group| if let [only] = group { *only } else { join(group) }).collect();
    }
}
