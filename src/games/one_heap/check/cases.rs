//! Advice on many heaps at once, as a contest problem asks for it.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::advice::{Adviser, Takes};
use super::basis::prefer_basis;
use crate::claim::Basis;
use crate::games::one_heap::rules::{Position, Rule};
use crate::support::{Result, Watch};

/// The heaps to answer are grouped by their rule, each with the number of its input line.
#[derive(Default)]
pub(crate) struct HeapCases(BTreeMap<String, (Rule, Vec<(usize, UBig)>)>);

pub(crate) struct Answers<'a> {
    /// The cases are in the order of their input lines.
    pub cases: Vec<(&'a UBig, &'a Rule, Takes)>,
    /// The basis is the theorem if any case needed it.
    pub basis: Basis,
}

impl HeapCases {
    pub fn add(&mut self, line: usize, heap: UBig, rule: Rule) {
        self.0.entry(rule.to_string()).or_insert((rule, Vec::new())).1.push((line, heap));
    }

    /// Answers every case before any is written, so that a bad one leaves no half table.
    pub fn answer(
        &self,
        limit: Option<&UBig>,
        wanted: Option<Basis>,
        watch: &dyn Watch,
    ) -> Result<Answers<'_>> {
        let (mut answers, mut weakest) = (Vec::new(), Basis::Search);
        let total: usize = self.0.values().map(|(_, heaps)| heaps.len()).sum();
        for (rule, heaps) in self.0.values() {
            let Some((line, max)) = heaps.iter().max_by_key(|(_, heap)| heap) else { continue };
            // A search tries every take of every line, which the theorem need not.
            let adviser = prefer_basis(Basis::Theorem, wanted, rule, max, watch)
                .and_then(|basis| Adviser::new(rule, max, basis, watch))
                .map_err(|error| error.at(format_args!("line {line}")))?;
            weakest = weakest.max(adviser.basis());
            for (line, heap) in heaps {
                let position = Position::new(rule, heap.clone(), limit.cloned());
                answers.push((line, (heap, rule, adviser.winning_takes(&position)?)));
                watch.report(answers.len() as f64 / total as f64)?;
            }
        }
        answers.sort_unstable_by_key(|&(line, _)| line);
        Ok(Answers { cases: answers.into_iter().map(|(_, case)| case).collect(), basis: weakest })
    }
}
