//! A trained model, and its training.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::classifier::Classifier;
use super::corpus::{Corpus, PASSAGE_WORDS};
use super::curves::Fit;
use super::fingerprint::Fingerprint;
use super::inputs::{self, absent_class, class_name};
use super::lexicon::{self, Lexicon, RANDOM_DIMS};
use super::monitor::Monitor;
use super::{
    Curves, Embedding, Embeddings, Example, Settings, Stream, Version, on_own_threads, text,
};
use crate::jobs::Progress;
use crate::report::wording::{count, counted, decimal};
use crate::vectors::Vectors;
use crate::{Error, Problem, Result};

/// A few unknown words, such as names, are normal. A larger share is worth a word to the user.
const USUAL_UNKNOWN_SHARE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(super) version: Version,
    pub(super) lexicon: Lexicon,
    pub(super) classifier: Classifier,
    /// The share of sexist statements in training: the best guess where there is no word to go by.
    pub(super) base_rate: f32,
    settings: Settings,
    statements: usize,
    statement_hashes: BTreeSet<u64>,
    problems: Vec<Problem>,
}

/// One fit that is yet to be made.
pub(super) struct Plan<'a> {
    pub fit: Fit,
    pub vectors: &'a Vectors,
    pub settings: &'a Settings,
}

impl Model {
    /// Fits `version` to all of `examples`.
    pub fn train(
        version: Version,
        examples: &[Example],
        embeddings: Embeddings,
        settings: &Settings,
        curves: &Curves,
        progress: &Progress,
    ) -> Result<Self> {
        inputs::check(examples, settings)?;
        let plan =
            Plan { fit: Fit { version, split: None }, vectors: embeddings.of(version)?, settings };
        progress.begin("Training", plan.work());
        on_own_threads(|| plan.train(&examples.iter().collect::<Vec<_>>(), curves, progress))
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many statements it was given.
    pub fn statements(&self) -> usize {
        self.statements
    }

    /// What training left out.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Fails, naming the right vectors, unless the model can score with these.
    pub fn check_vectors(&self, vectors: &Vectors) -> Result<()> {
        self.lexicon.fingerprint().map_or(Ok(()), |fingerprint| fingerprint.check(vectors))
    }

    /// Case, spaces and punctuation are ignored.
    pub fn was_trained_on(&self, text: &str) -> bool {
        self.statement_hashes.contains(&text::hash(text))
    }
}

impl Plan<'_> {
    fn learns_words(&self) -> bool {
        self.fit.version.embedding() == Embedding::Random
    }

    /// The steps of progress that it stands for.
    pub fn work(&self) -> u64 {
        let dims = if self.learns_words() { RANDOM_DIMS } else { self.vectors.dims() };
        self.fit.version.method(self.settings.epochs).work(dims)
    }

    pub fn train(
        &self,
        examples: &[&Example],
        curves: &Curves,
        progress: &Progress,
    ) -> Result<Model> {
        let Fit { version, split } = self.fit;
        let mut random = Stream::Fit(split).seeded(self.settings.seed);
        let texts: Vec<&str> = examples.iter().map(|example| example.text.as_str()).collect();
        let mut corpus = lexicon::training_corpus(
            version.embedding(),
            &texts,
            self.vectors,
            &mut random,
            progress,
        )?;
        let labels = labels(&corpus, examples, self.vectors)?;
        let classifier = Classifier::fit(
            version.method(self.settings.epochs),
            &mut corpus,
            self.learns_words(),
            &labels,
            &mut random,
            &Monitor::new(progress, self.work(), curves, self.fit),
        )?;
        let read =
            corpus.passages.chunk_by(|a, b| a.text == b.text).map(|parts| texts[parts[0].text]);
        Ok(Model {
            version,
            lexicon: if self.learns_words() {
                Lexicon::learnt(&corpus)
            } else {
                Lexicon::Frozen(Fingerprint::of(self.vectors)?)
            },
            classifier,
            base_rate: labels.iter().filter(|&&label| label).count() as f32 / labels.len() as f32,
            settings: self.settings.clone(),
            statements: examples.len(),
            statement_hashes: read
                .map(|text| progress.check().map(|()| text::hash(text)))
                .collect::<Result<_>>()?,
            problems: problems(&corpus, examples.len(), self.vectors),
        })
    }
}

/// The label of each passage. Fails unless both classes have a known word.
pub(super) fn labels(
    corpus: &Corpus,
    examples: &[&Example],
    vectors: &Vectors,
) -> Result<Vec<bool>> {
    let labels: Vec<bool> =
        corpus.passages.iter().map(|passage| examples[passage.text].is_sexist).collect();
    let Some(class) = absent_class(labels.iter().copied()) else { return Ok(labels) };
    let which =
        if labels.is_empty() { String::new() } else { format!(" labelled {}", class_name(class)) };
    Err(Error::new(if corpus.unknown_words == 0 {
        format!("The statements{which} hold no words. Check that the right column was read.")
    } else {
        format!(
            "The statements{which} hold no word that the vectors “{}” know. Check that both are in \
             the same language.",
            vectors.name()
        )
    }))
}

/// What the corpus of so many `statements` lacks or divides.
pub(super) fn problems(corpus: &Corpus, statements: usize, vectors: &Vectors) -> Vec<Problem> {
    let texts = corpus.passages.chunk_by(|a, b| a.text == b.text);
    let unread = statements - texts.clone().count();
    let long = texts.filter(|passages| passages.len() > 1).count();
    let unknown_share = corpus.unknown_words as f64 / corpus.words as f64;
    let mut problems = Vec::new();
    let mut add = |applies: bool, source: &str, cause: String, action: &str| {
        problems.extend(applies.then(|| Problem::new(source, cause, action)));
    };
    add(
        unread > 0,
        "Statements",
        format!("no known word in {}", counted(unread, "statement")),
        "Such statements are left out of training, and count as not flagged in a test",
    );
    add(
        long > 0,
        "Statements",
        format!("more than {PASSAGE_WORDS} words in {}", counted(long, "statement")),
        "Such statements are learnt in passages, each with the statement's label",
    );
    add(
        unknown_share > USUAL_UNKNOWN_SHARE,
        vectors.name(),
        format!(
            "no vector for {} of the statements' {} ({}%)",
            count(corpus.unknown_words),
            counted(corpus.words, "word"),
            decimal(100.0 * unknown_share, 0)
        ),
        "Those words were skipped",
    );
    problems
}
