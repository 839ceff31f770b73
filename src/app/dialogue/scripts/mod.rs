//! Film scripts: all films on the map, one film's results, and its lines.

mod inputs;
mod inspector;
mod lines;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::app::shell::Shell;
use crate::app::widgets::report::{Focus, dim, failure_ui, live_ui};
use crate::app::widgets::{inputs_panel_ui, note_ui, results_ui, tabs_ui};
use crate::dialogue::references::ReferenceWords;
use crate::dialogue::scripts::collection::{Collection, Scripts, Shelf};
use crate::dialogue::scripts::film::Film;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::dialogue::scripts::report::films::Films;
use crate::dialogue::scripts::report::points::MapView;
use crate::dialogue::scripts::report::script;
use crate::jobs::{Earlier, Live, Same};
use crate::report::wording::{counted, percent, shortened};
use crate::report::{Report, Subject};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Films,
    Film,
    Lines,
}

/// With how often scripts were opened: opening a file again reads it again, if it has changed.
type Reading = (Vec<PathBuf>, usize, Earlier<Shelf>);
type Scoring = (Same<Shelf>, Arc<Scripts>, Arc<ReferenceWords>, Earlier<Collection>);
type Mapping = (Same<Collection>, Option<Arc<FilmTable>>, MapView);

#[derive(Default)]
pub struct ScriptsView {
    shelf: Live<Reading, Shelf>,
    collection: Live<Scoring, Collection>,
    films: Live<Mapping, Films>,
    film: Live<Same<Film>, Report>,
    page: Page,
    /// The script on the second and third pages; else the first.
    current: Option<Arc<str>>,
    panel: inputs::Panel,
    lines: lines::LinesView,
    character: Live<(Same<Film>, usize), Report>,
    focus: Focus,
}

impl ScriptsView {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        inputs_panel_ui(ui, |ui| {
            super::medium_ui(ui, shell);
            self.inputs_ui(ui, shell)
        });
        self.follow(shell);
        let film = self.current_film();
        self.inspector_ui(ui, shell, film.as_ref());
        results_ui(ui, |ui| {
            self.tabs_ui(ui, film.as_deref());
            if failure_ui(ui, &mut self.shelf) || failure_ui(ui, &mut self.collection) {
                return;
            }
            match (self.page, &film) {
                (Page::Film, Some(film)) => {
                    self.film.follow(
                        &shell.jobs,
                        "Describing the script",
                        Same(Arc::clone(film)),
                        |film, _| Ok(script::report(film)),
                    );
                    ui.push_id(&film.name, |ui| {
                        live_ui(ui, &mut self.film, |report| report, &mut self.focus)
                    });
                }
                (Page::Lines, Some(film)) => self.lines.ui(ui, shell, film, &mut self.focus),
                _ if self.films.latest().is_none() => _ = note_ui(ui, "Reading the scripts…"),
                _ => {
                    if self.shelf.is_slow() || self.collection.is_slow() {
                        dim(ui);
                    }
                    live_ui(ui, &mut self.films, |films| &films.report, &mut self.focus);
                }
            }
        });
    }

    fn follow(&mut self, shell: &mut Shell) {
        let project = shell.project();
        let reading = (project.scripts.files.clone(), shell.opening.scripts, self.shelf.earlier());
        self.shelf.follow(&shell.jobs, "Scripts", reading, |(files, _, earlier), progress| {
            Shelf::read(files, &earlier.get().unwrap_or_default(), progress)
        });
        let Some(shelf) = self.shelf.value().cloned() else { return };
        let (scripts, words) = (Arc::clone(&project.scripts), Arc::clone(&project.references));
        self.collection.follow(
            &shell.jobs,
            "Scripts",
            (Same(shelf), scripts, words, self.collection.earlier()),
            |(shelf, scripts, words, earlier), progress| {
                Collection::score_after(earlier.get().as_deref(), shelf, scripts, words, progress)
            },
        );
        let Some(collection) = self.collection.value().cloned() else { return };
        let inputs =
            (Same(collection), project.scripts.film_table.clone(), project.film_map.clone());
        self.films.follow(
            &shell.jobs,
            "Drawing the map",
            inputs,
            |(collection, table, view), _| Ok(Films::of(collection, table.as_deref(), view)),
        );
    }

    /// The scored scripts, for a view that sets other things beside them.
    pub fn collection(&mut self, shell: &mut Shell) -> Option<Arc<Collection>> {
        self.follow(shell);
        self.collection.value().cloned()
    }

    fn current_film(&self) -> Option<Arc<Film>> {
        let collection = self.collection.value()?;
        self.current
            .as_ref()
            .and_then(|name| collection.film(name))
            .or(collection.films.first())
            .cloned()
    }

    fn turn_to(&mut self, name: &Arc<str>, page: Page) {
        if self.current.as_ref() != Some(name) {
            // One film's results must never show under another's name.
            (self.film, self.character) = <_>::default();
        }
        (self.current, self.page, self.focus.selected) = (Some(Arc::clone(name)), page, None);
    }

    fn tabs_ui(&mut self, ui: &mut Ui, film: Option<&Film>) {
        let own = self.collection.value().map_or(0, |collection| {
            collection.films.iter().filter(|film| film.loaded.path.is_some()).count()
        });
        let mut tabs = vec![(
            Page::Films,
            "All films".to_owned(),
            if own == 0 {
                "reference map".into()
            } else {
                format!("with your {}", counted(own, "script"))
            },
        )];
        if let Some(film) = film {
            let passing = if film.is_undecided() {
                "cannot be judged".into()
            } else {
                format!("passing: {}", percent(film.test.probability))
            };
            tabs.push((Page::Film, shortened(&film.name, 28), passing));
            tabs.push((
                Page::Lines,
                "Its lines".into(),
                counted(film.references.len(), "reference"),
            ));
        }
        if tabs_ui(ui, &mut self.page, tabs) {
            self.focus.selected.take_if(|subject| {
                self.page == Page::Films || matches!(subject, Subject::Film(_) | Subject::Set(_))
            });
        }
    }
}
