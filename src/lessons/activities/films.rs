//! The Bechdel test, on a scene and on known films.

use std::sync::Arc;

use super::{Bar, bars};
use crate::dialogue::references::{Detector, ReferenceWords};
use crate::dialogue::scripts::film::Film;
use crate::dialogue::scripts::formats;
use crate::dialogue::scripts::library::Loaded;
use crate::dialogue::scripts::reference_films::{self, ReferenceFilm};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{counted, percent};
use crate::report::{Block, Report, Subject};
use crate::text::decency::is_fit;
use crate::{Error, Result};

const STEPS: [&str; 4] = ["Under two women", "They never talk", "Only about a man", "Passes"];

/// A scene's lines, each speech on one.
pub fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
}

/// `NAME: speech` as a screenplay has it. Any other line is action, or the heading of a scene.
fn screenplay(text: &str) -> String {
    let paragraph = |line: String| match line.split_once(':') {
        Some((name, said)) if name.split_whitespace().count() < 4 && !said.trim().is_empty() => {
            format!("@{}\n{}\n\n", name.trim().to_uppercase(), said.trim())
        }
        _ => line + "\n\n",
    };
    lines(text).into_iter().map(paragraph).collect()
}

pub fn script(text: &str) -> Result<Report> {
    let script = formats::parse(screenplay(text).as_bytes(), true)
        .map_err(|_| Error::new("Write each speech on a line of its own, as in “ANNA: Hello.”"))?;
    let (loaded, words) = (Arc::new(Loaded::new(None, script)), ReferenceWords::default());
    let film = Film::score("".into(), loaded, &Detector::new(&words), &<_>::default(), None);
    let mut report = Report::new(
        [
            "It fails at the first rule: there are not two named women.",
            "It fails at the second rule: the women do not talk to each other.",
            "It fails at the third rule: whenever the women talk, a man comes up.",
            "It meets all three rules.",
        ][film.test.steps.min(3)],
    );
    let all_words: usize = film.parts.iter().map(|part| part.words).sum();
    let shares = film.cast.characters.iter().zip(&film.parts).map(|(character, part)| {
        let value = part.words as f64 / all_words.max(1) as f64;
        let (name, tone) = (character.name.clone(), part.gender.tone());
        Bar { name, value: 100.0 * value, said: percent(value), tone }
    });
    let shares: Vec<Bar> = shares.take(super::MOST_BARS).collect();
    let caption = "Genders are guessed from names and pronouns, and can be wrong.";
    let mut figure = bars("Who speaks", caption, "Percent of the words", [0.0, 100.0], &shares);
    let genders = crate::dialogue::Gender::ALL.into_iter();
    figure.legend = (genders.filter(|&gender| film.parts.iter().any(|part| part.gender == gender)))
        .map(|gender| (gender.tone(), gender.plural().into()))
        .collect();
    report.push(Block::Figures(vec![figure]));
    let rows = film.conversations.iter().map(|talk| {
        let [a, b] = talk.speakers.map(|speaker| &film.cast.characters[speaker].name);
        let found = film.references.iter().filter(|found| talk.speeches.contains(&found.speech));
        let found: Vec<&str> =
            found.map(|found| &film.script().text()[found.reference.range.clone()]).collect();
        let cells = vec![Cell::text(talk.dialogue.topics.name()), Cell::text(&found.join(", "))];
        Row::named(&format!("{a} and {b}"), cells)
    });
    let columns = ["Between", "Refers to", "By the words"].map(Column::text).into();
    report.push_table(Table::new("The dialogues that were found", columns, rows.collect()));
    Ok(report)
}

fn films_of([first, last]: [u16; 2]) -> impl Iterator<Item = &'static ReferenceFilm> {
    reference_films::all().iter().filter(move |film| (first..=last).contains(&film.year))
}

fn no_films() -> Error {
    Error::new("There is no such film from these years. Widen the range.")
}

pub fn ratings(years: [u16; 2]) -> Result<Report> {
    let mut counts = [0_usize; 4];
    films_of(years).for_each(|film| counts[usize::from(film.rating.min(3))] += 1);
    let all = Some(counts.iter().sum::<usize>()).filter(|&all| all > 0).ok_or_else(no_films)?;
    let share = |rating: usize| counts[rating] as f64 / all as f64;
    let mut report = Report::new(format!(
        "Of {} from {} to {}, {} pass.",
        counted(all, "film"),
        years[0],
        years[1],
        percent(share(3))
    ));
    let shown = [0, 1, 2, 3].map(|rating: u8| {
        let (name, share) = (STEPS[usize::from(rating)], share(rating.into()));
        Bar {
            name: name.into(),
            value: 100.0 * share,
            said: percent(share),
            tone: Tone::Step(rating),
        }
    });
    let caption = "Rated by the volunteers of bechdeltest.com. These are films whose scripts are \
                   online, not a random sample of films.";
    let figure = bars("How far films get", caption, "Percent of the films", [0.0, 100.0], &shown);
    report.push(Block::Figures(vec![figure]));
    Ok(report)
}

pub fn scores(years: [u16; 2], only_passing: bool) -> Result<Report> {
    let films: Vec<(&ReferenceFilm, [f64; 2])> = films_of(years)
        .filter(|film| !only_passing || film.rating == 3)
        .filter_map(|film| Some((film, [100.0 * film.b_f?, 100.0 * film.b_m?])))
        .collect();
    if films.is_empty() {
        return Err(no_films());
    }
    let higher = films.iter().filter(|(_, [women, men])| men > women).count();
    let mut report = Report::new(format!(
        "In {} of {}{}, the men's score is the higher.",
        percent(higher as f64 / films.len() as f64),
        counted(films.len(), "film"),
        if only_passing { " that pass" } else { "" }
    ));
    let dots = films.iter().map(|(film, at)| {
        let title = if is_fit(&film.title) { &film.title } else { "A film" };
        Mark::new(Shape::Dot(*at), Tone::Step(film.rating))
            .standing_for(Subject::Film(format!("{title} ({})", film.year).into()))
    });
    let diagonal = Mark::new(Shape::Line([[0.0, 0.0], [60.0, 60.0]]), Tone::Guide);
    let highest = films.iter().map(|(_, at)| at[0]).fold(50.0, f64::max);
    let ratings = (0..4).filter(|&rating| !only_passing || rating == 3);
    report.push(Block::Figures(vec![Figure {
        title: "Each dot is a film".into(),
        caption: "The share of dialogues between two women that mention no man, and the reverse. \
                  Above the line, the men's is higher."
            .into(),
        x: Axis::spanning("Women's score (%)", [0.0, highest]),
        y: Axis::spanning("Men's score (%)", [0.0, 100.0]),
        marks: std::iter::once(diagonal).chain(dots).collect(),
        legend: ratings
            .map(|rating| (Tone::Step(rating), STEPS[usize::from(rating)].into()))
            .collect(),
        layout: Layout::Chart,
    }]));
    Ok(report)
}
