//! Monsters' features, and the bundled monsters with rules of their own.

use super::*;
use crate::core::fight::{Manoeuvre, Window};
use crate::core::model::Condition::{Frightened, Incapacitated, Paralyzed, Prone, Restrained, Stunned};
use crate::core::model::DamageType::{self, *};
use crate::core::model::{CreatureType, Line, Score, Size};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::core::rules::dying::Life;

/// The monster has a companion, so that the fight outlasts it.
fn zapped(monster: &str, hp: f32, damage: u32, kind: DamageType) -> Arena {
    battle([soldier().zaps(damage, kind)], [bundled(monster), soldier()]).wounded(FOE, hp)
}

#[test]
fn a_troll_regenerates_except_on_the_turn_after_fire_or_acid() {
    for (kind, next_turn) in [(Cold, 54.0), (Fire, 44.0), (Acid, 44.0)] {
        let mut fight = zapped("Troll", 84.0, 40, kind);
        fight.act(HERO, "Zap", FOE, []);
        assert_eq!(fight.pass(FOE).hp(FOE), next_turn);
        assert_eq!(fight.pass(FOE).hp(FOE), next_turn + 10.0);
    }
}

#[test]
fn a_fallen_troll_gets_up_unless_it_was_burnt() {
    for (kind, after) in [(Cold, (Life::Up, 10.0)), (Fire, (Life::Dead, 0.0))] {
        let mut fight = zapped("Troll", 5.0, 40, kind);
        assert_ne!(fight.act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
        assert_eq!((fight.pass(FOE).of(FOE).life, fight.hp(FOE)), after);
    }
}

#[test]
fn a_troll_can_be_burnt_after_it_has_fallen() {
    let mut fight = battle([soldier().zaps(84, Cold), soldier().zaps(1, Fire)], [bundled("Troll"), soldier()]);
    fight.act(HERO, "Zap", FOE, []);
    fight.act(ALLY, "Zap", FOE, []);
    assert_eq!(fight.pass(FOE).of(FOE).life, Life::Dead);
}

#[test]
fn a_multiattack_makes_each_of_its_attacks() {
    assert_eq!(duel(soldier(), bundled("Troll")).act(FOE, "Multiattack", FOE, [8, 8, 8]).took(HERO), 7.5 + 11.0 + 11.0);
}

#[test]
fn a_ghouls_claws_paralyze_until_a_save_at_the_end_of_a_turn() {
    let mut fight = duel(soldier(), bundled("Ghoul"));
    assert!(!fight.act(FOE, "Claws", HERO, [11, 10]).of(HERO).has(Paralyzed));
    assert_eq!(fight.act(FOE, "Claws", HERO, [11, 9]).save(), (Score::Con, 10));
    assert!(fight.turn(HERO).d20([9]).of(HERO).has(Paralyzed));
    assert!(!fight.turn(HERO).d20([10]).of(HERO).has(Paralyzed) && !fight.could_act(HERO));
}

#[test]
fn a_ghoul_cannot_paralyze_the_undead() {
    assert_eq!(
        duel(soldier().kind(CreatureType::Undead), bundled("Ghoul")).act(FOE, "Claws", HERO, [11]).took(HERO),
        7.0
    );
}

#[test]
fn a_zombie_stays_up_on_a_save_of_five_plus_the_damage() {
    let mut fight = zapped("Zombie", 5.0, 10, Cold);
    assert_eq!(fight.act(HERO, "Zap", FOE, [12]).hp(FOE), 1.0);
    assert_eq!(fight.save(), (Score::Con, 15));
    assert_eq!(fight.act(HERO, "Zap", FOE, [11]).of(FOE).life, Life::Dead);
}

#[test]
fn undead_fortitude_is_no_help_against_radiance_or_a_critical_hit() {
    let doomed = || duel(soldier().zaps(5, Radiant), soldier().with("Undead Fortitude").hp(5));
    assert_eq!(doomed().act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
    assert_eq!(doomed().act(HERO, "Sword", FOE, [20]).of(FOE).life, Life::Dead);
}

#[test]
fn a_boar_charges_on_arrival_and_not_while_it_stays() {
    let mut fight = duel(soldier(), bundled("Boar"));
    assert_eq!(fight.act(FOE, "Tusk", HERO, [12, 10]).took(HERO), 4.5 + 3.5);
    assert!(fight.save() == (Score::Str, 11) && fight.of(HERO).has(Prone));
    assert_eq!(fight.act(FOE, "Tusk", HERO, [12]).took(HERO), 4.5);
}

#[test]
fn a_boar_survives_one_blow_of_seven_or_less() {
    let mut fight = zapped("Boar", 5.0, 7, Cold);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), 1.0);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
    assert_eq!(zapped("Boar", 5.0, 8, Cold).act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
}

#[test]
fn frightful_presence_cannot_frighten_again_after_a_save() {
    let mut fight = battle([soldier(), soldier()], [bundled("Adult Red Dragon")]);
    assert_eq!(fight.act(FOE, "Frightful Presence", HERO, [18, 19]).save(), (Score::Wis, 19));
    assert!(fight.of(HERO).has(Frightened) && !fight.of(ALLY).has(Frightened));
    assert!(!fight.turn(HERO).d20([19]).of(HERO).has(Frightened));
    fight.turn(FOE).cannot("Frightful Presence", HERO).cannot("Frightful Presence", ALLY).play();
}

#[test]
fn frightful_presence_opens_a_dragons_multiattack() {
    let mut fight = duel(soldier(), bundled("Adult Red Dragon"));
    assert_eq!(fight.act(FOE, "Multiattack", FOE, [19, 2, 2, 2]).took(HERO), 26.0 + 15.0 + 15.0);
    assert!(!fight.act(FOE, "Multiattack", FOE, [1, 1, 1]).used("Frightful Presence"));
}

#[test]
fn aggressive_dashes_for_a_bonus_action() {
    let mut fight = duel(soldier().with("Aggressive").with("Second Wind").line(Line::Back), soldier());
    fight.turn(HERO).uses("Sword", FOE).cannot("Second Wind", HERO).d20([10]);
    assert!(fight.manoeuvred(HERO, Manoeuvre::Dash { to: fight.seat(FOE), as_bonus: true }));
}

#[test]
fn nimble_escape_disengages_but_does_not_dash() {
    let mut fight = guarded(soldier().with("Nimble Escape"), Line::Middle);
    fight.act(HERO, "Sword", FOE, [2]);
    assert!(fight.act(HERO, "Sword", OTHER_FOE, [2]).manoeuvred(HERO, Manoeuvre::Disengage));
    guarded(soldier().with("Nimble Escape"), Line::Back).turn(HERO).cannot("Sword", OTHER_FOE).play();
}

#[test]
fn pack_tactics_needs_an_able_ally_next_to_the_target() {
    let mut fight = battle([soldier().with("Pack Tactics"), soldier()], [soldier().curses(Stunned)]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).edge(), Edge::Even);
    fight.act(ALLY, "Sword", FOE, [2]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Advantage);
    fight.act(FOE, "Curse", ALLY, []);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).edge(), Edge::Even);
}

#[test]
fn parry_adds_proficiency_against_one_melee_attack() {
    let fencer = || duel(soldier().attacks_twice(), soldier().with("Parry")).always("Parry");
    assert_eq!(fencer().act(HERO, "Twice", HERO, [12, 10]).took(FOE), 7.5);
    assert_eq!(fencer().act(HERO, "Sword", FOE, [13]).blow(), AttackResult::Hit);
    assert_eq!(fencer().act(HERO, "Bow", FOE, [10]).blow(), AttackResult::Hit);
}

#[test]
fn legendary_resistance_turns_three_failed_saves() {
    let mut fight = duel(soldier().traps(Score::Wis), soldier().with("Legendary Resistance"));
    let taken = [15, 2, 2, 2, 2].map(|d20| fight.act(HERO, "Trap", FOE, [d20]).took(FOE));
    assert_eq!(taken, [10.0, 10.0, 10.0, 10.0, 20.0]);
}

#[test]
fn magic_resistance_helps_against_spells_and_their_repeated_saves_only() {
    let mut fight = duel(caster(&["Hold Person"]).traps(Score::Wis), soldier().with("Magic Resistance"));
    assert_eq!(fight.act(HERO, "Trap", FOE, [2]).took(FOE), 20.0);
    assert!(fight.act(HERO, "Hold Person", FOE, [2, 2]).of(FOE).has(Paralyzed));
    assert!(!fight.turn(FOE).d20([2, 15]).of(FOE).has(Paralyzed));
}

#[test]
fn regeneration_heals_each_turn_but_not_from_zero() {
    let mut fight = battle([soldier().with("Regeneration"), soldier()], [soldier().zaps(60, Fire)]).wounded(HERO, 50.0);
    assert_eq!(fight.pass(HERO).hp(HERO), 60.0);
    fight.act(FOE, "Zap", HERO, []);
    assert_eq!(fight.turn(HERO).d20([10]).hp(HERO), 0.0);
}

#[test]
fn dragons_breath_grows_with_the_level() {
    for (level, damage, dc, caught) in [(5, 35.0, 11, 2), (10, 51.0, 12, 2), (15, 66.0, 13, 4), (20, 82.0, 15, 5)] {
        let mut fight = battle([soldier().with("Dragon's Breath").level(level)], vec![soldier(); 6]);
        fight.turn(HERO).uses("Dragon's Breath", FOE).d20(vec![2; caught]);
        assert_eq!((fight.took(FOE), fight.save()), (damage, (Score::Dex, dc)));
        fight.turn(HERO).cannot("Dragon's Breath", FOE).rolls([d(6, [4])]);
        assert_eq!(fight.turn(HERO).rolls([d(6, [5])]).pool(HERO, "Dragon's Breath"), 1);
    }
}

#[test]
fn a_recharge_area_is_halved_by_a_save_and_comes_back_on_a_five() {
    let mut fight = battle([soldier().with("Recharge Area").score(Score::Con, 14)], [soldier(), soldier()]);
    fight.act(HERO, "Recharge Area", FOE, [12, 13]);
    assert_eq!([fight.took(FOE), fight.took(OTHER_FOE)], [21.0, 10.5]);
    fight.turn(HERO).cannot("Recharge Area", FOE).rolls([d(6, [4])]);
    fight.turn(HERO).uses("Recharge Area", FOE).rolls([d(6, [5]), d(20, [2, 2])]);
}

#[test]
fn poison_bite_follows_only_the_first_hit_of_a_turn() {
    let mut fight = duel(soldier().with("Poison Bite").attacks_twice(), soldier());
    assert_eq!(fight.act(HERO, "Twice", HERO, [10, 11, 10]).took(FOE), 15.0 + 23.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10, 12]).took(FOE), 7.5 + 11.5);
}

#[test]
fn a_spider_web_restrains_until_an_action_breaks_it() {
    let mut fight = duel(soldier().with("Spider Web").score(Score::Dex, 16), soldier());
    assert_eq!(fight.act(HERO, "Spider Web", FOE, [11]).save(), (Score::Dex, 12));
    assert!(fight.turn(FOE).struggles().cannot("Bow", HERO).d20([11]).of(FOE).has(Restrained));
    fight.turn(HERO).cannot("Spider Web", FOE).rolls([d(6, [4])]);
    assert!(!fight.turn(FOE).struggles().d20([12]).of(FOE).has(Restrained));
}

#[test]
fn in_2024_a_wolfs_bite_fells_without_a_save_unless_the_target_is_large() {
    for (size, falls) in [(Size::Medium, true), (Size::Large, false)] {
        let mut fight = duel(soldier().edit(|it| it.size = size), monster_2024("Wolf"));
        assert_eq!(fight.act(FOE, "Bite", HERO, [15]).of(HERO).has(Prone), falls);
    }
}

#[test]
fn in_2024_a_berserker_has_advantage_from_half_its_hit_points() {
    let mut fight = against_2024("Berserker").wounded(FOE, 34.0);
    assert_ne!(fight.act(FOE, "Greataxe", HERO, [10]).edge(), Edge::Advantage);
    let mut fight = against_2024("Berserker").wounded(FOE, 33.0);
    assert_eq!(fight.act(FOE, "Greataxe", HERO, [10, 2]).edge(), Edge::Advantage);
}

#[test]
fn in_2024_a_goblin_deals_a_die_more_with_advantage() {
    assert_eq!(against_2024("Goblin Warrior").act(FOE, "Shortbow", HERO, [15]).took(HERO), 5.5);
    let mut fight = duel(soldier(), monster_2024("Goblin Warrior").curses(Restrained));
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(FOE, "Shortbow", HERO, [15, 2]).took(HERO), 8.0);
}

#[test]
fn in_2024_a_silver_dragons_breath_incapacitates_before_it_paralyzes_and_needs_no_recharge() {
    let mut fight = duel(soldier(), monster_2024("Silver Dragon Wyrmling"));
    fight.act(FOE, "Paralyzing Breath", HERO, [12]);
    assert!(fight.of(HERO).has(Incapacitated) && !fight.of(HERO).has(Paralyzed));
    assert!(!fight.turn(HERO).d20([13]).of(HERO).has(Incapacitated));
    fight.act(FOE, "Paralyzing Breath", HERO, [12]);
    assert!(fight.turn(HERO).d20([12]).of(HERO).has(Paralyzed));
}

#[test]
fn in_2024_a_legendary_action_that_cannot_be_repeated_comes_back_with_its_users_turn() {
    let mut fight = against_2024("Adult Brass Dragon");
    let scorch = |fight: &mut Arena| {
        fight.turn(HERO).by(FOE, Window::Legendary).uses("Scorching Sands", HERO).d20([2]).took(HERO)
    };
    assert_eq!(scorch(&mut fight), 27.0);
    fight.turn(ALLY).by(FOE, Window::Legendary).cannot("Scorching Sands", ALLY).uses("Pounce", FOE).d20([10]);
    assert_eq!(scorch(&mut fight), 27.0);
}

#[test]
fn in_2024_a_gnoll_rampages_only_against_one_that_was_bloodied_already() {
    let mut fight = duel(soldier(), monster_2024("Gnoll Warrior")).wounded(HERO, 101.0);
    fight.turn(FOE).uses("Rend", HERO).cannot("Rampage", FOE).d20([15]);
    assert_eq!(fight.turn(FOE).uses("Rend", HERO).uses("Rampage", FOE).d20([15, 15]).took(HERO), 11.0);
}

#[test]
fn in_2024_a_goblin_boss_lets_an_ally_take_the_blow() {
    let mut fight = battle([soldier()], [monster_2024("Goblin Boss"), soldier()]);
    assert_eq!((fight.act(HERO, "Sword", FOE, [15]).took(FOE), fight.took(OTHER_FOE)), (0.0, 7.0));
    assert_eq!(against_2024("Goblin Boss").act(HERO, "Sword", FOE, [15]).took(FOE), 7.5);
}

#[test]
fn in_2024_a_pirate_captain_strikes_back_after_a_parry_and_not_after_a_plain_miss() {
    let mut fight = against_2024("Pirate Captain").always("Riposte");
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).took(HERO), 0.0);
    assert_eq!((fight.act(HERO, "Sword", FOE, [12, 10]).took(HERO), fight.took(FOE)), (13.0, 0.0));
}
