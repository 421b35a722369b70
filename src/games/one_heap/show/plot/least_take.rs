//! The least winning take against the heap.

use crate::claim::Basis;
use crate::games::one_heap::check::{SolvedHeap, SolvedHeaps};
use crate::games::one_heap::rules::{Game, NO_TAKE, Rule};
use crate::render::plot::{Axis, BLUE, Chart, Mark, Panel, Scatter, VERMILION, heap_label};
use crate::support::{Result, Watch};

/// Takes below this recur so often that it pays to skip those that would add no pixel.
const COMMON: usize = 1 << 16;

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
        vec![(Panel::WHOLE, x.clone(), y.clone())],
    );
    let mut others = Scatter::new(Panel::WHOLE, &x, &y);
    let mut losing_starts = Scatter::new(Panel::WHOLE, &x, &y);
    let heaps_in_a_pixel = max / Panel::WHOLE.width as u64;
    let mut covered_until = vec![0; COMMON];
    let game = Game::new(rule, max, watch)?;
    for SolvedHeap { heap, least_take: take, losing_start } in SolvedHeaps::search(&game, watch)? {
        watch.round(heap, max as f64)?;
        if losing_start {
            losing_starts.add(heap as f64, take as f64);
            continue;
        }
        match covered_until.get_mut(take as usize) {
            Some(until) if heap < *until => continue,
            Some(until) => *until = heap + heaps_in_a_pixel,
            None if take == NO_TAKE => continue,
            None => (),
        }
        others.add(heap as f64, take as f64);
    }
    *chart.scatter(0, BLUE) = others;
    *chart.scatter(0, VERMILION) = losing_starts;
    chart.explain(Mark::Dot(BLUE), "any other heap");
    chart.explain(Mark::Dot(VERMILION), "losing start: no first move wins");
    Ok(chart)
}
