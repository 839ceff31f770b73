//! A log, and the tables that go with it, on their way into the project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::dialogs::Dialog;
use crate::app::dialogue::Turned;
use crate::app::shell::{Severity, Shell, Workspace};
use crate::dialogue::messages::people_table::{Chosen, PeopleTable};
use crate::dialogue::messages::shares::Shares;
use crate::dialogue::messages::{Setup, Source, formats, regional};
use crate::files::file_name;
use crate::table::{Grid, Head};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogPart {
    Messages,
    /// The same, by way of the column chooser.
    Columns,
    People,
    /// The same, by way of the column chooser.
    PeopleColumns,
    Shares,
    States,
}

impl LogPart {
    /// For a table that is opened beside a log.
    pub(super) fn of_table(head: &Head) -> Option<Self> {
        let kinds = [
            (Self::Shares, Shares::is_evident as fn(&_) -> _),
            (Self::People, PeopleTable::is_evident),
            (Self::States, regional::is_header),
        ];
        kinds.into_iter().find(|(_, is_header)| head.has(is_header)).map(|(part, _)| part)
    }

    /// Fails for a file that cannot be this, so that the open one stays. Gives the first rows if
    /// the user must choose the columns.
    pub(super) fn check(self, path: &Path) -> Result<Option<Arc<Grid>>> {
        match self {
            Self::Messages => match formats::check(path) {
                Err(Error::WhichLogColumns { grid, .. }) => Ok(Some(grid)),
                other => other.map(|()| None),
            },
            Self::Columns => formats::preview(path).map(|grid| Some(Arc::new(grid))),
            Self::People | Self::PeopleColumns => match PeopleTable::open(path, &Chosen::new()) {
                Ok(_) if self == Self::People => Ok(None),
                opened => match PeopleTable::preview(path)? {
                    Some(grid) => Ok(Some(Arc::new(grid))),
                    None => opened.map(|_| None),
                },
            },
            Self::Shares => Shares::read(path).map(|_| None),
            Self::States => regional::read(path, &mut Vec::new()).map(|_| None),
        }
    }
}

impl Shell {
    pub fn edit_messages(&mut self, what: impl Into<String>, change: impl FnOnce(&mut Setup)) {
        self.document.edit(what, |project| change(Arc::make_mut(&mut project.messages)));
    }

    pub fn place_log(&mut self, source: Source) {
        let is_open = self.project().messages.logs.iter().any(|log| log.source == source);
        let mut log = 0;
        self.edit_messages("opening a log", |setup| log = setup.open(source));
        self.opening.logs += usize::from(is_open);
        (self.workspace, self.dialogue) = (Workspace::Dialogue, Turned { to_logs: true, log });
    }

    pub(super) fn place_log_part(
        &mut self,
        part: LogPart,
        path: PathBuf,
        preview: Option<Arc<Grid>>,
    ) {
        let (logs, name) = (&self.project().messages.logs, file_name(&path));
        let log = self.dialogue.log.min(logs.len() - 1);
        let kind = match part {
            LogPart::Messages | LogPart::Columns => {
                let known = logs
                    .iter()
                    .find(|log| log.source.path.as_ref() == Some(&path))
                    .map(|log| log.source.clone());
                let source = known.unwrap_or(Source { path: Some(path), ..Source::default() });
                return match preview {
                    Some(preview) => self.dialog = Some(Dialog::log_columns(source, &preview)),
                    None => self.place_log(source),
                };
            }
            LogPart::People | LogPart::PeopleColumns if logs[log].source.path.is_none() => {
                return self.notify(
                    Severity::Caution,
                    format!("{name} is a table of people. Open their log first."),
                );
            }
            LogPart::People | LogPart::PeopleColumns => {
                let is_open = logs[log].people.as_ref() == Some(&path);
                let chosen = if is_open { logs[log].people_columns.clone() } else { Chosen::new() };
                return match preview {
                    Some(preview) => {
                        self.dialog = Some(Dialog::people_columns(path, preview, &chosen))
                    }
                    None => self.place_people(path, chosen),
                };
            }
            LogPart::Shares => "table of shares",
            LogPart::States => "table about states",
        };
        self.place_beside_logs(&name, kind, |setup| match part {
            LogPart::Shares => setup.shares = Some(path),
            _ => setup.states = Some(path),
        });
    }

    pub fn place_people(&mut self, path: PathBuf, columns: Chosen) {
        let setup = &self.project().messages;
        let log = self.dialogue.log.min(setup.logs.len() - 1);
        let kind = format!("table of people of “{}”", setup.names()[log]);
        self.place_beside_logs(&file_name(&path), &kind, |setup| {
            (setup.logs[log].people, setup.logs[log].people_columns) = (Some(path), columns)
        });
    }

    fn place_beside_logs(&mut self, name: &str, kind: &str, change: impl FnOnce(&mut Setup)) {
        self.edit_messages(format!("opening {name}"), change);
        self.opening.log_tables += 1;
        (self.workspace, self.dialogue.to_logs) = (Workspace::Dialogue, true);
        self.notify(Severity::Done, format!("Opened {name} as the {kind}."));
    }
}
