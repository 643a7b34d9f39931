//! Small functions, shaped so that they pack well into four-input LUTs.

use crate::netlist::{Builder, Gate, Net};

/// The gate that computes `function` of the operands.
pub(super) fn lut<const K: usize>(b: &mut Builder, operands: [Net; K], function: impl Fn([bool; K]) -> bool) -> Net {
    let table = (0..1 << K).map(|row| u16::from(function(std::array::from_fn(|k| row >> k & 1 == 1))) << row).sum();
    b.gate(Gate::Lut(table), &operands)
}

pub(super) fn xor(b: &mut Builder, left: Net, right: Net) -> Net {
    lut(b, [left, right], |[left, right]| left ^ right)
}

pub(super) fn mux(b: &mut Builder, select: Net, one: Net, zero: Net) -> Net {
    lut(b, [select, one, zero], |[select, one, zero]| if select { one } else { zero })
}

/// `data[2·high + low]` in two LUTs. The first passes on either its answer or `low`, for the second to use.
pub(super) fn mux4(b: &mut Builder, high: Net, low: Net, data: &[Net]) -> Net {
    let passed = lut(
        b,
        [high, low, data[0], data[1]],
        |[high, low, d0, d1]| if high { low } else { [d0, d1][usize::from(low)] },
    );
    lut(
        b,
        [high, passed, data[2], data[3]],
        |[high, passed, d2, d3]| if high { [d2, d3][usize::from(passed)] } else { passed },
    )
}

/// Whether `test` holds for some position of the two words, two positions a LUT.
pub(super) fn any_position(b: &mut Builder, left: &[Net], right: &[Net], test: fn([bool; 2]) -> bool) -> Net {
    let tests: Vec<Net> = left.iter().zip(right).map(|(&left, &right)| lut(b, [left, right], test)).collect();
    let pairs: Vec<Net> = tests.chunks(2).map(|pair| b.or(pair)).collect();
    b.or(&pairs)
}

pub(super) fn parity(b: &mut Builder, bits: &[Net]) -> Net {
    let mut layer = bits.to_vec();
    while layer.len() > 1 {
        layer =
            layer.chunks(2).map(|pair| if let [left, right] = *pair { xor(b, left, right) } else { pair[0] }).collect();
    }
    layer[0]
}

/// The size of the first half of a tree over `count` leaves: the largest power of two below it.
pub(super) fn first_half(count: usize) -> usize {
    count.next_power_of_two() / 2
}

/// The bit of `word` at the highest set bit of `key`, or 0 if `key` is 0.
pub(super) fn at_top_bit(b: &mut Builder, key: &[Net], word: &[Net]) -> Net {
    fn descend(b: &mut Builder, key: &[Net], word: &[Net], key_may_be_zero: bool) -> Net {
        if key.len() == 1 {
            return word[0];
        }
        let split = key.len() - first_half(key.len());
        let gate_here = key_may_be_zero && split <= 2;
        let high = descend(b, &key[split..], &word[split..], false);
        let mut low = descend(b, &key[..split], &word[..split], key_may_be_zero && !gate_here);
        if gate_here {
            let in_low = any_set(b, &key[..split]);
            low = b.and(&[in_low, low]);
        }
        let in_high = any_set(b, &key[split..]);
        mux(b, in_high, high, low)
    }
    if key.len() == 1 { b.and(&[key[0], word[0]]) } else { descend(b, key, word, true) }
}

/// An OR as a binary tree, whose branches the ORs of its halves share.
pub(super) fn any_set(b: &mut Builder, bits: &[Net]) -> Net {
    if bits.len() <= 2 {
        return b.join(Gate::Or, bits);
    }
    let (low, high) = bits.split_at(bits.len() - first_half(bits.len()));
    let halves = [any_set(b, low), any_set(b, high)];
    b.or(&halves)
}

/// `word` less `borrow`. One LUT makes a bit from the borrow into its block of three.
pub(super) fn decrement(b: &mut Builder, word: &[Net], borrow: Net) -> Vec<Net> {
    let (mut entering, mut result) = (vec![borrow], Vec::new());
    for (number, block) in word.chunks(3).enumerate() {
        let mut borrow = b.and(&entering);
        for &bit in block {
            result.push(xor(b, bit, borrow));
            borrow = lut(b, [borrow, bit], |[borrow, bit]| borrow & !bit);
        }
        if number == 0 {
            entering = vec![borrow];
        } else {
            let some = b.or(block);
            entering.push(b.not(some));
        }
    }
    result
}
