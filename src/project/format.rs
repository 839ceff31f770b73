//! A project as text, in today's format and the earlier ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inputs::{Fingerprints, places};
use super::review::Review;
use super::{Analysis, Project};
use crate::{Error, Result};

/// Raise this with any change to what a released version saves, and teach [`read`] the old form.
pub const FORMAT: u32 = 3;
const MOST_ANALYSES: usize = 1_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    /// Where the file was saved, which leads to the inputs that did not move with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    folder: Option<PathBuf>,
    #[serde(default)]
    current: usize,
    analyses: Vec<Arc<Analysis>>,
    #[serde(default, skip_serializing_if = "Fingerprints::is_empty")]
    inputs: Fingerprints,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    review: Option<Arc<Review>>,
}

/// With the paths as the text has them.
pub fn parse(text: &str) -> Result<Project> {
    read(text).map(|(project, _)| project)
}

/// For a file that lies in `folder`.
pub(super) fn parse_in(text: &str, folder: &Path) -> Result<Project> {
    let (mut project, saved_in) = read(text)?;
    project.move_inputs(|path| Some(places::find(path, folder, saved_in.as_deref())));
    Ok(project)
}

/// The fields that format 3 adds have defaults, which are what format 2 used. Two figures have got names of their own.
fn from_format_2(mut stored: Stored) -> Stored {
    for analysis in &mut stored.analyses {
        let labels = &mut Arc::make_mut(analysis).figure_labels;
        labels.pass_on("Word by word", "Each word's score");
        labels.pass_on("Similarity to each group", "Similarity, group by group");
    }
    stored
}

fn read(text: &str) -> Result<(Project, Option<PathBuf>)> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let damaged = |cause: &str| {
        Error::new(format!("the project is damaged ({cause}). The file is left as it is."))
    };
    let unreadable = |error: ron::error::SpannedError| {
        damaged(&format!("line {} cannot be read", error.span.start.line))
    };
    let stored = match ron::from_str::<Versioned>(text).map_err(unreadable)?.format {
        1 => {
            let only = Analysis { format: 0, ..ron::from_str(text).map_err(unreadable)? };
            Stored { analyses: vec![Arc::new(only)], ..Stored::default() }
        }
        2 => from_format_2(ron::from_str(text).map_err(unreadable)?),
        FORMAT => ron::from_str(text).map_err(unreadable)?,
        0 => return Err(damaged("there is no format 0")),
        _ => {
            return Err(Error::new(
                "the project was saved by a newer Slantscope. Update the program to open it. The file is left as it is.",
            ));
        }
    };
    let Stored { folder, current, analyses, inputs, review, .. } = stored;
    if analyses.len() > MOST_ANALYSES {
        return Err(Error::new("the project has more than 1,000 analyses, which is the limit."));
    }
    let mut all = analyses.iter().chain(review.iter().flat_map(|review| &review.original));
    if current >= analyses.len()
        || !all.all(|analysis| analysis.is_consistent())
        || review.as_ref().is_some_and(|review| !review.is_consistent())
    {
        return Err(damaged("its parts do not fit together"));
    }
    let mut project =
        Project { analyses: Vec::new(), current, fingerprints: Arc::new(inputs), review };
    analyses.into_iter().for_each(|analysis| project.add_analysis(Arc::unwrap_or_clone(analysis)));
    project.turn_to(current);
    Ok((project, folder))
}

/// With the paths as the project has them.
pub fn render(project: &Project) -> Result<String> {
    write(project, None)
}

/// For a file that will lie in `folder`.
pub(super) fn render_in(project: &Project, folder: &Path) -> Result<String> {
    let mut project = project.clone();
    project.move_inputs(|path| places::relative(path, folder));
    write(&project, folder.to_str().map(PathBuf::from))
}

fn write(project: &Project, folder: Option<PathBuf>) -> Result<String> {
    let inputs = project.inputs();
    let recorded = inputs.iter().filter_map(|input| {
        Some((input.path.clone(), project.fingerprints.get(&input.path)?.clone()))
    });
    let stored = Stored {
        format: FORMAT,
        folder: folder.filter(|_| !inputs.is_empty()),
        current: project.current,
        analyses: project.analyses.clone(),
        inputs: recorded.collect(),
        review: project.review.clone(),
    };
    // At this depth each entry of a list gets one line.
    let style = ron::ser::PrettyConfig::new().depth_limit(7).new_line("\n").indentor("  ");
    let text = ron::ser::to_string_pretty(&stored, style)
        .map_err(|error| Error::new(format!("{error}.")))?;
    Ok(format!("// Slantscope project\n{text}\n"))
}
