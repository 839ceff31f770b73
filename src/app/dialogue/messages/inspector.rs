//! The dialogues behind a score, a person or a mark.

use std::sync::Arc;

use eframe::egui::Ui;

use super::MessagesView;
use super::people::person_ui;
use super::transcript::transcript_ui;
use crate::app::keyboard::Explained;
use crate::app::shell::Shell;
use crate::app::widgets::paging::paging_ui;
use crate::app::widgets::report::{dim, failure_ui, set_ui};
use crate::app::widgets::{choice_ui, inspector_ui, note_ui, section_ui, segments_ui, sides_ui};
use crate::dialogue::messages::Study;
use crate::dialogue::messages::report::{Opening, Page};
use crate::dialogue::messages::study::{Scope, Transcript};
use crate::dialogue::scores::Score;
use crate::jobs::{Live, Progress, Same};
use crate::report::Subject;

const AT_ONCE: usize = 10;

#[derive(Clone, PartialEq)]
enum Wanted {
    /// With a score, those that it counts or those that it does not.
    Many {
        scope: Scope,
        score: Option<(Score, bool)>,
        first: usize,
    },
    One(usize),
}

struct Fetched {
    study: Arc<Study>,
    total: usize,
    transcripts: Vec<Transcript>,
}

#[derive(Default)]
pub struct Browser {
    /// What was selected, in which study of those shown, and what the user has made of it since.
    opened: Option<(Subject, usize, Wanted)>,
    fetched: Live<(Same<Study>, Wanted), Fetched>,
}

fn fetch((study, wanted): &(Same<Study>, Wanted), progress: &Progress) -> crate::Result<Fetched> {
    let (total, talks) = match wanted {
        Wanted::Many { scope, score, first } => {
            study.behind(scope, *score, *first..first + AT_ONCE)
        }
        Wanted::One(number) => (1, Vec::from_iter(study.talk(*number))),
    };
    Ok(Fetched {
        study: Arc::clone(&study.0),
        total,
        transcripts: study.transcripts(talks, progress)?,
    })
}

impl MessagesView {
    pub(super) fn inspector_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(subject) = self.focus.selected.clone() else {
            return self.browser = Browser::default();
        };
        let (sheet, (studies, current)) =
            (self.sheets[self.tab].value().cloned().unwrap_or_default(), self.studies(shell));
        if self.browser.opened.as_ref().is_none_or(|(opened, ..)| *opened != subject) {
            // A person or a dialogue may be chosen in the transcript of another log.
            let log = self.browser.opened.as_ref().map_or(current, |(_, log, _)| *log);
            let many =
                |scope: &Scope, score| Wanted::Many { scope: scope.clone(), score, first: 0 };
            let opened = match &subject {
                Subject::Person(id) => Some((log, many(&Scope::Person(Arc::clone(id)), None))),
                Subject::Item(number, _) => Some((current, Wanted::One(*number))),
                _ => (sheet.openings.iter().find(|(title, _)| **title == *subject.name())).map(
                    |(_, Opening { log, scope, score })| (*log, many(scope, Some((*score, true)))),
                ),
            };
            self.browser = Browser {
                opened: opened.map(|(log, wanted)| (subject.clone(), log, wanted)),
                ..Browser::default()
            };
        }
        let study = self.browser.opened.as_ref().and_then(|(_, log, _)| studies.get(*log));
        let is_closed = match (&subject, study) {
            (Subject::Set(title), None) => inspector_ui(ui, title, |ui| {
                set_ui(ui, Some(&sheet.report), title, &mut self.focus)
            }),
            (Subject::Person(id), Some(study)) => study.log().person(id).is_none_or(|person| {
                let log = self
                    .steps
                    .iter()
                    .position(|steps| steps.study().is_some_and(|own| Arc::ptr_eq(own, &study.0)))
                    .unwrap_or(0);
                inspector_ui(ui, &study.people.known(person).title(), |ui| {
                    person_ui(ui, shell, study, log, person);
                    section_ui(ui, "Dialogues");
                    self.browse_ui(ui, shell, study);
                })
            }),
            (_, Some(study)) => {
                // The score can be changed below, so the title leaves it out.
                let title =
                    subject.name().split_once(": ").map_or(subject.name(), |(_, whose)| whose);
                inspector_ui(ui, title, |ui| self.browse_ui(ui, shell, study))
            }
            (_, None) => true,
        };
        if is_closed {
            self.focus.selected = None;
        }
    }

    fn browse_ui(&mut self, ui: &mut Ui, shell: &Shell, study: &Same<Study>) {
        let Some((_, _, mut wanted)) = self.browser.opened.clone() else { return };
        let is_current = self.study(shell).is_some_and(|current| Arc::ptr_eq(&current, &study.0));
        if let Wanted::Many { scope, score, first } = &mut wanted {
            if let Some((chosen, is_in)) = score {
                let before = (*chosen, *is_in);
                let has_references = study.log().without_references.is_none();
                let defined = Score::ALL
                    .into_iter()
                    .filter(|score| has_references || !score.needs_references());
                choice_ui(ui, "Score", chosen, defined.map(|score| (score, score.symbol().into())));
                note_ui(ui, format!("{}.", chosen.meaning()));
                if let Some(cause) =
                    study.log().without_references.as_ref().filter(|_| chosen.needs_references())
                {
                    note_ui(ui, cause);
                    return;
                }
                segments_ui(ui, is_in, &[(true, "Counted"), (false, "The rest")]);
                *first *= usize::from(before == (*chosen, *is_in));
            }
            if is_current
                && self.view.network.as_ref().filter(|_| self.page() == Some(Page::Network))
                    != Some(scope)
                && ui.button("Show the network").clicked()
            {
                self.view.network = Some(scope.clone());
                self.turn_to(Page::Network);
            }
            if let Some(fetched) = self.browser.fetched.value() {
                paging_ui(ui, "dialogues", first, AT_ONCE, fetched.total);
            }
        }
        self.browser.opened.iter_mut().for_each(|(_, _, kept)| kept.clone_from(&wanted));
        self.browser.fetched.follow(&shell.jobs, "Dialogues", (study.clone(), wanted), fetch);
        if self.browser.fetched.is_slow() {
            note_ui(ui, "Fetching the texts from the log…");
            dim(ui);
        }
        failure_ui(ui, &mut self.browser.fetched);
        let Some(fetched) = self.browser.fetched.value().cloned() else { return };
        if fetched.transcripts.is_empty() {
            note_ui(ui, "There is no such dialogue.");
        }
        for transcript in &fetched.transcripts {
            ui.separator();
            let timeline_ui = |ui: &mut Ui| {
                if is_current
                    && ui
                        .small_button("Timeline")
                        .explained("Show these two people's messages over two weeks")
                        .clicked()
                {
                    self.view.moment = Some(transcript.talk.number());
                    self.turn_to(Page::Silences);
                }
            };
            sides_ui(ui, timeline_ui, |ui| {
                if fetched.study.log().without_references.is_none() {
                    note_ui(ui, format!("Refers to {}", transcript.dialogue.topics.name()));
                }
            });
            ui.push_id(transcript.talk.number(), |ui| {
                transcript_ui(ui, &fetched.study, transcript, false, &mut self.focus)
            });
        }
    }
}
