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
        let Some((indices, values)) = choose_columns(&sheet, rows)? else {
            require_no_gap(&sheet)?;
            for (place, found) in (0..).zip(list_cells(&sheet)?) {
                found.and_then(|(line, term)| file.add(place, &term).map_err(at(line)))?;
            }
            return Ok(file);
        };
        require_even(&sheet, None)?;
        file.skipped.columns = sheet.other_columns(&[indices.as_slice(), &values].concat());
        for row in sheet.rows() {
            let mut add = |value: usize| match (indices, row.cell(value)) {
                (Some(_), "") => {
                    file.skipped.titles.push(row.line);
                    Ok(())
                }
                (Some(indices), term) => file.add(index(row.cell(indices))?, term),
                (None, "") => file.add(file.terms.len() as i64, "-1"),
                (None, term) => file.add(file.terms.len() as i64, term),
            };
            values.iter().copied().try_for_each(&mut add).map_err(at(row.line))?;
        }
        file.terms.sort_by_key(|term| term.0);
        Ok(Self { has_indices: indices.is_some(), ..file })
    }

    fn add(&mut self, index: i64, term: &str) -> Result<()> {
        let bytes = 2 * size_of::<(i64, IBig)>() + term.len() / 2;
        self.meter.grow(bytes, || "the sequence is read whole".into())?;
        let term = match &*term.to_lowercase() {
            "p" | "false" => "0",
            "n" | "true" => "1",
            _ => term,
        };
        cell::signed(term).map(|value| self.terms.push((index, value)))
    }
}

/// Returns the file's column of indices if it has one, and those of its terms. A list has neither.
fn choose_columns(sheet: &Sheet, rows: &Rows<'_>) -> Result<Option<(Option<usize>, Vec<usize>)>> {
    let named = |column: usize| find(sheet, &[&name(&rows.columns[column].name)]);
    let wanted = rows.term_columns();
    let index =
        if let Sequence::Indexed { index, .. } = rows.sequence { Some(index) } else { None };
    let values = wanted.iter().map(|&column| named(column)).collect::<Option<Vec<_>>>();
    // A triangle's terms are not in the order of its rows.
    let values = values.filter(|_| !matches!(rows.sequence, Sequence::Triangle));
    let is_pair = sheet.width() == 2 && wanted.len() == 1;
    // Of two columns, the first is the index unless its name says otherwise.
    let is_misnamed = |column: usize| match named(column) {
        Some(0) => !is_pair || Some(column) != index,
        Some(1) => column != wanted[0],
        _ => false,
    };
    let is_plain = !(0..rows.columns.len()).any(is_misnamed);
    match (index.and_then(named), values) {
        (Some(indices), Some(values)) => Ok(Some((Some(indices), values))),
        _ if is_plain && is_table(sheet) && sheet.width() == 2 => Ok(Some((Some(0), vec![1]))),
        (_, Some(values)) if values.iter().all(|&value| value < sheet.width()) => {
            Ok(Some((None, values)))
        }
        _ if is_plain && (sheet.width() == 1 || !is_table(sheet)) => Ok(None),
        _ => {
            let names = Vec::from_iter(wanted.iter().map(|&column| &*rows.columns[column].name));
            refuse!(
                "it is unclear where the file has the terms, which in this table are {}; give a b-file, or choose with {}",
                names.join(", "),
                option("columns")
            )
        }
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
    let (mut agree_in_turn, mut first) = (true, 0);
    until_done(
        |sink| rows.each_term(offset, watch, sink),
        |term| {
            let (index, ours) =
                (term[0].to_word().unwrap_or(0), term[1].to_exact().unwrap_or_default().floor());
            first = if count == 0 { index } else { first };
            agree_in_turn &= terms.get(count).is_none_or(|theirs| theirs.1 == ours);
            let place = if has_indices { index } else { count as i64 };
            while let Some((own, theirs)) = terms.get(next).filter(|theirs| theirs.0 <= place) {
                next += 1;
                compared += u64::from(*own == place);
                if *own == place && *theirs != ours {
                    mismatches += 1;
                    first_mismatch.get_or_insert_with(|| mismatch(index, theirs, Some(&ours)));
                }
            }
            count += 1;
            Ok(next < terms.len())
        },
    )?;
    // The table has ended, so it refutes a further term that lies within its reach.
    let reach = rows.complete.as_ref().filter(|(column, _)| rows.term_columns() == [*column]);
    let is_within =
        |term: &&(i64, IBig)| reach.is_some_and(|(_, most)| term.1 <= most.clone().into());
    for (own, theirs) in terms[next..].iter().filter(is_within) {
        (compared, mismatches, agree_in_turn) = (compared + 1, mismatches + 1, false);
        first_mismatch.get_or_insert_with(|| {
            mismatch(own + if has_indices { 0 } else { first }, theirs, None)
        });
    }
    if compared == 0 {
        refuse!(
            "{origin}: there is nothing to compare, as none of its indices is in the table, which starts at {first}; {} renumbers the table",
            option("offset")
        );
    }
    Ok(SequenceComparison {
        game: rows.title.clone(),
        compared,
        mismatches,
        first_mismatch,
        offset: Some(terms[0].0).filter(|&own| mismatches > 0 && agree_in_turn && own != first),
        skipped_terms: terms.len() as u64 - compared,
        skipped,
        basis: rows.basis,
    })
}

fn mismatch(index: i64, theirs: &IBig, ours: Option<&IBig>) -> Counterexample {
    let digits = |number: &IBig| Witness::Digits(number.to_string());
    let values = [
        ("index", Witness::Signed(index)),
        ("file", digits(theirs)),
        ("solver", ours.map_or(Witness::Number(None), digits)),
    ];
    Counterexample::row(values.into_iter().map(|(name, value)| (name.into(), value)))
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
