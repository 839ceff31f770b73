//! The user's preferences, and the platform's folders.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::report::drawing::Look;
use crate::vectors::cache::Cache;
use crate::{Error, Result, files};

const MOST_RECENT: usize = 10;

#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
    cache: PathBuf,
}

impl Folders {
    pub fn of_platform() -> Self {
        match directories::ProjectDirs::from("", "", "Slantscope") {
            Some(folders) => Self {
                config: folders.config_dir().into(),
                data: folders.data_local_dir().into(),
                cache: folders.cache_dir().into(),
            },
            None => Self::under(Path::new(".slantscope")),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data"), cache: root.join("cache") }
    }

    /// Where the project is kept until the user saves it elsewhere.
    pub fn default_project(&self) -> PathBuf {
        self.data.join("project.ron")
    }

    pub fn models(&self) -> PathBuf {
        self.data.join("models")
    }

    /// Where review files are unpacked, and the reviewer's work on them is kept.
    pub fn reviews(&self) -> PathBuf {
        self.data.join("reviews")
    }

    /// Whether the user has yet to choose a place for the project at `path`.
    pub fn keeps(&self, path: &Path) -> bool {
        std::path::absolute(&self.data).is_ok_and(|data| path.starts_with(data))
            || path.starts_with(&self.data)
    }

    pub fn downloads(&self) -> PathBuf {
        self.data.join("vectors")
    }

    /// The project to come back to at the next start.
    pub fn last_project(&self) -> PathBuf {
        std::fs::read_to_string(self.data.join("last-project"))
            .map_or_else(|_| self.default_project(), PathBuf::from)
    }

    pub fn remember_project(&self, path: &Path) -> Result<()> {
        let mut recent = self.recent_projects();
        if self.last_project() == path && recent.first().is_some_and(|first| first == path) {
            return Ok(());
        }
        recent.retain(|other| other != path);
        recent.insert(0, path.into());
        self.write_paths("recent-projects", &recent[..recent.len().min(MOST_RECENT)])?;
        self.write_paths("last-project", &recent[..1])
    }

    /// The latest first.
    pub fn recent_projects(&self) -> Vec<PathBuf> {
        let text = std::fs::read_to_string(self.data.join("recent-projects")).unwrap_or_default();
        text.lines().map(PathBuf::from).collect()
    }

    pub fn forget_recent_projects(&self) -> Result<()> {
        self.write_paths("recent-projects", &[])
    }

    fn write_paths(&self, name: &str, paths: &[PathBuf]) -> Result<()> {
        let lines: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        files::save(&self.data.join(name), lines.join("\n").as_bytes())
    }

    fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub cache_limit_gb: f64,
    /// An address under which the catalogue's files are served by their file names; empty for none.
    pub mirror: String,
    /// The teacher's own lesson files.
    pub lessons: Vec<PathBuf>,
    /// That of the last figure, so that the figures of one paper come out alike.
    pub figure_look: Look,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            cache_limit_gb: 20.0,
            mirror: String::new(),
            lessons: Vec::new(),
            figure_look: Look::default(),
        }
    }
}

impl Settings {
    /// The defaults, if there are no readable settings.
    pub fn load(folders: &Folders) -> Self {
        let mut settings: Self = std::fs::read_to_string(folders.settings())
            .ok()
            .and_then(|text| ron::from_str(&text).ok())
            .unwrap_or_default();
        if !settings.figure_look.is_in_range() {
            settings.figure_look = Look::default();
        }
        settings
    }

    pub fn save(&self, folders: &Folders) -> Result<()> {
        let text = ron::ser::to_string_pretty(self, <_>::default())
            .map_err(|error| Error::new(error.to_string()))?;
        files::save(&folders.settings(), text.as_bytes())
    }

    pub fn cache(&self, folders: &Folders) -> Cache {
        Cache {
            folder: Some(folders.cache.join("vectors")),
            limit_bytes: (self.cache_limit_gb * 1e9) as u64,
        }
    }
}
