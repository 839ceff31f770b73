//! What a review file will hold, worked out before anything is written.

mod excerpts;
mod sharing;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

pub use self::sharing::{Data, Sharing};
use super::file;
use super::measures::Measurer;
use crate::files::file_name;
use crate::jobs::Progress;
use crate::project::inputs::{self, Checked, Fingerprint, Input, Kind, short_names};
use crate::project::review::{Claim, PROJECT_ENTRY, Review, Section};
use crate::project::{self, Analysis, Project};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{counted, size, some_of};
use crate::report::{Block, Report};
use crate::statements::Scorer;
use crate::{Error, Problem, Result};

pub(super) enum Content {
    Made(Vec<u8>),
    File(PathBuf, Fingerprint),
}

/// A line of the list of contents.
#[derive(Clone, Debug, Serialize)]
pub struct Item {
    pub what: String,
    pub is_included: bool,
    pub bytes: u64,
}

pub struct Draft {
    /// By their names in the archive.
    pub(super) entries: BTreeMap<String, Content>,
    pub items: Vec<Item>,
    pub report: Report,
}

impl Draft {
    pub const PROMISE: &str = "Of a file that is left out, it tells only the name, size and \
        checksum. It holds no path on this computer.";

    pub fn of(
        source: &Project,
        sharing: &Sharing,
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<Self> {
        let mut project = source.clone();
        project.review = None;
        let mut draft =
            Self { entries: BTreeMap::new(), items: Vec::new(), report: Report::default() };
        draft.close_lost_sets(&mut project, measurer, progress)?;
        let checked = inputs::check(&project.inputs(), &project.fingerprints, progress)?;
        draft.report.problems.extend(checked.iter().filter_map(Checked::problem));
        for analysis in project.all_analyses_mut() {
            forget_closed_scripts(analysis);
            for rater in Arc::make_mut(&mut analysis.concepts_mut().raters) {
                rater.file = file_name(rater.file.as_ref());
            }
            // They may name characters or logs, and no number depends on them.
            analysis.figure_labels = <_>::default();
        }
        let whole = project.clone();
        for data in Data::ALL.into_iter().filter(|data| !sharing.data.contains(data)) {
            project.all_analyses_mut().for_each(|analysis| data.remove_from(analysis));
        }
        let claims = draft.claims(&whole, &project, sharing, measurer, progress)?;
        let excerpts = draft.cut_vectors(&mut project, &checked, sharing, measurer, progress)?;
        draft.add_files(&mut project, &checked, sharing);
        for data in Data::ALL.into_iter().filter(|data| data.is_held_by(&whole)) {
            draft.list(data.held_part().into(), sharing.data.contains(&data), 0);
        }

        let numbers: usize = claims.iter().map(|claim| claim.measures.len()).sum();
        let (version, original) = (env!("CARGO_PKG_VERSION").into(), project.analyses().into());
        let review = Review { version, original, claims, excerpts, notes: BTreeMap::new() };
        project.review = Some(Arc::new(review));
        let text = project::render(&project)?.into_bytes();
        let names: Vec<&str> = project.analyses().iter().map(|analysis| &*analysis.name).collect();
        let what = format!(
            "Lists, notes, settings and {} of: {}",
            counted(numbers, "result"),
            some_of(&names)
        );
        draft.items.insert(0, Item { what, is_included: true, bytes: text.len() as u64 });
        draft.entries.insert(PROJECT_ENTRY.into(), Content::Made(text));
        draft.describe()?;
        Ok(draft)
    }

    /// Before compression.
    pub fn bytes(&self) -> u64 {
        self.items.iter().filter(|item| item.is_included).map(|item| item.bytes).sum()
    }

    fn list(&mut self, what: String, is_included: bool, bytes: u64) {
        self.items.push(Item { what, is_included, bytes });
    }

    /// A set that cannot be opened is fatal only if results are computed on it.
    fn close_lost_sets(
        &mut self,
        project: &mut Project,
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<()> {
        for analysis in project.all_analyses_mut() {
            measurer.vectors(&analysis.vectors, progress)?;
            for set in analysis.vector_sets.clone() {
                if let Err(error) = measurer.vectors(&set, progress) {
                    progress.check()?;
                    let cause = error.cause();
                    let problem = Problem::new(
                        &set.name(),
                        cause.trim_end_matches('.'),
                        "This set is left out",
                    );
                    self.report.problems.push(problem);
                    analysis.close_vectors(&set);
                }
            }
            let open = &analysis.vector_sets;
            analysis.words.compare_with.take_if(|set| !open.contains(set));
        }
        Ok(())
    }

    fn claims(
        &mut self,
        whole: &Project,
        shared: &Project,
        sharing: &Sharing,
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<Vec<Claim>> {
        let mut claims = Vec::new();
        for (index, (whole, shared)) in whole.analyses().iter().zip(shared.analyses()).enumerate() {
            for section in Section::ALL.into_iter().filter(|section| section.is_used_in(whole)) {
                let outcome = measurer.measure(section, whole, progress)?;
                self.report.problems.extend(outcome.cautions.iter().map(|caution| {
                    Problem::new(
                        &whole.name,
                        caution.trim_end_matches('.'),
                        "It has no numbers to check",
                    )
                }));
                let part = section.cut(whole);
                let uses_a_file = part.inputs().iter().any(|input| input.kind == Kind::Vectors);
                let needs_all_words = match section {
                    Section::Associations => !shares_its_survey(whole, sharing),
                    _ => matches!(part.statements.scorer, Scorer::Trained(_)),
                };
                claims.extend((!outcome.measures.is_empty()).then(|| Claim {
                    analysis: index,
                    section,
                    measures: outcome.measures,
                    lacks_corrections: section.cut(shared) != part,
                    needs_full_vectors: uses_a_file && needs_all_words,
                }));
            }
        }
        Ok(claims)
    }

    /// Gives every other input a name that tells nothing of where it was, and takes those asked for.
    fn add_files(&mut self, project: &mut Project, checked: &[Checked], sharing: &Sharing) {
        let others = || checked.iter().filter(|checked| checked.input.kind != Kind::Vectors);
        let mut names =
            short_names(&others().map(|checked| checked.input.clone()).collect::<Vec<Input>>());
        // A chat is often named after the people in it.
        let unshared = others().filter(|checked| {
            checked.input.kind == Kind::Messages && !sharing.holds(Kind::Messages)
        });
        for (Checked { input, .. }, number) in unshared.zip(1_u32..) {
            let ending =
                input.path.extension().filter(|ending| ending.len() < 8 && !input.path.is_dir());
            let ending = ending.map(|ending| format!(".{}", ending.display())).unwrap_or_default();
            names.insert(input.path.clone(), format!("messages-{number}{ending}"));
        }
        let mut moves: HashMap<PathBuf, PathBuf> = HashMap::new();
        let mut groups: BTreeMap<(Kind, bool), (Vec<&str>, u64)> = BTreeMap::new();
        let fingerprints = Arc::make_mut(&mut project.fingerprints);
        for (index, checked) in others().enumerate() {
            let Input { kind, path } = &checked.input;
            let entry = format!("files/{index}/{}", names[path]);
            let held = checked.fingerprint().filter(|_| sharing.holds(*kind));
            let known = checked.fingerprint().or(fingerprints.get(path)).map(timeless);
            let group = groups.entry((*kind, held.is_some())).or_default();
            group.0.push(&names[path]);
            group.1 += known.as_ref().map_or(0, |known| known.bytes);
            fingerprints.extend(known.map(|known| (path.clone(), known)));
            if let Some(held) = held {
                self.entries.insert(entry.clone(), Content::File(path.clone(), held.clone()));
            }
            moves.insert(path.clone(), entry.into());
        }
        project.move_inputs(|path| moves.get(path).cloned());
        for ((kind, is_included), (names, bytes)) in groups {
            let what =
                format!("{} ({}): {}", counted(names.len(), "file"), kind.name(), some_of(&names));
            self.list(what, is_included, bytes);
        }
    }

    fn describe(&mut self) -> Result<()> {
        if self.bytes() > file::MOST_BYTES {
            return Err(Error::new(format!(
                "The review file would hold {}, and the limit is {}. Leave some of the data out.",
                size(self.bytes()),
                size(file::MOST_BYTES)
            )));
        }
        self.report.headline =
            format!("The review file holds {} before compression.", size(self.bytes()));
        for (title, is_included) in [("Included", true), ("Left out", false)] {
            let rows =
                self.items.iter().filter(|item| item.is_included == is_included).map(|item| {
                    let bytes =
                        if item.bytes > 0 { Cell::text(&size(item.bytes)) } else { Cell::Empty };
                    Row::named(&item.what, vec![bytes])
                });
            let columns = vec![Column::text(title), Column::number("Size", "")];
            let table = Table::new("", columns, rows.collect());
            if !table.rows.is_empty() {
                self.report.push_table(table);
            }
        }
        self.report.push(Block::Note(Self::PROMISE.into()));
        self.report.push(Block::Problems);
        Ok(())
    }
}

/// When a file was saved is nobody's business, and would differ on the reviewer's copy.
fn timeless(fingerprint: &Fingerprint) -> Fingerprint {
    Fingerprint { modified_ns: None, ..fingerprint.clone() }
}

/// Their corrections are kept under their paths, in case they are opened again.
fn forget_closed_scripts(analysis: &mut Analysis) {
    let scripts = Arc::make_mut(&mut analysis.scripts);
    let open: BTreeSet<&PathBuf> = scripts.files.iter().collect();
    scripts.corrections.retain(|path, _| open.contains(path) || path.as_os_str().is_empty());
}

/// The words of a survey that is left out would tell what people answered.
fn shares_its_survey(analysis: &Analysis, sharing: &Sharing) -> bool {
    analysis.associations.file.is_none() || sharing.holds(Kind::Associations)
}
