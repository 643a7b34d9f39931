//! A whole game under one policy, in the word-level model.

use super::Answer;
use crate::error::{Result, refuse};
use crate::model::{TieBreak, rollout, rollout_length};
use crate::text::{board_text, counted, grouped};
use serde_json::json;

/// Every move prints the board, so the limit is on moves times heaps.
const MAX_HEAPS_PRINTED: u128 = 2_000_000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Heap {
    First,
    Last,
    Random,
}

pub fn play(start: &[u64], j: usize, heap: Heap, seed: u64) -> Result<Answer> {
    let (length, limit) = (rollout_length(start, j), MAX_HEAPS_PRINTED / start.len() as u128);
    if length > limit {
        refuse!(
            "the rollout has {}, and the limit for this many heaps is {}; choose smaller heaps",
            counted(length, "move"),
            grouped(limit)
        );
    }
    let tie_break = match heap {
        Heap::First => TieBreak::First,
        Heap::Last => TieBreak::Last,
        Heap::Random => TieBreak::Random { seed },
    };
    let (mut board, mut moves) = (start.to_vec(), Vec::new());
    let mut lines = vec![format!("start: {}", board_text(start))];
    for step in rollout(start, j, tie_break.rule()) {
        board = step.applied_to(&board);
        moves.push(json!([step.index, step.value]));
        lines.push(format!("move {}: {step}, leaving {}", moves.len(), board_text(&board)));
    }
    let outcome = moves.len() % 2;
    let winner = if outcome == 1 { "first" } else { "second" };
    lines.push(format!(
        "{}, so the {winner} player wins: the outcome of head {j} is {outcome}",
        counted(moves.len(), "move")
    ));
    let json = [("length", json!(moves.len())), ("outcome", json!(outcome)), ("moves", moves.into())];
    Ok(Answer { json: json.into_iter().map(|(key, value)| (key.to_string(), value)).collect(), text: lines.join("\n") })
}
