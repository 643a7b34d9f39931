//! Covering a netlist with four-input LUTs.

mod cover;
mod cuts;

use crate::netlist::{Builder, Gate, Net, Netlist};
use cover::Cover;
use cuts::{Cuts, WIDTH};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The same function in LUTs alone, with constants folded. A net that ends up inside a LUT loses its labels.
pub(crate) fn into_luts(netlist: &Netlist) -> Netlist {
    let mut cuts = Cuts::default();
    let narrow = netlist.rewrite_with(|b: &mut Builder, _, gate, operands: &[Net]| match gate {
        Gate::And | Gate::Or => tree(b, &mut cuts, gate, operands),
        _ => b.gate(gate, operands),
    });
    let narrow = narrow.netlist();
    cuts.extend(narrow);
    let chosen = Cover::new(narrow, &cuts).chosen;

    // Every gate becomes a LUT here, and the builder drops those that nothing reads.
    let mut new = vec![Net::default(); narrow.net_count()];
    narrow.rewrite(|b, old, _, operands| {
        narrow.operands(old).zip(operands).for_each(|(operand, &made)| new[operand] = made);
        let cut = chosen[old].expect("every gate has a cut");
        match cut.leaves() {
            [] => b.constant(cut.table == 1),
            &[only] if cut.is_free() => new[only],
            leaves => b.gate(Gate::Lut(cut.table), &leaves.iter().map(|&leaf| new[leaf]).collect::<Vec<_>>()),
        }
    })
}

/// A wide AND or OR as two-input gates. The earliest operands go first, a full LUT at a time,
/// so that any spare inputs are at the root, where the next gate can use them.
fn tree(b: &mut Builder, cuts: &mut Cuts, gate: Gate, operands: &[Net]) -> Net {
    cuts.extend(b.netlist());
    let is_neutral = |net: Net| {
        cuts.of(net).first().is_some_and(|cut| cut.leaves().is_empty() && (cut.table == 1) == (gate == Gate::And))
    };
    let mut waiting: BinaryHeap<_> =
        operands.iter().filter(|&&net| !is_neutral(net)).map(|&net| Reverse((cuts.level(net), net))).collect();
    loop {
        let group: Vec<Net> = std::iter::from_fn(|| waiting.pop()).take(WIDTH).map(|Reverse((_, net))| net).collect();
        let pairs: Vec<Net> = group.chunks(2).map(|pair| b.join(gate, pair)).collect();
        let joined = b.join(gate, &pairs);
        if waiting.is_empty() {
            return joined;
        }
        cuts.extend(b.netlist());
        waiting.push(Reverse((cuts.level(joined), joined)));
    }
}
