//! What a reviewer's copy of a project holds besides its analyses. `crate::review` makes and checks it.

mod measures;
mod section;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zip::ZipArchive;

pub use measures::{EFFECT, INTERVAL, Measure, Value};
pub use section::Section;

use crate::files::{file_name, has_extension, head};
use crate::project::inputs::Fingerprint;
use crate::project::{Analysis, Project};
use crate::vectors::Source;

pub const EXTENSION: &str = "slantreview";
/// The entry of a review file that holds its project.
pub const PROJECT_ENTRY: &str = "slantscope-review.ron";

/// What came from the author, and the reviewer's notes on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    /// Of the program that computed the claims.
    pub version: String,
    /// The author's analyses, which the reviewer's edits never touch.
    pub original: Vec<Arc<Analysis>>,
    pub claims: Vec<Claim>,
    pub excerpts: Vec<Excerpt>,
    /// By word.
    #[serde(default)]
    pub notes: BTreeMap<String, String>,
}

/// The numbers that the author got, from all her files and the full vectors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// An index into [`Review::original`].
    pub analysis: usize,
    pub section: Section,
    pub measures: Vec<Measure>,
    /// They depend on corrections or labels that were left out.
    pub lacks_corrections: bool,
    /// They depend on more words than the excerpt has.
    pub needs_full_vectors: bool,
}

/// The rows that stand in for a file of vectors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Excerpt {
    /// Of the file that holds them.
    pub name: String,
    pub words: usize,
    /// The author's set, with only the name of its file. That name is never opened.
    pub full: Source,
    pub fingerprint: Fingerprint,
}

impl Excerpt {
    pub fn is(&self, source: &Source) -> bool {
        matches!(source, Source::File { path, .. } if file_name(path) == self.name)
    }

    pub fn full_name(&self) -> String {
        self.full.clone().path_mut().map_or_else(String::new, |path| file_name(path))
    }

    /// Computes on the file at `path` from now on, for author and reviewer alike. If it is not the
    /// very file that the author used, it shows as changed.
    pub fn link(&self, project: &mut Project, path: &Path, found: &Fingerprint) {
        // A debiased set, or another member of an archive, comes from the same file.
        for kin in project.review.clone().iter().flat_map(|review| &review.excerpts) {
            if kin.fingerprint == self.fingerprint {
                kin.link_alone(project, path, found);
            }
        }
    }

    fn link_alone(&self, project: &mut Project, path: &Path, found: &Fingerprint) {
        let is_the_same = found.sha256 == self.fingerprint.sha256;
        let mut full = self.full.clone();
        full.path_mut().into_iter().for_each(|named| *named = path.into());
        if let Source::File { member, .. } = &mut full {
            member.take_if(|_| !is_the_same);
        }
        for analysis in project.all_analyses_mut() {
            analysis.sources_mut().filter(|set| self.is(set)).for_each(|set| *set = full.clone());
            analysis.move_inputs(&<_>::default());
        }
        let recorded = if is_the_same { found } else { &self.fingerprint }.clone();
        Arc::make_mut(&mut project.fingerprints).insert(path.into(), recorded);
    }
}

impl Review {
    /// The author's analysis that `analysis` began as: its namesake, or the one it was copied from.
    pub fn original_of(&self, analysis: &Analysis) -> &Arc<Analysis> {
        let kin = self.original.iter().filter(|other| analysis.name.starts_with(&other.name));
        kin.max_by_key(|other| other.name.len()).unwrap_or(&self.original[0])
    }

    /// Those for which the full file has not been linked.
    pub fn excerpts_in_use(&self) -> impl Iterator<Item = &Excerpt> {
        let sets = || self.original.iter().flat_map(|analysis| &analysis.vector_sets);
        self.excerpts.iter().filter(move |excerpt| sets().any(|set| excerpt.is(set)))
    }

    pub fn is_consistent(&self) -> bool {
        !self.original.is_empty()
            && self.claims.iter().all(|claim| {
                claim.analysis < self.original.len() && claim.measures.iter().all(Measure::is_sound)
            })
    }
}

pub fn is_review(path: &Path) -> bool {
    let holds_a_review = |file| {
        ZipArchive::new(file).is_ok_and(|archive| archive.index_for_name(PROJECT_ENTRY).is_some())
    };
    path.is_file() && has_extension(path, EXTENSION)
        || head(path, 2) == b"PK" && File::open(path).is_ok_and(holds_a_review)
}
