//! Maps of the states and their correlations: the paper's figures 9 and 11.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Material, Sheet, write_up};
use crate::dialogue::Gender;
use crate::dialogue::messages::people::STATE;
use crate::dialogue::messages::places::{FIGURES, REGIONS, STATES};
use crate::dialogue::messages::regional::{LEAST_DIALOGUES, Regional, Relation, Variable};
use crate::dialogue::messages::study::Scope;
use crate::dialogue::scores::Score;
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{bounded, count, counted, decimal, p_statement, rounded};
use crate::report::{Block, Dataset, Subject};
use crate::stats::correlation::{self, Correlation};

pub fn add(sheet: &mut Sheet, material: &Material<'_>) {
    let study = material.study();
    let regional = Regional::of(study, &material.tables.states);
    sheet.report.problems.extend_from_slice(&material.tables.problems_of_states);
    if regional.scores.iter().all(Option::is_none) {
        sheet.report.headline = "No dialogue is between two people of one US state.".into();
        sheet.report.push(Block::Sentence(
            "States come from the table of people: its column state, city or location.".into(),
        ));
        return;
    }
    sheet.variables = regional.variables.iter().map(|variable| variable.name.clone()).collect();
    // For women's, then men's score.
    let subjects: Vec<[Subject; 2]> = (STATES.iter())
        .map(|state| {
            Gender::SCORED.map(|gender| {
                sheet.opening(
                    &state.name,
                    material.log(),
                    &Scope::Group(STATE.into(), state.name.clone()),
                    Score::Independence(gender),
                )
            })
        })
        .collect();
    let (relations, report) = (regional.relations(), &mut sheet.report);
    let differences: Vec<f64> = regional.outcomes[2].values.iter().flatten().copied().collect();
    report.headline = match (
        differences.len(),
        differences.iter().filter(|&&difference| difference > 0.0).count(),
    ) {
        (0, _) => format!(
            "No state has {LEAST_DIALOGUES} scored dialogues between women and as many between men."
        ),
        (all, more) => format!(
            "Men's independence is above women's in {} of the {} with enough dialogues.",
            count(more),
            counted(all, "state")
        ),
    };
    report.blocks.extend(study.log().without_references.clone().map(Block::Caution));
    report.push(Block::Figures((0..3).map(|outcome| map(&regional, outcome, &subjects)).collect()));
    let chosen = regional
        .variables
        .iter()
        .find(|variable| Some(&variable.name) == material.view.variable.as_ref());
    let plots = [(0, 0), (1, 2)].into_iter().filter_map(|(side, paper)| {
        scatter(&regional, side, chosen.unwrap_or(&regional.variables[paper]), &subjects)
    });
    report.blocks.extend(
        Some(plots.collect::<Vec<Figure>>()).filter(|plots| !plots.is_empty()).map(Block::Figures),
    );
    if !relations.is_empty() {
        report.push_table(correlations(&relations));
        report.push_table(partial(&relations));
        report.push_table(normality(&regional));
        write_up::states(&relations, &mut report.write_up);
    }
    let table = table(&regional, &subjects);
    let placed = study.people.grouping(STATE).map_or(0, |states| {
        study.participants().filter(|&person| states.of(person).is_some()).count()
    });
    report.data.push(Dataset::of_table("states", "One row for each US state", &table));
    report.push_table(table.with_note(format!(
        "Only dialogues within a state count. The state of {} of the {} people stays unknown.",
        count(study.scores.people - placed),
        count(study.scores.people)
    )));

    let state = |(at, state): (usize, &crate::dialogue::messages::places::State)| {
        let [i_f, i_m] = [0, 1].map(|side| regional.outcomes[side].values[at]);
        let [women, men] = dialogues(&regional, at);
        regional.scores[at].as_ref().map(|_| {
            (
                state.code.clone(),
                json!({ "i_f": i_f, "i_m": i_m, "between_women": women, "between_men": men }),
            )
        })
    };
    sheet.value("states", STATES.iter().enumerate().filter_map(state).collect::<Value>());
    sheet.value("correlations", &relations);
    sheet.value(
        "shapiro_wilk",
        regional
            .normality()
            .into_iter()
            .map(|(name, _, test)| (name, json!(test)))
            .collect::<Value>(),
    );
}

/// Between women, and between men.
fn dialogues(regional: &Regional, state: usize) -> [usize; 2] {
    Gender::SCORED.map(|gender| {
        regional.scores[state]
            .as_ref()
            .map_or(0, |scores| scores[Score::Independence(gender)].share.whole)
    })
}

fn map(regional: &Regional, outcome: usize, subjects: &[[Subject; 2]]) -> Figure {
    // Women's and men's maps share one scale.
    let scaled = if outcome < 2 { &regional.outcomes[..2] } else { &regional.outcomes[2..] };
    let values = scaled.iter().flat_map(|variable| variable.values.iter().flatten());
    let [low, high] =
        values.fold([f64::MAX, f64::MIN], |[low, high], &value| [low.min(value), high.max(value)]);
    let reach = high.max(-low).max(1e-9);
    let tone = |value: f64| match outcome {
        2 => Tone::Shade {
            group: u8::from(value > 0.0),
            percent: (100.0 * value.abs() / reach) as u8,
        },
        _ => Tone::Shade {
            group: outcome as u8,
            percent: (15.0 + 85.0 * (value - low) / (high - low).max(1e-9)) as u8,
        },
    };
    let Variable { name, values } = &regional.outcomes[outcome];
    let marks = REGIONS.iter().enumerate().map(|(state, region)| {
        let [women, men] = dialogues(regional, state).map(count);
        let value = values[state]
            .map_or("Too few dialogues".into(), |value| format!("{name} = {}", decimal(value, 3)));
        Mark::new(Shape::Region(Arc::clone(region)), values[state].map_or(Tone::Faint, tone))
            .standing_for(subjects[state][outcome % 2].clone())
            .with_hint(format!("{value}\nDialogues between women: {women}; between men: {men}"))
    });
    let steps = if outcome == 2 {
        [-reach, -reach / 2.0, reach / 2.0, reach]
    } else {
        [0.0, 1.0, 2.0, 3.0].map(|step| low + step * (high - low) / 3.0)
    };
    let mut legend: Vec<(Tone, String)> = steps
        .into_iter()
        .filter(|_| low <= high)
        .map(|value| (tone(value), decimal(value, 2)))
        .collect();
    legend.dedup();
    legend.extend(values.contains(&None).then(|| (Tone::Faint, "too few".into())));
    let corners = |axis: usize| {
        REGIONS
            .iter()
            .flat_map(|region| region.outlines.iter().flatten())
            .map(move |corner| corner[axis])
    };
    let [x, y] = [0, 1].map(|axis| {
        Axis::between(
            "",
            corners(axis).fold([f64::MAX, f64::MIN], |[low, high], at| {
                [low.min(at - 4.0), high.max(at + 4.0)]
            }),
        )
    });
    let title =
        ["Women's independence, I_F", "Men's independence, I_M", "Asymmetry, I_M − I_F"][outcome];
    Figure {
        title: title.into(),
        caption: format!("Grey: under {LEAST_DIALOGUES} dialogues."),
        x,
        y,
        marks: marks.collect(),
        legend,
        layout: Layout::Regions,
    }
}

fn scatter(
    regional: &Regional,
    side: usize,
    variable: &Variable,
    subjects: &[[Subject; 2]],
) -> Option<Figure> {
    let outcome = &regional.outcomes[side];
    let [xs, ys] = Variable::complete([variable, outcome]);
    let (pearson, [intercept, slope]) =
        (Correlation::pearson(&xs, &ys)?, correlation::line(&xs, &ys));
    let x = Axis::spanning(&variable.name, xs);
    let mut marks =
        vec![Mark::new(Shape::Line(x.range.map(|x| [x, intercept + slope * x])), Tone::Guide)];
    marks.extend((0..STATES.len()).filter_map(|state| {
        let at = [variable.values[state]?, outcome.values[state]?];
        let hint = format!("{}\n{}: {}", decimal(at[1], 3), variable.name, rounded(at[0]));
        Some(
            Mark::new(Shape::Dot(at), Gender::SCORED[side].tone())
                .standing_for(subjects[state][side].clone())
                .with_hint(hint),
        )
    }));
    Some(Figure {
        title: format!(
            "{} and {}",
            outcome.name,
            if FIGURES[1] == variable.name || !FIGURES.contains(&variable.name.as_str()) {
                variable.name.clone()
            } else {
                variable.name.to_lowercase()
            }
        ),
        caption: format!(
            "Each dot is a state, and the line their trend: r = {}, {}.",
            bounded(pearson.r, 2),
            p_statement(pearson.p)
        ),
        x,
        y: Axis::spanning(&outcome.name, ys),
        marks,
        legend: Vec::new(),
        layout: Layout::Chart,
    })
}

fn cells(correlation: Option<Correlation>) -> [Cell; 2] {
    correlation.map_or([Cell::Empty, Cell::Empty], |it| [Cell::Decimal(it.r, 2), Cell::P(it.p)])
}

fn p_column() -> Column {
    Column::number(
        "p",
        "How often a value this extreme would arise by chance; two-sided, not corrected for the number of rows",
    )
}

fn correlations(relations: &[Relation]) -> Table {
    let columns = vec![
        Column::text("Score"),
        Column::text("Against"),
        Column::number("States", ""),
        Column::number("Pearson", "How near the states lie to a straight line, from −1 to 1"),
        p_column(),
        Column::number("Spearman", "The same for their ranks, which no single state can sway"),
        p_column(),
        Column::number(
            "Weakest partial",
            "Pearson's with one other variable held constant: the one that leaves the largest p",
        ),
        p_column(),
    ];
    let rows = relations.iter().map(|relation| {
        let weakest =
            relation.partial.iter().map(|(_, partial)| *partial).max_by(|a, b| a.p.total_cmp(&b.p));
        let tests =
            [Some(relation.pearson), relation.spearman, weakest].into_iter().flat_map(cells);
        Row::named(
            &relation.score,
            [Cell::text(&relation.variable), Cell::Count(relation.pearson.n)]
                .into_iter()
                .chain(tests)
                .collect(),
        )
    });
    Table::new("Correlations across states", columns, rows.collect()).with_note(format!(
        "Of {} tests, {} would pass .05 by chance alone. Latitude and longitude are those of each state's largest city. Income and the Gini index are US Census figures of later years than the paper's.",
        count(relations.len()),
        decimal(0.05 * relations.len() as f64, 1)
    ))
}

fn partial(relations: &[Relation]) -> Table {
    let columns = vec![
        Column::text("Score"),
        Column::text("Against"),
        Column::text("Held constant"),
        Column::number("States", ""),
        Column::number(
            "Partial r",
            "Pearson's, between what the third variable leaves unexplained of each",
        ),
        p_column(),
    ];
    let rows = relations.iter().flat_map(|relation| {
        relation.partial.iter().map(|(held, partial)| {
            let names = [Cell::text(&relation.variable), Cell::text(held), Cell::Count(partial.n)];
            Row::named(&relation.score, names.into_iter().chain(cells(Some(*partial))).collect())
        })
    });
    Table::new("Partial correlations", columns, rows.collect()).listing()
}

fn normality(regional: &Regional) -> Table {
    let columns = vec![
        Column::text("Variable"),
        Column::number("States", ""),
        Column::number("W", "1 for values that look exactly normal"),
        Column::number("p", "Where this is small, trust Spearman's correlation over Pearson's"),
    ];
    let rows = regional.normality().into_iter().map(|(name, states, test)| {
        Row::named(name, vec![Cell::Count(states), Cell::Decimal(test.w, 3), Cell::P(test.p)])
    });
    Table::new("Shapiro–Wilk tests of normality", columns, rows.collect())
}

fn table(regional: &Regional, subjects: &[[Subject; 2]]) -> Table {
    let counts = Gender::SCORED.map(|gender| {
        Column::number(
            format!("Between {}", gender.plural()),
            format!("Dialogues between two {}", gender.plural()),
        )
    });
    let scores = regional.outcomes.iter().map(|outcome| {
        Column::number(&outcome.name, format!("Empty under {LEAST_DIALOGUES} dialogues"))
    });
    let rows = (0..STATES.len()).filter(|&state| regional.scores[state].is_some()).map(|state| {
        let scores =
            regional.outcomes.iter().map(|outcome| Cell::decimal(outcome.values[state], 3));
        Row::named(
            &STATES[state].name,
            scores.chain(dialogues(regional, state).map(Cell::Count)).collect(),
        )
        .opening(subjects[state][0].clone())
    });
    Table::new(
        "The states",
        std::iter::once(Column::text("State")).chain(scores).chain(counts).collect(),
        rows.collect(),
    )
    .listing()
}
