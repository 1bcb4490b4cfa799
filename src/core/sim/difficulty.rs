//! The ten names for how dangerous a fight is.

use serde::Serialize;

/// How dangerous a fight is, from 1 (Insignificant) to 10 (How Dare You?).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 1 to 10.
    pub level: u8,
    /// Such as "Challenging".
    pub name: &'static str,
}

/// The name, then at most this many party wipes and deaths, and at least this much HP left.
const LEVELS: [(&str, f64, f64, f64); 10] = [
    ("Insignificant", 0.001, 0.001, 0.85),
    ("Easy", 0.001, 0.005, 0.70),
    ("Medium", 0.01, 0.03, 0.50),
    ("Challenging", 0.04, 0.12, 0.0),
    ("Hard", 0.10, 0.30, 0.0),
    ("Brutal", 0.25, 1.0, 0.0),
    ("Insane", 0.50, 1.0, 0.0),
    ("Death", 0.75, 1.0, 0.0),
    ("Hell", 0.90, 1.0, 0.0),
    ("How Dare You?", 1.0, 1.0, 0.0),
];

impl Difficulty {
    pub(crate) fn judge(wipes: f64, deaths: f64, hp_left: f64) -> Self {
        let fits = LEVELS.iter().position(|&(_, most_wipes, most_deaths, least_hp)| {
            wipes <= most_wipes && deaths <= most_deaths && hp_left >= least_hp
        });
        let index = fits.unwrap_or(LEVELS.len() - 1);
        Self { level: index as u8 + 1, name: LEVELS[index].0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_row_whose_limits_all_hold_names_the_fight() {
        let name = |wipes, deaths, hp_left| Difficulty::judge(wipes, deaths, hp_left).name;
        assert_eq!(name(0.0, 0.0, 0.9), "Insignificant");
        assert_eq!(name(0.0, 0.0, 0.4), "Challenging");
        assert_eq!(name(0.032, 0.091, 0.48), "Challenging");
        assert_eq!(name(0.02, 0.4, 0.5), "Brutal");
        assert_eq!(name(0.95, 1.0, 0.0), "How Dare You?");
    }
}
