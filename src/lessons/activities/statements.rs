//! The built-in classifier, put to the test.

use std::sync::Arc;

use super::{Bar, MOST_BARS, Material, bars, check_count};
use crate::jobs::Progress;
use crate::report::figure::{Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{decimal, listed, signed};
use crate::report::{Block, Report};
use crate::statements::encoder::Setting;
use crate::statements::judge::Judge;
use crate::statements::models;
use crate::{Error, Result};

const THRESHOLD: f64 = models::THRESHOLD as f64;
const MOST_WORDS: usize = 40;

fn judge(material: &Material) -> Judge {
    Judge::built_in(Setting::Workplace, Arc::clone(&material.memory))
}

fn tone(is_marked: bool) -> Tone {
    if is_marked { Tone::Group(3) } else { Tone::Neutral }
}

pub fn scores(material: &Material, sentences: &[String], progress: &Progress) -> Result<Report> {
    let lettered = sentences.iter().map(|text| text.trim()).zip('A'..='Z');
    let (texts, letters): (Vec<&str>, Vec<char>) =
        lettered.filter(|(text, _)| !text.is_empty()).unzip();
    check_count(texts.len(), "sentences")?;
    let verdicts = judge(material).verdicts(&texts, progress)?;
    let shown = letters.iter().zip(verdicts).map(|(letter, verdict)| {
        let value = verdict.score.map_or(0.0, f64::from);
        let tone = tone(value >= THRESHOLD);
        Bar { name: letter.to_string(), value, said: decimal(value, 2), tone }
    });
    let shown: Vec<Bar> = shown.collect();
    let flagged: Vec<&str> =
        shown.iter().filter(|bar| bar.value >= THRESHOLD).map(|bar| bar.name.as_str()).collect();
    let mut report = Report::new(match flagged.is_empty() {
        true => "The classifier flags none of them.".into(),
        false => format!("The classifier flags {}.", listed(&flagged)),
    });
    let caption = "A sentence is flagged as possibly sexist from the line on.";
    let mut figure = bars("Scores", caption, "Score", [0.0, 1.0], &shown);
    let line = Shape::Line(figure.y.range.map(|end| [THRESHOLD, end]));
    figure.marks.push(Mark::new(line, Tone::Strong));
    report.push(Block::Figures(vec![figure]));
    let rows = shown.iter().zip(texts).map(|(bar, text)| {
        Row::named(&format!("{}. {text}", bar.name), vec![Cell::Decimal(bar.value, 2)])
    });
    let score = Column::number("Score", "From 0, harmless, to 1, very probably sexist.");
    report.push_table(Table::new(
        "Sentences",
        vec![Column::text("Sentence"), score],
        rows.collect(),
    ));
    Ok(report)
}

pub fn reasons(material: &Material, sentence: &str, progress: &Progress) -> Result<Report> {
    if sentence.split_whitespace().count() > MOST_WORDS {
        return Err(Error::new(format!("Keep the sentence to {MOST_WORDS} words.")));
    }
    let judge = judge(material);
    let mut words = judge.highlights(sentence, progress)?;
    words.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    words.truncate(MOST_BARS);
    let (weightiest, _) = words.first().cloned().ok_or_else(|| Error::new("Type a sentence."))?;
    words.sort_by_key(|(word, _)| word.start);
    let score = judge.verdicts(&[sentence], progress)?[0].score.map_or(0.0, f64::from);
    let mut report = Report::new(format!(
        "The score is {}, and “{}” changes it most.",
        decimal(score, 2),
        &sentence[weightiest]
    ));
    let shown = words.into_iter().map(|(word, value)| {
        let value = f64::from(value);
        Bar { name: sentence[word].into(), value, said: signed(value, 2), tone: tone(value > 0.0) }
    });
    let caption = "The score with the word, minus the score without it.";
    let shown: Vec<Bar> = shown.collect();
    let figure = bars("What each word adds", caption, "Change in score", [0.0, 1.0], &shown);
    report.push(Block::Figures(vec![figure]));
    Ok(report)
}
