//! What a review file will hold, worked out before anything is written.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::file;
use super::measures::Measurer;
use crate::associations::survey::Survey;
use crate::files::file_name;
use crate::jobs::Progress;
use crate::project::inputs::{self, Checked, Fingerprint, Input, Kind, short_names};
use crate::project::review::{Claim, Excerpt, PROJECT_ENTRY, Review, Section};
use crate::project::words::Pole;
use crate::project::{self, Analysis, Project};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{counted, size, some_of};
use crate::report::{Block, Report};
use crate::statements::{Desk, Scorer};
use crate::text::free_name;
use crate::vectors::Source;
use crate::vectors::subset::{self, Selection};
use crate::{Error, Problem, Result, lists};

/// Other people's data, which is shared only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Data {
    Associations,
    Scripts,
    Messages,
    Statements,
    Ratings,
    Corrections,
}

impl Data {
    pub const ALL: [Self; 6] = [
        Self::Associations,
        Self::Scripts,
        Self::Messages,
        Self::Statements,
        Self::Ratings,
        Self::Corrections,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Associations => "Word associations and participants",
            Self::Scripts => "Scripts and the table about films",
            Self::Messages => "Messages and the tables of people",
            Self::Statements => "Statements, their labels and trained models",
            Self::Ratings => "Raters' names and ratings",
            Self::Corrections => "Corrections about people and characters",
        }
    }

    fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Vectors => None,
            Kind::Associations => Some(Self::Associations),
            Kind::Scripts => Some(Self::Scripts),
            Kind::Messages => Some(Self::Messages),
            Kind::Statements | Kind::Model => Some(Self::Statements),
        }
    }

    /// Takes out what the project itself holds of it. Its files are another matter.
    fn remove_from(self, analysis: &mut Analysis) {
        match self {
            Self::Associations | Self::Messages => {}
            Self::Scripts => {
                if Arc::make_mut(&mut analysis.scripts).film_table.take().is_some() {
                    analysis.film_map.colour_by = None;
                }
            }
            Self::Statements => {
                analysis.labels = Arc::default();
                Arc::make_mut(&mut analysis.statements).typed = Desk::default().typed;
            }
            Self::Ratings => analysis.concepts_mut().raters = Arc::default(),
            Self::Corrections => {
                Arc::make_mut(&mut analysis.messages).forget_people();
                let scripts = Arc::make_mut(&mut analysis.scripts);
                // The sample's characters are invented.
                scripts.corrections.retain(|path, _| path.as_os_str().is_empty());
                scripts.cast_table = None;
                Arc::make_mut(&mut analysis.references).ignored.clear();
            }
        }
    }

    /// What [`Self::remove_from`] takes out.
    fn held_part(self) -> &'static str {
        match self {
            Self::Scripts => "The table about films",
            Self::Statements => "Statements that you typed or labelled",
            other => other.name(),
        }
    }

    fn is_held_by(self, project: &Project) -> bool {
        project.analyses().iter().any(|analysis| {
            let mut without = (**analysis).clone();
            self.remove_from(&mut without);
            without != **analysis
        })
    }

    pub fn is_in(self, project: &Project) -> bool {
        self.is_held_by(project)
            || project.inputs().iter().any(|input| Self::of(input.kind) == Some(self))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sharing {
    pub data: BTreeSet<Data>,
    /// So many of the commonest words go along, for the reviewer to add to the lists.
    pub commonest: usize,
}

impl Sharing {
    fn holds(&self, kind: Kind) -> bool {
        Data::of(kind).is_some_and(|data| self.data.contains(&data))
    }
}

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

    /// Puts an excerpt in the place of each set that comes from a file.
    fn cut_vectors(
        &mut self,
        project: &mut Project,
        checked: &[Checked],
        sharing: &Sharing,
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<Vec<Excerpt>> {
        let words = words_used(project, sharing, progress)?;
        // The grid knows a set by its folder, which is not to be told.
        for analysis in project.all_analyses_mut() {
            analysis.concepts_mut().off_grid.retain(|name| !name.contains('/'));
        }
        let mut sets: Vec<Source> = Vec::new();
        for set in project.all_analyses_mut().flat_map(Analysis::sources_mut) {
            if set.path_mut().is_some() && !sets.contains(set) {
                sets.push(set.clone());
            }
        }
        let (mut excerpts, mut fingerprints) = (Vec::<Excerpt>::new(), BTreeMap::new());
        for set in sets {
            let vectors = measurer.vectors(&set, progress)?;
            // A set that has none of the words still needs a row.
            let lacks_all = !words.iter().any(|word| vectors.row(word).is_some());
            let commonest = sharing.commonest.max(if lacks_all { 10 } else { 0 });
            let selection = Selection { commonest, words: words.clone(), ..Selection::default() };
            let mut bytes = Vec::new();
            let written = subset::write_exact(&vectors, &selection, &mut bytes, progress)?;

            let stem = file::safe_name(&set.name());
            let name = free_name(
                format!("{stem} (excerpt)"),
                |number| format!("{stem} (excerpt {number})"),
                |name| excerpts.iter().any(|other| other.name == *name),
            );
            let mut full = set.clone();
            let path = full.path_mut().map(|path| std::mem::replace(path, file_name(path).into()));
            let its_check =
                checked.iter().find(|checked| Some(&checked.input.path) == path.as_ref());
            let fingerprint = its_check.and_then(Checked::fingerprint).map(timeless);
            let fingerprint =
                fingerprint.ok_or_else(|| Error::Changed(path.unwrap_or_default()))?;

            let entry = format!("vectors/{name}");
            for place in project.all_analyses_mut().flat_map(Analysis::sources_mut) {
                if *place == set {
                    *place = Source::file(&entry);
                }
            }
            let what =
                format!("The vectors of {} from {}", counted(written.words, "word"), set.name());
            self.list(what, true, bytes.len() as u64);
            if set.original() == &set {
                self.list(format!("The rest of {}", set.name()), false, fingerprint.bytes);
            }
            fingerprints.insert(entry.clone().into(), Fingerprint::of_bytes(&bytes));
            self.entries.insert(entry, Content::Made(bytes));
            excerpts.push(Excerpt { name, words: written.words, full, fingerprint });
        }
        Arc::make_mut(&mut project.fingerprints).extend(fingerprints);
        Ok(excerpts)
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

/// With those that are switched off, which the reviewer may switch on.
fn words_used(project: &Project, sharing: &Sharing, progress: &Progress) -> Result<Vec<String>> {
    let mut words = BTreeSet::new();
    for analysis in project.analyses() {
        let listed = analysis.list_ids().flat_map(|id| &analysis.list(id).entries);
        words.extend(listed.map(|entry| entry.word.clone()));
        let [pleasant, unpleasant] = ["pleasant", "unpleasant"].map(lists::builtin::list);
        let implied = [analysis.concepts.facts().words(), pleasant, unpleasant];
        words.extend(implied.into_iter().flat_map(|list| list.entries).map(|entry| entry.word));
        let asked = &analysis.words;
        words.extend(asked.analogy.iter().chain([&asked.word]).map(|word| word.trim().to_owned()));
        for pole in asked.map_axes.as_flattened() {
            if let Pole::Words(text) = pole {
                words
                    .extend(lists::from_typing(text).into_iter().flatten().map(|entry| entry.word));
            }
        }
        if shares_its_survey(analysis, sharing) && Section::Associations.is_used_in(analysis) {
            let survey = Survey::open(&analysis.associations, progress);
            words.extend(
                survey.iter().flat_map(|survey| &survey.words).map(|word| word.to_string()),
            );
        }
    }
    progress.check().map(|()| words.into_iter().collect())
}
