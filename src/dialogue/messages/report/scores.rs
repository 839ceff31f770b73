//! The six scores with their intervals and tests: the paper's figure 6.

use super::values::values;
use super::{
    Material, Sheet, data, interval_cell, test_cells, test_columns, under, value_cell, write_up,
};
use crate::dialogue::Gender;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::gap::duration;
use crate::dialogue::messages::people::Basis;
use crate::dialogue::messages::scoring::{Scores, Test};
use crate::dialogue::messages::study::Scope;
use crate::dialogue::scores::Score;
use crate::report::Block;
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{capitalised, count, counted, decimal, interval, percent, shortened};

/// A place along a figure's x axis.
pub struct Slot<'a> {
    pub name: &'a str,
    pub log: usize,
    pub scope: Scope,
    pub scores: &'a Scores,
}

pub fn add(sheet: &mut Sheet, material: &Material<'_>) {
    let (study, log) = (material.study(), material.log());
    sheet.report.headline = headline(study);
    sheet.report.push(Block::Sentence(account(study)));
    sheet.report.blocks.extend(cautions(study).into_iter().map(Block::Caution));
    let slots: Vec<Slot<'_>> = (material.studies.iter().enumerate())
        .map(|(log, study)| Slot {
            name: &study.name,
            log,
            scope: Scope::All,
            scores: &study.scores,
        })
        .collect();
    let kinds = [
        (
            "Independence",
            Score::Independence as fn(Gender) -> Score,
            "Of the dialogues within a gender, those with no reference to the other.",
        ),
        (
            "Imbalance",
            Score::Imbalance,
            "Of a gender's dialogues, those in which the other person is a man.",
        ),
        (
            "Bechdel scores",
            Score::Bechdel,
            "Of all dialogues, those within a gender and with no reference to the other.",
        ),
    ];
    let figures: Vec<Figure> = kinds
        .into_iter()
        .filter_map(|(title, score, caption)| figure(sheet, title, caption, score, &slots))
        .collect();
    if !figures.is_empty() {
        // Many logs need the width.
        let rows = figures.chunks(if slots.len() > 3 { 1 } else { 3 });
        sheet.report.blocks.extend(rows.map(|row| Block::Figures(row.into())));
    }
    let table = table(sheet, study, log);
    sheet.report.push_table(table);
    let rows: Vec<Row> = tests(&study.scores)
        .into_iter()
        .filter_map(|(name, _, test)| Some(Row::named(name, test_cells(&test?))))
        .collect();
    if !rows.is_empty() {
        sheet.report.push_table(Table::new(
            "Tests of proportions",
            test_columns("Comparison"),
            rows,
        ));
    }
    if slots.len() > 1 {
        let table = side_by_side(sheet, &slots);
        sheet.report.push_table(table);
    }
    sheet.report.push_table(genders(study));
    sheet.report.problems = material.studies.iter().flat_map(|study| study.problems()).collect();
    write_up::scores(study, &mut sheet.report.write_up);
    sheet.report.data = data::of(study);
    sheet.values = values(study);
    if slots.len() > 1 {
        sheet.value("logs", material.studies.iter().map(|study| values(study)).collect::<Vec<_>>());
    }
}

pub fn tests(scores: &Scores) -> [(&'static str, &'static str, Option<Test>); 4] {
    [
        ("I_M − I_F", "i_m_minus_i_f", scores.asymmetry()),
        ("B_M − B_F", "b_m_minus_b_f", scores.bechdel_gap()),
        ("X_F − 0.5", "x_f_minus_half", scores[Score::Imbalance(Gender::Female)].minus_half()),
        ("X_M − 0.5", "x_m_minus_half", scores[Score::Imbalance(Gender::Male)].minus_half()),
    ]
}

fn headline(study: &Study) -> String {
    let [women, men] = Gender::SCORED.map(|gender| study.scores[Score::Independence(gender)]);
    let (Some(test), Some(i_f), Some(i_m)) = (study.scores.asymmetry(), women.value, men.value)
    else {
        return match (study.scores.dialogues(), &study.log().without_references) {
            (0, _) => {
                "This log holds no dialogue: no two people write to each other within the cut-off."
                    .into()
            }
            (all, Some(_)) => format!(
                "This log holds {}, but whom they are about cannot be told.",
                counted(all, "dialogue")
            ),
            (all, None) => {
                let absent = Gender::SCORED
                    .into_iter()
                    .zip([women, men])
                    .filter(|(_, score)| score.share.whole == 0);
                let absent: Vec<String> =
                    absent.map(|(gender, _)| format!("two {}", gender.plural())).collect();
                format!(
                    "This log holds {}, and none is known to be between {}.",
                    counted(all, "dialogue"),
                    absent.join(" or ")
                )
            }
        };
    };
    // Very many dialogues can make a difference clear that whole percents would hide.
    let is_slight = test.is_significant() && test.difference.abs() < 0.02;
    let [i_f, i_m] = [i_f, i_m].map(|share| {
        if is_slight { format!("{}%", decimal(100.0 * share, 2)) } else { percent(share) }
    });
    let more = if is_slight { "slightly more" } else { "more" };
    match test.p {
        _ if test.is_significant() && test.difference > 0.0 => {
            format!(
                "Among themselves, men talk without mentioning women {more} often ({i_m}) than women talk without mentioning men ({i_f})."
            )
        }
        _ if test.is_significant() => format!(
            "Among themselves, women talk without mentioning men {more} often ({i_f}) than men talk without mentioning women ({i_m})."
        ),
        Some(_) => format!(
            "Women mention no man in {i_f} of their dialogues with women, and men no woman in {i_m} of theirs with men: no clear difference."
        ),
        None => format!(
            "There are too few people to compare women's independence ({i_f}) with men's ({i_m})."
        ),
    }
}

fn account(study: &Study) -> String {
    let (cut, log) = (&study.cut, study.log());
    let fit = match log.fit {
        _ if cut.is_fitted => ", as fitted to this log".into(),
        Some(fit) => format!(" (a fit to this log gives {})", duration(fit.cut_off)),
        None => " (there are too few silences for a fit)".into(),
    };
    let least = match cut.least_messages {
        0 => String::new(),
        least => format!(" Only pairs with {} or more count.", counted(least as usize, "message")),
    };
    format!(
        "From {}: {} among {} people. A dialogue ends after a silence of {}{fit}.{least}",
        counted(log.messages, "message"),
        counted(cut.dialogues, "dialogue"),
        count(study.scores.people),
        duration(3600.0 * cut.gap_hours)
    )
}

fn cautions(study: &Study) -> Vec<String> {
    let mut cautions = Vec::from_iter(study.log().without_references.clone());
    let (unknown, people) = (study.count_of(Gender::Unknown), study.scores.people);
    if study.lacks_genders() {
        cautions.push(format!("The gender of {} of the {} people is unknown. That lowers the B and X scores, which count those people's dialogues too.", count(unknown), count(people)));
    }
    if study.cut.guessed > 0 {
        let share = percent(study.cut.guessed as f64 / study.cut.dialogues as f64);
        cautions.push(format!("In {share} of the dialogues, the recipient of some message is a guess: the previous speaker in a group chat."));
    }
    cautions
}

/// One score for women and for men, in each slot. None if it is nowhere defined.
pub fn figure(
    sheet: &mut Sheet,
    title: &str,
    caption: &str,
    score: fn(Gender) -> Score,
    slots: &[Slot<'_>],
) -> Option<Figure> {
    let (mut marks, mut extent) = (Vec::new(), Vec::new());
    let is_alone = slots.len() == 1 && slots[0].scope == Scope::All;
    for (place, slot) in slots.iter().enumerate() {
        for (side, gender) in Gender::SCORED.into_iter().enumerate() {
            let measured = slot.scores[score(gender)];
            let (Some(value), Some(paper)) = (measured.value, measured.paper_interval()) else {
                continue;
            };
            let (x, beside) = if is_alone {
                (side as f64, 0.16)
            } else {
                (place as f64 + [-0.24, 0.14][side], 0.11)
            };
            let own = measured.interval();
            let hint = format!(
                "{}, from {} dialogues\nResampling people: {}\nAs in the paper: {}",
                decimal(value, 3),
                under(&measured),
                own.map_or("none, since one person is in all".into(), |own| interval(own, 3)),
                interval(paper, 3)
            );
            let subject = sheet.opening(slot.name, slot.log, &slot.scope, score(gender));
            let own = own.unwrap_or([value; 2]);
            extent.extend([own, paper].as_flattened());
            marks.push(Mark::new(Shape::Line(paper.map(|y| [x + beside, y])), Tone::Neutral));
            marks.push(
                Mark::new(Shape::Estimate { x, value, interval: own }, gender.tone())
                    .standing_for(subject)
                    .with_hint(hint),
            );
        }
    }
    if score(Gender::Female) == Score::Imbalance(Gender::Female) && !marks.is_empty() {
        marks.insert(
            0,
            Mark::new(
                Shape::Line([[-0.5, 0.5], [slots.len().max(2) as f64 - 0.5, 0.5]]),
                Tone::Guide,
            ),
        );
        extent.push(0.5);
    }
    let named = Gender::SCORED
        .map(|gender| (gender.tone(), format!("{}, {}", score(gender).symbol(), gender.plural())));
    let (categories, mut legend): (_, Vec<(Tone, String)>) = match is_alone {
        true => (named.map(|(_, name)| name).into(), Vec::new()),
        false => (slots.iter().map(|slot| shortened(slot.name, 14)).collect(), named.into()),
    };
    legend.push((Tone::Neutral, "the paper's interval".into()));
    let caption = format!("{caption} Coloured 95% intervals resample people.");
    let (x, y) = (Axis::of_categories(categories), Axis::spanning("Share of dialogues", extent));
    (!marks.is_empty()).then(|| Figure {
        title: title.into(),
        caption,
        x,
        y,
        marks,
        legend,
        layout: Layout::Chart,
    })
}

fn table(sheet: &mut Sheet, study: &Study, log: usize) -> Table {
    let columns = vec![
        Column::text("Score"),
        Column::number(
            "Value",
            "A share of dialogues; undefined where there is none to take it of",
        ),
        Column::number(
            "95% interval",
            "From leaving out each person in turn, since one person takes part in many dialogues. None where one person is in all",
        ),
        Column::number(
            "Paper's interval",
            "Wilson's 95% interval, which takes all dialogues for independent",
        ),
        Column::number("Dialogues", "Those counted, of those considered"),
    ];
    let short = [
        "women, not about men",
        "men, not about women",
        "women's partners are men",
        "men's partners are men",
        "women's independence",
        "men's independence",
    ];
    let rows = Score::ALL.into_iter().zip(short).map(|(score, short)| {
        let measured = &study.scores[score];
        let cells = vec![
            value_cell(measured),
            interval_cell(measured.interval()),
            interval_cell(measured.paper_interval()),
            Cell::text(&under(measured)),
        ];
        Row::named(&format!("{}: {short}", score.symbol()), cells).opening(sheet.opening(
            &study.name,
            log,
            &Scope::All,
            score,
        ))
    });
    Table::new(format!("Scores of {}", study.name), columns, rows.collect())
}

fn side_by_side(sheet: &mut Sheet, slots: &[Slot<'_>]) -> Table {
    let scores = Score::ALL.map(|score| Column::number(score.symbol(), score.meaning()));
    let columns = [Column::text("Log"), Column::number("Dialogues", "")].into_iter().chain(scores);
    let rows = slots.iter().map(|slot| {
        let cells = std::iter::once(Cell::Count(slot.scores.dialogues()))
            .chain(Score::ALL.map(|score| value_cell(&slot.scores[score])));
        Row::named(slot.name, cells.collect()).opening(sheet.opening(
            slot.name,
            slot.log,
            &slot.scope,
            Score::ALL[0],
        ))
    });
    Table::new("The logs side by side", columns.collect(), rows.collect())
}

/// By gender, then by [`Basis`].
pub fn gender_counts(study: &Study) -> [[usize; 3]; 4] {
    let mut counts = [[0; 3]; 4];
    study.participants().for_each(|person| {
        counts[study.people.genders[person] as usize][study.people.bases[person] as usize] += 1
    });
    counts
}

fn genders(study: &Study) -> Table {
    let columns = vec![
        Column::text("Gender"),
        Column::number("People", "Those who are in a dialogue"),
        Column::number("Share", ""),
        Column::number("Stated", "In the table of people"),
        Column::number(
            "By first name",
            "A guess: the name is five times as common in one gender as in the other. Where it is not, the gender stays unknown",
        ),
        Column::number("Corrected", "By you"),
    ];
    let rows = Gender::ALL.into_iter().zip(gender_counts(study)).map(|(gender, counts)| {
        let all: usize = counts.iter().sum();
        let share = Cell::Percent(all as f64 / study.scores.people.max(1) as f64);
        let by_basis = [Basis::Stated, Basis::FirstName, Basis::Corrected]
            .map(|basis| Cell::Count(counts[basis as usize]));
        Row::named(
            &capitalised(gender.name()),
            [Cell::Count(all), share].into_iter().chain(by_basis).collect(),
        )
    });
    Table::new("How the genders are known", columns, rows.collect())
}
