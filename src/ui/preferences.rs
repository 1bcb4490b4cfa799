//! The user's settings.

use eframe::egui::{Context, ThemePreference};
use serde::{Deserialize, Serialize};

use crate::core::model::{DamageMode, Density, words};
use crate::store::Stored;

pub const ZOOM_PERCENT: std::ops::RangeInclusive<u16> = 70..=200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub theme: Look,
    pub zoom_percent: u16,
    pub fights: u64,
    pub damage: DamageMode,
    /// Of new encounters.
    pub density: Density,
    /// Ask for a typed path, without trying the system's file dialog.
    pub typed_paths: bool,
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
            damage: DamageMode::Average,
            density: Density::Normal,
            typed_paths: false,
        }
    }
}

impl Stored for Preferences {
    const KIND: &'static str = "settings";
}

impl Preferences {
    pub fn apply(&self, ctx: &Context) {
        ctx.set_theme(match self.theme {
            Look::Dark => ThemePreference::Dark,
            Look::Light => ThemePreference::Light,
            Look::System => ThemePreference::System,
        });
        ctx.set_zoom_factor(f32::from(self.zoom_percent.clamp(*ZOOM_PERCENT.start(), *ZOOM_PERCENT.end())) / 100.0);
    }
}
