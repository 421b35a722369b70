//! Answers can come from a search or from the theorem, and say which.

use std::fmt;

use dashu_int::UBig;
use serde::Serialize;

use super::verify::LARGEST_MAX;
use crate::error::{Result, refuse};
use crate::rule::number::{abridged, short};
use crate::rule::{Rule, why_not_nondecreasing};

/// Up to here a search feels instant, so it is preferred.
const QUICK_SEARCH: u64 = 10_000_000;
/// The takes that may be evaluated to show that the theorem applies: a second or two.
pub(super) const EFFORT: u64 = 100_000_000;

/// How a result is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Basis {
    Search,
    Theorem,
}

impl Basis {
    /// The basis for a question that needs the heaps up to `heap`, which is not 0.
    pub fn choose(wanted: Option<Self>, rule: &Rule, heap: &UBig) -> Result<Self> {
        Self::prefer(Self::usual(heap), wanted, rule, heap)
    }

    pub fn usual(heap: &UBig) -> Self {
        if *heap <= QUICK_SEARCH.into() { Self::Search } else { Self::Theorem }
    }

    /// Like [`choose`](Self::choose), with `preferred` where both would do.
    pub fn prefer(preferred: Self, wanted: Option<Self>, rule: &Rule, heap: &UBig) -> Result<Self> {
        let searchable = *heap <= LARGEST_MAX.into();
        if wanted.unwrap_or(preferred) == Self::Theorem {
            let Some(why) = why_not_nondecreasing(rule, heap, EFFORT)? else {
                return Ok(Self::Theorem);
            };
            if wanted.is_some() || !searchable {
                let search = if searchable { "" } else { ", and it is too large to search" };
                let heap = abridged(heap);
                refuse!(
                    "Schwenk's theorem does not cover heap {heap}, as the rule {rule} {why}{search}"
                );
            }
        }
        if !searchable {
            let largest = short(LARGEST_MAX);
            refuse!("a search covers heaps from 1 to {largest}; only the theorem goes further");
        }
        Ok(Self::Search)
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Search => "computed exhaustively",
            Self::Theorem => "derived from Schwenk's theorem",
        })
    }
}
