//! Characters, references, dialogues and verdicts.

use std::sync::Arc;

use serde_json::json;
use slantscope::dialogue::Gender::{self, Female, Male, Nonbinary, Unknown};
use slantscope::dialogue::references::{Detector, ReferenceWords};
use slantscope::dialogue::scores::Score;
use slantscope::dialogue::scripts::collection::{Collection, Scripts, Shelf};
use slantscope::dialogue::scripts::corrections::Corrections;
use slantscope::dialogue::scripts::film::Film;
use slantscope::dialogue::scripts::formats::parse;
use slantscope::dialogue::scripts::library::Loaded;
use slantscope::dialogue::scripts::reference_films;
use slantscope::dialogue::scripts::script::Script;
use slantscope::jobs::Progress;

use crate::command_line::{check_fails, json, run};
use crate::script_files::pdf;
use crate::support::{Scratch, assert_says, joined};

pub fn score(script: Script, words: &ReferenceWords, corrections: &Corrections) -> Film {
    Film::score(
        "test".into(),
        Arc::new(Loaded::new(None, script)),
        &Detector::new(words),
        corrections,
        None,
    )
}

/// Fountain from `CUE: speech | action | /`, where `/` starts a scene.
pub fn fountain(outline: &str) -> String {
    let parts = format!("/ | {outline}");
    let paragraphs = parts.split('|').map(|part| match part.trim() {
        "/" => "INT. ROOM - DAY\n\n".into(),
        part => part.replacen(": ", "\n", 1) + "\n\n",
    });
    paragraphs.collect()
}

fn corrected(outline: &str, words: &ReferenceWords, corrections: &Corrections) -> Film {
    score(parse(fountain(outline).as_bytes(), true).unwrap(), words, corrections)
}

fn film(outline: &str) -> Film {
    corrected(outline, &<_>::default(), &<_>::default())
}

fn cast(film: &Film) -> Vec<(&str, Gender, usize)> {
    let characters = film.cast.characters.iter().zip(&film.parts);
    characters
        .map(|(character, part)| (character.name.as_str(), part.gender, character.speeches))
        .collect()
}

fn references(film: &Film) -> String {
    let found = film.references.iter().map(|found| {
        format!(
            "{} {:?}",
            &film.script().text()[found.reference.range.clone()],
            found.reference.gender
        )
    });
    found.collect::<Vec<String>>().join(", ")
}

fn scores(film: &Film) -> [Option<f64>; 2] {
    Gender::SCORED.map(|gender| film.value(Score::Bechdel(gender)))
}

#[test]
fn a_dialogue_is_a_run_of_two_speakers_whose_last_turn_opens_the_next() {
    let film = film(
        "ANNA: a | MARY: b | ANNA: c | She sits. | ANNA: d | JOHN: e | ANNA: f | PETER: g | / | PETER: h | / | JOHN: i | PETER: j",
    );
    let runs: Vec<_> = film.conversations.iter().map(|talk| talk.speeches.clone()).collect();
    assert_eq!(runs, [0..4, 2..6, 5..7, 8..10]);
    assert_eq!(scores(&film), [Some(0.25); 2]);
}

#[test]
fn variants_of_a_cue_are_one_character_and_namesakes_are_not() {
    let lines = "MARGARET: a | / | ".repeat(10);
    let film = film(&format!(
        "{lines} MARGARET (V.O.): b | / | MARGARET'S VOICE: c | / | MARGRAET: d | / | YOUNG MARGARET: e | MARGARET'S FATHER: f | \
         MRS. GRANT: g | MR. GRANT: h | COP 1: i | COP 2: j"
    ));
    let others = [
        ("MARGARET'S FATHER", Male, 1),
        ("MRS. GRANT", Female, 1),
        ("MR. GRANT", Male, 1),
        ("COP 1", Unknown, 1),
        ("COP 2", Unknown, 1),
    ];
    assert_eq!(cast(&film), [&[("MARGARET", Female, 14)], &others[..]].concat());
}

#[test]
fn each_kind_of_evidence_gives_a_gender_and_a_role_alone_gives_none() {
    let check = |outline: &str, expected: Gender| {
        assert_eq!(film(outline).parts[0].gender, expected, "{outline}")
    };
    check("ZORVAK: a", Unknown);
    check("NURSE: a", Unknown);
    check("ZORVAK AND ANNA: a", Unknown);
    check("OLD WAITRESS: a", Female);
    check("ANDRÉS: a", Male);
    check("Zorvak takes off her boots. | ZORVAK: a", Female);
    check("Zorvak comes in. He is wet. | ZORVAK: a", Male);
    check("ZORVAK, a tall woman, comes in. | ZORVAK: a", Female);
    check("ELLEN ZORVAK comes in. | ZORVAK: a", Female);
    check("ZORVAK: a | COP: Welcome, Mr. Zorvak.", Male);
    check("ZORVAK: a | COP: Yes, ma'am.", Female);
    check(&format!("{} SAM: a", "Sam ties her hair. She sits. | ".repeat(4)), Female);
}

#[test]
fn references_are_common_words_first_names_and_the_scripts_own_characters() {
    let film = film(
        "Zorvak scratches his ear. | ZORVAK: a | WILL: b | ANNA: He's met Zorvak, Will and Mrs. Thomas. | \
         MARY: (to him) Will you have faith in Paris? Don't miss Miss Jones or David.",
    );
    assert_eq!(
        references(&film),
        "He Male, Zorvak Male, Will Male, Mrs Female, Miss Female, David Male"
    );
    let mut words = ReferenceWords { ignored: vec!["david".into()], ..ReferenceWords::default() };
    words.common[1].insert(0, "old boy".into());
    assert_eq!(
        references(&corrected("ANNA: David, old boy", &words, &<_>::default())),
        "old boy Male"
    );
}

#[test]
fn the_three_steps_are_reached_in_turn() {
    let outlines = [
        "ANNA: Tea? | WAITRESS: Yes.",
        "ANNA: Tea? | JOHN: Yes. | MARY: No.",
        "ANNA: Tea? | MARY: Ask John.",
        "ANNA: Tea? | MARY: Please.",
    ];
    for (steps, outline) in outlines.into_iter().enumerate() {
        for copies in [1, 60] {
            let test = film(&format!("{outline} | / | ").repeat(copies)).test;
            assert_eq!((test.steps, test.passes()), (steps, steps == 3), "{copies} × {outline}");
        }
    }
}

#[test]
fn corrections_change_the_scores() {
    let outline = "ANNA: Is the Jesse James on? | ZORVAK: No. | / | ZORVAKK: Go. | MARY: Where?";
    let mut corrections = Corrections::default();
    let with = |corrections: &Corrections| corrected(outline, &<_>::default(), corrections);
    assert_eq!(scores(&with(&corrections))[0], Some(0.0));
    corrections.genders.insert("ZORVAK".into(), Female);
    corrections.merges.insert("ZORVAKK".into(), "ZORVAK".into());
    assert_eq!(scores(&with(&corrections))[0], Some(0.5));
    corrections.toggle(with(&corrections).dismissals().remove(0));
    assert_eq!(scores(&with(&corrections))[0], Some(1.0));
    let edited = |outline: &str| corrected(outline, &<_>::default(), &corrections);
    assert_eq!(scores(&edited(&format!("A new first line. | {outline}")))[0], Some(1.0));
    assert_says(joined(&edited(&outline.replace("Is the", "Was the")).problems), "no longer fit");
    corrections.genders.insert("ZORVAK".into(), Nonbinary);
    assert_eq!(scores(&with(&corrections))[0], Some(0.0));
}

#[test]
fn another_language_and_unknown_genders_are_doubts_not_zeros() {
    let german = "ANNA: Das kann man so nicht sagen, komm doch bitte her. | MARIA: Aber er hat es mir gestern selbst erzählt.";
    let foreign = film(german);
    assert_eq!((scores(&foreign), foreign.is_undecided()), ([None; 2], true));
    assert_says(joined(&foreign.problems), "German");
    let words = ReferenceWords {
        common: [vec!["sie".into()], vec!["er".into()]],
        ..ReferenceWords::default()
    };
    assert_eq!(scores(&corrected(german, &words, &<_>::default())), [None; 2]);
    assert_eq!(
        scores(&corrected(&format!("{german} | ANNA: Und sie?"), &words, &<_>::default())),
        [Some(0.0); 2]
    );
    assert_says(joined(&film("ZORVAK: a | QUUX: b").problems), "unknown in 100%");
}

#[test]
fn the_sample_and_the_reference_films_load() {
    let sample = score(Loaded::sample().script, &<_>::default(), &<_>::default());
    assert_eq!((sample.test.steps, sample.share_of_speeches(Unknown) < 0.1), (3, true));
    assert_eq!(reference_films::all().len(), 470);
    assert!(reference_films::all().iter().filter(|film| film.b_f.is_some()).count() > 460);
}

#[test]
fn the_command_scores_a_folder_lists_what_it_cannot_read_and_joins_tables() {
    let scratch = Scratch::new();
    scratch.write("in/Tea,-The.fountain", fountain("ANNA: Tea? | ZORVAK (V.O.): Please."));
    scratch.write("in/deep/walk.txt", fountain("JOHN: Far? | PETER: Two miles."));
    scratch.write("in/scan.pdf", pdf(&[""]));
    let result = json(&scratch, "scripts in");
    let [tea, walk] = [0, 1].map(|index| &result["scripts"][index]);
    assert_eq!(
        json!([walk["speeches"], walk["dialogues"], walk["b_f"], walk["b_m"], walk["passes"]]),
        json!([2, 1, 0.0, 1.0, false])
    );
    assert_eq!(
        json!([tea["characters"][1]["name"], tea["characters"][1]["gender"]]),
        json!(["ZORVAK", "unknown"])
    );
    assert_says(&result["problems"], "scanned");

    scratch.write(
        "cast.csv",
        "Who is who\n\nFilm;Character;Sex\nThe Tea;Kim Zorvak;Woman\nThe Tea;Nobody;m\n",
    );
    scratch.write("films.csv", "Title;Rating;Views\nthe tea;3;1.200,5\nWalk;0;7\nLost;1;9\n");
    let result = json(&scratch, "scripts in --cast cast.csv --films films.csv");
    assert_eq!(
        json!([result["scripts"][0]["b_f"], result["scripts"][0]["passes"]]),
        json!([1.0, true])
    );
    assert_eq!(result["comparison"]["tests"][2]["medians"], json!([1200.5, 7.0]));
    ["Nobody", "Lost"]
        .into_iter()
        .for_each(|unmatched| assert_says(&result["problems"], unmatched));

    assert_says(
        String::from_utf8_lossy(&run(&scratch, "scripts in/deep").stdout),
        "The three steps",
    );
    check_fails(&scratch, "scripts in/scan.pdf", 1, "scanned");
    check_fails(&scratch, "scripts absent.txt", 1, "no such file");
    check_fails(&scratch, "scripts in --cast films.csv", 1, "“character” and “gender”");
}

#[test]
fn an_edit_scores_again_only_the_films_that_it_touches() {
    let (scratch, progress) = (Scratch::new(), Progress::default());
    let text = fountain("ANNA: Tea? | MARY: Ask him.");
    let files = vec![scratch.write("a.txt", &text), scratch.write("b.txt", &text)];
    let shelf = Shelf::read(&files, &Shelf::default(), &progress).unwrap();
    let (mut scripts, mut words) = (Scripts { files, ..<_>::default() }, ReferenceWords::default());
    let first = Collection::score(&shelf, &scripts, &words, &progress).unwrap();
    scripts.correct(&first.films[0], |made| _ = made.genders.insert("ANNA".into(), Male));
    let kept = |shelf: &Shelf, words: &ReferenceWords| {
        let next =
            Collection::score_after(Some(&first), shelf, &scripts, words, &progress).unwrap();
        [0, 1].map(|film| Arc::ptr_eq(&first.films[film], &next.films[film]))
    };
    assert_eq!(kept(&shelf, &words), [false, true]);
    let read_again = Shelf::read(&scripts.files, &Shelf::default(), &progress).unwrap();
    assert_eq!(kept(&read_again, &words), [false, false]);
    words.first_names = false;
    assert_eq!(kept(&shelf, &words), [false, false]);
}
