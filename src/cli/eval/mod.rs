//! `nimhdl eval`

mod file;
mod machines;
mod rollout;

use super::args::{CircuitArgs, PassArgs};
use super::numbers::{self, Board};
use super::{Status, console};
use crate::design::{Design, Options};
use crate::error::{Result, refuse};
use crate::families::{Circuit, Member};
use crate::model::{Move, Question, Selector, bit_length, largest};
use crate::sim::{Session, explain};
use crate::text::{big_number, counted};
use serde_json::{Map, Value};

#[derive(clap::Args)]
#[command(mut_arg("bits", |arg| arg.help("Bits a heap [default: the fewest that hold every number given]")))]
#[command(mut_arg("heaps", |arg| arg.help("Heaps [default: as many as the board has]")))]
pub struct Args {
    #[command(flatten)]
    circuit: CircuitArgs,
    #[command(flatten)]
    passes: PassArgs,
    /// The heaps, such as 3,4,6
    #[arg(long, value_name = "HEAPS", allow_hyphen_values = true)]
    board: Option<Board>,
    /// For rest: the board before the opponent's move. For recurrent: a board to decide first
    #[arg(long, value_name = "HEAPS", allow_hyphen_values = true)]
    prev: Option<Board>,
    /// For target: the word to cancel
    #[arg(long, value_name = "S", value_parser = numbers::number, allow_negative_numbers = true)]
    sigma: Option<u64>,
    /// For multihead: a number whose bit j is the outcome of head j
    #[arg(long, value_name = "O", value_parser = numbers::number, allow_negative_numbers = true)]
    outcomes: Option<u64>,
    /// For a file: once for each input port
    #[arg(long, value_name = "PORT=VALUE")]
    input: Vec<String>,
    /// For policy: play the game out, taking this one of the eligible heaps
    #[arg(long, value_name = "HEAP", num_args = 0..=1, default_missing_value = "first", ignore_case = true)]
    rollout: Option<rollout::Heap>,
    /// For --rollout random [default: 1]
    #[arg(long, requires = "rollout", value_parser = numbers::number)]
    seed: Option<u64>,
    /// Show each stage
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Print one key an output port
    #[arg(long)]
    json: bool,
}

/// What is printed with `--json`, and without.
struct Answer {
    json: Map<String, Value>,
    text: String,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let circuit = self.circuit.built_in()?;
        self.check_options(circuit)?;
        let answer = match circuit {
            None => file::evaluate(
                &Design::new(self.circuit.source()?, self.passes.options(None))?,
                &self.input,
                self.explain,
            )?,
            Some(circuit) => self.built_in(circuit)?,
        };
        if self.json { console::print_json(&answer.json) } else { console::print(answer.text) }?;
        Ok(Status::Done)
    }

    fn check_options(&self, circuit: Option<Circuit>) -> Result<()> {
        let is = |selector| circuit == Some(Circuit::Selector(selector));
        let (rest, target, multihead) = (is(Selector::Rest), is(Selector::Target), is(Selector::Multihead));
        // Each option with an example, whether it is given, may be given and must be given, and what it is for.
        let options = [
            (
                "--board",
                "3,4,6",
                self.board.is_some(),
                circuit.is_some(),
                circuit.is_some(),
                "the built-in circuits; a file takes --input",
            ),
            (
                "--prev",
                "3,5,6",
                self.prev.is_some(),
                rest || circuit == Some(Circuit::Recurrent),
                rest,
                "rest and recurrent",
            ),
            ("--sigma", "1", self.sigma.is_some(), target, target, "target"),
            ("--outcomes", "7", self.outcomes.is_some(), multihead, multihead, "multihead"),
            ("--input", "", !self.input.is_empty(), circuit.is_none(), false, "a file"),
            ("--rollout", "", self.rollout.is_some(), circuit.and_then(Circuit::j).is_some(), false, "policy"),
        ];
        if let Some((option, .., owner)) = options.iter().find(|&&(_, _, given, allowed, ..)| given && !allowed) {
            refuse!("{option} is for {owner}; name that circuit or leave {option} out");
        }
        if let Some((option, example, ..)) = options.iter().find(|&&(_, _, given, _, needed, _)| needed && !given) {
            let hint =
                if *option == "--prev" { ", the board a move ago; the circuit bouton needs only --board" } else { "" };
            refuse!("{} needs {option}, such as {option} {example}{hint}", circuit.map_or("", Circuit::name));
        }
        Ok(())
    }

    fn built_in(&self, circuit: Circuit) -> Result<Answer> {
        let heaps = |board: &Option<Board>| board.clone().map_or_else(Vec::new, |Board(heaps)| heaps);
        let question = Question {
            prev: heaps(&self.prev),
            board: heaps(&self.board),
            word: self.sigma.or(self.outcomes).unwrap_or(0),
        };
        let member = self.member(circuit, &question)?;
        if let Some((heap, j)) = self.rollout.zip(circuit.j()) {
            return rollout::play(&question.board, j, heap, self.seed.unwrap_or(1));
        }
        decide(member, self.passes.options(None), &question, self.explain)
    }

    fn member(&self, circuit: Circuit, Question { prev, board, word }: &Question) -> Result<Member> {
        let heaps = counted(board.len(), "heap");
        if self.prev.is_some() && prev.len() != board.len() {
            refuse!(
                "--board has {heaps} and --prev has {}; give both the same length, with 0 for an empty heap",
                prev.len()
            );
        }
        if let Some(given) = self.circuit.heaps.filter(|&given| given != board.len()) {
            refuse!("--board has {heaps}, but --N is {given}; leave --N out, or list every heap");
        }
        let greatest = prev.iter().chain(board).fold(*word, |greatest, &heap| greatest.max(heap));
        let fewest = bit_length(greatest).max(circuit.j().unwrap_or(0).min(63) + 1);
        let member = Member::new(
            circuit,
            self.circuit.arch.unwrap_or_default(),
            self.circuit.bits.unwrap_or(fewest),
            board.len(),
        )?;
        if greatest > largest(member.bits) {
            refuse!(
                "{greatest} is too big for B={}, which holds up to {}; choose --B {fewest} or more, or leave --B out",
                member.bits,
                largest(member.bits)
            );
        }
        Ok(member)
    }
}

/// What `eval --explain` prints.
pub(super) fn explanation(member: Member, question: &Question) -> Result<String> {
    Ok(decide(member, Options::default(), question, true)?.text)
}

fn decide(member: Member, options: Options, question: &Question, explained: bool) -> Result<Answer> {
    let design = Design::new(member, options)?;
    let mut session = Session::new(&design.netlist);
    match member.circuit {
        Circuit::Recurrent => Ok(machines::recurrent(&mut session, member, question, explained)),
        Circuit::Shootout(schedule) => machines::shootout(&mut session, member, schedule, &question.board, explained),
        Circuit::Selector(selector) => {
            let mut text = move_text(member, session.ask(question, design.latency()));
            if explained {
                text = format!(
                    "{}\n\n{}\n\n{text}",
                    design.arguments(),
                    explain(&mut session, member, selector, question)
                );
            }
            Ok(Answer { json: outputs(&mut session), text })
        }
    }
}

/// The move in words, and its wires in the paper's order.
fn move_text(member: Member, reply: Move) -> String {
    let (valid, index_bits, bits) = (u8::from(reply.valid), member.index_bits(), member.bits);
    format!("{reply}\nwires {valid} {:0index_bits$b} {:0bits$b}", reply.index, reply.value)
}

/// Each output port as a number; one of more than 64 bits as a string of digits.
fn outputs(session: &mut Session) -> Map<String, Value> {
    let names: Vec<String> = session.netlist().outputs().iter().map(|port| port.name.clone()).collect();
    let value = |name: String| {
        let bits = session.bits(&name);
        let value = if bits.len() <= 64 { session.get(&name).into() } else { big_number(&bits).to_string().into() };
        (name, value)
    };
    names.into_iter().map(value).collect()
}
