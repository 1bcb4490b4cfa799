//! Who is in the game: joining, leaving, and the game master's changes to a creature.

use std::sync::Arc;

use super::Refusal;
use super::command::{HitPoints, Newcomers};
use super::game::Game;
use super::record::{Ledger, Record};
use super::roller::Roller;
use super::step::{Done, Step};
use super::summary::xp_for;
use crate::core::fight::{Command, Deed, Effect, Id, Participant, Presence, Snapshot};
use crate::core::model::{Creature, Encounter, Side, Staging, limits, numbered};
use crate::core::rules::dying::Life;

impl Game {
    /// An encounter's creatures, with initiative rolled. With `before`, that game's party comes in place of the
    /// encounter's, as it is.
    pub fn of(encounter: &Encounter, before: Option<&Self>, dice: &mut Roller) -> Result<Self, Refusal> {
        if encounter.headcount() > limits::CREATURES as u64 {
            return Err(TOO_MANY.to_owned());
        }
        let mut snapshot = Snapshot::before(encounter);
        // The distance is on the game master's own map.
        snapshot.scene.distance = 0;
        let mut ledger =
            Ledger { name: encounter.name.clone(), last_id: Id::new(snapshot.order.len() as u32), ..Ledger::default() };
        let carried = before.map(|before| before.carry_party_into(&mut snapshot, &mut ledger)).unwrap_or_default();
        let game = Self::new(Record { ledger, snapshot, prompts: Vec::new() }, None, None)?;
        let mut step = Step { game, dice, log: Vec::new() };
        step.at_once(|fight| fight.spring_ambush())?;
        step.join(&step.everyone(|_| true))?;
        // Spells that are up from the start are not paid for twice.
        step.edit(|snapshot| {
            for old in carried {
                let Some(hero) = snapshot.get_mut(old.id) else { continue };
                hero.spent.extend(old.spent);
                hero.hp = old.hp;
            }
        })?;
        Ok(step.game)
    }

    /// A simulated fight of this encounter, as it stands.
    #[cfg(feature = "gui")]
    pub fn from_moment(encounter: &Encounter, view: crate::core::fight::View) -> Result<Self, Refusal> {
        let mut start = Snapshot::before(encounter);
        (start.scene.round, start.scene.distance) = (1, 0);
        let last_id = Id::new(start.order.len() as u32);
        let ledger = Ledger { name: encounter.name.clone(), last_id, began_midway: true, ..Ledger::default() };
        Self::new(Record { ledger, snapshot: start.updated(view), prompts: Vec::new() }, None, None)
    }

    /// Returns the heroes as they were carried over.
    fn carry_party_into(&self, snapshot: &mut Snapshot, ledger: &mut Ledger) -> Vec<Participant> {
        let mut party = Vec::from_iter(self.order().iter().filter(|it| self.is_a_player(it)));
        if party.is_empty() {
            return Vec::new();
        }
        party.sort_by_key(|it| it.id);
        let surprised = snapshot.order.iter().any(|it| self.is_a_player(it) && it.surprised);
        snapshot.order.retain(|it| !self.is_a_player(it));
        let carry = |old: &&Arc<Participant>| {
            let (creature, id) = (self.own_creature(old), ledger.last_id.next());
            ledger.last_id = id;
            let is_taken = |name: &str| snapshot.order.iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
            let name = if is_taken(&old.name) { numbered(&old.name, 2, is_taken) } else { old.name.clone() };
            let (hp, max_hp) = old.form.as_ref().map_or((old.hp, old.max_hp), |form| (form.true_hp, form.true_max_hp));
            let stays = |it: &&Arc<Effect>| it.origin.is_none() && it.ends.is_none() && !it.what.needs_concentration;
            Participant {
                hp,
                max_hp,
                temp_hp: old.temp_hp,
                life: if old.life == Life::Dying { Life::Stable } else { old.life },
                surprised,
                effects: old
                    .effects
                    .iter()
                    .filter(stays)
                    .map(|it| Arc::new(Effect { source: id, ..Effect::clone(it) }))
                    .collect(),
                spent: old.spent.clone(),
                exhaustion: old.exhaustion,
                ..Participant::new(id, name, snapshot.sheet_for(creature), creature, Side::Heroes)
            }
        };
        let carried = Vec::from_iter(party.iter().map(carry));
        snapshot.order.splice(0..0, carried.iter().cloned().map(Arc::new));
        carried
    }
}

const TOO_MANY: &str = "a game holds at most 128 creatures";

impl Step<'_> {
    /// Copies of a monster share an initiative, as the book has it, and so act as a mob.
    fn join(&mut self, who: &[Id]) -> Done {
        let command = |it: &Participant| Command { who: it.id, deed: Deed::Join(it.staging.clone()) };
        let commands = Vec::from_iter(who.iter().filter_map(|&id| self.game.get(id)).map(command));
        self.at_once(|fight| commands.iter().for_each(|command| fight.apply(command)))?;
        self.place_by_initiative(who, true)
    }

    pub fn add(&mut self, Newcomers { creature, side, count, hit_points, hidden }: &Newcomers) -> Done {
        if self.game.order().len() + *count as usize > limits::CREATURES {
            return Err(TOO_MANY.to_owned());
        }
        let has_namesakes = self.game.order().iter().any(|it| self.game.own_creature(it).name == creature.name);
        let (sheet, mut newcomers) = (self.game.record.snapshot.sheet_for(creature), Vec::new());
        for _ in 0..*count {
            let hp = match hit_points {
                HitPoints::Average => creature.hp,
                HitPoints::Rolled => self.rolled_hp(creature),
                HitPoints::Typed(hp) => *hp,
            };
            let Record { ledger, snapshot, .. } = &mut self.game.record;
            let is_taken = |name: &str| snapshot.order.iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
            let name = match is_taken(&creature.name) {
                true => numbered(&creature.name, 2, is_taken),
                false if *count > 1 || has_namesakes => numbered(&creature.name, 1, is_taken),
                false => creature.name.clone(),
            };
            ledger.last_id = *newcomers.push_mut(ledger.last_id.next());
            let fresh = Participant::new(ledger.last_id, name, sheet, creature, *side);
            snapshot.order.push(Arc::new(Participant {
                hp,
                max_hp: hp,
                hidden: *hidden,
                staging: Staging::of(creature),
                ..fresh
            }));
        }
        self.make_room_for(None)?;
        let said_before = self.log.len();
        self.join(&newcomers)?;
        let what_followed = self.log.split_off(said_before);
        self.tell_of_each(&newcomers, |it| {
            format!("joins the {side} with {} HP, at initiative {}", it.hp, it.initiative)
        })?;
        self.log.extend(what_followed);
        Ok(())
    }

    fn rolled_hp(&mut self, creature: &Creature) -> u32 {
        let dice = creature.hit_dice.as_ref().and_then(|dice| dice.literal().ok());
        let rolled = dice.map(|dice| self.dice.amount(&format!("{}: hit points", creature.name), &dice, false));
        rolled.map_or(creature.hp, |hp| hp.clamp(1, *limits::HIT_POINTS.end()))
    }

    pub fn roll_hit_points(&mut self) -> Done {
        for id in self.everyone(|it| it.side == Side::Monsters && it.hp == it.max_hp && it.hp > 0) {
            let hp = self.rolled_hp(&Arc::clone(self.game.creature(self.game.find(id)?)));
            self.game.record.snapshot.get_mut(id).into_iter().for_each(|it| (it.hp, it.max_hp) = (hp, hp));
        }
        self.say("The unhurt monsters' hit points are rolled.".to_owned());
        self.make_room_for(None)
    }

    pub fn remove(&mut self, who: &[Id]) -> Done {
        let xp = who.iter().filter_map(|&id| self.game.get(id)).map(|it| xp_for(&self.game, it));
        self.game.record.ledger.banked_xp = xp.fold(self.game.record.ledger.banked_xp, u32::saturating_add);
        self.tell_of_each(who, |_| "leaves the game".to_owned())?;
        self.at_once_for(who, &Deed::Leave)?;
        let has_the_turn = |game: &Game| game.current().is_some_and(|it| who.contains(&it.id));
        if has_the_turn(&self.game)
            && self.game.order().iter().any(|it| it.takes_turns() || it.presence == Presence::Waiting)
        {
            self.next(false)?;
        }
        self.edit(|snapshot| who.iter().for_each(|&id| snapshot.remove(id)))
    }

    pub fn require_their_own(&self, who: &[Id]) -> Done {
        self.require(who, |it| !it.is_summoned(), "was summoned, so that goes by its summoner's spell")
    }

    pub fn rename(&mut self, who: &[Id], name: &str) -> Done {
        let (&[id], name) = (who, name.trim()) else { return Err("rename one creature at a time".to_owned()) };
        if !(1..=limits::NAME_CHARACTERS).contains(&name.chars().count()) {
            return Err("a name has 1 to 200 characters".to_owned());
        }
        if self.game.order().iter().any(|it| it.id != id && it.name.to_lowercase() == name.to_lowercase()) {
            return Err(format!("there is a \"{name}\" already"));
        }
        self.set(who, &format!("is now {name}"), |it| name.clone_into(&mut it.name))
    }

    /// Gives one creature a changed copy of its stat block. What it has cast goes by the copy too.
    pub fn change_sheet(&mut self, id: Id, change: impl FnOnce(&mut Creature)) -> Done {
        self.require_their_own(&[id])?;
        self.require(&[id], |it| it.form.is_none(), "is in another form; make the change once that has ended")?;
        let old = self.game.find(id)?.sheet;
        let mut creature = Creature::clone(&self.game.snapshot().sheets[old]);
        change(&mut creature);
        self.edit(|snapshot| {
            let new = snapshot.sheet_for(&Arc::new(creature));
            for it in snapshot.order.iter_mut().map(Arc::make_mut) {
                if it.id == id || it.id.summoner() == Some(id) {
                    it.sheet = new;
                    it.body.iter_mut().for_each(|body| body.sheet = new);
                }
                let its_own = it.effects.iter_mut().filter(|effect| effect.source == id).map(Arc::make_mut);
                its_own
                    .filter_map(|effect| effect.origin.as_mut())
                    .filter(|it| it.sheet == old)
                    .for_each(|it| it.sheet = new);
            }
        })
    }

    /// `ac` is what it has now, with its effects. It falls again as they end.
    pub fn set_armor_class(&mut self, id: Id, ac: i32) -> Done {
        let more = ac - self.game.armor_class(self.game.find(id)?);
        self.tell(id, format!("has AC {ac}"));
        self.change_sheet(id, |creature| creature.ac += more)
    }

    /// A monster that goes over to the heroes is their ally, and not one of the party.
    pub fn change_side(&mut self, who: &[Id], side: Side) -> Done {
        self.require_their_own(who)?;
        self.set(who, &format!("fights for the {side}"), |it| {
            it.staging.ally = side == Side::Heroes && !it.makes_death_saves;
            it.side = side;
        })?;
        // Its summoned creatures take their side from the fight.
        self.at_once(|_| {})
    }
}
