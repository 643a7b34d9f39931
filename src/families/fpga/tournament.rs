//! Choosing among words: the first that is preferred, else the first that is not empty.

use super::logic::{first_half, lut, mux, mux4};
use crate::netlist::{Builder, Net};

#[derive(Clone)]
pub(super) struct Entrant {
    pub preferred: Net,
    pub nonzero: Net,
    /// Its number among those it has beaten.
    pub index: Vec<Net>,
    pub data: Vec<Net>,
}

impl Entrant {
    pub fn new(preferred: Net, nonzero: Net, data: Vec<Net>) -> Entrant {
        Entrant { preferred, nonzero, index: Vec::new(), data }
    }
}

/// The winner. If all are empty, it is the last.
pub(super) fn winner(b: &mut Builder, entrants: &[Entrant]) -> Entrant {
    if let [only] = entrants {
        return only.clone();
    }
    let half = first_half(entrants.len());
    if entrants.len() > 4 && entrants.len() > half + half / 2 {
        let mut quarters = entrants.chunks(half / 2).map(|quarter| winner(b, quarter)).collect::<Vec<_>>();
        return four_way(b, &mut quarters);
    }
    let (left, right) = (winner(b, &entrants[..half]), winner(b, &entrants[half..]));
    duel(b, &left, &right)
}

fn duel(b: &mut Builder, left: &Entrant, right: &Entrant) -> Entrant {
    let challenges = lut(b, [right.preferred, left.nonzero], |[preferred, nonzero]| preferred | !nonzero);
    let right_wins = lut(b, [left.preferred, challenges], |[holds, challenges]| challenges & !holds);
    let zero = b.constant(false);
    let mut pick = |left: &[Net], right: &[Net]| -> Vec<Net> {
        (0..left.len()).map(|k| mux(b, right_wins, *right.get(k).unwrap_or(&zero), left[k])).collect()
    };
    let (mut index, data) = (pick(&left.index, &right.index), pick(&left.data, &right.data));
    index.push(right_wins);
    Entrant {
        preferred: b.or(&[left.preferred, right.preferred]),
        nonzero: b.or(&[left.nonzero, right.nonzero]),
        index,
        data,
    }
}

fn four_way(b: &mut Builder, quarters: &mut [Entrant]) -> Entrant {
    let data: Vec<Vec<Net>> = quarters.iter_mut().map(|quarter| std::mem::take(&mut quarter.data)).collect();
    let (left, right) = (duel(b, &quarters[0], &quarters[1]), duel(b, &quarters[2], &quarters[3]));
    let best = duel(b, &left, &right);
    let [.., low, high] = best.index[..] else { unreachable!("two rounds give two index bits") };
    Entrant { data: (0..data[0].len()).map(|k| mux4(b, high, low, [0, 1, 2, 3].map(|q| data[q][k]))).collect(), ..best }
}
