//! That two netlists with the same ports show the same outputs, with or without registers.

use super::engine::{Answer, Bridge, Effort, Engine, Signatures, Stages};
use super::logic::{Bit, Logic};
use super::run::latency;
use super::scene::{Scene, states};
use super::statement::Statement;
use super::{MAX_WIRES, TIMED_OUT};
use crate::netlist::{Netlist, bits_of};
use crate::text::counted;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// `copy` should show, `lag` cycles later, what `original` shows.
#[derive(Clone)]
pub struct Pair {
    pub original: Rc<Netlist>,
    pub copy: Rc<Netlist>,
    pub lag: usize,
}

/// For each register of the original and then of the copy, the first one that it is taken to follow: both have
/// left their initial values, or neither has. None for one that is taken never to change.
type Leaders = Vec<Option<usize>>;

impl Pair {
    /// The statement that settles it, if no search is needed to find one. The copy may start in any state.
    pub fn combinational(&self, l: &mut Logic) -> Option<Statement> {
        let has_state = |netlist: &Netlist| !netlist.registers().is_empty();
        let is_simple = !has_state(&self.original) && (self.lag > 0 || !has_state(&self.copy));
        is_simple.then(|| {
            let scenes = self.scenes(l, None, 1);
            self.same_outputs(l, scenes, 1)
        })
    }

    /// Looks for a statement that settles it from the initial state: an induction step that holds, or a run
    /// that shows a difference or is long enough to rule one out. Otherwise, says why there is none.
    pub fn sequential(&self, effort: Effort) -> Result<(Engine, Statement), String> {
        let (mut engine, step) = self.induction(effort).ok_or(TIMED_OUT)?;
        if step.answer(&mut engine, effort) == Answer::Holds {
            return Ok((engine, step));
        }
        let depth = |netlist: &Netlist| latency(netlist, &bits_of(netlist.outputs()).collect_vec());
        let enough = depth(&self.original).zip(depth(&self.copy)).map(|(original, copy)| original.max(copy) + 1);
        let size = [&self.original, &self.copy].map(|netlist| netlist.wire_count() + netlist.net_count());
        let (initial, mut agreed) = (self.initial_state(), 0);
        loop {
            let cycles = (2 * agreed).clamp(1, enough.unwrap_or(usize::MAX));
            if cycles * (size[0] + size[1]) > MAX_WIRES && agreed > 0 {
                break;
            }
            let mut engine = Engine::default();
            let scenes = self.scenes(&mut engine.logic, Some(&initial), cycles);
            let run = self.same_outputs(&mut engine.logic, scenes, cycles);
            match run.answer(&mut engine, effort) {
                Answer::Holds if Some(cycles) != enough => agreed = cycles,
                Answer::Unknown => break,
                _ => return Ok((engine, run)),
            }
            if effort.deadline.has_passed() {
                break;
            }
        }
        Err(format!(
            "they agree for {}, but no match of their registers shows that they always do",
            counted(agreed, "cycle")
        ))
    }

    /// Starts by taking no register ever to change, and parts those that a cycle can tell apart until the
    /// rest stay together. The statement is that they do, and that the outputs then agree.
    fn induction(&self, effort: Effort) -> Option<(Engine, Statement)> {
        let initial = self.initial_state();
        let mut leaders: Leaders = vec![None; initial.len()];
        while !effort.deadline.has_passed() {
            let mut engine = Engine::default();
            let l = &mut engine.logic;
            let variables = l.variables(initial.len());
            let follow = |of: &[Bit]| leaders.iter().map(|leader| leader.map_or(Bit::FALSE, |r| of[r])).collect_vec();
            let state = l.bitwise_xor(&follow(&variables), &initial);
            let mut scenes = self.scenes(l, Some(&state), 1);
            let next = scenes.iter_mut().flat_map(|scene| scene.read(l, &states(scene.netlist()), 1)).collect_vec();
            let changed = l.bitwise_xor(&next, &initial);
            let together = Bridge { left: follow(&changed), right: changed.clone(), ..Bridge::default() };

            let mut parted = refined(&leaders, &changed, &Signatures::new(l, Bit::TRUE, &[]));
            if parted == leaders {
                match engine.cross(&together, effort) {
                    Answer::Unknown => break,
                    Answer::Fails(assignment) => {
                        let mut signatures = Signatures::new(&engine.logic, Bit::TRUE, &[]);
                        signatures.refine(&assignment);
                        parted = refined(&leaders, &changed, &signatures);
                    }
                    Answer::Holds => {
                        let mut step = self.same_outputs(&mut engine.logic, scenes, 1);
                        step.groundwork = Some(together.goal(&mut engine.logic));
                        return Some((engine, step));
                    }
                }
            }
            leaders = parted;
        }
        None
    }

    fn initial_state(&self) -> Vec<Bit> {
        self.original
            .registers()
            .iter()
            .chain(self.copy.registers())
            .map(|register| Bit::constant(register.init))
            .collect()
    }

    /// Both netlists, given the same inputs for some cycles.
    fn scenes(&self, l: &mut Logic, state: Option<&[Bit]>, cycles: usize) -> [Scene; 2] {
        let [mut original, mut copy] = [&self.original, &self.copy].map(Scene::new);
        if let Some((first, second)) = state.map(|state| state.split_at(self.original.registers().len())) {
            original.start(first);
            copy.start(second);
        }
        for cycle in 0..cycles {
            let inputs = l.variables(bits_of(self.original.inputs()).count());
            original.drive_all(cycle, &inputs);
            copy.drive_all(cycle, &inputs);
        }
        [original, copy]
    }

    fn same_outputs(&self, l: &mut Logic, [mut original, mut copy]: [Scene; 2], cycles: usize) -> Statement {
        let ports = || itertools::iproduct!(0..cycles, self.original.outputs().iter().zip_eq(self.copy.outputs()));
        let expected = ports().map(|(cycle, (port, _))| original.read(l, &port.bits, cycle)).collect_vec();
        for ((cycle, (_, port)), expected) in ports().zip(expected) {
            copy.expect(l, port.clone(), cycle + self.lag, &expected);
        }
        let bridge = copy.bridge(Stages::EveryNode, Vec::new());
        Statement::of_bridges(l, copy, [bridge])
    }
}

/// Keeps two registers together only if they were, and `changed` has always been the same for both.
fn refined(leaders: &Leaders, changed: &[Bit], signatures: &Signatures) -> Leaders {
    let behaviour = |bit: Bit| (signatures.of(bit.node()), signatures.normal(bit.node()) == bit);
    let mut firsts = FxHashMap::from_iter([((None, behaviour(Bit::FALSE)), None)]);
    (0..leaders.len()).map(|r| *firsts.entry((leaders[r], behaviour(changed[r]))).or_insert(Some(r))).collect()
}
