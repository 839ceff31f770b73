use serde::Deserialize;

use super::product::{Block, COLUMNS, Portable};
use super::windows::WINDOW;
use super::*;
use crate::Error;

const SETTINGS: [Setting; 2] = [Setting::Workplace, Setting::Online];
const SEXIST: [&str; 5] = [
    "After the quarterly review he said women are too emotional for finance",
    "The project is late because we hired a stupid girl to run it",
    "I told everyone at the station that females are worthless",
    "Our new colleague should go back to the kitchen like every other woman",
    "That bitch from the second floor has booked the room again",
];
const FILLER: &str = "The train left the station at noon and reached the coast before dark. ";

fn read(texts: &[&str]) -> Vec<Reading> {
    Classifier::built_in().read(texts, &Progress::default()).unwrap()
}

fn score(text: &str) -> f32 {
    read(&[text])[0].score(Setting::Workplace)
}

fn highlights(text: &str) -> Vec<(&str, f32)> {
    let words = Classifier::built_in().highlights(text, Setting::Workplace, &Progress::default());
    words.unwrap().into_iter().map(|(bytes, moved)| (&text[bytes], moved)).collect()
}

fn ids(text: &str) -> Vec<u16> {
    Classifier::built_in().tokenizer.pieces(text).iter().map(|piece| piece.id).collect()
}

/// `training/statements/expected.py` writes these from the float model.
#[derive(Deserialize)]
struct Expected {
    text: String,
    pieces: Vec<u16>,
    scores: [f32; 2],
    kinds: [f32; 4],
    trained_on: bool,
}

#[test]
fn agrees_with_pytorch_and_its_tokenizer() {
    let cases: Vec<Expected> = serde_json::from_str(include_str!("expected.json")).unwrap();
    for Expected { text, pieces, scores, kinds, trained_on } in cases {
        assert_eq!(ids(&text), pieces, "{text}");
        let reading = &read(&[&text])[0];
        for (setting, expected) in SETTINGS.into_iter().zip(scores) {
            assert!((reading.score(setting) - expected).abs() < 0.04, "{text}: {setting:?}");
        }
        let (kind, probability) = reading.kind();
        assert!((probability - kinds[kind as usize]).abs() < 0.04, "{text}: {kind:?}");
        assert_eq!(Classifier::built_in().was_trained_on(&text), trained_on, "{text}");
    }
}

#[test]
fn a_reading_depends_on_neither_batch_nor_threads() {
    let alone: Vec<_> = SEXIST.iter().flat_map(|text| read(&[text])).collect();
    let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let together = threads.install(|| read(&SEXIST.repeat(4)));
    assert!(together.chunks(SEXIST.len()).all(|readings| readings == alone));
}

#[test]
fn every_processor_gives_the_same_numbers() {
    let (network, windows) = (&Classifier::built_in().network, [ids("She runs it.")]);
    assert_eq!(network.encode(&windows), network.encode_with(Portable, &windows));
}

#[test]
fn no_input_can_overflow_the_narrow_sums() {
    let is_safe = |block: &Block| {
        (0..COLUMNS * 2).all(|lane| {
            let meeting = block.iter().flat_map(|step| &step.as_flattened()[lane * 2..][..2]);
            let meeting = meeting.map(|&weight| i32::from(weight));
            meeting.clone().map(|w| w.max(0)).sum::<i32>() <= 128
                && meeting.map(|w| w.min(0)).sum::<i32>() >= -128
        })
    };
    for layer in &Classifier::built_in().network.layers {
        for linear in [&layer.project, &layer.merge, &layer.expand, &layer.contract] {
            assert!(linear.weights.iter().all(is_safe));
        }
    }
}

#[test]
fn odd_texts_are_read_and_pass() {
    let (endless, marks) = ("a".repeat(5000), "?".repeat(2 * WINDOW));
    let texts =
        ["", " \n", "👩‍🔬🎉", "\0\u{200b}\u{301}", "今天天气很好", "İß ǅ ﬁ", &endless, &marks];
    for (text, reading) in texts.iter().zip(read(&texts)) {
        let length: f32 = reading.embedding.iter().map(|x| x * x).sum();
        assert!((length - 1.0).abs() < 1e-4, "{text}");
        assert!(SETTINGS.iter().all(|&s| (0.0..0.5).contains(&reading.score(s))), "{text}");
        assert!(highlights(text).iter().all(|(_, moved)| moved.is_finite()));
    }
    assert!(read(&[]).is_empty());
}

#[test]
fn the_end_of_a_long_text_counts() {
    let harmless = FILLER.repeat(12);
    assert!(ids(&harmless).len() > 2 * WINDOW);
    assert!(score(&harmless) < 0.5);
    assert!(score(&format!("{harmless}Women are too stupid to drive trains.")) > 0.5);
}

#[test]
fn a_highlight_is_the_score_with_the_word_minus_the_score_without() {
    let text = "Naïve girls can't code, José.";
    let words = highlights(text);
    assert!(words.iter().map(|word| word.0).eq(["Naïve", "girls", "can't", "code", "José"]));
    for (word, moved) in words {
        assert_eq!(moved, score(text) - score(&text.replace(word, "")), "{word}");
    }
}

#[test]
fn removing_the_top_words_lowers_the_score_more_than_removing_random_ones() {
    for text in SEXIST {
        let words = highlights(text);
        let score_without = |removed: [usize; 2]| {
            let kept = (0..words.len()).filter(|i| !removed.contains(i)).map(|i| words[i].0);
            score(&kept.collect::<Vec<_>>().join(" "))
        };
        let mut order: Vec<_> = (0..words.len()).collect();
        order.sort_by(|&a, &b| words[b].1.total_cmp(&words[a].1));
        // Every word is drawn equally often, as a fair lottery would draw it in the long run.
        let draws = (0..words.len()).map(|i| score_without([i, (i + 5) % words.len()]));
        let by_chance = draws.sum::<f32>() / words.len() as f32;
        assert!(score_without([order[0], order[1]]) < by_chance - 0.1, "{text}");
    }
}

#[test]
fn highlights_find_the_words_late_in_a_long_text() {
    let text = format!("{}Women are worthless.", FILLER.repeat(6));
    let words = highlights(&text);
    assert_eq!(words.len(), text.split_whitespace().count());
    let top = words.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!(["Women", "worthless"].contains(&top.0), "{top:?}");
}

#[test]
fn training_statements_are_known_in_any_spelling() {
    let classifier = Classifier::built_in();
    assert!(classifier.was_trained_on("  sexism HURTS every-one!! "));
    assert!(!classifier.was_trained_on("Sexism hurts everyone in Tromsø."));
    assert!(!classifier.was_trained_on("🎉"));
}

#[test]
fn progress_is_counted_and_cancelling_stops_the_work() {
    let (classifier, progress) = (Classifier::built_in(), Progress::default());
    progress.begin("Reading", 4);
    classifier.read(&["One.", "Two."], &progress).unwrap();
    assert_eq!(progress.fraction(), Some(0.5));
    progress.cancel();
    assert!(matches!(classifier.read(&["One."], &progress), Err(Error::Cancelled)));
    let words = classifier.highlights("One.", Setting::Online, &progress);
    assert!(matches!(words, Err(Error::Cancelled)));
}
