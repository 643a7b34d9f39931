//! The paper's building blocks, gate for gate.

use crate::netlist::{Builder, Net};

/// OR(AND(a, ¬b), AND(¬a, b)). Depth 3.
pub(super) fn xor(b: &mut Builder, left: Net, right: Net) -> Net {
    let (not_left, not_right) = (b.not(left), b.not(right));
    let halves = [b.and(&[left, not_right]), b.and(&[not_left, right])];
    b.or(&halves)
}

/// OR(AND(select, one), AND(¬select, zero)). Depth 3.
pub(super) fn mux(b: &mut Builder, select: Net, one: Net, zero: Net) -> Net {
    let deselect = b.not(select);
    let halves = [b.and(&[select, one]), b.and(&[deselect, zero])];
    b.or(&halves)
}

pub(super) fn nots(b: &mut Builder, nets: &[Net]) -> Vec<Net> {
    nets.iter().map(|&net| b.not(net)).collect()
}

/// One AND of `ones`, then the NOTs of `zeros`. Depth 2.
pub(super) fn and_none(b: &mut Builder, ones: &[Net], zeros: &[Net]) -> Net {
    let operands = [ones, &nots(b, zeros)].concat();
    b.and(&operands)
}

/// The OR of the ANDs of the pairs. Depth 2.
pub(super) fn any_pair(b: &mut Builder, pairs: impl IntoIterator<Item = (Net, Net)>) -> Net {
    let terms: Vec<Net> = pairs.into_iter().map(|(left, right)| b.and(&[left, right])).collect();
    b.or(&terms)
}

/// For each flag from number `from` on, "it is the first that is set". Depth 2, N²/2 wires.
pub(super) fn firsts(
    b: &mut Builder,
    flags: &[Net],
    from: usize,
    mut label: impl FnMut(&mut Builder, Net, usize) -> Net,
) -> Vec<Net> {
    let mut operands = vec![flags[0]];
    let mut firsts = Vec::new();
    for (i, &flag) in flags.iter().enumerate() {
        if i > 0 {
            operands.push(b.not(flags[i - 1]));
        }
        if i >= from {
            operands[0] = flag;
            let first = b.and(&operands);
            firsts.push(label(b, first, i));
        }
    }
    firsts
}

/// Bit k of a count plus one. Depth 4.
pub(super) fn increment_bit(b: &mut Builder, count: &[Net], k: usize) -> Net {
    let carry = b.and(&count[..k]);
    xor(b, count[k], carry)
}

/// The literals that are all true when `bits` spell `number`.
pub(super) fn spelling(b: &mut Builder, bits: &[Net], number: usize) -> Vec<Net> {
    bits.iter().enumerate().map(|(k, &bit)| b.literal(bit, number >> k & 1 == 1)).collect()
}

/// Builds `width` nets and labels them `stem_0`, `stem_1`, ….
pub(super) fn word(
    b: &mut Builder,
    stem: &str,
    width: usize,
    mut bit: impl FnMut(&mut Builder, usize) -> Net,
) -> Vec<Net> {
    let mut labelled = |k| {
        let net = bit(b, k);
        b.label(net, stem, &[k])
    };
    (0..width).map(&mut labelled).collect()
}

/// Builds `rows` words of `width` nets and labels them `stem_i_k`.
pub(super) fn table(
    b: &mut Builder,
    stem: &str,
    rows: usize,
    width: usize,
    mut bit: impl FnMut(&mut Builder, usize, usize) -> Net,
) -> Vec<Vec<Net>> {
    let mut labelled = |i, k| {
        let net = bit(b, i, k);
        b.label(net, stem, &[i, k])
    };
    (0..rows).map(|i| (0..width).map(|k| labelled(i, k)).collect()).collect()
}

/// Builds one net and labels it.
pub(super) fn named(b: &mut Builder, name: &str, build: impl FnOnce(&mut Builder) -> Net) -> Net {
    let net = build(b);
    b.name(net, name)
}

/// `width` registers that start at 0, labelled `stem_0`, `stem_1`, ….
pub(super) fn registers(b: &mut Builder, stem: &str, width: usize) -> Vec<Net> {
    word(b, stem, width, |b, _| b.register(false))
}

pub(super) fn register(b: &mut Builder, name: &str) -> Net {
    named(b, name, |b| b.register(false))
}
