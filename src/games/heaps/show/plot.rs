//! The P-positions of several heaps.

use super::text::setting;
use crate::claim::Basis;
use crate::games::heaps::check::{AllPositions, Complements, HeapsJob};
use crate::games::one_heap::rules::Rule;
use crate::render::plot::{
    Axis, BLUE, Cells, Chart, Mark, Panel, VERMILION, heap_label, scale_colour,
};
use crate::support::{Result, Watch, grouped};

impl HeapsJob {
    /// Draws the positions that are P under `limit` by their two largest heaps, and colours
    /// them by the third.
    pub fn chart(&self, limit: Option<u32>, watch: &dyn Watch) -> Result<Chart> {
        let all = AllPositions::new(self, watch)?;
        watch.needs(all.needs());
        let mut cells = Cells::new(Panel::SHADED, [u64::from(self.max) + 1; 2], i64::min);
        all.lost_unordered(limit, watch, |heaps| {
            let [x, y, third] =
                [1, 2, 3].map(|back| heaps.len().checked_sub(back).map_or(0, |place| heaps[place]));
            cells.add(x, y, third);
        })?;
        let limit = limit.map_or("No limit".into(), |limit| format!("Limit {}", grouped(limit)));
        let setting = setting(self.count, self.dynamic);
        let axis = |title: &'static str| Axis::whole(title, 0..=self.max.into(), 8);
        let mut chart = Chart::with_panels(
            format!("{}: P-positions", self.rule.short_title()),
            format!(
                "{limit} now; {setting}. Heaps up to {}, {}.",
                heap_label(self.max.into()),
                Basis::Search
            ),
            vec![(Panel::SHADED, axis("largest heap"), axis("second largest heap"))],
        );
        let (colour, label) = match self.count {
            3.. => {
                (scale_colour(0.0), "P, coloured by the third largest heap (the least, of several)")
            }
            _ if cells.is_reduced() => (BLUE, "P, if any position in the pixel is"),
            _ => (BLUE, "P: the mover loses"),
        };
        chart.explain(Mark::Area(colour), label);
        chart.shade(cells, axis(if self.count < 3 { "" } else { "third" }));
        Ok(chart)
    }
}

pub(crate) fn complements_chart(rule: &Rule, found: &Complements) -> Chart {
    let mut cells = Cells::new(Panel::SHADED, [u64::from(found.max) + 1; 2], i64::max);
    let mut values = Vec::new();
    for ([a, b], c) in found.iter().filter_map(|(pair, value)| Some((pair, value?))) {
        cells.add(b, a, c);
        values.push(c);
    }
    // A few values are far above the rest, and would leave the scale no room.
    values.sort_unstable();
    let top = values.get(values.len() * 99 / 100).map_or(1, |&top| top.max(1));
    let reduced = if cells.is_reduced() { " A pixel shows its largest c." } else { "" };
    let axis = |title: &'static str| Axis::whole(title, 0..=found.max.into(), 8);
    let mut chart = Chart::with_panels(
        format!("{}: the c that makes (a, b, c) P", rule.short_title()),
        format!("One limit for all heaps, none at first; {}.{reduced}", Basis::Search),
        vec![(Panel::SHADED, axis("heap b"), axis("heap a ≤ b"))],
    );
    chart.shade(cells, Axis::whole("c", 0..=top.into(), 8));
    chart.dots(0, VERMILION, found.missing().map(|[a, b]| (b.into(), a.into())));
    let (missing, searched) = (grouped(found.missing().count()), heap_label(found.searched.into()));
    chart.explain(Mark::Dot(VERMILION), format!("no c up to {searched} (pairs: {missing})"));
    chart.explain(Mark::Area(scale_colour(1.0)), format!("c of {} or more", grouped(top)));
    chart
}
