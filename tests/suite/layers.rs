//! Imports run one way, in the order of the table in `docs/architecture.md`.

use std::fs;

use crate::pages::{files_below, in_tree};

/// What any module may use, and what one may.
const EXCEPTIONS: [(&str, &str); 2] = [("", "report::wording"), ("error", "table::Grid")];

/// The modules in each row of the table.
fn layers() -> Vec<Vec<&'static str>> {
    let page = include_str!("../../docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    cells.map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect()
}

/// Each path that follows `crate::`, with a group in braces as several.
fn imports(code: &str) -> Vec<&str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| line.split("crate::").skip(1));
    paths
        .flat_map(|path| {
            path.strip_prefix('{').map_or(vec![path], |group| group.split(", ").collect())
        })
        .collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let layers = layers();
    let layer_of = |path: &str| {
        let module = path.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        layers.iter().position(|layer| layer.contains(&module))
    };
    let mut against = Vec::new();
    for file in files_below("src", "rs") {
        let name = file.strip_prefix(in_tree("src")).unwrap().to_str().unwrap();
        if ["lib.rs", "main.rs"].contains(&name) {
            continue;
        }
        let own = layer_of(name).unwrap_or_else(|| panic!("the table lacks the module of {name}"));
        for import in imports(&fs::read_to_string(&file).unwrap()) {
            let is_excepted = EXCEPTIONS
                .iter()
                .any(|(user, used)| name.starts_with(user) && import.starts_with(used));
            if layer_of(import) > Some(own) && !is_excepted {
                against.push(format!("{name}: {import}"));
            }
        }
    }
    assert_eq!(against, [""; 0]);
}
