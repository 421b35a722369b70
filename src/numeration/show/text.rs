//! Decompositions in words.

use std::io::{self, Write};

use crate::claim::Claim;
use crate::numeration::decomposition::Decomposition;
use crate::numeration::statistics::{Statistics, ValueCount};
use crate::render::{Findings, ResultFile, Rows, verdict, write_asymptotes, write_claims};
use crate::support::{grouped, short};

#[cfg(feature = "plot")]
use super::plot::{gaps_chart, summands_chart};

impl Findings for Decomposition {
    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{} = ", self.n)?;
        for (index, term) in self.terms.iter().enumerate() {
            write!(out, "{}{term}", if index > 0 { " + " } else { "" })?;
        }
        let (count, recurrence) = (self.terms.len(), &self.recurrence);
        let kind = match self.legal {
            _ if recurrence.is_fibonacci() => "Zeckendorf decomposition".into(),
            Some(_) => format!("greedy and legal decomposition for the recurrence {recurrence}"),
            None => format!("greedy decomposition for the recurrence {recurrence}"),
        };
        let (empty, terms) =
            (if count == 0 { "0" } else { "" }, if count == 1 { "term" } else { "terms" });
        writeln!(out, "{empty}\nThat is the {kind}, with {} {terms}.", grouped(count))
    }
}

impl Findings for Statistics {
    const FILES: &[ResultFile<Self>] = &[
        ("summands.csv", |found| Ok(count_rows("summands", &found.summands).into())),
        ("gaps.csv", |found| Ok(count_rows("gap", &found.gaps).into())),
        #[cfg(feature = "plot")]
        ("summands.png", |found| Ok(summands_chart(found).into())),
        #[cfg(feature = "plot")]
        ("gaps.png", |found| Ok(gaps_chart(found).into())),
    ];

    fn claims(&self) -> &[Claim] {
        &self.claims
    }

    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdict =
            if self.claims.is_empty() { "no law is checked".into() } else { verdict(&self.claims) };
        writeln!(
            out,
            "{}, 1 to {}: {verdict}.\n\nComputed exhaustively:",
            self.job.recurrence.title(),
            short(self.job.max)
        )?;
        let (mean, variance) = (self.distribution.mean, self.distribution.variance);
        writeln!(
            out,
            "  summands  mean {mean:.6}, variance {variance:.6}, at most {}",
            self.summands.last().map_or(0, |row| row.value)
        )?;
        writeln!(
            out,
            "  gaps      {}",
            grouped(self.gaps.iter().map(|gap| u128::from(gap.count)).sum::<u128>())
        )?;
        if !self.claims.is_empty() {
            writeln!(out)?;
        }
        write_claims(out, &self.claims)?;
        write_asymptotes(out, &self.figures)
    }
}

fn count_rows<'a>(of: &str, counts: &'a [ValueCount]) -> Rows<'a> {
    Rows::of_numbers([of, "count"], counts.iter().map(|row| [row.value, row.count]))
}
