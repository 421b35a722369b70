//! A table as typed values. Every format is written from this.

use super::cell::Cell;
use super::sink::RowSink;
use crate::claim::{Basis, Claim};
use crate::support::{Result, Watch};

type RowSource<'a> = dyn Fn(&Window, &dyn Watch, &mut dyn RowSink) -> Result<()> + 'a;

/// A table whose rows are computed while they are read.
pub(crate) struct Rows<'a> {
    pub columns: Vec<String>,
    pub sequence: Sequence,
    pub basis: Basis,
    /// The checks that were made along with the table.
    pub claims: Vec<Claim>,
    /// A sentence for the user that is not part of the table.
    pub remark: Option<String>,
    source: Box<RowSource<'a>>,
}

/// What a reader wants of a table.
#[derive(Clone, Default)]
pub(crate) struct Window {
    /// The columns that will be read, if not all. A table may leave the others empty.
    pub columns: Option<Vec<usize>>,
    /// Whether the rows are to be sorted by their second key before their first.
    pub second_key_first: bool,
}

/// How a table is read as one sequence of integers, as a b-file needs. P is 0 and N is 1.
#[derive(Clone)]
pub(crate) enum Sequence {
    /// One column is the index, and another is the value. A row with no value is left out.
    Indexed { index: usize, value: usize },
    /// These columns of each row in turn, numbered from `first`.
    Flattened { first: u64, columns: Vec<usize> },
    /// The last column, by the second key and then the first. It is numbered from 0, and has -1
    /// where a row has no value.
    Triangle,
}

impl<'a> Rows<'a> {
    /// Makes a table that is computed exhaustively, and whose first two columns are its sequence.
    /// `source` shows its last argument each row in order.
    pub fn new(
        columns: &[impl ToString],
        source: impl Fn(&Window, &dyn Watch, &mut dyn RowSink) -> Result<()> + 'a,
    ) -> Self {
        Self {
            columns: columns.iter().map(ToString::to_string).collect(),
            sequence: Sequence::Indexed { index: 0, value: 1 },
            basis: Basis::Search,
            claims: Vec::new(),
            remark: None,
            source: Box::new(source),
        }
    }

    /// Makes a table of rows that are cheap to list, and hold only numbers.
    pub fn of_numbers<const N: usize>(
        columns: [&str; N],
        rows: impl Iterator<Item = [u64; N]> + Clone + 'a,
    ) -> Self {
        Self::new(&columns, move |_, _, sink| {
            rows.clone().try_for_each(|row| sink.row(&row.map(Cell::Number)))
        })
    }

    pub fn with_sequence(self, sequence: Sequence) -> Self {
        Self { sequence, ..self }
    }

    /// Reads the table as these columns of each row in turn, numbered from 1.
    pub fn flattened(self, columns: impl IntoIterator<Item = usize>) -> Self {
        self.with_sequence(Sequence::Flattened { first: 1, columns: columns.into_iter().collect() })
    }

    pub fn with_basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    pub fn with_remark(self, remark: String) -> Self {
        Self { remark: Some(remark), ..self }
    }

    /// Computes the rows, and shows each to `sink`.
    pub fn each(&self, window: &Window, watch: &dyn Watch, sink: &mut dyn RowSink) -> Result<()> {
        (self.source)(window, watch, sink)
    }

    /// Shows `sink` the index and the value of each term of the table's sequence.
    pub fn each_term(&self, watch: &dyn Watch, sink: &mut dyn RowSink) -> Result<()> {
        let (mut next, columns) = match &self.sequence {
            &Sequence::Indexed { index, value } => {
                let window = Window { columns: Some(vec![index, value]), ..Window::default() };
                return self.each(&window, watch, &mut |row: &[Cell<'_>]| match row[value] {
                    Cell::Empty => Ok(()),
                    cell => sink.row(&[row[index], cell.as_term()]),
                });
            }
            Sequence::Flattened { first, columns } => (*first, columns.clone()),
            Sequence::Triangle => (0, vec![self.columns.len() - 1]),
        };
        let second_key_first = matches!(self.sequence, Sequence::Triangle);
        self.each(
            &Window { columns: Some(columns.clone()), second_key_first },
            watch,
            &mut |row: &[Cell<'_>]| {
                columns.iter().try_for_each(|&column| {
                    next += 1;
                    sink.row(&[Cell::Number(next - 1), row[column].as_term()])
                })
            },
        )
    }
}

impl Window {
    pub fn wants(&self, column: usize) -> bool {
        self.columns.as_ref().is_none_or(|columns| columns.contains(&column))
    }
}
