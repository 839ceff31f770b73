//! What several tests need.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use slantscope::Result;
use slantscope::jobs::Progress;
use slantscope::lists::{self, WordList};
use slantscope::table::Grid;
use slantscope::vectors::cache::Cache;
use slantscope::vectors::{Source, Vectors};

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn vectors(&self, content: impl AsRef<[u8]>) -> Result<Vectors> {
        open(&self.write("vectors", content))
    }
}

pub fn open(path: &Path) -> Result<Vectors> {
    Vectors::open(&Source::file(path), &Cache::default(), &Progress::default())
}

pub fn built_in() -> Arc<Vectors> {
    static VECTORS: LazyLock<Arc<Vectors>> = LazyLock::new(|| {
        Arc::new(Vectors::open(&Source::BuiltIn, &Cache::default(), &Progress::default()).unwrap())
    });
    Arc::clone(&VECTORS)
}

pub fn list(name: &str, text: &str) -> Arc<WordList> {
    Arc::new(lists::from_text(name, text).unwrap().0)
}

/// Text vectors for the words `w0`, `w1` and so on.
pub fn random_vectors(rows: usize, dims: usize, seed: u64) -> String {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut text = format!("{rows} {dims}\n");
    for row in 0..rows {
        write!(text, "w{row}").unwrap();
        (0..dims).for_each(|_| {
            write!(text, " 0.{:04}e{}", random.random_range(1..10_000), random.random_range(0..2))
                .unwrap()
        });
        text.push('\n');
    }
    text
}

pub fn gzipped(content: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut packed, content).unwrap();
    packed.finish().unwrap()
}

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn rows(table: &str) -> Vec<Vec<String>> {
    Grid::from_text(table, b',').rows.into_iter().map(|row| row.cells).collect()
}

/// The same bytes each time.
pub fn workbook(rows: &[Vec<String>]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let made = rust_xlsxwriter::ExcelDateTime::from_ymd(2020, 1, 1).unwrap();
    workbook.set_properties(&rust_xlsxwriter::DocProperties::new().set_creation_datetime(&made));
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    workbook.save_to_buffer().unwrap()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2022), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "“{part}” is not in: {text}");
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T>, part: &str) {
    assert_says(result.err().unwrap_or_else(|| panic!("no error; expected “{part}”")), part);
}

pub fn joined<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<String>>().join("\n")
}
