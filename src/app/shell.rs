//! The state that all workspaces share.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use eframe::egui;

use super::dialogs::Dialog;
use super::dialogue::Turned;
use super::input_watch::InputWatch;
use super::opening::{Destination, Opening};
use super::vector_sets::VectorSets;
use crate::downloads::Download;
use crate::jobs::{Job, Jobs, Progress};
use crate::lists::Entry;
use crate::project::{self, Document, Folders, ListId, Project, SaveState, Saved, Settings};
use crate::publication::AtHand;
use crate::report::wording::counted;
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};
use crate::{Error, Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workspace {
    Concepts,
    Words,
    Associations,
    Dialogue,
    Statements,
    Lessons,
    Compare,
    Review,
}

impl Workspace {
    pub const ALL: [Self; 8] = [
        Self::Concepts,
        Self::Words,
        Self::Associations,
        Self::Dialogue,
        Self::Statements,
        Self::Lessons,
        Self::Compare,
        Self::Review,
    ];

    pub fn is_offered_in(self, project: &Project) -> bool {
        match self {
            Self::Compare => project.analyses().len() > 1,
            Self::Review => project.review.is_some(),
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Done,
    Caution,
    Failure,
}

impl Severity {
    /// A failure stays until it is dismissed.
    pub fn lifetime(self) -> Option<Duration> {
        [Some(6), Some(30), None][self as usize].map(Duration::from_secs)
    }
}

pub struct Notice {
    pub severity: Severity,
    pub text: String,
    pub since: Instant,
}

pub struct Shell {
    pub ctx: egui::Context,
    pub jobs: Arc<Jobs>,
    pub folders: Folders,
    pub settings: Settings,
    /// As they were last saved, and the job that saves them.
    kept_settings: (Settings, Option<Job<()>>),
    pub document: Document,
    pub workspace: Workspace,
    pub dialog: Option<Dialog>,
    pub notices: Vec<Notice>,
    pub vector_sets: VectorSets,
    /// The workspaces leave here what they have read, for the project's report.
    pub at_hand: AtHand,
    pub dialogue: Turned,
    pub opening: Opening,
    pub input_watch: InputWatch,
    /// Counts the projects that have been opened.
    pub projects_opened: usize,
    pub downloads: Vec<(Download, Destination, Job<()>)>,
    /// Small jobs that end with nothing, or with something to say.
    chores: Vec<Job<Option<String>>>,
    /// Where the project was last known to be kept.
    place: std::path::PathBuf,
}

impl Shell {
    /// Comes back to the last project.
    pub fn new(ctx: &egui::Context, folders: Folders) -> Self {
        let path = folders.last_project();
        let is_first_start = !path.exists() && path == folders.default_project();
        let loaded = project::load(&path);
        let failure = loaded
            .as_ref()
            .err()
            .filter(|_| !is_first_start)
            .map(|error| format!("{error} A new project was started instead."));
        let (project, place) = loaded
            .unwrap_or_else(|_| (Project::default(), Saved::unused(&folders.default_project())));
        let workspace =
            if project.review.is_some() { Workspace::Review } else { Workspace::Concepts };
        let settings = Settings::load(&folders);
        let waker = ctx.clone();
        let jobs = Arc::new(Jobs::new(move || waker.request_repaint()));
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, Arc::downgrade(&jobs)));
        let mut shell = Self {
            ctx: ctx.clone(),
            jobs,
            kept_settings: (settings.clone(), None),
            settings,
            place: place.path.clone(),
            document: Document::new(project, place, on_save(ctx, &folders)),
            folders,
            workspace,
            dialog: None,
            notices: Vec::new(),
            vector_sets: VectorSets::default(),
            at_hand: AtHand::default(),
            dialogue: Turned::default(),
            opening: Opening::default(),
            input_watch: InputWatch::default(),
            projects_opened: 0,
            downloads: Vec::new(),
            chores: Vec::new(),
        };
        failure.into_iter().for_each(|text| shell.notify(Severity::Failure, text));
        shell
    }

    pub fn project(&self) -> &Project {
        self.document.project()
    }

    pub fn cache(&self) -> Cache {
        self.settings.cache(&self.folders)
    }

    /// Differs after any change to what is shown.
    pub fn moment(&self) -> (usize, u64, Workspace) {
        (self.projects_opened, self.document.revision(), self.workspace)
    }

    /// Takes in whatever has finished in the background.
    pub fn poll(&mut self) {
        self.poll_opening();
        self.poll_vector_sets();
        self.poll_inputs();
        if !self.workspace.is_offered_in(self.project()) {
            self.workspace = Workspace::Concepts;
        }
        let (mut said, mut fetched) = (Vec::new(), Vec::new());
        self.chores.retain(|chore| chore.poll().map(|outcome| said.push(outcome)).is_none());
        self.downloads.retain(|(download, destination, job)| {
            job.poll()
                .map(|outcome| {
                    fetched.push(outcome.map(|()| (download.path.clone(), *destination)))
                })
                .is_none()
        });
        for outcome in said {
            match outcome {
                Ok(text) => text.into_iter().for_each(|text| self.notify(Severity::Done, text)),
                Err(error) => self.fail(&error),
            }
        }
        for outcome in fetched {
            match outcome {
                Ok((path, Destination::Vectors)) => {
                    self.open_vectors(Source::file(path), Destination::Vectors)
                }
                Ok((path, destination)) => self.open_paths(vec![path], destination),
                Err(error) => self.fail(&error),
            }
        }
        let state = self.document.save_state();
        if state.path != self.place {
            let text = format!(
                "{} holds something else by now, and was left as it is. Your work is saved as {}.",
                self.place.display(),
                state.path.display()
            );
            self.notify(Severity::Caution, text);
            self.place = state.path;
        }
    }

    /// One save at a time, so that the last change is the last one written.
    pub fn keep_settings(&mut self) {
        if let Some(Err(error)) = Job::finish(&mut self.kept_settings.1) {
            self.fail(&error);
        }
        if self.kept_settings.1.is_none() && self.kept_settings.0 != self.settings {
            let (settings, folders) = (self.settings.clone(), self.folders.clone());
            let job = self.jobs.spawn("Saving the settings", move |_| settings.save(&folders));
            self.kept_settings = (self.settings.clone(), Some(job));
        }
    }

    pub fn notify(&mut self, severity: Severity, text: String) {
        self.notices.retain(|notice| notice.text != text && notice.severity != Severity::Done);
        self.notices.push(Notice { severity, text, since: Instant::now() });
        self.notices.drain(..self.notices.len().saturating_sub(4));
        self.ctx.request_repaint();
    }

    /// Says what was done and, as a caution, what was dropped or guessed on the way.
    pub fn notify_done(&mut self, done: String, problems: &[Problem]) {
        let severity = if problems.is_empty() { Severity::Done } else { Severity::Caution };
        self.notify(
            severity,
            problems.iter().fold(done, |text, problem| format!("{text}\n{problem}")),
        );
    }

    pub fn fail(&mut self, error: &Error) {
        if !matches!(error, Error::Cancelled) {
            self.notify(Severity::Failure, error.to_string());
        }
    }

    pub fn chore(&mut self, title: &str, work: impl FnOnce() -> Result<()> + Send + 'static) {
        self.chore_saying(title, || work().map(|()| None));
    }

    pub fn chore_saying(
        &mut self,
        title: &str,
        work: impl FnOnce() -> Result<Option<String>> + Send + 'static,
    ) {
        self.long_chore(title, |_| work());
    }

    /// One that shows its progress, and can be cancelled.
    pub fn long_chore(
        &mut self,
        title: &str,
        work: impl FnOnce(&Progress) -> Result<Option<String>> + Send + 'static,
    ) {
        self.chores.push(self.jobs.spawn(title, work));
    }

    /// Fetches a file, and then opens it.
    pub fn download(&mut self, download: Download, destination: Destination) {
        let fetched = download.clone();
        let job = self.jobs.spawn(crate::files::file_name(&download.path), move |progress| {
            fetched.fetch(progress)
        });
        self.downloads.push((download, destination, job));
    }

    pub fn has_chores(&self) -> bool {
        !self.chores.is_empty()
    }

    pub fn switch_project(&mut self, project: Project, place: Saved) {
        if let Some(failure) = self.document.save_state().failure {
            return self.notify(Severity::Failure, format!("Save the open project elsewhere first, or its last edits would be lost. {failure}"));
        }
        let (folders, path) = (self.folders.clone(), place.path.clone());
        self.notices.clear();
        let earlier = std::mem::replace(&mut self.place, path.clone());
        (self.input_watch, self.projects_opened) =
            (InputWatch::default(), self.projects_opened + 1);
        if project.review.is_some() {
            self.workspace = Workspace::Review;
        }
        self.document = Document::new(project, place, on_save(&self.ctx, &self.folders));
        self.chore("Remembering the project", move || {
            let mut saved = [earlier, path].into_iter().filter(|path| path.exists());
            saved.try_for_each(|path| folders.remember_project(&path))
        });
    }

    pub fn save_project_as(&mut self, place: Saved) {
        self.place.clone_from(&place.path);
        self.document.move_to(place, on_save(&self.ctx, &self.folders));
    }

    pub fn add_entries(&mut self, id: ListId, entries: Vec<Entry>) {
        let what = match entries.as_slice() {
            [entry] => format!("adding “{}”", entry.word),
            entries => format!("adding {}", counted(entries.len(), "word")),
        };
        self.document.edit(what, |project| project.list_mut(id).entries.extend(entries));
    }

    /// Turns to the Words workspace, with `word` looked up.
    pub fn look_up(&mut self, word: &str) {
        self.workspace = Workspace::Words;
        self.document.navigate(|project| {
            (project.words.tool, project.words.word) = (project::words::Tool::LookUp, word.into())
        });
    }

    /// The set that the results are computed on, once it is open.
    pub fn vectors(&mut self) -> Option<Arc<Vectors>> {
        self.vectors_of(&self.project().vectors.clone())
    }

    /// Each list of the project, with a name to choose it by.
    pub fn list_choices(&self) -> Vec<(ListId, String)> {
        let name = |id: ListId| match (id, &self.project().list(id).name) {
            (ListId::Group(_) | ListId::StudyGroup(..), name) => format!("{name} (group)"),
            (ListId::Targets(_) | ListId::Other(_), name) => name.clone(),
        };
        self.project().list_ids().map(|id| (id, name(id))).collect()
    }
}

/// The shell's, for a widget that is drawn without it.
pub fn jobs_of(ctx: &egui::Context) -> Option<Arc<Jobs>> {
    ctx.data(|data| data.get_temp::<Weak<Jobs>>(egui::Id::NULL))?.upgrade()
}

fn on_save(ctx: &egui::Context, folders: &Folders) -> impl Fn(&SaveState) + Send + use<> {
    let (ctx, folders) = (ctx.clone(), folders.clone());
    move |state| {
        if state.failure.is_none() {
            // If this fails, the project is still saved, and can be opened by hand.
            folders.remember_project(&state.path).ok();
        }
        ctx.request_repaint();
    }
}
