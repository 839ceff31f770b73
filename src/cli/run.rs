//! `slantscope run`

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::json;

use super::{Environment, Format, Output};
use crate::jobs::Progress;
use crate::project::{self, Topic};
use crate::publication::folder::{self, Extras};
use crate::publication::{self, AtHand};
use crate::report::drawing::{self, Look, RESOLUTIONS_DPI, SIDES_MM};
use crate::report::wording::counted;
use crate::report::{Block, Report, prose, tabular};
use crate::{Result, files};

#[derive(clap::Args)]
pub struct Options {
    /// A project, as the window saves it
    project: PathBuf,
    /// The folder for report.html, report.docx, references.bib and the data
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to cover: concepts, measures, words, associations, scripts, messages, statements [default: as the project says]
    #[arg(long, value_name = "TOPICS", value_delimiter = ',', value_parser = parse_topic)]
    include: Vec<Topic>,
    /// Also write each figure as a file: pdf, svg, png
    #[arg(long, value_name = "FORMATS", value_delimiter = ',', value_parser = parse_figure_format)]
    figures: Vec<drawing::Format>,
    /// Also write each table as a file: docx, xlsx, csv, md, tex
    #[arg(long, value_name = "FORMATS", value_delimiter = ',', value_parser = parse_table_format)]
    tables: Vec<tabular::Format>,
    /// The width of those figures [default: 85 or 175, as suits each]
    #[arg(long, value_name = "MM", requires = "figures", value_parser = parse_width)]
    width: Option<f32>,
    /// The resolution of those figures as PNG
    #[arg(long, default_value_t = Look::default().dpi, value_parser = parse_dpi)]
    dpi: f32,
    /// Leave the titles out of those figures
    #[arg(long, requires = "figures")]
    no_titles: bool,
    /// Draw all figures without colour
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
    /// Include people's names and messages: those in logs, the names of logs' files, and raters' names
    #[arg(long)]
    with_messages: bool,
    #[command(flatten)]
    format: Format,
}

fn parse_topic(text: &str) -> Result<Topic, String> {
    one_of(text, &Topic::ALL, Topic::name)
}

fn parse_figure_format(text: &str) -> Result<drawing::Format, String> {
    one_of(text, &drawing::Format::ALL, |format| format.extension().into())
}

fn parse_table_format(text: &str) -> Result<tabular::Format, String> {
    one_of(text, &tabular::Format::ALL, |format| format.extension().into())
}

fn parse_width(text: &str) -> Result<f32, String> {
    within(text, SIDES_MM)
}

fn parse_dpi(text: &str) -> Result<f32, String> {
    within(text, RESOLUTIONS_DPI)
}

fn one_of<T: Copy>(text: &str, choices: &[T], name: fn(T) -> String) -> Result<T, String> {
    let names: Vec<String> = choices.iter().map(|&choice| name(choice).to_lowercase()).collect();
    let found = names.iter().position(|name| *name == text.trim().to_lowercase());
    found.map(|index| choices[index]).ok_or_else(|| format!("the choices are {}", names.join(", ")))
}

fn within(text: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("write a number from {} to {}", range.start(), range.end()))
}

pub fn run(options: Options, environment: &Environment, progress: &Progress) -> Result<Output> {
    let (mut project, _) = project::load(&options.project)?;
    for analysis in project.analyses_mut().filter(|_| !options.include.is_empty()) {
        analysis.reported = Some(options.include.iter().copied().collect::<BTreeSet<Topic>>());
    }
    let (title, cache) = (files::file_stem(&options.project), environment.cache());
    let mut manuscript = publication::manuscript(
        &title,
        &project,
        options.with_messages,
        AtHand::default(),
        &cache,
        progress,
    )?;
    manuscript.is_grey = options.greyscale;
    let look = Look {
        width_mm: options.width,
        dpi: options.dpi,
        is_grey: options.greyscale,
        has_title: !options.no_titles,
        ..Look::default()
    };
    let extras = Extras { figures: options.figures, tables: options.tables, look };
    let files = folder::write(&manuscript, &extras, &options.out, &project, progress)?;

    let mut report = Report::new(format!(
        "Wrote {} to {}.",
        counted(files.len(), "file"),
        options.out.display()
    ));
    let results = manuscript.chapters.iter().filter(|chapter| !chapter.report.headline.is_empty());
    report.blocks.extend(
        results.clone().map(|chapter| {
            Block::Sentence(format!("{}. {}", chapter.title, chapter.report.headline))
        }),
    );
    let chapters = results.map(|chapter| {
        let write_up = &chapter.report.write_up;
        let [result, methods] = [write_up.results_paragraphs(), write_up.methods_paragraphs()]
            .map(|paragraphs| prose::plain_paragraphs(&paragraphs));
        json!({"title": chapter.title, "headline": chapter.report.headline, "result": result, "methods": methods})
    });
    let values = json!({"files": files, "chapters": chapters.collect::<Vec<_>>()});
    Output::new(options.format, &report, false, values, manuscript.problems())
}
