//! The library's entry points for the Zeckendorf games.

use super::solution::{Solution, solve_zeckendorf};
use super::table::table_zeckendorf;
use crate::games::zeckendorf::rules::ZeckendorfGame;
use crate::support::{Result, Watch};

impl ZeckendorfGame {
    /// Solves every state, on rayon's threads.
    ///
    /// # Errors
    /// If `n` is not from 1 to 30,000, or the states would not fit in memory.
    pub fn solve(&self, n: u64) -> Result<Solution> {
        self.solve_with(n, &())
    }

    /// Does the same as [`solve`](Self::solve), while `watch` follows the work.
    ///
    /// # Errors
    /// As for `solve`, and if `watch` cancels the job.
    pub fn solve_with(&self, n: u64, watch: &dyn Watch) -> Result<Solution> {
        Ok(solve_zeckendorf(self.0, n, false, None, watch)?.solution)
    }

    /// The solutions for 1 to `max`, in much less time than they take one by one.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn table(&self, max: u64) -> Result<Vec<Solution>> {
        self.table_with(max, &())
    }

    /// Does the same as [`table`](Self::table), while `watch` follows the work.
    ///
    /// # Errors
    /// As for `table`, and if `watch` cancels the job.
    pub fn table_with(&self, max: u64, watch: &dyn Watch) -> Result<Vec<Solution>> {
        table_zeckendorf(self.0, max, false, watch)
    }
}
