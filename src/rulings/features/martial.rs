//! Features that make weapons hit harder or more often.

use crate::core::fight::Manoeuvre;
use crate::core::model::Condition::{Poisoned, Stunned};
use crate::core::model::DamageType::*;
use crate::core::model::{CreatureType, Line, Score};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;

fn raging(hero: Actor, foe: Actor) -> Arena {
    let mut fight = duel(hero, foe);
    fight.act(HERO, "Rage", HERO, []);
    fight
}

/// The ally has engaged the foe, which is an opening for Sneak Attack.
fn flanking(rogue: Actor, foe: Actor) -> Arena {
    let mut fight = battle([rogue, soldier()], [foe, soldier()]);
    fight.act(ALLY, "Sword", FOE, [2]);
    fight
}

#[test]
fn action_surge_gives_one_more_action_once_a_turn() {
    let mut fight = duel(soldier().with("Action Surge").number("action_surges", "2"), soldier());
    for _ in 0..2 {
        let surged = fight.turn(HERO).uses("Sword", FOE).uses("Action Surge", HERO).uses("Sword", FOE);
        assert_eq!(surged.cannot("Action Surge", HERO).cannot("Sword", FOE).d20([10, 10]).took(FOE), 15.0);
    }
    fight.turn(HERO).cannot("Action Surge", HERO).play();
}

#[test]
fn action_surge_is_saved_until_below_three_fifths_of_the_hit_points() {
    let surges = |hp| {
        let mut fight = duel(soldier().with("Action Surge"), soldier()).wounded(HERO, hp);
        fight.turn(HERO).uses("Sword", FOE).follows_its_habit().d20([2]).used("Action Surge")
    };
    assert_eq!([121.0, 119.0].map(surges), [false, true]);
}

#[test]
fn archery_adds_two_to_ranged_weapons_only() {
    let mut fight = duel(caster(&["Fire Bolt"]).with("Archery"), soldier());
    let blows = [("Bow", 8), ("Bow", 7), ("Fire Bolt", 7), ("Sword", 9)]
        .map(|(name, d20)| fight.act(HERO, name, FOE, [d20]).blow());
    assert_eq!(blows, [AttackResult::Hit, AttackResult::Miss, AttackResult::Miss, AttackResult::Miss]);
}

#[test]
fn assassinate_has_advantage_until_the_target_has_had_a_turn() {
    let mut fight = duel(soldier().with("Assassinate"), soldier());
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).edge(), Edge::Even);
}

#[test]
fn assassinate_makes_a_hit_on_the_surprised_critical_but_not_a_miss() {
    let ambush =
        |d20| duel(soldier().with("Assassinate"), soldier().surprised()).act(HERO, "Bow", FOE, [2, d20]).blow();
    assert_eq!([9, 10].map(ambush), [AttackResult::Miss, AttackResult::Critical]);
}

#[test]
fn cunning_action_dashes_or_disengages_but_not_both() {
    let mut fight = guarded(soldier().with("Cunning Action"), Line::Middle);
    fight.act(HERO, "Sword", FOE, [2]);
    assert!(fight.act(HERO, "Sword", OTHER_FOE, [2]).manoeuvred(HERO, Manoeuvre::Disengage));
    assert_eq!(
        guarded(soldier().with("Cunning Action"), Line::Back).act(HERO, "Sword", OTHER_FOE, [10, 2]).took(HERO),
        7.5
    );
}

#[test]
fn divine_smite_spends_the_best_slot_up_to_the_fourth_and_caps_at_five_dice() {
    let mut fight =
        duel(caster(&[]).with("Divine Smite").edit(|it| it.casting.slots = [1, 1, 0, 1, 1, 0, 0, 0, 0]), soldier());
    let smites = [(); 5].map(|()| fight.act(HERO, "Sword", FOE, [10]).took(FOE) - 7.5);
    assert_eq!(smites, [22.5, 13.5, 9.0, 22.5, 0.0]);
}

#[test]
fn divine_smite_adds_a_die_against_fiends_and_undead_and_doubles_on_a_critical() {
    for kind in [CreatureType::Fiend, CreatureType::Undead] {
        let mut fight = duel(caster(&[]).with("Divine Smite"), soldier().kind(kind));
        assert_eq!(fight.act(HERO, "Sword", FOE, [20]).took(FOE), 12.0 + 54.0);
        assert!(fight.dealt(Radiant));
    }
}

#[test]
fn divine_smite_needs_a_melee_weapon_hit() {
    let mut fight = duel(caster(&["Inflict Wounds"]).with("Divine Smite"), soldier());
    for (name, d20) in [("Bow", 10), ("Inflict Wounds", 10), ("Sword", 9)] {
        assert!(!fight.act(HERO, name, FOE, [d20]).used("Divine Smite"), "{name}");
    }
}

#[test]
fn favored_foe_adds_its_die_once_a_turn_from_the_marking_hit_on() {
    for (level, die) in [(5, 2.5), (6, 3.5), (13, 3.5), (14, 4.5)] {
        let mut fight = duel(soldier().with("Favored Foe").level(level).attacks_twice(), soldier());
        for _ in 0..2 {
            assert_eq!(fight.act(HERO, "Twice", HERO, [10, 10]).took(FOE), 15.0 + die);
        }
        assert_eq!(fight.pool(HERO, "Favored Foe"), 2);
        assert!(!fight.act(FOE, "Sword", HERO, [10, 9]).holds(FOE, "Favored Foe"));
    }
}

#[test]
fn great_weapon_fighting_rerolls_ones_and_twos_once_in_melee() {
    let fighter = || soldier().with("Great Weapon Fighting");
    let mut fight = rolled_duel(fighter(), soldier());
    assert_eq!(fight.turn(HERO).uses("Bow", FOE).rolls([d(20, [10]), d(6, [1])]).took(FOE), 4.0);
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).rolls([d(20, [20]), d(8, [2, 1, 3])]).took(FOE), 7.0);
    assert_eq!(duel(fighter(), soldier()).act(HERO, "Sword", FOE, [10]).took(FOE), 8.25);
}

#[test]
fn great_weapon_master_and_sharpshooter_trade_five_to_hit_for_ten_damage() {
    for (feat, weapon, damage, other) in
        [("Great Weapon Master", "Sword", 17.5, "Bow"), ("Sharpshooter", "Bow", 16.5, "Sword")]
    {
        let attack =
            |name, d20| duel(soldier().with(feat), soldier()).always(feat).act(HERO, name, FOE, [d20]).took(FOE);
        assert_eq!([attack(weapon, 14), attack(weapon, 15), attack(other, 10)], [0.0, damage, 24.0 - damage]);
    }
}

#[test]
fn great_weapon_master_gambles_only_when_it_pays_on_average() {
    let gambles = |ac| {
        let mut fight = duel(soldier().with("Great Weapon Master"), soldier().edit(|it| it.ac = ac));
        fight.act(HERO, "Sword", FOE, [2]).used("Great Weapon Master")
    };
    assert_eq!([17, 18].map(gambles), [true, false]);
}

#[test]
fn great_weapon_master_earns_a_bonus_attack_with_a_critical_or_a_kill() {
    let mut fight =
        battle([soldier().with("Great Weapon Master")], [soldier(), soldier().hp(5)]).never("Great Weapon Master");
    fight.turn(HERO).uses("Sword", FOE).uses("Cleaving blow", HERO).d20([20, 10]);
    fight.turn(HERO).uses("Sword", FOE).cannot("Cleaving blow", HERO).d20([10]);
    assert_eq!(fight.turn(HERO).uses("Sword", OTHER_FOE).uses("Cleaving blow", HERO).d20([10, 10]).took(FOE), 7.5);
}

#[test]
fn improved_critical_widens_the_range_of_weapons_but_not_spells() {
    let mut fight = duel(caster(&["Fire Bolt"]).with("Improved Critical"), soldier());
    let blows =
        [("Bow", 19), ("Bow", 18), ("Fire Bolt", 19)].map(|(name, d20)| fight.act(HERO, name, FOE, [d20]).blow());
    assert_eq!(blows, [AttackResult::Critical, AttackResult::Hit, AttackResult::Hit]);
}

#[test]
fn martial_arts_strikes_once_after_the_attack_action() {
    let mut fight = duel(soldier().with("Martial Arts"), soldier());
    fight.turn(HERO).cannot("Martial Arts", HERO).uses("Sword", FOE).uses("Martial Arts", HERO).d20([10, 10]);
    assert_eq!(fight.took(FOE), 15.0);
}

#[test]
fn ki_has_a_point_for_each_level() {
    assert_eq!(duel(soldier().with("Ki").level(7), soldier()).pool(HERO, "Ki"), 7);
}

#[test]
fn flurry_of_blows_buys_two_strikes_for_a_ki_point() {
    let mut fight = duel(soldier().with("Flurry of Blows").with("Ki").number("ki", "1"), soldier());
    fight.turn(HERO).cannot("Flurry of Blows", HERO).uses("Sword", FOE).uses("Flurry of Blows", HERO).d20([10; 3]);
    assert_eq!(fight.took(FOE), 22.5);
    fight.turn(HERO).uses("Sword", FOE).cannot("Flurry of Blows", HERO).d20([2]);
}

#[test]
fn stunning_strike_lasts_through_the_monks_next_turn() {
    let mut fight = duel(soldier().with("Stunning Strike").score(Score::Wis, 16), soldier()).always("Stunning Strike");
    assert!(!fight.act(HERO, "Bow", FOE, [10]).used("Stunning Strike"));
    assert_eq!(fight.act(HERO, "Sword", FOE, [10, 13]).save(), (Score::Con, 14));
    assert!(!fight.pass(FOE).could_act(FOE));
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).edge(), Edge::Advantage);
    assert_eq!((fight.of(FOE).has(Stunned), fight.pool(HERO, "Ki")), (false, 4));
}

#[test]
fn polearm_master_strikes_with_the_haft_after_attacking() {
    let mut fight = duel(soldier().with("Polearm Master").score(Score::Str, 16), soldier());
    fight.turn(HERO).cannot("Polearm Master", FOE).uses("Sword", FOE).uses("Polearm Master", FOE).d20([2, 9]);
    assert!(fight.took(FOE) == 5.5 && fight.dealt(Bludgeoning));
}

#[test]
fn polearm_master_strikes_a_foe_as_it_arrives_but_not_as_it_stays() {
    let mut fight = duel(soldier().with("Polearm Master"), soldier()).always("Polearm Master");
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 2]).took(FOE), 7.5);
    assert!(!fight.of(HERO).reaction);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).took(FOE), 0.0);
}

#[test]
fn rage_has_more_uses_and_melee_damage_at_higher_levels() {
    for (level, uses, bonus) in
        [(1, 2, 2.0), (3, 3, 2.0), (6, 4, 2.0), (9, 4, 3.0), (12, 5, 3.0), (16, 5, 4.0), (17, 6, 4.0)]
    {
        let mut fight = raging(soldier().with("Rage").level(level), soldier());
        assert_eq!(fight.pool(HERO, "Rage"), uses - 1);
        assert_eq!(fight.act(HERO, "Bow", FOE, [10]).took(FOE), 6.5);
        assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5 + bonus);
    }
}

#[test]
fn rage_resists_weapon_damage_and_helps_strength_saves() {
    let mut fight = raging(soldier().with("Rage"), soldier().zaps(10, Fire).traps(Score::Str));
    assert_eq!(fight.act(FOE, "Bow", HERO, [10]).took(HERO), 3.25);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 10.0);
    assert_eq!(fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
}

#[test]
fn rage_ends_concentration_and_bars_spells() {
    let mut fight = duel(caster(&["Hex", "Fire Bolt"]).with("Rage"), soldier());
    fight.act(HERO, "Hex", FOE, []);
    assert!(!fight.turn(HERO).uses("Rage", HERO).cannot("Fire Bolt", FOE).play().holds(FOE, "Hexed"));
}

#[test]
fn rage_ends_after_a_minute_or_on_dropping() {
    let mut fight = raging(soldier().with("Rage"), soldier());
    assert!(fight.pass_rounds(HERO, 9).holds(HERO, "Rage"));
    assert!(!fight.pass(HERO).holds(HERO, "Rage"));
    assert!(!raging(soldier().with("Rage"), soldier().zaps(200, Fire)).act(FOE, "Zap", HERO, []).holds(HERO, "Rage"));
}

#[test]
fn a_barbarian_rages_before_its_first_attack() {
    assert!(duel(soldier().with("Rage"), soldier()).turn(HERO).follows_its_habit().play().holds(HERO, "Rage"));
}

#[test]
fn frenzy_attacks_for_a_bonus_action_from_the_turn_after_raging() {
    let mut fight = duel(soldier().with("Frenzy"), soldier());
    fight.turn(HERO).cannot("Frenzy", HERO).uses("Rage", HERO).cannot("Frenzy", HERO).play();
    assert_eq!(fight.act(HERO, "Frenzy", HERO, [10]).took(FOE), 9.5);
}

#[test]
fn the_bear_totem_resists_all_but_psychic_damage_while_raging() {
    let bear = || soldier().with("Bear Totem");
    assert_eq!(duel(bear(), soldier().zaps(10, Fire)).act(FOE, "Zap", HERO, []).took(HERO), 10.0);
    let taken = |kind| raging(bear(), soldier().zaps(10, kind)).act(FOE, "Zap", HERO, []).took(HERO);
    assert_eq!([Fire, Force, Psychic].map(taken), [5.0, 5.0, 10.0]);
}

#[test]
fn the_eagle_totem_dashes_past_a_hampered_opportunity_attack_while_raging() {
    let mut fight = guarded(soldier().with("Eagle Totem"), Line::Back);
    fight.turn(HERO).cannot("Sword", OTHER_FOE).uses("Rage", HERO).play();
    assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [20, 2, 10]).took(HERO), 0.0);
    assert_eq!(fight.act(OTHER_FOE, "Sword", HERO, [10]).edge(), Edge::Even);
}

#[test]
fn the_wolf_totem_helps_allies_in_melee_against_its_foe_while_raging() {
    let mut fight = battle([soldier().with("Wolf Totem"), soldier(), soldier()], [soldier(), soldier()]);
    fight.act(HERO, "Sword", FOE, [2]);
    assert_eq!(fight.act(ALLY, "Sword", FOE, [2]).edge(), Edge::Even);
    assert_eq!(fight.turn(HERO).uses("Rage", HERO).uses("Sword", FOE).d20([2]).edge(), Edge::Even);
    assert_eq!(fight.act(ALLY, "Sword", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_eq!(fight.act(Role::Hero(2), "Bow", FOE, [2]).edge(), Edge::Even);
    assert_eq!(fight.act(ALLY, "Sword", OTHER_FOE, [2]).edge(), Edge::Even);
}

#[test]
fn reckless_attack_gives_advantage_both_ways_until_the_next_turn() {
    let mut fight = duel(soldier().with("Reckless Attack"), soldier());
    assert_eq!(fight.act(HERO, "Bow", FOE, [2]).edge(), Edge::Even);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Advantage);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).edge(), Edge::Even);
}

#[test]
fn sneak_attack_adds_a_die_for_every_two_levels_once_a_turn() {
    for (level, extra) in [(1, 3.5), (4, 7.0), (5, 10.5), (20, 35.0)] {
        let mut fight = flanking(soldier().with("Sneak Attack").level(level).attacks_twice(), soldier());
        assert_eq!(fight.act(HERO, "Twice", HERO, [10, 10]).took(FOE), 15.0 + extra);
        assert_eq!(fight.act(HERO, "Sword", FOE, [20]).took(FOE), 12.0 + 2.0 * extra);
    }
}

#[test]
fn sneak_attack_needs_a_weapon_an_opening_and_no_disadvantage() {
    let rogue = || caster(&["Fire Bolt"]).with("Sneak Attack");
    assert!(!duel(rogue(), soldier()).act(HERO, "Sword", FOE, [10]).used("Sneak Attack"));
    assert!(duel(rogue().with("Assassinate"), soldier()).act(HERO, "Sword", FOE, [2, 10]).used("Sneak Attack"));
    let mut fight = flanking(rogue(), soldier().curses(Poisoned));
    assert!(!fight.act(HERO, "Fire Bolt", FOE, [10]).used("Sneak Attack"));
    fight.act(FOE, "Curse", HERO, []);
    assert!(!fight.act(HERO, "Sword", FOE, [10, 10]).used("Sneak Attack"));
}

#[test]
fn a_classic_sneak_attack_needs_no_opening_and_is_multiplied_as_a_mean() {
    let rogue = soldier().with("Sneak Attack").number("needs_opening", "0").number("sneak_damage", "10");
    assert_eq!(duel(rogue, soldier()).act(HERO, "Sword", FOE, [20]).took(FOE), 12.0 + 18.0);
}

#[test]
fn sneak_attack_can_land_again_on_an_opportunity_attack() {
    let rogue = soldier().with("Sneak Attack").number("needs_opening", "0");
    let mut fight = battle([rogue, soldier().line(Line::Middle)], [soldier()]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 18.0);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [10, 2]).took(FOE), 18.0);
}

#[test]
fn the_haft_does_not_follow_a_bow_shot() {
    let mut fight = duel(soldier().with("Polearm Master"), soldier());
    fight.turn(HERO).uses("Bow", FOE).cannot("Polearm Master", FOE).d20([2]);
}

#[test]
fn wails_from_the_grave_echo_half_of_a_sneak_attack_on_another_foe() {
    let mut fight = flanking(soldier().with("Wails from the Grave"), soldier());
    assert!(!fight.act(HERO, "Bow", OTHER_FOE, [10]).used("Wails from the Grave"));
    for _ in 0..3 {
        fight.turn(HERO).uses("Bow", FOE).then("Wails from the Grave", OTHER_FOE).d20([10]);
        assert!(fight.took(OTHER_FOE) == 7.0 && fight.dealt(Necrotic));
    }
    assert!(!fight.act(HERO, "Bow", FOE, [10]).used("Wails from the Grave"));
}
