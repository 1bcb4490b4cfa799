//! Clerics, druids and paladins.

use super::*;
use crate::core::model::Condition::{Charmed, Frightened, Stunned, Unconscious};
use crate::core::model::CreatureType::{Beast, Fiend, Humanoid};
use crate::core::model::DamageType::Radiant;
use crate::core::rules::d20::{AttackResult, Edge};

fn tending(healer: Actor) -> Arena {
    battle([healer, soldier()], [soldier()]).wounded(ALLY, 10.0)
}

#[test]
fn disciple_of_life_adds_two_and_the_slots_level() {
    let mut fight = tending(caster(&["Cure Wounds"]).with("Disciple of Life"));
    assert_eq!(fight.turn(HERO).uses("Cure Wounds", ALLY).slot(2).play().hp(ALLY), 10.0 + 13.0 + 4.0);
}

#[test]
fn blessed_healer_heals_the_healer_too() {
    let mut fight = tending(caster(&["Cure Wounds", "Fire Bolt"]).with("Blessed Healer")).wounded(HERO, 50.0);
    assert_eq!(fight.act(HERO, "Cure Wounds", ALLY, []).hp(HERO), 53.0);
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [2]).hp(HERO), 53.0);
}

#[test]
fn preserve_life_is_shared_among_the_badly_hurt_and_spends_the_channel() {
    let cleric = soldier().level(6).with("Preserve Life").with("Turn Undead").number("channel_divinity", "2");
    let mut fight = tending(cleric).wounded(HERO, 40.0);
    let after = fight.turn(HERO).uses("Preserve Life", ALLY).then("Preserve Life", HERO).play();
    assert_eq!((after.hp(HERO), after.hp(ALLY), after.pool(HERO, "Channel Divinity")), (55.0, 25.0, 1));
    fight.turn(HERO).cannot("Preserve Life", HERO).play();
}

#[test]
fn divine_strike_comes_once_a_turn_and_doubles_at_fourteen() {
    let dealt = |level| {
        let mut fight = duel(soldier().level(level).attacks_twice().with("Divine Strike"), soldier());
        fight.act(HERO, "Twice", HERO, [10, 10]).took(FOE)
    };
    assert_eq!([13, 14].map(dealt), [19.5, 24.0]);
}

#[test]
fn natures_sanctuary_turns_a_beast_that_fails_its_save() {
    let took = |kind, d20s: &[u32]| {
        let mut fight = duel(caster(&[]).with("Nature's Sanctuary"), soldier().kind(kind));
        fight.turn(FOE).uses("Sword", HERO).d20(d20s.to_vec()).took(HERO)
    };
    assert_eq!([took(Beast, &[14]), took(Beast, &[15, 10]), took(Humanoid, &[10])], [0.0, 7.5, 7.5]);
}

#[test]
fn sacred_weapon_adds_charisma_to_hit() {
    let mut fight = duel(soldier().with("Sacred Weapon").score(Score::Cha, 16), soldier());
    assert_eq!(fight.act(HERO, "Sacred Weapon", HERO, []).pool(HERO, "Channel Divinity"), 0);
    assert_eq!([6, 7].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
}

#[test]
fn sacred_weapon_and_magic_weapon_wound_what_only_magic_can() {
    let paladin = || caster(&["Magic Weapon"]).with("Sacred Weapon");
    for (blessing, damage) in [("Sacred Weapon", 7.5), ("Magic Weapon", 8.5)] {
        let mut fight = duel(paladin(), bundled("Werewolf"));
        assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(FOE), 0.0);
        fight.act(HERO, blessing, HERO, []);
        assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(FOE), damage);
    }
}

#[test]
fn sacred_weapon_lasts_a_minute() {
    let mut fight = duel(soldier().with("Sacred Weapon"), soldier());
    fight.act(HERO, "Sacred Weapon", HERO, []);
    assert!(fight.pass_rounds(HERO, 9).holds(HERO, "Sacred Weapon"));
    assert!(!fight.pass(HERO).holds(HERO, "Sacred Weapon"));
}

#[test]
fn sacred_weapon_and_rage_end_in_sleep_but_not_in_a_stun() {
    for feature in ["Sacred Weapon", "Rage"] {
        for (condition, lasts) in [(Stunned, true), (Unconscious, false)] {
            let mut fight = duel(soldier().with(feature), soldier().curses(condition));
            assert!(fight.act(HERO, feature, HERO, []).holds(HERO, feature));
            assert_eq!(fight.act(FOE, "Curse", HERO, []).holds(HERO, feature), lasts, "{feature}");
        }
    }
}

#[test]
fn a_druid_who_falls_asleep_returns_to_its_own_shape() {
    let mut fight = duel(soldier().with("Wild Shape"), soldier().curses(Unconscious));
    assert!(fight.act(HERO, "Wild Shape", HERO, []).of(HERO).true_form.is_some());
    assert!(fight.act(FOE, "Curse", HERO, []).of(HERO).true_form.is_none());
}

#[test]
fn turn_resistance_and_turning_defiance_answer_every_kind_of_turning() {
    for feature in ["Turn Undead", "Turn the Unholy"] {
        for undead in ["Lich", "Ghast"] {
            let mut fight = duel(caster(&[]).with(feature), bundled(undead));
            assert!(!fight.act(HERO, feature, FOE, [2, 19]).holds(FOE, "Turned"), "{feature} on {undead}");
        }
    }
}

#[test]
fn turn_the_unholy_idles_a_fiend_until_it_is_hurt() {
    let mut fight = duel(caster(&[]).with("Turn the Unholy"), soldier().kind(Fiend));
    assert!(fight.act(HERO, "Turn the Unholy", FOE, [14]).holds(FOE, "Turned"));
    assert!(!fight.act(HERO, "Bow", FOE, [10]).holds(FOE, "Turned"));
    duel(caster(&[]).with("Turn the Unholy"), soldier()).turn(HERO).cannot("Turn the Unholy", FOE).play();
}

#[test]
fn the_auras_keep_off_charm_and_fear() {
    let is_cursed = |aura, condition| {
        duel(soldier().with(aura), soldier().curses(condition)).act(FOE, "Curse", HERO, []).of(HERO).has(condition)
    };
    assert!(!is_cursed("Aura of Devotion", Charmed) && is_cursed("Aura of Devotion", Frightened));
    assert!(!is_cursed("Aura of Courage", Frightened) && is_cursed("Aura of Courage", Charmed));
}

#[test]
fn improved_divine_smite_adds_to_every_melee_hit() {
    let fight = || duel(soldier().attacks_twice().with("Improved Divine Smite"), soldier());
    assert_eq!(fight().act(HERO, "Twice", HERO, [10, 10]).took(FOE), 24.0);
    assert!(!fight().act(HERO, "Bow", FOE, [10]).dealt(Radiant));
}

#[test]
fn cleansing_touch_ends_an_enemys_spell() {
    let mut fight = battle([soldier().with("Cleansing Touch"), soldier()], [caster(&["Hold Person"])]);
    assert!(fight.act(FOE, "Hold Person", ALLY, [2]).holds(ALLY, "paralyzed"));
    assert!(!fight.act(HERO, "Cleansing Touch", ALLY, []).holds(ALLY, "paralyzed"));
}

#[test]
fn purity_of_spirit_hampers_a_fiend_and_not_a_soldier() {
    let fight = |kind| duel(soldier().with("Purity of Spirit"), soldier().kind(kind));
    assert_eq!(fight(Fiend).act(FOE, "Sword", HERO, [15, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight(Humanoid).act(FOE, "Sword", HERO, [15]).edge(), Edge::Even);
}

#[test]
fn holy_nimbus_burns_an_enemy_that_starts_its_turn_beside_it() {
    let mut fight = duel(soldier().with("Holy Nimbus"), soldier());
    fight.act(HERO, "Holy Nimbus", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).took(FOE), 0.0);
    assert_eq!(fight.pass(FOE).took(FOE), 10.0);
}
