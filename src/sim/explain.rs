//! A selector's answer, stage by stage, read from the netlist's own nets.

use super::Session;
use super::session::number;
use crate::families::Member;
use crate::model::{Move, Question, Selector, nim_sum, true_outcomes};
use crate::netlist::{Label, Net};
use crate::text::{board_afterwards, table};
use rustc_hash::FxHashMap;

struct Probes<'a> {
    nets: FxHashMap<Label<'a>, Net>,
    values: Vec<bool>,
    member: Member,
}

/// A heading, and a cell a heap. None if the netlist has no such nets.
type Column<'a> = Option<(&'a str, Vec<String>)>;

impl Probes<'_> {
    fn bit(&self, stem: &str, indices: &[usize]) -> Option<bool> {
        self.nets.get(&Label::new(stem, indices)).map(|&net| self.values[net])
    }

    /// The B nets `stem_k`, or `stem_i_k`.
    fn word(&self, stem: &str, heap: Option<usize>) -> Option<u64> {
        let bits: Option<Vec<bool>> =
            (0..self.member.bits).map(|k| self.bit(stem, &[heap.as_slice(), &[k]].concat())).collect();
        bits.map(number)
    }

    /// "011 (3)"
    fn spelt(&self, number: u64) -> String {
        format!("{number:0width$b} ({number})", width = self.member.bits)
    }

    fn given<'a>(&self, heading: &'a str, heaps: &[u64]) -> Column<'a> {
        Some((heading, heaps.iter().map(|&heap| self.spelt(heap)).collect()))
    }

    fn words<'a>(&self, heading: &'a str, stem: &str) -> Column<'a> {
        self.given(heading, &(0..self.member.heaps).map(|i| self.word(stem, Some(i))).collect::<Option<Vec<_>>>()?)
    }

    fn flags<'a>(&self, heading: &'a str, stem: &str) -> Column<'a> {
        let cell = |i| self.bit(stem, &[i]).map(|flag| u8::from(flag).to_string());
        Some((heading, (0..self.member.heaps).map(cell).collect::<Option<_>>()?))
    }

    /// None if the netlist has nets for none of the `read` columns.
    fn table<const K: usize>(&self, title: &str, given: &[(&str, &[u64])], read: [Column; K]) -> Option<String> {
        read.iter().find(|column| column.is_some())?;
        let heaps = Some(("heap", (0..self.member.heaps).map(|i| i.to_string()).collect()));
        let given = given.iter().map(|(heading, heaps)| self.given(heading, heaps));
        let (header, columns): (Vec<&str>, Vec<Vec<String>>) =
            [heaps].into_iter().chain(given).chain(read).flatten().unzip();
        let rows = (0..self.member.heaps).map(|i| columns.iter().map(|column| column[i].clone()).collect());
        Some(format!("{title}\n{}", table(&header, rows.collect())))
    }
}

/// For a session on `member`, a selector, that has just been asked `question`.
/// Stages that the architecture does not have as nets are left out.
pub fn explain(session: &mut Session, member: Member, selector: Selector, question: &Question) -> String {
    let (reply, values) = (session.reply(), session.nets());
    let probes = Probes { nets: session.netlist().probes(), values, member };
    let Question { prev, board, word } = question;
    let mut lines =
        Vec::from_iter(probes.table("XOR table", &[("prev", prev), ("board", board)], [probes.words("XOR", "diff")]));

    let cancelled = if selector == Selector::Target { Some(*word) } else { probes.word(selector.word_stem(), None) };
    let mut word_line =
        |meaning: &str| lines.extend(cancelled.map(|word| format!("{meaning}: {}", probes.spelt(word))));
    let (test, candidate) = match selector {
        Selector::Policy { j } => (format!("the heap is at least 2^{j}"), format!("heap - 2^{j}")),
        Selector::Rest => ("the heap has δ's top bit".to_string(), "heap ⊕ δ".to_string()),
        _ => ("the heap has σ's top bit".to_string(), "heap ⊕ σ".to_string()),
    };
    match selector {
        Selector::Rest => word_line("δ, the OR of the XORs"),
        Selector::Target => word_line("σ, the word to cancel"),
        Selector::Multihead => word_line("σ, rebuilt from the outcomes"),
        Selector::Bouton => word_line("σ, the nim-sum"),
        Selector::Policy { .. } => {}
    }
    lines.extend(probes.word("top", None).map(|top| format!("Its top bit: {}", probes.spelt(top))));

    let stages = [
        probes.words("candidate", "new"),
        probes.flags("test", "cancels").or(probes.flags("test", "eligible")),
        probes.flags("nonzero", "nonzero"),
        probes.flags("flag", "flag"),
        probes.flags("first", "first"),
    ];
    lines.extend(probes.table(&format!("\nCandidates ({candidate}; the test: {test})"), &[("board", board)], stages));
    let first_nonzero = (0..member.heaps).find(|&i| probes.bit("first_nonzero", &[i]) == Some(true));
    lines.extend(
        probes
            .word("fallback", None)
            .map(|value| format!("Fallback: {}", first_nonzero.map_or(Move::NONE, |index| Move::set(index, value)))),
    );
    lines.extend(probes.bit("flag", &[0]).and(probes.bit("any", &[])).map(|any| match any {
        true => "Some heap passes the test, so the flags are the tests.".to_string(),
        false => "No heap passes the test, so the flags mark the heaps that are not empty.".to_string(),
    }));
    if member.arch != crate::families::Arch::Paper {
        lines.push(format!("--arch {} merges some stages; --arch paper shows them all.", member.arch));
    }

    lines.push(format!("\nOutputs: valid {}, index {}, value {}", u8::from(reply.valid), reply.index, reply.value));
    lines.push(board_afterwards(board, reply));
    lines.extend(promise(selector, member.bits, question));
    lines.join("\n").trim_start().to_string()
}

/// Whether the input is one on which the selector is proved to win, and why.
fn promise(selector: Selector, bits: usize, question: &Question) -> Option<String> {
    let Question { prev, board, word } = question;
    let (sum, outcomes) = (nim_sum(board), true_outcomes(board, bits));
    let (inside, reason) = match selector {
        Selector::Policy { .. } => return None,
        Selector::Rest if question.keeps_promise() => {
            (true, "prev has nim-sum 0, and one legal move leads to board".to_string())
        }
        Selector::Rest if nim_sum(prev) != 0 => (false, format!("prev has nim-sum {}, not 0", nim_sum(prev))),
        Selector::Rest => (false, "no single legal move leads from prev to board".to_string()),
        Selector::Target if *word != sum => (false, format!("the board's nim-sum is {sum}, not σ")),
        Selector::Multihead if *word != outcomes => (false, format!("the true outcomes are {outcomes}")),
        _ if sum == 0 => (false, "the board has nim-sum 0, so no move wins".to_string()),
        _ => (true, "σ is the board's nim-sum, and it is not 0".to_string()),
    };
    Some(format!("The input is {} the promise: {reason}.", if inside { "inside" } else { "outside" }))
}
