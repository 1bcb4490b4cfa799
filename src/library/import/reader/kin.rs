//! Keeps the mechanics of a creature that Augury knows already, so that importing it never makes it worse.

use std::collections::BTreeSet;

use serde_json::Value;

use super::words::{Class, split};
use crate::core::model::{Ability, Cost, Creature, FeatureUse, Fidelity, Tactic, is_named};
use crate::library::{bundled_content, catalog_of};

/// The bundled creature that has the same name, armour class, hit points and challenge rating.
pub fn twin(creature: &Creature) -> Option<&'static Creature> {
    let editions = [creature.rules, creature.rules.other()];
    let namesakes =
        editions.into_iter().filter_map(|edition| bundled_content().on_offer(edition).creature(&creature.name));
    namesakes.map(|it| &**it).find(|it| (it.ac, it.hp, it.level) == (creature.ac, creature.hp, creature.level))
}

/// `creature`, with `kin`'s mechanics for each ability that was not read exactly and that has the same figures.
pub fn improved(creature: &Creature, kin: &Creature) -> Creature {
    let mut improved =
        Creature { line: kin.line, strategy: kin.strategy, habits: kin.habits.clone(), ..creature.clone() };
    improved.magical_attacks |= kin.magical_attacks;
    improved.abilities.retain_mut(|ability| {
        let name = bare(&ability.name);
        let namesakes = || kin.abilities.iter().filter(|known| is_named(bare(&known.name), name));
        let known = namesakes().find(|known| known.section() == ability.section());
        let known = known.or_else(|| namesakes().next().filter(|_| namesakes().count() == 1));
        // A bundled ability that is played as written may still know better when to be used.
        let has_advice = |known: &&Ability| known.when.is_some() || known.worth.is_some();
        let falls_short = ability.fidelity != Fidelity::Exact;
        match known
            .filter(|known| (falls_short && is_better(known, ability) || has_advice(known)) && agrees(known, ability))
        {
            Some(known) => {
                *ability = Ability { name: ability.name.clone(), text: text_of(ability, known), ..known.clone() }
            }
            None => {
                let feature = kin.features.iter().find(|used| is_named(&used.name, name));
                let is_taken =
                    |used: &&_| ability.text.is_empty() || !ability.is_played() || kin_advises(used, ability, kin);
                if let Some(used) = feature.filter(is_taken) {
                    improved.features.push(used.clone());
                    return false;
                }
            }
        }
        true
    });
    if improved.casting.known().next().is_none()
        && creature.abilities.iter().all(|it| !it.name.contains("pellcasting") || it.is_played())
    {
        improved.casting = kin.casting.clone();
    }
    let is_known = |spell: &&String| improved.casting.known().any(|(known, _)| is_named(known, spell));
    improved.casting.precast = kin.casting.precast.iter().filter(is_known).cloned().collect();
    improved
}

/// Whether the bundled creature has a tactic of its own for a feature that it has as often.
fn kin_advises(used: &FeatureUse, ability: &Ability, kin: &Creature) -> bool {
    let numbers = catalog_of(kin).feature(&used.name).into_iter().flat_map(|feature| &feature.numbers);
    let stated = |name: &String, default| used.with.get(name).unwrap_or(default).clone();
    let mut uses = numbers.map(|(name, number)| Cost::PerDay(stated(name, &number.default)));
    used.tactic != Tactic::Usual && uses.all(|uses| ability.cost.contains(&uses))
}

fn text_of(ability: &Ability, known: &Ability) -> String {
    if ability.text.is_empty() { known.text.clone() } else { ability.text.clone() }
}

fn bare(name: &str) -> &str {
    name.split('(').next().unwrap_or_default().trim()
}

fn is_better(known: &Ability, read: &Ability) -> bool {
    known.is_played() || !read.is_played() && known.fidelity == Fidelity::NoCombatEffect
}

/// Whether someone has left the ability's dice, bonus, DCs and limits as the book has them.
fn agrees(known: &Ability, read: &Ability) -> bool {
    if read.text.is_empty() || read.text == known.text {
        return true;
    }
    let is_limit =
        |cost: &&Cost| matches!(cost, Cost::Recharge(_) | Cost::PerDay(_) | Cost::PerRest(_) | Cost::Legendary(_));
    let printed =
        split(&read.text).into_iter().filter(|it| matches!(it.class, Class::Number | Class::Signed | Class::Dice));
    let printed = BTreeSet::from_iter(printed.map(|token| token.word.trim_start_matches('+').to_owned()));
    let (own, theirs) = (figures(read), figures(known));
    read.cost.iter().filter(is_limit).all(|limit| known.cost.contains(limit))
        && theirs
            .iter()
            .all(|(kind, figure)| *kind != "amount" && own.iter().all(|it| it.0 != *kind) || printed.contains(figure))
        && own.iter().filter(|(kind, _)| *kind == "bonus").all(|figure| theirs.contains(figure))
}

/// Each bonus to hit, DC and roll of damage in an ability's main effects, with the name of its field.
fn figures(ability: &Ability) -> BTreeSet<(&'static str, String)> {
    fn gather(json: &Value, found: &mut BTreeSet<(&'static str, String)>) {
        for (parent, field) in [("attack", "bonus"), ("save", "dc"), ("damage", "amount")] {
            match &json[parent][field] {
                Value::Number(number) if field != "amount" => _ = found.insert((field, number.to_string())),
                Value::String(dice) if field == "amount" => _ = found.insert((field, dice.replace(' ', ""))),
                _ => {}
            }
        }
        let children =
            json.as_array().into_iter().flatten().chain(json.as_object().into_iter().flat_map(|it| it.values()));
        children.for_each(|child| gather(child, found));
    }
    let mut found = BTreeSet::new();
    gather(&serde_json::to_value(&ability.effects).unwrap_or_default(), &mut found);
    found
}
