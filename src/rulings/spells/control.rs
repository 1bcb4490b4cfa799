//! Spells that take a foe's turns away.

use super::tables::*;
use super::*;
use crate::core::model::Condition::{self, *};
use crate::core::model::DamageType::Force;
use crate::core::model::Score::{self, *};
use crate::core::model::{CreatureType, Side, Size};

fn immune_to(condition: Condition) -> Actor {
    soldier().edit(|it| it.defences.conditions.insert(condition))
}

/// A caster lets go once no other foe is left, so a second stands by, too big to be walled in.
fn with_a_foe_to_spare(spell: &str) -> Arena {
    battle([caster(&[spell])], [soldier(), soldier().edit(|it| it.size = Size::Huge)])
}

fn is_in_reach(fight: &mut Arena, is_expected: bool) {
    let turn = fight.turn(HERO);
    if is_expected {
        turn.uses("Bow", FOE).d20([2])
    } else {
        turn.cannot("Bow", FOE).play()
    };
}

#[test]
fn some_spells_hold_a_foe_until_it_saves() {
    for (spell, condition) in [("Hideous Laughter", Incapacitated), ("Fear", Frightened), ("Hold Monster", Paralyzed)] {
        assert!(cast(spell, FOE, soldier(), [15]).pass(FOE).could_act(FOE), "{spell}");
        let mut fight = cast(spell, FOE, soldier(), [14]);
        assert_eq!((fight.of(FOE).has(condition), fight.save()), (true, (Wis, 15)), "{spell}");
        assert_eq!([14, 15].map(|d20| fight.turn(FOE).d20([d20]).could_act(FOE)), [false; 2], "{spell}");
        assert!(fight.pass(FOE).could_act(FOE), "{spell}");
    }
}

#[test]
fn some_spells_hold_a_foe_until_it_is_hurt() {
    for spell in ["Suggestion", "Hypnotic Pattern", "Eyebite", "Mass Suggestion"] {
        let mut fight = battle([caster(&[spell]), soldier().zaps(1, Force)], [soldier()]);
        assert_eq!(fight.act(HERO, spell, FOE, [14]).save(), (Wis, 15), "{spell}");
        assert!(!fight.pass_rounds(FOE, 3).could_act(FOE), "{spell}");
        fight.act(ALLY, "Zap", FOE, []);
        assert!(fight.pass(FOE).could_act(FOE), "{spell}");
    }
}

#[test]
fn enchantments_pass_by_those_whom_they_cannot_touch() {
    for spell in
        ["Sleep", "Suggestion", "Hypnotic Pattern", "Mass Suggestion", "Irresistible Dance", "Dominate Monster"]
    {
        cannot_be_cast_on(spell, immune_to(Charmed));
    }
    for spell in ["Sleep", "Command", "Hold Monster", "Charm Person", "Dominate Person", "Dominate Beast"] {
        cannot_be_cast_on(spell, soldier().kind(CreatureType::Undead));
    }
    cannot_be_cast_on("Hideous Laughter", soldier().score(Int, 4));
    cannot_be_cast_on("Stinking Cloud", immune_to(Poisoned));
}

#[test]
fn a_higher_slot_reaches_more_foes() {
    for (spell, level, at_first) in [
        ("Bane", 1, 3),
        ("Command", 1, 1),
        ("Charm Person", 1, 1),
        ("Blindness/Deafness", 2, 1),
        ("Banishment", 4, 1),
        ("Hold Monster", 5, 1),
    ] {
        for more in [0, 2] {
            let mut fight = battle([caster(&[spell])], vec![soldier(); 6]);
            // Every roll given must be used, so this counts the saves.
            fight.turn(HERO).uses(spell, FOE).slot(level + more).d20(vec![15; usize::from(at_first + more)]);
        }
    }
}

#[test]
fn pools_of_hit_points_take_the_weakest_first() {
    for (spell, condition, slot, dice, sides) in [
        ("Sleep", Unconscious, 1, 5, 8),
        ("Sleep", Unconscious, 2, 7, 8),
        ("Color Spray", Blinded, 1, 6, 10),
        ("Color Spray", Blinded, 2, 8, 10),
    ] {
        let total = 2 * dice as u32;
        for (weaker, expected) in [(total, true), (total + 1, false)] {
            let mut fight = rolled_duel(caster(&[spell]), soldier().hp(weaker));
            fight.turn(HERO).uses(spell, FOE).slot(slot).rolls([d(sides, vec![2; dice])]);
            assert_eq!(fight.of(FOE).has(condition), expected, "{spell}");
        }
    }
    let mut fight = battle([caster(&["Sleep"])], [soldier().hp(12), soldier().hp(11)]);
    fight.act(HERO, "Sleep", FOE, []);
    assert_eq!([FOE, OTHER_FOE].map(|who| fight.of(who).has(Unconscious)), [false, true]);
}

#[test]
fn a_sleeper_wakes_prone_when_hurt() {
    let mut fight = battle([caster(&["Sleep"]), soldier().zaps(1, Force)], [soldier().hp(20)]);
    fight.act(HERO, "Sleep", FOE, []);
    let woken = fight.act(ALLY, "Zap", FOE, []).of(FOE);
    assert_eq!([Unconscious, Prone].map(|condition| woken.has(condition)), [false, true]);
}

#[test]
fn laughter_is_shaken_off_with_advantage_when_hurt() {
    let mut fight = battle([caster(&["Hideous Laughter"]), soldier().zaps(1, Force)], [soldier()]);
    fight.act(HERO, "Hideous Laughter", FOE, [14]);
    assert!(!fight.act(ALLY, "Zap", FOE, [14, 15]).of(FOE).has(Incapacitated));
}

#[test]
fn command_costs_one_turn_and_leaves_the_foe_prone() {
    let mut fight = cast("Command", FOE, soldier(), [14]);
    assert_eq!(fight.save(), (Wis, 15));
    assert!(!fight.pass(FOE).could_act(FOE) && fight.of(FOE).has(Prone));
    assert!(fight.pass(FOE).could_act(FOE));
}

#[test]
fn stinking_cloud_costs_a_turn_for_each_failed_save() {
    let mut fight = cast("Stinking Cloud", FOE, soldier(), [14]);
    assert_eq!(fight.save(), (Con, 15));
    assert!(!fight.pass(FOE).could_act(FOE));
    assert_eq!([15, 14].map(|d20| fight.turn(FOE).d20([d20]).could_act(FOE)), [true, false]);
}

#[test]
fn confusion_leaves_a_turn_only_on_nine_or_ten() {
    let mut fight = cast("Confusion", FOE, soldier(), [14]);
    let acts = [1, 8, 9].map(|face| fight.turn(FOE).rolls([d(10, [face]), d(20, [14])]).could_act(FOE));
    assert_eq!(acts, [false, false, true]);
    assert!(!fight.turn(FOE).rolls([d(10, [1]), d(20, [15])]).holds(FOE, "Confused"));
}

#[test]
fn bestow_curse_wastes_turns_and_needs_no_concentration_from_level_five() {
    for (slot, concentrates) in [(4, true), (5, false)] {
        let mut fight = duel(caster(&["Bestow Curse"]), soldier());
        fight.turn(HERO).uses("Bestow Curse", FOE).slot(slot).d20([14]);
        assert_eq!(fight.of(HERO).concentrating_on.is_some(), concentrates);
        assert_eq!([14, 15, 14].map(|d20| fight.turn(FOE).d20([d20]).could_act(FOE)), [false, true, false]);
    }
}

#[test]
fn the_banished_and_the_walled_in_are_out_of_the_fight_for_a_minute() {
    let spells: [(_, Option<Score>); 5] = [
        ("Banishment", Some(Cha)),
        ("Resilient Sphere", Some(Dex)),
        ("Wall of Stone", Some(Dex)),
        ("Wall of Force", None),
        ("Forcecage", None),
    ];
    for (spell, score) in spells {
        let mut fight = with_a_foe_to_spare(spell);
        fight.turn(HERO).uses(spell, FOE).d20(score.map(|_| 14));
        assert!(score.is_none_or(|score| fight.save() == (score, 15)), "{spell}");
        is_in_reach(&mut fight, false);
        assert!(!fight.pass_rounds(FOE, 9).could_act(FOE), "{spell}");
        is_in_reach(&mut fight, true);
    }
    cannot_be_cast_on("Resilient Sphere", soldier().edit(|it| it.size = Size::Huge));
}

#[test]
fn the_maze_takes_a_twenty_to_leave() {
    let mut fight = with_a_foe_to_spare("Maze");
    fight.act(HERO, "Maze", FOE, []);
    assert!(!fight.turn(FOE).d20([19]).could_act(FOE));
    is_in_reach(&mut fight, false);
    assert_eq!(fight.turn(FOE).d20([20]).save(), (Int, 20));
    is_in_reach(&mut fight, true);
}

#[test]
fn plane_shift_needs_a_hit_and_a_failed_save() {
    let is_gone = |fight: Arena| fight.view().is_beaten(Side::Monsters);
    assert!(!is_gone(cast("Plane Shift", FOE, soldier(), [7])));
    assert_eq!([15, 14].map(|d20| is_gone(cast("Plane Shift", FOE, soldier(), [8, d20]))), [false, true]);
}

#[test]
fn the_dominated_fight_their_friends_until_pain_frees_them() {
    for (spell, kind) in [
        ("Dominate Beast", CreatureType::Beast),
        ("Dominate Person", CreatureType::Humanoid),
        ("Dominate Monster", CreatureType::Dragon),
    ] {
        let mut fight = battle([caster(&[spell])], [soldier().kind(kind), soldier().zaps(1, Force)]);
        assert!(!fight.act(HERO, spell, FOE, [14, 15]).holds(FOE, "Dominated"), "{spell}");
        fight.act(HERO, spell, FOE, [14, 14]);
        assert_eq!(fight.act(FOE, "Sword", OTHER_FOE, [10]).took(OTHER_FOE), 7.5, "{spell}");
        assert_eq!([14, 15].map(|d20| fight.act(OTHER_FOE, "Zap", FOE, [d20]).holds(FOE, "Dominated")), [true, false]);
    }
}

#[test]
fn power_word_stun_needs_no_save_at_a_hundred_and_fifty_hit_points() {
    cannot_be_cast_on("Power Word Stun", soldier().hp(151));
    let mut fight = cast("Power Word Stun", FOE, soldier().hp(150), []);
    assert_eq!([14, 15].map(|d20| fight.turn(FOE).d20([d20]).of(FOE).has(Stunned)), [true, false]);
    assert_eq!(fight.save(), (Con, 15));
}

#[test]
fn flesh_to_stone_is_decided_by_three_saves_of_a_kind() {
    for (last, is_stone) in [(14, true), (15, false)] {
        let mut fight = cast("Flesh to Stone", FOE, soldier(), [14]);
        assert_eq!([14, 15, 15, 14].map(|d20| fight.turn(FOE).d20([d20]).of(FOE).has(Restrained)), [true; 4]);
        let foe = fight.turn(FOE).d20([last]).of(FOE);
        assert_eq!((foe.has(Petrified), foe.has(Restrained)), (is_stone, false));
    }
}

#[test]
fn in_2024_sleep_takes_two_failed_saves_whatever_the_hit_points() {
    for (second, is_asleep) in [(14, true), (15, false)] {
        let mut fight = duel_in_2024("Sleep", soldier());
        fight.act(HERO, "Sleep", FOE, [14]);
        assert!(fight.of(FOE).has(Incapacitated) && !fight.of(FOE).has(Unconscious));
        fight.turn(FOE).d20([second]);
        assert_eq!([Unconscious, Incapacitated].map(|it| fight.of(FOE).has(it)), [is_asleep; 2]);
        assert_eq!(fight.of(HERO).concentrating_on.is_some(), is_asleep);
    }
}

#[test]
fn in_2024_command_and_hold_monster_work_on_the_undead() {
    for spell in ["Command", "Hold Monster"] {
        let mut fight = duel_in_2024(spell, soldier().kind(CreatureType::Undead));
        assert!(!fight.act(HERO, spell, FOE, [14]).of(FOE).can_act, "{spell}");
    }
}

#[test]
fn enemies_abound_costs_half_of_the_turns() {
    let mut fight = cast("Enemies Abound", FOE, soldier(), [14]);
    assert_eq!([1, 2].map(|face| fight.turn(FOE).rolls([d(2, [face])]).could_act(FOE)), [false, true]);
}

#[test]
fn hold_person_paralyzes_a_humanoid_until_it_saves() {
    let mut fight = battle([caster(&["Hold Person"])], [soldier(), soldier().kind(CreatureType::Giant)]);
    assert_eq!(
        fight.turn(HERO).cannot("Hold Person", OTHER_FOE).uses("Hold Person", FOE).d20([14]).save(),
        (Score::Wis, 15)
    );
    assert_eq!([14, 15].map(|d20| fight.turn(FOE).d20([d20]).of(FOE).has(Paralyzed)), [true, false]);
    assert!(fight.of(HERO).concentrating_on.is_none());
}

#[test]
fn hold_person_takes_one_more_target_a_level() {
    let mut fight = battle([caster(&["Hold Person"])], vec![soldier(); 3]);
    fight.turn(HERO).uses("Hold Person", FOE).slot(3).then("Hold Person", Role::Monster(2)).d20([2, 2]);
    assert_eq!([0, 1, 2].map(|nth| fight.of(Role::Monster(nth)).has(Paralyzed)), [true, false, true]);
}

#[test]
fn hold_person_needs_a_target_that_is_seen() {
    let mut fight = duel(caster(&["Hold Person"]), soldier().curses(Blinded));
    fight.act(FOE, "Curse", HERO, []);
    fight.turn(HERO).cannot("Hold Person", FOE).play();
}
