//! Scores against labels, at a threshold.

use super::{brief_table, write_up};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, decimal, percent};
use crate::report::{Block, Report, Subject};
use crate::statements::accuracy::{Accuracy, Confusion};
use crate::statements::scored::Scored;

/// The confusion matrix: each cell's name, whether it is labelled sexist, and whether it is flagged.
const CELLS: [(&str, bool, bool); 4] = [
    ("Found", true, true),
    ("Missed", true, false),
    ("False alarms", false, true),
    ("Rightly passed", false, false),
];

pub fn report(scored: &Scored, accuracy: Option<&Accuracy>, threshold: f32) -> Report {
    let Some(accuracy) = accuracy else {
        let mut report = Report::new("This file has no labels to check the scores against.");
        report.push(Block::Sentence("Open a table with the columns “text” and “label”. Labels can be 1 or 0, yes or no, or sexist or neutral.".into()));
        return report;
    };
    let at = accuracy.at(threshold);
    let mut report = Report::new(match [at.recall(), at.precision(), at.false_alarm_rate()].map(|share| share.map(percent)) {
        [None, _, None] => "The model was trained on all the labelled statements, so they cannot show how accurate it is.".into(),
        [None, _, Some(alarms)] => format!("None of the statements that count is labelled sexist, and {alarms} are flagged."),
        [Some(recall), _, None] => format!("All the statements that count are labelled sexist, and {recall} are flagged."),
        [Some(_), None, _] => "At this threshold, nothing is flagged.".into(),
        [Some(recall), Some(precision), _] => format!("It flags {recall} of the statements labelled sexist, and {precision} of its flags are right."),
    });
    report.push(Block::Sentence(format!(
        "From {} in {}, at a threshold of {threshold}, by {}.",
        counted(accuracy.statements(), "labelled statement"),
        scored.corpus.name,
        scored.judge.name
    )));
    if accuracy.seen > 0 {
        report.push(Block::Caution(format!(
            "Left out of these figures: {} that the model was trained on.",
            counted(accuracy.seen, "statement")
        )));
    }
    if accuracy.statements() > 0 {
        let curve = accuracy.auc().map(|auc| roc(accuracy, at, auc));
        report.push(Block::Figures(std::iter::once(matrix(at)).chain(curve).collect()));
        report.push_table(measures(accuracy, at));
        report.push(Block::Figures(vec![calibration(accuracy)]));
        report.push(Block::Note(
            "A threshold chosen on these statements will do somewhat worse on others.".into(),
        ));
    }
    write_up::scores(scored, None, threshold, &mut report);
    write_up::accuracy(accuracy, threshold, &mut report.write_up);
    report
}

/// The statements in a cell of the confusion matrix.
pub fn cell_table(scored: &Scored, threshold: f32, name: &str) -> Option<Table> {
    let &(_, is_sexist, is_flagged) = CELLS.iter().find(|(cell, ..)| *cell == name)?;
    let is_in = |&index: &usize| {
        scored.corpus.statements[index].label == Some(is_sexist)
            && !scored.marks[index].is_seen
            && scored.verdicts[index].is_flagged(threshold) == is_flagged
    };
    Some(brief_table(scored, (0..scored.verdicts.len()).filter(is_in)))
}

fn counts(at: Confusion) -> [usize; 4] {
    [at.found, at.missed, at.false_alarms, at.rightly_passed]
}

fn matrix(at: Confusion) -> Figure {
    let marks =
        CELLS.into_iter().zip(counts(at)).map(|((name, is_sexist, is_flagged), statements)| {
            let shape = Shape::Cell {
                centre: [f64::from(!is_flagged), f64::from(is_sexist)],
                text: count(statements),
            };
            Mark::new(shape, Tone::Step(if is_sexist == is_flagged { 3 } else { 0 }))
                .standing_for(Subject::Set(name.into()))
                .with_hint(counted(statements, "statement"))
        });
    let axis = |label: &str, names: [&str; 2]| Axis {
        label: label.into(),
        ..Axis::of_categories(names.map(Into::into).into())
    };
    let (x, y) = (axis("Model", ["flagged", "passed"]), axis("Label", ["not", "sexist"]));
    Figure {
        title: "Confusion matrix".into(),
        caption: "Click a cell for its statements.".into(),
        x,
        y,
        marks: marks.into_iter().collect(),
        legend: Vec::new(),
        layout: Layout::Chart,
    }
}

fn unit_square(title: &str, caption: String, labels: [&str; 2], marks: Vec<Mark>) -> Figure {
    let [x, y] = labels.map(|label| Axis { range: [-0.03, 1.03], ..Axis::from_zero(label, 1.0) });
    let diagonal = Mark::new(Shape::Line([[0.0, 0.0], [1.0, 1.0]]), Tone::Guide);
    Figure {
        title: title.into(),
        caption,
        x,
        y,
        marks: std::iter::once(diagonal).chain(marks).collect(),
        legend: Vec::new(),
        layout: Layout::Chart,
    }
}

fn roc(accuracy: &Accuracy, at: Confusion, auc: f64) -> Figure {
    let place = [at.false_alarm_rate(), at.recall()].map(Option::unwrap_or_default);
    let marks = vec![
        Mark::new(Shape::Path(accuracy.roc()), Tone::Strong),
        Mark::new(Shape::Node { at: place, size: 0.25 }, Tone::Group(2))
            .with_hint("The threshold".into()),
    ];
    unit_square(
        "ROC curve",
        format!("The dot is the threshold. The area under the curve is {}.", decimal(auc, 3)),
        ["Share of the others flagged", "Share of the sexist flagged"],
        marks,
    )
}

fn calibration(accuracy: &Accuracy) -> Figure {
    let bins = accuracy.calibration();
    let most = bins.iter().map(|bin| bin.statements).max().unwrap_or(1) as f32;
    let dots = bins.iter().map(|bin| {
        let hint = format!(
            "{}: mean score {}, {} labelled sexist",
            counted(bin.statements, "statement"),
            decimal(bin.mean_score, 2),
            percent(bin.share_sexist)
        );
        Mark::new(
            Shape::Node {
                at: [bin.mean_score, bin.share_sexist],
                size: 0.7 * (bin.statements as f32 / most).sqrt(),
            },
            Tone::Strong,
        )
        .with_hint(hint)
    });
    let caption = "Statements by tenths of the score; larger dots hold more. On the diagonal, a score can be read as a probability.";
    unit_square("Calibration", caption.into(), ["Score", "Share labelled sexist"], dots.collect())
}

fn measures(accuracy: &Accuracy, at: Confusion) -> Table {
    let measures = [
        ("Precision", "Of the flagged statements, those labelled sexist", at.precision()),
        ("Recall", "Of the statements labelled sexist, those flagged", at.recall()),
        ("F1", "The harmonic mean of precision and recall", at.f1()),
        (
            "AUC",
            "The chance that a sexist statement outscores another, at any threshold",
            accuracy.auc(),
        ),
    ];
    let rows = measures.into_iter().map(|(name, meaning, value)| {
        Row::named(name, vec![Cell::score(value), Cell::text(meaning)])
    });
    let cells =
        CELLS.into_iter().zip(counts(at)).map(|((name, is_sexist, is_flagged), statements)| {
            let meaning = format!(
                "Labelled {}sexist, and {}flagged",
                if is_sexist { "" } else { "not " },
                if is_flagged { "" } else { "not " }
            );
            Row::named(name, vec![Cell::Count(statements), Cell::text(&meaning)])
                .opening(Subject::Set(name.into()))
        });
    Table::new(
        "Accuracy",
        vec![Column::text("Measure"), Column::number("Value", ""), Column::text("Meaning")],
        rows.chain(cells).collect(),
    )
}
