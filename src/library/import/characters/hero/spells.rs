//! Gives a hero its sheet's spells in place of the usual ones.

use crate::core::model::{Ability, Cast, Casting, Cost, Creature, Edition, Fidelity, is_named};
use crate::library::builder::Sheet;
use crate::library::import::characters::character::{Character, Readiness, Spell};
use crate::library::import::characters::names;
use crate::library::import::clean::{one_line, shortened};

/// A longer list with nothing marked on it is a class's whole list, and not a player's choice.
const MOST_UNMARKED: usize = 25;
const LONGEST_NAME: usize = 60;

pub fn take(character: &Character, by_the_rules: &Creature, hero: &mut Creature) {
    take_figures(character, hero);
    let Some((listed, sheet)) = character.magic.spells.as_ref().zip(Sheet::of(by_the_rules)) else { return };
    let listed = ready(listed, character, &by_the_rules.casting);
    // D&D Beyond's files leave out the spells that a subclass always has.
    let is_kept = |name: &String| sheet.always_has_spell(name);
    let casting = &mut hero.casting;
    casting.spells.retain(is_kept);
    casting.at_will.retain(is_kept);
    casting.per_day.retain(|name, _| is_kept(name));
    hero.abilities.iter_mut().for_each(|ability| leave_to_the_sheet(ability, &listed, by_the_rules));

    let (daily, others): (Vec<_>, Vec<_>) = listed.iter().partition(|it| matches!(it.readiness, Readiness::PerDay(_)));
    others.into_iter().chain(daily).for_each(|spell| learn(spell, hero));
    let known = Vec::from_iter(hero.casting.known().map(|(name, _)| name.to_owned()));
    hero.casting.precast.retain(|name| known.contains(name));
}

fn take_figures(character: &Character, hero: &mut Creature) {
    let magic = &character.magic;
    if let Some(score) = magic.score.filter(|_| hero.casting.slots == [0; 9]) {
        let modifier = hero.modifier(score);
        hero.casting.dc += modifier - hero.casting.modifier;
        hero.casting.modifier = modifier;
    }
    hero.casting.dc = magic.dc.or(hero.casting.dc);
    if hero.casting.pact.is_none() {
        hero.casting.slots.iter_mut().zip(magic.slots).for_each(|(own, shown)| *own = shown.unwrap_or(*own));
    }
}

/// The spells that it can cast, under Augury's names. Many sheets mark none as prepared, and then all count.
fn ready(listed: &[Spell], character: &Character, usual: &Casting) -> Vec<Spell> {
    let count = |readiness| listed.iter().filter(|it| it.readiness == readiness).count();
    let (marked, unmarked) = (count(Readiness::Prepared), count(Readiness::Unprepared));
    let ready = |spell: &Spell| {
        let known = names::spell(&spell.name, character.edition);
        let name = known.map_or_else(|| one_line(names::without_brackets(&spell.name)), |it| it.ability.name.clone());
        let counts = spell.readiness != Readiness::Unprepared
            || known.is_some_and(|it| it.level == 0)
            || marked == 0 && (unmarked <= MOST_UNMARKED || usual.spells.contains(&name));
        (counts && !name.is_empty()).then(|| Spell { name: shortened(&name, LONGEST_NAME), ..*spell })
    };
    listed.iter().filter_map(ready).collect()
}

/// A feat such as Magic Initiate comes with a usual spell, and the player may have chosen another.
fn leave_to_the_sheet(ability: &mut Ability, listed: &[Spell], hero: &Creature) {
    let is_a_feat = hero.recipe.iter().flat_map(|recipe| &recipe.feats).any(|feat| *feat == ability.name);
    let is_listed = |cast: &Cast| listed.iter().any(|spell| is_named(&spell.name, &cast.spell));
    if is_a_feat && !ability.casts.is_empty() && !ability.casts.iter().any(is_listed) {
        *ability = Ability {
            text: "You have the spells that your sheet lists.".to_owned(),
            fidelity: Fidelity::Approximate,
            note: "Each spell has a label of its own.".to_owned(),
            ..Ability::named(&ability.name)
        };
    }
}

fn learn(spell: &Spell, hero: &mut Creature) {
    let (name, casting) = (spell.name.clone(), &mut hero.casting);
    let is_known = casting.known().any(|(known, _)| known == name);
    let is_free_already = casting.per_day.contains_key(&name)
        || hero.abilities.iter().flat_map(|it| &it.casts).any(|cast| cast.spell == name);
    match spell.readiness {
        Readiness::PerDay(_) if is_free_already || casting.at_will.contains(&name) => {}
        Readiness::PerDay(uses) if !is_known => _ = casting.per_day.insert(name, uses),
        Readiness::PerDay(uses) => hero.abilities.extend(free_casting(name, uses, hero.rules)),
        Readiness::AtWill if !is_known => casting.at_will.push(name),
        _ if !is_known => casting.spells.push(name),
        _ => {}
    }
}

/// For a spell that it also casts with slots.
fn free_casting(spell: String, uses: u8, edition: Edition) -> Option<Ability> {
    let known = &names::spell(&spell, edition).filter(|it| it.ability.is_played())?.ability;
    Some(Ability {
        name: format!("{spell} (Without a Slot)"),
        fidelity: known.fidelity,
        note: known.note.clone(),
        cost: vec![Cost::PerDay(i32::from(uses).into())],
        casts: vec![Cast { spell, ..Cast::default() }],
        ..Ability::default()
    })
}
