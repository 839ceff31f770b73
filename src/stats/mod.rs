//! Statistics on plain numbers. Nothing here knows of words.

mod components;
mod describe;
mod estimate;
pub mod paired;

pub use components::principal_plane;
pub use describe::{Spread, mean, standard_deviation};
pub use estimate::Estimate;
