//! How fast the losing starts grow.

use super::axis::{Axis, heap_label};
use super::chart::Chart;
use super::style::{BLUE, Mark, VERMILION};
use crate::claim::Basis;

pub(crate) fn growth(game: &str, max: u64, losing_starts: &[u64], basis: Basis) -> Chart {
    let indices = || (1..).map(f64::from);
    let ratios = || losing_starts.windows(2).map(|pair| pair[1] as f64 / pair[0] as f64);
    let mut chart = Chart::new(
        format!("{game}: growth of the losing starts"),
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
