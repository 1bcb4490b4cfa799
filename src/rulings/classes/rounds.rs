//! What each stock hero deals in a round that spends nothing but a rage, when every attack hits and every save fails.

use super::*;
use crate::core::fight::Event;

const LEVELS: [u8; 4] = [1, 5, 11, 20];
const HITS: u32 = 17;
const FAILS: u32 = 1;
/// These would spend something, or roll dice of their own.
const SET_ASIDE: [&str; 6] =
    ["Divine Smite", "Stunning Strike", "Quivering Palm", "Empowered Spell", "Hurl Through Hell", "Feral Instinct"];

/// The moves, each with its target; the d20s that they roll; the attacks among those; and the damage.
type Round = (&'static [(&'static str, Role)], usize, usize, f32);

fn check(class: &str, d20: u32, foe: Actor, rounds: [Round; 4]) {
    for (level, (moves, rolls, attacks, damage)) in LEVELS.into_iter().zip(rounds) {
        let hero = bundled(&format!("{class} {level}"));
        let hero = hero.edit(|it| it.features.retain(|used| !SET_ASIDE.contains(&used.name.as_str())));
        let mut fight = duel(hero, foe.clone());
        let turn = moves.iter().fold(fight.turn(HERO), |turn, &(name, target)| turn.uses(name, target));
        let after = turn.d20(vec![d20; rolls]);
        let made = after.events.iter().filter(|event| matches!(event, Event::Attack { .. })).count();
        assert_eq!((made, after.took(FOE)), (attacks, (damage * 100.0).round() / 100.0), "{class} {level}");
    }
}

const EXTRA_ATTACK: (&str, Role) = ("Extra Attack", HERO);

#[test]
fn a_barbarian_adds_strength_and_rage_to_a_d12_and_later_attacks_recklessly() {
    let raging = &[("Rage", HERO), EXTRA_ATTACK];
    check(
        "Barbarian",
        HITS,
        soldier(),
        [
            (&[("Rage", HERO), ("Greataxe", FOE)], 1, 1, 6.5 + 3.0 + 2.0),
            (raging, 4, 2, 2.0 * (6.5 + 4.0 + 2.0)),
            (raging, 4, 2, 2.0 * (6.5 + 5.0 + 3.0)),
            (raging, 4, 2, 2.0 * (6.5 + 7.0 + 4.0)),
        ],
    );
}

#[test]
fn a_fighter_rerolls_a_greatsword_for_up_to_four_attacks() {
    let greatsword = 2.0 * (3.5 + 3.5 + 3.0 + 4.0 + 5.0 + 6.0) / 6.0;
    check(
        "Fighter",
        HITS,
        soldier(),
        [
            (&[("Greatsword", FOE)], 1, 1, greatsword + 3.0),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (greatsword + 4.0)),
            (&[EXTRA_ATTACK], 3, 3, 3.0 * (greatsword + 5.0)),
            (&[EXTRA_ATTACK], 4, 4, 4.0 * (greatsword + 5.0)),
        ],
    );
}

#[test]
fn a_monk_follows_its_staff_with_a_growing_die() {
    let both = &[EXTRA_ATTACK, ("Martial Arts", FOE)];
    check(
        "Monk",
        HITS,
        soldier(),
        [
            (&[("Quarterstaff", FOE), ("Martial Arts", FOE)], 2, 2, 4.5 + 2.5 + 2.0 * 3.0),
            (both, 3, 3, 2.0 * 4.5 + 3.5 + 3.0 * 4.0),
            (both, 3, 3, 3.0 * (4.5 + 5.0)),
            (both, 3, 3, 3.0 * (5.5 + 5.0)),
        ],
    );
}

#[test]
fn a_paladin_duels_and_later_adds_a_radiant_d8() {
    check(
        "Paladin",
        HITS,
        soldier(),
        [
            (&[("Longsword", FOE)], 1, 1, 4.5 + 3.0),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (4.5 + 4.0 + 2.0)),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (4.5 + 5.0 + 2.0 + 4.5)),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (4.5 + 5.0 + 2.0 + 4.5)),
        ],
    );
}

#[test]
fn a_rangers_second_arrow_finds_a_wounded_target() {
    check(
        "Ranger",
        HITS,
        soldier(),
        [
            (&[("Longbow", FOE)], 1, 1, 4.5 + 3.0),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (4.5 + 4.0) + 4.5),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (4.5 + 5.0) + 4.5),
            (&[EXTRA_ATTACK], 2, 2, 2.0 * (4.5 + 5.0) + 4.5),
        ],
    );
}

#[test]
fn a_rogue_with_advantage_adds_a_d6_for_every_two_levels() {
    let exposed = soldier().can(json!({"name": "Exposed", "modifiers": [{"is": "attacked_with_advantage"}]}));
    let shot = |dexterity: f32, dice: f32| -> Round { (&[("Shortbow", FOE)], 2, 1, 3.5 + dexterity + dice * 3.5) };
    check("Rogue", HITS, exposed, [shot(3.0, 1.0), shot(4.0, 3.0), shot(5.0, 6.0), shot(5.0, 10.0)]);
}

#[test]
fn bards_and_clerics_force_saves_with_growing_cantrips() {
    let mockery = |dice: f32| -> Round { (&[("Vicious Mockery", FOE)], 1, 0, dice * 2.5) };
    check("Bard", FAILS, soldier(), [1.0, 2.0, 3.0, 4.0].map(mockery));
    let flame = |dice: f32| -> Round { (&[("Sacred Flame", FOE)], 1, 0, dice * 4.5) };
    check("Cleric", FAILS, soldier(), [1.0, 2.0, 3.0, 4.0].map(flame));
}

#[test]
fn druids_sorcerers_and_wizards_hurl_growing_fire() {
    // The greatest druid has advantage from Foresight.
    let flame = |(dice, rolls): (f32, usize)| -> Round { (&[("Produce Flame", FOE)], rolls, 1, dice * 4.5) };
    check("Druid", HITS, soldier(), [(1.0, 1), (2.0, 1), (3.0, 1), (4.0, 2)].map(flame));
    // By the eleventh level both add their casting modifier.
    let bolt = |damage: f32| -> Round { (&[("Fire Bolt", FOE)], 1, 1, damage) };
    for class in ["Sorcerer", "Wizard"] {
        check(class, HITS, soldier(), [5.5, 2.0 * 5.5, 3.0 * 5.5 + 5.0, 4.0 * 5.5 + 5.0].map(bolt));
    }
}

#[test]
fn a_warlock_adds_charisma_to_each_beam_from_the_second_level() {
    let beams = |count: usize, bonus: f32| -> Round {
        (&[("Eldritch Blast", FOE)], count, count, count as f32 * (5.5 + bonus))
    };
    check("Warlock", HITS, soldier(), [beams(1, 0.0), beams(2, 4.0), beams(3, 5.0), beams(4, 5.0)]);
}
