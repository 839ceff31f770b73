//! Films, characters and dialogues as tidy data.

use std::sync::Arc;

use super::points::Point;
use crate::dialogue::Gender;
use crate::dialogue::scripts::film::Film;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::report::Dataset;
use crate::report::table::Cell;

const CHARACTERS: [(&str, &str); 7] = [
    ("film", "The script"),
    ("character", "The commonest cue"),
    ("gender", "female, male, nonbinary or unknown"),
    ("basis", "Of the gender: guess, file, cast table or correction"),
    ("confidence", "Of a guess, from 0.5 to 1"),
    ("speeches", "Speeches given"),
    ("words", "Words spoken"),
];

const DIALOGUES: [(&str, &str); 10] = [
    ("film", "The script"),
    ("dialogue", "Its number in the script"),
    ("scene", "The number of its scene"),
    ("speeches", "Speeches in it"),
    ("first", "One speaker"),
    ("second", "The other"),
    ("first_gender", "The first speaker's gender"),
    ("second_gender", "The second speaker's gender"),
    ("refers_to_women", "1 or 0; empty if references cannot be found in its language"),
    ("refers_to_men", "The same for men"),
];

pub fn film_data(shown: &[&Point], table: Option<&FilmTable>) -> Dataset {
    let mut variables = vec![
        ("film", "Its name"),
        ("source", "own, or reference for the built-in films"),
        ("year", "Of release"),
        ("rating", "The steps of the Bechdel test that people found it to pass, from 0 to 3"),
        ("dialogues", "Runs of speeches by two characters within a scene"),
        ("b_f", "The share of dialogues between two women that refer to no man"),
        ("b_m", "The share of dialogues between two men that refer to no woman"),
        ("speeches", "In the script"),
        ("speeches_by_women", "Their share of the speeches"),
        ("steps", "Those that the script reaches by the letter of the rule"),
        ("pass_probability", "That people would rate it as passing; empty if it cannot be judged"),
        ("doubt", "The main reason to distrust its scores"),
    ];
    let extra = table.map(FilmTable::variables).unwrap_or_default();
    variables.extend(
        extra.iter().map(|variable| (variable.name.as_str(), "From the table about films")),
    );
    let joined = |point: &Point| -> Vec<Cell> {
        let cells = extra.iter().map(|variable| match (table.zip(point.row), &variable.numbers) {
            (None, _) => Cell::Empty,
            (Some((_, row)), Some(numbers)) => Cell::value(numbers[row]),
            (Some((table, row)), None) => Cell::text(table.sheet.rows[row].cell(variable.column)),
        });
        cells.collect()
    };
    let points: Vec<(Point, Vec<Cell>)> =
        shown.iter().map(|&point| (point.clone(), joined(point))).collect();
    Dataset::new(
        "films",
        "One row for each film that the filters let through",
        &variables,
        move || {
            let whole = |number: Option<usize>| number.map_or(Cell::Empty, Cell::Count);
            let row = |(point, joined): &(Point, Vec<Cell>)| {
                let film = point.own.as_deref();
                let own = [
                    Cell::Text(Arc::clone(&point.name)),
                    Cell::text(if film.is_some() { "own" } else { "reference" }),
                    whole(point.year.map(usize::from)),
                    whole(point.rating.map(usize::from)),
                    Cell::Count(point.dialogues),
                    Cell::value(point.scores.map(|scores| scores[0])),
                    Cell::value(point.scores.map(|scores| scores[1])),
                    whole(film.map(|film| film.script().speeches.len())),
                    Cell::value(film.map(|film| film.share_of_speeches(Gender::Female))),
                    whole(film.map(|film| film.test.steps)),
                    Cell::value(
                        film.filter(|film| !film.is_undecided()).map(|film| film.test.probability),
                    ),
                    film.and_then(Film::main_doubt).map_or(Cell::Empty, Cell::text),
                ];
                [&own[..], joined].concat()
            };
            points.iter().map(row).collect()
        },
    )
}

/// `rows` gives the characters for 0 and the dialogues for 1.
pub fn parts_data(rows: impl Fn(usize) -> Vec<Vec<Cell>> + Send + Sync + 'static) -> [Dataset; 2] {
    let rows = Arc::new(rows);
    let shared = Arc::clone(&rows);
    [
        Dataset::new("characters", "One row for each character", &CHARACTERS, move || shared(0)),
        Dataset::new(
            "dialogues",
            "One row for each dialogue, without its text",
            &DIALOGUES,
            move || rows(1),
        ),
    ]
}

pub fn character_rows(film: &Film) -> Vec<Vec<Cell>> {
    let rows = film.cast.characters.iter().zip(&film.parts).map(|(character, part)| {
        let basis = ["guess", "file", "cast table", "correction"][part.basis as usize];
        let names =
            [&film.name, character.name.as_str(), part.gender.name(), basis].map(Cell::text);
        let numbers = [
            Cell::value(part.confidence.map(f64::from)),
            Cell::Count(character.speeches),
            Cell::Count(part.words),
        ];
        [&names[..], &numbers].concat()
    });
    rows.collect()
}

pub fn dialogue_rows(film: &Film) -> Vec<Vec<Cell>> {
    let rows = film.conversations.iter().zip(1..).map(|(talk, number)| {
        let scene = film.script().speeches[talk.speeches.start].scene + 1;
        let refers = |gender| {
            if film.has_references {
                Cell::Count(talk.dialogue.topics.has(gender).into())
            } else {
                Cell::Empty
            }
        };
        [
            &[Cell::Text(Arc::clone(&film.name))][..],
            &[number, scene, talk.speeches.len()].map(Cell::Count),
            &talk.speakers.map(|speaker| Cell::text(&film.cast.characters[speaker].name)),
            &talk.dialogue.genders.map(|gender| Cell::text(gender.name())),
            &Gender::SCORED.map(refers),
        ]
        .concat()
    });
    rows.collect()
}
