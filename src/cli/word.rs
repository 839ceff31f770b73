//! `slantscope word`

use super::{Environment, Format, GroupOptions, Output, VectorOptions};
use crate::Result;
use crate::jobs::Progress;
use crate::lists::Columns;
use crate::words::profile::{Inputs, Profile};
use crate::words::{Context, MOST_MATCHES};

#[derive(clap::Args)]
pub struct Options {
    /// A word, or a phrase in quotes
    word: String,
    /// How many neighbours to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(..=MOST_MATCHES as i64))]
    top: u16,
    #[command(flatten)]
    groups: GroupOptions,
    #[command(flatten)]
    vectors: VectorOptions,
    /// Also print the cosine to every group word
    #[arg(long)]
    words: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(options: &Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    let mut problems = Vec::new();
    let groups = options.groups.open(&Columns::default(), &mut problems)?;
    let context = Context { groups, vectors: options.vectors.open(environment, progress)? };
    let profile = Profile::of(
        &Inputs { context, word: options.word.clone(), top: options.top.into() },
        progress,
    )?;
    Output::new(options.format, &profile.report, options.words, &profile, problems)
}
