//! What the ability forms can refer to, and the effects that they offer.

use super::upcasting::Growth;
use crate::core::model::{
    Ability, Attack, Catalog, Condition, Damage, DamageType, Drain, Effect, Leech, Modifier, Occasion, Save, Score,
    Section, Set, Status, Until, Use, Variables,
};
use crate::dice::Formula;
use crate::text::{Describer, Person};

/// What an ability's effects can refer to.
#[derive(Clone, Copy)]
pub struct Kit<'a> {
    pub variables: &'a Variables,
    pub user: Person,
    pub actions: &'a [String],
    pub offer: Catalog<'a>,
    /// Only a spell has one.
    pub growth: Option<Growth>,
}

impl<'a> Kit<'a> {
    pub fn describer(self) -> Describer<'a> {
        Describer::new(self.variables, self.user)
    }

    pub fn is_spell(self) -> bool {
        self.growth.is_some()
    }
}

/// The names of those that a Multiattack can use.
pub fn actions_among<'a>(abilities: impl IntoIterator<Item = &'a Ability>) -> Vec<String> {
    let is_usable = |it: &&Ability| it.on.is_none() && it.section() == Section::Actions && !it.effects.is_empty();
    abilities.into_iter().filter(is_usable).map(|ability| ability.name.clone()).collect()
}

/// Where a list of effects stands, which decides what can be added to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Action,
    Trigger,
    Hit,
    FailedSave,
    /// They are turned on the user.
    User,
}

pub fn dice(text: &str) -> Formula {
    text.parse().unwrap_or_else(|_| 1.into())
}

pub fn damage(amount: &str, kind: DamageType) -> Effect {
    Effect::Damage(Damage::new(dice(amount), kind))
}

pub fn condition(condition: Condition, until: Vec<Until>) -> Effect {
    Effect::Apply(Box::new(Status { conditions: Set::of([condition]), until, ..Status::default() }))
}

pub fn change(modifier: Modifier, until: Vec<Until>) -> Effect {
    Effect::Apply(Box::new(Status { modifiers: vec![modifier], until, ..Status::default() }))
}

/// Its holder has this trigger for a minute.
pub fn granting(trigger: Ability) -> Effect {
    Effect::Apply(Box::new(Status { grants: vec![trigger], until: vec![Until::Rounds(10)], ..Status::default() }))
}

pub fn trigger(on: Occasion, effects: Vec<Effect>) -> Ability {
    Ability { on: Some(on), effects, ..Ability::default() }
}

/// What can be added to a list of effects, under its name in the menu.
pub fn additions(place: Place, kit: Kit) -> Vec<(&'static str, Effect)> {
    let [dc, to_hit] = if kit.is_spell() { ["spell_dc", "spell_attack"] } else { ["13", "4"] }.map(dice);
    let save = |fail| Save::new(Score::Str, dc.clone(), vec![fail]);
    let (is_outermost, mut all) = (matches!(place, Place::Action | Place::Trigger), Vec::new());
    if is_outermost && !kit.is_spell() {
        let step = Use::new(kit.actions.iter().take(1).cloned().collect(), 1.into());
        all.push(("Another action", Effect::Use(step)));
    }
    if is_outermost {
        all.push((
            "An attack roll",
            Effect::Attack(Attack::new(to_hit, vec![damage("1d6 + 2", DamageType::Slashing)])),
        ));
    }
    all.extend([("Damage", damage("1d6", DamageType::Fire)), ("A condition", condition(Condition::Prone, Vec::new()))]);
    if !matches!(place, Place::FailedSave | Place::User) {
        let poison = Save { of: Score::Con, half: true, ..save(damage("2d6", DamageType::Poison)) };
        all.push(("A save or a condition", Effect::Save(save(condition(Condition::Prone, Vec::new())))));
        all.push(("A save for half damage", Effect::Save(poison)));
    }
    all.push(("A change to speed, AC or the like", change(Modifier::Speed(-10), vec![Until::SourceTurnStart])));
    if place != Place::User {
        let burning = trigger(Occasion::TurnStart, vec![damage("1d6", DamageType::Fire)]);
        all.extend([
            ("Damage every turn", granting(burning)),
            ("A push", Effect::Push(10)),
            ("A pull", Effect::Pull(10)),
        ]);
    }
    if matches!(place, Place::Hit | Place::FailedSave) {
        all.extend([
            ("The user regains the damage", Effect::Leech(Leech::default())),
            ("The hit point maximum falls", Effect::Drain(Drain::default())),
            ("Exhaustion", Effect::Exhaust(1)),
        ]);
    } else {
        all.extend([
            ("Healing", Effect::Heal(dice("2d8"))),
            ("Temporary hit points", Effect::TempHp(10.into())),
            ("An end to conditions", Effect::Cure(Set::of([Condition::Poisoned]))),
            ("A teleport", Effect::Teleport(30)),
        ]);
    }
    if place != Place::User {
        all.push(("Something for the user", Effect::Myself(vec![Effect::TempHp(5.into())])));
    }
    if place == Place::Trigger {
        all.extend([
            ("Change the roll", Effect::Adjust((-2).into())),
            ("Advantage on the roll", Effect::Advantage),
            ("Disadvantage on the roll", Effect::Disadvantage),
            ("Add to the damage", extra_damage()),
            ("Reduce the damage", Effect::ReduceDamage(dice("1d10"))),
            ("Halve the damage", Effect::ScaleDamage(0.5)),
        ]);
    }
    all
}

pub fn extra_damage() -> Effect {
    Effect::AddDamage(Damage { amount: dice("2d6"), kind: None, flat: false })
}

/// Visits each effect of an ability, however deep it stands.
pub fn each_effect(ability: &mut Ability, visit: &mut dyn FnMut(&mut Effect)) {
    fn walk(effects: &mut [Effect], visit: &mut dyn FnMut(&mut Effect)) {
        for effect in effects {
            visit(effect);
            match effect {
                Effect::Attack(it) => [&mut it.hit, &mut it.miss].into_iter().for_each(|list| walk(list, visit)),
                Effect::Save(it) => {
                    [&mut it.fail, &mut it.success, &mut it.botch].into_iter().for_each(|list| walk(list, visit))
                }
                Effect::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|list| walk(list, visit)),
                Effect::Myself(list) | Effect::Source(list) => walk(list, visit),
                Effect::Summon(summon) => walk(&mut summon.then, visit),
                Effect::Apply(status) => status.grants.iter_mut().for_each(|granted| each_effect(granted, visit)),
                _ => {}
            }
        }
    }
    walk(&mut ability.effects, visit);
    ability.parts.iter_mut().for_each(|part| each_effect(part, visit));
}
