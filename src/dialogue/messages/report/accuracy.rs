//! Precision and recall by the user's own judgement: the paper's table 1.

use std::collections::BTreeMap;

use super::{Sheet, value_cell};
use crate::dialogue::Gender;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::checking::{Checklist, EACH};
use crate::dialogue::scores::Score;
use crate::report::Block;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, decimal};
use crate::stats::proportions::wilson;

pub fn accuracy(study: &Study, checklist: &Checklist, verdicts: &BTreeMap<String, bool>) -> Sheet {
    let (mut sheet, accuracy) = (Sheet::default(), checklist.accuracy(verdicts));
    let judged: usize = accuracy.iter().flat_map(|side| side.right).map(|share| share.whole).sum();
    let report = &mut sheet.report;
    let number = |value: Option<f64>| Cell::decimal(value, 3);
    let (mut rows, mut scores) = (Vec::new(), Vec::new());
    for ((gender, other), side) in Gender::SCORED.into_iter().zip(["men", "women"]).zip(&accuracy) {
        for (answer, name) in [(1, "referring to"), (0, "free of")] {
            let (right, name) =
                (side.right[answer], format!("Between {}, {name} {other}", gender.plural()));
            let interval = right
                .value()
                .map_or(Cell::Empty, |share| Cell::Interval(wilson(share, right.whole as f64), 2));
            rows.push(Row::named(
                &name,
                vec![
                    Cell::Count(right.whole),
                    number(side.precision[answer]),
                    interval,
                    number(side.recall[answer]),
                    number(side.recall_paper[answer]),
                ],
            ));
        }
        let score = Score::Independence(gender);
        scores.push(Row::named(
            score.symbol(),
            vec![value_cell(&study.scores[score]), number(side.independence)],
        ));
        if let (Some(precision), Some(recall)) = (side.precision[1], side.recall[1]) {
            let [precision, recall] = [precision, recall].map(|value| decimal(value, 2));
            report.write_up.results.push(format!("In dialogues between {}, references to {other} were found with a precision of {precision} and a recall of {recall}.", gender.plural()));
        }
    }
    let columns = vec![
        Column::text("The detector's answer"),
        Column::number("Judged", "Dialogues with this answer that you have judged"),
        Column::number("Precision", "Of those, the share where you agree"),
        Column::number("95% interval", "Wilson's, of the precision"),
        Column::number(
            "Recall",
            "Of the log's dialogues for which this answer is true, the share that got it",
        ),
        Column::number(
            "Paper's recall",
            "The same within the sample, in which both answers are equally common, as they are not in the log",
        ),
    ];
    report.push(Block::Sentence(format!(
        "You have judged {} of {}.",
        count(judged),
        counted(checklist.cases.len(), "dialogue")
    )));
    report.push_table(Table::new("Precision and recall", columns, rows).with_note("The paper found references to women with a precision of 0.69 and a recall of 0.986, and those to men with 0.80 and 0.964."));
    let columns = vec![
        Column::text("Score"),
        Column::number("As detected", ""),
        Column::number(
            "By your judgement",
            "With the detector's errors taken to be as common in the log as in your sample",
        ),
    ];
    report.push_table(Table::new("What the errors do to the scores", columns, scores));
    if judged > 0 {
        report.write_up.methods.push(format!("To validate the detection of references, we drew at random up to {EACH} dialogues with and {EACH} without a detected reference to the other gender, between women and between men, and judged {} of them without seeing the detector's answer. Recall was weighted by how common each answer was in the log.", count(judged)));
    }
    sheet.value(
        "validation",
        serde_json::json!({ "judged": judged, "female": accuracy[0], "male": accuracy[1] }),
    );
    sheet
}
