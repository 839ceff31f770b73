//! The Dialogue workspace.

mod references;
mod scripts;

pub use scripts::ScriptsView as DialogueView;
