use proptest::prelude::*;
use slantscope::lists::{self, Columns, WordList};
use slantscope::{Error, Problem, Result};

use crate::support::{Scratch, assert_fails, assert_says, joined, seeded, utf16};

fn read_with(content: impl AsRef<[u8]>, columns: &Columns) -> Result<(WordList, Vec<Problem>)> {
    lists::from_file(&Scratch::new().write("list.txt", content), columns)
}

fn read(content: impl AsRef<[u8]>) -> Result<(WordList, Vec<Problem>)> {
    read_with(content, &Columns::default())
}

/// `word` or `word:label`, between bars.
fn shown(list: &WordList) -> String {
    let entries = list.entries.iter().map(|entry| {
        entry.label.as_ref().map_or(entry.word.clone(), |label| format!("{}:{label}", entry.word))
    });
    entries.collect::<Vec<String>>().join("|")
}

#[track_caller]
fn check(content: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(
        shown(&read(&content).unwrap().0),
        expected,
        "from {:?}",
        String::from_utf8_lossy(content.as_ref())
    );
}

#[test]
fn words_are_read_however_they_are_separated_or_pasted() {
    for text in [
        "fine\napple pie\nma'am\n",
        "\u{feff}fine\r\n\r\n apple pie\u{a0}\r\nma'am",
        "fine\rapple pie\rma'am",
        "fine, apple pie, ma'am",
        "fine;apple pie;\nma'am;",
        "fine\tapple pie\tma'am",
        "c(\"fine\", \"apple pie\",\n  \"ma'am\")",
        "words <- c('fine', 'apple pie', 'ma\\'am')",
        "words = [\n    'fine',\n    'apple pie',\n    \"ma'am\",\n]\n",
        "[1] \"fine\"      \"apple pie\"\n[3] \"ma'am\"",
        "“fine”, “apple pie”, “ma'am”",
        "•\tﬁne\n•\tapple pie\n•\tma'am",
        "1. fine\n2. apple pie\n3. ma'am",
        "# my list\nfine\napple pie\nma'am",
        "Word\nfine\napple pie\nma'am",
        "My list of words\n\nword\nfine\napple pie\nma'am",
    ] {
        check(text, "fine|apple pie|ma'am");
    }
    check(utf16("fine\r\nmädchen\r\n"), "fine|mädchen");
    check("able, fault-\nfinding, warm", "able|fault-finding|warm");
}

#[test]
fn punctuation_and_odd_words_survive() {
    check(
        "'tis, girls', woman’s, #metoo, e.g., NA, null",
        "'tis|girls'|woman’s|#metoo|e.g.|NA|null",
    );
    check("sentence\nword\nphrase", "sentence|word|phrase");
    check("letter, word, sentence", "letter|word|sentence");
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    for text in [
        "word,stereotype\nwarm,women\nbold,men\nable,\n",
        "Word;Rating;STEREOTYPE\nwarm;1,5;women\n;;\nbold;6,1;men\nable;4;\n",
        "Traits, second wave\n\nstereotype\tword\nwomen\twarm\nmen\tbold\n\table\n",
        "\"\",\"word\",\"stereotype\"\n\"1\",\"warm\",\"women\"\n\"2\",\"bold\",\"men\"\n\"3\",\"able\",NA\n",
        "sep=;\nword ; stereotype\nwarm ; women\nbold ; men\nable\n",
    ] {
        check(text, "warm:women|bold:men|able");
    }
    check("word,frequency\nwarm,12\nbold,7\n", "warm|bold");
}

#[test]
fn a_workbook_gives_back_the_word_that_became_a_boolean() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes on the list").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Traits").unwrap().write_row(2, 1, ["Word", "Stereotype"]).unwrap();
    sheet.write(3, 1, false).unwrap().write_row(5, 1, ["bold ", "men"]).unwrap();
    sheet.write(1_000_000, 16_000, "a stray cell").unwrap();
    let (list, problems) = read(workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(shown(&list), "false|bold:men");
    assert_says(joined(&problems), "Only “Sheet2” was read");
}

#[test]
fn an_unclear_table_asks_for_its_columns() {
    let table = "trait,typed\nwarm,women\nbold,men\nkind,women\n";
    assert!(matches!(read(table), Err(Error::WhichColumn { .. })));
    let chosen = |word: &str, label: &str, no_header: bool| Columns {
        asks_about_labels: false,
        word: Some(word.into()),
        label: Some(label.into()),
        no_header,
    };
    let expected = "warm:women|bold:men|kind:women";
    assert_eq!(shown(&read_with(table, &chosen("Trait", "typed", false)).unwrap().0), expected);
    assert_eq!(shown(&read_with(table, &chosen("1", "2", false)).unwrap().0), expected);
    assert_eq!(
        shown(&read_with(table.split_once('\n').unwrap().1, &chosen("1", "2", true)).unwrap().0),
        expected
    );
    assert_fails(read_with(table, &chosen("trait", "gender", false)), "no column “gender”");
    assert_says(joined(&read(table.replace("trait", "word")).unwrap().1), "may hold labels: typed");
}

#[test]
fn bad_lists_name_their_cause() {
    assert_fails(read(" \n\n"), "list.txt: the list is empty");
    assert_fails(read("word,stereotype\n"), "empty");
    assert_fails(read(b"fine\nm\xe4dchen\n"), "line 2 is not UTF-8");
    assert_fails(read("%PDF-1.7"), "Copy the words");
    assert_fails(read("x".repeat(5_000)), "longer than 1,000");
}

#[test]
fn a_copied_list_pastes_back_whole() {
    for name in ["women", "people", "traits-glasgow"] {
        let list = lists::builtin::list(name);
        assert_eq!(lists::from_text(name, &list.to_text()).unwrap().0.entries, list.entries);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_text_panics_or_gives_a_blank_word(text in "([a-c1.é'\"“”,;\t\r\n #•()\\[\\]=-]|word|stereotype){0,40}") {
        if let Ok((list, _)) = lists::from_text("any", &text) {
            prop_assert!(list.entries.iter().all(|entry| !entry.word.is_empty() && entry.word.trim() == entry.word));
        }
    }
}
