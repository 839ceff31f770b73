//! Independence within groups of people: the paper's figures 8 and 10.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::scores::{Slot, figure};
use super::values::score_values;
use super::{Material, Sheet, interval_cell, test_cells, test_columns, value_cell, write_up};
use crate::dialogue::Gender;
use crate::dialogue::messages::people::{Grouping, PARENTS, STUDENTS, URBAN};
use crate::dialogue::messages::scoring::Scores;
use crate::dialogue::messages::study::Scope;
use crate::dialogue::scores::Score;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, decimal, listed};
use crate::report::{Block, Figure};

const MOST_DRAWN: usize = 8;
const MOST_LISTED: usize = 200;

pub fn add(sheet: &mut Sheet, material: &Material<'_>) {
    let study = material.study();
    let names =
        material.view.groupings.iter().map(String::as_str).chain([PARENTS, STUDENTS, URBAN]);
    let mut groupings: Vec<&Grouping> = Vec::new();
    for grouping in names.filter_map(|name| study.people.grouping(name)) {
        groupings
            .extend(groupings.iter().all(|other| other.name != grouping.name).then_some(grouping));
    }
    let results: Vec<Vec<(usize, Scores)>> =
        groupings.par_iter().map(|grouping| study.by_group(grouping)).collect();
    let (mut figures, mut rows, mut tests, mut values) =
        (Vec::<(bool, Figure)>::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut found, mut unplaced, mut left_out) = (Vec::new(), Vec::new(), 0);
    for (grouping, mut result) in groupings.into_iter().zip(results) {
        let unknown = study.participants().filter(|&person| grouping.of(person).is_none()).count();
        unplaced.push(format!("{} for “{}”", count(unknown), grouping.name));
        if result.len() > MOST_DRAWN {
            result.sort_by_key(|(_, scores)| std::cmp::Reverse(scores.dialogues()));
        }
        left_out += result.len().saturating_sub(MOST_LISTED);
        let slots = result.iter().take(MOST_LISTED).map(|(group, scores)| {
            let name = &grouping.groups[*group];
            Slot {
                name,
                log: material.log(),
                scope: Scope::Group(grouping.name.clone(), name.clone()),
                scores,
            }
        });
        let slots: Vec<Slot<'_>> = slots.collect();
        let caption = if slots.len() > MOST_DRAWN {
            "Independence in the groups with the most dialogues."
        } else {
            "Independence within each group."
        };
        let drawn = figure(
            sheet,
            &grouping.name,
            caption,
            Score::Independence,
            &slots[..slots.len().min(MOST_DRAWN)],
        );
        figures.extend(drawn.map(|figure| (slots.len() > 2, figure)));
        for slot in &slots {
            rows.push(row(sheet, grouping, slot));
            let test = slot.scores.asymmetry().filter(|_| slots.len() <= MOST_DRAWN);
            tests.extend(test.map(|test| {
                Row::named(&format!("{}: I_M − I_F", label(grouping, slot)), test_cells(&test))
            }));
        }
        let mut differences = serde_json::Map::new();
        if let [a, b] = &slots[..] {
            for score in Gender::SCORED.map(Score::Independence) {
                let Some(test) = a.scores[score].minus(&b.scores[score]) else { continue };
                tests.push(Row::named(
                    &format!("{}: {} − {}", score.symbol(), label(grouping, a), b.name),
                    test_cells(&test),
                ));
                differences.insert(score.symbol().to_lowercase(), json!(test));
                write_up::groups(score, [a, b], &test, &mut sheet.report.write_up);
                found.extend(
                    test.p.map(|p| {
                        (p, score, test.difference, [a.name.to_owned(), b.name.to_owned()])
                    }),
                );
            }
        }
        let groups: Value =
            slots.iter().map(|slot| (slot.name, score_values(slot.scores))).collect();
        values.push((
            grouping.name.as_str(),
            json!({ "groups": groups, "first_minus_second": differences, "unknown": unknown }),
        ));
    }
    sheet.value("groupings", values.into_iter().collect::<Value>());
    let report = &mut sheet.report;
    if rows.is_empty() {
        report.headline = "There are no groups to compare.".into();
        return report.push(Block::Sentence("Open a table of people with the columns id and bio, city and state, or any of your own, and choose that column on the left.".into()));
    }
    report.headline = match found.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
        // The clearest of several must pass a stricter test.
        Some((p, score, difference, [a, b])) if p * (found.len() as f64) < 0.05 => {
            let whose =
                if *score == Score::Independence(Gender::Female) { "women's" } else { "men's" };
            let direction = if *difference > 0.0 { "higher" } else { "lower" };
            format!(
                "The clearest difference: {whose} independence is {} {direction} among “{a}” than among “{b}”.",
                decimal(difference.abs(), 2)
            )
        }
        Some(_) => {
            "No two groups differ clearly, once the number of comparisons is allowed for.".into()
        }
        None => "Independence within groups of people".into(),
    };
    report.blocks.extend(study.log().without_references.clone().map(Block::Caution));
    let (wide, narrow): (Vec<_>, Vec<_>) = figures.into_iter().partition(|(is_wide, _)| *is_wide);
    let narrow: Vec<Figure> = narrow.into_iter().map(|(_, figure)| figure).collect();
    report.blocks.extend(wide.into_iter().map(|(_, figure)| Block::Figures(vec![figure])));
    report.blocks.extend(
        narrow.chunks(if narrow.len() == 4 { 2 } else { 3 }).map(|row| Block::Figures(row.into())),
    );
    let rest = if left_out > 0 {
        format!(" The {} smallest groups are not listed.", count(left_out))
    } else {
        String::new()
    };
    report.push_table(Table::new("Independence by group", columns(), rows).with_note(format!(
        "Only dialogues between two members of a group count; n is their number, between women and between men. Of the {} people, so many stay unknown: {}.{rest}",
        count(study.scores.people),
        listed(&unplaced)
    )));
    if !tests.is_empty() {
        report.push_table(Table::new(
            "Tests between and within groups",
            test_columns("Comparison"),
            tests,
        ));
    }
    write_up::profiles(study, &mut report.write_up);
}

/// The values of a user's column, such as “yes”, mean nothing alone.
fn label(grouping: &Grouping, slot: &Slot<'_>) -> String {
    match grouping.name.as_str() {
        PARENTS | STUDENTS | URBAN => slot.name.into(),
        name => format!("{name} {}", slot.name),
    }
}

fn columns() -> Vec<Column> {
    let of = |gender: Gender| {
        let score = Score::Independence(gender);
        [
            Column::number(score.symbol(), score.meaning()),
            Column::number("95% interval", "Resampling people"),
            Column::number(
                format!("n, {}", gender.plural()),
                format!("Dialogues between two {}", gender.plural()),
            ),
        ]
    };
    [
        Column::text("Group"),
        Column::number("People", "Members who have a dialogue with another member"),
    ]
    .into_iter()
    .chain(Gender::SCORED.into_iter().flat_map(of))
    .collect()
}

fn row(sheet: &mut Sheet, grouping: &Grouping, slot: &Slot<'_>) -> Row {
    let of = |gender: Gender| {
        let measured = &slot.scores[Score::Independence(gender)];
        [
            value_cell(measured),
            interval_cell(measured.interval()),
            Cell::Count(measured.share.whole),
        ]
    };
    let cells = std::iter::once(Cell::Count(slot.scores.people))
        .chain(Gender::SCORED.into_iter().flat_map(of));
    Row::named(&label(grouping, slot), cells.collect()).opening(sheet.opening(
        slot.name,
        slot.log,
        &slot.scope,
        Score::Independence(Gender::Female),
    ))
}
