//! What is found for each state.

use serde::Serialize;

use crate::support::Outcome;

/// What is found for each state. The outcome comes with either of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quantity {
    Outcome,
    Grundy,
    Score,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StateValue {
    pub outcome: Outcome,
    /// The value of the quantity. As an outcome, P is 0 and N is 1.
    pub number: i64,
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Outcome => "outcome",
            Self::Grundy => "grundy",
            Self::Score => "score",
        }
    }
}
