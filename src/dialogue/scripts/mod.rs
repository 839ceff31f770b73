//! Film scripts and plays.
//!
//! ```text
//! file -> formats -> script -> mentions -> cast (+ clues) -> film -> three steps -> report
//! ```

pub mod cast;
pub mod cast_table;
mod clues;
pub mod collection;
pub mod corrections;
mod cue;
pub mod evidence;
pub mod film;
pub mod film_table;
pub mod formats;
pub mod library;
mod mentions;
mod model;
pub mod reference_films;
pub mod report;
pub mod script;
pub mod three_steps;
