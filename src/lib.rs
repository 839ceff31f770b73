//! Slantscope measures gender slant in language. `docs/architecture.md` is the map of this crate.

#[cfg(feature = "gui")]
pub mod app;
pub mod associations;
pub mod cli;
pub mod concepts;
pub mod dialogue;
pub mod downloads;
mod error;
pub mod files;
pub mod gender;
pub mod isolation;
pub mod jobs;
pub mod lessons;
pub mod lists;
pub mod notices;
pub mod project;
pub mod publication;
pub mod report;
pub mod review;
pub mod statements;
pub mod stats;
pub mod table;
pub mod text;
pub mod vectors;
pub mod words;

pub use error::{Error, InFile, Problem, Result};
