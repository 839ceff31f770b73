//! Scripts whose only markup is their layout: plain text, web pages and PDF.
//!
//! No layout is assumed. The names that recur show how this script sets a cue, and the lines under
//! them how it sets a speech.

mod cues;
mod layout;
mod marks;
mod rows;

pub use marks::{is_heading, is_transition};
pub use rows::{PAGE_BREAK, SOFT_BREAK, source_lines};

use self::cues::Opening;
use self::layout::{Layout, Style};
use self::rows::Row;
use crate::dialogue::scripts::script::{Builder, Script, Tag};
use crate::report::wording::counted;
use crate::{Error, Result};

/// With more speeches than this to a heading, the headings cannot be what divides the scenes.
const MOST_SPEECHES_IN_A_SCENE: usize = 50;

/// Where there are no scene headings, and most of the text is not speech.
const MOST_BYTES_TO_A_SPEECH: usize = 500;

pub fn read(text: &str, format: &'static str) -> Result<Script> {
    let rows = rows::rows(text);
    let (style, candidates) = layout::candidates(&rows);
    let layout = Layout::of(&rows, &candidates);
    let openings = cues::openings(&rows, style, &layout, &candidates);
    let headings = openings.iter().filter(|opening| **opening == Opening::Heading).count();
    let speeches = openings.iter().filter(|opening| opening.is_cue()).count();
    let mut tagger = Tagger {
        builder: Builder::new(format, text.len() * 3 / 4),
        rows: &rows,
        openings: &openings,
        layout,
        style,
        lacks_headings: speeches > MOST_SPEECHES_IN_A_SCENE * headings,
    };
    if tagger.lacks_headings {
        tagger.builder.note(
            format!(
                "it has {} for {}",
                counted(headings, "scene heading"),
                counted(speeches, "cue")
            ),
            "Transitions, rules and lines in capitals were also taken to start scenes",
        );
    }
    let mut at = 0;
    while at < rows.len() {
        at = tagger.tag_from(at);
    }
    let script = tagger.builder.finish();
    if is_prose(&script, headings) {
        return Err(Error::new(
            "this reads as prose, like a novel, and not as a script: hardly any of it is speech under a speaker's name.",
        ));
    }
    Ok(script)
}

/// Chapter titles look like cues, but they seldom recur, and are far apart.
fn is_prose(script: &Script, headings: usize) -> bool {
    let by_regulars =
        || script.speeches.iter().filter(|speech| script.cues[speech.cue].speeches > 1);
    let said = |speeches: &mut dyn Iterator<Item = &crate::dialogue::scripts::script::Speech>| {
        speeches.map(|speech| script.span(speech.lines.clone()).len()).sum::<usize>()
    };
    match script.text().len() {
        ..2_000 if headings > 0 => false,
        length @ ..2_000 => script.cues.len() < 2 || said(&mut script.speeches.iter()) * 3 < length,
        length if headings > 0 && script.speeches.len() * 3 >= headings => {
            said(&mut script.speeches.iter()) * 50 < length
        }
        length => {
            said(&mut by_regulars()) * 12 < length
                || said(&mut by_regulars()) * 3 < length
                    && length > MOST_BYTES_TO_A_SPEECH * script.speeches.len()
        }
    }
}

struct Tagger<'a> {
    builder: Builder,
    rows: &'a [Row<'a>],
    openings: &'a [Opening],
    layout: Layout,
    style: Style,
    lacks_headings: bool,
}

impl Tagger<'_> {
    /// Tags the row at `at` and whatever belongs to it. Returns the next row to tag.
    fn tag_from(&mut self, at: usize) -> usize {
        let row = &self.rows[at];
        let tag = match self.openings[at] {
            Opening::Cue => return self.tag_speech(at),
            Opening::TwoCues => return self.tag_two_speeches(at),
            Opening::Heading => Tag::Heading,
            Opening::Transition => Tag::Transition,
            Opening::Nothing => Tag::Action,
        };
        if self.lacks_headings && (tag == Tag::Transition || self.divides_scenes(row)) {
            self.builder.start_scene();
        }
        self.builder.push(tag, row.text, row.place);
        at + 1
    }

    fn divides_scenes(&self, row: &Row<'_>) -> bool {
        let is_rule = row.text.len() >= 3 && row.text.chars().all(|c| "=-*_~ ".contains(c));
        let start = row.text.trim_start_matches(['[', '(']);
        let is_cut = ["cut to", "we cut", "later", "meanwhile", "scene"].iter().any(|words| {
            start.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
        });
        row.gap > self.layout.line_gap && (is_rule || is_cut || marks::is_capitals(row.text))
    }

    fn tag_speech(&mut self, cue: usize) -> usize {
        let row = &self.rows[cue];
        let (name, first_words) = match self.style {
            Style::RunIn => marks::run_in(row.text).unwrap_or((row.text, "")),
            _ => (row.text, ""),
        };
        self.builder.push(Tag::Cue, name, row.place);
        // An extension can run over to the next line.
        let mut is_in_brackets =
            !name.ends_with(')') && name.bytes().any(|byte| byte == b'(') && !name.contains(')');
        self.builder.push_speech(first_words, &mut is_in_brackets, row.place);
        let mut opening = (!first_words.is_empty()).then_some(row);
        let mut at = cue + 1;
        while at < self.rows.len() && self.continues(at, opening, is_in_brackets) {
            let row = &self.rows[at];
            // A bracket that is never closed must not swallow the speech.
            is_in_brackets = is_in_brackets
                && self.rows[at..].iter().take(3).any(|row| row.text.contains([')', ']']));
            if !(is_in_brackets || row.text.starts_with('(') && row.text.ends_with(')')) {
                opening = opening
                    .or(Some(row)
                        .filter(|row| !row.text.starts_with('(') || row.text.contains(')')));
            }
            self.builder.push_speech(row.text, &mut is_in_brackets, row.place);
            at += 1;
        }
        at
    }

    /// Whether the row at `at` belongs to the speech whose words began on `opening`.
    fn continues(&self, at: usize, opening: Option<&Row<'_>>, is_in_brackets: bool) -> bool {
        let (row, above, layout) = (&self.rows[at], &self.rows[at - 1], &self.layout);
        if self.openings[at] != Opening::Nothing {
            return false;
        }
        let Some(opening) = opening else { return true };
        let is_apart = row.gap > layout.line_gap || row.is_after_page;
        if self.style == Style::RunIn {
            return !is_apart || row.is_after_page && !marks::ends_a_sentence(above.text);
        }
        let is_direction = row.text.starts_with('(') && row.text.len() < 40;
        if layout.indents_speech() && !layout.is_at_margin(opening) {
            let is_aligned = row.indent.abs_diff(opening.indent) <= 2
                && row.text.len() <= layout.speech_width + 8;
            let is_outdented = layout.is_at_margin(row)
                || row.indent + 6 < opening.indent && row.text.len() > layout.speech_width + 8;
            let is_mid_sentence = !is_apart
                && !marks::ends_a_sentence(above.text)
                && row.text.starts_with(char::is_lowercase);
            return is_mid_sentence
                || !is_outdented
                    && (!is_apart || is_direction || is_aligned && !marks::is_capitals(row.text));
        }
        if is_direction || is_in_brackets {
            return !is_apart || layout.runs_on || layout.is_cue_apart;
        }
        if above.text.ends_with(')')
            && above.text.starts_with('(')
            && (!is_apart || layout.is_cue_apart)
        {
            return true;
        }
        if is_apart {
            return !marks::ends_a_sentence(above.text) && row.text.starts_with(char::is_lowercase);
        }
        !layout.runs_on || !self.starts_action(row, above, opening)
    }

    /// Where action runs on from speech, it shows as a long line, or as a break that wrapping did not force.
    fn starts_action(&self, row: &Row<'_>, above: &Row<'_>, opening: &Row<'_>) -> bool {
        let width = self.layout.speech_width;
        let first_word = row.text.split(' ').next().unwrap_or_default();
        let is_unforced = above.text.len() + first_word.len() + 4 < width;
        let is_new_sentence =
            marks::ends_a_sentence(above.text) && row.text.starts_with(char::is_uppercase);
        let is_narration = ["He", "She", "They"].contains(&first_word)
            && row.text.split(' ').nth(1).is_some_and(|verb| {
                verb.len() > 3 && verb.trim_end_matches(['.', ',']).ends_with('s')
            });
        row.text.len() > width + 7
            || is_new_sentence
                && (is_unforced
                    || is_narration
                    || row.indent < opening.indent && row.indent <= self.layout.action_indent)
    }

    fn tag_two_speeches(&mut self, cue: usize) -> usize {
        let rows = self.rows;
        let end = (cue + 1..rows.len())
            .find(|&at| {
                at > cue + 1
                    && (rows[at].gap > self.layout.line_gap
                        || self.openings[at] != Opening::Nothing)
            })
            .unwrap_or(rows.len());
        let Some((left, right)) = cues::columns(rows[cue].text) else { return cue + 1 };
        let right_column = rows[cue].indent + rows[cue].text.len() - right.len();
        let middle = (rows[cue].indent + right_column) / 2;
        for (side, name) in [left, right].into_iter().enumerate() {
            self.builder.push(Tag::Cue, name, rows[cue].place);
            let mut is_in_brackets = false;
            for row in &rows[cue + 1..end] {
                let halves = match cues::columns(row.text) {
                    _ if row.indent > middle => ["", row.text],
                    Some((left, right)) => [left, right],
                    None => [row.text, ""],
                };
                self.builder.push_speech(halves[side], &mut is_in_brackets, row.place);
            }
        }
        end
    }
}
