//! Estimates a monster's challenge rating, by finding which bundled monsters it is as hard as.
//!
//! It fights a stock party, and so does a panel of bundled monsters of nearby ratings, all on the same dice. If it is
//! harder than nine of the panel, it gets the panel's tenth lowest rating. Ranks need no formula, and one odd monster on the
//! panel moves them little. The rating that it claims is never looked at.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use super::{Watcher, play_until};
use crate::core::model::{Creature, Edition, Encounter, Fidelity, Side, is_named};
use crate::core::sim::Settings;
use crate::error::{Error, Result};
use crate::library::builder::{Calling, LEVELS, stock_hero};
use crate::library::{bundled_content, catalog_of};

const FIGHTS: u64 = 100;
const PARTY_SIZE: usize = 4;
/// The panel has so many monsters of each rating, and so many ratings on either side of its middle one.
const OF_A_RATING: usize = 3;
const EITHER_SIDE: usize = 3;
/// A panel is chosen again around the estimate, until that is near its middle.
const MOST_PANELS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub cr: f32,
    /// The bundled monsters that played most like it.
    pub nearest: Vec<Peer>,
    pub is_harder_than_all: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Peer {
    pub name: String,
    pub cr: f32,
}

/// Remembers how the bundled monsters did, so that rating a monster again after an edit is quick.
#[derive(Default)]
pub struct Rater {
    tolls: Mutex<HashMap<(Trial, &'static str), f64>>,
}

/// The fight that every monster of one panel is put in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trial {
    edition: Edition,
    party_level: u8,
    copies: u32,
}

/// The bundled monsters of one rating.
type Peers = Vec<&'static Arc<Creature>>;

impl Rater {
    pub fn rate(&self, monster: &Arc<Creature>, watcher: &dyn Watcher<Estimate>) -> Result<Estimate> {
        let mut editions =
            [monster.rules, monster.rules.other()].into_iter().map(|edition| by_rating(edition, monster));
        let ratings = editions.find(|it| !it.is_empty()).ok_or_else(|| Error::new("no monster is bundled"))?;
        let (mut middle, mut tried) = (first_guess(&ratings, monster), Vec::new());
        loop {
            let estimate = self.against_panel(monster, &ratings, middle, watcher)?;
            let found = ratings.partition_point(|peers| peers[0].level < estimate.cr);
            tried.push(middle);
            if found.abs_diff(middle) <= 1 || tried.contains(&found) || tried.len() == MOST_PANELS {
                return Ok(estimate);
            }
            watcher.see(&estimate, tried.len() as f32 / MOST_PANELS as f32);
            middle = found;
        }
    }

    fn against_panel(
        &self,
        monster: &Arc<Creature>,
        ratings: &[Peers],
        middle: usize,
        watcher: &dyn Watcher<Estimate>,
    ) -> Result<Estimate> {
        let trial = Trial::suiting(ratings[middle][0]);
        let toll = trial.toll(monster, watcher)?;
        let nearby = &ratings[middle.saturating_sub(EITHER_SIDE)..ratings.len().min(middle + EITHER_SIDE + 1)];
        let played = nearby.iter().flat_map(sample).map(|peer| Ok((peer, self.toll_of(peer, trial, watcher)?)));
        let mut panel = played.collect::<Result<Vec<_>>>()?;

        let easier = panel.iter().filter(|(_, other)| *other < toll).count();
        let (cr, is_harder_than_all) = (panel[easier.min(panel.len() - 1)].0.level, easier == panel.len());
        panel.sort_by(|(_, one), (_, other)| (one - toll).abs().total_cmp(&(other - toll).abs()));
        let nearest = panel.iter().take(2).map(|(peer, _)| Peer { name: peer.name.clone(), cr: peer.level });
        Ok(Estimate { cr, nearest: nearest.collect(), is_harder_than_all })
    }

    fn toll_of(&self, peer: &'static Arc<Creature>, trial: Trial, watcher: &dyn Watcher<Estimate>) -> Result<f64> {
        let (key, tolls) = ((trial, peer.name()), || self.tolls.lock().unwrap_or_else(PoisonError::into_inner));
        let known = tolls().get(&key).copied();
        known.map_or_else(|| trial.toll(peer, watcher).inspect(|&toll| _ = tolls().insert(key, toll)), Ok)
    }
}

impl Trial {
    /// One monster alone seldom lasts long enough to show what it can do.
    fn suiting(peer: &Creature) -> Self {
        let party_level = (peer.level as u8).clamp(*LEVELS.start(), *LEVELS.end());
        Self { edition: peer.rules, party_level, copies: if peer.level < 1.0 { 4 } else { 2 } }
    }

    /// The share of its hit points that the party loses, and the chance that it does not win.
    fn toll(self, monster: &Arc<Creature>, watcher: &dyn Watcher<Estimate>) -> Result<f64> {
        let mut encounter = Encounter::new("Trial");
        encounter.set_edition(self.edition);
        for Calling { class, .. } in Calling::balanced(PARTY_SIZE) {
            let hero = stock_hero(class, self.party_level, self.edition);
            encounter.add(Side::Heroes, Arc::clone(hero.ok_or_else(|| Error::at(class, "it has no stock hero"))?), 1);
        }
        let party_hp: u32 = encounter.groups.iter().map(|group| group.count * group.creature.hp).sum();
        encounter.add(Side::Monsters, Arc::clone(monster), self.copies);
        let report = play_until(&encounter, Settings { fights: FIGHTS, ..Settings::default() }, watcher, |_| false)?;
        let heroes = report.combatants.iter().filter(|it| it.team == Side::Heroes);
        Ok(heroes.map(|hero| hero.damage_taken).sum::<f64>() / f64::from(party_hp) + 1.0 - report.win_rate)
    }
}

/// From the lowest rating up. A monster is not measured against the one that it is a version of.
fn by_rating(edition: Edition, rated: &Creature) -> Vec<Peers> {
    let packs = bundled_content().packs().iter().filter(|pack| pack.edition == Some(edition));
    let mut by_eighths = BTreeMap::<u32, Peers>::new();
    for peer in packs.flat_map(|pack| pack.monsters.iter()) {
        if peer.side == Side::Monsters && !is_named(&peer.name, &rated.name) {
            by_eighths.entry((peer.level * 8.0) as u32).or_default().push(peer);
        }
    }
    by_eighths.into_values().collect()
}

/// The rating whose monsters have most nearly its hit points.
fn first_guess(ratings: &[Peers], monster: &Creature) -> usize {
    let usual_hp = |peers: &Peers| peers.iter().map(|peer| peer.hp).sum::<u32>() / peers.len() as u32;
    (0..ratings.len()).min_by_key(|&index| usual_hp(&ratings[index]).abs_diff(monster.hp)).unwrap_or_default()
}

/// A spread from the frailest to the sturdiest. Those that are played in full come first.
fn sample(peers: &Peers) -> Peers {
    let is_played = |peer: &&Arc<Creature>| {
        catalog_of(peer).labels(peer).iter().all(|label| label.fidelity != Fidelity::NotSimulated)
    };
    let played = Vec::from_iter(peers.iter().copied().filter(is_played));
    let mut peers = if played.len() >= OF_A_RATING { played } else { peers.clone() };
    peers.sort_by_key(|peer| peer.hp);
    let count = OF_A_RATING.min(peers.len());
    (0..count).map(|nth| peers[(2 * nth + 1) * peers.len() / (2 * count)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::advice::rescale::{with_damage, with_hp};
    use crate::library::bundled_creature;

    #[test]
    fn a_monster_is_rated_by_how_it_fights_and_not_by_what_it_claims() {
        let (rater, orc) = (Rater::default(), bundled_creature("Orc").unwrap());
        let rate = |monster: Creature| rater.rate(&Arc::new(monster), &()).unwrap().cr;
        let usual = rate(Creature::clone(orc));
        assert!((0.25..=1.0).contains(&usual), "{usual}");
        assert_eq!(rate(Creature { level: 20.0, ..Creature::clone(orc) }), usual);
        assert!(rate(with_damage(&with_hp(orc, 45), 200)) >= 2.0);
    }

    #[test]
    fn rating_stops_when_it_is_no_longer_wanted() {
        struct Gone;
        impl Watcher<Estimate> for Gone {
            fn is_wanted(&self) -> bool {
                false
            }
        }
        assert!(Rater::default().rate(bundled_creature("Ogre").unwrap(), &Gone).is_err());
    }
}
