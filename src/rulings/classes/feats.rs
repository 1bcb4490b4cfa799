//! Feats, belongings, and the general options that stand in for other subclasses.

use super::*;
use crate::core::model::DamageType::Fire;
use crate::core::model::{Cover, Gear, Line, Pick};
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn a_crossbow_expert_shoots_freely_with_an_enemy_upon_it() {
    let mut fight = duel(soldier().with("Crossbow Expert"), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    assert_eq!(fight.act(HERO, "Bow", FOE, [10]).edge(), Edge::Even);
}

#[test]
fn a_sentinel_strikes_a_neighbour_who_attacks_another() {
    let mut fight = battle([soldier().with("Sentinel"), soldier()], [soldier()]);
    fight.act(HERO, "Sword", FOE, [2]);
    fight.act(ALLY, "Sword", FOE, [2]);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [10, 2]).took(FOE), 7.5);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).took(FOE), 0.0);
}

#[test]
fn a_sentinel_stops_even_one_who_disengages() {
    let heroes = [soldier().with("Sentinel"), soldier().line(Line::Middle)];
    let mut fight = battle(heroes, [soldier().with("Cunning Action")]);
    fight.act(HERO, "Sword", FOE, [2]);
    let after = fight.act(FOE, "Sword", ALLY, [10]);
    assert_eq!((after.took(FOE), after.took(ALLY)), (7.5, 0.0));
}

#[test]
fn a_war_caster_has_advantage_to_keep_concentrating() {
    let mut fight = duel(caster(&["Haste"]).with("War Caster"), soldier().zaps(4, Fire).traps(Score::Con));
    fight.act(HERO, "Haste", HERO, []);
    assert!(fight.act(FOE, "Zap", HERO, [2, 10]).holds(HERO, "Haste"));
    assert!(!fight.act(FOE, "Trap", HERO, [2, 2, 9]).holds(HERO, "Haste"));
}

#[test]
fn the_alert_go_early_and_are_never_surprised() {
    assert_eq!(initiative_with("Alert"), 5);
    assert!(duel(soldier().with("Alert").surprised(), soldier()).pass(HERO).could_act(HERO));
}

#[test]
fn the_lucky_have_three_rolls_again_of_any_kind() {
    let mut fight = duel(soldier().with("Lucky"), soldier().traps(Score::Dex)).always("Lucky");
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 2]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).blow(), AttackResult::Miss);
}

#[test]
fn extra_damage_comes_once_a_turn() {
    let mut fight = duel(soldier().attacks_twice().with("Extra Damage").number("extra_damage", "2d6"), soldier());
    assert_eq!(fight.act(HERO, "Twice", HERO, [10, 10]).took(FOE), 22.0);
}

#[test]
fn a_bonus_attack_follows_an_attack_while_its_uses_last() {
    let mut fight = duel(soldier().with("Bonus Attack").number("bonus_attacks", "1"), soldier());
    let turn = fight.turn(HERO).cannot("Bonus Attack", HERO).uses("Sword", FOE).uses("Bonus Attack", HERO);
    assert_eq!(turn.d20([10, 10]).took(FOE), 15.0);
    fight.turn(HERO).uses("Sword", FOE).cannot("Bonus Attack", HERO).d20([2]);
}

#[test]
fn a_warding_reaction_takes_its_die_off_the_damage() {
    let mut fight = duel(soldier().with("Warding Reaction"), soldier().zaps(20, Fire));
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 12.5);
}

#[test]
fn a_healing_pool_gives_what_is_missing_as_a_bonus_action() {
    let mut fight = battle([soldier().with("Healing Pool"), soldier()], [soldier()]).wounded(ALLY, 190.0);
    let after = fight.turn(HERO).uses("Healing Pool", ALLY).uses("Sword", FOE).d20([2]);
    assert_eq!((after.hp(ALLY), after.pool(HERO, "Healing Pool")), (200.0, 5));
}

#[test]
fn the_bonuses_to_armor_saves_and_spell_attacks_each_turn_a_roll_by_one() {
    let hero = caster(&["Fire Bolt"]).with("Armor Bonus").with("Save Bonus").with("Magic Focus");
    let mut fight = duel(hero, soldier().traps(Score::Dex));
    assert_eq!(
        [6, 7].map(|d20| fight.act(HERO, "Fire Bolt", FOE, [d20]).blow()),
        [AttackResult::Miss, AttackResult::Hit]
    );
    assert_eq!([13, 14].map(|d20| fight.act(FOE, "Trap", HERO, [d20]).took(HERO)), [20.0, 10.0]);
    assert_eq!(
        [10, 11].map(|d20| fight.act(FOE, "Sword", HERO, [d20]).blow()),
        [AttackResult::Miss, AttackResult::Hit]
    );
}

#[test]
fn healing_potions_run_out() {
    let mut fight = duel(soldier().with("Healing Potions").number("potions", "1"), soldier()).wounded(HERO, 10.0);
    assert_eq!(fight.act(HERO, "Healing Potions", HERO, []).hp(HERO), 17.0);
    fight.turn(HERO).cannot("Healing Potions", HERO).play();
}

/// A stock fighter of level 3 with a shield, whose longsword hits a soldier on a 10.
fn with_feat(feat: &str) -> Actor {
    hero("Fighter 3", |recipe| {
        recipe.weapon = Gear { item: Pick::Named("Longsword".into()), bonus: 0 };
        (recipe.feats, recipe.styles) = (vec![feat.into()], vec![Pick::Nothing]);
    })
}

#[test]
fn a_sharpshooter_ignores_cover() {
    let shoot = |hero| {
        let mut fight = duel(hero, soldier().staged(|it| it.cover = Some(Cover::Half)));
        fight.act(HERO, "Bow", FOE, [10]).blow()
    };
    let careful = soldier().with("Sharpshooter").edit(|it| it.habits.never = vec!["Sharpshooter".into()]);
    assert_eq!([soldier(), careful].map(shoot), [AttackResult::Miss, AttackResult::Hit]);
}

#[test]
fn heavy_armor_master_blunts_only_weapons() {
    let mut fight = duel(with_feat("Heavy Armor Master"), soldier().zaps(5, Fire));
    assert_eq!(fight.act(FOE, "Sword", HERO, [15]).took(HERO), 4.5);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 5.0);
}

#[test]
fn a_shield_master_takes_nothing_on_a_dexterity_save_and_all_on_a_failure() {
    let took =
        |d20| duel(with_feat("Shield Master"), soldier().traps(Score::Dex)).act(FOE, "Trap", HERO, [d20]).took(HERO);
    assert_eq!([12, 11].map(took), [0.0, 20.0]);
}

#[test]
fn a_martial_adept_has_one_small_die_and_a_battle_master_one_more() {
    let mut fight = duel(with_feat("Martial Adept"), soldier()).always("Trip Attack");
    let after = fight.act(HERO, "Longsword", FOE, [10, 20]);
    assert_eq!((after.took(FOE), after.pool(HERO, "Superiority Dice")), (11.0, 0));
    let master = hero("Fighter 4", |recipe| {
        (recipe.classes[0].subclass, recipe.feats) = (Some("Battle Master".into()), vec!["Martial Adept".into()]);
    });
    assert_eq!(duel(master, soldier()).pool(HERO, "Superiority Dice"), 5);
}

#[test]
fn an_inspiring_leader_heartens_the_whole_party() {
    let fight = battle([with_feat("Inspiring Leader"), soldier()], [soldier()]);
    assert_eq!([HERO, ALLY, FOE].map(|who| fight.of(who).temp_hp), [3.0, 3.0, 0.0]);
}

#[test]
fn in_2024_alert_adds_proficiency_to_initiative() {
    let fight = duel_2024(fighter_of("Dwarf", &[]));
    assert_eq!(fight.view().profile(fight.seat(HERO)).initiative, 1 + 2);
}

#[test]
fn in_2024_a_soldiers_savage_attacker_adds_to_one_hit_a_turn() {
    let mut fight = duel_2024(hero_2024_with("Fighter 5", |recipe| recipe.feats.clear()));
    assert_eq!(fight.act(HERO, "Extra Attack", HERO, [10, 10]).took(FOE), 2.0 * 11.0 + 1.0);
}

#[test]
fn in_2024_the_boon_of_combat_prowess_turns_one_miss_a_round() {
    let mut fight = duel_2024(hero_2024("Fighter 19")).never("Heroic Inspiration");
    let (turned, missed, studied) = ([2], [2], [1, 1]);
    let after = fight.turn(HERO).uses("Extra Attack", HERO).d20([&turned[..], &missed, &studied].concat());
    assert_eq!(after.took(FOE), 12.0 + 2.0 * 5.0);
}

#[test]
fn a_mage_slayer_strikes_a_caster_next_to_it() {
    let mut fight = duel(with_feat("Mage Slayer"), caster(&["Haste"]));
    fight.act(HERO, "Longsword", FOE, [2]);
    assert_eq!(fight.act(FOE, "Haste", FOE, [10]).took(FOE), 7.5);
}
