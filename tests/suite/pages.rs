//! What the manual's pages point to exists. `manual.rs` runs their commands.

use std::fs;
use std::path::{Path, PathBuf};

use crate::command_line::run;
use crate::support::Scratch;

/// No test runs these: they build or install the program, measure it for minutes, or are R's.
const OTHER_COMMANDS: [&str; 9] = [
    "cargo ",
    "sudo apt ",
    "packaging/",
    "xvfb-run python tests/stress/",
    ".ci/run",
    "python ",
    "unshare ",
    "data <- ",
    "lmerTest::",
];
/// Cargo's.
const OTHER_OPTIONS: [&str; 1] = ["--no-default-features"];

/// A path in the source tree.
pub fn in_tree(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_below(folder: &str, extension: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let paths =
        walkdir::WalkDir::new(in_tree(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(move |path| slantscope::files::has_extension(path, extension))
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let others = ["README.md", "CHANGELOG.md", "assets/README.md"].map(in_tree);
    files_below("docs", "md").chain(others).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text)
    })
}

/// The lines outside fenced blocks.
fn lines(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(str::lines)
}

/// What stands between backticks, and on indented lines.
fn code_in(page: &str) -> impl Iterator<Item = &str> {
    lines(page).flat_map(|line| line.split('`').skip(1).step_by(2).chain(line.strip_prefix("    ")))
}

fn links_in(page: &str) -> impl Iterator<Item = &str> {
    lines(page).flat_map(|line| line.split("](").skip(1)).filter_map(|rest| rest.split(')').next())
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    lines(&fs::read_to_string(page).unwrap())
        .any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

/// Fails with all that `faults` finds on any page.
#[track_caller]
fn check(faults: impl for<'a> Fn(&Path, &'a str) -> Vec<&'a str>) {
    let found = pages().flat_map(|(path, text)| {
        Vec::from_iter(
            faults(&path, &text).iter().map(|fault| format!("{}: {fault}", path.display())),
        )
    });
    assert_eq!(found.collect::<Vec<String>>(), [""; 0]);
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    check(|page, text| {
        let is_broken = |link: &&str| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
            !target.exists() || !anchor.is_empty() && !has_anchor(&target, anchor)
        };
        links_in(text).filter(|link| !link.starts_with("https://")).filter(is_broken).collect()
    });
}

#[test]
fn the_index_leads_to_every_page() {
    let index = fs::read_to_string(in_tree("docs/README.md")).unwrap();
    for page in files_below("docs", "md").filter(|page| !page.ends_with("README.md")) {
        assert!(links_in(&index).any(|link| page.ends_with(link)), "{}", page.display());
    }
}

#[test]
fn every_path_into_the_tree_exists() {
    let is_absent = |word: &&str| {
        let is_in_tree = |(folder, _): (&str, &str)| {
            !["", "..", ".", "target"].contains(&folder) && in_tree(folder).is_dir()
        };
        word.split_once('/').is_some_and(is_in_tree)
            && !word.contains('*')
            && !in_tree(word).exists()
    };
    check(|_, text| code_in(text).flat_map(str::split_whitespace).filter(is_absent).collect());
}

#[test]
fn a_command_is_one_that_the_tests_run_or_a_known_other() {
    let is_unknown = |line: &&str| {
        let is_variable = |word: &&str| word.contains('=');
        let command = Vec::from_iter(line.split(' ').skip_while(is_variable)).join(" ");
        let is_known =
            ["slantscope"].iter().chain(&OTHER_COMMANDS).any(|start| command.starts_with(start));
        !is_known && !line.contains(" -> ")
    };
    check(|_, text| {
        lines(text).filter_map(|line| line.strip_prefix("    ")).filter(is_unknown).collect()
    });
}

#[test]
fn every_option_named_exists_and_every_command_has_an_example() {
    let printed = |arguments| String::from_utf8(run(&Scratch::new(), arguments).stdout).unwrap();
    let completions = printed("completions bash");
    let options: Vec<&str> = completions.split([' ', '"']).chain(OTHER_OPTIONS).collect();
    check(|_, text| {
        let words =
            code_in(text).filter(|code| code.starts_with("--")).flat_map(|code| code.split(' '));
        words.filter(|word| word.starts_with("--") && !options.contains(word)).collect()
    });

    let (help, manual) = (printed("--help"), String::from_iter(pages().map(|(_, text)| text)));
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = commands.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"similarity"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(manual.contains(&format!("slantscope {command}")), "{command}");
    }
}
