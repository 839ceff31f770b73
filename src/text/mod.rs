//! Running text: its words and its language.

pub mod language;
mod words;

pub use words::{Case, Key, Word, words};
