//! `slantscope project`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::{Environment, Format, Output};
use crate::jobs::Progress;
use crate::project::inputs::{self, Checked};
use crate::project::{self, Project};
use crate::publication::folder::spare_inputs;
use crate::report::Report;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted};
use crate::review::comparison::{Comparison, MOST_SIDES};
use crate::review::measures::Measurer;
use crate::{Error, InFile, Problem, Result, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the files that a project needs, and say which are missing or have changed
    Inputs(Inputs),
    /// Set a project's analyses side by side
    Compare(Compare),
}

#[derive(clap::Args)]
pub struct Inputs {
    project: PathBuf,
    /// Look here for missing files, by name or checksum, and save the project
    #[arg(long, value_name = "PATH")]
    relink: Vec<PathBuf>,
    /// Record what the files hold now, and save the project
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Compare {
    project: PathBuf,
    /// The analyses, by name; the others are set against the first [default: all]
    #[arg(value_name = "ANALYSIS")]
    names: Vec<String>,
    /// Also write the comparison as HTML, or as a Word document if the name ends in .docx
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(command: &Command, environment: &Environment, progress: &Progress) -> Result<Output> {
    match command {
        Command::Inputs(options) => list_inputs(options, progress),
        Command::Compare(options) => {
            let (project, _) = project::load(&options.project)?;
            let chosen = chosen(&project, &options.names).in_file(&options.project)?;
            let measurer = Measurer::new(environment.cache());
            let comparison = Comparison::of(&chosen, &measurer, progress)?;
            comparison_output(
                &comparison,
                &project,
                options.out.as_deref(),
                options.format,
                progress,
            )
        }
    }
}

fn chosen(project: &Project, names: &[String]) -> Result<Vec<Arc<project::Analysis>>> {
    let all: Vec<&str> = project.analyses().iter().map(|analysis| &*analysis.name).collect();
    let known = format!("Its analyses are: {}.", all.join(", "));
    let named = names.iter().map(|name| match project.find_analysis(name) {
        Some(index) => Ok(Arc::clone(&project.analyses()[index])),
        None => Err(Error::new(format!("it has no analysis named “{name}”. {known}"))),
    });
    let chosen = if names.is_empty() {
        project.analyses().into()
    } else {
        named.collect::<Result<Vec<_>>>()?
    };
    match chosen.len() {
        2..=MOST_SIDES => Ok(chosen),
        _ => Err(Error::new(format!("a comparison takes 2 to {MOST_SIDES} analyses. {known}"))),
    }
}

pub(super) fn comparison_output(
    comparison: &Comparison,
    project: &Project,
    out: Option<&Path>,
    format: Format,
    progress: &Progress,
) -> Result<Output> {
    spare_inputs(project, out.map(PathBuf::from).into_iter())?;
    out.map(|out| comparison.manuscript().write(out, progress)).transpose()?;
    Output::new(format, &comparison.report, false, comparison, Vec::new())
}

fn list_inputs(options: &Inputs, progress: &Progress) -> Result<Output> {
    let (mut project, mut place) = project::load(&options.project)?;
    let before = project.clone();
    for path in &options.relink {
        let path = files::existing(path)?;
        project.relink_missing(&path, progress)?;
    }
    let mut checked = inputs::check(&project.inputs(), &project.fingerprints, progress)?;
    if options.accept {
        Arc::make_mut(&mut project.fingerprints).extend(checked.iter().filter_map(Checked::record));
        checked = inputs::check(&project.inputs(), &project.fingerprints, progress)?;
    }
    let opened = place.path.clone();
    if project != before {
        place.save(&project)?;
    }
    let moved = (place.path != opened).then(|| {
        let action = format!("Your changes were saved as {}", place.path.display());
        Problem::new(&files::file_name(&opened), "another program changed it meanwhile", action)
    });
    let mut report = Report {
        problems: checked.iter().filter_map(Checked::problem).collect(),
        ..<_>::default()
    };
    report.headline = match (checked.len(), report.problems.len()) {
        (0, _) => "The project needs no file.".into(),
        (files, 0) => format!("Nothing is missing or changed among {}.", counted(files, "input")),
        (files, amiss) => {
            format!("Missing or changed: {} of {}.", count(amiss), counted(files, "input"))
        }
    };
    let rows = checked.iter().map(|Checked { input, state }| {
        Row::named(
            state.name(),
            [input.kind.name(), &input.path.to_string_lossy()].map(Cell::text).into(),
        )
    });
    report.push_table(Table::new(
        "",
        ["State", "Kind", "File"].map(Column::text).into(),
        rows.collect(),
    ));
    let values = checked.iter().map(|checked| {
        let sha256 = checked.fingerprint().map(|found| &found.sha256);
        let Checked { input, state } = checked;
        json!({"file": input.path.to_string_lossy(), "kind": input.kind.name(), "state": state.name(), "sha256": sha256})
    });
    Output::new(
        options.format,
        &report,
        true,
        json!({"inputs": values.collect::<Vec<_>>()}),
        moved.into_iter().collect(),
    )
}
