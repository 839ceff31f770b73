//! One film.

use super::{structure, verdict};
use crate::dialogue::Gender;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::film::{Basis, Film};
use crate::dialogue::scripts::three_steps::named_women;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{capitalised, counted, percent, shortened, some_of};
use crate::report::{Block, Report, Set, Subject};

const CLOSEST: usize = 5;

pub fn report(film: &Film) -> Report {
    let mut report = Report::new(format!("“{}” {}.", film.name, verdict(film)));
    report.push(Block::Sentence(explanation(film)));
    let doubts = film.problems.iter().map(|problem| {
        Block::Caution(format!("{}. {}.", capitalised(&problem.cause), problem.action))
    });
    report.blocks.extend(doubts.filter(|_| film.loaded.path.is_some()));
    let tables = vec![scores(film, &mut report), shares(film, &mut report)];
    report.push(Block::Tables(tables));
    let steps = steps(film, &mut report);
    report.push_table(steps);
    if !film.test.closest.is_empty() {
        let closest = film
            .test
            .closest
            .iter()
            .filter(|candidate| film.test.steps < 3 || candidate.passes())
            .take(CLOSEST)
            .map(|candidate| candidate.conversation);
        let title = if film.test.steps == 3 {
            "The scenes that pass most clearly"
        } else {
            "The scenes that come closest"
        };
        report.push_table(scene_table(film, title, closest));
    }
    if !film.conversations.is_empty() {
        report.push(Block::Figures(vec![structure::network(film)]));
        report.push(Block::Figures(vec![structure::timeline(film)]));
    }
    report.push_table(character_table(film, 0..film.parts.len()));
    super::write_up::film(film, &mut report);
    report
}

fn explanation(film: &Film) -> String {
    let script = film.script();
    let size = format!(
        "Read as {}: {}, {} and {}.",
        script.format,
        counted(script.speeches.len(), "speech"),
        counted(film.parts.len(), "character"),
        counted(film.conversations.len(), "dialogue")
    );
    if film.is_undecided() {
        return size;
    }
    let dissent = match film.test.steps == 3 && !film.test.passes() {
        true => {
            " It meets the letter of the rule, but on so little that people seldom pass such a film."
        }
        false => "",
    };
    format!(
        "The probability that people would rate it as passing is {}.{dissent} {size}",
        percent(film.test.probability)
    )
}

pub fn dialogue_subject(film: &Film, index: usize) -> Subject {
    let [a, b] =
        film.conversations[index].speakers.map(|speaker| &film.cast.characters[speaker].name);
    Subject::Item(index, format!("{a} and {b}").into())
}

/// Narrow enough for the inspector.
pub(super) fn dialogue_table(
    film: &Film,
    title: &str,
    dialogues: impl Iterator<Item = usize>,
) -> Table {
    let rows = dialogues.map(|index| dialogue_row(film, index, Vec::new()));
    Table::new(title, vec![Column::text("Between"), Column::text("Refers to")], rows.collect())
        .listing()
}

fn scene_table(film: &Film, title: &str, dialogues: impl Iterator<Item = usize>) -> Table {
    let rows = dialogues.map(|index| {
        let speeches = &film.conversations[index].speeches;
        let scene = film.script().scene_title(film.script().speeches[speeches.start].scene);
        dialogue_row(
            film,
            index,
            vec![Cell::Count(speeches.len()), Cell::text(&shortened(scene, 48))],
        )
    });
    Table::new(
        title,
        vec![
            Column::text("Between"),
            Column::text("Refers to"),
            Column::number("Speeches", ""),
            Column::text("Scene"),
        ],
        rows.collect(),
    )
}

fn dialogue_row(film: &Film, index: usize, more: Vec<Cell>) -> Row {
    let subject = dialogue_subject(film, index);
    let topics =
        if film.has_references { film.conversations[index].dialogue.topics.name() } else { "?" };
    Row::named(subject.name(), [vec![Cell::text(topics)], more].concat()).opening(subject)
}

pub(super) fn gender_text(film: &Film, character: usize) -> String {
    let part = &film.parts[character];
    match (part.basis, part.confidence) {
        (Basis::Guess, Some(confidence)) => {
            format!("guessed, {} sure", percent(f64::from(confidence.min(0.99))))
        }
        (Basis::Guess, None) => "too little evidence".into(),
        (Basis::StatedInFile, _) => "stated in the file".into(),
        (Basis::CastTable, _) => "from the cast table".into(),
        (Basis::Correction, _) => "set by you".into(),
    }
}

fn character_table(film: &Film, characters: impl Iterator<Item = usize>) -> Table {
    let rows = characters.map(|index| {
        let (character, part) = (&film.cast.characters[index], &film.parts[index]);
        let cells = vec![
            Cell::text(part.gender.name()),
            Cell::text(&gender_text(film, index)),
            Cell::Count(character.speeches),
            Cell::Count(part.words),
        ];
        Row::named(&character.name, cells)
            .opening(Subject::Character(character.name.as_str().into()))
    });
    let columns = vec![
        Column::text("Character"),
        Column::text("Gender"),
        Column::text("Basis"),
        Column::number("Speeches", ""),
        Column::number("Words", ""),
    ];
    Table::new("Characters", columns, rows.collect()).listing()
}

fn scores(film: &Film, report: &mut Report) -> Table {
    let rows = Gender::SCORED.map(|gender| {
        let score = Score::Bechdel(gender);
        let mut between: Vec<usize> = (0..film.conversations.len())
            .filter(|&index| film.conversations[index].dialogue.is_between(gender))
            .collect();
        between.sort_by_key(|&index| !film.conversations[index].dialogue.is_independent(gender));
        let cells = vec![
            Cell::score(film.value(score)),
            Cell::Count(between.len()),
            if film.has_references { Cell::Count(film.share(score).part) } else { Cell::Empty },
        ];
        let help = format!(
            "Those with no reference to the other gender count towards {}, and come first.",
            score.symbol()
        );
        let title = format!("{}: dialogues between {}", score.symbol(), gender.plural());
        let set = report.add_set(Set::of_table(
            &title,
            &help,
            dialogue_table(film, "Dialogues", between.into_iter()),
        ));
        Row::named(&format!("{}, {}", score.symbol(), gender.plural()), cells).opening(set)
    });
    let columns = vec![
        Column::text("Score"),
        Column::number("Value", "The free dialogues, as a share of all the script's dialogues"),
        Column::number("Dialogues", "Between two characters of this gender"),
        Column::number("Free", "Those of them with no reference to the other gender"),
    ];
    let note = format!(
        "Free dialogues never refer to the other gender. A score is their share of all {}.",
        film.conversations.len()
    );
    Table::new("Bechdel scores", columns, rows.into()).with_note(note)
}

fn shares(film: &Film, report: &mut Report) -> Table {
    let all_words: usize = film.parts.iter().map(|part| part.words).sum();
    let present = Gender::ALL
        .into_iter()
        .filter(|gender| Gender::SCORED.contains(gender) || film.spoken_by(*gender)[0] > 0);
    let rows = present.map(|gender| {
        let characters = (0..film.parts.len()).filter(|&index| film.parts[index].gender == gender);
        let words = film.spoken_by(gender)[1] as f64 / all_words.max(1) as f64;
        let cells = vec![
            Cell::Count(characters.clone().count()),
            Cell::Percent(film.share_of_speeches(gender)),
            Cell::Percent(words),
        ];
        let set = report.add_set(Set::of_table(
            &capitalised(gender.plural()),
            "",
            character_table(film, characters),
        ));
        Row::named(&capitalised(gender.name()), cells).opening(set)
    });
    let columns = [Column::text("Gender")]
        .into_iter()
        .chain(["Parts", "Speeches", "Words"].map(|name| Column::number(name, "")));
    Table::new("Who speaks", columns.collect(), rows.collect())
}

fn steps(film: &Film, report: &mut Report) -> Table {
    let names: Vec<&str> =
        named_women(film).map(|index| film.cast.characters[index].name.as_str()).collect();
    let named = || film.test.closest.iter().filter(|candidate| candidate.are_named);
    let talks = |only_passing: bool| {
        let kept = named()
            .filter(move |candidate| !only_passing || candidate.passes() && film.has_references);
        dialogue_table(film, "Dialogues", kept.map(|candidate| candidate.conversation))
    };
    let steps = [
        ("1. Two named women", character_table(film, named_women(film))),
        ("2. who talk to each other", talks(false)),
        ("3. about something besides a man", talks(true)),
    ];
    let rows = steps.into_iter().enumerate().map(|(step, (name, table))| {
        let answer = match film.test.steps {
            reached if reached > step => "yes",
            _ if film.is_undecided() => "cannot tell",
            _ => "no",
        };
        let found = if step == 0 { some_of(&names) } else { counted(table.rows.len(), "dialogue") };
        Row::named(name, vec![Cell::text(answer), Cell::text(&shortened(&found, 60))])
            .opening(report.add_set(Set::of_table(name, "", table)))
    });
    Table::new("The three steps", ["Step", "Met", "Found"].map(Column::text).into(), rows.collect())
}
