//! The user's table of characters and their genders.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cast::Cast;
use super::cue;
use super::film_table::title_key;
use super::library::Loaded;
use crate::dialogue::Gender;
use crate::report::wording::some_of;
use crate::table::{Row, Sheet};
use crate::text::words;
use crate::{Error, InFile, Problem, Result, files};

const CHARACTER: &[&str] = &["character", "name", "role", "cue", "speaker", "character name"];
const GENDER: &[&str] = &["gender", "sex"];
const SCRIPT: &[&str] = &["file", "script", "film", "movie", "title"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastTable {
    pub name: String,
    pub rows: Vec<CastRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastRow {
    /// As [`title_key`] gives it. Empty for every script.
    pub script: String,
    pub character: String,
    pub gender: Gender,
}

impl CastTable {
    pub fn is_header(row: &Row) -> bool {
        row.position(CHARACTER).is_some() && row.position(GENDER).is_some()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path, Self::is_header, "the columns “character” and “gender”")?;
        let column = |names: &[&str]| names.iter().find_map(|name| sheet.header.position(&[name]));
        let [character, gender, script] =
            [CHARACTER, GENDER, SCRIPT].map(|names| column(names).unwrap_or(usize::MAX));
        // An empty cell leaves the guess as it is.
        let filled = sheet
            .rows
            .iter()
            .filter(|row| !row.cell(character).is_empty() && !row.cell(gender).is_empty());
        let rows = filled.map(|row| {
            let stated = Gender::parse(row.cell(gender)).ok_or_else(|| {
                Error::new(format!(
                    "line {} has the gender “{}”. Write female, male, nonbinary or unknown.",
                    row.line,
                    row.cell(gender)
                ))
            })?;
            Ok(CastRow {
                script: title_key(row.cell(script)),
                character: row.cell(character).into(),
                gender: stated,
            })
        });
        Ok(Self { name: files::file_name(path), rows: rows.collect::<Result<_>>().in_file(path)? })
    }

    /// The listed gender of each character. A row finds the cue of its name or else the only one
    /// that is a part of it, as RIPLEY is of Ellen Ripley.
    pub(super) fn genders(
        &self,
        film: &str,
        loaded: &Loaded,
        cast: &Cast,
        problems: &mut Vec<Problem>,
    ) -> Vec<Option<Gender>> {
        let key = title_key(&loaded.path.as_deref().map_or(film.into(), files::file_name));
        let rows: Vec<&CastRow> =
            self.rows.iter().filter(|row| row.script.is_empty() || row.script == key).collect();
        let cues: Vec<(String, usize)> =
            (cast.characters.iter().enumerate().filter(|_| !rows.is_empty()))
                .flat_map(|(index, character)| {
                    character
                        .cues
                        .iter()
                        .map(move |&cue| (cue::identity(&loaded.script.cues[cue].name), index))
                })
                .collect();
        let mut genders = vec![None; cast.characters.len()];
        let mut inexact = Vec::new();
        for &row in &rows {
            let identity = cue::identity(cue::name(&row.character));
            match cues.iter().find(|(cue, _)| *cue == identity) {
                Some(&(_, index)) => genders[index] = Some(row.gender),
                None => inexact.push(row),
            }
        }
        let is_part_of = |index: usize, row: &CastRow| {
            let name = &cast.characters[index].name;
            cast.characters[index].is_named()
                && words(name).all(|word| words(&row.character).any(|other| other.key == word.key))
        };
        let mut unmatched = Vec::new();
        for row in &inexact {
            let mut parts = (0..genders.len())
                .filter(|&index| genders[index].is_none() && is_part_of(index, row));
            let only = parts.next().filter(|&index| {
                parts.next().is_none()
                    && inexact.iter().filter(|other| is_part_of(index, other)).count() == 1
            });
            match only {
                Some(index) => genders[index] = Some(row.gender),
                None => unmatched.push(row.character.as_str()),
            }
        }
        if rows.is_empty() {
            problems.push(Problem::new(
                film,
                format!("{} has no row for this script", self.name),
                "Its genders are guessed",
            ));
        } else if !unmatched.is_empty() {
            problems.push(Problem::new(
                film,
                format!("these names in {} match no speaker: {}", self.name, some_of(&unmatched)),
                "They were not used",
            ));
        }
        genders
    }
}
