//! A log as tidy data. People are numbered, and their ids are private.

use std::sync::Arc;

use crate::dialogue::Gender;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::people::CITY;
use crate::report::Dataset;
use crate::report::table::Cell;

/// A table of more rows would fill the memory; the scores themselves have no such limit.
const MOST_ROWS: usize = 5_000_000;

pub fn of(study: &Arc<Study>) -> Vec<Dataset> {
    let pairs = (study.cut.ties.len() <= MOST_ROWS).then(|| pairs(Arc::clone(study)));
    let people = (study.scores.people <= MOST_ROWS).then(|| people(Arc::clone(study)));
    pairs.into_iter().chain(people).collect()
}

fn pairs(study: Arc<Study>) -> Dataset {
    let variables = [
        ("person_1", "The number of one person"),
        ("person_2", "The number of the other"),
        ("gender_1", "The first person's gender"),
        ("gender_2", "The second person's gender"),
        ("dialogues", "Their dialogues"),
        ("about_women", "Those with a reference to a woman"),
        ("about_men", "Those with a reference to a man"),
    ];
    let about = "One row for each pair of people with a dialogue";
    Dataset::row_by_row("pairs", about, &variables, study.cut.ties.len(), move |row| {
        let (tie, has_references) =
            (&study.cut.ties[row], study.log().without_references.is_none());
        let mut people = tie.people.map(|person| person as usize);
        people.sort_unstable();
        let about = Gender::SCORED.map(|gender| {
            let kinds = crate::dialogue::Topics::ALL
                .into_iter()
                .zip(tie.dialogues)
                .filter(|(topics, _)| topics.has(gender));
            if has_references {
                Cell::Count(kinds.map(|(_, count)| count as usize).sum())
            } else {
                Cell::Empty
            }
        });
        let genders = people.map(|person| Cell::text(study.people.genders[person].name()));
        people
            .map(|person| Cell::Count(person + 1))
            .into_iter()
            .chain(genders)
            .chain([Cell::Count(tie.count())])
            .chain(about)
            .collect()
    })
}

fn people(study: Arc<Study>) -> Dataset {
    let mut variables = vec![
        ("person", "The person's number"),
        ("id", "The person's id in the log"),
        ("gender", "Female, male, nonbinary or unknown"),
        ("basis", "Whether the gender was stated, guessed from the first name, or corrected"),
        ("dialogues", "The person's dialogues"),
        ("with_men", "Those with a man"),
    ];
    let fixed = variables.len();
    variables.extend(
        study
            .people
            .groupings
            .iter()
            .map(|grouping| (grouping.name.as_str(), "The person's group")),
    );
    let own = Arc::clone(&study);
    let mut data =
        Dataset::new("people", "One row for each person in a dialogue", &variables, move || {
            let rows = own.participants().map(|person| {
                let names = [
                    &*own.log().people[person].id,
                    own.people.genders[person].name(),
                    ["stated", "first name", "corrected"][own.people.bases[person] as usize],
                ];
                let groups = own.people.groupings.iter().map(|grouping| {
                    grouping
                        .of(person)
                        .map_or(Cell::Empty, |group| Cell::text(&grouping.groups[group]))
                });
                std::iter::once(Cell::Count(person + 1))
                    .chain(names.map(Cell::text))
                    .chain(own.activity[person].map(|count| Cell::Count(count as usize)))
                    .chain(groups)
                    .collect()
            });
            rows.collect()
        });
    // The user's own columns may hold anything, and a town may be small.
    for (variable, grouping) in data.variables[fixed..].iter_mut().zip(&study.people.groupings) {
        variable.is_private = grouping.is_users || grouping.name == CITY;
    }
    data.with_private(&["id"])
}
