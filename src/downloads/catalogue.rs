//! The vectors that the papers used, at their publishers' addresses.

use std::path::Path;

use super::{Download, Expected};
use crate::report::Report;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::size;
use crate::{Error, Result};

/// Stands for a language code in a name or an address.
const LANGUAGE: &str = "LANG";
const UNSTATED: &str = "See the publisher's terms";

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    pub address: &'static str,
    /// Approximate unless there is a checksum; none if the address is a page to fetch the file from by hand.
    pub bytes: Option<u64>,
    md5: Option<&'static str>,
    pub terms: &'static str,
    pub used_by: &'static str,
}

pub static ENTRIES: [Entry; 8] = [
    Entry {
        name: "fasttext-crawl",
        title: "fastText Common Crawl",
        address: "https://dl.fbaipublicfiles.com/fasttext/vectors-english/crawl-300d-2M.vec.zip",
        bytes: Some(1_500_000_000),
        md5: None,
        terms: "CC BY-SA 3.0",
        used_by: "Bailey et al., main studies",
    },
    Entry {
        name: "glove-840b",
        title: "GloVe 840B",
        address: "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.840B.300d.zip",
        bytes: Some(2_200_000_000),
        md5: None,
        terms: "PDDL",
        used_by: "Bailey et al., replications; Caliskan et al.",
    },
    Entry {
        name: "glove-6b",
        title: "GloVe 6B",
        address: "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.6B.zip",
        bytes: Some(862_000_000),
        md5: None,
        terms: "PDDL",
        used_by: "Grosz and Conde-Cespedes",
    },
    Entry {
        name: "glove-2024",
        title: "GloVe 2024 (Dolma)",
        address: "https://nlp.stanford.edu/data/wordvecs/glove.2024.dolma.300d.zip",
        bytes: Some(1_600_000_000),
        md5: None,
        terms: "PDDL",
        used_by: "Newer than the papers",
    },
    Entry {
        name: "google-news",
        title: "GoogleNews word2vec",
        address: "https://github.com/RaRe-Technologies/gensim-data/releases/download/word2vec-google-news-300/word2vec-google-news-300.gz",
        bytes: Some(1_743_563_840),
        md5: Some("a5e5354d40acb95f9ec66d5977d140ef"),
        terms: UNSTATED,
        used_by: "Petreski and Hashim",
    },
    Entry {
        name: "biowordvec",
        title: "BioWordVec",
        address: "https://ftp.ncbi.nlm.nih.gov/pub/lu/Suppl/BioSentVec/BioWordVec_PubMed_MIMICIII_d200.vec.bin",
        bytes: Some(13_000_000_000),
        md5: None,
        terms: UNSTATED,
        used_by: "Bailey et al., biomedical check",
    },
    Entry {
        name: "fasttext-LANG",
        title: "fastText, 157 languages",
        address: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.LANG.300.vec.gz",
        bytes: Some(1_300_000_000),
        md5: None,
        terms: "CC BY-SA 3.0",
        used_by: "For studies in other languages",
    },
    Entry {
        name: "gn-glove",
        title: "GN-GloVe",
        address: "https://github.com/uclanlp/gn_glove",
        bytes: None,
        md5: None,
        terms: UNSTATED,
        used_by: "Grosz and Conde-Cespedes",
    },
];

impl Entry {
    pub fn needs_language(&self) -> bool {
        self.name.contains(LANGUAGE)
    }

    /// `mirror`, unless empty, replaces the publisher's address up to the file name.
    pub fn download(&self, language: &str, mirror: &str, folder: &Path) -> Result<Download> {
        let bytes = self.bytes.ok_or_else(|| {
            Error::new(format!("{} must be fetched by hand, from {}", self.title, self.address))
        })?;
        let language = language.trim().to_lowercase();
        if self.needs_language()
            && !((2..=3).contains(&language.len())
                && language.bytes().all(|byte| byte.is_ascii_lowercase()))
        {
            return Err(Error::new(
                "Give the language as its code of two or three letters, such as de, es or fr.",
            ));
        }
        let expected = self
            .md5
            .map_or(Expected::About(bytes), |md5| Expected::Exactly { bytes, md5: md5.into() });
        Ok(published_at(&self.address.replace(LANGUAGE, &language), expected, mirror, folder))
    }
}

/// The labelled statements of Grosz and Conde-Cespedes, in their authors' repository.
pub fn workplace_statements(mirror: &str, folder: &Path) -> Download {
    let address = "https://raw.githubusercontent.com/dylangrosz/Automatic_Detection_of_Sexist_Statements_Commonly_Used_at_the_Workplace/96e2db32557f6b33bce7981674530477f0381854/data/SD_dataset_FINAL.csv";
    published_at(
        address,
        Expected::Exactly { bytes: 80_080, md5: "a218b9019d30dc2cb092b3e1d1c756de".into() },
        mirror,
        folder,
    )
}

fn published_at(address: &str, expected: Expected, mirror: &str, folder: &Path) -> Download {
    let file_name = address.rsplit('/').next().unwrap_or(address);
    let address = match mirror.trim().trim_end_matches('/') {
        "" => address.into(),
        mirror => format!("{mirror}/{file_name}"),
    };
    Download { address, path: folder.join(file_name), expected }
}

/// The entry of this name, and the language in it if it has one.
pub fn named(name: &str) -> Result<(&'static Entry, String)> {
    let name = name.to_lowercase();
    let with_language = |entry: &'static Entry| {
        Some((entry, name.strip_prefix(entry.name.strip_suffix(LANGUAGE)?)?.to_owned()))
    };
    let plain = ENTRIES.iter().find(|entry| entry.name == name).map(|entry| (entry, String::new()));
    plain.or_else(|| ENTRIES.iter().find_map(with_language)).ok_or_else(|| {
        let names: Vec<&str> = ENTRIES.iter().map(|entry| entry.name).collect();
        Error::new(format!("The catalogue has no “{name}”. It has: {}.", names.join(", ")))
    })
}

pub fn report() -> Report {
    let columns = vec![
        Column::text("Name"),
        Column::text("Vectors"),
        Column::number("Size", ""),
        Column::text("Terms"),
        Column::text("Used by"),
    ];
    let rows = ENTRIES.iter().map(|entry| {
        Row::named(
            entry.name,
            [entry.title, &entry.bytes.map_or("by hand".into(), size), entry.terms, entry.used_by]
                .map(Cell::text)
                .into(),
        )
    });
    let mut report = Report::new("These vectors can be downloaded by name.");
    report.push_table(
        Table::new("", columns, rows.collect())
            .with_note("LANG stands for a language code, as in fasttext-de."),
    );
    report
}
