//! The ports that every architecture shares, and how the paper numbers the same wires.

use super::{Circuit, Member};
use crate::model::Selector;
use crate::netlist::{Builder, Net, Netlist, Port, Shape};

/// `board[i][k]` is bit k of heap i.
pub(super) type Board = Vec<Vec<Net>>;

pub(super) fn board_input(b: &mut Builder, name: &str, Member { bits, heaps, .. }: Member) -> Board {
    b.input(name, Shape::Heaps { bits }, bits * heaps).chunks(bits).map(<[Net]>::to_vec).collect()
}

pub(super) fn flag_input(b: &mut Builder, name: &str) -> Net {
    b.input(name, Shape::Flag, 1)[0]
}

/// Bit `k` of every heap.
pub(super) fn column(board: &[Vec<Net>], k: usize) -> Vec<Net> {
    board.iter().map(|heap| heap[k]).collect()
}

/// `prev` and `word` are empty for the selectors that do not have them.
pub(super) struct SelectorInputs {
    pub prev: Board,
    pub board: Board,
    pub word: Vec<Net>,
}

impl SelectorInputs {
    pub fn declare(b: &mut Builder, selector: Selector, member: Member) -> SelectorInputs {
        let prev = if selector == Selector::Rest { board_input(b, "prev", member) } else { Vec::new() };
        let board = board_input(b, "board", member);
        let word = selector.word_port().map_or_else(Vec::new, |name| b.input(name, Shape::Bus, member.bits));
        SelectorInputs { prev, board, word }
    }

    pub fn bits(&self) -> usize {
        self.board[0].len()
    }
}

impl Selector {
    /// The port of the word that it reads beside the board.
    pub fn word_port(self) -> Option<&'static str> {
        match self {
            Selector::Target => Some("sigma"),
            Selector::Multihead => Some("outcomes"),
            _ => None,
        }
    }

    /// The stem of the nets that hold the word to cancel.
    pub(crate) fn word_stem(self) -> &'static str {
        if self == Selector::Rest { "delta" } else { "sigma" }
    }
}

pub(super) struct MoveNets {
    pub valid: Net,
    pub index: Vec<Net>,
    pub value: Vec<Net>,
}

impl MoveNets {
    pub fn expose(self, b: &mut Builder) {
        b.output("valid", Shape::Flag, vec![self.valid]);
        b.output("index", Shape::Bus, self.index);
        b.output("value", Shape::Bus, self.value);
    }
}

impl Member {
    /// The nets of this member's netlist that the paper numbers as wires 0, 1, …, and its formulas in its order.
    pub fn paper_order(self, netlist: &Netlist) -> (Vec<Net>, Vec<Net>) {
        let wires_of = |port: &Port| -> Vec<Net> {
            match port.shape {
                Shape::Heaps { bits } => port.bits.chunks(bits).flat_map(|heap| heap.iter().rev().copied()).collect(),
                _ => port.bits.clone(),
            }
        };
        let state = netlist.states();
        let order = ["row", "rst", "x", "prev", "board", "sigma", "outcomes"];
        let wires = state.chain(order.into_iter().filter_map(|name| netlist.input(name)).flat_map(wires_of)).collect();
        let formulas = match self.circuit {
            Circuit::Selector(_) => netlist.outputs().iter().flat_map(|port| port.bits.iter().rev().copied()).collect(),
            _ => netlist.formulas(),
        };
        (wires, formulas)
    }
}
