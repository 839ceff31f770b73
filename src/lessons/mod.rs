//! Guided lessons. Each step asks for a prediction, shows a live result and invites a change.

pub mod activities;
pub mod handout;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use ron::extensions::Extensions;
use serde::Deserialize;

use self::activities::{Activity, Material};
use crate::jobs::Progress;
use crate::report::Report;
use crate::text::decency;
use crate::{Error, InFile, Result, files};

const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1_000_000;
const MOST_STEPS: usize = 30;

/// Each under the name by which the command line knows it.
const FILES: [(&str, &str); 5] = [
    ("word-vectors", include_str!("../../assets/lessons/word-vectors.ron")),
    ("people-men", include_str!("../../assets/lessons/people-men.ron")),
    ("vanishing", include_str!("../../assets/lessons/vanishing.ron")),
    ("bechdel", include_str!("../../assets/lessons/bechdel.ron")),
    ("classifier", include_str!("../../assets/lessons/classifier.ron")),
];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(default, rename = "format")]
    _format: u32,
    pub title: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub minutes: Option<u32>,
    pub steps: Vec<Step>,
    pub discussion: Vec<String>,
    #[serde(default)]
    pub sources: Vec<String>,
    /// The stem of its file.
    #[serde(skip)]
    pub name: String,
    /// The file itself, for a teacher to start from.
    #[serde(skip)]
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    pub text: String,
    pub question: String,
    /// With none, the prediction is made aloud.
    #[serde(default)]
    pub choices: Vec<String>,
    /// The choice that comes true, counted from 1.
    #[serde(default)]
    pub answer: Option<usize>,
    pub show: Activity,
    /// About the result of [`Self::show`] as written, before any change.
    #[serde(default)]
    pub explanation: String,
    pub invitation: String,
}

pub fn built_in() -> &'static [Arc<Lesson>] {
    static LESSONS: LazyLock<[Arc<Lesson>; FILES.len()]> = LazyLock::new(|| {
        FILES.map(|(name, text)| {
            Arc::new(Lesson::parse(name, text).expect("the built-in lessons are tested"))
        })
    });
    &*LESSONS
}

/// A file or, if there is none at that path, the built-in lesson of that name.
pub fn open(file_or_name: &Path) -> Result<Arc<Lesson>> {
    if file_or_name.is_file() {
        return Lesson::read(file_or_name).map(Arc::new);
    }
    built_in().iter().find(|lesson| file_or_name == Path::new(&lesson.name)).cloned().ok_or_else(
        || {
            let names = FILES.map(|(name, _)| name).join(", ");
            Error::new(format!("there is no such file. The built-in lessons are: {names}."))
                .in_file(file_or_name)
        },
    )
}

pub fn is_lesson(path: &Path) -> bool {
    let head = files::head(path, 8_192);
    let head = encoding_rs::UTF_8.decode(&head).0;
    let code = head.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code: String = code.flat_map(str::split_whitespace).collect();
    code.starts_with("Lesson(") || code.starts_with('(') && code.contains(",steps:[")
}

impl Lesson {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read_at_most(path, MOST_BYTES, "a lesson")?;
        let parse = |text: std::borrow::Cow<str>| Self::parse(&files::file_stem(path), &text);
        files::decode(&bytes).and_then(parse).in_file(path)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(rename = "Lesson")]
        struct Versioned {
            format: u32,
        }
        if ron::from_str::<Versioned>(text).is_ok_and(|versioned| versioned.format > FORMAT) {
            return Err(Error::new(
                "the lesson was written for a newer Slantscope. Update the program to open it.",
            ));
        }
        let unfit = text.lines().zip(1_u32..).find_map(|(line, number)| {
            Some((decency::masked(decency::offence(&line.replace("\\n", " "))?), number))
        });
        if let Some((word, line)) = unfit {
            return Err(Error::new(format!(
                "line {line} has the word “{word}”, which lessons do not show. Choose another."
            )));
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut lesson: Self = options.from_str(text).map_err(|error| {
            let hint = match text.lines().nth(error.span.start.line.saturating_sub(1)) {
                Some(line) if line.contains(": “") => " Put plain quotes (\") around a text.",
                _ => "",
            };
            Error::new(format!(
                "line {} cannot be read: {}.{hint}",
                error.span.start.line, error.code
            ))
        })?;
        (lesson.name, lesson.text) = (name.into(), text.into());
        lesson.unwrap_lines();
        lesson.check().map(|()| lesson)
    }

    /// Of each step as it is written.
    pub fn results(&self, material: &Material, progress: &Progress) -> Result<Vec<Report>> {
        let run = |(step, number): (&Step, u32)| match step.show.run(material, progress) {
            Err(Error::Message(cause)) => Err(Error::new(format!("Step {number}: {cause}"))),
            outcome => outcome,
        };
        self.steps.iter().zip(1..).map(run).collect()
    }

    /// In the file, a text may run over several lines, and is indented.
    fn unwrap_lines(&mut self) {
        for step in &mut self.steps {
            if let Activity::Script { text } = &mut step.show {
                *text = text.trim().lines().map(str::trim).collect::<Vec<&str>>().join("\n");
            }
        }
        let of_steps = self.steps.iter_mut().flat_map(|step| {
            [&mut step.text, &mut step.question, &mut step.explanation, &mut step.invitation]
        });
        let others = self.discussion.iter_mut().chain(&mut self.sources).chain([&mut self.summary]);
        for text in of_steps.chain(others) {
            *text = text.split_whitespace().collect::<Vec<&str>>().join(" ");
        }
    }

    fn check(&self) -> Result<()> {
        if !(1..=MOST_STEPS).contains(&self.steps.len()) {
            return Err(Error::new(format!("a lesson has from 1 to {MOST_STEPS} steps.")));
        }
        for (step, number) in self.steps.iter().zip(1_u32..) {
            let choices = step.choices.len();
            if let Some(answer) = step.answer.filter(|answer| !(1..=choices).contains(answer)) {
                return Err(Error::new(format!(
                    "step {number} gives {answer} as its answer, but has {choices} choices. They count from 1."
                )));
            }
        }
        Ok(())
    }
}

impl Step {
    /// The choice that comes true.
    pub fn right_choice(&self) -> Option<&str> {
        self.choices.get(self.answer?.checked_sub(1)?).map(String::as_str)
    }
}
