//! The functions `fib` and `zeck`. They share nothing with the theory that `verify` uses, so a
//! claim that is written with them is a check of its own.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::value::{Computed, EvalError};

/// The largest index allowed. Its Fibonacci number has about 21,000 digits.
const LAST_INDEX: usize = 100_000;

/// The Fibonacci numbers 0, 1, 1, 2, 3, ... that fit in an `i64`.
const SMALL: [i64; 93] = {
    let (mut numbers, mut index) = ([1; 93], 2);
    numbers[0] = 0;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

pub(super) fn small_fib(index: i64) -> Option<i64> {
    SMALL.get(usize::try_from(index).ok()?).copied()
}

pub(super) fn small_zeck(n: i64) -> Option<i64> {
    let (mut rest, below) = (n, SMALL.partition_point(|&term| term <= n));
    SMALL[1..below.max(1)].iter().rev().copied().find(|&term| {
        rest -= if term <= rest { term } else { 0 };
        rest == 0
    })
}

pub(super) fn fib(index: IBig) -> Computed<UBig> {
    match usize::try_from(index) {
        Ok(index @ ..=LAST_INDEX) => {
            Ok((0..index).fold((UBig::ZERO, UBig::ONE), |(a, b), _| (b.clone(), a + b)).0)
        }
        _ => Err(EvalError::FibonacciIndex),
    }
}

/// Returns the least term of the greedy sum of Fibonacci numbers that makes `n`.
pub(super) fn zeck(n: IBig) -> Computed<UBig> {
    if n < IBig::ONE {
        return Err(EvalError::NoSummand);
    }
    let (mut rest, mut term, mut next) = (n.unsigned_abs(), UBig::ONE, UBig::from(2u8));
    while next <= rest {
        (term, next) = (next.clone(), term + next);
    }
    while term != rest {
        if term < rest {
            rest -= &term;
        }
        (term, next) = (next - &term, term);
    }
    Ok(term)
}
