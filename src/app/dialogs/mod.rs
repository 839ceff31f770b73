//! Questions that need an answer before the work goes on.

mod association_columns;
mod columns;
mod downloads;
pub mod export;
mod inputs;
mod keys;
mod log_columns;
mod naming;
mod notices;
mod paths;
mod people_columns;
mod settings;
mod share;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, Id, Modal, RichText, Ui};

use super::icons;
use super::keyboard::{self, Keyed, Region};
use super::opening::Destination;
use super::shell::Shell;
use super::theme::{self, GAP};
use super::widgets::{
    icon_button_ui, note_ui, primary_button_ui, sides_ui, text_field, was_submitted,
};
use crate::project::ListId;
use crate::table::Grid;
use crate::vectors::Source;

pub enum Dialog {
    Open(paths::OpenDialog),
    SaveAs(paths::SaveDialog),
    Export(export::ExportDialog),
    Member { path: PathBuf, members: Vec<String>, destination: Destination },
    Columns(columns::ColumnChooser),
    AssociationColumns(association_columns::AssociationColumns),
    LogColumns(Box<log_columns::LogColumns>),
    PeopleColumns(people_columns::PeopleColumns),
    Rename { id: ListId, name: String },
    RenameAnalysis(String),
    Inputs(Box<inputs::InputsDialog>),
    Share(Box<share::ShareDialog>),
    LessonCopy(naming::LessonCopy),
    Downloads(downloads::DownloadsDialog),
    Settings(settings::SettingsDialog),
    Notices,
    Keys,
}

impl Dialog {
    pub fn open(destination: Destination) -> Self {
        Self::Open(paths::OpenDialog::new(destination))
    }

    pub fn save_as(shell: &Shell) -> Self {
        Self::SaveAs(paths::SaveDialog::new(shell))
    }

    pub fn rename_analysis(shell: &Shell) -> Self {
        Self::RenameAnalysis(shell.project().name.clone())
    }

    pub fn share(shell: &Shell) -> Self {
        Self::Share(Box::new(share::ShareDialog::new(shell)))
    }

    pub fn copy_lesson(lesson: &Arc<crate::lessons::Lesson>) -> Self {
        Self::LessonCopy(naming::LessonCopy::new(lesson))
    }

    pub fn export(
        name: &str,
        write: impl Fn(&Path) -> crate::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::Export(export::ExportDialog::new(name, write))
    }

    pub fn columns(path: &Path, grid: Arc<Grid>, destination: Destination) -> Self {
        Self::Columns(columns::ColumnChooser::new(path, grid, destination))
    }

    pub fn association_columns(
        path: PathBuf,
        preview: Grid,
        chosen: &crate::associations::columns::Columns,
    ) -> Self {
        Self::AssociationColumns(association_columns::AssociationColumns::new(
            path, preview, chosen,
        ))
    }

    pub fn log_columns(source: crate::dialogue::messages::Source, preview: &Arc<Grid>) -> Self {
        Self::LogColumns(Box::new(log_columns::LogColumns::new(source, Arc::clone(preview))))
    }

    pub fn people_columns(
        path: PathBuf,
        preview: Arc<Grid>,
        chosen: &crate::dialogue::messages::people_table::Chosen,
    ) -> Self {
        Self::PeopleColumns(people_columns::PeopleColumns::new(path, preview, chosen))
    }

    pub fn destination(&self) -> Destination {
        match self {
            Self::Open(dialog) => dialog.destination,
            _ => Destination::Suitable,
        }
    }

    fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::Open(_) => ("Open a file", 540.0),
            Self::SaveAs(_) => ("Save the project as", 540.0),
            Self::Export(dialog) => dialog.title_and_width(),
            Self::Member { .. } => ("Which vectors?", 440.0),
            Self::Columns(_) => ("Which columns hold the text and its labels?", 620.0),
            Self::AssociationColumns(_) | Self::LogColumns(_) | Self::PeopleColumns(_) => {
                ("Which column holds what?", 720.0)
            }
            Self::Rename { .. } => ("Rename the list", 400.0),
            Self::RenameAnalysis(_) => ("Name the analysis", 400.0),
            Self::Inputs(_) => ("Input files", 680.0),
            Self::Share(_) => ("Share for review", 700.0),
            Self::LessonCopy(_) => ("Save a copy of the lesson", 560.0),
            Self::Downloads(_) => ("Download published vectors", 700.0),
            Self::Settings(_) => ("Settings", 560.0),
            Self::Notices => ("Sources and licences", 640.0),
            Self::Keys => ("Keys", 640.0),
        }
    }
}

pub fn dialog_ui(ui: &Ui, shell: &mut Shell) {
    export::answer(ui, shell);
    let Some(mut dialog) = shell.dialog.take() else { return };
    let (title, width) = dialog.title_and_width();
    // What the frame and the title leave of the window.
    let room = ui.content_rect().size() - egui::vec2(56.0, 100.0);
    let contents_ui = |ui: &mut Ui| {
        ui.set_width(width.min(room.x));
        let mut is_closed = false;
        sides_ui(
            ui,
            |ui| is_closed = icon_button_ui(ui, icons::CLOSE, "Close").clicked(),
            |ui| _ = ui.label(RichText::new(title).font(theme::bold(17.0))),
        );
        ui.add_space(GAP / 2.0);
        let area = egui::ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y);
        let body = area.show_keyed(ui, |ui| match &mut dialog {
            Dialog::Open(dialog) => dialog.ui(ui, shell),
            Dialog::SaveAs(dialog) => dialog.ui(ui, shell),
            Dialog::Member { path, members, destination } => {
                member_ui(ui, shell, path, members, *destination)
            }
            Dialog::Export(dialog) => dialog.ui(ui, shell),
            Dialog::Columns(dialog) => dialog.ui(ui, shell),
            Dialog::AssociationColumns(dialog) => dialog.ui(ui, shell),
            Dialog::LogColumns(dialog) => dialog.ui(ui, shell),
            Dialog::PeopleColumns(dialog) => dialog.ui(ui, shell),
            Dialog::Rename { id, name } => rename_ui(ui, shell, *id, name),
            Dialog::RenameAnalysis(name) => naming::analysis_ui(ui, shell, name),
            Dialog::Inputs(dialog) => dialog.ui(ui, shell),
            Dialog::Share(dialog) => dialog.ui(ui, shell),
            Dialog::LessonCopy(dialog) => dialog.ui(ui, shell),
            Dialog::Downloads(dialog) => dialog.ui(ui, shell),
            Dialog::Settings(dialog) => dialog.ui(ui, shell),
            Dialog::Notices => notices::ui(ui),
            Dialog::Keys => keys::ui(ui),
        });
        is_closed || body.inner
    };
    let modal = Modal::new(Id::unique(title))
        .frame(egui::Frame::window(ui.style()).inner_margin(20))
        .show(ui, |ui| keyboard::region_ui(ui, Region::Dialog, contents_ui));
    if modal.inner || modal.should_close() {
        ui.request_repaint();
    } else {
        shell.dialog = Some(dialog);
    }
}

/// The button that ends a dialog. Enter presses it, unless that is meant for something else.
fn confirm_ui(ui: &mut Ui, text: &str, is_enabled: bool) -> bool {
    let mut is_clicked = false;
    ui.add_space(GAP / 2.0);
    sides_ui(
        ui,
        |ui| {
            is_clicked =
                ui.add_enabled_ui(is_enabled, |ui| primary_button_ui(ui, text)).inner.clicked()
        },
        |_| {},
    );
    let is_free = ui.memory(|memory| memory.focused().is_none()) && !ui.any_popup_open();
    let is_enter = |event: &egui::Event| {
        matches!(
            event,
            egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. }
        )
    };
    is_clicked || is_enabled && is_free && ui.input(|input| input.events.iter().any(is_enter))
}

/// Gives `field` the keyboard while nothing else has it.
fn focus_if_free(ui: &Ui, field: &egui::Response) {
    if ui.memory(|memory| memory.focused().is_none()) && !ui.any_popup_open() {
        field.request_focus();
    }
}

fn member_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    path: &Path,
    members: &[String],
    destination: Destination,
) -> bool {
    note_ui(ui, format!("{} holds several vector files.", crate::files::file_name(path)));
    let list = egui::ScrollArea::vertical().max_height(400.0).show_keyed(ui, |ui| {
        let clicked = members.iter().filter(|member| {
            ui.add(
                egui::Button::new(*member)
                    .truncate()
                    .min_size(egui::vec2(ui.available_width(), 30.0)),
            )
            .clicked()
        });
        clicked.collect::<Vec<&String>>().pop()
    });
    list.inner
        .inspect(|&member| {
            shell.open_vectors(
                Source::File { path: path.into(), member: Some(member.clone()) },
                destination,
            )
        })
        .is_some()
}

fn rename_ui(ui: &mut Ui, shell: &mut Shell, id: ListId, name: &mut String) -> bool {
    let field = ui.add(text_field(name, "Name").char_limit(60)).accessible_name("Name of the list");
    let is_entered = was_submitted(ui, &field);
    focus_if_free(ui, &field);
    let name = name.trim();
    let is_taken = matches!(id, ListId::Group(group) if shell.project().groups[1 - group].name.to_lowercase() == name.to_lowercase());
    if is_taken {
        note_ui(ui, "The other group has this name.");
    }
    let is_valid = !name.is_empty() && !is_taken;
    let is_done = (confirm_ui(ui, "Rename", is_valid) || is_entered) && is_valid;
    if is_done {
        shell.document.edit("renaming the list", |project| project.rename_list(id, name));
    }
    is_done
}
