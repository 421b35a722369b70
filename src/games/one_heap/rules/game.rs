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

/// The most that holds of a rule. It decides the method and the theory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Class {
    Linear,
    Nondecreasing,
    /// It depends on the last take alone, and falls somewhere.
    TakeOnly,
    /// It depends on the stones left.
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
    /// After the takes 1, 2, 3, ..., and at most `max`.
    Listed(Vec<u32>),
    General,
}

impl<'a> Game<'a> {
    /// Refuses a rule in `t` alone that has a fault at any take below `max`.
    pub fn new(rule: &'a Rule, max: u64, watch: &dyn Watch) -> Result<Self> {
        Self::resume(rule, max, 1, watch, &|_| Ok(()))
    }

    /// For a rule that is known not to fall up to the take `known`. Where it must be evaluated
    /// take by take from there, `covered` is told how far that has got.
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

    /// How many heaps have a least take: all but heap 1 in misère play.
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

    /// For a rule of class [`Class::TakeOnly`], the limits after the takes 1..max.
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
