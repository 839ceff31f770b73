//! `slantscope debias`

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::{ColumnOptions, Seed, measure};
use crate::cli::{Environment, Format, GroupOptions, Output, VectorOptions};
use crate::concepts::Study;
use crate::concepts::debiasing::{self, Debiased, Experiment, Inputs};
use crate::concepts::measures::Settings;
use crate::concepts::measures::query::Material;
use crate::concepts::robustness::Claim;
use crate::jobs::Progress;
use crate::report::Block;
use crate::report::wording::counted;
use crate::vectors::debias::{MOST_ROUNDS, Method, USUAL_ROUNDS};
use crate::vectors::{Source, Vectors};
use crate::{Error, Problem, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Neutralise and equalise, after Bolukbasi et al.
    Hard,
    /// Iterative null-space projection, after Ravfogel et al.
    Inlp,
}

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, value_enum, default_value = "hard")]
    method: Kind,
    /// How many directions INLP removes
    #[arg(long, value_name = "N", default_value_t = USUAL_ROUNDS, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_ROUNDS as u64))]
    rounds: usize,
    /// The targets of the study that is shown before and after
    #[arg(long, value_name = "LIST", default_value = "people")]
    targets: PathBuf,
    #[command(flatten)]
    groups: GroupOptions,
    /// Words besides the groups' own that are gendered by definition
    #[arg(long, value_name = "LIST", default_value = "gender-specific")]
    keep: PathBuf,
    #[command(flatten)]
    vectors: VectorOptions,
    #[command(flatten)]
    columns: ColumnOptions,
    /// Save the debiased vectors as word2vec: text if the name ends in .txt or .vec, else binary
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    replace: bool,
    #[command(flatten)]
    seed: Seed,
    /// Also print every target word's lean
    #[arg(long)]
    words: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(options: &Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    if let Some(out) = options.out.as_ref().filter(|out| out.exists() && !options.replace) {
        return Err(
            Error::new("this file exists. Choose another name, or add --replace.").in_file(out)
        );
    }
    let (mut problems, seed) = (Vec::new(), options.seed.seed);
    let study =
        Study::of(Arc::unwrap_or_clone(options.columns.list(&options.targets, &mut problems)?));
    let groups = options.columns.groups(&options.groups, &mut problems)?;
    let method = match options.method {
        Kind::Hard => Method::Hard,
        Kind::Inlp => Method::NullSpace { rounds: options.rounds },
    };
    let VectorOptions { vectors: path, member } = &options.vectors;
    let base =
        path.clone().map_or(Source::BuiltIn, |path| Source::File { path, member: member.clone() });
    let source = debiasing::source(
        &base,
        method,
        &groups,
        &*options.columns.list(&options.keep, &mut problems)?,
    );
    let original = options.vectors.open(environment, progress)?;
    let vectors = Arc::new(Vectors::open(&source, &environment.cache(), progress)?);
    let debiased = Arc::new(Debiased::of(original, Arc::clone(&vectors), seed, progress)?);
    let inputs = Inputs {
        debiased: crate::jobs::Same(debiased),
        groups,
        study,
        facts: Arc::default(),
        valence: Material::built_in_valence(),
        settings: Settings { seed, ..Settings::default() },
    };
    let Experiment { analyses, grid, mut report } = Experiment::run(&inputs, progress)?;
    if let Some(out) = &options.out {
        let words = vectors.save_as_word2vec(out, progress)?;
        report.push(Block::Sentence(format!(
            "Wrote {} to {}.",
            counted(words, "word"),
            out.display()
        )));
    }
    let recovery = inputs.debiased.recovery.as_ref();
    problems.extend(recovery.err().map(|error| {
        Problem::new(
            vectors.name(),
            error.to_string().trim_end_matches('.'),
            "Gonen and Goldberg's tests were left out",
        )
    }));
    let [before, after] = analyses.each_ref().map(|analysis| {
        json!({"main": Claim::Main.estimate(analysis), "interaction": Claim::Interaction.estimate(analysis)})
    });
    let values = json!({
        "vectors": vectors.name(),
        "before": before,
        "after": after,
        "recovery": recovery.ok(),
        "rounds": vectors.projection().map(|projection| &projection.accuracies),
        "cells": measure::cells(&grid),
        "missing": analyses[0].missing(),
    });
    Output::new(options.format, &report, options.words, values, problems)
}
