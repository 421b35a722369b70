//! One verification for each multiplier of a range.

use std::sync::atomic::{AtomicU64, Ordering};

use dashu_ratio::RBig;
use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

use super::shard::Shard;
use super::verify::Verify;
use crate::games::one_heap::rules::{Multiplier, Rule};
use crate::sequence::{FittedRecurrence, Pattern};
use crate::support::{Result, Watch, grouped, number, refuse};

const MOST_MULTIPLIERS: u32 = 100_000;
/// Progress is added up in integers, and one complete run counts this much.
const WHOLE: f64 = 1e12;

/// A scan verifies the heaps up to `max` for each multiplier from `first` to `last`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scan {
    pub max: u64,
    pub first: Multiplier,
    pub last: Multiplier,
    /// The multipliers are this far apart, written as a fraction above 0.
    pub step: String,
}

impl Scan {
    /// Builds a scan that ends on the last step at or below `last`.
    pub fn new(max: u64, first: &Multiplier, last: &Multiplier, step: &RBig) -> Result<Self> {
        let asked = Self { max, first: first.clone(), last: last.clone(), step: step.to_string() };
        let count = asked.steps()?.1;
        let last = asked.nth(step, count - 1);
        Ok(Self { last, ..asked })
    }

    /// Returns the step and the number of multipliers.
    fn steps(&self) -> Result<(RBig, u32)> {
        let (first, last, step) = (&self.first, &self.last, scan_step(&self.step)?);
        if last.exact() < first.exact() {
            refuse!("the range {first}..{last} is empty; write the smaller multiplier first");
        }
        let count = ((last.exact() - first.exact()) / &step).floor() + 1u8;
        match u32::try_from(&count) {
            Ok(count @ ..=MOST_MULTIPLIERS) => Ok((step, count)),
            _ => {
                refuse!(TooLarge: "a scan takes at most {} multipliers; take a larger step or a shorter range",
                    grouped(MOST_MULTIPLIERS)
                )
            }
        }
    }

    fn nth(&self, step: &RBig, index: u32) -> Multiplier {
        Multiplier::new(self.first.exact() + step * RBig::from(index))
            .expect("a number between two multipliers is one")
    }

    /// Returns a shard's multipliers. Shards take them in turn, as a larger one takes longer.
    pub fn multipliers(&self, shard: Shard) -> Result<Vec<Multiplier>> {
        let (step, count) = self.steps()?;
        let indices = (shard.index as u32 - 1..count).step_by(shard.count as usize);
        Ok(indices.map(|index| self.nth(&step, index)).collect())
    }

    /// Calls `solve` in parallel with the verification of each multiplier and its index.
    pub fn run(
        &self,
        multipliers: &[Multiplier],
        watch: &dyn Watch,
        solve: impl Fn(usize, Verify<'_>) -> Result<Scanned> + Sync,
    ) -> Result<Vec<Scanned>> {
        let all_done = AtomicU64::new(0);
        let scan = |(place, k): (usize, &Multiplier)| {
            let own_done = AtomicU64::new(0);
            let add = |share: f64| {
                let done = (share * WHOLE) as u64;
                let fresh = done.saturating_sub(own_done.fetch_max(done, Ordering::Relaxed));
                let done = all_done.fetch_add(fresh, Ordering::Relaxed) + fresh;
                watch.progress(done as f64 / WHOLE / multipliers.len() as f64);
            };
            let rule = Rule::linear(k.clone());
            solve(place, Verify::new(&rule, self.max).watch(&watch.part(add))).inspect(|_| add(1.0))
        };
        multipliers.par_iter().enumerate().with_max_len(1).map(scan).collect()
    }

    /// Builds the report and notes each failure. `rows` are those of `shard`, or of the whole scan.
    pub fn report(
        &self,
        shard: Option<Shard>,
        rows: Vec<Scanned>,
        watch: &dyn Watch,
    ) -> ScanReport {
        for Scanned { k, failure, .. } in &rows {
            failure.iter().for_each(|why| watch.note(&format!("k = {k}: {why}")));
        }
        ScanReport { scan: self.clone(), shard, multipliers: rows }
    }
}

pub(crate) fn scan_step(text: &str) -> Result<RBig> {
    match number::fraction(text)? {
        step if step.is_zero() => refuse!("the step must be above 0"),
        step => Ok(step),
    }
}

/// A scan keeps this much of one multiplier's report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scanned {
    pub k: Multiplier,
    pub losing_starts: usize,
    pub recurrence: Option<FittedRecurrence>,
    pub mismatches: u64,
    /// This describes the first check that failed, if any did.
    pub failure: Option<String>,
}

impl Scanned {
    /// Runs `verify`, which must be set up for the multiplier `k`, and keeps its summary.
    pub fn solve(k: &Multiplier, verify: &Verify<'_>) -> Result<Self> {
        let report = verify.run()?;
        Ok(Self {
            k: k.clone(),
            losing_starts: report.losing_starts.len(),
            recurrence: report.recurrence.fitted().cloned(),
            mismatches: report.mismatches.unwrap_or(0),
            failure: report.claims.iter().find(|claim| !claim.holds()).map(ToString::to_string),
        })
    }
}

#[derive(Serialize)]
pub(crate) struct ScanReport {
    #[serde(flatten)]
    pub scan: Scan,
    #[serde(flatten)]
    shard: Option<Shard>,
    #[serde(serialize_with = "as_reported")]
    pub multipliers: Vec<Scanned>,
}

/// Writes rows with a report's keys, which differ from those of saved work. Both are released.
fn as_reported<S: Serializer>(rows: &[Scanned], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct ReportedMultiplier<'a> {
        k: &'a Multiplier,
        losing_starts: usize,
        mismatches: u64,
        holds: bool,
        recurrence: Pattern,
    }
    serializer.collect_seq(rows.iter().map(|row| ReportedMultiplier {
        k: &row.k,
        losing_starts: row.losing_starts,
        mismatches: row.mismatches,
        holds: row.failure.is_none(),
        recurrence: row.recurrence.clone().map_or(Pattern::NotEnoughTerms, Pattern::Fitted),
    }))
}
