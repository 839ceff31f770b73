//! One test program, so that the library is linked once.

mod associations;
mod bad_input;
mod building;
mod cache;
mod claims;
mod command_line;
mod concepts;
mod downloads;
mod exports;
mod installing;
mod layers;
mod lessons;
mod lists;
#[cfg(target_os = "linux")]
mod manual;
mod message_files;
mod message_scores;
mod pages;
mod project;
mod review;
mod saved_files;
mod script_files;
mod script_scores;
mod slips;
mod statements;
mod statistics;
mod support;
mod vector_files;
#[cfg(feature = "gui")]
mod window;
mod words;
