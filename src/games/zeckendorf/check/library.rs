//! The library's entry points for the Zeckendorf games.

use super::solution::{Solution, solve_zeckendorf};
use super::table::table_zeckendorf;
use crate::games::zeckendorf::rules::ZeckendorfGame;
use crate::support::Result;

impl ZeckendorfGame {
    /// Solves every state, on rayon's threads.
    ///
    /// # Errors
    /// If `n` is not from 1 to 30,000, or the states would not fit in memory.
    pub fn solve(&self, n: u64) -> Result<Solution> {
        Ok(solve_zeckendorf(self.0, n, false, None, &|_| (), &|_| ())?.solution)
    }

    /// The solutions for 1 to `max`, in much less time than they take one by one.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn table(&self, max: u64) -> Result<Vec<Solution>> {
        table_zeckendorf(self.0, max, false, &|_| (), &|_| ())
    }
}
