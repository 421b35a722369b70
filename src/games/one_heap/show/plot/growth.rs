//! How fast the losing starts grow.

use crate::claim::Basis;
use crate::games::one_heap::check::losing_starts;
use crate::games::one_heap::rules::Rule;
use crate::render::plot::{Axis, BLUE, Chart, Mark, VERMILION, heap_label};
use crate::support::{Error, Result, Watch, refuse};

const MOST_STARTS: usize = 50_000_000;

/// Finds the losing starts up to `max`, and draws them.
pub(crate) fn solve_growth_chart(
    rule: &Rule,
    max: u64,
    basis: Basis,
    watch: &dyn Watch,
) -> Result<Chart> {
    let starts = losing_starts(rule, &max.into(), basis, watch)?.take(MOST_STARTS + 1);
    let starts = starts.map(|heap| u64::try_from(heap?).map_err(Error::new));
    let starts: Vec<u64> = starts.collect::<Result<_>>()?;
    if starts.len() > MOST_STARTS {
        refuse!(TooLarge: "there are too many losing starts to draw; ask for fewer heaps");
    }
    Ok(growth_chart(rule, max, &starts, basis))
}

pub(crate) fn growth_chart(rule: &Rule, max: u64, losing_starts: &[u64], basis: Basis) -> Chart {
    let indices = || (1..).map(f64::from);
    let ratios = || losing_starts.windows(2).map(|pair| pair[1] as f64 / pair[0] as f64);
    let mut chart = Chart::new(
        format!("{}: growth of the losing starts", rule.short_title()),
        format!("Heaps 1 to {}, {basis}. The upper scale is logarithmic.", heap_label(max)),
        Axis::counting("index i", losing_starts.len().max(1) as u64),
        [
            Axis::logarithmic("losing start H(i)", losing_starts.last().copied().unwrap_or(1)),
            Axis::spanning("H(i) / H(i−1)", ratios().chain([1.0, 2.0]), 4),
        ],
    );
    chart.dots(0, VERMILION, indices().zip(losing_starts.iter().map(|&heap| heap as f64)));
    chart.dots(1, BLUE, indices().skip(1).zip(ratios()));
    chart.explain(Mark::Dot(VERMILION), "losing start");
    if let Some(last) = ratios().next_back() {
        chart.explain(Mark::Dot(BLUE), format!("ratio to the one before (last: {last:.6})"));
    }
    chart
}
