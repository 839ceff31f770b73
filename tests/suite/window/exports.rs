use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::support::{Scratch, assert_says};

impl Window {
    /// Ends an export's dialog, and reads the file.
    fn export_to(&mut self, scratch: &Scratch, name: &str) -> String {
        self.type_into("Path", scratch.path(name).to_str().unwrap());
        self.press(Modifiers::NONE, Key::Enter);
        std::fs::read_to_string(scratch.path(name)).unwrap()
    }
}

#[test]
fn a_figure_leaves_with_its_edited_labels_and_a_table_as_it_is_shown() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Export the figure “Word by word”");
    window.type_into("X axis", "Toward <women>");
    window.click("Two columns");
    window.tick("Greyscale");
    let svg = window.export_to(&scratch, "figure.svg");
    assert_says(&svg, r#"width="175mm""#);
    assert_says(&svg, ">Toward &lt;women&gt;</text>");

    // The next export starts from the same choices, and asks before it replaces a file.
    scratch.write("figure.svg", "earlier");
    window.click("Export the figure “Word by word”");
    assert_eq!(window.export_to(&scratch, "figure.svg"), "earlier");
    window.check("exists. Replace it?");
    assert_eq!(window.export_to(&scratch, "figure.svg"), svg);

    window.type_into("Search in All target words", "folk");
    window.click("Export the table “All target words");
    assert_eq!(window.export_to(&scratch, "words.csv").lines().count(), 3);
}

#[test]
fn a_figures_labels_and_look_outlive_the_window_and_stay_with_their_study() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Export the figure “Word by word”");
    window.type_into("Title", "People, one by one");
    window.click("Two columns");
    drop(window);

    let mut window = Window::open(&scratch, &[]);
    window.click("Export the figure “Word by word”");
    let svg = window.export_to(&scratch, "people.svg");
    assert_says(&svg, ">People, one by one</text>");
    assert_says(&svg, r#"width="175mm""#);
    window.click("Export this result");
    window.click("This page");
    assert_says(window.export_to(&scratch, "page.html"), "People, one by one");
    window.click("2B");
    window.click("Export the figure “Word by word”");
    assert_says(window.export_to(&scratch, "traits.svg"), ">Word by word</text>");
}

#[test]
fn a_page_gives_its_write_up_its_data_and_the_projects_report() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    let choose = |window: &mut Window, item: &str| {
        window.click("Export this result");
        window.click(item);
    };
    window.click("Associations");
    choose(&mut window, "APA sentence");
    window.check("t(195) = −1.01");
    window.check("10,000 times (seed 0)");
    window.click("Export BibTeX…");
    assert_says(window.export_to(&scratch, "works.bib"), "@article{petreski2023,");
    window.press(Modifiers::NONE, Key::Escape);

    choose(&mut window, "Tidy data");
    assert_eq!(window.export_to(&scratch, "people.csv").lines().count(), 401);

    choose(&mut window, "The whole project");
    for topic in ["Concepts", "Measures", "Words", "Scripts", "Messages", "Statements"] {
        window.tick(topic);
    }
    let page = window.export_to(&scratch, "report.html");
    assert!(page.contains(">Associations</h2>") && !page.contains("Study 1"));
}

#[test]
fn an_example_opens_in_its_workspace_and_no_export_replaces_an_input() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    for step in ["Project", "Examples", "Word associations"] {
        window.click(step);
    }
    window.check("158 participants aged 24 to 47");

    let input = "text\nLunch is at one.\n";
    window.drop_file(scratch.write("statements.csv", input));
    window.click("Export all results…");
    for _ in 0..2 {
        assert_eq!(window.export_to(&scratch, "statements.csv"), input);
        window.check("the project reads this file");
    }
}
