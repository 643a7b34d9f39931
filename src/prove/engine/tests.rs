//! The engine against truth tables, with hints that are as likely to be wrong as right.

use super::*;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Lane r of variable k is bit k of r, so 64 lanes hold a whole truth table.
const VARIABLES: usize = 6;

fn table(logic: &Logic, bit: Bit) -> u64 {
    logic.simulate(|node| (0..64).map(|row| (row >> (node - 1) & 1) << row).sum()).lanes(bit)
}

fn some(pool: &[Bit], count: usize, random: &mut Xoshiro256PlusPlus) -> Word {
    (0..count).map(|_| pool.choose(random).unwrap().flipped(random.random())).collect()
}

/// Random terms, each checked against the truth tables of its operands.
fn terms(l: &mut Logic, random: &mut Xoshiro256PlusPlus) -> Word {
    let mut pool = [l.variables(VARIABLES), vec![Bit::TRUE]].concat();
    for _ in 0..25 {
        let [a, b, c, d] = some(&pool, 4, random).try_into().unwrap();
        let [ta, tb, tc, td] = [a, b, c, d].map(|bit| table(l, bit));
        let (term, expected) = match random.random_range(0..5) {
            0 => (l.and([a, b]), ta & tb),
            1 => (l.or([a, b, c]), ta | tb | tc),
            2 => (l.xor(a, b), ta ^ tb),
            3 => (l.mux(a, b, c), ta & tb | !ta & tc),
            _ => {
                let halves = [l.and([a, b]), l.and([!a, c]), d];
                (l.or(halves), ta & tb | !ta & tc | td)
            }
        };
        assert_eq!(table(l, term), expected);
        pool.push(term);
    }
    pool
}

#[test]
fn hints_never_change_an_answer() {
    let effort = Effort { deadline: Deadline(None), progress: &|_| {} };
    let (mut random, mut answers) = (Xoshiro256PlusPlus::seed_from_u64(1), [0, 0]);
    for _ in 0..1500 {
        let mut engine = Engine::default();
        let pool = terms(&mut engine.logic, &mut random);
        let mut some = |count| some(&pool, count, &mut random);
        let bridge = Bridge { left: some(1), right: some(1), splits: vec![some(3)], ..Bridge::default() };
        let mut results = vec![(bridge.goal(&mut engine.logic), engine.cross(&bridge, effort))];
        for _ in 0..4 {
            let (assumption, claim) = (engine.logic.and(some(2)), engine.logic.or(some(2)));
            let narrow = engine.logic.and(some(3));
            let goal = Goal::new(assumption, claim).using([some(1), some(2)]).by_cases(&[narrow]).by_cases(&some(3));
            results.push((goal.clone(), engine.decide(&goal, effort)));
        }
        for (Goal { assumption, claim, .. }, answer) in results {
            answers[usize::from(answer == Answer::Holds)] += 1;
            match answer {
                Answer::Holds => assert_eq!(table(&engine.logic, assumption) & !table(&engine.logic, claim), 0),
                Answer::Fails(found) => {
                    let values = engine.logic.evaluate(&found);
                    assert!(values.holds(assumption) && !values.holds(claim));
                }
                Answer::Unknown => panic!("there was no deadline"),
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}
