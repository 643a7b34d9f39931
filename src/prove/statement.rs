//! One theorem in the engine's terms, and how it comes to a verdict.

use super::engine::{Answer, Bridge, Effort, Engine, Goal};
use super::logic::{Assignment, Bit, Logic};
use super::scene::{Counterexample, Scene};
use super::{TIMED_OUT, Verdict};
use std::rc::Rc;

#[derive(Clone)]
pub struct Statement {
    /// Crossed first. The theorem does not need them to hold, but is easier if they do.
    pub bridges: Vec<Rc<Bridge>>,
    /// What must hold too for `goal` to mean anything.
    pub groundwork: Option<Goal>,
    pub goal: Goal,
    /// None if the theorem is about no netlist.
    pub scene: Option<Rc<Scene>>,
}

impl Statement {
    /// That all of `bridges` hold.
    pub fn of_bridges(l: &mut Logic, scene: Scene, bridges: impl IntoIterator<Item = Bridge>) -> Statement {
        let bridges: Vec<Rc<Bridge>> = bridges.into_iter().map(Rc::new).collect();
        let claims: Vec<Bit> = bridges.iter().map(|bridge| bridge.goal(l).claim).collect();
        Statement { bridges, groundwork: None, goal: Goal::new(Bit::TRUE, l.and(claims)), scene: Some(Rc::new(scene)) }
    }

    /// Another goal in the same scene, by way of the same bridges.
    pub fn then(&self, goal: Goal) -> Statement {
        Statement { goal, ..self.clone() }
    }

    /// True exactly where the theorem fails.
    pub fn violation(&self, l: &mut Logic) -> Bit {
        let failures: Vec<Bit> = self.goals().map(|goal| l.and([goal.assumption, !goal.claim])).collect();
        l.or(failures)
    }

    pub fn answer(&self, engine: &mut Engine, effort: Effort) -> Answer {
        let violation = self.violation(&mut engine.logic);
        for bridge in &self.bridges {
            match engine.cross(bridge, effort) {
                Answer::Fails(found) if engine.logic.evaluate(&found).holds(violation) => return Answer::Fails(found),
                _ => {}
            }
        }
        self.goals()
            .map(|goal| engine.decide(goal, effort))
            .find(|answer| *answer != Answer::Holds)
            .unwrap_or(Answer::Holds)
    }

    pub fn prove(&self, engine: &mut Engine, effort: Effort) -> Verdict {
        match self.answer(engine, effort) {
            Answer::Fails(found) => Verdict::Refuted(self.explain(&mut engine.logic, found)),
            Answer::Unknown => Verdict::Undecided(TIMED_OUT.to_string()),
            Answer::Holds => match engine.decide(&Goal::new(self.goal.assumption, Bit::FALSE), effort) {
                Answer::Fails(_) => Verdict::Proved,
                Answer::Holds => Verdict::Vacuous,
                Answer::Unknown => Verdict::Undecided(TIMED_OUT.to_string()),
            },
        }
    }

    fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.groundwork.iter().chain([&self.goal])
    }

    fn explain(&self, l: &mut Logic, found: Assignment) -> Counterexample {
        let violation = self.violation(l);
        let values = l.evaluate(&thinned(l, violation, found));
        assert!(values.holds(violation), "the solver's counterexample does not refute the theorem");
        self.scene.as_ref().map(|scene| scene.replay(&values)).unwrap_or_default()
    }
}

/// Clears those variables that `violation` does not need, as far as a bounded search finds them, for smaller numbers.
fn thinned(l: &Logic, violation: Bit, mut found: Assignment) -> Assignment {
    let mut waiting: Vec<usize> = found.iter().copied().collect();
    waiting.sort_unstable();
    for _ in 0..(20_000_000 / l.nodes().len()).max(1) {
        // Lane k clears the first k + 1 of the batch.
        let batch = &waiting[..waiting.len().min(64)];
        let lanes = |node| match batch.binary_search(&node) {
            Ok(position) => !(u64::MAX << position),
            Err(_) if found.contains(&node) => u64::MAX,
            Err(_) => 0,
        };
        let spare = (l.simulate(lanes).lanes(violation).trailing_ones() as usize).min(batch.len());
        found.retain(|node| batch[..spare].binary_search(node).is_err());
        waiting.drain(..batch.len().min(spare + 1));
        if waiting.is_empty() {
            break;
        }
    }
    found
}
