//! Statements that may be sexist, after Grosz and Conde-Cespedes (2020).
//!
//! ```text
//! file -> corpus --\
//!   encoder, a head on it, or one of the paper's models -> judge -> verdicts -> report
//! ```

pub mod accuracy;
pub mod clusters;
pub mod corpus;
pub mod encoder;
pub mod explanation;
pub mod judge;
pub mod models;
pub mod read;
pub mod report;
mod rows;
pub mod scored;
pub mod twin;
pub mod word_document;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use self::encoder::Setting;

/// In percent, as a project keeps it.
pub const DEFAULT_THRESHOLD: u8 = 50;

/// The user's own labels, by the statement's text.
pub type Labels = BTreeMap<String, bool>;

/// What scores the statements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scorer {
    BuiltIn(Setting),
    /// The built-in classifier, retrained on the user's labels.
    Head(Setting),
    /// One of the paper's models, from its file.
    Trained(PathBuf),
}

/// What a project keeps of this workspace, apart from the labels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Desk {
    pub source: read::Source,
    pub scorer: Scorer,
    /// Models that were trained or opened, to choose from.
    pub models: Vec<PathBuf>,
    /// In percent.
    pub threshold: u8,
    pub training: models::Settings,
    pub typed: String,
}

impl Default for Desk {
    fn default() -> Self {
        Self {
            source: read::Source::default(),
            scorer: Scorer::BuiltIn(Setting::default()),
            models: Vec::new(),
            threshold: DEFAULT_THRESHOLD,
            training: models::Settings::default(),
            typed: "She is too emotional to lead the team. She finished the audit a week early."
                .into(),
        }
    }
}

impl Desk {
    pub fn threshold(&self) -> f32 {
        f32::from(self.threshold) / 100.0
    }
}
