//! Every reader gets damaged files, and what it accepts is put to use. None may panic or hang.
//!
//! `SLANTSCOPE_FUZZ_CASES` and `SLANTSCOPE_FUZZ_SEED` give a longer or another run. A file that
//! fails, or ends the whole process, stays in `target/tmp`.

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::writer::SerializedFileWriter;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use slantscope::dialogue::messages::Entry;
use slantscope::dialogue::messages::study::Scope;
use slantscope::dialogue::messages::time::{self, DateOrder, Notation};
use slantscope::dialogue::scripts;
use slantscope::jobs::Progress;
use slantscope::lessons::Lesson;
use slantscope::statements::models::Model;
use slantscope::table::Sheet;
use slantscope::{Result, associations, lists, project, review, statements, vectors};

use super::isolate_readers;
use super::mutation::{damaged, members};
use crate::message_files::{self, CLEAN};
use crate::script_files::{SCENE, pdf};
use crate::support::{self, Scratch, gzipped, random_vectors, rows, utf16, workbook, zipped};
use crate::vector_files::spacy_model;

const USUAL_CASES: u64 = 100;
const PATIENCE: Duration = Duration::from_secs(60);

fn setting(name: &str) -> Option<u64> {
    std::env::var(format!("SLANTSCOPE_FUZZ_{name}")).ok().map(|value| value.parse().unwrap())
}

fn sample(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// What a command writes to `--out`.
fn made_by(arguments: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_slantscope"));
    command.args(arguments).arg("--out").arg(scratch.path("made")).output().unwrap();
    std::fs::read(scratch.path("made")).unwrap()
}

fn fuzz(name: &str, samples: &[Vec<u8>], read: fn(&Path) -> Result<()>) {
    isolate_readers();
    let (cases, seed) = (setting("CASES").unwrap_or(USUAL_CASES), setting("SEED").unwrap_or(0));
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}-{seed}"));
    let attempt = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let ((sender, receiver), file) = (mpsc::channel(), path.clone());
        std::thread::spawn(move || _ = sender.send(catch_unwind(|| read(&file))));
        receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{} hangs", path.display()))
    };
    for (index, sample) in samples.iter().enumerate() {
        attempt(sample).unwrap().unwrap_or_else(|error| panic!("sample {index}: {error}"));
    }
    let (mut random, mut accepted) = (ChaCha8Rng::seed_from_u64(seed), 0);
    let mut panics = BTreeMap::new();
    for (case, sample) in (0..cases).zip(samples.iter().cycle()) {
        match attempt(&damaged(sample, &mut random)) {
            Ok(outcome) => accepted += u64::from(outcome.is_ok()),
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str);
                let message = message.or(panic.downcast_ref().copied()).unwrap_or_default();
                panics.entry(message.replace(char::is_numeric, "")).or_insert_with(|| {
                    let kept = path.with_extension(case.to_string());
                    std::fs::rename(&path, &kept).map(|()| kept).unwrap()
                });
            }
        }
    }
    std::fs::remove_file(&path).ok();
    println!("{name}: {accepted} of {cases} damaged files were accepted");
    assert!(panics.is_empty(), "{panics:#?}");
}

#[test]
fn vector_files() {
    let (text, scratch) = (random_vectors(12, 4, 1), Scratch::new());
    let row = |word: &[u8]| [word, [1_f32, -2.0].map(f32::to_le_bytes).as_flattened()].concat();
    let full = scratch.write("full", &text);
    let subset = made_by(&["vectors", "subset", "--commonest", "5", full.to_str().unwrap()]);
    let samples = [
        text.clone().into(),
        text.split_once('\n').unwrap().1.replace(' ', "\t").into(),
        utf16(&text),
        [b"2 2\n".to_vec(), row(b"she "), row(b"\nhe ")].concat(),
        gzipped(text.as_bytes()),
        zipped(&[("a.vec", text.as_bytes())]),
        sample("tests/fixtures/tiny-fasttext.bin"),
        subset,
    ];
    fuzz("vectors", &samples, use_vectors);
}

/// The folder goes through the fuzzer as a zip.
#[test]
fn spacy_folders() {
    let files = spacy_model();
    let sample = zipped(&files.each_ref().map(|(name, content)| (*name, content.as_slice())));
    fuzz("spacy", &[sample], |path| {
        let scratch = Scratch::new();
        let files = members(&std::fs::read(path)?).unwrap_or_default();
        for (name, _) in spacy_model() {
            files
                .iter()
                .filter(|file| file.0 == name)
                .for_each(|file| _ = scratch.write(name, &file.1));
        }
        use_vectors(scratch.root())
    });
}

fn use_vectors(path: &Path) -> Result<()> {
    vectors::looks_like_vectors(path)?;
    let vectors = support::open(path)?;
    vectors.info(&Progress::default())?.report.to_text(true);
    for word in (0..vectors.rows().min(20)).map(|row| vectors.word(row)).chain(["unheard"]) {
        vectors.look_up(word)?.ok();
    }
    Ok(())
}

#[test]
fn word_lists() {
    let table = "My words\n\nword;stereotype;pair;note\nnurse;female;1;\"a; b\"\npilot;men;1;\n";
    let samples = [
        "# Mine\n1. she, her\n- herself; “ma’am”\n".into(),
        "words <- c('she', \"her\",\n  'ice cream')\n".into(),
        table.into(),
        utf16(table),
        workbook(&rows("word,stereotype\nnurse,women\npilot,men\n12,men")),
    ];
    fuzz("lists", &samples, |path| {
        let (list, _) = lists::from_file(path, &<_>::default())?;
        lists::from_text("again", &list.to_text()).map(drop)
    });
}

fn parquet(table: &str) -> Vec<u8> {
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let fields: String =
        rows[0].iter().map(|name| format!("required binary {name} (UTF8);")).collect();
    let schema = parquet::schema::parser::parse_message_type(&format!("message m {{{fields}}}"));
    let mut file =
        SerializedFileWriter::new(Vec::new(), Arc::new(schema.unwrap()), <_>::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    for index in 0..rows[0].len() {
        let cells: Vec<ByteArray> = rows[1..].iter().map(|row| row[index].into()).collect();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&cells, None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    file.into_inner().unwrap()
}

#[test]
fn tables() {
    let samples = [
        CLEAN.into(),
        utf16(&CLEAN.replace(',', "\t")),
        zstd::encode_all(CLEAN.as_bytes(), 1).unwrap(),
        r#"[{"time": 1, "user": {"id": "a\u00e9"}, "to": ["b", 2]}, {"time": null}]"#.into(),
        workbook(&rows(CLEAN)),
        parquet(CLEAN),
        sample("tests/fixtures/log.xls"),
        sample("tests/fixtures/log.ods"),
        "sep=;\ntime;share;size\n1;1.200;0,5\n2;950;1\n".into(),
        "\"time\"\t\"share\"\n\"1\"\t5\t1.5\n\"2\"\t6\t2\n".into(),
    ];
    fuzz("tables", &samples, |path| {
        Sheet::read(path, |row| row.position(&["time"]).is_some(), "the column “time”").map(drop)
    });
}

#[test]
fn tables_of_figures() {
    let samples = [
        "word;rater 1;rater 2\nnurse;1,125;2\npilot;6;6,5\nMean;3,5;4,25\n".into(),
        "My figures, 2020\n\nword,2010,share\nnurse,\"1,200\",92%\npilot,950,n/a\n".into(),
    ];
    fuzz("figures", &samples, |path| {
        let facts =
            slantscope::concepts::measures::facts::Facts::read(path).map(|facts| facts.words());
        slantscope::concepts::building::ratings::read(path).and(facts).map(drop)
    });
}

#[test]
fn association_tables() {
    let long = sample("tests/fixtures/associations.csv")[..3000].to_vec();
    let short = "participant;gender;age;cue;response\n1;f;30;sea;blue\n2;m;41,5;sea;ship\n";
    fuzz("associations", &[long, short.into()], |path| {
        let source = associations::Source { file: Some(path.into()), ..<_>::default() };
        associations::survey::Survey::open(&source, &Progress::default()).map(drop)
    });
}

#[test]
fn script_files() {
    let paragraphs = [("Scene Heading", "INT. HALL"), ("Character", "ANNA"), ("Dialogue", "Hi")]
        .map(|(kind, text)| {
            format!("<Paragraph Type=\"{kind}\"><Text>{text}</Text></Paragraph>\n")
        });
    let play = r##"<TEI><person xml:id="k" sex="FEMALE"><persName>Kit</persName></person><body><div>
        <head>Act 1</head><sp who="#k"><speaker>Kit.</speaker><l>Who?</l><stage>Aside</stage></sp></div></body></TEI>"##;
    let samples = [
        SCENE.into(),
        format!("{SCENE}\n               ANNA                       BEN\n          The sheets!                  Leave them.\n").into(),
        "ACT 1\n\nANNA: Is it far?\nBEN (tired):  Two miles, or\n    three.\nANNA: [sighs] Then we walk.\n".into(),
        format!("<html><meta charset=utf-8><pre>{}</pre>", SCENE.replace("BEN", "<b>B&#69;N</b>")).into(),
        sample("assets/sample.fountain"),
        format!("<FinalDraft><Content>{}</Content></FinalDraft>", paragraphs.concat()).into(),
        play.into(),
        pdf(&[SCENE]),
    ];
    fuzz("scripts", &samples, |path| {
        let script = scripts::formats::read(path)?;
        let film = crate::script_scores::score(script, &<_>::default(), &<_>::default());
        scripts::report::script::report(&film).to_text(true);
        Ok(())
    });
}

#[test]
fn message_logs() {
    let tweets = r#"{"id_str":"10","created_at":"Fri Jun 21 10:00:00 +0000 2013","user":{"id_str":"1","screen_name":"ann","name":"Anna B","location":"Austin, TX"},"text":"@mary Tea &amp; cake?","entities":{"user_mentions":[{"id_str":"2","screen_name":"mary"}]}}
{"id_str":"11","created_at":"Fri Jun 21 10:01:00 +0000 2013","user":{"id_str":"2","screen_name":"mary"},"full_text":"@ann Yes","in_reply_to_user_id_str":"1"}"#;
    let comments = r#"{"id":"c1","author":"ann","parent_id":"t3_p","created_utc":100,"body":"He?"}
{"id":"c2","author":"bob","parent_id":"t1_c1","created_utc":"200","body":"She"}
{"id":"c3","author":"ann","parent_id":"t1_c2","created_utc":300.0,"body":"No"}"#;
    let chat = "[6/21/13, 10:00:00\u{202f}AM] Anna: Well,\ndid he call?\r\n[6/21/13, 10:05:00\u{202f}AM] Mary: No\r\n";
    let samples = [
        CLEAN.into(),
        "id,time,user_id,username,reply_to,text\n1,10,u1,ann,,Here?\n2,20,u2,bob,1,Yes\n3,30,u1,ann,,@Bob good\n".into(),
        "21/06/13, 10:00 - Anna: Well,\ndid he call?\n21/06/13, 10:05 - Mary: No\n".into(),
        zipped(&[("_chat.txt", chat.as_bytes())]),
        tweets.into(),
        comments.into(),
        parquet(CLEAN),
    ];
    fuzz("messages", &samples, |path| {
        let source = message_files::source(path);
        let study = message_files::study_of(Entry { source, ..Entry::default() })?;
        study.problems();
        study.transcripts(study.behind(&Scope::All, None, 0..9).1, &Progress::default()).map(drop)
    });
}

#[test]
fn times() {
    let spellings = "2013-06-21T10:00:00.123+02:00|Fri Jun 21 10:00:00 +0000 2013|6/21/13, 9:59 PM|\
        21. März 2013 10.05 CEST|1371808800.5|20130621T100000Z";
    fuzz("times", &spellings.split('|').map(Vec::from).collect::<Vec<_>>(), |path| {
        let text = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
        let notations = [Notation::Usual, Notation::SerialDays, Notation::Compact];
        for time in notations.into_iter().filter_map(|notation| notation.read(&text)) {
            for order in [DateOrder::Day, DateOrder::Month, DateOrder::Year] {
                time.in_order(order).map(time::written);
            }
        }
        Ok(())
    });
}

#[test]
fn statement_files() {
    let body = r#"<w:document xmlns:w="w"><w:p><w:t>Ask Mrs. Lane. She knows!</w:t><w:br/></w:p></w:document>"#;
    let samples = [
        sample("assets/sample-statements.tsv"),
        "Our corpus;\n;\nSend it;0\nShe left;1\nHe came;0\n".into(),
        "She said “no.” He left...\nWhy, Dr. Lee?\n".into(),
        zipped(&[("word/document.xml", body.as_bytes())]),
        workbook(&rows("text,label\nSend it today,0\nWomen cannot lead,1")),
    ];
    fuzz("statements", &samples, |path| {
        let file = Some(path.into());
        let source = statements::read::Source { file, by_sentence: true, ..<_>::default() };
        statements::read::read(&source, &Progress::default()).map(drop)
    });
}

/// What opens must also save, and open again.
fn use_project(project: &project::Project) -> Result<()> {
    for analysis in project.analyses() {
        analysis.study();
        analysis.list_ids().for_each(|id| _ = analysis.list(id).to_text());
    }
    let again = project::parse(&project::render(project).unwrap()).unwrap();
    assert_eq!(again.analyses().len(), project.analyses().len());
    Ok(())
}

#[test]
fn projects() {
    let samples = [1, 2].map(|format| sample(&format!("tests/fixtures/format-{format}.ron")));
    fuzz("projects", &samples, |path| use_project(&project::load(path)?.0));
}

#[test]
fn review_files() {
    fuzz("reviews", &[sample("tests/fixtures/format-2.slantreview")], |path| {
        use_project(&review::file::unpack(path, Scratch::new().root(), &Progress::default())?)
    });
}

#[test]
fn lessons() {
    let samples = slantscope::lessons::built_in().iter().map(|lesson| lesson.text.clone().into());
    fuzz("lessons", &samples.collect::<Vec<_>>(), |path| Lesson::read(path).map(drop));
}

/// Trained on the sample statements, each with its score for “She made the plan!”.
const SAVED_MODELS: [(&str, f64); 2] =
    [("tests/fixtures/model-1-v1a.bin", 0.318_587), ("tests/fixtures/model-1-v1b.bin", 0.327_881)];

#[test]
fn undamaged_models_of_format_1_score_as_they_did() {
    for (path, expected) in SAVED_MODELS {
        let model = Model::load(&Scratch::new().write("model", sample(path))).unwrap();
        let scores =
            model.scores(&["She made the plan!"], &support::built_in(), &Progress::default());
        support::assert_close(scores.unwrap()[0].unwrap().into(), expected, 1e-5);
    }
}

/// The checksum is made to fit the damage.
#[test]
fn models() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/manual/mine.csv");
    let network =
        made_by(&["train", examples, "--model", "V2", "--epochs", "1", "--no-evaluation"]);
    let samples = SAVED_MODELS.map(|(path, _)| sample(path)).into_iter().chain([network]);
    fuzz("models", &samples.map(|file| file[20..].to_vec()).collect::<Vec<_>>(), |path| {
        let body = std::fs::read(path)?;
        let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
        let scratch = Scratch::new();
        let file = scratch.write("model", [&b"SLANTMDL\x01\0\0\0"[..], &checksum, &body].concat());
        let (model, vectors) = (Model::load(&file)?, support::built_in());
        model.highlights("She made the plan!", &vectors).map(drop)
    });
}
