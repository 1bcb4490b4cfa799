//! Actions and spells that are only words. They are listed and paid for, and their effect is left to the game master.

use super::Refusal;
use super::game::Game;
use super::parse::pick_ability;
use super::step::Step;
use crate::core::fight::{Economy, Id, Participant, Refill};
use crate::core::model::{Ability, Cost, Section};

pub(super) fn economy(ability: &Ability) -> Option<Economy> {
    match ability.section() {
        Section::Traits | Section::Phases => None,
        Section::Actions => Some(Economy::Action),
        Section::BonusActions => Some(Economy::Bonus),
        Section::Reactions => Some(Economy::Reaction),
        Section::LegendaryActions => Some(Economy::Legendary),
        Section::LairActions => Some(Economy::Lair),
    }
}

pub(super) fn legendary_cost(ability: &Ability) -> u16 {
    ability.cost.iter().map(|cost| if let &Cost::Legendary(points) = cost { points.into() } else { 0 }).sum()
}

impl Game {
    pub(super) fn unplayed_abilities(&self, it: &Participant) -> impl Iterator<Item = (&Ability, Economy)> + Clone {
        let unplayed = self.creature(it).abilities.iter().filter(|ability| !ability.is_played());
        unplayed.filter_map(|ability| Some((ability, economy(ability)?)))
    }
}

impl Step<'_> {
    /// Returns whether the creature has such an action.
    pub fn use_unplayed(&mut self, id: Id, wanted: &str, anyway: bool) -> Result<bool, Refusal> {
        let it = self.game.find(id)?;
        let mut abilities = self.game.unplayed_abilities(it);
        let name = pick_ability(wanted, abilities.clone().map(|(ability, _)| ability.name.as_str())).ok();
        let Some((ability, economy)) = abilities.find(|(ability, _)| Some(ability.name.as_str()) == name) else {
            return Ok(false);
        };
        drop(abilities);
        let (said, cost) = (format!("uses {}, whose effect is left to you", ability.name), legendary_cost(ability));
        let pool = self.game.resources(it).find(|it| it.refill == Refill::EachRound && cost > 0);
        let payment = pool.map(|pool| (pool.name.to_owned(), if anyway { cost.min(pool.left) } else { cost }));
        self.require(&[id], |it| it.hp > 0 || anyway, "is at 0 hit points")?;
        self.tell(id, said);
        self.close_offer_to_act(id, economy);
        payment.map_or(Ok(()), |(pool, count)| self.tick_off(id, &pool, count.into())).map(|()| true)
    }
}
