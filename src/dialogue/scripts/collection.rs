//! The user's scripts, read once, and scored again where an edit touches them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rayon::iter::Either;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cast_table::CastTable;
use super::corrections::Corrections;
use super::film::Film;
use super::film_table::FilmTable;
use super::library::{self, Loaded};
use crate::dialogue::references::{Detector, ReferenceWords};
use crate::files::file_name;
use crate::jobs::{Progress, on_own_threads};
use crate::{Error, Problem, Result};

pub const SAMPLE: &str = "The Tide Table (invented)";

/// What a project keeps about scripts. It holds none of their text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Scripts {
    /// While there are none, the sample stands in.
    pub files: Vec<PathBuf>,
    /// By file. The sample's are under the empty path.
    pub corrections: BTreeMap<PathBuf, Corrections>,
    pub cast_table: Option<Arc<CastTable>>,
    pub film_table: Option<Arc<FilmTable>>,
}

impl Scripts {
    pub fn correct(&mut self, film: &Film, change: impl FnOnce(&mut Corrections)) {
        change(self.corrections.entry(film.loaded.path.clone().unwrap_or_default()).or_default());
        self.corrections.retain(|_, corrections| corrections.count() > 0);
    }

    pub fn corrections_of(&self, loaded: &Loaded) -> Option<&Corrections> {
        self.corrections.get(loaded.path.as_deref().unwrap_or(Path::new("")))
    }
}

pub struct Shelved {
    pub name: Arc<str>,
    pub path: PathBuf,
    pub loaded: Result<Arc<Loaded>>,
    stamp: Option<(u64, SystemTime)>,
}

/// Files as they were read.
#[derive(Default)]
pub struct Shelf(pub Vec<Shelved>);

impl Shelf {
    /// Reads the files that `earlier` lacks, or that have changed since.
    pub fn read(files: &[PathBuf], earlier: &Self, progress: &Progress) -> Result<Self> {
        if files.is_empty() {
            let loaded = Ok(Arc::new(Loaded::sample()));
            return Ok(Self(vec![Shelved {
                name: SAMPLE.into(),
                path: PathBuf::new(),
                loaded,
                stamp: None,
            }]));
        }
        progress.begin("Reading scripts", files.len() as u64);
        let known: HashMap<&PathBuf, &Shelved> =
            earlier.0.iter().map(|shelved| (&shelved.path, shelved)).collect();
        let shelved = files.par_iter().zip(library::names(files)).map(|(path, name)| {
            let stamp = path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
            let loaded =
                match known.get(path).filter(|known| stamp.is_some() && known.stamp == stamp) {
                    Some(known) => known.loaded.clone(),
                    None => Loaded::read(path).map(Arc::new),
                };
            progress.advance(1).map(|()| Shelved { name, path: path.clone(), loaded, stamp })
        });
        on_own_threads(|| shelved.collect::<Result<_>>()).map(Self)
    }
}

pub struct Collection {
    pub films: Vec<Arc<Film>>,
    pub unread: Vec<(PathBuf, Error)>,
    /// Whether the scores are comparable with the reference films'.
    pub has_default_words: bool,
    /// What the films were scored with, unless they were skimmed.
    basis: Option<(Scripts, ReferenceWords)>,
}

impl Collection {
    pub fn score(
        shelf: &Shelf,
        scripts: &Scripts,
        words: &ReferenceWords,
        progress: &Progress,
    ) -> Result<Self> {
        Self::score_after(None, shelf, scripts, words, progress)
    }

    /// The same, taking from `earlier` the films that no edit has touched.
    pub fn score_after(
        earlier: Option<&Self>,
        shelf: &Shelf,
        scripts: &Scripts,
        words: &ReferenceWords,
        progress: &Progress,
    ) -> Result<Self> {
        let kept = earlier.map(|earlier| earlier.untouched(scripts, words)).unwrap_or_default();
        progress.begin("Scoring scripts", shelf.0.len() as u64);
        let (detector, none) = (Detector::new(words), Corrections::default());
        let own_words = (!words.is_default()).then(|| Arc::new(words.clone()));
        let read =
            shelf.0.par_iter().filter_map(|shelved| Some((shelved, shelved.loaded.as_ref().ok()?)));
        let films = read.map(|(shelved, loaded)| {
            progress.advance(1)?;
            if let Some(&film) = kept.get(&*shelved.name).filter(|film| film.loaded == *loaded) {
                return Ok(Arc::clone(film));
            }
            let corrections = scripts.corrections_of(loaded).unwrap_or(&none);
            let (name, cast) = (Arc::clone(&shelved.name), scripts.cast_table.as_deref());
            let film = Film::score(name, Arc::clone(loaded), &detector, corrections, cast);
            Ok(Arc::new(Film { own_words: own_words.clone(), ..film }))
        });
        let unread = shelf
            .0
            .iter()
            .filter_map(|shelved| Some((shelved.path.clone(), shelved.loaded.clone().err()?)));
        Ok(Self {
            films: films.collect::<Result<_>>()?,
            unread: unread.collect(),
            has_default_words: words.is_default(),
            basis: Some((scripts.clone(), words.clone())),
        })
    }

    /// By name.
    fn untouched(&self, scripts: &Scripts, words: &ReferenceWords) -> HashMap<&str, &Arc<Film>> {
        match &self.basis {
            Some((before, said)) if said == words && before.cast_table == scripts.cast_table => {
                let is_untouched = |film: &&Arc<Film>| {
                    before.corrections_of(&film.loaded) == scripts.corrections_of(&film.loaded)
                };
                self.films.iter().filter(is_untouched).map(|film| (&*film.name, film)).collect()
            }
            _ => HashMap::new(),
        }
    }

    /// Reads and scores in one go, and keeps no script's text: a batch of any size then needs little memory.
    pub fn skim(scripts: &Scripts, words: &ReferenceWords, progress: &Progress) -> Result<Self> {
        progress.begin("Scoring scripts", scripts.files.len() as u64);
        let (detector, none) = (Detector::new(words), Corrections::default());
        let own_words = (!words.is_default()).then(|| Arc::new(words.clone()));
        let outcomes =
            scripts.files.par_iter().zip(library::names(&scripts.files)).map(|(path, name)| {
                progress.advance(1)?;
                let film = Loaded::read(path).map(|loaded| {
                    Film::score(
                        name,
                        Arc::new(loaded),
                        &detector,
                        &none,
                        scripts.cast_table.as_deref(),
                    )
                });
                Ok(film.map_or_else(
                    |error| Either::Right((path.clone(), error)),
                    |film| {
                        Either::Left(Arc::new(Film {
                            own_words: own_words.clone(),
                            ..film.without_text()
                        }))
                    },
                ))
            });
        let (films, unread) = on_own_threads(|| outcomes.collect::<Result<_>>())?;
        Ok(Self { films, unread, has_default_words: words.is_default(), basis: None })
    }

    pub fn film(&self, name: &str) -> Option<&Arc<Film>> {
        self.films.iter().find(|film| *film.name == *name)
    }

    /// Without the folders, which may bear the user's name: problems are exported.
    pub fn unread_problems(&self) -> impl Iterator<Item = Problem> {
        self.unread.iter().map(|(path, error)| {
            Problem::new(
                &file_name(path),
                error.cause().trim_end_matches('.'),
                "The file was left out",
            )
        })
    }
}
