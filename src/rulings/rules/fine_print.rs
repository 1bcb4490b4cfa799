//! Corners of the rules that are easy to get wrong.

use crate::core::model::Condition::*;
use crate::core::model::DamageType::*;
use crate::core::model::*;
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;
use serde_json::json;

#[test]
fn the_lair_acts_even_when_everyone_beats_twenty() {
    let owner = soldier().can(json!({"name": "Tremor", "cost": ["lair"], "do": [{"temp_hp": 5}]}));
    let mut fight = Arena::new(DamageMode::Average, [soldier()], [owner.score(Score::Dex, 12)]).begin_with([20, 20]);
    fight.pass(FOE);
    assert!(fight.pass(HERO).could_act(FOE));
}

#[test]
fn bless_helps_a_death_save() {
    let mut fight = battle([caster(&["Bless"]), soldier()], [soldier().zaps(200, Fire)]);
    fight.act(HERO, "Bless", ALLY, []);
    fight.act(FOE, "Zap", ALLY, []);
    assert_eq!(fight.turn(ALLY).rolls([d(4, [2]), d(20, [8])]).of(ALLY).death_saves.successes, 1);
}

#[test]
fn hold_person_at_its_own_level_can_be_twinned() {
    let mut fight = battle([caster(&["Hold Person"]).with("Twinned Spell")], [soldier(), soldier()]);
    fight.turn(HERO).uses("Hold Person", FOE).slot(2).variant("Twinned Spell").d20([2, 2]);
}

#[test]
fn a_spiritual_weapon_cannot_be_twinned() {
    let mut fight = battle([caster(&["Spiritual Weapon"]).with("Twinned Spell")], [soldier(), soldier()]);
    fight.turn(HERO).cannot("Spiritual Weapon", FOE).variant("Twinned Spell").play();
}

#[test]
fn a_twinned_hex_curses_both_targets() {
    let mut fight = battle([caster(&["Hex"]).with("Twinned Spell")], [soldier(), soldier()]);
    assert_eq!(fight.turn(HERO).uses("Hex", FOE).variant("Twinned Spell").uses("Bow", FOE).d20([10]).took(FOE), 10.0);
}

#[test]
fn two_auras_of_protection_do_not_stack() {
    let paladin = soldier().with("Aura of Protection").score(Score::Cha, 16);
    assert_eq!(battle(vec![paladin; 2], [soldier().traps(Score::Wis)]).act(FOE, "Trap", HERO, [11]).took(HERO), 20.0);
}

#[test]
fn entangle_is_escaped_by_strength_alone() {
    let mut fight = duel(caster(&["Entangle"]), soldier().score(Score::Dex, 20));
    fight.act(HERO, "Entangle", FOE, [2]);
    assert!(fight.turn(FOE).struggles().d20([14]).of(FOE).has(Restrained));
}

#[test]
fn lay_on_hands_does_not_mend_the_undead() {
    let mut fight = battle([soldier().with("Lay on Hands"), soldier().kind(CreatureType::Undead)], [soldier()]);
    fight.turn(HERO).cannot("Lay on Hands", ALLY).play();
}

#[test]
fn armor_of_agathys_ends_when_other_temporary_hit_points_replace_it() {
    let mut fight = duel(caster(&["Armor of Agathys", "False Life"]), soldier());
    fight.act(HERO, "Armor of Agathys", HERO, []);
    fight.turn(HERO).uses("False Life", HERO).slot(5).play();
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(FOE), 0.0);
}

#[test]
fn frightful_presence_outlasts_a_stunned_dragon() {
    let mut fight = battle([soldier(), soldier().curses(Stunned)], [bundled("Adult Red Dragon")]);
    fight.act(FOE, "Frightful Presence", HERO, [2, 19]);
    assert!(fight.act(ALLY, "Curse", FOE, [2]).of(HERO).has(Frightened));
}

#[test]
fn dodging_is_no_help_against_an_unseen_attacker() {
    let mut fight = duel(soldier().curses(Invisible), soldier());
    fight.act(HERO, "Curse", FOE, []);
    fight.turn(HERO).dodges().play();
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_blind_foe_does_not_hamper_a_shot() {
    let mut fight = duel(soldier().curses(Blinded), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    fight.act(HERO, "Curse", FOE, []);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_point_blank_shot_at_the_paralyzed_is_critical() {
    let mut fight = duel(soldier().curses(Paralyzed), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    fight.act(HERO, "Curse", FOE, []);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 10]).blow(), AttackResult::Critical);
}

#[test]
fn a_mark_moves_only_on_a_later_turn() {
    let mut fight = battle([caster(&["Hunter's Mark"]).zaps(200, Fire)], [soldier(), soldier()]);
    fight.act(HERO, "Hunter's Mark", FOE, []);
    fight.turn(HERO).uses("Zap", FOE).cannot("Move Hunter's Mark", OTHER_FOE).play();
}

#[test]
fn a_standing_wall_of_fire_allows_no_save() {
    let mut fight = duel(caster(&["Wall of Fire"]), soldier());
    fight.act(HERO, "Wall of Fire", FOE, [2]);
    assert_eq!(fight.pass(HERO).took(FOE), 22.5);
}

#[test]
fn hold_person_needs_a_target_that_is_seen() {
    let mut fight = duel(caster(&["Hold Person"]), soldier().curses(Blinded));
    fight.act(FOE, "Curse", HERO, []);
    fight.turn(HERO).cannot("Hold Person", FOE).play();
}

#[test]
fn the_haft_does_not_follow_a_bow_shot() {
    let mut fight = duel(soldier().with("Polearm Master"), soldier());
    fight.turn(HERO).uses("Bow", FOE).cannot("Polearm Master", FOE).d20([2]);
}

#[test]
fn a_sleeping_paladin_has_no_aura() {
    let paladin = soldier().with("Aura of Protection").score(Score::Cha, 16);
    let mut fight = battle([paladin, soldier()], [soldier().traps(Score::Wis).curses(Unconscious)]);
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(FOE, "Trap", ALLY, [14]).took(ALLY), 20.0);
}
