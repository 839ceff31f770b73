//! The real program, in a scratch folder.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::downloads::{FILE, response, serve};
use crate::support::{Scratch, assert_close, assert_says, zipped};

fn command(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slantscope"));
    command.args(arguments.split(' ')).current_dir(scratch.root());
    command.envs(
        ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
            .map(|name| (name, scratch.path("home"))),
    );
    for proxy in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(proxy).env_remove(proxy.to_lowercase());
    }
    command
}

pub fn run(scratch: &Scratch, arguments: &str) -> Output {
    command(scratch, arguments).output().unwrap()
}

#[track_caller]
pub fn json(scratch: &Scratch, arguments: &str) -> Value {
    let output = run(scratch, &format!("{arguments} --json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let value: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(value["problems"].is_array());
    value
}

#[track_caller]
pub fn check_fails(scratch: &Scratch, arguments: &str, status: i32, cause: &str) {
    let output = run(scratch, arguments);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments}");
    assert_says(String::from_utf8_lossy(&output.stderr), cause);
}

#[test]
fn similarity_prints_the_report_or_its_numbers() {
    let scratch = Scratch::new();
    let people = json(&scratch, "similarity --targets people");
    assert_close(people["main"]["d"].as_f64().unwrap(), 0.650, 0.002);
    assert_eq!(
        (&people["main"]["df"], &people["interaction"], &people["missing"][0]),
        (&json!(29.0), &Value::Null, &json!("female's"))
    );

    let output = run(&scratch, "similarity --targets verbs --as-published");
    assert_says(String::from_utf8_lossy(&output.stdout), "fitted by REML to 252 items");
    assert_says(String::from_utf8_lossy(&output.stderr), "Every repeat counts");
}

#[test]
fn groups_are_named_by_their_files() {
    let scratch = Scratch::new();
    scratch.write("young.txt", "young, teen, child");
    scratch.write("old.txt", "old, elderly, senior");
    scratch
        .write("things.csv", "thing;for\ntoy;young\nschool;Young\npension;old\nretirement;old\n");
    let arguments = "similarity --targets things.csv --groups young.txt old.txt";
    check_fails(&scratch, arguments, 1, "--word-column");
    let result = json(&scratch, &format!("{arguments} --word-column thing --label-column for"));
    let simple = |group: &str| result["simple"][group]["b"].as_f64().unwrap();
    assert!(simple("young") < 0.0 && simple("old") > 0.0);
    assert_close(
        result["interaction"]["b"].as_f64().unwrap(),
        simple("old") - simple("young"),
        1e-12,
    );
}

#[test]
fn a_subset_serves_the_other_commands() {
    let scratch = Scratch::new();
    scratch.write(
        "full.zip",
        zipped(&[("a.txt", b"she 1 0\nhe 0 1\nnurse 4 3\ndoctor 3 4\n"), ("b.txt", b"x 1 1\n")]),
    );
    scratch.write("wanted.txt", "doctor\nqqqq");
    check_fails(&scratch, "vectors info full.zip", 1, "--member");
    let subset = "vectors subset full.zip --member a.txt --commonest 2 --words wanted.txt --out";
    check_fails(&scratch, &format!("{subset} wanted.txt"), 1, "this file exists");
    assert_eq!(json(&scratch, &format!("{subset} part"))["missing"], json!(["qqqq"]));
    let info = json(&scratch, "vectors info part");
    assert_eq!((&info["words"], &info["dims"]), (&json!(3), &json!(2)));
    assert_eq!(
        json(&scratch, "word doctor --top 1 --vectors part")["neighbours"],
        json!([{"word": "he", "cosine": 0.8, "rank": null}])
    );
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    let scratch = Scratch::new();
    scratch.write("cut.vec", "2 3\na 1 2 3\nb 1 2");
    scratch.write("one.txt", "person\u{1b}[2J");
    check_fails(
        &scratch,
        "similarity --targets people --vectors cut.vec",
        1,
        "cut.vec: the last row (line 3) is cut off",
    );
    check_fails(&scratch, "similarity --targets one.txt --json", 1, "person\u{fffd}[2J");
    check_fails(&scratch, "similarity --targets peple", 1, "The built-in lists are");
    check_fails(&scratch, "word qqqq", 1, "a full file may have it");
    check_fails(&scratch, "vectors download gn-glove", 1, "by hand");
    check_fails(&scratch, "similarity", 2, "--targets");
    check_fails(&scratch, "similarty", 2, "neither a command nor a file");
}

#[test]
fn a_download_goes_by_name_and_through_the_proxy() {
    let scratch = Scratch::new();
    let (mirror, _) = serve(|request| {
        if request.line.contains("/cc.de.300.vec.gz") {
            response("200 OK", "", &FILE)
        } else {
            Vec::new()
        }
    });
    let path =
        json(&scratch, &format!("vectors download fasttext-de --mirror {mirror}"))["path"].clone();
    assert_eq!(std::fs::read(path.as_str().unwrap()).unwrap(), *FILE);

    let (proxy, visits) = serve(|_| response("403 Forbidden", "", b""));
    let output =
        command(&scratch, &format!("vectors download fasttext-de --out other --mirror {mirror}"))
            .env("HTTP_PROXY", proxy)
            .output()
            .unwrap();
    assert!(!output.status.success() && visits.try_recv().is_ok());
}
