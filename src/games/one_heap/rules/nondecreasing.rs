//! The kind of rule that the fast solvers and the theory need.

/// A rule of the last take alone, under which a larger take never gives a smaller limit.
pub(crate) trait Nondecreasing: Sync {
    /// The limit after `take`: at least 1, and `u64::MAX` where it would be more.
    fn limit(&self, take: u64) -> u64;

    /// The largest take whose limit is below `least_take`: 0 if there is none, and
    /// `u64::MAX` if all are.
    ///
    /// A move to a heap with that least take wins exactly when it takes no more than this.
    fn reach(&self, least_take: u64) -> u64;
}
