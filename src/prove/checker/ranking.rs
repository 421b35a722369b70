//! The proof that play ends: a list of sums that every move lowers in lexicographic order.
//!
//! A sum joins the list once it is proved that no remaining move raises it or takes it below 0.
//! The moves that lower it are then done with, and those that keep it remain. Play ends if none
//! remain at last.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::automaton::Automaton;
use super::decide::Checker;
use super::explore::{Attempt, Unproved};
use super::predicate::{LinearSum, Predicate};

/// The weights of a candidate add up to at most this.
const HEAVIEST: usize = 7;
/// A variable may also rise, up to this bound.
const CEILING: i64 = 1 << 20;
/// The search ends after it has put this many candidates to the automata.
const MOST_TRIES: usize = 200;

/// Returns single variables first, as their automata are the smallest, and then heavier sums.
fn candidates(arity: usize) -> Vec<LinearSum> {
    let mut sums = Vec::from_iter((0..arity).map(|it| LinearSum::new(&[(it, 1)], 0)));
    let mut lighter = sums.clone();
    sums.extend((0..arity).map(|it| LinearSum::new(&[(it, -1)], CEILING)));
    for _ in 1..HEAVIEST {
        let mut heavier = Vec::new();
        for sum in &lighter {
            for variable in sum.terms[sum.terms.len() - 1].0..arity {
                let terms = [&sum.terms[..], &[(variable, IBig::ONE)]].concat();
                heavier.push(LinearSum { terms, constant: IBig::ZERO });
            }
        }
        let is_mixed = |sum: &&LinearSum| sum.terms.iter().any(|it| it.0 != sum.terms[0].0);
        sums.extend(heavier.iter().filter(is_mixed).cloned());
        lighter = heavier;
    }
    sums
}

impl LinearSum {
    /// Returns what a move takes off this sum, and the sum after the move plus 1.
    pub fn fall_and_rest(&self, arity: usize) -> [Self; 2] {
        let after = Vec::from_iter(self.terms.iter().map(|(it, by)| (it + arity, by.clone())));
        let terms = self.terms.iter().cloned().chain(after.iter().map(|(it, by)| (*it, -by)));
        let fall = Self { terms: terms.collect(), constant: IBig::ZERO };
        [fall, Self { terms: after, constant: &self.constant + 1 }]
    }

    fn at(&self, values: &[UBig]) -> IBig {
        self.terms.iter().map(|(it, by)| by * &values[*it]).sum::<IBig>() + &self.constant
    }
}

/// Finds and proves a ranking for moves from the first `arity` tracks to the others.
pub(super) fn prove(
    checker: &Checker,
    moves: &[Arc<Automaton>],
    arity: usize,
) -> Attempt<Vec<LinearSum>> {
    let among = |moves: &Arc<Automaton>, condition| {
        let moves = Predicate::known("moves", moves, 0..2 * arity);
        checker.automaton(&Predicate::And(vec![moves, condition]), 2 * arity)
    };
    let (candidates, mut tries) = (candidates(arity), 0);
    let (mut remaining, mut ranking) = (moves.to_vec(), Vec::new());
    'ranking: while remaining.iter().any(|moves| !moves.is_empty()) {
        // A move that spoils one candidate spoils many, and is far cheaper to try than a proof.
        let mut spoilers: Vec<Vec<UBig>> = Vec::new();
        'candidates: for sum in candidates.iter().filter(|sum| !ranking.contains(*sum)) {
            let [fall, rest] = sum.fall_and_rest(arity);
            if tries == MOST_TRIES || spoilers.iter().any(|it| fall.at(it) < IBig::ZERO) {
                continue;
            }
            tries += 1;
            let rises = LinearSum { constant: IBig::ONE, ..fall.clone() };
            let mut kept = Vec::new();
            for moves in &remaining {
                for fault in [&rises, &rest] {
                    let faulty = among(moves, Predicate::AtMostZero(fault.clone()))?;
                    if let Some(spoiler) = checker.least_accepted(&faulty)? {
                        spoilers.push(spoiler);
                        continue 'candidates;
                    }
                }
                kept.push(Arc::new(among(moves, Predicate::Zero(fall.clone()))?));
            }
            if kept != remaining {
                remaining = kept;
                ranking.push(sum.clone());
                continue 'ranking;
            }
        }
        let reason = "play may not end: no ranking was found that every move lowers";
        return Err(Unproved::Unknown(reason.into()));
    }
    Ok(ranking)
}
