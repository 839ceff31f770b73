//! Published vectors, fetched when the user asks for them. Nothing else touches the network.

pub mod catalogue;
mod fetch;

pub use fetch::{Download, Expected};
