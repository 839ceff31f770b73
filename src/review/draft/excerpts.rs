//! The rows of each vector file that a reviewer needs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Content, Draft, Sharing, shares_its_survey, timeless};
use crate::associations::survey::Survey;
use crate::files::file_name;
use crate::jobs::Progress;
use crate::project::inputs::{Checked, Fingerprint};
use crate::project::review::{Excerpt, Section};
use crate::project::words::Pole;
use crate::project::{Analysis, Project};
use crate::report::wording::counted;
use crate::review::file;
use crate::review::measures::Measurer;
use crate::text::free_name;
use crate::vectors::Source;
use crate::vectors::subset::{self, Selection};
use crate::{Error, Result, lists};

impl Draft {
    /// Puts an excerpt in the place of each set that comes from a file.
    pub(super) fn cut_vectors(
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
}

/// With those that are switched off, which the reviewer may switch on.
fn words_used(project: &Project, sharing: &Sharing, progress: &Progress) -> Result<Vec<String>> {
    let mut words = BTreeSet::new();
    for analysis in project.analyses() {
        let listed = analysis.list_ids().flat_map(|id| &analysis.list(id).entries);
        words.extend(listed.map(|entry| entry.word.clone()));
        words.extend(analysis.concepts.facts().words().entries.into_iter().map(|entry| entry.word));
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
