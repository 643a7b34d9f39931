//! The size of the trees that a netlist stands for, without walking them.

use crate::netlist::{Net, Netlist};
use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};

pub struct FormulaSizes {
    pub total: BigUint,
    pub largest: BigUint,
    /// How many of the trees' nodes are copies of each stage's nets, in the order of [`Netlist::stages`].
    pub by_stage: Vec<BigUint>,
}

pub fn formula_sizes(netlist: &Netlist, roots: &[Net]) -> FormulaSizes {
    count::<u64>(netlist, roots).or_else(|| count::<BigUint>(netlist, roots)).expect("big integers do not overflow")
}

/// None on overflow.
fn count<Count: Clone + Ord + Zero + One + CheckedAdd + Into<BigUint>>(
    netlist: &Netlist,
    roots: &[Net],
) -> Option<FormulaSizes> {
    let take = |count: &mut Count| std::mem::replace(count, Count::zero());

    // Downwards: how often each net occurs in the trees.
    let mut copies = vec![Count::zero(); netlist.net_count()];
    for &root in roots {
        copies[root] = copies[root].checked_add(&Count::one())?;
    }
    let stages: Vec<_> = netlist.stages().map(|(_, nets)| nets).collect();
    let mut by_stage = Vec::new();
    for nets in stages.into_iter().rev() {
        let mut in_stage = Count::zero();
        for net in nets.rev() {
            let here = take(&mut copies[net]);
            for operand in netlist.operands(net) {
                copies[operand] = copies[operand].checked_add(&here)?;
            }
            in_stage = in_stage.checked_add(&here)?;
        }
        by_stage.push(in_stage.into());
    }
    by_stage.reverse();

    // Upwards: each net's own tree. A size is dropped after its last use, as sizes can be very long.
    let (mut sizes, mut largest) = (copies, Count::zero());
    let mut is_root = vec![false; netlist.net_count()];
    roots.iter().for_each(|&root| is_root[root] = true);
    for net in netlist.nets() {
        sizes[net] = netlist.operands(net).try_fold(Count::one(), |size, operand| size.checked_add(&sizes[operand]))?;
        if is_root[net] && sizes[net] > largest {
            largest = sizes[net].clone();
        }
        if std::mem::needs_drop::<Count>() {
            netlist
                .operands(net)
                .filter(|&operand| netlist.readers(operand).next() == Some(net))
                .for_each(|operand| drop(take(&mut sizes[operand])));
        }
    }
    Some(FormulaSizes { total: by_stage.iter().sum(), largest: largest.into(), by_stage })
}
