//! LUTs as sums of products, for whatever knows only AND, OR and NOT.

use crate::netlist::{Covers, Gate, Net, Netlist};
use std::borrow::Cow;

pub fn without_luts(netlist: &Netlist) -> Cow<'_, Netlist> {
    if !netlist.has_luts() {
        return Cow::Borrowed(netlist);
    }
    let mut covers = Covers::default();
    Cow::Owned(netlist.rewrite(|b, _, gate, operands| {
        let Gate::Lut(table) = gate else { return b.gate(gate, operands) };
        let mut terms = Vec::new();
        for cube in covers.of(table, operands.len()) {
            let literals: Vec<Net> = operands
                .iter()
                .enumerate()
                .filter_map(|(k, &operand)| Some(b.literal(operand, cube.wants(k)?)))
                .collect();
            terms.push(b.join(Gate::And, &literals));
        }
        b.join(Gate::Or, &terms)
    }))
}
