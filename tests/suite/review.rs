use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};
use slantscope::concepts::building::ratings;
use slantscope::dialogue::messages;
use slantscope::jobs::Progress;
use slantscope::lists::{Entry, WordList};
use slantscope::project::figure_labels::Place;
use slantscope::project::{self, ListId, Project};
use slantscope::review::file;
use slantscope::vectors::Source;

use crate::command_line::{check_fails, json, run};
use crate::project::study_in;
use crate::support::{Scratch, assert_fails, assert_says, list, seeded, zipped};

const MANIFEST: &str = "slantscope-review.ron";

fn entries(path: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    let read = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.enclosed_name().unwrap().to_string_lossy().replace('\\', "/"), bytes)
    };
    let count = zip::ZipArchive::new(fs::File::open(path).unwrap()).unwrap().len();
    (0..count).map(read).collect()
}

fn all_text(path: &Path) -> String {
    entries(path).into_iter().map(|(name, bytes)| name + &String::from_utf8_lossy(&bytes)).collect()
}

/// The review file `name`, with `from` replaced by `to` in its project and in its entries' names.
fn altered(scratch: &Scratch, name: &str, from: &str, to: &str) -> Vec<u8> {
    let mut entries = entries(&scratch.path(name));
    let text = String::from_utf8(entries[MANIFEST].clone()).unwrap();
    assert_says(&text, from);
    entries.insert(MANIFEST.into(), text.replace(from, &to.replace('\\', r"\\")).into());
    let renamed: Vec<(String, Vec<u8>)> =
        entries.into_iter().map(|(name, bytes)| (name.replace(from, to), bytes)).collect();
    zipped(&renamed.iter().map(|(name, bytes)| (&**name, &**bytes)).collect::<Vec<_>>())
}

fn change(path: &Path, edit: impl FnOnce(&mut Project)) {
    let (mut project, mut place) = project::load(path).unwrap();
    edit(&mut project);
    place.save(&project).unwrap();
}

fn verdicts(checked: &Value, topic: &str) -> Vec<Value> {
    let numbers = checked["numbers"].as_array().unwrap().iter();
    let mut verdicts: Vec<Value> = numbers
        .filter(|number| number["topic"] == topic)
        .map(|number| number["matches"].clone())
        .collect();
    verdicts.dedup();
    verdicts
}

#[test]
fn another_machine_reproduces_the_numbers_without_the_vector_file() {
    let (author, reviewer) = (Scratch::new(), Scratch::new());
    study_in(&author, "desk");
    json(&author, "review make desk/study.ron --out a.slantreview");
    json(&author, "review make desk/study.ron --out b.slantreview");
    let packed = fs::read(author.path("a.slantreview")).unwrap();
    assert_eq!(packed, fs::read(author.path("b.slantreview")).unwrap());
    reviewer.write("renamed.bin", packed);
    drop(author);

    let checked = json(&reviewer, "review check renamed.bin");
    assert_eq!(
        (&checked["matches"], verdicts(&checked, "things")),
        (&json!(true), vec![json!(true)])
    );
    assert_eq!(checked["numbers"][1]["author"], checked["numbers"][1]["reproduced"]);
    assert_eq!(verdicts(&checked, "Scripts"), [Value::Null]);
    assert_eq!(
        checked["unchecked"][0]["needs"],
        json!(["tea.fountain", "the author's corrections or labels"])
    );
    assert_says(&checked["need_full_vectors"], "neighbours");
}

#[test]
fn no_path_and_no_other_peoples_data_goes_along_unasked() {
    let scratch = Scratch::new();
    change(&study_in(&scratch, "desk"), |project| {
        let sheet = scratch.write("desk/ratings.csv", "word,Quixley,Bo\nkind,1,2\nbold,5,4\n");
        project.concepts_mut().raters = Arc::new(ratings::read(&sheet).unwrap());
        project.labels = Arc::new([("A private remark.".into(), true)].into());
        Arc::make_mut(&mut project.statements).typed = "A typed remark.".into();
        Arc::make_mut(&mut project.references).ignored.push("Ottoline".into());
        let scripts = Arc::make_mut(&mut project.scripts);
        let made = scripts.corrections.values().next().unwrap().clone();
        scripts.corrections.insert(scratch.path("closed.txt"), made);
        let [study, figure, label, original] = ["", "Cast", "Name 1", "ZEBEDEE"].map(String::from);
        project.figure_labels.set(&Place { study, figure, label, original }, "The uncle");
        project.duplicate_analysis();
    });
    let preview = json(&scratch, "review make desk/study.ron");
    assert_eq!(preview["bytes"], Value::Null);
    assert_says(&preview["contents"], "The vectors of 18 words from small.vec");

    let secrets = [
        "marmalade",
        "ZEBEDEE",
        "A private remark",
        "A typed remark",
        "Ottoline",
        "never read",
        "Quixley",
    ];
    for (with, is_asked) in [("", false), (" --with scripts,corrections,statements,ratings", true)]
    {
        json(&scratch, &format!("review make desk/study.ron --out r.slantreview{with}"));
        let text = all_text(&scratch.path("r.slantreview"));
        assert_eq!(secrets.map(|secret| text.contains(secret)), [is_asked; 7]);
        let root = scratch.root().file_name().unwrap().to_str().unwrap();
        for told in [root, "desk/", "elsewhere", "closed.txt", "modified_ns", "w59", "The uncle"] {
            assert!(!text.contains(told), "{told}");
        }
    }
    assert_eq!(verdicts(&json(&scratch, "review check r.slantreview"), "Scripts"), [true]);
}

#[test]
fn a_survey_is_checked_if_shared_or_with_the_reviewers_own_copies() {
    let scratch = Scratch::new();
    let vectors = scratch.write("full.vec", include_str!("../fixtures/associations.vec"));
    let survey = scratch.write("swow.csv", include_str!("../fixtures/associations.csv"));
    change(&study_in(&scratch, "desk"), |project| {
        project.use_vectors(&Source::file(vectors));
        Arc::make_mut(&mut project.associations).file = Some(survey);
    });
    let checked = |options: &str| {
        verdicts(&json(&scratch, &format!("review check {options}")), "Associations")
    };
    json(&scratch, "review make desk/study.ron --out with.slantreview --with associations");
    json(&scratch, "review make desk/study.ron --out bare.slantreview");
    fs::create_dir(scratch.path("mine")).unwrap();
    fs::rename(scratch.path("swow.csv"), scratch.path("mine/download.csv")).unwrap();
    assert_eq!(checked("with.slantreview"), [true]);
    assert_eq!(checked("bare.slantreview --data mine"), [Value::Null]);
    assert_eq!(checked("bare.slantreview --data mine --vectors full.vec"), [true]);
}

#[test]
fn words_built_from_ngrams_or_spelt_otherwise_are_reproduced() {
    let scratch = Scratch::new();
    let model = scratch.write("model.bin", include_bytes!("../fixtures/tiny-fasttext.bin"));
    change(&study_in(&scratch, "desk"), |project| {
        project.use_vectors(&Source::file(model));
        project.groups = [list("women", "WOMAN\nwomanly"), list("men", "manliness\na")];
        *project.list_mut(ListId::Targets(0)) =
            WordList::of_words("odd", ["zebra", "Mädchen", "quux", "no such"]);
    });
    json(&scratch, "review make desk/study.ron --out r.slantreview");
    let checked = json(&scratch, "review check r.slantreview");
    assert_eq!(
        (&checked["numbers"][0]["reproduced"], verdicts(&checked, "odd")),
        (&json!([3.0]), vec![json!(true)])
    );
}

#[test]
fn a_result_that_does_not_follow_from_the_lists_or_the_full_vectors_fails() {
    let scratch = Scratch::new();
    study_in(&scratch, "desk");
    json(&scratch, "review make desk/study.ron --out r.slantreview");
    scratch.write(
        "bent.slantreview",
        altered(&scratch, "r.slantreview", r#"(word: "w12")"#, r#"(word: "w0")"#),
    );
    scratch.write("other.vec", crate::support::random_vectors(60, 8, 2));
    for arguments in ["bent.slantreview", "r.slantreview --vectors other.vec"] {
        let output = run(&scratch, &format!("review check {arguments}"));
        assert_eq!(output.status.code(), Some(1));
        assert_says(String::from_utf8_lossy(&output.stdout), "do not match the author's");
    }
    let full = json(&scratch, "review check r.slantreview --vectors desk/data/small.vec");
    assert_eq!((&full["matches"], &full["need_full_vectors"]), (&json!(true), &json!([])));
}

#[test]
fn the_reviewers_edits_and_notes_are_kept_and_exported() {
    let scratch = Scratch::new();
    study_in(&scratch, "desk");
    json(&scratch, "review make desk/study.ron --out r.slantreview");
    let open = || {
        file::open(&scratch.path("r.slantreview"), &scratch.path("reviews"), &Progress::default())
    };
    let (_, place) = open().unwrap();
    change(&place.path, |project| {
        let entries = &mut project.list_mut(ListId::Targets(0)).entries;
        entries[0].off = true;
        entries.push(Entry::new("w59"));
        let review = Arc::make_mut(project.review.as_mut().unwrap());
        review.notes.insert("w10".into(), "<script>Too vague".into());
    });
    assert_eq!(open().unwrap().0.review.unwrap().notes.len(), 1);
    let moved = place.path.with_file_name("mine.ron");
    fs::rename(&place.path, &moved).unwrap();
    let moved = moved.strip_prefix(scratch.root()).unwrap().display().to_string();
    let differences = json(&scratch, &format!("review differences {moved} --out d.html"));
    let targets = [0, 1].map(|side| &differences["sides"][side]["measures"][0]["value"]["Count"]);
    assert_eq!(targets, [12, 11]);
    let page = fs::read_to_string(scratch.path("d.html")).unwrap();
    for part in ["switched off", "Too vague", "do not count: w59"] {
        assert_says(&page, part);
    }
    assert!(!page.contains("<script>"));
}

#[test]
fn what_is_not_a_whole_review_file_is_refused() {
    let scratch = Scratch::new();
    study_in(&scratch, "desk");
    check_fails(&scratch, "review make desk/study.ron --out desk/study.ron", 1, "no review file");
    json(&scratch, "review make desk/study.ron --out r.slantreview");
    let whole = fs::read(scratch.path("r.slantreview")).unwrap();
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (zipped(&[("other.txt", b"")]), "holds no project"),
        (altered(&scratch, "r.slantreview", "format: 3", "format: 4"), "newer Slantscope"),
        (altered(&scratch, "r.slantreview", "analysis: 0", "analysis: 7"), "do not fit together"),
    ];
    for (content, cause) in cases {
        let path = scratch.write("bad.slantreview", content);
        assert_fails(file::open(&path, &scratch.path("reviews"), &Progress::default()), cause);
    }
    assert_eq!(fs::read_dir(scratch.path("reviews")).unwrap().count(), 0);
}

#[test]
fn no_name_in_a_review_file_leads_outside_its_folder() {
    let scratch = Scratch::new();
    study_in(&scratch, "desk");
    json(&scratch, "review make desk/study.ron --out r.slantreview --with scripts");
    let kept = scratch.write("kept.txt", "mine");
    let names = prop_oneof![
        Just(kept.display().to_string()),
        r"((\.\.|\.|a|CON|C:|)[/\\]){0,3}(kept\.txt|\.\.|NUL)"
    ];
    proptest!(seeded(32), |(name in names)| {
        let path = scratch.write("x.slantreview", altered(&scratch, "r.slantreview", "files/0/tea.fountain", &name));
        let folder = tempfile::tempdir_in(scratch.root()).unwrap();
        let project = file::unpack(&path, folder.path(), &Progress::default()).unwrap();
        let script = project.scripts.files[0].canonicalize().unwrap();
        prop_assert!(script.starts_with(folder.path().canonicalize().unwrap()) && script.is_file());
        prop_assert_eq!(fs::read_to_string(&kept).unwrap(), "mine");
    });
}

#[test]
fn a_folder_of_messages_is_shared_whole_or_not_even_named() {
    let scratch = Scratch::new();
    for (day, text) in [(1, "Did he ring?"), (3, "The quinces are ripe.")] {
        let rows = format!(
            "2020-01-0{day} 10:00,Anna,Maria,{text}\n2020-01-0{day} 10:05,Maria,Anna,Yes.\n"
        );
        scratch.write(
            &format!("Ottoline/{day}/log.csv"),
            format!("time,sender,recipient,text\n{rows}"),
        );
    }
    change(&study_in(&scratch, "desk"), |project| {
        let setup = Arc::make_mut(&mut project.messages);
        setup.open(messages::Source { path: Some(scratch.path("Ottoline")), ..<_>::default() });
    });
    for (with, is_asked) in [("", false), (" --with messages", true)] {
        json(&scratch, &format!("review make desk/study.ron --out r.slantreview{with}"));
        let text = all_text(&scratch.path("r.slantreview"));
        assert_eq!(["Ottoline", "quinces"].map(|secret| text.contains(secret)), [is_asked; 2]);
        let verdict = if is_asked { json!(true) } else { Value::Null };
        assert_eq!(verdicts(&json(&scratch, "review check r.slantreview"), "Log 1"), [verdict]);
        if !is_asked {
            let with_own_copy = json(&scratch, "review check r.slantreview --data Ottoline");
            assert_eq!(verdicts(&with_own_copy, "Log 1"), [true]);
        }
    }
    change(&scratch.path("desk/study.ron"), |project| project.add_analysis(<_>::default()));
    let compared = json(&scratch, "project compare desk/study.ron").to_string();
    assert_eq!(["Ottoline", "log file 1"].map(|name| compared.contains(name)), [false, true]);
}

/// The fixtures are never made again: reviews that have been sent must go on matching.
#[test]
fn review_files_of_formats_2_and_3_still_reproduce() {
    for file in [
        &include_bytes!("../fixtures/format-2.slantreview")[..],
        include_bytes!("../fixtures/format-3.slantreview"),
    ] {
        let scratch = Scratch::new();
        scratch.write("old.slantreview", file);
        let checked = json(&scratch, "review check old.slantreview");
        for topic in [
            "things",
            "WEAT",
            "More groups (things)",
            "Associations",
            "Scripts",
            "Log 1",
            "Statements",
        ] {
            assert_eq!(verdicts(&checked, topic), [true], "{topic}");
        }
    }
}
