//! Cross-validation: each version is trained on each split, and tested on what it has not seen.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

use super::curves::Fit;
use super::fingerprint::Fingerprint;
use super::metrics::{self, Counts, RESAMPLES};
use super::model::{self, Plan};
use super::splits::{self, Split};
use super::{
    Curves, Embedding, Embeddings, Example, Measure, Metrics, Settings, Stream, THRESHOLD, Version,
    inputs, lexicon, near_copies, on_own_threads,
};
use crate::jobs::Progress;
use crate::{Error, Problem, Result};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    pub settings: Settings,
    pub statements: usize,
    pub sexist: usize,
    /// Near-copies and stated groups count as one.
    pub groups: usize,
    /// How many statements share their group with another.
    pub grouped_statements: usize,
    /// The F1 of flagging every statement, which a model has to beat.
    pub flag_all_f1: f64,
    /// In the paper's order.
    pub models: Vec<Outcome>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub version: Version,
    /// The name of the vectors that it ran on. `None` for random embeddings.
    pub vectors: Option<String>,
    /// `None` if it was not run.
    pub metrics: Option<Metrics<Measure>>,
    /// Why it was not run.
    pub not_run: Option<String>,
    pub paper: Metrics<f64>,
}

impl Outcome {
    fn new(version: Version, embeddings: Embeddings, metrics: Option<Metrics<Measure>>) -> Self {
        let (vectors, not_run) = match embeddings.of(version) {
            Ok(_) if version.embedding() == Embedding::Random => (None, None),
            Ok(vectors) => (Some(vectors.name().into()), None),
            Err(reason) => (None, Some(reason.to_string())),
        };
        Self { version, vectors, metrics, not_run, paper: version.paper() }
    }
}

/// A version that lacks its vectors is listed as not run. If all do, that is an error.
pub fn evaluate(
    versions: &[Version],
    examples: &[Example],
    embeddings: Embeddings,
    settings: &Settings,
    curves: &Curves,
    progress: &Progress,
) -> Result<Evaluation> {
    inputs::check(examples, settings)?;
    let versions: BTreeSet<Version> = versions.iter().copied().collect();
    let runnable: Vec<Version> =
        versions.iter().copied().filter(|&v| embeddings.of(v).is_ok()).collect();
    if runnable.is_empty() {
        let cause = versions.first().and_then(|&version| embeddings.of(version).err());
        return Err(cause.unwrap_or_else(|| Error::new("Choose at least one model.")));
    }
    let problems = problems(&runnable, examples, embeddings, progress)?;
    let groups = near_copies::groups(examples, progress)?;
    let splits = splits::splits(examples, &groups, settings)?;

    let mut plans = Vec::new();
    for &version in &runnable {
        let vectors = embeddings.of(version)?;
        let plan = |split| Plan { fit: Fit { version, split: Some(split) }, vectors, settings };
        plans.extend(splits.iter().enumerate().map(|(index, split)| (plan(index), split)));
    }
    progress.begin("Cross-validating", plans.iter().map(|(plan, _)| plan.work()).sum());
    let tests: Vec<Tests> = on_own_threads(|| {
        // One task for each fit, since their lengths differ a hundredfold.
        let plans = plans.par_iter().with_max_len(1);
        plans
            .map(|(plan, split)| test(plan, split, examples, curves, progress))
            .collect::<Result<_>>()
    })?;

    progress.begin("Resampling", (runnable.len() * RESAMPLES) as u64);
    let mut measured = BTreeMap::new();
    for (version, tests) in runnable.into_iter().zip(tests.chunks(splits.len())) {
        let mut counts = vec![Counts::default(); splits::group_count(&groups)];
        for &(index, is_flagged) in tests.iter().flatten() {
            counts[groups[index]].add(examples[index].is_sexist, is_flagged);
        }
        let mut random = Stream::Intervals.seeded(settings.seed);
        measured.insert(version, metrics::measure(&counts, &mut random, progress)?);
    }
    let outcome = |version| Outcome::new(version, embeddings, measured.get(&version).copied());

    let mut sizes = vec![0; splits::group_count(&groups)];
    groups.iter().for_each(|&group| sizes[group] += 1);
    let mut flag_all = Counts::default();
    examples.iter().for_each(|example| flag_all.add(example.is_sexist, true));
    Ok(Evaluation {
        settings: settings.clone(),
        statements: examples.len(),
        sexist: examples.iter().filter(|example| example.is_sexist).count(),
        groups: sizes.len(),
        grouped_statements: sizes.iter().filter(|&&size| size > 1).sum(),
        flag_all_f1: flag_all.metrics().f1,
        models: versions.into_iter().map(outcome).collect(),
        problems,
    })
}

/// Each example that was tested on, and whether it was flagged.
type Tests = Vec<(usize, bool)>;

fn test(
    plan: &Plan,
    split: &Split,
    examples: &[Example],
    curves: &Curves,
    progress: &Progress,
) -> Result<Tests> {
    let (tested, trained_on): (Vec<usize>, Vec<usize>) =
        (0..examples.len()).partition(|&index| split[index]);
    let trained_on: Vec<&Example> = trained_on.into_iter().map(|index| &examples[index]).collect();
    let model = plan.train(&trained_on, curves, progress)?;
    let texts: Vec<&str> = tested.iter().map(|&index| examples[index].text.as_str()).collect();
    let scores = model.scores_reporting(&texts, plan.vectors, progress, 0)?;
    let is_flagged = scores.into_iter().map(|score| score.is_some_and(|score| score >= THRESHOLD));
    Ok(tested.into_iter().zip(is_flagged).collect())
}

/// What each kind of embedding in use makes of the examples. Fails early if that is nothing.
fn problems(
    versions: &[Version],
    examples: &[Example],
    embeddings: Embeddings,
    progress: &Progress,
) -> Result<Vec<Problem>> {
    progress.begin("Looking up words", 0);
    let examples: Vec<&Example> = examples.iter().collect();
    let texts: Vec<&str> = examples.iter().map(|example| example.text.as_str()).collect();
    let mut problems = Vec::new();
    for kind in [Embedding::Glove, Embedding::GnGlove, Embedding::Random] {
        let Some(&version) = versions.iter().find(|version| version.embedding() == kind) else {
            continue;
        };
        let vectors = embeddings.of(version)?;
        let corpus = lexicon::training_corpus(
            kind,
            &texts,
            vectors,
            &mut Stream::Fit(None).seeded(0),
            progress,
        )?;
        model::labels(&corpus, &examples, vectors)?;
        for problem in model::problems(&corpus, examples.len(), vectors) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        if kind == Embedding::GnGlove
            && Fingerprint::of(vectors)?.matches(&Fingerprint::of(embeddings.glove)?)
        {
            let cause =
                "these vectors were given as GN-GloVe, but are the same as the vectors in use";
            problems.push(Problem::new(
                vectors.name(),
                cause,
                "The GN-GloVe models ran on them all the same",
            ));
        }
    }
    Ok(problems)
}
