//! One character: the evidence for her gender, and her dialogues.

use super::script::{dialogue_table, gender_text};
use crate::dialogue::scripts::film::Film;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{capitalised, percent, signed};
use crate::report::{Block, Report, Subject};

pub fn report(film: &Film, index: usize) -> Report {
    let (character, script) = (&film.cast.characters[index], film.script());
    let mut report = Report::new(format!(
        "{}: {}.",
        capitalised(film.parts[index].gender.name()),
        gender_text(film, index)
    ));
    let rows = character.evidence.clues().map(|(clue, votes)| {
        let [female, male] = [votes.female, votes.male].map(|votes| match clue.is_share() {
            true => Cell::text(&percent(f64::from(votes))),
            false => Cell::Count(votes as usize),
        });
        let row = Row::named(
            clue.name(),
            vec![female, male, Cell::text(&signed(f64::from(character.evidence.weight(clue)), 1))],
        );
        match votes.example.map(|at| script.line_at(at)) {
            Some(line) => row.opening(Subject::Line(line)),
            None => row,
        }
    });
    let columns = vec![
        Column::text("Clue"),
        Column::number("F", "Places that point to a woman, or the women among a name's bearers"),
        Column::number("M", "Places that point to a man, or the men among a name's bearers"),
        Column::number("Pull", "What the clue adds to the log odds: positive for female"),
    ];
    let evidence = Table::new("Evidence in the script", columns, rows.collect());
    if evidence.rows.is_empty() {
        report.push(Block::Note(
            "The script gives no clue: no known first name, title or pronoun.".into(),
        ));
    } else {
        report.push_table(evidence.with_note("F and M count the places that point to each gender; click to see the first. Pull is what a clue adds to the log odds of female."));
    }
    let dialogues = (0..film.conversations.len())
        .filter(|&talk| film.conversations[talk].speakers.contains(&index));
    report.push_table(dialogue_table(film, "Dialogues", dialogues));
    report
}
