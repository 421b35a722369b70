//! The Zeckendorf games, and the summands of decompositions.

use super::axis::{Axis, heap_label};
use super::chart::Chart;
use super::style::{BLUE, Mark, Panel, VERMILION};
use crate::claim::{Basis, ClaimKind};
use crate::games::zeckendorf::check::{RandomGames, Solution, strategies};
use crate::games::zeckendorf::rules::{Variant, ZeckendorfGame};
use crate::games::zeckendorf::solve::Strategy;
use crate::games::zeckendorf::theory::REVERSED_SHARE;
use crate::numeration::{Statistics, gap_share};
use crate::output::text;
use crate::sequence::Distribution;

/// A simulation's lengths are pooled into at most so many dots.
const MOST_BINS: u64 = 120;
const FEWEST_BINS: u64 = 25;

/// Data as dots, beside what is expected of them as a line.
struct Beside<'a> {
    title: String,
    note: String,
    x: Axis,
    y: &'static str,
    dots: (&'a str, Vec<(f64, f64)>),
    line: (&'a str, Vec<(f64, f64)>),
}

impl Beside<'_> {
    fn chart(self) -> Chart {
        let heights = || self.dots.1.iter().chain(&self.line.1).map(|point| point.1);
        let (is_flat, ends) =
            (heights().all(|height| Some(height) == heights().next()), [0.0, 1.0]);
        let y = Axis::spanning(self.y, heights().chain(ends.into_iter().filter(|_| is_flat)), 8);
        let mut chart = Chart::with_panels(self.title, self.note, vec![(Panel::WHOLE, self.x, y)]);
        chart.explain(Mark::Dot(BLUE), self.dots.0);
        chart.dots(0, BLUE, self.dots.1);
        if !self.line.1.is_empty() {
            chart.explain(Mark::Line(VERMILION), self.line.0);
            chart.line(0, VERMILION, self.line.1);
        }
        chart
    }
}

pub(crate) fn winners(variant: Variant, table: &[Solution]) -> Chart {
    let (max, mut wins) = (table.len() as u64, 0.0);
    let shares = table.iter().map(|solution| {
        wins += f64::from(u8::from(solution.winner == 1));
        (solution.n as f64, wins / solution.n as f64)
    });
    let limit = [1.0, max as f64]
        .map(|n| (n, REVERSED_SHARE))
        .into_iter()
        .filter(|_| variant == Variant::Reversed);
    Beside {
        title: format!("{}: who wins", ZeckendorfGame(variant)),
        note: format!("Every state for n = 1 to {}, {}.", heap_label(max), Basis::Search),
        x: Axis::counting("n", max),
        y: "player 1's share",
        dots: ("player 1's share of the games from 1 to n", shares.collect()),
        line: ("conjectured limit, 1/φ", limit.collect()),
    }
    .chart()
}

/// `curve` has each (n, moves), ascending.
pub(crate) fn moves(strategy: Strategy, curve: &[(u64, u64)]) -> Chart {
    let (max, (limit, kind)) =
        (curve.last().map_or(1, |point| point.0), strategies::limit(strategy));
    let standing = if kind == ClaimKind::Theorem { "limit" } else { "conjectured limit" };
    Beside {
        title: format!("Zeckendorf game: the length of {}", strategies::name(strategy)),
        note: format!("Every move was played, in games for n up to {}.", heap_label(max)),
        x: Axis::logarithmic("n (logarithmic)", max),
        y: "moves / n",
        dots: (
            "one game",
            curve.iter().map(|&(n, moves)| (n as f64, moves as f64 / n as f64)).collect(),
        ),
        line: (&format!("{standing}, {limit:.3}"), vec![(1.0, limit), (max as f64, limit)]),
    }
    .chart()
}

pub(crate) fn random_lengths(games: &RandomGames) -> Chart {
    let title = format!(
        "Zeckendorf game: random games by {}, n = {}",
        games.measure.name(),
        heap_label(games.n)
    );
    gaussian(title, text::sampling(games), "length (moves)", &games.distribution)
}

pub(crate) fn summands(found: &Statistics) -> Chart {
    gaussian(
        format!("{}: summands", text::decompositions(&found.recurrence)),
        range(found),
        "summands",
        &found.distribution,
    )
}

pub(crate) fn gaps(found: &Statistics) -> Chart {
    let gaps = Distribution::of_counts(&Vec::from_iter(
        found.gaps.iter().map(|gap| (gap.value, gap.count)),
    ));
    let largest = gaps.shares.last().map_or(2, |gap| gap.0);
    let law = (2..=largest as u32)
        .map(|gap| (gap.into(), gap_share(gap)))
        .filter(|_| found.recurrence.is_fibonacci());
    Beside {
        title: format!("{}: gaps", text::decompositions(&found.recurrence)),
        note: range(found),
        x: Axis::whole("gap j between the indices of neighbouring summands", 0..=largest, 10),
        y: "share",
        dots: ("counted", gaps.shares.iter().map(|&(gap, share)| (gap as f64, share)).collect()),
        line: ("limit, φ to the power −j", law.collect()),
    }
    .chart()
}

fn range(found: &Statistics) -> String {
    format!("The numbers 1 to {}, {}.", heap_label(found.max), Basis::Search)
}

fn gaussian(title: String, note: String, x: &'static str, found: &Distribution) -> Chart {
    let (first, last) = (found.shares[0].0, found.shares[found.shares.len() - 1].0);
    // A sparse sample needs wide bins. Its rarest value tells roughly how many there are.
    let rarest = found.shares.iter().map(|share| share.1).fold(1.0, f64::min);
    let width = (last - first) / (rarest.recip().sqrt() as u64).clamp(FEWEST_BINS, MOST_BINS) + 1;
    let mut bins = vec![0.0; ((last - first) / width + 1) as usize];
    found
        .shares
        .iter()
        .for_each(|&(value, share)| bins[((value - first) / width) as usize] += share);
    let middle = |bin: u64| (first + bin * width) as f64 + (width - 1) as f64 / 2.0;
    let dots = (0..).zip(bins).map(|(bin, share)| (middle(bin), share / width as f64));
    let places =
        (0..=400).map(|step| first as f64 + (last - first) as f64 * f64::from(step) / 400.0);
    let label =
        if width == 1 { "each value".into() } else { format!("mean of {width} neighbours") };
    Beside {
        title,
        note,
        x: Axis::spanning(
            x,
            [first as f64, (last + width - 1) as f64],
            (last - first).clamp(1, 8) as u32,
        ),
        y: "probability",
        dots: (&label, dots.collect()),
        line: (
            "Gaussian of the same mean and variance",
            places.filter(|_| first < last).map(|at| (at, found.gaussian(at))).collect(),
        ),
    }
    .chart()
}
