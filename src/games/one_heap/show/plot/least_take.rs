//! The least winning take against the heap.

use super::map::column_ends;
use crate::claim::Basis;
use crate::games::one_heap::check::heap_columns;
use crate::games::one_heap::rules::Rule;
use crate::render::plot::{Axis, BLUE, Chart, Mark, Panel, VERMILION, heap_label};
use crate::support::{Result, Watch};

pub(crate) fn least_take_chart(rule: &Rule, max: u64, watch: &dyn Watch) -> Result<Chart> {
    let x = Axis::counting("heap n (stones)", max);
    let y = Axis::logarithmic("least winning take w(n)", max);
    let mut chart = Chart::with_panels(
        format!("{}: the least winning take", rule.short_title()),
        format!(
            "Heaps 1 to {}, {}. The vertical scale is logarithmic.",
            heap_label(max),
            Basis::Search
        ),
        vec![(Panel::WHOLE, x, y)],
    );
    let columns = heap_columns(rule, 1, &column_ends(max, Panel::WHOLE.width as u64), watch)?;
    let others = columns.iter().flat_map(|column| {
        column.least_takes.iter().map(|&take| (column.last_heap as f64, take as f64))
    });
    chart.dots(0, BLUE, others);
    let starts = columns.iter().flat_map(|column| &column.losing_starts);
    chart.dots(
        0,
        VERMILION,
        starts.map(|&heap| (heap as f64, (heap - rule.misere_offset()) as f64)),
    );
    chart.explain(Mark::Dot(BLUE), "any other heap");
    chart.explain(Mark::Dot(VERMILION), "losing start: no first move wins");
    Ok(chart)
}
