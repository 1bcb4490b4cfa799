//! The measures of the Table screen, where a whole fight has to be in view at once.

use eframe::egui::{Color32, Frame, Margin};

pub const ROW_GAP: f32 = 2.0;
pub const TIGHT_GAP: f32 = 4.0;
/// Buttons and fields in a row or a prompt.
pub const CONTROL: f32 = 24.0;
pub const CONTROL_CORNER: u8 = 6;
pub const TAG: f32 = 20.0;
pub const TEXT: f32 = 13.0;
/// The number over a mob member's hit points.
pub const TINY: f32 = 9.0;

/// Rows are as tall as they can be with fourteen in view.
pub fn row_height(window_height: f32) -> f32 {
    ((window_height - dock_height(window_height) - 140.0) / 14.0 - ROW_GAP).floor().clamp(28.0, 36.0)
}

/// The height of the prompts and the log. It goes by the window alone, so that nothing moves as they fill.
pub fn dock_height(window_height: f32) -> f32 {
    (window_height * 0.26).clamp((window_height / 3.0).min(180.0), 260.0).round()
}

pub fn card(fill: Color32) -> Frame {
    super::surface(fill).inner_margin(Margin::symmetric(12, 8))
}

/// A surface with a little of a colour in it.
pub fn tinted(fill: Color32, colour: Color32) -> Color32 {
    fill.lerp_to_gamma(colour, 0.22)
}
