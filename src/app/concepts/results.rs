//! Keeps the studies, the current one's checks and the view's own result in step with the project.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::Ui;

use super::View;
use crate::Error;
use crate::app::dialogs::Dialog;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::vector_sets::unavailable_ui;
use crate::app::widgets::report::{Focus, dim, failure_ui, live_ui};
use crate::app::widgets::{card_ui, caution_ui, note_ui, primary_button_ui, title_ui};
use crate::concepts::building::raters::{self, Agreement};
use crate::concepts::building::{self, Advice, ratings};
use crate::concepts::contrasts::{self, Contrasts};
use crate::concepts::debiasing::{self, Debiased, Experiment};
use crate::concepts::measures::grid::{self, Grid};
use crate::concepts::measures::{self, Measured};
use crate::concepts::robustness::{self, Panel};
use crate::concepts::{Analysis, Inputs};
use crate::jobs::Live;
use crate::lists::{Entry, WordList};
use crate::project::ListId;
use crate::report::Report;
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};

const SUGGESTIONS: usize = 12;

/// The checks take every core, so the frame that shows the study goes first.
const HEAD_START: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Results {
    /// One for each study of the project. All stay current, so turning to another is instant.
    pub analyses: Vec<Live<Inputs, Analysis>>,
    /// Of the study at this place.
    panel: (usize, Live<robustness::Inputs, Panel>),
    measured: Live<measures::Inputs, Measured>,
    grid: Live<grid::Inputs, Grid>,
    contrasts: Live<contrasts::Inputs, Contrasts>,
    /// Apart from the experiment, so that an edit of the targets does not debias again.
    pub debiased: Live<(Source, Cache, u64), Debiased>,
    experiment: Live<debiasing::Inputs, Experiment>,
    pub advice: Live<building::Inputs, Advice>,
    pub agreement: Live<raters::Inputs, Agreement>,
}

impl Results {
    pub fn analysis(&self, shell: &Shell) -> Option<&Arc<Analysis>> {
        self.analyses.get(shell.project().current_study)?.value()
    }

    /// The checks of the study as it is shown.
    pub fn panel(&self, shell: &Shell) -> Option<&Arc<Panel>> {
        let analysis = self.analysis(shell)?;
        self.panel.1.value().filter(|panel| Arc::ptr_eq(&panel.analysis.0, analysis))
    }

    pub fn report(&self, shell: &Shell, view: View) -> Option<&Report> {
        Some(match view {
            View::Result => &self.analysis(shell)?.report,
            View::Robustness => &self.panel.1.value()?.report,
            View::Measures => &self.measured.value()?.report,
            View::Grid => &self.grid.value()?.report,
            View::Groups => &self.contrasts.value()?.report,
            View::Debiasing => &self.experiment.value()?.report,
            View::Building => &self.advice.value()?.report,
            View::Raters => &self.agreement.value()?.report,
        })
    }

    /// What a word is set against, where that is not the study's groups.
    pub fn compared_lists(&self, view: View) -> Option<Vec<Arc<WordList>>> {
        match view {
            View::Measures => Some(self.measured.value()?.inputs.query.poles.to_vec()),
            View::Groups => Some(self.contrasts.value()?.inputs.groups.clone()),
            _ => None,
        }
    }

    /// Returns the vectors in use, once they are open.
    pub fn follow_studies(&mut self, shell: &mut Shell) -> Option<Arc<Vectors>> {
        let vectors = shell.vectors();
        let project = shell.project().clone();
        // A result must never show under another study's name, or another set's.
        if self.analyses.len() != project.studies.len() || vectors.is_none() {
            self.analyses = project.studies.iter().map(|_| Live::default()).collect();
            self.panel.1 = Live::default();
        }
        if self.panel.0 != project.current_study {
            self.panel = (project.current_study, Live::default());
        }
        let vectors = vectors?;
        for (live, study) in self.analyses.iter_mut().zip(project.studies.clone()) {
            let title = study.title();
            let inputs =
                Inputs { vectors: Arc::clone(&vectors), groups: project.groups.clone(), study };
            live.follow(&shell.jobs, &title, inputs, Analysis::run);
            shell.reopen_if_changed(live.latest());
        }
        if let Some(analysis) = self.analysis(shell).cloned() {
            let inputs = project.robustness_inputs(analysis, shell.open_sets());
            self.panel.1.follow(&shell.jobs, "Checking the result", inputs, |inputs, progress| {
                std::thread::sleep(HEAD_START);
                Panel::run(inputs, progress)
            });
            shell.reopen_if_changed(self.panel.1.latest());
        }
        Some(vectors)
    }

    /// `list` is the one in the editor.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        view: View,
        vectors: Option<Arc<Vectors>>,
        list: ListId,
        focus: &mut Focus,
    ) {
        let project = shell.project().clone();
        focus.collecting = (view == View::Building).then(|| Arc::clone(project.list(list)));
        let Some(vectors) = vectors else { return unavailable_ui(ui, shell, &project.vectors) };
        if matches!(view, View::Robustness | View::Grid) {
            for source in &project.vector_sets {
                if shell.vector_sets.get(source).is_none() {
                    unavailable_ui(ui, shell, source);
                }
            }
        }
        match view {
            View::Result => self.study_ui(ui, shell, focus),
            View::Robustness => live_ui(ui, &mut self.panel.1, |panel| &panel.report, focus),
            View::Measures => match project.measure_inputs(vectors) {
                Ok(inputs) => {
                    self.measured.follow(&shell.jobs, "Measuring", inputs, Measured::run);
                    live_ui(ui, &mut self.measured, |measured| &measured.report, focus);
                }
                Err(error) => caution_ui(ui, &error.to_string()),
            },
            View::Grid => {
                let inputs = project.grid_inputs(shell.open_sets());
                self.grid.follow(&shell.jobs, "Filling the grid", inputs, Grid::run);
                shell.reopen_if_changed(self.grid.latest());
                live_ui(ui, &mut self.grid, |grid| &grid.report, focus);
            }
            View::Groups => {
                self.contrasts.follow(
                    &shell.jobs,
                    "Comparing the groups",
                    project.contrast_inputs(vectors),
                    Contrasts::run,
                );
                live_ui(ui, &mut self.contrasts, |contrasts| &contrasts.report, focus);
            }
            View::Debiasing => self.debiasing_ui(ui, shell, focus),
            View::Building => {
                let (groups, built) =
                    (project.study_groups().clone(), Arc::clone(project.list(list)));
                let inputs = building::Inputs { vectors, list: built, groups, top: SUGGESTIONS };
                self.advice.follow(&shell.jobs, "Seeking words", inputs, Advice::run);
                live_ui(ui, &mut self.advice, |advice| &advice.report, focus);
                if let Some(word) = focus.collected.take() {
                    let mut counterparts =
                        self.advice.value().into_iter().flat_map(|advice| &advice.counterparts);
                    let found = counterparts.find(|found| {
                        *found.word == *word && project.study_lists()[1 + found.group] == list
                    });
                    shell.add_entries(
                        list,
                        vec![found.map_or_else(|| Entry::new(&*word), |found| found.entry())],
                    );
                }
            }
            View::Raters if project.concepts.raters.is_empty() => {
                self.agreement = Live::default();
                no_raters_ui(ui, shell);
            }
            View::Raters => {
                self.agreement.follow(
                    &shell.jobs,
                    "Comparing the raters",
                    project.rater_inputs(),
                    Agreement::run,
                );
                live_ui(ui, &mut self.agreement, |agreement| &agreement.report, focus);
            }
        }
    }

    fn study_ui(&mut self, ui: &mut Ui, shell: &mut Shell, focus: &mut Focus) {
        if let Some(language) =
            self.analysis(shell).and_then(|analysis| analysis.foreign_language())
        {
            ui.horizontal(|ui| {
                if ui.button(format!("Download {language} vectors…")).clicked() {
                    shell.dialog = Some(Dialog::Downloads(<_>::default()));
                }
                if ui.button("Open a vector file…").clicked() {
                    shell.dialog = Some(Dialog::open(Destination::Vectors));
                }
            });
        }
        let is_checked = self.panel(shell).is_some();
        match self.analyses.get_mut(shell.project().current_study) {
            Some(study) if is_checked && study.stale_for().is_none() => {
                live_ui(ui, &mut self.panel.1, |panel| &panel.study_report, focus)
            }
            Some(study) => live_ui(ui, study, |analysis| &analysis.report, focus),
            None => {}
        }
    }

    fn debiasing_ui(&mut self, ui: &mut Ui, shell: &mut Shell, focus: &mut Focus) {
        let project = shell.project();
        let inputs = (project.debiased_source(), shell.cache(), project.concepts.settings.seed);
        self.debiased.follow(
            &shell.jobs,
            "Debiasing",
            inputs,
            |(source, cache, seed), progress| {
                let open = |source| Vectors::open(source, cache, progress).map(Arc::new);
                Debiased::of(open(source.original())?, open(source)?, *seed, progress)
            },
        );
        if self.debiased.is_slow() {
            note_ui(ui, "Debiasing, and seeking the gender that is left…");
            dim(ui);
        }
        let Some(debiased) = self.debiased.value() else {
            failure_ui(ui, &mut self.debiased);
            return;
        };
        let inputs = project.experiment_inputs(Arc::clone(debiased));
        self.experiment.follow(&shell.jobs, "Comparing before and after", inputs, Experiment::run);
        live_ui(ui, &mut self.experiment, |experiment| &experiment.report, focus);
        let is_settled = self.debiased.stale_for().or(self.experiment.stale_for()).is_none();
        if is_settled && matches!(self.experiment.latest(), Some(Err(Error::Changed(_)))) {
            self.debiased.retry();
        }
    }
}

fn no_raters_ui(ui: &mut Ui, shell: &mut Shell) {
    ui.heading("Do your raters agree?");
    card_ui(ui, |ui| {
        ui.label(
            "Bailey et al. had people rate how well each word fits its list, and whether each trait is stereotypical \
             of women, men or neither. Open such sheets to get the intraclass correlation, and labels by agreement.",
        );
        title_ui(ui, "A sheet");
        ui.label(
            "It has a column “word” and a column for each rater. A file or worksheet for each rater, a row for each \
             rater, and the columns “word”, “rater” and “rating” work too. Ratings are numbers, or the groups' names \
             and “neither”.",
        );
        ui.horizontal(|ui| {
            if primary_button_ui(ui, "Open raters' sheets…").clicked() {
                shell.dialog = Some(Dialog::open(Destination::Ratings));
            }
            if ui.button("Save a blank sheet of the targets…").clicked() {
                let targets = Arc::clone(&shell.project().study().targets);
                shell.dialog = Some(Dialog::export("ratings.csv", move |path| {
                    ratings::write_blank(&targets, path)
                }));
            }
        });
    });
}
