//! What the user has written in place of a figure's own texts.

use serde::{Deserialize, Serialize};

use crate::report::{Block, Figure, Report};

/// More names than this are the data of a heat map, and no labels.
const MOST_EDITED_CATEGORIES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FigureLabels(Vec<(Place, String)>);

/// One text of one figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// Tells apart the figures of studies, whose titles are the same. Empty outside Concepts.
    pub study: String,
    pub figure: String,
    pub label: String,
    /// The figure's own text. An edit applies only while this stays, so a caption never keeps old numbers.
    pub original: String,
}

impl FigureLabels {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn text<'a>(&'a self, place: &'a Place) -> &'a str {
        self.0.iter().find(|(other, _)| other == place).map_or(&place.original, |(_, text)| text)
    }

    /// Edits the figures of `reports`. A name that several of them share does not tell which was meant, and those stay as they are.
    pub fn apply<'a>(&self, study: &str, reports: impl IntoIterator<Item = &'a mut Report>) {
        let blocks = reports.into_iter().flat_map(|report| &mut report.blocks);
        let figures: Vec<&mut Figure> = blocks
            .flat_map(|block| match block {
                Block::Figures(figures) => figures.as_mut_slice(),
                _ => &mut [],
            })
            .collect();
        let names: Vec<String> = figures.iter().map(|figure| figure.name().into()).collect();
        for (figure, name) in figures.into_iter().zip(&names) {
            if names.iter().filter(|other| *other == name).count() == 1 {
                for (place, text) in texts(study, figure) {
                    *text = self.text(&place).into();
                }
            }
        }
    }

    /// Gives the figure `new` the edits of the figure `old`, whose name it once shared.
    pub(super) fn pass_on(&mut self, old: &str, new: &str) {
        for (place, text) in self.0.clone().into_iter().filter(|(place, _)| place.figure == old) {
            let original = if place.original == old { new.into() } else { place.original };
            self.set(&Place { figure: new.into(), original, ..place }, &text);
        }
    }

    pub fn set(&mut self, place: &Place, text: &str) {
        if self.text(place) != text {
            self.0.retain(|(other, _)| other != place);
            self.0.extend((text != place.original).then(|| (place.clone(), text.into())));
        }
    }
}

/// Each text that can be edited, with its place. The caption becomes the printed one.
pub fn texts<'a>(study: &str, figure: &'a mut Figure) -> Vec<(Place, &'a mut String)> {
    let name = figure.name().to_owned();
    figure.caption = figure.printed_caption(false);
    let mut texts = vec![("Title".to_owned(), &mut figure.title)];
    let has_axes = figure.layout.has_labelled_axes();
    let mut categories = Vec::new();
    for (name, axis, is_reversed) in
        [("X axis", &mut figure.x, false), ("Y axis", &mut figure.y, true)]
    {
        texts.extend(has_axes.then(|| (name.into(), &mut axis.label)));
        let start = categories.len();
        if axis.categories.len() <= MOST_EDITED_CATEGORIES {
            categories.extend(&mut axis.categories);
        }
        if is_reversed {
            categories[start..].reverse();
        }
    }
    texts.extend(
        categories.into_iter().zip(1..).map(|(text, number)| (format!("Name {number}"), text)),
    );
    texts.extend(
        figure
            .legend
            .iter_mut()
            .zip(1..)
            .map(|((_, text), number)| (format!("Legend {number}"), text)),
    );
    texts.push(("Caption".into(), &mut figure.caption));
    let placed = texts.into_iter().map(|(label, text)| {
        (Place { study: study.into(), figure: name.clone(), label, original: text.clone() }, text)
    });
    placed.collect()
}
