//! The subclasses and options of the classes that cast spells.

mod artificers;
mod bards;
mod clerics;
mod druids;
mod sorcerers;
mod warlocks;
mod wizards;

use crate::core::model::{Condition, CreatureType, DamageMode, DamageType, Line, Score, Scores};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;

/// A built hero with a caster's round figures and only these spells. Its mental modifiers are +4, and the others 0.
fn adept_with(class: &str, subclass: &str, options: &[&str], spells: &[&str]) -> Actor {
    let built = hero(class, |recipe| {
        recipe.classes[0].subclass = Some(subclass.into());
        recipe.options = options.iter().map(|&name| name.into()).collect();
    });
    let plain = built.edit(|it| {
        (it.ac, it.hp, it.proficiency, it.line) = (15, 200, 3, Line::Front);
        (it.scores, it.saves, it.casting) = (Scores([10, 10, 10, 18, 18, 18]), Default::default(), Default::default());
        (it.casting.dc, it.casting.modifier, it.casting.slots) = (15, 4, [2; 9]);
        it.casting.spells = spells.iter().map(|&name| name.into()).collect();
    });
    plain.weapon("Sword", None, &[("1d8+3", "slashing")])
}

fn adept(class: &str, subclass: &str, spells: &[&str]) -> Actor {
    adept_with(class, subclass, &[], spells)
}

/// What a hit with the Sword, which is 7.5, comes to with a trigger.
fn sword_with(class: &str, subclass: &str, trigger: &'static str) -> f32 {
    duel(adept(class, subclass, &[]), soldier()).always(trigger).act(HERO, "Sword", FOE, [10]).took(FOE)
}

#[test]
fn every_subclass_of_a_caster_can_fight_at_every_tier_in_both_editions() {
    use crate::core::model::{Edition, EntryKind};
    let catalog = crate::library::bundled_content().on_offer(Edition::Of2014);
    for class in ["Artificer", "Bard", "Cleric", "Druid", "Sorcerer", "Warlock", "Wizard"] {
        let subclasses = Vec::from_iter(catalog.perks(EntryKind::Subclass).filter(|it| it.is_for(class)));
        assert!(subclasses.len() >= 4, "{class}");
        for subclass in subclasses {
            for level in ["3", "10", "20", "3 (2024)", "20 (2024)"] {
                let built =
                    hero(&format!("{class} {level}"), |it| it.classes[0].subclass = Some(subclass.name.clone()));
                let fight = Arena::new(DamageMode::Average, [built], [soldier()]);
                assert!(fight.hp(HERO) > 0.0, "{} {level}", subclass.name);
            }
        }
    }
}
