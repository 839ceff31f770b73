//! What training is given.

use serde::{Deserialize, Serialize};

use super::{Embedding, Version};
use crate::report::wording::count;
use crate::vectors::Vectors;
use crate::{Error, Result};

/// One for each of the five folds.
const FEWEST_OF_A_CLASS: usize = 5;
const MOST_EPOCHS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub text: String,
    pub is_sexist: bool,
    /// Statements of one group stay in one fold.
    pub group: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Embeddings<'a> {
    /// The vectors in use.
    pub glove: &'a Vectors,
    pub gn_glove: Option<&'a Vectors>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub seed: u64,
    pub protocol: Protocol,
    /// For the networks, in place of the authors' number.
    pub epochs: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    /// Five folds, with near-copies and stated groups kept together.
    #[default]
    GroupedFolds,
    /// The paper's ten random 80/20 splits, which ignore groups.
    RandomSplits,
}

impl<'a> Embeddings<'a> {
    /// The vectors that `version` trains and scores with. Random embeddings ignore them.
    pub fn of(self, version: Version) -> Result<&'a Vectors> {
        match version.embedding() {
            Embedding::Random | Embedding::Glove => Ok(self.glove),
            Embedding::GnGlove => self.gn_glove.ok_or_else(|| {
                Error::new(format!(
                    "{version} needs GN-GloVe vectors, and none were given. Choose a file of them."
                ))
            }),
        }
    }
}

/// Fails unless there is something to learn.
pub(super) fn check(examples: &[Example], settings: &Settings) -> Result<()> {
    let sexist = examples.iter().filter(|example| example.is_sexist).count();
    let others = examples.len() - sexist;
    Err(Error::new(match (sexist, others) {
        (0, 0) => "There are no labelled statements to learn from.".into(),
        (0, _) | (_, 0) => format!(
            "The statements are of one class only: all are labelled {}. Add some of the other \
             class.",
            class_name(sexist > 0)
        ),
        _ if sexist.min(others) < FEWEST_OF_A_CLASS => format!(
            "There are too few statements: {} sexist and {} not. Training needs at least \
             {FEWEST_OF_A_CLASS} of each, and hundreds to be of use.",
            count(sexist),
            count(others)
        ),
        _ if settings.epochs.is_some_and(|epochs| !(1..=MOST_EPOCHS).contains(&epochs)) => {
            format!("The number of epochs must be from 1 to {}.", count(MOST_EPOCHS))
        }
        _ => return Ok(()),
    }))
}

pub(super) fn class_name(is_sexist: bool) -> &'static str {
    if is_sexist { "sexist" } else { "not sexist" }
}

/// A class that none of `labels` has.
pub(super) fn absent_class(labels: impl Iterator<Item = bool> + Clone) -> Option<bool> {
    [true, false].into_iter().find(|&class| labels.clone().all(|label| label != class))
}
