//! Logs of messages: a page for each question, and the dialogues behind every score.

mod checking;
mod inputs;
mod inspector;
mod people;
mod steps;
mod transcript;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;

use self::steps::Steps;
use super::scripts::ScriptsView;
use crate::app::shell::Shell;
use crate::app::widgets::report::{Focus, dim, live_ui};
use crate::app::widgets::{inputs_panel_ui, note_ui, results_ui, tabs_ui};
use crate::dialogue::messages::report::{Material, Page, Sheet, View};
use crate::dialogue::messages::{Study, Tables, gap};
use crate::dialogue::scripts::collection::Collection;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::dialogue::scripts::report::points;
use crate::jobs::{Live, Progress, Same};

/// The last is the check of references, which is a task and no report.
const TABS: [(Option<Page>, &str, &str); 7] = [
    (Some(Page::Scores), "Scores", "B, X, I"),
    (Some(Page::Silences), "Silences", "cut-off"),
    (Some(Page::Groups), "Groups", "profiles"),
    (Some(Page::States), "States", "maps"),
    (Some(Page::Films), "Films", "sharers"),
    (Some(Page::Network), "Network", "partners"),
    (None, "Check", "by eye"),
];

#[derive(Default)]
pub struct MessagesView {
    /// One for each of the project's logs.
    steps: Vec<Steps>,
    /// A place in [`TABS`].
    tab: usize,
    sheets: [Live<Paging, Sheet>; TABS.len()],
    view: View,
    /// The log to which `view` and the selection belong.
    viewed: Option<PathBuf>,
    inputs: inputs::Inputs,
    people: people::PeopleList,
    browser: inspector::Browser,
    checking: checking::Checking,
    focus: Focus,
}

#[derive(Clone, PartialEq)]
struct Paging {
    page: Page,
    studies: Vec<Same<Study>>,
    view: View,
    tables: [Option<PathBuf>; 2],
    openings: usize,
    scripts: Option<(Same<Collection>, Option<Arc<FilmTable>>)>,
    seed: u64,
}

impl Paging {
    fn sheet(&self, _: &Progress) -> crate::Result<Sheet> {
        let studies: Vec<Arc<Study>> =
            self.studies.iter().map(|study| Arc::clone(&study.0)).collect();
        let film_table = self.scripts.as_ref().and_then(|(_, table)| table.as_deref());
        let films = self
            .scripts
            .as_ref()
            .map(|(collection, _)| points::all(collection, film_table))
            .unwrap_or_default();
        // A damaged table spoils only the page that needs it.
        let [shares, states] = &self.tables;
        let tables = Tables::read(
            shares.as_deref().filter(|_| self.page == Page::Films),
            states.as_deref().filter(|_| self.page == Page::States),
        )?;
        let material = Material {
            studies: &studies,
            view: &self.view,
            tables: &tables,
            films: &films,
            film_table,
            seed: self.seed,
        };
        Ok(material.page(self.page))
    }
}

impl MessagesView {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, scripts: &mut ScriptsView) {
        self.follow(shell);
        inputs_panel_ui(ui, |ui| {
            super::medium_ui(ui, shell);
            self.inputs_ui(ui, shell);
        });
        // The inputs may have closed a log.
        self.follow(shell);
        self.inspector_ui(ui, shell);
        results_ui(ui, |ui| {
            self.tabs_ui(ui);
            let log = shell.dialogue.log;
            if self.steps[log].failure_ui(ui, shell, log) {
                return;
            }
            let Some(study) = self.study(shell) else {
                note_ui(ui, "Reading the log…");
                return;
            };
            if self.steps.iter().any(Steps::is_slow) {
                dim(ui);
            }
            match self.page() {
                Some(page) => self.page_ui(ui, shell, scripts, page),
                None => self.checking.ui(ui, shell, &study, &mut self.focus),
            }
        });
        if let Some(log_seconds) = self.focus.slid_to.take() {
            let gap = gap::tidy(10_f64.powf(log_seconds));
            shell.document.adjust("moving the cut-off", |project| {
                Arc::make_mut(&mut project.messages).gap = gap
            });
        }
    }

    fn page(&self) -> Option<Page> {
        TABS[self.tab].0
    }

    fn turn_to(&mut self, page: Page) {
        self.tab = TABS.iter().position(|tab| tab.0 == Some(page)).unwrap_or(0);
    }

    fn study(&self, shell: &Shell) -> Option<Arc<Study>> {
        self.steps.get(shell.dialogue.log)?.study().cloned()
    }

    fn follow(&mut self, shell: &mut Shell) {
        let setup = Arc::clone(&shell.project().messages);
        let mut earlier = std::mem::take(&mut self.steps);
        shell.at_hand.logs.clear();
        for (entry, name) in setup.logs.iter().zip(setup.names()) {
            let known = earlier.iter().position(|steps| steps.path == entry.source.path);
            let mut steps = known
                .map_or_else(|| Steps::of(entry.source.path.clone()), |at| earlier.swap_remove(at));
            steps.follow(shell, &setup, entry, name);
            self.steps.push(steps);
        }
        shell.dialogue.log = shell.dialogue.log.min(setup.logs.len() - 1);
        let path = &self.steps[shell.dialogue.log].path;
        if self.viewed != *path {
            // One log's results must never show under another's name.
            self.viewed.clone_from(path);
            (self.sheets, self.view, self.people, self.browser, self.checking) = <_>::default();
            self.focus.selected = None;
        }
    }

    /// The logs that have a result, and the place of the current one among them.
    fn studies(&self, shell: &Shell) -> (Vec<Same<Study>>, usize) {
        let studies = self.steps.iter().filter_map(Steps::study).cloned().map(Same).collect();
        (studies, self.steps[..shell.dialogue.log].iter().filter_map(Steps::study).count())
    }

    fn page_ui(&mut self, ui: &mut Ui, shell: &mut Shell, scripts: &mut ScriptsView, page: Page) {
        let collection = if page == Page::Films { scripts.collection(shell) } else { None };
        if page == Page::Films && collection.is_none() {
            note_ui(ui, "Reading the scripts…");
            return;
        }
        let (project, (studies, log)) = (shell.project(), self.studies(shell));
        let paging = Paging {
            page,
            studies,
            view: View { log, ..self.view.clone() },
            tables: [project.messages.shares.clone(), project.messages.states.clone()],
            openings: shell.opening.log_tables,
            scripts: collection
                .map(|collection| (Same(collection), project.scripts.film_table.clone())),
            seed: project.messages.seed,
        };
        let sheet = &mut self.sheets[self.tab];
        sheet.follow(&shell.jobs, TABS[self.tab].1, paging, Paging::sheet);
        ui.push_id(self.tab, |ui| live_ui(ui, sheet, |sheet| &sheet.report, &mut self.focus));
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        let tabs =
            TABS.into_iter().enumerate().map(|(tab, (_, title, detail))| (tab, title, detail));
        if tabs_ui(ui, &mut self.tab, tabs) {
            self.focus.selected = None;
        }
    }
}
