//! Damaged files, and files past the limits.

mod fuzz;
mod mutation;

use std::time::Duration;

use slantscope::dialogue::scripts::collection::Shelf;
use slantscope::dialogue::scripts::formats::parse;
use slantscope::jobs::Jobs;

use crate::script_files::{SCENE, pdf};
use crate::support::{Scratch, assert_fails, assert_says};

fn isolate_readers() {
    slantscope::isolation::use_program(env!("CARGO_BIN_EXE_slantscope").into());
}

#[test]
fn a_pdf_that_draws_itself_fails_alone() {
    use pdf_extract::{Document, Stream, dictionary};
    let mut document = Document::load_mem(&pdf(&[SCENE])).unwrap();
    let form = document.add_object(Stream::new(dictionary! {}, b"/Form Do".into()));
    let page = document.get_pages()[&1];
    let page = document.get_dictionary_mut(page).unwrap();
    page.set("Contents", form);
    page.set("Resources", dictionary! {"XObject" => dictionary! {"Form" => form}});
    let mut endless = Vec::new();
    document.save_to(&mut endless).unwrap();

    let scratch = Scratch::new();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_slantscope"))
        .args(["scripts", "--json"])
        .args([scratch.write("endless.pdf", &endless), scratch.write("tea.pdf", pdf(&[SCENE]))])
        .output()
        .unwrap();
    assert!(output.status.success());
    assert_says(String::from_utf8_lossy(&output.stdout), "PDF cannot be read");
    isolate_readers();
    assert_fails(parse(&endless, false), "PDF cannot be read: it is damaged");
}

#[test]
fn cancel_ends_the_reader_of_a_pdf_that_hangs() {
    use pdf_extract::{Dictionary, Document, Stream, dictionary};
    let mut document = Document::load_mem(&pdf(&[SCENE])).unwrap();
    // Each form draws the one before it ten times.
    let (mut forms, mut drawing) = (Dictionary::new(), String::new());
    for level in 0..15 {
        let form = document.add_object(Stream::new(dictionary! {}, drawing.into()));
        forms.set(format!("F{level}"), form);
        drawing = format!("/F{level} Do ").repeat(10);
    }
    let contents = document.add_object(Stream::new(dictionary! {}, drawing.into()));
    let page = document.get_dictionary_mut(document.get_pages()[&1]).unwrap();
    page.set("Contents", contents);
    page.set("Resources", dictionary! {"XObject" => forms});
    let scratch = Scratch::new();
    let files = [scratch.path("slow.pdf")];
    document.save(&files[0]).unwrap();

    isolate_readers();
    let jobs = Jobs::new(|| {});
    let job = jobs.spawn("", move |progress| Shelf::read(&files, &Shelf::default(), progress));
    let ticket = jobs.running().remove(0);
    std::thread::sleep(Duration::from_millis(500));
    assert!(!ticket.is_done());
    drop(job);
    while !ticket.is_done() {
        assert!(ticket.elapsed() < Duration::from_secs(10), "only the time limit ends the reader");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn xml_entities_are_read_unless_they_swell() {
    let play = |entities: &str, uses: usize| {
        let speech = "&a;".repeat(uses);
        let file = format!(
            "<!DOCTYPE TEI [{entities}]><TEI><body><sp who='#k'><p>{speech}</p></sp></body></TEI>"
        );
        parse(file.as_bytes(), false)
    };
    assert_says(play("<!ENTITY a 'tea&#8212;'>", 2).unwrap().text(), "tea—tea—");
    let long = "la ".repeat(1_000);
    assert_fails(play(&format!("<!ENTITY a '{long}'>"), 10_000), "entities");
    let nested = format!("<!ENTITY b '{long}'><!ENTITY a '{}'>", "&b;".repeat(200));
    assert_fails(play(&nested, 100), "entities");
}

#[test]
fn millions_of_short_entries_are_refused_before_they_are_kept() {
    assert_fails(slantscope::lists::from_text("many", &"a\n".repeat(5_000_001)), "5,000,000 cells");
}

#[test]
fn json_that_never_closes_is_passed_in_one_go() {
    let text = "{\"a\":\n".repeat(100_000) + "{\"a\": 1}\n";
    let objects = slantscope::table::json::objects::<serde::de::IgnoredAny>(&text, 1);
    let read: Vec<usize> = objects.filter_map(|(line, object)| object.map(|_| line)).collect();
    assert_eq!(read, [100_001]);
}
