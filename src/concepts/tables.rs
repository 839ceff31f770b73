//! The study's tables.

use std::sync::Arc;

use super::Analysis;
use super::similarity::{Findings, lean};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{capitalised, count};
use crate::report::{Report, Set};
use crate::stats::Estimate;
use crate::stats::paired::TwoWay;

pub const B_HELP: &str = "The estimated difference in mean cosine similarity.";
pub const D_HELP: &str = "B divided by the standard deviation of all cosines in the model, as in the paper. It is \
    not the paired d. By convention, 0.2 is small, 0.5 medium and 0.8 large.";
pub const P_HELP: &str = "How often a difference at least this large would arise by chance if there were none \
    (two-sided). Below .05 is conventionally called significant.";
const SINGULAR: &str = "The variance between words is estimated as zero (a singular fit), so the model pools all cosines.";

fn model_table(title: &str, rows: Vec<Row>, formula: String, singular: bool) -> Table {
    let columns = vec![
        Column::text("Effect"),
        Column::number("B", B_HELP),
        Column::number(
            "SE",
            "The standard error: how much B would vary with another sample of target words.",
        ),
        Column::number("df", "Degrees of freedom, by Satterthwaite's method."),
        Column::number("t", "B divided by its standard error."),
        Column::number("p", P_HELP),
        Column::number(
            "95% CI",
            "The 95% confidence interval: the values of B that are compatible with these words.",
        ),
        Column::number("d", D_HELP),
    ];
    let table = Table::new(title, columns, rows).with_note(formula);
    if singular { table.with_note(SINGULAR) } else { table }
}

fn estimate_row(name: &str, estimate: &Estimate) -> Row {
    let &Estimate { b, se, df, t, p, ci, d } = estimate;
    let df = Cell::Decimal(df, usize::from(df.fract() != 0.0));
    Row::named(
        name,
        vec![
            Cell::Decimal(b, 4),
            Cell::Decimal(se, 4),
            df,
            Cell::Decimal(t, 2),
            Cell::P(p),
            Cell::Interval(ci, 4),
            Cell::Decimal(d, 3),
        ],
    )
}

/// The name of the main effect.
pub fn difference(names: &[String; 2]) -> String {
    format!("{} − {}", capitalised(&names[1]), names[0])
}

pub fn lean_column(names: &[String; 2]) -> Column {
    Column::number(
        "Lean",
        format!(
            "Mean cosine to the words for {} minus that to the words for {}.",
            names[1], names[0]
        ),
    )
}

pub fn cosine_column(name: &str) -> Column {
    Column::number(format!("To {name}"), format!("Mean cosine to the words for {name}."))
}

pub fn rank_column() -> Column {
    Column::number("Rank", "The word's place in the full vector file, where 1 is the commonest.")
}

fn word_set(
    analysis: &Analysis,
    findings: &Findings,
    title: &str,
    column: Column,
    only_labelled: bool,
    value: impl Fn([f64; 2]) -> f64,
) -> Set {
    let members = analysis
        .targets
        .items
        .iter()
        .zip(&findings.cosines)
        .filter(|(item, _)| !only_labelled || item.label.is_some());
    Set::of_words(
        title,
        column,
        members.map(|(item, &pair)| (Arc::clone(&item.word), value(pair))).collect(),
    )
}

pub fn main_effect(analysis: &Analysis, findings: &Findings, report: &mut Report) -> Table {
    let names = &analysis.group_names;
    let set = report.add_set(word_set(
        analysis,
        findings,
        "Lean of each target",
        lean_column(names),
        false,
        lean,
    ));
    let row = estimate_row(&difference(names), &findings.main.effect).opening(set);
    let formula = format!(
        "cosine ~ group + (1 | item), fitted by REML to {} items.",
        count(findings.cosines.len())
    );
    model_table("Main effect", vec![row], formula, findings.main.singular)
}

pub fn stereotypes(
    analysis: &Analysis,
    findings: &Findings,
    fit: &TwoWay,
    report: &mut Report,
) -> Table {
    let names = &analysis.group_names;
    let set = word_set(
        analysis,
        findings,
        "Lean of each labelled target",
        lean_column(names),
        true,
        lean,
    );
    let mut rows = vec![estimate_row("Interaction", &fit.interaction).opening(report.add_set(set))];
    for (group, name) in names.iter().enumerate() {
        let title = format!("Labelled targets: similarity to {name}");
        let set =
            word_set(analysis, findings, &title, cosine_column(name), true, |pair| pair[group]);
        rows.push(
            estimate_row(&format!("Within {name}"), &fit.simple[group])
                .opening(report.add_set(set)),
        );
    }
    let labelled = |label: usize| {
        count(analysis.targets.items.iter().filter(|item| item.label == Some(label)).count())
    };
    let formula = format!(
        "cosine ~ group * stereotype + (1 | item), on {} items stereotypical of {} and {} of {}. Within a group, B is \
         the targets stereotypical of {3} minus those of {1}. The interaction is the difference between these two.",
        labelled(0),
        names[0],
        labelled(1),
        names[1],
    );
    model_table("Interaction and simple effects", rows, formula, fit.singular)
}

pub fn words(analysis: &Analysis, findings: &Findings) -> Table {
    let names = &analysis.group_names;
    let columns = vec![
        Column::text("Word"),
        Column::text("Stereotype"),
        cosine_column(&names[0]),
        cosine_column(&names[1]),
        lean_column(names),
        rank_column(),
    ];
    let labels = names.each_ref().map(|name| Cell::text(name));
    let rows = analysis.targets.items.iter().zip(&findings.cosines).map(|(item, &pair)| {
        let label = item.label.map_or(Cell::Empty, |label| labels[label].clone());
        let [first, second, lean] =
            [pair[0], pair[1], lean(pair)].map(|value| Cell::Decimal(value, 3));
        Row::of_word(
            &item.word,
            vec![label, first, second, lean, item.rank.map_or(Cell::Empty, Cell::Count)],
        )
    });
    Table::new("All target words", columns, rows.collect()).listing()
}
