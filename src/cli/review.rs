//! `slantscope review`

use std::path::PathBuf;

use serde_json::json;

use super::project::comparison_output;
use super::{Environment, Format, Output};
use crate::jobs::Progress;
use crate::project::inputs::Fingerprint;
use crate::project::review::is_review;
use crate::project::{self, Project};
use crate::report::Block;
use crate::review::comparison::Comparison;
use crate::review::draft::{Data, Draft, Sharing};
use crate::review::file;
use crate::review::measures::Measurer;
use crate::review::verification::Verification;
use crate::{Error, InFile, Problem, Result, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Pack a project into one small file for a reviewer; without --out, only show what it would hold
    Make(Make),
    /// Compute a review file's numbers again; the exit status is 1 if any differs from the author's
    Check(Check),
    /// Set the reviewer's version beside the author's
    Differences(Differences),
}

#[derive(clap::Args)]
pub struct Make {
    project: PathBuf,
    /// The review file to write, such as study.slantreview
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Other people's data to include, with commas between
    #[arg(long, value_name = "DATA", value_delimiter = ',')]
    with: Vec<Data>,
    /// Also include the vectors of so many common words, for the reviewer to try
    #[arg(long, value_name = "N", default_value_t = 0)]
    commonest: usize,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Check {
    file: PathBuf,
    /// The full vector file, to compute on in place of its excerpt
    #[arg(long, value_name = "FILE")]
    vectors: Vec<PathBuf>,
    /// Your own copy of a file that was left out, or a folder that holds such copies
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Also print every number and checksum
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Differences {
    /// A review file that you have worked on in the window, or the project saved from it
    file: PathBuf,
    /// Also write them as HTML, or as a Word document if the name ends in .docx
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(command: &Command, environment: &Environment, progress: &Progress) -> Result<Output> {
    let measurer = Measurer::new(environment.cache());
    match command {
        Command::Make(options) => make(options, &measurer, progress),
        Command::Check(options) => check(options, &measurer, progress),
        Command::Differences(Differences { file, out, format }) => {
            let (project, _) = match is_review(file) {
                true => file::open(file, &environment.folders.reviews(), progress)?,
                false => project::load(file)?,
            };
            let unreviewed = || Error::new("this project did not come from a review file.");
            let review = project.review.as_ref().ok_or_else(unreviewed).in_file(file)?;
            let comparison = Comparison::with_author(review, &project, &measurer, progress)?;
            comparison_output(&comparison, &project, out.as_deref(), *format, progress)
        }
    }
}

fn make(options: &Make, measurer: &Measurer, progress: &Progress) -> Result<Output> {
    if let Some(out) = options.out.as_ref().filter(|out| out.exists() && !is_review(out)) {
        return Err(Error::new("this file exists, and is no review file. Choose another name.")
            .in_file(out));
    }
    let (project, _) = project::load(&options.project)?;
    let sharing =
        Sharing { data: options.with.iter().copied().collect(), commonest: options.commonest };
    let draft = Draft::of(&project, &sharing, measurer, progress)?;
    let mut report = draft.report.clone();
    let mut bytes = None;
    report.push(Block::Sentence(match &options.out {
        Some(out) => {
            draft.write(out, progress)?;
            let written = *bytes.insert(out.metadata().in_file(out)?.len());
            format!("Wrote {} ({}).", out.display(), crate::report::wording::size(written))
        }
        None => "Nothing was written. Add --out FILE to write it.".into(),
    }));
    Output::new(
        options.format,
        &report,
        true,
        json!({"contents": draft.items, "bytes": bytes}),
        Vec::new(),
    )
}

fn check(options: &Check, measurer: &Measurer, progress: &Progress) -> Result<Output> {
    let folder = tempfile::tempdir()?;
    let mut project = file::unpack(&options.file, folder.path(), progress)?;
    let mut problems = Vec::new();
    for path in &options.vectors {
        link_vectors(&mut project, path, progress).in_file(path)?;
    }
    for path in &options.data {
        let path = files::existing(path)?;
        if project.relink_missing(&path, progress)? == 0 {
            let cause = "nothing here has the name or the checksum of a file that was left out";
            problems.push(Problem::new(&path.display().to_string(), cause, "It was not used"));
        }
    }
    let verification = Verification::of(&project, measurer, progress)?;
    let output =
        Output::new(options.format, &verification.report, options.all, &verification, problems)?;
    Ok(output.failing_if(verification.with_verdict(Some(false)).next().is_some()))
}

fn link_vectors(project: &mut Project, path: &std::path::Path, progress: &Progress) -> Result<()> {
    progress.begin("Comparing checksums", path.metadata()?.len());
    let found = Fingerprint::of(path, None, progress)?;
    let excerpts =
        project.review.as_ref().map(|review| review.excerpts.clone()).unwrap_or_default();
    let has_one_file =
        excerpts.iter().all(|excerpt| excerpt.fingerprint == excerpts[0].fingerprint);
    let its_own =
        excerpts.iter().find(|excerpt| has_one_file || excerpt.fingerprint.sha256 == found.sha256);
    let none = || Error::new("the review file has no excerpt of a file with this checksum.");
    its_own.ok_or_else(none)?.link(project, &files::existing(path)?, &found);
    Ok(())
}
