use std::collections::HashMap;

use proptest::prelude::*;
use slantscope::Error;
use slantscope::jobs::Progress;
use slantscope::vectors::cache::Cache;
use slantscope::vectors::subset::{self, Selection};
use slantscope::vectors::{Absence, Source, Vectors, looks_like_vectors};

use crate::support::{
    Scratch, assert_close, assert_fails, assert_says, built_in, gzipped, joined, open,
    random_vectors, seeded, utf16, zipped,
};

const TEXT: &str = "3 2\nabout 1 2\nbout -0.5 1e-1\nout 3 4\n";
const ROWS: [(&str, [f32; 2]); 3] =
    [("about", [1.0, 2.0]), ("bout", [-0.5, 0.1]), ("out", [3.0, 4.0])];
const FASTTEXT: &[u8] = include_bytes!("../fixtures/tiny-fasttext.bin");

fn binary(row_end: &str) -> Vec<u8> {
    let rows = ROWS.map(|(word, values)| {
        [word.as_bytes(), b" ", values.map(f32::to_le_bytes).as_flattened(), row_end.as_bytes()]
            .concat()
    });
    [b"3 2\n".to_vec(), rows.concat()].concat()
}

fn values(vectors: &Vectors, word: &str) -> Vec<f32> {
    vectors.values(vectors.row(word).unwrap()).unwrap().unwrap()
}

fn problems(vectors: &Vectors) -> String {
    joined(&vectors.info(&Progress::default()).unwrap().report.problems)
}

#[test]
fn every_format_gives_the_same_vectors() {
    let headerless = TEXT.split_once('\n').unwrap().1;
    let files: [Vec<u8>; 13] = [
        TEXT.into(),
        headerless.into(),
        headerless.trim_end().into(),
        format!("\u{feff}{}", TEXT.replace('\n', " \r\n")).into(),
        format!("\u{feff}{}", headerless.replace('\n', "\n\n")).into(),
        headerless.replace(' ', "\t").into(),
        TEXT.replace(' ', "  ").into(),
        utf16(TEXT),
        binary("\n"),
        binary(""),
        gzipped(TEXT.as_bytes()),
        gzipped(&binary("\n")),
        zipped(&[
            ("README", b"Some vectors."),
            ("__MACOSX/._v", b"1 2\nx 1 2\n"),
            ("folder/v", &binary("")),
        ]),
    ];
    for (case, content) in files.iter().enumerate() {
        let scratch = Scratch::new();
        let vectors =
            scratch.vectors(content).unwrap_or_else(|error| panic!("case {case}: {error}"));
        assert_eq!(
            (vectors.rows(), vectors.dims(), problems(&vectors).as_str()),
            (3, 2, ""),
            "case {case}"
        );
        ROWS.iter().for_each(|(word, expected)| {
            assert_eq!(values(&vectors, word), expected, "case {case}")
        });
        assert!(looks_like_vectors(&scratch.path("vectors")).unwrap(), "case {case}");
    }
}

#[test]
fn lists_are_not_taken_for_vectors() {
    let scratch = Scratch::new();
    let lists: [Vec<u8>; 5] = [
        "she\nher\n".into(),
        "word\tmean\tsd\nshe\t1.5\t0.3\nhe\t6\t1\n".into(),
        utf16("she\nher"),
        "".into(),
        zipped(&[("xl/workbook.xml", b"")]),
    ];
    assert!(
        lists.iter().all(|content| !looks_like_vectors(&scratch.write("list", content)).unwrap())
    );
}

#[test]
fn words_keep_their_spaces() {
    let scratch = Scratch::new();
    let vectors = scratch
        .vectors(". . . 1 2\n. 3 4\n\u{a0} 5 6\na\u{2009}b 7 8\n1999 9 1\nroute 66 2 3\n")
        .unwrap();
    let firsts = [". . .", ".", "\u{a0}", "a\u{2009}b", "1999", "route 66"]
        .map(|word| values(&vectors, word)[0]);
    assert_eq!(firsts, [1.0, 3.0, 5.0, 7.0, 9.0, 2.0]);
}

#[test]
fn a_word_is_looked_up_as_typed_before_other_spellings() {
    let scratch = Scratch::new();
    let vectors = scratch
        .vectors(
            "Apple 1 1\napple 1 2\napple_pie 1 3\nma'am 1 4\nMcCoy 1 5\nwomans 1 6\nÉLAN 1 7\n",
        )
        .unwrap();
    let found =
        |typed: &str| vectors.look_up(typed).unwrap().ok().map(|found| found.spelling.to_string());
    let cases = [
        ("Apple", "Apple"),
        ("apple", "apple"),
        ("APPLE", "apple"),
        ("Apple Pie", "apple_pie"),
        ("ma’am", "ma'am"),
        ("mccoy", "McCoy"),
        ("élan", "ÉLAN"),
    ];
    cases.iter().for_each(|&(typed, spelling)| assert_eq!(found(typed).as_deref(), Some(spelling)));
    assert_eq!([found("woman's"), found("apple-pie")], [None, None]);
    assert_eq!(vectors.complete("APP", 2), ["Apple", "apple"]);
}

#[test]
fn flawed_rows_are_counted_and_never_used() {
    let scratch = Scratch::new();
    let vectors = scratch.vectors(b"9 2\nfine 1 2\nfine 3 4\nzero 0 0\nnan nan 1\nhuge 1 inf\ntypo 1 2x\nshort 1\nzee\xc3 5 6\n").unwrap();
    assert_eq!(values(&vectors, "fine"), [1.0, 2.0]);
    for (word, reason) in [
        ("zero", "(line 4) is all zeros"),
        ("nan", "nan or inf"),
        ("huge", "nan or inf"),
        ("typo", "damaged"),
        ("short", "damaged"),
    ] {
        assert_says(vectors.look_up(word).unwrap().unwrap_err().describe(), reason);
    }
    for part in [
        "promises 9 words, but the file has 8",
        "line 3: in 1 row, the word is a repeat",
        "not valid UTF-8",
        "in 2 rows, the vector holds nan",
    ] {
        assert_says(problems(&vectors), part);
    }
    assert_eq!(vectors.info(&Progress::default()).unwrap().words, 2);
}

#[test]
fn what_is_no_vector_file_is_refused_with_its_cause() {
    let cut = |bytes: &[u8], by: usize| bytes[..bytes.len() - by].to_vec();
    let cases: [(Vec<u8>, &str); 17] = [
        (cut(TEXT.as_bytes(), 3), "looks incomplete"),
        (cut(&binary("\n"), 4), "looks incomplete"),
        (cut(&gzipped(TEXT.as_bytes()), 12), "incomplete"),
        (cut(&zipped(&[("v", TEXT.as_bytes())]), 30), "incomplete"),
        (FASTTEXT[..400].into(), "looks incomplete"),
        (TEXT.replacen('3', "9000000000000", 1).into(), "looks incomplete"),
        ("3 2\n".into(), "looks incomplete"),
        (TEXT.replacen('2', "300", 1).into(), "promises 300 dimensions"),
        ("1 99999999999\na 1\n".into(), "dimensions"),
        ("a 0 0\nb nan 1\n".into(), "no usable row"),
        (b"\x80\x04\x95gensim.models".into(), "pickle"),
        ("\n<!DOCTYPE html><html>Not found</html>".into(), "web page"),
        (gzipped(b"<html>Not found</html>"), "web page"),
        (zipped(&[("a.txt", b"text"), ("b.txt", b"more")]), "no vector file"),
        ("a 0,1 0,2\nb 0,3 0,4\n".into(), "commas"),
        ("Some words\nand no numbers\n".into(), "not a vector file"),
        (Vec::new(), "empty"),
    ];
    for (content, cause) in cases {
        assert_fails(Scratch::new().vectors(content), cause);
    }
    assert_fails(open(Scratch::new().root()), "not a spaCy model");
}

#[test]
fn an_archive_of_several_asks_which() {
    let scratch = Scratch::new();
    let path = scratch
        .write("glove.zip", zipped(&[("2d.txt", TEXT.as_bytes()), ("3d.txt", b"a 1 2 3\n")]));
    assert!(
        matches!(open(&path), Err(Error::WhichMember { members, .. }) if members == ["2d.txt", "3d.txt"])
    );
    let source = Source::File { path, member: Some("3d.txt".into()) };
    assert_eq!(Vectors::open(&source, &Cache::default(), &Progress::default()).unwrap().dims(), 3);
}

#[test]
fn no_row_is_lost_where_the_threads_meet() {
    let scratch = Scratch::new();
    let text = random_vectors(20_000, 100, 1);
    let vectors = scratch.vectors(text.replacen("\nw19000 ", "\nw19000 x", 1)).unwrap();
    assert!(text.len() > 16 << 20 && (0..20_000).all(|row| vectors.word(row) == format!("w{row}")));
    assert_says(vectors.look_up("w19000").unwrap().unwrap_err().describe(), "line 19002");
}

#[test]
fn fasttext_vectors_agree_with_gensim_in_and_out_of_the_vocabulary() {
    let scratch = Scratch::new();
    let vectors = scratch.vectors(FASTTEXT).unwrap();
    let expected: HashMap<String, Vec<f64>> =
        serde_json::from_str(include_str!("../fixtures/tiny-fasttext.json")).unwrap();
    for (word, unit) in &expected {
        let found = vectors.look_up(word).unwrap().unwrap();
        found.unit.iter().zip(unit).for_each(|(&ours, &theirs)| assert_close(ours, theirs, 1e-5));
        assert_eq!(found.row.is_none(), ["women", "fräulein", "女人"].contains(&word.as_str()));
    }
}

/// The files of a model with four words in two rows.
pub fn spacy_model() -> [(&'static str, Vec<u8>); 3] {
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }\n";
    let matrix = [1.0_f32, 2.0, 3.0, 4.0].map(f32::to_le_bytes);
    let length = (header.len() as u16).to_le_bytes();
    let matrix = [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), matrix.as_flattened()];
    // spaCy's documentation gives this hash for “coffee”.
    let key = |word: &str| {
        if word == "coffee" {
            3_197_928_453_018_144_401
        } else {
            murmur2::murmur64a(word.as_bytes(), 1)
        }
    };
    let pairs = [("Coffee", 1_u8), ("tea", 0), ("coffee", 1), ("espresso", 1)]
        .map(|(word, row)| [&[0xCF], &key(word).to_be_bytes()[..], &[row]].concat());
    [
        ("model/vocab/vectors", matrix.concat()),
        ("model/vocab/strings.json", r#"["Coffee", "coffee", "espresso", "tea"]"#.into()),
        ("model/vocab/key2row", [vec![0x84], pairs.concat()].concat()),
    ]
}

#[test]
fn a_spacy_folder_finds_every_word_that_shares_a_row() {
    let scratch = Scratch::new();
    spacy_model().into_iter().for_each(|(name, content)| _ = scratch.write(name, content));
    let vectors = open(scratch.root()).unwrap();
    assert_eq!([vectors.word(0), vectors.word(1)], ["coffee", "tea"]);
    assert_eq!(values(&vectors, "espresso"), [3.0, 4.0]);
    let part = subset_of(
        &vectors,
        &Selection { words: vec!["espresso".into()], ..Selection::default() },
        &scratch,
    );
    assert_eq!(values(&part, "espresso"), [3.0, 4.0]);
}

fn subset_of(vectors: &Vectors, selection: &Selection, scratch: &Scratch) -> Vectors {
    let mut bytes = Vec::new();
    subset::write(vectors, selection, &mut bytes, &Progress::default()).unwrap();
    scratch.vectors(bytes).unwrap()
}

#[test]
fn a_subset_keeps_the_ranks_of_the_full_file() {
    let (full, scratch) = (built_in(), Scratch::new());
    let selection = Selection {
        commonest: 10,
        words: vec!["Nonbinary".into()],
        sample: 20,
        ..Selection::default()
    };
    let part = subset_of(&full, &selection, &scratch);
    assert_eq!((part.rows(), part.full_rows()), (31, 342_912));
    assert_eq!(part.frequency_rank(part.row("nonbinary").unwrap()), Some(63_389));
    assert!(
        (0..part.rows()).all(|row| part.rank(row) == full.rank(full.row(part.word(row)).unwrap()))
    );
    assert_eq!(values(&part, "the"), values(&full, "the"));
    assert_eq!(part.look_up("nurse").unwrap().unwrap_err(), Absence::NotInSubset);
}

#[test]
fn ranks_are_frequencies_only_in_a_file_ordered_by_them() {
    let vectors = built_in();
    let is_by_frequency = |words: &[&str]| {
        Scratch::new()
            .vectors(words.iter().map(|word| format!("{word} 1 2\n")).collect::<String>())
            .unwrap()
            .is_by_frequency()
    };
    let mut words: Vec<&str> = (0..5_000).map(|row| vectors.word(row)).collect();
    assert!(is_by_frequency(&words));
    words.sort_unstable();
    assert!(!is_by_frequency(&words));
    words.sort_by_key(|word| xxhash_rust::xxh3::xxh3_64(word.as_bytes()));
    assert!(!is_by_frequency(&words));
}

#[test]
fn a_file_that_changes_while_open_gives_an_error_and_no_numbers() {
    let scratch = Scratch::new();
    let vectors = scratch.vectors(TEXT).unwrap();
    scratch.write("vectors", "1 2\nabout 9 9\n");
    assert!(matches!(vectors.check_unchanged(), Err(Error::Changed(_))));
    assert!(matches!(vectors.look_up("out"), Err(Error::Changed(_))));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_never_panics_or_gives_a_nan(format in 0..4_usize, hits in prop::collection::vec((0..300_usize, any::<u8>()), 1..4)) {
        let scratch = Scratch::new();
        let mut content = [TEXT.into(), binary("\n"), FASTTEXT.into(), Vec::new()][format].clone();
        if content.is_empty() {
            subset::write(&scratch.vectors(TEXT).unwrap(), &Selection { commonest: 3, ..Selection::default() }, &mut content, &Progress::default()).unwrap();
        }
        for (place, byte) in hits {
            let place = place % content.len();
            content[place] = byte;
        }
        if let Ok(vectors) = scratch.vectors(content) {
            vectors.info(&Progress::default()).unwrap();
            for row in 0..vectors.rows() {
                vectors.unit(row).unwrap().into_iter().for_each(|unit| assert_close(unit.dot(&unit), 1.0, 1e-9));
            }
        }
    }
}
