//! The statistics of greedy decompositions, beside the known laws.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::greedy;
use super::recurrence::{MEAN_STEP, Recurrence, gap_share, with_summands};
use crate::claim::{Asymptote, Cases, Claim, ClaimKind, Counterexample};
use crate::sequence::Distribution;
use crate::support::{Error, Result, Watch};

/// The numbers that a thread counts in one go.
const CHUNK: u64 = 1 << 16;
const STEPS: &str = "arXiv 2010.15592";

/// A request to decompose every number from 1 to `max`.
#[derive(Clone, Serialize)]
pub(crate) struct StatisticsJob {
    pub max: u64,
    pub recurrence: Recurrence,
}

#[derive(Serialize)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    pub job: StatisticsJob,
    /// The distribution of the number of summands.
    #[serde(flatten)]
    pub distribution: Distribution,
    pub summands: Vec<ValueCount>,
    /// How often each gap occurs between the indices of neighbouring summands.
    pub gaps: Vec<ValueCount>,
    pub claims: Vec<Claim>,
    pub figures: Vec<Asymptote>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct ValueCount {
    pub value: u64,
    pub count: u64,
}

#[derive(Default)]
pub(crate) struct SummandTally {
    /// The counts of numbers, keyed by the index of the largest term and the number of summands.
    pub summands: BTreeMap<(usize, u64), u64>,
    gaps: BTreeMap<u64, u64>,
    rises: Cases,
    falls: Cases,
}

/// The properties of one decomposition that the laws are checked on.
#[derive(Clone, Copy, Default)]
pub(crate) struct SumShape {
    pub summands: u64,
    /// A mask of which of the first 64 terms the decomposition uses.
    pub used: u64,
}

impl SummandTally {
    /// Counts the numbers from `first` to `last`, which share their largest term.
    fn of(terms: &[u64], first: u64, last: u64, is_fibonacci: bool) -> Self {
        let (mut tally, mut summands, mut gaps) =
            (Self::default(), Vec::new(), vec![0; terms.len()]);
        let mut before = SumShape::default();
        for n in first - 1..=last {
            let (mut shape, mut above, counts) = (SumShape::default(), None, u64::from(n >= first));
            for (index, copies) in greedy::digits(terms, n) {
                shape.summands += copies;
                shape.used |= 1u64.unbounded_shl(index as u32);
                gaps[0] += counts * (copies - 1);
                above.replace(index).iter().for_each(|above| gaps[above - index] += counts);
            }
            if n >= first {
                summands.resize(summands.len().max(shape.summands as usize + 1), 0);
                summands[shape.summands as usize] += 1;
                if is_fibonacci {
                    tally.step(n - 1, before, shape);
                }
            }
            before = shape;
        }
        let largest = terms.partition_point(|&term| term <= first) - 1;
        let occurring = |counts: Vec<u64>| (0..).zip(counts).filter(|&(_, count)| count > 0);
        tally.summands =
            occurring(summands).map(|(summands, count)| ((largest, summands), count)).collect();
        tally.gaps = occurring(gaps).collect();
        tally
    }

    /// Checks the step from the Zeckendorf decomposition of n to that of n + 1.
    #[inline]
    pub fn step(&mut self, n: u64, before: SumShape, after: SumShape) {
        let wrong = || {
            Counterexample::of([
                ("n", Some(n)),
                ("summands", Some(before.summands)),
                ("next", Some(after.summands)),
            ])
        };
        self.rises.check((after.summands > before.summands) == (after.used & 1 == 1), wrong);
        let carries = [0b101, 0b1010].into_iter().any(|pair| before.used & pair == pair);
        self.falls.check((after.summands < before.summands) == carries, wrong);
    }

    fn merge(mut self, other: Self) -> Self {
        other
            .summands
            .into_iter()
            .for_each(|(key, count)| *self.summands.entry(key).or_default() += count);
        other.gaps.into_iter().for_each(|(gap, count)| *self.gaps.entry(gap).or_default() += count);
        self.rises.merge(other.rises);
        self.falls.merge(other.falls);
        self
    }

    /// Returns the (summands, count) of the numbers whose largest term has this index.
    fn interval(&self, largest: usize) -> Vec<(u64, u64)> {
        self.summands
            .range((largest, 0)..(largest + 1, 0))
            .map(|(key, &count)| (key.1, count))
            .collect()
    }

    /// Builds the claims on Fibonacci's recurrence, given `complete` full intervals between terms.
    pub fn claims(self, complete: usize) -> Vec<Claim> {
        let mut binomial = Cases::default();
        for largest in 0..complete {
            for summands in 1..=largest as u64 + 1 {
                let found = self.summands.get(&(largest, summands)).copied().unwrap_or(0);
                let expected = with_summands(largest as u64 + 1, summands);
                let values = [
                    ("n", largest as u64 + 1),
                    ("summands", summands),
                    ("found", found),
                    ("theory", expected),
                ];
                binomial.check(found == expected, || {
                    Counterexample::of(values.map(|(name, value)| (name, Some(value))))
                });
            }
        }
        let claims = [
            binomial.claim(
                "C(n-1-j, j) numbers from F(n) to below F(n+1) have j+1 summands",
                ClaimKind::Theorem,
                None,
            ),
            self.rises.claim(
                "Z(n+1) > Z(n) exactly when n+1 has the summand 1",
                ClaimKind::Theorem,
                Some(STEPS),
            ),
            self.falls.claim(
                "Z(n+1) < Z(n) exactly when n has the summands 1 and 3, or 2 and 5",
                ClaimKind::Theorem,
                Some(STEPS),
            ),
        ];
        claims.into_iter().flatten().collect()
    }
}

pub(crate) fn decomposition_statistics(
    job: &StatisticsJob,
    watch: &dyn Watch,
) -> Result<Statistics> {
    let StatisticsJob { max, ref recurrence } = *job;
    let terms = recurrence
        .terms(&(max + 1).into(), watch)?
        .into_iter()
        .map(|term| u64::try_from(term).map_err(Error::new));
    let (terms, is_fibonacci, done) =
        (terms.collect::<Result<Vec<u64>>>()?, recurrence.is_fibonacci(), AtomicU64::new(0));
    let ends = terms.iter().skip(1).map(|next| next - 1).chain([max]);
    let intervals =
        Vec::from_iter(terms.iter().copied().zip(ends).filter(|(first, last)| first <= last));
    let chunks = intervals.into_par_iter().flat_map(|(first, last)| {
        (0..(last - first) / CHUNK + 1)
            .into_par_iter()
            .map(move |chunk| first + chunk * CHUNK)
            .map(move |from| (from, last.min(from + CHUNK - 1)))
    });
    let count = |(first, last): (u64, u64)| {
        watch.report(done.fetch_add(last - first + 1, Ordering::Relaxed) as f64 / max as f64)?;
        Result::<_>::Ok(SummandTally::of(&terms, first, last, is_fibonacci))
    };
    let tally = chunks.map(count).try_reduce(SummandTally::default, |a, b| Ok(a.merge(b)))?;

    let mut by_summands = BTreeMap::new();
    tally.summands.iter().for_each(|(key, count)| *by_summands.entry(key.1).or_default() += count);
    let listed = |counts: &BTreeMap<u64, u64>| {
        Vec::from_iter(counts.iter().map(|(&value, &count)| ValueCount { value, count }))
    };
    let complete = terms.len() - 1;
    Ok(Statistics {
        job: job.clone(),
        summands: listed(&by_summands),
        distribution: Distribution::of_counts(&Vec::from_iter(by_summands)),
        gaps: listed(&tally.gaps),
        figures: if is_fibonacci { figures(&tally, complete) } else { Vec::new() },
        claims: if is_fibonacci { tally.claims(complete) } else { Vec::new() },
    })
}

fn figures(tally: &SummandTally, complete: usize) -> Vec<Asymptote> {
    let figure = |name, value, limit, source| Asymptote {
        name,
        value,
        limit,
        is_rough: false,
        kind: ClaimKind::Theorem,
        source,
    };
    let mut figures = Vec::new();
    if complete >= 2 {
        let [before, last] =
            [2, 1].map(|back| Distribution::of_counts(&tally.interval(complete - back)));
        let interval = format!("from F({complete}) to below F({})", complete + 1);
        let name = format!("rise in the mean summands {interval}");
        figures.push(figure(name, last.mean - before.mean, MEAN_STEP, Some("Lekkerkerker")));
        figures.push(figure(
            format!("skewness of the summands {interval}"),
            last.skewness,
            0.0,
            None,
        ));
    }
    let gaps = Distribution::of_counts(&Vec::from_iter(tally.gaps.clone()));
    for &(gap, share) in gaps.shares.iter().take(4) {
        figures.push(figure(format!("share of the gap {gap}"), share, gap_share(gap as u32), None));
    }
    figures
}
