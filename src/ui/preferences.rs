//! The user's settings.

use eframe::egui::{Context, ThemePreference, Vec2, vec2};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::core::model::{DamageMode, Density, words};
use crate::store::Stored;

pub const ZOOM_PERCENT: std::ops::RangeInclusive<u16> = 70..=200;
pub const ZOOM_STEP: u16 = 10;
pub const NO_ROOM_TO_ZOOM: &str = "Zooming further needs a larger window.";
pub const NOW_ROLLED: &str = "Augury now rolls damage, since averages hid how often heroes die. For averages, switch \
    off Roll damage beside the verdict, or change Damage in Settings.";
/// What the screens need, after zooming.
const LEAST_ROOM: Vec2 = vec2(720.0, 400.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub theme: Look,
    pub zoom_percent: u16,
    pub fights: u64,
    pub damage: DamageMode,
    /// Of new encounters.
    pub density: Density,
    /// Set only as settings of format 1 are read, until the user has been told.
    #[serde(skip_serializing)]
    pub was_moved_to_rolled: bool,
}

words! {
    pub enum Look {
        Dark = "dark",
        Light = "light",
        System = "as the system",
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: Look::Dark,
            zoom_percent: 100,
            fights: 20_000,
            damage: DamageMode::Rolled,
            density: Density::Normal,
            was_moved_to_rolled: false,
        }
    }
}

impl Stored for Preferences {
    const KIND: &'static str = "settings";

    /// Format 1 stored its default of average damage as if the user had chosen it.
    fn upgrade_from_1(content: &mut Value) {
        let Some(fields) = content.as_object_mut() else { return };
        fields.remove("typed_paths");
        if fields.get("damage") == Some(&json!(DamageMode::Average)) {
            fields.insert("damage".to_owned(), json!(DamageMode::Rolled));
            fields.insert("was_moved_to_rolled".to_owned(), true.into());
        }
    }
}

impl Preferences {
    /// Call on every frame, since the window may have been resized.
    pub fn apply(&self, ctx: &Context) {
        ctx.set_theme(match self.theme {
            Look::Dark => ThemePreference::Dark,
            Look::Light => ThemePreference::Light,
            Look::System => ThemePreference::System,
        });
        ctx.set_zoom_factor(f32::from(self.zoom_in_use(ctx)) / 100.0);
    }

    /// The zoom that was asked for, or as much of it as the window has room for.
    pub fn zoom_in_use(&self, ctx: &Context) -> u16 {
        self.zoom_percent.clamp(*ZOOM_PERCENT.start(), most_zoom(ctx))
    }
}

pub fn most_zoom(ctx: &Context) -> u16 {
    most_zoom_for((ctx.content_rect().size() * ctx.zoom_factor()).round())
}

fn most_zoom_for(window: Vec2) -> u16 {
    let percent = ((window + Vec2::ONE) / LEAST_ROOM).min_elem() * 100.0;
    (percent as u16 / ZOOM_STEP * ZOOM_STEP).clamp(100, *ZOOM_PERCENT.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zoom_stops_where_the_screens_would_no_longer_fit() {
        let windows = [vec2(0.0, 0.0), vec2(1024.0, 640.0), vec2(1920.0, 700.0), vec2(1440.0, 860.0), vec2(4e3, 4e3)];
        assert_eq!(windows.map(most_zoom_for), [100, 140, 170, 200, 200]);
    }
}
