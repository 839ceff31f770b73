//! Building lists: suggestions, counterparts, poor fits and raters' sheets.

use std::sync::Arc;

use serde_json::{Value, json};
use slantscope::concepts::building::{Advice, Inputs};
use slantscope::jobs::Progress;
use slantscope::lists::wordnet::{Relation, relatives};
use slantscope::lists::{Entry, WordList, builtin};
use slantscope::stats::agreement::{fleiss_kappa, intraclass};

use crate::claims::{number, rated_cases};
use crate::command_line::{check_fails, json, run};
use crate::support::{Scratch, assert_close, assert_says, built_in};

#[test]
fn intraclass_correlations_agree_with_psych() {
    for (case, table) in rated_cases() {
        for (place, form) in intraclass(&table).unwrap().into_iter().enumerate() {
            let [low, high] = form.ci.unwrap();
            for (ours, key) in [(form.icc, "icc"), (low, "low"), (high, "high"), (form.p, "icc_p")]
            {
                assert_close(ours, number(&case[key][place]), 1e-6);
            }
        }
    }
    let perfect = intraclass(&ndarray::array![[1.0, 1.0], [5.0, 5.0], [2.0, 2.0]]).unwrap()[1];
    assert_close(perfect.icc, 1.0, 1e-12);
    assert!(perfect.ci.is_none() && intraclass(&ndarray::array![[3.0, 3.0], [3.0, 3.0]]).is_none());
    // Agreement of 3/4 against 17/32 by chance.
    assert_close(
        fleiss_kappa(&ndarray::array![[1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]).unwrap(),
        7.0 / 15.0,
        1e-12,
    );
}

#[test]
fn every_layout_of_ratings_gives_the_same_agreement() {
    let (scratch, (case, table)) = (Scratch::new(), rated_cases().swap_remove(0));
    let line = |start: String, values: Vec<f64>| {
        values.iter().fold(start, |line, value| format!("{line};{value}")) + "\r\n"
    };
    let wide = table
        .outer_iter()
        .zip(0..)
        .map(|(row, word)| line(format!("{word};w{word}"), row.to_vec()));
    scratch.write(
        "wide.csv",
        "Fit ratings\n\nID;Word;Ann;Bo;Cy;Di\r\n".to_owned() + &wide.collect::<String>(),
    );
    let across = table
        .columns()
        .into_iter()
        .zip(0..)
        .map(|(column, rater)| line(format!("r{rater}"), column.to_vec()));
    scratch
        .write("across.csv", "Coder;w0;w1;w2;w3;w4;w5\n".to_owned() + &across.collect::<String>());
    let long = table
        .indexed_iter()
        .map(|((word, rater), value)| format!("r{rater}\tw{word}\t{value}\t3\n"));
    scratch
        .write("long.tsv", "rater\tword\trating\tseconds\n".to_owned() + &long.collect::<String>());
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (rater, column) in table.columns().into_iter().enumerate() {
        let rows =
            column.iter().enumerate().rev().map(|(word, value)| format!("W{word},{value},\n"));
        scratch.write(
            &format!("r{rater}.csv"),
            "word,fit,comment\n".to_owned() + &rows.collect::<String>(),
        );
        let sheet = workbook.add_worksheet().write_row(0, 0, ["word", "rating"]).unwrap();
        sheet
            .write_column(1, 0, (0..6).map(|word| format!("w{word}")))
            .unwrap()
            .write_column(1, 1, column.to_vec())
            .unwrap();
    }
    workbook.save(scratch.path("book.xlsx")).unwrap();
    for sheets in
        ["wide.csv", "across.csv", "long.tsv", "r0.csv r1.csv r2.csv r3.csv r0.csv", "book.xlsx"]
    {
        let agreement = json(&scratch, &format!("raters {sheets}"));
        assert_close(number(&agreement["icc"][1]["icc"]), number(&case["icc"][1]), 1e-9);
        assert_eq!(
            [&agreement["raters"], &agreement["midpoint"], &agreement["problems"]],
            [&json!(4), &json!(5.5), &json!([])]
        );
    }
    json(&scratch, "raters wide.csv --midpoint 5 --out fits.csv");
    assert_says(
        std::fs::read_to_string(scratch.path("fits.csv")).unwrap(),
        "word,stereotype\nw0,\nw2,\nw4,\n",
    );
    check_fails(&scratch, "raters r0.csv", 1, "two raters or more");
}

#[test]
fn summaries_notes_and_codes_in_a_sheet_are_not_ratings() {
    let scratch = Scratch::new();
    let outcome = |sheet: &str| {
        scratch.write("r.csv", sheet);
        let agreement = json(&scratch, "raters r.csv");
        let words = agreement["words"].as_array().unwrap().iter().take(3);
        let words: Value = words.map(|word| json!([word["word"], word["mean"]])).collect();
        (json!([agreement["raters"], agreement["icc"], agreement["midpoint"], words]), agreement)
    };
    let clean = "word,Ann,Bo\nkind,1,2\nbold,5,4\nmean,4,4\n";
    let expected = outcome(clean).0;
    assert_eq!(expected[3], json!([["kind", 1.5], ["bold", 4.5], ["mean", 4.0]]));
    for sheet in [
        "Word;Ann;Bo;Mean rating;Std. dev.\nkind;1;2;1,5;0,7\nbold;5;4;4,5;0,7\nmean;4;4;4;0\n",
        "word,stereotype,Ann,Bo,Bo's comment\nkind,women,1,2,hm\nbold,men,5,4,\nmean,men,4,4,\n",
        "word,rater_id,rating\nkind,1,1\nkind,2,2\nbold,1,5\nbold,2,4\nmean,1,4\nmean,2,4\n",
        "Participant ID,age,gender,kind,bold,mean\n1,23,f,1,5,4\n2,45,m,2,4,4\n",
        "Timestamp,Fit? [kind],Fit? [bold],Fit? - mean\n10:00,1 - not at all,5 (very),4\n10:00,2,4,4\n",
        &format!("{clean}Mean,3.33,3.33\nSD,2.1,1.2\n"),
        &format!("{clean}odd,.,3\nshy,-9,3\n"),
        "Nr,word,Rater no. 1,Rater no. 2,M,SD\n1,kind,1,2,1.5,.7\n2,bold,5,4,4.5,.7\n3,mean,4,4,4,0\n",
    ] {
        assert_eq!(outcome(sheet).0, expected, "{sheet}");
    }
    let printed = run(&scratch, "raters r.csv").stdout;
    assert_says(String::from_utf8_lossy(&printed), "Not taken for ratings: M, Nr, SD.");
    let (found, coded) = outcome(&format!("{clean}odd,99,3\n"));
    assert_eq!(found, expected);
    assert_says(&coded["problems"], "far off the scale (99 for odd by rater no. 1)");
    assert_eq!(json(&scratch, "raters r.csv --midpoint 50")["complete"], 4);
    scratch.write("r.csv", "word,Ann,Bo\nkind,-9,-9\n");
    check_fails(&scratch, "raters r.csv", 1, "code for no answer");
}

#[test]
fn high_ratings_fit_well_and_disagreement_stays_in_bounds() {
    let scratch = Scratch::new();
    scratch.write("high.csv", "word,a,b\nkind,7,8\nbold,9,9\ncalm,6,7\n");
    let high = json(&scratch, "raters high.csv");
    assert_eq!([&high["midpoint"], &high["words"][2]["is_poor"]], [&json!(5.0), &json!(false)]);
    scratch.write("apart.csv", "word,a,b\nkind,1,5\nbold,3,3\ncalm,5,1\nshy,2,5\n");
    let apart = json(&scratch, "raters apart.csv");
    assert_says(&apart["headline"], "is poor: ICC = -1.62, 95% CI [-1.70, -.63].");
    assert_eq!(apart["icc"][4]["icc"], Value::Null);
}

#[test]
fn labels_need_all_raters_or_a_majority() {
    let scratch = Scratch::new();
    let sheet = "word,rater 1,rater 2,rater 3\ngentle,women,Female,F\nbold,men,men,neither\ncalm,women,men,neither\ngruff,men,men,NA\n";
    scratch.write("labels.csv", sheet);
    let labels = |options: &str| {
        let agreement = json(&scratch, &format!("raters labels.csv{options}"));
        assert_says(&agreement["problems"], "not rated by everyone (gruff)");
        agreement["words"]
            .as_array()
            .unwrap()
            .iter()
            .map(|word| word["label"].clone())
            .collect::<Value>()
    };
    assert_eq!(labels(""), json!(["women", null, null, null]));
    assert_eq!(labels(" --majority"), json!(["women", "men", null, "men"]));
    scratch.write("labels.csv", sheet.replace("Female", "wmn"));
    check_fails(&scratch, "raters labels.csv", 1, "rater 2 rated “gentle” as “wmn”");
}

#[test]
fn a_group_gets_counterparts_suggestions_and_its_poor_fits() {
    let gone = ["schoolgirls", "womens", "female's", "girlhood"];
    let women = WordList::of_words(
        "women",
        builtin::list("women").words().filter(|word| !gone.contains(word)).chain(["invoice"]),
    );
    let mut men = WordList::of_words("men", builtin::list("men").words());
    men.entries.extend(["uncle", "salesman"].map(Entry::new));
    let groups = [women, men].map(Arc::new);
    let inputs = Inputs { vectors: built_in(), list: Arc::clone(&groups[0]), groups, top: 20 };
    let advice = Advice::run(&inputs, &Progress::default()).unwrap();
    let missing: Vec<(&str, usize)> =
        advice.counterparts.iter().map(|found| (found.word.as_str(), found.group)).collect();
    assert!(
        gone.iter().chain(&["aunt"]).all(|word| missing.contains(&(word, 0))) && missing.len() <= 6,
        "{missing:?}"
    );
    assert!(
        advice.misfits.len() < 6 && advice.misfits.iter().any(|found| &*found.word == "invoice")
    );
    for suggestions in [&advice.neighbours, &advice.wordnet] {
        let is_listed =
            |word: &str| inputs.groups.iter().any(|group| group.words().any(|other| other == word));
        assert!(suggestions.len() == 20 && suggestions.iter().all(|found| !is_listed(&found.word)));
    }
    assert!(advice.wordnet.iter().any(|found| &*found.word == "girlfriend"));
}

#[test]
fn wordnet_has_synonyms_and_links_both_ways() {
    let has = |word: &str, link| relatives(word).any(|found| found == link);
    assert!(has("Persons", ("individual", Relation::Synonym)));
    assert!(
        has("person", ("adult", Relation::Related)) && has("adult", ("person", Relation::Related))
    );
    assert_eq!(relatives("qqq").count(), 0);
}

#[test]
fn every_built_in_list_has_a_name_of_its_own_words_and_a_source() {
    for built_in in builtin::all() {
        assert!(std::ptr::eq(builtin::named(&built_in.list.name).unwrap(), built_in));
        assert!(
            built_in.list.entries.len() >= 6
                && built_in.source.len() > 40
                && !built_in.subject.is_empty()
        );
        assert!(
            built_in.list.words().all(|word| !word.contains([',', '#']) && word != "word"),
            "{}",
            built_in.list.name
        );
    }
    assert_eq!(json(&Scratch::new(), "lists math")["entries"][1], json!({"word": "algebra"}));
}
