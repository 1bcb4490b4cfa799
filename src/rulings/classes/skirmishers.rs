//! Bards, rangers and rogues.

use super::*;
use crate::core::fight::Refill;
use crate::core::model::Condition::{Invisible, Poisoned, Prone};
use crate::core::model::{CreatureType, Line, Rest, Score, Size};
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn jack_of_all_trades_rounds_half_its_proficiency_down() {
    assert_eq!(initiative_with("Jack of All Trades"), 1);
}

#[test]
fn font_of_inspiration_makes_a_short_rest_enough() {
    let refill = |bard: Actor| {
        let fight = duel(bard, soldier());
        fight.view().plan.tables.pools.iter().find(|pool| pool.name == "Bardic Inspiration").unwrap().refill
    };
    let bard = || soldier().with("Bardic Inspiration");
    assert!(refill(bard()) == Refill::After(Rest::LongRest));
    assert!(refill(bard().with("Font of Inspiration")) == Refill::After(Rest::ShortRest));
}

#[test]
fn superior_inspiration_gives_one_use_to_a_bard_with_none() {
    let bard = || soldier().score(Score::Cha, 18).with("Superior Inspiration");
    let uses = |left| starting_with(bard(), "Bardic Inspiration", left).pool(HERO, "Bardic Inspiration");
    assert_eq!([0, 2].map(uses), [1, 2]);
}

#[test]
fn colossus_slayer_needs_a_wounded_target_and_comes_once_a_turn() {
    let mut fight = duel(soldier().attacks_twice().with("Colossus Slayer"), soldier());
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5);
    assert_eq!(fight.act(HERO, "Twice", HERO, [10, 10]).took(FOE), 19.5);
}

#[test]
fn multiattack_defense_adds_four_after_the_first_hit_of_a_turn() {
    let mut fight = duel(soldier().with("Multiattack Defense"), soldier().attacks_twice());
    assert_eq!(
        [13, 14].map(|d20| fight.act(FOE, "Twice", FOE, [10, d20]).blow()),
        [AttackResult::Miss, AttackResult::Hit]
    );
}

#[test]
fn a_giant_killer_answers_only_the_large() {
    let fight = |size| duel(soldier().with("Giant Killer"), soldier().edit(|it| it.size = size));
    assert_eq!(fight(Size::Large).act(FOE, "Sword", HERO, [10, 2]).took(FOE), 7.5);
    assert_eq!(fight(Size::Medium).act(FOE, "Sword", HERO, [2]).took(FOE), 0.0);
}

#[test]
fn escape_the_horde_hampers_an_opportunity_attack() {
    let mut fight = guarded(soldier().with("Escape the Horde"), Line::Middle);
    fight.act(HERO, "Sword", FOE, [2]);
    assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [15, 2, 2]).took(HERO), 0.0);
    assert_eq!(fight.act(OTHER_FOE, "Sword", HERO, [15]).took(HERO), 7.5);
}

#[test]
fn volley_rolls_an_attack_on_each_enemy_caught() {
    let mut fight = battle([soldier().score(Score::Dex, 14).with("Volley")], [soldier(), soldier(), soldier()]);
    let after = fight.act(HERO, "Volley", FOE, [10, 10]);
    assert_eq!([FOE, OTHER_FOE].map(|foe| after.took(foe)), [6.5, 6.5]);
}

#[test]
fn feral_senses_attack_the_invisible_evenly() {
    let unseen =
        || soldier().can(json!({"name": "Fade", "on": "fight_start", "do": [{"apply": {"conditions": [Invisible]}}]}));
    assert_eq!(duel(soldier().with("Feral Senses"), unseen()).act(HERO, "Sword", FOE, [10]).edge(), Edge::Even);
    assert_eq!(duel(soldier(), unseen()).act(HERO, "Sword", FOE, [10, 10]).edge(), Edge::Disadvantage);
}

#[test]
fn a_built_rogue_sneak_attacks_only_with_a_finesse_or_ranged_weapon() {
    let dealt = |name, tags| {
        let rogue = soldier().with("Sneak Attack").number("minds_finesse", "1").number("needs_opening", "0");
        duel(wielding(rogue, tags), soldier()).act(HERO, name, FOE, [10]).took(FOE)
    };
    assert_eq!([dealt("Sword", &[]), dealt("Sword", &["finesse"]), dealt("Bow", &[])], [7.5, 18.0, 17.0]);
}

#[test]
fn thiefs_reflexes_attack_again_in_the_first_round_only() {
    let mut fight = duel(soldier().with("Thief's Reflexes"), soldier());
    assert_eq!(fight.turn(FOE).d20([10]).took(FOE), 7.5);
    assert_eq!(fight.pass(FOE).took(FOE), 0.0);
}

#[test]
fn the_elusive_are_not_attacked_with_advantage() {
    let mut fight = battle([soldier().with("Elusive")], [soldier().curses(Prone), soldier()]);
    assert!(fight.act(FOE, "Curse", HERO, []).of(HERO).has(Prone));
    assert_eq!(fight.act(OTHER_FOE, "Sword", HERO, [10]).edge(), Edge::Even);
}

#[test]
fn in_2024_a_lore_bard_cuts_down_an_attack_and_mends_its_own() {
    let mut fight = duel_2024(hero_2024("Bard 14")).always("Cutting Words").always("Peerless Skill");
    assert_eq!(fight.turn(FOE).uses("Sword", HERO).rolls([d(20, [12]), d(10, [6])]).blow(), AttackResult::Miss);
    assert_eq!(fight.turn(HERO).uses("Dagger", FOE).rolls([d(20, [2]), d(10, [8])]).blow(), AttackResult::Hit);
    assert_eq!(fight.pool(HERO, "Bardic Inspiration"), 3);
}

#[test]
fn in_2024_favored_enemy_pays_for_hunters_mark() {
    let mut fight = duel_2024(hero_2024("Ranger 1").edit(|it| it.casting.slots = [0; 9]));
    let after = fight.turn(HERO).uses("Hunter's Mark", FOE).uses("Shortsword", FOE).d20([10]);
    assert_eq!((after.took(FOE), after.pool(HERO, "Favored Enemy")), (6.5 + 3.5, 1));
}

#[test]
fn in_2024_a_hunter_slays_the_wounded_or_breaks_a_horde() {
    let dealt = |prey, d20s: &[u32]| {
        let mut fight =
            surrounded_2024(hero_2024_choosing("Ranger 3", prey)).wounded(FOE, 100.0).never("Ensnaring Strike");
        let after = fight.turn(HERO).uses("Shortsword", FOE).d20(d20s.to_vec());
        (after.took(FOE), after.took(OTHER_FOE))
    };
    assert_eq!([dealt("Colossus Slayer", &[10]), dealt("Horde Breaker", &[10, 10])], [(11.0, 0.0), (6.5, 6.5)]);
}

#[test]
fn in_2024_multiattack_defense_spoils_the_attacks_after_a_hit() {
    let mut fight = battle_2024(hero_2024("Ranger 7"), [soldier().attacks_twice()]);
    assert_eq!(fight.act(FOE, "Twice", FOE, [19, 19, 2]).took(HERO), 7.5);
}

#[test]
fn in_2024_steady_aim_earns_a_sneak_attack_with_the_bonus_action() {
    let mut fight = duel_2024(hero_2024("Rogue 3"));
    let after = fight.act(HERO, "Shortbow", FOE, [2, 10]);
    assert_eq!((after.used("Steady Aim"), after.took(FOE)), (true, 6.5 + 7.0));
}

#[test]
fn in_2024_cunning_strike_gives_up_a_die_to_poison() {
    let mut fight = duel_2024(hero_2024("Rogue 5")).always("Cunning Strike");
    let after = fight.act(HERO, "Shortbow", FOE, [2, 10, 14]);
    assert_eq!((after.save(), after.of(FOE).has(Poisoned), after.took(FOE)), ((Score::Con, 15), true, 7.5 + 7.0));
}

#[test]
fn in_2024_a_thief_attacks_again_in_the_first_round_only() {
    let mut fight = duel_2024(hero_2024("Rogue 17"));
    assert!(fight.turn(FOE).d20([1]).used("Thief's Reflexes"));
    assert!(!fight.pass(FOE).used("Thief's Reflexes"));
}

#[test]
fn stroke_of_luck_turns_one_miss_into_a_hit() {
    let mut fight = duel(soldier().with("Stroke of Luck"), soldier());
    assert_eq!([1, 2].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).blow()), [AttackResult::Hit, AttackResult::Miss]);
}

#[test]
fn foe_slayer_comes_only_against_a_favored_enemy() {
    let slays =
        |kind| duel(hero("Ranger 20", |_| {}), soldier().kind(kind)).act(HERO, "Longbow", FOE, [15]).used("Foe Slayer");
    assert_eq!([CreatureType::Undead, CreatureType::Beast].map(slays), [true, false]);
}
