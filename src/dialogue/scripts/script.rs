//! One model for every format: tagged lines, which make up speeches and scenes.

use std::fmt::{self, Display};
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cue;
use crate::dialogue::Gender;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tag {
    Heading,
    Action,
    Cue,
    Speech,
    /// A direction within a speech.
    Parenthetical,
    Transition,
}

/// Where a line stood in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Zero in a file without pages.
    pub page: u32,
    pub line: u32,
}

impl Place {
    pub fn line(line: usize) -> Self {
        Self { page: 0, line: line as u32 }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.page {
            0 => write!(f, "line {}", self.line),
            page => write!(f, "page {page}, line {}", self.line),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub tag: Tag,
    pub place: Place,
    start: u32,
}

#[derive(Clone, Debug)]
pub struct Speech {
    /// An index into [`Script::cues`].
    pub cue: usize,
    /// From the cue on.
    pub lines: Range<usize>,
    /// How many scenes began before it.
    pub scene: usize,
}

/// A speaker's name as written, without extensions such as (V.O.).
#[derive(Clone, Debug)]
pub struct Cue {
    pub name: String,
    pub speeches: usize,
    /// What the file itself says, as TEI does.
    pub stated: Option<Gender>,
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub format: &'static str,
    /// Every line, trimmed, with a line feed after it.
    text: String,
    pub lines: Vec<Line>,
    pub speeches: Vec<Speech>,
    pub cues: Vec<Cue>,
    /// The line with which each scene begins.
    pub scenes: Vec<usize>,
    /// What the reader had to guess: the cause, and what was done.
    pub notes: Vec<(String, &'static str)>,
}

impl Script {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `lines` are in [`Self::text`].
    pub fn span(&self, lines: Range<usize>) -> Range<usize> {
        let start =
            |line: usize| self.lines.get(line).map_or(self.text.len(), |l| l.start as usize);
        start(lines.start)..start(lines.end)
    }

    pub(super) fn forget_text(&mut self) {
        (self.text, self.lines) = <_>::default();
    }

    pub fn line_text(&self, line: usize) -> &str {
        self.text[self.span(line..line + 1)].trim_end()
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start as usize <= offset) - 1
    }

    /// `lines` cut into runs of one tag.
    pub fn passages(&self, lines: Range<usize>) -> impl Iterator<Item = (Tag, Range<usize>)> {
        let runs = self.lines[lines.clone()].chunk_by(|a, b| a.tag == b.tag);
        runs.scan(lines.start, |start, run| {
            *start += run.len();
            Some((run[0].tag, *start - run.len()..*start))
        })
    }

    /// The parts of [`Self::text`] that are said aloud in `speech`.
    pub fn spoken(&self, speech: &Speech) -> impl Iterator<Item = Range<usize>> {
        let said = self.passages(speech.lines.clone()).filter(|(tag, _)| *tag == Tag::Speech);
        said.map(|(_, lines)| self.span(lines))
    }

    pub fn scene_title(&self, scene: usize) -> &str {
        scene.checked_sub(1).map_or("The opening", |scene| self.line_text(self.scenes[scene]))
    }
}

/// Takes a script's lines in reading order.
#[derive(Default)]
pub(super) struct Builder {
    script: Script,
    cue_by_name: FxHashMap<String, usize>,
    /// The last cue's index and line, until something is said under it.
    silent_cue: Option<(usize, usize)>,
    is_in_speech: bool,
}

impl Builder {
    pub fn new(format: &'static str, capacity: usize) -> Self {
        let (text, lines) = (String::with_capacity(capacity), Vec::with_capacity(capacity / 30));
        Self { script: Script { format, text, lines, ..Script::default() }, ..Self::default() }
    }

    /// A heading starts a scene. Speech with no cue before it is action.
    pub fn push(&mut self, mut tag: Tag, text: &str, place: Place) {
        if text.is_empty() {
            return;
        }
        let script = &mut self.script;
        let line = script.lines.len();
        match tag {
            Tag::Speech | Tag::Parenthetical if !self.is_in_speech && self.silent_cue.is_none() => {
                tag = Tag::Action
            }
            Tag::Speech | Tag::Parenthetical => {
                if let Some((cue, start)) = self.silent_cue.take_if(|_| tag == Tag::Speech) {
                    script.speeches.push(Speech {
                        cue,
                        lines: start..line,
                        scene: script.scenes.len(),
                    });
                    script.cues[cue].speeches += 1;
                    self.is_in_speech = true;
                }
                if let Some(speech) = script.speeches.last_mut().filter(|_| self.is_in_speech) {
                    speech.lines.end = line + 1;
                }
            }
            Tag::Cue => return self.push_cue(text, cue::name(text), None, place),
            Tag::Heading | Tag::Action | Tag::Transition => {
                (self.is_in_speech, self.silent_cue) = (false, None);
                if tag == Tag::Heading {
                    self.start_scene();
                }
            }
        }
        self.append(tag, text, place);
    }

    pub fn push_cue(&mut self, text: &str, name: &str, stated: Option<Gender>, place: Place) {
        let cues = &mut self.script.cues;
        let cue = self.cue_by_name.get(name).copied().unwrap_or_else(|| {
            cues.push(Cue { name: name.into(), speeches: 0, stated });
            self.cue_by_name.insert(name.into(), cues.len() - 1);
            cues.len() - 1
        });
        // The same cue with nothing in between only carries a speech over a page break.
        if self.is_in_speech && self.script.speeches.last().is_some_and(|last| last.cue == cue) {
            return self.append(Tag::Cue, text, place);
        }
        (self.is_in_speech, self.silent_cue) = (false, Some((cue, self.script.lines.len())));
        self.append(Tag::Cue, text, place);
    }

    /// Speech in which brackets hold directions. `is_open` carries a bracket on to the next line.
    pub fn push_speech(&mut self, mut text: &str, is_open: &mut bool, place: Place) {
        while !text.is_empty() {
            let (tag, end) = if *is_open {
                let close = memchr::memchr2(b')', b']', text.as_bytes());
                *is_open = close.is_none();
                (Tag::Parenthetical, close.map(|close| close + 1))
            } else {
                let open = memchr::memchr2(b'(', b'[', text.as_bytes());
                *is_open = open.is_some();
                (Tag::Speech, open)
            };
            let (piece, rest) = text.split_at(end.unwrap_or(text.len()));
            self.push(tag, piece.trim_ascii(), place);
            text = rest;
        }
    }

    /// The next line begins a scene.
    pub fn start_scene(&mut self) {
        let line = self.script.lines.len();
        self.is_in_speech = false;
        if self.script.scenes.last() != Some(&line) {
            self.script.scenes.push(line);
        }
    }

    pub fn note(&mut self, cause: String, action: &'static str) {
        self.script.notes.push((cause, action));
    }

    fn append(&mut self, tag: Tag, text: &str, place: Place) {
        let script = &mut self.script;
        script.lines.push(Line { tag, place, start: script.text.len() as u32 });
        script.text.push_str(text);
        script.text.push('\n');
    }

    pub fn finish(self) -> Script {
        let mut script = self.script;
        script.scenes.retain(|&line| line < script.lines.len());
        script
    }
}
