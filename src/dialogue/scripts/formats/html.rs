//! The script in a web page, as plain text on the lines on which it stood.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::plain::SOFT_BREAK;
use crate::{Result, files};

pub fn has_markup(head: &str) -> bool {
    let head = head.to_lowercase();
    ["<html", "<pre", "<body", "<head", "<td"].iter().any(|tag| head.contains(tag))
}

/// In the encoding that the page declares.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let head = &bytes[..bytes.len().min(4096)];
    let declared = memchr::memmem::find(head, b"charset=").and_then(|at| {
        let mut labels = head[at + 8..].split(|byte| b"\"'; >/".contains(byte));
        Encoding::for_label(labels.find(|label| !label.is_empty())?)
    });
    // A page that could be read this far is not UTF-16, whatever it says.
    files::decode_as(declared.map_or(UTF_8, Encoding::output_encoding), bytes, 1)
}

pub fn text(page: &str) -> String {
    let lower = page.to_ascii_lowercase();
    // IMSDb has the script in this cell, and its own footer in a table after it.
    let cell = lower.find("class=\"scrtext\"").and_then(|at| lower[..at].rfind('<'));
    let from = cell.or_else(|| lower.find("<pre")).unwrap_or(0);
    let footer = cell.and_then(|_| lower[from..].find("<table width=\"85%\""));
    let to = footer.or_else(|| lower[from..].rfind("</pre")).map_or(page.len(), |to| from + to);

    let line_feeds = |skipped: &str| "\n".repeat(skipped.matches('\n').count());
    let (mut text, mut at) = (line_feeds(&page[..from]), from);
    while let Some(open) = lower[at..to].find('<').map(|open| at + open) {
        html_escape::decode_html_entities_to_string(&page[at..open], &mut text);
        let tag = &lower[open + 1..to];
        let name = tag.trim_start_matches('/');
        let name = &name[..name.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(name.len())];
        let closer = match name {
            _ if tag.starts_with("!--") => "-->",
            "script" if !tag.starts_with('/') => "</script>",
            "style" if !tag.starts_with('/') => "</style>",
            "title" if !tag.starts_with('/') => "</title>",
            _ if tag.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)) => ">",
            _ => {
                text.push('<');
                at = open + 1;
                continue;
            }
        };
        at = tag.find(closer).map_or(to, |close| open + 1 + close + closer.len());
        text += &line_feeds(&page[open..at]);
        let ends_its_line = page[at..].starts_with(['\r', '\n']);
        match name {
            "br" if !ends_its_line => text.push(SOFT_BREAK),
            "p" | "div" | "tr" | "h1" | "h2" | "h3" => text.push(SOFT_BREAK),
            _ => {}
        }
    }
    html_escape::decode_html_entities_to_string(&page[at..to], &mut text);
    text.replace('\u{a0}', " ")
}
