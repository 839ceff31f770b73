//! Results as data: sentences, tables and figures. The window, the terminal and every export
//! draw the same report, so each number is worded and rounded in one place.

mod alternative;
mod apa;
pub mod charts;
pub mod dataset;
mod docx;
pub mod drawing;
pub mod figure;
pub mod html;
pub mod latex;
pub mod manuscript;
pub mod markdown;
pub mod prose;
pub mod room;
pub mod sheets;
pub mod table;
pub mod tabular;
pub mod terminal;
pub mod wording;
pub mod works;
pub mod write_up;

use std::sync::{Arc, OnceLock};

pub use dataset::Dataset;
pub use figure::Figure;
pub use table::Table;
pub use write_up::WriteUp;

use crate::Problem;

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The result in one plain sentence.
    pub headline: String,
    pub blocks: Vec<Block>,
    /// The sets that a [`Subject::Set`] names.
    pub sets: Vec<Set>,
    pub problems: Vec<Problem>,
    pub write_up: WriteUp,
    pub data: Vec<Dataset>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Sentence(String),
    /// Small print.
    Note(String),
    /// Why a part of the result is absent or fragile.
    Caution(String),
    /// Figures that stand side by side where there is room.
    Figures(Vec<Figure>),
    /// Tables that stand side by side where there is room.
    Tables(Vec<Table>),
    /// Where the report's problems are listed.
    Problems,
}

/// What a mark or a row stands for. It holds names, not positions, so a selection outlives edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Word(Arc<str>),
    /// The title of a [`Set`].
    Set(Arc<str>),
    /// A word to which people gave associations.
    Cue(Arc<str>),
    Film(Arc<str>),
    Character(Arc<str>),
    /// A real person, whose name leaves the program only on request.
    Person(Arc<str>),
    /// A dialogue, participant or statement: its index, and a description.
    Item(usize, Arc<str>),
    /// A line of a script.
    Line(usize),
}

impl Subject {
    pub fn word(word: &str) -> Self {
        Self::Word(word.into())
    }

    pub fn is_named_in_print(&self) -> bool {
        !matches!(self, Self::Person(_) | Self::Line(_))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Word(name)
            | Self::Set(name)
            | Self::Cue(name)
            | Self::Film(name)
            | Self::Character(name)
            | Self::Person(name)
            | Self::Item(_, name) => name,
            Self::Line(_) => "",
        }
    }
}

/// A word and its value.
pub type Member = (Arc<str>, f64);

/// What is behind a box, a bar or a statistic.
#[derive(Clone, Debug)]
pub struct Set {
    pub title: Arc<str>,
    /// Says what the values are.
    pub column: table::Column,
    pub members: Vec<Member>,
    table: OnceLock<Table>,
}

impl Set {
    pub fn of_words(title: &str, column: table::Column, members: Vec<Member>) -> Self {
        Self { title: title.into(), column, members, table: OnceLock::new() }
    }

    pub fn of_table(title: &str, help: &str, table: Table) -> Self {
        Self {
            table: table.into(),
            ..Self::of_words(title, table::Column::number("", help), Vec::new())
        }
    }

    pub fn subject(&self) -> Subject {
        Subject::Set(Arc::clone(&self.title))
    }

    /// Made when first shown, since most sets never are.
    pub fn table(&self) -> &Table {
        self.table
            .get_or_init(|| Table::ranking("", self.column.clone(), self.members.clone()).listing())
    }
}

impl Report {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    /// Adds another report at the end, its headline as a sentence.
    pub fn append(&mut self, other: Self) {
        self.blocks.extend((!other.headline.is_empty()).then_some(Block::Sentence(other.headline)));
        self.blocks.extend(other.blocks);
        self.sets.extend(other.sets);
        self.problems.extend(other.problems);
        self.write_up.append(&other.write_up);
        let new =
            other.data.into_iter().filter(|set| self.data.iter().all(|own| own.name != set.name));
        self.data.extend(new.collect::<Vec<Dataset>>());
    }

    pub fn push_table(&mut self, table: Table) {
        self.push(Block::Tables(vec![table]));
    }

    /// Keeps `set`, and returns the subject by which marks and rows point to it.
    pub fn add_set(&mut self, set: Set) -> Subject {
        let subject = set.subject();
        self.sets.push(set);
        subject
    }

    pub fn has_private(&self) -> bool {
        let is_private = |block: &Block| match block {
            Block::Figures(figures) => figures.iter().any(Figure::has_private),
            Block::Tables(tables) => tables.iter().any(Table::has_private),
            _ => false,
        };
        self.blocks.iter().any(is_private) || self.data.iter().any(Dataset::has_private)
    }

    /// With people's names and messages either shown throughout, or gone.
    #[must_use]
    pub fn for_export(mut self, with_private: bool) -> Self {
        for block in &mut self.blocks {
            match block {
                Block::Figures(figures) if with_private => {
                    figures.iter_mut().for_each(Figure::name_people)
                }
                Block::Tables(tables) if !with_private => tables
                    .iter_mut()
                    .filter(|table| table.has_private())
                    .for_each(|table| *table = table.without_private()),
                _ => {}
            }
        }
        if !with_private {
            self.data = self.data.iter().map(Dataset::without_private).collect();
        }
        self
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Figures(figures) => figures.as_slice(),
            _ => &[],
        })
    }
}
