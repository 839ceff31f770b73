//! Which column of a table of messages holds what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::time::Time;
use crate::table::{Grid, Row};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Time,
    Sender,
    Recipient,
    Text,
    Id,
    ReplyTo,
    Room,
    /// The name by which others @-mention a sender who has an id.
    Handle,
    /// Where the time's column holds only the clock.
    Date,
    /// The sender's.
    Gender,
}

impl Role {
    pub const ALL: [Self; 10] = [
        Self::Time,
        Self::Sender,
        Self::Recipient,
        Self::Text,
        Self::Id,
        Self::ReplyTo,
        Self::Room,
        Self::Handle,
        Self::Date,
        Self::Gender,
    ];

    pub fn name(self) -> &'static str {
        [
            "Time",
            "Sender",
            "Recipient",
            "Text",
            "Message id",
            "Reply to id",
            "Room",
            "User name",
            "Date, if apart",
            "Sender's gender",
        ][self as usize]
    }

    /// The likeliest first.
    fn usual_names(self) -> &'static str {
        match self {
            Self::Time => {
                "time timestamp datetime createdat createdutc sentat timestampms timesent postedat \
                 sent ts created hour clock uhrzeit zeit heure hora date datum fecha"
            }
            Self::Sender => {
                "sender senderid from fromid fromuserid fromuser author authorid userid user src \
                 speaker username screenname sendername fromusername authorname name source"
            }
            Self::Recipient => {
                "recipient recipients recipientid receiver receiverid to toid touserid touser dst \
                 addressee target inreplytouserid"
            }
            Self::Text => "text message body content fulltext messagetext tweet comment selftext",
            Self::Id => "messageid msgid tweetid commentid statusid idstr id",
            Self::ReplyTo => {
                "replyto replytoid inreplyto inreplytoid parentid parent replytomessageid \
                 inreplytostatusid inreplytotweetid"
            }
            Self::Room => {
                "roomid room channelid channel chatid chat conversationid threadid thread"
            }
            Self::Handle => "username screenname fromusername handle sendername authorname",
            Self::Date => "date day datum fecha",
            Self::Gender => "sendergender authorgender usergender fromgender gender sendersex sex",
        }
    }
}

/// The user's choices. What is not chosen goes by its usual names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Columns {
    /// By name, or by number from 1; empty for none.
    pub chosen: BTreeMap<Role, String>,
    pub no_header: bool,
}

/// Where each role's column is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout(pub [Option<usize>; Role::ALL.len()]);

impl std::ops::Index<Role> for Layout {
    type Output = Option<usize>;

    #[inline]
    fn index(&self, role: Role) -> &Option<usize> {
        &self.0[role as usize]
    }
}

impl Layout {
    pub fn is_complete(&self) -> bool {
        self[Role::Time].is_some()
            && self[Role::Sender].is_some()
            && self[Role::Time] != self[Role::Sender]
    }
}

impl Columns {
    /// By name where `header` has an unambiguous one, so that the choice fits every file of a folder.
    pub fn of(layout: Layout, header: Option<&Row>) -> Self {
        let name = |at: usize| header.map_or((at + 1).to_string(), |header| header.choice_of(at));
        Self {
            chosen: Role::ALL.map(|role| (role, layout[role].map(name).unwrap_or_default())).into(),
            no_header: header.is_none(),
        }
    }

    /// Gitter's archives have no header: room id, room, time, user id, user name, message id, text.
    pub fn of_gitter(grid: &Grid) -> Option<Self> {
        let row = grid.rows.first()?;
        let is_id = |column: usize| {
            row.cell(column).len() == 24
                && row.cell(column).bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let layout =
            Layout([Some(2), Some(4), None, Some(6), Some(5), None, Some(0), None, None, None]);
        (row.cells.len() == 7 && is_id(0) && is_id(5) && Time::read(row.cell(2)).is_some())
            .then(|| Self::of(layout, None))
    }

    pub fn layout(&self, header: &Row) -> Layout {
        let chosen = |role: Role| {
            let choice = self.chosen.get(&role)?;
            match self.no_header {
                true => crate::table::column_number(choice).filter(|&at| at < header.cells.len()),
                false => header.column(Some(choice), &[]),
            }
        };
        let mut layout = Layout(Role::ALL.map(chosen));
        for role in
            Role::ALL.into_iter().filter(|role| !self.no_header && !self.chosen.contains_key(role))
        {
            let mut named = role
                .usual_names()
                .split_whitespace()
                .filter_map(|name| header.column(None, &[name]));
            layout.0[role as usize] = named.find(|&column| !layout.0.contains(&Some(column)));
        }
        layout
    }

    pub fn is_header(&self, row: &Row) -> bool {
        let layout = self.layout(row);
        let has_a_time = || layout[Role::Time].is_some_and(|at| Time::read(row.cell(at)).is_some());
        layout.is_complete() && (!self.no_header || layout[Role::Date].is_some() || has_a_time())
    }

    pub fn check(&self, header: &Row) -> Result<Layout> {
        let layout = self.layout(header);
        match self
            .chosen
            .iter()
            .find(|&(&role, choice)| !choice.is_empty() && layout[role].is_none())
        {
            Some((_, choice)) => Err(Error::new(format!("the table has no column “{choice}”."))),
            None => Ok(layout),
        }
    }

    /// A first proposal for the chooser: by the names if there are any, else by the content.
    pub fn proposed(grid: &Grid) -> Self {
        let is_time = |row: &Row, column: usize| {
            row.cell(column).len() >= 8 && Time::read(row.cell(column)).is_some()
        };
        let Some((first, last)) = grid.rows.first().zip(grid.rows.last()) else {
            return Self::default();
        };
        let mut layout = Self::default().layout(first);
        let time = layout[Role::Time].or((0..grid.width()).find(|&column| is_time(last, column)));
        let spaces = |column: &usize| {
            grid.rows.iter().map(|row| row.cell(*column).matches(' ').count()).sum::<usize>()
        };
        let wordiest = (0..grid.width())
            .filter(|column| Some(*column) != time && spaces(column) > 0)
            .max_by_key(spaces);
        layout.0[Role::Time as usize] = time;
        layout.0[Role::Text as usize] = layout[Role::Text].or(wordiest);
        Self::of_gitter(grid).unwrap_or_else(|| {
            Self::of(
                layout,
                Some(first).filter(|first| time.is_none_or(|column| !is_time(first, column))),
            )
        })
    }
}
