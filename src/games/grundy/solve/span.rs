//! The unit in which a solver hands out Grundy values.

use std::ops::Range;

/// All the limits under which a heap has one value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    pub heap: u32,
    pub value: u32,
    /// Not empty, and within `1..=heap`.
    pub limits: Range<u32>,
}
