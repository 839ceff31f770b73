//! Fountain, as fountain.io specifies it.

use super::plain::{is_heading, is_transition, source_lines};
use crate::dialogue::scripts::cue;
use crate::dialogue::scripts::script::{Builder, Place, Script, Tag};

pub fn has_title_page(text: &str) -> bool {
    let key = text.lines().next().and_then(|line| line.split_once(':')).map(|(key, _)| key);
    let keys = ["title", "credit", "author", "authors", "source", "draft date", "contact"];
    key.is_some_and(|key| keys.contains(&key.to_lowercase().as_str()))
}

pub fn read(text: &str) -> Script {
    let text = without(&without(text, "/*", "*/"), "[[", "]]");
    let mut builder = Builder::new("Fountain", text.len());
    // Two spaces keep a speech going over an empty line.
    let is_blank = |line: &str| line != "  " && line.trim().is_empty();
    let lines: Vec<(Place, &str)> =
        source_lines(&text).filter(|(_, line)| !is_note(line)).collect();
    let paragraphs = lines.split(|(_, line)| is_blank(line)).filter(|lines| !lines.is_empty());
    for paragraph in paragraphs.skip(usize::from(has_title_page(text.trim_start()))) {
        let first = paragraph[0].1.trim();
        let mut is_speech = false;
        for (index, &(place, line)) in paragraph.iter().enumerate() {
            let line = line.trim();
            let clean = line.replace(['*', '_', '\\', HIDDEN], "");
            let clean = clean.trim();
            let forced = clean.get(1..).unwrap_or_default().trim_start();
            let (tag, text) = match clean.chars().next() {
                Some('~') if is_speech => (Tag::Speech, forced),
                _ if is_speech => (Tag::Speech, clean),
                None | Some('#' | '=') => continue,
                Some('!' | '~') => (Tag::Action, forced),
                Some('>') if clean.ends_with('<') => (Tag::Action, forced.trim_end_matches('<')),
                Some('>') => (Tag::Transition, forced),
                _ if index > 0 => (Tag::Action, clean),
                Some('.') if forced.starts_with(char::is_alphanumeric) => (Tag::Heading, forced),
                Some('@') => (Tag::Cue, forced),
                _ if is_heading(clean) => (Tag::Heading, clean),
                _ if is_transition(clean) => (Tag::Transition, clean),
                _ if paragraph.len() > 1 && is_cue(first) => (Tag::Cue, clean),
                _ => (Tag::Action, clean),
            };
            is_speech |= tag == Tag::Cue;
            match tag {
                Tag::Speech => builder.push_speech(text, &mut false, place),
                _ => builder.push(tag, text.trim(), place),
            }
        }
    }
    builder.finish()
}

fn is_cue(line: &str) -> bool {
    let name = cue::name(line);
    name.contains(char::is_alphabetic) && !name.contains(char::is_lowercase)
}

/// Stands where a note or a cut was, so that a line that held nothing else is not blank.
const HIDDEN: char = '\u{1}';

fn is_note(line: &str) -> bool {
    line.contains(HIDDEN) && line.chars().all(|c| c == HIDDEN || c.is_whitespace())
}

/// Leaves out what is between the marks, but keeps its line ends.
fn without(text: &str, open: &str, close: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once(open)
        && let Some((hidden, after)) = after.split_once(close)
    {
        kept.push_str(before);
        kept.push(HIDDEN);
        kept.extend(source_lines(hidden).skip(1).flat_map(|_| ['\n', HIDDEN]));
        rest = after;
    }
    kept + rest
}
