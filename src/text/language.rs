//! Whether text is English, as the built-in lists and models assume.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use whatlang::{Detector, Lang};

use super::{Key, words};

/// Common in English and rare elsewhere.
const MARKERS: &str = "the you and that it what this with have are your not they she he his but \
    for of be can just about there don't know how why when who would should could it's i'm from \
    out get them been were or if at all we my yes very their than because women woman";
const ENGLISH_SHARE: f32 = 0.12;

/// The language's name, if it is clearly not English. A few words are seldom enough to tell.
pub fn foreign(text: &str) -> Option<&'static str> {
    static KEYS: LazyLock<FxHashSet<Key>> =
        LazyLock::new(|| words(MARKERS).map(|word| word.key).collect());
    let (mut all, mut markers) = (0.0, 0.0);
    for word in words(text) {
        all += 1.0;
        markers += f32::from(KEYS.contains(&word.key));
    }
    if markers >= ENGLISH_SHARE * all {
        return None;
    }
    let likeliest = whatlang::detect(text).filter(|guess| guess.lang() != Lang::Eng)?;
    let duel = Detector::with_allowlist(vec![Lang::Eng, likeliest.lang()]).detect(text)?;
    let name = if likeliest.is_reliable() { duel.lang().eng_name() } else { "another language" };
    (duel.lang() != Lang::Eng && duel.confidence() > 0.6).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terse_english_is_not_foreign() {
        for text in ["Hello!", "Nice weather today. Coffee? Two sugars, please.", "", "🙂"] {
            assert_eq!(foreign(text), None, "{text}");
        }
        for text in [
            "Das kann man so nicht sagen, komm doch bitte her und schau es dir an.",
            "¿Dónde están las llaves del coche? No las encuentro por ninguna parte.",
            "Где ключи от машины?",
        ] {
            assert!(foreign(text).is_some(), "{text}");
        }
    }
}
