//! A distribution on whole numbers, and its moments.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Distribution {
    /// The (value, probability) pairs, in ascending order of value.
    #[serde(skip)]
    pub shares: Vec<(u64, f64)>,
    pub mean: f64,
    pub variance: f64,
    /// The skewness, which is 0 for a Gaussian and where there is only one value.
    pub skewness: f64,
}

impl Distribution {
    pub fn new(shares: Vec<(u64, f64)>) -> Self {
        Self::scaled(shares, |value| value)
    }

    /// Builds the distribution in which each value has the count at that index.
    pub fn of_counts(counts: &[UBig]) -> Self {
        let all = counts.iter().sum();
        let occurring = (0..).zip(counts).filter(|(_, count)| !count.is_zero());
        Self::new(occurring.map(|(value, count)| (value, quotient(count, &all))).collect())
    }

    /// Returns the same shares with the moments of the values' logarithms, if no value is 0.
    pub fn logarithmic(&self) -> Option<Self> {
        (self.shares.first()?.0 > 0).then(|| Self::scaled(self.shares.clone(), f64::ln))
    }

    fn scaled(shares: Vec<(u64, f64)>, scale: fn(f64) -> f64) -> Self {
        let moment = |about: f64, power| {
            shares
                .iter()
                .map(|&(value, share)| share * (scale(value as f64) - about).powi(power))
                .sum::<f64>()
        };
        let mean = moment(0.0, 1);
        let variance = moment(mean, 2);
        let skewness =
            if shares.len() > 1 { moment(mean, 3) / (variance * variance.sqrt()) } else { 0.0 };
        Self { shares, mean, variance, skewness }
    }

    /// Returns the density of the Gaussian with this mean and variance.
    pub fn gaussian(&self, at: f64) -> f64 {
        (-(at - self.mean).powi(2) / (2.0 * self.variance)).exp()
            / (std::f64::consts::TAU * self.variance).sqrt()
    }
}

/// Divides two numbers of any size, even if neither fits in a float.
pub(crate) fn quotient(top: &UBig, bottom: &UBig) -> f64 {
    let excess = top.max(bottom).bit_len().saturating_sub(1000);
    (top >> excess).to_f64().value() / (bottom >> excess).to_f64().value()
}
