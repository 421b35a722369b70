//! The verdict of a proof, in words.

use std::io::{self, Write};

use super::report::ProofReport;
use crate::claim::{Claim, ProofStatus};
use crate::render::{Findings, write_claims};
use crate::support::{abridged, grouped};

impl Findings for ProofReport {
    fn claims(&self) -> &[Claim] {
        &self.claims
    }

    fn is_open(&self) -> bool {
        self.status == ProofStatus::Unknown
    }

    fn texts(&self) -> &[(String, String)] {
        &self.files
    }

    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdict = match self.status {
            ProofStatus::Proved => "proved for every size",
            ProofStatus::Refuted => "A CLAIM IS REFUTED",
            _ => "unknown",
        };
        writeln!(out, "{}: {verdict}.", self.title)?;
        if let Some(reason) = &self.reason {
            writeln!(out, "Why: {reason}.\nThis does not mean that any statement is false.")?;
        }
        if let (Some(system), Some(first)) = (&self.system, self.automata.first()) {
            let weights = self.weights.as_ref().map_or(String::new(), |it| format!(" ({it})"));
            let variables = first.variables.join(", ");
            writeln!(
                out,
                "\nPlay always ends, and these automata obey the recurrence at every state."
            )?;
            writeln!(out, "They read {variables} in the system {system}{weights}:")?;
        }
        for automaton in &self.automata {
            let plural = if automaton.states == 1 { "" } else { "s" };
            writeln!(out, "  {}  {} state{plural}", automaton.name, grouped(automaton.states))?;
        }
        match &self.complement {
            Some(Some(heap)) => writeln!(
                out,
                "\nWith no limit, the third heap that makes P is {}.",
                abridged(heap)
            )?,
            Some(None) => writeln!(out, "\nWith no limit, no third heap makes P.")?,
            None => (),
        }
        if !self.claims.is_empty() {
            writeln!(out)?;
        }
        write_claims(out, &self.claims)
    }
}
