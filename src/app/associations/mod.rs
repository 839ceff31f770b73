//! The Associations workspace.

mod inputs;

use std::sync::Arc;

use eframe::egui::Ui;

use super::shell::Shell;
use super::vector_sets::unavailable_ui;
use super::widgets::report::{Focus, blocks_ui, dim, failure_ui, live_ui, live_with_ui, part_ui};
use super::widgets::{inputs_panel_ui, inspector_ui, look_up_ui, note_ui, results_ui, tabs_ui};
use crate::Result;
use crate::app::keyboard::Keyed;
use crate::associations::checks::Checks;
use crate::associations::comparison::Comparison;
use crate::associations::report::{behind, checks, groups};
use crate::associations::scores::Scores;
use crate::associations::survey::Survey;
use crate::associations::{Choices, Source, cues};
use crate::jobs::{Live, Same};
use crate::report::{Report, Subject};
use crate::vectors::Vectors;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Groups,
    Checks,
    Cues,
}

/// The name of each open set of vectors, and the survey's scores in it.
type ScoresBySet = Vec<(String, Result<Arc<Scores>>)>;

type Compared = (Arc<Comparison>, Report);
type InEachSet = (Same<Scores>, Vec<Arc<Vectors>>);

/// Each result follows the one before, so that a change of ages repeats only the quick ones at once.
#[derive(Default)]
pub struct AssociationsView {
    survey: Live<(Arc<Source>, usize), Survey>,
    scores: Live<(Same<Survey>, Arc<Vectors>), Scores>,
    comparison: Live<(Same<Scores>, Choices), Compared>,
    permutations: Live<Same<Comparison>, Report>,
    checks: Live<Same<Comparison>, Report>,
    cues: Live<Same<Comparison>, Report>,
    scores_by_set: Live<InEachSet, ScoresBySet>,
    sets: Live<(Same<Comparison>, Same<ScoresBySet>), Report>,
    inspection: Live<(Same<Comparison>, Subject), Report>,
    page: Page,
    focus: Focus,
}

impl AssociationsView {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        inputs_panel_ui(ui, |ui| {
            eframe::egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show_keyed(ui, |ui| self.inputs_ui(ui, shell));
        });
        let comparison = self.follow(shell);
        if let Some((subject, comparison)) = self.focus.selected.clone().zip(comparison.clone()) {
            self.inspector_ui(ui, shell, subject, comparison);
        }
        results_ui(ui, |ui| {
            self.tabs_ui(ui);
            if shell.vectors().is_none() {
                return unavailable_ui(ui, shell, &shell.project().vectors.clone());
            }
            if failure_ui(ui, &mut self.survey)
                || failure_ui(ui, &mut self.scores)
                || failure_ui(ui, &mut self.comparison)
            {
                return;
            }
            let Some(comparison) = comparison else {
                note_ui(ui, "Reading the responses…");
                return;
            };
            if self.survey.is_slow() || self.scores.is_slow() {
                dim(ui);
            }
            ui.push_id(self.page as u8, |ui| self.page_ui(ui, shell, comparison));
        });
    }

    fn follow(&mut self, shell: &mut Shell) -> Option<Same<Comparison>> {
        let source = (Arc::clone(&shell.project().associations), shell.opening.surveys);
        self.survey.follow(&shell.jobs, "Associations", source, |(source, _), progress| {
            Survey::open(source, progress)
        });
        let read = self.survey.fresh();
        shell.at_hand.survey =
            read.map(|survey| (Arc::clone(&shell.project().associations), Arc::clone(survey)));
        let inputs = (Same(Arc::clone(self.survey.value()?)), shell.vectors()?);
        self.scores.follow(&shell.jobs, "Associations", inputs, |(survey, vectors), progress| {
            Scores::of(&survey.0, vectors, progress)
        });
        shell.reopen_if_changed(self.scores.latest());
        let inputs =
            (Same(Arc::clone(self.scores.value()?)), shell.project().association_choices.clone());
        self.comparison.follow(
            &shell.jobs,
            "Comparing the groups",
            inputs,
            |(scores, choices), _| {
                let comparison = Comparison::of(&scores.0, choices)?;
                let report = groups::report(&comparison);
                Ok((Arc::new(comparison), report))
            },
        );
        Some(Same(Arc::clone(&self.comparison.value()?.0)))
    }

    fn page_ui(&mut self, ui: &mut Ui, shell: &mut Shell, comparison: Same<Comparison>) {
        match self.page {
            Page::Groups => {
                self.permutations.follow(
                    &shell.jobs,
                    "Permutations",
                    comparison,
                    |comparison, progress| {
                        Ok(groups::permutation_report(
                            comparison,
                            &comparison.permutations(progress)?,
                        ))
                    },
                );
                let below = (groups::PERMUTATIONS_PLACE, |ui: &mut Ui, focus: &mut Focus| {
                    part_ui(ui, &mut self.permutations, focus)
                });
                live_with_ui(
                    ui,
                    &mut self.comparison,
                    |(_, report)| report,
                    &mut self.focus,
                    below,
                );
            }
            Page::Checks => {
                self.follow_sets(shell, &comparison);
                self.checks.follow(&shell.jobs, "Checks", comparison, |comparison, progress| {
                    Ok(checks::report(comparison, &Checks::of(comparison, progress)?))
                });
                let below = (0, |ui: &mut Ui, focus: &mut Focus| {
                    if !failure_ui(ui, &mut self.scores_by_set) {
                        part_ui(ui, &mut self.sets, focus)
                    }
                });
                live_with_ui(ui, &mut self.checks, |report| report, &mut self.focus, below);
            }
            Page::Cues => {
                self.cues.follow(&shell.jobs, "Cues", comparison, |comparison, progress| {
                    Ok(checks::cues_report(
                        comparison,
                        &cues::tests(comparison, progress)?,
                        usize::MAX,
                    ))
                });
                live_ui(ui, &mut self.cues, |report| report, &mut self.focus);
            }
        }
    }

    fn follow_sets(&mut self, shell: &mut Shell, comparison: &Same<Comparison>) {
        let sets = shell
            .project()
            .vector_sets
            .clone()
            .iter()
            .filter_map(|source| shell.vectors_of(source))
            .collect();
        self.scores_by_set.follow(
            &shell.jobs,
            "Other vectors",
            (Same(Arc::clone(&comparison.scores)), sets),
            |(own, sets), progress| {
                let scores_in = |vectors: &Arc<Vectors>| {
                    if *vectors == own.vectors {
                        Ok(Arc::clone(&own.0))
                    } else {
                        Scores::of(&own.survey, vectors, progress).map(Arc::new)
                    }
                };
                Ok(sets
                    .iter()
                    .map(|vectors| (vectors.name().to_owned(), scores_in(vectors)))
                    .collect())
            },
        );
        if let Some(by_set) = self.scores_by_set.fresh() {
            self.sets.follow(
                &shell.jobs,
                "Other vectors",
                (comparison.clone(), Same(Arc::clone(by_set))),
                |(comparison, by_set), _| {
                    let choices = comparison.same_choices();
                    let compared = by_set.iter().map(|(name, scores)| {
                        (
                            name.clone(),
                            scores.clone().and_then(|scores| Comparison::of(&scores, &choices)),
                        )
                    });
                    Ok(checks::sets_report(comparison, &compared.collect::<Vec<_>>()))
                },
            );
        }
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        let tabs = [
            (Page::Groups, "Groups", "the paper's analysis"),
            (Page::Checks, "Checks", "does it hold?"),
            (Page::Cues, "Cues", "where they differ"),
        ];
        tabs_ui(ui, &mut self.page, tabs);
    }

    fn inspector_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        subject: Subject,
        comparison: Same<Comparison>,
    ) {
        if let Subject::Word(word) = &subject {
            self.focus.selected = None;
            return shell.look_up(word);
        }
        self.inspection.follow(
            &shell.jobs,
            "Inspecting",
            (comparison, subject.clone()),
            |(comparison, subject), _| Ok(behind::report(comparison, subject)),
        );
        let is_closed = inspector_ui(ui, subject.name(), |ui| {
            if matches!(subject, Subject::Cue(_)) {
                look_up_ui(ui, shell, subject.name());
            }
            self.inspection
                .value()
                .into_iter()
                .for_each(|report| blocks_ui(ui, report, &mut self.focus, false));
        });
        if is_closed {
            self.focus.selected = None;
        }
    }
}
