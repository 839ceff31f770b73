//! Slantscope's side of the timings inside a running program, in milliseconds, as JSON.
//! `benches/compare.py` runs this beside the peers.
//!
//! Usage: `cargo bench --bench engine -- VECTORS TARGETS LONG_LIST QUERIES`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::json;
use slantscope::app::App;
use slantscope::jobs::Progress;
use slantscope::project::Folders;
use slantscope::vectors::cache::Cache;
use slantscope::vectors::{Source, Vectors};

fn time_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(times: &[f64]) -> f64 {
    slantscope::stats::Spread::of(times).map_or(f64::NAN, |spread| spread.median)
}

struct Window {
    harness: Harness<'static, App>,
    frames_ms: Vec<f64>,
    _home: tempfile::TempDir,
}

impl Window {
    fn open(files: &[&Path]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let files = files.iter().map(PathBuf::from).collect();
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_accessibility_check(false);
        let harness = builder.build_eframe(|creation| {
            App::new(&creation.egui_ctx, Folders::under(home.path()), files)
        });
        Self { harness, frames_ms: Vec::new(), _home: home }
    }

    /// One frame, down to the triangles that the graphics card would get.
    fn draw(&mut self) {
        let harness = &mut self.harness;
        self.frames_ms.push(time_ms(|| {
            harness.step();
            std::hint::black_box(harness.ctx.tessellate(harness.output().shapes.clone(), 1.0));
        }));
    }

    fn settle(&mut self) {
        for _ in 0..5 {
            self.draw();
            while self.harness.state().is_busy() {
                std::thread::sleep(Duration::from_millis(10));
                self.draw();
            }
        }
    }

    /// From pressing Enter on a typed word to the frame that shows the model with one more item.
    fn edit_ms(&mut self, word: &str) -> f64 {
        let formula =
            |window: &Self| window.harness.get_by_label_contains("fitted by REML").value();
        self.harness.get_by_role_and_label(Role::TextInput, "Add a word").focus();
        self.harness.event(Event::Text(word.into()));
        self.settle();
        let before = formula(self);
        self.harness.input_mut().events.push(Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        time_ms(|| {
            while formula(self) == before {
                self.draw();
            }
        })
    }
}

/// The median edit and the median frame.
fn edits_ms(list: &Path) -> [f64; 2] {
    let mut window = Window::open(&[list]);
    window.settle();
    let words =
        "nonbinary genderqueer agender androgyne themself zir hir xe genderless intersex androgyny"
            .split(' ');
    let edits: Vec<f64> = words.map(|word| window.edit_ms(word)).collect();
    [median(&edits), median(&window.frames_ms)]
}

/// From a change of the age range to the frame with the new means, in a survey of SWOW's size.
fn ages_ms() -> f64 {
    let survey = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    let words: Vec<&str> = "river bread winter doctor music garden money school night train letter"
        .split(' ')
        .collect();
    let rows = (0..83_864 * 15_usize).map(|row| {
        let (person, word) = (row / 15, |step: usize| words[(row * step + row / 7) % words.len()]);
        format!(
            "{person},{},{},{},{},{},{}\n",
            16 + person % 61,
            ["Fe", "Ma"][person % 2],
            word(1),
            word(2),
            word(3),
            word(5)
        )
    });
    std::fs::write(
        &survey,
        "participantID,age,gender,cue,R1,R2,R3\n".to_owned() + &rows.collect::<String>(),
    )
    .unwrap();
    let mut window = Window::open(&[survey.path()]);
    let basis = |window: &Window| {
        window.harness.get_by_label_contains("Vectors: Built-in GloVe subset.").value()
    };
    let changes = ["All", "Between the quartiles"].into_iter().cycle().take(10).map(|ages| {
        window.settle();
        let before = basis(&window);
        window.harness.get_by_label(ages).click_accesskit();
        let started = Instant::now();
        while basis(&window) == before {
            assert!(started.elapsed() < Duration::from_secs(10), "the ages did not change");
            window.draw();
        }
        started.elapsed().as_secs_f64() * 1e3
    });
    median(&changes.collect::<Vec<f64>>())
}

fn main() {
    let arguments: Vec<PathBuf> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .map(PathBuf::from)
        .collect();
    let [vector_file, targets, long_list, queries] = arguments.as_slice() else {
        return eprintln!("Run benches/compare.py, which makes the inputs.");
    };
    let mut loading = Window::open(&[vector_file]);
    loading.settle();

    let progress = Progress::default();
    let vectors = Vectors::open(&Source::file(vector_file), &Cache::default(), &progress).unwrap();
    vectors.prepare_search(&progress).unwrap();
    let (mut searches, mut answers) = (Vec::new(), Vec::new());
    for word in std::fs::read_to_string(queries).unwrap().lines() {
        searches.push(time_ms(|| {
            let unit = vectors.look_up(word).unwrap().unwrap().unit;
            let matches = vectors.best_matches(&unit, 0..vectors.rows(), 11, &progress).unwrap();
            answers.push(
                matches[1..].iter().map(|found| vectors.word(found.row)).collect::<Vec<&str>>(),
            );
        }));
    }
    let ([edit, _], [long_edit, long_frame]) = (edits_ms(targets), edits_ms(long_list));
    let slowest_frame = loading.frames_ms.iter().copied().fold(0.0, f64::max);
    let timings = json!({
        "edit": edit,
        "ages": ages_ms(),
        "long_edit": long_edit,
        "long_frame": long_frame,
        "slowest_frame_while_loading": slowest_frame,
        "search": median(&searches),
        "answers": answers,
    });
    println!("{timings}");
}
