//! A set of vectors in the words of a methods section.

use super::{Source, Vectors};
use crate::report::wording::{count, counted};
use crate::report::{WriteUp, works};

impl Vectors {
    /// Completes “We used …”.
    pub fn described(&self, write_up: &mut WriteUp) -> String {
        let Some(projection) = self.projection() else {
            return self.described_as(self.name(), write_up);
        };
        let method = projection.described(write_up);
        write_up.close_with(method);
        format!(
            "a debiased form of {}",
            self.described_as(&projection.recipe.base.original().name(), write_up)
        )
    }

    fn described_as(&self, name: &str, write_up: &mut WriteUp) -> String {
        let (words, dims) = (counted(self.rows(), "word"), counted(self.dims(), "dimension"));
        match self.subset() {
            Some(subset) if name == Source::BuiltIn.name() => format!(
                "the GloVe Common Crawl 840B vectors ({}) as distributed with spaCy, in \
                 Slantscope's half-precision subset ({} of {}, {dims})",
                write_up.cite(&works::PENNINGTON),
                count(self.rows()),
                counted(subset.full_rows, "word")
            ),
            Some(subset) => format!(
                "a half-precision subset of the word vectors “{}” ({} of {}, {dims})",
                subset.full_name,
                count(self.rows()),
                counted(subset.full_rows, "word")
            ),
            None => {
                format!("the word vectors “{name}” ({}; {words}, {dims})", self.format())
            }
        }
    }
}
