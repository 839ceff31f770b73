//! Whose word associations do the vectors resemble? The study of Petreski and Hashim.
//!
//! ```text
//! files -> survey -> scores (+ vectors) -> comparison (+ choices) -> checks, cues -> report
//! ```

pub mod checks;
pub mod columns;
pub mod comparison;
pub mod cues;
mod people;
mod read;
pub mod report;
mod sample;
pub mod scores;
pub mod survey;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use read::names_participants;

use self::columns::Columns;

pub const SWOW_PAGE: &str = "https://smallworldofwords.org/project/research/";
pub const PERMUTATIONS: usize = 10_000;

/// Where the responses are. A project keeps none of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Source {
    /// None for the sample.
    pub file: Option<PathBuf>,
    pub participants: Option<PathBuf>,
    pub columns: Columns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ages {
    #[default]
    Quartiles,
    All,
    /// Both included.
    Between(u16, u16),
}

/// Who is compared with whom. The defaults are the paper's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Choices {
    pub ages: Ages,
    /// A column's name; else gender.
    pub group_by: Option<String>,
    /// Whether those who gave their gender as X are a group.
    pub includes_x: bool,
    /// The two groups that are compared in depth; else women and men, or the two largest.
    pub pair: Option<[String; 2]>,
    pub seed: u64,
}
