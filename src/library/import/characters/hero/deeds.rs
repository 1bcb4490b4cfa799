//! Plays a feature that Augury does not know from the file's own uses and dice, where that is safe.

use crate::core::model::{Ability, Attack, Cast, Cost, Damage, Edition, Effect, Fidelity, Save, Target, Who};
use crate::library::import::characters::character::{Deed, Feature, Outcome};
use crate::library::import::characters::names;
use crate::library::import::pattern::{Groups, pattern};

/// `listed` is the feature as words only.
pub fn played(feature: &Feature, listed: &Ability, edition: Edition) -> Option<Ability> {
    let mechanics = feature.deeds.iter().find_map(|deed| done(deed, feature)).or_else(|| cast(feature, edition))?;
    Some(Ability {
        name: listed.name.clone(),
        text: listed.text.clone(),
        fidelity: Fidelity::Approximate,
        note: "Augury does not know it, and plays only the uses, dice and spells that the file gives it.".to_owned(),
        ..mechanics
    })
}

/// Without a limit to its uses it may hang on something that the file does not tell, unless it is a plain attack.
fn done(deed: &Deed, feature: &Feature) -> Option<Ability> {
    let is_conditional = pattern!(r"(?i)\b(?:while|spend|expend|transform|until)").is_match(&feature.text);
    let is_plain = matches!(deed.outcome, Outcome::Attack { .. }) && deed.time == Cost::Action && !is_conditional;
    if feature.uses.is_none() && !is_plain {
        return None;
    }
    let damage = |kind| vec![Effect::Damage(Damage::new(deed.amount.clone(), kind))];
    let foe = Target { area: deed.area, ..Target::enemy(deed.range) };
    let friend = |of_others| Target { who: if of_others { Who::Ally } else { Who::Me }, ..Target::default() };
    let (target, effect) = match deed.outcome {
        Outcome::Attack { to_hit, kind } => {
            (Target::enemy(deed.range), Effect::Attack(Attack::new(to_hit.into(), damage(kind))))
        }
        Outcome::Save { of, dc, half, kind } => {
            (foe, Effect::Save(Save { half, ..Save::new(of, dc.into(), damage(kind)) }))
        }
        Outcome::Healing { of_others } => (friend(of_others), Effect::Heal(deed.amount.clone())),
        Outcome::TemporaryHp { of_others } => (friend(of_others), Effect::TempHp(deed.amount.clone())),
    };
    let cost = std::iter::once(deed.time.clone()).chain(feature.uses.clone()).collect();
    Some(Ability { cost, target, effects: vec![effect], ..Ability::default() })
}

/// A scroll, or an item that casts spells so many times.
fn cast(feature: &Feature, edition: Edition) -> Option<Ability> {
    let (casts, uses) = match scroll_spell(feature) {
        Some(spell) => (vec![Cast { spell: spell.to_owned(), ..Cast::default() }], Cost::PerDay(1.into())),
        None => (feature.casts.clone(), feature.uses.clone()?),
    };
    let known = |cast: Cast| {
        let spell = names::spell(&cast.spell, edition).filter(|spell| spell.ability.is_played())?;
        Some(Cast { spell: spell.ability.name.clone(), ..cast })
    };
    let casts = Vec::from_iter(casts.into_iter().filter_map(known));
    (!casts.is_empty()).then(|| Ability { cost: vec![uses], casts, ..Ability::default() })
}

/// The spell in "Spell Scroll: Jump" or "Scroll of Jump".
pub fn scroll_spell(feature: &Feature) -> Option<&str> {
    let found = pattern!(r"(?i)^(?:spell )?scroll(?: of |\W+)([^()]+)").captures(&feature.name)?;
    feature.origin.is_an_item().then(|| found.text(1).trim())
}
