//! The options that several commands share, and what they open.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::dialogue::references::ReferenceWords;
use crate::jobs::Progress;
use crate::lists::{self, Columns, WordList};
use crate::project::{Folders, Settings};
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};
use crate::{Problem, Result};

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Print one JSON object, unrounded
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct VectorOptions {
    /// A vector file or spaCy model folder [default: the built-in vectors]
    #[arg(long, value_name = "FILE")]
    pub vectors: Option<PathBuf>,
    /// Which file to use, in an archive that holds several
    #[arg(long, value_name = "NAME", requires = "vectors")]
    pub member: Option<String>,
}

#[derive(Args)]
pub struct GroupOptions {
    /// The two groups' lists; a difference is the second minus the first
    #[arg(long, num_args = 2, value_names = ["LIST", "LIST"], default_values = ["women", "men"], action = clap::ArgAction::Set)]
    groups: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ReferenceOptions {
    /// Your own words that refer to women and to men, in place of the built-in common words
    #[arg(long, num_args = 2, value_names = ["LIST", "LIST"], action = clap::ArgAction::Set)]
    references: Vec<PathBuf>,
    /// Names that never count as references
    #[arg(long, value_name = "LIST")]
    ignore: Option<PathBuf>,
    /// Do not count the lexicon of first names as references
    #[arg(long)]
    no_first_names: bool,
    /// Do not count the names of a script's own characters as references
    #[arg(long)]
    no_character_names: bool,
}

/// What every command works with.
pub struct Environment {
    pub folders: Folders,
    pub settings: Settings,
}

impl Environment {
    pub fn cache(&self) -> Cache {
        self.settings.cache(&self.folders)
    }

    pub fn open(
        &self,
        path: Option<&PathBuf>,
        member: Option<&String>,
        progress: &Progress,
    ) -> Result<Arc<Vectors>> {
        let source = path.map_or(Source::BuiltIn, |path| Source::File {
            path: path.clone(),
            member: member.cloned(),
        });
        Vectors::open(&source, &self.cache(), progress).map(Arc::new)
    }
}

impl VectorOptions {
    pub fn open(&self, environment: &Environment, progress: &Progress) -> Result<Arc<Vectors>> {
        environment.open(self.vectors.as_ref(), self.member.as_ref(), progress)
    }
}

impl GroupOptions {
    pub fn open(
        &self,
        columns: &Columns,
        problems: &mut Vec<Problem>,
    ) -> Result<[Arc<WordList>; 2]> {
        let mut open =
            |group: usize| open_list(&self.groups[group], columns, problems).map(Arc::new);
        Ok([open(0)?, open(1)?])
    }
}

impl ReferenceOptions {
    pub fn open(&self, problems: &mut Vec<Problem>) -> Result<ReferenceWords> {
        let mut words_in = |path: &PathBuf| open_words(path, problems);
        let mut words = ReferenceWords {
            first_names: !self.no_first_names,
            characters: !self.no_character_names,
            ..ReferenceWords::default()
        };
        for (common, path) in words.common.iter_mut().zip(&self.references) {
            *common = words_in(path)?;
        }
        words.ignored = self.ignore.as_ref().map(words_in).transpose()?.unwrap_or_default();
        Ok(words)
    }
}

pub fn open_list(
    file_or_name: &Path,
    columns: &Columns,
    problems: &mut Vec<Problem>,
) -> Result<WordList> {
    let (list, found) = lists::open(file_or_name, columns)?;
    problems.extend(found);
    Ok(list)
}

/// A list as its words alone.
pub fn open_words(file_or_name: &Path, problems: &mut Vec<Problem>) -> Result<Vec<String>> {
    let list = open_list(file_or_name, &Columns::default(), problems)?;
    Ok(list.entries.into_iter().map(|entry| entry.word).collect())
}
