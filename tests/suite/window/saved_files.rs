use slantscope::project::Project;

use super::Window;
use crate::saved_files::{dressed, saved};
use crate::support::{Scratch, gzipped, utf16};

#[test]
fn a_table_is_known_for_what_it_is_however_it_was_saved() {
    type IsOpen = fn(&Project) -> bool;
    let tables: [(&str, IsOpen); 7] = [
        ("word,stereotype\nnurse,women\npilot,men\n", |project| {
            project.study().targets.entries.len() == 2
        }),
        ("word,rater 1,rater 2\nnurse,1.5,2\npilot,6,7\n", |project| {
            project.concepts.raters.len() == 2
        }),
        ("participant,cue,R1\n1,sea,blue\n2,sea,ship\n", |project| {
            project.associations.file.is_some()
        }),
        ("participant,gender\n1,female\n2,male\n", |project| {
            project.associations.participants.is_some()
        }),
        ("character,gender,remarks\nNora,female,checked\nBen,male,\n", |project| {
            project.scripts.cast_table.is_some()
        }),
        ("time,sender,recipient\n1,a,b\n2,b,a\n", |project| {
            project.messages.logs[0].source.path.is_some()
        }),
        ("text,label\nSend it,neutral\nShe left,neutral\n", |project| {
            project.statements.source.file.is_some()
        }),
    ];
    let scratch = Scratch::new();
    let mut window = Window::open(&scratch, &[]);
    for (place, (table, is_open)) in tables.into_iter().enumerate() {
        let text = utf16(&format!("sep=;\r\n{}", saved(&dressed(table), b';')));
        let bytes = if table.contains("cue") { gzipped(&text) } else { text };
        window.click("Concepts");
        window.drop_file(scratch.write(&format!("Mes données/été {place}.txt"), bytes));
        assert!(is_open(window.0.state().project()), "{table}");
    }
    let quoted = "ANNA: Is it far?,0\nBEN: Two miles.,0\n".repeat(10);
    let quoted = scratch.write("quoted.csv", format!("text,label\n{quoted}"));
    window.drop_file(quoted.clone());
    assert_eq!(window.0.state().project().statements.source.file, Some(quoted));
    window.drop_file(scratch.write("ansi.html", b"<html><pre>ZO\xcb: Tea?</pre>"));
    window.check("Windows encoding");
}
