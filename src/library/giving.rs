//! Gives a creature a spell, a feat or any other entry.
//!
//! A built hero's recipe names it. A creature that is entered as figures has no recipe, so what a perk gives is
//! written into its figures.

use std::mem::take;

use super::builder::LEVELS;
use super::{Library, catalog_of};
use crate::core::model::{
    Ability, ClassLevel, Creature, Edition, Effect, Enchantment, Entry, FeatureUse, Fidelity, Gains, Pick, Recipe,
    Score, Spell, Tag, Variables, Word, is_default, is_named,
};
use crate::dice::{Amount, Formula};
use crate::error::{Error, Result};

const PARTLY_GIVEN: &str = "A creature that is entered as figures gets only its abilities, spells, defences and plain \
    bonuses, whatever it wears. Better scores do not change its attacks.";

impl Library {
    /// The creature with the entry, not yet saved.
    pub(crate) fn give(&self, entry: &Entry, creature: &Creature) -> Result<Creature> {
        let name = self.name_for(entry, creature.rules)?;
        let mut edited = creature.clone();
        match (entry, &mut edited.recipe) {
            (Entry::Spell(spell), _) => give_spell(&mut edited, spell, name),
            (Entry::Feature(_), _) => give_feature(&mut edited, FeatureUse::new(name)),
            (_, Some(recipe)) => choose(recipe, entry, name).map_err(|cause| Error::at(&creature.name, cause))?,
            (_, None) => write_in(&mut edited, entry),
        }
        Ok(self.follow_edit(creature, edited))
    }

    /// The name by which a creature finds this very entry, and not a namesake of the other edition.
    fn name_for(&self, entry: &Entry, edition: Edition) -> Result<String> {
        let (name, offer) = (entry.name(), self.content.on_offer(edition));
        let mut names = [name.to_owned()].into_iter().chain(Edition::ALL.iter().map(|it| format!("{name} ({it})")));
        names
            .find(|name| offer.entry(entry.kind(), name).is_some_and(|found| **found == *entry))
            .ok_or_else(|| Error::at(name, "its pack is switched off, or another pack has the same name first"))
    }
}

fn add_name(names: &mut Vec<String>, name: String) {
    if !names.iter().any(|known| is_named(known, &name)) {
        names.push(name);
    }
}

/// Without a slot for it, it is cast once a day.
fn give_spell(creature: &mut Creature, spell: &Spell, name: String) {
    start_casting(creature);
    let casting = &mut creature.casting;
    if casting.known().any(|(known, _)| is_named(known, &name)) {
        return;
    }
    match usize::from(spell.level).checked_sub(1) {
        Some(lowest) if casting.slots.iter().skip(lowest).all(|&slots| slots == 0) => {
            _ = casting.per_day.insert(name, 1)
        }
        _ => casting.spells.push(name),
    }
}

/// One that had no magic casts with its best mental score.
fn start_casting(creature: &mut Creature) {
    if creature.recipe.is_none() && is_default(&creature.casting) {
        let best = [Score::Int, Score::Wis, Score::Cha].into_iter().map(|score| creature.modifier(score)).max();
        creature.casting.modifier = best.unwrap_or_default();
        creature.casting.dc = 8 + creature.proficiency + creature.casting.modifier;
    }
}

fn give_feature(creature: &mut Creature, used: FeatureUse) {
    match creature.features.iter_mut().find(|known| is_named(&known.name, &used.name)) {
        Some(known) => known.with.extend(used.with),
        None => creature.features.push(used),
    }
}

fn choose(recipe: &mut Recipe, entry: &Entry, name: String) -> std::result::Result<(), String> {
    match entry {
        Entry::Class(_) if recipe.classes.iter().any(|taken| is_named(&taken.class, &name)) => {}
        Entry::Class(_) => recipe.classes.push(ClassLevel::new(name, *LEVELS.start())),
        Entry::Subclass(subclass) => {
            let taken = recipe.classes.iter_mut().find(|taken| subclass.is_for(&taken.class));
            let taken = taken.ok_or_else(|| format!("it is not of the class that {name} is for"))?;
            (taken.subclass, taken.other_subclass) = (Some(name), false);
        }
        Entry::Ancestry(_) => recipe.ancestry = Some(name),
        Entry::Background(_) => recipe.background = Some(name),
        Entry::Style(_) => _ = recipe.styles.splice(..recipe.styles.len().min(1), [Pick::Named(name)]),
        Entry::Feat(_) => add_name(&mut recipe.feats, name),
        Entry::Item(_) => add_name(&mut recipe.items, name),
        Entry::Option(_) => add_name(&mut recipe.options, name),
        Entry::Spell(_) | Entry::Feature(_) => {}
    }
    Ok(())
}

/// Leaves a trait of the entry's name, which says how much of it was written in, and keeps it from being given twice.
fn write_in(creature: &mut Creature, entry: &Entry) {
    let heading = entry.heading();
    let has_it = |creature: &Creature| {
        let features = creature.features.iter().map(|used| &used.name);
        features.chain(creature.abilities.iter().map(|it| &it.name)).any(|name| is_named(name, heading.name))
    };
    if has_it(creature) {
        return;
    }
    let mut is_whole = entry.class().is_none() && entry.perk().is_none_or(|perk| perk.magic.is_none());
    let level = creature.level.max(1.0);
    for gains in entry.gains().iter().filter(|gains| f32::from(gains.level) <= level) {
        is_whole &= add_gains(creature, gains.clone());
    }
    if let Some(perk) = entry.perk() {
        creature.ac += perk.armor.as_ref().map_or(0, |armor| armor.bonus.into());
        is_whole &= perk.weapon.as_ref().is_none_or(|weapon| enchant_first_attack(creature, weapon));
    }
    if !has_it(creature) {
        let (text, fidelity, note) = (heading.text.to_owned(), heading.fidelity, heading.note.to_owned());
        let text = if text.is_empty() { "What it gives is in these figures.".to_owned() } else { text };
        creature.abilities.push(Ability { text, fidelity, note, ..Ability::named(heading.name) });
    }
    let own = creature.abilities.iter_mut().find(|it| is_named(&it.name, heading.name));
    if let Some(own) = own.filter(|own| !is_whole && own.is_played()) {
        own.fidelity = Fidelity::Approximate;
        own.note = format!("{} {PARTLY_GIVEN}", own.note).trim().to_owned();
    }
}

/// Returns whether all of it could be added.
fn add_gains(creature: &mut Creature, mut gains: Gains) -> bool {
    let variables = Variables::of(creature, catalog_of(creature)).unwrap_or_default();
    for ability in take(&mut gains.abilities) {
        creature.abilities.retain(|earlier| earlier.name != ability.name);
        creature.abilities.push(ability);
    }
    take(&mut gains.features).into_iter().for_each(|used| give_feature(creature, used));
    add_spells(creature, &mut gains);

    creature.ac += gains.ac.take().and_then(|ac| variables.fold(&ac).ok()).map_or(0, |ac| ac.mean() as i32);
    creature.hp += u32::from(take(&mut gains.hp_per_level)) * creature.level.max(1.0) as u32;
    let speed = &mut creature.speed;
    speed.walk = speed.walk.saturating_add_signed(take(&mut gains.speed));
    for (can, feet) in [(take(&mut gains.flies), &mut speed.fly), (take(&mut gains.swims), &mut speed.swim)] {
        *feet = (*feet).max(if can { speed.walk } else { 0 });
    }
    creature.defences.resist |= take(&mut gains.resist);
    creature.defences.immune |= take(&mut gains.immune);
    creature.defences.conditions |= take(&mut gains.cannot_be);
    for (known, more) in [(&mut creature.senses, &mut gains.senses), (&mut creature.languages, &mut gains.languages)] {
        *known = Vec::from_iter([take(known), take(more)].into_iter().filter(|it| !it.is_empty())).join(", ");
    }
    let to_saves = i32::from(take(&mut gains.save_bonus));
    for &score in Score::ALL {
        if to_saves > 0 {
            creature.saves.insert(score, creature.save_bonus(score) + to_saves);
        }
        let value = &mut creature.scores.0[score.index()];
        let [more, least] = [&gains.scores, &gains.scores_at_least].map(|it| it.get(&score).copied().unwrap_or(0));
        *value = value.saturating_add(more).max(least);
    }
    is_default(&Gains { level: 0, outside_combat: Vec::new(), ..gains })
}

fn add_spells(creature: &mut Creature, gains: &mut Gains) {
    let with_slots = [take(&mut gains.spells), take(&mut gains.bonus_spells)].concat();
    if [&with_slots, &gains.at_will, &gains.once_a_day].iter().any(|spells| !spells.is_empty()) {
        start_casting(creature);
    }
    let casting = &mut creature.casting;
    with_slots.into_iter().for_each(|name| add_name(&mut casting.spells, name));
    take(&mut gains.at_will).into_iter().for_each(|name| add_name(&mut casting.at_will, name));
    take(&mut gains.precast).into_iter().for_each(|name| add_name(&mut casting.precast, name));
    casting.per_day.extend(take(&mut gains.once_a_day).into_iter().map(|name| (name, 1)));
}

/// Returns whether it has an attack, and all of the enchantment fits that.
fn enchant_first_attack(creature: &mut Creature, weapon: &Enchantment) -> bool {
    let is_attack = |ability: &&mut Ability| matches!(ability.effects.first(), Some(Effect::Attack(_)));
    let Some(Ability { effects, tags, text, .. }) = creature.abilities.iter_mut().find(is_attack) else { return false };
    let Some(Effect::Attack(attack)) = effects.first_mut() else { return false };
    let raise = |formula: &mut Formula| {
        let raised = match formula.literal() {
            Ok(amount) => Amount { constant: amount.constant + f32::from(weapon.bonus), ..amount }.to_string(),
            Err(_) => format!("{} + {}", formula.text(), weapon.bonus),
        };
        raised.parse().into_iter().for_each(|raised| *formula = raised);
    };
    raise(&mut attack.bonus);
    if let Some(Effect::Damage(damage)) = attack.hit.first_mut() {
        raise(&mut damage.amount);
        damage.kind = weapon.damage_type.or(damage.kind);
    }
    attack.hit.extend(weapon.hit.iter().cloned());
    tags.insert(Tag::Magical);
    // Written words would give the old figures.
    text.clear();
    weapon.properties.is_empty()
}
