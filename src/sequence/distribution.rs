//! A distribution on whole numbers, and its moments.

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
        let moment = |about: f64, power| {
            shares
                .iter()
                .map(|&(value, share)| share * (value as f64 - about).powi(power))
                .sum::<f64>()
        };
        let mean = moment(0.0, 1);
        let variance = moment(mean, 2);
        let skewness =
            if shares.len() > 1 { moment(mean, 3) / (variance * variance.sqrt()) } else { 0.0 };
        Self { shares, mean, variance, skewness }
    }

    /// Builds the distribution from (value, count) pairs.
    pub fn of_counts(counts: &[(u64, u64)]) -> Self {
        let all = counts.iter().map(|count| count.1).sum::<u64>() as f64;
        Self::new(counts.iter().map(|&(value, count)| (value, count as f64 / all)).collect())
    }

    /// Returns the density of the Gaussian with this mean and variance.
    pub fn gaussian(&self, at: f64) -> f64 {
        (-(at - self.mean).powi(2) / (2.0 * self.variance)).exp()
            / (std::f64::consts::TAU * self.variance).sqrt()
    }
}
