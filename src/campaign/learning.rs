//! Played fights beside their forecasts, and what they say about how well the party plays.
//!
//! The measure is the share of its hit points that the party has left. Nearly every fight is won, so wins say little.

use serde::{Deserialize, Serialize};

use crate::core::model::{Players, Word, is_default};
use crate::core::sim::Settings;
use crate::tracker::{Game, Odds, Summary};

/// A forecast plays about this many creatures for each kind of players, so that it is done in a moment.
const CREATURES_A_FORECAST: u64 = 3_000;
/// So few are never rehearsed, which the end of a fight would have to wait for.
const MOST_FIGHTS: u64 = 900;
/// Nothing is as certain at a real table as a one-sided fight is in a simulation.
const LEAST_DEVIATION: f64 = 0.05;
const STANDARD_ERRORS: f64 = 1.96;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayedFight {
    pub name: String,
    pub is_won: bool,
    pub rounds: u16,
    pub xp_each: u32,
    pub hp_left: f64,
    pub wounds: Vec<Wounds>,
    /// For new, usual and sharp players. A game that began midway has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forecasts: Option<[Forecast; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wounds {
    pub hero: String,
    pub hp: u32,
    pub max_hp: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forecast {
    pub win_rate: f64,
    pub hp_left: f64,
    /// How much that varies from fight to fight.
    pub deviation: f64,
}

impl PlayedFight {
    /// `opening` is the game as it stood before its first turn.
    pub fn of(game: &Game, opening: Option<&Game>) -> Self {
        let party = game.order().iter().filter(|it| game.is_a_player(it));
        Self {
            name: game.name().to_owned(),
            is_won: game.ending() == Some(crate::core::fight::Outcome::Win),
            rounds: game.round(),
            xp_each: Summary::of(game).xp_each,
            hp_left: game.party_hp_left(),
            wounds: party.map(|it| Wounds { hero: it.name.clone(), hp: it.hp, max_hp: it.max_hp }).collect(),
            forecasts: opening.and_then(|it| forecasts(it, CREATURES_A_FORECAST / (it.order().len() as u64).max(1))),
        }
    }

    pub fn forecast(&self, players: Players) -> Option<Forecast> {
        self.forecasts.map(|forecasts| forecasts[players.index()])
    }
}

fn forecasts(opening: &Game, fights: u64) -> Option<[Forecast; 3]> {
    let fights = fights.min(MOST_FIGHTS);
    let forecast = |&players: &Players| {
        let odds = Odds::of(&opening.played_by(players).ok()?, Settings { fights, ..Settings::default() }, &|_| true)?;
        Some(Forecast { win_rate: odds.win_rate, hp_left: odds.hp_left, deviation: odds.hp_deviation })
    };
    Players::ALL.iter().map(forecast).collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub fights: usize,
    /// How much more of its hit points the party has kept than was forecast, on average.
    pub gap: f64,
    /// Luck alone stays within this in 19 campaigns of 20.
    pub margin: f64,
    /// The players whose forecasts fit better, if the gap is more than luck.
    pub fits_better: Option<Players>,
}

impl Finding {
    pub const LEAST_FIGHTS: usize = 3;

    pub fn of(played: &[PlayedFight], players: Players) -> Option<Self> {
        let pairs = |players| played.iter().filter_map(move |fight| Some((fight.hp_left, fight.forecast(players)?)));
        let fights = Some(pairs(players).count()).filter(|&count| count >= Self::LEAST_FIGHTS)?;
        let gap = |players| pairs(players).map(|(left, it)| left - it.hp_left).sum::<f64>() / fights as f64;
        let variance: f64 = pairs(players).map(|(_, it)| it.deviation.max(LEAST_DEVIATION).powi(2)).sum();
        let margin = STANDARD_ERRORS * variance.sqrt() / fights as f64;
        let nearest = Players::ALL.iter().copied().min_by(|&one, &other| gap(one).abs().total_cmp(&gap(other).abs()));
        let fits_better = nearest.filter(|&nearest| nearest != players && gap(players).abs() > margin);
        Some(Self { fights, gap: gap(players), margin, fits_better })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::{Encounter, Side};
    use crate::library::bundled_creature;
    use crate::tracker::Roller;

    #[test]
    fn a_simulated_table_is_told_from_a_better_one_and_seldom_moved_from_its_own_skill() {
        // Sharp players keep about 30 points more of their hit points in this fight, which this many fights show.
        const FIGHTS: u64 = 60;
        const TABLES: u64 = 5;
        let mut encounter = Encounter::default();
        let heroes = ["Fighter 5", "Cleric 5", "Rogue 5", "Wizard 5"].map(|name| (Side::Heroes, name, 1));
        for (side, name, count) in heroes.into_iter().chain([(Side::Monsters, "Mage", 1), (Side::Monsters, "Ogre", 4)])
        {
            encounter.add(side, bundled_creature(name).unwrap().clone(), count);
        }
        let opening = Game::of(&encounter, None, &mut Roller::seeded(1)).unwrap();
        let blank = PlayedFight { forecasts: forecasts(&opening, MOST_FIGHTS), ..PlayedFight::of(&opening, None) };
        let beginners = opening.played_by(Players::New).unwrap();
        let play = |seed| {
            let odds = Odds::of(&beginners, Settings { fights: 1, seed, ..Settings::default() }, &|_| true).unwrap();
            PlayedFight { hp_left: odds.hp_left, ..blank.clone() }
        };
        let tables =
            Vec::from_iter((1..=TABLES).map(|table| Vec::from_iter((0..FIGHTS).map(|it| play(1_000 * table + it)))));
        let moved = |from| tables.iter().filter_map(move |played| Finding::of(played, from).unwrap().fits_better);
        assert!(moved(Players::Sharp).filter(|&to| to == Players::New).count() >= 4);
        assert!(moved(Players::New).count() <= 1);
        assert_eq!(Finding::of(&tables[0][..Finding::LEAST_FIGHTS - 1], Players::Usual), None);
    }
}
