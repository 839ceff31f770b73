use std::sync::Arc;

use slantscope::concepts::paper::Paper;
use slantscope::concepts::{Analysis, Inputs, Study, inspect};
use slantscope::jobs::Progress;
use slantscope::lists::resolve::Remark;
use slantscope::lists::{WordList, builtin};
use slantscope::report::Subject;

use crate::support::{assert_close, assert_fails, assert_says, built_in, joined, list};

fn women_and_men() -> [Arc<WordList>; 2] {
    ["women", "men"].map(|name| Arc::new(builtin::list(name)))
}

fn run_with(study: Study, groups: [Arc<WordList>; 2]) -> Analysis {
    Analysis::run(&Inputs { vectors: built_in(), groups, study }, &Progress::default()).unwrap()
}

fn run(targets: &str) -> Analysis {
    run_with(Study::of((*list("mine", targets)).clone()), women_and_men())
}

fn switched_off(list: &mut Arc<WordList>, word: &str) {
    Arc::make_mut(list).entries.iter_mut().for_each(|entry| entry.off |= entry.word == word);
}

/// lmerTest and emmeans on all of glove-343k, with every word spelt exactly as listed.
#[test]
fn the_built_in_vectors_give_the_reference_values_of_the_full_file() {
    let references = [
        (30, [0.04105, 0.004225, 0.650], None),
        (
            484,
            [0.02452, 0.001471, 0.400],
            Some([0.04637, 0.005060, -0.05295, -0.00657, 0.008921, 221.8]),
        ),
        (
            135,
            [0.02167, 0.002721, 0.334],
            Some([0.02333, 0.005160, -0.03973, -0.01639, 0.010930, 148.6]),
        ),
        (
            222,
            [0.02615, 0.001863, 0.404],
            Some([0.01765, 0.003541, -0.03917, -0.02152, 0.008277, 241.1]),
        ),
    ];
    for (paper, (items, [b, se, d], labelled)) in Paper::ALL.into_iter().zip(references) {
        let mut study = paper.study();
        // The vectors spell it with a capital, so the reference lacks it.
        switched_off(&mut study.targets, "possessive");
        let analysis = run_with(study, women_and_men());
        let findings = analysis.findings.as_ref().unwrap();
        assert_eq!(
            (findings.cosines.len(), analysis.groups.each_ref().map(|group| group.items.len())),
            (items, [34, 32])
        );
        assert_close(findings.main.effect.b, b, 1e-5);
        assert_close(findings.main.effect.se, se, 1e-6);
        assert_close(findings.main.effect.d, d, 1e-3);
        assert_eq!(findings.two_way().is_some(), labelled.is_some());
        if let (Some(fit), Some(expected)) = (findings.two_way(), labelled) {
            let ours = [
                fit.interaction.b,
                fit.interaction.se,
                fit.simple[0].b,
                fit.simple[1].b,
                fit.simple[0].se,
            ];
            ours.iter()
                .zip(expected)
                .for_each(|(&ours, expected)| assert_close(ours, expected, 1e-5));
            assert_close(fit.simple[1].df, expected[5], 0.06);
        }
    }
}

#[test]
fn as_published_counts_every_case_of_a_verb() {
    let analysis = run_with(Study { as_published: true, ..Paper::Study3.study() }, women_and_men());
    assert_eq!(analysis.findings.unwrap().cosines.len(), 252);
}

#[test]
fn the_headline_follows_the_data() {
    assert_eq!(
        run_with(Paper::Study1.study(), women_and_men()).report.headline,
        "Words for people are closer to words for men than to words for women."
    );
    assert_eq!(
        run("nurse, dress, lipstick, pregnant, ballerina").report.headline,
        "The words in “mine” are closer to words for women than to words for men."
    );
    assert_eq!(
        run("nurse, dress, soldier, beard").report.headline,
        "The words in “mine” are not clearly closer to words for women or to words for men."
    );
    let reversed = run(
        "word,stereotype\nnurse,men\ndress,men\nlipstick,men\nsoldier,women\nbeard,women\nhero,women",
    );
    assert_says(
        reversed.report.to_text(false).replace('\n', " "),
        "against the direction of the stereotypes",
    );
}

#[test]
fn every_oddity_is_marked_where_it_stands() {
    let analysis = run(
        "word,stereotype\nwarm,women\nWarm,Women\nwarm,men\nqqqq,\nshe,\nbold,tall\nkind,female",
    );
    let tags: Vec<String> = analysis
        .targets
        .remarks
        .iter()
        .map(|remarks| remarks.iter().map(Remark::tag).collect::<Vec<String>>().join("+"))
        .collect();
    assert_eq!(
        tags,
        ["2 labels", "repeat+as warm", "2 labels", "missing", "also in women", "odd label", ""]
    );
    let labels: Vec<Option<usize>> = analysis.targets.items.iter().map(|item| item.label).collect();
    assert_eq!(labels, [Some(0), Some(1), None, None, Some(0)]);
    assert_says(joined(&analysis.report.problems), "a full file may have");
    assert_says(joined(&analysis.report.problems), "taken to mean “women”");
}

#[test]
fn lists_that_allow_no_model_say_why() {
    for (targets, cause) in [
        ("", "“mine” is empty"),
        ("person", "only one word"),
        ("person, Person", "only one word"),
        ("qqqq, zzzzq", "No word of the list “mine” was found"),
    ] {
        let analysis = run(targets);
        assert!(!analysis.report.to_text(true).contains("NaN"));
        assert_fails(analysis.findings, cause);
    }
    assert_fails(
        run_with(Paper::Study1.study(), [list("a", "she"), list("b", "qqqq")]).findings,
        "“b” was found",
    );
    assert_fails(
        run_with(Paper::Study1.study(), [list("a", "she, he"), list("b", "he, she")]).findings,
        "different words",
    );
    let single_label = run("word,stereotype\nwarm,women\nkind,women\nbold,");
    assert_says(joined(&single_label.report.problems), "the one label “women”");
    assert!(single_label.findings.unwrap().two_way().is_none());
}

#[test]
fn the_inspector_predicts_what_switching_a_word_off_does() {
    let analysis = run_with(Paper::Study3.study(), women_and_men());
    for word in ["kiss", "she"] {
        let item =
            analysis.lists().flat_map(|list| &list.items).find(|item| *item.word == *word).unwrap();
        let Inputs { mut study, mut groups, .. } = analysis.inputs.clone();
        groups.iter_mut().chain([&mut study.targets]).for_each(|list| switched_off(list, word));
        let actual = run_with(study, groups).findings.unwrap().main;
        assert_eq!(inspect::refit_without(&analysis, item).unwrap().main, actual);
        assert_says(
            inspect::word(&analysis, word).to_text(true),
            &format!("{:.4}", actual.effect.b),
        );
    }
}

#[test]
fn every_mark_leads_to_its_words() {
    let analysis = run_with(Paper::Study2B.study(), women_and_men());
    let subjects: Vec<&Subject> = analysis
        .report
        .figures()
        .flat_map(|figure| &figure.marks)
        .filter_map(|mark| mark.subject.as_ref())
        .collect();
    assert_eq!(
        subjects.len(),
        5 * 135 + 2 * 6,
        "five dots for each word, and six boxes with their means"
    );
    assert!(subjects.iter().all(|subject| match subject {
        Subject::Word(word) => analysis.targets.items.iter().any(|item| item.word == *word),
        Subject::Set(title) => analysis.report.sets.iter().any(|set| set.title == *title),
        _ => false,
    }));
}
