//! Messages in the rows of a table. Reddit's dumps are such tables.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Item, Message, most_bytes};
use crate::dialogue::messages::columns::{Columns, Layout, Role};
use crate::dialogue::messages::lapses::Lapse;
use crate::dialogue::messages::time::Notation;
use crate::table::{Grid, Head, Part, Records, Row, trimmed};
use crate::{Error, Result};

/// Network data sets use spaces, and database dumps bars.
pub const MORE_SEPARATORS: &[u8] = b" |";

pub struct Table {
    pub records: Records,
    layout: Layout,
    has_header: bool,
    pub notation: Notation,
    pub is_reddit: bool,
    /// Reddit's posts, whose ids its comments write with `t3_`.
    are_posts: bool,
    is_chat: bool,
}

impl Table {
    /// One table, or one for each sheet of a workbook that holds messages.
    pub fn open(head: &Head, columns: &Columns) -> Result<Vec<Self>> {
        let head = head.with_separators(MORE_SEPARATORS);
        let gitter =
            head.grids().iter().find_map(Columns::of_gitter).filter(|_| columns.chosen.is_empty());
        let columns = gitter.as_ref().unwrap_or(columns);
        // Spaces would cut any text into many columns.
        let is_tabular = |grid: &&Grid| head.separator_of(grid) != b' ' || is_even(grid);
        let found = head
            .grids()
            .iter()
            .filter(is_tabular)
            .filter_map(|grid| Some((grid, grid.header(|row| columns.is_header(row))?)));
        let mut found: Vec<(&Grid, usize)> = found.collect();
        if !head.is_workbook() {
            found.sort_by_key(|(grid, _)| std::cmp::Reverse(evenness(grid)));
            found.truncate(1);
        }
        if found.is_empty() {
            head.check()?;
            let grid = Arc::new(preview(&head)?);
            columns.check(&grid.rows[0])?;
            return Err(Error::WhichLogColumns { path: head.input().path().into(), grid });
        }
        found.into_iter().map(|(grid, header)| Self::under(&head, grid, header, columns)).collect()
    }

    fn under(head: &Head, grid: &Grid, header: usize, columns: &Columns) -> Result<Self> {
        let (names, rows) =
            (&grid.rows[header], &grid.rows[header + usize::from(!columns.no_header)..]);
        let mut layout = columns.check(names)?;
        // The head's last row may be cut short.
        let rows = &rows[..rows.len() - usize::from(rows.len() > 1)];
        let filled = |role: Role| {
            let column = layout[role].unwrap_or(usize::MAX);
            rows.iter().map(move |row| id(row.cell(column))).filter(|cell| !cell.is_empty())
        };
        let notation = Notation::of(filled(Role::Time));
        let has = |name: &str| !columns.no_header && names.column(None, &[name]).is_some();
        // Posts that stand in one table need not answer each other.
        let are_posts =
            ["createdutc", "tweet", "tweetid", "isretweet", "retweetcount", "screenname"]
                .into_iter()
                .any(has);
        let is_chat = !are_posts
            && (layout[Role::Room].is_some() || filled(Role::Recipient).next().is_none());
        if filled(Role::Time).any(|cell| cell.len() > 4 && notation.read(cell).is_some()) {
            layout.0[Role::Date as usize] = None;
        }
        let used: Vec<usize> = layout.0.into_iter().flatten().collect();
        Ok(Self {
            records: Records::under(head, grid, header, most_bytes(head.input()))
                .needing_only(&used),
            layout,
            has_header: !columns.no_header,
            notation,
            is_reddit: has("createdutc"),
            are_posts: has("createdutc") && has("selftext"),
            is_chat,
        })
    }

    pub fn is_chat_by_guess(&self) -> bool {
        self.is_chat && self.layout[Role::Room].is_none()
    }

    /// A survey has times, people and texts too.
    pub fn is_evident(&self, is_expected: bool) -> bool {
        let has = |role: Role| self.layout[role].is_some();
        has(Role::Recipient)
            || has(Role::Text) && (is_expected || has(Role::ReplyTo) || has(Role::Room))
    }

    /// Whether a text's second line looks like a row of this table.
    #[inline]
    fn holds_rows(&self, text: &str) -> bool {
        text.len() > 12
            && memchr::memchr(b'\n', text.as_bytes()).is_some_and(|end| {
                let (separator, line) =
                    (self.records.separator(), text[end + 1..].lines().next().unwrap_or_default());
                let cells: Vec<&str> = line.split(&separator).collect();
                let time = self.layout[Role::Time]
                    .and_then(|column| self.notation.read(cells.get(column)?));
                separator != " " && cells.len() >= self.records.header.cells.len() && time.is_some()
            })
    }

    #[inline]
    pub fn each(&self, part: &Part, mut visit: impl FnMut(usize, Item<'_>)) -> Result<()> {
        let width = self.records.header.cells.len();
        self.records.each_row(part, !self.has_header, |line, cells| {
            let cell = |role: Role| {
                self.layout[role]
                    .and_then(|column| cells.get(column))
                    .map_or("", |cell| trimmed(cell))
            };
            let mut text = Cow::Borrowed(cell(Role::Text));
            if cells.is_empty() {
                return visit(line, Item::Lapse(Lapse::Unreadable));
            } else if cells.iter().skip(width).any(|cell| !trimmed(cell).is_empty()) {
                if self.layout[Role::Text] != Some(width - 1) {
                    return visit(line, Item::Lapse(Lapse::Ragged));
                }
                visit(line, Item::Lapse(Lapse::Rejoined));
                text = cells[width - 1..].join(&self.records.separator()).into();
            }
            if self.holds_rows(&text) {
                visit(line, Item::Lapse(Lapse::OpenQuote));
            }
            let time = match self.layout[Role::Date] {
                Some(_) => format!("{} {}", cell(Role::Date), cell(Role::Time)).into(),
                None => Cow::Borrowed(cell(Role::Time)),
            };
            let own_id = match self.are_posts {
                true => format!("t3_{}", cell(Role::Id)).into(),
                false => Cow::Borrowed(id(cell(Role::Id))),
            };
            let (recipients, reply_to) = (id(cell(Role::Recipient)), id(cell(Role::ReplyTo)));
            if recipients.is_empty() && text.starts_with("RT @") {
                return visit(line, Item::Lapse(Lapse::Retweet));
            }
            let (name, sender) = addressed(id(cell(Role::Sender)));
            let message = Message {
                time: &time,
                sender,
                gender: id(cell(Role::Gender)),
                text: &text,
                recipients,
                mentioning: if recipients.is_empty() && !self.is_reddit { &text } else { "" },
                id: &own_id,
                reply_to: reply_to.strip_prefix("t1_").unwrap_or(reply_to),
                room: self.is_chat.then(|| cell(Role::Room)),
                handle: if name.is_empty() { cell(Role::Handle) } else { name },
            };
            visit(line, Item::Message(message));
        })
    }
}

/// An id as its owner would write it: empty for a missing one, and 12 for the `12.0` of a column with gaps.
#[inline]
pub fn id(cell: &str) -> &str {
    match cell.as_bytes() {
        [digits @ .., b'.', b'0'] if digits.iter().all(u8::is_ascii_digit) => &cell[..digits.len()],
        b"NA" | b"N/A" | b"NaN" | b"nan" | b"null" | b"NULL" | b"None" | b"[]" | b"[deleted]" => "",
        _ => cell,
    }
}

/// `Anna Berg <anna@example.org>` as the name and the address; anything else has no name.
#[inline]
pub fn addressed(id: &str) -> (&str, &str) {
    let split = id
        .strip_suffix('>')
        .and_then(|rest| rest.rsplit_once('<'))
        .filter(|(_, address)| address.contains('@'));
    split.map_or(("", id), |(name, address)| (name.trim_matches([' ', '"']), address))
}

/// The number of rows that are as wide as most, if that is wider than one cell.
fn evenness(grid: &Grid) -> usize {
    let mut widths: Vec<usize> =
        grid.rows.iter().take(200).map(|row| row.cells.len()).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0)
}

fn is_even(grid: &Grid) -> bool {
    10 * evenness(grid) >= 9 * grid.rows.len().min(200)
}

/// The first rows of the likeliest table, from its header on.
pub fn preview(head: &Head) -> Result<Grid> {
    let best =
        head.grids().iter().max_by_key(|grid| evenness(grid)).filter(|grid| evenness(grid) > 0);
    let Some(grid) = best.filter(|grid| head.separator_of(grid) != b' ' || is_even(grid)) else {
        head.check()?;
        return Err(Error::new(
            "this is neither a table of messages nor an export of Twitter/X, Reddit or WhatsApp.",
        ));
    };
    let is_title = |row: &&Row| row.filled().count() < 2;
    let rows: Vec<Row> = grid.rows.iter().skip_while(is_title).take(7).cloned().collect();
    (!rows.is_empty())
        .then_some(Grid { rows })
        .ok_or_else(|| Error::new("this table has only one column."))
}
