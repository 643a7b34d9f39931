//! Choosing among words: the first that is preferred, else the first that is not empty, else the last.

use super::logic::{lut, mux, mux4};
use crate::netlist::{Builder, Net};

/// Among more entrants than this, the LUTs that [`four_way`] saves outweigh the level that it loses.
const LARGE_FIELD: usize = 8;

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

pub(super) fn winner(b: &mut Builder, mut entrants: Vec<Entrant>) -> Entrant {
    let in_fours = entrants.len() > LARGE_FIELD;
    while entrants.len() > 1 {
        let heat = |heat: &[Entrant]| match heat {
            [first, second, third, fourth] if in_fours => four_way(b, [first, second, third, fourth]),
            _ => duels(b, heat),
        };
        entrants = entrants.chunks(4).map(heat).collect();
    }
    entrants.remove(0)
}

/// Two rounds among at most four. A match costs one LUT a bit and one level: that LUT decides it too.
fn duels(b: &mut Builder, heat: &[Entrant]) -> Entrant {
    let finalists: Vec<Entrant> = heat.chunks(2).map(|pair| duel(b, pair)).collect();
    duel(b, &finalists)
}

fn duel(b: &mut Builder, pair: &[Entrant]) -> Entrant {
    let [left, right] = pair else {
        let mut alone = pair[0].clone();
        alone.index.push(b.constant(false));
        return alone;
    };
    let challenges = lut(b, [right.preferred, left.nonzero], |[preferred, nonzero]| preferred | !nonzero);
    let right_wins = lut(b, [left.preferred, challenges], |[holds, challenges]| challenges & !holds);
    combined(b, pair, &[right_wins], |b, bits| mux(b, right_wins, bits[1], bits[0]))
}

/// Two LUTs a bit, where three duels take three, but one level more.
fn four_way(b: &mut Builder, heat: [&Entrant; 4]) -> Entrant {
    let [p0, p1, p2, p3] = heat.map(|entrant| entrant.preferred);
    let [n0, n1, n2, _] = heat.map(|entrant| entrant.nonzero);
    let high_falls_back = lut(b, [n0, n1], |[n0, n1]| !n0 & !n1);
    let low_falls_back = lut(b, [n0, n1, n2], |[n0, n1, n2]| !n0 & (n1 | !n2));
    let (high_last, low_last) = (b.or(&[p3, high_falls_back]), b.or(&[p3, low_falls_back]));
    let high = lut(b, [p0, p1, p2, high_last], |[p0, p1, p2, last]| !p0 & !p1 & (p2 | last));
    let low = lut(b, [p0, p1, p2, low_last], |[p0, p1, p2, last]| !p0 & (p1 | !p2 & last));
    combined(b, &heat.map(Entrant::clone), &[low, high], |b, bits| mux4(b, high, low, bits))
}

/// The winner of `heat`, whose place in it is `place`. `pick` chooses its bit from one of each entrant.
fn combined(b: &mut Builder, heat: &[Entrant], place: &[Net], pick: impl Fn(&mut Builder, &[Net]) -> Net) -> Entrant {
    let of_each = |field: &dyn Fn(&Entrant) -> Net| heat.iter().map(field).collect::<Vec<Net>>();
    let index = (0..heat[0].index.len()).map(|k| pick(b, &of_each(&|entrant| entrant.index[k])));
    Entrant {
        index: index.chain(place.iter().copied()).collect(),
        preferred: b.or(&of_each(&|entrant| entrant.preferred)),
        nonzero: b.or(&of_each(&|entrant| entrant.nonzero)),
        data: (0..heat[0].data.len()).map(|k| pick(b, &of_each(&|entrant| entrant.data[k]))).collect(),
    }
}
