//! Stock heroes play as players do.

use super::*;
use crate::core::model::DamageType::Fire;

#[test]
fn a_paladin_smites_a_weak_foe_only_on_a_critical_hit() {
    let smites = |(level, d20)| {
        let mut fight = duel(bundled("Paladin 4"), soldier().level(level));
        fight.act(HERO, "Longsword", FOE, [d20]).used("Divine Smite")
    };
    assert_eq!([(1, 19), (1, 20), (3, 19)].map(smites), [false, true, true]);
}

#[test]
fn a_rogue_shoots_the_foe_that_its_ally_has_engaged() {
    let rogue = bundled("Rogue 5").edit(|it| it.strategy = 10);
    let mut fight = Arena::staged(|it| it.room.bare = true, [soldier(), rogue], [soldier(), soldier()]).begin();
    fight.act(HERO, "Sword", OTHER_FOE, [2]);
    assert!(fight.turn(ALLY).follows_its_habit().d20([15]).used("Sneak Attack"));
}

#[test]
fn a_cleric_raises_the_fallen_with_healing_word() {
    let mut fight = battle([bundled("Cleric 1"), soldier()], [soldier().zaps(30, Fire)]).wounded(ALLY, 5.0);
    fight.act(FOE, "Zap", ALLY, []);
    let after = fight.turn(HERO).follows_its_habit().play();
    assert!(after.used("Healing Word") && after.hp(ALLY) > 0.0);
}

#[test]
fn a_wizard_begins_in_mage_armor_and_meets_a_hit_with_shield() {
    let mut fight = duel(bundled("Wizard 1"), soldier());
    assert_eq!((fight.of(HERO).standing.ac, fight.slots(HERO, 1)), (15, 1));
    assert!(fight.act(FOE, "Bow", HERO, [12]).used("Shield"));
}

#[test]
fn a_fighter_surges_in_its_first_turn() {
    let mut fight = duel(bundled("Fighter 2"), soldier());
    assert!(fight.turn(HERO).uses("Greatsword", FOE).follows_its_habit().d20([2]).used("Action Surge"));
}

#[test]
fn a_turned_foe_is_attacked_once_it_is_the_last() {
    let ghoul = soldier().kind(crate::core::model::CreatureType::Undead);
    let mut fight = battle([caster(&[]).with("Turn the Unholy"), bundled("Fighter 3")], [ghoul]);
    fight.act(HERO, "Turn the Unholy", FOE, [2]);
    assert!(fight.turn(ALLY).follows_its_habit().d20([15]).took(FOE) > 0.0);
}

#[test]
fn slowing_is_worth_nothing_against_a_foe_that_has_arrived() {
    let wizard = caster(&["Ray of Frost", "Fire Bolt"])
        .line(crate::core::model::Line::Back)
        .edit(|it| (it.strategy, it.abilities) = (10, Vec::new()));
    let mut fight =
        battle([soldier(), wizard], [soldier().attacks_twice().weapon("Maul", None, &[("40", "bludgeoning")])]);
    fight.act(HERO, "Sword", FOE, [2]);
    assert!(fight.turn(ALLY).follows_its_habit().d20([2]).used("Fire Bolt"));
}
