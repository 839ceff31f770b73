//! Passing against failing films: the paper's figure 5 and its Wilcoxon tests.

use serde::Serialize;

use super::films::reference_table;
use super::map::{axes, centroid};
use super::points::Point;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::report::figure::{Figure, Layout, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{
    chi_squared_test, count, counted, decimal, interval, p_statement, places_for,
};
use crate::report::{Block, Report, Set};
use crate::stats::wilcoxon::{self, Wilcoxon};
use crate::stats::{ChiSquared, Spread};

const SIDES: [(&str, Tone); 2] = [("Passing", Tone::Step(3)), ("Failing", Tone::Step(0))];

#[derive(Serialize)]
pub struct Comparison {
    /// Whether films are sorted by people's ratings, and not by our own verdict.
    pub is_by_rating: bool,
    /// Passing minus failing.
    pub tests: Vec<Test>,
    /// B_M minus B_F, within each film.
    pub asymmetry: Option<Wilcoxon>,
    #[serde(skip)]
    sides: [Vec<Point>; 2],
    #[serde(skip)]
    left_out: usize,
    #[serde(skip)]
    categories: Vec<Table>,
}

#[derive(Serialize)]
pub struct Test {
    pub measure: String,
    /// Passing, then failing.
    pub n: [usize; 2],
    pub medians: [Option<f64>; 2],
    pub wilcoxon: Option<Wilcoxon>,
}

impl Comparison {
    pub fn of(points: &[&Point], table: Option<&FilmTable>) -> Self {
        let is_by_rating = points.iter().any(|point| point.rating.is_some());
        let passes = |point: &Point| match is_by_rating {
            true => point.rating.map(|rating| rating == 3),
            false => point
                .own
                .as_ref()
                .filter(|film| !film.is_undecided())
                .map(|film| film.test.passes()),
        };
        let sides = [true, false].map(|side| {
            points
                .iter()
                .filter(|point| passes(point) == Some(side))
                .map(|&point| point.clone())
                .collect::<Vec<Point>>()
        });
        let test = |measure: &str, value: &dyn Fn(&Point) -> Option<f64>| {
            let [a, b] =
                sides.each_ref().map(|side| side.iter().filter_map(value).collect::<Vec<f64>>());
            let medians = [&a, &b].map(|values| Spread::of(values).map(|spread| spread.median));
            Test {
                measure: measure.into(),
                n: [a.len(), b.len()],
                medians,
                wilcoxon: wilcoxon::rank_sum(&a, &b),
            }
        };
        let mut tests = vec![
            test("B_F", &|point| Some(point.scores?[0])),
            test("B_M", &|point| Some(point.scores?[1])),
        ];
        let mut categories = Vec::new();
        for (table, variable) in table
            .iter()
            .flat_map(|table| table.variables().into_iter().map(move |variable| (table, variable)))
        {
            match &variable.numbers {
                _ if Some(variable.column) == table.rating_column() => {}
                Some(numbers) => tests.push(test(&variable.name, &|point| numbers[point.row?])),
                None => categories.extend(crossed(&sides, &variable.name, |point| {
                    Some(table.sheet.rows[point.row?].cell(variable.column))
                })),
            }
        }
        tests.retain(|test| test.n != [0, 0]);
        let differences: Vec<f64> =
            points.iter().filter_map(|point| point.scores).map(|[b_f, b_m]| b_m - b_f).collect();
        let left_out = points.len() - sides[0].len() - sides[1].len();
        Self {
            is_by_rating,
            tests,
            asymmetry: wilcoxon::signed_rank(&differences).filter(|test| test.ci.is_some()),
            sides,
            left_out,
            categories,
        }
    }

    pub fn add_to(&self, report: &mut Report, whose: &str) {
        report.push(Block::Heading(format!("Passing and failing, in {whose}")));
        if let Some(asymmetry) = self.asymmetry {
            let direction = if asymmetry.shift < 0.0 { "below" } else { "above" };
            let ci = asymmetry
                .ci
                .map_or(String::new(), |ci| format!(", 95% interval {}", interval(ci, 3)));
            report.push(Block::Sentence(format!(
                "In {whose}, B_M is typically {} {direction} B_F (signed-rank test, {}{ci}).",
                decimal(asymmetry.shift.abs(), 3),
                p_statement(asymmetry.p)
            )));
        }
        if self.sides.iter().any(Vec::is_empty) {
            return report
                .push(Block::Note("A comparison needs both passing and failing films.".into()));
        }
        if !self.is_by_rating {
            report.push(Block::Caution("Without ratings, these films are sorted by Slantscope's verdict. That rests on the same dialogues as B_F, so a difference in B_F is built in. Open a table with a column “rating” (0 to 3) for an independent test.".into()));
        }
        let figure = self.centroids(report, whose);
        report.push(Block::Figures(vec![figure]));
        report.push_table(self.table(whose));
        self.categories.iter().for_each(|table| {
            report.push_table(Table {
                title: format!("{}, in {whose}", table.title),
                ..table.clone()
            })
        });
    }

    fn centroids(&self, report: &mut Report, whose: &str) -> Figure {
        let (mut marks, mut legend) = (Vec::new(), Vec::new());
        for (side, (name, tone)) in self.sides.iter().zip(SIDES) {
            let scores: Vec<[f64; 2]> = side.iter().filter_map(|point| point.scores).collect();
            if scores.is_empty() {
                continue;
            }
            let members: Vec<&Point> = side.iter().collect();
            let set = report.add_set(Set::of_table(
                &format!("{name}, {whose}"),
                "",
                reference_table("Films", &members),
            ));
            marks.extend(centroid(&scores, tone, set));
            legend.push((tone, format!("{name} ({})", count(scores.len()))));
        }
        let [x, y] = axes(&marks);
        let caption =
            "Dots are means. Each ellipse runs one standard deviation around its mean.".into();
        Figure {
            title: format!("Centroids of {whose}"),
            caption,
            x,
            y,
            marks,
            legend,
            layout: Layout::Chart,
        }
    }

    fn table(&self, whose: &str) -> Table {
        let columns = vec![
            Column::text("Measure"),
            Column::number("Films", "Passing and failing films that have a value"),
            Column::number("Passing", "The median among passing films"),
            Column::number("Failing", "The median among failing films"),
            Column::number(
                "Shift",
                "The median of all differences between a passing and a failing film (Hodges–Lehmann)",
            ),
            Column::number("95% interval", "The shifts that the test would not reject"),
            Column::number("W", "The rank-sum statistic, as R gives it"),
            Column::number(
                "p",
                "How often ranks this uneven would arise with no difference; two-sided, not corrected for the number of rows",
            ),
        ];
        let rows = self.tests.iter().map(|test| {
            let places = places_for(test.medians.into_iter().flatten());
            let mut cells =
                vec![Cell::text(&format!("{} + {}", count(test.n[0]), count(test.n[1])))];
            cells.extend(test.medians.map(|median| Cell::decimal(median, places)));
            cells.extend(test.wilcoxon.map_or([const { Cell::Empty }; 4], |test| {
                [
                    Cell::Decimal(test.shift, places),
                    Cell::interval(test.ci, places),
                    Cell::Decimal(test.statistic, 1),
                    Cell::P(test.p),
                ]
            }));
            Row::named(&test.measure, cells)
        });
        let table = Table::new(format!("Wilcoxon tests in {whose}"), columns, rows.collect())
            .with_note("Garcia et al. found shifts of +0.026 in B_F and −0.051 in B_M, in 213 films with cast lists.");
        match self.left_out {
            0 => table,
            n => table.with_note(format!(
                "Left out for want of a {}: {}.",
                if self.is_by_rating { "rating" } else { "verdict" },
                counted(n, "film")
            )),
        }
    }
}

/// A column of categories against passing, with a chi-squared test. None for a column of identifiers.
fn crossed<'a>(
    sides: &[Vec<Point>; 2],
    name: &str,
    value: impl Fn(&Point) -> Option<&'a str>,
) -> Option<Table> {
    let mut counts: std::collections::BTreeMap<&str, [usize; 2]> = <_>::default();
    for (side, points) in sides.iter().enumerate() {
        points
            .iter()
            .filter_map(&value)
            .filter(|value| !value.is_empty())
            .for_each(|value| counts.entry(value).or_default()[side] += 1);
    }
    let films: usize = counts.values().flatten().sum();
    let test = ChiSquared::of(&counts.values().copied().collect::<Vec<[usize; 2]>>())
        .filter(|_| counts.len() <= 30 && counts.len() < films)?;
    let rows = counts.iter().map(|(value, &[passing, failing])| {
        Row::named(
            value,
            vec![
                Cell::Count(passing),
                Cell::Count(failing),
                Cell::Percent(passing as f64 / (passing + failing) as f64),
            ],
        )
    });
    let columns = [Column::text(name)]
        .into_iter()
        .chain(["Passing", "Failing", "Share passing"].map(|name| Column::number(name, "")));
    let note = chi_squared_test(&test);
    Some(
        Table::new(format!("Passing by {name}"), columns.collect(), rows.collect()).with_note(note),
    )
}
