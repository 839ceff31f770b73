//! Word associations, against pandas, SciPy and statsmodels: see `tests/reference/associations.py`.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use slantscope::associations::comparison::Comparison;
use slantscope::associations::scores::Scores;
use slantscope::associations::survey::Survey;
use slantscope::associations::{Ages, Choices};
use slantscope::jobs::Progress;
use slantscope::stats::Permutations;
use slantscope::table::{Grid, Sheet};

use crate::command_line::{check_fails, json, run};
use crate::support::{Scratch, assert_close, assert_says, built_in, utf16};

pub const SURVEY: &str = include_str!("../fixtures/associations.csv");

/// With enough longer words after the fixture's to pass for a file in order of frequency.
pub fn vectors() -> String {
    let rarer = (0..1_500)
        .rev()
        .map(|row| format!("{}{row} 1 0 0 0\n", if row > 1_300 { "x" } else { "a-rarer-word" }));
    include_str!("../fixtures/associations.vec").to_owned() + &rarer.collect::<String>()
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("v", vectors());
    scratch.write("swow.csv", SURVEY);
    scratch
}

/// Everything that `expected` has.
#[track_caller]
fn check_agrees(ours: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| check_agrees(&ours[key], value))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, value)| check_agrees(&ours[index], value))
        }
        Value::Number(number) => {
            assert_close(ours.as_f64().unwrap(), number.as_f64().unwrap(), 1e-5)
        }
        other => assert_eq!(ours, other),
    }
}

/// The fixture's rows under another header. `cells` gives the new rows for one of the old.
pub fn relaid(
    header: &str,
    separator: &str,
    cells: impl Fn(&[String]) -> Vec<Vec<String>>,
) -> String {
    let quoted = |cell: &String| {
        if cell.contains(['"', ',']) && separator != "\t" {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    let rows =
        Grid::from_text(SURVEY, b',').rows.into_iter().skip(1).flat_map(|row| cells(&row.cells));
    let lines = rows.map(|cells| cells.iter().map(quoted).collect::<Vec<String>>().join(separator));
    std::iter::once(header.replace(',', separator)).chain(lines).map(|line| line + "\n").collect()
}

pub fn columns(wanted: &'static [usize]) -> impl Fn(&[String]) -> Vec<Vec<String>> {
    move |cells| vec![wanted.iter().map(|&column| cells[column].clone()).collect()]
}

#[test]
fn the_study_agrees_with_pandas_scipy_and_statsmodels() {
    let scratch = scratch();
    let mut expected: Value =
        serde_json::from_str(include_str!("../fixtures/associations.json")).unwrap();
    let [anova, permutation] = ["anova", "p_permutation"]
        .map(|key| expected.as_object_mut().unwrap().remove(key).unwrap());
    let ours = json(&scratch, "associations swow.csv --vectors v");
    check_agrees(&ours, &expected);
    assert_close(ours["p_permutation"].as_f64().unwrap(), permutation.as_f64().unwrap(), 0.02);
    let removed: u64 = ours["flow"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["participants"].as_u64().unwrap())
        .sum();
    assert_eq!(
        removed
            + ["female", "male"]
                .map(|group| ours["groups"][group]["n"].as_u64().unwrap())
                .iter()
                .sum::<u64>(),
        60
    );
    check_agrees(
        &json(&scratch, "associations swow.csv --vectors v --group-by nativelanguage")["anova"],
        &anova,
    );
    assert_says(
        String::from_utf8_lossy(
            &run(&scratch, "associations swow.csv --vectors v --also-vectors v").stdout,
        ),
        "Differences by vectors",
    );
}

#[test]
fn every_layout_gives_the_same_result() {
    let scratch = scratch();
    let findings = |arguments: &str| {
        let result = json(&scratch, &format!("associations --vectors v {arguments}"));
        serde_json::json!(
            ["groups", "t", "p_permutation", "positions", "flow"].map(|key| &result[key])
        )
    };
    let expected = findings("swow.csv");
    let check = |content: Vec<u8>, options: &str| {
        scratch.write("other", content);
        check_agrees(&findings(format!("other {options}").trim()), &expected);
    };
    let whole = "participantID,age,gender,cue,R1,R2,R3";
    let plain = relaid(whole, ",", columns(&[2, 3, 4, 9, 10, 11, 12]));
    check(
        utf16(&format!(
            "My survey\r\n\r\n{}",
            plain.replace('\n', "\r\n\r\n").replace("Fe", "Woman")
        )),
        "",
    );
    check(plain.replace('\n', "\r").into(), "");
    check(
        plain.replace(whole, "who,years,s,prompt,a,b,c").into(),
        "--participant-column who --cue-column 4 --response-columns a,b,c --gender-column 3 --age-column years",
    );
    // Slovene: tabs, and a lone quotation mark that nothing escapes.
    let slovene = relaid(
        "participant,age,gender,cue,response1,response2,response3",
        "\t",
        columns(&[2, 3, 4, 9, 10, 11, 12]),
    );
    check(
        slovene
            .replace("Unknown word", "<unknownWord>")
            .replace("No more responses", "<noMoreReplies>")
            .into(),
        "",
    );
    check(
        plain
            .replace("Unknown word", "No conozco la palabra")
            .replace("No more responses", "#Missing")
            .into(),
        "",
    );
    scratch.write("people.csv", relaid("recodedPP_ID,Age,Sex", ";", columns(&[2, 3, 4])));
    check(
        relaid("recodedPP_ID,cue,asso1,asso2,asso3", ";", columns(&[2, 9, 10, 11, 12])).into(),
        "--participants people.csv",
    );
    let long = relaid("participantID,age,gender,cue,response,RPOS", ",", |cells| {
        (0..3)
            .rev()
            .map(|at| {
                [2, 3, 4, 9, 10 + at]
                    .map(|column| cells[column].clone())
                    .into_iter()
                    .chain([format!("R{}", at + 1)])
                    .collect()
            })
            .collect()
    });
    check(
        long.replace(",R1\n", ",0\n").replace(",R2\n", ",1\n").replace(",R3\n", ",2\n").into(),
        "",
    );
    check(long.replace(",R1\n", ",first\n").into(), "");
    let in_order =
        relaid("participantID,Age (years),What is your gender?,cue,response", ",", |cells| {
            (10..13).map(|at| [2, 3, 4, 9, at].map(|column| cells[column].clone()).into()).collect()
        });
    check(in_order.into(), "");
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    Grid::from_text(&plain, b',')
        .rows
        .into_iter()
        .zip(2..)
        .for_each(|(row, line)| _ = sheet.write_row(line, 1, row.cells).unwrap());
    check(workbook.save_to_buffer().unwrap(), "");
}

#[test]
fn cues_may_head_the_columns_and_x_may_be_a_group() {
    let scratch = scratch();
    scratch.write("wide.csv", "id,gender,the_1,the_2,of\n1,f,w1,w2,w3\n2,f,w1,,w4\n3,m,w5,w6,w7\n4,m,w8,w9,\n5,x,w1,w1,w1\n6,,w2,w2,w2\n");
    let result = json(
        &scratch,
        "associations wide.csv --vectors v --cues-in-header --response-columns 3,4,5 --include-x",
    );
    check_agrees(
        &result,
        &serde_json::json!({"groups": {"female": {"n": 2, "eligible": 5}, "X": {"n": 1, "sd": null}}, "flow": [{"participants": 1, "responses": 3}]}),
    );
    assert_says(&result["problems"], "no participant has an age");
}

#[test]
fn what_is_lacking_is_named() {
    let scratch = scratch();
    let check = |content: String, options: &str, cause: &str| {
        scratch.write("bad.csv", content);
        check_fails(
            &scratch,
            format!("associations bad.csv --vectors v {options}").trim(),
            1,
            cause,
        );
    };
    check(SURVEY.replace("\"Ma\"", "\"Fe\""), "", "“male” is empty");
    check(SURVEY.into(), "--ages 1-2", "age outside 1 to 2");
    check(SURVEY.replace("\"cue\"", "\"prompt\""), "", "no column of cues");
    check(SURVEY.replace("\"gender\"", "\"g\""), "", "no column “gender”");
    check(SURVEY.into(), "--group-by height", "no column “height”");
    check(SURVEY.into(), "--compare female robots", "no group “robots”");
    check("id,gender,cue,R1\n1,f,Hund,Katze\n".into(), "", "No cue and response were both found");
    check(SURVEY.replace("participantID", "code"), "", "may number the rows");
    check(String::new(), "", "empty");
    check_fails(&scratch, "associations swow.csv --ages 47-24", 2, "24-47");
}

#[test]
fn shuffled_groups_are_rejected_about_once_in_twenty() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
    let (progress, choices) =
        (Progress::default(), Choices { ages: Ages::All, ..Choices::default() });
    let mut scores = Arc::new(
        Scores::of(
            &Arc::new(Survey::open(&<_>::default(), &progress).unwrap()),
            &built_in(),
            &progress,
        )
        .unwrap(),
    );
    let mut rejected = [0; 2];
    for seed in 0..600 {
        let survey = Arc::get_mut(&mut Arc::get_mut(&mut scores).unwrap().survey).unwrap();
        survey.people.attributes[0].codes.shuffle(&mut random);
        rejected[0] +=
            usize::from(Comparison::of(&scores, &choices).unwrap().difference.student.p < 0.05);
        let values: Vec<f64> = (0..12).map(|_| random.random::<f64>().powi(3)).collect();
        rejected[1] += usize::from(
            Permutations::of([&values[..7], &values[7..]], 99, seed, &progress).unwrap().p()
                <= 0.05,
        );
    }
    assert!(rejected.iter().all(|count| (16..=45).contains(count)), "{rejected:?} of 600");
}

#[test]
fn a_planted_effect_is_found_and_worded_in_its_direction() {
    let scratch = scratch();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
    let rows = (0..2_000).map(|row| {
        let (person, is_man) = (row / 10, row / 10 % 2 == 0);
        let response = if random.random_bool(if is_man { 0.3 } else { 0.1 }) {
            row % 10
        } else {
            random.random_range(10..40)
        };
        format!("{person},{},w{},w{response}\n", if is_man { "M" } else { "F" }, row % 10)
    });
    scratch.write("planted.csv", "id,sex,cue,response\n".to_owned() + &rows.collect::<String>());
    let result = json(&scratch, "associations planted.csv --vectors v");
    assert_says(
        &result["headline"],
        "The responses of men are closer to their cues than those of women",
    );
    assert!(
        result["t"].as_f64().unwrap() < -4.0 && result["p_permutation"].as_f64().unwrap() < 0.001
    );
}

#[test]
fn a_table_of_several_parts_keeps_its_order_its_lines_and_its_quoted_line_ends() {
    let scratch = Scratch::new();
    let note = format!("\"{}\n\"\"{}\"", "x".repeat(4_000), "y".repeat(4_000));
    let rows: String = (0..2_500).map(|row| format!("{row},{note}\r\n")).collect();
    let sheet = Sheet::read(
        &scratch.write("long.csv", format!("\u{feff}id,note\r\n{rows}")),
        |row| row.cells.len() == 2,
        "",
    )
    .unwrap();
    assert_eq!(sheet.rows.len(), 2_500);
    assert!(
        sheet
            .rows
            .iter()
            .enumerate()
            .all(|(index, row)| row.cell(0) == index.to_string() && row.line == 2 + 2 * index)
    );
}
