//! An opponent that needs no board and no tool: the engine's netlists in the built-in simulator.

use super::{Opponent, Referee, Settings};
use crate::error::Result;
use crate::families::Circuit;
use crate::model::{Move, Question};
use crate::netlist::Netlist;
use crate::sim::Session;

pub fn builtin(settings: Settings) -> Result<impl Opponent> {
    let build = |circuit| Ok((circuit, settings.member(circuit)?.build()?));
    let netlists: Vec<(Circuit, Netlist)> = settings.engine.circuits().map(build).collect::<Result<_>>()?;
    Ok(Referee::new(settings, move |circuit, Question { prev, board, .. }| {
        let (_, netlist) = netlists.iter().find(|(built, _)| *built == circuit).expect("it is one of the engine's");
        // The heaps that a game does not use are empty.
        let filled = |heaps: &[u64]| [heaps, &vec![0; settings.heaps - heaps.len()]].concat();
        decide(&mut Session::new(netlist), circuit, &Question { prev: filled(prev), board: filled(board), word: 0 })
    }))
}

fn decide(session: &mut Session, circuit: Circuit, question: &Question) -> Move {
    match circuit {
        Circuit::Selector(_) => return session.ask(question, 0),
        Circuit::Recurrent => {
            session.stream(&question.board);
            session.tick();
            session.stream(&question.board);
        }
        Circuit::Shootout(_) => {
            session.shoot_out(&question.board, |_| ());
        }
    }
    session.reply()
}
