//! The figures of a report that are printed or exported.

use serde::Serialize;

use super::verdict::{self, Performance};
use super::{counted, figures};
use crate::core::model::{Encounter, Side, Word};
use crate::core::sim::{Report, Review};

/// Everything that is known of an encounter.
#[derive(Clone, Copy, Serialize)]
pub struct Findings<'a> {
    #[serde(skip)]
    pub encounter: &'a Encounter,
    #[serde(flatten)]
    pub report: &'a Report,
    #[serde(flatten)]
    pub review: &'a Review,
}

pub const COLUMNS: [&str; 7] = ["Creature", "Damage", "Healing", "Drops", "Dies", "Win chance without", "Score"];

impl Findings<'_> {
    pub fn performances(self) -> Vec<Performance> {
        let groups = Side::ALL.iter().flat_map(|&side| self.encounter.side(side));
        verdict::performances(self.report, groups.map(|group| (group.creature.name(), group.count as usize)))
    }

    /// The cells under [`COLUMNS`].
    pub fn cells(self, Performance { mean, score }: &Performance) -> [String; 7] {
        let whole = |amount: f64| {
            if amount < 0.05 {
                "–".to_owned()
            } else if amount < 10.0 {
                format!("{amount:.1}")
            } else {
                format!("{amount:.0}")
            }
        };
        [
            mean.name.clone(),
            whole(mean.damage_dealt),
            whole(mean.healing_done),
            if mean.team == Side::Heroes { figures::percent(mean.down_rate) } else { String::new() },
            figures::percent(mean.death_rate),
            mean.win_rate_without.map(|rate| figures::points(rate - self.report.win_rate)).unwrap_or_default(),
            score.to_string(),
        ]
    }

    pub fn key_figures(self) -> Vec<(&'static str, String)> {
        let report = self.report;
        let figures = [
            ("Heroes win", Some(format!("{} ({})", verdict::win_chance(report), figures::margin(report.margin())))),
            ("By players", verdict::play_range(self.review)),
            ("Party wiped", Some(figures::percent_within(report.tpk_rate, report.margin()))),
            ("Someone dies", Some(figures::percent(report.any_death_rate))),
            ("Someone drops", Some(figures::percent(report.any_down_rate))),
            ("Party HP left", Some(figures::percent(report.party_hp_left))),
            ("Slots spent", report.party_slots_spent.map(figures::percent)),
            ("Rounds", Some(format!("{:.1}", report.rounds.mean))),
            (
                "By XP, 2014 / 2024",
                Some(format!("{} ({} XP)", verdict::xp_labels(report), figures::grouped(report.xp.total))),
            ),
        ];
        figures.into_iter().filter_map(|(label, figure)| Some((label, figure?))).collect()
    }

    pub fn method(self) -> String {
        format!("{} · {} damage · seed {}", counted(self.report.fights, "fight"), self.report.damage, self.report.seed)
    }
}
