//! `slantscope messages`

use std::path::PathBuf;
use std::sync::Arc;

use super::options::open_words;
use super::{Format, Output, ReferenceOptions};
use crate::dialogue::messages::checking::{self, Checklist};
use crate::dialogue::messages::columns::{Columns, Role};
use crate::dialogue::messages::gap::Gap;
use crate::dialogue::messages::keywords::Keywords;
use crate::dialogue::messages::people_table::Field;
use crate::dialogue::messages::report::{self, Material, View};
use crate::dialogue::messages::time::DateOrder;
use crate::dialogue::messages::{Entry, Setup, Source};
use crate::dialogue::scripts::film_table::FilmTable;
use crate::dialogue::scripts::report::points;
use crate::jobs::Progress;
use crate::report::Block;
use crate::report::wording::{counted, some_of};
use crate::{Error, Problem, Result};

#[derive(clap::Args)]
pub struct Options {
    /// A table of messages, an export of Twitter/X, Reddit or WhatsApp, or a folder of them. Several are shown side by side
    #[arg(value_name = "FILE", required = true)]
    logs: Vec<PathBuf>,
    /// A table with the column id and any of name, gender, state, city and bio; one for all logs, or one for each
    #[arg(long, value_name = "FILE")]
    people: Vec<PathBuf>,
    /// A column of that table with another name, such as id=Member or gender=3
    #[arg(long, value_name = "ROLE=COLUMN", value_parser = people_column, requires = "people")]
    people_column: Vec<(Field, String)>,
    /// The silence that ends a dialogue, such as 30min or 2d; or “fit”
    #[arg(long, value_name = "TIME", default_value = "9.1h")]
    gap: Gap,
    /// Leave out pairs who exchanged fewer messages; the paper takes 10
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_messages: u32,
    /// In a group chat, do not take the previous speaker for the recipient
    #[arg(long)]
    no_guess: bool,
    /// Which number comes first in dates such as 01/02/13, if the file does not tell
    #[arg(long, value_name = "day|month|year", value_parser = date_order)]
    date_order: Option<DateOrder>,
    /// Also compare the groups in this column of the table of people
    #[arg(long, value_name = "COLUMN")]
    by: Vec<String>,
    /// Your own figures for the US states, with a column state
    #[arg(long, value_name = "FILE")]
    states: Option<PathBuf>,
    /// Who shared which film, with the columns user and film
    #[arg(long, value_name = "FILE")]
    shares: Option<PathBuf>,
    /// Ratings of further shared films, with the columns title and rating
    #[arg(long, value_name = "FILE", requires = "shares")]
    films: Option<PathBuf>,
    /// Write a random sample of dialogues, with their texts, for you to judge (CSV or xlsx)
    #[arg(long, value_name = "FILE")]
    write_sample: Option<PathBuf>,
    /// That sample with your answers, for precision and recall
    #[arg(long, value_name = "FILE")]
    judged: Option<PathBuf>,
    /// For the random samples
    #[arg(long, default_value_t = Setup::default().seed)]
    seed: u64,
    #[command(flatten)]
    format: Format,
    #[command(flatten, next_help_heading = "Columns, by name or by number from 1; \"\" for none")]
    columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Words")]
    keywords: KeywordOptions,
    #[command(flatten)]
    references: ReferenceOptions,
}

#[derive(clap::Args)]
struct ColumnOptions {
    /// When each message was sent
    #[arg(long, value_name = "COLUMN")]
    time_column: Option<String>,
    /// Who wrote it
    #[arg(long, value_name = "COLUMN")]
    sender_column: Option<String>,
    /// To whom: one id or several
    #[arg(long, value_name = "COLUMN")]
    recipient_column: Option<String>,
    /// What it says
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
    /// Its own id
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,
    /// The id of the message that it answers
    #[arg(long, value_name = "COLUMN")]
    reply_column: Option<String>,
    /// The chat in which it was said
    #[arg(long, value_name = "COLUMN")]
    room_column: Option<String>,
    /// The name by which others mention the sender
    #[arg(long, value_name = "COLUMN")]
    username_column: Option<String>,
    /// Its date, if the time's column has only the clock
    #[arg(long, value_name = "COLUMN")]
    date_column: Option<String>,
    /// The sender's gender
    #[arg(long, value_name = "COLUMN")]
    gender_column: Option<String>,
    /// The first row is already a message
    #[arg(long, requires_all = ["time_column", "sender_column"])]
    no_header: bool,
}

#[derive(clap::Args)]
struct KeywordOptions {
    /// Your own words that tell of a parent in a profile
    #[arg(long, value_name = "LIST")]
    parent_words: Option<PathBuf>,
    /// Those that tell of a student
    #[arg(long, value_name = "LIST")]
    student_words: Option<PathBuf>,
    /// Phrases inside which those do not count, such as “dog mom”
    #[arg(long, value_name = "LIST")]
    except_words: Option<PathBuf>,
    /// The cities whose people are urban, such as “Portland OR”
    #[arg(long, value_name = "LIST")]
    cities: Option<PathBuf>,
}

fn people_column(text: &str) -> Result<(Field, String), String> {
    let chosen = text.split_once('=').and_then(|(role, column)| {
        Some((
            Field::ALL.into_iter().find(|field| field.name().eq_ignore_ascii_case(role))?,
            column.into(),
        ))
    });
    chosen
        .ok_or("write id, name, gender, state, city, location or bio, then = and the column".into())
}

fn date_order(text: &str) -> Result<DateOrder, String> {
    match text.to_lowercase().as_str() {
        "day" | "dmy" => Ok(DateOrder::Day),
        "month" | "mdy" => Ok(DateOrder::Month),
        "year" | "ymd" => Ok(DateOrder::Year),
        _ => Err("the choices are day, month and year".into()),
    }
}

impl ColumnOptions {
    fn resolve(self) -> Columns {
        let choices = [
            self.time_column,
            self.sender_column,
            self.recipient_column,
            self.text_column,
            self.id_column,
            self.reply_column,
            self.room_column,
            self.username_column,
            self.date_column,
            self.gender_column,
        ];
        let chosen =
            Role::ALL.into_iter().zip(choices).filter_map(|(role, choice)| Some((role, choice?)));
        Columns { chosen: chosen.collect(), no_header: self.no_header }
    }
}

impl KeywordOptions {
    fn open(&self, problems: &mut Vec<Problem>) -> Result<Keywords> {
        let mut keywords = Keywords::default();
        let paths = [&self.parent_words, &self.student_words, &self.except_words, &self.cities];
        for (list, path) in keywords.lists_mut().into_iter().zip(paths) {
            if let Some(path) = path {
                *list = open_words(path, problems)?;
            }
        }
        Ok(keywords)
    }
}

pub fn run(options: Options, progress: &Progress) -> Result<Output> {
    if ![0, 1, options.logs.len()].contains(&options.people.len()) {
        return Err(Error::new("Give --people once for all logs, or once for each."));
    }
    let mut problems = Vec::new();
    let (words, columns) = (options.references.open(&mut problems)?, options.columns.resolve());
    let entry = |(place, path): (usize, &PathBuf)| Entry {
        source: Source {
            path: Some(path.clone()),
            columns: columns.clone(),
            date_order: options.date_order,
            guesses: !options.no_guess,
        },
        people: options.people.get(place).or(options.people.first()).cloned(),
        people_columns: options.people_column.iter().cloned().collect(),
        ..Entry::default()
    };
    let setup = Setup {
        logs: options.logs.iter().enumerate().map(entry).collect(),
        gap: options.gap,
        least_messages: options.min_messages,
        keywords: Arc::new(options.keywords.open(&mut problems)?),
        shares: options.shares,
        states: options.states,
        seed: options.seed,
    };
    // A mistake in a small table should not cost a long read.
    let tables = setup.tables()?;
    let film_table = options.films.as_deref().map(FilmTable::read).transpose()?;
    let verdicts = options.judged.as_deref().map(checking::read_sheet).transpose()?;

    let studies = setup.studies(&words, &[], progress)?;
    let study = &studies[0];
    if let Some(absent) = options.by.iter().find(|name| study.people.grouping(name).is_none()) {
        let names: Vec<&String> =
            study.people.groupings.iter().map(|grouping| &grouping.name).collect();
        let advice = if names.is_empty() {
            "Give a table of people with that column".into()
        } else {
            format!("The choices are: {}", some_of(&names))
        };
        return Err(Error::new(format!("Nobody in the log has a value for “{absent}”. {advice}.")));
    }
    if options.gap == Gap::Fitted && !study.cut.is_fitted {
        problems.push(Problem::new(
            &study.name,
            "there are too few silences to fit a cut-off",
            "The paper's 9.1 h was used",
        ));
    }
    let (view, films) =
        (View { groupings: options.by, ..View::default() }, points::reference(film_table.as_ref()));
    let material = Material {
        studies: &studies,
        view: &view,
        tables: &tables,
        films: &films,
        film_table: film_table.as_ref(),
        seed: setup.seed,
    };
    let mut sheet = material.whole(false);
    if options.write_sample.is_some() || verdicts.is_some() {
        let checklist = Checklist::draw(study, &setup.logs[0].salt, setup.seed, progress)?;
        if let Some(verdicts) = verdicts {
            let strangers = verdicts
                .keys()
                .filter(|key| checklist.cases.iter().all(|case| case.key != **key))
                .count();
            let cause = format!(
                "{} not in the sample that these options draw",
                counted(strangers, "judged dialogue")
            );
            problems.extend((strangers > 0).then(|| {
                Problem::new(
                    "The judged sample",
                    cause,
                    "Left out. Use the options with which it was written",
                )
            }));
            let mut accuracy = report::accuracy(study, &checklist, &verdicts);
            sheet.values.append(&mut accuracy.values);
            sheet.report.append(accuracy.report);
        }
        if let Some(path) = &options.write_sample {
            if path.exists() {
                return Err(Error::new(
                    "the file exists, and may hold your answers. Choose another name.",
                )
                .in_file(path));
            }
            checklist.write_sheet(study, path, progress)?;
            let text = format!(
                "Wrote {} to {}. Fill in yes or no, and give it to --judged.",
                counted(checklist.cases.len(), "dialogue"),
                path.display()
            );
            sheet.report.push(Block::Sentence(text));
        }
    }
    let output = Output::new(options.format, &sheet.report, false, &sheet.values, problems);
    // The program is about to end, and the system frees a large log faster than it could itself.
    std::mem::forget(studies);
    output
}
