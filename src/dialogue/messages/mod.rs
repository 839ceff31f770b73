//! Message logs as dialogues. Each step keeps its result, so that a change repeats only what follows it:
//!
//! `formats` → `read` → [`Log`] → `cut` (the cut-off) → [`Study`] (with its `people`) → `report`
//!
//! A [`Log`] holds twelve bytes for each message and no text; [`texts`] fetches those on demand.

mod addressing;
pub mod checking;
pub mod columns;
pub mod cut;
mod date_order;
pub mod formats;
pub mod gap;
pub mod keywords;
mod lapses;
pub mod log;
pub mod people;
pub mod people_table;
pub mod places;
mod read;
pub mod regional;
pub mod report;
mod roster;
mod sample;
pub mod scoring;
mod setup;
pub mod shares;
mod spool;
pub mod study;
mod tables;
pub mod texts;
pub mod time;

pub use log::Log;
pub use setup::{Entry, Salt, Setup, Source};
pub use study::Study;
pub use tables::Tables;
