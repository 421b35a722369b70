//! The verdict of a verification.

use std::io::{self, Write};

use super::{claims, game, listed, verdict};
use crate::games::one_heap::check::{Method, Report, ShardReport};
use crate::games::one_heap::rules::{Class, Rule};
use crate::sequence::Pattern;
use crate::support::{grouped, short};

pub(crate) fn report(out: &mut dyn Write, rule: &Rule, report: &Report) -> io::Result<()> {
    let verdict = verdict(&report.claims);
    writeln!(out, "{}, heaps 1 to {}: {verdict}.", game(rule), short(report.max))?;
    let method = match report.method {
        Method::Vector => "on its stack and in vector lanes",
        Method::Stack => "on its stack",
        Method::Direct => "by the direct recurrence",
        Method::Table => "state by state",
    };
    writeln!(out, "\nComputed exhaustively by the {} engine, {method}:", report.engine)?;
    writeln!(out, "  states              {}", grouped(report.states))?;
    writeln!(out, "  P-positions         {}", grouped(report.p_positions))?;
    writeln!(out, "  sum of least takes  {}", grouped(report.sum_least_take))?;
    match &report.losing_starts[..] {
        [] => writeln!(out, "  losing starts       none")?,
        all => {
            writeln!(out, "  losing starts       {}: {}", grouped(all.len()), listed(all, ", "))?
        }
    }
    if let Some(mismatches) = report.mismatches {
        writeln!(out, "  mismatches          {}", grouped(mismatches))?;
    }

    let class = match report.rule_class {
        Class::Linear => "is linear",
        Class::Nondecreasing => "never falls in this range",
        Class::TakeOnly => "sometimes falls as t rises",
        Class::General => "depends on the stones left",
    };
    match report.theory {
        Some(source) => writeln!(out, "\nThe rule {class}, so it is checked against {source}:")?,
        None => writeln!(out, "\nThe rule {class}, so there is no theorem to check it against:")?,
    }
    claims(out, &report.claims)?;
    if report.bad_seams > 0 {
        let parts = grouped(report.bad_seams);
        writeln!(
            out,
            "\nParts solved again at a seam that did not match: {parts}. No result changes."
        )?;
    }

    write!(out, "\nRecurrence of the losing starts")?;
    match &report.recurrence {
        Pattern::Fitted(fit) => {
            writeln!(
                out,
                ", a conjecture that {} further terms confirm:",
                grouped(fit.confirmed_by)
            )?;
            writeln!(
                out,
                "  {} from i = {}, with growth {:.6}",
                fit.formula, fit.holds_from, fit.growth
            )
        }
        Pattern::NotEnoughTerms => writeln!(out, ": not enough terms."),
        Pattern::NoneFound => writeln!(out, ": none found."),
        Pattern::Finite => {
            writeln!(out, ": none. By that theorem there are no more at any size.")
        }
    }
}

pub(crate) fn shard(out: &mut dyn Write, rule: &Rule, report: &ShardReport) -> io::Result<()> {
    let ShardReport { max, shard, shards, from, to, mismatches, .. } = *report;
    writeln!(out, "{}, heaps 1 to {}, shard {shard} of {shards}:", game(rule), short(max))?;
    match from <= to {
        true => writeln!(out, "  heaps       {} to {}", grouped(from), grouped(to))?,
        false => writeln!(out, "  heaps       none")?,
    }
    writeln!(out, "  mismatches  {}", grouped(mismatches))?;
    writeln!(out, "\nComputed exhaustively from a guessed start, which `fibnim merge` checks.")
}
