//! How far raters agree, and the labels on which they do.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::ratings::Rater;
use crate::concepts::tables::dataset;
use crate::concepts::works::SHROUT;
use crate::jobs::Progress;
use crate::lists::labels::Meaning;
use crate::lists::{Entry, WordList};
use crate::report::charts::word_bands;
use crate::report::figure::Tone;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{bounded, count, counted, rounded, some_of};
use crate::report::{Block, Report};
use crate::stats::agreement::{Intraclass, fleiss_kappa, intraclass};
use crate::stats::mean;
use crate::table::numbers;
use crate::{Error, Problem, Result};

const MISSING: [&str; 9] = ["na", "n/a", "#n/a", "nan", "null", "-", "–", ".", "?"];
const MOST_CELLS: usize = 5_000_000;
const FORMS: [&str; 6] = [
    "One rater, one-way",
    "One rater, agreement",
    "One rater, consistency",
    "Mean of raters, one-way",
    "Mean of raters, agreement",
    "Mean of raters, consistency",
];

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

    fn make_report(&self, Inputs { raters, groups, rules }: &Inputs, ends: [f64; 2]) -> Report {
        let agreement = match &self.icc {
            Some([_, single, _, _, average, _]) => {
                // The bands of Koo and Li (2016).
                let level = match single.icc {
                    ..0.5 => "poor",
                    ..0.75 => "moderate",
                    ..0.9 => "good",
                    _ => "excellent",
                };
                let ci = single.ci.map_or(String::new(), |ci| {
                    format!(
                        ", 95% CI {}",
                        format_args!("[{}, {}]", bounded(ci[0], 2), bounded(ci[1], 2))
                    )
                });
                let of_mean = match single.icc > 0.0 {
                    true => format!(", and {} for their mean", bounded(average.icc, 2)),
                    false => String::new(),
                };
                format!(
                    "Agreement among the {} is {level}: ICC = {}{ci}{of_mean}.",
                    counted(self.raters, "rater"),
                    bounded(single.icc, 2)
                )
            }
            None => {
                "The intraclass correlation needs two words that everyone rated, and that differ."
                    .into()
            }
        };
        let with = |name: &String| {
            count(self.words.iter().filter(|rated| rated.label.as_ref() == Some(name)).count())
        };
        let (all, midpoint) =
            (counted(self.words.len(), "word"), rounded(self.midpoint.unwrap_or(0.0)));
        let outcome = match self.gives_labels {
            true => format!(
                "Of {all}, {} call {} stereotypical of {} and {} of {}.",
                if rules.by_majority { "most raters" } else { "all raters" },
                with(&groups[0]),
                groups[0],
                with(&groups[1]),
                groups[1]
            ),
            false => {
                let poor: Vec<&str> = self
                    .words
                    .iter()
                    .filter(|rated| rated.is_poor)
                    .map(|rated| &*rated.word)
                    .collect();
                let low = format!("a mean fit below the midpoint of {midpoint}");
                match poor.len() {
                    0 => format!("Of {all}, none has {low}."),
                    1 => format!("Of {all}, one has {low}: {}.", poor[0]),
                    many => format!("Of {all}, {} have {low}: {}.", count(many), some_of(&poor)),
                }
            }
        };
        let mut report = Report::new(&agreement);
        report.push(Block::Sentence(outcome.clone()));
        let scale = match (self.midpoint, rules.midpoint) {
            (None, _) => format!(
                "Labels count as −1 for {}, 0 for neither and 1 for {}.",
                groups[0], groups[1]
            ),
            (_, Some(_)) => format!("The scale's midpoint is {midpoint}."),
            (_, None) => format!(
                "The scale was taken to run from {} to {}, with its midpoint at {midpoint}.",
                rounded(ends[0]),
                rounded(ends[1])
            ),
        };

        let kappa = self
            .kappa
            .map_or(String::new(), |kappa| format!(" Fleiss's kappa is {}.", bounded(kappa, 2)));
        let passed_over: BTreeSet<&String> =
            raters.iter().flat_map(|rater| &rater.passed_over).collect();
        let passed_over = match passed_over.is_empty() {
            true => String::new(),
            false => format!(
                "Not taken for ratings: {}. ",
                some_of(&Vec::from_iter(passed_over)).trim_end_matches('.')
            ),
        };
        report.push(Block::Note(format!("{passed_over}{scale}{kappa}")));
        let band = |name: &str, tone: Tone, test: &dyn Fn(&Rated) -> bool| {
            let members = self
                .words
                .iter()
                .filter(|rated| test(rated))
                .map(|rated| (Arc::clone(&rated.word), rated.mean));
            (name.to_owned(), tone, members.collect::<Vec<_>>())
        };
        let labelled = |group: usize| {
            band(&groups[group], Tone::Group(group), &|rated| {
                rated.label.as_ref() == Some(&groups[group])
            })
        };
        let rest =
            band(if self.gives_labels { "no label" } else { "words" }, Tone::Neutral, &|rated| {
                rated.label.is_none()
            });
        let bands: Vec<_> = [labelled(0), rest, labelled(1)]
            .into_iter()
            .filter(|band| !band.2.is_empty())
            .collect();
        report.push(Block::Figures(vec![word_bands(
            "The ratings",
            "Each dot is a word, at its mean rating.",
            "Mean rating",
            &bands,
        )]));
        report
            .blocks
            .extend(self.icc.as_ref().map(|forms| Block::Tables(vec![self.icc_table(forms)])));
        report.push_table(raters_table(raters));
        report.push(Block::Problems);
        let words = self.words_table();
        report.data.push(dataset("ratings", "One row for each rated word", &words));
        report.push_table(words);
        let method = format!(
            "{} rated {all}. We computed the two-way random-effects intraclass correlation for absolute agreement \
             ({}) on the {} that all rated. {scale}",
            counted(self.raters, "rater"),
            report.write_up.cite(&SHROUT),
            count(self.complete)
        );
        report.write_up.methods.push(method);
        report.write_up.results.extend([agreement, outcome]);
        report
    }

    fn icc_table(&self, forms: &[Intraclass; 6]) -> Table {
        let rows = forms.iter().zip(FORMS).map(|(form, meaning)| {
            let icc = if form.icc.is_finite() { Cell::Decimal(form.icc, 3) } else { Cell::Empty };
            let ci = form
                .ci
                .filter(|ci| ci[0].is_finite())
                .map_or(Cell::Empty, |ci| Cell::Interval(ci, 3));
            Row::named(form.form, vec![Cell::text(meaning), icc, ci, Cell::P(form.p)])
        });
        let columns = vec![
            Column::text("Form"),
            Column::text("Reliability of"),
            Column::number(
                "ICC",
                "The share of the ratings' variance that lies between the words.",
            ),
            Column::number("95% CI", "The values that are compatible with these ratings."),
            Column::number("p", "How often raters who guess would agree this well."),
        ];
        Table::new("Intraclass correlations", columns, rows.collect()).with_note(format!(
            "From the {} that everyone rated. ICC2 treats both raters and words as random, as Bailey et al. do.",
            counted(self.complete, "word")
        ))
    }

    fn words_table(&self) -> Table {
        let rows = self.words.iter().map(|rated| {
            let outcome = rated
                .label
                .as_deref()
                .or(rated.is_poor.then_some("poor fit"))
                .map_or(Cell::Empty, Cell::text);
            Row::of_word(
                &rated.word,
                vec![outcome, Cell::Decimal(rated.mean, 2), Cell::Count(rated.ratings)],
            )
        });
        let columns = vec![
            Column::text("Word"),
            Column::text(if self.gives_labels { "Stereotype" } else { "Verdict" }),
            Column::number("Mean", "The mean rating."),
            Column::number("Ratings", "How many raters rated the word."),
        ];
        Table::new("All rated words", columns, rows.collect()).listing()
    }
}

/// The ends of the scale. Good lists get no low ratings, so the lowest rating does not show where it starts.
fn scale_of(table: &Array2<f64>) -> [f64; 2] {
    let [lowest, highest] =
        [f64::min, f64::max].map(|pick| table.iter().copied().fold(f64::NAN, pick));
    match lowest {
        ..0.0 => [lowest.min(-highest), highest.max(-lowest)],
        ..1.0 => [0.0, highest],
        _ => [1.0, highest],
    }
}

/// Takes out codes for no answer (99, −9) and slips (44), and gives them with their places.
fn remove_strays(table: &mut Array2<f64>, midpoint: Option<f64>) -> Vec<((usize, usize), f64)> {
    let mut sizes: Vec<f64> =
        table.iter().map(|value| value.abs()).filter(|size| *size > 0.0).collect();
    sizes.sort_by(f64::total_cmp);
    let is_leap = |pair: &&[f64]| pair[1] > (5.0 * pair[0]).max(10.0);
    let top =
        sizes[sizes.len() * 2 / 3..].windows(2).find(is_leap).map_or(f64::MAX, |pair| pair[0]);
    let top = top.max(2.0 * midpoint.unwrap_or(0.0));
    let has_negatives = table.iter().any(|&value| (-8.0..0.0).contains(&value))
        || midpoint.is_some_and(|midpoint| midpoint <= 0.0);
    let is_stray = |value: f64| value.abs() > top || value == -9.0 && !has_negatives;
    let strays = table.indexed_iter_mut().filter(|(_, value)| is_stray(**value));
    strays.map(|(place, value)| (place, std::mem::replace(value, f64::NAN))).collect()
}

/// The words, their ratings by each rater (not a number where there is none), and whether those are numbers.
fn tabulate(
    Inputs { raters, groups, .. }: &Inputs,
    problems: &mut Vec<Problem>,
) -> Result<(Vec<Arc<str>>, Array2<f64>, bool)> {
    let given = raters.iter().enumerate().flat_map(|(place, rater)| {
        rater.ratings.iter().map(move |(word, rating)| (place, word, rating))
    });
    let given: Vec<_> =
        given.filter(|(.., rating)| !MISSING.contains(&rating.to_lowercase().as_str())).collect();
    // Forms spell out the ends of a scale, as in “1 - not at all”.
    let number = |rating: &str| {
        let mark = [" - ", " – ", "=", "(", ": "].iter().filter_map(|mark| rating.find(mark)).min();
        numbers([&rating[..mark.unwrap_or(rating.len())]].into_iter())?[0]
    };
    let are_numbers =
        2 * given.iter().filter(|(.., rating)| number(rating).is_some()).count() > given.len();
    let (mut words, mut places) = (Vec::<Arc<str>>::new(), HashMap::new());
    for (_, word, _) in &given {
        places.entry(word.to_lowercase()).or_insert_with(|| {
            words.push(word.as_str().into());
            words.len() - 1
        });
    }
    if words.is_empty() || words.len() * raters.len() > MOST_CELLS {
        return Err(Error::new(format!(
            "The words times the raters must come to between 1 and {}.",
            count(MOST_CELLS)
        )));
    }
    let (mut table, mut repeats) =
        (Array2::from_elem((words.len(), raters.len()), f64::NAN), Vec::new());
    for (rater, word, rating) in given {
        let value = match Meaning::of(Some(rating), groups) {
            _ if are_numbers => number(rating),
            Meaning::Unknown => None,
            meaning => Some(meaning.group().map_or(0.0, |group| [-1.0, 1.0][group])),
        };
        let value = value.ok_or_else(|| {
            Error::new(format!(
                "{} rated “{word}” as “{rating}”. Ratings must be all numbers, or all “{}”, “{}” or “neither”.",
                raters[rater].name, groups[0], groups[1]
            ))
            .in_file(raters[rater].file.as_ref())
        })?;
        match &mut table[[places[&word.to_lowercase()], rater]] {
            cell if cell.is_nan() => *cell = value,
            _ => repeats.push(format!("{word} by {}", numbered(rater))),
        }
    }
    if !repeats.is_empty() {
        let cause =
            format!("{} repeated ({})", counted(repeats.len(), "rating"), some_of(&repeats));
        problems.push(Problem::new("The ratings", cause, "The first counts"));
    }
    Ok((words, table, are_numbers))
}

/// Problems are exported, and so call a rater by her place in the table of raters.
fn numbered(rater: usize) -> String {
    format!("rater no. {}", rater + 1)
}

fn raters_table(raters: &[Rater]) -> Table {
    let rows = raters.iter().zip(1_u32..).map(|(rater, number)| {
        Row::named(
            &number.to_string(),
            vec![Cell::text(&rater.name), Cell::Count(rater.ratings.len())],
        )
    });
    let columns = vec![
        Column::text("No."),
        Column::text("Rater").private(),
        Column::number("Answers", "The cells that the rater filled in."),
    ];
    let table = Table::new("The raters", columns, rows.collect());
    if raters.len() > 12 { table.listing() } else { table }
}
