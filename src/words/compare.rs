//! The same word in two sets of vectors.

use std::sync::Arc;

use super::profile::{self, Profile};
use super::{Context, coverage, rank_cell};
use crate::Result;
use crate::concepts::tables::{cosine_column, lean_column, rank_column};
use crate::jobs::Progress;
use crate::lists::WordList;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::some_of;
use crate::report::{Block, Report};
use crate::vectors::Vectors;

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub first: profile::Inputs,
    pub second: Arc<Vectors>,
}

pub fn report(inputs: &Inputs, progress: &Progress) -> Result<Report> {
    let sets = [&inputs.first.context.vectors, &inputs.second];
    // Leans that rest on different group words could not be compared.
    let mut unshared = Vec::new();
    let groups = inputs.first.context.groups.each_ref().map(|group| {
        let mut shared = WordList::clone(group);
        for entry in shared.entries.iter_mut().filter(|entry| !entry.off) {
            let [in_first, in_second] =
                sets.map(|vectors| vectors.look_up(&entry.word).is_ok_and(|found| found.is_ok()));
            entry.off = in_first != in_second;
            unshared.extend(entry.off.then(|| entry.word.clone()));
        }
        Arc::new(shared)
    });
    let profile_in = |vectors: &Arc<Vectors>| {
        let context = Context { vectors: Arc::clone(vectors), groups: groups.clone() };
        Profile::of(&profile::Inputs { context, ..inputs.first.clone() }, progress)
    };
    let profiles = [profile_in(sets[0])?, profile_in(sets[1])?];
    let is_in = |profile: &Profile, word: &str| {
        profile.neighbours.iter().any(|other| other.word.to_lowercase() == word.to_lowercase())
    };
    let shared = profiles[0]
        .neighbours
        .iter()
        .filter(|neighbour| is_in(&profiles[1], &neighbour.word))
        .count();

    let (word, names) = (&profiles[0].word, &profiles[0].groups);
    let leans = match profiles
        .each_ref()
        .map(|profile| profile.lean.map(|lean| &names[usize::from(lean > 0.0)]))
    {
        [Some(first), Some(second)] if first == second => {
            format!("leans toward {first} in both sets, which share")
        }
        [Some(first), Some(second)] => format!(
            "leans toward {first} in the first set and toward {second} in the second. They share"
        ),
        _ => "is in both sets, which share".into(),
    };
    let mut report = Report::new(format!(
        "“{word}” {leans} {shared} of its {} nearest neighbours.",
        profiles[0].neighbours.len()
    ));

    if !unshared.is_empty() {
        report.push(Block::Caution(format!(
            "Both leans use only the group words that both sets have. That leaves out {}.",
            some_of(&unshared)
        )));
    }
    let percentile = Column::number(
        format!("Percentile to {}", names[1]),
        format!("The percentage of words of like frequency that lean less toward {}.", names[1]),
    );
    let columns = vec![
        Column::text("Vectors"),
        rank_column(),
        cosine_column(&names[0]),
        cosine_column(&names[1]),
        lean_column(names),
        percentile,
    ];
    let rows = profiles.iter().zip(sets).map(|(profile, vectors)| {
        let cell = |value: Option<f64>, places: usize| Cell::decimal(value, places);
        let [first, second] =
            [0, 1].map(|group| cell(profile.similarity.map(|pair| pair[group]), 3));
        Row::named(
            vectors.name(),
            vec![
                rank_cell(profile.rank),
                first,
                second,
                cell(profile.lean, 3),
                cell(profile.lean_percentile, 0),
            ],
        )
    });
    let note = "Cosines are on a different scale in each set of vectors, so compare the percentiles and the order of the neighbours.";
    report.push_table(Table::new("Lean", columns, rows.collect()).with_note(note));

    let neighbours = |set: usize| {
        let rows = profiles[set].neighbours.iter().map(|neighbour| {
            let shared = if is_in(&profiles[1 - set], &neighbour.word) {
                Cell::text("both")
            } else {
                Cell::Empty
            };
            Row::of_word(&neighbour.word, vec![shared, Cell::Decimal(neighbour.cosine, 3)])
        });
        let columns = vec![
            Column::text("Neighbour"),
            Column::text("In"),
            Column::number("Cosine", "The cosine similarity to the word looked up."),
        ];
        Table::new(sets[set].name(), columns, rows.collect()).with_note(coverage(sets[set]))
    };
    report.push(Block::Tables(vec![neighbours(0), neighbours(1)]));
    report.push(Block::Problems);
    super::write_up::comparison(&mut report, &profiles, sets.map(|set| &**set));
    for (profile, vectors) in profiles.into_iter().zip(sets) {
        report.problems.extend(profile.report.problems.into_iter().map(|mut problem| {
            if problem.source != vectors.name() {
                problem.source = format!("{} in {}", problem.source, vectors.name());
            }
            problem
        }));
    }
    Ok(report)
}
