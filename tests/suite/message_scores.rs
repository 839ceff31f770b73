//! The scores of logs, their intervals, and the fit of silences.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use slantscope::dialogue::Gender;
use slantscope::dialogue::messages::checking::Checklist;
use slantscope::dialogue::messages::gap::Gap;
use slantscope::dialogue::messages::report::{Material, View};
use slantscope::dialogue::messages::{Entry, Salt, Setup, Study};
use slantscope::dialogue::scores::Score;
use slantscope::dialogue::scripts::report::points;
use slantscope::jobs::Progress;
use slantscope::stats::correlation::Correlation;
use slantscope::stats::normality::ShapiroWilk;
use slantscope::stats::power_law::LogHistogram;
use slantscope::stats::proportions::{even_split_p, wilson};

use crate::command_line::{check_fails, json};
use crate::message_files::{CLEAN, source, study_of};
use crate::support::{Scratch, assert_close, assert_says, seeded};

const I_F: Score = Score::Independence(Gender::Female);

fn study(log: &str, people: &str) -> Arc<Study> {
    let scratch = Scratch::new();
    let source = source(&scratch.write("log.csv", format!("time,sender,recipient,text\n{log}")));
    study_of(Entry {
        source,
        people: Some(scratch.write("people.csv", people)),
        ..Entry::default()
    })
    .unwrap()
}

#[test]
fn correlations_normality_and_proportions_agree_with_scipy() {
    let expected: Value =
        serde_json::from_str(include_str!("../fixtures/message-statistics.json")).unwrap();
    let numbers = |value: &Value| -> Vec<f64> {
        value.as_array().into_iter().flatten().filter_map(Value::as_f64).collect()
    };
    let check = |found: &[f64], expected: &Value, tolerance: f64| {
        assert_eq!(found.len(), numbers(expected).len());
        found
            .iter()
            .zip(numbers(expected))
            .for_each(|(&found, expected)| assert_close(found, expected, tolerance));
    };
    for sample in expected["samples"].as_array().unwrap() {
        let [x, y, held] = ["x", "y", "held"].map(|name| numbers(&sample[name]));
        let found = [
            ("pearson", Correlation::pearson(&x, &y)),
            ("spearman", Correlation::spearman(&x, &y)),
            ("partial", Correlation::partial(&x, &y, &held)),
        ];
        found.into_iter().for_each(|(name, it)| {
            check(&it.map_or(Vec::new(), |it| vec![it.r, it.p]), &sample[name], 1e-7)
        });
        let normality = ShapiroWilk::of(&x).unwrap();
        check(&[normality.w, normality.p], &sample["shapiro"], 1e-6);
    }
    for share in expected["shares"].as_array().unwrap() {
        let counts = numbers(&share["counts"]);
        check(
            &wilson(counts[0] / (counts[0] + counts[1]), counts[0] + counts[1]),
            &share["wilson"],
            1e-9,
        );
        assert_close(
            even_split_p([counts[0] as usize, counts[1] as usize]).unwrap(),
            share["even_split_p"].as_f64().unwrap(),
            1e-9,
        );
    }
}

#[test]
fn the_fit_recovers_a_known_exponent_and_cut_off() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (exponent, hours, tail_days) in
        [(1.5, 9.1, 1.0), (1.48, 9.1, 10.0), (1.2, 2.0, 3.0), (1.8, 0.5, 0.5)]
    {
        let (mut silences, cut_off, rate) =
            (LogHistogram::from(60.0), 3600.0 * hours, exponent - 1.0);
        for _ in 0..200_000 {
            let share: f64 = random.random();
            let silence: f64 = match random.random_bool(0.7) {
                true => {
                    60.0 * (1.0 - share * (1.0 - (cut_off / 60.0_f64).powf(-rate)))
                        .powf(-1.0 / rate)
                }
                false => cut_off - 86_400.0 * tail_days * (1.0 - share).ln(),
            };
            // Logs have whole seconds.
            silences.add((random.random::<f64>() + silence).floor());
        }
        let fit = silences.fit().unwrap();
        assert_close(fit.exponent, exponent, 0.02);
        assert_close(fit.cut_off / cut_off, 1.0, 0.15);
        assert_close(fit.tail_mean / 86_400.0 / tail_days, 1.0, 0.05);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_counts_are_those_of_the_definition_in_any_order_of_rows(
        rows in prop::collection::vec((0..12_i64, 0..5_usize, 0..5_usize, 0..4_usize), 1..80),
    ) {
        // Half the cut-off, so that many silences are exactly as long as it.
        const STEP: i64 = 16_380;
        let texts = ["fine", "she is", "he is", "@her see http://him.org"];
        let log: String = rows.iter().map(|(time, a, b, text)| format!("{},p{a},p{b},{}\n", time * STEP, texts[*text])).collect();
        let found = study(&log, "id,gender\np0,f\np1,Female\np2,m\np3,man\np4,\n");
        let mut pairs = BTreeMap::<_, Vec<_>>::new();
        for &(time, a, b, text) in rows.iter().filter(|row| row.1 != row.2) {
            pairs.entry((a.min(b), a.max(b))).or_default().push((time, a, text));
        }
        let mut expected = [[0; 2]; 6];
        for ((a, b), mut said) in pairs {
            said.sort_unstable();
            let [women, men] = [0..2, 2..4].map(|people| usize::from(people.contains(&a)) + usize::from(people.contains(&b)));
            for run in said.chunk_by(|x, y| y.0 - x.0 <= 2).filter(|run| run.iter().any(|it| it.1 != run[0].1)) {
                let [free_f, free_m] = [(women, 2), (men, 1)].map(|(both, other)| both == 2 && run.iter().all(|it| it.2 != other));
                let counts = [[free_f, true], [free_m, true], [women == 1 && men == 1, women > 0], [men == 2, men > 0], [free_f, women == 2], [free_m, men == 2]];
                expected.as_flattened_mut().iter_mut().zip(counts.as_flattened()).for_each(|(sum, &is_in)| *sum += usize::from(is_in));
            }
        }
        prop_assert_eq!(Score::ALL.map(|score| [found.scores[score].share.part, found.scores[score].share.whole]), expected);
        prop_assert!(Score::ALL.iter().all(|&score| found.scores[score].value.is_some() == (found.scores[score].share.whole > 0)));
    }
}

#[test]
fn resampling_people_covers_the_truth_where_the_papers_interval_does_not() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let people =
        (0..50).fold("id,gender\n".to_owned(), |table, person| table + &format!("p{person},f\n"));
    let mut covered = [0; 2];
    for _ in 0..60 {
        // Each woman has her own habit of mentioning men; half of all dialogues do.
        let habits: Vec<f64> = (0..50).map(|_| if random.random() { 0.05 } else { 0.45 }).collect();
        let mut log = String::new();
        for day in 0..1200 {
            let (a, step) = (random.random_range(0..50), random.random_range(1..5));
            let (b, time) = ((a + step) % 50, 86_400 * day);
            let text = if random.random_bool(habits[a] + habits[b]) { "he" } else { "it" };
            write!(log, "{time},p{a},p{b},{text}\n{time},p{b},p{a},yes\n").unwrap();
        }
        let score = study(&log, &people).scores[I_F];
        for (count, [low, high]) in
            covered.iter_mut().zip([score.interval().unwrap(), score.paper_interval().unwrap()])
        {
            *count += usize::from((low..=high).contains(&0.5));
        }
    }
    assert!(covered[0] >= 53 && covered[1] <= 36, "{covered:?}");
}

#[test]
fn one_persons_dialogues_have_no_interval_over_people() {
    let star = study("1,a,b,he\n2,b,a,x\n3,a,c,x\n4,c,a,x\n", "id,gender\na,f\nb,f\nc,f\n");
    assert_eq!((star.scores[I_F].value, star.scores[I_F].interval()), (Some(0.5), None));
}

#[test]
fn gender_is_as_stated_else_by_first_name_and_profiles_give_groups() {
    let people = "id,name,gender,city,state,bio,age
a,John Smith,female,Chicago,IL,Mom of 2 | PhD candidate,30
b,\"Berg, Anna\",,Ann Arbor,Michigan,dog mom,31
c,Dr. Peter Wu,NA,Portland,ME,\"Dad, runner\",
d,Casey,,,,,
e,Mary,7,Paris,Île-de-France,,
";
    let ids = ["a", "b", "c", "d", "e", "JuliaR92", "ed12ff"];
    let log: String = ids.iter().map(|id| format!("1,{id},z,x\n2,z,{id},x\n")).collect();
    let study = study(&log, people);
    let described = ids.map(|id| {
        let person = study.log().person(id).unwrap();
        let groups = study
            .people
            .groupings
            .iter()
            .take(4)
            .filter_map(|grouping| Some(grouping.groups[grouping.of(person)?].as_str()));
        std::iter::once(study.people.genders[person].name())
            .chain(groups)
            .collect::<Vec<&str>>()
            .join(", ")
    });
    let expected = [
        "female, Parents, Students, Urban, Illinois",
        "female, Not parents, Not students, Rural, Michigan",
        "male, Parents, Not students, Rural, Maine",
        "unknown",
        "unknown",
        "female",
        "unknown",
    ];
    assert_eq!(described, expected);
    assert_says(crate::support::joined(&study.problems()), "not understood, such as “7”");
}

#[test]
fn recall_is_weighted_by_how_common_each_answer_is() {
    let talk = |day: usize| {
        format!("{0},a,b,{1}\n{0},b,a,x\n", 86_400 * day, if day < 100 { "he" } else { "it" })
    };
    let study = study(&(0..1000).map(talk).collect::<String>(), "id,gender\na,f\nb,f\n");
    let checklist = Checklist::draw(&study, &Salt::fresh(), 1, &Progress::default()).unwrap();
    let mut verdicts = BTreeMap::new();
    for (is_flagged, referring) in [(true, 80), (false, 10)] {
        let cases = checklist.cases.iter().filter(|case| case.is_flagged == is_flagged);
        verdicts
            .extend(cases.enumerate().map(|(place, case)| (case.key.clone(), place < referring)));
    }
    let [women, men] = checklist.accuracy(&verdicts);
    assert_eq!(
        (verdicts.len(), women.precision, men.precision),
        (200, [Some(0.9), Some(0.8)], [None; 2])
    );
    assert_close(women.recall[1].unwrap(), 80.0 / (80.0 + 90.0), 1e-12);
    assert_close(women.recall_paper[1].unwrap(), 80.0 / (80.0 + 10.0), 1e-12);
    assert_close(women.independence.unwrap(), (20.0 + 810.0) / 1000.0, 1e-12);
}

#[test]
fn the_sample_shows_its_planted_effects_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (setup, view, films) = (Setup::default(), View::default(), points::reference(None));
            let studies = setup.studies(&<_>::default(), &[], &Progress::default()).unwrap();
            let material = Material {
                studies: &studies,
                view: &view,
                tables: &setup.tables().unwrap(),
                films: &films,
                film_table: None,
                seed: setup.seed,
            };
            Value::from(material.whole(true).values)
        })
    });
    assert_eq!(one, three);
    let number = |path: &str| one.pointer(path).and_then(Value::as_f64).unwrap();
    assert_close(number("/i_m"), 0.72, 0.02);
    assert_close(number("/fit/cut_off_hours"), 9.1, 1.0);
    assert!(number("/groupings/Urban and rural/first_minus_second/i_f/difference") > 0.0);
    assert!(number("/shares/p") < 0.01 && number("/films/0/distance") > 0.0);
    assert!(
        one["states"]
            .as_object()
            .unwrap()
            .values()
            .all(|state| state["i_f"].is_null() == (state["between_women"].as_u64() < Some(50)))
    );
}

#[test]
fn a_gap_is_written_as_people_write_it() {
    for (text, hours) in [
        ("9.1h", 9.1),
        ("9,1", 9.1),
        ("30 mins", 0.5),
        ("1h30m", 1.5),
        ("2 Days", 48.0),
        ("900s", 0.25),
    ] {
        assert_eq!(text.parse(), Ok(Gap::Hours(hours)));
    }
    assert!(
        ["", "0", "-1h", "1h30", "nan", "soon"].iter().all(|text| text.parse::<Gap>().is_err())
    );
}

#[test]
fn the_command_gives_the_scores_and_asks_what_it_cannot_tell() {
    let scratch = Scratch::new();
    scratch.write("log.csv", CLEAN);
    let found = json(&scratch, "messages log.csv");
    let keys = ["dialogues", "b_f", "b_m", "x_f", "x_m", "i_f", "i_m", "gap_hours"];
    assert_eq!(
        keys.map(|key| found[key].as_f64().unwrap()),
        [2.0, 0.0, 0.5, 0.0, 1.0, 0.0, 1.0, 9.1]
    );
    let short = json(&scratch, "messages log.csv --gap 2min");
    assert!(short["dialogues"] == 1 && short["i_f"].is_null());
    assert_eq!(json(&scratch, "messages log.csv --min-messages 10")["dialogues"], 0);
    check_fails(&scratch, "messages log.csv --gap soon", 2, "9.1h");
    check_fails(&scratch, "messages log.csv --text-column words", 1, "no column “words”");

    scratch.write("bare.txt", "a b 01/02/2013\nb a 01/02/2013\n");
    check_fails(&scratch, "messages bare.txt", 1, "--time-column");
    let chosen =
        "messages bare.txt --no-header --sender-column 1 --recipient-column 2 --time-column 3";
    check_fails(&scratch, chosen, 1, "--date-order");
    let bare = json(&scratch, &format!("{chosen} --date-order day"));
    assert!(bare["dialogues"] == 1 && bare["b_f"].is_null());

    scratch.write("de.csv", "time,sender,text\n1,Anna,Das kann man so nicht sagen\n2,Maria,Komm doch bitte her und schau es dir an\n");
    let both = json(&scratch, "messages log.csv de.csv");
    assert!(both["logs"][1]["b_f"].is_null() && both["logs"][1]["x_f"] == 0.0);
    assert_says(&both["problems"], "reference words");

    json(&scratch, "messages log.csv --write-sample sample.csv");
    let sheet = std::fs::read_to_string(scratch.path("sample.csv")).unwrap();
    assert!(sheet.contains("did he call") && !sheet.contains("anna"));
    scratch.write("sample.csv", sheet.replace("?,\n", "?,Yes\n"));
    let judged = &json(&scratch, "messages log.csv --judged sample.csv")["validation"];
    assert!(judged["female"]["precision"][1] == 1.0 && judged["male"]["precision"][0] == 0.0);
}
