//! The reviewer's page: whether the author's numbers come out again, and her own version beside them.

mod compare;

use std::sync::Arc;

use eframe::egui::{Button, TextEdit, Ui, vec2};

pub use compare::CompareView;

use super::dialogs::Dialog;
use super::icons;
use super::shell::Shell;
use super::switches::Switches;
use super::widgets::report::{Focus, live_ui};
use super::widgets::{
    inputs_panel_ui, inspector_ui, look_up_ui, note_ui, results_ui, section_ui, tab_row_ui, tab_ui,
    title_ui,
};
use crate::jobs::{Live, Same};
use crate::project::review::Review;
use crate::project::{Analysis, Project};
use crate::report::Subject;
use crate::report::wording::{count, counted};
use crate::review::comparison::Comparison;
use crate::review::measures::Measurer;
use crate::review::verification::Verification;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Reproduction,
    Own,
}

/// A project, of which only the author's part counts.
#[derive(Clone)]
struct AuthorsPart(Project);

impl PartialEq for AuthorsPart {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|part| part.0.review.as_ref().map(|review| &review.original));
        own == others && self.0.fingerprints == other.0.fingerprints
    }
}

type Versions = (Arc<Review>, Arc<Analysis>, Same<Measurer>);

#[derive(Default)]
pub struct ReviewView {
    verification: Live<(AuthorsPart, Same<Measurer>), Verification>,
    comparison: Live<Versions, Comparison>,
    page: Page,
    switches: Switches,
    focus: Focus,
}

impl ReviewView {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(review) = shell.project().review.clone() else { return };
        let revision = shell.document.revision();
        inputs_panel_ui(ui, |ui| self.inputs_ui(ui, shell, &review));
        if let Some(Subject::Word(word)) = self.focus.selected.clone()
            && inspector_ui(ui, &word, |ui| word_ui(ui, shell, &review, &word))
        {
            self.focus.selected = None;
        }
        if shell.document.revision() != revision {
            self.page = Page::Own;
        }
        let (project, measurer) = (shell.project().clone(), shell.measurer());
        let own = Arc::clone(&project.analyses()[project.current_analysis()]);
        let inputs = (AuthorsPart(project), measurer.clone());
        self.verification.follow(
            &shell.jobs,
            "Reproducing",
            inputs,
            |(part, measurer), progress| Verification::of(&part.0, measurer, progress),
        );
        // The two share their results, so one waits for the other.
        if self.verification.stale_for().is_none() {
            let inputs = (review, own, measurer);
            self.comparison.follow(
                &shell.jobs,
                "Comparing",
                inputs,
                |(review, own, measurer), progress| {
                    Comparison::with_author(review, own, measurer, progress)
                },
            );
        }
        results_ui(ui, |ui| {
            self.tabs_ui(ui, shell);
            let focus = &mut self.focus;
            ui.push_id(self.page as u8, |ui| match self.page {
                Page::Reproduction => {
                    live_ui(ui, &mut self.verification, |done| &done.report, focus)
                }
                Page::Own => live_ui(ui, &mut self.comparison, |done| &done.report, focus),
            });
        });
    }

    fn inputs_ui(&mut self, ui: &mut Ui, shell: &mut Shell, review: &Review) {
        let lacks_files =
            shell.input_watch.checked.iter().any(|checked| checked.fingerprint().is_none());
        if lacks_files || review.excerpts_in_use().next().is_some() {
            title_ui(ui, "The author's files");
            let text =
                if lacks_files { "Link your own copies…" } else { "Link the full vectors…" };
            if ui.button((icons::LINK, text)).accessible_name(text).clicked() {
                shell.dialog = Some(Dialog::Inputs(<_>::default()));
            }
            ui.add_space(6.0);
        }
        title_ui(ui, "Your version");
        note_ui(
            ui,
            "Switch words off, add your own, or click one to attach a note. Edits in the other workspaces count too.",
        );
        self.switches.ui(ui, shell, &mut self.focus);
    }

    fn tabs_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let reproduced = self.verification.value().map_or("…".into(), |done| {
            let verdicts = [(Some(true), "match"), (Some(false), "differ"), (None, "not checked")];
            let counts = verdicts.map(|(verdict, said)| (done.with_verdict(verdict).count(), said));
            let found = counts.into_iter().filter(|(numbers, _)| *numbers > 0);
            found
                .map(|(numbers, said)| format!("{} {said}", count(numbers)))
                .collect::<Vec<_>>()
                .join(", ")
        });
        let comparison = self.comparison.value().filter(|_| !self.comparison.is_slow()).cloned();
        let changed = self.comparison.value().map_or("…".into(), |done| {
            let differences = &done.sides[1].differences;
            let changes = differences.words.len() + differences.settings.len();
            format!("{}, {}", counted(changes, "change"), counted(done.notes.len(), "note"))
        });
        tab_row_ui(ui, |ui| {
            let tabs = [
                (Page::Reproduction, "The author's numbers", reproduced),
                (Page::Own, "Beside yours", changed),
            ];
            for (page, title, detail) in tabs {
                if tab_ui(ui, title, &detail, &format!("{title}: {detail}"), self.page == page) {
                    self.page = page;
                }
            }
            if self.page == Page::Own
                && ui
                    .add_enabled(comparison.is_some(), Button::new("Export the differences…"))
                    .clicked()
            {
                shell.dialog = comparison
                    .map(|done| Dialog::export_manuscript("differences", done.manuscript()));
            }
        });
        ui.add_space(4.0);
    }
}

fn word_ui(ui: &mut Ui, shell: &mut Shell, review: &Review, word: &str) {
    let original = review.original_of(shell.project());
    let mut is_the_authors = false;
    for list in original.list_ids().map(|id| original.list(id)) {
        for entry in list.entries.iter().filter(|entry| entry.word == word) {
            let label = entry.label.as_ref().map(|label| format!(", labelled {label}"));
            let state = if entry.off { ", switched off" } else { "" };
            let note = entry.note.as_ref().map(|note| format!(" Note: {note}"));
            let (label, note) = (label.unwrap_or_default(), note.unwrap_or_default());
            note_ui(ui, format!("In the author's list “{}”{label}{state}.{note}", list.name));
            is_the_authors = true;
        }
    }
    if !is_the_authors {
        note_ui(ui, "In none of the author's lists.");
    }
    section_ui(ui, "Your note");
    let mut note = review.notes.get(word).cloned().unwrap_or_default();
    let field = TextEdit::multiline(&mut note)
        .id_salt(word)
        .hint_text("It goes into the exported differences");
    let field = field
        .desired_width(f32::INFINITY)
        .desired_rows(5)
        .margin(vec2(8.0, 5.0))
        .char_limit(10_000);
    if ui.add(field).accessible_name("Your note").changed() {
        shell.document.adjust(&format!("the note on “{word}”"), |project| {
            if let Some(review) = project.review.as_mut().map(Arc::make_mut) {
                review.notes.insert(word.into(), note);
                review.notes.retain(|_, note| !note.is_empty());
            }
        });
    }
    look_up_ui(ui, shell, word);
}
