//! Independence by US state, and what it goes with.

use std::path::Path;

use serde::Serialize;

use super::Study;
use super::people::STATE;
use super::places::{self, FIGURES, STATES};
use super::scoring::Scores;
use crate::dialogue::Gender;
use crate::dialogue::scores::Score;
use crate::files::file_name;
use crate::report::wording::some_of;
use crate::stats::correlation::Correlation;
use crate::stats::normality::ShapiroWilk;
use crate::table::{self, Row, Sheet};
use crate::{Error, Problem, Result};

/// As in the paper, a state's score counts from so many dialogues on.
pub const LEAST_DIALOGUES: usize = 50;
const MOST_OWN_VARIABLES: usize = 30;
const KEY: &[&str] = &["state", "statename", "statecode", "usstate", "geographicareaname"];

/// A figure for each of [`STATES`].
#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub values: Vec<Option<f64>>,
}

#[derive(Serialize)]
pub struct Relation {
    pub score: String,
    pub variable: String,
    pub pearson: Correlation,
    pub spearman: Option<Correlation>,
    /// With each other variable held constant in turn.
    pub partial: Vec<(String, Correlation)>,
}

pub struct Regional {
    /// For each of [`STATES`].
    pub scores: Vec<Option<Scores>>,
    /// I_F, I_M and their difference.
    pub outcomes: [Variable; 3],
    pub variables: Vec<Variable>,
}

impl Variable {
    /// The values of the states that have all of them.
    pub fn complete<const N: usize>(variables: [&Self; N]) -> [Vec<f64>; N] {
        let states = || {
            (0..STATES.len()).filter(|&state| variables.iter().all(|it| it.values[state].is_some()))
        };
        variables.map(|variable| states().filter_map(|state| variable.values[state]).collect())
    }
}

impl Regional {
    pub fn of(study: &Study, own: &[Variable]) -> Self {
        let mut scores = vec![None; STATES.len()];
        if let Some(grouping) = study.people.grouping(STATE) {
            for (group, found) in study.by_group(grouping) {
                places::state(&grouping.groups[group])
                    .into_iter()
                    .for_each(|state| scores[state] = Some(found.clone()));
            }
        }
        let [women, men] = Gender::SCORED.map(Score::Independence).map(|score| {
            let value = |scores: &Option<Scores>| {
                scores
                    .as_ref()
                    .map(|scores| scores[score])
                    .filter(|it| it.share.whole >= LEAST_DIALOGUES)?
                    .value
            };
            Variable { name: score.symbol().into(), values: scores.iter().map(value).collect() }
        });
        let differences =
            women.values.iter().zip(&men.values).map(|(women, men)| Some((*men)? - (*women)?));
        let asymmetry = Variable { name: "I_M − I_F".into(), values: differences.collect() };
        let built_in = |(at, name): (usize, &&str)| Variable {
            name: (*name).into(),
            values: STATES.iter().map(|state| Some(state.figures[at])).collect(),
        };
        let mut variables: Vec<Variable> = FIGURES.iter().enumerate().map(built_in).collect();
        for mut variable in own.iter().cloned() {
            if variables.iter().any(|other| other.name == variable.name) {
                variable.name += " (yours)";
            }
            variables.push(variable);
        }
        Self { scores, outcomes: [women, men, asymmetry], variables }
    }

    pub fn relations(&self) -> Vec<Relation> {
        let relation = |(place, variable): (usize, &Variable)| {
            let outcome = &self.outcomes[place];
            // As in the paper, the other gender's score is held constant too.
            let other_score = (place < 2).then(|| &self.outcomes[1 - place]);
            let held =
                self.variables.iter().filter(|held| held.name != variable.name).chain(other_score);
            let partial = held.filter_map(|held| {
                let [x, y, z] = Variable::complete([variable, outcome, held]);
                Some((held.name.clone(), Correlation::partial(&x, &y, &z)?))
            });
            let [x, y] = Variable::complete([variable, outcome]);
            Some(Relation {
                score: outcome.name.clone(),
                variable: variable.name.clone(),
                pearson: Correlation::pearson(&x, &y)?,
                spearman: Correlation::spearman(&x, &y),
                partial: partial.collect(),
            })
        };
        (0..self.outcomes.len())
            .flat_map(|place| self.variables.iter().map(move |variable| (place, variable)))
            .filter_map(relation)
            .collect()
    }

    /// Of each score and variable, over the states that have a score.
    pub fn normality(&self) -> Vec<(&str, usize, ShapiroWilk)> {
        let is_scored =
            |state: &usize| self.outcomes.iter().any(|outcome| outcome.values[*state].is_some());
        let tested = self.outcomes.iter().chain(&self.variables).filter_map(|variable| {
            let values: Vec<f64> = (0..STATES.len())
                .filter(is_scored)
                .filter_map(|state| variable.values[state])
                .collect();
            Some((variable.name.as_str(), values.len(), ShapiroWilk::of(&values)?))
        });
        tested.collect()
    }
}

pub fn is_header(row: &Row) -> bool {
    row.column(None, KEY).is_some() && row.filled().count() > 1
}

/// The columns of numbers in the user's table.
pub fn read(path: &Path, problems: &mut Vec<Problem>) -> Result<Vec<Variable>> {
    let sheet = Sheet::read(path, is_header, "a column “state” and at least one of numbers")?;
    let (key, name) = (sheet.header.column(None, KEY).unwrap_or(0), file_name(path));
    let (mut rows, mut strangers) = (vec![None; STATES.len()], Vec::new());
    for row in &sheet.rows {
        match places::state(row.cell(key)) {
            None => strangers.push(row.cell(key)),
            Some(state) if rows[state].replace(row).is_some() => {
                return Err(Error::new(format!(
                    "line {} has {} a second time. Keep one row for each state.",
                    row.line, STATES[state].name
                ))
                .in_file(path));
            }
            Some(_) => {}
        }
    }
    let (mut variables, mut texts) = (Vec::new(), Vec::new());
    for (column, title) in sheet
        .header
        .cells
        .iter()
        .enumerate()
        .filter(|&(column, title)| column != key && !title.is_empty())
    {
        match table::numbers(rows.iter().map(|row| row.map_or("", |row: &Row| row.cell(column)))) {
            Some(values) if variables.len() < MOST_OWN_VARIABLES => {
                variables.push(Variable { name: title.clone(), values })
            }
            _ => texts.push(title),
        }
    }
    if variables.is_empty() {
        return Err(
            Error::new("the table has no column of numbers beside US states.").in_file(path)
        );
    }
    problems.extend((!strangers.is_empty()).then(|| {
        Problem::new(&name, format!("these are no US states: {}", some_of(&strangers)), "Left out")
    }));
    problems.extend((!texts.is_empty()).then(|| {
        Problem::new(
            &name,
            format!(
                "these columns are not all numbers, or come after the thirtieth: {}",
                some_of(&texts)
            ),
            "Left out",
        )
    }));
    Ok(variables)
}
