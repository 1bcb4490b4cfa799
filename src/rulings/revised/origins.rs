//! Species and feats.

use super::*;
use crate::core::model::DamageType::{Cold, Force};
use crate::core::model::Score;
use crate::core::rules::d20::AttackResult;

fn fighter_of(species: &str, options: &[&str]) -> Actor {
    revised_with("Fighter 2", |recipe| {
        recipe.ancestry = Some(species.into());
        recipe.feats.push("Alert".into());
        recipe.options = options.iter().map(|&name| name.into()).collect();
    })
}

#[test]
fn a_human_has_heroic_inspiration_for_one_roll() {
    let mut fight = against(fighter_of("Human", &[]), [soldier().traps(Score::Cha)]).always("Heroic Inspiration");
    assert_eq!(fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
    assert_eq!(fight.act(HERO, "Greatsword", FOE, [2]).blow(), AttackResult::Miss);
}

#[test]
fn a_dragonborn_breathes_the_element_of_its_ancestry() {
    let mut fight = facing(fighter_of("Dragonborn", &["White Dragonborn"]));
    let after = fight.act(HERO, "Breath Weapon", FOE, [2]);
    assert_eq!((after.took(FOE), after.dealt(Cold), after.save()), (5.5, true, (Score::Dex, 12)));
}

#[test]
fn a_stone_goliath_shrugs_off_damage() {
    let mut fight = against(fighter_of("Goliath", &[]), [soldier().zaps(10, Force)]).always("Stone's Endurance");
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 10.0 - 6.5 - 2.0);
}

#[test]
fn alert_adds_proficiency_to_initiative() {
    let fight = facing(fighter_of("Dwarf", &[]));
    assert_eq!(fight.view().profile(fight.seat(HERO)).initiative, 1 + 2);
}

#[test]
fn a_soldiers_savage_attacker_adds_to_one_hit_a_turn() {
    let mut fight = facing(revised_with("Fighter 5", |recipe| recipe.feats.clear()));
    assert_eq!(fight.act(HERO, "Extra Attack", HERO, [10, 10]).took(FOE), 2.0 * 11.0 + 1.0);
}

#[test]
fn the_boon_of_combat_prowess_turns_one_miss_a_round() {
    let mut fight = facing(revised("Fighter 19")).never("Heroic Inspiration");
    let (turned, missed, studied) = ([2], [2], [1, 1]);
    let after = fight.turn(HERO).uses("Extra Attack", HERO).d20([&turned[..], &missed, &studied].concat());
    assert_eq!(after.took(FOE), 12.0 + 2.0 * 5.0);
}
