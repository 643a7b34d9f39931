//! Vectors for the selectors, made and answered by the model a thousand lanes at a time.

use super::recipes::{self, RECIPES, Recipe};
use super::{Coverage, Cycle, DEFAULT_VECTORS, Plan, Random, Sink, Stimulus};
use crate::families::Member;
use crate::model::{Answers, Questions, Selector, Word, largest, outcomes_for};
use crate::sim::Settings;
use crate::sim::plane::{LANES, Plane, lane_of, transpose, vectorised};
use rand::{Rng, RngCore};

/// With no --vectors, enough that each heap is all but sure to be chosen.
const VECTORS_A_HEAP: u64 = 32;
/// The first vectors have `prev`, `board` and the word all zeros or all ones, in every combination.
const CORNERS: usize = 8;

/// Uses the narrowest words that do, so that the most lanes fit an instruction.
pub fn new(selector: Selector, member: Member, blank: Cycle, settings: &Settings) -> Box<dyn Stimulus> {
    let plan =
        Plan::combinational(blank.inputs.len(), DEFAULT_VECTORS.max(VECTORS_A_HEAP * member.heaps as u64), settings);
    match member.bits.max(member.index_bits()) {
        ..=8 => Box::new(Vectors::<u8>::new(selector, member, blank, plan)),
        9..=16 => Box::new(Vectors::<u16>::new(selector, member, blank, plan)),
        17..=32 => Box::new(Vectors::<u32>::new(selector, member, blank, plan)),
        _ => Box::new(Vectors::<u64>::new(selector, member, blank, plan)),
    }
}

struct Vectors<W> {
    selector: Selector,
    member: Member,
    blank: Cycle,
    plan: Plan,
    recipes: Recipe<Vec<W>>,
    /// 0, 1, … N−1, 0, 1, …, so that every heap takes its turn as the pivot.
    pivots: Vec<W>,
}

impl<W: Word> Stimulus for Vectors<W> {
    fn plan(&self) -> Plan {
        self.plan
    }

    fn play(&self, run: u64, sink: Sink) -> Coverage {
        let board = vec![[W::zero(); LANES]; self.member.heaps];
        let prev = if self.selector == Selector::Rest { board.clone() } else { Vec::new() };
        let mut questions = Questions { prev, board, word: [W::zero(); LANES] };
        let mut coverage = Coverage { heaps_chosen: vec![false; self.member.heaps], ..Coverage::default() };
        let (mut cycle, span) = (self.blank.clone(), self.plan.span(run));
        for first in span.clone().step_by(LANES) {
            cycle.lanes = LANES.min((span.end - first) as usize);
            vectorised(
                #[inline(always)]
                || self.batch(first, &mut questions, &mut cycle, &mut coverage),
            );
            if sink(&cycle).is_break() {
                break;
            }
        }
        coverage
    }
}

impl<W: Word> Vectors<W> {
    fn new(selector: Selector, member: Member, blank: Cycle, plan: Plan) -> Vectors<W> {
        let recipes = recipes::table(selector, member, &mut plan.random(u64::MAX));
        let pivots = (0..member.heaps as u64).cycle().take(member.heaps + LANES).map(W::truncate).collect();
        Vectors { selector, member, blank, plan, recipes, pivots }
    }

    /// Fills `cycle` with the vectors from number `first` on.
    #[inline(always)]
    fn batch(&self, first: u64, questions: &mut Questions<W, LANES>, cycle: &mut Cycle, coverage: &mut Coverage) {
        let bits = self.member.bits;
        if self.plan.exhaustive {
            self.overwrite(questions, LANES, |lane, field| (first + lane as u64).unbounded_shr((bits * field) as u32));
        } else {
            self.cook(first, questions);
            let (prev, board) = (questions.prev.len(), questions.board.len());
            let port = |field: usize| usize::from(field < prev) + 2 * usize::from(field >= prev + board);
            if first == 0 {
                self.overwrite(questions, CORNERS, |lane, field| u64::MAX * (lane >> port(field) & 1) as u64);
            }
        }
        let Questions { prev, board, word } = &*questions;
        for (numbers, planes) in prev.iter().chain(board).chain([word]).zip(cycle.inputs.chunks_mut(bits)) {
            transpose(numbers, planes);
        }
        let answers = self.selector.answers(bits, questions);
        let (valid, fields) = cycle.expected.split_at_mut(1);
        let (index, value) = fields.split_at_mut(self.member.index_bits());
        for (numbers, planes) in [(&answers.valid, valid), (&answers.index, index), (&answers.value, value)] {
            transpose(numbers, planes);
        }
        self.count(questions, &answers, cycle, coverage);
    }

    /// Sets every number of the first `lanes` lanes, given the lane and the number's place in port order.
    #[inline(never)]
    fn overwrite(&self, questions: &mut Questions<W, LANES>, lanes: usize, number: impl Fn(usize, usize) -> u64) {
        let Questions { prev, board, word } = questions;
        for position in (0..LANES).filter(|&position| lane_of::<W>(position) < lanes) {
            for (field, numbers) in prev.iter_mut().chain(board.iter_mut()).chain([&mut *word]).enumerate() {
                numbers[position] = W::truncate(number(lane_of::<W>(position), field) & largest(self.member.bits));
            }
        }
    }

    #[inline(always)]
    fn cook(&self, first: u64, Questions { prev, board, word }: &mut Questions<W, LANES>) {
        let mut random = self.plan.random(first);
        let start = random.random_range(0..=RECIPES - LANES);
        let recipe = self.recipes.map(|row| window(row, start));
        let pivots = window(&self.pivots, (first % self.member.heaps as u64) as usize);

        let mut sigma = random_words::<W>(&mut random);
        for (lane, sigma) in sigma.iter_mut().enumerate() {
            *sigma = recipe.top[lane] | (recipe.below[lane] & *sigma);
        }
        // What the mover must change by for the nim-sum to be σ.
        let mut excess = sigma;
        for (i, heaps) in board.iter_mut().enumerate() {
            let (i, raw) = (W::truncate(i as u64), random_words::<W>(&mut random));
            for lane in 0..LANES {
                let (is_before, is_pivot) = (mask::<W>(i < pivots[lane]), mask::<W>(i == pivots[lane]));
                let kept = (is_before & recipe.before[lane])
                    | (is_pivot & recipe.pivot[lane])
                    | (!(is_before | is_pivot) & recipe.after[lane]);
                heaps[lane] = (raw[lane] & kept) | (is_pivot & recipe.forced[lane]);
                excess[lane] = excess[lane] ^ heaps[lane];
            }
        }
        let mut noise = random_words::<W>(&mut random);
        for (position, heaps) in board.iter_mut().enumerate() {
            let i = W::truncate(position as u64);
            for lane in 0..LANES {
                heaps[lane] = heaps[lane] ^ (mask::<W>(i == recipe.mover[lane]) & recipe.balance[lane] & excess[lane]);
            }
            let Some(before) = prev.get_mut(position) else { continue };
            // Fresh noise for each heap, from its neighbour's lane.
            noise.rotate_left(1);
            for lane in 0..LANES {
                let change = if i == recipe.mover[lane] { sigma[lane] } else { recipe.noise[lane] & noise[lane] };
                before[lane] = heaps[lane] ^ change;
            }
        }
        *word = if self.selector == Selector::Multihead {
            sigma.map(|sum| outcomes_for(sum, self.member.bits))
        } else {
            sigma
        };
    }

    #[inline(always)]
    fn count(
        &self,
        questions: &Questions<W, LANES>,
        answers: &Answers<W, LANES>,
        cycle: &Cycle,
        coverage: &mut Coverage,
    ) {
        let mut facts = questions.keep_promise();
        for (fact, &candidates) in facts.iter_mut().zip(&answers.candidates) {
            *fact = *fact | W::flag(candidates > W::zero()) << 1 | W::flag(candidates > W::one()) << 2;
        }
        let mut planes = [Plane::default(); 3];
        transpose(&facts, &mut planes);
        let ([promise, some, several], valid, live) = (planes, cycle.expected[0], Plane::first(cycle.lanes));
        let cases = [
            ("inside the promise", promise),
            ("outside the promise", !promise),
            ("one candidate", some & !several),
            ("several candidates", several),
            ("fallback", valid & !some),
            ("terminal", !valid),
        ];
        for &(case, lanes) in &cases[if self.selector == Selector::Rest { 0 } else { 2 }..] {
            coverage.add(case, (lanes & live).count());
        }
        if coverage.heaps_chosen.contains(&false) {
            for position in (0..LANES).filter(|&position| lane_of::<W>(position) < cycle.lanes) {
                coverage.heaps_chosen[answers.index[position].into() as usize] |= answers.valid[position] == W::one();
            }
        }
    }
}

#[inline(always)]
fn window<W>(row: &[W], start: usize) -> &[W; LANES] {
    row[start..].first_chunk().expect("the rows are a window longer than the last start")
}

#[inline(always)]
fn mask<W: Word>(truth: bool) -> W {
    W::zero().wrapping_sub(&W::flag(truth))
}

#[inline(always)]
fn random_words<W: Word>(random: &mut Random) -> [W; LANES] {
    let mut words = [W::zero(); LANES];
    for bytes in bytemuck::cast_slice_mut::<W, [u8; 8]>(&mut words) {
        *bytes = random.next_u64().to_le_bytes();
    }
    words
}
