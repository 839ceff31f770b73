//! Every command in the README and in `docs/`, as a shell runs it, on small files with the names that it gives.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use slantscope::lists::builtin;

use crate::downloads::{FILE, response, serve};
use crate::pages::{files_below, in_tree};
use crate::support::{Scratch, gzipped, random_vectors};

/// In this order: small inputs where the defaults are slow, and what a reader would put for placeholders.
const SUBSTITUTIONS: [(&str, &str); 9] = [
    ("`slantscope debias`", "`slantscope debias --vectors glove.vec`"),
    ("--method inlp --rounds 35", "--method inlp --rounds 3 --vectors glove.vec"),
    ("--model V1a,V4b", "--model V1a,V4b --epochs 1"),
    ("`slantscope train`", "`slantscope train mine.csv --model V1a`"),
    ("differences FILE --out FILE", "differences study.slantreview --out differences.html"),
    ("FILE", "crawl.vec"),
    ("NAME", "women"),
    ("[--clear]", "--clear"),
    ("--relink /data", "--relink scripts"),
];
const VECTOR_FILES: [&str; 6] = [
    "crawl.vec",
    "glove.vec",
    "pubmed.bin",
    "GoogleNews.bin",
    "decades/1950.vec",
    "decades/1990.vec",
];
/// Files of the source tree, and their names in the manual.
const BORROWED: [(&str, &str); 9] = [
    ("assets/lessons/people-men.ron", "mine.ron"),
    ("assets/sample.fountain", "scripts/tide.fountain"),
    ("wordlists/women.csv", "women.csv"),
    ("wordlists/men.csv", "men.csv"),
    ("tests/fixtures/associations.csv", "SWOW-EN.R100.csv"),
    ("tests/fixtures/manual/mine.csv", "posts.csv"),
    ("tests/fixtures/manual/jobs.txt", "jobs.csv"),
    ("tests/fixtures/manual/jobs.txt", "my-words.txt"),
    // As if it had been downloaded: no other file has the checksum of the paper's statements.
    ("tests/fixtures/manual/mine.csv", "home/slantscope/vectors/SD_dataset_FINAL.csv"),
];

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(in_tree(folder)).unwrap().map(|entry| entry.unwrap().path())
}

/// Those on lines of their own, and those between backticks.
fn commands_in(page: &str) -> Vec<String> {
    let page =
        SUBSTITUTIONS.iter().fold(page.to_owned(), |page, (from, to)| page.replace(from, to));
    let spans = page.lines().flat_map(|line| {
        std::iter::once(line.trim_start()).chain(line.split('`').skip(1).step_by(2))
    });
    spans.filter(|span| span.starts_with("slantscope ")).map(String::from).collect()
}

/// Random vectors for the words of the built-in lists and of the fixtures.
fn vectors(seed: u64) -> String {
    let fixtures = files_in("tests/fixtures/manual").map(|path| fs::read_to_string(path).unwrap());
    let text: String = fixtures.collect();
    let listed = builtin::all().iter().flat_map(|built_in| &built_in.list.entries);
    let mut words: BTreeSet<&str> = listed.map(|entry| entry.word.as_str()).collect();
    words.extend(
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()),
    );
    let rows = random_vectors(words.len(), 8, seed);
    let numbers = rows.lines().skip(1).map(|row| row.split_once(' ').unwrap().1);
    words.iter().zip(numbers).map(|(word, numbers)| format!("{word} {numbers}\n")).collect()
}

fn workbook(csv: &str) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let rows = csv.lines().map(|line| line.split(','));
    book.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    book.save_to_buffer().unwrap()
}

/// The files that the manual speaks of, by name.
fn readers_files() -> Vec<(String, Vec<u8>)> {
    let own = files_in("tests/fixtures/manual").map(|path| {
        let (name, text) =
            (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        match name.strip_suffix(".xlsx.csv") {
            Some(stem) => (format!("{stem}.xlsx"), workbook(&text)),
            None => (name.to_owned(), text.into_bytes()),
        }
    });
    let mut files: Vec<(String, Vec<u8>)> = own.collect();
    files.extend(BORROWED.map(|(path, name)| (name.into(), fs::read(in_tree(path)).unwrap())));
    files.extend(
        VECTOR_FILES.into_iter().zip(1..).map(|(name, seed)| (name.into(), vectors(seed).into())),
    );
    files.push(("cc.es.300.vec.gz".into(), gzipped(vectors(0).as_bytes())));
    files
}

/// What went wrong, if anything.
fn failure_of(command: &str, scratch: &Scratch) -> Option<String> {
    let output = Command::new("/bin/sh")
        .args(["-c", command])
        .current_dir(scratch.root())
        // With no display and no proxy.
        .env_clear()
        .env("PATH", Path::new(env!("CARGO_BIN_EXE_slantscope")).parent().unwrap())
        .envs(
            ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
                .map(|name| (name, scratch.path("home"))),
        )
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    let first = command.split_whitespace().nth(1).filter(|&word| word != "#");
    let is_as_promised = if first.is_none_or(|first| scratch.path(first).is_file()) {
        said.contains("window needs a desktop") || said.contains("has no window")
    } else {
        output.status.success() && (command.contains('>') || !output.stdout.is_empty())
    };
    (!is_as_promised).then(|| format!("{command}\n{said}"))
}

#[test]
fn every_command_in_the_manual_runs() {
    let pages = files_below("docs", "md").chain([in_tree("README.md")]);
    let commands: Vec<Vec<String>> =
        pages.map(|path| commands_in(&fs::read_to_string(path).unwrap())).collect();
    assert!(commands.iter().flatten().count() > 50);

    let files = readers_files();
    // A command may need what an earlier one of its page has written.
    let failures = commands.iter().flat_map(|page| {
        let scratch = Scratch::new();
        files.iter().for_each(|(name, content)| _ = scratch.write(name, content));
        let (mirror, _) = serve(|_| response("200 OK", "", &FILE));
        scratch.write("home/slantscope/settings.ron", format!("(mirror: {mirror:?})"));
        page.iter().filter_map(move |command| failure_of(command, &scratch))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
