//! Barbarians, fighters, monks, paladins, rangers and rogues. All are stock humans, without a fighting style.

mod barbarians;
mod fighters;
mod monks;
mod paladins;
mod rangers;
mod rogues;

use crate::core::model::{Edition, EntryKind, Perk, Pick, Recipe};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::library::bundled_content;
use crate::rulings::arena::*;

const CLASSES: [&str; 6] = ["Barbarian", "Fighter", "Monk", "Paladin", "Ranger", "Rogue"];

fn of(class: &str, subclass: &str) -> Actor {
    choosing(class, subclass, &[])
}

fn choosing(class: &str, subclass: &str, options: &[&str]) -> Actor {
    hero(class, |recipe: &mut Recipe| {
        recipe.classes[0].subclass = Some(subclass.into());
        recipe.styles = vec![Pick::Nothing];
        recipe.options = options.iter().map(|&name| name.into()).collect();
    })
}

#[test]
fn every_subclass_and_option_can_fight_by_either_edition() {
    let catalog = bundled_content().on_offer(Edition::Of2014);
    for class in CLASSES {
        let is_its_own = |perk: &&Perk| perk.class.as_deref() == Some(class);
        let options = Vec::from_iter(catalog.perks(EntryKind::Option).filter(is_its_own).map(|it| it.name.as_str()));
        for subclass in catalog.perks(EntryKind::Subclass).filter(is_its_own) {
            for (level, edition) in [(3, 2014), (3, 2024), (20, 2014), (20, 2024)] {
                let options = if level == 20 { options.as_slice() } else { &[] };
                let hero = choosing(&format!("{class} {level} ({edition})"), &subclass.name, options);
                let fight = Arena::staged(|_| {}, [hero], [soldier()]);
                assert!(!fight.view().profile(fight.seat(HERO)).weapons.is_empty(), "{}", subclass.name);
            }
        }
    }
}
