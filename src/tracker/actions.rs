//! Playing one of a creature's actions at the table, and what the rules have against that.

use super::Refusal;
use super::command::{Play, Wanted};
use super::game::Game;
use super::parse::pick_ability;
use super::prompt::{Answer, Prompt, Topic};
use super::step::{Done, Step};
use super::words;
use crate::core::fight::{
    Command, Deed, Economy, Extent, Id, Move, MoveId, Objection, Op, Participant, Seat, Usage, View, Window,
};
use crate::core::model::{Tag, Who};
use crate::library::catalog_of;

/// What a move needs to be told of its targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aiming {
    Nobody,
    One,
    /// So many different creatures at most.
    Several(u8),
    /// So many strikes or rays, which may all go to one creature.
    Strikes(u8),
    /// Whoever is in the area.
    Area,
}

/// What the rules have against a play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub text: String,
    /// The play is refused unless it is made anyway.
    pub is_grave: bool,
}

impl Game {
    /// The names of what it can play: its spells, or everything.
    pub(super) fn playable(&self, it: &Participant, only_spells: bool) -> Vec<&str> {
        let mut names = Vec::from_iter(self.moves(it, only_spells).map(|what| self.compiled.plan[what.name].as_str()));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Actions before triggers, and what a status grants before casting the spell again.
    fn moves(&self, it: &Participant, only_spells: bool) -> impl Iterator<Item = &Move> {
        let (view, seat) = (self.view(), self.seat(it));
        let triggers = view.profile(seat).moveset.triggers().map(|trigger| &trigger.castings);
        let all = view.actions(seat).chain(triggers).flatten().map(move |&id| &view.plan[id]);
        all.filter(move |what| what.variant.is_none() && what.optional && (what.spell_level.is_some() || !only_spells))
    }

    /// `Ok(None)` if the creature has nothing of that name.
    fn move_wanted(&self, it: &Participant, wanted: &Wanted) -> Result<Option<&Move>, Refusal> {
        let (view, seat) = (self.view(), self.seat(it));
        let (name, number, only_spells) = match wanted {
            Wanted::Exactly(name) => return Ok(view.move_named(seat, name)),
            Wanted::Named { name, number, only_spells } => (name, *number, *only_spells),
        };
        let (names, catalog) = (self.playable(it, only_spells), catalog_of(self.own_creature(it)));
        // "cast light" is that spell, though the caster knows only Lightning Bolt.
        let is_another_spell = catalog.spell(name).is_some_and(|spell| !names.contains(&spell.ability.name.as_str()));
        let name = pick_ability(name, names.into_iter());
        let Some(name) = name.ok().filter(|found| !is_another_spell || catalog.spell(found).is_none()) else {
            return Ok(None);
        };
        let level = |what: &Move| what.slot_level(&view.plan.tables).or(what.spell_level).map(u16::from);
        let fits = |what: &&Move| {
            view.plan[what.name] == name && (number.is_none() || level(what) == number || gives_points(what))
        };
        let fitting = Vec::from_iter(self.moves(it, only_spells).filter(fits));
        let best = fitting
            .iter()
            .find(|what| !matches!(view.objection(seat, what), Some(Objection::CannotPay(_))))
            .or(fitting.first());
        best.map(|&what| Some(what))
            .ok_or_else(|| format!("{} cannot use {name} at level {}", it.name, number.unwrap_or(0)))
    }

    /// What the rules have against each of these creatures making a play.
    #[cfg(any(test, feature = "gui"))]
    pub fn warnings(&self, who: &[Id], play: &Play) -> Vec<Warning> {
        let of_one = |it: &Participant| Some(self.warnings_of(it, self.move_wanted(it, &play.what).ok()??, play));
        who.iter().filter_map(|&id| of_one(self.get(id)?)).flatten().collect()
    }

    fn warnings_of(&self, it: &Participant, what: &Move, play: &Play) -> Vec<Warning> {
        let (view, seat, name) = (self.view(), self.seat(it), &self.compiled.plan[what.name]);
        let is_whole = play.extent == Extent::Whole;
        let has_its_turn = view.is_turn_of(seat) || view.shares_the_turn(seat) && it.turns.acted >= self.round();
        // One with several attacks may make them one at a time.
        let makes_several =
            what.tags.contains(Tag::Attack) && view.actions(seat).any(|it| view.plan[it[0]].steps().next().is_some());
        let objection = view.objection(seat, what).and_then(|objection| match objection {
            Objection::CannotAct if it.hp == 0 => Some((true, "is at 0 hit points".to_owned())),
            Objection::CannotAct => Some((is_whole && it.takes_turns(), "cannot act".to_owned())),
            Objection::CannotPay(pool) => {
                Some((true, words::short_of(&view.plan[pool].name, view.state.pool(seat, pool))))
            }
            Objection::CannotCast => Some((false, format!("cannot cast {name} now"))),
            // The conditions of a basic action only say when the AI thinks of it.
            Objection::Unmet if what.tags.contains(Tag::Improvised) => None,
            Objection::Unmet => has_its_turn.then(|| (false, format!("does not meet the conditions of {name}"))),
            Objection::NoTime(Economy::Reaction) => Some((false, "has no reaction left".to_owned())),
            Objection::NoTime(economy) => {
                (has_its_turn && !makes_several).then(|| (false, format!("has no {economy} left")))
            }
        });
        let most = match aiming(view, seat, what) {
            Aiming::One => 1,
            Aiming::Several(most) | Aiming::Strikes(most) => most.into(),
            Aiming::Nobody | Aiming::Area => usize::MAX,
        };
        let too_many = (play.on.len() > most)
            .then(|| (is_whole, format!("has {} for {name}", crate::text::counted(most as u64, "target"))));
        let mut warnings = Vec::from_iter(
            objection
                .into_iter()
                .chain(too_many)
                .map(|(is_grave, text)| Warning { text: format!("{} {text}", it.name), is_grave }),
        );
        let unaffected = play
            .on
            .iter()
            .filter_map(|&id| self.get(id))
            .filter(|target| !view.can_affect(seat, what, self.seat(target)));
        warnings.extend(
            unaffected
                .map(|target| Warning { text: format!("{name} does not work on {}", target.name), is_grave: false }),
        );
        warnings
    }
}

impl Step<'_> {
    pub fn play(&mut self, who: &[Id], play: &Play) -> Done {
        play.on.iter().try_for_each(|&id| self.game.find(id).map(drop))?;
        let able = self.everyone(|it| who.contains(&it.id) && (self.game.can_act(it) || play.anyway));
        // Of a mob, those who can act do.
        let (who, mut prompts) = (if able.is_empty() { who } else { &able }, Vec::new());
        for &id in who {
            if !self.answers_an_offer(id, play)? {
                prompts.extend(self.prompt_to_play(id, play)?);
            }
        }
        match play.extent {
            Extent::Whole => self.attempt(prompts, self.dice.prompting),
            Extent::Lasting => self.at_once(|fight| prompts.iter().for_each(|prompt| fight.apply(&prompt.command))),
        }
    }

    /// Playing a legendary or a lair action answers the prompt for one.
    pub fn close_offer_to_act(&mut self, who: Id, economy: Economy) {
        if let Some(window) = [Window::Legendary, Window::Lair].into_iter().find(|window| window.allows(economy)) {
            self.game.record.prompts.retain(|it| it.command != Command { who, deed: Deed::Act(window) });
        }
    }

    /// Playing a reaction while it is on offer takes the offer.
    fn answers_an_offer(&mut self, id: Id, play: &Play) -> Result<bool, Refusal> {
        let plan = &self.game.compiled.plan;
        let Some(what) = self.game.move_wanted(self.game.find(id)?, &play.what)? else { return Ok(false) };
        let is_offered = |topic: &Topic| matches!(topic, Topic::Offer(name) if *name == plan[what.name]);
        let Some((prompt, question)) = self.question_for(id, is_offered) else { return Ok(false) };
        let by_slot = what.slot_level(&plan.tables).map(Answer::Slot);
        let answer = by_slot.filter(|answer| self.game.prompts()[prompt].questions[question].takes(answer));
        self.answer_and_go_on(prompt, question, &answer.unwrap_or(Answer::Yes)).map(|()| true)
    }

    /// `None` if there is nothing for the fight to play, and what could be ticked off has been.
    fn prompt_to_play(&mut self, id: Id, play: &Play) -> Result<Option<Prompt>, Refusal> {
        if self.game.move_wanted(self.game.find(id)?, &play.what)?.is_none() && !self.learn(id, play)? {
            return Ok(None);
        }
        let (game, it) = (&self.game, self.game.find(id)?);
        let Some(what) = game.move_wanted(it, &play.what)? else {
            return self.refuse(id, "has no slot for that spell");
        };
        let (view, name) = (game.view(), &game.compiled.plan[what.name]);
        let warnings = game.warnings_of(it, what, play);
        if let Some(grave) = warnings.iter().find(|it| it.is_grave && !play.anyway) {
            return Err(format!("{}; end with \"anyway\" to go on regardless", grave.text));
        }
        let number = if let Wanted::Named { number, .. } = play.what { number } else { None };
        let points = number.filter(|_| gives_points(what));
        if let [Op::HealFrom(pool)] = *what.ops {
            let left = view.state.pool(game.seat(it), pool);
            match points {
                None if play.extent == Extent::Lasting => return Err(format!("say how much, as in \"use {name} 10\"")),
                Some(points) if points > left => return self.refuse(id, &words::short_of(&view.plan[pool].name, left)),
                _ => {}
            }
        }
        let usage = Usage {
            what: view.name_of(game.seat(it), what),
            on: play.on.clone(),
            extent: play.extent,
            points,
            is_forced: play.anyway,
        };
        let attacks = is_an_attack(what);
        let rollers = (0..).map(|nth| {
            if attacks { Some((id, Topic::Attack)) } else { play.on.get(nth).map(|&target| (target, Topic::Save)) }
        });
        let given =
            Vec::from_iter(rollers.zip(&play.rolled).map(|(roller, &face)| roller.map(|roller| (roller, face))));
        if given.contains(&None) {
            return Err(format!("{name} has no d20 for \"rolled\" to stand for"));
        }
        let is_silent = play.extent == Extent::Lasting
            && what.spell_level.is_none()
            && (what.routine || attacks || what.on.is_some());
        let economy = what.economy;
        let mut lines = Vec::from_iter(
            warnings
                .iter()
                .filter(|it| it.text.starts_with(game.name_of(id)))
                .map(|it| format!("Against the rules: {}.", it.text)),
        );
        lines.extend(is_silent.then(|| format!("{} uses {name}.", it.name)));
        self.log.extend(lines);
        self.close_offer_to_act(id, economy);
        let prompt = Prompt { edge: play.edge, ..self.prompt_for(id, Deed::Use(usage)) };
        Ok(Some(
            given.into_iter().flatten().fold(prompt, |it, ((who, topic), face)| it.with(who, topic, Answer::Die(face))),
        ))
    }

    /// Deals with something that is not in a creature's stat block, or not simulated. A spell that Augury can play is
    /// added to it. Returns whether one was.
    fn learn(&mut self, id: Id, play: &Play) -> Result<bool, Refusal> {
        let (name, number, only_spells) = match &play.what {
            Wanted::Named { name, number, only_spells } => (name, number, only_spells),
            Wanted::Exactly(what) => (&what.name, &None, &false),
        };
        if !only_spells && self.use_unplayed(id, name, play.anyway)? {
            return Ok(false);
        }
        let creature = std::sync::Arc::clone(self.game.own_creature(self.game.find(id)?));
        let catalog = catalog_of(&creature);
        let is_unplayed = catalog.spell(name).is_some_and(|spell| !spell.ability.is_played());
        if matches!(play.what, Wanted::Exactly(_)) && !is_unplayed {
            return self.refuse(id, "cannot do that now");
        }
        let (it, spell) = (self.game.find(id)?, catalog.spell(name));
        self.require(&[id], |it| it.hp > 0, "is at 0 hit points")?;
        if spell.is_none() && !only_spells {
            let unknown = pick_ability(name, self.game.playable(it, false).into_iter()).err().unwrap_or_default();
            let unknown = format!("{}: {unknown}", it.name);
            let is_a_resource = pick_ability(name, self.game.resources(it).map(|it| it.name)).is_ok();
            return if is_a_resource {
                self.tick_off(id, name, number.unwrap_or(1).into()).map(|()| false)
            } else {
                Err(unknown)
            };
        }
        if let Some(spell) = spell.filter(|spell| spell.ability.is_played()) {
            return self
                .change_sheet(id, |creature| creature.casting.spells.push(spell.ability.name.clone()))
                .map(|()| true);
        }
        let name = spell.map_or(name, |spell| &spell.ability.name);
        let level = number.or(spell.map(|spell| spell.level.into()));
        let level = level
            .ok_or_else(|| format!("Augury does not know the level of \"{name}\"; add it, as in \"cast {name} 2\""))?;
        let slots =
            self.game.resources(it).find(|it| it.slot_level.map(u16::from) == Some(level)).map(|it| it.name.to_owned());
        self.tell(id, format!("casts {name}, whose effect is left to you"));
        match slots {
            Some(slots) => self.tick_off(id, &slots, 1)?,
            None if level > 0 => return self.refuse(id, &format!("has no slots of level {level}")),
            None => {}
        }
        if spell.is_some_and(|spell| spell.duration.starts_with("Concentration")) {
            self.concentrate(&[id], name)?;
        }
        Ok(false)
    }
}

pub(super) fn is_an_attack(what: &Move) -> bool {
    what.tags.contains(Tag::Attack) || what.steps().next().is_some()
}

fn gives_points(what: &Move) -> bool {
    matches!(*what.ops, [Op::HealFrom(_)])
}

pub(super) fn aiming(view: View, seat: Seat, what: &Move) -> Aiming {
    let is_a_strike = |&id: &MoveId| !view.plan[id].aim.is_area();
    let steps = what.steps().filter(|step| step.options.of(view.profile(seat)).iter().any(is_a_strike));
    let strikes = steps.map(|step| step.times).fold(0, u8::saturating_add);
    match what.aim.who {
        _ if strikes > 0 => Aiming::Strikes(strikes),
        Who::Other if what.on.is_some() => Aiming::One,
        Who::Other | Who::Me | Who::Summons => Aiming::Nobody,
        _ if what.aim.is_area() => Aiming::Area,
        _ if what.aim.shots > 1 => Aiming::Strikes(what.aim.shots),
        _ if what.aim.count > 1 => Aiming::Several(what.aim.count),
        _ => Aiming::One,
    }
}
