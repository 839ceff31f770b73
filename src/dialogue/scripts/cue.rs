//! The name in a cue.

/// Extensions that are also typed without their brackets.
const EXTENSIONS: [&str; 22] = [
    "CONT'D",
    "CONT’D",
    "CONTD",
    "CONT.",
    "CONTINUED",
    "V.O.",
    "V.O",
    "VO",
    "V/O",
    "O.S.",
    "O.S",
    "OS",
    "O/S",
    "O.C.",
    "O.C",
    "VOICE OVER",
    "VOICE-OVER",
    "VOICEOVER",
    "ON TV",
    "ON PHONE",
    "ON RADIO",
    "OVER",
];

/// `ANNA (V.O.)`, `ANNA'S VOICE` and `ANNA ^` all give `ANNA`.
pub fn name(cue: &str) -> &str {
    if is_one_word(cue) {
        return cue;
    }
    let cue =
        &cue[..cue.bytes().position(|b| matches!(b, b'(' | b'[' | b'{')).unwrap_or(cue.len())];
    let mut name = trimmed(cue);
    while name.bytes().any(|byte| byte == b' ')
        && let Some(shorter) = without_extension(name).map(trimmed).filter(|rest| !rest.is_empty())
    {
        name = shorter;
    }
    name
}

/// Most cues are.
pub fn is_one_word(cue: &str) -> bool {
    (1..20).contains(&cue.len())
        && cue.bytes().fold(true, |is, byte| is & byte.is_ascii_uppercase())
}

fn trimmed(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || matches!(c, '^' | '*' | ':' | '-' | '@' | ','))
}

fn without_extension(name: &str) -> Option<&str> {
    let without = |suffix: &str| {
        let (rest, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(rest)
    };
    // Each extension is a word of its own, so the last word settles most names at once.
    let last = &name.as_bytes()
        [name.bytes().rposition(|byte| byte == b' ').map_or(0, |space| space + 1)..];
    if !matches!(
        last.first().map(u8::to_ascii_uppercase),
        Some(b'C' | b'O' | b'P' | b'R' | b'T' | b'V')
    ) {
        return name.strip_prefix("VOICE OF ");
    }
    let voice = ["'S VOICE", "’S VOICE", "' VOICE", "’ VOICE"].into_iter().find_map(without);
    voice
        .or_else(|| EXTENSIONS.into_iter().filter_map(without).find(|rest| rest.ends_with(' ')))
        .or_else(|| name.strip_prefix("VOICE OF "))
}

/// What is left when letter case, spaces and punctuation make no difference.
pub fn identity(name: &str) -> String {
    let letters: String = crate::text::regular(name)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_uppercase)
        .collect();
    if letters.is_empty() { name.into() } else { letters }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_come_off() {
        let cues = [
            "ANNA (CONT'D)",
            "ANNA(O.S., PRELAP)",
            "ANNA’S VOICE (V.O.)",
            "ANNA ^",
            "ANNA V.O.",
            "ANNA:",
            "VOICE OF ANNA",
            "ANNA - CONT'D *",
        ];
        assert_eq!(cues.map(name), ["ANNA"; 8]);
        assert_eq!(
            ["CARLOS", "COP #2", "MALE VOICE"].map(name),
            ["CARLOS", "COP #2", "MALE VOICE"]
        );
    }
}
