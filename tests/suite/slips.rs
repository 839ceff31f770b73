//! What people leave in their tables, and what must not pass for data.

use slantscope::concepts::building::ratings;
use slantscope::concepts::measures::facts::Facts;

use crate::command_line::{check_fails, json};
use crate::support::{Scratch, assert_fails, assert_says};

#[test]
fn a_mean_or_sum_is_no_rater_whatever_its_name() {
    let raters = |table: &str| -> Vec<String> {
        let raters = ratings::read(&Scratch::new().write("ratings.csv", table)).unwrap();
        raters.into_iter().map(|rater| rater.name).collect()
    };
    let summed = "word,A,B,C,M,Σ\nkind,1,2,2,1.67,5\nbold,7,5,4,5.33,16\nshy,3,,4,3.5,7\n";
    assert_eq!(raters(summed), ["A", "B", "C"]);
    for third in ["1,7,3", "2,6,4"] {
        let rows = ["kind,1,3", "bold,7,5", "shy,3,5"].into_iter().zip(third.split(','));
        let rows: String = rows.map(|(row, rating)| format!("{row},{rating}\n")).collect();
        assert_eq!(raters(&format!("word,A,B,M\n{rows}")), ["A", "B", "M"]);
    }
}

#[test]
fn row_numbers_and_codes_for_missing_values_are_no_figures() {
    let scratch = Scratch::new();
    let wefat = |table: &str| {
        scratch.write("figures.csv", table);
        json(&scratch, "measure wefat --figures figures.csv")
    };
    let clean = wefat("word,share\nnurse,90\nengineer,11\nlawyer,35\nteacher,71\nbaker,\n");
    let coded = wefat(
        "Zeile,word,share\n1,nurse,90\n2,engineer,11\n3,lawyer,35\n4,teacher,71\n5,baker,-99\n",
    );
    assert!(clean["value"].is_f64() && coded["value"] == clean["value"]);
    assert_says(&coded["problems"], "-99 was taken for the code of a missing value");

    let read = |table: &str| Facts::read(&scratch.write("figures.csv", table));
    assert_eq!(read("word,pay\na,999\nb,640\nc,1200\n").unwrap().words().entries.len(), 3);
    assert_fails(read("word,share\na,45%\nb,0.3\n"), "line 3 has “0.3” among percentages");
}

#[test]
fn dates_that_a_spreadsheet_has_half_swapped_are_refused() {
    let scratch = Scratch::new();
    let write = |is_swapped: bool| {
        let days = (13..=28).map(|day| (day, 2)).chain((1..=20).map(|day| (day, 3)));
        let rows = days.map(|(day, month)| {
            let (a, b) = if is_swapped && day <= 12 { (month, day) } else { (day, month) };
            format!("{a}/{b}/2023 10:00,anna,mary,Hi\n{a}/{b}/2023 10:05,mary,anna,Hi\n")
        });
        scratch
            .write("log.csv", format!("time,sender,recipient,text\n{}", rows.collect::<String>()));
    };
    write(false);
    assert_eq!(json(&scratch, "messages log.csv")["dialogues"], 36);
    write(true);
    check_fails(&scratch, "messages log.csv", 1, "day and month swapped");
    assert_eq!(json(&scratch, "messages log.csv --date-order day")["messages"], 72);
}

#[test]
fn a_clock_in_a_column_of_its_own_joins_its_date() {
    let scratch = Scratch::new();
    let rows = "20.02.2023,07:00,a,b,Hi\n20.02.2023,07:05,b,a,Hi\n20.02.2023,22:00,a,b,Hi\n20.02.2023,22:05,b,a,Hi\n";
    scratch.write("log.csv", format!("Datum,Uhrzeit,sender,recipient,text\n{rows}"));
    assert_eq!(json(&scratch, "messages log.csv")["dialogues"], 2);
}
