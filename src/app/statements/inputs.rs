//! The left panel: the file, the model and the threshold.

use std::sync::Arc;

use eframe::egui::{Slider, Ui};

use super::{Page, StatementsView};
use crate::app::dialogs::Dialog;
use crate::app::icons;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::widgets::{choice_ui, file_button_ui, note_ui, section_ui, text_field, title_ui};
use crate::files::{file_name, file_stem};
use crate::statements::encoder::Setting;
use crate::statements::judge::setting_name;
use crate::statements::{DEFAULT_THRESHOLD, Desk, Scorer};

impl StatementsView {
    pub(super) fn inputs_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let before = Arc::clone(&shell.project().statements);
        let mut desk = Desk::clone(&before);
        title_ui(ui, "Statements");
        let name = desk.source.file.as_deref().map(file_name);
        if file_button_ui(
            ui,
            shell,
            "file of statements",
            name.as_deref(),
            Destination::Statements,
            "Text with one to a line, CSV, xlsx or Word.",
        ) {
            desk.source = <_>::default();
        }
        if self.page == Page::Train {
            self.training.inputs_ui(ui, shell, self.corpus.value());
        } else {
            self.scoring_ui(ui, shell, &mut desk);
        }
        if desk != *before {
            let what = if desk.scorer != before.scorer {
                "changing the model"
            } else if desk.threshold != before.threshold {
                "changing the threshold"
            } else {
                "changing the statements"
            };
            shell.document.adjust(what, |project| project.statements = Arc::new(desk));
        }
    }

    fn scoring_ui(&mut self, ui: &mut Ui, shell: &mut Shell, desk: &mut Desk) {
        if desk.source.file.is_some() {
            ui.checkbox(&mut desk.source.by_sentence, "One row for each sentence");
        }
        note_ui(ui, "Statements never leave this computer.");

        section_ui(ui, "Model");
        let settings = [Setting::Workplace, Setting::Online];
        let built_in = settings.map(|setting| {
            (Scorer::BuiltIn(setting), format!("Built-in, {}", setting_name(setting)))
        });
        let heads = settings.map(|setting| {
            (Scorer::Head(setting), format!("Built-in, {}, with my labels", setting_name(setting)))
        });
        let trained =
            desk.models.iter().map(|path| (Scorer::Trained(path.clone()), file_stem(path)));
        let has_labels =
            !shell.project().labels.is_empty() || matches!(desk.scorer, Scorer::Head(_));
        let choices: Vec<_> = built_in
            .into_iter()
            .chain(heads.into_iter().filter(|_| has_labels))
            .chain(trained)
            .collect();
        let before = desk.scorer.clone();
        choice_ui(ui, "Model", &mut desk.scorer, choices);
        // Each model's scores are on a scale of their own.
        if desk.scorer != before {
            desk.threshold = DEFAULT_THRESHOLD;
        }
        note_ui(
            ui,
            match desk.scorer {
                Scorer::BuiltIn(Setting::Workplace) => {
                    "For remarks at work, where stereotypes and patronising count too. It flags too many forum posts: choose online for those."
                }
                Scorer::BuiltIn(Setting::Online) => {
                    "For posts on social media, where the line is drawn at hostility."
                }
                Scorer::Head(_) => "Retrained on your labels after each one.",
                Scorer::Trained(_) => {
                    "The paper's models flag many harmless sentences about a woman. Check the twins."
                }
            },
        );

        section_ui(ui, "Threshold");
        ui.spacing_mut().slider_width = ui.available_width() - 66.0;
        let slider = Slider::new(&mut desk.threshold, 1..=99)
            .custom_formatter(|percent, _| format!("{:.2}", percent / 100.0));
        ui.add(slider.custom_parser(|text| {
            text.replace(',', ".").parse::<f64>().ok().map(|share| (share * 100.0).round())
        }))
        .accessible_name("Threshold");
        note_ui(ui, "A statement is flagged from this score up.");
        if desk.threshold != DEFAULT_THRESHOLD && ui.button("Back to the default").clicked() {
            desk.threshold = DEFAULT_THRESHOLD;
        }

        if self.page == Page::File {
            section_ui(ui, "List");
            ui.add(text_field(
                &mut self.filter.search,
                &format!("{} Filter the whole file", icons::SEARCH),
            ))
            .accessible_name("Filter the statements");
            ui.checkbox(&mut self.filter.only_flagged, "Only those that may be sexist");
            if let Some(scored) = self.scored.fresh().cloned()
                && ui.button("Export all results…").clicked()
            {
                let (twins, threshold) = (self.current_twins(), desk.threshold());
                shell.dialog = Some(Dialog::export("scored statements.csv", move |path| {
                    scored.data(threshold, twins.as_ref().map(|twins| &twins.1)).write(path)
                }));
            }
        }
    }
}
