//! The theorems of `shootout`. A run is too long to unroll, so all are about one cycle, and an invariant joins them.

use super::{Candidate, theorem};
use crate::families::Member;
use crate::model::Schedule;
use crate::netlist::Shape;
use crate::prove::Theorem;
use crate::prove::engine::{Goal, Stages};
use crate::prove::logic::{Bit, Logic};
use crate::prove::scene::{Scene, registers_as};
use crate::prove::spec::nim::{self, Board, Choice, Offer, Reply};
use crate::prove::spec::shootout::State;
use crate::prove::spec::{flatten, lemmas};
use crate::prove::statement::Statement;
use crate::prove::words::{Word, number};

/// One cycle of the netlist, from any state.
struct Cycle {
    schedule: Schedule,
    rst: Bit,
    board: Board,
    now: State,
    next: State,
    /// The ports `run`, `win` and `outcomes`.
    shown: [Word; 3],
    /// The move readout of schedule `all`: the netlist's move, and the word and the heaps that it should cancel.
    readout: Option<(Reply, Word, Word)>,
    /// What the machine is doing and with which head, and then which heap it takes from.
    splits: Vec<Word>,
    exact: Statement,
}

type Stating = fn(&Cycle, &mut Logic) -> Statement;

pub fn theorems(l: &mut Logic, candidate: &Candidate, schedule: Schedule) -> Vec<Theorem> {
    let mut all: Vec<(_, _, Stating)> = vec![
        ("reset", "a reset loads the board and starts head 0", Cycle::reset),
        ("exact", "from any state, the outputs and the next state are as specified", |cycle, _| cycle.exact.clone()),
        ("in-range", "a running machine stays on a head below B", Cycle::in_range),
        ("holds", "a finished machine keeps its state", Cycle::holds),
        ("rollout", "a reset sets up the rollout invariant, and every cycle keeps it", Cycle::rollout),
        ("classifies", "at the end, win is 1 exactly when the nim-sum is not 0", Cycle::classifies),
    ];
    if schedule == Schedule::All {
        all.push(("outcomes", "at the end, the outcomes are the true ones", Cycle::outcomes));
        all.push(("plays", "at the end, the move is legal, and wins if any move does", Cycle::plays));
    }
    let cycle = candidate.is_ours.then(|| Cycle::new(l, candidate, schedule));
    all.into_iter()
        .map(|(name, says, state)| theorem(name, says, cycle.as_ref().map(|cycle| state(cycle, l))))
        .collect()
}

impl Cycle {
    fn new(l: &mut Logic, candidate: &Candidate, schedule: Schedule) -> Cycle {
        let (Member { bits, heaps, .. }, netlist) = (candidate.member, &candidate.netlist);
        let (rst, board) = (l.variable(), nim::any_board(l, bits, heaps));
        let now = State::new(bits, heaps, || l.variable());
        let (next, policy) = (now.next(l, schedule, rst, &board), now.choice(l));
        // A netlist may have one policy for all heads, or one for each.
        let mut stages = policy.stages;
        stages.extend((0..bits).flat_map(|h| Choice::take(l, &now.cur, &number(1 << h, bits)).stages));
        let (playing, last) = (l.and([!rst, now.run, !now.halt]), now.is_last(l, schedule));
        let idle = [rst, l.and([!rst, !now.run])];
        let recording = [last, !last].map(|last| l.and([!rst, now.run, now.halt, last]));
        let heads: Word = now.step(l).into_iter().map(|is_head| l.and([playing, is_head])).collect();
        // That the chosen heap is not empty follows, but saying so lets more fold.
        let pick = |(&is_chosen, heap): (&Bit, &Word)| {
            let has_some = Offer::take_one(l, heap).stands;
            l.and([playing, is_chosen, has_some])
        };
        let picks = policy.heaps.iter().zip(now.cur.iter().chain(&now.cur)).map(pick).collect();
        let splits = vec![[&idle[..], &recording, &heads].concat(), picks];
        let readout = (schedule == Schedule::All).then(|| {
            let sigma = nim::rebuilt(l, &now.outcomes);
            (Choice::cancel(l, &board, &sigma), sigma)
        });

        // The paper holds each heap with its high bit first.
        let mut registers = registers_as(netlist, now.fields());
        registers[0].bits.chunks_mut(bits).for_each(<[_]>::reverse);
        registers[0].shape = Shape::Heaps { bits };
        let mut scene = Scene::with_registers(netlist, registers);
        scene.start(&flatten(now.fields()));
        scene.drive("rst", 0, &[rst]);
        scene.drive("board", 0, &board.concat());

        let next = now.with_bits(scene.expect_next(l, 0, next.fields()));
        let shown = [("run", &[now.run][..]), ("win", &[now.win]), ("outcomes", &now.outcomes)]
            .map(|(name, expected)| scene.expect_output(l, name, 0, expected));
        let mut bridges = vec![scene.bridge(Stages::Named(stages), splits.clone())];
        let readout = readout.map(|(choice, sigma)| {
            let expected = Reply { valid: l.and([choice.reply.valid, !now.run]), ..choice.reply.clone() };
            let reply = scene.expect_reply(l, 0, &expected);
            bridges.push(candidate.bridge(&mut scene, &choice));
            (reply, sigma, choice.heaps)
        });
        Cycle {
            schedule,
            rst,
            board,
            now,
            next,
            shown,
            readout,
            splits,
            exact: Statement::of_bridges(l, scene, bridges),
        }
    }

    fn reset(&self, l: &mut Logic) -> Statement {
        self.becomes(l, self.rst, &self.now.started(&self.board))
    }

    fn holds(&self, l: &mut Logic) -> Statement {
        let finished = l.and([!self.rst, !self.now.run]);
        self.becomes(l, finished, &self.now)
    }

    fn becomes(&self, l: &mut Logic, assumption: Bit, state: &State) -> Statement {
        let claim = l.equal(&flatten(self.next.fields()), &flatten(state.fields()));
        self.without_bridges(Goal::new(assumption, claim).by_cases(&[assumption]))
    }

    fn in_range(&self, l: &mut Logic) -> Statement {
        let [before, after] = [&self.now, &self.next].map(|state| {
            let in_range = state.head_in_range(l);
            l.implies(state.run, in_range)
        });
        self.without_bridges(Goal::new(l.or([self.rst, before]), after))
    }

    fn without_bridges(&self, goal: Goal) -> Statement {
        Statement { bridges: Vec::new(), ..self.exact.then(goal) }
    }

    fn rollout(&self, l: &mut Logic) -> Statement {
        let [before, after] = [&self.now, &self.next].map(|state| state.invariant(l, self.schedule, &self.board));
        self.exact.then(Goal { splits: self.splits.clone(), ..Goal::new(l.or([self.rst, before]), after) })
    }

    /// `goal` once `run` has fallen. That rests on the invariant, so *rollout* is part of the statement.
    fn at_the_end(&self, l: &mut Logic, goal: Goal) -> Statement {
        let (rollout, invariant) = (self.rollout(l), self.now.invariant(l, self.schedule, &self.board));
        let goal = Goal { assumption: l.and([invariant, !self.shown[0][0]]), ..goal };
        let goal = goal.using([lemmas::outcomes_give_the_sum(l, &self.board)]);
        Statement { groundwork: Some(rollout.goal), ..self.exact.then(goal) }
    }

    fn classifies(&self, l: &mut Logic) -> Statement {
        let sum = nim::nim_sum(l, &self.board);
        let lost = l.is_zero(&sum);
        let goal = Goal::new(Bit::TRUE, l.xor(self.shown[1][0], lost));
        self.at_the_end(l, goal)
    }

    fn outcomes(&self, l: &mut Logic) -> Statement {
        let truth = nim::true_outcomes(l, &self.board);
        let goal = Goal::new(Bit::TRUE, l.equal(&self.shown[2], &truth));
        self.at_the_end(l, goal)
    }

    fn plays(&self, l: &mut Logic) -> Statement {
        let (reply, sigma, heaps) = self.readout.as_ref().expect("schedule all has a readout");
        let goal = Goal::new(Bit::TRUE, reply.plays_perfectly(l, &self.board)).by_cases(heaps);
        let goal = goal.using(lemmas::for_winning(l, &self.board, sigma, reply));
        self.at_the_end(l, goal)
    }
}
