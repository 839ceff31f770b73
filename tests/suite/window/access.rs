//! The window without a mouse, and without sight.

use std::collections::BTreeSet;

use eframe::egui::accesskit::Action;
use eframe::egui::{Key, Modifiers, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;
use crate::message_files::CLEAN;
use crate::project::study_in;
use crate::support::{Scratch, assert_says};

/// Goes through screens, and notes what a screen reader could not tell.
struct Tour {
    window: Window,
    faults: BTreeSet<String>,
    figures: BTreeSet<String>,
}

impl Tour {
    fn look(&mut self, screen: &str) {
        for node in self.window.0.root().children_recursive() {
            let node = node.accesskit_node();
            let (role, name) = (node.role(), node.label().unwrap_or_default());
            let is_input = node.data().supports_action(Action::Focus);
            let is_icon = |c: char| ('\u{e000}'..='\u{f8ff}').contains(&c);
            if is_input && (!name.chars().any(char::is_alphanumeric) || name.contains(is_icon)) {
                self.faults.insert(format!("{screen}: {role:?} is named {name:?}"));
            }
            if role == Role::Image {
                let contents = ["between", "dot", "bar", "tile", "highest", "holds", ": "];
                let has_number = name.contains(|c: char| c.is_ascii_digit());
                if !has_number || !contents.iter().any(|word| name.contains(word)) {
                    self.faults.insert(format!("{screen}: a figure says only {name:?}"));
                }
                self.figures.insert(name);
            }
        }
    }

    fn visit(&mut self, names: &[&str]) {
        for name in names {
            let harness = &self.window.0;
            let mut named =
                harness.query_all_by_label(name).chain(harness.query_all_by_label_contains(name));
            match named.find(|node| node.accesskit_node().data().supports_action(Action::Click)) {
                Some(node) => node.click_accesskit(),
                None => _ = self.faults.insert(format!("{name} is not there")),
            }
            drop(named);
            self.window.settle();
            self.look(name);
        }
    }

    /// The same for what opens a menu, a dialog or the inspector, which Escape then closes.
    fn peek(&mut self, paths: &[&[&str]]) {
        for path in paths {
            self.visit(path);
            self.window.key(Key::Escape);
        }
    }
}

impl Window {
    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// The name and the place of what has the focus.
    fn focused(&self) -> (String, Rect) {
        let mut nodes = self.0.root().children_recursive();
        let node = nodes.find(|node| node.is_focused()).expect("something has the focus");
        (node.accesskit_node().label().unwrap_or_default(), node.rect())
    }

    #[track_caller]
    fn press_until(&mut self, modifiers: Modifiers, key: Key, name: &str) {
        for _ in 0..150 {
            self.press(modifiers, key);
            if self.focused().0.contains(name) {
                return;
            }
        }
        panic!("{key:?} does not lead to {name}");
    }

    fn sized(scratch: &Scratch, width: f32, height: f32) -> Self {
        let mut window = Self::open(scratch, &[]);
        window.0.set_size(vec2(width, height));
        window.settle();
        window
    }
}

#[test]
fn every_screen_names_its_inputs_and_describes_its_figures() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[]);
    let mut tour = Tour { window, faults: BTreeSet::new(), figures: BTreeSet::new() };
    tour.peek(&[
        &["Word people"],
        &["Open…"],
        &["Settings", "Keys…"],
        &["Settings", "Sources and licences…"],
        &["Vectors: ", "Download published vectors…"],
        &["Project", "Examples"],
        &["Ready studies"],
        &["Label of “people”"],
        &["More for this list", "Rename…"],
        &["Export the figure"],
        &["Export the table"],
        &["Export this result", "APA sentence"],
        &["Export this result", "Tidy data"],
        &["Export this result", "This page"],
        &["Export this result", "The whole project"],
    ]);
    tour.visit(&["Words", "Most slanted", "Map", "Heat map", "Two sets", "Analogies"]);
    tour.visit(&["Associations", "Checks: ", "Cues: "]);
    tour.visit(&["Dialogue", "Map", "Reference words", "passing: ", "Its lines: ", "Character "]);
    tour.visit(&["Message logs", "Silences: ", "Groups: ", "States: "]);
    tour.window.check("● too few");
    tour.visit(&["Films: ", "Network: "]);
    tour.visit(&["Check: ", "Profiles", "References", "People", "Person "]);
    tour.visit(&["Statements", "File: ", "Accuracy: ", "Kinds: ", "Label: ", "Train: "]);
    tour.visit(&["Lessons"]);
    tour.peek(&[&["Save a copy of"]]);
    tour.visit(&["Start “The Bechdel", "Step 2", "Discussion: "]);

    // Small vectors keep the slow views quick.
    tour.window.drop_file(study_in(&scratch, "desk"));
    tour.visit(&["Concepts", "View: Robustness", "View: Measures", "View: Grid", "View: More"]);
    tour.visit(&["View: Debiasing", "View: Build", "View: Raters", "View: Result"]);
    tour.peek(&[&["Project", "Save as…"], &["Project", "Input files…"]]);
    for (name, table) in [
        ("list.csv", "one,two,three\ncat,x,1\ndog,y,2\n"),
        ("log.csv", CLEAN),
        ("people.csv", "id,gender\nmary,female\n"),
    ] {
        tour.window.drop_file(scratch.write(name, table));
        tour.look(name);
        tour.window.key(Key::Escape);
    }
    tour.visit(&["Logs"]);
    tour.peek(&[&["Choose the columns…"], &["Choose the people's columns…"]]);
    tour.peek(&[&["Analysis: ", "Duplicate"]]);
    tour.visit(&["Compare", "Concepts", "Present full screen", "End the presentation"]);
    tour.visit(&["Project", "Share for review…"]);
    tour.window.type_into("Path", scratch.path("study").to_str().unwrap());
    tour.window.key(Key::Enter);
    tour.window.drop_file(scratch.path("study.slantreview"));
    tour.visit(&["Beside yours", "Select “"]);

    assert!(tour.faults.is_empty(), "{:#?}", tour.faults);
    assert!(tour.figures.len() > 30, "{:#?}", tour.figures);
}

#[test]
fn the_keys_open_a_mark_and_come_back() {
    let scratch = Scratch::new();
    let mut window = Window::sized(&scratch, 1280.0, 720.0);
    window.press_until(Modifiers::NONE, Key::F6, "Study 1");
    window.press_until(Modifiers::NONE, Key::Tab, "Figure. Word by word");
    window.key(Key::ArrowRight);
    window.key(Key::Enter);
    window.key(Key::F6);
    assert_eq!(window.focused().0, "Close the inspector");
    window.key(Key::Escape);
    assert!(!window.text().contains("Close the inspector"));
    assert_says(window.focused().0, "Figure. Word by word");
}

#[test]
fn the_focus_stays_in_view_in_a_small_window() {
    let scratch = Scratch::new();
    let mut window = Window::sized(&scratch, 640.0, 360.0);
    let screen = Rect::from_min_size(<_>::default(), vec2(640.0, 360.0));
    for (modifiers, name) in [
        (Modifiers::NONE, "Use “yall”"),
        (Modifiers::SHIFT, "Use “people”"),
        (Modifiers::SHIFT, "Settings"),
    ] {
        window.press_until(modifiers, Key::Tab, name);
        assert!(screen.contains_rect(window.focused().1), "{:?}", window.focused());
    }
    window.key(Key::Enter);
    window.press_until(Modifiers::NONE, Key::Tab, "Sources and licences");
    assert!(screen.contains_rect(window.focused().1), "{:?}", window.focused());
    window.key(Key::Escape);
    assert_eq!(window.focused().0, "Settings");
}

#[test]
fn the_keys_choose_from_a_menu_and_retype_a_word() {
    let scratch = Scratch::new();
    let mut window = Window::sized(&scratch, 1280.0, 720.0);
    window.press_until(Modifiers::NONE, Key::Tab, "Label of “people”");
    window.key(Key::Enter);
    window.key(Key::ArrowDown);
    window.key(Key::Enter);
    assert!(!window.text().contains("No label"));
    window.key(Key::Tab);
    window.key(Key::Tab);
    window.key(Key::F2);
    window.type_into("Retype the word", "citizens");
    window.key(Key::Enter);
    let first = &window.0.state().project().study().targets.entries[0];
    assert_eq!((&*first.word, first.label.as_deref()), ("citizens", Some("women")));
}
