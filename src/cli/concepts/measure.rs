//! `slantscope weat`, `measure` and `grid`

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValue, RangedU64ValueParser};
use serde_json::{Value, json};

use super::{ColumnOptions, Seed, sets};
use crate::cli::{Environment, Format, GroupOptions, Output, VectorOptions};
use crate::concepts::measures::facts::Facts;
use crate::concepts::measures::grid::{self, Grid};
use crate::concepts::measures::query::{Material, TESTS};
use crate::concepts::measures::{Inputs, MOST_PERMUTATIONS, Measure, Measured, Settings};
use crate::jobs::Progress;
use crate::{Error, Problem, Result};

impl clap::ValueEnum for Measure {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.key()).help(self.name()))
    }
}

/// The lists: a built-in test, your own four, or a study's.
#[derive(clap::Args)]
struct ListOptions {
    /// The lists of one of Caliskan et al.'s tests, from 1 to 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=10), conflicts_with_all = ["x", "y", "a", "b", "targets", "groups"])]
    test: Option<u8>,
    /// The first list of targets
    #[arg(long, value_name = "LIST", requires = "a")]
    x: Option<PathBuf>,
    /// The second list of targets
    #[arg(long, value_name = "LIST", requires = "x")]
    y: Option<PathBuf>,
    /// The first list of attributes; a positive d puts X closer to it
    #[arg(long, value_name = "LIST", requires = "b", conflicts_with_all = ["targets", "groups"])]
    a: Option<PathBuf>,
    /// The second list of attributes
    #[arg(long, value_name = "LIST", requires = "a")]
    b: Option<PathBuf>,
    /// The targets of a study, as in `similarity`. Its second group is A, and labels give X and Y
    #[arg(long, value_name = "LIST")]
    targets: Option<PathBuf>,
    #[command(flatten)]
    groups: GroupOptions,
    #[command(flatten)]
    columns: ColumnOptions,
}

#[derive(clap::Args)]
struct FactOptions {
    /// For WEFAT, a table of words and real figures [default: the share of women by occupation]
    #[arg(long, value_name = "FILE")]
    figures: Option<PathBuf>,
    /// Which of its columns of numbers, by name or from 1 [default: the first]
    #[arg(long, value_name = "COLUMN", requires = "figures")]
    figure_column: Option<String>,
    /// For RND, RNSB, ECT and SemAxis: do not first scale the vectors to length one
    #[arg(long)]
    stored_lengths: bool,
}

#[derive(clap::Args)]
struct SingleOptions {
    #[command(flatten)]
    lists: ListOptions,
    #[command(flatten)]
    vectors: VectorOptions,
    /// How many random splits p rests on; all splits are tried if there are at most 200,000
    #[arg(long, value_name = "N", default_value_t = Settings::default().permutations, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_PERMUTATIONS as u64))]
    permutations: usize,
    #[command(flatten)]
    seed: Seed,
    /// Also print every target word's score
    #[arg(long)]
    words: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("lists").args(["test", "y", "targets"]).required(true))]
pub struct WeatOptions {
    #[command(flatten)]
    single: SingleOptions,
}

#[derive(clap::Args)]
pub struct Options {
    measure: Measure,
    #[command(flatten)]
    single: SingleOptions,
    #[command(flatten)]
    facts: FactOptions,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("lists").args(["test", "x", "targets"]).required(true))]
pub struct GridOptions {
    #[command(flatten)]
    lists: ListOptions,
    /// The sets of vectors; “built-in” names the built-in ones. A year in each name orders them
    #[arg(long, value_name = "FILE", num_args = 1.., default_value = "built-in")]
    vectors: Vec<PathBuf>,
    /// Let each set use all the words that it has, not only those that all sets have
    #[arg(long)]
    own_words: bool,
    #[command(flatten)]
    facts: FactOptions,
    #[command(flatten)]
    seed: Seed,
    /// Also print every value with its interval
    #[arg(long)]
    intervals: bool,
    #[command(flatten)]
    format: Format,
}

impl ListOptions {
    fn open(&self, measure: Option<Measure>, problems: &mut Vec<Problem>) -> Result<Material> {
        if let Some(test) = self.test {
            return Ok(Material::of_four(TESTS[usize::from(test) - 1].lists()));
        }
        // These two find their targets elsewhere: in the table of figures, and in the groups.
        let has_own_targets =
            measure == Some(Measure::Wefat) || measure == Some(Measure::Rnsb) && self.a.is_none();
        if self.x.is_none() && self.targets.is_none() && !has_own_targets {
            return Err(Error::new(
                "Name the targets, with --targets, --test, or --x beside --a and --b.",
            ));
        }
        let mut open = |paths: &[&Option<PathBuf>]| {
            paths
                .iter()
                .copied()
                .flatten()
                .map(|path| self.columns.list(path, problems))
                .collect::<Result<Vec<_>>>()
        };
        let (targets, poles) =
            (open(&[&self.x, &self.y, &self.targets])?, open(&[&self.a, &self.b])?);
        if let Ok(poles) = poles.try_into() {
            return Ok(Material::Lists { targets, poles });
        }
        let groups = self.columns.groups(&self.groups, problems)?;
        Ok(Material::of_study(targets.first().unwrap_or(&groups[0]), groups.clone()))
    }
}

impl FactOptions {
    fn open(&self) -> Result<Arc<Facts>> {
        let mut facts =
            self.figures.as_deref().map_or_else(|| Ok(Facts::default()), Facts::read)?;
        self.figure_column.iter().try_for_each(|column| facts.choose(column))?;
        Ok(Arc::new(facts))
    }
}

pub fn weat(
    options: &WeatOptions,
    environment: &Environment,
    progress: &Progress,
) -> Result<Output> {
    let facts = FactOptions { figures: None, figure_column: None, stored_lengths: false };
    measure(Measure::Weat, &options.single, &facts, environment, progress)
}

pub fn run(options: &Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    measure(options.measure, &options.single, &options.facts, environment, progress)
}

fn measure(
    measure: Measure,
    options: &SingleOptions,
    facts: &FactOptions,
    environment: &Environment,
    progress: &Progress,
) -> Result<Output> {
    let mut problems = Vec::new();
    let query = options.lists.open(Some(measure), &mut problems)?.query(measure, &facts.open()?)?;
    let settings = Settings {
        permutations: options.permutations,
        seed: options.seed.seed,
        stored_lengths: facts.stored_lengths,
    };
    let inputs = Inputs { vectors: options.vectors.open(environment, progress)?, query, settings };
    let Measured { outcome, test, p, word_ps, report, .. } = Measured::run(&inputs, progress)?;
    let words = outcome.lists.items().zip(&outcome.scores).enumerate().map(|(place, ((list, item), score))| {
        json!({"word": item.word, "list": inputs.query.targets[list].name, "score": score, "p": word_ps.get(place)})
    });
    let mut values = json!({
        "measure": measure.key(),
        "vectors": inputs.vectors.name(),
        "value": outcome.estimate.value,
        "ci": outcome.estimate.ci,
        "p": p,
        "seed": settings.seed,
        "missing": outcome.lists.missing(),
        "words": words.collect::<Vec<Value>>(),
    });
    if let Some(test) = test {
        values["d"] = json!(outcome.estimate.value);
        values["exact"] = json!(test.is_exact);
        values["permutations"] = json!(test.permutations.shuffled.len());
    }
    Output::new(options.format, &report, options.words, values, problems)
}

pub fn grid(
    options: &GridOptions,
    environment: &Environment,
    progress: &Progress,
) -> Result<Output> {
    let mut problems = Vec::new();
    let inputs = grid::Inputs {
        material: options.lists.open(None, &mut problems)?,
        facts: options.facts.open()?,
        sets: sets(&options.vectors, environment, progress)?,
        settings: Settings {
            seed: options.seed.seed,
            stored_lengths: options.facts.stored_lengths,
            ..Settings::default()
        },
        shared_words: !options.own_words,
    };
    let grid = Grid::run(&inputs, progress)?;
    Output::new(
        options.format,
        &grid.report,
        options.intervals,
        json!({"cells": cells(&grid)}),
        problems,
    )
}

pub fn cells(grid: &Grid) -> Vec<Value> {
    let cells = grid.rows.iter().flat_map(|(measure, cells)| {
        grid.sets.iter().zip(cells).map(move |(set, cell)| {
            let cell = cell.as_ref().ok();
            json!({
                "measure": measure.key(),
                "vectors": grid.name(set),
                "year": grid.year(set),
                "value": cell.map(|cell| cell.value),
                "ci": cell.map(|cell| cell.ci),
            })
        })
    });
    cells.collect()
}
