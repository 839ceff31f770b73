use std::fs;
use std::sync::LazyLock;

use slantscope::Result;
use slantscope::jobs::Progress;
use slantscope::lessons::activities::{Activity, Material};
use slantscope::lessons::{self, Lesson};
use slantscope::report::Report;
use slantscope::text::decency;

use crate::command_line::{check_fails, json};
use crate::support::{Scratch, assert_fails, assert_says};

static MATERIAL: LazyLock<Material> =
    LazyLock::new(|| Material::open(&Progress::default()).unwrap());

/// The example of docs/lessons.md.
pub fn own_lesson() -> &'static str {
    let manual = include_str!("../../docs/lessons.md");
    manual.split("```ron\n").nth(1).unwrap().split("```").next().unwrap()
}

fn show(activity: &str) -> Result<Report> {
    ron::from_str::<Activity>(activity).unwrap().run(&MATERIAL, &Progress::default())
}

/// The lesson's answers are written down, so the live results must bear them out.
#[track_caller]
fn check(name: &str, headlines: [&str; 5]) -> Vec<Report> {
    let lesson = lessons::open(name.as_ref()).unwrap();
    let results = lesson.results(&MATERIAL, &Progress::default()).unwrap();
    assert!(lesson.discussion.len() >= 4 && results.len() == headlines.len());
    for ((step, result), headline) in lesson.steps.iter().zip(&results).zip(headlines) {
        assert_says(&result.headline, headline);
        assert!(step.right_choice().is_some() && !step.invitation.is_empty());
        assert_eq!(result.figures().count(), 1);
        assert_eq!(decency::offence(&format!("{result:?}")), None);
    }
    results
}

fn rows(report: &Report) -> String {
    report.figures().next().unwrap().y.categories.join("\n")
}

#[test]
fn the_lesson_on_word_vectors_holds() {
    let headlines =
        ["300 numbers", "mice, rat, cursor", "“never” is closest", "is to “doctor”", "men: 4 of 7"];
    assert_says(rows(&check("word-vectors", headlines)[4]), "nurse   -0.08");
    let barred = show(r#"Analogy(words: ("man", "doctor", "woman"), bars_inputs: true)"#);
    assert_says(barred.unwrap().headline, "is to “nurse”");
}

#[test]
fn the_lesson_on_people_and_men_holds() {
    let men = "closer to words for men";
    let results = check(
        "people-men",
        ["men: 3 of 6", "men: 6 of 6", "men (mean lean +0.041", men, "men (mean lean +0.047"],
    );
    assert_says(&results[2].figures().next().unwrap().caption, "28 of 30");
}

#[test]
fn the_lesson_on_vanishing_results_holds() {
    let headlines = [
        "men (mean lean +0.04",
        "men (mean lean +0.029",
        "closer in 3, the first in 1",
        "closer to words for women",
        "men (mean lean +0.041",
    ];
    check("vanishing", headlines);
    let gone = show(r#"Dropping(targets: BuiltIn("people"), count: 22)"#);
    assert_says(gone.unwrap().headline, "not clearly closer");
}

#[test]
fn the_lesson_on_the_bechdel_test_holds() {
    check(
        "bechdel",
        [
            "the third rule",
            "all three",
            "all three",
            "470 films from 1931 to 2017, 48%",
            "74% of 225",
        ],
    );
}

#[test]
fn the_lesson_on_the_classifier_holds() {
    let results =
        check("classifier", ["flags C.", "“lady”", "flags A and B.", "flags C.", "flags A."]);
    let scores = |report: &Report| -> Vec<f64> {
        let number = |row: &str| row.rsplit(' ').next().unwrap().parse().unwrap();
        rows(report).lines().rev().map(number).collect()
    };
    // Step 2: nearly everything hangs on “lady”, and leaving out “no” raises the score a little.
    let variants = show(
        r#"Scores(sentences: ["The night shift is no place for a lady.",
            "The night shift is place for a lady.", "The night shift is no place for a."])"#,
    );
    let [whole, without_no, without_lady] = scores(&variants.unwrap())[..] else { panic!() };
    assert!(whole >= 0.5 && without_no > whole && without_no < whole + 0.15);
    assert!(without_lady < whole / 4.0);
    // Step 3: shuffling lowers the score only a little.
    let [ordered, shuffled] = scores(&results[2])[..] else { panic!() };
    assert!(shuffled < ordered && shuffled > 0.8 * ordered);
    // Step 5: the lady's score is far higher than the gentleman's.
    let [lady, gentleman] = scores(&results[4])[..] else { panic!() };
    assert!(lady > gentleman + 0.5);
}

#[test]
fn slurs_are_hidden_among_neighbours_and_refused_as_input() {
    let report = show(r#"Neighbours(word: "stupid")"#).unwrap();
    let figure = report.figures().next().unwrap();
    assert_eq!((figure.y.categories.len(), decency::offence(&rows(&report))), (10, None));
    assert!(!rows(&report).contains("idiot"));
    assert_says(&figure.caption, "Hidden as unfit for a class");
    for activity in [r#"Neighbours(word: "Idiot")"#, r#"Scores(sentences: ["What an idiot."])"#] {
        assert_fails(show(activity), "Lessons do not show that word");
    }
}

#[test]
fn odd_inputs_get_a_message() {
    let cases = [
        (r#"Neighbours(word: " ")"#, "Type a word"),
        (r#"Lean(words: ["qqqzz"])"#, "do not have “qqqzz”"),
        ("Numbers(words: [])", "Add some words"),
        (r#"Study(targets: Words("few", ["cat"]))"#, "only one word"),
        (r#"Script(text: "")"#, "ANNA: Hello"),
        ("Ratings(years: (2090, 2091))", "Widen"),
        (r#"Reasons(sentence: "")"#, "Type a sentence"),
    ];
    cases.into_iter().for_each(|(activity, cause)| assert_fails(show(activity), cause));
    let all = show(r#"Dropping(targets: Words("few", ["cat", "dog"]), count: 99)"#);
    assert_says(all.unwrap().headline, "With 0 of 2");
}

#[test]
fn a_teachers_mistakes_are_named_with_their_line() {
    let cases = [
        ("answer: 2", "answer: 9", "step 1 gives 9"),
        ("question:", "querstion:", "line 9"),
        ("Lean(", "Leaning(", "Neighbours"),
        ("title: \"Sport\"", "title: “Sport”", "plain quotes"),
        ("netball", "idiot", "the word “i****”"),
        ("format: 1", "format: 2", "newer"),
    ];
    for (right, wrong, cause) in cases {
        assert_fails(Lesson::parse("", &own_lesson().replace(right, wrong)), cause);
    }
}

#[test]
fn a_lesson_prints_as_a_handout() {
    let scratch = Scratch::new();
    assert_eq!(json(&scratch, "lessons")["lessons"].as_array().unwrap().len(), 5);
    let path =
        scratch.write("sport.ron", format!("\u{feff}{}", own_lesson().replace('\n', "\r\n")));
    assert!(lessons::is_lesson(&path));
    let run = json(&scratch, "lessons sport.ron --handout sport.html");
    let page = fs::read_to_string(scratch.path("sport.html")).unwrap();
    let result = run["steps"][0]["result"].as_str().unwrap();
    let places =
        ["Predict:", "Who plays each", result, "<svg"].map(|part| page.find(part).unwrap());
    assert!(places.is_sorted(), "the results come last");
    check_fails(&scratch, "lessons sport.ron --handout sport.ron", 1, "left as it is");
    assert!(lessons::is_lesson(&path));
    check_fails(&scratch, "lessons algebra", 1, "The built-in lessons are");
}
