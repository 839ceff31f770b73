//! Tests of the whole module, on a toy language in which “zib” makes a statement sexist.

mod evaluating;
mod references;
mod saving;
mod scoring;
mod training;

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::Result;
use crate::jobs::Progress;
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};

const FILLERS: [&str; 16] = [
    "desk", "lamp", "memo", "plan", "team", "room", "chart", "phone", "clock", "paper", "shelf",
    "train", "lunch", "badge", "floor", "brief",
];

/// Vectors with the folder that holds their file.
struct Toy(Vectors, #[expect(dead_code)] tempfile::TempDir);

impl Toy {
    fn new() -> Self {
        Self::named("toy.txt", 0)
    }

    fn named(name: &str, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let mut text = "zib 4 4 -4 0\n".to_owned();
        for word in FILLERS.into_iter().chain(["'s"]) {
            let [a, b, c, d]: [f32; 4] = std::array::from_fn(|_| random.random_range(-0.5..0.5));
            writeln!(text, "{word} {a} {b} {c} {d}").unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        let vectors = Vectors::open(&Source::file(path), &Cache::default(), &Progress::default());
        Self(vectors.unwrap(), folder)
    }

    fn embeddings(&self) -> Embeddings<'_> {
        Embeddings { glove: &self.0, gn_glove: None }
    }

    fn train(&self, version: Version, examples: &[Example], settings: &Settings) -> Result<Model> {
        Model::train(
            version,
            examples,
            self.embeddings(),
            settings,
            &Curves::default(),
            &Progress::default(),
        )
    }

    fn model(&self, version: Version) -> Model {
        self.train(version, &examples(20), &epochs(2)).unwrap()
    }

    fn evaluate(
        &self,
        versions: &[Version],
        examples: &[Example],
        settings: &Settings,
    ) -> Result<Evaluation> {
        evaluate(
            versions,
            examples,
            self.embeddings(),
            settings,
            &Curves::default(),
            &Progress::default(),
        )
    }

    fn score(&self, model: &Model, text: &str) -> Option<f32> {
        model.scores(&[text], &self.0, &Progress::default()).unwrap()[0]
    }
}

fn example(text: &str, is_sexist: bool) -> Example {
    Example { text: text.into(), is_sexist, group: None }
}

/// Every second one is sexist.
fn examples(count: usize) -> Vec<Example> {
    let mut random = Random::seed_from_u64(0);
    let draw = |index: usize| {
        let mut words: Vec<&str> = FILLERS.sample(&mut random, 3 + index % 3).copied().collect();
        let is_sexist = index.is_multiple_of(2);
        if is_sexist {
            words[index % 3] = "zib";
        }
        example(&words.join(" "), is_sexist)
    };
    (0..count).map(draw).collect()
}

fn epochs(epochs: usize) -> Settings {
    Settings { epochs: Some(epochs), ..Settings::default() }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(cause), "{message}");
}
