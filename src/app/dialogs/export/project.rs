//! The whole project as a report, and the examples.

use std::sync::Arc;

use eframe::egui::Ui;

use super::private_ui;
use super::target::{Kind, Target, save};
use crate::app::keyboard::Keyed;
use crate::app::shell::{Shell, Workspace};
use crate::app::widgets::{note_ui, section_ui};
use crate::files::file_stem;
use crate::project::{Saved, Topic};
use crate::publication::folder::{self, Extras};
use crate::publication::{self, AtHand, examples};
use crate::report::drawing::Look;
use crate::report::wording::shortened;
use crate::report::{drawing, tabular};

const KINDS: &[Kind] = &[("HTML", "html"), ("Word", "docx"), ("A folder with everything", "")];

pub struct ProjectDialog {
    title: String,
    target: Target,
    is_grey: bool,
    with_private: bool,
}

/// Each opens as a project of the user's own, so the example stays as it is.
pub fn examples_menu_ui(ui: &mut Ui, shell: &mut Shell) {
    for example in &examples::ALL {
        if ui.button(example.title).on_hover_text(example.about).clicked() {
            ui.close();
            let project = example.project();
            let first = project.reported_topics().pop_first();
            shell.dialogue.to_logs = first == Some(Topic::Messages);
            shell.workspace = match first {
                Some(Topic::Words) => Workspace::Words,
                Some(Topic::Associations) => Workspace::Associations,
                Some(Topic::Scripts | Topic::Messages) => Workspace::Dialogue,
                Some(Topic::Statements) => Workspace::Statements,
                Some(Topic::Concepts | Topic::Measures) | None => Workspace::Concepts,
            };
            let place =
                shell.folders.default_project().with_file_name(format!("{}.ron", example.title));
            shell.switch_project(project, Saved::unused(&place));
        }
    }
}

impl ProjectDialog {
    pub fn new(shell: &Shell) -> Self {
        let title = file_stem(&shell.document.save_state().path);
        Self {
            target: Target::new(&format!("{title} report"), KINDS),
            title,
            is_grey: false,
            with_private: false,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        self.target.kinds_ui(ui);
        let advice = [
            "One file that opens in any browser, with every figure and table, the methods and the \
             references.",
            "A document to edit, with every figure and table, the methods and the references.",
            "Both reports, the tidy data and BibTeX, and each figure and table as files of their \
             own.",
        ];
        note_ui(ui, advice[self.target.chosen]);
        eframe::egui::ScrollArea::vertical()
            .max_height(280.0)
            .show_keyed(ui, |ui| topics_ui(ui, shell));
        ui.separator();
        ui.checkbox(&mut self.is_grey, "Figures in greyscale");
        let has_people = shell.project().analyses().iter().any(|analysis| {
            let topics = analysis.reported_topics();
            topics.contains(&Topic::Messages)
                || topics.contains(&Topic::Measures) && !analysis.concepts.raters.is_empty()
        });
        private_ui(ui, has_people, &mut self.with_private);
        let Some(path) = self.target.ui(ui, shell, |_, _| {}) else { return false };

        let project = shell.project().clone();
        let sources = project.analyses().iter().flat_map(|analysis| &analysis.vector_sets);
        let vectors = sources.filter_map(|source| {
            Some((source.clone(), Arc::clone(shell.vector_sets.get(source)?)))
        });
        let at_hand = AtHand { vectors: vectors.collect(), ..shell.at_hand.clone() };
        let (title, cache) = (self.title.clone(), shell.cache());
        let Self { is_grey, with_private, .. } = *self;
        let extras = KINDS[self.target.chosen].1.is_empty().then(|| Extras {
            figures: drawing::Format::ALL.into(),
            tables: tabular::Format::ALL.into(),
            look: Look { is_grey, ..shell.settings.figure_look },
        });
        save(shell, path, move |path, progress| {
            let mut manuscript =
                publication::manuscript(&title, &project, with_private, at_hand, &cache, progress)?;
            manuscript.is_grey = is_grey;
            match extras {
                Some(extras) => {
                    folder::write(&manuscript, &extras, path, &project, progress).map(drop)
                }
                None => manuscript.write(path, progress),
            }
        });
        true
    }
}

fn topics_ui(ui: &mut Ui, shell: &mut Shell) {
    let analyses = shell.project().analyses().to_vec();
    for (index, analysis) in analyses.iter().enumerate() {
        let title =
            if analyses.len() > 1 { shortened(&analysis.name, 60) } else { "It covers".into() };
        section_ui(ui, &title);
        let mut topics = analysis.reported_topics();
        ui.horizontal_wrapped(|ui| {
            for topic in Topic::ALL {
                if ui.checkbox(&mut topics.contains(&topic), topic.name()).changed() {
                    _ = topics.remove(&topic) || topics.insert(topic);
                    shell.document.edit("choosing what the report covers", |project| {
                        project
                            .analyses_mut()
                            .nth(index)
                            .into_iter()
                            .for_each(|analysis| analysis.reported = Some(topics.clone()))
                    });
                }
            }
        });
    }
}
