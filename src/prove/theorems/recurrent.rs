//! The theorems of `recurrent`: one cycle from any state, and whole decisions by unrolling.

use super::{Candidate, theorem};
use crate::families::Member;
use crate::prove::Theorem;
use crate::prove::engine::{Bridge, Goal, Stages};
use crate::prove::logic::{Bit, Logic};
use crate::prove::scene::{Scene, registers_as};
use crate::prove::spec::nim::{self, Board, Choice, Reply};
use crate::prove::spec::recurrent::{State, Token};
use crate::prove::spec::{flatten, lemmas};
use crate::prove::statement::Statement;
use crate::prove::words::Word;

pub fn theorems(l: &mut Logic, candidate: &Candidate) -> Vec<Theorem> {
    let (reset, exact) = candidate.is_ours.then(|| one_cycle(l, candidate)).unzip();
    let Unrolled { decides, fits, plays } = unrolled(l, candidate);
    vec![
        theorem("reset", "a reset clears the state and raises no strobe", reset),
        theorem("exact", "from any state, the outputs and the next state are as specified", exact),
        theorem("decides", "a scan gives the nim-sum, and its replay the specified move", decides),
        theorem("fits", "the heap counter never wraps", fits),
        theorem("plays", "the move is legal, and wins if any move does", plays),
    ]
}

fn zero_state(member: Member) -> State {
    State::new(member.bits, member.index_bits(), || Bit::FALSE)
}

fn scene(Candidate { member, netlist, is_ours, .. }: &Candidate) -> Scene {
    match is_ours {
        true => Scene::with_registers(netlist, registers_as(netlist, zero_state(*member).fields())),
        false => Scene::new(netlist),
    }
}

/// *reset* and *exact*.
fn one_cycle(l: &mut Logic, candidate: &Candidate) -> (Statement, Statement) {
    let member = candidate.member;
    let now = State::new(member.bits, member.index_bits(), || l.variable());
    let token = Token { en: l.variable(), rst: l.variable(), row: l.variable(), x: l.variables(member.bits) };
    let (outputs, next) = (now.outputs(l, &token), now.next(l, &token));

    let mut scene = scene(candidate);
    scene.start(&flatten(now.fields()));
    for (name, word) in [("en", &[token.en][..]), ("rst", &[token.rst]), ("row", &[token.row]), ("x", &token.x)] {
        scene.drive(name, 0, word);
    }
    let mut cleared = scene.expect_next(l, 0, next.fields());
    for (name, expected) in outputs {
        let got = scene.expect_output(l, name, 0, &expected);
        cleared.extend(got.into_iter().filter(|_| name.ends_with("strobe")));
    }
    let bridge = scene.bridge(Stages::EveryNode, Vec::new());
    let exact = Statement::of_bridges(l, scene, [bridge]);
    (Statement { bridges: Vec::new(), ..exact.then(Goal::new(token.rst, l.is_zero(&cleared))) }, exact)
}

struct Unrolled {
    decides: Statement,
    fits: Option<Statement>,
    plays: Statement,
}

struct Decision {
    board: Board,
    sum: Word,
    choice: Choice,
}

/// A reset from any state, then two decisions. The second starts in any state that a decision can leave, so it
/// stands for every later one.
fn unrolled(l: &mut Logic, candidate: &Candidate) -> Unrolled {
    let Member { bits, heaps, .. } = candidate.member;
    let decisions = [(); 2].map(|()| {
        let board = nim::any_board(l, bits, heaps);
        let sum = nim::nim_sum(l, &board);
        Decision { choice: Choice::cancel(l, &board, &sum), board, sum }
    });
    let mut player = Player { candidate, scene: scene(candidate), cycle: 0, last_sum: None };
    player.scene.drive("rst", 0, &[Bit::TRUE]);
    player.expect_strobes(l, None);

    let [(first_bridge, first), (second_bridge, second)] = decisions.each_ref().map(|decision| {
        let (reply, bridge) = player.decide(l, decision);
        let plays = Goal::new(Bit::TRUE, reply.plays_perfectly(l, &decision.board)).by_cases(&decision.choice.heaps);
        (bridge, plays.using(lemmas::for_winning(l, &decision.board, &decision.sum, &reply)))
    });
    let fits = candidate.is_ours.then(|| player.fits(l));
    let decides = Statement::of_bridges(l, player.scene, [first_bridge, second_bridge]);
    let plays = Statement { groundwork: Some(first), ..decides.then(second) };
    Unrolled { fits: fits.map(|fits| decides.then(Goal::new(Bit::TRUE, fits))), plays, decides }
}

/// Sends the tokens of the protocol. What it leaves undriven may take any value.
struct Player<'a> {
    candidate: &'a Candidate,
    scene: Scene,
    cycle: usize,
    last_sum: Option<Word>,
}

impl Player<'_> {
    fn decide(&mut self, l: &mut Logic, Decision { board, sum, choice }: &Decision) -> (Reply, Bridge) {
        self.stream(l, board, "sum_strobe");
        self.scene.expect_output(l, "sum", self.cycle, sum);
        self.scene.expect_output(l, "diff_valid", self.cycle, &[Bit::constant(self.last_sum.is_some())]);
        if let Some(last_sum) = self.last_sum.replace(sum.clone()) {
            let diff = l.bitwise_xor(&last_sum, sum);
            self.scene.expect_output(l, "diff", self.cycle, &diff);
        }
        self.stream(l, board, "move_strobe");
        let reply = self.scene.expect_reply(l, self.cycle, &choice.reply);
        if self.candidate.is_ours {
            let idle =
                State { prev: sum.clone(), sig: sum.clone(), seen: Bit::TRUE, ..zero_state(self.candidate.member) };
            self.scene.expect_next(l, self.cycle, idle.fields());
        }
        (reply, self.candidate.bridge(&mut self.scene, choice))
    }

    /// The heaps and a separator, which raises `strobe`.
    fn stream(&mut self, l: &mut Logic, board: &Board, strobe: &str) {
        for heap in board.iter().map(Some).chain([None]) {
            self.cycle += 1;
            for (name, value) in [("en", true), ("rst", false), ("row", heap.is_some())] {
                self.scene.drive(name, self.cycle, &[Bit::constant(value)]);
            }
            if let Some(heap) = heap {
                self.scene.drive("x", self.cycle, heap);
            }
            self.expect_strobes(l, heap.is_none().then_some(strobe));
        }
    }

    fn expect_strobes(&mut self, l: &mut Logic, raised: Option<&str>) {
        for strobe in ["sum_strobe", "move_strobe"] {
            self.scene.expect_output(l, strobe, self.cycle, &[Bit::constant(raised == Some(strobe))]);
        }
    }

    /// In every cycle after the reset, idx ≤ N and both moves name a heap below N.
    fn fits(&mut self, l: &mut Logic) -> Bit {
        let member = self.candidate.member;
        let registers = crate::prove::scene::states(self.scene.netlist());
        let mut bounds = Vec::new();
        for cycle in 1..=self.cycle + 1 {
            let State { idx, hit, fb, .. } = zero_state(member).with_bits(self.scene.read(l, &registers, cycle));
            let [below, at] = [l.is_below(&idx, member.heaps), l.is(&idx, member.heaps)];
            bounds.extend([
                l.or([below, at]),
                l.is_below(&hit.index, member.heaps),
                l.is_below(&fb.index, member.heaps),
            ]);
        }
        l.and(bounds)
    }
}
