//! How this script sets its cues and speeches, learnt from the names that recur.

use rustc_hash::FxHashMap;

use super::marks;
use super::rows::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `ANNA` above her speech.
    Capitals,
    /// `Anna` above her speech.
    TitleCase,
    /// `ANNA: Hello`
    RunIn,
}

/// A row that could be a cue.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub row: usize,
    pub name: &'a str,
    /// How many candidates have this name.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The empty lines between two lines of one paragraph.
    pub line_gap: usize,
    /// Whether an empty line stands between a cue and its speech.
    pub is_cue_apart: bool,
    pub cue_indent: usize,
    pub speech_indent: usize,
    pub action_indent: usize,
    /// The length of a full line of speech.
    pub speech_width: usize,
    /// Whether action follows speech with nothing to show it but the length of its lines.
    pub runs_on: bool,
}

/// The style that accounts for most speeches, and its candidates.
pub fn candidates<'a>(rows: &[Row<'a>]) -> (Style, Vec<Candidate<'a>>) {
    // One name alone is no dialogue, however often it recurs.
    let recurring = |candidates: &[Candidate<'_>]| {
        let counts = || candidates.iter().map(|c| c.count).filter(|&count| count > 1);
        counts().count() - counts().max().unwrap_or(0)
    };
    let capitals = candidates_in(rows, Style::Capitals);
    if recurring(&capitals) * 12 > rows.len() {
        return (Style::Capitals, capitals);
    }
    let weighted = [(Style::TitleCase, 1), (Style::RunIn, 2)]
        .map(|(style, weight)| (style, weight, candidates_in(rows, style)))
        .into_iter()
        .chain([(Style::Capitals, 3, capitals)]);
    let best = weighted
        .max_by_key(|(_, weight, found)| weight * (4 * recurring(found) + found.len().min(3)));
    best.map_or((Style::Capitals, Vec::new()), |(style, _, found)| (style, found))
}

fn candidates_in<'a>(rows: &[Row<'a>], style: Style) -> Vec<Candidate<'a>> {
    let name_in = |row: &Row<'a>| match style {
        Style::RunIn => {
            marks::run_in(row.text).map(|(cue, _)| crate::dialogue::scripts::cue::name(cue))
        }
        Style::TitleCase if row.text.ends_with(['.', ',']) => None,
        _ => marks::cue_name(row.text, style == Style::TitleCase),
    };
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut found = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let is_last = index + 1 == rows.len() && style != Style::RunIn;
        if let Some(name) = name_in(row).filter(|_| !is_last)
            && (counts.contains_key(name)
                || !marks::is_heading(row.text) && !marks::is_transition(row.text))
        {
            *counts.entry(name).or_default() += 1;
            found.push(Candidate { row: index, name, count: 0 });
        }
    }
    found.iter_mut().for_each(|candidate| candidate.count = counts[candidate.name]);
    found
}

fn quantile(values: impl Iterator<Item = usize>, share: f32) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    let place = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable(place).1)
}

impl Layout {
    pub fn of(rows: &[Row<'_>], candidates: &[Candidate<'_>]) -> Self {
        let least_count = candidates.iter().map(|c| c.count).max().unwrap_or(0).min(3);
        let cues: Vec<usize> = (candidates.iter())
            .filter(|c| c.count >= least_count && c.row + 1 < rows.len())
            .map(|c| c.row)
            .collect();
        let share = |count: usize, of: usize| count as f32 / of.max(1) as f32;
        let rows_where = |test: fn(&Row<'_>) -> bool| {
            share(rows.iter().filter(|row| test(row)).count(), rows.len())
        };
        let is_double_spaced = rows_where(|row| row.gap == 0) < 0.05
            && rows_where(|row| row.gap == 1 && row.text.starts_with(char::is_lowercase)) > 0.1;
        let line_gap = usize::from(is_double_spaced);

        let openings =
            || cues.iter().map(|cue| &rows[cue + 1]).filter(|row| !row.text.starts_with('('));
        let after_headings = rows.windows(2).filter(|pair| {
            pair[0].gap > 0 && pair[1].text.len() > 30 && marks::is_heading(pair[0].text)
        });
        let speech_indent = quantile(openings().map(|row| row.indent), 0.5).unwrap_or(0);
        let action_indent =
            quantile(after_headings.map(|pair| pair[1].indent), 0.5).or_else(|| {
                quantile(rows.iter().filter(|row| row.text.len() > 20).map(|row| row.indent), 0.1)
            });
        let speech_width = quantile(openings().map(|row| row.text.len()), 0.93).unwrap_or(0);
        let overlong = cues.iter().filter(|&&cue| {
            let mut paragraph =
                rows.iter().skip(cue + 2).take_while(|row| row.gap <= line_gap).take(40);
            paragraph.any(|row| row.text.len() > speech_width + 10)
        });
        Self {
            line_gap,
            is_cue_apart: share(
                openings().filter(|row| row.gap > line_gap).count(),
                openings().count(),
            ) > 0.5,
            cue_indent: quantile(cues.iter().map(|&cue| rows[cue].indent), 0.5).unwrap_or(0),
            speech_indent,
            action_indent: action_indent.unwrap_or(0),
            speech_width,
            runs_on: cues.len() >= 20
                && speech_width < 55
                && share(overlong.count(), cues.len()) > 0.04,
        }
    }

    pub fn indents_cues(&self) -> bool {
        self.cue_indent > self.action_indent + 4
    }

    pub fn indents_speech(&self) -> bool {
        self.speech_indent > self.action_indent + 2
    }

    /// Whether `row` is nearer to the margin of the action than to that of speech.
    pub fn is_at_margin(&self, row: &Row<'_>) -> bool {
        row.indent
            <= self.action_indent + (self.speech_indent.saturating_sub(self.action_indent) / 3)
    }
}
