//! Somebody else's sequence beside that of any table.

use std::io::{self, Write};

use dashu_int::IBig;
use serde::Serialize;

use super::cell;
use super::columns::{find, is_table, list_cells, require_even, require_no_gap};
use super::entries::Skipped;
use super::names::name;
use super::oeis::OeisEntry;
use super::sheet::Sheet;
use crate::claim::{Basis, Counterexample, Witness};
use crate::render::{Findings, Rows, Sequence, until_done};
use crate::support::{Error, Meter, Result, Watch, grouped, option, refuse};

/// The terms of a file by ascending index. Those of a bare list are numbered from 0.
#[derive(Default)]
struct FileTerms {
    terms: Vec<(i64, IBig)>,
    has_indices: bool,
    skipped: Skipped,
    meter: Meter,
}

#[derive(Serialize)]
pub(crate) struct SequenceComparison {
    game: String,
    compared: u64,
    mismatches: u64,
    /// It has the `index`, and the values of the `file` and the `solver`.
    first_mismatch: Option<Counterexample>,
    /// The first index of the file, if its terms are right but numbered otherwise.
    offset: Option<i64>,
    /// How many of the file's terms lie outside the table.
    skipped_terms: u64,
    #[serde(flatten)]
    skipped: Skipped,
    basis: Basis,
}

impl FileTerms {
    /// Reads an OEIS entry, a list, two columns, or a table with the column names of `rows`.
    fn read(text: &str, rows: &Rows<'_>, watch: &dyn Watch) -> Result<Self> {
        let mut file = Self::default();
        if let Some(entry) = OeisEntry::read(text)? {
            let first = entry.offset().map(index).transpose()?;
            for (place, (line, term)) in (first.unwrap_or(0)..).zip(entry.cells()) {
                file.add(place, term).map_err(|error| error.at(line))?;
            }
            return Ok(Self { has_indices: first.is_some(), skipped: entry.skipped, ..file });
        }
        let sheet = Sheet::read(text, None, watch)?;
        file.skipped = sheet.skipped.clone();
        let at = |line| move |error: Error| error.at(format_args!("line {line}"));
        if !is_table(&sheet) || sheet.width() == 1 {
            require_no_gap(&sheet)?;
            for (place, found) in (0..).zip(list_cells(&sheet)?) {
                found.and_then(|(line, term)| file.add(place, &term).map_err(at(line)))?;
            }
            return Ok(file);
        }
        require_even(&sheet, None)?;
        let named = |column: usize| find(&sheet, &[&name(&rows.columns[column].name)]);
        let by_names = match rows.sequence {
            Sequence::Indexed { index, value } => named(index).zip(named(value)),
            _ => None,
        };
        let Some((indices, values)) = by_names.or((sheet.width() == 2).then_some((0, 1))) else {
            refuse!(
                "it is unclear which columns hold the sequence; give only the index and the value"
            );
        };
        file.skipped.columns = sheet.other_columns(&[indices, values]);
        for row in sheet.rows().filter(|row| !row.cell(values).is_empty()) {
            index(row.cell(indices))
                .and_then(|place| file.add(place, row.cell(values)))
                .map_err(at(row.line))?;
        }
        file.terms.sort_by_key(|term| term.0);
        Ok(Self { has_indices: true, ..file })
    }

    fn add(&mut self, index: i64, term: &str) -> Result<()> {
        let bytes = 2 * size_of::<(i64, IBig)>() + term.len() / 2;
        self.meter.grow(bytes, || "the sequence is read whole".into())?;
        cell::signed(term).map(|value| self.terms.push((index, value)))
    }
}

fn index(text: &str) -> Result<i64> {
    let index =
        i64::try_from(cell::signed(text)?).ok().filter(|index| index.unsigned_abs() < 1 << 62);
    index.ok_or_else(|| Error::new("the index is too large"))
}

/// Compares the sequence of `rows`, numbered from `offset` if there is one, with the one in
/// `text`, which is the file `origin`. A file without indices starts at the table's first term.
pub(crate) fn compare_sequence(
    rows: &Rows<'_>,
    offset: Option<i64>,
    (origin, text): (&str, &str),
    watch: &dyn Watch,
) -> Result<SequenceComparison> {
    let FileTerms { terms, has_indices, skipped, .. } =
        FileTerms::read(text, rows, watch).map_err(|error| error.at(origin))?;
    watch.check()?;
    let (mut compared, mut mismatches, mut first_mismatch) = (0, 0, None);
    // The next term of the file by its index, and how many terms have been computed.
    let (mut next, mut count) = (0, 0);
    let (mut agree_in_turn, mut range) = (true, [0; 2]);
    until_done(
        |sink| rows.each_term(offset, watch, sink),
        |term| {
            let (index, ours) =
                (term[0].to_word().unwrap_or(0), term[1].to_exact().unwrap_or_default().floor());
            range = [if count == 0 { index } else { range[0] }, index];
            agree_in_turn &= terms.get(count).is_none_or(|theirs| theirs.1 == ours);
            let place = if has_indices { index } else { count as i64 };
            while let Some((own, theirs)) = terms.get(next).filter(|theirs| theirs.0 <= place) {
                next += 1;
                compared += u64::from(*own == place);
                if *own == place && *theirs != ours {
                    mismatches += 1;
                    first_mismatch.get_or_insert_with(|| mismatch(index, theirs, &ours));
                }
            }
            count += 1;
            Ok(next < terms.len())
        },
    )?;
    if compared == 0 {
        let [first, last] = range;
        refuse!(
            "{origin}: there is nothing to compare, as it has no index from {first} to {last}; {} renumbers the table",
            option("offset")
        );
    }
    Ok(SequenceComparison {
        game: rows.title.clone(),
        compared,
        mismatches,
        first_mismatch,
        offset: Some(terms[0].0)
            .filter(|&first| mismatches > 0 && agree_in_turn && first != range[0]),
        skipped_terms: terms.len() as u64 - compared,
        skipped,
        basis: rows.basis,
    })
}

fn mismatch(index: i64, theirs: &IBig, ours: &IBig) -> Counterexample {
    let values =
        [("index", index.to_string()), ("file", theirs.to_string()), ("solver", ours.to_string())];
    Counterexample::row(
        values.into_iter().map(|(name, digits)| (name.into(), Witness::Digits(digits))),
    )
}

impl Findings for SequenceComparison {
    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdict = if self.mismatches == 0 { "agree" } else { "DIFFER" };
        writeln!(out, "{}: the terms {verdict}.", self.game)?;
        writeln!(out, "  compared    {}", grouped(self.compared))?;
        writeln!(out, "  mismatches  {}", grouped(self.mismatches))?;
        if let Some(mismatch) = &self.first_mismatch {
            writeln!(out, "First difference: {mismatch}.")?;
        }
        if let Some(offset) = self.offset {
            writeln!(out, "The terms are the same in turn, but the file has the offset {offset}.")?;
        }
        if self.skipped_terms > 0 {
            writeln!(
                out,
                "Terms skipped, as the table does not reach them: {}.",
                grouped(self.skipped_terms)
            )?;
        }
        self.skipped.write(out)?;
        writeln!(out, "Basis: {}.", self.basis)
    }

    fn holds(&self) -> bool {
        self.mismatches == 0
    }
}
