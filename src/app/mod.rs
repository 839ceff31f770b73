//! The window. It edits the project, starts jobs and draws their reports; it computes nothing itself.

mod associations;
mod bars;
mod concepts;
mod console;
mod dialogs;
mod dialogue;
mod icons;
mod input_watch;
mod keyboard;
mod lessons;
mod menus;
mod opening;
mod presentation;
mod review;
mod shell;
mod start;
mod statements;
mod switches;
mod theme;
mod vector_sets;
mod widgets;
mod words;
mod zoom;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

use self::dialogs::Dialog;
use self::opening::Destination;
use self::shell::{Shell, Workspace};
pub use self::start::run;
use crate::jobs::Ticket;
use crate::project::{Folders, Project};

const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: [KeyboardShortcut; 2] = [
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
    KeyboardShortcut::new(Modifiers::COMMAND, Key::Y),
];
const PRESENT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F5);
const SHOW_KEYS: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F1);

pub struct App {
    shell: Shell,
    concepts: concepts::ConceptsView,
    words: words::WordsView,
    associations: associations::AssociationsView,
    dialogue: dialogue::DialogueView,
    statements: statements::StatementsView,
    lessons: lessons::LessonsView,
    compare: review::CompareView,
    review: review::ReviewView,
    presentation: presentation::Presentation,
    /// Which of the opened projects the views belong to, and the window's title for it.
    shown: (usize, String),
}

impl App {
    pub fn new(ctx: &egui::Context, folders: Folders, files: Vec<PathBuf>) -> Self {
        theme::install(ctx);
        let mut shell = Shell::new(ctx, folders);
        theme::choose(ctx, shell.settings.theme);
        shell.open_paths(files, Destination::Suitable);
        Self {
            shell,
            concepts: <_>::default(),
            words: <_>::default(),
            associations: <_>::default(),
            dialogue: <_>::default(),
            statements: <_>::default(),
            lessons: <_>::default(),
            compare: <_>::default(),
            review: <_>::default(),
            presentation: <_>::default(),
            shown: <_>::default(),
        }
    }

    pub fn project(&self) -> &Project {
        self.shell.project()
    }

    /// Those that are under way.
    pub fn jobs(&self) -> Vec<Arc<Ticket>> {
        self.shell.jobs.running()
    }

    /// Whether any job or save is under way.
    pub fn is_busy(&self) -> bool {
        !self.jobs().is_empty() || self.shell.document.save_state().is_pending
    }

    fn handle_input(&mut self, ui: &Ui) {
        let shell = &mut self.shell;
        let dropped: Vec<PathBuf> = ui
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        if !dropped.is_empty() {
            // A drop on the Open dialog goes where that dialog says.
            let destination = shell
                .dialog
                .take_if(|dialog| matches!(dialog, Dialog::Open(_)))
                .map_or(Destination::Suitable, |dialog| dialog.destination());
            shell.open_paths(dropped, destination);
        }
        if shell.dialog.is_some() {
            return;
        }
        let pressed =
            |shortcut: &KeyboardShortcut| ui.input_mut(|input| input.consume_shortcut(shortcut));
        // Text being typed has an undo of its own.
        if !ui.text_edit_focused() || self.concepts.awaits_a_word(ui) {
            if REDO.iter().any(pressed) {
                shell.document.redo();
            } else if pressed(&UNDO) {
                shell.document.undo();
            }
        }
        if pressed(&PRESENT) {
            self.presentation.toggle(ui);
        }
        if self.presentation.is_on() {
            return;
        }
        if pressed(&SHOW_KEYS) {
            shell.dialog = Some(Dialog::Keys);
        }
        if let Some(command) =
            menus::Command::ALL.into_iter().find(|command| pressed(&command.shortcut()))
        {
            command.run(shell);
        }
        let keys = [
            Key::Num1,
            Key::Num2,
            Key::Num3,
            Key::Num4,
            Key::Num5,
            Key::Num6,
            Key::Num7,
            Key::Num8,
        ];
        let offered =
            Workspace::ALL.into_iter().filter(|workspace| workspace.is_offered_in(shell.project()));
        let asked = offered
            .zip(keys)
            .find(|(_, key)| pressed(&KeyboardShortcut::new(Modifiers::COMMAND, *key)));
        shell.workspace = asked.map_or(shell.workspace, |(workspace, _)| workspace);
    }

    fn follow_the_project(&mut self, ui: &Ui) {
        let title = format!(
            "{} · Slantscope",
            crate::files::file_stem(&self.shell.document.save_state().path)
        );
        // One project's verdict must never show for another.
        if self.shown.0 != self.shell.projects_opened {
            (self.compare, self.review) = <_>::default();
        }
        if self.shown.1 != title {
            ui.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
        }
        self.shown = (self.shell.projects_opened, title);
    }

    /// While the project cannot be saved, closing the window first asks for another place.
    fn guard_unsaved_work(&mut self, ui: &Ui) {
        let shell = &mut self.shell;
        let is_asked = matches!(shell.dialog, Some(Dialog::SaveAs(_)));
        if ui.input(|input| input.viewport().close_requested())
            && !is_asked
            && let Some(failure) = shell.document.save_state().failure
        {
            ui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            shell.dialog = Some(Dialog::save_as(shell));
            let text = format!(
                "Your last edits are not saved. {failure} Save the project elsewhere, or close again to do without them."
            );
            shell.notify(shell::Severity::Failure, text);
        }
    }

    fn workspace_ui(&mut self, ui: &mut Ui) {
        let shell = &mut self.shell;
        match shell.workspace {
            Workspace::Concepts => self.concepts.ui(ui, shell),
            Workspace::Words => self.words.ui(ui, shell),
            Workspace::Associations => self.associations.ui(ui, shell),
            Workspace::Dialogue => self.dialogue.ui(ui, shell),
            Workspace::Statements => self.statements.ui(ui, shell),
            Workspace::Lessons => self.lessons.ui(ui, shell),
            Workspace::Compare => self.compare.ui(ui, shell),
            Workspace::Review => self.review.ui(ui, shell),
        }
    }

    fn presentation_ui(&mut self, ui: &mut Ui) {
        if self.shell.workspace == Workspace::Lessons && self.lessons.is_in_a_lesson() {
            return self.lessons.present_ui(ui, &mut self.shell, &mut self.presentation);
        }
        let figures = presentation::collect(ui, |ui| self.workspace_ui(ui));
        self.presentation.workspace_ui(ui, &mut self.shell, &figures);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        keyboard::begin(ui);
        self.handle_input(ui);
        self.shell.poll();
        // A model that has finished training is kept, whichever workspace is in view.
        self.statements.poll(&mut self.shell);
        self.follow_the_project(ui);
        self.guard_unsaved_work(ui);
        let before = self.shell.moment();
        if self.presentation.is_on() {
            self.presentation_ui(ui);
        } else {
            zoom::limit(ui);
            zoom::whole_ui(ui, |ui| {
                if bars::top_ui(ui, &mut self.shell) {
                    self.presentation.toggle(ui);
                }
                input_watch::banner_ui(ui, &mut self.shell);
                bars::status_ui(ui, &mut self.shell);
                bars::workspaces_ui(ui, &mut self.shell);
                self.workspace_ui(ui);
            });
        }
        let shell = &mut self.shell;
        bars::notices_ui(ui, shell);
        bars::drop_hint_ui(ui);
        dialogs::dialog_ui(ui, shell);
        shell.keep_settings();
        keyboard::end(ui);
        if shell.moment() != before {
            ui.request_repaint();
        }
        // Finished jobs wake the window themselves; this keeps their progress moving.
        if !shell.jobs.running().is_empty() {
            ui.request_repaint_after_secs(0.1);
        }
    }
}
