//! The terms of a positive linear recurrence, and the laws of Zeckendorf's summands.

use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::support::{Error, Meter, Result, Watch, abridged, memory, number, refuse};

const MOST_COEFFICIENTS: usize = 1000;
const LARGEST_COEFFICIENT: u64 = 1_000_000;
const MOST_BYTES: u128 = 2_000_000_000;

pub(crate) const PHI: f64 = 1.618_033_988_749_895;
/// Lekkerkerker's rise in the mean number of summands, from one Fibonacci number to the next.
pub(crate) const MEAN_STEP: f64 = 1.0 / (PHI * PHI + 1.0);

/// H(1) = 1, and H(n+1) = c1 H(n) + c2 H(n-1) + ..., plus 1 while not every coefficient has a term.
#[derive(Clone, serde::Serialize)]
pub(crate) struct Recurrence(Vec<u64>);

impl Recurrence {
    pub fn is_fibonacci(&self) -> bool {
        self.0 == [1, 1]
    }

    /// Returns whether the greedy sum is known to be the literature's legal decomposition.
    pub fn greedy_is_legal(&self) -> bool {
        self.0.is_sorted_by(|a, b| a >= b)
    }

    pub fn terms(&self, max: &UBig, watch: &dyn Watch) -> Result<Vec<UBig>> {
        let (mut terms, mut next, mut meter) = (Vec::new(), UBig::ONE, Meter::default());
        while next <= *max {
            watch.report((next.bit_len() as f64 / max.bit_len() as f64).powi(2))?;
            let job = || format!("the recurrence has too many terms up to {}", abridged(max));
            meter.grow(size_of::<UBig>() + next.bit_len() / 7, job)?;
            if meter.held() > MOST_BYTES {
                refuse!(TooLarge: "{}: they fill over {}", job(), memory::readable(meter.held()));
            }
            terms.push(next);
            let products = self.0.iter().zip(terms.iter().rev()).filter(|(c, _)| **c > 0);
            next = products.map(|(&c, term)| term * c).sum::<UBig>()
                + u8::from(terms.len() < self.0.len());
        }
        Ok(terms)
    }
}

impl FromStr for Recurrence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let each = text.split(',').map(|c| number::whole_in(c, 0..=LARGEST_COEFFICIENT));
        match each.collect::<Result<Vec<_>>>()? {
            all if all.len() > MOST_COEFFICIENTS => refuse!("give at most 1,000 coefficients"),
            all if all == [1] => refuse!("the recurrence 1 never grows"),
            all if all[0] == 0 || all[all.len() - 1] == 0 => {
                refuse!("the first and the last coefficient must be above 0")
            }
            all => Ok(Self(all)),
        }
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(u64::to_string)).join(","))
    }
}

/// Counts the numbers in F(n)..F(n+1) with this many summands: C(n - summands, summands - 1).
pub(crate) fn with_summands(n: u64, summands: u64) -> u64 {
    let Some((from, chosen)) = n.checked_sub(summands).zip(summands.checked_sub(1)) else {
        return 0;
    };
    let step = |ways: u128, i: u64| ways * u128::from(from.saturating_sub(i)) / u128::from(i + 1);
    (0..chosen).fold(1, step) as u64
}

/// Returns the limiting share of a gap between the indices of neighbouring summands.
pub(crate) fn gap_share(gap: u32) -> f64 {
    if gap < 2 { 0.0 } else { PHI.powi(-(gap as i32)) }
}

impl Recurrence {
    /// Returns the name of its decompositions, for a heading.
    pub fn title(&self) -> String {
        match self.is_fibonacci() {
            true => "Zeckendorf decompositions".into(),
            false => format!("Greedy decompositions for {self}"),
        }
    }
}
