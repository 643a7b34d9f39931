//! Choosing a cut for each net: the least depth first, then the fewest LUTs at that depth.

use super::cuts::{Cut, Cuts, cut_level};
use crate::netlist::{Net, Netlist};

pub(super) struct Cover<'a> {
    netlist: &'a Netlist,
    cuts: &'a Cuts,
    /// None for inputs and registers.
    pub chosen: Vec<Option<Cut>>,
    levels: Vec<u32>,
    /// How many roots and LUTs in use read each net.
    readers: Vec<u32>,
    /// The last level at which each net may be ready.
    deadlines: Vec<u32>,
}

impl<'a> Cover<'a> {
    pub fn new(netlist: &'a Netlist, cuts: &'a Cuts) -> Cover<'a> {
        let mut cover = Cover {
            netlist,
            cuts,
            chosen: netlist.nets().map(|net| cuts.of(net).first().copied()).collect(),
            levels: netlist.nets().map(|net| cuts.level(net)).collect(),
            readers: Vec::new(),
            deadlines: Vec::new(),
        };
        let depth = netlist.roots().map(|root| cuts.level(root)).max().unwrap_or(0);
        let mut sharing: Vec<f32> = netlist.nets().map(|net| netlist.readers(net).count().max(1) as f32).collect();
        cover.trace(depth);
        for _ in 0..3 {
            cover.choose_by_share(&sharing);
            cover.trace(depth);
            for (expected, &readers) in sharing.iter_mut().zip(&cover.readers) {
                *expected = (*expected + readers.max(1) as f32) / 2.0;
            }
        }
        for _ in 0..2 {
            cover.choose_by_count();
            cover.trace(depth);
        }
        cover
    }

    /// Finds the readers and deadlines that the chosen cuts give.
    fn trace(&mut self, depth: u32) {
        self.readers = vec![0; self.netlist.net_count()];
        self.deadlines = vec![u32::MAX; self.netlist.net_count()];
        for root in self.netlist.roots() {
            self.readers[root] += 1;
            self.deadlines[root] = depth;
        }
        for net in self.netlist.nets().rev() {
            let Some(cut) = self.chosen[net].filter(|_| self.readers[net] > 0) else { continue };
            for &leaf in cut.leaves() {
                self.readers[leaf] += 1;
                self.deadlines[leaf] = self.deadlines[leaf].min(self.deadlines[net] - u32::from(!cut.is_free()));
            }
        }
    }

    /// Charges each cut its share of the LUTs behind it, a net being shared by as many as `sharing` says.
    fn choose_by_share(&mut self, sharing: &[f32]) {
        let mut shares = vec![0.0; self.netlist.net_count()];
        for net in self.netlist.nets() {
            let cost = self.choose(net, |_, cut| cut.leaves().iter().map(|&leaf| shares[leaf]).sum());
            shares[net] = cost / sharing[net.index()];
        }
    }

    /// Charges each cut the LUTs that nothing else needs.
    fn choose_by_count(&mut self) {
        for net in self.netlist.nets() {
            let in_use = self.readers[net] > 0;
            if in_use {
                self.read_leaves(self.chosen[net], -1);
            }
            self.choose(net, |cover, cut| {
                cover.read_leaves(Some(*cut), 1);
                cover.read_leaves(Some(*cut), -1) as f32
            });
            if in_use {
                self.read_leaves(self.chosen[net], 1);
            }
        }
    }

    /// Takes the cheapest cut that meets the net's deadline, and returns its cost.
    fn choose(&mut self, net: Net, mut cost_of_leaves: impl FnMut(&mut Self, &Cut) -> f32) -> f32 {
        let mut best: Option<((f32, u32), Cut)> = None;
        for cut in self.cuts.of(net) {
            let level = cut_level(cut, &self.levels);
            if level <= self.deadlines[net] {
                let rank = (cost_of_leaves(self, cut) + f32::from(!cut.is_free()), level);
                best = best.filter(|&(other, _)| other <= rank).or(Some((rank, *cut)));
            }
        }
        let Some(((cost, level), cut)) = best else { return 0.0 };
        (self.chosen[net], self.levels[net]) = (Some(cut), level);
        cost
    }

    /// Adds `change` readers to each leaf, and returns how many LUTs that brings into use or out of it.
    fn read_leaves(&mut self, cut: Option<Cut>, change: i32) -> u32 {
        let mut luts = 0;
        for &leaf in cut.iter().flat_map(Cut::leaves) {
            let before = self.readers[leaf];
            self.readers[leaf] = before.wrapping_add_signed(change);
            if before.min(self.readers[leaf]) == 0 && self.chosen[leaf].is_some() {
                luts += 1 + self.read_leaves(self.chosen[leaf], change);
            }
        }
        luts
    }
}
