//! Metric distances, as translated books print them.

/// Those books count 1.5 metres to a square of 5 feet.
pub fn feet_in_metres(metres: f32) -> u16 {
    (metres / 1.5 * 5.0).round() as u16
}
