//! Somebody else's numbers beside ours.

use dashu_int::UBig;
use serde::Serialize;

use super::entries::{Entry, FileEntries, Skipped, Whole};
use super::grid;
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
    #[serde(flatten)]
    pub skipped: Skipped,
    pub basis: Basis,
    #[serde(skip)]
    may_be_grid: bool,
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
    /// Starts a comparison, and returns it after the file's entries in ascending order.
    fn new(
        rule: &Rule,
        subject: Subject,
        FileEntries { mut entries, skipped, may_be_grid, .. }: FileEntries,
        wanted: Option<Basis>,
        watch: &dyn Watch,
    ) -> Result<(Vec<Entry>, Self)> {
        watch.check()?;
        entries.sort_unstable();
        if subject == Subject::LosingStart {
            entries.dedup();
        }
        let Some((first, last)) = entries.first().zip(entries.last()) else {
            refuse!("there is nothing to compare: no heap from 1 up was found");
        };
        let result = Self {
            rule: rule.clone(),
            subject,
            compared: entries.len(),
            from: JsonInt(first.heap.big()),
            to: JsonInt(last.heap.big()),
            mismatches: 0,
            first_mismatch: None,
            shift: None,
            skipped,
            basis: choose_basis(wanted, rule, &last.heap.big(), watch)?,
            may_be_grid,
        };
        Ok((entries, result))
    }

    /// Refuses to call a table wrong if it may only have been read in the wrong shape.
    fn finish(self) -> Result<Self> {
        if let Some(Difference { heap, .. }) = &self.first_mismatch
            && self.may_be_grid
        {
            refuse!(
                "the numbers form a block without headings, which may be a grid or one long \
                 list. As a list it differs first at heap {heap}. Put a list on one line, or end \
                 its lines with commas; {}",
                grid::ADVICE
            );
        }
        Ok(self)
    }

    fn record_start(&mut self, heap: &UBig, listed: bool) {
        let [file, solver] = [listed, !listed].map(|has| has.then(|| heap.clone()));
        let entry = Entry { heap: heap.clone().into(), limit: None, value: file.map(Whole::from) };
        self.record_entry(&entry, solver);
    }

    fn record_entry(&mut self, entry: &Entry, solver: Option<UBig>) {
        let file = entry.value.as_ref().map(Whole::big);
        if file != solver {
            self.mismatches += 1;
            self.first_mismatch.get_or_insert_with(|| Difference {
                heap: JsonInt(entry.heap.big()),
                limit: entry.limit.as_ref().map(Whole::big).map(JsonInt),
                file: file.map(JsonInt),
                solver: solver.map(JsonInt),
            });
        }
    }

    fn record_heaps(&mut self, theirs: &[Entry], ours: impl Fn(&UBig) -> Option<UBig>) {
        theirs.iter().for_each(|entry| self.record_entry(entry, ours(&entry.heap.big())));
        // The row that a shift would move out of range is left out of its test.
        let is_shifted = |&shift: &i8| {
            let moved = theirs.iter().map(|Entry { heap, value, .. }| {
                let heap = if shift > 0 { heap.big() + 1u8 } else { heap.big() - 1u8 };
                (heap, value.as_ref().map(Whole::big))
            });
            let mut inside = moved.filter(|(heap, _)| !heap.is_zero() && *heap <= self.to.0);
            inside.clone().nth(2).is_some() && inside.all(|(heap, file)| ours(&heap) == file)
        };
        self.shift = [1, -1].into_iter().filter(|_| self.mismatches > 0).find(is_shifted);
    }
}

/// Compares losing starts as sets, from the least heap that they speak of to the largest.
pub(crate) fn compare_starts(
    rule: &Rule,
    theirs: FileEntries,
    wanted: Option<Basis>,
    watch: &dyn Watch,
) -> Result<Comparison> {
    let disorder = theirs.disorder;
    let (theirs, mut result) = Comparison::new(rule, Subject::LosingStart, theirs, wanted, watch)?;
    if let Some(pair) = theirs.windows(2).find(|pair| pair[0].heap == pair[1].heap) {
        refuse!("heap {} is marked both as a losing start and as none", pair[0].heap.big());
    }
    let listed = theirs.iter().filter(|entry| entry.is_losing());
    let mut theirs = listed.map(|entry| entry.heap.big()).peekable();
    for ours in losing_starts(rule, &result.to.0, result.basis, watch)? {
        let ours = ours?;
        while let Some(extra) = theirs.next_if(|heap| *heap < ours) {
            result.record_start(&extra, true);
        }
        if theirs.next_if_eq(&ours).is_none() && ours >= result.from.0 {
            result.record_start(&ours, false);
        }
    }
    theirs.for_each(|extra| result.record_start(&extra, true));
    if let Some(line) = disorder.filter(|_| result.mismatches == 0) {
        refuse!("line {line}: losing starts rise with their index, and this one does not");
    }
    Ok(result)
}

pub(crate) fn compare_least_takes(
    rule: &Rule,
    theirs: FileEntries,
    wanted: Option<Basis>,
    watch: &dyn Watch,
) -> Result<Comparison> {
    let (theirs, mut result) = Comparison::new(rule, Subject::LeastTake, theirs, wanted, watch)?;
    let adviser = Adviser::new(rule, &result.to.0, result.basis, watch)?;
    result.record_heaps(&theirs, |heap| adviser.least_take(heap));
    result.finish()
}

/// Compares the values of states where the table has limits, and else those of whole heaps.
pub(crate) fn compare_grundy(
    rule: &Rule,
    theirs: FileEntries,
    unlimited: bool,
    watch: &dyn Watch,
) -> Result<Comparison> {
    let subject = match (theirs.entries.iter().any(|entry| entry.limit.is_some()), unlimited) {
        (true, _) => Subject::Grundy,
        (_, true) => Subject::Unlimited,
        (_, false) => Subject::Start,
    };
    let word = |number: &Whole| number.big().try_into().unwrap_or(u32::MAX);
    let max = theirs.entries.iter().map(|entry| word(&entry.heap)).max().unwrap_or(0);
    let game = grundy_game(rule, max.max(1).into(), watch)?;
    let (theirs, mut result) = Comparison::new(rule, subject, theirs, Some(Basis::Search), watch)?;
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
        result.record_heaps(&theirs, |heap| value(&values, heap.try_into().ok()?).map(UBig::from));
    }
    result.finish()
}
