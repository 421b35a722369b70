//! The P-positions or values of a game from a file.

use super::title::{plural, titled};
use crate::claim::Basis;
use crate::games::file::check::{GameJob, GameTitle, SolvedBox};
use crate::games::file::rules::{Region, Ruleset};
use crate::games::file::solve::{Quantity, StateValue};
use crate::render::plot::{Axis, BLUE, Cells, Chart, Mark, Panel, VERMILION, scale_colour};
use crate::support::{Outcome, Result, Watch, option, refuse};

const LOSES: &str = "P: the mover loses";

/// Refuses a box with more free variables than a page can show.
fn require_flat(rules: &Ruleset, region: &Region, quantity: Quantity) -> Result<()> {
    let most = if quantity == Quantity::Outcome { 3 } else { 2 };
    match region.free.len() {
        0 => refuse!("every variable is fixed, which leaves nothing to plot"),
        count if count <= most => Ok(()),
        count => {
            let fixes = region.free[most..].iter().map(|&place| {
                format!(
                    " {} {}={}",
                    option("fix"),
                    rules.variables[place].name,
                    region.ranges[place][1].min(3)
                )
            });
            let (what, fixes) = (plural(quantity), String::from_iter(fixes));
            refuse!(
                "a plot of {what} shows up to {most} variables, not {count}; take a slice, as with{fixes}"
            )
        }
    }
}

impl GameJob {
    /// Draws `wanted`. By default that is the P-positions, unless the game has scores or only
    /// one free variable.
    pub fn chart(&self, wanted: Option<Quantity>, watch: &dyn Watch) -> Result<Chart> {
        let region = self.region()?;
        let is_scatter = region.free.len() > 1 && !self.rules.scored;
        let quantity = self.quantity(wanted.or(is_scatter.then_some(Quantity::Outcome)))?;
        require_flat(&self.rules, &region, quantity)?;
        Ok(draw(&self.title(), &self.solve(quantity, watch)?))
    }
}

fn draw(title: &GameTitle, solved: &SolvedBox<'_>) -> Chart {
    let what =
        if solved.quantity == Quantity::Outcome { "P-positions" } else { plural(solved.quantity) };
    let fixed = Some(solved.fixed()).filter(|fixed| !fixed.0.is_empty());
    let slice = fixed.map_or("Every state in range".into(), |fixed| format!("The slice {fixed}"));
    // Sorted variables are drawn in every order, so that no half of the page is blank.
    let region = Region { sorted: Vec::new(), ..solved.region.clone() };
    let page = SlicePlot { solved, region, title: format!("{}: {what}", titled(title)), slice };
    match (&solved.region.free[..], solved.quantity) {
        (&[only], _) => page.sequence(only),
        (&[x, y], Quantity::Outcome) => page.scatter(x, y),
        (&[x, y, ref third @ ..], _) => page.shaded(x, y, third.first().copied()),
        ([], _) => unreachable!("it was required to be flat"),
    }
}

struct SlicePlot<'a> {
    solved: &'a SolvedBox<'a>,
    region: Region,
    title: String,
    slice: String,
}

impl SlicePlot<'_> {
    fn for_each(&self, mut visit: impl FnMut(&[i64], StateValue)) {
        self.region.for_each(|state| {
            self.solved.value(state).into_iter().for_each(|value| visit(state, value))
        });
    }

    fn axis(&self, place: usize) -> Axis {
        let [from, to] = self.region.ranges[place].map(|end| end as u64);
        Axis::whole(self.solved.rules.variables[place].name.clone(), from..=to, 8)
    }

    /// From the least value to the greatest.
    fn scale(&self) -> Axis {
        let (mut least, mut most) = (0, 0);
        self.for_each(|_, value| (least, most) = (value.number.min(least), value.number.max(most)));
        let title = if self.solved.quantity == Quantity::Grundy { "Grundy" } else { "score" };
        match least {
            0 => Axis::whole(title, 0..=most as u64, 8),
            _ => Axis::spanning(title, [least as f64, most as f64], (most - least).min(8) as u32),
        }
    }

    fn chart(&self, panel: Panel, axes: [Axis; 2], remark: &str) -> Chart {
        let (note, [x, y]) = (format!("{}, {}.{remark}", self.slice, Basis::Search), axes);
        Chart::with_panels(self.title.clone(), note, vec![(panel, x, y)])
    }

    fn sequence(&self, place: usize) -> Chart {
        let counts = self.solved.quantity == Quantity::Outcome;
        let mut count = 0;
        self.for_each(|_, value| count += u64::from(value.outcome == Outcome::P));
        let y = if counts { Axis::whole("P-positions so far", 0..=count, 8) } else { self.scale() };
        let mut chart = self.chart(Panel::WHOLE, [self.axis(place), y], "");
        let kinds = [(Outcome::N, BLUE, "N: the mover wins"), (Outcome::P, VERMILION, LOSES)];
        for (outcome, colour, label) in kinds.into_iter().skip(counts.into()) {
            let is_scored = self.solved.quantity == Quantity::Score;
            let (colour, mut count) = (if is_scored || counts { BLUE } else { colour }, 0);
            let scatter = chart.scatter(0, colour);
            self.for_each(|state, value| {
                if value.outcome == outcome {
                    count += 1;
                    scatter
                        .add(state[place] as f64, if counts { count } else { value.number } as f64);
                }
            });
            if !is_scored {
                chart.explain(Mark::Dot(colour), label);
            }
        }
        chart
    }

    fn scatter(&self, x: usize, y: usize) -> Chart {
        let mut chart = self.chart(Panel::WHOLE, [self.axis(x), self.axis(y)], "");
        let scatter = chart.scatter(0, BLUE);
        self.for_each(|state, value| {
            if value.outcome == Outcome::P {
                scatter.add(state[x] as f64, state[y] as f64);
            }
        });
        chart.explain(Mark::Dot(BLUE), LOSES);
        chart
    }

    /// The values, or else the `third` variable of the P-positions.
    fn shaded(&self, x: usize, y: usize, third: Option<usize>) -> Chart {
        let mut cells =
            Cells::new(Panel::SHADED, [x, y].map(|it| self.region.length(it)), i64::min);
        self.for_each(|state, value| {
            let [column, row] =
                [x, y].map(|place| (state[place] - self.region.ranges[place][0]) as u64);
            match third {
                None => cells.add(column, row, value.number),
                Some(third) if value.outcome == Outcome::P => cells.add(column, row, state[third]),
                Some(_) => (),
            }
        });
        let remark =
            if cells.is_reduced() { " A pixel shows the least of its values." } else { "" };
        let mut chart = self.chart(Panel::SHADED, [self.axis(x), self.axis(y)], remark);
        if let Some(third) = third {
            let name = &self.solved.rules.variables[third].name;
            chart.explain(
                Mark::Area(scale_colour(0.0)),
                format!("P, coloured by {name} (the least, of several)"),
            );
        } else if self.solved.quantity == Quantity::Grundy {
            cells.zero = Some(VERMILION);
            chart.explain(Mark::Area(VERMILION), "the value 0 is P: the mover loses");
        }
        chart.shade(cells, third.map_or_else(|| self.scale(), |third| self.axis(third)));
        chart
    }
}
