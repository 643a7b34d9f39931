//! The theorems of the combinational selectors.

use super::{Candidate, theorem};
use crate::families::Member;
use crate::model::{Selector, largest, outcomes_for};
use crate::netlist::Label;
use crate::prove::Theorem;
use crate::prove::engine::{Bridge, Goal, Sample};
use crate::prove::logic::{Bit, Logic};
use crate::prove::run::latency;
use crate::prove::scene::{Scene, bus};
use crate::prove::spec::lemmas;
use crate::prove::spec::nim::{self, Board, Choice, Reply};
use crate::prove::statement::Statement;
use crate::prove::words::{Word, number};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Any input at all. `prev` and `word` matter only to the selectors that have them.
struct Question {
    prev: Board,
    board: Board,
    word: Word,
}

/// What the theorems of one selector share.
struct Setting<'a> {
    candidate: &'a Candidate,
    selector: Selector,
    question: Question,
    /// The word that the specification cancels, or the amount that `policy` takes.
    sigma: Word,
    /// The netlist's move.
    reply: Reply,
    cases: Vec<Bit>,
    scene: Scene,
    exact: Statement,
}

pub fn theorems(l: &mut Logic, candidate: &Candidate, selector: Selector) -> Vec<Theorem> {
    let s = Setting::new(l, candidate, selector);
    let mut all = vec![
        theorem("exact", "the outputs are the specified move", s.exact.clone()),
        theorem("halts", "there is no move exactly when the board is empty", s.halts(l)),
        theorem("legal", "a move makes one heap smaller", s.legal(l)),
    ];
    match selector {
        Selector::Rest => all.extend([
            theorem("delta", "if at most one heap changed, delta is nim(prev) ^ nim(board)", s.delta(l)),
            theorem("restores", "after a legal move from nim-sum 0, the reply restores nim-sum 0", s.restores(l)),
        ]),
        Selector::Target => {
            all.push(theorem("wins", "if sigma is the nim-sum and is not 0, the move leaves nim-sum 0", s.wins(l)));
        }
        Selector::Bouton => all.push(theorem("wins", "if the nim-sum is not 0, the move leaves nim-sum 0", s.wins(l))),
        Selector::Multihead => {
            all.push(theorem("outcomes", "true outcomes give the nim-sum, and a win if there is one", s.outcomes(l)));
        }
        Selector::Policy { j } => {
            all.push(theorem("counts", "a move shortens the rollout by exactly 1", s.counts(l, j)));
            return all;
        }
    }
    let top_bit = candidate.is_ours.then(|| top_bit(l, candidate.member.bits));
    all.push(theorem("top-bit", "x ^ t < x exactly when x has the top bit of t", top_bit));
    all
}

impl<'a> Setting<'a> {
    fn new(l: &mut Logic, candidate: &'a Candidate, selector: Selector) -> Setting<'a> {
        let Member { bits, heaps, .. } = candidate.member;
        let (prev, board, word) = (nim::any_board(l, bits, heaps), nim::any_board(l, bits, heaps), l.variables(bits));
        let sigma = match selector {
            Selector::Rest => nim::delta(l, &prev, &board),
            Selector::Target => word.clone(),
            Selector::Multihead => nim::rebuilt(l, &word),
            Selector::Bouton => nim::nim_sum(l, &board),
            Selector::Policy { j } => number(1 << j, bits),
        };
        let mut choice = match selector {
            Selector::Policy { .. } => Choice::take(l, &board, &sigma),
            _ => Choice::cancel(l, &board, &sigma),
        };

        let mut scene = Scene::new(&candidate.netlist);
        scene.drive("board", 0, &board.concat());
        if selector == Selector::Rest {
            scene.drive("prev", 0, &prev.concat());
            choice.stages.extend(nim::differences(l, &prev, &board).concat());
        }
        if let Some(port) = selector.word_port() {
            scene.drive(port, 0, &word);
        }
        let reply = scene.expect_reply(l, candidate.latency, &choice.reply);
        let question = Question { prev, board, word };
        let bridge = Bridge { samples: question.samples(selector), ..candidate.bridge(&mut scene, &choice) };
        let exact = Statement::of_bridges(l, scene.clone(), [bridge]);
        Setting { candidate, selector, question, sigma, reply, cases: choice.heaps, scene, exact }
    }

    fn halts(&self, l: &mut Logic) -> Statement {
        let terminal = nim::is_terminal(l, &self.question.board);
        self.exact.then(Goal::new(Bit::TRUE, l.xor(self.reply.valid, terminal)))
    }

    fn legal(&self, l: &mut Logic) -> Statement {
        self.exact.then(Goal::new(self.reply.valid, self.reply.is_legal(l, &self.question.board)).by_cases(&self.cases))
    }

    fn delta(&self, l: &mut Logic) -> Option<Statement> {
        let Question { prev, board, .. } = &self.question;
        let (delta, statement) = self.inner_word(l)?;
        let (before, after) = (nim::nim_sum(l, prev), nim::nim_sum(l, board));
        let difference = l.bitwise_xor(&before, &after);
        let goal = Goal::new(nim::differ_in_at_most_one_heap(l, prev, board), l.equal(&delta, &difference));
        Some(statement.then(goal.using([lemmas::one_change(l, prev, board)])))
    }

    fn restores(&self, l: &mut Logic) -> Statement {
        let Question { prev, board, .. } = &self.question;
        let goal = Goal::new(nim::promise(l, prev, board), self.reply.wins(l, board));
        self.exact.then(self.as_a_win(l, goal).using([lemmas::one_change(l, prev, board)]))
    }

    fn wins(&self, l: &mut Logic) -> Statement {
        let board = &self.question.board;
        let sum = nim::nim_sum(l, board);
        let conditions = [l.equal(&self.sigma, &sum), !l.is_zero(&sum)];
        let goal = Goal::new(l.and(conditions), self.reply.wins(l, board));
        self.exact.then(self.as_a_win(l, goal))
    }

    fn as_a_win(&self, l: &mut Logic, goal: Goal) -> Goal {
        goal.by_cases(&self.cases).using(lemmas::for_winning(l, &self.question.board, &self.sigma, &self.reply))
    }

    /// Of a netlist that is not ours, only the move is checked.
    fn outcomes(&self, l: &mut Logic) -> Statement {
        let Question { board, word, .. } = &self.question;
        let (sum, truth) = (nim::nim_sum(l, board), nim::true_outcomes(l, board));
        let (sigma, statement) = self.inner_word(l).unwrap_or_else(|| (sum.clone(), self.exact.clone()));
        let (lost, wins) = (l.is_zero(&sum), self.reply.wins(l, board));
        let parts = [l.equal(&sigma, &sum), l.or([lost, wins])];
        let goal = Goal::new(l.equal(word, &truth), l.and(parts)).using([lemmas::outcomes_give_the_sum(l, board)]);
        let goal = self.as_a_win(l, goal);
        Statement { bridges: [&statement.bridges[..], &self.exact.bridges].concat(), ..statement.then(goal) }
    }

    /// The length is a sum over the heaps, and the move changes one term.
    fn counts(&self, l: &mut Logic, j: usize) -> Statement {
        let (board, Reply { valid, index, value }) = (&self.question.board, &self.reply);
        let heap = l.lookup(board, index);
        let (before, after) = (nim::rollout_length(l, &heap, j), nim::rollout_length(l, value, j));
        let saved = l.subtract(&before, &after);
        let parts = [l.is_below(index, board.len()), l.less(&after, &before), l.is(&saved, 1)];
        self.exact.then(Goal::new(*valid, l.and(parts)).by_cases(&self.cases))
    }

    /// The netlist's own word to cancel, and the statement that it is the specification's. Where LUTs have absorbed
    /// the word, it is the specification's, and *exact* must show that the netlist cancels that.
    fn inner_word(&self, l: &mut Logic) -> Option<(Word, Statement)> {
        let (netlist, stem) = (&self.candidate.netlist, self.selector.word_stem());
        let probes = self.candidate.is_ours.then(|| netlist.probes())?;
        let nets = (0..self.sigma.len()).map(|k| probes.get(&Label::new(stem, &[k])).copied());
        let Some(nets) = nets.collect::<Option<Vec<_>>>() else {
            return Some((
                self.sigma.clone(),
                Statement { groundwork: Some(self.exact.goal.clone()), ..self.exact.clone() },
            ));
        };
        let mut scene = self.scene.clone();
        // In a pipeline, each bit is ready in its own cycle.
        let mut word = Word::new();
        for (k, net) in nets.into_iter().enumerate() {
            let signal = bus(&format!("{stem}[{k}]"), vec![net]);
            word.extend(scene.expect(l, signal, latency(netlist, &[net])?, &self.sigma[k..=k]));
        }
        let bridge = scene.bridge(self.exact.bridges[0].stages.clone(), Vec::new());
        Some((word, Statement::of_bridges(l, scene, [bridge])))
    }
}

/// The lemma behind the circuits' test for a cancelling heap.
fn top_bit(l: &mut Logic, bits: usize) -> Statement {
    let (x, t) = (l.variables(bits), l.variables(bits));
    let tops = nim::top_bits(l, &t);
    let has_it: Vec<Bit> = tops.iter().zip(&x).map(|(&is_top, &bit)| l.and([is_top, bit])).collect();
    let (shrinks, has_top_bit) = (nim::Offer::cancel(l, &x, &t).stands, l.or(has_it));
    let goal = Goal::new(Bit::TRUE, !l.xor(shrinks, has_top_bit)).by_cases(&tops);
    Statement { bridges: Vec::new(), groundwork: None, goal, scene: None }
}

impl Question {
    /// Words with every top bit, on boards whose first heaps lack it. Random boards would nearly always pick the
    /// highest bit and one of the first heaps.
    fn samples(&self, selector: Selector) -> Vec<Sample> {
        let (bits, heaps) = (self.word.len(), self.board.len());
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut samples = vec![Sample::default(); 2 * bits];
        for (sample, lane) in itertools::iproduct!(0..samples.len(), 0..64) {
            let top = 1 << (sample % bits);
            let (sigma, lacking) = (top | random.random::<u64>() & (top - 1), random.random_range(0..2 * heaps));
            let mut board: Vec<u64> = (0..heaps)
                .map(|i| random.random_range(0..=largest(bits)) & if i < lacking { !top } else { !0 })
                .collect();
            if selector == Selector::Bouton {
                board[heaps - 1] ^= crate::model::nim_sum(&board) ^ sigma;
            }
            let mut prev = board.clone();
            prev[random.random_range(0..heaps)] ^= sigma;
            let word = if selector == Selector::Multihead { outcomes_for(sigma, bits) } else { sigma };
            let variables = self.prev.iter().chain(&self.board).chain([&self.word]);
            for (variables, number) in variables.zip(prev.into_iter().chain(board).chain([word])) {
                for (k, variable) in variables.iter().enumerate() {
                    *samples[sample].entry(variable.node()).or_default() |= (number >> k & 1) << lane;
                }
            }
        }
        samples
    }
}
