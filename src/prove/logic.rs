//! The Boolean terms that theorems are stated in. Unlike a netlist, they fold constants and hide NOTs.

use rustc_hash::{FxHashMap, FxHashSet};
use std::{ops::Not, sync::Arc};

/// A node of a [`Logic`], or its negation. Operands have smaller numbers than their node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    pub const FALSE: Bit = Bit(0);
    pub const TRUE: Bit = Bit(1);

    pub fn constant(value: bool) -> Bit {
        Bit::FALSE.flipped(value)
    }

    pub fn of_node(node: usize) -> Bit {
        Bit(2 * node as u32)
    }

    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn flipped(self, flip: bool) -> Bit {
        Bit(self.0 ^ u32::from(flip))
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        self.flipped(true)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    False,
    Variable,
    And(Arc<[Bit]>),
    /// If the first then the second, else the third. XOR is a case of it.
    Mux([Bit; 3]),
}

impl Node {
    pub fn operands(&self) -> &[Bit] {
        match self {
            Node::False | Node::Variable => &[],
            Node::And(operands) => operands,
            Node::Mux(operands) => operands,
        }
    }
}

/// The variables that are true, by node. All others are false.
pub type Assignment = FxHashSet<usize>;

/// The value of every node under 64 assignments, one a lane.
pub struct Values(Vec<u64>);

impl Values {
    pub fn lanes(&self, bit: Bit) -> u64 {
        if bit.is_negated() { !self.0[bit.node()] } else { self.0[bit.node()] }
    }

    /// The value in the first lane.
    pub fn holds(&self, bit: Bit) -> bool {
        self.lanes(bit) & 1 == 1
    }
}

pub struct Logic {
    nodes: Vec<Node>,
    known: FxHashMap<Node, Bit>,
}

impl Default for Logic {
    fn default() -> Logic {
        Logic { nodes: vec![Node::False], known: FxHashMap::default() }
    }
}

impl Logic {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn variable(&mut self) -> Bit {
        self.nodes.push(Node::Variable);
        Bit::of_node(self.nodes.len() - 1)
    }

    pub fn and(&mut self, operands: impl IntoIterator<Item = Bit>) -> Bit {
        let mut operands: Vec<Bit> = operands.into_iter().filter(|&bit| bit != Bit::TRUE).collect();
        operands.sort_unstable();
        operands.dedup();
        match operands[..] {
            [] => Bit::TRUE,
            [only] => only,
            [Bit::FALSE, ..] => Bit::FALSE,
            _ if operands.windows(2).any(|pair| pair[0] == !pair[1]) => Bit::FALSE,
            _ => match self.with_muxes_found(&operands) {
                Some(fewer) => self.and(fewer),
                None => self.intern(Node::And(operands.into())),
            },
        }
    }

    pub fn or(&mut self, operands: impl IntoIterator<Item = Bit>) -> Bit {
        !self.and(operands.into_iter().map(Bit::not))
    }

    pub fn implies(&mut self, premise: Bit, conclusion: Bit) -> Bit {
        self.or([!premise, conclusion])
    }

    pub fn xor(&mut self, left: Bit, right: Bit) -> Bit {
        self.mux(left, !right, right)
    }

    pub fn mux(&mut self, select: Bit, one: Bit, zero: Bit) -> Bit {
        let given = |branch: Bit, truth: bool| match branch.node() == select.node() {
            true => Bit::constant((branch == select) == truth),
            false => branch,
        };
        match (select, given(one, true), given(zero, false)) {
            (Bit::TRUE, ..) => one,
            (Bit::FALSE, ..) => zero,
            (_, one, zero) if one == zero => one,
            (_, Bit::TRUE, zero) => self.or([select, zero]),
            (_, Bit::FALSE, zero) => self.and([!select, zero]),
            (_, one, Bit::TRUE) => self.or([!select, one]),
            (_, one, Bit::FALSE) => self.and([select, one]),
            _ if select.is_negated() => self.mux(!select, zero, one),
            _ if zero.is_negated() => !self.mux(select, !one, !zero),
            _ if one == !zero && zero < select => self.xor(zero, select),
            _ => self.intern(Node::Mux([select, one, zero])),
        }
    }

    /// The function whose value is bit r of `table` when operand k is bit k of r.
    pub fn table(&mut self, table: u16, operands: &[Bit]) -> Bit {
        let Some((&last, rest)) = operands.split_last() else { return Bit::constant(table & 1 == 1) };
        let (zero, one) = (self.table(table, rest), self.table(table >> (1 << rest.len()), rest));
        self.mux(last, one, zero)
    }

    /// A node of another logic, with each operand put through `translate`.
    pub fn copy(&mut self, node: &Node, translate: impl Fn(Bit) -> Bit) -> Bit {
        match node {
            Node::False => Bit::FALSE,
            Node::Variable => self.variable(),
            Node::And(operands) => self.and(operands.iter().copied().map(translate)),
            Node::Mux(operands) => {
                let [select, one, zero] = operands.map(translate);
                self.mux(select, one, zero)
            }
        }
    }

    /// `variable` gives the lanes of each variable, by its node.
    pub fn simulate(&self, mut variable: impl FnMut(usize) -> u64) -> Values {
        let mut values = Values(Vec::with_capacity(self.nodes.len()));
        for (number, node) in self.nodes.iter().enumerate() {
            let lanes = match node {
                Node::False => 0,
                Node::Variable => variable(number),
                Node::And(operands) => operands.iter().fold(u64::MAX, |all, &bit| all & values.lanes(bit)),
                Node::Mux(operands) => {
                    let [select, one, zero] = operands.map(|bit| values.lanes(bit));
                    select & one | !select & zero
                }
            };
            values.0.push(lanes);
        }
        values
    }

    pub fn evaluate(&self, assignment: &Assignment) -> Values {
        self.simulate(|node| assignment.contains(&node).into())
    }

    /// The assignment in one lane of `values`.
    pub fn assignment(&self, values: &Values, lane: u32) -> Assignment {
        let is_set = |&node: &usize| self.nodes[node] == Node::Variable && values.0[node] >> lane & 1 == 1;
        (0..self.nodes.len()).filter(is_set).collect()
    }

    /// The operands of an AND, with each two neighbours that spell out a mux as that mux. None if none do.
    fn with_muxes_found(&mut self, operands: &[Bit]) -> Option<Vec<Bit>> {
        operands.windows(2).find_map(|pair| self.spelled_out_mux(pair[0], pair[1]))?;
        let mut fewer: Vec<Bit> = Vec::new();
        for &operand in operands {
            match fewer.last().and_then(|&last| self.spelled_out_mux(last, operand)) {
                Some([select, one, zero]) => *fewer.last_mut()? = !self.mux(select, one, zero),
                None => fewer.push(operand),
            }
        }
        Some(fewer)
    }

    /// Finds s, a and b if the two are ¬(s ∧ a) and ¬(¬s ∧ b).
    fn spelled_out_mux(&self, left: Bit, right: Bit) -> Option<[Bit; 3]> {
        let both_orders = |bit: Bit| match &self.nodes[bit.node()] {
            Node::And(pair) if bit.is_negated() && pair.len() == 2 => Some([(pair[0], pair[1]), (pair[1], pair[0])]),
            _ => None,
        };
        itertools::iproduct!(both_orders(left)?, both_orders(right)?)
            .find_map(|((select, one), (deselect, zero))| (select == !deselect).then_some([select, one, zero]))
    }

    fn intern(&mut self, node: Node) -> Bit {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Bit::of_node(self.nodes.len() - 1)
        })
    }
}
