//! The menus for the project and for its analyses.

use std::path::Path;

use eframe::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::dialogs::Dialog;
use super::dialogs::export::examples_menu_ui;
use super::icons;
use super::keyboard::Keyed;
use super::opening::Destination;
use super::shell::{Severity, Shell, Workspace};
use super::widgets::{exports, note_ui};
use crate::files::file_stem;
use crate::project::{Analysis, Project, Saved};
use crate::report::wording::shortened;

#[derive(Clone, Copy)]
pub enum Command {
    New,
    Open,
    SaveAs,
    Save,
}

impl Command {
    /// A shortcut with Shift comes before the same without, which would take its keys.
    pub const ALL: [Self; 4] = [Self::New, Self::Open, Self::SaveAs, Self::Save];

    pub fn shortcut(self) -> KeyboardShortcut {
        let shift = if matches!(self, Self::SaveAs) { Modifiers::SHIFT } else { Modifiers::NONE };
        KeyboardShortcut::new(
            Modifiers::COMMAND | shift,
            [Key::N, Key::O, Key::S, Key::S][self as usize],
        )
    }

    pub fn run(self, shell: &mut Shell) {
        let state = shell.document.save_state();
        match self {
            Self::New => {
                shell.switch_project(
                    Project::default(),
                    Saved::unused(&shell.folders.default_project()),
                );
                if state.failure.is_none()
                    && shell.folders.keeps(&state.path)
                    && state.path.exists()
                {
                    let text =
                        format!("“{}” is kept under Recent projects.", file_stem(&state.path));
                    shell.notify(Severity::Done, text);
                }
            }
            Self::Open => shell.dialog = Some(Dialog::open(Destination::Suitable)),
            Self::Save if state.failure.is_none() && !shell.folders.keeps(&state.path) => shell
                .notify(
                    Severity::Done,
                    format!("Every edit is saved to {}.", state.path.display()),
                ),
            Self::Save | Self::SaveAs => shell.dialog = Some(Dialog::save_as(shell)),
        }
    }

    fn button_ui(self, ui: &mut Ui, shell: &mut Shell) {
        let text = ["New project", "Open a project…", "Save as…", "Save"][self as usize];
        let button = Button::new(text).shortcut_text(ui.format_shortcut(&self.shortcut()));
        if ui.add(button).accessible_name(text).clicked() {
            self.run(shell);
        }
    }
}

pub fn project_ui(ui: &mut Ui, shell: &mut Shell) {
    let path = shell.document.save_state().path;
    let title = format!("{} {} {}", icons::PROJECT, shortened(&file_stem(&path), 18), icons::MENU);
    let menu = ui.menu_button(title, |ui| {
        ui.set_min_width(240.0);
        Command::New.button_ui(ui, shell);
        Command::Open.button_ui(ui, shell);
        ui.menu_button("Recent projects", |ui| recent_ui(ui, shell, &path));
        ui.menu_button("Examples", |ui| examples_menu_ui(ui, shell));
        ui.separator();
        Command::Save.button_ui(ui, shell);
        Command::SaveAs.button_ui(ui, shell);
        ui.separator();
        if ui.button("Input files…").clicked() {
            shell.input_watch.check_again();
            shell.dialog = Some(Dialog::Inputs(<_>::default()));
        }
        if ui.button("Export a report…").clicked() {
            exports::ask(ui, exports::Request::Project);
        }
        if ui.button("Share for review…").clicked() {
            shell.dialog = Some(Dialog::share(shell));
        }
    });
    menu.response.accessible_name("Project");
}

fn recent_ui(ui: &mut Ui, shell: &mut Shell, current: &Path) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let mut recent = shell.folders.recent_projects();
    recent.retain(|path| path != current);
    if recent.is_empty() {
        ui.add_enabled(false, Button::new("None yet"));
        return;
    }
    for path in recent {
        let place = match path.parent().and_then(Path::file_name) {
            Some(folder) if !shell.folders.keeps(&path) => shortened(&folder.to_string_lossy(), 30),
            _ => "kept by Slantscope".into(),
        };
        let button = Button::new(shortened(&file_stem(&path), 40)).shortcut_text(place);
        if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
            shell.open_paths(vec![path], Destination::Suitable);
        }
    }
    ui.separator();
    if ui.button("Clear this list").clicked() {
        let folders = shell.folders.clone();
        shell.chore("Clearing the list", move || folders.forget_recent_projects());
    }
}

pub fn analyses_ui(ui: &mut Ui, shell: &mut Shell) {
    let project = shell.project().clone();
    let title = format!("{} {} {}", icons::ANALYSES, shortened(&project.name, 20), icons::MENU);
    let menu = ui.menu_button(title, |ui| {
        ui.set_width(280.0);
        note_ui(ui, "Each analysis has its own lists, files and settings.");
        egui::ScrollArea::vertical().max_height(260.0).show_keyed(ui, |ui| {
            for (index, analysis) in project.analyses().iter().enumerate() {
                if ui
                    .radio(index == project.current_analysis(), shortened(&analysis.name, 34))
                    .clicked()
                {
                    shell.document.navigate(|project| project.turn_to(index));
                }
            }
        });
        ui.separator();
        if ui.button("Duplicate").clicked() {
            shell
                .document
                .edit(format!("duplicating “{}”", project.name), Project::duplicate_analysis);
            shell.dialog = Some(Dialog::rename_analysis(shell));
        }
        if ui.button("New analysis").clicked() {
            let mut analysis = Analysis::default();
            analysis.name = "New analysis".into();
            (analysis.vector_sets, analysis.vectors) =
                (project.vector_sets.clone(), project.vectors.clone());
            shell.document.edit("adding an analysis", |project| project.add_analysis(analysis));
            shell.dialog = Some(Dialog::rename_analysis(shell));
        }
        if ui.button("Rename…").clicked() {
            shell.dialog = Some(Dialog::rename_analysis(shell));
        }
        let has_several = project.analyses().len() > 1;
        if ui.add_enabled(has_several, Button::new("Remove")).clicked() {
            shell.document.edit(format!("removing “{}”", project.name), Project::remove_analysis);
            shell.notify(
                Severity::Done,
                format!("Removed “{}”. Undo brings it back.", project.name),
            );
        }
        ui.separator();
        let compare = ui.add_enabled(has_several, Button::new("Compare the analyses"));
        if compare
            .on_disabled_hover_text("Duplicate this analysis and change the copy first.")
            .clicked()
        {
            shell.workspace = Workspace::Compare;
        }
    });
    menu.response.accessible_name(format!("Analysis: {}", project.name));
}
