use super::*;
use crate::statements::models::metrics::{self, Counts};

fn groups(examples: &[Example]) -> Vec<usize> {
    near_copies::groups(examples, &Progress::default()).unwrap()
}

#[test]
fn near_copies_and_stated_groups_are_joined() {
    let stated = |text| Example { group: Some("one author".into()), ..example(text, false) };
    let examples = [
        example("The quarterly figures are due on Friday.", false),
        example("Who moved my stapler?", false),
        stated("the quarterly figure is due on friday"),
        stated("Parking permits expire soon"),
        example("WHO moved my stapler", false),
        example("The printer is out of paper on Mondays.", false),
    ];
    assert_eq!(groups(&examples), [0, 1, 0, 0, 1, 2]);
}

#[test]
fn folds_keep_groups_whole_and_classes_even() {
    let (examples, groups): (_, Vec<usize>) = (examples(100), (0..100).map(|n| n % 70).collect());
    let folds = splits::splits(&examples, &groups, &Settings::default()).unwrap();
    assert!((0..100).all(|n| folds.iter().filter(|fold| fold[n]).count() == 1));
    for fold in folds {
        assert_eq!(fold[..30], fold[70..]);
        let tested = |class: usize| (0..100).filter(|&n| fold[n] && n % 2 == class).count();
        assert_eq!([tested(0), tested(1)], [10, 10]);
    }
}

#[test]
fn the_papers_protocol_is_ten_different_fifths() {
    let settings = Settings { protocol: Protocol::RandomSplits, ..Settings::default() };
    let mut splits = splits::splits(&examples(100), &[0; 100], &settings).unwrap();
    splits.dedup();
    let tested = splits.iter().map(|split| split.iter().filter(|&&is_tested| is_tested).count());
    assert_eq!(tested.collect::<Vec<_>>(), [20; 10]);
}

#[test]
fn statements_that_are_too_alike_are_refused() {
    let (toy, settings) = (Toy::new(), Settings::default());
    let copies: Vec<Example> =
        (0..10).map(|n| example(["zib", "desk"][n % 2], n % 2 == 0)).collect();
    assert_refused(toy.evaluate(&[Version::V1a], &copies, &settings), "into 2 groups, too few");
    let one_sided = [&copies[..], &FILLERS.map(|word| example(word, false))].concat();
    assert_refused(
        toy.evaluate(&[Version::V1a], &one_sided, &settings),
        "labelled sexist are too few",
    );
}

#[test]
fn an_interval_is_the_binomial_one_however_often_each_group_was_tested() {
    let recall = |tests_per_group| {
        let mut groups = [Counts::default(); 100];
        for (index, counts) in groups.iter_mut().enumerate() {
            (0..tests_per_group).for_each(|_| counts.add(true, index < 80));
        }
        metrics::measure(&groups, &mut Random::seed_from_u64(0), &Progress::default())
            .unwrap()
            .recall
    };
    let Measure { value, ci: [low, high] } = recall(1);
    assert!(value == 0.8 && (low - 0.72).abs() < 0.015 && (high - 0.88).abs() < 0.015);
    assert_eq!(recall(3), recall(1));
}

#[test]
fn an_evaluation_depends_on_neither_threads_nor_the_other_versions() {
    let (toy, examples) = (Toy::new(), examples(20));
    let alone = on_threads(1, || toy.evaluate(&[Version::V4b], &examples, &epochs(1)));
    let together =
        on_threads(3, || toy.evaluate(&[Version::V4b, Version::V1a], &examples, &epochs(1)));
    assert_eq!(alone.unwrap().models[0], together.unwrap().models[1]);
}

#[test]
fn the_report_sets_the_paper_beside_the_result_and_lists_what_was_not_run() {
    let evaluation =
        Toy::new().evaluate(&[Version::V3c, Version::V1a], &examples(40), &epochs(1)).unwrap();
    let text = evaluation.report().to_text(false).split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "V1a finds 100% of the sexist statements that it has not seen",
        "1.000 [1.000, 1.000] 0.81 0.86 0.83",
        "V3c GN-GloVe + BiLSTM not run 0.82 0.89 0.85",
        "Not run: V3c needs GN-GloVe vectors",
        "Flagging every statement gives F1 0.667",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn gn_glove_versions_run_on_the_second_set() {
    let (toy, second) = (Toy::new(), Toy::named("gn.txt", 1));
    let embeddings = Embeddings { gn_glove: Some(&second.0), ..toy.embeddings() };
    let (examples, curves, progress) = (examples(20), Curves::default(), Progress::default());
    let evaluation =
        evaluate(&[Version::V4c], &examples, embeddings, &epochs(1), &curves, &progress);
    assert_eq!(evaluation.unwrap().models[0].vectors.as_deref(), Some("gn.txt"));
    let model =
        Model::train(Version::V4c, &examples, embeddings, &epochs(1), &curves, &progress).unwrap();
    assert_refused(model.check_vectors(&toy.0), "trained on the vectors “gn.txt”");
}
