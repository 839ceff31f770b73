use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::script_scores::fountain;
use crate::support::Scratch;

#[test]
fn the_workspace_opens_on_the_reference_map_and_an_invented_sample() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Dialogue");
    window.check("In the median film");
    window.check("Wilcoxon tests in the reference films");
    window.click("Map");
    window.type_into("Find a title", "star wars");
    window.check("“star wars” finds");
    window.click("Reference words");
    window.type_into("Add to the words for women", "mermaid");
    window.press(Modifiers::NONE, Key::Enter);
    window.check("The reference films are grey");
    window.click("The Tide Table (invented): passing");
    window.check("Figure. Characters and their dialogues");
    window.check("Figure. Who talks to whom");
}

#[test]
fn corrections_rescore_at_once_and_are_saved() {
    let scratch = Scratch::new();
    scratch.write(
        "in/tea.txt",
        fountain(
            "ANNA: Is the Jesse James on? | ZORVAK: Not today. | / | ZORVAK: Go. | MARY: Where?",
        ),
    );
    scratch.write("in/empty.txt", "");
    let mut window = Window::open(&scratch, &[scratch.path("in")]);
    window.check("the file is empty");
    window.click("Script tea");
    window.check("cannot be judged");
    window.click("Character ZORVAK");
    window.click("female");
    window.check("B_F, women, Value 0.500");
    window.click("Its lines");
    window.click("Dismiss “Jesse”");
    window.check("Restore “Jesse”");
    drop(window);

    let mut window = Window::open(&scratch, &[]);
    window.click("Dialogue");
    window.click("Script tea");
    window.check("B_F, women, Value 1.000");
    window.drop_file(scratch.write("cast.csv", "name,gender\nMary,M\n"));
    window.check("B_F, women, Value 0.500");
    window.press(Modifiers::COMMAND, Key::Z);
    window.check("B_F, women, Value 1.000");
}
