//! Who talks to whom: as the network of the paper's figure 3, and through the script.

use std::collections::BTreeMap;

use super::script::dialogue_subject;
use crate::dialogue::scripts::film::Film;
use crate::dialogue::{Gender, network};
use crate::report::Subject;
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::wording::{counted, shortened};

const TIMELINE_ROWS: usize = 12;

fn hint(film: &Film, index: usize) -> String {
    let (script, talk) = (film.script(), &film.conversations[index]);
    let scene = shortened(script.scene_title(script.speeches[talk.speeches.start].scene), 60);
    format!(
        "{scene}\n{}; refers to {}",
        counted(talk.speeches.len(), "speech"),
        talk.dialogue.topics.name()
    )
}

pub fn network(film: &Film) -> Figure {
    let people =
        film.cast.characters.iter().zip(&film.parts).map(|(character, part)| network::Person {
            subject: Subject::Character(character.name.as_str().into()),
            gender: part.gender,
        });
    let links = film.conversations.iter().enumerate().map(|(index, talk)| network::Link {
        ends: talk.speakers,
        topics: talk.dialogue.topics,
        subject: dialogue_subject(film, index),
        hint: hint(film, index),
    });
    network::figure("Characters and their dialogues", &people.collect::<Vec<_>>(), links.collect())
}

pub fn timeline(film: &Film) -> Figure {
    let mut names: Vec<String> = film
        .cast
        .characters
        .iter()
        .take(TIMELINE_ROWS)
        .map(|character| shortened(&character.name, 16))
        .collect();
    names.extend((film.parts.len() > TIMELINE_ROWS).then(|| "Others".into()));
    let height = |character: usize| (names.len() - 1 - character.min(TIMELINE_ROWS)) as f64;
    let kinds = [
        (Gender::Female.tone(), "two women"),
        (Gender::Male.tone(), "two men"),
        (Tone::Faint, "any other pair"),
    ];
    let mut layers: BTreeMap<usize, Vec<Mark>> = BTreeMap::new();
    for (index, talk) in film.conversations.iter().enumerate() {
        let kind =
            Gender::SCORED.iter().position(|&gender| talk.dialogue.is_between(gender)).unwrap_or(2);
        let (tone, x) =
            (kinds[kind].0, [talk.speeches.start as f64 + 0.5, talk.speeches.end as f64 + 0.5]);
        let marks = layers.entry(kind).or_default();
        marks.push(Mark::new(
            Shape::Line(talk.speakers.map(|speaker| [(x[0] + x[1]) / 2.0, height(speaker)])),
            tone,
        ));
        marks.extend(talk.speakers.map(|speaker| {
            let y = [height(speaker) - 0.22, height(speaker) + 0.22];
            Mark::new(Shape::Block { x, y }, tone)
                .standing_for(dialogue_subject(film, index))
                .with_hint(hint(film, index))
        }));
    }
    Figure {
        title: "Who talks to whom, from start to end".into(),
        caption: "Each dialogue joins its two speakers' rows.".into(),
        x: Axis::from_zero("Speech", film.script().speeches.len() as f64),
        marks: layers.into_values().rev().flatten().collect(),
        y: Axis::of_categories(names.into_iter().rev().collect()),
        legend: kinds.map(|(tone, name)| (tone, name.into())).into(),
        layout: Layout::Rows,
    }
}
