use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;
use slantscope::associations::Ages;
use slantscope::concepts::Study;
use slantscope::concepts::measures::Measure;
use slantscope::dialogue::Gender;
use slantscope::jobs::Progress;
use slantscope::lists::{Entry, WordList};
use slantscope::project::figure_labels::Place;
use slantscope::project::inputs::{self, Checked, Fingerprint};
use slantscope::project::{self, Document, ListId, Project, Saved};
use slantscope::vectors::Source;

use crate::command_line::{check_fails, json};
use crate::support::{Scratch, assert_fails, assert_says, built_in, list, random_vectors, seeded};

const PEOPLE: ListId = ListId::Targets(0);

fn add(document: &mut Document, word: &str) {
    document.edit(format!("adding {word}"), |project| {
        project.list_mut(PEOPLE).entries.push(Entry::new(word))
    });
}

fn last_word(project: &Project) -> &str {
    &project.list(PEOPLE).entries.last().unwrap().word
}

fn opened(path: &Path) -> Document {
    let (project, place) =
        project::load(path).unwrap_or_else(|_| (Project::default(), Saved::unused(path)));
    Document::new(project, place, |_| {})
}

#[test]
fn a_project_comes_back_whole() {
    let scratch = Scratch::new();
    let path = scratch.path("deep/work.ron");
    let mut document = opened(&path);
    add(&mut document, "\"odd\" \\ wörd\n");
    document.edit("more", |project| {
        project.use_vectors(&Source::File {
            path: scratch.path("a b/é.zip"),
            member: Some("50d.txt".into()),
        });
        project.rename_list(ListId::Group(0), "mothers");
        project.list_mut(PEOPLE).entries[0].off = true;
    });
    let expected = document.project().clone();
    drop(document);
    assert!(project::is_project(&path));
    assert_eq!(project::load(&path).unwrap().0, expected);
    assert_eq!(expected.list(ListId::Targets(3)).entries[1].label.as_deref(), Some("mothers"));
}

#[test]
fn a_project_of_format_1_opens() {
    let (project, _) =
        project::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1.ron"))
            .unwrap();
    let entries = &project.study().targets.entries;
    assert_eq!(
        (entries[0].label.as_deref(), entries[1].off, project.vector_sets.len()),
        (Some("women"), true, 2)
    );
    assert_eq!(project.groups[1].entries[0].pair.as_deref(), Some("she"));
    assert_eq!(
        project.scripts.corrections.values().map(|corrections| corrections.count()).sum::<usize>(),
        3
    );
    assert_eq!(
        (project.association_choices.seed, project.statements.threshold, project.labels.len()),
        (3, 40, 1)
    );
}

#[test]
fn undo_and_redo_walk_the_edits_and_skip_what_changed_nothing() {
    let scratch = Scratch::new();
    let mut document = opened(&scratch.path("work.ron"));
    add(&mut document, "one");
    add(&mut document, "two");
    document.edit("nothing", |_| {});
    assert_eq!(document.next_undo(), Some("adding two"));
    document.undo();
    assert_eq!(last_word(document.project()), "one");
    document.redo();
    assert_eq!(last_word(document.project()), "two");
    document.undo();
    add(&mut document, "three");
    assert_eq!(document.next_redo(), None);
}

#[test]
fn a_damaged_or_newer_file_is_never_overwritten() {
    for (content, cause) in [
        ("(format: 1, groups: (", "damaged"),
        ("(format: 99, hologram: true)", "newer"),
        ("", "damaged"),
    ] {
        let scratch = Scratch::new();
        let path = scratch.write("work.ron", content);
        assert_fails(project::load(&path), cause);
        assert_fails(Saved::replacing(&path), cause);
        add(&mut opened(&path), "mine");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
        assert_eq!(last_word(&project::load(&scratch.path("work-2.ron")).unwrap().0), "mine");
    }
}

#[test]
fn two_copies_on_one_project_both_keep_their_work() {
    let scratch = Scratch::new();
    let path = scratch.path("work.ron");
    add(&mut opened(&path), "start");
    let mut copies = [opened(&path), opened(&path)];
    add(&mut copies[0], "first");
    add(&mut copies[1], "second");
    drop(copies);
    let mut kept = ["work.ron", "work-2.ron"]
        .map(|name| last_word(&project::load(&scratch.path(name)).unwrap().0).to_owned());
    kept.sort();
    assert_eq!(kept, ["first", "second"]);
}

#[test]
fn a_failed_save_is_reported_and_made_up_for() {
    let scratch = Scratch::new();
    let obstacle = scratch.write("folder", "a file in the folder's place");
    let (sender, saves) = std::sync::mpsc::channel();
    let path = obstacle.join("work.ron");
    let mut document = Document::new(Project::default(), Saved::unused(&path), move |state| {
        _ = sender.send(state.clone())
    });
    add(&mut document, "mine");
    assert!(saves.recv().unwrap().failure.is_some());
    fs::remove_file(obstacle).unwrap();
    drop(document);
    assert_eq!(last_word(&project::load(&path).unwrap().0), "mine");
}

/// A project in `folder` on vectors and a corrected script beside it, and on statements elsewhere.
pub fn study_in(scratch: &Scratch, folder: &str) -> PathBuf {
    let vectors = scratch.write(&format!("{folder}/data/small.vec"), random_vectors(60, 8, 1));
    let script = scratch.write(&format!("{folder}/scripts/tea.fountain"), SCRIPT);
    let mut project = Project::default();
    project.use_vectors(&Source::file(vectors));
    project.groups = [list("women", "w0\nw1\nw2"), list("men", "w3\nw4\nw5")];
    let targets = WordList::of_words("things", (10..22).map(|row| format!("w{row}")));
    (project.studies, project.words.word) = (vec![Study::of(targets)], "w10".into());
    let scripts = Arc::make_mut(&mut project.scripts);
    scripts.files.push(script.clone());
    scripts.corrections.entry(script).or_default().genders.insert("ZEBEDEE".into(), Gender::Female);
    let model = scratch.write("elsewhere/first.slantmodel", "never read");
    Arc::make_mut(&mut project.statements).models.push(model);
    let checked = inputs::check(&project.inputs(), &<_>::default(), &Progress::default()).unwrap();
    project.fingerprints = Arc::new(checked.iter().filter_map(Checked::record).collect());
    let path = scratch.path(&format!("{folder}/study.ron"));
    Saved::unused(&path).save(&project).unwrap();
    path
}

const SCRIPT: &str = "INT. SHED - DAY\n\nANNA\nThe marmalade has set.\n\nZEBEDEE\nAt last.\n";

fn states(path: &Path) -> Vec<&'static str> {
    let (project, _) = project::load(path).unwrap();
    let checked = inputs::check(&project.inputs(), &project.fingerprints, &Progress::default());
    checked.unwrap().iter().map(|checked| checked.state.name()).collect()
}

#[test]
fn format_1_becomes_one_analysis_and_loses_nothing() {
    let text = include_str!("../fixtures/format-1.ron");
    let old = project::parse(text).unwrap();
    assert_eq!((old.analyses().len(), old.name.as_str()), (1, "Main analysis"));
    let saved = project::render(&old).unwrap();
    assert_says(&saved, "format: 3,");
    assert_eq!(project::parse(&saved).unwrap(), old);
    // Every text of the old file is still there.
    text.split('"').skip(1).step_by(2).for_each(|part| assert_says(&saved, part));

    let scratch = Scratch::new();
    let path = scratch.write("old.ron", text);
    let mut document = opened(&path);
    document.record([(scratch.path("remarks.csv"), Fingerprint::of_bytes(b""))].into());
    drop(document);
    assert_eq!(fs::read_to_string(&path).unwrap(), text, "looking at a project rewrites nothing");
}

#[test]
fn analyses_are_independent_and_keep_distinct_names() {
    let scratch = Scratch::new();
    let mut document = opened(&scratch.path("work.ron"));
    document.edit("duplicating", Project::duplicate_analysis);
    add(&mut document, "copied");
    document.edit("renaming", |project| project.rename_analysis(" main ANALYSIS "));
    document.edit("removing", Project::remove_analysis);
    document.edit("removing the last", Project::remove_analysis);
    assert_eq!((document.project().analyses().len(), last_word(document.project())), (1, "yall"));
    document.undo();
    drop(document);
    let (project, _) = project::load(&scratch.path("work.ron")).unwrap();
    assert_eq!((project.name.as_str(), last_word(&project)), ("main ANALYSIS 2", "copied"));
    assert_eq!(project.analyses()[0].list(PEOPLE).entries.len(), 30);
}

#[test]
fn a_moved_project_finds_what_moved_with_it_and_what_stayed() {
    let scratch = Scratch::new();
    study_in(&scratch, "desk");
    fs::create_dir(scratch.path("deep")).unwrap();
    fs::rename(scratch.path("desk"), scratch.path("deep/shelf")).unwrap();
    let path = scratch.path("deep/shelf/study.ron");
    assert_eq!(states(&path), ["unchanged"; 3]);
    let (project, _) = project::load(&path).unwrap();
    assert_eq!(project.vectors, Source::file(scratch.path("deep/shelf/data/small.vec")));
    assert!(project.scripts.corrections.contains_key(&project.scripts.files[0]));

    let alone = scratch.path("deep/alone.ron");
    fs::copy(study_in(&scratch, "desk"), &alone).unwrap();
    assert_eq!(states(&alone), ["unchanged"; 3]);
}

#[test]
fn a_moved_project_of_format_1_finds_its_files_too() {
    let scratch = Scratch::new();
    let text = include_str!("../fixtures/format-1.ron");
    let text = text.replace("scripts/tea.txt", r"C:\\Users\\a\\study\\scripts\\tea.txt");
    let script = scratch.write("scripts/tea.txt", SCRIPT);
    let (project, _) = project::load(&scratch.write("old.ron", text)).unwrap();
    assert_eq!(project.scripts.corrections[&script].count(), 3);
    assert_eq!(project.scripts.files, [script]);
}

#[test]
fn missing_and_changed_inputs_are_named_relinked_and_accepted() {
    let scratch = Scratch::new();
    let path = study_in(&scratch, "desk");
    scratch.write("attic/small.vec", "a namesake with other content");
    fs::rename(scratch.path("desk/data/small.vec"), scratch.path("attic/renamed.vec")).unwrap();
    scratch.write("desk/scripts/tea.fountain", format!("{SCRIPT}\n"));
    scratch.write("elsewhere/first.slantmodel", "never read");
    assert_eq!(states(&path), ["missing", "changed", "unchanged"]);
    let listed = json(&scratch, "project inputs desk/study.ron");
    assert_says(&listed["problems"][0]["source"], "small.vec");

    let relinked = json(&scratch, "project inputs desk/study.ron --relink attic --accept");
    assert_says(&relinked["inputs"][0]["file"], "renamed.vec");
    assert_eq!(states(&path), ["unchanged"; 3]);
}

#[test]
fn a_checksum_is_the_sha_256_of_the_file() {
    let scratch = Scratch::new();
    let found = Fingerprint::of(&scratch.write("abc", "abc"), None, &Progress::default()).unwrap();
    // The first example of FIPS 180.
    assert_eq!(found.sha256, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

#[cfg(unix)]
#[test]
fn a_project_cannot_point_at_what_is_no_file() {
    let scratch = Scratch::new();
    let pipe = scratch.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let text = include_str!("../fixtures/format-1.ron").replace("scripts/tea.txt", "pipe");
    let (project, _) = project::load(&scratch.write("other.ron", text)).unwrap();
    assert!(!project.scripts.files[0].exists());
}

#[test]
fn two_analyses_are_compared_on_the_command_line() {
    let scratch = Scratch::new();
    let mut document = opened(&scratch.path("work.ron"));
    document.edit("varying", |project| {
        project.studies.truncate(1);
        project.duplicate_analysis();
        project.list_mut(PEOPLE).entries[0].off = true;
        project.association_choices.ages = Ages::Between(20, 60);
    });
    drop(document);
    let compared = json(&scratch, "project compare work.ron --out both.html");
    let [first, second] = [0, 1].map(|side| &compared["sides"][side]);
    let alone = json(&scratch, "similarity --targets people");
    assert_eq!(first["measures"][1]["value"]["Decimal"][0], alone["main"]["b"]);
    assert_eq!(second["measures"][0]["value"]["Count"], 29);
    assert_eq!(
        second["differences"],
        serde_json::json!({
            "words": [{"list": "people", "word": "people", "change": "switched off"}],
            "settings": [{"setting": "Association choices › ages", "from": "Quartiles", "to": "Between 20, 60"}],
        })
    );
    assert_says(fs::read_to_string(scratch.path("both.html")).unwrap(), "Participants, female");
    check_fails(&scratch, "project compare work.ron --out work.ron", 1, "left as it is");
    check_fails(&scratch, "project compare work.ron nameless", 1, "Its analyses are: Main");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn paths_come_back_wherever_the_project_lies(folder in "[ab é]{1,2}(/[ab]){0,2}", file in "([ab]/){0,3}[a-c \"é]{1,4}\\.txt") {
        let scratch = Scratch::new();
        let mut project = Project::default();
        project.studies.truncate(1);
        Arc::make_mut(&mut project.scripts).files.push(scratch.write(&file, ""));
        let path = scratch.path(&folder).join("work.ron");
        Saved::unused(&path).save(&project).unwrap();
        prop_assert_eq!(project::load(&path).unwrap().0, project);
    }
}

/// The fixtures are never made again.
#[test]
fn projects_of_formats_2_and_3_open_whole() {
    for text in [include_str!("../fixtures/format-2.ron"), include_str!("../fixtures/format-3.ron")]
    {
        let project = project::parse(text).unwrap();
        assert_eq!((project.analyses().len(), project.name.as_str()), (2, "Everything"));
        assert_eq!((project.messages.logs[0].genders.len(), project.concepts.raters.len()), (1, 1));
        assert!(
            project.inputs().iter().all(|input| project.fingerprints.contains_key(&input.path))
        );
        let saved = project::render(&project).unwrap();
        let texts = text.split('"').skip(1).step_by(2).filter(|part| *part != "/study");
        texts.for_each(|part| assert_says(&saved, part));
    }
}

#[test]
fn edited_labels_of_format_2_follow_a_figure_to_its_new_name() {
    let title_of = |figure: &str| Place {
        study: "Study 1".into(),
        figure: figure.into(),
        label: "Title".into(),
        original: figure.into(),
    };
    let mut project = Project::default();
    project.figure_labels.set(&title_of("Word by word"), "Wort für Wort");
    let text = project::render(&project).unwrap().replacen("format: 3", "format: 2", 1);
    let opened = project::parse(&text).unwrap();
    for figure in ["Word by word", "Each word's score"] {
        assert_eq!(opened.figure_labels.text(&title_of(figure)), "Wort für Wort");
    }
}

#[test]
fn untouched_lists_are_saved_too_so_that_a_later_release_cannot_change_them() {
    let project = Project::default();
    let text = project::render(&project).unwrap();
    for id in project.list_ids() {
        assert_says(&text, &format!("name: {:?}", project.list(id).name));
    }
    let edited = project::parse(&text.replace(r#""algebra""#, r#""topology""#)).unwrap();
    assert!(edited.concepts.four_lists[0].entries.iter().any(|entry| entry.word == "topology"));
}

#[test]
fn wefat_and_rnsb_take_their_words_from_the_saved_project() {
    let text = project::render(&Project::default()).unwrap();
    let text = text.replace(r#""plumber""#, r#""cooper""#).replace(r#""caress""#, r#""cuddle""#);
    let mut project = project::parse(&text).unwrap();
    let vectors = built_in();
    for (measure, word) in [(Measure::Wefat, "cooper"), (Measure::Rnsb, "cuddle")] {
        let chosen = project.concepts_mut();
        (chosen.measure, chosen.on_study) = (measure, true);
        let query = project.measure_inputs(Arc::clone(&vectors)).unwrap().query;
        let mut lists = query.targets.iter().chain(&query.poles);
        assert!(lists.any(|list| list.words().any(|own| own == word)));
    }
}
