//! WhatsApp's “Export chat”: `[time] Name: text` from iOS, `time - Name: text` from Android.

use rustc_hash::FxHashSet;

use super::{Item, Message};
use crate::dialogue::messages::lapses::Lapse;
use crate::dialogue::messages::time::Time;
use crate::table::MOST_TITLE_ROWS;

/// iOS puts this before whatever it wrote itself.
const MARK: char = '\u{200e}';

struct Entry<'a> {
    line: usize,
    time: &'a str,
    /// Empty for a notice.
    sender: &'a str,
    text: &'a str,
}

pub fn is_export(text: &str) -> bool {
    let lines = text.lines().filter(|line| !bare(line).is_empty()).take(MOST_TITLE_ROWS);
    // Only titles may stand further above it, since a table's text may quote a chat.
    let is_title = |line: &str| line.matches([',', ';', '\t']).count() < 2;
    let first = lines.clone().position(|line| stamped(line).is_some());
    first.is_some_and(|first| first < 3 || lines.take(first).all(is_title))
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | MARK | '\u{200f}' | '\u{202a}'..='\u{202e}')
    })
}

/// Whether the time is in brackets, the time, and the rest.
fn stamped(line: &str) -> Option<(bool, &str, &str)> {
    let line = &line[line
        .find(|c: char| c == '[' || c.is_alphanumeric())
        .filter(|&at| bare(&line[..at]).is_empty())?..];
    let (time, rest) = match line.strip_prefix('[') {
        Some(rest) => rest.split_once(']')?,
        None => [" - ", " – ", "\u{a0}-\u{a0}"]
            .iter()
            .filter_map(|dash| line.split_once(dash))
            .min_by_key(|(time, _)| time.len())?,
    };
    let time = bare(time);
    // A table's row has more before its first dash than a date and a clock.
    let is_time = time.starts_with(|c: char| c.is_ascii_digit())
        && (12..=32).contains(&time.len())
        && time.contains([' ', '\u{a0}'])
        && time.matches([',', ';', '\t']).count() <= 1
        && time.chars().filter(char::is_ascii_alphabetic).count() <= 7
        && Time::read(time).is_some();
    is_time.then_some((line.starts_with('['), time, rest))
}

pub fn each(text: &str, visit: &mut dyn FnMut(usize, Item<'_>)) {
    let entries = entries(text, visit);
    let is_marked = |entry: &Entry<'_>| entry.text.starts_with(MARK);
    // iOS writes notices under the group's name, or under that of whom they concern.
    let writers: FxHashSet<&str> =
        entries.iter().filter(|entry| !is_marked(entry)).map(|entry| entry.sender).collect();
    for (place, entry) in entries.iter().enumerate() {
        let is_notice = entry.sender.is_empty()
            || is_marked(entry)
                && (place == 0
                    || !writers.contains(entry.sender)
                    || entry.text.contains(entry.sender));
        let (time, sender, text) = (entry.time, entry.sender, bare(entry.text));
        let message =
            Message { time, sender, text, mentioning: text, room: Some(""), ..Message::default() };
        visit(
            entry.line,
            if is_notice { Item::Lapse(Lapse::Notice) } else { Item::Message(message) },
        );
    }
}

fn entries<'a>(text: &'a str, visit: &mut dyn FnMut(usize, Item<'_>)) -> Vec<Entry<'a>> {
    let (mut entries, mut style) = (Vec::<Entry<'a>>::new(), None);
    let (mut end, mut text_start) = (0, 0);
    for (row, line) in text.split_inclusive('\n').zip(1..) {
        end += row.len();
        // Messages that were copied into a message have the other style, more often than not.
        match (
            stamped(row).filter(|&(own, ..)| *style.get_or_insert(own) == own),
            entries.last_mut(),
        ) {
            (Some((_, time, rest)), _) => {
                let named = rest
                    .split_once(':')
                    .filter(|(name, _)| name.len() < 100 && !name.contains(['"', '“', '„', '«']));
                let (sender, said) = named.unwrap_or(("", rest));
                let said = said.trim_start_matches(' ');
                text_start = end - said.len();
                entries.push(Entry {
                    line,
                    time,
                    sender: bare(bare(sender).trim_start_matches('~')),
                    text: said,
                });
            }
            (None, Some(entry)) => entry.text = &text[text_start..end],
            (None, None) if bare(row).is_empty() => {}
            (None, None) => visit(line, Item::Lapse(Lapse::Unreadable)),
        }
    }
    entries
}
