//! What a single line's wording shows it to be.

use crate::dialogue::scripts::cue;

/// Lower case that a name in capitals may have.
const NAME_PREFIXES: [&str; 10] = ["Mc", "Mac", "De", "de", "La", "Le", "Di", "Mr.", "Mrs.", "Dr."];

fn starts_with_word(text: &str, word: &str) -> bool {
    let (head, rest) = text.split_at_checked(word.len()).unwrap_or_default();
    head.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)
}

/// Without a scene number such as `12`, `A7.` or `114B`.
fn unnumbered(text: &str) -> &str {
    let (first, rest) = text.split_once([' ', '\t']).unwrap_or_default();
    let is_number = first.len() <= 7 && has_digit(first);
    if is_number { rest } else { text }.trim_start_matches(|c: char| {
        c.is_ascii_digit() || c.is_whitespace() || ".*-[(:".contains(c)
    })
}

/// Most lines have lower case in their first few letters, and need no closer look.
fn starts_in_lower_case(text: &str) -> bool {
    text.as_bytes().first_chunk::<4>().is_some_and(|start| {
        !start[0].is_ascii_digit()
            & start.iter().fold(false, |has, byte| has | byte.is_ascii_lowercase())
    })
}

fn has_digit(text: &str) -> bool {
    text.bytes().fold(false, |has, byte| has | byte.is_ascii_digit())
}

pub fn is_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}

pub fn is_heading(text: &str) -> bool {
    let openings: [&[u8]; 6] = [b"int", b"Int", b"ext", b"Ext", b"Act", b"Sce"];
    if starts_in_lower_case(text)
        && !openings.iter().any(|opening| text.as_bytes().starts_with(opening))
    {
        return false;
    }
    let text = unnumbered(text);
    let starts = |words: &[&str]| words.iter().any(|word| starts_with_word(text, word));
    match text.as_bytes().first().map(u8::to_ascii_uppercase) {
        Some(b'I' | b'E') if starts(&["INT", "EXT", "I/E", "E/I"]) || text.starts_with("EST.") => {
            true
        }
        _ if !is_capitals(text) => is_act_or_scene(text),
        _ => {
            let time =
                text.rsplit_once(['-', '–', '—']).map(|(_, time)| time.trim_matches([' ', '.']));
            starts(&["INTERIOR", "EXTERIOR", "INNEN", "AUSSEN", "INTÉRIEUR", "EXTÉRIEUR"])
                || matches!(time, Some("DAY" | "NIGHT" | "MORNING" | "EVENING" | "DAWN" | "DUSK"))
                || is_act_or_scene(text)
        }
    }
}

/// `ACT II`, `Scene 3. A street`, `FIRST ACT`
fn is_act_or_scene(text: &str) -> bool {
    let number = ["ACT", "SCENE"].into_iter().find(|word| starts_with_word(text, word));
    match number.map(|word| text[word.len()..].trim_start()) {
        Some(_) if !text.starts_with(char::is_uppercase) => false,
        Some(rest) => {
            let number = rest.split([' ', '.', ':', ',']).next().unwrap_or_default();
            is_capitals(text)
                || !number.is_empty()
                    && number.chars().all(|c| c.is_ascii_digit() || "IVX".contains(c))
        }
        None => text.len() < 12 && text.ends_with(" ACT"),
    }
}

pub fn is_transition(text: &str) -> bool {
    if starts_in_lower_case(text) {
        return false;
    }
    let text = unnumbered(text).trim_end_matches([':', '.', ' ', '-', ')']);
    let starts =
        ["FADE", "CUT", "DISSOLVE", "SMASH CUT", "MATCH CUT", "WIPE", "THE END", "BLACKOUT"];
    text.len() < 40
        && is_capitals(text)
        && (starts.iter().any(|word| starts_with_word(text, word))
            || ["CUT TO", "DISSOLVE TO", "FADE TO", " CUT"].iter().any(|end| text.ends_with(end)))
}

/// Page furniture, which neither speaks nor ends a speech.
pub fn is_furniture(text: &str) -> bool {
    // A long line is furniture only as a running head, which ends in a number or has one near its end.
    if text.len() > 16
        && starts_in_lower_case(text)
        && !has_digit(&text[text.floor_char_boundary(text.len() - 16)..])
    {
        return false;
    }
    let has_digit = has_digit(text);
    let opening = text
        .bytes()
        .skip_while(|byte| !byte.is_ascii_alphabetic())
        .take(3)
        .fold(0, |opening, byte| opening << 8 | u32::from(byte | 0x20));
    if !has_digit && !matches!(&opening.to_be_bytes()[1..], b"con" | b"mor" | b"omi" | [0, 0, 0]) {
        return false;
    }
    let core = text.trim_matches(|c: char| !c.is_alphabetic());
    if core.len() <= 2 {
        let is_page_number = has_digit && !text.contains(['!', '?', '#', ',']);
        return is_page_number && !text.starts_with(char::is_alphabetic)
            || text.bytes().all(|byte| byte == b'*');
    }
    let is_bracketed = text.starts_with('(');
    if core.eq_ignore_ascii_case("MORE") {
        return is_bracketed || text == "MORE";
    }
    let core = if has_digit { unnumbered(text) } else { core };
    let starts = |word: &str| starts_with_word(core, word);
    if starts("CONTINUED")
        || starts("OMITTED")
        || starts("OMIT")
        || starts("CONT'D") && !is_bracketed
    {
        return is_capitals(core) || is_bracketed || core.len() < 11;
    }
    has_digit && (is_running_head(text) || starts("PAGE") && text.len() < 10)
}

/// `Pink Revised 21st May 2008      73.`
fn is_running_head(text: &str) -> bool {
    let page = text
        .strip_suffix('.')
        .and_then(|text| text.rsplit_once("   "))
        .map(|(_, page)| page.trim());
    let is_paged =
        page.is_some_and(|page| page.len() <= 4 && page.starts_with(|c: char| c.is_ascii_digit()));
    let is_dated = text.matches(['/', '-', '.']).count() >= 2
        && ["Rev.", "REV.", "Revis", "REVIS", "Draft", "DRAFT"]
            .iter()
            .any(|word| text.contains(word));
    is_paged && !is_heading(text) || is_dated
}

/// The lines that a site or an archive puts after a script.
pub fn is_footer(text: &str) -> bool {
    ["Writers :", "Writers\u{a0}:", "Genres :", "User Comments", "Back to IMSDb"]
        .iter()
        .any(|start| text.starts_with(start))
}

/// Camera directions and captions, which are typed like cues.
pub fn is_shot(name: &str) -> bool {
    const FIRST: &str = " ANGLE ANGLES CLOSE CLOSER CLOSEUP CU ECU MCU POV INSERT BACK LATER MOMENTS \
        CONTINUOUS SUPER SUPERIMPOSE TITLE TITLES CREDITS MONTAGE SERIES FLASHBACK FLASH INTERCUT END \
        ON IN AT TO INSIDE OUTSIDE WIDE WIDER MEDIUM MED REVERSE PAN PULL TRACKING CAMERA SHOT VIEW \
        RESUME REVEAL EXTREME CHAPTER PART BOOK SEQUENCE WE AS AND BUT THEN WITH FROM SUDDENLY BEAT \
        NOTE BLACK SILENCE CAPTION SUBTITLE SUBTITLES LEGEND ESTABLISHING AERIAL OVERHEAD THROUGH ";
    const LAST: &str =
        " POV P.O.V P.O.V. SHOT ANGLE LATER VIEW CONTINUOUS MONTAGE TO ON UP SCREEN DAY NIGHT ";
    let is_in = |list: &str, word: Option<&str>| {
        word.is_some_and(|word| !word.is_empty() && list.contains(&format!(" {word} ")))
    };
    let first = name.split([' ', '.', '-', ':']).next();
    let is_person = name.starts_with("BLACK ") && name != "BLACK SCREEN";
    is_in(FIRST, first) && !is_person || name.contains(' ') && is_in(LAST, name.rsplit(' ').next())
}

/// The name, if `text` could be a cue on a line of its own: in capitals or, if allowed, in title case.
pub fn cue_name(text: &str, allows_title_case: bool) -> Option<&str> {
    if !allows_title_case
        && starts_in_lower_case(text)
        && !NAME_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
        && !text.as_bytes()[..4].contains(&b'(')
    {
        return None;
    }
    if cue::is_one_word(text) {
        return Some(text);
    }
    if !text.starts_with(|c: char| {
        c.is_uppercase() || c.is_ascii_digit() || c == '"' || c == '@' || c == '#'
    }) {
        return None;
    }
    let head = text.bytes().take(12).take_while(|&byte| byte != b'(');
    if !allows_title_case && head.filter(u8::is_ascii_lowercase).count() > 3 {
        return None;
    }
    let name = cue::name(text);
    let extension = text.find('(').map_or("", |open| &text[open..]);
    let is_closed = extension
        .rsplit_once(')')
        .is_none_or(|(_, after)| after.trim_matches([' ', '^', ':', '.', '*']).len() < 7);
    let mut count = 0;
    let is_name = name.len() <= 42
        && name.split_ascii_whitespace().all(|word| {
            count += 1;
            let bare = || NAME_PREFIXES.iter().find_map(|prefix| word.strip_prefix(prefix));
            !word.contains(char::is_lowercase)
                || allows_title_case && word.starts_with(char::is_uppercase)
                || bare().is_some_and(|rest| !rest.contains(char::is_lowercase))
                || ["and", "of", "the", "st", "nd", "rd"]
                    .contains(&word.trim_start_matches(|c: char| c.is_ascii_digit()))
        });
    let is_sentence =
        name.contains(['!', '?', ';', ')']) || name.ends_with("..") || text.ends_with("--");
    (is_name && count <= 6 && is_closed && !is_sentence && name.contains(char::is_uppercase))
        .then_some(name)
}

/// A cue and its speech on one line: `ANNA: Hello` or, as plays have it, `Anna.  Hello`.
pub fn run_in(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(char::is_uppercase) {
        return None;
    }
    let head = &text.as_bytes()[..text.len().min(60)];
    let mut stops = memchr::memchr3_iter(b':', b'.', b'\t', head).filter(|&stop| {
        let (before, after) = (&text[..stop], &text[stop + 1..]);
        let last = before.rsplit(' ').next().unwrap_or_default();
        let is_abbreviation = last.len() == 1
            || ["MR", "MRS", "MS", "DR", "ST", "LT", "SGT", "COL", "CAPT", "REV", "PROF"]
                .iter()
                .any(|title| last.eq_ignore_ascii_case(title));
        let is_in_brackets = before.contains('(') && !before.contains(')');
        !is_in_brackets
            && (head[stop] != b'.' || !is_abbreviation && after.starts_with([' ', '\t']))
    });
    let stop = stops.next()?;
    cue_name(&text[..stop], true).map(|_| (text[..stop].trim_end(), text[stop + 1..].trim_start()))
}

pub fn ends_a_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '"', '”', '-', '—', '…', ')'])
}
