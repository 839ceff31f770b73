//! Every measure on every set of vectors.

mod report;

use std::collections::HashSet;
use std::sync::Arc;

use super::facts::Facts;
use super::query::{Material, Query};
use super::{Lists, Measure, Outcome, Settings};
use crate::jobs::Progress;
use crate::lists::WordList;
use crate::lists::resolve::Resolved;
use crate::report::table::Column;
use crate::report::wording::{counted, some_of};
use crate::report::{Report, Set};
use crate::stats::resampling::Bounded;
use crate::vectors::Vectors;
use crate::{Error, Problem, Result};

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub sets: Vec<Arc<Vectors>>,
    pub material: Material,
    pub facts: Arc<Facts>,
    pub settings: Settings,
    /// A word that one set lacks is left out in all.
    pub shared_words: bool,
}

pub struct Grid {
    /// In the order of their years, where their names have any.
    pub sets: Vec<Arc<Vectors>>,
    pub rows: Vec<(Measure, Vec<Result<Bounded>>)>,
    pub report: Report,
}

/// The year in a set's name, as in `1950.vec` or `coha-1950s.bin`.
fn year_among(set: &Vectors, sets: &[Arc<Vectors>]) -> Option<u16> {
    let numbers = set.name_among(sets).split(|c: char| !c.is_ascii_digit());
    let mut years =
        numbers.filter_map(|digits| digits.parse().ok()).filter(|year| (1400..2100).contains(year));
    years.next().filter(|_| set.projection().is_none())
}

impl Grid {
    pub fn name<'a>(&self, set: &'a Vectors) -> &'a str {
        set.name_among(&self.sets)
    }

    pub fn year(&self, set: &Vectors) -> Option<u16> {
        year_among(set, &self.sets)
    }

    fn cell_title(&self, measure: Measure, set: &Vectors) -> String {
        format!("{} on {}", measure.name(), self.name(set))
    }

    pub fn run(inputs: &Inputs, progress: &Progress) -> Result<Self> {
        let mut sets = inputs.sets.clone();
        if sets.is_empty() {
            return Err(Error::new("Choose at least one set of vectors."));
        }
        sets.sort_by_key(|set| year_among(set, &inputs.sets).unwrap_or(u16::MAX));
        let mut grid = Self { sets, rows: Vec::new(), report: Report::default() };
        let is_study = matches!(inputs.material, Material::Study { .. });
        // The share of women says nothing of a test's own poles.
        let applies = |measure: &Measure| {
            *measure != Measure::Wefat || is_study || *inputs.facts != Facts::default()
        };
        for measure in Measure::ALL.into_iter().filter(applies) {
            if let Ok(query) = inputs.material.query(measure, &inputs.facts) {
                let cells = grid.row(query, inputs, progress)?;
                grid.rows.push((measure, cells));
            }
        }
        if grid.rows.iter().flat_map(|(_, cells)| cells).all(Result::is_err) {
            grid.rows[0].1[0].clone()?;
        }
        grid.describe(inputs);
        Ok(grid)
    }

    fn row(
        &mut self,
        mut query: Query,
        inputs: &Inputs,
        progress: &Progress,
    ) -> Result<Vec<Result<Bounded>>> {
        let resolve = |query: &Query| {
            self.sets
                .iter()
                .map(|set| Lists::resolve(query, set, progress))
                .collect::<Result<Vec<_>>>()
        };
        let mut resolved = resolve(&query)?;
        // A set in another language must not take the others' words away.
        let lacks_much = |lists: &Lists| {
            resolved.iter().any(|other| Resolved::are_sparse(lists.all(), other.all()))
        };
        let is_sparse: Vec<bool> = resolved.iter().map(lacks_much).collect();
        let mut problems = Vec::new();
        if inputs.shared_words {
            let usable = resolved.iter().zip(&is_sparse).filter(|(_, is_sparse)| !**is_sparse);
            let lacking: HashSet<String> =
                usable.flat_map(|(lists, _)| lists.missing()).map(String::from).collect();
            for list in query.targets.iter_mut().chain(&mut query.poles) {
                problems.extend(switch_off(Arc::make_mut(list), &lacking));
            }
            resolved = resolve(&query)?;
        }
        let mut cells = Vec::new();
        for ((lists, set), is_sparse) in resolved.into_iter().zip(&self.sets).zip(is_sparse) {
            let outcome = match is_sparse {
                true => Err(Error::new("It has fewer than half of a list's words.")),
                false => Outcome::on(lists, &query, inputs.settings, progress),
            };
            progress.check()?;
            problems.extend(outcome.iter().flat_map(|outcome| outcome.problems(set)).map(
                |problem| match inputs.shared_words || problem.source == set.name() {
                    true => problem,
                    false => Problem {
                        source: format!("{} in {}", problem.source, self.name(set)),
                        ..problem
                    },
                },
            ));
            problems.extend(outcome.as_ref().err().map(|error| {
                Problem::new(
                    self.name(set),
                    error.to_string().trim_end_matches('.'),
                    "Its cell is empty",
                )
            }));
            if let Ok(Outcome { lists, scores, .. }) = &outcome {
                let members = lists
                    .items()
                    .map(|(_, item)| Arc::clone(&item.word))
                    .zip(scores.iter().copied());
                let column = Column::number("Score", query.measure.entry().score);
                self.report.add_set(Set::of_words(
                    &self.cell_title(query.measure, set),
                    column,
                    members.collect(),
                ));
            }
            cells.push(outcome.map(|outcome| outcome.estimate));
        }
        for problem in problems {
            if !self.report.problems.contains(&problem) {
                self.report.problems.push(problem);
            }
        }
        Ok(cells)
    }
}

fn switch_off(list: &mut WordList, lacking: &HashSet<String>) -> Option<Problem> {
    let mut words = Vec::new();
    for entry in list.entries.iter_mut().filter(|entry| !entry.off && lacking.contains(&entry.word))
    {
        entry.off = true;
        words.push(entry.word.clone());
    }
    let cause = format!("{} not in every set ({})", counted(words.len(), "word"), some_of(&words));
    (!words.is_empty()).then(|| Problem::new(&list.name, cause, "Left out"))
}
