//! A measured value beside its limit.

use std::fmt;

use serde::Serialize;

use super::kind::ClaimKind;

/// A measured value beside the limit that it should tend to. A limit cannot be checked case by
/// case, so this neither holds nor fails.
#[derive(Serialize)]
pub(crate) struct Asymptote {
    pub name: String,
    pub value: f64,
    pub limit: f64,
    /// Whether the limit is a theorem, a conjecture or only observed.
    pub kind: ClaimKind,
    pub source: Option<&'static str>,
}

impl fmt::Display for Asymptote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standing = if self.kind == ClaimKind::Theorem { "proved" } else { "conjectured" };
        write!(f, "{:>9.6}  {} ({standing} limit {:.6})", self.value, self.name, self.limit)
    }
}
