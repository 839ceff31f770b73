//! Script files, found and read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cast::Cast;
use super::formats;
use super::script::Script;
use crate::files::{file_name, file_stem};
use crate::text::language;
use crate::{Error, InFile, Result};

const MOST_FILES: usize = 20_000;
const MOST_DEPTH: usize = 16;
const SAMPLED_SPEECHES: usize = 60;

/// A script, with all that does not depend on the user's choices.
pub struct Loaded {
    /// None for the sample.
    pub path: Option<PathBuf>,
    pub script: Script,
    pub cast: Arc<Cast>,
    /// None for English.
    pub language: Option<&'static str>,
}

/// Two are equal only if they are the same reading of a file.
impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Loaded {
    pub fn read(path: &Path) -> Result<Self> {
        formats::read(path).map(|script| Self::new(Some(path.into()), script))
    }

    pub fn sample() -> Self {
        let script = formats::parse(include_bytes!("../../../assets/sample.fountain"), true);
        Self::new(None, script.expect("the sample is tested"))
    }

    pub fn new(path: Option<PathBuf>, script: Script) -> Self {
        let sampled =
            script.speeches.iter().step_by(script.speeches.len().div_ceil(SAMPLED_SPEECHES).max(1));
        let said: String = sampled
            .flat_map(|speech| script.spoken(speech))
            .map(|span| &script.text()[span])
            .collect();
        Self {
            path,
            cast: Arc::new(Cast::of(&script, &BTreeMap::new())),
            language: language::foreign(&said),
            script,
        }
    }
}

/// The files named, and those in the folders named, in order. Hidden files are left out.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        let walk = walkdir::WalkDir::new(path)
            .follow_links(true)
            .max_depth(MOST_DEPTH)
            .sort_by_file_name();
        let visible = walk.into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        });
        for entry in visible {
            match entry {
                Ok(entry)
                    if entry.depth() == 0 && !entry.file_type().is_dir()
                        || entry.file_type().is_file() =>
                {
                    files.push(entry.into_path())
                }
                Ok(_) => {}
                // Reading it gives the cause, beside the other files' results.
                Err(error) => files.extend(error.path().map(Path::to_owned)),
            }
            if files.len() > MOST_FILES {
                return Err(Error::new(
                    "there are more than 20,000 files, the limit for one batch.",
                ))
                .in_file(path);
            }
        }
        if files.len() == before && paths.len() == 1 {
            return Err(Error::new("the folder holds no files.")).in_file(path);
        }
    }
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    Ok(files)
}

/// Each file's stem or, where that is shared, as much more of its path as tells it apart.
pub fn names(paths: &[PathBuf]) -> Vec<Arc<str>> {
    let forms: [fn(&Path) -> String; 3] = [file_stem, file_name, |path| {
        format!("{}/{}", path.parent().map(file_name).unwrap_or_default(), file_stem(path))
    }];
    let counts = forms.map(|form| {
        paths.iter().fold(BTreeMap::<String, usize>::new(), |mut counts, path| {
            *counts.entry(form(path)).or_default() += 1;
            counts
        })
    });
    // The folders that all share tell nothing apart, and may bear the user's name.
    let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
    let shared = paths.first().and_then(|path| path.ancestors().skip(1).find(holds_all));
    let name = |path: &PathBuf| {
        let rest = shared.and_then(|shared| path.strip_prefix(shared).ok()).unwrap_or(path);
        let unique = forms
            .iter()
            .zip(&counts)
            .map(|(form, counts)| (form(path), counts))
            .find(|(name, counts)| counts[name] == 1);
        unique.map_or_else(|| rest.display().to_string(), |(name, _)| name).into()
    };
    paths.iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_are_told_apart_without_the_folders_that_they_share() {
        let within = ["1999/drafts/Tide.txt", "2004/drafts/Tide.txt"];
        let paths = within.map(|path| Path::new("/home/anna").join(path));
        assert_eq!(names(&paths), within.map(Arc::from));
    }
}
