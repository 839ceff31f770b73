//! The Statements workspace.

mod card;
mod inputs;
mod labelling;
mod training;
mod typing;

use std::sync::Arc;

use eframe::egui::{self, Ui};

use super::shell::Shell;
use super::widgets::report::{Focus, dim, failure_ui, live_ui};
use super::widgets::{inputs_panel_ui, inspector_ui, note_ui, results_ui, tabs_ui};
use crate::Result;
use crate::app::keyboard::Keyed;
use crate::jobs::{Live, Progress, Same};
use crate::report::wording::{count, counted};
use crate::report::{Report, Subject, Table};
use crate::statements::accuracy::Accuracy;
use crate::statements::clusters::clusters;
use crate::statements::corpus::Corpus;
use crate::statements::judge::{Judge, Memory};
use crate::statements::report::{self, Filter, MOST_LISTED};
use crate::statements::scored::{Scored, Twins};
use crate::statements::{Labels, Scorer, read};
use crate::vectors::Vectors;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Type,
    File,
    Accuracy,
    Kinds,
    Label,
    Train,
}

/// All that a judge is made from. What its kind does not use is left empty, and so changes nothing.
#[derive(Clone, PartialEq)]
struct Appointment {
    scorer: Scorer,
    labels: Arc<Labels>,
    vectors: Vec<Arc<Vectors>>,
    memory: Same<Memory>,
}

impl Appointment {
    fn judge(&self, progress: &Progress) -> Result<Judge> {
        Judge::of(&self.scorer, &self.labels, &self.vectors, Arc::clone(&self.memory.0), progress)
    }
}

/// The twins, with the scores that they belong to.
type OwnTwins = (Same<Scored>, Twins);
type Listing = (Same<Scored>, Option<Same<OwnTwins>>, f32, Filter);
type Checked = (Arc<Scored>, Option<Accuracy>);

#[derive(Default)]
pub struct StatementsView {
    judge: Live<Appointment, Judge>,
    corpus: Live<(read::Source, usize), Corpus>,
    scored: Live<(Same<Corpus>, Same<Judge>), Scored>,
    twins: Live<Same<Scored>, OwnTwins>,
    listing: Live<Listing, Report>,
    accuracy: Live<Same<Scored>, Checked>,
    accuracy_report: Live<(Same<Checked>, f32), Report>,
    kinds: Live<(Same<Scored>, f32), Report>,
    cell: Live<(Same<Scored>, f32, Arc<str>), Option<Table>>,
    cards: card::Cards,
    typing: typing::Typing,
    labelling: labelling::Labelling,
    training: training::Training,
    page: Page,
    filter: Filter,
    /// How many files had been opened when this was last drawn.
    opened: usize,
    focus: Focus,
}

impl StatementsView {
    pub fn poll(&mut self, shell: &mut Shell) {
        self.training.poll(shell);
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if std::mem::replace(&mut self.opened, shell.opening.statements) != shell.opening.statements
        {
            (self.focus.selected, self.filter) = <_>::default();
            self.page = if self.page == Page::Type { Page::File } else { self.page };
        }
        inputs_panel_ui(ui, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show_keyed(ui, |ui| self.inputs_ui(ui, shell));
        });
        self.follow(shell);
        if let Some((subject, scored)) =
            self.focus.selected.clone().zip(self.scored.value().cloned())
            && inspector_ui(ui, subject.name(), |ui| self.inspector_ui(ui, shell, &subject, scored))
        {
            self.focus.selected = None;
        }
        results_ui(ui, |ui| {
            self.tabs_ui(ui, shell);
            ui.push_id(self.page as u8, |ui| self.page_ui(ui, shell));
        });
        self.cards.follow(shell, self.judge.value());
    }

    fn follow(&mut self, shell: &mut Shell) {
        let project = shell.project().clone();
        let desk = &project.statements;
        let labels = if matches!(desk.scorer, Scorer::Head(_)) {
            Arc::clone(&project.labels)
        } else {
            Arc::default()
        };
        let sets = std::iter::once(&project.vectors)
            .chain(&project.vector_sets)
            .filter(|_| matches!(desk.scorer, Scorer::Trained(_)));
        let vectors: Vec<Arc<Vectors>> =
            sets.filter_map(|source| shell.vectors_of(source)).collect();
        if !vectors.is_empty() || !matches!(desk.scorer, Scorer::Trained(_)) {
            let appointment = Appointment {
                scorer: desk.scorer.clone(),
                labels,
                vectors,
                memory: Same(Arc::clone(&shell.at_hand.memory)),
            };
            self.judge.follow(&shell.jobs, "Readying the model", appointment, Appointment::judge);
        }
        self.corpus.follow(
            &shell.jobs,
            "Statements",
            (desk.source.clone(), self.opened),
            |(source, _), progress| read::read(source, progress),
        );
        if let Some((corpus, judge)) = self.corpus.value().zip(self.judge.value()) {
            let inputs = (Same(Arc::clone(corpus)), Same(Arc::clone(judge)));
            self.scored.follow(&shell.jobs, "Statements", inputs, |(corpus, judge), progress| {
                Scored::of(&corpus.0, &judge.0, progress)
            });
        }
    }

    fn page_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let threshold = shell.project().statements.threshold();
        match self.page {
            Page::Train if !failure_ui(ui, &mut self.corpus) => {
                return self.training.results_ui(ui, &mut self.focus);
            }
            Page::Train => return,
            _ if failure_ui(ui, &mut self.judge) => return,
            Page::Type => return self.typing.ui(ui, shell, self.judge.value(), &mut self.cards),
            _ if failure_ui(ui, &mut self.corpus) || failure_ui(ui, &mut self.scored) => return,
            _ => {}
        }
        let Some(scored) = self.scored.value().map(|scored| Same(Arc::clone(scored))) else {
            note_ui(ui, "Scoring the statements…");
            return;
        };
        if self.page != Page::Label && (self.corpus.is_slow() || self.scored.is_slow()) {
            dim(ui);
        }
        let jobs = &shell.jobs;
        match self.page {
            Page::Accuracy => {
                self.accuracy.follow(jobs, "Accuracy", scored, |scored, _| {
                    Ok((Arc::clone(&scored.0), Accuracy::of(scored)))
                });
                if let Some(checked) = self.accuracy.value() {
                    let inputs = (Same(Arc::clone(checked)), threshold);
                    self.accuracy_report.follow(
                        jobs,
                        "Accuracy",
                        inputs,
                        |(checked, threshold), _| {
                            Ok(report::accuracy::report(
                                &checked.0.0,
                                checked.1.as_ref(),
                                *threshold,
                            ))
                        },
                    );
                }
                live_ui(ui, &mut self.accuracy_report, |report| report, &mut self.focus);
            }
            Page::Kinds => {
                self.kinds.follow(
                    jobs,
                    "Kinds",
                    (scored, threshold),
                    |(scored, threshold), progress| {
                        Ok(report::kinds::report(
                            scored,
                            *threshold,
                            &clusters(scored, *threshold, progress)?,
                        ))
                    },
                );
                live_ui(ui, &mut self.kinds, |report| report, &mut self.focus);
            }
            Page::Label => self.labelling.ui(ui, shell, scored),
            _ => {
                self.twins.follow(jobs, "Swapped twins", scored.clone(), |scored, progress| {
                    Ok((scored.clone(), scored.twins(progress)?))
                });
                let inputs =
                    (scored, self.current_twins().map(Same), threshold, self.filter.clone());
                self.listing.follow(
                    jobs,
                    "Listing",
                    inputs,
                    |(scored, twins, threshold, filter), _| {
                        Ok(report::listing(
                            scored,
                            twins.as_ref().map(|twins| &twins.1),
                            *threshold,
                            filter,
                            MOST_LISTED,
                        ))
                    },
                );
                live_ui(ui, &mut self.listing, |report| report, &mut self.focus);
            }
        }
    }

    fn current_twins(&self) -> Option<Arc<OwnTwins>> {
        self.twins
            .value()
            .filter(|twins| {
                self.scored.value().is_some_and(|scored| Arc::ptr_eq(&twins.0.0, scored))
            })
            .cloned()
    }

    fn tabs_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let size = self.corpus.value().map_or("…".into(), |corpus| {
            if corpus.is_invented {
                "a sample".into()
            } else {
                counted(corpus.statements.len(), "row")
            }
        });
        let tabs = [
            (Page::Type, "Type", "or paste".into()),
            (Page::File, "File", size),
            (Page::Accuracy, "Accuracy", "on labels".into()),
            (Page::Kinds, "Kinds", "and clusters".into()),
            (Page::Label, "Label", format!("{} done", count(shell.project().labels.len()))),
            (Page::Train, "Train", "nine models".into()),
        ];
        if tabs_ui(ui, &mut self.page, tabs) {
            self.focus.selected = None;
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, shell: &Shell, subject: &Subject, scored: Arc<Scored>) {
        let threshold = shell.project().statements.threshold();
        match subject {
            &Subject::Item(index, _) if index < scored.verdicts.len() => {
                self.cards.ui(
                    ui,
                    &scored.corpus.statements[index].text,
                    scored.verdicts[index],
                    threshold,
                );
                if scored.marks[index].is_seen {
                    note_ui(
                        ui,
                        "The model was trained on this statement, so it is left out of the figures on accuracy.",
                    );
                }
                card::key_ui(ui);
            }
            Subject::Set(name) if self.page == Page::Accuracy => {
                self.cell.follow(
                    &shell.jobs,
                    "Listing",
                    (Same(scored), threshold, Arc::clone(name)),
                    |(scored, threshold, name), _| {
                        Ok(report::accuracy::cell_table(scored, *threshold, name))
                    },
                );
                self.cell
                    .value()
                    .into_iter()
                    .flat_map(|table| &**table)
                    .for_each(|table| card::list_ui(ui, table, &mut self.focus));
            }
            _ => {
                let set = self.kinds.value().and_then(|report| {
                    report.sets.iter().find(|set| *set.title == *subject.name())
                });
                set.into_iter().for_each(|set| {
                    note_ui(ui, &set.column.help);
                    card::list_ui(ui, set.table(), &mut self.focus);
                });
            }
        }
    }
}
