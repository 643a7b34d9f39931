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
    let first = |[high, low, d0, d1]: [bool; 4]| if high { low } else { [d0, d1][usize::from(low)] };
    let second = |[high, passed, d2, d3]: [bool; 4]| if high { [d2, d3][usize::from(passed)] } else { passed };
    let passed = lut(b, [high, low, data[0], data[1]], first);
    lut(b, [high, passed, data[2], data[3]], second)
}

/// Whether `test` holds for some position of the two words, two positions a LUT.
pub(super) fn any_position(b: &mut Builder, left: &[Net], right: &[Net], test: fn([bool; 2]) -> bool) -> Net {
    let tests: Vec<Net> = left.iter().zip(right).map(|(&left, &right)| lut(b, [left, right], test)).collect();
    let pairs: Vec<Net> = tests.chunks(2).map(|pair| b.or(pair)).collect();
    b.or(&pairs)
}

pub(super) fn parity(b: &mut Builder, bits: &[Net]) -> Net {
    tree(b, bits, xor)
}

/// An OR whose branches the ORs of its halves share.
pub(super) fn any_set(b: &mut Builder, bits: &[Net]) -> Net {
    tree(b, bits, |b, low, high| b.or(&[low, high]))
}

fn tree(b: &mut Builder, bits: &[Net], join: fn(&mut Builder, Net, Net) -> Net) -> Net {
    if let [only] = bits {
        return *only;
    }
    let (low, high) = halves(bits);
    let (low, high) = (tree(b, low, join), tree(b, high, join));
    join(b, low, high)
}

/// The low and the high bits. The number of high ones is a power of two, so that they fill their LUTs.
fn halves(bits: &[Net]) -> (&[Net], &[Net]) {
    bits.split_at(bits.len() - bits.len().next_power_of_two() / 2)
}

/// The bit of `word` at the highest set bit of `key`, or 0 if `key` is 0.
pub(super) fn at_top_bit(b: &mut Builder, key: &[Net], word: &[Net]) -> Net {
    if let ([key], [bit]) = (key, word) { b.and(&[*key, *bit]) } else { steered(b, key, word, true) }
}

/// A tree of multiplexers. A key of 0 ends at the lowest bits, so only there is it tested for.
fn steered(b: &mut Builder, key: &[Net], word: &[Net], key_may_be_zero: bool) -> Net {
    if let [only] = word {
        return *only;
    }
    let ((low_key, high_key), (low_word, high_word)) = (halves(key), halves(word));
    let tests_here = key_may_be_zero && low_key.len() <= 2;
    let high = steered(b, high_key, high_word, false);
    let mut low = steered(b, low_key, low_word, key_may_be_zero && !tests_here);
    if tests_here {
        let in_low = any_set(b, low_key);
        low = b.and(&[in_low, low]);
    }
    let in_high = any_set(b, high_key);
    mux(b, in_high, high, low)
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
