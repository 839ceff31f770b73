//! The project's files: which are missing or have changed, and where they are now.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Label, RichText, Ui};

use super::confirm_ui;
use super::paths::PathField;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::shell::{Severity, Shell};
use crate::app::theme::Palette;
use crate::app::widgets::{card_ui, note_ui, section_ui, sides_ui};
use crate::files::file_name;
use crate::jobs::Job;
use crate::project::inputs::{Checked, Fingerprint, Input, Moves, State};
use crate::project::review::Excerpt;
use crate::report::wording::{counted, size};

const ROW_HEIGHT: f32 = 50.0;

#[derive(Clone)]
enum Sought {
    Input(Input),
    FullVectors(Excerpt),
}

enum Found {
    Moves(Moves),
    FullVectors(Excerpt, PathBuf, Fingerprint),
}

#[derive(Default)]
pub struct InputsDialog {
    sought: Option<Sought>,
    field: PathField,
    search: Option<Job<Found>>,
}

impl InputsDialog {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let (all, review) =
            (Arc::clone(&shell.input_watch.checked), shell.project().review.clone());
        let excerpts: Vec<&Excerpt> =
            review.iter().flat_map(|review| review.excerpts_in_use()).collect();
        let is_excerpt = |checked: &&Checked| {
            excerpts.iter().any(|own| own.name == file_name(&checked.input.path))
        };
        let mut files: Vec<&Checked> = all.iter().filter(|checked| !is_excerpt(checked)).collect();
        files.sort_by_key(|checked| matches!(checked.state, State::New(_) | State::Unchanged(_)));
        if files.is_empty() && excerpts.is_empty() {
            ui.label("This project needs no file. Its lists are in it, and the rest is built in.");
            return confirm_ui(ui, "Done", true);
        }
        card_ui(ui, |ui| {
            excerpts.iter().for_each(|excerpt| self.excerpt_ui(ui, excerpt));
            let height = (ui.content_rect().height() - 420.0).max(120.0);
            egui::ScrollArea::vertical().max_height(height).show_keyed_rows(
                ui,
                ROW_HEIGHT,
                files.len(),
                |ui, rows| files[rows].iter().for_each(|checked| self.file_ui(ui, shell, checked)),
            );
        });
        if let Some(sought) = self.sought.clone() {
            self.search_ui(ui, shell, sought);
            return false;
        }
        ui.horizontal(|ui| {
            if ui.button("Check again").clicked() {
                shell.input_watch.check_again();
            }
            let changed = || {
                files.iter().copied().filter(|checked| matches!(checked.state, State::Changed(_)))
            };
            if review.is_none()
                && changed().count() > 1
                && ui.button("Accept all changes").clicked()
            {
                accept(shell, changed());
            }
        });
        confirm_ui(ui, "Done", true)
    }

    fn seek(&mut self, sought: Sought) {
        *self = Self { sought: Some(sought), ..Self::default() };
        self.field.is_called = true;
    }

    fn excerpt_ui(&mut self, ui: &mut Ui, excerpt: &Excerpt) {
        let name = excerpt.full_name();
        let detail = format!(
            "Only {} of its {} are here.",
            counted(excerpt.words, "word"),
            size(excerpt.fingerprint.bytes)
        );
        row_ui(ui, &excerpt.full.name(), RichText::new("excerpt").weak(), &detail, |ui| {
            if ui.button("Link the full file…").accessible_name(format!("Link {name}")).clicked()
            {
                self.seek(Sought::FullVectors(excerpt.clone()));
            }
        });
    }

    fn file_ui(&mut self, ui: &mut Ui, shell: &mut Shell, checked: &Checked) {
        let Checked { input, state } = checked;
        let (name, is_review) = (file_name(&input.path), shell.project().review.is_some());
        let (verdict, detail) = match state {
            State::Missing(_) if is_review && shell.folders.keeps(&input.path) => (
                "not shared",
                "Your own copy will be checked against the author's checksum.".into(),
            ),
            _ => (state.name(), input.path.display().to_string()),
        };
        let colour = if checked.problem().is_some() {
            Palette::of(ui).caution
        } else {
            Palette::of(ui).muted
        };
        let verdict = RichText::new(format!("{}, {verdict}", input.kind.name())).color(colour);
        row_ui(ui, &name, verdict, &detail, |ui| {
            if ui.button("Relink…").accessible_name(format!("Relink {name}")).clicked() {
                self.seek(Sought::Input(input.clone()));
            }
            // A reviewer's checksums are the author's word, and stay.
            if matches!(state, State::Changed(_)) && !is_review {
                let button = ui.button("Accept").accessible_name(format!("Accept {name}"));
                if button.explained("Take the file as it is now").clicked() {
                    accept(shell, [checked].into_iter());
                }
            }
        });
    }

    fn search_ui(&mut self, ui: &mut Ui, shell: &mut Shell, sought: Sought) {
        let name = match &sought {
            Sought::Input(input) => file_name(&input.path),
            Sought::FullVectors(excerpt) => excerpt.full_name(),
        };
        section_ui(ui, &format!("Where is {name}?"));
        let pickers = [
            ("Browse…", rfd::FileDialog::pick_file as _),
            ("Folder…", rfd::FileDialog::pick_folder as _),
        ];
        let is_settled = self.field.ui(ui, shell, &pickers);
        note_ui(
            ui,
            match (&self.search, &sought) {
                (Some(_), _) => "Comparing checksums…",
                (None, Sought::Input(_)) => {
                    "Give the file, or a folder to search. Other missing files are looked for too."
                }
                (None, Sought::FullVectors(_)) => {
                    "Its checksum will be compared with the author's."
                }
            },
        );
        if confirm_ui(ui, "Use this", self.field.is_filled() && self.search.is_none()) || is_settled
        {
            let (project, path) = (shell.project().clone(), self.field.path());
            self.search = Some(shell.jobs.spawn(format!("Looking for {name}"), move |progress| {
                let path = crate::files::existing(&path)?;
                Ok(match sought {
                    Sought::Input(input) => Found::Moves(project.relinks(&input, &path, progress)?),
                    Sought::FullVectors(excerpt) => {
                        progress.begin("", excerpt.fingerprint.bytes);
                        let found = Fingerprint::of(&path, None, progress)?;
                        Found::FullVectors(excerpt, path, found)
                    }
                })
            }));
        }
        match Job::finish(&mut self.search) {
            None => {}
            Some(Err(error)) => self.field.complaint = Some(error.to_string()),
            Some(Ok(Found::Moves(moves))) if moves.is_empty() => {
                self.field.complaint =
                    Some("No missing file is in that folder, by name or by content.".into())
            }
            Some(Ok(Found::Moves(moves))) => {
                let files = counted(moves.len(), "file");
                shell.document.edit(format!("relinking {files}"), |project| {
                    project.move_inputs(|path| moves.get(path).cloned())
                });
                shell.notify(Severity::Done, format!("Relinked {files}."));
                self.sought = None;
            }
            Some(Ok(Found::FullVectors(excerpt, path, found))) => {
                shell.document.edit(format!("linking {name}"), |project| {
                    excerpt.link(project, &path, &found)
                });
                match found.sha256 == excerpt.fingerprint.sha256 {
                    true => shell.notify(Severity::Done, format!("This is the author's {name}, byte for byte.")),
                    false => shell.notify(
                        Severity::Caution,
                        format!("This is not the very file that the author used as {name}. Undo goes back to the excerpt."),
                    ),
                }
                self.sought = None;
            }
        }
    }
}

fn row_ui(
    ui: &mut Ui,
    name: &str,
    verdict: RichText,
    detail: &str,
    buttons_ui: impl FnOnce(&mut Ui),
) {
    ui.scope(|ui| {
        ui.set_min_height(ROW_HEIGHT);
        ui.spacing_mut().item_spacing.y = 0.0;
        let right_ui = |ui: &mut Ui| {
            ui.add_space(6.0);
            buttons_ui(ui);
            ui.label(verdict);
        };
        sides_ui(ui, right_ui, |ui| _ = ui.add(Label::new(name).truncate()));
        ui.add(Label::new(RichText::new(detail).small().weak()).truncate());
    });
}

fn accept<'a>(shell: &mut Shell, changed: impl Iterator<Item = &'a Checked>) {
    shell.document.edit("accepting a changed file", |project| {
        Arc::make_mut(&mut project.fingerprints).extend(changed.filter_map(Checked::record))
    });
}
