//! The game itself: rollouts in the model, and Bouton's player against a search of the game tree.

use crate::common::{design, random};
use itertools::Itertools;
use nimhdl::families::{Arch, Circuit};
use nimhdl::model::{Move, Question, Selector, TieBreak, is_terminal, nim_sum, rollout, true_outcomes};
use nimhdl::sim::Session;
use rand::Rng;
use std::collections::HashMap;

#[test]
fn every_rollout_has_the_same_length_and_its_parity_is_the_channel_bit() {
    let mut random = random(1);
    for seed in 0..300 {
        let (bits, heaps) = (random.random_range(1..=6), random.random_range(1..=6));
        let start: Vec<u64> = (0..heaps).map(|_| random.random_range(0..1 << bits)).collect();
        for (j, tie_break) in
            itertools::iproduct!(0..bits, [TieBreak::First, TieBreak::Last, TieBreak::Random { seed }])
        {
            let (mut board, mut moves) = (start.clone(), 0);
            for step in rollout(&start, j, tie_break.rule()) {
                let taken = if board.iter().any(|heap| heap >> j > 0) { 1 << j } else { 1 };
                assert!(step.is_legal(&board) && board[step.index] - step.value == taken);
                (board, moves) = (step.applied_to(&board), moves + 1);
            }
            assert!(is_terminal(&board));
            assert_eq!(moves, start.iter().map(|heap| heap / (1 << j) + heap % (1 << j)).sum::<u64>());
            let channel = if j == 0 { nim_sum(&start) } else { nim_sum(&start) >> j ^ nim_sum(&start) };
            assert_eq!([moves & 1, true_outcomes(&start, bits) >> j & 1], [channel & 1; 2]);
        }
    }
}

#[test]
fn tie_breaks_choose_different_heaps() {
    let heaps = |tie_break: TieBreak| rollout(&[1; 8], 0, tie_break.rule()).map(|step| step.index).collect_vec();
    assert_eq!(heaps(TieBreak::First), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(heaps(TieBreak::Last), [7, 6, 5, 4, 3, 2, 1, 0]);
    assert_ne!(heaps(TieBreak::Random { seed: 1 }), heaps(TieBreak::Random { seed: 2 }));
}

#[test]
fn bouton_wins_exactly_the_boards_that_a_search_wins() {
    for (bits, heaps) in [(1, 5), (3, 1), (3, 3), (2, 5), (4, 3)] {
        let design = design(Circuit::Selector(Selector::Bouton), Arch::Paper, bits, heaps);
        let mut session = Session::new(&design.netlist);
        // In this order, every board comes after those that it leads to.
        let mut is_won: HashMap<Vec<u64>, bool> = HashMap::new();
        for board in std::iter::repeat_n(0..1u64 << bits, heaps).multi_cartesian_product() {
            let mut moves = (0..heaps).flat_map(|index| (0..board[index]).map(move |value| Move::set(index, value)));
            let won = moves.any(|step| !is_won[&step.applied_to(&board)]);
            assert_eq!(won, nim_sum(&board) != 0);
            let reply = session.ask(&Question::of(&board), 0);
            assert_eq!(reply.is_legal(&board), !is_terminal(&board), "{board:?}");
            assert!(!won || !is_won[&reply.applied_to(&board)], "{board:?}");
            is_won.insert(board, won);
        }
    }
}
