//! Brings creatures to the table, as their encounter stages them.

use std::sync::Arc;

use super::acts::{Done, Play};
use super::{Combatant, Game, Id, Refusal, Roller, Sheet};
use crate::core::model::{Creature, Encounter, Group, Panic, Quality, Side, Staging, limits};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::core::rules::morale::{self, Rank};

impl Game {
    /// An encounter's creatures, with initiative rolled. Heroes of the same name in `before` keep their wounds.
    pub fn of(encounter: &Encounter, before: Option<&Self>, dice: &mut Roller) -> Result<Self, Refusal> {
        let mut play = Play { game: Self::named(&encounter.name, encounter.density), dice, log: Vec::new() };
        let mut last_group = None;
        for member in encounter.members() {
            let group = &encounter.groups[member.group];
            let creature = group.with_lair(last_group.replace(member.group) != Some(member.group));
            let id = play.seat(&creature, member.name.clone(), group.side, creature.hp)?;
            play.stage(id, group)?;
            let newcomer = play.game.edit(id)?;
            let is_same_hero =
                |old: &&Arc<Combatant>| old.side == Side::Heroes && (old.side, &old.name) == (group.side, &member.name);
            if let Some(old) = before.and_then(|before| before.order.iter().find(is_same_hero)) {
                let wounds = old.max_hp - old.hp;
                newcomer.hp = if old.hp == 0 { 0 } else { newcomer.max_hp.saturating_sub(wounds).max(1) };
                (newcomer.temp_hp, newcomer.spent) = (old.temp_hp, old.spent.clone());
                newcomer.life = if old.life == Life::Dying { Life::Stable } else { old.life };
            }
        }
        Ok(play.game)
    }

    /// The round in which a creature joins, if that is still to come.
    pub fn awaits(&self, it: &Combatant) -> Option<u32> {
        it.staging.arrives.map(u32::from).filter(|&round| round > self.table.round.max(1))
    }

    /// The dead count, so that nobody takes a fallen leader's place.
    pub(super) fn leads(&self, it: &Combatant) -> bool {
        let rank = |it: &Combatant| Rank { is_marked: it.staging.leads, challenge: self.sheet(it).creature.level };
        morale::leads(rank(it), self.order.iter().filter(|other| other.side == it.side).map(|other| rank(other)))
    }

    /// Why a creature would flee now, if it would.
    pub fn panic_of(&self, it: &Combatant) -> Option<Panic> {
        let is_standing_leader =
            |other: &Arc<Combatant>| other.side == it.side && other.life == Life::Up && self.leads(other);
        let holds = |&panic: &Panic| {
            morale::is_so(panic, it.hp as f32, it.max_hp as f32, self.order.iter().any(is_standing_leader))
        };
        it.staging.flees.iter().find(holds)
    }
}

impl Play<'_> {
    pub fn seat(&mut self, creature: &Arc<Creature>, name: String, side: Side, hp: u32) -> Result<Id, Refusal> {
        if self.game.order.len() >= limits::CREATURES {
            return Err("a game holds at most 128 creatures".to_owned());
        }
        let sheets = &mut self.game.sheets;
        let sheet = sheets.iter().position(|sheet| sheet.creature == *creature).unwrap_or(sheets.len());
        if sheet == sheets.len() {
            sheets.push(Arc::new(Sheet::new(Arc::clone(creature)).map_err(|flaw| format!("{name}: {flaw}"))?));
        }
        let (id, line, makes_death_saves) = (self.game.fresh_id(), creature.line, side == Side::Heroes);
        let mut it =
            Combatant { id, name, sheet, side, line, hp, max_hp: hp, makes_death_saves, ..Combatant::default() };
        it.initiative = self.roll_initiative_of(&it);
        self.game.order.push(Arc::new(it));
        for spell in &creature.casting.precast {
            // One that it has no slot for is simply not up.
            _ = self.cast(id, spell, None, &[id]);
        }
        Ok(id)
    }

    pub fn roll_initiative_of(&mut self, it: &Combatant) -> i16 {
        let figures = self.game.sheet(it).figures();
        let edge = Edge::new(figures.standing.qualities.contains(Quality::InitiativeAdvantage), false);
        self.dice.d20(&format!("{}: initiative", it.name), figures.initiative, edge).1 as i16
    }

    fn stage(&mut self, id: Id, group: &Group) -> Done {
        let (sheet, staging) = (Arc::clone(self.game.sheet(self.game.find(id)?)), &group.staging);
        let it = self.game.edit(id)?;
        it.line = group.line;
        it.surprised = group.surprised && !sheet.figures().standing.qualities.contains(Quality::NeverSurprised);
        it.hp = staging.hp_left_of(it.max_hp as f32) as u32;
        it.makes_death_saves &= !staging.ally;
        it.hidden = staging.arrives.is_some_and(|round| round > 1);
        it.staging = Staging { wounds: 0, spent: 0, lair: Vec::new(), away_from_lair: false, ..*staging };
        for (pool, spent) in staging.spent_of(&sheet.tables, sheet.profile).filter(|&(_, spent)| spent > 0) {
            let gone = it.spent.entry(sheet.tables[pool].name.clone()).or_default();
            *gone = (*gone + spent).min(sheet.tables[pool].size);
        }
        Ok(())
    }

    pub fn let_waves_in(&mut self) -> Done {
        let round = self.game.table.round;
        for it in
            self.game.order.clone().iter().filter(|it| round > 1 && it.staging.arrives.map(u32::from) == Some(round))
        {
            self.game.edit(it.id)?.hidden = false;
            self.tell(it.id, "joins the fight");
        }
        Ok(())
    }
}
