//! Labelling from the keyboard, the most uncertain statement first.

use std::sync::Arc;

use eframe::egui::{self, Button, Key, Label, Modifiers, RichText, Ui, vec2};

use crate::app::dialogs::Dialog;
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::widgets::{card_ui, note_ui, primary_button_ui, section_ui};
use crate::jobs::{Live, Same};
use crate::report::wording::{count, shortened};
use crate::statements::judge::FEWEST_LABELS;
use crate::statements::scored::{Scored, export_labels};
use crate::statements::{Labels, Scorer};

const QUEUED: usize = 500;

type Queue = Vec<Arc<str>>;

#[derive(Default)]
pub struct Labelling {
    queue: Live<(Same<Scored>, f32, Arc<Labels>), Queue>,
    /// It stays put while the queue is reordered, so that a key never lands on a statement not yet read.
    current: Option<Arc<str>>,
    skipped: Vec<Arc<str>>,
    /// What the current statement was drawn from, and how many labels there were.
    basis: Option<(Same<crate::statements::corpus::Corpus>, Arc<Labels>)>,
}

impl Labelling {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, scored: Same<Scored>) {
        let (labels, threshold) =
            (Arc::clone(&shell.project().labels), shell.project().statements.threshold());
        match self.basis.replace((Same(Arc::clone(&scored.corpus)), Arc::clone(&labels))) {
            Some((corpus, _)) if !Arc::ptr_eq(&corpus.0, &scored.corpus) => *self = Self::default(),
            // After an undo, the statement comes back.
            Some((_, before)) if before.len() == labels.len() + 1 => {
                self.current = before
                    .keys()
                    .find(|text| !labels.contains_key(*text))
                    .map(|text| text.as_str().into())
            }
            _ => {}
        }
        self.queue.follow(
            &shell.jobs,
            "Choosing what to label",
            (scored, threshold, Arc::clone(&labels)),
            |(scored, threshold, labels), _| {
                Ok(scored
                    .most_uncertain(*threshold, labels, QUEUED)
                    .into_iter()
                    .map(|index| Arc::clone(&scored.corpus.statements[index].text))
                    .collect())
            },
        );
        let is_open =
            |text: &Arc<str>| !labels.contains_key(&**text) && !self.skipped.contains(text);
        self.current = self
            .current
            .take()
            .filter(is_open)
            .or_else(|| self.queue.value()?.iter().find(|text| is_open(text)).cloned());

        ui.add(Label::new(RichText::new("Is this statement sexist?").heading()));
        note_ui(
            ui,
            "Those about which the model is least sure come first. Its score is hidden, so that it does not sway you. Ctrl+Z takes a label back.",
        );
        egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
            match self.current.clone() {
                Some(text) => self.question_ui(ui, shell, text),
                None if self.queue.stale_for().is_some() => {}
                None if self.skipped.is_empty() => {
                    _ = ui.label("You have labelled every statement of this file.")
                }
                None => {
                    if ui.button("Go back to the skipped statements").clicked() {
                        self.skipped.clear();
                    }
                }
            }
            labels_ui(ui, shell, &labels);
        });
    }

    fn question_ui(&mut self, ui: &mut Ui, shell: &mut Shell, text: Arc<str>) {
        let has_keyboard = !ui.text_edit_focused() && shell.dialog.is_none();
        ui.horizontal(|ui| {
            for (name, key, answer) in [("Sexist", Key::Y, Some(true)), ("Not sexist", Key::N, Some(false)), ("Skip", Key::S, None)] {
                let is_clicked = ui.add(Button::new(name).shortcut_text(key.name()).min_size(vec2(120.0, 32.0))).accessible_name(format!("Answer: {name}")).clicked();
                // A key that is held down must not label a run of statements unread.
                let is_pressed = |event: &egui::Event| matches!(event, egui::Event::Key { key: pressed, pressed: true, repeat: false, modifiers, .. } if *pressed == key && *modifiers == Modifiers::NONE);
                if is_clicked || has_keyboard && ui.input(|input| input.events.iter().any(is_pressed)) {
                    match answer {
                        Some(is_sexist) => shell.document.edit(format!("labelling “{}”", shortened(&text, 30)), |project| _ = Arc::make_mut(&mut project.labels).insert(text.to_string(), is_sexist)),
                        None => self.skipped.push(Arc::clone(&text)),
                    }
                    ui.request_repaint();
                }
            }
        });
        card_ui(ui, |ui| {
            ui.set_min_height(110.0);
            ui.add(Label::new(RichText::new(&*text).size(18.0)).wrap());
        });
    }
}

fn labels_ui(ui: &mut Ui, shell: &mut Shell, labels: &Arc<Labels>) {
    let sexist = labels.values().filter(|&&is_sexist| is_sexist).count();
    section_ui(
        ui,
        &format!("Your labels: {} sexist, {} not", count(sexist), count(labels.len() - sexist)),
    );
    let are_enough = sexist.min(labels.len() - sexist) >= FEWEST_LABELS;
    let scorer = shell.project().statements.scorer.clone();
    ui.horizontal(|ui| {
        if !matches!(scorer, Scorer::Head(_))
            && ui
                .add_enabled_ui(are_enough, |ui| primary_button_ui(ui, "Retrain on my labels"))
                .inner
                .clicked()
        {
            let setting =
                if let Scorer::BuiltIn(setting) = scorer { setting } else { <_>::default() };
            shell.document.edit("retraining", |project| {
                Arc::make_mut(&mut project.statements).scorer = Scorer::Head(setting)
            });
        }
        if ui.add_enabled(!labels.is_empty(), Button::new("Export the labelled set…")).clicked() {
            let labels = Arc::clone(labels);
            shell.dialog = Some(Dialog::export("labelled statements.csv", move |path| {
                export_labels(path, &labels)
            }));
        }
    });
    note_ui(ui, match scorer {
        Scorer::Head(_) => "The model is retrained after every label. The project keeps your labels with their statements.".into(),
        _ => format!("Retraining needs {FEWEST_LABELS} labels of each class. The project keeps your labels with their statements."),
    });
}
