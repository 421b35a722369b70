//! Grundy values: their map, and their growth.

use crate::claim::Basis;
use crate::games::grundy::check::{Grundy, GrundyJob, GrundyReport};
use crate::games::grundy::solve::Span;
use crate::games::grundy::theory::{lower_bound, upper_bound};
use crate::games::one_heap::rules::Rule;
use crate::render::plot::{Axis, BLUE, Cells, Chart, GREEN, Mark, Panel, VERMILION, heap_label};
use crate::support::{Result, Watch};

const HEAP: &str = "heap n (stones)";
/// Points on a curve.
const SAMPLES: u32 = 2000;

impl GrundyJob {
    /// Draws the value of each (heap, limit), or the least where several share a pixel, beside
    /// the growth of the values.
    pub fn map_chart(&self, watch: &dyn Watch) -> Result<Chart> {
        let Self { ref rule, max, .. } = *self;
        let game = self.game(watch)?;
        let mut cells = Cells::new(Panel::LEFT, [max; 2], i64::min);
        // A value never falls as the limit rises, so a span's last limit is all that is needed.
        let add = |span: Span| cells.add(span.heap - 1, span.limits.end - 2, span.value);
        let records = &Grundy::of(&game, watch, add)?.records();
        cells.spread_down();
        let reduced =
            if cells.is_reduced() { " A pixel shows the least of its values." } else { "" };
        let mut chart = Chart::with_panels(
            format!("{}: Grundy values G(n, q)", rule.short_title()),
            format!("Heaps 1 to {}, {}.{reduced}", heap_label(max), Basis::Search),
            vec![
                (
                    Panel::LEFT,
                    Axis::whole(HEAP, 1..=max, 4),
                    Axis::counting("limit q (most that may be taken)", max),
                ),
                (Panel::RIGHT, Axis::logarithmic(HEAP, max).thinned(5), values(records)),
            ],
        );
        chart.shade(cells, Axis::whole("G", 0..=largest(records).into(), 10));
        draw_growth(&mut chart, 1, rule, max, records);
        Ok(chart)
    }
}

/// The least heap of each value, and how far each is from the last.
pub(crate) fn grundy_growth_chart(report: &GrundyReport) -> Chart {
    let rule = &report.rule;
    let (max, records) = (report.max, &report.records[..]);
    let ratios =
        || records.windows(2).map(|pair| (pair[1].1 as f64, pair[1].1 as f64 / pair[0].1 as f64));
    let mut chart = Chart::new(
        format!("{}: growth of the Grundy values", rule.short_title()),
        format!(
            "Heaps 1 to {}, {}. Below: each dot's heap over the one before.",
            heap_label(max),
            Basis::Search
        ),
        Axis::logarithmic(HEAP, max),
        [
            values(records),
            Axis::spanning("ratio", ratios().map(|ratio| ratio.1).chain([1.0, 2.0]), 4),
        ],
    );
    chart.dots(1, BLUE, ratios());
    draw_growth(&mut chart, 0, rule, max, records);
    if let Some(fit) = &report.conjectured_growth {
        let ends = [records[records.len() / 2].1 as f64, max as f64];
        chart.line(0, GREEN, ends.map(|heap| (heap, fit.at(heap))));
        chart.line(1, GREEN, ends.map(|heap| (heap, fit.base)));
        chart.explain(Mark::Line(GREEN), "fit, a conjecture");
    }
    chart
}

fn largest(records: &[(u32, u64)]) -> u32 {
    records.last().map_or(0, |record| record.0)
}

fn top(records: &[(u32, u64)]) -> u32 {
    largest(records) + 2 + largest(records) / 20
}

fn values(records: &[(u32, u64)]) -> Axis {
    Axis::whole("G(n, n)", 0..=top(records).into(), 8)
}

fn draw_growth(chart: &mut Chart, panel: usize, rule: &Rule, max: u64, records: &[(u32, u64)]) {
    chart.dots(panel, BLUE, records.iter().map(|&(value, heap)| (heap as f64, value.into())));
    chart.explain(Mark::Dot(BLUE), "least heap with each G(n, n)");
    if !rule.is_fibonacci() {
        return;
    }
    for bound in [lower_bound, upper_bound] {
        let heaps = (0..=SAMPLES).map(|i| (max as f64).powf(f64::from(i) / f64::from(SAMPLES)));
        let points = heaps.map(|heap| (heap, f64::from(bound((heap + 1e-6) as u32))));
        chart.line(panel, VERMILION, points.take_while(|point| point.1 <= top(records).into()));
    }
    chart.explain(Mark::Line(VERMILION), "⌊log n / log 1.5⌋ and ⌈2√n⌉ + 1");
}
