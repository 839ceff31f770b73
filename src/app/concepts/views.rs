//! The questions that can be asked of a study.

use std::sync::Arc;

use eframe::egui::{Button, RichText, Ui};

use crate::app::keyboard::Explained;
use crate::app::theme::Palette;
use crate::concepts::robustness::Panel;
use crate::project::concepts::Slot;
use crate::project::{Analysis, ListId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    #[default]
    Result,
    Robustness,
    Measures,
    Grid,
    Groups,
    Debiasing,
    Building,
    Raters,
}

const TABS: [(View, &str, &str); 8] = [
    (View::Result, "Result", "The study, as in the paper"),
    (
        View::Robustness,
        "Robustness",
        "Does the result hold? The checks that it passes, of those made",
    ),
    (View::Measures, "Measures", "The WEAT and its kin"),
    (View::Grid, "Grid", "Every measure on every open set of vectors"),
    (View::Groups, "More groups", "Three or more groups, and gender crossed with race"),
    (View::Debiasing, "Debiasing", "Take a direction out of the vectors, and see what is left"),
    (View::Building, "Build lists", "Suggestions, missing counterparts and poor fits"),
    (View::Raters, "Raters", "Agreement among raters, and labels from it"),
];

impl View {
    /// Those that the view's result depends on.
    pub(super) fn lists(self, project: &Analysis) -> Vec<ListId> {
        let study = project.study_lists();
        let with = |slot: Slot| study.into_iter().chain([ListId::Other(slot)]).collect();
        match self {
            Self::Result | Self::Building | Self::Raters => study.into(),
            Self::Robustness => with(Slot::Generics),
            Self::Debiasing => with(Slot::Kept),
            Self::Measures => project.measured_lists(Some(project.concepts.measure)),
            Self::Grid => project.measured_lists(None),
            Self::Groups => [vec![study[0]], project.contrasted_lists()].concat(),
        }
    }
}

pub fn tabs_ui(ui: &mut Ui, current: &mut View, panel: Option<&Arc<Panel>>) {
    let palette = Palette::of(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (view, name, help) in TABS {
            let mut button = Button::selectable(*current == view, name);
            if view == View::Robustness {
                let [passed, made] = panel.map_or([0; 2], |panel| panel.score());
                let score = if made == 0 { "–/–".into() } else { format!("{passed}/{made}") };
                let colour = if passed < made { palette.caution } else { palette.muted };
                button = button.right_text(RichText::new(score).small().color(colour));
            }
            if ui.add(button).accessible_name(format!("View: {name}")).explained(help).clicked() {
                *current = view;
            }
        }
    });
    ui.add_space(2.0);
}
