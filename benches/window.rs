//! Every workspace through the real window, without a display. Prints a JSON array with, for each
//! piece of work, the time to its result, its slowest frame, and the longest wait after Cancel.
//!
//! Usage: `cargo bench --bench window -- FOLDER [WORKSPACE...] [--cancels N]`, where `benches/inputs.py`
//! has made the folder.

mod driver;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use eframe::egui::{Key, Modifiers};
use serde::Serialize;

use self::driver::Window;

/// Shorter work has stopped by itself before Cancel could be late.
const WORTH_CANCELLING: Duration = Duration::from_millis(250);
/// How long work that takes minutes is watched.
const WATCHED: Duration = Duration::from_secs(3);

#[derive(Parser)]
struct Options {
    folder: PathBuf,
    /// All, if none is named.
    workspaces: Vec<Workspace>,
    /// Does all work again in a second window, and cancels each piece at so many random moments.
    #[arg(long, default_value_t = 0)]
    cancels: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Workspace {
    Concepts,
    Words,
    Associations,
    Scripts,
    Messages,
    Statements,
    Lessons,
}

#[derive(Default, Serialize)]
struct Timing {
    work: String,
    /// Until the page shows its result.
    result_ms: Option<f64>,
    /// Until the checks, twins and checksums that follow it are done, and the project is saved.
    complete_ms: Option<f64>,
    /// The processor time of the window's thread.
    slowest_frame_ms: f64,
    /// By the clock, so with any wait for a core.
    slowest_frame_wall_ms: f64,
    cancel_ms: Option<f64>,
}

struct Bench<'a> {
    window: Window,
    timings: &'a mut Vec<Timing>,
    /// Zero in the run that takes the times.
    cancels: u32,
}

fn ms(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e4).round() / 10.0
}

impl Bench<'_> {
    fn timing(&mut self, work: &str) -> &mut Timing {
        let place = self.timings.iter().position(|timing| timing.work == work);
        let place = place.unwrap_or_else(|| {
            self.timings.push(Timing { work: work.into(), ..Timing::default() });
            self.timings.len() - 1
        });
        &mut self.timings[place]
    }

    fn note_frames(&mut self, work: &str) {
        let [own, wall] = std::mem::take(&mut self.window.slowest_frame).map(ms);
        let timing = self.timing(work);
        timing.slowest_frame_ms = timing.slowest_frame_ms.max(own);
        timing.slowest_frame_wall_ms = timing.slowest_frame_wall_ms.max(wall);
    }

    fn cancel_after(&mut self, work: &str, wait: Duration) -> bool {
        let Some(late) = self.window.cancel_after(wait) else { return false };
        let longest = &mut self.timing(work).cancel_ms;
        *longest = Some(longest.unwrap_or(0.0).max(ms(late)));
        true
    }

    /// The time runs from the last thing that `act` does.
    fn step(&mut self, work: &str, act: impl FnOnce(&mut Window)) {
        act(&mut self.window);
        self.finish(work, |_| {});
    }

    /// The same for opening or exporting, which a user who cancels it must ask for again.
    fn repeatable(&mut self, work: &str, act: impl Fn(&mut Window)) {
        act(&mut self.window);
        self.finish(work, act);
    }

    fn finish(&mut self, work: &str, ask_again: impl Fn(&mut Window)) {
        let whole = Duration::from_secs_f64(self.timing(work).complete_ms.unwrap_or(0.0) / 1e3);
        for trial in (0..self.cancels).filter(|_| whole > WORTH_CANCELLING) {
            let share = (f64::from(trial) + rand::random::<f64>()) / f64::from(self.cancels);
            if !self.cancel_after(work, whole.mul_f64(share)) {
                break;
            }
            if !self.window.start_again() {
                ask_again(&mut self.window);
            }
        }
        let [result, complete] = self.window.settle().map(ms);
        if self.cancels == 0 {
            let timing = self.timing(work);
            (timing.result_ms, timing.complete_ms) = (Some(result), Some(complete));
        }
        self.note_frames(work);
    }

    /// For work that is too long to wait for.
    fn watch(&mut self, work: &str, act: impl Fn(&mut Window)) {
        for trial in 1..=self.cancels.max(1) {
            act(&mut self.window);
            self.cancel_after(work, WATCHED * trial);
        }
        self.window.settle();
        self.note_frames(work);
    }

    fn open(&mut self, work: &str, files: &[&str]) {
        self.repeatable(work, |window| window.drop_files(files));
    }

    fn turn(&mut self, work: &str, route: &[&str]) {
        self.step(work, |window| window.follow(route));
    }

    /// Turns to a page, and goes through it.
    fn page(&mut self, work: &str, route: &[&str]) {
        self.turn(work, route);
        if self.cancels == 0 {
            self.window.browse(route);
            self.note_frames(work);
        }
    }

    fn undo(&mut self, work: &str) {
        self.turn(work, &["Undo "]);
    }

    fn export(&mut self, work: &str, route: &[&str], extension: &str) {
        self.repeatable(work, |window| {
            window.follow(route);
            window.save_as(extension);
        });
    }

    fn present(&mut self, work: &str) {
        for key in [Key::F5, Key::PageDown, Key::Escape] {
            self.window.press(Modifiers::NONE, key);
            self.window.settle();
        }
        self.note_frames(work);
    }

    fn concepts(&mut self) {
        self.open("Concepts: open the targets", &["targets.csv"]);
        self.step("Concepts: add a word", |window| window.enter("Add a word", "zir"));
        self.undo("Concepts: undo");
        for view in ["Result", "Robustness", "More groups", "Debiasing", "Build lists"] {
            self.page(&format!("Concepts: {view}"), &["Concepts", &format!("View: {view}")]);
        }
        self.page("Concepts: Measures", &["Concepts", "View: Measures", "targets: d"]);
        self.page("Concepts: Grid", &["Concepts", "View: Grid"]);
        self.window.follow(&["View: Raters"]);
        self.open("Concepts: open ratings", &["ratings.csv"]);
        self.page("Concepts: Raters", &["Concepts", "View: Raters"]);
        self.turn("Concepts: back to the result", &["View: Result"]);
        self.present("Concepts: present");
        self.export("Export: a figure", &["Export the figure “Word by word"], "pdf");
        self.export("Export: a table", &["Export the table “All target words"], "docx");
        self.export("Export: a page", &["Export this result", "This page as"], "docx");
        self.export("Export: the report", &["Export this result", "The whole project"], "html");
        for (tool, lists) in [("Map", "List to map"), ("Heat map", "List down")] {
            self.turn(&format!("Words: {tool}"), &["Words", tool, lists, "targets"]);
            self.page(&format!("Words: {tool}, again"), &["Words", tool]);
        }
        self.step("Compare: two analyses", |window| {
            window.follow(&["Analysis: ", "Duplicate", "Close", "Compare"]);
        });
        self.export("Review: share", &["Project", "Share for review"], "slantreview");
        self.repeatable("Review: open", Window::drop_the_export);
        self.step("Review: add a word", |window| window.enter("Add your own words", "xe"));
        self.page("Review: the author's numbers", &["Review", "The author's numbers"]);
    }

    fn words(&mut self) {
        self.open("Vectors: open", &["vectors.vec"]);
        self.turn("Words: the first search", &["Words"]);
        self.step("Words: look up", |window| window.enter("Word or phrase", "engineer"));
        for tool in ["Look up", "Most slanted", "Two sets", "Analogies"] {
            self.turn(&format!("Words: {tool}"), &["Words", tool]);
        }
        self.page("Words: a word's page", &["Words", "Look up"]);
        self.turn("Vectors: build lists", &["Concepts", "View: Build lists"]);
        self.watch("Vectors: debias", |window| {
            window.follow(&["View: Debiasing"]);
            window.start_again();
        });
    }

    fn associations(&mut self) {
        self.open("Associations: open", &["associations.csv"]);
        self.turn("Associations: all ages", &["All"]);
        self.undo("Associations: undo");
        for page in ["Groups", "Checks", "Cues"] {
            self.page(&format!("Associations: {page}"), &["Associations", &format!("{page}: ")]);
        }
        let route = ["Groups: ", "Export this result", "Tidy data"];
        self.export("Associations: export the data", &route, "csv");
    }

    fn scripts(&mut self) {
        self.open("Scripts: open", &["scripts"]);
        self.page("Scripts: the map", &["All films: "]);
        self.present("Scripts: present");
        self.export("Scripts: export the data", &["Export this result", "Tidy data"], "xlsx");
        self.turn("Scripts: the input files", &["Project", "Input files", "Done"]);
        self.page("Scripts: one film", &["All films: ", "Script "]);
        self.turn("Scripts: correct a gender", &["Character ", "unknown"]);
        self.undo("Scripts: undo");
        self.page("Scripts: its lines", &["Its lines: "]);
        self.turn("Scripts: take all out", &["Take all scripts out"]);
    }

    fn messages(&mut self) {
        let log = if self.window.inputs.join("log").exists() { "log" } else { "log.csv" };
        self.open("Messages: open", &[log, "people.csv"]);
        self.step("Messages: move the cut-off", |window| window.enter("Cut-off", "2 h"));
        for page in ["Scores", "Silences", "Groups", "States", "Films", "Network", "Check"] {
            self.page(&format!("Messages: {page}"), &[&format!("{page}: ")]);
        }
        self.turn("Messages: list the people", &["Scores: ", "People"]);
        self.turn("Messages: a person", &["Person "]);
        self.turn("Messages: correct a gender", &["unknown"]);
        self.export("Messages: export the data", &["Export this result", "Tidy data"], "csv");
        self.turn("Messages: close", &["Logs", "Take out "]);
    }

    fn statements(&mut self) {
        self.turn("Statements: ready the model", &["Statements"]);
        let file = csv::Reader::from_path(self.window.inputs.join("statements.csv")).unwrap();
        let all: Vec<String> = file.into_records().map(|row| row.unwrap()[0].into()).collect();
        let pasted = all[..all.len() / 50].join("\n");
        self.step("Statements: paste a text", |window| window.type_into("Text to score", &pasted));
        self.page("Statements: Type", &["Type: "]);
        self.open("Statements: open", &["statements.csv"]);
        for page in ["File", "Accuracy", "Kinds", "Label"] {
            self.page(&format!("Statements: {page}"), &[&format!("{page}: ")]);
        }
        self.turn("Statements: give a label", &["Answer: Sexist"]);
        self.export("Statements: export", &["File: ", "Export all results"], "xlsx");
        self.turn("Training: the page", &["Train: "]);
        self.watch("Training: three models", |window| window.follow(&["Train and test 3"]));
        self.window.follow(&["V1b", "V4b"]);
        self.turn("Training: one model", &["Train and test 1"]);
    }

    fn lessons(&mut self) {
        self.turn("Lessons: the shelf", &["Lessons"]);
        self.export("Lessons: a handout", &["Handout for"], "docx");
        self.turn("Lessons: start", &["Start “"]);
        self.present("Lessons: present");
    }
}

fn main() {
    let Options { folder, workspaces, cancels, .. } = Options::parse();
    let mut timings = Vec::new();
    for workspace in Workspace::value_variants() {
        if !workspaces.is_empty() && !workspaces.contains(workspace) {
            continue;
        }
        for cancels in std::collections::BTreeSet::from([0, cancels]) {
            let mut bench = Bench { window: Window::open(&folder), timings: &mut timings, cancels };
            bench.step("Start", |_| {});
            match workspace {
                Workspace::Concepts => bench.concepts(),
                Workspace::Words => bench.words(),
                Workspace::Associations => bench.associations(),
                Workspace::Scripts => bench.scripts(),
                Workspace::Messages => bench.messages(),
                Workspace::Statements => bench.statements(),
                Workspace::Lessons => bench.lessons(),
            }
        }
    }
    println!("{}", serde_json::to_string(&timings).unwrap());
}
