//! Lower bounds on a rule that falls or uses `n`. They follow from its form, and nothing is sampled.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, SquareRoot};

use super::rule::{Rule, RuleForm};
use crate::expr::Expr;
use crate::support::{Result, Watch};

/// Bounds cover at least this many heaps, as growth does not show on fewer.
const FEWEST_HEAPS: u64 = 1024;
/// The takes are cut into at most this many ranges, and one more for each bit of the largest.
const MOST_RANGES: usize = 1000;

/// A rule has bounds if it has a valid limit for every take and heap in range, and if its lower
/// bound grows with the take.
#[derive(Clone)]
pub(crate) struct Bounds<'a> {
    expr: &'a Expr,
    uses_heap: bool,
    /// The bounds hold for the heaps up to this one, and the takes below it.
    max: UBig,
}

impl<'a> Bounds<'a> {
    /// Returns the bounds for the heaps up to `max`, if the rule's form shows them.
    pub fn establish(rule: &'a Rule, max: &UBig, watch: &dyn Watch) -> Result<Option<Self>> {
        let RuleForm::Expression(expr) = &rule.form else { return Ok(None) };
        let max = max.clone().max(FEWEST_HEAPS.into());
        let bounds = Self { expr, uses_heap: rule.uses_heap(), max };
        let applies = bounds.grows_from(&(&bounds.max / 2u8)) && bounds.has_no_fault(watch)?;
        Ok(applies.then_some(bounds))
    }

    /// Returns the largest take that the bounds cover.
    pub fn last_take(&self) -> UBig {
        &self.max - 1u8
    }

    /// Returns a number that no limit is below, from the first to the last of these `takes` and of
    /// these `heaps`.
    pub fn lowest(&self, takes: [&UBig; 2], heaps: [&UBig; 2]) -> UBig {
        self.shown_lowest(takes, heaps).unwrap_or(UBig::ONE).max(UBig::ONE)
    }

    /// Returns a period in `n` of the limits for these `takes` and `heaps`, if the form shows one.
    pub(super) fn period(&self, takes: [&UBig; 2], heaps: [&UBig; 2]) -> Option<u64> {
        if self.uses_heap { self.expr.period_within(1, &[takes, heaps]) } else { Some(1) }
    }

    /// Says whether one bound that grows holds for every heap. Under `min(2t, n)`, none does.
    pub fn is_steady(&self) -> bool {
        self.grows_from(&UBig::ONE)
    }

    /// Says whether the bound for all the heaps from `first` on is higher for the largest takes
    /// than for those near their square root.
    fn grows_from(&self, first: &UBig) -> bool {
        let near = |take: UBig| self.lowest([&take, &(&take + &take / 16u8)], [first, &self.max]);
        near(&self.max / 2u8) > near(self.max.sqrt())
    }

    fn shown_lowest(&self, takes: [&UBig; 2], heaps: [&UBig; 2]) -> Option<UBig> {
        let one = UBig::ONE;
        self.expr.lowest(&[takes, if self.uses_heap { heaps } else { [&one; 2] }])
    }

    /// Covers the takes with ranges in which every limit is at least 1. A range in which that is
    /// not shown is cut in two, as shorter ranges have tighter bounds.
    fn has_no_fault(&self, watch: &dyn Watch) -> Result<bool> {
        let mut ranges = vec![[UBig::ONE, self.last_take()]];
        for _ in 0..2 * (MOST_RANGES + self.max.bit_len()) {
            watch.check()?;
            let Some([first, last]) = ranges.pop() else { return Ok(true) };
            if self.shown_lowest([&first, &last], [&UBig::ONE, &self.max]) >= Some(UBig::ONE) {
                continue;
            }
            if first == last {
                break;
            }
            let middle = match (last.bit_len() - first.bit_len()) / 2 {
                0 => (&first + &last) / 2u8,
                bits => &first << bits,
            };
            ranges.extend([[&middle + 1u8, last], [first, middle]]);
        }
        Ok(false)
    }
}
