//! A rule on the heaps up to some size, with what is established about it there.

use serde::Serialize;

use super::curve::Curve;
use super::monotony::{self, Monotony, TAKES_PER_CHECK};
use super::multiplier::Multiplier;
use super::nondecreasing::Nondecreasing;
use super::rule::Rule;
use crate::support::{Result, Watch, memory, refuse, short};

/// The direct recurrence keeps each least take in 32 bits.
const LARGEST_TABLE: u64 = 4_000_000_000;

/// The class is the strongest property that a rule has. It decides the method and the theory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Class {
    Linear,
    Nondecreasing,
    /// The limit depends on the last take alone, and falls somewhere.
    TakeOnly,
    /// The limit depends on the stones left.
    General,
}

pub(crate) struct Game<'a> {
    pub rule: &'a Rule,
    pub max: u64,
    limits: Limits<'a>,
}

enum Limits<'a> {
    Linear(&'a Multiplier),
    Curve(Curve<'a>),
    /// Entry i is the limit after a take of i + 1, capped at `max`.
    Listed(Vec<u32>),
    General,
}

impl<'a> Game<'a> {
    /// Classifies the rule. One in `t` alone is refused if a take below `max` has no valid limit.
    pub fn new(rule: &'a Rule, max: u64, watch: &dyn Watch) -> Result<Self> {
        Self::resume(rule, max, 1, watch, &|_| Ok(()))
    }

    /// Does the same as [`new`](Self::new) for a rule known not to fall up to the take `known`. If
    /// it is evaluated take by take from there, `covered` is called with the take reached.
    pub fn resume(
        rule: &'a Rule,
        max: u64,
        known: u64,
        watch: &dyn Watch,
        covered: &dyn Fn(u64) -> Result<()>,
    ) -> Result<Self> {
        let last_take = max.saturating_sub(1);
        let covered = |take: u64| {
            watch.progress(take as f64 / last_take as f64);
            covered(take)
        };
        let limits = if let Some(k) = rule.as_multiplier() {
            Limits::Linear(k)
        } else if rule.uses_heap() {
            require_table(max, 4, &format!("the rule {rule} depends on n, so its search"))?;
            Limits::General
        } else if let Monotony::Falls(take) =
            monotony::establish(rule, known, &last_take.into(), u64::MAX, watch, &covered)?
        {
            // The limits, the solver's values and the theory's.
            require_table(
                max,
                12,
                &format!("the rule {rule} {}, so its search", monotony::falls(take)),
            )?;
            let mut limits = Vec::with_capacity(last_take as usize);
            for take in 1..=last_take {
                limits.push(rule.limit(take, 1)?.min(max) as u32);
                if take.is_multiple_of(TAKES_PER_CHECK) {
                    watch.round(take, max as f64)?;
                    watch.check()?;
                }
            }
            Limits::Listed(limits)
        } else {
            Limits::Curve(Curve::new(rule, last_take, watch)?)
        };
        Ok(Self { rule, max, limits })
    }

    pub fn class(&self) -> Class {
        match self.limits {
            Limits::Linear(_) => Class::Linear,
            Limits::Curve(_) => Class::Nondecreasing,
            Limits::Listed(_) => Class::TakeOnly,
            Limits::General => Class::General,
        }
    }

    /// Refuses a size at which a search could not keep every heap.
    pub fn require_table(&self) -> Result<()> {
        require_table(self.max, 4, "a search for advice")
    }

    /// Counts the heaps that have a least take: all but heap 1 in misère play.
    pub fn heaps(&self) -> u64 {
        self.max - self.rule.misere_offset()
    }

    pub fn nondecreasing(&self) -> Option<&dyn Nondecreasing> {
        match &self.limits {
            Limits::Linear(k) => Some(*k),
            Limits::Curve(curve) => Some(curve),
            _ => None,
        }
    }

    /// Returns the limits after the takes 1..max, if the rule's class is [`Class::TakeOnly`].
    pub fn listed(&self) -> Option<&[u32]> {
        match &self.limits {
            Limits::Listed(limits) => Some(limits),
            _ => None,
        }
    }
}

fn require_table(max: u64, bytes_for_a_heap: u128, search: &str) -> Result<()> {
    let job = format!("{search} keeps every one of the {} heaps", short(max));
    if max > LARGEST_TABLE {
        refuse!(TooLarge: "{job}, and can keep from 1 to {}", short(LARGEST_TABLE));
    }
    memory::require(u128::from(max) * bytes_for_a_heap, &job)
}
