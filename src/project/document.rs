//! The open project: every change goes through here, and so can be undone and is saved.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::inputs::Fingerprints;
use super::saving::Autosave;
use super::{Project, SaveState, Saved};

const MOST_STEPS: usize = 200;
const ONE_GESTURE: Duration = Duration::from_secs(1);

pub struct Document {
    project: Project,
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
    autosave: Autosave,
    adjusted: Option<Instant>,
    /// Counts the changes since the project was opened.
    revision: u64,
}

struct Step {
    /// Completes “Undo …”.
    what: String,
    project: Project,
}

impl Document {
    /// Nothing is written until the project changes.
    pub fn new(
        project: Project,
        place: Saved,
        on_save: impl Fn(&SaveState) + Send + 'static,
    ) -> Self {
        Self {
            project,
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            adjusted: None,
            revision: 0,
            autosave: Autosave::start(place, on_save),
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn edit(&mut self, what: impl Into<String>, change: impl FnOnce(&mut Project)) {
        if let Some(project) = self.apply(change) {
            self.undo.push_back(Step { what: what.into(), project });
            self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
            self.redo.clear();
        }
    }

    /// Like [`Self::edit`], for a control that is dragged: a quick run of changes is one step to undo.
    pub fn adjust(&mut self, what: &str, change: impl FnOnce(&mut Project)) {
        let is_recent =
            self.adjusted.replace(Instant::now()).is_some_and(|last| last.elapsed() < ONE_GESTURE);
        if is_recent && self.next_undo() == Some(what) && self.redo.is_empty() {
            self.navigate(change)
        } else {
            self.edit(what, change)
        }
    }

    /// A change of view: saved, but no step to undo.
    pub fn navigate(&mut self, change: impl FnOnce(&mut Project)) {
        self.apply(change);
    }

    /// The project as it was, if `change` changed it.
    fn apply(&mut self, change: impl FnOnce(&mut Project)) -> Option<Project> {
        let before = self.project.clone();
        change(&mut self.project);
        (before != self.project).then(|| {
            self.save();
            before
        })
    }

    fn save(&mut self) {
        self.revision += 1;
        self.autosave.save(&self.project);
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Records what inputs hold. That alone is no reason to write to a project that was only looked at.
    pub fn record(&mut self, mut fingerprints: Fingerprints) {
        Arc::make_mut(&mut self.project.fingerprints).append(&mut fingerprints);
        if self.revision > 0 {
            self.save();
        }
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.undo.back().map(|step| step.what.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.redo.back().map(|step| step.what.as_str())
    }

    pub fn undo(&mut self) {
        let step = self.undo.pop_back().map(|step| self.restore(step));
        self.redo.extend(step);
    }

    pub fn redo(&mut self) {
        let step = self.redo.pop_back().map(|step| self.restore(step));
        self.undo.extend(step);
    }

    /// Returns the step that leads back. What is being looked at stays as it is.
    fn restore(&mut self, Step { what, mut project }: Step) -> Step {
        if project.name == self.project.name {
            let compare_with = project.words.compare_with.take();
            project.words = self.project.words.clone();
            // The step may have changed where that set's file is.
            if project
                .words
                .compare_with
                .as_ref()
                .is_some_and(|set| !project.vector_sets.contains(set))
            {
                project.words.compare_with = compare_with;
            }
            project.film_map = self.project.film_map.clone();
            Arc::make_mut(&mut project.statements).typed.clone_from(&self.project.statements.typed);
        }
        let project = std::mem::replace(&mut self.project, project);
        self.save();
        Step { what, project }
    }

    /// Saves to `place` now and from now on.
    pub fn move_to(&mut self, place: Saved, on_save: impl Fn(&SaveState) + Send + 'static) {
        self.autosave = Autosave::start(place, on_save);
        self.save();
    }

    pub fn save_state(&self) -> SaveState {
        self.autosave.state()
    }
}
