//! Raters' agreement in words, a figure and tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Agreement, Inputs, Rated};
use crate::concepts::building::ratings::Rater;
use crate::report::charts::word_bands;
use crate::report::figure::Tone;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{bounded, count, counted, rounded, some_of};
use crate::report::works::SHROUT;
use crate::report::{Block, Dataset, Report};
use crate::stats::agreement::Intraclass;

const FORMS: [&str; 6] = [
    "One rater, one-way",
    "One rater, agreement",
    "One rater, consistency",
    "Mean of raters, one-way",
    "Mean of raters, agreement",
    "Mean of raters, consistency",
];

impl Agreement {
    pub(super) fn make_report(
        &self,
        Inputs { raters, groups, rules }: &Inputs,
        ends: [f64; 2],
    ) -> Report {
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
        report.data.push(Dataset::of_table("ratings", "One row for each rated word", &words));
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
