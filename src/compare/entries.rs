//! The numbers that were read from a file, and the record of what was not.

use std::io::{self, Write};

use dashu_int::UBig;
use serde::Serialize;

use crate::render::listed;
use crate::support::{Result, grouped, memory};

/// A whole number that takes 16 bytes, and no more if it fits a word.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whole {
    Word(u64),
    /// It is above every word, so that the derived order is that of the numbers.
    Big(Box<UBig>),
}

impl From<UBig> for Whole {
    fn from(number: UBig) -> Self {
        u64::try_from(&number).map_or_else(|_| Self::Big(Box::new(number)), Self::Word)
    }
}

impl Whole {
    pub fn big(&self) -> UBig {
        match self {
            Self::Word(word) => UBig::from(*word),
            Self::Big(number) => UBig::clone(number),
        }
    }

    /// The bytes that it has allocated, with the allocator's own.
    fn allocated(&self) -> usize {
        match self {
            Self::Word(_) => 0,
            Self::Big(number) => 64 + size_of_val(number.as_words()) * 9 / 8,
        }
    }
}

/// What a file says of one heap or state. For losing starts, the value is 1 or 0 for yes or no.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub heap: Whole,
    /// The limit, if the table is one of states.
    pub limit: Option<Whole>,
    /// It is `None` for an empty cell.
    pub value: Option<Whole>,
}

impl Entry {
    pub(super) fn start(heap: Whole, is_losing: bool) -> Self {
        Self { heap, limit: None, value: Some(Whole::Word(is_losing.into())) }
    }

    pub(super) fn is_losing(&self) -> bool {
        self.value == Some(Whole::Word(1))
    }
}

/// Everything in a file that holds a digit and is not compared. Lines are counted from 1.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Skipped {
    /// The titles and footers.
    #[serde(rename = "skipped_lines")]
    pub titles: Vec<usize>,
    /// The lines with a comment, a label or a command of LaTeX.
    #[serde(rename = "skipped_comments")]
    pub comments: Vec<usize>,
    /// The names of the other columns, or of the other keys of a JSON entry.
    #[serde(rename = "skipped_columns")]
    pub columns: Vec<String>,
    /// How many entries are for heap 0, which has no move.
    #[serde(rename = "skipped_zeros")]
    pub zeros: usize,
}

impl Skipped {
    /// Names in words what was not compared.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for (what, which) in [
            ("Lines skipped as titles or footers", listed(&self.titles, ", ")),
            ("Lines with digits in a comment, label or markup", listed(&self.comments, ", ")),
            ("Not compared", listed(&self.columns, ", ")),
        ] {
            if !which.is_empty() {
                writeln!(out, "{what}: {which}.")?;
            }
        }
        if self.zeros > 0 {
            writeln!(
                out,
                "Entries skipped for heap 0, which has no move: {}.",
                grouped(self.zeros)
            )?;
        }
        Ok(())
    }
}

/// What was found in a file.
pub(crate) struct FileEntries {
    /// The entries for heaps from 1 up, in the file's order.
    pub entries: Vec<Entry>,
    pub skipped: Skipped,
    /// Whether the numbers were read as one list, and might be a grid without headings instead.
    pub may_be_grid: bool,
    /// A line whose losing start is not above the one with the index before.
    pub disorder: Option<usize>,
}

impl FileEntries {
    /// Keeps `entries`, of which there are at most `count`, or refuses if they would not fit.
    pub(super) fn collect(
        count: usize,
        entries: impl Iterator<Item = Result<Entry>>,
        mut skipped: Skipped,
    ) -> Result<Self> {
        /// Memory for numbers above one word is asked for in steps of this many bytes.
        const STEP: usize = 1 << 25;
        let job = format!("the table has {} values", grouped(count));
        // Comparing the values of states takes 12 more bytes for each.
        memory::require(count as u128 * (size_of::<Entry>() as u128 + 12), &job)?;
        let mut kept = Vec::with_capacity(count);
        let mut unasked = 0;
        for entry in entries {
            let entry = entry?;
            let numbers = [Some(&entry.heap), entry.limit.as_ref(), entry.value.as_ref()];
            unasked += numbers.into_iter().flatten().map(Whole::allocated).sum::<usize>();
            if unasked > STEP / 2 {
                memory::require(STEP as u128, &job)?;
                unasked = 0;
            }
            match entry.heap {
                Whole::Word(0) => skipped.zeros += 1,
                _ => kept.push(entry),
            }
        }
        Ok(Self { entries: kept, skipped, may_be_grid: false, disorder: None })
    }
}

const _: () = assert!(size_of::<Entry>() <= 48);
