//! Each workspace's results, as the window shows them, in one go.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::AtHand;
use crate::associations::checks::Checks;
use crate::associations::comparison::Comparison;
use crate::associations::report::{checks, groups};
use crate::associations::scores::Scores;
use crate::associations::survey::Survey;
use crate::associations::{Choices, cues};
use crate::concepts::Study;
use crate::concepts::building::raters::Agreement;
use crate::concepts::contrasts::Contrasts;
use crate::concepts::debiasing::{Debiased, Experiment};
use crate::concepts::measures::Measured;
use crate::concepts::measures::grid::Grid;
use crate::dialogue::messages::checking::Checklist;
use crate::dialogue::messages::report::{Material, View, accuracy};
use crate::dialogue::scripts::collection::{Collection, Shelf};
use crate::dialogue::scripts::report::films::Films;
use crate::dialogue::scripts::report::{points, script};
use crate::jobs::Progress;
use crate::project::words::Tool;
use crate::project::{Analysis, Topic};
use crate::report::manuscript::Chapter;
use crate::report::{Block, Report};
use crate::statements::accuracy::Accuracy;
use crate::statements::clusters::clusters;
use crate::statements::judge::Judge;
use crate::statements::report::{Filter, MOST_LISTED};
use crate::statements::scored::Scored;
use crate::statements::{self, Scorer};
use crate::vectors::{Source, Vectors};
use crate::words::{Context, analogy, compare, heat, leaning, map, profile};
use crate::{Error, Problem, Result, concepts};

/// More scripts than this are a corpus, and get no chapter each.
const MOST_SINGLE_SCRIPTS: usize = 5;

pub fn needs_vectors(analysis: &Analysis, topic: Topic) -> bool {
    match topic {
        Topic::Concepts | Topic::Measures | Topic::Words | Topic::Associations => true,
        Topic::Statements => matches!(analysis.statements.scorer, Scorer::Trained(_)),
        Topic::Scripts | Topic::Messages => false,
    }
}

pub struct Writer<'a> {
    pub analysis: &'a Analysis,
    /// Has every set of an analysis that [`needs_vectors`].
    pub sets: &'a HashMap<&'a Source, Result<Arc<Vectors>>>,
    pub at_hand: &'a AtHand,
    /// Whether logs go by the names of their files.
    pub with_private: bool,
    pub progress: &'a Progress,
}

/// Settings that allow no result make a chapter that says so. An unreadable file ends the report.
fn chapter(title: String, report: Result<Report>) -> Result<Chapter> {
    let report = report.or_else(|error| {
        let Error::Message(cause) = error else { return Err(error) };
        let problem =
            Problem::new(&title, cause.trim_end_matches('.'), "The report has no result for it");
        Ok(Report { problems: vec![problem], ..Report::new("There is no result.") })
    })?;
    Ok(Chapter::new(title, report))
}

fn append_under(report: &mut Report, heading: &str, part: Report) {
    report.push(Block::Heading(heading.into()));
    report.append(part);
}

impl Writer<'_> {
    pub fn chapters(&self, topic: Topic) -> Result<Vec<Chapter>> {
        let reports = match topic {
            Topic::Concepts => self.concepts()?,
            Topic::Measures => self.measures()?,
            Topic::Words => vec![(topic.name(), self.words())],
            Topic::Associations => vec![(topic.name(), self.associations())],
            Topic::Scripts => self.scripts()?,
            Topic::Messages => self.messages()?,
            Topic::Statements => vec![(topic.name(), self.statements())],
        };
        let chapters = reports.into_iter().map(|(title, report)| chapter(title, report));
        let mut chapters = chapters.collect::<Result<Vec<Chapter>>>()?;
        let (labels, reports) =
            (&self.analysis.figure_labels, chapters.iter_mut().map(|chapter| &mut chapter.report));
        match topic {
            Topic::Concepts => reports
                .zip(&self.analysis.studies)
                .for_each(|(report, study)| labels.apply(&study.title(), [report])),
            Topic::Measures => labels.apply(&self.analysis.study().title(), reports),
            _ => labels.apply("", reports),
        }
        Ok(chapters)
    }

    fn vectors(&self) -> Result<Arc<Vectors>> {
        self.sets[&self.analysis.vectors].clone()
    }

    /// The one in use first.
    fn sources(&self) -> impl Iterator<Item = &Source> {
        let Analysis { vectors, vector_sets, .. } = self.analysis;
        std::iter::once(vectors).chain(vector_sets.iter().filter(move |source| *source != vectors))
    }

    /// Those that could be opened. Fails if the one in use could not.
    fn open_sets(&self) -> Result<Vec<Arc<Vectors>>> {
        self.vectors()?;
        Ok(self.sources().filter_map(|source| self.sets[source].clone().ok()).collect())
    }

    fn concepts(&self) -> Result<Vec<(String, Result<Report>)>> {
        let sets = self.open_sets()?;
        let studies = self.analysis.studies.par_iter().map(|study| {
            let topic = study
                .paper
                .map_or(String::new(), |paper| format!(" ({})", paper.topic().to_lowercase()));
            (format!("Concepts: {}{topic}", study.title()), self.study(study, &sets))
        });
        Ok(studies.collect())
    }

    fn study(&self, study: &Study, sets: &[Arc<Vectors>]) -> Result<Report> {
        let (mut report, mut checks) =
            match self.analysis.panel(study, &sets[0], sets, self.progress) {
                Ok(panel) => (panel.study_report, panel.report),
                // Lists can be too long for the checks, and not for the study.
                Err(Error::Message(cause)) => {
                    let (vectors, groups) = (Arc::clone(&sets[0]), self.analysis.groups.clone());
                    let run = concepts::Analysis::run(
                        &concepts::Inputs { vectors, groups, study: study.clone() },
                        self.progress,
                    )?;
                    (run.findings.map(|_| run.report)?, Report::new(cause))
                }
                Err(error) => return Err(error),
            };
        // Its blocks say the same, each in its place.
        checks.write_up.results.clear();
        append_under(&mut report, "Robustness", checks);
        Ok(report)
    }

    /// The chosen measure, the grid, the further groups, each debiased set whose original is open,
    /// and the raters if there are any.
    fn measures(&self) -> Result<Vec<(String, Result<Report>)>> {
        let (analysis, progress, vectors) = (self.analysis, self.progress, self.vectors()?);
        let measured = analysis
            .measure_inputs(Arc::clone(&vectors))
            .and_then(|inputs| Measured::run(&inputs, progress));
        let grid = Grid::run(&analysis.grid_inputs(self.open_sets()?), progress);
        let contrasts = Contrasts::run(&analysis.contrast_inputs(vectors), progress);
        let mut reports = vec![
            (analysis.concepts.measure.name(), measured.map(|measured| measured.report)),
            ("Measures by vectors", grid.map(|grid| grid.report)),
            ("More groups", contrasts.map(|contrasts| contrasts.report)),
        ];
        for source in self.sources().filter(|source| source.original() != *source) {
            let is_open = analysis.vector_sets.contains(source.original());
            let original = self.sets.get(source.original()).filter(|_| is_open);
            if let (Some(Ok(original)), Ok(debiased)) = (original, &self.sets[source]) {
                reports.push((debiased.name(), self.experiment(original, debiased)));
            }
        }
        if !analysis.concepts.raters.is_empty() {
            let agreement = Agreement::run(&analysis.rater_inputs(), progress);
            reports.push(("Raters", agreement.map(|agreement| agreement.report)));
        }
        Ok(reports
            .into_iter()
            .map(|(title, report)| (format!("Measures: {title}"), report))
            .collect())
    }

    fn experiment(&self, original: &Arc<Vectors>, debiased: &Arc<Vectors>) -> Result<Report> {
        let seed = self.analysis.concepts.settings.seed;
        let both = Debiased::of(Arc::clone(original), Arc::clone(debiased), seed, self.progress)?;
        Ok(Experiment::run(&self.analysis.experiment_inputs(Arc::new(both)), self.progress)?.report)
    }

    /// The tool that is in use.
    fn words(&self) -> Result<Report> {
        let (analysis, queries, progress) = (self.analysis, &self.analysis.words, self.progress);
        let (vectors, top) = (self.vectors()?, queries.top);
        let context = Context { vectors: Arc::clone(&vectors), groups: analysis.groups.clone() };
        let word = profile::Inputs { context: context.clone(), word: queries.word.clone(), top };
        let list = |id| Arc::clone(analysis.list(id));
        match queries.tool {
            Tool::LookUp => Ok(profile::Profile::of(&word, progress)?.report),
            Tool::Leaning => {
                let inputs = leaning::Inputs {
                    context,
                    ranks: queries.ranks,
                    top,
                    with_group_words: queries.with_group_words,
                };
                leaning::report(&inputs, progress)
            }
            Tool::Map => map::report(
                &map::Inputs {
                    context,
                    list: list(queries.map_list),
                    axes: queries.axes(analysis)?,
                },
                progress,
            ),
            Tool::HeatMap => {
                let inputs =
                    heat::Inputs { vectors, lists: queries.heat_lists.map(list), pages: [0, 0] };
                Ok(heat::HeatMap::of(&inputs, progress)?.report)
            }
            Tool::Compare => {
                let second = analysis.second_vectors().and_then(|source| self.sets.get(source));
                let second = second
                    .ok_or_else(|| Error::new("Only one set of vectors is open."))?
                    .clone()?;
                compare::report(&compare::Inputs { first: word, second }, progress)
            }
            Tool::Analogy => {
                let (words, allows_inputs) =
                    (queries.analogy.clone(), queries.analogy_allows_inputs);
                analogy::report(&analogy::Inputs { vectors, words, allows_inputs, top }, progress)
            }
        }
    }

    fn associations(&self) -> Result<Report> {
        let (source, progress) = (&self.analysis.associations, self.progress);
        let survey = match &self.at_hand.survey {
            Some((read, survey)) if read == source => Arc::clone(survey),
            _ => Arc::new(Survey::open(source, progress)?),
        };
        let compare = |vectors: &Arc<Vectors>, choices: &Choices| {
            Comparison::of(&Arc::new(Scores::of(&survey, vectors, progress)?), choices)
        };
        let sets = self.open_sets()?;
        let comparison = compare(&sets[0], &self.analysis.association_choices)?;
        let mut report = groups::report(&comparison);
        report.append(groups::permutation_report(&comparison, &comparison.permutations(progress)?));
        append_under(
            &mut report,
            "Checks",
            checks::report(&comparison, &Checks::of(&comparison, progress)?),
        );
        if sets.len() > 1 {
            let choices = comparison.same_choices();
            let own = (sets[0].name().to_owned(), Comparison::of(&comparison.scores, &choices));
            let others = sets[1..]
                .iter()
                .map(|vectors| (vectors.name().to_owned(), compare(vectors, &choices)));
            report.append(checks::sets_report(
                &comparison,
                &std::iter::once(own).chain(others).collect::<Vec<_>>(),
            ));
        }
        append_under(
            &mut report,
            "Cues",
            checks::cues_report(&comparison, &cues::tests(&comparison, progress)?, usize::MAX),
        );
        Ok(report)
    }

    fn collection(&self) -> Result<Collection> {
        let scripts = &self.analysis.scripts;
        let shelf = Shelf::read(
            &scripts.files,
            &self.at_hand.shelf.clone().unwrap_or_default(),
            self.progress,
        )?;
        let collection =
            Collection::score(&shelf, scripts, &self.analysis.references, self.progress)?;
        // A file that is there but is no script is left out with a note, as in the window.
        if let Some((_, error)) =
            collection.unread.iter().find(|(path, _)| collection.films.is_empty() || !path.exists())
        {
            return Err(error.clone());
        }
        Ok(collection)
    }

    fn scripts(&self) -> Result<Vec<(String, Result<Report>)>> {
        let (scripts, collection) = (&self.analysis.scripts, self.collection()?);
        let all =
            Films::of(&collection, scripts.film_table.as_deref(), &self.analysis.film_map).report;
        let singles =
            collection.films.iter().filter(|_| collection.films.len() <= MOST_SINGLE_SCRIPTS).map(
                |film| {
                    // The chapter on all films has its data.
                    (
                        format!("Scripts: {}", film.name),
                        Ok(Report { data: Vec::new(), ..script::report(film) }),
                    )
                },
            );
        Ok(std::iter::once(("Scripts: all films".into(), Ok(all))).chain(singles).collect())
    }

    fn messages(&self) -> Result<Vec<(String, Result<Report>)>> {
        let Analysis { messages: setup, scripts, references, .. } = self.analysis;
        let tables = &setup.tables()?;
        let names = if self.with_private { setup.names() } else { setup.numbered_names() };
        let studies = setup.studies_named(names, references, &self.at_hand.logs, self.progress)?;
        let table = scripts.film_table.as_deref();
        let films = match scripts.files.is_empty() {
            true => points::reference(table),
            false => points::all(&self.collection()?, table),
        };
        let report = |log: usize| {
            let (study, entry, view) =
                (&studies[log], &setup.logs[log], View { log, ..View::default() });
            let material = Material {
                studies: &studies,
                view: &view,
                tables,
                films: &films,
                film_table: table,
                seed: setup.seed,
            };
            let mut report = material.whole(true).report;
            for study in
                studies.iter().filter(|study| !self.with_private && !study.log().is_sample())
            {
                let of_its_files = report
                    .problems
                    .iter_mut()
                    .filter(|problem| study.log().problems.contains(problem));
                of_its_files
                    .for_each(|problem| problem.source = format!("A file of {}", study.name));
            }
            if !entry.verdicts.is_empty() {
                let checklist = Checklist::draw(study, &entry.salt, setup.seed, self.progress)?;
                append_under(
                    &mut report,
                    "Accuracy",
                    accuracy(study, &checklist, &entry.verdicts).report,
                );
            }
            Ok(report)
        };
        Ok((0..studies.len())
            .map(|log| (format!("Messages: {}", studies[log].name), report(log)))
            .collect())
    }

    fn statements(&self) -> Result<Report> {
        let (desk, progress) = (&self.analysis.statements, self.progress);
        let corpus = Arc::new(statements::read::read(&desk.source, progress)?);
        let sets = if needs_vectors(self.analysis, Topic::Statements) {
            self.open_sets()?
        } else {
            Vec::new()
        };
        let judge = Judge::of(
            &desk.scorer,
            &self.analysis.labels,
            &sets,
            Arc::clone(&self.at_hand.memory),
            progress,
        )?;
        let (scored, threshold) =
            (Scored::of(&corpus, &Arc::new(judge), progress)?, desk.threshold());
        let twins = scored.twins(progress)?;
        let mut report = statements::report::listing(
            &scored,
            Some(&twins),
            threshold,
            &Filter::default(),
            MOST_LISTED,
        );
        if let Some(accuracy) = Accuracy::of(&scored) {
            append_under(
                &mut report,
                "Accuracy",
                statements::report::accuracy::report(&scored, Some(&accuracy), threshold),
            );
        }
        let kinds = statements::report::kinds::report(
            &scored,
            threshold,
            &clusters(&scored, threshold, progress)?,
        );
        append_under(&mut report, "Kinds", kinds);
        Ok(report)
    }
}
