//! The summands and gaps of decompositions, as plots.

use crate::claim::Basis;
use crate::numeration::recurrence::gap_share;
use crate::numeration::statistics::Statistics;
use crate::render::plot::{Axis, Beside, Chart, gaussian, heap_label};
use crate::sequence::Distribution;

pub(crate) fn summands_chart(found: &Statistics) -> Chart {
    gaussian(
        format!("{}: summands", found.job.recurrence.title()),
        range(found),
        "summands",
        &found.distribution,
    )
}

pub(crate) fn gaps_chart(found: &Statistics) -> Chart {
    let gaps = Distribution::of_counts(&Vec::from_iter(
        found.gaps.iter().map(|gap| (gap.value, gap.count)),
    ));
    let largest = gaps.shares.last().map_or(2, |gap| gap.0);
    let law = (2..=largest as u32)
        .map(|gap| (gap.into(), gap_share(gap)))
        .filter(|_| found.job.recurrence.is_fibonacci());
    Beside {
        title: format!("{}: gaps", found.job.recurrence.title()),
        note: range(found),
        x: Axis::whole("gap j between the indices of neighbouring summands", 0..=largest),
        y: "share",
        dots: ("counted", gaps.shares.iter().map(|&(gap, share)| (gap as f64, share)).collect()),
        line: ("limit, φ to the power −j", law.collect()),
    }
    .chart()
}

fn range(found: &Statistics) -> String {
    format!("The numbers 1 to {}, {}.", heap_label(found.job.max), Basis::Search)
}
