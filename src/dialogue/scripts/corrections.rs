//! What the user has put right in one script.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dialogue::Gender;

/// Everything is kept by name or wording, so it survives a better reader and most edits of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Corrections {
    /// By any cue of the character.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub genders: BTreeMap<String, Gender>,
    /// With which cue a cue belongs. One that belongs with itself stands alone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub merges: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dismissed: Vec<Dismissal>,
}

/// A word that was wrongly taken for a reference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dismissal {
    /// A hash of the line, which finds it again after an edit and keeps its text out of the project.
    pub line: u64,
    pub word: String,
    /// How often the word is a reference earlier on that line, or on lines just like it.
    pub repeat: usize,
}

impl Corrections {
    pub fn count(&self) -> usize {
        self.genders.len() + self.merges.len() + self.dismissed.len()
    }

    /// Dismisses a reference, or restores a dismissed one.
    pub fn toggle(&mut self, dismissal: Dismissal) {
        match self.dismissed.iter().position(|other| *other == dismissal) {
            Some(index) => _ = self.dismissed.remove(index),
            None => self.dismissed.push(dismissal),
        }
    }
}
