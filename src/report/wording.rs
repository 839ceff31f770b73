//! How numbers and lists of words are written.

use crate::stats::{ChiSquared, Estimate};

/// A fixed number of decimals, with no sign on a zero.
pub fn decimal(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    match text.strip_prefix('-') {
        Some(digits) if digits.bytes().all(|byte| matches!(byte, b'0' | b'.')) => digits.into(),
        _ => text,
    }
}

/// `24%`, `0.8%`. A share that is not quite none or all never reads as if it were.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        ..0.05 => "< 0.1%".into(),
        99.5.. => "> 99%".into(),
        points => format!("{}%", decimal(points, usize::from(points < 9.95))),
    }
}

/// The decimal places that suit values of this size.
pub fn places_for(values: impl IntoIterator<Item = f64>) -> usize {
    match values.into_iter().fold(0.0, |largest: f64, value| largest.max(value.abs())) {
        ..1.0 => 3,
        ..100.0 => 2,
        _ => 0,
    }
}

/// A number of any size, briefly: `0.125`, `7.5`, `1994`, `265,000`.
pub fn rounded(value: f64) -> String {
    match places_for([value]) {
        _ if value >= 1e4 => count(value.round() as usize),
        0 => decimal(value, 0),
        places => decimal(value, places).trim_end_matches('0').trim_end_matches('.').into(),
    }
}

/// A change, with its sign either way.
pub fn signed(value: f64, places: usize) -> String {
    let text = decimal(value, places);
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// A p value in APA form: `.039`, `< .001`.
pub fn p_value(p: f64) -> String {
    if p < 0.001 {
        return "< .001".into();
    }
    if p > 0.999 {
        return "> .999".into();
    }
    // Rounding must not carry a value across .05.
    let places = if (0.0495..0.05).contains(&p) { 5 } else { 3 };
    decimal(p, places).trim_start_matches('0').into()
}

/// `p = .039` or `p < .001`.
pub fn p_statement(p: f64) -> String {
    let value = p_value(p);
    if value.starts_with('.') { format!("p = {value}") } else { format!("p {value}") }
}

pub fn interval([low, high]: [f64; 2], places: usize) -> String {
    format!("[{}, {}]", decimal(low, places), decimal(high, places))
}

/// `t(29) = 9.72, p < .001, 95% CI [0.032, 0.050], d = 0.65`, with `places` in the interval.
pub fn t_test(estimate: &Estimate, places: usize) -> String {
    format!(
        "t({}) = {}, {}, 95% CI {}, d = {}",
        decimal(estimate.df, usize::from(estimate.df.fract() != 0.0)),
        decimal(estimate.t, 2),
        p_statement(estimate.p),
        interval(estimate.ci, places),
        decimal(estimate.d, 2)
    )
}

/// `F(2, 57) = 3.10, p = .053`, with `places` in the degrees of freedom.
pub fn f_test(f: f64, df: [f64; 2], places: usize, p: f64) -> String {
    let [between, within] = df.map(|df| decimal(df, places));
    format!("F({between}, {within}) = {}, {}", decimal(f, 2), p_statement(p))
}

/// `χ²(1) = 4.20, p = .040.`, which ends a sentence, and a caveat if one is due.
pub fn chi_squared_test(test: &ChiSquared) -> String {
    let caveat = if test.least_expected < 5.0 {
        " Some expected counts are below 5, so p is rough."
    } else {
        ""
    };
    format!("χ²({}) = {}, {}.{caveat}", test.df, decimal(test.statistic, 2), p_statement(test.p))
}

/// A correlation or another value that cannot pass one, without its zero: `.91`, `-.05`.
pub fn bounded(value: f64, places: usize) -> String {
    let text = decimal(value, places);
    if text.trim_start_matches('-').starts_with("0.") { text.replacen('0', "", 1) } else { text }
}

/// `a, b and c`
pub fn listed<S: AsRef<str>>(items: &[S]) -> String {
    match &items.iter().map(S::as_ref).collect::<Vec<&str>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        items => items.concat(),
    }
}

/// `342,912`
pub fn count(n: usize) -> String {
    indicatif::HumanCount(n as u64).to_string()
}

/// `1 word`, `1,200 words`
pub fn counted(n: usize, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{} {noun}{}", count(n), if n == 1 { "" } else { plural })
}

/// `886 MB`, `1.5 GB`
pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        bytes if bytes >= 1e9 => format!("{:.1} GB", bytes / 1e9),
        bytes if bytes >= 1e6 => format!("{:.0} MB", bytes / 1e6),
        bytes => format!("{:.0} kB", (bytes / 1e3).ceil()),
    }
}

/// `a, b, c and 12 more`
pub fn some_of<S: AsRef<str>>(words: &[S]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> =
        words.iter().take(SHOWN).map(|word| shortened(word.as_ref(), 60)).collect();
    match words.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        rest => format!("{} and {} more", shown.join(", "), count(rest)),
    }
}

pub fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Cohen's conventional names for the size of d.
pub fn effect_size(d: f64) -> &'static str {
    match d.abs() {
        ..0.2 => "very small",
        ..0.5 => "small",
        ..0.8 => "medium",
        _ => "large",
    }
}

/// A paragraph names no more words than this. The data have them all.
pub const MOST_NAMED: usize = 25;

/// `“a”, “b” and “c”`
pub fn quoted<S: AsRef<str>>(words: &[S]) -> String {
    let mut named: Vec<String> =
        words.iter().take(MOST_NAMED).map(|word| format!("“{}”", word.as_ref())).collect();
    named.extend(
        (words.len() > MOST_NAMED).then(|| format!("{} more", count(words.len() - MOST_NAMED))),
    );
    listed(&named)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_values_follow_apa_and_never_round_across_the_threshold() {
        let written = [0.0004, 0.039, 0.04971, 0.0503, 1.0].map(p_statement);
        assert_eq!(written, ["p < .001", "p = .039", "p = .04971", "p = .050", "p > .999"]);
    }

    #[test]
    fn only_a_leading_zero_is_dropped() {
        let written = [0.91, -0.05, 1.0, -10.3].map(|value| bounded(value, 2));
        assert_eq!(written, [".91", "-.05", "1.00", "-10.30"]);
    }

    #[test]
    fn zero_has_no_minus_sign() {
        assert_eq!([decimal(-0.0001, 3), decimal(-0.001, 3)], ["0.000", "-0.001"]);
        assert_eq!(signed(-0.0001, 3), "+0.000");
    }
}
