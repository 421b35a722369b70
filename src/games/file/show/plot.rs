//! The P-positions or values of a game from a file.

use super::title::{plural, titled};
use crate::claim::Basis;
use crate::games::file::check::{GameJob, GameTitle, SolvedBox};
use crate::games::file::rules::{Region, Ruleset};
use crate::games::file::solve::{Quantity, StateValue};
use crate::render::plot::{Axis, BLUE, Cells, Chart, Colouring, GREY, Mark, Panel};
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

    fn name(&self, place: usize) -> &str {
        &self.solved.rules.variables[place].name
    }

    fn axis(&self, place: usize) -> Axis {
        let [from, to] = self.region.ranges[place].map(|end| end as u64);
        Axis::whole(self.name(place), from..=to)
    }

    /// From the least value to the greatest.
    fn scale(&self) -> Axis {
        let (mut least, mut most) = (0, 0);
        self.for_each(|_, value| (least, most) = (value.number.min(least), value.number.max(most)));
        let title = if self.solved.quantity == Quantity::Grundy { "Grundy value" } else { "score" };
        match least {
            0 => Axis::whole(title, 0..=most as u64),
            _ => Axis::spanning(title, [least as f64, most as f64]),
        }
    }

    fn chart(&self, panel: Panel, remark: &str) -> Chart {
        let note = format!("{}, {}.{remark}", self.slice, Basis::Search);
        Chart::new(self.title.clone(), note, vec![panel])
    }

    fn sequence(&self, place: usize) -> Chart {
        let counts = self.solved.quantity == Quantity::Outcome;
        let mut count = 0;
        self.for_each(|_, value| count += u64::from(value.outcome == Outcome::P));
        let y = if counts { Axis::whole("P-positions so far", 0..=count) } else { self.scale() };
        let mut chart = self.chart(Panel::new(self.axis(place), y), "");
        let kinds = [(Outcome::N, GREY, "N: the mover wins"), (Outcome::P, BLUE, LOSES)];
        for (outcome, colour, label) in kinds.into_iter().skip(counts.into()) {
            let is_scored = self.solved.quantity == Quantity::Score;
            let (mark, mut count) = (Mark::Dot(if is_scored { BLUE } else { colour }), 0);
            let scatter = chart.panels[0].scatter(mark);
            self.for_each(|state, value| {
                if value.outcome == outcome {
                    count += 1;
                    scatter
                        .add(state[place] as f64, if counts { count } else { value.number } as f64);
                }
            });
            if !is_scored {
                chart.explain(mark, label);
            }
        }
        chart
    }

    fn scatter(&self, x: usize, y: usize) -> Chart {
        let mut chart = self.chart(Panel::board(self.axis(x), self.axis(y)), "");
        let scatter = chart.panels[0].scatter(Mark::Dot(BLUE));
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
        let mut cells = Cells::new([x, y].map(|it| self.region.length(it)), i64::min);
        self.for_each(|state, value| {
            let [column, row] =
                [x, y].map(|place| (state[place] - self.region.ranges[place][0]) as u64);
            match third {
                None => cells.add(column, row, value.number),
                Some(third) if value.outcome == Outcome::P => cells.add(column, row, state[third]),
                Some(_) => (),
            }
        });
        let remark = third.map_or(String::new(), |third| {
            format!(" The colour is {} (the least, of several).", self.name(third))
        });
        let mut chart = self.chart(Panel::board(self.axis(x), self.axis(y)), &remark);
        chart.if_pooled = "A pixel shows the least of its values.";
        let (title, colouring) = match (third, self.solved.quantity) {
            (Some(third), _) => (self.name(third), Colouring::Amounts),
            (None, Quantity::Grundy) => {
                chart.explain(Mark::Area(BLUE), "the value 0 is P: the mover loses");
                ("Grundy", Colouring::Grundy)
            }
            (None, _) => ("score", Colouring::Amounts),
        };
        chart.panels[0].shade(cells, title, colouring);
        chart
    }
}
