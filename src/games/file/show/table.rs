//! The tables of games from a file.

use super::title::titled;
use crate::games::file::check::{GameJob, GameReport};
use crate::games::file::rules::{GameFile, Settings};
use crate::games::file::solve::Quantity;
use crate::render::Cell::{self, Number, Signed, UserText};
use crate::render::{Rows, Sequence};
use crate::support::{Outcome, Result};

impl GameJob {
    /// Lists each state of the box, or each that has the outcome `only`.
    ///
    /// The sequence is the values, indexed by the variable if only one is free and else numbered
    /// from 0. With `only`, it is the free variables of each state in turn.
    pub fn state_rows(&self, wanted: Option<Quantity>, only: Option<Outcome>) -> Result<Rows<'_>> {
        let quantity = self.quantity(wanted)?;
        let has_number = quantity != Quantity::Outcome;
        let mut columns = self.rules.names();
        columns.extend(["outcome"].into_iter().chain(has_number.then(|| quantity.name())));
        let rows = Rows::new(&columns, move |_, watch, sink| {
            let solved = self.solve(quantity, watch)?;
            let (mut cells, mut done, total) = (Vec::new(), 0, solved.region.count() as f64);
            solved.try_for_each(|state, value| {
                watch.round(done, total)?;
                done += 1;
                if only.is_some_and(|only| only != value.outcome) {
                    return Ok(());
                }
                cells.clear();
                cells.extend(state.iter().map(|&value| Signed(value)));
                cells.push(Cell::Outcome(value.outcome));
                cells.extend(has_number.then_some(Signed(value.number)));
                sink.row(&cells)
            })
        });
        let value = columns.len() - 1;
        Ok(match (only, &self.region()?.free[..]) {
            (Some(_), free) => rows.flattened(free.to_vec()),
            (None, &[index]) => rows.with_sequence(Sequence::Indexed { index, value }),
            (None, _) => rows.with_sequence(Sequence::Flattened { first: 0, columns: vec![value] }),
        })
    }
}

pub(super) fn claim_rows(report: &GameReport) -> Rows<'_> {
    let columns = ["game", "max", "claim", "kind", "source", "checked", "holds", "counterexample"];
    Rows::new(&columns, |_, _, sink| {
        let game = titled(&report.request.title);
        report.all.claims.iter().try_for_each(|claim| {
            sink.row(&[
                UserText(&game),
                Number(report.request.max),
                UserText(claim.name()),
                Cell::Text(claim.kind().name()),
                UserText(claim.source().unwrap_or("")),
                Cell::Big(&claim.checked().into()),
                Cell::Flag(claim.holds()),
                UserText(&claim.counterexample().unwrap_or_default()),
            ])
        })
    })
}

/// Lists what each file describes. Refuses a file that is not valid before any row is written.
pub(crate) fn game_rows(files: &[GameFile]) -> Result<Rows<'_>> {
    let all =
        files.iter().map(|file| file.ruleset(&Settings::default())).collect::<Result<Vec<_>>>()?;
    Ok(Rows::new(&["game", "name", "state", "parameters", "source"], move |_, _, sink| {
        files.iter().zip(&all).try_for_each(|(file, rules)| {
            let parameters =
                Vec::from_iter(rules.parameters.0.iter().map(|known| known.0.as_str()));
            let (state, parameters) = (rules.names().join(" "), parameters.join(" "));
            let source = rules.source.as_deref().unwrap_or("");
            sink.row(&[&file.origin, &*rules.name, &state, &parameters, source].map(UserText))
        })
    }))
}
