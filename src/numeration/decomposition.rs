//! The greedy decomposition of one number, with its repeats written out.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use serde::Serialize;

use super::greedy;
use super::recurrence::Recurrence;
use crate::support::{Error, JsonInt, Meter, Result, Watch, grouped, refuse};

/// The most digits in a decomposition, which needs a limit as repeated terms are written out.
const MOST_DIGITS: u128 = 2_000_000_000;
const MOST_TERMS: u128 = 10_000_000;

#[derive(Serialize)]
pub(crate) struct Decomposition {
    pub n: JsonInt,
    pub recurrence: Recurrence,
    /// The summands, largest first.
    pub terms: Vec<JsonInt>,
    /// Whether this is the legal decomposition, or `None` if that is not known.
    pub legal: Option<bool>,
}

pub(crate) fn decompose(
    n: &UBig,
    recurrence: &Recurrence,
    watch: &dyn Watch,
) -> Result<Decomposition> {
    let (all, mut terms, mut digits) = (recurrence.terms(n, watch)?, Vec::new(), 0);
    let mut meter = Meter::default();
    for (term, copies, _) in greedy::steps(&all, n.clone()) {
        watch.check()?;
        let copies = usize::try_from(copies).map_err(Error::new)?;
        digits += (copies * term.bit_len() / 3) as u128;
        if digits > MOST_DIGITS || (terms.len() + copies) as u128 > MOST_TERMS {
            refuse!(TooLarge: "the decomposition has over {} terms or {} digits",
                grouped(MOST_TERMS),
                grouped(MOST_DIGITS)
            );
        }
        let bytes = copies * (2 * size_of::<JsonInt>() + term.bit_len() / 7);
        meter.grow(bytes, || "every term of the decomposition is kept".into())?;
        terms.extend(std::iter::repeat_n(JsonInt(term.clone()), copies));
    }
    Ok(Decomposition {
        n: JsonInt(n.clone()),
        recurrence: recurrence.clone(),
        terms,
        legal: recurrence.greedy_is_legal().then_some(true),
    })
}
