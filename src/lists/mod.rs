//! Word lists: the built-in ones, and those that users open, paste or type.

pub mod builtin;
mod described;
mod free_text;
pub mod labels;
pub mod pairing;
mod read;
pub mod resolve;
pub mod wordnet;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use read::{
    Columns, MOST_ENTRIES, from_file, from_grid, from_text, from_typing, is_header, likely_columns,
};

use crate::vectors::Vectors;
use crate::{Error, Problem, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordList {
    pub name: String,
    /// The built-in list that this one began as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub based_on: Option<String>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub word: String,
    /// The name of the group of which the word is stereotypical.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Ties a group word to its counterpart in the other group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pair: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Kept in the list, but left out of the results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub off: bool,
}

impl Entry {
    pub fn new(word: impl Into<String>) -> Self {
        Self { word: word.into(), ..Self::default() }
    }
}

impl WordList {
    pub fn new(name: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self { name: name.into(), based_on: None, entries }
    }

    pub fn of_words<S: AsRef<str>>(name: &str, words: impl IntoIterator<Item = S>) -> Self {
        Self::new(name, words.into_iter().map(|word| Entry::new(word.as_ref())).collect())
    }

    pub fn origin(&self) -> Option<&'static builtin::BuiltIn> {
        builtin::named(self.based_on.as_deref()?)
    }

    /// How a sentence names the words.
    pub fn subject(&self) -> String {
        match self.origin().filter(|origin| origin.list.name == self.name) {
            Some(origin) => origin.subject.into(),
            None => format!("the words in “{}”", self.name),
        }
    }

    /// The list's language, if it is known not to be English and `vectors` are English.
    pub fn foreign_language(&self, vectors: &Vectors) -> Option<&'static str> {
        let rank = vectors.row("the").and_then(|row| vectors.frequency_rank(row));
        let is_english = rank.is_some_and(|rank| rank <= 20);
        Some(self.origin()?.language).filter(|language| is_english && !language.is_empty())
    }

    /// The entries that are on.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| !entry.off).map(|entry| entry.word.as_str())
    }

    /// The words that are on, as a spreadsheet pastes them and as [`from_text`] reads them.
    pub fn to_text(&self) -> String {
        let entries = || self.entries.iter().filter(|entry| !entry.off);
        if entries().all(|entry| entry.label.is_none() && entry.pair.is_none()) {
            return entries().map(|entry| format!("{}\n", entry.word)).collect();
        }
        let rows = entries().map(|entry| {
            format!(
                "{}\t{}\t{}\n",
                entry.word,
                entry.label.as_deref().unwrap_or(""),
                entry.pair.as_deref().unwrap_or("")
            )
        });
        std::iter::once("word\tstereotype\tpair\n".into()).chain(rows).collect()
    }

    /// Whether a built-in list has been changed.
    pub fn is_edited(&self) -> bool {
        self.origin().is_some_and(|origin| origin.list.entries != self.entries)
    }
}

/// A file or, if there is none at that path, the built-in list of that name.
pub fn open(file_or_name: &Path, columns: &Columns) -> Result<(WordList, Vec<Problem>)> {
    if file_or_name.exists() && !file_or_name.is_dir() {
        return from_file(file_or_name, columns);
    }
    match file_or_name.to_str().and_then(builtin::named) {
        Some(built_in) => Ok((built_in.list.clone(), Vec::new())),
        None => {
            let names: Vec<&str> = builtin::of_the_paper()
                .iter()
                .map(|built_in| built_in.list.name.as_str())
                .collect();
            let cause = format!(
                "there is no such file. The built-in lists are: {}, and those that “slantscope lists” names.",
                names.join(", ")
            );
            Err(Error::new(cause).in_file(file_or_name))
        }
    }
}
