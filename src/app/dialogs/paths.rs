//! Choosing a file, by typing its path or in the system's dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::Ui;

use super::{confirm_ui, focus_if_free};
use crate::Error;
use crate::app::opening::{Destination, LogPart};
use crate::app::shell::Shell;
use crate::app::widgets::{
    caution_ui, choice_ui, note_ui, section_ui, sides_ui, text_field, was_submitted,
};
use crate::jobs::Job;
use crate::project::Saved;

#[derive(Default)]
pub struct PathField {
    text: String,
    browsing: Option<Job<Option<PathBuf>>>,
    pub complaint: Option<String>,
    /// Whether it takes the keyboard from whatever has it.
    pub is_called: bool,
}

type Picker = fn(rfd::FileDialog) -> Option<PathBuf>;

impl PathField {
    pub fn at(path: &Path) -> Self {
        Self { text: path.display().to_string(), ..Self::default() }
    }

    /// Whether the user has settled on a path.
    pub fn ui(&mut self, ui: &mut Ui, shell: &Shell, pickers: &[(&str, Picker)]) -> bool {
        let mut is_settled = false;
        let buttons_ui = |ui: &mut Ui| {
            for &(text, pick) in pickers.iter().rev() {
                if ui
                    .add_enabled(self.browsing.is_none(), eframe::egui::Button::new(text))
                    .clicked()
                {
                    self.browsing =
                        Some(shell.jobs.spawn("Choosing a file", move |_| browse(pick)));
                }
            }
        };
        sides_ui(ui, buttons_ui, |ui| {
            let field =
                ui.add(text_field(&mut self.text, "Type or paste a path")).accessible_name("Path");
            is_settled = was_submitted(ui, &field);
            focus_if_free(ui, &field);
            if std::mem::take(&mut self.is_called) {
                field.request_focus();
            }
            if field.changed() {
                self.complaint = None;
            }
        });
        match Job::finish(&mut self.browsing) {
            Some(Ok(Some(path))) => (self.text, is_settled) = (path.display().to_string(), true),
            Some(Err(error)) => self.complaint = Some(error.to_string()),
            _ => {}
        }
        self.complaint.iter().for_each(|complaint| caution_ui(ui, complaint));
        is_settled && self.is_filled()
    }

    pub fn is_filled(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// File managers copy a path in quotes, and people write `~` for their home.
    pub fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let text = text.strip_prefix("file://").unwrap_or(text);
        text.strip_prefix("~/")
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
            .unwrap_or_else(|| text.into())
    }
}

fn browse(pick: Picker) -> crate::Result<Option<PathBuf>> {
    let started = Instant::now();
    match pick(rfd::FileDialog::new()) {
        // A system with no file dialog answers as if cancelled, but faster than a person could.
        None if started.elapsed() < Duration::from_millis(400) => Err(Error::new(
            "This system has no file dialog. Type the path, or drop the file on the window.",
        )),
        path => Ok(path),
    }
}

pub struct OpenDialog {
    pub destination: Destination,
    field: PathField,
}

impl OpenDialog {
    pub fn new(destination: Destination) -> Self {
        Self { destination, field: PathField::default() }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let is_settled = self.field.ui(
            ui,
            shell,
            &[("Browse…", rfd::FileDialog::pick_file), ("Folder…", rfd::FileDialog::pick_folder)],
        );
        note_ui(
            ui,
            "Vectors: word2vec, GloVe, fastText or a spaCy folder, also in .zip or .gz. Scripts and logs of messages: one file or a folder. Lists, tables and statements: text, CSV, xlsx or Word. Projects and lessons: .ron. Review files: .slantreview.",
        );
        section_ui(ui, "Open it as");
        let mut lists = shell.project().study_lists().to_vec();
        if let Destination::Replace(id) | Destination::AddTo(id) = self.destination
            && !lists.contains(&id)
        {
            lists.push(id);
        }
        let choices = lists.into_iter().flat_map(|id| {
            let name = &shell.project().list(id).name;
            [
                (Destination::Replace(id), format!("A list in place of “{name}”")),
                (Destination::AddTo(id), format!("More words for “{name}”")),
            ]
        });
        let general = [
            (Destination::Suitable, "Whatever it is (a word list becomes a new study)".into()),
            (Destination::Vectors, "Vectors".into()),
            (Destination::SecondVectors, "Vectors to compare with".into()),
            (Destination::Ratings, "Raters' sheets".into()),
            (Destination::Facts, "Real figures about words, for WEFAT".into()),
            (Destination::Associations, "Word associations".into()),
            (Destination::Participants, "Their participants".into()),
            (Destination::Scripts, "Scripts".into()),
            (Destination::Log(LogPart::Messages), "A log of messages".into()),
            (Destination::Log(LogPart::People), "The log's people".into()),
            (Destination::Log(LogPart::Shares), "Who shared which film".into()),
            (Destination::Log(LogPart::States), "A table about US states".into()),
            (Destination::Statements, "Statements".into()),
            (Destination::CastTable, "A cast table".into()),
            (Destination::FilmTable, "A table about films".into()),
        ];
        choice_ui(ui, "Open it as", &mut self.destination, general.into_iter().chain(choices));
        if !confirm_ui(ui, "Open", self.field.is_filled()) && !is_settled {
            return false;
        }
        let path = self.field.path();
        if !path.exists() {
            self.field.complaint =
                Some(format!("There is no file or folder at {}. Check the path.", path.display()));
            return false;
        }
        shell.open_paths(vec![path], self.destination);
        true
    }
}

pub struct SaveDialog {
    field: PathField,
    /// The existing file that the user has been asked about.
    asked: Option<PathBuf>,
}

impl SaveDialog {
    /// A project that has no place of the user's choosing yet is offered her home folder.
    pub fn new(shell: &Shell) -> Self {
        let current = shell.document.save_state().path;
        let home = std::env::home_dir().filter(|_| shell.folders.keeps(&current));
        let offered =
            home.map(|home| Saved::unused(&home.join(crate::files::file_name(&current))).path);
        Self { field: PathField::at(&offered.unwrap_or(current)), asked: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let is_settled = self.field.ui(
            ui,
            shell,
            &[("Browse…", |dialog| {
                dialog
                    .add_filter("Slantscope project", &["ron"])
                    .set_file_name("project.ron")
                    .save_file()
            })],
        );
        note_ui(ui, "From then on, every edit is saved there automatically.");
        let mut path = self.field.path();
        if path.extension().is_none_or(|extension| extension != "ron") {
            path.add_extension("ron");
        }
        let is_asked = self.asked.as_ref() == Some(&path);
        if !confirm_ui(ui, if is_asked { "Replace" } else { "Save" }, self.field.is_filled())
            && !is_settled
        {
            return false;
        }
        match Saved::replacing(&path) {
            Err(error) => self.field.complaint = Some(format!("{error} Choose another name.")),
            Ok(place)
                if path.exists() && !is_asked && place.path != shell.document.save_state().path =>
            {
                self.field.complaint =
                    Some(format!("{} is another project. Replace it?", path.display()));
                self.asked = Some(path);
            }
            Ok(place) => {
                shell.save_project_as(place);
                return true;
            }
        }
        false
    }
}
