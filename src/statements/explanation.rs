//! Why one statement has its score.

use super::judge::{Judge, Verdict};
use super::models::WordValue;
use super::twin::twin;
use crate::Result;
use crate::jobs::Progress;
use crate::text::language;

#[derive(Clone, Debug)]
pub struct Explanation {
    pub text: String,
    pub verdict: Verdict,
    pub highlights: Vec<WordValue>,
    /// Empty for a model without attention.
    pub attention: Vec<WordValue>,
    /// None if the statement has no gendered word.
    pub twin: Option<(String, Verdict)>,
    pub language: Option<&'static str>,
}

impl Explanation {
    pub fn of(judge: &Judge, text: &str, progress: &Progress) -> Result<Self> {
        let twin = twin(text);
        let verdicts = judge.verdicts(&[text, &twin], progress)?;
        Ok(Self {
            text: text.into(),
            verdict: verdicts[0],
            highlights: judge.highlights(text, progress)?,
            attention: judge.attention(text)?,
            twin: (twin != text).then_some((twin, verdicts[1])),
            language: language::foreign(text),
        })
    }
}
