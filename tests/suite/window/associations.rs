use super::Window;
use crate::associations::{columns, relaid, vectors};
use crate::support::Scratch;

#[test]
fn the_sample_is_marked_as_invented_on_every_page() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    window.click("Associations");
    window.check("Invented sample: The responses of");
    window.check("Permutation test (invented)");
    window.click("Those who answered X");
    window.check("Across all 3 groups");
    window.click("Checks");
    window.check("In every set of vectors (invented)");
    window.click("Cues: where");
    window.click("Cue ");
    window.check("Female (invented)");
}

#[test]
fn an_own_table_goes_through_the_chooser_and_takes_its_participants_from_a_second_file() {
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[scratch.write("v.vec", vectors())]);
    window.click("Associations");
    window.drop_file(scratch.write(
        "own.csv",
        relaid("subject,cue,first,second,third", ",", columns(&[2, 9, 10, 11, 12])),
    ));
    window.check("Which column holds what?");
    ["first", "second", "third"].into_iter().for_each(|column| window.tick(column));
    window.click("Read the responses");
    window.check("no column “gender”");
    let mut people: Vec<String> =
        relaid("subject,age,sex", ",", columns(&[2, 3, 4])).lines().map(str::to_owned).collect();
    people.dedup();
    window.drop_file(scratch.write("people.csv", people.join("\n")));
    window.check("Age outside");
    window.click("All");
    assert!(!window.text().contains("Age outside"));
    window.check("Left 60");
}
