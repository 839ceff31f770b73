//! `slantscope associations`

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{Environment, Format, Output, VectorOptions};
use crate::Result;
use crate::associations::checks::Checks;
use crate::associations::columns::Columns;
use crate::associations::comparison::Comparison;
use crate::associations::report::{checks, groups};
use crate::associations::scores::Scores;
use crate::associations::survey::Survey;
use crate::associations::{Ages, Choices, Source, cues};
use crate::jobs::Progress;
use crate::report::Report;

#[derive(clap::Args)]
pub struct Options {
    /// A table of responses: the Small World of Words, or your own
    file: PathBuf,
    /// The ages to keep, both included, or “all” [default: between the quartiles]
    #[arg(long, value_name = "FROM-TO", value_parser = parse_ages)]
    ages: Option<Ages>,
    /// A second table, with one row for each participant
    #[arg(long, value_name = "FILE")]
    participants: Option<PathBuf>,
    /// Group by this column, or by “age band” [default: gender]
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// The two groups to compare in depth, first minus second [default: female and male, or the largest]
    #[arg(long, num_args = 2, value_names = ["GROUP", "GROUP"], action = clap::ArgAction::Set)]
    compare: Vec<String>,
    /// Keep participants who gave their gender as X, as a group of their own
    #[arg(long)]
    include_x: bool,
    #[command(flatten)]
    vectors: VectorOptions,
    /// Make the same comparison in these vectors too; may be repeated
    #[arg(long, value_name = "FILE")]
    also_vectors: Vec<PathBuf>,
    /// How many of the cues with the clearest difference to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    cues: usize,
    /// For the permutations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    columns: ColumnOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Columns, by name or by number from 1")]
struct ColumnOptions {
    #[arg(long, value_name = "COLUMN")]
    participant_column: Option<String>,
    #[arg(long, value_name = "COLUMN")]
    cue_column: Option<String>,
    /// In order, with commas between
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    response_columns: Vec<String>,
    /// Each column of responses is named after its cue, as dog or dog_2
    #[arg(long, requires = "response_columns", conflicts_with = "cue_column")]
    cues_in_header: bool,
    /// With one response to a row: whether it is the first, second or third
    #[arg(long, value_name = "COLUMN")]
    position_column: Option<String>,
    #[arg(long, value_name = "COLUMN")]
    gender_column: Option<String>,
    #[arg(long, value_name = "COLUMN")]
    age_column: Option<String>,
}

fn parse_ages(text: &str) -> Result<Ages, &'static str> {
    let bounds = text
        .split_once(['-', '–'])
        .and_then(|(from, to)| from.trim().parse().ok().zip(to.trim().parse().ok()));
    match bounds {
        Some((from, to)) if from <= to => Ok(Ages::Between(from, to)),
        _ if text.eq_ignore_ascii_case("all") => Ok(Ages::All),
        _ => Err("write the youngest and the oldest age, as in 24-47, or “all”"),
    }
}

pub fn run(options: Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    let chosen = options.columns;
    let columns = Columns {
        participant: chosen.participant_column,
        cue: chosen.cue_column,
        cues_in_header: chosen.cues_in_header,
        responses: chosen.response_columns,
        position: chosen.position_column,
        gender: chosen.gender_column,
        age: chosen.age_column,
    };
    let choices = Choices {
        ages: options.ages.unwrap_or_default(),
        group_by: options.group_by,
        includes_x: options.include_x
            || options.compare.iter().any(|group| group.eq_ignore_ascii_case("x")),
        pair: options.compare.try_into().ok(),
        seed: options.seed,
    };
    let source = Source { file: Some(options.file), participants: options.participants, columns };
    let (survey, vectors) = rayon::join(
        || Survey::open(&source, progress),
        || options.vectors.open(environment, &Progress::default()),
    );
    let survey = Arc::new(survey?);
    let compare_in =
        |vectors| Comparison::of(&Arc::new(Scores::of(&survey, &vectors, progress)?), &choices);
    let comparison = compare_in(vectors?)?;
    let ((checks, cues), permutations) = rayon::join(
        || {
            (
                Checks::of(&comparison, &Progress::default()),
                cues::tests(&comparison, &Progress::default()),
            )
        },
        || comparison.permutations(progress),
    );
    let (checks, cues, permutations) = (checks?, cues?, permutations?);

    let mut report = groups::report(&comparison);
    let mut sets = Vec::new();
    for path in &options.also_vectors {
        let vectors = environment.open(Some(path), None, progress)?;
        sets.push((vectors.name().to_owned(), compare_in(vectors)));
    }
    let by_set: Vec<Value> = sets.iter().map(|(name, other)| json!({"vectors": name, "difference": other.as_ref().ok().map(|other| other.difference)})).collect();
    let others = (!sets.is_empty()).then(|| {
        sets.insert(
            0,
            (comparison.scores.vectors.name().into(), Comparison::of(&comparison.scores, &choices)),
        );
        checks::sets_report(&comparison, &sets)
    });
    let parts = [
        groups::permutation_report(&comparison, &permutations),
        checks::report(&comparison, &checks),
        checks::cues_report(&comparison, &cues, options.cues),
    ];
    parts.into_iter().chain(others).for_each(|part: Report| report.append(part));

    let groups = comparison.groups.iter().map(|group| {
        let similarity = &group.similarity;
        let values = json!({
            "n": similarity.n, "similarity": similarity.mean, "distance": 1.0 - similarity.mean, "sd": similarity.sd(), "ci": similarity.interval(),
            "responses": group.responses, "eligible": group.eligible_responses(),
        });
        (group.name.clone(), values)
    });
    let (student, welch) = (comparison.difference.student, comparison.difference.welch);
    let values = json!({
        "vectors": comparison.scores.vectors.name(),
        "ages": comparison.ages,
        "groups": groups.collect::<Map<String, Value>>(),
        "compared": comparison.compared().map(|group| &group.name),
        "difference": student.b, "ci": student.ci, "t": student.t, "df": student.df, "p": student.p,
        "d": student.d, "d_ci": comparison.difference.d_ci,
        "welch": {"t": welch.t, "df": welch.df, "p": welch.p, "ci": welch.ci},
        "p_permutation": permutations.p(),
        "anova": comparison.anova,
        "flow": comparison.flow,
        "adjusted": checks.adjusted,
        "positions": checks.positions,
        "cues_tested": cues.len(),
        "cues": cues[..options.cues.min(cues.len())],
        "other_vectors": by_set,
    });
    Output::new(options.format, &report, true, values, Vec::new())
}
