//! One incremental SAT solver over part of a logic.

use super::cnf::Encoder;
use super::{Answer, Deadline};
use crate::prove::logic::{Bit, Logic, Node};
use batsat::{ClauseKind, Lit, SolverInterface, Var, lbool};
use rustc_hash::FxHashMap;

/// How many nodes are encoded between two looks at the clock.
const BATCH: usize = 10_000;

/// How many more nodes each look around a fact takes in.
const WINDOWS: [usize; 4] = [24, 100, 400, 2000];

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

    /// Whether `facts` cannot all hold even if only the nearest nodes keep their definitions.
    pub fn rule_out_nearby(&mut self, facts: &[Bit]) -> bool {
        self.encoder.reach(facts);
        for nodes in WINDOWS {
            let is_whole = self.encode(nodes);
            match self.solve(facts) {
                Answer::Fails(_) if !is_whole => {}
                answer => return answer == Answer::Holds,
            }
        }
        false
    }

    /// As [`rule_out`](Solver::rule_out), for facts that are likely to clash nearby.
    pub fn rule_out_locally(&mut self, facts: &[Bit]) -> Answer {
        if self.rule_out_nearby(facts) { Answer::Holds } else { self.rule_out(facts) }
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
