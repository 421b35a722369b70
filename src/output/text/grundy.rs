//! The verdict on the Grundy values.

use std::io::{self, Write};

use super::{claims, game, listed, verdict};
use crate::games::grundy::check::GrundyReport;
use crate::games::one_heap::rules::Rule;
use crate::support::{grouped, short};

pub(crate) fn grundy_report(
    out: &mut dyn Write,
    rule: &Rule,
    report: &GrundyReport,
) -> io::Result<()> {
    let (max, verdict) = (short(report.max), verdict(&report.claims));
    writeln!(out, "{}, Grundy values of heaps 1 to {max}: {verdict}.", game(rule))?;
    let (values, heaps): (Vec<u32>, Vec<u64>) = report.records.iter().copied().unzip();
    writeln!(out, "\nComputed exhaustively by the {}:", report.method)?;
    writeln!(out, "  states              {}", grouped(report.states))?;
    writeln!(out, "  largest value       {}", grouped(values.last().unwrap_or(&0)))?;
    writeln!(out, "  least heap of each  {}", listed(&heaps, ", "))?;
    match rule.is_fibonacci() {
        true => writeln!(
            out,
            "\nWith G(n) = G(n, n), and z1 < z2 < z3 the least Zeckendorf terms of n:"
        )?,
        false => writeln!(
            out,
            "\nThe published results are for Fibonacci nim, so the checks are these:"
        )?,
    }
    claims(out, &report.claims)?;
    if let Some(fit) = &report.conjectured_growth {
        let sign = if fit.offset < 0.0 { '-' } else { '+' };
        writeln!(
            out,
            "\nGrowth, conjectured from the least heaps of the values from {}:",
            fit.fitted_from
        )?;
        writeln!(
            out,
            "  G(n, n) is about log n / log {:.4} {sign} {:.2}, and at those heaps within {:.2} of it",
            fit.base,
            fit.offset.abs(),
            fit.largest_error
        )?;
    }
    Ok(())
}
