//! Somebody else's numbers beside ours.

use dashu_int::UBig;
use serde::Serialize;

use super::columns::{Entry, FileEntries};
use crate::claim::Basis;
use crate::games::grundy::check::{Grundy, values_at};
use crate::games::grundy::rules::grundy_game;
use crate::games::one_heap::check::{Adviser, choose_basis, losing_starts};
use crate::games::one_heap::rules::Rule;
use crate::support::{JsonInt, Result, Watch, refuse};

#[derive(Serialize)]
pub(crate) struct Comparison {
    #[serde(flatten, serialize_with = "Rule::keys")]
    pub rule: Rule,
    pub subject: Subject,
    /// How many of their numbers were checked.
    pub compared: usize,
    /// The least and the largest heap that they cover.
    pub from: JsonInt,
    pub to: JsonInt,
    pub mismatches: u64,
    pub first_mismatch: Option<Difference>,
    /// The s, 1 or -1, if their value for every heap n is ours for heap n + s.
    pub shift: Option<i8>,
    /// The titles and footers that hold a digit.
    pub skipped_lines: Vec<usize>,
    pub basis: Basis,
}

/// What is compared, named as the column of our own tables.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    LosingStart,
    LeastTake,
    Start,
    Unlimited,
    Grundy,
}

/// For losing starts, each side is the heap or nothing.
#[derive(Serialize)]
pub(crate) struct Difference {
    pub heap: JsonInt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<JsonInt>,
    pub file: Option<JsonInt>,
    pub solver: Option<JsonInt>,
}

impl Comparison {
    /// `heaps` are ascending.
    fn new<'a>(
        rule: &Rule,
        subject: Subject,
        mut heaps: impl ExactSizeIterator<Item = &'a UBig>,
        skipped_lines: Vec<usize>,
        wanted: Option<Basis>,
        watch: &dyn Watch,
    ) -> Result<Self> {
        let compared = heaps.len();
        let Some(from) = heaps.next() else {
            refuse!("there is nothing to compare: no heap from 1 up was found");
        };
        let to = heaps.last().unwrap_or(from);
        Ok(Self {
            rule: rule.clone(),
            subject,
            compared,
            from: JsonInt(from.clone()),
            to: JsonInt(to.clone()),
            mismatches: 0,
            first_mismatch: None,
            shift: None,
            skipped_lines,
            basis: choose_basis(wanted, rule, to, watch)?,
        })
    }

    fn record_start(&mut self, heap: &UBig, listed: bool) {
        let [file, solver] = [listed, !listed].map(|has| has.then(|| heap.clone()));
        self.record_entry(&Entry { heap: heap.clone(), limit: None, value: file }, solver);
    }

    fn record_entry(&mut self, entry: &Entry, solver: Option<UBig>) {
        if entry.value != solver {
            self.mismatches += 1;
            self.first_mismatch.get_or_insert_with(|| Difference {
                heap: JsonInt(entry.heap.clone()),
                limit: entry.limit.clone().map(JsonInt),
                file: entry.value.clone().map(JsonInt),
                solver: solver.map(JsonInt),
            });
        }
    }

    fn record_heaps(&mut self, theirs: &[Entry], ours: impl Fn(&UBig) -> Option<UBig>) {
        theirs.iter().for_each(|entry| self.record_entry(entry, ours(&entry.heap)));
        // The row that a shift would move out of range is left out of its test.
        let is_shifted = |&shift: &i8| {
            let moved = theirs.iter().map(|Entry { heap, value, .. }| {
                (if shift > 0 { heap + 1u8 } else { heap - 1u8 }, value)
            });
            let mut inside = moved.filter(|(heap, _)| !heap.is_zero() && *heap <= self.to.0);
            inside.clone().nth(2).is_some() && inside.all(|(heap, file)| ours(&heap) == *file)
        };
        self.shift = [1, -1].into_iter().filter(|_| self.mismatches > 0).find(is_shifted);
    }
}

/// Compares losing starts as sets, from the least heap that they speak of to the largest.
pub(crate) fn compare_starts(
    rule: &Rule,
    FileEntries { entries: mut theirs, skipped_lines }: FileEntries<(UBig, bool)>,
    wanted: Option<Basis>,
    watch: &dyn Watch,
) -> Result<Comparison> {
    theirs.retain(|(heap, _)| !heap.is_zero());
    theirs.sort_unstable();
    theirs.dedup();
    let mut result = Comparison::new(
        rule,
        Subject::LosingStart,
        theirs.iter().map(|(heap, _)| heap),
        skipped_lines,
        wanted,
        watch,
    )?;
    let mut theirs = theirs.iter().filter(|(_, listed)| *listed).map(|(heap, _)| heap).peekable();
    for ours in losing_starts(rule, &result.to.0, result.basis, watch)? {
        let ours = ours?;
        while let Some(extra) = theirs.next_if(|heap| **heap < ours) {
            result.record_start(extra, true);
        }
        if theirs.next_if_eq(&&ours).is_none() && ours >= result.from.0 {
            result.record_start(&ours, false);
        }
    }
    theirs.for_each(|extra| result.record_start(extra, true));
    Ok(result)
}

pub(crate) fn compare_least_takes(
    rule: &Rule,
    theirs: FileEntries<Entry>,
    wanted: Option<Basis>,
    watch: &dyn Watch,
) -> Result<Comparison> {
    let (theirs, mut result) = by_heap(rule, Subject::LeastTake, theirs, wanted, watch)?;
    let adviser = Adviser::new(rule, &result.to.0, result.basis, watch)?;
    result.record_heaps(&theirs, |heap| adviser.least_take(heap));
    Ok(result)
}

/// Compares the values of states where the table has limits, and else those of whole heaps.
pub(crate) fn compare_grundy(
    rule: &Rule,
    theirs: FileEntries<Entry>,
    unlimited: bool,
    watch: &dyn Watch,
) -> Result<Comparison> {
    let subject = match (theirs.entries.iter().any(|entry| entry.limit.is_some()), unlimited) {
        (true, _) => Subject::Grundy,
        (_, true) => Subject::Unlimited,
        (_, false) => Subject::Start,
    };
    let word = |number: &UBig| number.try_into().unwrap_or(u32::MAX);
    let max = theirs.entries.iter().map(|entry| word(&entry.heap)).max().unwrap_or(0);
    let game = grundy_game(rule, max.max(1).into(), watch)?;
    let (theirs, mut result) = by_heap(rule, subject, theirs, Some(Basis::Search), watch)?;
    if subject == Subject::Grundy {
        let state = |entry: &Entry| (word(&entry.heap), entry.limit.as_ref().map_or(0, word));
        let ours = values_at(&game, &Vec::from_iter(theirs.iter().map(state)), watch)?;
        theirs
            .iter()
            .zip(ours)
            .for_each(|(entry, value)| result.record_entry(entry, Some(value.into())));
    } else {
        let values = Grundy::of(&game, watch, |_| ())?;
        let value = if unlimited { Grundy::unlimited } else { Grundy::start };
        result.record_heaps(&theirs, |heap| value(&values, word(heap).into()).map(UBig::from));
    }
    Ok(result)
}

/// Sorts the entries. Heap 0 has no move, and is passed over.
fn by_heap(
    rule: &Rule,
    subject: Subject,
    FileEntries { entries: mut theirs, skipped_lines }: FileEntries<Entry>,
    wanted: Option<Basis>,
    watch: &dyn Watch,
) -> Result<(Vec<Entry>, Comparison)> {
    theirs.retain(|entry| !entry.heap.is_zero());
    theirs.sort_by(|a, b| (&a.heap, &a.limit).cmp(&(&b.heap, &b.limit)));
    let heaps = theirs.iter().map(|entry| &entry.heap);
    let result = Comparison::new(rule, subject, heaps, skipped_lines, wanted, watch)?;
    Ok((theirs, result))
}
