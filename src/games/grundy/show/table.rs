//! The tables of Grundy values.

use crate::games::grundy::check::{Grundy, GrundyJob, States};
use crate::games::one_heap::solve::dense;
use crate::render::{Cell, Rows, Visit};
use crate::support::{Result, Watch};

impl GrundyJob {
    pub fn heap_rows(&self) -> Rows<'_> {
        Rows::new(&["heap", "start", "unlimited"], |_, watch, visit| {
            let values = Grundy::solve_with(&self.rule, self.max, watch)?;
            visit_all(values.rows(), self.max as f64, watch, visit)
        })
    }

    /// The sequence of this table is the triangle of values, read by rows.
    pub fn state_rows(&self) -> Rows<'_> {
        let rows = Rows::new(&["heap", "limit", "grundy"], |_, watch, visit| {
            let states = States::solve(&self.game(watch)?, watch)?;
            visit_all(states.iter(), dense::states(self.max) as f64, watch, visit)
        });
        rows.flattened([2])
    }
}

pub(crate) fn record_rows(records: Vec<(u32, u64)>) -> Rows<'static> {
    Rows::of_numbers(
        ["grundy", "heap"],
        records.into_iter().map(|(value, heap)| [value.into(), heap]),
    )
}

fn visit_all(
    rows: impl Iterator<Item = [u32; 3]>,
    total: f64,
    watch: &dyn Watch,
    visit: Visit<'_>,
) -> Result<()> {
    (0..).zip(rows).try_for_each(|(done, row)| {
        watch.round(done, total)?;
        visit(&row.map(|number| Cell::Number(number.into())))
    })
}
