//! The tables of games from a file.

use std::io::{self, Write};

use crate::games::file::check::{GameReport, SolvedBox};
use crate::games::file::rules::{GameFile, Ruleset};
use crate::games::file::solve::Quantity;
use crate::output::progress::Progress;
use crate::output::table::Cell::{self, Number, Signed, Text, Words};
use crate::output::table::{Format, TableWriter};
use crate::output::text;
use crate::support::Outcome;

/// A b-file holds the values, by the variable if only one is free and else numbered from 0. With
/// `only` it holds the free variables instead, flattened and numbered from 1.
pub(crate) fn game_states(
    out: &mut dyn Write,
    format: Format,
    solved: &SolvedBox<'_>,
    only: Option<Outcome>,
    progress: &Progress,
) -> io::Result<()> {
    let has_number = solved.quantity != Quantity::Outcome;
    let mut columns = solved.rules.names();
    columns.extend(["outcome"].into_iter().chain(has_number.then(|| solved.quantity.name())));
    let (mut table, mut cells) = (TableWriter::new(out, format, &columns)?, Vec::new());
    let (free, total) = (&solved.region.free[..], solved.region.count() as f64);
    let (mut met, mut written) = (0, 0);
    solved.try_for_each(|state, value| {
        progress.round(met, total);
        met += 1;
        match (format, only, free) {
            _ if only.is_some_and(|only| only != value.outcome) => Ok(()),
            (Format::Bfile, Some(_), _) => free.iter().try_for_each(|&place| {
                written += 1;
                table.row(&[Number(written), Signed(state[place])])
            }),
            (Format::Bfile, _, &[place]) => {
                table.row(&[Signed(state[place]), Signed(value.number)])
            }
            (Format::Bfile, ..) => table.row(&[Number(met - 1), Signed(value.number)]),
            _ => {
                cells.clear();
                cells.extend(state.iter().map(|&value| Signed(value)));
                cells.push(Text(value.outcome.letter()));
                cells.extend(has_number.then_some(Signed(value.number)));
                table.row(&cells)
            }
        }
    })?;
    table.finish()
}

pub(crate) fn game_claims(
    out: &mut dyn Write,
    format: Format,
    report: &GameReport,
) -> io::Result<()> {
    let columns = ["game", "max", "claim", "kind", "source", "checked", "holds", "counterexample"];
    let (mut table, game) = (TableWriter::new(out, format, &columns)?, text::titled(&report.title));
    for claim in &report.all.claims {
        table.row(&[
            Words(&game),
            Number(report.max),
            Words(claim.name()),
            Text(claim.kind().name()),
            Words(claim.source().unwrap_or("")),
            Cell::Big(&claim.checked().into()),
            claim.holds().into(),
            Words(&claim.counterexample().unwrap_or_default()),
        ])?;
    }
    table.finish()
}

pub(crate) fn games(
    out: &mut dyn Write,
    format: Format,
    all: &[(GameFile, Ruleset)],
) -> io::Result<()> {
    let mut table =
        TableWriter::new(out, format, &["game", "name", "state", "parameters", "source"])?;
    for (file, rules) in all {
        let parameters = Vec::from_iter(rules.parameters.0.iter().map(|known| known.0.as_str()));
        let (state, parameters) = (rules.names().join(" "), parameters.join(" "));
        let source = rules.source.as_deref().unwrap_or("");
        table.row(&[&file.origin, &*rules.name, &state, &parameters, source].map(Words))?;
    }
    table.finish()
}
