//! At level 3, a longsword hits a soldier on a 10, for 7.5, and the DC is 13.

use super::*;
use crate::core::model::Condition::{Frightened, Restrained};
use crate::core::model::CreatureType;
use crate::core::model::DamageType::Fire;

fn sworn(class: &str, oath: &str, foe: Actor) -> Arena {
    battle([of(class, oath), soldier()], [foe]).never("Divine Smite")
}

#[test]
fn a_vow_of_enmity_gives_advantage_to_the_paladin_alone() {
    let mut fight = sworn("Paladin 3", "Vengeance", soldier());
    assert_eq!(fight.turn(HERO).uses("Vow of Enmity", FOE).uses("Longsword", FOE).d20([2, 2]).edge(), Edge::Advantage);
    assert_eq!(fight.act(ALLY, "Sword", FOE, [2]).edge(), Edge::Even);
    fight.turn(HERO).cannot("Abjure Enemy", FOE).play();
}

#[test]
fn the_ancients_bind_with_vines_and_halve_only_spells() {
    assert!(sworn("Paladin 3", "Ancients", soldier()).act(HERO, "Nature's Wrath", FOE, [12]).of(FOE).has(Restrained));
    let mut fight = sworn("Paladin 7", "Ancients", caster(&["Fire Bolt"]).zaps(20, Fire));
    assert_eq!(fight.act(FOE, "Fire Bolt", ALLY, [10]).took(ALLY), 5.5);
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).took(ALLY), 20.0);
}

#[test]
fn an_aura_of_conquest_wounds_the_frightened() {
    let mut fight = sworn("Paladin 7", "Conquest", soldier());
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).took(FOE), 0.0);
    assert!(fight.act(HERO, "Conquering Presence", FOE, [2]).of(FOE).has(Frightened));
    assert_eq!(fight.turn(FOE).d20([2]).took(FOE), 3.0);
}

#[test]
fn the_crown_heals_the_bloodied_and_takes_blows_for_others() {
    let mut fight = sworn("Paladin 7", "Crown", soldier().zaps(20, Fire)).always("Divine Allegiance");
    fight.turn(HERO).cannot("Turn the Tide", ALLY).play();
    let after = fight.act(FOE, "Zap", ALLY, []);
    assert_eq!((after.took(HERO), after.took(ALLY)), (20.0, 0.0));
    assert_eq!(fight.wounded(ALLY, 100.0).act(HERO, "Turn the Tide", ALLY, []).hp(ALLY), 106.5);
}

#[test]
fn an_oathbreaker_controls_only_weaker_undead() {
    let undead = |level| soldier().kind(CreatureType::Undead).level(level);
    let mut fight = battle([of("Paladin 3", "OathBreaker")], [undead(2), undead(3)]);
    let after = fight.turn(HERO).cannot("Control Undead", OTHER_FOE).uses("Control Undead", FOE).d20([2]);
    assert_eq!(after.of(FOE).side, after.of(HERO).side);
}

#[test]
fn redemption_returns_a_blow_that_fell_on_another() {
    let mut fight = sworn("Paladin 3", "Redemption", soldier().weapon("Maul", None, &[("20", "bludgeoning")]));
    assert_eq!(fight.act(FOE, "Maul", ALLY, [10, 2]).took(FOE), 20.0);
}

#[test]
fn an_inspiring_smite_follows_a_blow() {
    let mut fight = sworn("Paladin 3", "Glory", soldier());
    let turn = fight.turn(HERO).cannot("Inspiring Smite", ALLY).uses("Longsword", FOE).uses("Inspiring Smite", ALLY);
    assert_eq!(turn.d20([10]).of(ALLY).temp_hp, 12.0);
}

#[test]
fn the_watchers_turn_elementals_and_not_undead() {
    let foes = [CreatureType::Elemental, CreatureType::Undead].map(|kind| soldier().kind(kind));
    let mut fight = battle([of("Paladin 3", "Watchers")], foes);
    let after = fight.act(HERO, "Abjure the Extraplanar", FOE, [2]);
    assert_eq!([FOE, OTHER_FOE].map(|foe| after.holds(foe, "Turned")), [true, false]);
}
