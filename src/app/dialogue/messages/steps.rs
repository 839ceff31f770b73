//! The steps from a log's files to its study, each of which follows only its own inputs.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::Error;
use crate::app::dialogs::Dialog;
use crate::app::icons;
use crate::app::shell::Shell;
use crate::app::theme::Palette;
use crate::app::widgets::report::failure_ui;
use crate::app::widgets::{callout_ui, note_ui};
use crate::dialogue::messages::cut::Cut;
use crate::dialogue::messages::gap::Gap;
use crate::dialogue::messages::keywords::Keywords;
use crate::dialogue::messages::people::People;
use crate::dialogue::messages::people_table::PeopleTable;
use crate::dialogue::messages::time::DateOrder;
use crate::dialogue::messages::{Entry, Log, Setup, Source, Study};
use crate::dialogue::references::ReferenceWords;
use crate::jobs::{Live, Same, on_own_threads};

type Table = Option<Arc<PeopleTable>>;
type Describing = (Same<Log>, Same<Table>, Entry, Arc<Keywords>);

#[derive(Default)]
pub struct Steps {
    pub path: Option<PathBuf>,
    log: Live<(Source, Arc<ReferenceWords>, usize), Log>,
    table: Live<(Entry, usize), Table>,
    cut: Live<(Same<Log>, Gap, u32), Cut>,
    people: Live<Describing, People>,
    study: Live<(String, Same<Cut>, Same<People>), Study>,
}

impl Steps {
    pub fn of(path: Option<PathBuf>) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn follow(&mut self, shell: &mut Shell, setup: &Setup, entry: &Entry, name: String) {
        let (jobs, words) = (&shell.jobs, Arc::clone(&shell.project().references));
        self.log.follow(
            jobs,
            &name,
            (entry.source.clone(), words, shell.opening.logs),
            |(source, words, _), progress| on_own_threads(|| Log::read(source, words, progress)),
        );
        let source = Source { path: entry.source.path.clone(), ..Source::default() };
        let files = Entry {
            source,
            people: entry.people.clone(),
            people_columns: entry.people_columns.clone(),
            ..Entry::default()
        };
        self.table.follow(
            jobs,
            "People",
            (files, shell.opening.log_tables),
            |(entry, _), progress| Ok(entry.read_people(progress)?.map(Arc::new)),
        );
        let Some((log, table)) = self.log.value().cloned().zip(self.table.value().cloned()) else {
            return;
        };
        shell.at_hand.logs.push(Arc::clone(&log));
        self.cut.follow(
            jobs,
            "Cutting dialogues",
            (Same(Arc::clone(&log)), setup.gap, setup.least_messages),
            |(log, gap, least), progress| Cut::of(&log.0, *gap, *least, progress),
        );
        let entry = Entry { verdicts: Arc::default(), ..entry.clone() };
        self.people.follow(
            jobs,
            "People",
            (Same(log), Same(table), entry, Arc::clone(&setup.keywords)),
            |(log, table, entry, keywords), progress| {
                People::of(&log.0, table.0.as_ref().as_ref(), entry, keywords, progress)
            },
        );
        let Some((cut, people)) = self.cut.value().cloned().zip(self.people.value().cloned())
        else {
            return;
        };
        if Arc::ptr_eq(&cut.log, &people.log) {
            self.study.follow(
                jobs,
                "Scoring",
                (name, Same(cut), Same(people)),
                |(name, cut, people), _| {
                    Ok(Study::of(name.clone(), Arc::clone(&cut.0), Arc::clone(&people.0)))
                },
            );
        }
    }

    /// None once an earlier step has failed, so that no result outlives its inputs.
    pub fn study(&self) -> Option<&Arc<Study>> {
        self.log
            .value()
            .and(self.table.value())
            .and(self.cut.value())
            .and(self.people.value())
            .and(self.study.value())
    }

    pub fn is_slow(&self) -> bool {
        self.log.is_slow()
            || self.table.is_slow()
            || self.cut.is_slow()
            || self.people.is_slow()
            || self.study.is_slow()
    }

    /// Says why there is no study, or asks what reading the log needs to know.
    pub fn failure_ui(&mut self, ui: &mut Ui, shell: &mut Shell, place: usize) -> bool {
        let mut source = shell.project().messages.logs[place].source.clone();
        match self.log.latest().filter(|_| self.log.stale_for().is_none()) {
            Some(Err(error @ Error::WhichDateOrder { .. })) => {
                let palette = Palette::of(ui);
                callout_ui(ui, icons::INFO, [palette.accent, palette.accent_soft], |ui| {
                    ui.label(error.to_string());
                    note_ui(ui, "Which number comes first?");
                    ui.horizontal(|ui| {
                        for (order, text) in [
                            (DateOrder::Day, "The day"),
                            (DateOrder::Month, "The month"),
                            (DateOrder::Year, "The year"),
                        ] {
                            if ui.button(text).clicked() {
                                source.date_order = Some(order);
                                shell.edit_messages("choosing the order of dates", |setup| {
                                    setup.logs[place].source = source.clone()
                                });
                            }
                        }
                    });
                });
                true
            }
            Some(Err(Error::WhichLogColumns { grid, .. })) => {
                if ui.button("Choose the columns…").clicked() {
                    shell.dialog = Some(Dialog::log_columns(source, grid));
                }
                failure_ui(ui, &mut self.log)
            }
            _ => {
                failure_ui(ui, &mut self.log)
                    || failure_ui(ui, &mut self.table)
                    || failure_ui(ui, &mut self.cut)
                    || failure_ui(ui, &mut self.people)
                    || failure_ui(ui, &mut self.study)
            }
        }
    }
}
