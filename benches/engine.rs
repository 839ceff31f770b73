//! Slantscope's side of the timings inside a running program, in milliseconds, as JSON.
//! `benches/peers/vectors.py` runs this beside the peers.
//!
//! Usage: `cargo bench --bench engine -- VECTORS TARGETS QUERIES`

#[expect(dead_code, reason = "the benchmark of the window uses the rest")]
mod driver;

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;
use slantscope::jobs::Progress;
use slantscope::vectors::cache::Cache;
use slantscope::vectors::{Source, Vectors};

use self::driver::Window;

fn median_ms(times: impl Iterator<Item = Duration>) -> f64 {
    let times: Vec<f64> = times.map(|time| time.as_secs_f64() * 1e3).collect();
    slantscope::stats::Spread::of(&times).map_or(f64::NAN, |spread| spread.median)
}

/// From pressing Enter on a typed word to the frame that shows the model with one more item.
fn edit_ms(targets: &str) -> f64 {
    let mut window = Window::open(Path::new(""));
    window.drop_files(&[targets]);
    let words =
        "nonbinary genderqueer agender androgyne themself zir hir xe genderless intersex androgyny";
    median_ms(words.split(' ').map(|word| {
        window.enter("Add a word", word);
        window.until_changed("fitted by REML")
    }))
}

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [vector_file, targets, queries] = arguments.as_slice() else {
        return eprintln!("Run benches/run.py, which makes the inputs.");
    };
    let progress = Progress::default();
    let vectors = Vectors::open(&Source::file(vector_file), &Cache::default(), &progress).unwrap();
    vectors.prepare_search(&progress).unwrap();
    let mut answers: Vec<Vec<&str>> = Vec::new();
    let search = median_ms(std::fs::read_to_string(queries).unwrap().lines().map(|word| {
        let started = Instant::now();
        let unit = vectors.look_up(word).unwrap().unwrap().unit;
        let matches = vectors.best_matches(&unit, 0..vectors.rows(), 11, &progress).unwrap();
        answers.push(matches[1..].iter().map(|found| vectors.word(found.row)).collect());
        started.elapsed()
    }));
    println!("{}", json!({"edit": edit_ms(targets), "search": search, "answers": answers}));
}
