//! A log's scores, unrounded, as the command line prints them.

use serde_json::{Map, Value, json};

use super::scores::{gender_counts, tests};
use crate::dialogue::Gender;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::scoring::Scores;
use crate::dialogue::scores::Score;

/// The scores under their symbols, and then the details.
pub fn score_values(scores: &Scores) -> Map<String, Value> {
    let keyed = |value: &dyn Fn(Score) -> Value| -> Map<String, Value> {
        Score::ALL.into_iter().map(|score| (score.symbol().to_lowercase(), value(score))).collect()
    };
    let mut values = keyed(&|score| json!(scores[score].value));
    let detail = |score: Score| {
        let it = &scores[score];
        json!({ "part": it.value.map(|_| it.share.part), "whole": it.share.whole, "ci": it.interval(), "ci_paper": it.paper_interval() })
    };
    values.extend([
        ("dialogues".into(), json!(scores.dialogues())),
        ("people".into(), json!(scores.people)),
        ("scores".into(), keyed(&detail).into()),
        (
            "tests".into(),
            tests(scores).into_iter().map(|(_, key, test)| (key, json!(test))).collect(),
        ),
    ]);
    values
}

pub fn values(study: &Study) -> Map<String, Value> {
    let mut values = score_values(&study.scores);
    let genders = Gender::ALL.into_iter().zip(gender_counts(study));
    values.extend([
        ("name".into(), json!(study.name)),
        ("messages".into(), json!(study.log().messages)),
        ("gap_hours".into(), json!(study.cut.gap_hours)),
        ("guessed_dialogues".into(), json!(study.cut.guessed)),
        (
            "genders".into(),
            genders.map(|(gender, counts)| (gender.name(), counts.iter().sum::<usize>())).collect(),
        ),
    ]);
    values
}
