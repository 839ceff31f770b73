//! `slantscope train`

use std::path::PathBuf;

use serde_json::json;

use super::classify::ColumnOptions;
use super::{Environment, Format, Output, VectorOptions};
use crate::downloads::catalogue;
use crate::jobs::Progress;
use crate::report::{Block, Report};
use crate::statements::models::{
    Curves, Embeddings, Model, Protocol, Settings, Version, evaluate, is_model,
};
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct Options {
    /// Labelled statements: a table with the columns “text” and “label”, or those two with no header
    #[arg(required_unless_present = "download")]
    file: Option<PathBuf>,
    /// Download the paper's own statements, and train on those
    #[arg(long, conflicts_with = "file")]
    download: bool,
    /// V1a to V4c, with commas between [default: all nine]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    model: Vec<Version>,
    /// Train the model (of several, the best) on all statements, and save it here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Only train and save
    #[arg(long, requires_all = ["out", "model"])]
    no_evaluation: bool,
    /// Evaluate on the paper's ten random splits, which let near-copies flatter a model
    #[arg(long)]
    random_splits: bool,
    #[command(flatten)]
    vectors: VectorOptions,
    /// The vectors for V3c and V4c
    #[arg(long, value_name = "FILE")]
    gn_glove: Option<PathBuf>,
    /// For the networks [default: the authors' number]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    columns: ColumnOptions,
    #[command(flatten)]
    format: Format,
}

pub fn run(options: Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    if let Some(out) = options
        .out
        .as_ref()
        .filter(|out| out.metadata().is_ok_and(|file| file.len() > 0) && !is_model(out))
    {
        return Err(Error::new(
            "this file exists, and is not an earlier model to replace. Choose another name.",
        )
        .in_file(out));
    }
    if options.no_evaluation && options.model.len() > 1 {
        return Err(Error::new("Without an evaluation there is no best model to save. Name one."));
    }
    let download = catalogue::workplace_statements(
        &environment.settings.mirror,
        &environment.folders.downloads(),
    );
    let file = options
        .file
        .map_or_else(|| download.fetch(progress).map(|()| download.path.clone()), Ok)?;
    let corpus = options.columns.read(file, false, progress)?;
    let examples = corpus.examples(&<_>::default());
    let glove = options.vectors.open(environment, progress)?;
    let gn_glove =
        options.gn_glove.map(|path| environment.open(Some(&path), None, progress)).transpose()?;
    let embeddings = Embeddings { glove: &glove, gn_glove: gn_glove.as_deref() };
    let protocol =
        if options.random_splits { Protocol::RandomSplits } else { Protocol::GroupedFolds };
    let (settings, curves) =
        (Settings { seed: options.seed, protocol, epochs: options.epochs }, Curves::default());
    let versions = if options.model.is_empty() { Version::ALL.into() } else { options.model };

    let evaluation = (!options.no_evaluation)
        .then(|| evaluate(&versions, &examples, embeddings, &settings, &curves, progress))
        .transpose()?;
    let mut report = evaluation.as_ref().map_or_else(
        || Report::new(format!("Trained {}.", versions[0])),
        |evaluation| evaluation.report(),
    );
    let best = evaluation
        .as_ref()
        .and_then(|evaluation| evaluation.best())
        .map_or(versions[0], |(outcome, _)| outcome.version);
    if let Some(out) = &options.out {
        let model = Model::train(best, &examples, embeddings, &settings, &curves, progress)?;
        model.save(out)?;
        report.push(Block::Sentence(format!(
            "Saved {best}, trained on all the statements, as {}.",
            out.display()
        )));
        report.problems.extend(model.problems().iter().filter(|_| evaluation.is_none()).cloned());
    }
    let values = json!({"evaluation": evaluation, "saved": options.out.as_ref().map(|out| json!({"model": best, "file": out.display().to_string()}))});
    Output::new(options.format, &report, true, values, corpus.problems)
}
