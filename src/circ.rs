//! `Circ`, the paper's formula type.

use std::{fmt, ops, sync::Arc};

/// A Boolean formula with unbounded fan-in. Cloning shares it, so a formula whose tree is
/// astronomically large stays small if each sub-term is built once.
///
/// Nothing is ever simplified. An empty AND is true and an empty OR is false.
#[derive(Clone)]
pub struct Circ(Arc<Term>);

/// The five constructors of a [`Circ`].
pub enum Term {
    Input(usize),
    Const(bool),
    Not(Circ),
    And(Vec<Circ>),
    Or(Vec<Circ>),
}

impl Circ {
    pub fn input(wire: usize) -> Circ {
        Circ(Arc::new(Term::Input(wire)))
    }

    pub fn constant(value: bool) -> Circ {
        Circ(Arc::new(Term::Const(value)))
    }

    pub fn and(operands: impl IntoIterator<Item = Circ>) -> Circ {
        Circ(Arc::new(Term::And(operands.into_iter().collect())))
    }

    pub fn or(operands: impl IntoIterator<Item = Circ>) -> Circ {
        Circ(Arc::new(Term::Or(operands.into_iter().collect())))
    }

    pub fn term(&self) -> &Term {
        &self.0
    }

    pub fn operands(&self) -> &[Circ] {
        match self.term() {
            Term::Input(_) | Term::Const(_) => &[],
            Term::Not(operand) => std::slice::from_ref(operand),
            Term::And(operands) | Term::Or(operands) => operands,
        }
    }

    /// The same for clones of one formula, and for nothing else.
    pub(crate) fn identity(&self) -> *const Term {
        Arc::as_ptr(&self.0)
    }

    /// Hands over the operands of a formula that nobody else holds.
    fn release_operands(&mut self, orphans: &mut Vec<Circ>) {
        match Arc::get_mut(&mut self.0).map(|term| std::mem::replace(term, Term::Const(false))) {
            Some(Term::Not(operand)) => orphans.push(operand),
            Some(Term::And(operands) | Term::Or(operands)) => orphans.extend(operands),
            _ => {}
        }
    }
}

impl ops::Not for Circ {
    type Output = Circ;

    fn not(self) -> Circ {
        Circ(Arc::new(Term::Not(self)))
    }
}

/// Without recursion, so that a deep chain cannot overflow the stack.
impl Drop for Circ {
    fn drop(&mut self) {
        let mut orphans = Vec::new();
        self.release_operands(&mut orphans);
        while let Some(mut orphan) = orphans.pop() {
            orphan.release_operands(&mut orphans);
        }
    }
}

/// Shows the root alone: the tree may be far too large to print.
impl fmt::Debug for Circ {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.term() {
            Term::Input(wire) => write!(f, "input({wire})"),
            Term::Const(value) => write!(f, "constant({value})"),
            Term::Not(_) => write!(f, "not(..)"),
            Term::And(operands) => write!(f, "and({} operands)", operands.len()),
            Term::Or(operands) => write!(f, "or({} operands)", operands.len()),
        }
    }
}
