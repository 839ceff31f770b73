use super::*;

#[test]
fn a_text_with_no_known_word_has_no_score() {
    let toy = Toy::new();
    for model in [Version::V1a, Version::V4a].map(|version| toy.model(version)) {
        let scores = model.scores(&["", "Desk!", "🙂 qq"], &toy.0, &Progress::default()).unwrap();
        assert_eq!(scores.iter().map(Option::is_some).collect::<Vec<_>>(), [false, true, false]);
    }
}

#[test]
fn the_end_of_a_long_text_counts() {
    let toy = Toy::new();
    let (model, text) = (toy.model(Version::V1a), "desk ".repeat(1_000));
    assert!(toy.score(&model, &format!("{text} zib")) > toy.score(&model, &format!("{text} desk")));
}

#[test]
fn a_highlight_is_the_score_with_the_word_minus_the_score_without() {
    let toy = Toy::new();
    let text = "Élan: the team’s ZIB, plan";
    for model in [Version::V1a, Version::V1b, Version::V4b].map(|version| toy.model(version)) {
        let highlights = model.highlights(text, &toy.0).unwrap();
        let words: Vec<&str> = highlights.iter().map(|(bytes, _)| &text[bytes.clone()]).collect();
        assert_eq!(words, ["Élan", "the", "team’s", "ZIB", "plan"]);
        for (word, (_, effect)) in words.into_iter().zip(highlights) {
            let [with, without] =
                [text, &text.replace(word, "")].map(|text| toy.score(&model, text).unwrap());
            assert_eq!(effect, with - without, "{word}");
        }
        let alone = toy.score(&model, "zib").unwrap() - 0.5;
        assert_eq!(model.highlights("zib", &toy.0).unwrap(), [(0..3, alone)]);
    }
}

#[test]
fn attention_is_shared_among_the_known_words() {
    let (toy, text) = (Toy::new(), "qq team's zib");
    assert_eq!(toy.model(Version::V3b).attention(text, &toy.0).unwrap(), None);
    let weights = toy.model(Version::V4b).attention(text, &toy.0).unwrap().unwrap();
    assert_eq!(weights[0], (0..2, 0.0));
    assert!((weights[1].1 + weights[2].1 - 1.0).abs() < 1e-6);
}

#[test]
fn vectors_are_known_by_content_and_not_by_name() {
    let toy = Toy::new();
    let (model, renamed, other) =
        (toy.model(Version::V1a), Toy::named("new.vec", 0), Toy::named("toy.txt", 1));
    assert_eq!(renamed.score(&model, "zib"), toy.score(&model, "zib"));
    let cause = "trained on the vectors “toy.txt” (18 words, 4 dimensions)";
    assert_refused(model.scores(&["zib"], &other.0, &Progress::default()), cause);
    assert_refused(model.highlights("zib", &other.0), cause);
    assert_refused(model.attention("zib", &other.0), cause);
    assert!(toy.model(Version::V3a).check_vectors(&other.0).is_ok());
}
