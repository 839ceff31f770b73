//! A whole project as one manuscript, and as a folder of files.
//!
//! ```text
//! project -> (inputs at hand, or read now) -> chapters -> manuscript -> HTML | Word | folder
//! ```

mod chapters;
pub mod examples;
pub mod folder;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::associations::survey::Survey;
use crate::dialogue::messages::Log;
use crate::dialogue::messages::formats::label;
use crate::dialogue::scripts::collection::Shelf;
use crate::jobs::{Progress, on_own_threads};
use crate::project::inputs::{self, Checked, Input, State};
use crate::project::{Analysis, Project, Topic};
use crate::report::manuscript::{Chapter, Manuscript};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{listed, size};
use crate::report::write_up::VERSION;
use crate::report::{Block, Report};
use crate::statements::judge::Memory;
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};
use crate::{Error, Problem, Result, associations};

/// What the window has read already, so that a report need not read it again.
#[derive(Clone, Default)]
pub struct AtHand {
    pub vectors: HashMap<Source, Arc<Vectors>>,
    pub survey: Option<(Arc<associations::Source>, Arc<Survey>)>,
    pub shelf: Option<Arc<Shelf>>,
    pub logs: Vec<Arc<Log>>,
    pub memory: Arc<Memory>,
}

/// Runs every analysis. Fails if an input cannot be read, so that no report has a silent gap.
/// Unless it is `with_private`, it names no person, and no log by its file.
pub fn manuscript(
    title: &str,
    project: &Project,
    with_private: bool,
    mut at_hand: AtHand,
    cache: &Cache,
    progress: &Progress,
) -> Result<Manuscript> {
    let wanted = project.analyses().iter().flat_map(|analysis| {
        analysis.reported_topics().into_iter().map(move |topic| (&**analysis, topic))
    });
    let wanted: Vec<(&Analysis, Topic)> = wanted.collect();
    if wanted.is_empty() {
        return Err(Error::new("The report would be empty. Choose what it covers."));
    }
    let used = wanted.iter().flat_map(|&(analysis, topic)| {
        analysis.inputs().into_iter().filter(move |input| topic.reads(input.kind))
    });
    let used: Vec<Input> = used.collect::<BTreeSet<Input>>().into_iter().collect();
    let checked = inputs::check(&used, &project.fingerprints, progress)?;
    if checked.iter().any(|checked| matches!(checked.state, State::Changed(_))) {
        at_hand.survey = None;
    }
    at_hand.vectors.retain(|_, vectors| vectors.check_unchanged().is_ok());
    let mut sets: HashMap<&Source, Result<Arc<Vectors>>> = HashMap::new();
    for (analysis, _) in
        wanted.iter().filter(|(analysis, topic)| chapters::needs_vectors(analysis, *topic))
    {
        for source in &analysis.vector_sets {
            let open = || Vectors::open(source, cache, progress).map(Arc::new);
            sets.entry(source)
                .or_insert_with(|| at_hand.vectors.get(source).cloned().map_or_else(open, Ok));
        }
    }

    let is_one_of_several = project.analyses().len() > 1;
    let written = on_own_threads(|| {
        let written = wanted.par_iter().map(|&(analysis, topic)| {
            let mut own = chapters::Writer {
                analysis,
                sets: &sets,
                at_hand: &at_hand,
                with_private,
                progress,
            }
            .chapters(topic)?;
            for chapter in own.iter_mut().filter(|_| is_one_of_several) {
                chapter.title = format!("{} – {}", analysis.name, chapter.title);
            }
            Ok(own)
        });
        written.collect::<Vec<Result<Vec<Chapter>>>>()
    });
    progress.check()?;
    let mut chapters: Vec<Chapter> =
        written.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let stand_ins = if with_private { HashMap::new() } else { numbered_logs(project) };
    chapters.extend((!checked.is_empty()).then(|| input_files(&checked, &stand_ins)));
    let absent =
        Topic::ALL.into_iter().filter(|&topic| wanted.iter().all(|&(_, other)| other != topic));
    let scope = match &absent.map(Topic::name).collect::<Vec<String>>()[..] {
        [] => String::new(),
        absent => format!(" This report leaves out {}.", listed(absent)),
    };
    let preface = vec![format!("Made with Slantscope {VERSION}.{scope}")];
    Ok(Manuscript { title: title.into(), preface, chapters, is_grey: false }
        .for_export(with_private))
}

impl Manuscript {
    /// Those of all chapters, each once, and those of printing the figures on this computer.
    pub fn problems(&self) -> Vec<Problem> {
        let mut seen = BTreeSet::new();
        let all = self.chapters.iter().flat_map(|chapter| &chapter.report.problems);
        let figures = self.chapters.iter().flat_map(|chapter| chapter.report.figures());
        let printing =
            figures.filter_map(|figure| figure.draw(&<_>::default()).font_problem(figure.name()));
        all.cloned().chain(printing).filter(|problem| seen.insert(problem.to_string())).collect()
    }
}

/// Each log as the chapters of the first analysis that reports it call it.
fn numbered_logs(project: &Project) -> HashMap<&PathBuf, String> {
    let (mut logs, is_one_of_several) = (HashMap::new(), project.analyses().len() > 1);
    let reporting = project
        .analyses()
        .iter()
        .filter(|analysis| analysis.reported_topics().contains(&Topic::Messages));
    for analysis in reporting.rev() {
        for (log, name) in analysis.messages.logs.iter().zip(analysis.messages.numbered_names()) {
            let name =
                if is_one_of_several { format!("{} – {name}", analysis.name) } else { name };
            logs.extend(log.source.path.as_ref().map(|path| (path, name)));
        }
    }
    logs
}

fn input_files(checked: &[Checked], stand_ins: &HashMap<&PathBuf, String>) -> Chapter {
    let name =
        |Input { path, .. }: &Input| stand_ins.get(path).cloned().unwrap_or_else(|| label(path));
    let rows = checked.iter().filter_map(|checked| {
        let fingerprint = checked.fingerprint()?;
        let cells =
            [checked.input.kind.name(), &size(fingerprint.bytes), &fingerprint.sha256[..16]]
                .map(Cell::text);
        Some(Row::named(&name(&checked.input), cells.into()))
    });
    let columns = ["File", "Kind", "Size", "SHA-256 begins"].map(Column::text).into();
    let problems = checked
        .iter()
        .filter_map(|checked| Some(Problem { source: name(&checked.input), ..checked.problem()? }));
    let mut report = Report { problems: problems.collect(), ..Report::default() };
    report.blocks = vec![
        Block::Tables(vec![Table::new("Input files", columns, rows.collect()).listing()]),
        Block::Problems,
    ];
    Chapter::new("Inputs", report)
}
