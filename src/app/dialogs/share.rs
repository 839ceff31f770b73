//! Share for review: what the file will hold, and then where it goes.

use std::sync::Arc;

use eframe::egui::{self, Label, RichText, Ui};

use super::export::target::{Target, save};
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::widgets::report::failure_ui;
use crate::app::widgets::{
    card_ui, caution_ui, choice_ui, note_ui, section_ui, sides_ui, title_ui,
};
use crate::files::file_stem;
use crate::jobs::{Live, Same};
use crate::project::Project;
use crate::project::review::EXTENSION;
use crate::report::wording::{count, size};
use crate::review::draft::{Data, Draft, Sharing};
use crate::review::measures::Measurer;
use crate::vectors::Source;

const SPARE_WORDS: [usize; 2] = [5_000, 20_000];

pub struct ShareDialog {
    project: Project,
    /// The kinds of other people's data that the project has.
    offered: Vec<Data>,
    has_vector_files: bool,
    sharing: Sharing,
    draft: Live<(Project, Sharing, Same<Measurer>), Draft>,
    target: Target,
}

impl ShareDialog {
    pub fn new(shell: &Shell) -> Self {
        let project = shell.project().clone();
        Self {
            offered: Data::ALL.into_iter().filter(|data| data.is_in(&project)).collect(),
            has_vector_files: project
                .analyses()
                .iter()
                .flat_map(|analysis| &analysis.vector_sets)
                .any(|set| *set.original() != Source::BuiltIn),
            project,
            sharing: Sharing::default(),
            draft: Live::default(),
            target: Target::new(
                &file_stem(&shell.document.save_state().path),
                &[("Review file", EXTENSION)],
            ),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        note_ui(
            ui,
            "One file from which a reviewer can reproduce your numbers, vary your lists and leave notes.",
        );
        self.choices_ui(ui);
        let inputs = (self.project.clone(), self.sharing.clone(), shell.measurer());
        self.draft.follow(
            &shell.jobs,
            "Preparing the review",
            inputs,
            |(project, sharing, measurer), progress| {
                Draft::of(project, sharing, measurer, progress)
            },
        );
        ui.add_space(4.0);
        // Nothing is written but what has been shown.
        let draft = self.draft.fresh().map(Arc::clone);
        card_ui(ui, |ui| {
            let height = (ui.content_rect().height() - 470.0).clamp(130.0, 300.0);
            let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height);
            area.max_height(height).show_keyed(ui, |ui| match &draft {
                Some(draft) => contents_ui(ui, draft),
                None if self.draft.stale_for().is_none() && failure_ui(ui, &mut self.draft) => {}
                None => _ = note_ui(ui, "Computing the numbers and the checksums…"),
            });
        });
        let path =
            ui.add_enabled_ui(draft.is_some(), |ui| self.target.ui(ui, shell, |_, _| {})).inner;
        let Some((path, draft)) = path.zip(draft) else { return false };
        save(shell, path, move |path, progress| draft.write(path, progress));
        true
    }

    fn choices_ui(&mut self, ui: &mut Ui) {
        if self.has_vector_files {
            let spare = SPARE_WORDS.map(|words| {
                (
                    words,
                    format!(
                        "Also the {} commonest words, for the reviewer to add to your lists",
                        count(words)
                    ),
                )
            });
            let choices =
                [(0, "The vectors of just the words used".to_owned())].into_iter().chain(spare);
            choice_ui(ui, "Which vectors", &mut self.sharing.commonest, choices);
        }
        if !self.offered.is_empty() {
            section_ui(ui, "Other people's data: include it only if you may pass it on");
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().item_spacing, ui.style_mut().wrap_mode) =
                    (egui::vec2(16.0, 0.0), Some(egui::TextWrapMode::Extend));
                for &data in &self.offered {
                    let mut is_shared = self.sharing.data.remove(&data);
                    ui.checkbox(&mut is_shared, data.name());
                    self.sharing.data.extend(is_shared.then_some(data));
                }
            });
        }
    }
}

fn contents_ui(ui: &mut Ui, draft: &Draft) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let titles = [
        (format!("Included: {} before compression", size(draft.bytes())), true),
        ("Left out".into(), false),
    ];
    for (title, is_included) in titles {
        let mut items =
            draft.items.iter().filter(|item| item.is_included == is_included).peekable();
        if items.peek().is_some() {
            title_ui(ui, &title);
            for item in items {
                let bytes = if item.bytes > 0 { size(item.bytes) } else { String::new() };
                let size_ui = |ui: &mut Ui| {
                    ui.add_space(8.0);
                    ui.label(RichText::new(bytes).weak());
                };
                sides_ui(ui, size_ui, |ui| _ = ui.add(Label::new(&item.what).truncate()));
            }
            ui.add_space(6.0);
        }
    }
    note_ui(ui, Draft::PROMISE);
    for problem in draft.report.problems.iter().take(20) {
        ui.add_space(4.0);
        caution_ui(ui, &problem.to_string());
    }
}
