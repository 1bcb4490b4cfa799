//! Initiative, and what happens as turns start and end.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::acts::{Done, Play};
use super::{Combatant, Ends, Game, Id, Prompt, Question};
use crate::core::fight::Refill;
use crate::core::model::{Score, Side, Word};
use crate::core::rules::dying::Life;
use crate::core::rules::xp;

const LAIR_INITIATIVE: i16 = 20;

/// Higher goes first, and ties go to the higher Dexterity.
pub(super) fn rank(game: &Game, it: &Combatant) -> Reverse<(i16, u8)> {
    Reverse((it.initiative, game.sheet(it).figures().scores[Score::Dex.index()]))
}

impl Play<'_> {
    pub fn sort(&mut self) {
        let mut order = std::mem::take(&mut self.game.order);
        order.sort_by_key(|it| rank(&self.game, it));
        self.game.order = order;
    }

    /// Moves one creature only, so that ties settled by hand stay settled.
    pub fn put_in_order(&mut self, id: Id) {
        let Some(place) = self.game.place_of(id).filter(|_| self.game.has_started()) else { return };
        let it = self.game.order.remove(place);
        let place = self.game.order.iter().position(|other| rank(&self.game, other) > rank(&self.game, &it));
        self.game.order.insert(place.unwrap_or(self.game.order.len()), it);
    }

    pub fn set_initiative(&mut self, id: Id, value: Option<i16>) -> Done {
        let it = self.game.find(id)?.clone();
        let value = value.unwrap_or_else(|| self.roll_initiative_of(&it));
        self.game.edit(id)?.initiative = value;
        self.put_in_order(id);
        self.tell(id, format!("has initiative {value}"));
        Ok(())
    }

    pub fn roll_initiative(&mut self, side: Side, together: bool) -> Done {
        let mut shared = HashMap::new();
        for it in self.game.order.clone().iter().filter(|it| it.side == side) {
            let value = if together {
                *shared.entry(it.sheet).or_insert_with(|| self.roll_initiative_of(it))
            } else {
                self.roll_initiative_of(it)
            };
            self.game.edit(it.id)?.initiative = value;
            self.put_in_order(it.id);
        }
        self.say(format!("The {side} roll initiative."));
        Ok(())
    }

    pub fn reorder(&mut self, who: Id, to: Id) -> Done {
        let initiative = self.game.find(to)?.initiative;
        self.game.edit(who)?.initiative = initiative;
        if let (Some(from), Some(place)) = (self.game.place_of(who), self.game.place_of(to)) {
            let it = self.game.order.remove(from);
            self.game.order.insert(place, it);
            self.tell(
                who,
                format!("now acts {} {}", if place > from { "after" } else { "before" }, self.game.name_of(to)),
            );
        }
        Ok(())
    }

    pub fn start(&mut self) -> Done {
        if self.game.has_started() {
            return Err("the fight has started already".to_owned());
        }
        self.sort();
        self.advance(None)
    }

    pub fn next(&mut self) -> Done {
        if !self.game.has_started() {
            return self.start();
        }
        if let Some(id) = self.game.table.turn {
            self.end_turn(id)?;
        }
        self.advance(self.game.table.turn.and_then(|id| self.game.place_of(id)))
    }

    /// Gives the turn to the next living creature after `place`, or to the first of a new round.
    fn advance(&mut self, mut place: Option<usize>) -> Done {
        if self.game.order.iter().all(|it| it.life == Life::Dead) {
            return Err("there is nobody to take a turn; add someone".to_owned());
        }
        loop {
            let next = place.map(|place| place + 1).filter(|&next| next < self.game.order.len());
            if next.is_none() {
                self.prompt_lairs();
                self.game.table.round = self.game.table.round.saturating_add(1);
                self.say(format!("Round {}.", self.game.table.round));
                self.let_waves_in()?;
            }
            let it = self.game.order[*place.insert(next.unwrap_or(0))].clone();
            if it.initiative < LAIR_INITIATIVE {
                self.prompt_lairs();
            }
            if self.game.awaits(&it).is_some() && it.life != Life::Dead {
                continue;
            }
            self.start_turn(&it)?;
            if it.life != Life::Dead {
                self.game.table.turn = Some(it.id);
                return Ok(());
            }
            // What lasts until a dead creature's turn still ends at its place in the order.
            self.end_turn(it.id)?;
        }
    }

    fn prompt_lairs(&mut self) {
        if self.game.table.lair_round >= self.game.table.round {
            return;
        }
        self.game.table.lair_round = self.game.table.round;
        for it in self.game.order.clone() {
            if it.life == Life::Up
                && !it.surprised
                && self.game.awaits(&it).is_none()
                && self.game.sheet(&it).has_a_lair()
            {
                self.ask(it.id, Question::Lair);
            }
        }
    }

    fn ask(&mut self, who: Id, question: Question) {
        let prompt = Prompt { who, question };
        if !self.game.table.prompts.contains(&prompt) {
            self.game.table.prompts.push(prompt);
        }
    }

    fn start_turn(&mut self, it: &Combatant) -> Done {
        let (id, round, sheet) = (it.id, self.game.table.round, self.game.sheet(it).clone());
        if it.life != Life::Dead {
            self.say(format!(
                "{}'s turn{}.",
                it.name,
                if it.surprised { ": surprised, and can do nothing" } else { "" }
            ));
        }
        if let Some(panic) = self.game.panic_of(it).filter(|_| it.life == Life::Up) {
            self.tell(id, format!("is {panic}, and would flee"));
        }
        if it.turns.0 >= round {
            return Ok(());
        }
        self.game.edit(id)?.turns.0 = round;
        for holder in self.game.order.clone() {
            self.end_effects(holder.id, |effect| effect.ends == Ends::TurnStart(id))?;
            self.change_endings(
                holder.id,
                |ends| if ends == Ends::NextTurnEnd(id) { Ends::ThisTurnEnd(id) } else { ends },
            )?;
        }
        for resource in sheet.resources().filter(|resource| it.spent.contains_key(&resource.name)) {
            match resource.refill {
                Refill::EachRound => _ = self.game.edit(id)?.spent.remove(&resource.name),
                Refill::Roll { .. } => self.ask(id, Question::Recharge { resource: resource.name.clone() }),
                Refill::After(_) | Refill::EachTurn | Refill::Counter => {}
            }
        }
        match (it.life, sheet.regeneration()) {
            (Life::Dying, _) => self.ask(id, Question::DeathSave),
            (life, Some((name, amount))) if life == Life::Up || sheet.outlasts_zero() => {
                self.ask(id, Question::Regeneration { name: name.to_owned(), amount })
            }
            _ => {}
        }
        Ok(())
    }

    fn end_turn(&mut self, id: Id) -> Done {
        let round = self.game.table.round;
        let it = self.game.edit(id)?;
        it.surprised = false;
        if it.turns.1 >= round {
            return Ok(());
        }
        it.turns.1 = round;
        for effect in it.effects.clone() {
            if let Ends::Save(score, dc) = effect.ends {
                self.ask(id, Question::Save { effect: effect.name, score, dc });
            }
        }
        self.change_endings(id, |ends| {
            if let Ends::Rounds(left) = ends { Ends::Rounds(left.saturating_sub(1)) } else { ends }
        })?;
        for holder in self.game.order.clone() {
            self.end_effects(holder.id, |effect| {
                effect.ends == Ends::ThisTurnEnd(id) || effect.ends == Ends::Rounds(0)
            })?;
        }
        Ok(())
    }

    fn change_endings(&mut self, id: Id, change: impl Fn(Ends) -> Ends) -> Done {
        if self.game.find(id)?.effects.iter().any(|effect| change(effect.ends) != effect.ends) {
            self.game.edit(id)?.effects.iter_mut().for_each(|effect| effect.ends = change(effect.ends));
        }
        Ok(())
    }

    /// Moves only the turn. Undo takes back what was done.
    pub fn previous(&mut self) -> Done {
        let (order, table) = (&self.game.order, &self.game.table);
        let place = table.turn.and_then(|id| self.game.place_of(id)).ok_or("the fight has not started")?;
        let living =
            |places: std::ops::Range<usize>| order[places].iter().rfind(|it| it.life != Life::Dead).map(|it| it.id);
        let in_this_round = living(0..place).map(|id| (id, table.round));
        let in_the_last = || living(0..order.len()).filter(|_| table.round > 1).map(|id| (id, table.round - 1));
        let (id, round) = in_this_round.or_else(in_the_last).ok_or("this is the first turn")?;
        (self.game.table.turn, self.game.table.round) = (Some(id), round);
        self.say(format!("Back to {}'s turn.", self.game.name_of(id)));
        Ok(())
    }

    pub fn remove(&mut self, id: Id) -> Done {
        let it = self.game.find(id)?.clone();
        self.end_concentration(id)?;
        self.tell(id, "leaves the game");
        if it.side == Side::Monsters && it.life != Life::Up {
            self.game.table.banked_xp =
                self.game.table.banked_xp.saturating_add(xp::for_challenge(self.game.sheet(&it).creature.level));
        }
        if self.game.table.turn == Some(id) {
            self.game.edit(id)?.life = Life::Dead;
            self.game.table.turn = None;
            if self.game.order.iter().any(|other| other.life != Life::Dead) {
                self.end_turn(id)?;
                self.advance(self.game.place_of(id))?;
            }
        }
        self.game.order.retain(|other| other.id != id);
        for holder in self.game.order.clone() {
            let is_orphaned =
                |ends| matches!(ends, Ends::TurnStart(of) | Ends::NextTurnEnd(of) | Ends::ThisTurnEnd(of) if of == id);
            self.change_endings(holder.id, |ends| if is_orphaned(ends) { Ends::Rounds(1) } else { ends })?;
        }
        Ok(())
    }
}
