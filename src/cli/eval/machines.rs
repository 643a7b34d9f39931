//! One decision of a clocked machine, run cycle by cycle on its netlist.

use super::{Answer, move_text, outputs};
use crate::cli::console;
use crate::error::{Result, refuse};
use crate::families::Member;
use crate::model::{Question, Schedule, outcomes_for};
use crate::netlist::Label;
use crate::sim::Session;
use crate::text::{board_afterwards, board_text, counted, grouped, table};

/// Work is ticks times wires. The limit is a few minutes.
const MAX_WORK: u128 = 100_000_000_000;
const ANNOUNCED_WORK: u128 = 1_000_000_000;

/// Each output is read at its own strobe.
pub fn recurrent(
    session: &mut Session,
    member: Member,
    Question { prev, board, .. }: &Question,
    explain: bool,
) -> Answer {
    for _pass in 0..if prev.is_empty() { 0 } else { 2 } {
        session.stream(prev);
        session.tick();
    }
    session.stream(board);
    let (mut json, sum) = (outputs(session), session.get("sum"));
    let diff = (session.get("diff_valid") == 1).then(|| session.get("diff"));
    session.tick();
    session.stream(board);
    json.extend(outputs(session).into_iter().skip_while(|(name, _)| name != "move_strobe"));

    let (reply, heaps) = (session.reply(), board.len());
    let mut text = move_text(member, reply);
    if explain {
        let (after, last) = (board_afterwards(board, reply), 2 * heaps + 1);
        let diff = diff.map_or(String::new(), |diff| format!(", and it differs from that of prev by {diff}"));
        let rows = [
            [format!("0 to {}", heaps - 1), format!("scan the heaps {}", board_text(board))],
            [heaps.to_string(), format!("sum_strobe: the nim-sum is {sum}{diff}")],
            [
                format!("{} to {}", heaps + 1, last - 1),
                "replay them, keeping the first cancelling move and the fallback".to_string(),
            ],
            [last.to_string(), format!("move_strobe: {reply}")],
        ];
        let cycles = table(&["cycle", "what happens"], rows.map(Vec::from).to_vec());
        text = format!("{member}\n\n{cycles}\n\n{after}\nCycles: {}\n\n{text}", last + 1);
    }
    Answer { json, text }
}

pub fn shootout(
    session: &mut Session,
    member: Member,
    schedule: Schedule,
    board: &[u64],
    explain: bool,
) -> Result<Answer> {
    let (expected_ticks, wires) = (schedule.ticks(board, member.bits), session.netlist().wire_count() as u128);
    if expected_ticks > MAX_WORK / wires {
        refuse!(
            "shootout would take {} on this board, and the limit at this size is {}; choose smaller heaps, or the circuit recurrent",
            counted(expected_ticks, "tick"),
            grouped(MAX_WORK / wires)
        );
    }
    if expected_ticks > ANNOUNCED_WORK / wires {
        console::note(format_args!("This run takes {}.", counted(expected_ticks, "tick")));
    }
    // A head moves until it sees the board empty and halts, then takes one tick to record.
    let halt = session.netlist().probes()[&Label::new("halt", &[])];
    let (bar, mut moves) = (console::progress(expected_ticks as u64, "ticks"), vec![0u64]);
    let mut was_halted = false;
    let ticks = session.shoot_out(board, |session| {
        bar.inc(1);
        let halted = session.net(halt);
        match (std::mem::replace(&mut was_halted, halted), halted) {
            (false, false) => *moves.last_mut().expect("some head is playing") += 1,
            (true, false) => moves.push(0),
            _ => {}
        }
    });
    drop(bar);

    let outcomes = session.get("outcomes");
    let verdict = if session.get("win") == 1 { "won" } else { "lost" };
    let mut text = format!("{verdict} for the player to move, after {}", counted(ticks, "tick"));
    let mut rebuilt = String::new();
    if schedule == Schedule::All {
        let reply = session.reply();
        text = format!("{}\n{text}", move_text(member, reply));
        let (sum, after) = (outcomes_for(outcomes, member.bits), board_afterwards(board, reply));
        rebuilt = format!("Nim-sum, rebuilt from the outcomes: {sum}\n{after}\n\n");
    }
    if explain {
        let row = |(head, moves): (usize, &u64)| {
            vec![head.to_string(), grouped(1u64 << head), grouped(moves), (outcomes >> head & 1).to_string()]
        };
        let heads = table(&["head", "takes", "moves", "outcome"], moves.iter().enumerate().map(row).collect());
        text = format!("{member}\n\n{heads}\n\n{rebuilt}{text}");
    }
    Ok(Answer { json: outputs(session), text })
}
