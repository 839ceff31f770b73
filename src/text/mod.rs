//! Running text: its words, its sentences and its language.

pub mod decency;
pub mod language;
mod marks;
mod naming;
mod sentences;
mod spelling;
mod words;
pub mod xml;

pub(crate) use marks::Marks;
pub use naming::free_name;
pub use sentences::sentences;
pub use spelling::{folded, regular};
pub use words::{Case, Key, Word, is_before_a_noun, words};
