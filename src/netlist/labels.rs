//! The names that a netlist gives to some of its nets.

use super::Net;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::{fmt, hash::BuildHasher};

const NO_INDEX: u16 = u16::MAX;

/// A stem and up to two indices, such as `delta` and 3, written `delta_3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label<'a> {
    pub stem: &'a str,
    indices: [u16; 2],
}

impl<'a> Label<'a> {
    pub fn new(stem: &'a str, indices: &[usize]) -> Label<'a> {
        let index = |k: usize| {
            indices.get(k).map_or(NO_INDEX, |&index| u16::try_from(index).expect("size limits keep indices small"))
        };
        Label { stem, indices: [index(0), index(1)] }
    }

    pub fn indices(&self) -> &[u16] {
        &self.indices[..self.indices.iter().filter(|&&index| index != NO_INDEX).count()]
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.stem)?;
        self.indices().iter().try_for_each(|index| write!(f, "_{index}"))
    }
}

/// Labels in the order given, with each stem stored once. Sharing can put several on one net.
#[derive(Clone, Default)]
pub(super) struct Labels {
    text: String,
    stem_spans: Vec<(usize, usize)>,
    stem_numbers: HashTable<u32>,
    entries: Vec<(Net, u32, [u16; 2])>,
}

impl Labels {
    pub fn add(&mut self, net: Net, label: Label) {
        let stem = match self.entries.last() {
            Some(&(_, stem, _)) if self.stem(stem) == label.stem => stem,
            _ => self.intern(label.stem),
        };
        self.entries.push((net, stem, label.indices));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Net, Label<'_>)> {
        self.entries.iter().map(|&(net, stem, indices)| (net, Label { stem: self.stem(stem), indices }))
    }

    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.stem_spans.iter().map(|&(start, end)| &self.text[start..end])
    }

    fn stem(&self, number: u32) -> &str {
        let (start, end) = self.stem_spans[number as usize];
        &self.text[start..end]
    }

    fn intern(&mut self, stem: &str) -> u32 {
        let hash = FxBuildHasher.hash_one(stem);
        if let Some(&number) = self.stem_numbers.find(hash, |&number| self.stem(number) == stem) {
            return number;
        }
        let number = self.stem_spans.len() as u32;
        self.stem_spans.push((self.text.len(), self.text.len() + stem.len()));
        self.text.push_str(stem);
        let mut numbers = std::mem::take(&mut self.stem_numbers);
        numbers.insert_unique(hash, number, |&number| FxBuildHasher.hash_one(self.stem(number)));
        self.stem_numbers = numbers;
        number
    }
}
