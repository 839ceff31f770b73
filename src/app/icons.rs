//! Glyphs of the Phosphor icon font.

pub const CONCEPTS: &str = "\u{e750}";
pub const WORDS: &str = "\u{e6ee}";
pub const ASSOCIATIONS: &str = "\u{eb58}";
pub const DIALOGUE: &str = "\u{e17e}";
pub const LINES: &str = "\u{e484}";
pub const REMOVE: &str = "\u{e4a6}";
pub const TABLE: &str = "\u{e476}";
pub const OPEN: &str = "\u{e256}";
pub const UNDO: &str = "\u{e08a}";
pub const REDO: &str = "\u{e08c}";
pub const SETTINGS: &str = "\u{e272}";
pub const DOWNLOAD: &str = "\u{e20c}";
pub const ADD: &str = "\u{e3d4}";
pub const CLOSE: &str = "\u{e4f6}";
pub const DONE: &str = "\u{e182}";
pub const MORE: &str = "\u{e1fe}";
pub const SEARCH: &str = "\u{e30c}";
pub const CAUTION: &str = "\u{e4e0}";
pub const INFO: &str = "\u{e2ce}";
pub const MENU: &str = "\u{e136}";
pub const ASCENDING: &str = "\u{e13c}";
pub const PREVIOUS: &str = "\u{e138}";
pub const NEXT: &str = "\u{e13a}";
pub const VECTORS: &str = "\u{e1de}";
pub const PROJECT: &str = "\u{e23a}";
pub const LINK: &str = "\u{e5de}";
