//! The command line. Options are parsed here, and resolved in each command's module.

mod associations;
mod classify;
mod completions;
mod concepts;
mod lessons;
mod messages;
mod notices;
mod options;
mod output;
mod project;
mod review;
mod run;
mod scripts;
mod similarity;
mod train;
mod vectors;
mod word;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::options::{
    Environment, Format, GroupOptions, ReferenceOptions, VectorOptions, open_list,
};
use self::output::Output;
use crate::dialogue::scripts::formats::PDF;
use crate::project::{Folders, Settings};
use crate::table::WORKBOOK;
use crate::{Error, isolation};

/// Measure gender slant in language. With no command, opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Vectors, word lists, scripts, tables or a project to open in the window
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Test whether target words are closer to one group's words than to another's
    Similarity(similarity::Options),
    #[command(flatten)]
    Concepts(Box<concepts::Command>),
    /// Look up a word or phrase: its rank, neighbours and lean
    Word(word::Options),
    /// Test whose word associations the vectors resemble
    Associations(Box<associations::Options>),
    /// Score film scripts and plays by the Bechdel test
    Scripts(scripts::Options),
    /// Score logs of messages by the Bechdel test of social media
    Messages(Box<messages::Options>),
    /// Score statements that may be sexist
    Classify(Box<classify::Options>),
    /// Train and compare the nine statement models of Grosz and Conde-Cespedes
    Train(Box<train::Options>),
    /// Run every analysis of a project, and write its report and data
    Run(run::Options),
    /// Check a project's files, and compare its analyses
    #[command(subcommand)]
    Project(project::Command),
    /// Make a review file, and check one
    #[command(subcommand)]
    Review(review::Command),
    /// List the lessons, run one through, or write its handout
    Lessons(lessons::Options),
    /// Inspect, cut down and download vector files
    #[command(subcommand)]
    Vectors(vectors::Command),
    /// Print a script that lets your shell complete these commands
    Completions(completions::Options),
    /// Print the sources and licences of what is built in
    Notices(Format),
}

pub fn main() -> ExitCode {
    if let Some(status) = PDF.serve().or_else(|| WORKBOOK.serve()) {
        return status;
    }
    std::env::current_exe().map(isolation::use_program).ok();
    let cli = Cli::parse();
    let Some(command) = cli.command else { return open_window(cli.files) };
    let folders = Folders::of_platform();
    let environment = Environment { settings: Settings::load(&folders), folders };
    output::run(move |progress| match command {
        Command::Similarity(options) => similarity::run(&options, &environment, progress),
        Command::Concepts(command) => concepts::run(&command, &environment, progress),
        Command::Word(options) => word::run(&options, &environment, progress),
        Command::Associations(options) => associations::run(*options, &environment, progress),
        Command::Scripts(options) => scripts::run(&options, progress),
        Command::Messages(options) => messages::run(*options, progress),
        Command::Classify(options) => classify::run(*options, &environment, progress),
        Command::Train(options) => train::run(*options, &environment, progress),
        Command::Run(options) => run::run(options, &environment, progress),
        Command::Project(command) => project::run(&command, &environment, progress),
        Command::Review(command) => review::run(&command, &environment, progress),
        Command::Lessons(options) => lessons::run(&options, progress),
        Command::Vectors(command) => vectors::run(&command, &environment, progress),
        Command::Completions(options) => Ok(completions::run(&options)),
        Command::Notices(format) => notices::run(format),
    })
}

fn open_window(files: Vec<PathBuf>) -> ExitCode {
    // A mistyped command arrives here as a file.
    if let Some(absent) = files.iter().find(|path| !path.exists()) {
        let usage = format!("“{}” is neither a command nor a file", absent.display());
        let is_like_a_command = absent.extension().is_none() && absent.components().count() == 1;
        if is_like_a_command {
            <Cli as clap::CommandFactory>::command()
                .error(clap::error::ErrorKind::InvalidSubcommand, usage)
                .exit();
        }
    }
    #[cfg(feature = "gui")]
    let outcome = crate::app::run(files);
    #[cfg(not(feature = "gui"))]
    let outcome =
        Err(Error::new("This build has no window. Run “slantscope --help” for its commands."));
    outcome.map_or_else(|error: Error| output::fail(&error), |()| ExitCode::SUCCESS)
}
