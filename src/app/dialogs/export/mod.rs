//! Everything that leaves the program: figures, tables, write-ups, data and documents.

mod clipboard;
mod data;
mod document;
mod figure;
mod project;
mod table;
pub(super) mod target;
mod write_up;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, Id, Ui};

pub use self::project::examples_menu_ui;
use self::target::Target;
use super::Dialog;
use crate::Result;
use crate::app::shell::{Shell, Workspace};
use crate::app::widgets::exports::{self, Action, Request, Wanted};
use crate::report::manuscript::Manuscript;
use crate::vectors::Vectors;

const SHEETS: &[target::Kind] = &[("CSV", "csv"), ("Excel", "xlsx")];

type Write = dyn Fn(&Path) -> Result<()> + Send + Sync;

pub enum ExportDialog {
    /// A table that its workspace writes.
    Sheet(Target, Arc<Write>),
    Vectors(Target, Arc<Vectors>),
    Figure(Box<figure::FigureDialog>),
    Table(table::TableDialog),
    WriteUp(write_up::WriteUpDialog),
    Data(data::DataDialog),
    Document(document::DocumentDialog),
    Project(project::ProjectDialog),
}

/// What the user chose the last time.
#[derive(Clone, Default)]
struct Habits {
    folder: Option<PathBuf>,
    /// By the first extension on offer.
    kinds: HashMap<&'static str, usize>,
}

fn habits<T>(ctx: &egui::Context, work: impl FnOnce(&mut Habits) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("export habits"))))
}

impl ExportDialog {
    pub fn new(name: &str, write: impl Fn(&Path) -> Result<()> + Send + Sync + 'static) -> Self {
        Self::Sheet(Target::new(name.trim_end_matches(".csv"), SHEETS), Arc::new(write))
    }

    pub fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::Sheet(..) | Self::Table(_) => ("Export a table", 560.0),
            Self::Vectors(..) => ("Save the vectors as word2vec", 560.0),
            Self::Figure(_) => ("Export a figure", 940.0),
            Self::WriteUp(_) => ("For your paper", 780.0),
            Self::Data(_) => ("Export tidy data", 620.0),
            Self::Document(_) => ("Export a document", 560.0),
            Self::Project(_) => ("Export the project's report", 620.0),
        }
    }

    /// Whether it has done its work.
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let project = shell.document.save_state().path;
        if let Some(folder) = project.parent().filter(|_| !shell.folders.keeps(&project)) {
            habits(ui, |habits| _ = habits.folder.get_or_insert_with(|| folder.into()));
        }
        match self {
            Self::Sheet(target, write) => {
                target.kinds_ui(ui);
                let write = Arc::clone(write);
                target
                    .ui(ui, shell, |_, _| {})
                    .map(|path| target::save(shell, path, move |path, _| write(path)))
                    .is_some()
            }
            Self::Vectors(target, vectors) => {
                target.kinds_ui(ui);
                let vectors = Arc::clone(vectors);
                let write = move |path: &Path, progress: &_| {
                    vectors.save_as_word2vec(path, progress).map(drop)
                };
                target
                    .ui(ui, shell, |_, _| {})
                    .map(|path| target::save(shell, path, write))
                    .is_some()
            }
            Self::Figure(dialog) => dialog.ui(ui, shell),
            Self::Table(dialog) => dialog.ui(ui, shell),
            Self::WriteUp(dialog) => dialog.ui(ui, shell),
            Self::Data(dialog) => dialog.ui(ui, shell),
            Self::Document(dialog) => dialog.ui(ui, shell),
            Self::Project(dialog) => dialog.ui(ui, shell),
        }
    }
}

impl Dialog {
    pub fn export_vectors(vectors: Arc<Vectors>) -> Self {
        let target = Target::new(vectors.name(), &[("Binary", "bin"), ("Text", "vec")]);
        Self::Export(ExportDialog::Vectors(target, vectors))
    }

    /// Asks for HTML or Word, and a place. `name` is without its extension.
    pub fn export_manuscript(name: &str, manuscript: Manuscript) -> Self {
        Self::Export(ExportDialog::Document(document::DocumentDialog::new(name, manuscript)))
    }
}

/// Does what a button of a figure, table or page has asked for in this frame.
pub fn answer(ui: &Ui, shell: &mut Shell) {
    let Some(request) = exports::take(ui) else { return };
    shell.dialog = Some(Dialog::Export(match request {
        Request::Figure(Action::Copy, figure) => {
            return figure::FigureDialog::new(shell, *figure).copy(shell);
        }
        Request::Table(Action::Copy, table) => {
            return table::TableDialog::new(table).copy_for_word(shell);
        }
        Request::Figure(Action::Save, figure) => {
            ExportDialog::Figure(Box::new(figure::FigureDialog::new(shell, *figure)))
        }
        Request::Table(Action::Save, table) => ExportDialog::Table(table::TableDialog::new(table)),
        Request::Project => ExportDialog::Project(project::ProjectDialog::new(shell)),
        Request::Page(Wanted::WriteUp, page) => {
            ExportDialog::WriteUp(write_up::WriteUpDialog::new(page.write_up))
        }
        Request::Page(Wanted::Data, page) => ExportDialog::Data(data::DataDialog::new(page.data)),
        Request::Page(Wanted::Document, mut page) => {
            shell.project().figure_labels.apply(&study_in_view(shell), [&mut *page]);
            let title = format!("{:?}", shell.workspace);
            return shell.dialog =
                Some(Dialog::export_manuscript(&title, Manuscript::of(&title, *page)));
        }
    }));
}

/// The study to which edited labels belong; none outside Concepts.
fn study_in_view(shell: &Shell) -> String {
    match shell.workspace {
        Workspace::Concepts => shell.project().study().title().to_string(),
        _ => String::new(),
    }
}

/// Off whenever a dialog opens.
fn private_ui(ui: &mut Ui, has_private: bool, with_private: &mut bool) {
    if has_private {
        ui.checkbox(with_private, "Include people's names and messages");
    }
}
