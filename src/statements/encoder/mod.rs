//! The default classifier: a small fine-tuned encoder with a head for each [`Setting`].
//!
//! `docs/model-card.md` describes it, and `training/statements` makes it.

mod asset;
mod attention;
mod heads;
mod highlights;
mod lanes;
mod lexicon;
mod linear;
mod network;
mod product;
#[cfg(test)]
mod tests;
mod tokenizer;
mod windows;

use std::sync::LazyLock;

use md5::{Digest, Md5};
use rayon::prelude::*;

use self::asset::Arrays;
use self::heads::{Encoded, Heads};
pub use self::heads::{Kind, Reading, Setting};
use self::lexicon::Lexicon;
use self::network::Network;
use self::tokenizer::Tokenizer;
use self::windows::windows;
use crate::Result;
use crate::jobs::Progress;

const TEXTS_IN_TASK: usize = 16;
/// Enough to repay fetching the weights, and few enough for the states to stay in the cache.
const TOKENS_IN_BATCH: usize = 160;

pub struct Classifier {
    tokenizer: Tokenizer,
    network: Network,
    heads: Heads,
    lexicon: Lexicon,
    /// The sorted fingerprints of the training statements.
    trained_on: &'static [u64],
}

impl Classifier {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Classifier> = LazyLock::new(|| {
            let mut arrays = Arrays::built_in();
            let vocabulary = str::from_utf8(arrays.take()).expect("the vocabulary is UTF-8");
            let classifier = Classifier {
                tokenizer: Tokenizer::new(vocabulary),
                network: Network::load(&mut arrays),
                heads: Heads::load(&mut arrays),
                lexicon: Lexicon::load(&mut arrays),
                trained_on: arrays.take(),
            };
            assert!(arrays.is_empty(), "the model file has another format");
            classifier
        });
        &BUILT_IN
    }

    /// One reading for each text, which depends on that text alone. Advances `progress` by one
    /// step for each.
    pub fn read(&self, texts: &[&str], progress: &Progress) -> Result<Vec<Reading>> {
        let tasks = texts.par_chunks(TEXTS_IN_TASK).map(|texts| {
            let (mut all, mut spans) = (Vec::new(), Vec::new());
            for text in texts {
                let (pieces, start) = (self.tokenizer.pieces(text), all.len());
                for window in windows(pieces.len()) {
                    all.push(pieces[window].iter().map(|piece| piece.id).collect());
                }
                spans.push(start..all.len());
            }
            let encoded = self.encode(&all, progress)?;
            progress.advance(texts.len() as u64)?;
            Ok(spans.into_iter().map(|span| self.heads.read(&encoded[span])).collect())
        });
        Ok(tasks.collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten().collect())
    }

    /// Case, accents, spaces and punctuation are ignored.
    pub fn was_trained_on(&self, text: &str) -> bool {
        let mut letters = String::new();
        tokenizer::fold(text, |_, letter| {
            letters.extend(letter.is_alphanumeric().then_some(letter))
        });
        let fingerprint: u64 = bytemuck::pod_read_unaligned(&Md5::digest(&letters)[..8]);
        self.trained_on.binary_search(&fingerprint).is_ok()
    }

    fn encode(&self, windows: &[Vec<u16>], progress: &Progress) -> Result<Vec<Encoded>> {
        let (mut batches, mut start, mut tokens) = (Vec::new(), 0, 0);
        for (index, window) in windows.iter().enumerate() {
            tokens += window.len() + 2;
            if tokens >= TOKENS_IN_BATCH || index + 1 == windows.len() {
                batches.push(&windows[start..=index]);
                (start, tokens) = (index + 1, 0);
            }
        }
        let encoded = batches.into_par_iter().map(|batch| {
            progress.check()?;
            let encoded =
                self.network.encode(batch).into_iter().zip(batch).map(|(features, ids)| Encoded {
                    features,
                    lexical_logit: self.lexicon.logit(ids),
                });
            Ok(encoded.collect())
        });
        Ok(encoded.collect::<Result<Vec<Vec<_>>>>()?.concat())
    }
}
