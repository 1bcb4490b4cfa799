//! What a creature can play, as lines of a list.

use super::actions::{Aiming, aiming, is_an_attack};
use super::game::Game;
use super::questions::notation;
use super::unplayed::{economy, legendary_cost};
use crate::core::fight::{DamagePart, Economy, Move, MoveName, Op, Participant, Plan, Refill, Seat, View};
use crate::core::model::Ability;
use crate::library::catalog_of;
use crate::text::{figures, join_with};

/// Something that a creature can play, as a line of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub economy: Economy,
    /// The lowest level at which it can be cast, if it is a spell.
    pub spell_level: Option<u8>,
    /// Otherwise it is only words: playing it spends what it costs, and the rest is left to the game master.
    pub is_played: bool,
    /// One for each slot that it can take, lowest first. Never empty.
    pub castings: Vec<Casting>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Casting {
    pub what: MoveName,
    pub slot: Option<u8>,
    /// Its figures: "+7 · 2d6 + 4 slashing", or "Bite and 2 × Claw".
    pub summary: String,
    pub aiming: Aiming,
    pub is_an_attack: bool,
    pub is_affordable: bool,
}

impl Action {
    /// The cheapest casting that can be paid for, or else the cheapest.
    pub fn usual(&self) -> &Casting {
        self.castings.iter().find(|it| it.is_affordable).unwrap_or(&self.castings[0])
    }
}

impl Game {
    /// Its actions of every kind, a Multiattack first, then its attacks, and its spells last.
    pub fn actions(&self, it: &Participant) -> Vec<Action> {
        let (view, seat) = (self.view(), self.seat(it));
        let reactions =
            view.profile(seat).moveset.triggers().filter(|trigger| trigger.is_reaction).map(|it| &it.castings);
        let mut actions: Vec<Action> = Vec::new();
        for castings in view.actions(seat).chain(reactions) {
            let (plan, first) = (view.plan, &view.plan[castings[0]]);
            let variant = first.variant.map(|variant| format!(" ({})", plan[variant])).unwrap_or_default();
            let name = format!("{}{variant}", plan[first.name]);
            if actions.iter().all(|known| (&known.name, known.economy) != (&name, first.economy)) {
                let mut castings = Vec::from_iter(castings.iter().map(|&id| casting(view, seat, &plan[id])));
                castings.sort_by_key(|it| it.slot);
                actions.push(Action {
                    name,
                    economy: first.economy,
                    spell_level: first.spell_level,
                    is_played: true,
                    castings,
                });
            }
        }
        let unplayed = Vec::from_iter(self.unplayed(it).filter(|it| actions.iter().all(|known| known.name != it.name)));
        actions.extend(unplayed);
        actions.sort_by_key(|it| {
            let weapon = Some(&it.castings[0]).filter(|casting| casting.is_an_attack && it.spell_level.is_none());
            (it.spell_level, weapon.is_none(), !weapon.is_some_and(|it| matches!(it.aiming, Aiming::Strikes(_))))
        });
        actions
    }

    fn unplayed(&self, it: &Participant) -> impl Iterator<Item = Action> {
        let action = |ability: &Ability, economy, spell_level: Option<u8>, is_affordable| {
            let what = MoveName { name: ability.name.clone(), on: None, nth: 0, granted_by: None };
            let summary = if spell_level.is_some() { "" } else { "left to you" }.to_owned();
            let slot = spell_level.filter(|&level| level > 0);
            let castings =
                vec![Casting { what, slot, summary, aiming: Aiming::Nobody, is_an_attack: false, is_affordable }];
            Action { name: ability.name.clone(), economy, spell_level, is_played: false, castings }
        };
        let legendary_left = self.resources(it).find(|it| it.refill == Refill::EachRound).map(|it| it.left);
        let abilities = self.unplayed_abilities(it).map(move |(ability, economy)| {
            action(ability, economy, None, legendary_left.is_none_or(|left| left >= legendary_cost(ability)))
        });
        let spells =
            self.creature(it).casting.spells.iter().filter_map(|name| catalog_of(self.creature(it)).spell(name));
        let spells = spells.filter(|spell| !spell.ability.is_played()).map(move |spell| {
            let has_a_slot = self.resources(it).any(|it| it.slot_level == Some(spell.level) && it.left > 0);
            let economy = economy(&spell.ability).unwrap_or(Economy::Action);
            action(&spell.ability, economy, Some(spell.level), spell.level == 0 || has_a_slot)
        });
        abilities.chain(spells)
    }
}

fn casting(view: View, seat: Seat, what: &Move) -> Casting {
    Casting {
        what: view.name_of(seat, what),
        slot: what.slot_level(&view.plan.tables),
        summary: summary(view.plan, what),
        aiming: aiming(view, seat, what),
        is_an_attack: is_an_attack(what),
        is_affordable: view.can_pay_for(seat, what),
    }
}

fn summary(plan: &Plan, what: &Move) -> String {
    let damage = |harms: &[DamagePart]| {
        let part = |harm: &DamagePart| {
            format!("{} {}", notation(&harm.amount), harm.kind.map_or("damage".to_owned(), |kind| kind.to_string()))
        };
        join_with(harms.iter().filter(|harm| harm.only_if.is_empty()).map(part), "and")
    };
    let times = |count: u8, text: String| if count > 1 { format!("{count} × {text}") } else { text };
    let steps = what.steps().map(|step| match step.options.named() {
        [] => crate::text::counted(step.times, "attack"),
        named => times(step.times, join_with(named.iter().map(|&id| &plan[plan[id].name]), "or")),
    });
    let figures = what.ops.iter().flat_map(|op| match op {
        Op::Attack(attack) => vec![times(what.aim.shots, figures::signed(attack.bonus)), damage(&attack.damage)],
        Op::Save(save) => vec![format!("DC {} {}", save.dc, save.score.short_name()), damage(&save.damage)],
        Op::Damage(harms) => vec![times(what.aim.shots, damage(harms))],
        Op::Heal(amount) => vec![format!("heals {}", notation(amount))],
        Op::TempHp(amount) => vec![format!("{} temporary HP", notation(amount))],
        _ => Vec::new(),
    });
    let parts = [join_with(steps, "and")]
        .into_iter()
        .chain(figures)
        .chain(what.needs_concentration.then(|| "concentration".to_owned()));
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" · ")
}
