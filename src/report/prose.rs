//! Plain text as it is printed: statistical symbols in italics, subscripts, and true minus signs.

use super::table::Cell;

/// Set in italics where they stand for a statistic.
const SYMBOLS: [&str; 20] = [
    "B", "d", "D", "df", "F", "M", "Mdn", "n", "N", "p", "q", "r", "R", "SD", "SE", "t", "U", "V",
    "W", "z",
];
/// The scores of dialogue.
const SUBSCRIPTED: [&str; 6] = ["B_F", "B_M", "X_F", "X_M", "I_F", "I_M"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Italic,
    Subscript,
}

/// A stretch of text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub style: Style,
}

impl Run {
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self { text: one_line(text.as_ref()), style: Style::Plain }
    }

    pub fn italic(text: &str) -> Self {
        Self { style: Style::Italic, ..Self::plain(text) }
    }
}

/// Without the characters that XML, LaTeX or a table's row cannot hold.
pub fn one_line(text: &str) -> String {
    let printable = |c: char| match c {
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        c => c,
    };
    text.chars().map(printable).collect()
}

/// A sentence or a label.
pub fn runs(text: &str) -> Vec<Run> {
    let text = with_minus_signs(&one_line(text));
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut runs, mut done, mut start) = (Vec::new(), 0, 0);
    for piece in text.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        let is_tested =
            [" = ", " < ", " > ", " value", " test"].iter().any(|sign| after.starts_with(sign))
                || after
                    .strip_prefix('(')
                    .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
                || ["Cohen's ", "Paper ", "CI of ", "log10 "]
                    .iter()
                    .any(|words| before.ends_with(words));
        if SUBSCRIPTED.contains(&word) || SYMBOLS.contains(&word) && is_tested {
            runs.extend([
                Run::plain(&text[done..start]),
                Run::italic(word.split('_').next().unwrap_or(word)),
            ]);
            runs.extend(
                word.split_once('_')
                    .map(|(_, index)| Run { text: index.into(), style: Style::Subscript }),
            );
            done = start + word.len();
        }
        start += piece.len();
    }
    runs.push(Run::plain(&text[done..]));
    runs.retain(|run| !run.text.is_empty());
    runs
}

/// A column's name.
pub fn heading(name: &str) -> Vec<Run> {
    if SYMBOLS.contains(&name) { vec![Run::italic(name)] } else { runs(name) }
}

/// The name of a row or a category. A user's text stays exactly as it is.
pub fn name(text: &str) -> Vec<Run> {
    match SUBSCRIPTED.iter().any(|score| text.split(',').next() == Some(score)) {
        true => runs(text),
        false => vec![Run::plain(text)],
    }
}

pub fn cell(cell: &Cell) -> Vec<Run> {
    match cell {
        Cell::Text(text) => name(text),
        number => runs(&number.to_string()),
    }
}

/// The text alone.
pub fn plain(runs: &[Run]) -> String {
    let joint = |run: &Run| if run.style == Style::Subscript { "_" } else { "" };
    runs.iter().flat_map(|run| [joint(run), &run.text]).collect()
}

pub fn plain_paragraphs(paragraphs: &[Vec<Run>]) -> String {
    paragraphs.iter().map(|runs| plain(runs)).collect::<Vec<String>>().join("\n\n")
}

/// Without the sentences that tell what to do in the window.
pub fn for_print(text: &str) -> String {
    let is_gesture = |sentence: &&str| {
        ["Click ", "Drag ", "Hover "].iter().any(|verb| sentence.starts_with(verb))
    };
    text.split_inclusive(". ")
        .filter(|sentence| !is_gesture(sentence))
        .collect::<String>()
        .trim_end()
        .into()
}

fn with_minus_signs(text: &str) -> String {
    let sign = |(at, c): (usize, char)| {
        let is_minus = c == '-'
            && (at == 0 || text[..at].ends_with([' ', '[', '(']))
            && text[at + 1..].trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
        if is_minus { '−' } else { c }
    };
    text.char_indices().map(sign).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(runs: &[Run]) -> String {
        let mark = |run: &Run| match run.style {
            Style::Plain => run.text.clone(),
            Style::Italic => format!("*{}*", run.text),
            Style::Subscript => format!("~{}~", run.text),
        };
        runs.iter().map(mark).collect()
    }

    #[test]
    fn only_statistics_are_set_in_italics() {
        assert_eq!(
            marked(&runs("Plan B is F-1: t(29) = -9.7, p < .001, CI [-.2, 1], B_F and “d”.")),
            "Plan B is F-1: *t*(29) = −9.7, *p* < .001, CI [−.2, 1], *B*~F~ and “d”."
        );
        assert_eq!(marked(&cell(&Cell::text("-5, p = 1\n"))), "-5, p = 1 ");
    }

    #[test]
    fn print_leaves_out_gestures() {
        assert_eq!(
            for_print("Higher is clearer. Click one for more. Few."),
            "Higher is clearer. Few."
        );
        assert_eq!(for_print("Click a cell."), "");
    }
}
