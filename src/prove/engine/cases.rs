//! Proof by cases. Each case fixes some nodes, and the constants that follow usually leave the solver little to do.

use super::reduced::{Equalities, Reduced};
use super::solver::Solver;
use super::{Answer, Effort, Progress};
use crate::prove::logic::{Assignment, Bit, Logic, Node};
use crate::prove::words::Word;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// `claim` holds whenever all `facts` do.
pub struct Problem<'a> {
    pub logic: &'a Logic,
    pub facts: Word,
    pub claim: Bit,
    pub splits: Vec<Word>,
}

impl Problem<'_> {
    pub fn solve(&self, effort: Effort) -> Answer {
        if self.claim == Bit::TRUE || self.facts.contains(&Bit::FALSE) {
            return Answer::Holds;
        }
        let [cases, finer @ ..] = &self.splits[..] else {
            let mut solver = Solver::new(self.logic, effort.deadline, u64::MAX);
            return if solver.rule_out_nearby(&[!self.claim]) { Answer::Holds } else { self.finish(solver, &[]) };
        };
        let done = AtomicUsize::new(0);
        let failure = cases.par_iter().find_map_first(|&case| {
            if effort.deadline.has_passed() {
                return Some(Answer::Unknown);
            }
            (effort.progress)(Progress::Cases { done: done.fetch_add(1, Ordering::Relaxed), of: cases.len() });
            let case = Case::new(self, case).filter(|case| !case.folds_away())?;
            Some(case.solve(finer, Effort { progress: &|_| {}, ..effort })).filter(|answer| *answer != Answer::Holds)
        });
        failure.unwrap_or_else(|| {
            let no_case: Word = cases.iter().map(|&case| !case).collect();
            let mut solver = Solver::new(self.logic, effort.deadline, u64::MAX);
            if solver.rule_out_locally(&no_case) == Answer::Holds {
                Answer::Holds
            } else {
                self.finish(solver, &no_case)
            }
        })
    }

    fn finish(&self, mut solver: Solver, extra: &[Bit]) -> Answer {
        solver.rule_out_locally(&[&[!self.claim], extra, &self.facts].concat())
    }
}

/// A problem where one more bit is true.
struct Case<'a> {
    whole: &'a Problem<'a>,
    values: Equalities,
    /// True gates, which their readers see as constants.
    fixed: Word,
}

impl<'a> Case<'a> {
    /// Takes `condition` apart as far as it goes. None if it is plainly impossible.
    fn new(whole: &'a Problem<'a>, condition: Bit) -> Option<Case<'a>> {
        let (mut values, mut fixed, mut waiting) = (Equalities::default(), Word::new(), vec![condition]);
        let nodes = whole.logic.nodes();
        while let Some(bit) = waiting.pop() {
            let is_open = |bit: Bit| nodes[bit.node()] == Node::Variable && values.of(bit.node()).is_none();
            match nodes[bit.node()] {
                _ if bit == Bit::FALSE => return None,
                _ if values.resolve(bit) != bit => {
                    waiting.push(values.resolve(bit));
                    continue;
                }
                Node::False | Node::Variable => {}
                Node::And(ref operands) if !bit.is_negated() => waiting.extend(operands.iter()),
                // An XOR of two variables makes one follow the other.
                Node::Mux([left, one, right]) if one == !right && is_open(left) && is_open(right) => {
                    values.insert(left, right.flipped(!bit.is_negated()));
                }
                _ => fixed.push(bit),
            }
            values.insert(bit, Bit::TRUE);
        }
        propagate(whole.logic, &mut values);
        Some(Case { whole, values, fixed })
    }

    /// Whether the claim is true here by its structure alone, which saves copying the facts.
    fn folds_away(&self) -> bool {
        let Problem { logic, claim, .. } = *self.whole;
        Reduced::new(logic, &self.values, [claim]).bit(claim) == Bit::TRUE
    }

    fn solve(&self, splits: &[Word], effort: Effort) -> Answer {
        let Problem { logic, facts, claim, .. } = self.whole;
        let operands = self.fixed.iter().flat_map(|gate| logic.nodes()[gate.node()].operands());
        let roots = operands.chain(facts).chain(splits.iter().flatten()).chain([claim]);
        let mut reduced = Reduced::new(logic, &self.values, roots.copied());
        // That a gate has its fixed value becomes a fact about its operands.
        let mut facts = reduced.bits(facts);
        facts.extend(self.fixed.iter().map(|gate| reduced.rebuild(gate.node()).flipped(gate.is_negated())));

        let (claim, splits) = (reduced.bit(*claim), splits.iter().map(|cases| reduced.bits(cases)).collect());
        match reduced.lift(Problem { logic: &reduced.logic, facts, claim, splits }.solve(effort)) {
            Answer::Fails(assignment) => Answer::Fails(self.completed(assignment)),
            other => other,
        }
    }

    /// With the variables that this case settles.
    fn completed(&self, mut assignment: Assignment) -> Assignment {
        for (number, node) in self.whole.logic.nodes().iter().enumerate() {
            let is_true = |bit: Bit| assignment.contains(&bit.node()) != bit.is_negated();
            if *node == Node::Variable && self.values.of(number).is_some_and(is_true) {
                assignment.insert(number);
            }
        }
        assignment
    }
}

/// Finds the nodes that constants decide. It is far cheaper than copying them to see them fold.
fn propagate(logic: &Logic, values: &mut Equalities) {
    for (number, node) in logic.nodes().iter().enumerate() {
        let value = match node {
            _ if values.of(number).is_some() => continue,
            Node::And(operands) if operands.iter().any(|&operand| values.resolve(operand) == Bit::FALSE) => Bit::FALSE,
            Node::And(operands) if operands.iter().all(|&operand| values.resolve(operand) == Bit::TRUE) => Bit::TRUE,
            &Node::Mux([select, one, zero]) => match values.resolve(select) {
                Bit::TRUE => one,
                Bit::FALSE => zero,
                _ => continue,
            },
            _ => continue,
        };
        values.insert(Bit::of_node(number), values.resolve(value));
    }
}
