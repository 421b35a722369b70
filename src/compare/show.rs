//! The verdict on somebody else's table.

use std::io::{self, Write};

use super::comparison::{Comparison, Difference, Subject};
use crate::render::Findings;
use crate::support::{abridged, grouped};

impl Findings for Comparison {
    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        let what = match self.subject {
            Subject::LosingStart => "losing start",
            Subject::LeastTake => "least take",
            Subject::Start => "starting Grundy value",
            Subject::Unlimited => "unlimited Grundy value",
            Subject::Grundy => "Grundy value",
        };
        let verdict = if self.mismatches == 0 { "agree" } else { "DIFFER" };
        let (from, to) = (abridged(&self.from), abridged(&self.to));
        writeln!(out, "{}, heaps {from} to {to}: the {what}s {verdict}.", self.rule.title())?;
        writeln!(out, "  compared    {}", grouped(self.compared))?;
        writeln!(out, "  mismatches  {}", grouped(self.mismatches))?;
        if let Some(Difference { heap, limit, file, solver }) = &self.first_mismatch {
            write!(out, "First difference: heap {} ", abridged(heap))?;
            limit.iter().try_for_each(|limit| write!(out, "with limit {} ", abridged(limit)))?;
            let [theirs, ours] =
                [file, solver].map(|value| value.as_ref().map_or("none".into(), abridged));
            match (self.subject != Subject::LosingStart, file) {
                (true, _) => writeln!(out, "has {what} {ours}, and the table says {theirs}.")?,
                (false, None) => writeln!(out, "is a losing start, and is not listed.")?,
                (false, Some(_)) => writeln!(out, "is listed, and is not a losing start.")?,
            }
        }
        if let Some(shift) = self.shift {
            let sign = if shift > 0 { '+' } else { '-' };
            writeln!(
                out,
                "The table is right but shifted by one: its value for heap n is that of heap n {sign} 1."
            )?;
        }
        self.skipped.write(out)?;
        writeln!(out, "Basis: {}.", self.basis)
    }

    fn holds(&self) -> bool {
        self.mismatches == 0
    }
}
