//! A published work, in APA form and as BibTeX.

use crate::report::latex;
use crate::report::prose::{Run, Style};

#[derive(Debug, PartialEq, Eq)]
pub struct Work {
    /// Each as `Family, I. N.`
    pub authors: &'static [&'static str],
    pub year: u16,
    /// In sentence case.
    pub title: &'static str,
    pub venue: Venue,
    /// Empty if it has none, or none that has been confirmed.
    pub doi: &'static str,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Venue {
    /// Its name, volume, issue and pages. The last two may be empty.
    Journal(&'static str, u16, &'static str, &'static str),
    /// Their title, and the pages, which may be empty.
    Proceedings(&'static str, &'static str),
    /// The publisher.
    Book(&'static str),
    /// The identifier at arXiv.
    Preprint(&'static str),
}

impl Work {
    fn family_names(&self) -> Vec<&str> {
        self.authors.iter().map(|author| author.split(',').next().unwrap_or(author)).collect()
    }

    /// `Bailey et al.`, or two names with `and` between them.
    pub fn short_authors(&self, and: &str) -> String {
        match self.family_names()[..] {
            [first, _, _, ..] => format!("{first} et al."),
            ref names => names.join(&format!(" {and} ")),
        }
    }

    /// The entry in a list of references.
    pub fn reference(&self) -> Vec<Run> {
        let authors = match self.authors {
            [others @ .., last] if !others.is_empty() => format!("{}, & {last}", others.join(", ")),
            authors => authors.concat(),
        };
        let title = self.title;
        let closed = if title.ends_with('?') { title.into() } else { format!("{title}.") };
        let [before, italic, after] = match self.venue {
            Venue::Journal(name, volume, issue, pages) => {
                let issue = if issue.is_empty() { String::new() } else { format!("({issue})") };
                let pages = if pages.is_empty() { String::new() } else { format!(", {pages}") };
                [format!("{closed} "), format!("{name}, {volume}"), format!("{issue}{pages}.")]
            }
            Venue::Proceedings(book, "") => [format!("{closed} In "), book.into(), ".".into()],
            Venue::Proceedings(book, pages) => {
                [format!("{closed} In "), book.into(), format!(" (pp. {pages}).")]
            }
            Venue::Book(publisher) => [String::new(), title.into(), format!(". {publisher}.")],
            Venue::Preprint(id) => [String::new(), title.into(), format!(" (arXiv:{id}). arXiv.")],
        };
        let link = match self.doi {
            "" => String::new(),
            doi => format!(" https://doi.org/{doi}"),
        };
        vec![
            Run::plain(format!("{authors} ({}). {before}", self.year)),
            Run { text: italic, style: Style::Italic },
            Run::plain(after + &link),
        ]
    }

    pub fn bibtex(&self) -> String {
        let (kind, venue) = match self.venue {
            Venue::Journal(name, volume, issue, pages) => (
                "article",
                vec![
                    ("journal", name.into()),
                    ("volume", volume.to_string()),
                    ("number", issue.into()),
                    ("pages", pages.into()),
                ],
            ),
            Venue::Proceedings(book, pages) => {
                ("inproceedings", vec![("booktitle", book.into()), ("pages", pages.into())])
            }
            Venue::Book(publisher) => ("book", vec![("publisher", publisher.into())]),
            Venue::Preprint(id) => ("misc", vec![("howpublished", format!("arXiv:{id}"))]),
        };
        let mut fields = vec![
            ("author", latex::escaped(&self.authors.join(" and "))),
            // The inner braces keep the capitals of names.
            ("title", format!("{{{}}}", latex::escaped(self.title))),
            ("year", self.year.to_string()),
        ];
        fields.extend(
            venue.into_iter().map(|(key, text)| (key, latex::escaped(&text).replace('–', "--"))),
        );
        fields.push(("doi", self.doi.into()));
        fields.retain(|(_, value)| !value.is_empty());
        let lines: String =
            fields.iter().map(|(key, value)| format!("  {key} = {{{value}}},\n")).collect();
        let name =
            self.family_names()[0].to_lowercase().replace(|c: char| !c.is_ascii_lowercase(), "");
        format!("@{kind}{{{name}{},\n{lines}}}\n", self.year)
    }
}
