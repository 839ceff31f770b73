//! Training and comparing the paper's models.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Label, Ui};

use crate::app::dialogs::Dialog;
use crate::app::icons;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::widgets::report::{Focus, blocks_ui};
use crate::app::widgets::{
    caution_ui, choice_ui, exports, heading_ui, note_ui, primary_button_ui, section_ui, seed_ui,
    segments_ui,
};
use crate::downloads::catalogue;
use crate::jobs::{Job, Progress};
use crate::report::wording::counted;
use crate::report::{Block, Report};
use crate::statements::corpus::Corpus;
use crate::statements::models::{
    Curves, Embeddings, Example, Model, Protocol, Settings, Version, evaluate,
};
use crate::text::free_name;
use crate::vectors::Source;
use crate::{Error, Result, files};

enum Outcome {
    Compared(Report),
    Saved(PathBuf, Report),
}

pub struct Training {
    chosen: Vec<Version>,
    gn_glove: Option<Source>,
    curves: Arc<Curves>,
    job: Option<Job<Outcome>>,
    comparison: Option<Report>,
    failure: Option<Error>,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            chosen: vec![Version::V1a, Version::V1b, Version::V4b],
            gn_glove: None,
            curves: Arc::default(),
            job: None,
            comparison: None,
            failure: None,
        }
    }
}

impl Training {
    pub fn poll(&mut self, shell: &mut Shell) {
        match Job::finish(&mut self.job) {
            Some(Ok(Outcome::Compared(report))) => self.comparison = Some(report),
            Some(Ok(Outcome::Saved(path, report))) => {
                shell.place_model(path);
                shell.notify_done(report.headline, &report.problems);
            }
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
    }

    pub fn inputs_ui(&mut self, ui: &mut Ui, shell: &mut Shell, corpus: Option<&Arc<Corpus>>) {
        let download =
            catalogue::workplace_statements(&shell.settings.mirror, &shell.folders.downloads());
        let is_fetching = shell.downloads.iter().any(|(other, ..)| *other == download);
        let button = ui.add_enabled(
            !is_fetching,
            egui::Button::new((icons::DOWNLOAD, "Download the paper's set")),
        );
        if button
            .accessible_name("Download the paper's set")
            .explained(format!("1,142 statements, 80 kB, from {}", download.address))
            .clicked()
        {
            shell.download(download, Destination::Statements);
        }
        section_ui(ui, "Models");
        egui::Grid::new("versions").spacing([18.0, 0.0]).show(ui, |ui| {
            for (version, place) in Version::ALL.into_iter().zip(1..) {
                let mut is_chosen = self.chosen.contains(&version);
                if ui
                    .checkbox(&mut is_chosen, version.name())
                    .explained(version.description())
                    .changed()
                {
                    self.chosen = Version::ALL
                        .into_iter()
                        .filter(|other| {
                            if *other == version { is_chosen } else { self.chosen.contains(other) }
                        })
                        .collect();
                }
                (place % 3 == 0).then(|| ui.end_row());
            }
        });
        if self
            .chosen
            .iter()
            .any(|version| version.embedding() == crate::statements::models::Embedding::GnGlove)
        {
            let others = shell
                .project()
                .vector_sets
                .iter()
                .skip(1)
                .map(|source| (Some(source.clone()), format!("GN-GloVe: {}", source.name())));
            choice_ui(
                ui,
                "GN-GloVe",
                &mut self.gn_glove,
                std::iter::once((None, "No GN-GloVe vectors".into())).chain(others),
            );
            if ui.button("Open a GN-GloVe file…").clicked() {
                shell.dialog = Some(Dialog::open(Destination::SecondVectors));
            }
        }
        let mut settings = shell.project().statements.training.clone();
        section_ui(ui, "Testing");
        segments_ui(
            ui,
            &mut settings.protocol,
            &[(Protocol::GroupedFolds, "Grouped folds"), (Protocol::RandomSplits, "Random splits")],
        );
        note_ui(
            ui,
            "Grouped folds keep near-copies together. The paper's random splits let them flatter a model.",
        );
        seed_ui(ui, &mut settings.seed);
        if settings != shell.project().statements.training {
            shell.document.adjust("changing the training", |project| {
                Arc::make_mut(&mut project.statements).training = settings
            });
        }
        ui.add_space(4.0);
        match corpus {
            Some(_) if self.job.is_some() => self
                .job
                .iter()
                .filter(|_| ui.button("Cancel the training").clicked())
                .for_each(|job| job.progress().cancel()),
            Some(corpus) => {
                _ = ui.add_enabled_ui(!self.chosen.is_empty(), |ui| {
                    self.buttons_ui(ui, shell, corpus)
                })
            }
            None => {}
        }
    }

    fn buttons_ui(&mut self, ui: &mut Ui, shell: &mut Shell, corpus: &Arc<Corpus>) {
        let (name, chosen) = (corpus.name.clone(), self.chosen.clone());
        if primary_button_ui(ui, &format!("Train and test {}", counted(chosen.len(), "model")))
            .clicked()
        {
            return self.start(
                shell,
                corpus,
                move |examples, embeddings, settings, curves, progress| {
                    let mut report =
                        evaluate(&chosen, examples, embeddings, settings, curves, progress)?
                            .report();
                    report
                        .blocks
                        .insert(0, Block::Sentence(format!("Trained and tested on {name}.")));
                    Ok(Outcome::Compared(report))
                },
            );
        }
        let mut version = None;
        let choices = chosen
            .iter()
            .map(|&version| (Some(version), format!("{version}: {}", version.description())));
        choice_ui(
            ui,
            "Train one to score with",
            &mut version,
            std::iter::once((None, "Train one to score with…".into())).chain(choices),
        );
        if let Some(version) = version {
            let folder = shell.folders.models();
            self.start(shell, corpus, move |examples, embeddings, settings, curves, progress| {
                let model =
                    Model::train(version, examples, embeddings, settings, curves, progress)?;
                let stem = format!("{version} on {}", files::file_stem(name.as_ref()));
                let path = free_name(
                    folder.join(format!("{stem}.slantmodel")),
                    |number| folder.join(format!("{stem} {number}.slantmodel")),
                    |path| path.exists(),
                );
                model.save(&path)?;
                let headline = format!(
                    "Statements are now scored by {version}. It is saved as {}.",
                    path.display()
                );
                Ok(Outcome::Saved(
                    path,
                    Report { problems: model.problems().into(), ..Report::new(headline) },
                ))
            });
        }
    }

    fn start(
        &mut self,
        shell: &mut Shell,
        corpus: &Arc<Corpus>,
        work: impl FnOnce(&[Example], Embeddings<'_>, &Settings, &Curves, &Progress) -> Result<Outcome>
        + Send
        + 'static,
    ) {
        let Some(glove) = shell.vectors() else {
            return self.failure = Some(Error::new("The vectors are not open yet."));
        };
        let gn_glove = self
            .gn_glove
            .clone()
            .filter(|source| shell.project().vector_sets.contains(source))
            .and_then(|source| shell.vectors_of(&source));
        (self.curves, self.failure) = (Arc::default(), None);
        let (corpus, curves, project) =
            (Arc::clone(corpus), Arc::clone(&self.curves), shell.project().clone());
        self.job = Some(shell.jobs.spawn("Training", move |progress| {
            let embeddings = Embeddings { glove: &glove, gn_glove: gn_glove.as_deref() };
            work(
                &corpus.examples(&project.labels),
                embeddings,
                &project.statements.training,
                &curves,
                progress,
            )
        }));
    }

    pub fn results_ui(&mut self, ui: &mut Ui, focus: &mut Focus) {
        match (&self.job, &self.comparison) {
            (Some(_), _) => heading_ui(ui, "Training…"),
            (None, Some(report)) => exports::headline_ui(ui, report),
            (None, None) => heading_ui(ui, "Train the paper's models on your labelled statements."),
        }
        self.failure.iter().for_each(|failure| caution_ui(ui, &failure.to_string()));
        egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
            ui.set_max_width(ui.available_width() - 4.0);
            let mut curves = Report::default();
            curves.blocks.extend(self.curves.figure().map(|figure| Block::Figures(vec![figure])));
            let comparison = self.comparison.as_ref().filter(|_| self.job.is_none());
            comparison.into_iter().chain([&curves]).for_each(|report| blocks_ui(ui, report, focus, true));
            if comparison.is_none() && curves.blocks.is_empty() {
                ui.add(Label::new("Choose models on the left. Each is trained on part of the open file and tested on the rest, as in table 1 of Grosz and Conde-Cespedes (2020). The vectors in use stand for GloVe.").wrap());
                Version::ALL.into_iter().for_each(|version| _ = note_ui(ui, format!("{version}: {}. The paper's F1: {}.", version.description(), version.paper().f1)));
            }
        });
    }
}
