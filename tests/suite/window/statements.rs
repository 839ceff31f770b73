use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::statements::{HARMLESS, SEXIST, labelled};
use crate::support::{Scratch, assert_says};

#[test]
fn typed_text_is_scored_and_a_file_is_listed_checked_and_exported() {
    let scratch = Scratch::new();
    let file = format!("text,label\n{SEXIST},1\n{HARMLESS},0\nLunch is at one.,1\n");
    let mut window = Window::open(&scratch, &[scratch.write("in.csv", file)]);
    window.check("1 of 3 statements in in.csv may be sexist.");
    window.click("Export all results…");
    window.type_into("Path", scratch.path("out.csv").to_str().unwrap());
    window.press(Modifiers::NONE, Key::Enter);
    assert_says(std::fs::read_to_string(scratch.path("out.csv")).unwrap(), "He sent the report.");
    window.click("Accuracy: on labels");
    window.click("Measure Missed");
    window.check("   Lunch is at one.");
    window.click("Type: or paste");
    window.check("1 of 2 sentences may be sexist.");
    window.type_into("Text to score", "Ask her.");
    window.check("0 of 1 sentence may be sexist.");
    window.check(": Ask him.");
}

#[test]
fn labels_come_from_the_keyboard_and_a_paper_model_is_trained() {
    let scratch = Scratch::new();
    let mut window = Window::open(
        &scratch,
        &[
            scratch.write("own.vec", "3 2\nbad 9 0\ngood -9 0\ndesk 0 1\n"),
            scratch.write("in.csv", labelled()),
        ],
    );
    window.click("Label: 0 done");
    for _ in 0..11 {
        let key = if window.text().contains("\nBad ") { Key::Y } else { Key::N };
        window.press(Modifiers::NONE, key);
    }
    window.press(Modifiers::COMMAND, Key::Z);
    window.press(Modifiers::COMMAND, Key::Y);
    assert!(
        window
            .0
            .state()
            .project()
            .labels
            .iter()
            .all(|(text, &is_sexist)| text.starts_with("Bad") == is_sexist)
    );
    window.click("Retrain on my labels");
    window.click("File: ");
    window.check("retrained on 11 labels");

    window.click("Train: nine models");
    window.tick("V4b");
    window.click("Train and test 2 models");
    window.check("V1a does best");
    window.check("Figure. Training loss");
    window.click("Train one to score with");
    window.click("V1a: ");
    window.click("File: ");
    window.check("by V1a, trained on 12 statements");
}

#[test]
fn a_long_paste_is_folded_and_its_sentences_come_a_page_at_a_time() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Statements");
    let text = format!("Tea.{}", " ".repeat(500)).repeat(30);
    window.type_into("Text to score", &text);
    window.check("of 30 sentences");
    window.click("Next page");
    window.check("26 to 30 of 30");
    assert!(!window.text().contains(&text));
    window.click("Edit the whole text");
    window.check(&text);
}
