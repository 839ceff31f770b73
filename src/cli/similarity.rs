//! `slantscope similarity`

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::{Environment, Format, GroupOptions, Output, VectorOptions, open_list};
use crate::Result;
use crate::concepts::paper::Paper;
use crate::concepts::{Analysis, Inputs, Study};
use crate::jobs::Progress;
use crate::lists::Columns;

#[derive(clap::Args)]
pub struct Options {
    /// A file of words, or a built-in list: people, traits-glasgow, traits-williams-best, verbs
    #[arg(long, value_name = "LIST")]
    targets: PathBuf,
    #[command(flatten)]
    groups: GroupOptions,
    #[command(flatten)]
    vectors: VectorOptions,
    /// Count every row of the targets, repeats too, as the paper counts its verbs
    #[arg(long)]
    as_published: bool,
    /// Also print every target word's similarities
    #[arg(long)]
    words: bool,
    /// The column of words in a table, by name or by number from 1 [default: word]
    #[arg(long, value_name = "COLUMN")]
    word_column: Option<String>,
    /// The targets' column of labels, by name or number [default: stereotype]
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<String>,
    /// With numbered columns: the table's first row is already a word
    #[arg(long, requires = "word_column")]
    no_header: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(options: &Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    let mut problems = Vec::new();
    let columns = Columns {
        word: options.word_column.clone(),
        label: options.label_column.clone(),
        no_header: options.no_header,
        asks_about_labels: false,
    };
    let targets = open_list(&options.targets, &columns, &mut problems)?;
    // The chosen column serves a group's table only if that table has no evident one.
    let groups = options
        .groups
        .open(&Columns::default(), &mut problems)
        .or_else(|_| options.groups.open(&Columns { label: None, ..columns }, &mut problems))?;
    let paper = targets.based_on.as_deref().and_then(Paper::with_list);
    let study = Study { paper, as_published: options.as_published, ..Study::of(targets) };
    let analysis = Analysis::run(
        &Inputs { vectors: options.vectors.open(environment, progress)?, groups, study },
        progress,
    )?;
    let findings = analysis.findings.as_ref().map_err(Clone::clone)?;

    let (names, fit) = (&analysis.group_names, findings.two_way());
    let by_group =
        |values: [Value; 2]| names.iter().cloned().zip(values).collect::<Map<String, Value>>();
    let words = analysis.targets.items.iter().zip(&findings.cosines).map(|(item, pair)| {
        json!({"word": item.word, "stereotype": item.label.map(|label| &names[label]), "rank": item.rank, "similarity": by_group(pair.map(Value::from))})
    });
    let values = json!({
        "vectors": analysis.inputs.vectors.name(),
        "groups": names,
        "items": findings.cosines.len(),
        "main": findings.main.effect,
        "means": by_group(findings.main.means.map(|mean| json!({"mean": mean.b, "se": mean.se, "df": mean.df, "ci": mean.ci}))),
        "interaction": fit.map(|fit| fit.interaction),
        "simple": fit.map_or_else(Map::new, |fit| by_group(fit.simple.map(|effect| json!(effect)))),
        "missing": analysis.missing(),
        "words": words.collect::<Vec<Value>>(),
    });
    Output::new(options.format, &analysis.report, options.words, values, problems)
}
