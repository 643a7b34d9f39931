//! The cheapest way to satisfy a set of implications, by minimum cut.
//!
//! The flow is Dinic's. petgraph has one, but it takes minutes on a circuit that this does in a second.

use std::collections::VecDeque;

const UNBREAKABLE: u32 = u32::MAX / 2;
const NONE: u32 = u32::MAX;
const FALSE: Variable = 0;
const TRUE: Variable = 1;

pub(super) type Variable = usize;

/// Boolean variables with costs and implications: a network in which truth flows from `TRUE` to `FALSE`.
pub(super) struct Closure {
    /// The arcs that leave each variable.
    leaving: Vec<Vec<u32>>,
    /// Arc `a ^ 1` is the reverse of arc `a`.
    arcs: Vec<Arc>,
}

struct Arc {
    to: u32,
    spare: u32,
}

impl Closure {
    pub fn new() -> Closure {
        Closure { leaving: vec![Vec::new(); 2], arcs: Vec::new() }
    }

    pub fn constant(value: bool) -> Variable {
        if value { TRUE } else { FALSE }
    }

    /// Adds `count` consecutive variables and returns the first.
    pub fn variables(&mut self, count: usize) -> Variable {
        let first = self.leaving.len();
        self.leaving.resize(first + count, Vec::new());
        first
    }

    pub fn implies(&mut self, premise: Variable, conclusion: Variable) {
        self.pay_unless_implies(premise, conclusion, UNBREAKABLE);
    }

    /// Charges `cost` if `premise` is true and `conclusion` false.
    pub fn pay_unless_implies(&mut self, premise: Variable, conclusion: Variable, cost: u32) {
        if premise == FALSE || conclusion == TRUE || (premise, conclusion) == (TRUE, FALSE) {
            return;
        }
        for (from, to, spare) in [(premise, conclusion, cost), (conclusion, premise, 0)] {
            self.leaving[from].push(self.arcs.len() as u32);
            self.arcs.push(Arc { to: to as u32, spare });
        }
    }

    /// A cheapest assignment, by variable.
    pub fn solve(mut self) -> Vec<bool> {
        loop {
            let distances = self.distances();
            if distances[FALSE] == NONE {
                return distances.iter().map(|&distance| distance != NONE).collect();
            }
            self.saturate(&distances);
        }
    }

    /// From `TRUE`, along arcs with capacity to spare.
    fn distances(&self) -> Vec<u32> {
        let mut distances = vec![NONE; self.leaving.len()];
        distances[TRUE] = 0;
        let mut queue = VecDeque::from([TRUE]);
        while let Some(from) = queue.pop_front() {
            for &arc in &self.leaving[from] {
                let Arc { to, spare } = self.arcs[arc as usize];
                if spare > 0 && distances[to as usize] == NONE {
                    distances[to as usize] = distances[from] + 1;
                    queue.extend(Some(to as usize).filter(|&to| to != FALSE));
                }
            }
        }
        distances
    }

    /// Sends flow to `FALSE` until no path is left whose other steps each go one further from `TRUE`.
    fn saturate(&mut self, distances: &[u32]) {
        let mut tried = vec![0; self.leaving.len()];
        let mut path: Vec<usize> = Vec::new();
        loop {
            let at = path.last().map_or(TRUE, |&arc| self.arcs[arc].to as usize);
            if at == FALSE {
                let flow = path.iter().map(|&arc| self.arcs[arc].spare).min().unwrap_or(0);
                for arc in path.drain(..) {
                    self.arcs[arc].spare -= flow;
                    self.arcs[arc ^ 1].spare += flow;
                }
            } else if let Some(&arc) = self.leaving[at].get(tried[at]) {
                let Arc { to, spare } = self.arcs[arc as usize];
                if spare > 0 && (to as usize == FALSE || distances[to as usize] == distances[at] + 1) {
                    path.push(arc as usize);
                } else {
                    tried[at] += 1;
                }
            } else if let Some(dead_end) = path.pop() {
                tried[self.arcs[dead_end ^ 1].to as usize] += 1;
            } else {
                return;
            }
        }
    }
}
