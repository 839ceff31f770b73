use super::*;
use crate::Error;
use crate::report::figure::Tone;

/// One for each method, and for each kind of embedding that needs no second file.
const KINDS: [Version; 5] = [Version::V1a, Version::V1b, Version::V2, Version::V3a, Version::V4b];

#[test]
fn versions_parse_in_any_case() {
    for version in Version::ALL {
        assert_eq!(version.name(), format!("{version:?}"));
        assert_eq!(version.name().to_uppercase().parse::<Version>().unwrap(), version);
    }
    assert_refused("V5".parse::<Version>(), "Choose one of V1a, V1b, V2,");
}

#[test]
fn models_learn_the_word_that_matters() {
    let (toy, examples) = (Toy::new(), examples(10));
    for version in [Version::V1a, Version::V1b, Version::V2, Version::V4b] {
        let model = toy.train(version, &examples, &epochs(100)).unwrap();
        let [with, without] =
            ["plan zib desk", "plan room desk"].map(|text| toy.score(&model, text).unwrap());
        assert!(with > without + 0.1, "{version}: {with} against {without}");
    }
}

#[test]
fn random_embeddings_are_learnt() {
    let toy = Toy::new();
    let [short, long] = [1, 2].map(|n| toy.train(Version::V4a, &examples(10), &epochs(n)).unwrap());
    assert_ne!(short.lexicon, long.lexicon);
}

#[test]
fn a_seed_gives_the_same_bits_on_any_number_of_threads() {
    let (toy, examples) = (Toy::new(), examples(34));
    for version in KINDS {
        let bytes = |threads, seed| {
            let model = on_threads(threads, || {
                toy.train(version, &examples, &Settings { seed, ..epochs(1) })
            });
            rmp_serde::to_vec(&model.unwrap().classifier).unwrap()
        };
        let first = bytes(1, 7);
        assert_eq!(first, bytes(3, 7), "{version}");
        assert!(version.epochs().is_none() || first != bytes(1, 8), "{version}");
    }
}

#[test]
fn training_fills_the_progress_and_draws_a_curve_for_each_fit() {
    let (toy, curves) = (Toy::new(), Curves::default());
    assert!(curves.figure().is_none());
    for version in [Version::V2, Version::V2, Version::V1b, Version::V1a] {
        let progress = Progress::default();
        Model::train(version, &examples(10), toy.embeddings(), &epochs(3), &curves, &progress)
            .unwrap();
        assert!(progress.fraction().unwrap() > 0.999);
    }
    let figure = curves.figure().unwrap();
    assert_eq!(figure.legend[2], (Tone::Group(4), "V2".into()));
    assert_eq!(figure.marks.iter().filter(|mark| mark.tone == Tone::Group(4)).count(), 2);
}

#[test]
fn a_cancel_ends_training_that_is_under_way() {
    let (toy, curves, progress) = (Toy::new(), Curves::default(), Progress::default());
    let train = || {
        Model::train(
            Version::V3b,
            &examples(10),
            toy.embeddings(),
            &epochs(10_000),
            &curves,
            &progress,
        )
    };
    std::thread::scope(|scope| {
        let training = scope.spawn(train);
        while curves.figure().is_none() && !training.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        assert!(matches!(training.join().unwrap(), Err(Error::Cancelled)));
    });
}

#[test]
fn refusals_name_their_cause() {
    let toy = Toy::new();
    let refused = |version, examples: &[Example], cause: &str| {
        assert_refused(toy.train(version, examples, &epochs(1)), cause);
        assert_refused(toy.evaluate(&[version], examples, &epochs(1)), cause);
    };
    let of_texts = |texts: [&str; 2]| -> Vec<Example> {
        (0..10).map(|n| example(texts[n % 2], n % 2 == 0)).collect()
    };
    refused(Version::V1a, &[], "no labelled statements");
    refused(Version::V1a, &examples(9), "too few statements: 5 sexist and 4 not");
    refused(Version::V1a, &vec![example("desk", false); 12], "all are labelled not sexist");
    refused(Version::V2, &of_texts(["qq", "xx"]), "no word that the vectors “toy.txt” know");
    refused(Version::V1b, &of_texts(["qq", "desk"]), "labelled sexist hold no word that");
    refused(Version::V4a, &of_texts(["🙂", "!"]), "hold no words");
    refused(Version::V4c, &examples(10), "V4c needs GN-GloVe");
    assert_refused(toy.train(Version::V2, &examples(10), &epochs(0)), "epochs must be from 1");
}

#[test]
fn what_training_leaves_out_is_a_problem_and_not_counted_as_learnt() {
    let mut examples = examples(10);
    examples.extend([example("qq xx yy", true), example("The Memo's plan", false)]);
    let model = Toy::new().train(Version::V1a, &examples, &epochs(1)).unwrap();
    let causes: Vec<&str> = model.problems().iter().map(|problem| problem.cause.as_str()).collect();
    assert_eq!(
        causes,
        ["no known word in 1 statement", "no vector for 4 of the statements' 45 words (9%)"]
    );
    assert!(model.was_trained_on("  the MEMOS, plan!"));
    assert!(!model.was_trained_on("the memo plan") && !model.was_trained_on("qq xx yy"));
}
