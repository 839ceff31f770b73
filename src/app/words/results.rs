//! Keeps the current tool's report in step with its inputs.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::Result;
use crate::app::shell::Shell;
use crate::app::vector_sets::unavailable_ui;
use crate::app::widgets::report::{Focus, live_ui};
use crate::app::widgets::{caution_ui, note_ui};
use crate::jobs::{Live, Progress};
use crate::project::words::Tool;
use crate::report::Report;
use crate::vectors::Vectors;
use crate::words::heat::HeatMap;
use crate::words::profile::Profile;
use crate::words::{Context, analogy, compare, heat, leaning, map, profile};

#[derive(Default)]
pub struct Results {
    /// Readies the first and the second set for searching. These are jobs of their own, so that
    /// typing does not start them over.
    searches: [Live<Arc<Vectors>, ()>; 2],
    profile: Live<profile::Inputs, Profile>,
    leaning: Live<leaning::Inputs, Report>,
    map: Live<map::Inputs, Report>,
    heat: Live<heat::Inputs, HeatMap>,
    pub heat_pages: [usize; 2],
    comparison: Live<compare::Inputs, Report>,
    analogy: Live<analogy::Inputs, Report>,
}

impl Results {
    pub fn profile_report(&self) -> Option<&Report> {
        self.profile.value().map(|profile| &profile.report)
    }

    pub fn heat_page_counts(&self) -> [usize; 2] {
        self.heat.value().map_or([1, 1], |heat| heat.page_counts)
    }

    /// The current vectors and groups, once the vectors can be searched.
    pub fn searchable_context(&mut self, shell: &mut Shell) -> Option<Context> {
        let vectors = shell.vectors().filter(|vectors| self.is_searchable(shell, 0, vectors))?;
        Some(Context { vectors, groups: shell.project().groups.clone() })
    }

    fn is_searchable(&mut self, shell: &mut Shell, set: usize, vectors: &Arc<Vectors>) -> bool {
        let search = &mut self.searches[set];
        search.follow(&shell.jobs, vectors.name(), Arc::clone(vectors), |vectors, progress| {
            vectors.prepare_search(progress)
        });
        shell.reopen_if_changed(search.latest());
        search.fresh().is_some()
    }

    /// Says so while `vectors` cannot be searched.
    fn await_search_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        set: usize,
        vectors: &Arc<Vectors>,
    ) -> bool {
        let is_searchable = self.is_searchable(shell, set, vectors);
        match self.searches[set].latest() {
            _ if is_searchable => {}
            Some(Err(error)) if self.searches[set].stale_for().is_none() => {
                caution_ui(ui, &format!("{} cannot be searched yet. {error}", vectors.name()));
                if ui.button("Start again").clicked() {
                    self.searches[set].retry();
                }
            }
            _ => {
                _ = note_ui(
                    ui,
                    format!("Reading every row of {} for the first search…", vectors.name()),
                )
            }
        }
        is_searchable
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, focus: &mut Focus) {
        let project = shell.project().clone();
        let Some(vectors) = shell.vectors() else {
            return unavailable_ui(ui, shell, &project.vectors);
        };
        let queries = &project.words;
        if !matches!(queries.tool, Tool::Map | Tool::HeatMap)
            && !self.await_search_ui(ui, shell, 0, &vectors)
        {
            return;
        }
        let context = Context { vectors: Arc::clone(&vectors), groups: project.groups.clone() };
        let word = profile::Inputs {
            context: context.clone(),
            word: queries.word.clone(),
            top: queries.top,
        };
        match queries.tool {
            Tool::LookUp => {
                Page { ui, shell, focus }
                    .show(&mut self.profile, word, Profile::of, |profile| &profile.report)
            }
            Tool::Leaning => {
                let inputs = leaning::Inputs {
                    context,
                    ranks: queries.ranks,
                    top: queries.top,
                    with_group_words: queries.with_group_words,
                };
                Page { ui, shell, focus }.show(
                    &mut self.leaning,
                    inputs,
                    leaning::report,
                    |report| report,
                );
            }
            Tool::Map => match queries.axes(&project) {
                Ok(axes) => {
                    let inputs = map::Inputs {
                        context,
                        list: Arc::clone(project.list(queries.map_list)),
                        axes,
                    };
                    Page { ui, shell, focus }
                        .show(&mut self.map, inputs, map::report, |report| report);
                }
                Err(error) => caution_ui(ui, &error.to_string()),
            },
            Tool::HeatMap => {
                let inputs = heat::Inputs {
                    vectors,
                    lists: queries.heat_lists.map(|id| Arc::clone(project.list(id))),
                    pages: self.heat_pages,
                };
                Page { ui, shell, focus }
                    .show(&mut self.heat, inputs, HeatMap::of, |heat| &heat.report);
            }
            Tool::Compare => {
                let Some(source) = project.second_vectors() else {
                    return caution_ui(
                        ui,
                        "Only one set of vectors is open. Open or download another to compare the two.",
                    );
                };
                let Some(second) = shell.vectors_of(source) else {
                    return unavailable_ui(ui, shell, source);
                };
                if self.await_search_ui(ui, shell, 1, &second) {
                    Page { ui, shell, focus }.show(
                        &mut self.comparison,
                        compare::Inputs { first: word, second },
                        compare::report,
                        |report| report,
                    );
                }
            }
            Tool::Analogy => {
                let inputs = analogy::Inputs {
                    vectors,
                    words: queries.analogy.clone(),
                    allows_inputs: queries.analogy_allows_inputs,
                    top: queries.top,
                };
                Page { ui, shell, focus }.show(
                    &mut self.analogy,
                    inputs,
                    analogy::report,
                    |report| report,
                );
            }
        }
    }
}

struct Page<'a> {
    ui: &'a mut Ui,
    shell: &'a mut Shell,
    focus: &'a mut Focus,
}

impl Page<'_> {
    fn show<K, T>(
        self,
        live: &mut Live<K, T>,
        inputs: K,
        work: fn(&K, &Progress) -> Result<T>,
        report: fn(&T) -> &Report,
    ) where
        K: Clone + PartialEq + Send + 'static,
        T: Send + Sync + 'static,
    {
        live.follow(&self.shell.jobs, "Searching", inputs, work);
        self.shell.reopen_if_changed(live.latest());
        self.ui
            .push_id(self.shell.project().words.tool, |ui| live_ui(ui, live, report, self.focus));
    }
}
