//! The Lessons workspace. It runs on built-in material alone, and never touches the project.

mod inputs;
mod sitting;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Button, Label, RichText, Ui};

use self::sitting::Sitting;
use super::dialogs::Dialog;
use super::icons;
use super::opening::Destination;
use super::presentation::Presentation;
use super::shell::Shell;
use super::theme::{self, GAP};
use super::widgets::{
    card_ui, caution_ui, icon_button_ui, note_ui, panel_frame, primary_button_ui, results_ui,
    section_ui, sides_ui,
};
use crate::Result;
use crate::app::keyboard::{self, Explained, Keyed, Region};
use crate::jobs::{Job, Live};
use crate::lessons::activities::Material;
use crate::lessons::{self, Lesson, handout};
use crate::report::manuscript::Manuscript;
use crate::report::wording::counted;

type Files = Vec<(PathBuf, Result<Arc<Lesson>>)>;

#[derive(Default)]
pub struct LessonsView {
    built_in: Live<(), &'static [Arc<Lesson>]>,
    material: Live<(), Material>,
    /// Read again whenever the teacher comes back from her editor.
    own: Live<(Vec<PathBuf>, bool), Files>,
    /// By file; a built-in lesson's is its name.
    sittings: HashMap<PathBuf, Sitting>,
    current: Option<PathBuf>,
    handout: Option<Job<(String, Manuscript)>>,
}

impl Shell {
    /// Puts a teacher's lesson on the shelf for good, and turns to it.
    pub fn place_lesson(&mut self, path: PathBuf, lesson: Arc<Lesson>) {
        let paths = &mut self.settings.lessons;
        paths.extend((!paths.contains(&path)).then(|| path.clone()));
        self.opening.lesson = Some((path, lesson));
        self.workspace = super::shell::Workspace::Lessons;
    }
}

impl LessonsView {
    pub fn is_in_a_lesson(&self) -> bool {
        self.current.is_some()
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.follow(ui, shell);
        let Some(sitting) = self.current.as_ref().and_then(|path| self.sittings.get_mut(path))
        else {
            return results_ui(ui, |ui| {
                _ = egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show_keyed(ui, |ui| self.shelf_ui(ui, shell))
            });
        };
        let (lesson, mut is_left, mut is_printed) = (Arc::clone(&sitting.lesson), false, false);
        let panel = egui::Panel::left("lesson").default_size(350.0).size_range(300.0..=520.0);
        let panel_ui = |ui: &mut Ui| {
            sides_ui(
                ui,
                |ui| is_printed = handout_button_ui(ui, &lesson),
                |ui| {
                    let back =
                        Button::new((icons::PREVIOUS, "All lessons")).frame_when_inactive(false);
                    is_left = ui.add(back).accessible_name("All lessons").clicked();
                },
            );
            ui.add(Label::new(RichText::new(&lesson.title).font(theme::bold(16.0))).wrap());
            sitting.side_ui(ui);
        };
        panel
            .frame(panel_frame(ui))
            .show(ui, |ui| keyboard::region_ui(ui, Region::Inputs, panel_ui));
        results_ui(ui, |ui| sitting.main_ui(ui));
        self.current.take_if(|_| is_left);
        if is_printed {
            self.print(shell, lesson);
        }
        self.follow(ui, shell);
    }

    pub fn present_ui(&mut self, ui: &mut Ui, shell: &mut Shell, presentation: &mut Presentation) {
        if let Some(sitting) = self.current.as_ref().and_then(|path| self.sittings.get_mut(path)) {
            sitting.present_ui(ui, presentation);
        }
        self.follow(ui, shell);
    }

    fn follow(&mut self, ui: &Ui, shell: &mut Shell) {
        self.built_in.follow(&shell.jobs, "Lessons", (), |(), _| Ok(lessons::built_in()));
        self.material.follow(&shell.jobs, "Lessons", (), |(), progress| Material::open(progress));
        let before = self.own.value().cloned();
        let files = (shell.settings.lessons.clone(), ui.input(|input| input.focused));
        self.own.follow(&shell.jobs, "Reading your lessons", files, |(paths, _), _| {
            Ok(paths.iter().map(|path| (path.clone(), lessons::open(path))).collect())
        });
        let is_new =
            |files: &&Arc<Files>| before.as_ref().is_none_or(|before| !Arc::ptr_eq(before, files));
        for (path, lesson) in
            self.own.value().filter(is_new).into_iter().flat_map(|files| files.iter())
        {
            match (self.sittings.get_mut(path), lesson) {
                (Some(sitting), Ok(lesson)) if sitting.lesson != *lesson => {
                    *sitting = Sitting::new(Arc::clone(lesson))
                }
                (Some(_), Err(error)) if self.current.as_ref() == Some(path) => shell.fail(error),
                _ => {}
            }
        }
        if let Some((path, lesson)) = shell.opening.lesson.take() {
            self.sittings.insert(path.clone(), Sitting::new(lesson));
            self.current = Some(path);
        }
        let sitting = self.current.as_ref().and_then(|path| self.sittings.get_mut(path));
        sitting
            .zip(self.material.value())
            .into_iter()
            .for_each(|(sitting, material)| sitting.follow(shell, material));
        match Job::finish(&mut self.handout) {
            Some(Ok((name, handout))) => {
                shell.dialog = Some(Dialog::export_manuscript(&name, handout))
            }
            Some(Err(error)) => shell.fail(&error),
            None => {}
        }
    }

    fn print(&mut self, shell: &Shell, lesson: Arc<Lesson>) {
        let Some(material) = self.material.value().cloned() else { return };
        self.handout = Some(shell.jobs.spawn("Making the handout", move |progress| {
            let results = lesson.results(&material, progress)?;
            Ok((format!("{} handout", lesson.name), handout::handout(&lesson, &results)))
        }));
    }

    fn shelf_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.set_max_width((ui.available_width() - 8.0).min(940.0));
        ui.heading("Lessons");
        note_ui(
            ui,
            "Predict, see the live result, then change it. They work offline and leave your project alone. F5 presents a lesson to a class.",
        );
        let Some(built_in) = self.built_in.value().map(|lessons| **lessons) else { return };
        for lesson in built_in {
            self.card_ui(ui, shell, lesson.name.clone().into(), lesson);
        }
        section_ui(ui, "Your own lessons");
        for (path, lesson) in self.own.value().cloned().iter().flat_map(|files| files.iter()) {
            match lesson {
                Ok(lesson) => self.card_ui(ui, shell, path.clone(), lesson),
                Err(error) => {
                    caution_ui(ui, &error.to_string());
                    remove_button_ui(ui, shell, path);
                }
            }
        }
        ui.horizontal(|ui| {
            if ui.button("Open a lesson file…").clicked() {
                shell.dialog = Some(Dialog::open(Destination::Suitable));
            }
            note_ui(ui, "A lesson is a text file. Save a copy of one above, and edit it.");
        });
        ui.add_space(GAP);
    }

    fn card_ui(&mut self, ui: &mut Ui, shell: &mut Shell, path: PathBuf, lesson: &Arc<Lesson>) {
        let done = self.sittings.get(&path).map_or(0, Sitting::steps_done);
        card_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let buttons_ui = |ui: &mut Ui| {
                let verb = if done > 0 { "Continue" } else { "Start" };
                if primary_button_ui(ui, verb)
                    .accessible_name(format!("{verb} “{}”", lesson.title))
                    .clicked()
                {
                    self.sittings
                        .entry(path.clone())
                        .or_insert_with(|| Sitting::new(Arc::clone(lesson)));
                    self.current = Some(path.clone());
                }
                if handout_button_ui(ui, lesson) {
                    self.print(shell, Arc::clone(lesson));
                }
                if shell.settings.lessons.contains(&path) {
                    remove_button_ui(ui, shell, &path);
                } else if icon_button_ui(
                    ui,
                    icons::NOTE,
                    &format!("Save a copy of “{}” to edit", lesson.title),
                )
                .clicked()
                {
                    shell.dialog = Some(Dialog::copy_lesson(lesson));
                }
                if done > 0
                    && icon_button_ui(
                        ui,
                        icons::UNDO,
                        &format!("Clear the answers to “{}”", lesson.title),
                    )
                    .clicked()
                {
                    self.sittings.remove(&path);
                }
                let minutes = lesson
                    .minutes
                    .map(|minutes| format!(", about {minutes} minutes"))
                    .unwrap_or_default();
                ui.label(
                    RichText::new(counted(lesson.steps.len(), "step") + &minutes).small().weak(),
                );
            };
            sides_ui(ui, buttons_ui, |ui| {
                _ = ui.add(
                    Label::new(RichText::new(&lesson.title).font(theme::bold(16.0))).truncate(),
                )
            });
            ui.add(Label::new(&lesson.summary).wrap());
        });
    }
}

fn handout_button_ui(ui: &mut Ui, lesson: &Lesson) -> bool {
    let button = ui
        .button((icons::PRINT, "Handout…"))
        .accessible_name(format!("Handout for “{}”", lesson.title));
    button.explained("A page to print, as HTML or Word").clicked()
}

fn remove_button_ui(ui: &mut Ui, shell: &mut Shell, path: &PathBuf) {
    let name = format!("Take {} off this list", crate::files::file_name(path));
    if icon_button_ui(ui, icons::CLOSE, &name).clicked() {
        shell.settings.lessons.retain(|other| other != path);
    }
}
