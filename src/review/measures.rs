//! Runs the studies, and keeps their main numbers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::associations::comparison::Comparison;
use crate::associations::scores::Scores;
use crate::associations::survey::Survey;
use crate::concepts::contrasts::{Contrast, Contrasts};
use crate::concepts::measures::Measured;
use crate::dialogue::Gender;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::collection::{Collection, Shelf};
use crate::jobs::Progress;
use crate::project::Analysis;
use crate::project::review::{EFFECT, INTERVAL, Measure, Section, Value};
use crate::statements::accuracy::Accuracy;
use crate::statements::judge::{Judge, Memory};
use crate::statements::scored::Scored;
use crate::statements::{Scorer, read};
use crate::stats::{Estimate, mean};
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};
use crate::{Error, Result, concepts};

const MOST_REMEMBERED: usize = 64;

/// A section's numbers, and why any are absent.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub measures: Vec<Measure>,
    pub cautions: Vec<String>,
}

impl Outcome {
    fn add<S: Into<String>>(&mut self, topic: &str, values: impl IntoIterator<Item = (S, Value)>) {
        let measure =
            |(name, value): (S, _)| Measure { topic: topic.into(), name: name.into(), value };
        self.measures.extend(values.into_iter().map(measure).filter(Measure::is_sound));
    }

    fn add_effect(&mut self, topic: &str, effect: &Estimate) {
        let values = [
            (EFFECT, Value::Decimal(effect.b, 4)),
            ("SE", Value::Decimal(effect.se, 4)),
            (INTERVAL, Value::Interval(effect.ci, 4)),
            ("p", Value::P(effect.p)),
            ("d", Value::Decimal(effect.d, 3)),
        ];
        self.add(topic, values);
    }
}

/// Computes sections, and remembers them, so that an edit repeats only the one that it changes.
pub struct Measurer {
    cache: Cache,
    sets: Mutex<HashMap<Source, Arc<Vectors>>>,
    outcomes: Mutex<Vec<(Section, Analysis, Outcome)>>,
    memory: Arc<Memory>,
}

impl Measurer {
    pub fn new(cache: Cache) -> Self {
        Self { cache, sets: <_>::default(), outcomes: <_>::default(), memory: <_>::default() }
    }

    pub fn vectors(&self, source: &Source, progress: &Progress) -> Result<Arc<Vectors>> {
        let sets = || self.sets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = sets().get(source).filter(|open| open.check_unchanged().is_ok()) {
            return Ok(Arc::clone(open));
        }
        let vectors = Arc::new(Vectors::open(source, &self.cache, progress)?);
        sets().insert(source.clone(), Arc::clone(&vectors));
        Ok(vectors)
    }

    /// Fails only if it is cancelled.
    pub fn measure(
        &self,
        section: Section,
        whole: &Analysis,
        progress: &Progress,
    ) -> Result<Outcome> {
        let outcomes = || self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let part = section.cut(whole);
        if let Some(known) = outcomes().iter().find(|known| (known.0, &known.1) == (section, &part))
        {
            return Ok(known.2.clone());
        }
        let mut outcome = Outcome::default();
        let done = match section {
            Section::Concepts => self.concepts(&part, &mut outcome, progress),
            Section::Measure => self.chosen_measure(&part, &mut outcome, progress),
            Section::Groups => self.groups(&part, &mut outcome, progress),
            Section::Associations => self.associations(&part, &mut outcome, progress),
            Section::Scripts => scripts(&part, &mut outcome, progress),
            Section::Messages => messages(&part, &mut outcome, progress),
            Section::Statements => self.statements(&part, &mut outcome, progress),
        };
        progress.check()?;
        outcome.cautions.extend(done.err().map(|error| {
            let cause =
                if section == Section::Messages { error.cause() } else { error.without_folder() };
            format!("{}: {cause}", section.name())
        }));
        let mut outcomes = outcomes();
        if outcomes.len() >= MOST_REMEMBERED {
            // Those are the quick ones, and the ones that pile up.
            outcomes.retain(|known| {
                !matches!(known.0, Section::Concepts | Section::Measure | Section::Groups)
            });
            outcomes.truncate(MOST_REMEMBERED / 2);
        }
        outcomes.push((section, part, outcome.clone()));
        Ok(outcome)
    }

    fn concepts(&self, part: &Analysis, outcome: &mut Outcome, progress: &Progress) -> Result<()> {
        let vectors = self.vectors(&part.vectors, progress)?;
        for (study, topic) in part.studies.iter().zip(study_titles(part)) {
            let (vectors, groups) = (Arc::clone(&vectors), part.groups.clone());
            let inputs = concepts::Inputs { vectors, groups, study: study.clone() };
            let findings = match concepts::Analysis::run(&inputs, progress)?.findings {
                Ok(findings) => findings,
                Err(error) => {
                    outcome.cautions.push(format!("{topic}: {error}"));
                    continue;
                }
            };
            outcome.add(&topic, [("Targets", Value::Count(findings.cosines.len()))]);
            outcome.add_effect(&topic, &findings.main.effect);
            if let Some(Estimate { b, p, d, .. }) = findings.two_way().map(|fit| fit.interaction) {
                let values = [
                    ("Interaction B", Value::Decimal(b, 4)),
                    ("Interaction p", Value::P(p)),
                    ("Interaction d", Value::Decimal(d, 3)),
                ];
                outcome.add(&topic, values);
            }
        }
        Ok(())
    }

    fn chosen_measure(
        &self,
        part: &Analysis,
        outcome: &mut Outcome,
        progress: &Progress,
    ) -> Result<()> {
        let inputs = part.measure_inputs(self.vectors(&part.vectors, progress)?)?;
        let measured = Measured::run(&inputs, progress)?;
        let (topic, estimate) = (part.concepts.measure.name(), measured.outcome.estimate);
        let values = [
            ("Targets", Value::Count(measured.outcome.lists.items().count())),
            ("Value", Value::Decimal(estimate.value, 3)),
            ("Resampled interval", Value::Interval(estimate.ci, 3)),
        ];
        outcome.add(topic, values.into_iter().chain(measured.p.map(|p| ("p", Value::P(p)))));
        Ok(())
    }

    fn groups(&self, part: &Analysis, outcome: &mut Outcome, progress: &Progress) -> Result<()> {
        let inputs = part.contrast_inputs(self.vectors(&part.vectors, progress)?);
        let topic = format!("More groups ({})", part.study().title());
        for Contrast { first, second, estimate, p_holm, .. } in
            Contrasts::run(&inputs, progress)?.pairwise
        {
            let values = [
                (format!("B, {second} − {first}"), Value::Decimal(estimate.b, 4)),
                (format!("Holm's p, {second} − {first}"), Value::P(p_holm)),
            ];
            outcome.add(&topic, values);
        }
        Ok(())
    }

    fn associations(
        &self,
        part: &Analysis,
        outcome: &mut Outcome,
        progress: &Progress,
    ) -> Result<()> {
        let survey = Arc::new(Survey::open(&part.associations, progress)?);
        let scores = Scores::of(&survey, &self.vectors(&part.vectors, progress)?, progress)?;
        let comparison = Comparison::of(&Arc::new(scores), &part.association_choices)?;
        let topic = Section::Associations.name();
        for group in comparison.compared() {
            let values = [
                (format!("Participants, {}", group.name), Value::Count(group.similarity.n)),
                (format!("Similarity, {}", group.name), Value::Decimal(group.similarity.mean, 4)),
            ];
            outcome.add(topic, values);
        }
        outcome.add_effect(topic, &comparison.difference.student);
        Ok(())
    }

    fn statements(
        &self,
        part: &Analysis,
        outcome: &mut Outcome,
        progress: &Progress,
    ) -> Result<()> {
        let (desk, memory) = (&part.statements, Arc::clone(&self.memory));
        let corpus = Arc::new(read::read(&desk.source, progress)?);
        // Only a trained model's part has sets of its own.
        let sets = part.vector_sets.iter().filter(|_| matches!(desk.scorer, Scorer::Trained(_)));
        let sets: Vec<Arc<Vectors>> =
            sets.filter_map(|set| self.vectors(set, progress).ok()).collect();
        progress.check()?;
        let judge = Judge::of(&desk.scorer, &part.labels, &sets, memory, progress)?;
        let scored = Scored::of(&corpus, &Arc::new(judge), progress)?;
        let scores = scored.verdicts.iter().filter_map(|verdict| verdict.score.map(f64::from));
        let accuracy = Accuracy::of(&scored);
        let values = [
            ("Statements", Some(Value::Count(corpus.statements.len()))),
            ("Flagged", Some(Value::Count(scored.flagged(desk.threshold()).count()))),
            ("Mean score", Some(Value::Score(mean(&scores.collect::<Vec<f64>>())))),
            (
                "F1",
                accuracy.and_then(|labelled| labelled.at(desk.threshold()).f1()).map(Value::Score),
            ),
        ];
        let known = values.into_iter().filter_map(|(name, value)| Some((name, value?)));
        outcome.add(Section::Statements.name(), known);
        Ok(())
    }
}

fn scripts(part: &Analysis, outcome: &mut Outcome, progress: &Progress) -> Result<()> {
    let shelf = Shelf::read(&part.scripts.files, &Shelf::default(), progress)?;
    let Collection { films, unread, .. } =
        Collection::score(&shelf, &part.scripts, &part.references, progress)?;
    if films.is_empty() {
        return Err(unread.into_iter().next().map_or(Error::Cancelled, |(_, error)| error));
    }
    let mean_of = |gender: Gender| {
        let scores = films.iter().filter_map(|film| film.value(Score::Bechdel(gender)));
        Value::Decimal(mean(&scores.collect::<Vec<f64>>()), 4)
    };
    let values = [
        ("Scripts read", Value::Count(films.len())),
        ("Dialogues", Value::Count(films.iter().map(|film| film.conversations.len()).sum())),
        ("Passing", Value::Count(films.iter().filter(|film| film.test.passes()).count())),
        ("Mean B_F", mean_of(Gender::Female)),
        ("Mean B_M", mean_of(Gender::Male)),
    ];
    outcome.add(Section::Scripts.name(), values);
    Ok(())
}

/// The logs are numbered, since their names may tell who is in them.
fn messages(part: &Analysis, outcome: &mut Outcome, progress: &Progress) -> Result<()> {
    let studies = part.messages.studies(&part.references, &[], progress)?;
    for (study, number) in studies.iter().zip(1_u32..) {
        let scores = &study.scores;
        let counts = [("People", scores.people), ("Dialogues", scores.dialogues())];
        let shares = Score::ALL
            .into_iter()
            .filter_map(|score| Some((score.symbol(), Value::Decimal(scores[score].value?, 4))));
        let counts = counts.into_iter().map(|(name, count)| (name, Value::Count(count)));
        outcome.add(&format!("Log {number}"), counts.chain(shares));
    }
    Ok(())
}

/// Numbered where two studies have one title.
pub fn study_titles(analysis: &Analysis) -> Vec<String> {
    let mut seen: HashMap<String, usize> = HashMap::new();
    let title = |study: &concepts::Study| match *seen
        .entry(study.title())
        .and_modify(|times| *times += 1)
        .or_insert(1)
    {
        1 => study.title(),
        times => format!("{} ({times})", study.title()),
    };
    analysis.studies.iter().map(title).collect()
}
