//! Evaluation in machine words. It gives up on an overflow or a fault, and then the exact
//! evaluator has the last word.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::fibonacci::{small_fib, small_zeck};
use super::{Expr, Function, Operator};

/// A fraction, not reduced, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Word {
    top: i64,
    bottom: i64,
}

impl Word {
    pub fn of(value: &RBig) -> Option<Self> {
        let (top, bottom) = (value.numerator().try_into(), value.denominator().try_into());
        Some(Self { top: top.ok()?, bottom: bottom.ok()? })
    }

    fn whole(top: impl Into<i64>) -> Self {
        Self { top: top.into(), bottom: 1 }
    }

    pub fn floor(self) -> i64 {
        if self.bottom == 1 { self.top } else { self.top.div_euclid(self.bottom) }
    }

    pub fn as_whole(self) -> Option<i64> {
        (self.bottom == 1 || self.top % self.bottom == 0).then(|| self.floor())
    }

    fn negated(self) -> Option<Self> {
        Some(Self { top: self.top.checked_neg()?, ..self })
    }

    /// Combines the numerators over a common denominator.
    fn combine(self, other: Self, how: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        if self.bottom == other.bottom {
            return Some(Self { top: how(self.top, other.top)?, ..self });
        }
        let top = how(self.top.checked_mul(other.bottom)?, other.top.checked_mul(self.bottom)?)?;
        Some(Self { top, bottom: self.bottom.checked_mul(other.bottom)? })
    }

    fn times(self, other: Self) -> Option<Self> {
        let top = self.top.checked_mul(other.top)?;
        Some(Self { top, bottom: self.bottom.checked_mul(other.bottom)? })
    }

    fn inverse(self) -> Option<Self> {
        let (top, bottom) = (self.bottom * self.top.signum(), self.top.checked_abs()?);
        (bottom > 0).then_some(Self { top, bottom })
    }

    fn compare(self, other: Self) -> Ordering {
        let product = |a, b| i128::from(a) * i128::from(b);
        product(self.top, other.bottom).cmp(&product(other.top, self.bottom))
    }
}

pub(super) fn remainder(a: i64, b: i64) -> Option<i64> {
    let rest = a.checked_rem(b)?;
    Some(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

pub(super) fn gcd(a: i64, b: i64) -> Option<i64> {
    if b == 0 { a.checked_abs() } else { gcd(b, a.checked_rem(b)?) }
}

pub(super) trait Argument: Copy + TryInto<i64> {}
impl Argument for u64 {}
impl Argument for i64 {}

impl Expr {
    /// Half of all nodes are leaves, and they cost no call.
    #[inline(always)]
    pub(super) fn in_words(&self, arguments: &[impl Argument]) -> Option<Word> {
        match self {
            Self::Number(literal) => literal.word,
            Self::Variable(slot, _) => arguments[*slot].try_into().ok().map(Word::whole),
            Self::Binary(operator, operands) => binary(*operator, operands, arguments),
            Self::Call(function, operands) => call(*function, operands, arguments),
        }
    }
}

fn binary(
    operator: Operator,
    [left, right]: &[Expr; 2],
    arguments: &[impl Argument],
) -> Option<Word> {
    let a = left.in_words(arguments)?;
    if operator == Operator::Or && a.top != 0 || operator == Operator::And && a.top == 0 {
        return Some(Word::whole(a.top != 0));
    }
    let b = right.in_words(arguments)?;
    match operator {
        Operator::Or | Operator::And => Some(Word::whole(b.top != 0)),
        Operator::Compare(comparison) => Some(Word::whole(comparison.holds(a.compare(b)))),
        Operator::Add => a.combine(b, i64::checked_add),
        Operator::Subtract => a.combine(b, i64::checked_sub),
        Operator::Remainder => a.combine(b, remainder),
        Operator::Multiply => a.times(b),
        Operator::Divide => a.times(b.inverse()?),
        Operator::Power => {
            let exponent = b.as_whole()?;
            let base = if exponent < 0 { a.inverse()? } else { a };
            let exponent = exponent.unsigned_abs().try_into().ok()?;
            Some(Word {
                top: base.top.checked_pow(exponent)?,
                bottom: base.bottom.checked_pow(exponent)?,
            })
        }
    }
}

fn call(function: Function, operands: &[Expr], arguments: &[impl Argument]) -> Option<Word> {
    if let Function::Fold(_) | Function::Read(_) = function {
        return None;
    }
    let first = operands[0].in_words(arguments)?;
    let fold = |how: fn(Word, Word) -> Option<Word>| {
        operands[1..].iter().try_fold(first, |a, b| how(a, b.in_words(arguments)?))
    };
    match function {
        Function::Negate => first.negated(),
        Function::Not => Some(Word::whole(first.top == 0)),
        Function::If => operands[if first.top != 0 { 1 } else { 2 }].in_words(arguments),
        Function::Min => fold(|a, b| Some(if a.compare(b).is_le() { a } else { b })),
        Function::Max => fold(|a, b| Some(if a.compare(b).is_ge() { a } else { b })),
        Function::Abs => Some(Word { top: first.top.checked_abs()?, ..first }),
        Function::Floor => Some(Word::whole(first.floor())),
        Function::Ceil => Word::whole(first.negated()?.floor()).negated(),
        Function::Isqrt => first.floor().checked_isqrt().map(Word::whole),
        Function::Gcd => fold(|a, b| gcd(a.as_whole()?, b.as_whole()?).map(Word::whole)),
        Function::Xor => fold(|a, b| Some(Word::whole(a.as_whole()? ^ b.as_whole()?))),
        Function::V2 => {
            first.as_whole().filter(|&n| n != 0).map(|n| Word::whole(n.trailing_zeros()))
        }
        Function::Fib => small_fib(first.as_whole()?).map(Word::whole),
        Function::Zeck => small_zeck(first.as_whole()?).map(Word::whole),
        Function::Pick => {
            operands[1..].get(usize::try_from(first.as_whole()?).ok()?)?.in_words(arguments)
        }
        Function::Fold(_) | Function::Read(_) => None,
    }
}
