//! From [`Circ`] formulas to a netlist, and back.

use super::{Builder, Gate, Net, Netlist, Shape};
use crate::circ::{Circ, Term};
use crate::error::{Result, refuse};
use crate::text::grouped;
use rustc_hash::{FxHashMap, FxHashSet};

/// Formulas may read input wires below this number.
pub const MAX_FORMULA_INPUTS: usize = 1 << 20;

impl Netlist {
    /// Lowers formulas to a netlist with input `x` (bit i is wire i) and output `y` (bit k is formula k).
    /// Time and memory follow the number of distinct sub-terms, never the size of the trees.
    pub fn lower(formulas: &[Circ]) -> Result<Netlist> {
        if formulas.is_empty() {
            refuse!("there is no formula to lower");
        }
        let terms = operands_first(formulas);
        let wire = |circ: &&Circ| if let Term::Input(wire) = circ.term() { Some(*wire) } else { None };
        let mut b = Builder::new();
        let x = match terms.iter().filter_map(wire).max() {
            Some(last) if last >= MAX_FORMULA_INPUTS => {
                refuse!(
                    "input wire {} is past the limit: wires are numbered below {}",
                    grouped(last),
                    grouped(MAX_FORMULA_INPUTS)
                )
            }
            Some(last) => b.input("x", Shape::Bus, last + 1),
            None => Vec::new(),
        };
        let mut nets = FxHashMap::default();
        for circ in terms {
            let operands: Vec<Net> = circ.operands().iter().map(|operand| nets[&operand.identity()]).collect();
            let net = match circ.term() {
                Term::Input(wire) => x[*wire],
                Term::Const(value) => b.constant(*value),
                Term::Not(_) => b.not(operands[0]),
                Term::And(_) => b.and(&operands),
                Term::Or(_) => b.or(&operands),
            };
            nets.insert(circ.identity(), net);
        }
        b.output("y", Shape::Bus, formulas.iter().map(|formula| nets[&formula.identity()]).collect());
        Ok(b.finish())
    }

    /// The formulas behind `roots`, in which input wire w is `wires[w]`.
    ///
    /// # Panics
    /// If they read a LUT, or an input or a register that `wires` leaves out.
    pub(crate) fn raise(&self, wires: &[Net], roots: &[Net]) -> Vec<Circ> {
        let mut circs: Vec<Option<Circ>> = vec![None; self.net_count()];
        wires.iter().enumerate().for_each(|(wire, &net)| circs[net] = Some(Circ::input(wire)));
        for net in self.nets() {
            let operands: Option<Vec<Circ>> = self.operands(net).map(|operand| circs[operand].clone()).collect();
            circs[net] = match (self.gate(net), operands) {
                (Gate::Const(value), _) => Some(Circ::constant(value)),
                (Gate::Not, Some(mut operand)) => Some(!operand.remove(0)),
                (Gate::And, Some(operands)) => Some(Circ::and(operands)),
                (Gate::Or, Some(operands)) => Some(Circ::or(operands)),
                _ => continue,
            };
        }
        roots.iter().map(|&root| circs[root].clone().expect("the roots are formulas over the wires")).collect()
    }
}

/// Each shared sub-term once, after its operands.
fn operands_first(formulas: &[Circ]) -> Vec<&Circ> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    let mut stack: Vec<(&Circ, bool)> = formulas.iter().rev().map(|formula| (formula, false)).collect();
    while let Some((circ, operands_done)) = stack.pop() {
        if operands_done {
            order.push(circ);
        } else if seen.insert(circ.identity()) {
            stack.push((circ, true));
            stack.extend(circ.operands().iter().rev().map(|operand| (operand, false)));
        }
    }
    order
}
