//! All films together.

use std::collections::HashSet;

use super::comparison::Comparison;
use super::points::{self, MapView, Point};
use super::{map, score_column, verdict, write_up};
use crate::Problem;
use crate::dialogue::Gender;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::collection::Collection;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, percent, some_of};
use crate::report::{Block, Report};
use crate::stats::Spread;

pub struct Films {
    pub report: Report,
    /// Also those that the filters hide.
    pub points: Vec<Point>,
    /// Among the user's scripts.
    pub comparison: Option<Comparison>,
}

impl Films {
    pub fn of(collection: &Collection, table: Option<&FilmTable>, view: &MapView) -> Self {
        let points = points::all(collection, table);
        let shown: Vec<&Point> = points.iter().filter(|point| view.admits(point)).collect();
        let (own, reference): (Vec<&Point>, Vec<&Point>) =
            shown.iter().partition(|point| point.own.is_some());
        let mut report = Report::new(headline(&own, &reference));
        let hidden =
            points.iter().filter(|point| view.shows_reference || point.own.is_some()).count()
                - shown.len();
        if hidden > 0 {
            let years = view.years.map(|[from, to]| format!("to the years {from} to {to}"));
            let filters: Vec<String> = years
                .into_iter()
                .chain(view.ratings.contains(&false).then(|| "by rating".into()))
                .collect();
            report.push(Block::Caution(format!("Filtered {}, which leaves {} out of everything on this page. The filters are under Map.", filters.join(" and "), counted(hidden, "film"))));
        }
        let is_greyed = !collection.has_default_words && !reference.is_empty();
        if is_greyed {
            report.push(Block::Caution("The reference films are grey: they were scored with the default reference words, and your scripts with your own.".into()));
        }
        if !collection.unread.is_empty() {
            report.push(Block::Caution(format!(
                "{} could not be read; the causes are listed below.",
                counted(collection.unread.len(), "file")
            )));
        }
        if shown.iter().any(|point| point.scores.is_some()) {
            let described =
                if own.len() >= map::MANY || reference.is_empty() { &own } else { &reference };
            let figures = vec![
                map::scatter(&shown, table, view, is_greyed),
                map::distributions(described, &mut report),
            ];
            report.push(Block::Figures(figures));
        }
        if !own.is_empty() {
            report.push_table(own_table(&own));
        }
        let comparison = (own.len() > 1).then(|| Comparison::of(&own, table));
        if let Some(comparison) = &comparison {
            comparison.add_to(&mut report, "your scripts");
            write_up::comparison(comparison, &own, "these scripts", &mut report.write_up);
        }
        if !reference.is_empty() {
            let (comparison, whose) = (Comparison::of(&reference, table), "the reference films");
            comparison.add_to(&mut report, whose);
            write_up::comparison(&comparison, &reference, whose, &mut report.write_up);
            report.push_table(reference_table("Reference films", &reference).with_note(
                "Ratings are by the volunteers of bechdeltest.com and are of the released films. The scores are from IMSDb's scripts, many of them drafts.",
            ));
        }
        report.problems.extend(collection.unread_problems());
        if let Some(table) = table {
            add_unmatched(&mut report, table, &points);
        }
        report
            .problems
            .extend(collection.films.iter().flat_map(|film| film.problems.iter().cloned()));
        report.push(Block::Problems);
        write_up::films(&shown, collection.unread.len(), table, view, &mut report);
        Self { report, points, comparison }
    }
}

fn headline(own: &[&Point], reference: &[&Point]) -> String {
    let films: Vec<_> = own.iter().filter_map(|point| point.own.as_deref()).collect();
    let medians = [0, 1].map(|side| {
        let scores: Vec<f64> =
            reference.iter().filter_map(|point| Some(point.scores?[side])).collect();
        Spread::of(&scores).map(|spread| percent(spread.median))
    });
    match (&films[..], medians) {
        ([film], _) if film.loaded.path.is_some() => format!("“{}” {}.", film.name, verdict(film)),
        ([_, _, ..], _) => {
            let passing = films.iter().filter(|film| film.test.passes()).count();
            let undecided = match films.iter().filter(|film| film.is_undecided()).count() {
                0 => String::new(),
                undecided => format!("; {} cannot be judged", count(undecided)),
            };
            format!(
                "{} of your {} scripts probably {} the Bechdel test{undecided}.",
                count(passing),
                count(films.len()),
                if passing == 1 { "passes" } else { "pass" }
            )
        }
        (_, [Some(women), Some(men)]) => {
            format!(
                "In the median film, {men} of dialogues are between men and never mention a woman. For women who never mention a man, it is {women}."
            )
        }
        ([film], _) => format!("“{}” {}.", film.name, verdict(film)),
        _ => "No film is left to show.".into(),
    }
}

fn shared_columns() -> Vec<Column> {
    let dialogues =
        Column::number("Dialogues", "Runs of speeches by two characters within a scene");
    [Column::text("Film"), dialogues]
        .into_iter()
        .chain(Gender::SCORED.map(|gender| score_column(Score::Bechdel(gender))))
        .collect()
}

fn rating_column() -> Column {
    Column::number(
        "Rating",
        "The steps of the Bechdel test that people found the film to pass, from 0 to 3",
    )
}

fn row(point: &Point, more: impl IntoIterator<Item = Cell>) -> Row {
    let scores = [0, 1].map(|side| Cell::score(point.scores.map(|scores| scores[side])));
    let cells = [Cell::Count(point.dialogues)].into_iter().chain(scores).chain(more);
    Row::named(&point.name, cells.collect()).opening(point.subject())
}

fn rating_cell(point: &Point) -> Cell {
    point.rating.map_or(Cell::Empty, |rating| Cell::Count(rating.into()))
}

pub fn reference_table(title: &str, points: &[&Point]) -> Table {
    let rows = points.iter().map(|point| row(point, [rating_cell(point)]));
    Table::new(title, [shared_columns(), vec![rating_column()]].concat(), rows.collect()).listing()
}

fn own_table(points: &[&Point]) -> Table {
    let is_rated = points.iter().any(|point| point.rating.is_some());
    let mut columns = shared_columns();
    columns.extend([
        Column::number("Women", "The share of speeches that women have"),
        Column::number(
            "Steps",
            "The steps of the Bechdel test that the script reaches by the letter of the rule",
        ),
        Column::number("Passing", "The probability that people would rate the film as passing"),
    ]);
    columns.extend(is_rated.then(rating_column));
    columns.push(Column::text("Doubt"));
    let rows = points.iter().filter_map(|point| {
        let film = point.own.as_ref()?;
        let passing =
            if film.is_undecided() { Cell::Empty } else { Cell::Percent(film.test.probability) };
        let cells = [
            Cell::Percent(film.share_of_speeches(Gender::Female)),
            Cell::Count(film.test.steps),
            passing,
        ];
        let doubt = film.main_doubt().map_or(Cell::Empty, Cell::text);
        Some(row(
            point,
            cells.into_iter().chain(is_rated.then(|| rating_cell(point))).chain([doubt]),
        ))
    });
    let table = Table::new("Your scripts", columns, rows.collect());
    if points.len() > 12 { table.listing() } else { table }
}

fn add_unmatched(report: &mut Report, table: &FilmTable, points: &[Point]) {
    report.problems.extend(table.problems());
    let matched: HashSet<usize> = points.iter().filter_map(|point| point.row).collect();
    let unmatched: Vec<usize> =
        (0..table.sheet.rows.len()).filter(|row| !matched.contains(row)).collect();
    if !unmatched.is_empty() {
        let titles: Vec<&str> = unmatched.iter().map(|&row| table.title(row)).collect();
        let cause = format!(
            "no single film matches {}: {}",
            counted(titles.len(), "row"),
            some_of(&titles)
        );
        report.problems.push(Problem::new(&table.name, cause, "Not used"));
        let rows = unmatched.iter().map(|&row| {
            Row::named(table.title(row), vec![Cell::Count(table.sheet.rows[row].line)])
        });
        let columns = vec![Column::text("Film"), Column::number("Line", "In your table")];
        report.push_table(
            Table::new(format!("Unmatched rows of {}", table.name), columns, rows.collect())
                .listing(),
        );
    }
    let is_read =
        |point: &&Point| point.own.as_ref().is_some_and(|film| film.loaded.path.is_some());
    let rowless: Vec<&str> = points
        .iter()
        .filter(is_read)
        .filter(|point| point.row.is_none())
        .map(|point| &*point.name)
        .collect();
    if !rowless.is_empty() {
        let cause = format!("it has no row, or more than one, for {}", some_of(&rowless));
        report.problems.push(Problem::new(
            &table.name,
            cause,
            "Left out wherever its columns are used",
        ));
    }
}
