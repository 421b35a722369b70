//! Sparse linear systems, solved exactly.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::support::{Meter, Result, Watch};

/// The sum of each unknown times its coefficient equals `constant`.
#[derive(Default)]
pub(super) struct SparseEquation {
    pub coefficients: BTreeMap<usize, IBig>,
    pub constant: RBig,
}

impl SparseEquation {
    /// Uses `pivot`, the equation of `unknown`, to remove that unknown from this one. Dividing by
    /// the common factor then keeps the coefficients whole and small.
    fn eliminate(&mut self, unknown: usize, pivot: &Self) {
        let factor = self.coefficients.remove(&unknown).unwrap_or_default();
        let scale = &pivot.coefficients[&unknown];
        self.coefficients.values_mut().for_each(|own| *own *= scale);
        for (other, coefficient) in pivot.coefficients.iter().filter(|it| *it.0 != unknown) {
            *self.coefficients.entry(*other).or_default() -= coefficient * &factor;
        }
        let nonzero = self.coefficients.values().filter(|it| !it.is_zero());
        let common = nonzero.fold(UBig::ZERO, |common, it| common.gcd(it));
        self.coefficients.values_mut().for_each(|own| *own /= &common);
        self.constant = (&self.constant * scale - &pivot.constant * factor) / common;
    }

    fn bytes(&self) -> usize {
        self.coefficients.values().map(|it| 64 + it.bit_len() / 7).sum()
    }
}

/// Solves equations of which the i-th holds the i-th unknown. That is its pivot, so no principal
/// minor may be 0, as none is for a chain of chance that surely ends.
///
/// The shortest equation goes first, which keeps the others short too.
pub(super) fn solve_exactly(mut all: Vec<SparseEquation>, watch: &dyn Watch) -> Result<Vec<RBig>> {
    let mut holders = vec![BTreeSet::new(); all.len()];
    for (place, equation) in all.iter().enumerate() {
        equation.coefficients.keys().for_each(|&unknown| _ = holders[unknown].insert(place));
    }
    let mut waiting = BTreeSet::from_iter(all.iter().map(|it| it.coefficients.len()).zip(0..));
    let (mut pivots, mut meter) = (Vec::new(), Meter::default());
    while let Some((_, unknown)) = waiting.pop_first() {
        let pivot = std::mem::take(&mut all[unknown]);
        pivot.coefficients.keys().for_each(|&other| _ = holders[other].remove(&unknown));
        for place in std::mem::take(&mut holders[unknown]) {
            watch.report(pivots.len() as f64 / all.len() as f64)?;
            let equation = &mut all[place];
            let before = equation.bytes();
            waiting.remove(&(equation.coefficients.len(), place));
            equation.eliminate(unknown, &pivot);
            waiting.insert((equation.coefficients.len(), place));
            equation.coefficients.keys().for_each(|&other| _ = holders[other].insert(place));
            let job = || "the equations of a cycle are solved exactly".into();
            meter.grow(equation.bytes().saturating_sub(before), job)?;
        }
        pivots.push((unknown, pivot));
    }
    let mut values = vec![RBig::ZERO; all.len()];
    for (unknown, SparseEquation { coefficients, constant }) in pivots.into_iter().rev() {
        watch.check()?;
        let rest =
            coefficients.iter().fold(constant, |rest, (&other, it)| rest - &values[other] * it);
        values[unknown] = rest / &coefficients[&unknown];
    }
    Ok(values)
}
