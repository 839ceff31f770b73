//! Decides which rows open a speech or a scene.

use rustc_hash::FxHashMap;

use super::layout::{Candidate, Layout, Style};
use super::marks;
use super::rows::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Nothing,
    Heading,
    Transition,
    Cue,
    /// Two speeches side by side.
    TwoCues,
}

impl Opening {
    pub fn is_cue(self) -> bool {
        matches!(self, Self::Cue | Self::TwoCues)
    }
}

/// How well a candidate's surroundings match the script's usual cue.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Usual,
    /// Enough for a name that is established elsewhere.
    Possible,
    Impossible,
}

pub fn openings(
    rows: &[Row<'_>],
    style: Style,
    layout: &Layout,
    candidates: &[Candidate<'_>],
) -> Vec<Opening> {
    let mut openings = vec![Opening::Nothing; rows.len()];
    let mut is_candidate = vec![false; rows.len()];
    candidates.iter().for_each(|candidate| is_candidate[candidate.row] = true);
    for (index, row) in rows.iter().enumerate().filter(|(index, _)| !is_candidate[*index]) {
        if marks::is_heading(row.text) {
            openings[index] = Opening::Heading;
        } else if marks::is_transition(row.text) {
            openings[index] = Opening::Transition;
        }
    }

    let fit = |candidate: &Candidate<'_>| match style {
        Style::RunIn => run_in_fit(&rows[candidate.row], candidate.row == 0, layout),
        _ if openings[candidate.row + 1] != Opening::Nothing => Fit::Impossible,
        _ => fit(rows, candidate.row, layout),
    };
    let fits: Vec<Fit> = candidates.iter().map(fit).collect();
    // For each name: how often it is set as usual, and whether it is a camera direction.
    let mut names: FxHashMap<&str, (usize, bool)> = FxHashMap::default();
    for (candidate, fit) in candidates.iter().zip(&fits) {
        let name =
            names.entry(candidate.name).or_insert_with(|| (0, marks::is_shot(candidate.name)));
        name.0 += usize::from(*fit == Fit::Usual);
    }
    let is_established =
        |name: &str| names.get(name).is_some_and(|&(usual, is_shot)| usual >= 2 && !is_shot);
    let mut last_cue = None;
    for (candidate, fit) in candidates.iter().zip(fits) {
        let (at, name) = (candidate.row, candidate.name);
        let (usual, is_shot) = names[name];
        let is_regular = usual >= 3 && 2 * usual >= candidate.count;
        let is_cue = match fit {
            Fit::Impossible => false,
            // A shout in capitals, right under a cue.
            _ if style != Style::RunIn
                && last_cue.is_some_and(|cue| cue + 1 == at)
                && !is_regular =>
            {
                false
            }
            _ if is_shot => usual >= 10 && layout.indents_cues() && !name.contains(' '),
            Fit::Possible => is_regular,
            Fit::Usual => is_regular || is_plausible(rows, candidate, style, layout),
        };
        if is_cue {
            (openings[at], last_cue) = (Opening::Cue, Some(at));
        }
    }
    for (index, row) in rows.iter().enumerate().take(rows.len().saturating_sub(1)) {
        if (index == 0 || row.gap > 0)
            && style != Style::RunIn
            && row.text.len() > 8
            && matches!(openings[index], Opening::Nothing | Opening::Cue)
            && !row.text.as_bytes()[1].is_ascii_lowercase()
            && row.text.as_bytes().windows(2).any(|pair| pair == b"  " || pair[0] == b'\t')
            && let Some((left, right)) = columns(row.text)
            && let [Some(left), Some(right)] = [left, right].map(|cue| marks::cue_name(cue, false))
            && (is_established(left) && is_established(right)
                || columns(rows[index + 1].text).is_some()
                    && !right.contains(|c: char| c.is_ascii_digit() && !right.contains(' ')))
        {
            openings[index] = Opening::TwoCues;
        }
    }
    openings
}

/// The two sides of the widest gap, if that is wider than any between words.
pub fn columns(text: &str) -> Option<(&str, &str)> {
    let gaps = text.match_indices("   ").map(|(at, _)| at).chain(text.find('\t'));
    let sides = gaps.map(|at| (text[..at].trim_end(), text[at..].trim_start()));
    sides.take(40).min_by_key(|(left, right)| left.len() + right.len())
}

fn fit(rows: &[Row<'_>], at: usize, layout: &Layout) -> Fit {
    let (cue, next) = (&rows[at], &rows[at + 1]);
    let is_apart = next.gap > layout.line_gap && !next.is_after_page;
    let is_direction = next.text.starts_with('(');
    let is_spaced_as_usual = !is_apart || layout.is_cue_apart || is_direction;
    let stands_alone = at == 0 || cue.gap > 0 || cue.is_after_page;
    let is_too_wide = next.text.len() > layout.speech_width + 14 && layout.speech_width < 50;
    if layout.indents_cues() {
        let is_set_in = cue.indent >= layout.action_indent + 4;
        let is_above_speech =
            cue.indent > next.indent || is_direction || layout.cue_indent <= layout.speech_indent;
        let is_above_action = layout.indents_speech() && layout.is_at_margin(next);
        match (is_set_in, is_above_action) {
            (true, false) if is_above_speech && is_spaced_as_usual => Fit::Usual,
            (true, false) => Fit::Possible,
            (true, true) if !is_apart => Fit::Possible,
            (false, false) if !is_apart && layout.indents_speech() => Fit::Possible,
            (false, true)
                if !is_apart
                    && stands_alone
                    && !is_too_wide
                    && next.text.starts_with(|c: char| !c.is_lowercase()) =>
            {
                Fit::Possible
            }
            _ => Fit::Impossible,
        }
    } else if is_too_wide && !is_direction && next.text.starts_with(char::is_lowercase) {
        Fit::Impossible
    } else if is_spaced_as_usual && stands_alone && !is_too_wide {
        Fit::Usual
    } else if is_spaced_as_usual || !is_too_wide {
        Fit::Possible
    } else {
        Fit::Impossible
    }
}

fn run_in_fit(row: &Row<'_>, is_first: bool, layout: &Layout) -> Fit {
    let has_colon = marks::run_in(row.text)
        .is_some_and(|(cue, _)| row.text[cue.len()..].trim_start().starts_with(':'));
    match row.indent.abs_diff(layout.cue_indent) <= 2 {
        true if has_colon || row.gap > 0 || is_first => Fit::Usual,
        true => Fit::Impossible,
        false if has_colon || row.gap > 0 => Fit::Possible,
        false => Fit::Impossible,
    }
}

/// Whether a name that hardly recurs is still a speaker's.
fn is_plausible(
    rows: &[Row<'_>],
    candidate: &Candidate<'_>,
    style: Style,
    layout: &Layout,
) -> bool {
    let (name, cue) = (candidate.name, &rows[candidate.row]);
    let words = name.split_ascii_whitespace().count();
    if style == Style::RunIn {
        let has_colon = cue.text.get(name.len()..).is_some_and(|rest| rest.starts_with([':', ' ']));
        return words <= 3
            && (candidate.count > 1 || marks::is_capitals(name) || has_colon && rows.len() < 60);
    }
    let next = &rows[candidate.row + 1];
    let is_numbered = name.split(' ').next().is_some_and(|first| {
        words > 1 && first.trim_end_matches(['.', 'A', 'B']).parse::<u32>().is_ok()
    });
    if is_numbered
        || name.contains(" - ")
        || name.contains("--")
        || name.starts_with('"') && candidate.count < 2
    {
        return false;
    }
    if layout.indents_cues() && layout.indents_speech() {
        let is_title = marks::is_capitals(next.text)
            && (next.gap > layout.line_gap || !next.text.contains(['.', '!', '?', ',', '(', '-']));
        return cue.indent + 10 >= layout.cue_indent
            && cue.indent <= layout.cue_indent + 16
            && !is_title;
    }
    let has_extension = cue.text.contains('(') || next.text.starts_with('(');
    // Text recognition sets the last word of a line apart, in capitals.
    let above = candidate.row.checked_sub(1).map(|above| rows[above].text);
    let is_mid_sentence = layout.runs_on
        && above.is_some_and(|above| above.ends_with(|c: char| c.is_lowercase() || c == ','));
    let has_scene_number = name
        .rsplit_once(' ')
        .is_some_and(|(_, last)| last.parse::<u32>().is_ok_and(|number| number > 9));
    if !has_extension
        && (is_mid_sentence
            || has_scene_number
            || layout.runs_on && next.text.len() > layout.speech_width + 7)
    {
        return false;
    }
    let opens_a_sentence = !next.text.starts_with(char::is_lowercase);
    let is_place =
        name.starts_with("A ") || name.contains("'S ") && words > 2 || name.contains(',');
    has_extension && words <= 4
        || style == Style::Capitals
            && words <= 3
            && opens_a_sentence
            && !is_place
            && (!name.ends_with('.') || candidate.count > 1 || rows.len() < 60)
        || candidate.count > 1 && words <= 2 && opens_a_sentence
}
