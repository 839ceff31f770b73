//! Debiasing as an experiment: a study before and after, and what can still be recovered.

mod report;

use std::sync::Arc;

use super::measures::Settings;
use super::measures::facts::Facts;
use super::measures::grid::{self, Grid};
use super::measures::query::Material;
use super::recovery::Recovery;
use super::{Analysis, Study};
use crate::jobs::{Progress, Same};
use crate::lists::WordList;
use crate::lists::pairing::Pairing;
use crate::report::Report;
use crate::vectors::debias::{Method, Recipe};
use crate::vectors::{Source, Vectors};
use crate::{Error, Result};

/// `base` without the difference between two groups.
pub fn source(
    base: &Source,
    method: Method,
    groups: &[Arc<WordList>; 2],
    kept: &WordList,
) -> Source {
    let words = |list: &WordList| list.words().map(String::from).collect::<Vec<String>>();
    let pairs = Pairing::words(groups.each_ref().map(|group| &**group));
    let groups = groups.each_ref().map(|group| words(group));
    Source::Debiased(Arc::new(Recipe {
        base: base.original().clone(),
        method,
        groups,
        pairs,
        kept: words(kept),
    }))
}

/// A debiased set with its original. It does not depend on any study.
pub struct Debiased {
    pub original: Arc<Vectors>,
    pub vectors: Arc<Vectors>,
    /// An error where the vectors have too few words for it.
    pub recovery: Result<Recovery>,
}

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub debiased: Same<Debiased>,
    pub groups: [Arc<WordList>; 2],
    pub study: Study,
    /// For WEFAT and RNSB.
    pub facts: Arc<Facts>,
    pub valence: [Arc<WordList>; 2],
    pub settings: Settings,
}

pub struct Experiment {
    /// Before and after.
    pub analyses: [Analysis; 2],
    pub grid: Grid,
    pub report: Report,
}

impl Debiased {
    pub fn of(
        original: Arc<Vectors>,
        vectors: Arc<Vectors>,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let recovery = Recovery::of(&original, &vectors, seed, progress);
        progress.check()?;
        Ok(Self { original, vectors, recovery })
    }
}

impl Experiment {
    pub fn run(
        Inputs { debiased, groups, study, facts, valence, settings }: &Inputs,
        progress: &Progress,
    ) -> Result<Self> {
        let sets = [&debiased.original, &debiased.vectors].map(Arc::clone);
        let [before, after] = sets.clone().map(|vectors| {
            Analysis::run(
                &super::Inputs { vectors, groups: groups.clone(), study: study.clone() },
                progress,
            )
        });
        let analyses = [before?, after?];
        analyses[0].findings.as_ref().map_err(Error::clone)?;
        let material = Material::Study {
            targets: Arc::clone(&study.targets),
            groups: analyses[0].inputs.groups.clone(),
            valence: valence.clone(),
        };
        let inputs = grid::Inputs {
            sets: sets.into(),
            material,
            facts: Arc::clone(facts),
            settings: *settings,
            shared_words: false,
        };
        let mut experiment =
            Self { analyses, grid: Grid::run(&inputs, progress)?, report: Report::default() };
        experiment.report = experiment.make_report(debiased);
        Ok(experiment)
    }
}
