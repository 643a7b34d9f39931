//! One incremental SAT solver over part of a logic.

use super::cnf::Encoder;
use super::{Answer, Deadline};
use crate::prove::logic::{Bit, Logic, Node};
use batsat::{ClauseKind, Lit, SolverInterface, Var, lbool};
use rustc_hash::FxHashMap;

/// How many nodes are encoded between two looks at the clock.
const BATCH: usize = 10_000;

struct Limits {
    deadline: Deadline,
    conflicts_left: u64,
}

impl batsat::Callbacks for Limits {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.deadline.has_passed()
    }
}

struct Clauses {
    sat: batsat::Solver<Limits>,
    variables: FxHashMap<usize, Var>,
}

impl Clauses {
    fn literals(&mut self, bits: &[Bit]) -> Vec<Lit> {
        let literal = |bit: &Bit| {
            let variable = self.variables.entry(bit.node()).or_insert_with(|| self.sat.new_var_default());
            Lit::new(*variable, !bit.is_negated())
        };
        bits.iter().map(literal).collect()
    }

    fn add(&mut self, clause: &[Bit]) {
        let mut literals = self.literals(clause);
        self.sat.add_clause_reuse(&mut literals);
    }
}

pub struct Solver<'a> {
    logic: &'a Logic,
    encoder: Encoder,
    clauses: Clauses,
}

impl<'a> Solver<'a> {
    /// It gives up at `deadline`, or after `conflicts` in all.
    pub fn new(logic: &'a Logic, deadline: Deadline, conflicts: u64) -> Solver<'a> {
        let sat = batsat::Solver::new(Default::default(), Limits { deadline, conflicts_left: conflicts });
        Solver { logic, encoder: Encoder::default(), clauses: Clauses { sat, variables: FxHashMap::default() } }
    }

    /// From now on, one of `bits` is true.
    pub fn require_any(&mut self, bits: &[Bit]) {
        self.encoder.reach(bits);
        self.clauses.add(bits);
    }

    /// Shows that `facts` cannot all hold, or finds how they can.
    pub fn rule_out(&mut self, facts: &[Bit]) -> Answer {
        self.encoder.reach(facts);
        while !self.encode(BATCH) {
            if self.clauses.sat.cb().deadline.has_passed() {
                return Answer::Unknown;
            }
        }
        self.solve(facts)
    }

    /// As [`rule_out`](Solver::rule_out), but it starts with the nearest nodes and takes the rest to be free.
    /// What is impossible even then is impossible; otherwise it looks further.
    pub fn rule_out_locally(&mut self, facts: &[Bit]) -> Answer {
        self.encoder.reach(facts);
        for nodes in [24, 100, 400, 2000] {
            if self.encode(nodes) {
                break;
            }
            if let answer @ (Answer::Holds | Answer::Unknown) = self.solve(facts) {
                return answer;
            }
        }
        self.rule_out(facts)
    }

    fn encode(&mut self, nodes: usize) -> bool {
        self.encoder.encode(self.logic, nodes, |clause| self.clauses.add(clause))
    }

    fn solve(&mut self, facts: &[Bit]) -> Answer {
        let assumptions = self.clauses.literals(facts);
        let Clauses { sat, variables } = &mut self.clauses;
        let result = sat.solve_limited(&assumptions);
        if result == lbool::TRUE {
            let is_set = |&(&node, &variable): &(&usize, &Var)| {
                self.logic.nodes()[node] == Node::Variable && sat.value_var(variable) == lbool::TRUE
            };
            return Answer::Fails(variables.iter().filter(is_set).map(|(&node, _)| node).collect());
        }
        if result == lbool::FALSE { Answer::Holds } else { Answer::Unknown }
    }
}
