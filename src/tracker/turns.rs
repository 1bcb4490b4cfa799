//! The order of turns, and passing the turn on.

use std::collections::HashMap;
use std::sync::Arc;

use super::game::Game;
use super::prompt::{Answer, Prompt, Topic};
use super::step::{Done, Step};
use crate::core::fight::{Command, Deed, Id, Participant, Presence, Window};

impl Game {
    /// Those of the mob whose turn it is that have yet to end theirs, or else only whoever has the turn.
    pub(super) fn yet_to_finish(&self, whole_mob: bool) -> Vec<Id> {
        let Some(current) = self.current() else { return Vec::new() };
        let later = self.mob_of(current.id).iter().skip_while(|it| it.id != current.id).skip(1);
        [current.id].into_iter().chain(later.filter(|it| whole_mob && it.takes_turns()).map(|it| it.id)).collect()
    }

    /// The commands that play what is left of the turn.
    pub(super) fn suggested_turn(&self, whole_mob: bool, idea: usize) -> Vec<Prompt> {
        let prompt =
            |who| Prompt { idea, ..Prompt::new(Command { who, deed: Deed::PlayTurn }, self.record.ledger.luck) };
        self.yet_to_finish(whole_mob).into_iter().filter(|&id| !self.is_midway(id)).map(prompt).collect()
    }
}

impl Step<'_> {
    /// Rearranges those who were not summoned. The summoned follow their summoners.
    fn rearrange(&mut self, change: impl FnOnce(&Game, &mut Vec<Arc<Participant>>)) -> Done {
        let (summoned, mut order): (Vec<_>, Vec<_>) =
            self.game.order().iter().cloned().partition(|it| it.is_summoned());
        change(&self.game, &mut order);
        let with_followers = |it: Arc<Participant>| {
            let (id, initiative) = (it.id, it.initiative);
            let followers = summoned.iter().filter(move |follower| follower.id.summoner() == Some(id));
            [it].into_iter()
                .chain(followers.map(move |it| Arc::new(Participant { initiative, ..Participant::clone(it) })))
        };
        self.edit(|snapshot| snapshot.order = order.into_iter().flat_map(with_followers).collect())
    }

    pub fn sort(&mut self) -> Done {
        self.rearrange(|game, order| order.sort_by_key(|it| game.view().rank(game.seat(it), it.initiative)))
    }

    /// Once the fight has started, each moves to its place. Nobody else moves, so ties settled by hand stay settled.
    fn give_initiatives(&mut self, rolls: &[(Id, i16)]) -> Done {
        self.rearrange(|game, order| {
            let rank = |it: &Participant| game.view().rank(game.seat(it), it.initiative);
            for &(id, initiative) in rolls {
                let Some(mut place) = order.iter().position(|it| it.id == id) else { continue };
                let it = Arc::new(Participant { initiative, ..Arc::unwrap_or_clone(order.remove(place)) });
                if game.has_started() {
                    place = order.iter().position(|other| rank(other) > rank(&it)).unwrap_or(order.len());
                }
                order.insert(place, it);
            }
        })
    }

    pub fn set_initiatives(&mut self, rolls: &[(Id, i16)]) -> Done {
        let who = Vec::from_iter(rolls.iter().map(|&(id, _)| id));
        self.require(&who, |it| !it.is_summoned(), "acts on its summoner's initiative")?;
        self.give_initiatives(rolls)?;
        self.tell_of_each(&who, |it| format!("has initiative {}", it.initiative))
    }

    /// With `together`, monsters that share a stat block share a roll.
    pub fn roll_initiative(&mut self, who: &[Id], together: bool) -> Done {
        self.require(who, |it| !it.is_summoned(), "acts on its summoner's initiative")?;
        self.at_once_for(who, &Deed::RollInitiative)?;
        self.place_by_initiative(who, together)
    }

    pub fn place_by_initiative(&mut self, who: &[Id], together: bool) -> Done {
        let (game, mut first_of_kind) = (&self.game, HashMap::new());
        let roll = |it: &Participant| {
            let shared = *first_of_kind.entry((it.side, &game.own_creature(it).name)).or_insert(it.initiative);
            (it.id, if together && !game.is_a_player(it) { shared } else { it.initiative })
        };
        let rolls = Vec::from_iter(who.iter().filter_map(|&id| game.get(id)).map(roll));
        self.give_initiatives(&rolls)
    }

    pub fn reorder(&mut self, who: &[Id], to: Id) -> Done {
        self.require(who, |it| !it.is_summoned(), "acts on its summoner's initiative")?;
        let (to, mut is_later) = (to.summoner().unwrap_or(to), false);
        let initiative = self.game.find(to)?.initiative;
        self.rearrange(|_, order| {
            let place = |order: &[Arc<Participant>]| order.iter().position(|it| it.id == to).unwrap_or(order.len());
            is_later = order[..place(order)].iter().any(|it| who.contains(&it.id));
            let moved = order.extract_if(.., |it| who.contains(&it.id) && it.id != to);
            let moved =
                Vec::from_iter(moved.map(|it| Arc::new(Participant { initiative, ..Arc::unwrap_or_clone(it) })));
            let place = order.len().min(place(order) + usize::from(is_later));
            order.splice(place..place, moved);
        })?;
        let predicate = format!("now acts {} {}", if is_later { "after" } else { "before" }, self.game.name_of(to));
        self.tell_of_each(who, |_| predicate.clone())
    }

    fn require_someone(&self) -> Done {
        let is_anyone = self.game.order().iter().any(|it| it.takes_turns() || it.presence == Presence::Waiting);
        if is_anyone { Ok(()) } else { Err("there is nobody to take a turn; add someone".to_owned()) }
    }

    pub fn start(&mut self) -> Done {
        if self.game.has_started() {
            return Err("the fight has started already".to_owned());
        }
        self.require_someone()?;
        self.sort()?;
        self.edit(|snapshot| snapshot.scene.round = 1)?;
        self.begin_afresh();
        self.at_once(|fight| fight.start())
    }

    fn begin_afresh(&mut self) {
        let ledger = &mut self.game.record.ledger;
        (ledger.action_presumed, ledger.luck) = (false, self.dice.luck());
    }

    pub fn next(&mut self, whole_mob: bool) -> Done {
        if !self.game.has_started() {
            return self.start();
        }
        self.require_someone()?;
        self.let_chances_pass()?;
        let turns = self.game.yet_to_finish(whole_mob).len().max(1);
        self.begin_afresh();
        self.at_once(|fight| (0..turns).for_each(|_| fight.pass_turn()))
    }

    /// What nobody has taken up by the end of a turn is passed up, so that the blow that it waits on lands. A monster
    /// chooses as it would in a simulated fight. Dice that are still to be rolled stay.
    fn let_chances_pass(&mut self) -> Done {
        let is_past =
            |it: &Prompt| matches!(it.command.deed, Deed::OpportunityAttack { .. } | Deed::Act(Window::Legendary));
        self.game.record.prompts.retain(|it| !is_past(it));
        let unanswered = |game: &Game, topic: &Topic, who| match topic {
            Topic::Offer(_) if game.get(who).is_some_and(|it| !game.is_a_player(it)) => Some(Answer::Roll),
            Topic::Offer(_) | Topic::Target => Some(Answer::No),
            _ => None,
        };
        let mut place = 0;
        for _ in 0..self.game.prompts().len() {
            place += usize::from(self.answer_while(place, unanswered)?);
        }
        Ok(())
    }

    /// Moves only the turn. Undo takes back what was done.
    pub fn previous(&mut self, whole_mob: bool) -> Done {
        let (game, round) = (&self.game, self.game.round());
        let first_of_mob =
            |id| game.mob_of(id).iter().find(|it| it.takes_turns()).filter(|_| whole_mob).map_or(id, |it| it.id);
        let current = game.current().map(|it| first_of_mob(it.id));
        let place = current.and_then(|id| game.snapshot().place_of(id)).ok_or("the fight has not started")?;
        let last_of =
            |order: &[Arc<Participant>]| order.iter().rfind(|it| it.takes_turns()).map(|it| first_of_mob(it.id));
        let in_the_last_round = || last_of(game.order()).filter(|_| round > 1).map(|id| (id, round - 1));
        let in_this_round = last_of(&game.order()[..place]).map(|id| (id, round));
        let (id, round) = in_this_round.or_else(in_the_last_round).ok_or("this is the first turn")?;
        self.say(format!("Back to {}'s turn.", self.game.name_of(id)));
        self.begin_afresh();
        self.edit(|snapshot| snapshot.return_to(id, round))
    }

    pub fn play_turn(&mut self, whole_mob: bool, idea: usize) -> Done {
        let current = self.game.current().ok_or("the fight has not started")?.id;
        let turn = self.game.suggested_turn(whole_mob, idea);
        if turn.is_empty() {
            return self.refuse(current, "is in the middle of a turn; answer the prompt, or \"roll all\"");
        }
        let (said_before, prompts_before) = (self.log.len(), self.game.prompts().len());
        self.attempt(turn, self.dice.prompting)?;
        if (self.log.len(), self.game.prompts().len()) == (said_before, prompts_before) {
            self.tell(current, "has nothing left to do");
        }
        Ok(())
    }
}
