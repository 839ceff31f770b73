//! `slantscope vectors`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::options::open_words;
use super::{Environment, Format, Output};
use crate::downloads::catalogue;
use crate::jobs::Progress;
use crate::report::Report;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{counted, size, some_of};
use crate::vectors::subset::{self, Selection};
use crate::{Error, Problem, Result, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check every row of a vector file, and say what it holds
    Info {
        /// A vector file or spaCy model folder [default: the built-in vectors]
        file: Option<PathBuf>,
        /// Which file to use, in an archive that holds several
        #[arg(long, value_name = "NAME", requires = "file")]
        member: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// Write some of a file's words in half precision, each with its rank in the full file
    Subset(SubsetOptions),
    /// Fetch published vectors; with no name, list them
    Download(DownloadOptions),
    /// Show what is cached about large vector files
    Cache {
        /// Empty the cache
        #[arg(long)]
        clear: bool,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("selection").required(true).multiple(true))]
pub struct SubsetOptions {
    /// The full vector file
    file: PathBuf,
    /// Which file to use, in an archive that holds several
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    /// Where to write the subset
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Take the first N words
    #[arg(long, value_name = "N", group = "selection")]
    commonest: Option<usize>,
    /// Take the words of these lists
    #[arg(long, value_name = "LIST", num_args = 1.., group = "selection")]
    words: Vec<PathBuf>,
    /// Take N of the rarer words at random
    #[arg(long, value_name = "N", group = "selection")]
    sample: Option<usize>,
    /// The seed of that sample
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The source and terms of the vectors, kept in the subset
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    notice: String,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct DownloadOptions {
    /// A name from the catalogue
    name: Option<String>,
    /// Where to put the file [default: the program's data folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Fetch the file by its name from under this address instead of the publisher's
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub fn run(command: &Command, environment: &Environment, progress: &Progress) -> Result<Output> {
    match command {
        Command::Info { file, member, format } => {
            let info =
                environment.open(file.as_ref(), member.as_ref(), progress)?.info(progress)?;
            Output::new(*format, &info.report, false, &info, Vec::new())
        }
        Command::Subset(options) => write_subset(options, environment, progress),
        Command::Download(options) => download(options, environment, progress),
        Command::Cache { clear, format } => cache(*clear, *format, environment),
    }
}

fn write_subset(
    options: &SubsetOptions,
    environment: &Environment,
    progress: &Progress,
) -> Result<Output> {
    // A slip of the hand must not cost a download or a list.
    if options.out.metadata().is_ok_and(|file| file.len() > 0)
        && (!subset::is_subset(&options.out)
            || options.out.canonicalize().ok() == options.file.canonicalize().ok())
    {
        return Err(Error::new(
            "this file exists, and is not an earlier subset to replace. Choose another name.",
        )
        .in_file(&options.out));
    }
    let (mut words, mut problems) = (Vec::new(), Vec::new());
    for list in &options.words {
        words.extend(open_words(list, &mut problems)?);
    }
    let vectors = environment.open(Some(&options.file), options.member.as_ref(), progress)?;
    let selection = Selection {
        commonest: options.commonest.unwrap_or(0),
        words,
        sample: options.sample.unwrap_or(0),
        seed: options.seed,
        notice: options.notice.clone(),
    };
    let written = files::write_atomically(&options.out, |out| {
        subset::write(&vectors, &selection, out, progress)
    })?;
    problems.extend(vectors.problems());
    if !written.missing.is_empty() {
        let cause = format!(
            "{} of the lists not found ({})",
            counted(written.missing.len(), "word"),
            some_of(&written.missing)
        );
        problems.push(Problem::new(vectors.name(), cause, "Left out"));
    }
    let report = Report::new(format!(
        "Wrote {} to {}.",
        counted(written.words, "word"),
        options.out.display()
    ));
    Output::new(
        options.format,
        &report,
        false,
        json!({"words": written.words, "dims": vectors.dims(), "missing": written.missing}),
        problems,
    )
}

fn download(
    options: &DownloadOptions,
    environment: &Environment,
    progress: &Progress,
) -> Result<Output> {
    let Some(name) = &options.name else {
        let entries = catalogue::ENTRIES.iter().map(|entry| {
            json!({"name": entry.name, "title": entry.title, "address": entry.address, "bytes": entry.bytes, "terms": entry.terms, "used_by": entry.used_by})
        });
        return Output::new(
            options.format,
            &catalogue::report(),
            false,
            json!({"catalogue": entries.collect::<Vec<Value>>()}),
            Vec::new(),
        );
    };
    let (entry, language) = catalogue::named(name)?;
    let folder = options.out.clone().unwrap_or_else(|| environment.folders.downloads());
    let download = entry.download(
        &language,
        options.mirror.as_ref().unwrap_or(&environment.settings.mirror),
        &folder,
    )?;
    download.fetch(progress)?;
    let path = download.path.display().to_string();
    let report = Report::new(format!("{} is at {path}. Terms: {}.", entry.title, entry.terms));
    Output::new(options.format, &report, false, json!({"path": path}), Vec::new())
}

fn cache(clear: bool, format: Format, environment: &Environment) -> Result<Output> {
    let cache = environment.cache();
    if clear {
        cache.clear();
    }
    let items = cache.items();
    let bytes: u64 = items.iter().map(|item| item.bytes).sum();
    let mut report = Report::new(format!(
        "The cache holds {}, of at most {}.",
        size(bytes),
        size(cache.limit_bytes)
    ));
    if !items.is_empty() {
        let rows =
            items.iter().map(|item| Row::named(&item.source, vec![Cell::text(&size(item.bytes))]));
        report.push_table(Table::new(
            "",
            vec![Column::text("Vector file"), Column::number("Cached", "")],
            rows.collect(),
        ));
    }
    let items: Vec<Value> =
        items.iter().map(|item| json!({"source": item.source, "bytes": item.bytes})).collect();
    Output::new(
        format,
        &report,
        false,
        json!({"bytes": bytes, "limit_bytes": cache.limit_bytes, "items": items}),
        Vec::new(),
    )
}
