//! Every reader, on its file as spreadsheets and Notepad save it.

use std::fmt::Debug;
use std::path::Path;

use slantscope::associations::{self, survey::Survey};
use slantscope::concepts::building::ratings;
use slantscope::concepts::measures::facts::Facts;
use slantscope::dialogue::messages::people_table::{Field, PeopleTable};
use slantscope::dialogue::messages::{self, Log, regional, shares::Shares};
use slantscope::dialogue::scripts::{self, cast_table::CastTable, film_table::FilmTable};
use slantscope::jobs::Progress;
use slantscope::lessons::Lesson;
use slantscope::{Result, lists, project, statements};

use crate::message_files::source;
use crate::support::{self, Scratch, assert_fails, assert_says, joined, rows, utf16, workbook};

/// What a reader makes of a file, in a form that can be compared.
type Reader = fn(&Path) -> Result<String>;

const RESPONSES: &str = "participant,cue,R1,R2\n1,sea,café,blue\n2,sea,ship,salt\n";
const LOG: &str = "time,sender,recipient,text\n2013-06-21 14:05:00,zoë,mary,\"Well, did he?\"\n\
    2013-06-22 09:00:00,mary,zoë,No\n";
const SCENE: &str =
    "INT. CAFÉ - DAY\n\n          ZOË\n     Did he call?\n\n          ANNA\n     No.\n";

/// Each has a letter that Windows' encoding writes in another way.
const TABLES: [(&str, Reader); 17] = [
    ("word\ncafé\nnurse\npilot\n", list),
    ("word,stereotype,rating\ncafé,women,1.5\npilot,men,6.125\n", list),
    ("word,pair\nfiancée,fiancé\nshe,he\n", list),
    ("word,rater 1,rater 2\ncafé,1.125,2\npilot,6,6.375\n", raters),
    ("rater,word,rating\nZoë,nurse,women\nBen,nurse,men\n", raters),
    ("word,share\ncafé,92.125\npilot,4\n", |path| shown(Facts::read(path)?)),
    (
        "participant,gender,age,cue,R1,R2\n1,female,30.5,sea,café,blue\n2,male,41,sea,ship,salt\n",
        survey,
    ),
    ("participant,gender,cue,position,response\n1,female,sea,1,café\n2,male,sea,1,ship\n", survey),
    ("participant,gender,age,country\n1,female,30.5,México\n2,male,41,Peru\n", |path| {
        let scratch = Scratch::new();
        responses(&scratch.write("responses.csv", RESPONSES), Some(path))
    }),
    ("character,gender\nZoë,female\nBen,male\n", |path| shown(CastTable::read(path)?.rows)),
    ("title,bechdel,gross\nAmélie,3,174.125\nHeat,1,187\n", |path| {
        let table = FilmTable::read(path)?;
        let columns: Vec<_> = table.variables().into_iter().map(|column| column.numbers).collect();
        shown((table.index().find("Ame\u{301}lie.txt", None).unwrap(), table.ratings(), columns))
    }),
    (LOG, log),
    ("id,name,gender\nzoë,Zoë,female\nben,Ben,male\n", |path| {
        let table = PeopleTable::read(path, &<_>::default(), &Progress::default())?;
        let zoe = table.find(xxhash_rust::xxh3::xxh3_64("zoë".as_bytes())).unwrap();
        shown(([Field::Name, Field::Gender].map(|field| zoe.field(field)), &table.problems))
    }),
    ("state,cafés\nTexas,1.125\nOhio,4\n", |path| {
        let mut problems = Vec::new();
        shown((regional::read(path, &mut problems)?.remove(0).values, problems))
    }),
    ("user,film,rating\nzoë,Amélie,3\nben,Heat,1\n", |path| {
        let Shares(table) = Shares::read(path)?;
        shown((table.title(0), table.ratings()))
    }),
    (
        "text,label\n\"Well, the café is shut.\",neutral\nShe cannot lead.,sexist\nHe left.,0\n",
        remarks,
    ),
    ("text\n\"Well, the café is shut.\"\nShe cannot lead.\n", remarks),
];

const TEXTS: [(&str, Reader); 11] = [
    ("café\nnurse\n", list),
    ("The café is shut.\nShe cannot lead.\n", remarks),
    ("21/06/2013, 14:05 - Zoë: Well,\ndid he?\n22/06/2013, 09:00 - Mary: No\n", log),
    (
        "{\"time\": 1, \"from\": \"zoë\", \"to\": \"b\"}\n{\"time\": 9, \"from\": \"b\", \"to\": \"zoë\"}\n",
        log,
    ),
    ("café 0.5 -1\npilot 1 0.25\n", |path| {
        let vectors = support::open(path)?;
        let problems = joined(&vectors.info(&Progress::default())?.report.problems);
        let found =
            vectors.look_up("cafe\u{301}")?.map_err(|_| slantscope::Error::new(problems))?;
        shown((found.unit, vectors.rows()))
    }),
    (SCENE, script),
    ("Title: Tea\n\nINT. CAFÉ - DAY\n\nZOË\nDid he call?\n\nANNA\nNo.\n", script),
    (
        "<html><pre>\nINT. HALL\n\n          ZOË\n     Did he call?\n\n          ANNA\n     No.\n</pre>",
        script,
    ),
    (
        "<FinalDraft><Content>\n<Paragraph Type=\"Character\"><Text>ZOË</Text></Paragraph>\n\
      <Paragraph Type=\"Dialogue\"><Text>Hi</Text></Paragraph>\n</Content></FinalDraft>",
        script,
    ),
    ("<TEI><body>\n<sp who=\"#z\"><speaker>Zoë</speaker><l>Who?</l></sp>\n</body></TEI>", script),
    (concat!("// Café\n", include_str!("../fixtures/format-1.ron")), |path| {
        assert!(project::is_project(path));
        shown(project::load(path)?.0.study())
    }),
];

fn shown(value: impl Debug) -> Result<String> {
    Ok(format!("{value:?}").to_lowercase())
}

fn list(path: &Path) -> Result<String> {
    shown(lists::from_file(path, &<_>::default())?.0.entries)
}

fn raters(path: &Path) -> Result<String> {
    let raters = ratings::read(path)?.into_iter().map(|rater| (rater.name, rater.ratings));
    shown(raters.collect::<Vec<_>>())
}

fn survey(path: &Path) -> Result<String> {
    responses(path, None)
}

fn responses(file: &Path, participants: Option<&Path>) -> Result<String> {
    let (file, participants) = (Some(file.into()), participants.map(Into::into));
    let source = associations::Source { file, participants, ..<_>::default() };
    let survey = Survey::open(&source, &Progress::default())?;
    shown((survey.people, survey.words, survey.responses, survey.problems))
}

fn read_log(source: &messages::Source) -> Result<Log> {
    Log::read(source, &<_>::default(), &Progress::default())
}

fn log(path: &Path) -> Result<String> {
    let log = read_log(&source(path))?;
    let people: Vec<&str> = log.people.iter().map(|person| &*person.id).collect();
    let stamps = log.events(&log.pairs[0]).iter().map(|event| event.stamp);
    shown((people, stamps.collect::<Vec<_>>(), log.problems.len()))
}

fn corpus(path: &Path) -> Result<statements::corpus::Corpus> {
    let source = statements::read::Source { file: Some(path.into()), ..<_>::default() };
    statements::read::read(&source, &Progress::default())
}

fn remarks(path: &Path) -> Result<String> {
    let statements = corpus(path)?.statements.into_iter();
    shown(statements.map(|statement| (statement.text, statement.label)).collect::<Vec<_>>())
}

fn script(path: &Path) -> Result<String> {
    let script = scripts::formats::read(path)?;
    shown((
        &script.cues,
        script.speeches.len(),
        script.text().split_whitespace().collect::<String>(),
    ))
}

/// A table, as a spreadsheet writes it where `separator` is the usual one.
pub fn saved(rows: &[Vec<String>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    for row in rows {
        let local = |cell: &String| match cell.parse::<f64>() {
            Ok(_) if separator == b';' => cell.replace('.', ","),
            _ => cell.clone(),
        };
        writer.write_record(row.iter().map(local)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap().replace('\n', "\r\n")
}

/// Under a title, with empty rows, and with its header and labels in capitals.
pub fn dressed(table: &str) -> Vec<Vec<String>> {
    let mut rows = rows(table);
    let empty = vec![String::new(); rows[0].len()];
    let labels = ["women", "men", "female", "male", "sexist", "neutral"];
    for (row, place) in rows.iter_mut().zip(0..) {
        let chosen = row.iter_mut().filter(|cell| place == 0 || labels.contains(&cell.as_str()));
        chosen.for_each(|cell| *cell = cell.to_uppercase());
    }
    rows.insert(2, empty.clone());
    let title = [&["Study 2, second wave".to_owned()], &empty[1..]].concat();
    [vec![title, empty.clone()], rows, vec![empty]].concat()
}

/// Holds a reader to the clean file's result. Windows' own encoding must be refused, with the cure.
#[track_caller]
fn check(clean: &str, read: Reader, extension: &str, mut variants: Vec<(&str, Vec<u8>)>) {
    let (scratch, windows) = (Scratch::new(), clean.replace('\n', "\r\n"));
    let name = format!("data.{extension}");
    let expected =
        read(&scratch.write(&name, clean)).unwrap_or_else(|error| panic!("{error}: {clean}"));
    let big_endian =
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    variants.extend([
        ("UTF-8 with a mark", format!("\u{feff}{windows}\r\n").into()),
        ("UTF-16", utf16(&windows)),
        ("UTF-16, big-endian", big_endian),
    ]);
    let path = format!("Mes données (été)/{name}");
    for (variant, bytes) in variants {
        let found = read(&scratch.write(&path, bytes)).unwrap_or_else(|error| error.to_string());
        assert_eq!(found, expected, "{variant}: {clean}");
    }
    let refusal = read(&scratch.write(&path, encoding_rs::WINDOWS_1252.encode(&windows).0));
    let refusal = refusal.expect_err(clean).to_string();
    assert!(refusal.contains("Windows encoding") && refusal.contains("UTF-8"), "{refusal}");
}

#[test]
fn tables_give_the_clean_result() {
    for (clean, read) in TABLES {
        let (rows, dressed) = (rows(clean), dressed(clean));
        let variants = vec![
            ("semicolons and decimal commas", saved(&rows, b';').into()),
            ("sep=;", format!("sep=;\r\n{}", saved(&rows, b';')).into()),
            ("sep=|", format!("\"sep=|\"\r\n{}", saved(&rows, b'|')).into()),
            ("title, empty rows and capitals", saved(&dressed, b',').into()),
            ("all at once", utf16(&saved(&dressed, b';'))),
            ("a workbook", workbook(&dressed)),
        ];
        check(clean, read, "csv", variants);
    }
}

#[test]
fn texts_give_the_clean_result() {
    let lesson = format!("// Café\n{}", slantscope::lessons::built_in()[0].text);
    let read_lesson: Reader = |path| {
        assert!(slantscope::lessons::is_lesson(path));
        shown(Lesson::read(path)?.steps)
    };
    for (clean, read) in TEXTS.into_iter().chain([(lesson.as_str(), read_lesson)]) {
        check(clean, read, "txt", vec![("empty lines", format!("\n\n{clean}\n\n").into())]);
    }
}

#[test]
fn dates_give_the_clean_result() {
    let spellings = [
        ("21.06.2013 14:05", "22.06.2013 09:00"),
        ("6/21/13 2:05 PM", "6/22/13 9:00 AM"),
        ("21-Jun-2013 14:05:00", "22-Jun-2013 09:00:00"),
        ("2013-06-21T16:05:00+02:00", "2013-06-22T09:00:00Z"),
        ("41446.586805556", "41447.375"),
        ("1371823500", "1371891600"),
    ];
    let respelt = |(first, second)| {
        LOG.replace("2013-06-21 14:05:00", first).replace("2013-06-22 09:00:00", second)
    };
    check(LOG, log, "csv", spellings.map(|dates| (dates.0, respelt(dates).into())).into());
    for unclear in [("01/06/13 14:05", "02/06/13 09:00"), ("13/06/21 14:05", "13/06/22 09:00")] {
        assert_fails(
            log(&Scratch::new().write("log.csv", respelt(unclear))),
            "cannot be told apart",
        );
    }
}

#[test]
fn rarer_forms_give_the_clean_result() {
    let facts = TABLES[5].1;
    let cases: [(&str, &str, Reader); 11] = [
        (TABLES[6].0, &format!("{}participant,gender,age,cue,R1,R2\n", TABLES[6].0), survey),
        ("id,age\np1,30\np2,41\n", "id,age\nP1,30\nP2,41\n", |path| {
            let scratch = Scratch::new();
            responses(
                &scratch.write("own.csv", "id,cue,R1\np1,sea,blue\np2,sea,ship\n"),
                Some(path),
            )
        }),
        (
            "word,share\na,1.5\nb,2\n",
            "\"word\"\t\"share\"\n\"1\"\t\"a\"\t1.5\n\"2\"\t\"b\"\t2\n",
            facts,
        ),
        ("word,share\na,1.5\nb,2\n", "word,share\na,１.５\nword,share\nb,2\n\u{1a}", facts),
        ("a,1.5\nb,2.5\n", "a;1,5\nb;2,5\n", facts),
        ("word,pair\nshe,he\nher,him\n", "word,pair\nshe,he\nword,pair\nher,him\n", list),
        ("a\nb\n", "sep=;\na\nb\n", list),
        ("One,1\nTwo,0\nSix,1\n", "One,1E+00\nTwo,0.00\nSix,Ｙｅｓ.\n", remarks),
        (
            "One,1\nTwo,0\nSix,1\n",
            ";Study 2: what was said;\n;;\n;One;WAHR\n;Two;FALSCH\n;Six;1\n",
            remarks,
        ),
        ("text\nOne\nTwo\n", "Said by\tText\nAnna\tOne\nBen\tTwo\n", remarks),
        (TEXTS[2].0, &format!("My chat\nwith Mary\nin June\n{}", TEXTS[2].0), |path| {
            shown(read_log(&source(path))?.messages)
        }),
    ];
    let scratch = Scratch::new();
    for (clean, variant, read) in cases {
        let extension = if variant.contains('\t') { "txt" } else { "csv" };
        let expected = read(&scratch.write("data.csv", clean)).unwrap();
        assert_eq!(read(&scratch.write(&format!("data.{extension}"), variant)).unwrap(), expected);
    }
}

#[test]
fn what_cannot_be_read_for_certain_names_its_cause() {
    let facts = TABLES[5].1;
    let cases: [(&str, Reader, &str); 8] = [
        ("word,share\na,92,5\nb,4\n", facts, "line 2 has more cells than the header"),
        ("word;share\na;1.200\nb;950\n", facts, "line 2 has “1.200”, which may have"),
        ("word,share,size\na,9,1\nb,about 4,2\nc,5,3\n", facts, "line 3 has “about 4”"),
        ("\"word,share\"\n\"a,1\"\n", facts, "Text to Columns"),
        ("{\\rtf1\\ansi She left.}", remarks, "rich-text document"),
        ("<!DOCTYPE html>\n<p>nurse</p>", list, "a web page"),
        ("$FL2@(#) SPSS DATA FILE\0\0", survey, "an SPSS file"),
        ("{\"id\": 1, \"said\": \"Hi\"}\n", remarks, "no column named “text”"),
    ];
    let scratch = Scratch::new();
    for (content, read, cause) in cases {
        assert_fails(read(&scratch.write("data.txt", content)), cause);
    }
}

#[test]
fn what_may_have_changed_the_result_is_noted() {
    let scratch = Scratch::new();
    for (id, note) in
        [("mary.", "but for a full stop"), ("ｍａｒｙ", "full-width"), ("1.23457E+17", "round")]
    {
        let file = scratch.write("log.csv", format!("{LOG}2013-06-23 09:00:00,zoë,{id},Hi\n"));
        assert_says(joined(&read_log(&source(&file)).unwrap().problems), note);
    }
    let noted =
        survey(&scratch.write("own.csv", "pid,cue,R1\np1,sea,blue\nP1,Sea,ship\n")).unwrap();
    assert_says(&noted, "1 participant that another matches");
    assert_says(&noted, "1 cue that another matches");
    let mut sheets = rust_xlsxwriter::Workbook::new();
    for said in ["One", "Two"] {
        sheets.add_worksheet().write_column(0, 0, ["text", said]).unwrap();
    }
    let file = scratch.write("two.xlsx", sheets.save_to_buffer().unwrap());
    assert_says(joined(&corpus(&file).unwrap().problems), "Only “Sheet1” was read");
    let file = scratch.write("titled.csv", "What was said to me,\nOne,1\nTwo,0\n");
    assert_says(joined(&corpus(&file).unwrap().problems), "If it is a title, remove it");
}

/// LibreOffice saved these from a table with dates and times.
#[test]
fn older_and_open_workbooks_keep_their_dates() {
    let expected = log(&Scratch::new().write("log.csv", LOG)).unwrap();
    for name in ["log.xls", "log.ods"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
        assert_eq!(log(&path).unwrap(), expected, "{name}");
    }
}
