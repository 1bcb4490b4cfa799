//! The ten names for how dangerous a fight is.

use serde::Serialize;

use crate::core::model::is_named;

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

/// The most wipes or deaths that a level allows, or the least of the party's hit points left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Wipes(f64),
    Deaths(f64),
    HpLeft(f64),
}

impl Difficulty {
    /// The difficulty of this name, such as "hard", in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|it| is_named(it.name, name))
    }

    /// The level below, and the gravest of its limits that a fight of this level is past.
    pub(crate) fn why_not_easier(self, wipes: f64, deaths: f64) -> Option<(Self, Limit)> {
        let below = usize::from(self.level).checked_sub(2)?;
        let limit = match LEVELS[below] {
            (_, most, _, _) if wipes > most => Limit::Wipes(most),
            (_, _, most, _) if deaths > most => Limit::Deaths(most),
            (_, _, _, least) => Limit::HpLeft(least),
        };
        Some((Self::at(below), limit))
    }

    fn at(index: usize) -> Self {
        Self { level: index as u8 + 1, name: LEVELS[index].0 }
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..LEVELS.len()).map(Self::at)
    }

    pub(crate) fn judge(wipes: f64, deaths: f64, hp_left: f64) -> Self {
        let fits = LEVELS.iter().position(|&(_, most_wipes, most_deaths, least_hp)| {
            wipes <= most_wipes && deaths <= most_deaths && hp_left >= least_hp
        });
        Self::at(fits.unwrap_or(LEVELS.len() - 1))
    }

    /// The same scale without steps, for searching along: level 4 is everything above 3, up to 4.
    pub(crate) fn grade(wipes: f64, deaths: f64, hp_left: f64) -> f64 {
        let along = |value: f64, limits: [f64; 10]| {
            let (value, mut floor) = (value.clamp(0.0, 1.0), 0.0);
            let passed = limits.iter().take_while(|&&limit| value > limit).inspect(|&&limit| floor = limit).count();
            passed as f64 + (value - floor) / (limits[passed] - floor)
        };
        let by_wipes = along(wipes, LEVELS.map(|row| row.1));
        by_wipes.max(along(deaths, LEVELS.map(|row| row.2))).max(along(1.0 - hp_left, LEVELS.map(|row| 1.0 - row.3)))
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

    #[test]
    fn a_label_names_the_limit_that_keeps_it_from_being_easier() {
        let why = |wipes, deaths, hp_left| {
            let (below, limit) = Difficulty::judge(wipes, deaths, hp_left).why_not_easier(wipes, deaths)?;
            Some((below.name, limit))
        };
        assert_eq!(why(0.012, 0.2, 0.5), Some(("Challenging", Limit::Deaths(0.12))));
        assert_eq!(why(0.039, 0.05, 0.5), Some(("Medium", Limit::Wipes(0.01))));
        assert_eq!(why(0.0, 0.0, 0.6), Some(("Easy", Limit::HpLeft(0.7))));
        assert_eq!(why(0.0, 0.0, 0.9), None);
    }

    #[test]
    fn the_grade_rounds_up_to_the_level() {
        for (wipes, deaths, hp_left) in
            [(0.0, 0.0, 0.9), (0.0, 0.0, 0.4), (0.005, 0.01, 0.8), (0.02, 0.4, 0.5), (1.0, 1.0, 0.0)]
        {
            let level = Difficulty::judge(wipes, deaths, hp_left).level;
            assert_eq!(Difficulty::grade(wipes, deaths, hp_left).ceil(), f64::from(level));
        }
    }
}
