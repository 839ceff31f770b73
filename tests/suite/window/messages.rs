use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::message_files::CLEAN;
use crate::support::Scratch;

#[test]
fn every_page_of_logs_opens_on_the_invented_sample() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Dialogue");
    window.click("Message logs");
    window.check("This log is invented");
    window.click("I_F: women's independence");
    window.click("The rest");
    window.check("Refers to men");
    for (tab, figure) in [
        ("Silences:", "Two weeks of one pair"),
        ("Groups:", "Urban and rural"),
        ("States:", "Asymmetry"),
        ("Films:", "Imbalance of the sharers"),
        ("Network:", "Dialogues of"),
    ] {
        window.click(tab);
        window.check(&format!("Figure. {figure}"));
    }
    window.click("Check:");
    window.press(Modifiers::NONE, Key::Y);
    window.check("You have judged 1 of 400");
}

#[test]
fn corrections_and_the_cut_off_need_no_file_and_the_project_names_nobody() {
    let scratch = Scratch::new();
    let files = [
        scratch.write("people.csv", "id,name\nmary,Casey Quill\n"),
        scratch.write("log.csv", CLEAN),
    ];
    let mut window = Window::open(&scratch, &files);
    window.check("none is known to be between two women");
    std::fs::rename(&files[1], scratch.path("away.csv")).unwrap();
    window.type_into("Cut-off", "2 min");
    window.check("From 5 messages: 1 dialogue");
    window.click("Paper's");
    window.click("People");
    window.click("Person Casey Quill");
    window.0.get_by_label("female").click_accesskit();
    window.settle();
    window.check("women's independence (0%)");
    drop(window);

    std::fs::rename(scratch.path("away.csv"), &files[1]).unwrap();
    let saved = std::fs::read_to_string(scratch.path("data/project.ron")).unwrap();
    assert!(["\"mary\"", "Quill", "Lunch"].iter().all(|secret| !saved.contains(secret)));
    let mut window = Window::open(&scratch, &[]);
    window.click("Dialogue");
    window.click("Message logs");
    window.check("women's independence (0%)");
}

#[test]
fn the_window_asks_for_columns_and_for_the_order_of_dates() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Dialogue");
    window.click("Message logs");
    window.drop_file(scratch.write(
        "odd.csv",
        "when,sender,said\n01/02/2013 23:59,Anna,Are you there\n02/02/2013 00:01,Mary,I am here\n",
    ));
    window.click("Read the messages");
    window.check("day and month cannot be told apart");
    window.click("The day");
    window.check("From 2 messages: 1 dialogue");
    window.drop_file(scratch.write("log.csv", CLEAN));
    window.check("The logs side by side");
}

#[test]
fn the_columns_of_a_table_of_people_are_chosen_and_kept() {
    let scratch = Scratch::new();
    let log = scratch.write("log.csv", CLEAN);
    let people = scratch.write("people.csv", "Nr,Mitglied,Geschlecht\n1,anna,male\n2,mary,male\n");
    let mut window = Window::open(&scratch, std::slice::from_ref(&log));
    window.click("Open a table of people");
    window.type_into("Path", people.to_str().unwrap());
    window.press(<_>::default(), eframe::egui::Key::Enter);
    for (role, column) in [("Id", "Mitglied"), ("Gender", "Geschlecht")] {
        window.0.get_by_role_and_label(eframe::egui::Role::ComboBox, role).click_accesskit();
        window.settle();
        window.0.get_all_by_label(column).last().unwrap().click_accesskit();
        window.settle();
    }
    window.click("Read the people");
    drop(window);

    let mut window = Window::open(&scratch, &[]);
    ["Dialogue", "Message logs", "People"].into_iter().for_each(|name| window.click(name));
    assert!(window.text().to_lowercase().contains("person mary, male"));
}
