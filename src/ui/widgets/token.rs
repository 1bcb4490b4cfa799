//! A creature's figure or picture, in a ring.

use std::sync::Arc;

use eframe::egui::{Color32, Id, Image, Pos2, Rect, Stroke, Ui, Vec2};

use crate::core::model::{Creature, Picture};
use crate::library::Silhouette;
use crate::ui::pictures;
use crate::ui::theme::palette;

/// How much of the ring's width a figure takes.
const FILL: f32 = 0.66;

#[derive(Clone)]
pub enum Token {
    Figure(Silhouette),
    Picture(Picture),
}

impl Token {
    pub fn of(creature: &Creature) -> Self {
        let picture = creature.picture.clone().filter(pictures::can_be_shown);
        picture.map_or_else(|| Self::Figure(Silhouette::of(creature)), Self::Picture)
    }

    pub fn paint(&self, ui: &Ui, centre: Pos2, diameter: f32, colour: Color32) {
        let square = |share: f32| Rect::from_center_size(centre, Vec2::splat((diameter * share).round()));
        ui.painter().circle_filled(centre, diameter / 2.0, palette(ui).window);
        match self {
            Self::Figure(Silhouette { name, svg }) => {
                Image::from_bytes(format!("bytes://{name}.svg"), svg.as_bytes())
                    .tint(colour)
                    .paint_at(ui, square(FILL));
            }
            Self::Picture(Picture(png)) => {
                Image::from_bytes(format!("bytes://{}.png", Id::unique(png).value()), Arc::clone(png))
                    .corner_radius(diameter / 2.0)
                    .tint(Color32::from_white_alpha(colour.a()))
                    .paint_at(ui, square(1.0));
            }
        }
        ui.painter().circle_stroke(centre, diameter / 2.0, Stroke::new((diameter / 26.0).max(1.0), colour));
    }

    /// As the next thing in a row.
    pub fn show(&self, ui: &mut Ui, diameter: f32, colour: Color32) {
        let (_, rect) = ui.allocate_space(Vec2::splat(diameter));
        self.paint(ui, rect.center(), diameter, colour);
    }
}
