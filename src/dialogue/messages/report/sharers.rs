//! The films that women and men share, and whom the sharers talk to: the paper's section 5 and figure 7.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Material, Sheet};
use crate::dialogue::Gender;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::shares::{LEAST_DIALOGUES, Shared, Shares};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{chi_squared_test, count, counted, decimal, percent};
use crate::report::{Block, Report, Set, works};
use crate::stats::{ChiSquared, Spread, wilcoxon};

const RATINGS: [u8; 4] = [0, 1, 2, 3];

pub fn add(sheet: &mut Sheet, material: &Material<'_>, shares: &Shares) {
    let (study, report) = (material.study(), &mut sheet.report);
    let all = shares.join(study, material.films, material.film_table, &mut report.problems);
    let [women, men] = Gender::SCORED
        .map(|gender| all.iter().filter(|share| share.gender == gender).collect::<Vec<&Shared>>());
    report.push(Block::Heading("Who shares which films".into()));
    let passing = [&women, &men].map(|shares| {
        [true, false].map(|passes| {
            shares
                .iter()
                .filter(|share| share.rating.is_some_and(|rating| (rating == 3) == passes))
                .count()
        })
    });
    let test = ChiSquared::of(&passing);
    let Some(test) = test else {
        return report.push(Block::Sentence(format!("A comparison needs shares of passing and failing films, by women and by men. {} could be joined to a film and a gender.", counted(all.len(), "share"))));
    };
    let [of_women, of_men] = passing.map(|[passing, failing]| {
        format!(
            "{} of the {}",
            percent(passing as f64 / (passing + failing) as f64),
            count(passing + failing)
        )
    });

    let sentence = format!(
        "Films that pass made up {of_women} shares by women, and {of_men} by men, {}",
        chi_squared_test(&test)
    );
    report.push(Block::Sentence(sentence.clone()));
    let cited = report.write_up.cite(&works::WILCOXON);
    report.write_up.results.push(sentence);
    report.write_up.methods.push(format!("Shared films were joined to their Bechdel ratings and scores by title and year, each person and film once, and compared by rank-sum tests ({cited}). A sharer's dialogue imbalance was the share of his or her dialogues that were with a man, for those with at least {LEAST_DIALOGUES} dialogues."));
    let figures =
        [Some(ratings(report, [&women, &men])), imbalances(report, study, [&women, &men])];
    report.push(Block::Figures(figures.into_iter().flatten().collect()));

    let of = |value: fn(&Shared) -> Option<f64>| {
        [&women, &men]
            .map(|shares| shares.iter().filter_map(|share| value(share)).collect::<Vec<f64>>())
    };
    let of_sharers = |shares: &[&Shared], passes: bool| {
        sharers(shares, |rating| (rating == 3) == passes).into_values().collect::<Vec<f64>>()
    };
    let comparisons = [
        ("B_F of the films: women − men", of(|share| Some(share.scores?[0]))),
        ("B_M of the films: women − men", of(|share| Some(share.scores?[1]))),
        ("Rating of the films: women − men", of(|share| share.rating.map(f64::from))),
        ("X_F: passing − failing", [true, false].map(|passes| of_sharers(&women, passes))),
        ("X_M: passing − failing", [true, false].map(|passes| of_sharers(&men, passes))),
        ("Passing: X_M − X_F", [&men, &women].map(|shares| of_sharers(shares, true))),
        ("Failing: X_M − X_F", [&men, &women].map(|shares| of_sharers(shares, false))),
    ];
    let (mut rows, mut values) = (Vec::new(), Vec::new());
    for (name, [a, b]) in comparisons {
        let (test, medians) = (
            wilcoxon::rank_sum(&a, &b),
            [&a, &b].map(|values| Spread::of(values).map(|spread| spread.median)),
        );
        let numbers = medians
            .into_iter()
            .chain([test.map(|test| test.shift)])
            .map(|value| Cell::decimal(value, 3));
        let cells =
            std::iter::once(Cell::text(&format!("{} + {}", count(a.len()), count(b.len()))))
                .chain(numbers);
        rows.push(Row::named(
            name,
            cells.chain([test.map_or(Cell::Empty, |test| Cell::P(test.p))]).collect(),
        ));
        values.push(json!({ "comparison": name, "n": [a.len(), b.len()], "medians": medians, "wilcoxon": test }));
    }
    let columns = vec![
        Column::text("Comparison"),
        Column::number("Cases", "Shares in the first three rows, and people in the rest"),
        Column::number("First", "Its median"),
        Column::number("Second", "Its median"),
        Column::number(
            "Shift",
            "The median of all differences between a case of each (Hodges–Lehmann)",
        ),
        Column::number(
            "p",
            "Wilcoxon's rank-sum test; two-sided, not corrected for the number of rows",
        ),
    ];
    report.push_table(Table::new("Shared films and their sharers", columns, rows).with_note(format!(
        "X is the share of a person's dialogues that are with a man, for those with {LEAST_DIALOGUES} or more. As in the paper, the tests take each share for independent, and one who shared both kinds of film is on both sides."
    )));
    sheet.value("shares", json!({ "passing_and_failing": { "female": passing[0], "male": passing[1] }, "chi_squared": test.statistic, "p": test.p, "tests": values }));
}

/// The imbalance of each person who shared a film of a fitting rating.
fn sharers(shares: &[&Shared], fits: impl Fn(u8) -> bool) -> BTreeMap<usize, f64> {
    shares
        .iter()
        .filter(|share| share.rating.is_some_and(&fits))
        .filter_map(|share| share.person.zip(share.imbalance))
        .collect()
}

fn figure(title: &str, caption: &str, y: Axis, marks: Vec<Mark>) -> Figure {
    let x = Axis {
        label: "Steps of the Bechdel test that the film passes".into(),
        ..Axis::of_categories(RATINGS.map(|rating| rating.to_string()).into())
    };
    let legend = Gender::SCORED.map(|gender| (gender.tone(), gender.plural().into())).into();
    Figure {
        title: title.into(),
        caption: caption.into(),
        x,
        y,
        marks,
        legend,
        layout: Layout::Chart,
    }
}

fn ratings(report: &mut Report, shares: [&[&Shared]; 2]) -> Figure {
    let (mut marks, mut highest) = (Vec::new(), 0.0_f64);
    for (side, gender) in Gender::SCORED.into_iter().enumerate() {
        let rated = shares[side].iter().filter(|share| share.rating.is_some()).count();
        for rating in RATINGS {
            let mut films = BTreeMap::<&str, usize>::new();
            shares[side]
                .iter()
                .filter(|share| share.rating == Some(rating))
                .for_each(|share| *films.entry(&share.film).or_default() += 1);
            let (number, left) =
                (films.values().sum::<usize>(), f64::from(rating) + [-0.36, 0.0][side]);
            let rows =
                films.into_iter().map(|(film, shares)| Row::named(film, vec![Cell::Count(shares)]));
            let table = Table::new(
                "",
                vec![Column::text("Film"), Column::number("Shares", "")],
                rows.collect(),
            )
            .listing();
            let set = report.add_set(Set::of_table(
                &format!("Rated {rating}, shared by {}", gender.plural()),
                "",
                table,
            ));
            let height = number as f64 / rated as f64;
            highest = highest.max(height);
            marks.push(
                Mark::new(Shape::Bar { x: [left, left + 0.36], height }, gender.tone())
                    .standing_for(set)
                    .with_hint(format!("{}: {}", counted(number, "share"), percent(height))),
            );
        }
    }
    figure(
        "Ratings of the shared films",
        "Each gender's bars add up to one.",
        Axis::from_zero("Share of shares", highest),
        marks,
    )
}

fn imbalances(report: &mut Report, study: &Study, shares: [&[&Shared]; 2]) -> Option<Figure> {
    let mut marks = Vec::new();
    for (side, gender) in Gender::SCORED.into_iter().enumerate() {
        for rating in RATINGS {
            let people = sharers(shares[side], |other| other == rating);
            let Some(spread) = Spread::of(&people.values().copied().collect::<Vec<f64>>()) else {
                continue;
            };
            let rows = people.iter().map(|(&person, &imbalance)| {
                Row::named(study.people.known(person).handle(), vec![Cell::Decimal(imbalance, 3)])
                    .opening(study.subject(person))
            });
            let table = Table::new(
                "",
                vec![Column::text("Person").private(), Column::number("With men", "")],
                rows.collect(),
            )
            .listing();
            let set = report.add_set(Set::of_table(
                &format!("The {} who shared a film rated {rating}", gender.plural()),
                "",
                table,
            ));
            let estimate = Shape::Estimate {
                x: f64::from(rating) + [-0.15, 0.15][side],
                value: spread.median,
                interval: [spread.lower_quartile, spread.upper_quartile],
            };
            marks.push(Mark::new(estimate, gender.tone()).standing_for(set).with_hint(format!(
                "Median {} among {}",
                decimal(spread.median, 3),
                counted(people.len(), "sharer")
            )));
        }
    }
    let caption =
        format!("Medians and quartiles, of sharers with {LEAST_DIALOGUES} dialogues or more.");
    (!marks.is_empty()).then(|| {
        figure(
            "Imbalance of the sharers",
            &caption,
            Axis::between("Share of dialogues with men", [-0.03, 1.03]),
            marks,
        )
    })
}
