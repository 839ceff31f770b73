//! How far raters agree, and the labels on which they do.

mod report;
mod scale;

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::scale::{remove_strays, scale_of, tabulate};
use super::ratings::Rater;
use crate::jobs::Progress;
use crate::lists::{Entry, WordList};
use crate::report::Report;
use crate::report::wording::{counted, rounded, some_of};
use crate::stats::agreement::{Intraclass, fleiss_kappa, intraclass};
use crate::stats::mean;
use crate::{Error, Problem, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// More than half of the raters give a label. Otherwise it takes all, as in the paper.
    pub by_majority: bool,
    /// Of a scale of numbers. By default, that of the scale which the ratings suggest.
    pub midpoint: Option<f64>,
    /// The numbers run from the first group to the second. Otherwise they rate a word's fit.
    pub is_bipolar: bool,
}

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub raters: Arc<Vec<Rater>>,
    pub groups: [String; 2],
    pub rules: Rules,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rated {
    pub word: Arc<str>,
    /// Labels count as −1 for the first group, 0 for neither and 1 for the second.
    pub mean: f64,
    pub ratings: usize,
    pub label: Option<String>,
    /// Its mean fit is below the midpoint.
    pub is_poor: bool,
}

#[derive(Serialize)]
pub struct Agreement {
    pub raters: usize,
    /// The words that every rater rated.
    pub complete: usize,
    pub icc: Option<[Intraclass; 6]>,
    /// Where the ratings are labels.
    pub kappa: Option<f64>,
    /// Where they are numbers.
    pub midpoint: Option<f64>,
    pub words: Vec<Rated>,
    /// Whether the ratings give labels, rather than fits.
    #[serde(skip)]
    pub gives_labels: bool,
    #[serde(skip)]
    pub report: Report,
}

impl Agreement {
    pub fn run(inputs: &Inputs, _: &Progress) -> Result<Self> {
        let Inputs { raters, groups, rules } = inputs;
        if raters.len() < 2 {
            return Err(Error::new(
                "Agreement needs two raters or more. Open the other raters' sheets too.",
            ));
        }
        let mut problems = Vec::new();
        let (words, mut table, are_numbers) = tabulate(inputs, &mut problems)?;
        let strays = remove_strays(&mut table, rules.midpoint);
        if !strays.is_empty() {
            let stray = |&((word, rater), value): &((usize, usize), f64)| {
                format!("{} for {} by {}", rounded(value), words[word], numbered(rater))
            };
            let some = some_of(&strays.iter().map(stray).collect::<Vec<String>>());
            problems.push(Problem::new(
                "The ratings",
                format!("{} far off the scale ({some})", counted(strays.len(), "rating")),
                "Taken for no answer. If the scale does go so far, set its midpoint",
            ));
        }
        if table.iter().all(|value| value.is_nan()) {
            return Err(Error::new("Every rating is a code for no answer."));
        }
        let scale = scale_of(&table);
        let midpoint = are_numbers.then(|| rules.midpoint.unwrap_or(mean(&scale)));
        let (gives_labels, neutral) = (!are_numbers || rules.is_bipolar, midpoint.unwrap_or(0.0));
        let needed = if rules.by_majority { raters.len() / 2 + 1 } else { raters.len() };
        let rated = words.into_iter().zip(table.outer_iter()).map(|(word, row)| {
            let values: Vec<f64> = row.iter().copied().filter(|value| !value.is_nan()).collect();
            let agree = |&(_, sign): &(&String, f64)| {
                values.iter().filter(|&&value| sign * (value - neutral) > 0.0).count() >= needed
            };
            let label = groups
                .iter()
                .zip([-1.0, 1.0])
                .find(agree)
                .filter(|_| gives_labels)
                .map(|(name, _)| name.clone());
            let mean = mean(&values);
            Rated {
                word,
                mean,
                ratings: values.len(),
                label,
                is_poor: !gives_labels && mean < neutral,
            }
        });
        let mut words: Vec<Rated> = rated.collect();
        let (complete, partial): (Vec<usize>, Vec<usize>) =
            (0..words.len()).partition(|&word| words[word].ratings == raters.len());
        if !partial.is_empty() {
            let some: Vec<&str> = partial.iter().map(|&word| &*words[word].word).collect();
            let cause = format!(
                "{} not rated by everyone ({})",
                counted(some.len(), "word"),
                some_of(&some)
            );
            problems.push(Problem::new(
                "The ratings",
                cause,
                "Left out of the agreement; a missing rating counts against a label",
            ));
        }
        words.retain(|rated| rated.ratings > 0);
        let full = table.select(ndarray::Axis(0), &complete);
        let mut agreement = Self {
            raters: raters.len(),
            complete: complete.len(),
            icc: intraclass(&full),
            kappa: fleiss_kappa(&full).filter(|_| !are_numbers),
            midpoint,
            words,
            gives_labels,
            report: Report::default(),
        };
        agreement.report = Report { problems, ..agreement.make_report(inputs, scale) };
        Ok(agreement)
    }

    /// Gives the rated words of `list` their labels, or switches off those that fit badly.
    pub fn apply_to(&self, list: &mut WordList) {
        let rated: HashMap<String, &Rated> =
            self.words.iter().map(|rated| (rated.word.to_lowercase(), rated)).collect();
        for entry in &mut list.entries {
            match rated.get(&entry.word.to_lowercase()) {
                Some(rated) if self.gives_labels => entry.label.clone_from(&rated.label),
                Some(rated) => entry.off |= rated.is_poor,
                None => {}
            }
        }
    }

    pub fn to_list(&self, name: &str) -> WordList {
        let mut list =
            WordList::new(name, self.words.iter().map(|rated| Entry::new(&*rated.word)).collect());
        self.apply_to(&mut list);
        list
    }
}

/// Problems are exported, and so call a rater by her place in the table of raters.
fn numbered(rater: usize) -> String {
    format!("rater no. {}", rater + 1)
}
