//! `slantscope scripts`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Format, Output, ReferenceOptions};
use crate::dialogue::Gender;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::cast_table::CastTable;
use crate::dialogue::scripts::collection::{Collection, Scripts, Shelf};
use crate::dialogue::scripts::film::{Basis, Film};
use crate::dialogue::scripts::film_table::FilmTable;
use crate::dialogue::scripts::report::comparison::Comparison;
use crate::dialogue::scripts::report::films::Films;
use crate::dialogue::scripts::report::points::MapView;
use crate::dialogue::scripts::{library, report};
use crate::jobs::Progress;
use crate::report::Block;
use crate::report::wording::some_of;
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct Options {
    /// Scripts, or folders of them: plain text, HTML, Fountain, Final Draft, PDF or TEI
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A table with the columns character and gender, and file if it covers several scripts
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
    /// A table about the films, with a column title or file
    #[arg(long, value_name = "FILE")]
    films: Option<PathBuf>,
    #[command(flatten)]
    references: ReferenceOptions,
    /// Add each line's tag, the references, the dialogues and the evidence to the JSON
    #[arg(long, requires = "json")]
    details: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(options: &Options, progress: &Progress) -> Result<Output> {
    let mut problems = Vec::new();
    let words = options.references.open(&mut problems)?;
    let scripts = Scripts {
        files: library::files_in(&options.paths)?,
        cast_table: options.cast.as_deref().map(CastTable::read).transpose()?.map(Arc::new),
        film_table: options.films.as_deref().map(FilmTable::read).transpose()?.map(Arc::new),
        ..Scripts::default()
    };
    let collection = match options.details || scripts.files.len() == 1 {
        true => Collection::score(
            &Shelf::read(&scripts.files, &Shelf::default(), progress)?,
            &scripts,
            &words,
            progress,
        )?,
        false => Collection::skim(&scripts, &words, progress)?,
    };
    match &collection.unread[..] {
        _ if !collection.films.is_empty() => {}
        [(_, error)] => return Err(error.clone()),
        unread => {
            let causes: Vec<String> =
                unread.iter().take(20).map(|(_, error)| error.to_string()).collect();
            let rest: Vec<String> =
                unread.iter().skip(20).map(|(path, _)| path.display().to_string()).collect();
            return Err(Error::new(format!(
                "No script could be read. {} {}",
                causes.join(" "),
                some_of(&rest)
            )));
        }
    }
    let view = MapView { shows_reference: false, ..MapView::default() };
    let Films { mut report, comparison, .. } =
        Films::of(&collection, scripts.film_table.as_deref(), &view);
    if let ([film], 1) = (&collection.films[..], scripts.files.len()) {
        report.blocks = report::script::report(film).blocks;
        // They go to standard error, as problems.
        report.blocks.retain(|block| !matches!(block, Block::Caution(_)));
    }
    #[derive(Serialize)]
    struct Values<'a> {
        scripts: Vec<ScriptValues<'a>>,
        comparison: Option<Comparison>,
    }
    let scripts =
        collection.films.par_iter().map(|film| ScriptValues::of(film, options.details)).collect();
    Output::new(options.format, &report, true, Values { scripts, comparison }, problems)
}

#[derive(Serialize)]
struct ScriptValues<'a> {
    file: String,
    format: &'a str,
    scenes: usize,
    speeches: usize,
    dialogues: usize,
    b_f: Option<f64>,
    b_m: Option<f64>,
    steps: usize,
    passes: bool,
    pass_probability: f64,
    doubt: Option<&'a str>,
    speeches_by_gender: BTreeMap<&'a str, usize>,
    words_by_gender: BTreeMap<&'a str, usize>,
    characters: Vec<CharacterValues<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Value>,
}

#[derive(Serialize)]
struct CharacterValues<'a> {
    name: &'a str,
    gender: Gender,
    basis: Basis,
    confidence: Option<f32>,
    speeches: usize,
    words: usize,
    other_cues: Vec<&'a str>,
}

impl<'a> ScriptValues<'a> {
    fn of(film: &'a Film, with_details: bool) -> Self {
        let script = film.script();
        let by_gender = |what: usize| {
            Gender::ALL.map(|gender| (gender.name(), film.spoken_by(gender)[what])).into()
        };
        let characters =
            film.cast.characters.iter().zip(&film.parts).map(|(character, part)| CharacterValues {
                name: &character.name,
                gender: part.gender,
                basis: part.basis,
                confidence: part.confidence,
                speeches: character.speeches,
                words: part.words,
                other_cues: character.cues[1..]
                    .iter()
                    .map(|&cue| script.cues[cue].name.as_str())
                    .collect(),
            });
        Self {
            file: film
                .loaded
                .path
                .as_ref()
                .map(|path| path.display().to_string())
                .unwrap_or_default(),
            format: script.format,
            scenes: script.scenes.len(),
            speeches: script.speeches.len(),
            dialogues: film.conversations.len(),
            b_f: film.value(Score::Bechdel(Gender::Female)),
            b_m: film.value(Score::Bechdel(Gender::Male)),
            steps: film.test.steps,
            passes: film.test.passes(),
            pass_probability: film.test.probability,
            doubt: film.main_doubt(),
            speeches_by_gender: by_gender(0),
            words_by_gender: by_gender(1),
            characters: characters.collect(),
            details: with_details.then(|| details(film)),
        }
    }
}

fn details(film: &Film) -> Value {
    let script = film.script();
    let lines = script.lines.iter().enumerate().map(|(index, line)| {
        json!([line.place.page, line.place.line, line.tag, script.line_text(index)])
    });
    let references = film.references.iter().map(|found| {
        let range = found.reference.range.clone();
        json!([script.line_at(range.start), script.text()[range], found.reference.gender])
    });
    let dialogues = film.conversations.iter().map(|talk| {
        let lines = [script.speeches[talk.speeches.start].lines.start, script.speeches[talk.speeches.end - 1].lines.end - 1];
        json!({"lines": lines, "characters": talk.speakers, "refers_to": talk.dialogue.topics.name()})
    });
    let evidence = film.cast.characters.iter().map(|character| {
        let clues = character.evidence.clues();
        json!(
            clues
                .map(|(clue, votes)| (
                    clue,
                    [votes.female, votes.male, character.evidence.strength(clue)]
                ))
                .collect::<BTreeMap<_, _>>()
        )
    });
    json!({
        "lines": lines.collect::<Value>(),
        "references": references.collect::<Value>(),
        "dialogues": dialogues.collect::<Value>(),
        "evidence": evidence.collect::<Value>(),
        "signs": film.test.signs,
    })
}
