//! Checking a saved proof again, with no solver and no learner.
//!
//! From the summary it takes only the question: the rule or game, the system and the typed claims.
//! What must be proved is derived from those anew, and every saved verdict is ignored.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::games::file::formulas::file_goal;
use crate::games::file::rules::{GameFile, Parameter, Settings};
use crate::games::grundy::formulas::grundy_goal;
use crate::games::heaps::formulas::{fixed_heaps_goal, two_heaps_goal};
use crate::games::one_heap::formulas::one_heap_goal;
use crate::games::one_heap::rules::Rule;
use crate::prove::goal::{Goal, PROOF_FORMAT, ProofReport};
use crate::prove::{Caps, Checker, NumberSystem, Unproved};
use crate::support::{Error, Result, Watch, refuse};

/// The keys of a summary that a recheck reads.
#[derive(Deserialize)]
struct SavedQuestion {
    command: String,
    misere: bool,
    system: String,
    weights: Option<String>,
    rule: Option<String>,
    upto: Option<u64>,
    count: Option<u64>,
    fix: Option<[usize; 2]>,
    file: Option<String>,
    parameters: Option<Map<String, Value>>,
    claims: Vec<Map<String, Value>>,
    #[serde(default)]
    transitions: Vec<usize>,
}

fn read(path: &Path) -> Result<String> {
    let action = || format!("cannot read {}", path.display());
    if !fs::metadata(path).map_err(|cause| Error::io(action(), cause))?.is_file() {
        refuse!("{}: it is not a file", action());
    }
    fs::read_to_string(path).map_err(|cause| Error::io(action(), cause))
}

fn parameter(value: &Value) -> Result<Parameter> {
    match (value.as_i64(), value.as_array()) {
        (Some(number), _) => Ok(Parameter::Number(number)),
        (_, Some(items)) => items.iter().map(parameter).collect::<Result<_>>().map(Parameter::List),
        _ => refuse!("{value} is not the value of a parameter"),
    }
}

impl SavedQuestion {
    fn parse(text: &str) -> Result<Self> {
        let damaged = |why| Error::new(format!("this is not the summary of a proof: {why}"));
        let summary: Value = serde_json::from_str(text).map_err(damaged)?;
        match summary.get("format").and_then(Value::as_u64) {
            Some(PROOF_FORMAT) => serde_json::from_str(text).map_err(damaged),
            Some(other) => refuse!(
                "this fibnim reads proofs of format {PROOF_FORMAT}, not {other}; a later format needs a later fibnim"
            ),
            None => refuse!("this is not the summary of a proof, as it has no format number"),
        }
    }

    fn goal(&self) -> Result<(Goal, NumberSystem)> {
        let system = match (self.system.as_str(), &self.weights) {
            ("starts", Some(weights)) => NumberSystem::named(&format!("weights:{weights}"))?,
            (name, _) => NumberSystem::named(name)?,
        };
        let rule = self.rule.as_deref().map(Rule::expression).transpose()?;
        let rule = rule.map(|rule| if self.misere { rule.misere() } else { rule });
        let wanted = Some(system.clone());
        let mut goal = match (self.command.as_str(), &rule, self) {
            ("prove", Some(rule), _) => one_heap_goal(rule, wanted)?,
            ("grundy prove", Some(rule), Self { upto: Some(upto), .. }) => {
                grundy_goal(rule, *upto, wanted)?
            }
            ("heaps prove", Some(rule), Self { count: Some(2), .. }) => {
                two_heaps_goal(rule, wanted)?
            }
            ("heaps prove", Some(rule), Self { count: Some(3), fix: Some(fixed), .. }) => {
                fixed_heaps_goal(rule, *fixed, wanted)?
            }
            ("game prove", _, Self { file: Some(text), parameters: Some(saved), .. }) => {
                let settings = saved.iter().map(|(name, it)| Ok((name.clone(), parameter(it)?)));
                let file = GameFile::new("the saved game", text);
                let mut rules = file.ruleset(&Settings(settings.collect::<Result<_>>()?))?;
                rules.misere |= self.misere;
                file_goal(&file, &rules, wanted)?
            }
            _ => refuse!("it does not say which game was proved"),
        };
        // Only a typed claim has the key `where`, and its name is its text.
        for claim in self.claims.iter().filter(|claim| claim.contains_key("where")) {
            let Some(holds) = claim.get("name").and_then(Value::as_str) else {
                refuse!("a claim has no name");
            };
            if !matches!(claim["where"], Value::Null | Value::String(_)) {
                refuse!("the `where` of a claim is not text");
            }
            goal.add_typed(holds, claim["where"].as_str())?;
        }
        Ok((goal, system))
    }
}

/// Checks the proof in `folder`, whose report is the file `summary`.
pub(crate) fn recheck(
    folder: &Path,
    summary: &str,
    caps: Caps,
    watch: &dyn Watch,
) -> Result<ProofReport> {
    let summary = folder.join(summary);
    let question = SavedQuestion::parse(&read(&summary)?)
        .and_then(|question| Ok((question.goal()?, question.transitions)));
    let ((goal, system), transitions) = question.map_err(|error| error.at(summary.display()))?;
    let mut transitions = transitions.into_iter();
    let checker = Checker::new(&system, caps, watch);
    let (report, _) = goal.establish(&checker, &mut |proof, _, name| {
        let path = folder.join(format!("{name}.txt"));
        let text = read(&path).map_err(Unproved::Failed)?;
        let is_short = transitions.next() > Some(text.matches("->").count());
        let failure =
            proof.check(checker.read(&text, goal.variables.len()).map_err(|why| match why {
                Unproved::Failed(error) => Unproved::Failed(error.at(path.display())),
                unknown => unknown,
            })?)?;
        if failure.is_some() && is_short {
            let why = Error::new("the file is cut short: it has fewer transitions than were saved");
            return Err(Unproved::Failed(why.at(path.display())));
        }
        Ok(failure)
    })?;
    Ok(report)
}
