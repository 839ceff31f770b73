//! What is behind a number: a group's participants, a participant's responses, the responses to a cue.

use std::collections::BTreeMap;

use super::{finished, similarity_column};
use crate::associations::comparison::Comparison;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::capitalised;
use crate::report::{Block, Report, Subject};

pub fn report(comparison: &Comparison, subject: &Subject) -> Report {
    let survey = &comparison.scores.survey;
    let tables = match subject {
        Subject::Set(name) => comparison
            .groups
            .iter()
            .position(|group| group.name == **name)
            .map(|group| vec![participants(comparison, group)]),
        Subject::Item(participant, id) => survey
            .people
            .ids
            .get(*participant)
            .filter(|other| ***other == **id)
            .map(|_| vec![answers(comparison, *participant)]),
        Subject::Cue(word) => survey
            .cues
            .iter()
            .find(|cue| survey.cue_word(cue) == word)
            .map(|cue| [0, 1].map(|side| responses(comparison, cue.clone(), side)).into()),
        _ => None,
    };
    let mut report = Report::default();
    report.push(
        tables.map_or(Block::Note("This is no longer part of the result.".into()), Block::Tables),
    );
    finished(comparison, report)
}

fn cosine_cell(cosine: Option<f64>) -> Cell {
    Cell::decimal(cosine, 3)
}

fn cosine_column() -> Column {
    Column::number("Cosine", "To the cue; empty if the vectors lack either word")
}

fn participants(comparison: &Comparison, group: usize) -> Table {
    let people = &comparison.scores.survey.people;
    let rows = comparison.members(group).map(|(participant, similarity)| {
        let (id, age) = (&people.ids[participant], Cell::decimal(people.ages[participant], 0));
        Row::named(id, vec![age, Cell::Decimal(similarity, 3)])
            .opening(Subject::Item(participant, id.as_str().into()))
    });
    Table::new(
        "Participants",
        vec![Column::text("ID"), Column::number("Age", ""), similarity_column()],
        rows.collect(),
    )
    .listing()
}

fn answers(comparison: &Comparison, participant: usize) -> Table {
    let survey = &comparison.scores.survey;
    let own = survey
        .responses
        .iter()
        .enumerate()
        .filter(|(_, response)| response.participant as usize == participant);
    let rows = own.map(|(index, response)| {
        let [cue, word] = [response.cue, response.word].map(|word| &survey.words[word as usize]);
        Row::named(cue, vec![Cell::text(word), cosine_cell(comparison.scores.cosine(index))])
            .opening(Subject::Cue(cue.clone()))
    });
    Table::new(
        "Responses",
        vec![Column::text("Cue"), Column::text("Response"), cosine_column()],
        rows.collect(),
    )
    .listing()
}

fn responses(comparison: &Comparison, cue: std::ops::Range<usize>, side: usize) -> Table {
    let survey = &comparison.scores.survey;
    let mut given = BTreeMap::new();
    for index in
        cue.filter(|&index| comparison.side_of(survey.responses[index].participant) == Some(side))
    {
        given
            .entry(&survey.words[survey.responses[index].word as usize])
            .or_insert((0, comparison.scores.cosine(index)))
            .0 += 1;
    }
    let mut given: Vec<_> = given.into_iter().collect();
    given.sort_by_key(|(_, (times, _))| std::cmp::Reverse(*times));
    let rows = given.into_iter().map(|(word, (times, cosine))| {
        Row::of_word(word, vec![Cell::Count(times), cosine_cell(cosine)])
    });
    let columns = vec![Column::text("Response"), Column::number("Times", ""), cosine_column()];
    let table = Table::new(capitalised(&comparison.compared()[side].name), columns, rows.collect());
    if table.rows.len() > 12 { table.listing() } else { table }
}
