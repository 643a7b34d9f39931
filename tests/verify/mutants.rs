//! The prover can fail: on changed netlists, its verdicts are those of trying every input.

use crate::common::{design, members, mutant, random};
use crate::verdicts;
use itertools::Itertools;
use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::model::{Move, Question, Selector, is_terminal, nim_sum, rollout_length, true_outcomes};
use nimhdl::netlist::{Gate, Netlist, bits_of};
use nimhdl::pass::without_luts;
use nimhdl::prove::{Proofs, Verdict};
use nimhdl::sim::Session;
use rand::Rng;
use std::collections::BTreeSet;

/// Each next state and output, for every state and input, 64 of them a word.
fn truth_table(netlist: &Netlist) -> Vec<u64> {
    let netlist = without_luts(netlist);
    let leaves =
        bits_of(netlist.inputs()).chain(netlist.registers().iter().map(|register| register.state)).collect_vec();
    let gates = netlist.nets().map(|net| (net, netlist.gate(net), netlist.operands(net).collect_vec())).collect_vec();
    let within_a_word = [0, 1, 2, 3, 4, 5].map(|k| (0..64).map(|row| (row >> k & 1) << row).sum());
    let (mut values, mut table) = (vec![0u64; netlist.net_count()], Vec::new());
    for block in 0..1u64 << leaves.len().saturating_sub(6) {
        for (k, &leaf) in leaves.iter().enumerate() {
            values[leaf] = if k < 6 { within_a_word[k] } else { (block >> (k - 6) & 1).wrapping_neg() };
        }
        for (net, gate, operands) in &gates {
            values[*net] = match gate {
                Gate::Const(value) => u64::from(*value).wrapping_neg(),
                Gate::Not => !values[operands[0]],
                Gate::And => operands.iter().fold(!0, |all, &operand| all & values[operand]),
                Gate::Or => operands.iter().fold(0, |any, &operand| any | values[operand]),
                _ => continue,
            };
        }
        table.extend(netlist.roots().map(|root| values[root]));
    }
    table
}

fn every_question(selector: Selector, Member { bits, heaps, .. }: Member) -> Vec<Question> {
    let boards = std::iter::repeat_n(0..1u64 << bits, heaps).multi_cartesian_product().collect_vec();
    let prevs = if selector == Selector::Rest { boards.clone() } else { vec![Vec::new()] };
    let words = 0..if selector.word_port().is_some() { 1 << bits } else { 1 };
    itertools::iproduct!(prevs, boards, words).map(|(prev, board, word)| Question { prev, board, word }).collect()
}

/// The theorems about a selector's ports that this answer breaks, by the word-level model.
fn broken(selector: Selector, bits: usize, question: &Question, reply: Move) -> Vec<&'static str> {
    let (board, after) = (&question.board, reply.applied_to(&question.board));
    let (sum, wins) = (nim_sum(board), reply.is_legal(board) && nim_sum(&after) == 0);
    let own = match selector {
        Selector::Rest => ("restores", wins || !question.keeps_promise()),
        Selector::Target => ("wins", wins || sum == 0 || question.word != sum),
        Selector::Bouton => ("wins", wins || sum == 0),
        Selector::Multihead => ("outcomes", wins || sum == 0 || question.word != true_outcomes(board, bits)),
        Selector::Policy { j } => ("counts", !reply.valid || rollout_length(&after, j) + 1 == rollout_length(board, j)),
    };
    let shared = [
        ("exact", reply == selector.answer(bits, question)),
        ("halts", reply.valid != is_terminal(board)),
        ("legal", !reply.valid || reply.is_legal(board)),
    ];
    shared.into_iter().chain([own]).filter(|(_, holds)| !holds).map(|(name, _)| name).collect()
}

fn refuted(design: &Design, netlist: &Netlist) -> BTreeSet<&'static str> {
    let all = verdicts(Proofs::of(&Design { netlist: netlist.clone(), ..design.clone() }).unwrap());
    assert!(all.values().all(|verdict| matches!(verdict, Verdict::Proved | Verdict::Vacuous | Verdict::Refuted(_))));
    all.into_iter().filter(|(_, verdict)| matches!(verdict, Verdict::Refuted(_))).map(|(name, _)| name).collect()
}

#[test]
fn a_changed_selector_breaks_exactly_the_theorems_that_the_model_says() {
    let (mut random, mut ever_refuted, mut harmless) = (random(1), BTreeSet::new(), 0);
    for member in [members(2, 3), members(3, 2)].concat() {
        let Circuit::Selector(selector) = member.circuit else { continue };
        let (design, questions) = (Design::new(member, Options::default()).unwrap(), every_question(selector, member));
        for _ in 0..25 {
            let netlist = mutant(&design.netlist, &mut random);
            let mut session = Session::new(&netlist);
            let expected: BTreeSet<&str> = questions
                .iter()
                .flat_map(|question| broken(selector, member.bits, question, session.ask(question, 0)))
                .collect();
            let mut found = refuted(&design, &netlist);
            ever_refuted.extend(found.clone());
            harmless += usize::from(found.is_empty());
            // These also speak of the word inside, which can be wrong while the move is right.
            found.retain(|&name| expected.contains(name) || !["delta", "outcomes"].contains(&name));
            assert_eq!(found, expected, "{member}");
        }
    }
    assert_eq!(ever_refuted.into_iter().join(" "), "counts delta exact halts legal outcomes restores wins");
    assert!(harmless > 0);
}

#[test]
fn a_changed_machine_is_refuted_or_equal_in_every_state() {
    let (mut random, mut ever_refuted) = (random(2), BTreeSet::new());
    let recurrent = members(2, 1).into_iter().filter(|member| member.circuit == Circuit::Recurrent);
    for member in recurrent.chain(members(2, 2).into_iter().filter(|member| member.circuit.schedule().is_some())) {
        let design = Design::new(member, Options::default()).unwrap();
        let table = truth_table(&design.netlist);
        for _ in 0..40 {
            let netlist = mutant(&design.netlist, &mut random);
            let found = refuted(&design, &netlist);
            let is_equal = truth_table(&netlist) == table;
            assert!(if is_equal { found.is_empty() } else { found.contains("exact") }, "{member}: {found:?}");
            ever_refuted.extend(found.iter().map(|name| format!("{}:{name}", &member.circuit.name()[..1])));
        }
    }
    assert_eq!(
        ever_refuted.into_iter().join(" "),
        "r:decides r:exact r:fits r:plays r:reset \
         s:classifies s:exact s:holds s:in-range s:outcomes s:plays s:reset s:rollout"
    );
}

/// No simulation would come upon it, so only the solver can.
#[test]
fn a_fault_on_one_input_of_2_to_the_256_is_found() {
    let mut random = random(3);
    for (arch, sparse) in [Arch::Paper, Arch::Shallow, Arch::Fpga].into_iter().cartesian_product([false, true]) {
        let mut design = design(Circuit::REST, arch, 8, 16);
        let board =
            (0..16).map(|i| random.random_range(0..256u64) >> if sparse && i < 11 { 6 } else { 0 }).collect_vec();
        let prev = board.iter().map(|heap| heap ^ random.random_range(0..if sparse { 16 } else { 256 })).collect_vec();
        let wanted = prev.iter().chain(&board).flat_map(|heap| (0..8).map(move |k| heap >> k & 1 == 1)).collect_vec();
        let victim = design.netlist.output("value").unwrap().bits[3];
        design.netlist = design.netlist.rewrite(|b, net, gate, operands| {
            let right = b.gate(gate, operands);
            if net != victim {
                return right;
            }
            let inputs = b.netlist().nets().filter(|&net| b.netlist().gate(net) == Gate::Input).collect_vec();
            let literals = inputs.into_iter().zip_eq(&wanted).map(|(net, &value)| b.literal(net, value)).collect_vec();
            let struck = b.and(&literals);
            b.gate(Gate::Lut(0b0110), &[right, struck])
        });
        let mut proofs = Proofs::of(&design).unwrap();
        let exact = proofs.find("exact").unwrap();
        let Verdict::Refuted(found) = proofs.prove(&exact, std::time::Duration::MAX, &|_| {}).verdict else {
            panic!("{arch}")
        };
        let inputs = found.inputs[0].iter().map(|input| input.value.clone()).collect_vec();
        assert_eq!(inputs, [&prev, &board].map(|heaps| heaps.iter().join(",")));
        let value = Selector::Rest.answer(8, &Question { prev, board, word: 0 }).value;
        assert_eq!(
            [&found.observed[2].expected, &found.observed[2].got],
            [value, value ^ 8].map(|n| n.to_string()).each_ref()
        );
    }
}
