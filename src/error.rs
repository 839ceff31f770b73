//! What can go wrong: an [`Error`] ends a piece of work, a [`Problem`] stands beside its result.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::file_name;
use crate::report::wording::shortened;
use crate::table::Grid;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A full sentence for the user: the cause, and what to do about it.
    #[error("{0}")]
    Message(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{}: the file changed while it was open. Open it again.", .0.display())]
    Changed(PathBuf),
    #[error("{}: the archive holds several vector files: {}.", path.display(), members.join(", "))]
    WhichMember { path: PathBuf, members: Vec<String> },
    #[error("{}: this table has no column named “word”. Its first row is: {}.", path.display(), grid.first_row().join(" | "))]
    WhichColumn { path: PathBuf, grid: Arc<Grid> },
    #[error("{}: this table has no column named “text”. Its first row is: {}.", path.display(), grid.first_row().join(" | "))]
    WhichTextColumn { path: PathBuf, grid: Arc<Grid> },
    #[error("{}: a log needs the columns “time” and “sender”, and this table has no such header. Its first row is: {}.", path.display(), shortened(&grid.first_row().join(" | "), 200))]
    WhichLogColumns { path: PathBuf, grid: Arc<Grid> },
    #[error("{}: day and month cannot be told apart in its dates, such as “{example}”.", path.display())]
    WhichDateOrder { path: PathBuf, example: String },
    #[error("Cancelled.")]
    Cancelled,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::Message(_) | Self::Cancelled => None,
            Self::Changed(path)
            | Self::File { path, .. }
            | Self::WhichMember { path, .. }
            | Self::WhichColumn { path, .. }
            | Self::WhichTextColumn { path, .. }
            | Self::WhichLogColumns { path, .. }
            | Self::WhichDateOrder { path, .. } => Some(path),
        }
    }

    /// The message without the file's name.
    pub fn cause(&self) -> String {
        let start = self.path().map_or(0, |path| format!("{}: ", path.display()).len());
        self.to_string().split_off(start)
    }

    /// The message for another person, who has no use for the folders of this computer.
    pub fn without_folder(&self) -> String {
        self.path()
            .map_or_else(|| self.cause(), |path| format!("{}: {}", file_name(path), self.cause()))
    }

    /// Names the file, for code that read only its bytes.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Message(cause) => Self::File { path: path.into(), cause },
            other => other,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder. Check the path.".into(),
            io::ErrorKind::PermissionDenied => "access is denied. Check the permissions.".into(),
            io::ErrorKind::IsADirectory => "this is a folder. Choose a file in it.".into(),
            io::ErrorKind::StorageFull => "the disk is full. Free some space.".into(),
            io::ErrorKind::UnexpectedEof => {
                "the file ends too early: the download looks incomplete. Fetch it again.".into()
            }
            _ => format!("{error}."),
        })
    }
}

/// Adds the file's name to any error on its way up.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().in_file(path))
    }
}

/// Something that was dropped, guessed or is fragile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The file or list concerned.
    pub source: String,
    pub line: Option<usize>,
    pub cause: String,
    /// What was done about it.
    pub action: String,
}

impl Problem {
    pub fn new(source: &str, cause: impl Into<String>, action: impl Into<String>) -> Self {
        Self { source: source.into(), line: None, cause: cause.into(), action: action.into() }
    }

    #[must_use]
    pub fn at_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.source)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}. {}.", self.cause, self.action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_names_no_file_and_a_shared_message_no_folder() {
        let error =
            Error::WhichDateOrder { path: "/home/anna/log.csv".into(), example: "1/2/13".into() };
        assert!(error.cause().starts_with("day and month cannot"));
        assert!(error.without_folder().starts_with("log.csv: day and month cannot"));
        assert_eq!(Error::new("Type a word.").without_folder(), "Type a word.");
    }
}
