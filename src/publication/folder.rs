//! A manuscript as a folder: the report in both forms, with its references, data, figures and tables.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::files::save;
use crate::jobs::Progress;
use crate::project::Project;
use crate::report::dataset::slug;
use crate::report::drawing::{self, Look};
use crate::report::manuscript::{Manuscript, Part};
use crate::report::{Dataset, tabular};
use crate::text::free_name;
use crate::{Error, InFile, Result};

/// The formats in which each figure and table is also a file of its own.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub figures: Vec<drawing::Format>,
    pub tables: Vec<tabular::Format>,
    pub look: Look,
}

type Maker<'a> = Box<dyn Fn() -> Result<Vec<u8>> + Send + Sync + 'a>;

/// Makes every file before it writes the first. Returns their names within the folder.
pub fn write(
    manuscript: &Manuscript,
    extras: &Extras,
    folder: &Path,
    project: &Project,
    progress: &Progress,
) -> Result<Vec<String>> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::new("this is a file. Name a folder for the report.").in_file(folder));
    }
    let files = plan(manuscript, extras, progress);
    spare_inputs(project, files.iter().map(|(name, _)| folder.join(name)))?;
    let made = files
        .par_iter()
        .map(|(name, make)| progress.check().and_then(|()| make().in_file(&folder.join(name))));
    let made: Vec<Vec<u8>> = made.collect::<Result<_>>()?;
    progress.check()?;
    for ((name, _), bytes) in files.iter().zip(made) {
        save(&folder.join(name), &bytes)?;
    }
    Ok(files.into_iter().map(|(name, _)| name).collect())
}

/// Fails if any of `paths` is a file that the project reads.
pub fn spare_inputs(project: &Project, mut paths: impl Iterator<Item = PathBuf>) -> Result<()> {
    // Only a file that exists can be an input, and there may be thousands to look up.
    let inputs: LazyCell<HashSet<PathBuf>, _> = LazyCell::new(|| {
        project.inputs().iter().filter_map(|input| input.path.canonicalize().ok()).collect()
    });
    match paths.find(|path| path.canonicalize().is_ok_and(|path| inputs.contains(&path))) {
        Some(path) => Err(Error::new(
            "the project reads this file, so it is left as it is. Export to another place.",
        )
        .in_file(&path)),
        None => Ok(()),
    }
}

fn plan<'a>(
    manuscript: &'a Manuscript,
    extras: &'a Extras,
    progress: &'a Progress,
) -> Vec<(String, Maker<'a>)> {
    let mut files: Vec<(String, Maker<'a>)> = vec![
        ("report.html".into(), Box::new(|| Ok(manuscript.to_html().into()))),
        ("report.docx".into(), Box::new(|| manuscript.to_docx(progress))),
        ("references.bib".into(), Box::new(|| Ok(manuscript.write_up().bibtex().into()))),
    ];
    let mut sets: Vec<(String, &Dataset)> = Vec::new();
    for (chapter, number) in manuscript.chapters.iter().zip(1..) {
        for set in &chapter.report.data {
            let stem =
                format!("{number:02}-{}-{}", slug(&chapter.title, "-"), slug(&set.name, "-"));
            let name = free_name(
                format!("{stem}.csv"),
                |copy| format!("{stem}-{copy}.csv"),
                |name| sets.iter().any(|(taken, _)| taken == name),
            );
            files.push((format!("data/{name}"), Box::new(|| set.to_csv())));
            sets.push((name, set));
        }
    }
    let codebook = Dataset::codebook(sets);
    files.push(("data/codebook.csv".into(), Box::new(move || codebook.to_csv())));
    for part in manuscript.parts() {
        let name = |kind: &str, number: usize, title: &str, extension: &str| {
            format!("{kind}s/{}.{extension}", slug(&format!("{kind} {number:02} {title}"), "-"))
        };
        match part {
            Part::Figure(number, figure) => files.extend(extras.figures.iter().map(|&format| {
                let make: Maker<'a> = Box::new(move || figure.to_file(format, &extras.look));
                (name("figure", number, figure.name(), format.extension()), make)
            })),
            Part::Table(number, table) => files.extend(extras.tables.iter().map(|&format| {
                let make: Maker<'a> = Box::new(move || table.to_file(format));
                (name("table", number, &table.title, format.extension()), make)
            })),
            Part::Text(..) | Part::PageBreak => {}
        }
    }
    files
}
