//! Proving that an expression with remainders or roundings never falls, as `t + t % 2` does not.
//!
//! With t = m s + r for a suitable period m, it is a polynomial in s for each r. It never falls
//! if each of those is at least the one before.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::polynomial::Polynomial;
use super::syntax::{Expr, Operator};

const LONGEST_PERIOD: u64 = 420;

impl Expr {
    /// Returns whether the value provably never falls as slot 0 rises from `from`.
    pub(super) fn never_falls_by_residues(&self, from: &UBig) -> bool {
        let Some(period) = self.period().filter(|&period| period > 1 && *from >= period.into())
        else {
            return false;
        };
        let at = |residue| Polynomial::with(self, &Polynomial::progression(period, residue));
        let rises = |before: Polynomial, residue| {
            let next = at(residue)?;
            before.is_at_most(&next, &(from / period)).then_some(next)
        };
        at(0).and_then(|first| (1..=period).try_fold(first, rises)).is_some()
    }

    /// Returns a common multiple of the divisors. A wrong one can only make the proof fail.
    fn period(&self) -> Option<u64> {
        let own = match self {
            Self::Binary(Operator::Divide | Operator::Remainder, operands) => match &operands[1] {
                Self::Number(divisor) => divisor.value.numerator().try_into().ok()?,
                _ => 1,
            },
            Self::Number(literal) => literal.value.denominator().try_into().ok()?,
            _ => 1,
        };
        let mut periods = self.operands().iter().map(Self::period).chain([Some(own)]);
        periods.try_fold(1, |all: u64, period| {
            let period = period.filter(|&period| period > 0)?;
            (all / all.gcd(period)).checked_mul(period).filter(|&all| all <= LONGEST_PERIOD)
        })
    }
}
