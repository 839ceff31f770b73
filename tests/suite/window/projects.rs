use std::fs;

use eframe::egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use super::Window;
use crate::project::study_in;
use crate::support::Scratch;

impl Window {
    fn enter(&mut self, field: &str, text: &str) {
        self.type_into(field, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn choose(&mut self, item: &str) {
        egui_kittest::kittest::Queryable::get_by_label(&self.0, "Project").click_accesskit();
        self.settle();
        self.click(item);
    }
}

#[test]
fn an_analysis_is_duplicated_changed_and_compared() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[study_in(&scratch, "desk")]);
    window.click("Analysis: Main analysis");
    window.click("Duplicate");
    window.enter("Name of the analysis", "Wider");
    window.add_word("w40");
    window.press(Modifiers::COMMAND, Key::Num7);
    window.check("The numbers differ in things");
    window.check("From “Main analysis” to “Wider”");
    window.check("w40");
}

#[test]
fn new_save_as_and_recent_lose_no_work() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.add_word("citizen");
    window.press(Modifiers::COMMAND, Key::S);
    window.enter("Path", scratch.path("thesis").to_str().unwrap());
    window.press(Modifiers::COMMAND, Key::N);
    assert_eq!(window.last_target(), "yall");
    window.choose("Recent projects");
    window.click("thesis");
    assert_eq!(window.last_target(), "citizen");
    assert!(scratch.path("thesis.ron").exists());
}

#[test]
fn a_missing_input_is_relinked_and_a_changed_one_accepted() {
    let scratch = Scratch::new();
    let path = study_in(&scratch, "desk");
    fs::rename(scratch.path("desk/data"), scratch.path("attic")).unwrap();
    scratch.write("elsewhere/first.slantmodel", "other");
    let mut window = Window::open(&scratch, &[path]);
    window.check("Missing: small.vec. Changed since it was taken in: first.slantmodel.");
    window.click("Relink or accept");
    window.click("Accept first.slantmodel");
    window.click("Relink small.vec");
    window.enter("Path", scratch.path("attic").to_str().unwrap());
    window.click("Done");
    window.check("The words in “things”");
    assert!(!window.text().contains("Relink or accept"));
}

#[test]
fn a_project_goes_to_a_reviewer_who_varies_it() {
    let (author, reviewer) = (Scratch::new(), Scratch::new());
    let mut window = Window::open(&author, &[study_in(&author, "desk")]);
    window.choose("Share for review");
    window.check("The vectors of 18 words from small.vec");
    window.enter("Path", reviewer.path("study").to_str().unwrap());

    let mut window = Window::open(&reviewer, &[reviewer.path("study.slantreview")]);
    window.check("6 numbers match the author's");
    window.tick("Count “w11”");
    window.enter("Add your own words", "w50");
    window.check("do not count: w50");
    window.click("Select “w12”");
    window.type_into("Your note", "Why this word?");
    window.click("Link your own copies");
    window.click("Link small.vec");
    window.enter("Path", author.path("desk/data/small.vec").to_str().unwrap());
    window.check("byte for byte");
    window.click("Done");
    assert!(!window.text().contains("do not count"));
    window.click("Export the differences");
    window.enter("Path", reviewer.path("differences").to_str().unwrap());
    let page = fs::read_to_string(reviewer.path("differences.html")).unwrap();
    assert!(["w11", "w50", "Why this word?"].iter().all(|part| page.contains(part)));
}

#[test]
fn closing_with_edits_that_cannot_be_saved_first_asks_for_another_place() {
    let scratch = Scratch::new();
    scratch.write("data", "a file in the folder's place");
    let mut window = Window::open(&scratch, &[]);
    window.add_word("citizen");
    let is_kept_open = |window: &mut Window| {
        let viewport = window.0.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        window.0.step();
        let commands = &window.0.output().viewport_output[&ViewportId::ROOT].commands;
        commands.contains(&ViewportCommand::CancelClose)
    };
    assert!(is_kept_open(&mut window));
    assert!(!is_kept_open(&mut window), "the second time, the user has her way");
    window.enter("Path", scratch.path("rescued").to_str().unwrap());
    assert!(fs::read_to_string(scratch.path("rescued.ron")).unwrap().contains("citizen"));
}
