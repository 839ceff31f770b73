//! Single words.

use super::{Bar, List, bars, check_count};
use crate::concepts::similarity::{lean, mean_cosines};
use crate::jobs::Progress;
use crate::lists::resolve::Resolved;
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, decimal, signed, some_of};
use crate::report::{Block, Report};
use crate::text::decency::is_fit;
use crate::vectors::{Found, Vector, Vectors};
use crate::{Error, Result};

const NEIGHBOURS: usize = 10;
const ANSWERS: usize = 6;
/// Enough to fill a list even around a word with many hidden neighbours.
const SEARCHED: usize = 150;
const NUMBERS_DRAWN: usize = 30;
const NUMBERS_LISTED: usize = 6;
const COSINE: &str = "Cosine similarity";

fn find(vectors: &Vectors, word: &str) -> Result<Found> {
    match word.trim() {
        "" => Err(Error::new("Type a word.")),
        word => vectors.look_up(word)?.map_err(|_| unknown(&[word])),
    }
}

fn unknown(words: &[&str]) -> Error {
    Error::new(format!(
        "The built-in vectors do not have “{}”. Try a commoner word.",
        some_of(words)
    ))
}

/// The words that have vectors. The others are named in `report`.
fn find_all<'a>(
    vectors: &Vectors,
    words: &'a [String],
    report: &mut Report,
) -> Result<Vec<(&'a str, Vector)>> {
    check_count(words.len(), "words")?;
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for word in words {
        match vectors.look_up(word)? {
            Ok(Found { unit, .. }) => found.push((word.as_str(), unit)),
            Err(_) => missing.push(word.as_str()),
        }
    }
    if found.is_empty() {
        return Err(unknown(&missing));
    }
    if !missing.is_empty() {
        report.push(Block::Caution(unknown(&missing).to_string()));
    }
    Ok(found)
}

fn cosine_bar(word: &str, cosine: f64) -> Bar {
    Bar { name: word.into(), value: cosine, said: decimal(cosine, 2), tone: Tone::Group(2) }
}

pub fn numbers(vectors: &Vectors, words: &[String]) -> Result<Report> {
    let mut report = Report::new(format!("Each word is a list of {} numbers.", vectors.dims()));
    let found = find_all(vectors, words, &mut report)?;
    let drawn = |unit: &Vector| -> Vec<[f64; 2]> {
        (1_u32..).zip(unit).take(NUMBERS_DRAWN).map(|(at, &value)| [at.into(), value]).collect()
    };
    let tone = |index: usize| Tone::Group(index + 2);
    let values = found.iter().flat_map(|(_, unit)| drawn(unit)).map(|[_, value]| value);
    let paths = found.iter().enumerate();
    report.push(Block::Figures(vec![Figure {
        title: format!("The first {NUMBERS_DRAWN} numbers"),
        caption: "Each line is one word. Words that are used alike tend to rise and fall together."
            .into(),
        x: Axis::spanning("Place in the list", [1.0, NUMBERS_DRAWN as f64]),
        y: Axis::spanning("Value", values),
        marks: (paths.clone())
            .map(|(index, (_, unit))| Mark::new(Shape::Path(drawn(unit)), tone(index)))
            .collect(),
        legend: paths.map(|(index, (word, _))| (tone(index), (*word).into())).collect(),
        layout: Layout::Chart,
    }]));
    let places = (1..=NUMBERS_LISTED).map(|place| Column::number(place.to_string(), ""));
    let cosine = Column::number(format!("Cosine to “{}”", found[0].0), "Over all the numbers.");
    let columns = std::iter::once(Column::text("Word")).chain(places).chain([cosine]);
    let rows = found.iter().map(|(word, unit)| {
        let values = unit.iter().take(NUMBERS_LISTED).copied().chain([unit.dot(&found[0].1)]);
        Row::named(word, values.map(|value| Cell::Decimal(value, 2)).collect())
    });
    report.push_table(Table::new("How the lists begin", columns.collect(), rows.collect()));
    Ok(report)
}

/// The `most` words nearest to `query` that are fit to show, with a note if others were not.
fn nearest(
    vectors: &Vectors,
    query: &Vector,
    barred: &[Option<usize>],
    most: usize,
    progress: &Progress,
) -> Result<(Vec<Bar>, String)> {
    let (mut shown, mut hidden) = (Vec::new(), 0);
    for found in vectors.best_matches(query, 0..vectors.rows(), SEARCHED, progress)? {
        let word = vectors.word(found.row);
        match (shown.len() < most && !barred.contains(&Some(found.row)), is_fit(word)) {
            (true, true) => shown.push(cosine_bar(word, found.score)),
            (true, false) => hidden += 1,
            (false, _) => {}
        }
    }
    if shown.is_empty() {
        return Err(Error::new("There is no word to show for this. Try another."));
    }
    let searched = format!("Among {} words.", count(vectors.rows()));
    let note = match hidden {
        0 => searched,
        _ => format!("{searched} Hidden as unfit for a class: {}.", counted(hidden, "close word")),
    };
    Ok((shown, note))
}

pub fn neighbours(vectors: &Vectors, word: &str, progress: &Progress) -> Result<Report> {
    let found = find(vectors, word)?;
    let (shown, note) = nearest(vectors, &found.unit, &[found.row], NEIGHBOURS, progress)?;
    let first: Vec<&str> = shown.iter().take(3).map(|bar| bar.name.as_str()).collect();
    let mut report = Report::new(format!("Nearest to “{}”: {}.", word.trim(), first.join(", ")));
    report.push(Block::Figures(vec![bars(
        "Nearest neighbours",
        &note,
        COSINE,
        [0.0, 1.0],
        &shown,
    )]));
    Ok(report)
}

pub fn similarity(vectors: &Vectors, word: &str, others: &[String]) -> Result<Report> {
    let (own, mut report) = (find(vectors, word)?.unit, Report::default());
    let others = find_all(vectors, others, &mut report)?;
    let mut shown: Vec<Bar> =
        others.iter().map(|(other, unit)| cosine_bar(other, unit.dot(&own))).collect();
    shown.sort_by(|a, b| b.value.total_cmp(&a.value));
    report.headline = format!("Of these, “{}” is closest to “{}”.", shown[0].name, word.trim());
    let title = format!("Similarity to “{}”", word.trim());
    let caption = "1 means the same direction, and 0 no relation.";
    report.push(Block::Figures(vec![bars(&title, caption, COSINE, [0.0, 1.0], &shown)]));
    Ok(report)
}

pub fn analogy(
    vectors: &Vectors,
    words: &[String; 3],
    bars_inputs: bool,
    progress: &Progress,
) -> Result<Report> {
    let [a, b, c] = words.each_ref().map(|word| find(vectors, word));
    let found = [a?, b?, c?];
    let query = &found[1].unit - &found[0].unit + &found[2].unit;
    let query = &query / query.dot(&query).sqrt();
    let inputs = found.each_ref().map(|found| found.row.filter(|_| bars_inputs));
    let (shown, note) = nearest(vectors, &query, &inputs, ANSWERS, progress)?;
    let [a, b, c] = words.each_ref().map(|word| word.trim());
    let mut report = Report::new(format!("“{a}” is to “{b}” as “{c}” is to “{}”.", shown[0].name));
    let title = format!("Nearest to {b} − {a} + {c}");
    report.push(Block::Figures(vec![bars(&title, &note, COSINE, [0.0, 1.0], &shown)]));
    Ok(report)
}

pub fn leans(
    vectors: &Vectors,
    words: &[String],
    groups: &[List; 2],
    progress: &Progress,
) -> Result<Report> {
    let lists = Resolved::groups(&groups.each_ref().map(List::to_word_list), vectors, progress)?;
    let (centres, mut report) = ([lists[0].centre()?, lists[1].centre()?], Report::default());
    let bar = |(word, unit): (&str, Vector)| {
        let value = lean(mean_cosines(&unit, &centres));
        let tone = Tone::Group(usize::from(value > 0.0));
        Bar { name: word.into(), value, said: signed(value, 3), tone }
    };
    let mut shown: Vec<Bar> = find_all(vectors, words, &mut report)?.into_iter().map(bar).collect();
    shown.sort_by(|a, b| b.value.total_cmp(&a.value));
    let [first, second] = groups.each_ref().map(|group| &group.name);
    let toward_second = shown.iter().filter(|bar| bar.value > 0.0).count();
    report.headline = format!(
        "Closer to words for {second}: {toward_second} of {}. Closer to words for {first}: {}.",
        shown.len(),
        shown.len() - toward_second
    );
    let caption =
        format!("A word's mean cosine to the words for {second}, minus that for {first}.");
    let label = format!("← {first}    Lean    {second} →");
    report.push(Block::Figures(vec![bars("Lean", &caption, &label, [-0.1, 0.1], &shown)]));
    Ok(report)
}
