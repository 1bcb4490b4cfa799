//! Bards, rangers and rogues.

use super::*;
use crate::core::fight::Refill;
use crate::core::model::Condition::{Invisible, Prone};
use crate::core::model::{Line, Rest, Size};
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
fn stroke_of_luck_turns_one_miss_into_a_hit() {
    let mut fight = duel(soldier().with("Stroke of Luck"), soldier());
    assert_eq!([1, 2].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).blow()), [AttackResult::Hit, AttackResult::Miss]);
}
