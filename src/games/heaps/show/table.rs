//! The tables of several heaps.

use super::text::complements_in_words;
use crate::games::heaps::check::{AllPositions, Complements, HeapsJob};
use crate::render::Cell::{self, Number};
use crate::render::{Rows, Sequence};

impl HeapsJob {
    /// Lists the positions that are P under `limit`. Its sequence is their heaps in turn.
    pub fn lost_rows(&self, limit: Option<u32>) -> Rows<'_> {
        let columns = Vec::from_iter((1..=self.count).map(|place| format!("heap{place}")));
        let rows = Rows::new(&columns, move |_, watch, sink| {
            let all = AllPositions::new(self, watch)?;
            watch.needs(all.needs_to_list(limit, watch)?);
            let mut cells = Vec::new();
            all.lost(limit, watch, &mut |heaps| {
                cells.clear();
                cells.extend(heaps.iter().map(|&heap| Number(heap.into())));
                sink.row(&cells)
            })
        });
        rows.flattened(0..self.count)
    }
}

impl Complements {
    /// Lists every pair with its complement or, with `missing`, only the pairs that have none.
    pub fn rows(&self, missing: bool) -> Rows<'_> {
        let third = if missing { "searched" } else { "c" };
        let rows = Rows::new(&["a", "b", third], move |window, _, sink| {
            let row = |([a, b], c): ([u32; 2], Option<u32>)| match (missing, c) {
                (false, _) => sink.row(&[Number(a.into()), Number(b.into()), Cell::optional(c)]),
                (true, None) => sink.row(&[a, b, self.searched].map(|heap| Number(heap.into()))),
                (true, Some(_)) => Ok(()),
            };
            match window.second_key_first {
                true => self.by_larger_heap().try_for_each(row),
                false => self.iter().try_for_each(row),
            }
        });
        let rows = rows.with_remark(complements_in_words(self));
        if missing { rows.flattened([0, 1]) } else { rows.with_sequence(Sequence::Triangle) }
    }
}
