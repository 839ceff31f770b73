//! The words of messages: what in them mentions and refers, and fetching them again from the files.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Log;
use super::formats::Item;
use super::log::Located;
use super::read::Rows;
use crate::dialogue::references::{Detector, KnownNames, Reference};
use crate::jobs::{Progress, on_own_threads};
use crate::table::Part;
use crate::{InFile, Result};

/// WhatsApp sets a mentioned name, which may have spaces, between these.
const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

fn is_in_handle(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// The name after each @, but not in an e-mail address or a link.
#[inline]
pub fn each_mention(text: &str, mut visit: impl FnMut(&str)) {
    if text.is_empty() {
        return;
    }
    for at in memchr::memchr_iter(b'@', text.as_bytes()) {
        let rest = &text[at + 1..];
        let handle =
            match rest.strip_prefix(ISOLATE[0]).and_then(|rest| rest.split_once(ISOLATE[1])) {
                Some((name, _)) => name.trim_start_matches('~').trim(),
                None => rest[..rest.find(|c| !is_in_handle(c)).unwrap_or(rest.len())]
                    .trim_end_matches(['.', '-']),
            };
        if !handle.is_empty()
            && !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '/'))
        {
            visit(handle);
        }
    }
}

/// The shared detector's references, less those inside a mention, an address or a link.
#[inline]
pub fn each_reference(detector: &Detector, text: &str, mut visit: impl FnMut(Reference)) {
    detector.scan(text, &KnownNames::default(), |reference| {
        let (before, after) = (&text[..reference.range.start], &text[reference.range.end..]);
        let is_plain = matches!(before.as_bytes(), [] | [.., b' '])
            && matches!(after.as_bytes(), [] | [b' ', ..]);
        if is_plain || !is_in_address(before, after) {
            visit(reference);
        }
    });
}

fn is_in_address(before: &str, after: &str) -> bool {
    // A bounded look, so that a long text with no space costs no more than a short one.
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(300))..];
    let after = &after[..after.floor_char_boundary(100)];
    let word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    before.trim_end_matches(is_in_handle).ends_with(['@', ISOLATE[0]])
        || after.trim_start_matches(is_in_handle).starts_with(['@', ISOLATE[1]])
        || word.contains("://")
        || word.starts_with("www.")
}

impl Log {
    pub fn references(&self, text: &str) -> Vec<Reference> {
        let mut references = Vec::new();
        each_reference(&self.detector, text, |reference| references.push(reference));
        references
    }

    /// The texts of `rows`. Only their parts are read, though a packed file is unpacked up to the last.
    pub fn texts(
        &self,
        rows: impl IntoIterator<Item = u32>,
        progress: &Progress,
    ) -> Result<BTreeMap<u32, String>> {
        let mut wanted: BTreeMap<usize, Vec<u32>> = BTreeMap::new();
        for row in rows {
            wanted
                .entry(self.parts.partition_point(|part| part.first_row <= row) - 1)
                .or_default()
                .push(row);
        }
        let wanted: Vec<(&Located, Vec<u32>)> =
            wanted.into_iter().map(|(part, rows)| (&self.parts[part], rows)).collect();
        progress.begin("Fetching texts", wanted.len() as u64);
        let of_file = |wanted: &[(&Located, Vec<u32>)]| {
            let file = &self.files[wanted[0].0.file];
            let (mut parts, mut part, mut texts) = (file.parts()?, Part::default(), Vec::new());
            for (located, rows) in wanted {
                parts.fetch(located.place, &mut part, progress).in_file(file.input.path())?;
                let mut numbering = Rows::default();
                file.each(&part, |line, item| {
                    match item {
                        Item::Profile(..) => return,
                        Item::Lapse(lapse) if lapse.is_remark() => return,
                        _ => {}
                    }
                    let row = located.first_row + numbering.next(line);
                    if let Item::Message(message) = item
                        && rows.contains(&row)
                    {
                        texts.push((row, message.text.to_owned()));
                    }
                })?;
                progress.advance(1)?;
            }
            Ok(texts)
        };
        let texts = wanted.par_chunk_by(|a, b| a.0.file == b.0.file).map(of_file);
        let texts: Vec<Vec<(u32, String)>> = on_own_threads(|| texts.collect::<Result<_>>())?;
        Ok(texts.into_iter().flatten().collect())
    }
}
