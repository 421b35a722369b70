//! Grundy values beside their theory, the mex table and the one-heap solver.

use std::ops::Range;

use serde::{Serialize, Serializer};

use super::values::Grundy;
use crate::claim::{Cases, Claim, ClaimKind, Counterexample};
use crate::games::grundy::rules::grundy_game;
use crate::games::grundy::solve::{Span, mex, require_grundy_memory};
use crate::games::grundy::theory::{DESCRIPTIONS, SOURCE, limits, lower_bound, upper_bound};
use crate::games::one_heap::check::SolvedHeaps;
use crate::games::one_heap::rules::{Game, Rule};
use crate::games::one_heap::solve::dense;
use crate::numeration::{Zeckendorf, fibonacci};
use crate::sequence::Logarithm;
use crate::support::{Result, Watch};

/// Every run checks the thresholds against the mex table on this many heaps.
const CROSS_CHECKED: u32 = 2000;

/// A request for the Grundy values of the heaps up to `max`.
#[derive(Serialize)]
pub(crate) struct GrundyJob {
    pub max: u64,
    #[serde(serialize_with = "as_text")]
    pub rule: Rule,
    /// Every other family's report has this key, so its absence marks a folder as this one's.
    misere: (),
}

#[derive(Serialize)]
pub(crate) struct GrundyReport {
    pub max: u64,
    #[serde(serialize_with = "as_text")]
    pub rule: Rule,
    pub method: &'static str,
    pub states: u128,
    #[serde(serialize_with = "named")]
    pub records: Vec<(u32, u64)>,
    /// For a multiplier, this is the conjectured growth of G(n, n).
    pub conjectured_growth: Option<Logarithm>,
    pub claims: Vec<Claim>,
}

fn as_text<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(rule)
}

fn named<S: Serializer>(records: &[(u32, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        records.iter().map(|(value, heap)| serde_json::json!({"grundy": value, "heap": heap})),
    )
}

impl GrundyJob {
    pub fn new(rule: Rule, max: u64) -> Self {
        Self { max, rule, misere: () }
    }

    pub fn game(&self, watch: &dyn Watch) -> Result<Game<'_>> {
        grundy_game(&self.rule, self.max, watch)
    }

    pub fn verify(&self, watch: &dyn Watch) -> Result<GrundyReport> {
        let game = &self.game(watch)?;
        require_grundy_memory(game, 0)?;
        let mut checker = GrundyChecker::new(game, watch)?;
        let values = Grundy::of(game, watch, |span| checker.add(span))?;
        let records = values.records();
        Ok(GrundyReport {
            max: game.max,
            rule: self.rule.clone(),
            method: if game.nondecreasing().is_some() { "thresholds" } else { "mex table" },
            states: dense::states(game.max),
            conjectured_growth: game.rule.as_multiplier().and_then(|_| Logarithm::fit(&records)),
            records,
            claims: checker.claims(&values, watch)?,
        })
    }
}

/// The checker is given the solver's spans one by one, and then its values.
pub(crate) struct GrundyChecker<'a> {
    game: &'a Game<'a>,
    /// Entry g says where the theory expects the value g.
    descriptions: Vec<Description<'a>>,
    /// These spans belong to the heaps that are cross-checked.
    early: Vec<Span>,
}

impl<'a> GrundyChecker<'a> {
    pub fn new(game: &'a Game<'a>, watch: &dyn Watch) -> Result<Self> {
        let descriptions = match game.rule.is_fibonacci() {
            true => (0..4)
                .map(|value| Description::new(least_terms().map(move |terms| limits(value, terms))))
                .collect(),
            false => {
                vec![Description::new(
                    SolvedHeaps::search(game, watch)?.map(|row| 1..row.least_take),
                )]
            }
        };
        Ok(Self { game, descriptions, early: Vec::new() })
    }

    #[inline]
    pub fn add(&mut self, span: Span) {
        if let Some(description) = self.descriptions.get_mut(span.value as usize) {
            description.compare(span.heap, span.limits.clone());
        }
        if span.heap <= CROSS_CHECKED {
            self.early.push(span);
        }
    }

    pub fn claims(self, values: &Grundy, watch: &dyn Watch) -> Result<Vec<Claim>> {
        let (rule, max) = (self.game.rule, self.game.max as u32);
        let described = self.descriptions.into_iter().map(|description| description.finish(max));
        let mut claims = Vec::new();
        if rule.is_fibonacci() {
            let named = described.zip(DESCRIPTIONS);
            claims.extend(
                named.filter_map(|(cases, name)| {
                    cases.claim(name, ClaimKind::Theorem, Some(SOURCE))
                }),
            );
            claims.extend(growth(values, watch)?.into_iter().flatten());
        } else {
            let name = "G(n, q) = 0 exactly when the one-heap solver finds P";
            claims
                .extend(described.filter_map(|cases| cases.claim(name, ClaimKind::Observed, None)));
        }
        if self.game.nondecreasing().is_some() {
            let (mut ours, mut oracle, max) = (self.early, Vec::new(), max.min(CROSS_CHECKED));
            ours.sort_by_key(|span| span.heap);
            mex::solve(rule, max, &watch.quiet(), |span| {
                oracle.push(span);
                Ok(())
            })?;
            let differs = |&index: &usize| ours.get(index) != oracle.get(index);
            let first = (0..ours.len().max(oracle.len())).find(differs).and_then(|index| {
                let heap = [&ours, &oracle]
                    .into_iter()
                    .filter_map(|spans| Some(spans.get(index)?.heap))
                    .min()?;
                Some(Counterexample::of([("heap", Some(heap.into()))]))
            });
            let name = "the thresholds and the mex table agree";
            claims.push(Claim::new(
                name,
                ClaimKind::Observed,
                None,
                dense::states(max.into()),
                first,
            ));
        }
        Ok(claims)
    }
}

/// Yields the three least Zeckendorf terms of each heap from 1.
fn least_terms() -> impl Iterator<Item = [u64; 3]> {
    let (numbers, mut digits) = (Vec::from_iter(fibonacci::numbers()), Zeckendorf::default());
    std::iter::repeat_with(move || {
        digits = digits.next();
        let mut places = digits.places();
        std::array::from_fn(|_| places.next().map_or(u64::MAX, |place| numbers[place]))
    })
}

/// A description predicts the limits under which each heap has one particular value.
struct Description<'a> {
    expected: Box<dyn Iterator<Item = Range<u64>> + 'a>,
    heap: u32,
    cases: Cases,
}

impl<'a> Description<'a> {
    fn new(expected: impl Iterator<Item = Range<u64>> + 'a) -> Self {
        Self { expected: Box::new(expected), heap: 0, cases: Cases::default() }
    }

    /// Checks that the value occurs at `heap` under the limits `found`, and at no skipped heap.
    fn compare(&mut self, heap: u32, found: Range<u32>) {
        for passed in self.heap + 1..heap + 1 {
            let expected = self.expected.next().unwrap_or_default();
            let expected = expected.start as u32..expected.end.min(u64::from(passed) + 1) as u32;
            let found = if passed == heap { found.clone() } else { 1..1 };
            let differs = |limit: &u32| found.contains(limit) != expected.contains(limit);
            let ends = [found.start, found.end, expected.start, expected.end];
            let same = found == expected || found.is_empty() && expected.is_empty();
            let first = if same { None } else { ends.into_iter().filter(differs).min() };
            let at = |limit: u32| [("heap", Some(passed.into())), ("limit", Some(limit.into()))];
            self.cases.add(passed.into(), first.map(at).map(Counterexample::of));
        }
        self.heap = heap;
    }

    fn finish(mut self, max: u32) -> Cases {
        self.compare(max, 1..1);
        self.cases
    }
}

/// Checks the claims about the values of whole heaps in Fibonacci nim.
fn growth(values: &Grundy, watch: &dyn Watch) -> Result<[Option<Claim>; 6]> {
    let mut cases: [Cases; 6] = Default::default();
    let [starts, same, steps, halves, lower, upper] = &mut cases;
    let mut fibonacci = fibonacci::numbers().peekable();
    let (mut last_start, mut least) = (None, (0, 0));
    for [heap, start, value] in values.rows() {
        watch.round(heap.into(), values.unlimited.len() as f64)?;
        let at = |name, found: u32, other_name, other: u32| {
            let values = [("heap", heap), (name, found), (other_name, other)];
            move || Counterexample::of(values.map(|(name, value)| (name, Some(value.into()))))
        };
        if fibonacci.next_if_eq(&u64::from(heap)).is_none() {
            if let Some(before) = last_start.replace(start) {
                starts.check(start >= before, at("start", start, "before", before));
            }
            same.check(start == value, at("start", start, "unlimited", value));
        }
        if let Some(next) = values.unlimited(u64::from(heap) + 1) {
            steps.check((value..=value + 1).contains(&next), at("unlimited", value, "next", next));
        }
        if let Some(later) = values.unlimited((3 * u64::from(heap)).div_ceil(2)) {
            halves.check(later > value, at("unlimited", value, "later", later));
        }
        // The bound never falls, so its value a little further on settles most heaps.
        if heap > least.0 {
            least = (heap + heap / 8, lower_bound(heap + heap / 8));
        }
        let bound = if value >= least.1 { least.1 } else { lower_bound(heap) };
        lower.check(value >= bound, at("unlimited", value, "bound", bound));
        let bound = upper_bound(heap);
        upper.check(value <= bound, at("unlimited", value, "bound", bound));
    }
    let [starts, same, steps, halves, lower, upper] = cases;
    let observed = |cases: Cases, name| cases.claim(name, ClaimKind::Observed, None);
    Ok([
        starts.claim(
            "off the Fibonacci numbers, G(n, n-1) never falls",
            ClaimKind::Theorem,
            Some(SOURCE),
        ),
        observed(same, "off the Fibonacci numbers, G(n, n-1) = G(n)"),
        observed(steps, "G(n) <= G(n+1) <= G(n) + 1"),
        observed(halves, "G(ceil(3n/2)) >= G(n) + 1"),
        observed(lower, "G(n) >= floor(log n / log 1.5)"),
        observed(upper, "G(n) <= ceil(2 sqrt n) + 1"),
    ])
}
