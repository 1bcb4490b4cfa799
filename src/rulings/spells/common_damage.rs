//! The damaging spells that are cast most, in detail.

use crate::core::model::DamageType::{self, *};
use crate::core::model::Score::{self, *};
use crate::core::model::{CreatureType, DamageMode, Line};
use crate::core::rules::d20::Edge;
use crate::rulings::arena::*;

/// A spell's level, its dice at that level, their sides and their type.
type Figures = (u8, usize, u32, DamageType);

/// Casts a spell with the given slot on a failed save or a hit, with every damage die showing 2.
fn cast(spell: &'static str, slot: u8, (_, dice, sides, kind): Figures) -> Arena {
    let mut fight = rolled_duel(caster(&[spell]), soldier());
    fight.turn(HERO).uses(spell, FOE).slot(slot).rolls([d(20, [8]), d(sides, vec![2; dice])]);
    assert_eq!((fight.took(FOE), fight.dealt(kind), fight.slots(HERO, slot)), (2.0 * dice as f32, true, 1), "{spell}");
    fight
}

fn gains_a_die_a_level(spell: &'static str, figures @ (level, dice, sides, kind): Figures) -> Arena {
    duel(caster(&[spell]), soldier()).turn(HERO).cannot(spell, FOE).slot(level - 1).play();
    cast(spell, level + 2, (level, dice + 2, sides, kind));
    cast(spell, level, figures)
}

/// `caught` is how many of a crowd it catches with middling luck.
fn is_a_save_for_half(spell: &'static str, score: Score, caught: usize, figures: Figures) {
    assert_eq!(gains_a_die_a_level(spell, figures).save(), (score, 15), "{spell}");
    let mut fight = battle([caster(&[spell]), soldier()], vec![soldier(); 6]);
    fight.turn(HERO).uses(spell, FOE).d20(vec![15; caught]);
    let mean = figures.1 as f32 * (figures.2 + 1) as f32 / 2.0;
    assert_eq!((fight.took(FOE), fight.took(ALLY)), (mean / 2.0, 0.0), "{spell}");
}

/// It deals `damage` again as each of the caster's turns starts, until the caster is distracted.
fn lingers<const N: usize>(spell: &'static str, slot: u8, later_saves: [u32; N], damage: f32) {
    let mut fight = duel(caster(&[spell]), soldier().zaps(1, Fire));
    fight.turn(HERO).uses(spell, FOE).slot(slot).d20([2]);
    for _ in 0..2 {
        assert_eq!(fight.turn(HERO).d20(later_saves).took(FOE), damage, "{spell}");
    }
    fight.act(FOE, "Zap", HERO, [9]);
    assert_eq!(fight.pass(HERO).took(FOE), 0.0, "{spell}");
}

#[test]
fn cantrips_gain_a_die_at_levels_five_eleven_and_seventeen() {
    for (spell, sides, kind) in [("Fire Bolt", 10, Fire), ("Chill Touch", 8, Necrotic), ("Sacred Flame", 8, Radiant)] {
        for (level, dice) in [(4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)] {
            let mut fight = rolled_duel(caster(&[spell]).level(level), soldier());
            fight.turn(HERO).uses(spell, FOE).rolls([d(20, [8]), d(sides, vec![1; dice])]);
            assert_eq!((fight.took(FOE), fight.dealt(kind), fight.slots(HERO, 1)), (dice as f32, true, 2), "{spell}");
        }
    }
}

#[test]
fn a_spell_attack_adds_the_modifier_and_proficiency() {
    let mut fight = duel(caster(&["Fire Bolt"]), soldier());
    assert_eq!([7, 8].map(|d20| fight.act(HERO, "Fire Bolt", FOE, [d20]).took(FOE)), [0.0, 11.0]);
}

#[test]
fn sacred_flame_does_nothing_on_a_dexterity_save() {
    let mut fight = duel(caster(&["Sacred Flame"]), soldier());
    assert_eq!((fight.act(HERO, "Sacred Flame", FOE, [15]).took(FOE), fight.save()), (0.0, (Dex, 15)));
}

#[test]
fn chill_touch_stops_healing_until_the_casters_next_turn() {
    let mut fight = duel(caster(&["Chill Touch"]), soldier().with("Regeneration"));
    fight.act(HERO, "Chill Touch", FOE, [8]);
    assert_eq!([(); 2].map(|()| fight.pass(FOE).hp(FOE)), [191.0, 200.0]);
}

#[test]
fn eldritch_blast_gains_beams_that_are_rolled_apart() {
    for (level, beams) in [(4, 1), (5, 2), (11, 3), (17, 4)] {
        let mut fight = duel(caster(&["Eldritch Blast"]).level(level), soldier());
        fight.turn(HERO).uses("Eldritch Blast", FOE).d20([8, 7, 7, 7].into_iter().take(beams));
        assert!(fight.took(FOE) == 5.5 && fight.dealt(Force));
    }
}

#[test]
fn magic_missile_never_misses_and_gains_a_dart_a_level() {
    let mut fight = duel(caster(&["Magic Missile"]), soldier());
    assert_eq!(
        [1, 3].map(|slot| fight.turn(HERO).uses("Magic Missile", FOE).slot(slot).play().took(FOE)),
        [10.5, 17.5]
    );
    assert!(fight.dealt(Force));
}

#[test]
fn scorching_ray_gains_a_ray_a_level_and_moves_on_from_the_fallen() {
    let mut fight = battle([caster(&["Scorching Ray"])], [soldier().hp(7), soldier()]);
    assert_eq!(fight.act(HERO, "Scorching Ray", FOE, [8, 8, 7]).took(OTHER_FOE), 7.0);
    assert_eq!(fight.turn(HERO).uses("Scorching Ray", OTHER_FOE).slot(4).d20([8; 5]).took(OTHER_FOE), 35.0);
    assert!(fight.dealt(Fire));
}

#[test]
fn guiding_bolt_lights_the_target_for_one_attack() {
    let mut fight = gains_a_die_a_level("Guiding Bolt", (1, 4, 6, Radiant));
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
    let mut fight = battle([caster(&["Guiding Bolt"]), soldier()], [soldier()]);
    fight.act(HERO, "Guiding Bolt", FOE, [8]);
    fight.act(ALLY, "Bow", FOE, [2, 2]);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2]).edge(), Edge::Even);
}

#[test]
fn guiding_bolt_fades_as_the_casters_next_turn_ends() {
    assert!(!cast("Guiding Bolt", 1, (1, 4, 6, Radiant)).pass(HERO).holds(FOE, "Guiding Bolt"));
}

#[test]
fn inflict_wounds_is_a_touch_for_three_d10() {
    gains_a_die_a_level("Inflict Wounds", (1, 3, 10, Necrotic));
    duel(caster(&["Inflict Wounds"]).line(Line::Back), soldier()).turn(HERO).cannot("Inflict Wounds", FOE).play();
}

#[test]
fn burning_hands_is_three_d6_in_a_small_cone() {
    is_a_save_for_half("Burning Hands", Dex, 2, (1, 3, 6, Fire));
}

#[test]
fn aganazzars_scorcher_is_three_d8_in_a_short_line() {
    is_a_save_for_half("Aganazzar's Scorcher", Dex, 2, (2, 3, 8, Fire));
}

#[test]
fn shatter_is_three_d8_against_constitution() {
    is_a_save_for_half("Shatter", Con, 2, (2, 3, 8, Thunder));
}

#[test]
fn fireball_and_lightning_bolt_are_eight_d6() {
    is_a_save_for_half("Fireball", Dex, 3, (3, 8, 6, Fire));
    is_a_save_for_half("Lightning Bolt", Dex, 3, (3, 8, 6, Lightning));
}

#[test]
fn an_area_rolls_its_damage_once_and_half_rounds_down() {
    let mut fight = Arena::new(DamageMode::Rolled, [caster(&["Shatter"])], vec![soldier(); 3]).begin();
    fight.turn(HERO).uses("Shatter", FOE).rolls([d(20, [14]), d(8, [1, 2, 8]), d(20, [15])]);
    assert_eq!([fight.took(FOE), fight.took(OTHER_FOE)], [11.0, 5.0]);
}

#[test]
fn an_area_fills_the_line_aimed_at_first() {
    let mut fight = battle([caster(&["Shatter"])], [soldier(), soldier().line(Line::Back), soldier().line(Line::Back)]);
    fight.act(HERO, "Shatter", OTHER_FOE, [2, 2]);
    assert_eq!([FOE, OTHER_FOE, Role::Monster(2)].map(|who| fight.took(who)), [0.0, 13.5, 13.5]);
}

#[test]
fn blight_is_eight_d8_on_one_living_creature() {
    is_a_save_for_half("Blight", Con, 1, (4, 8, 8, Necrotic));
    for kind in [CreatureType::Undead, CreatureType::Construct] {
        duel(caster(&["Blight"]), soldier().kind(kind)).turn(HERO).cannot("Blight", FOE).play();
    }
}

#[test]
fn call_lightning_strikes_again_for_an_action_and_no_slot() {
    is_a_save_for_half("Call Lightning", Dex, 2, (3, 3, 10, Lightning));
    let mut fight = duel(caster(&["Call Lightning"]), soldier());
    fight.turn(HERO).uses("Call Lightning", FOE).slot(4).d20([2]);
    assert_eq!(fight.turn(HERO).uses("Call Lightning", FOE).cannot("Bow", FOE).d20([2]).took(FOE), 22.0);
    assert_eq!([3, 4].map(|level| fight.slots(HERO, level)), [2, 1]);
    assert!(!fight.act(FOE, "Bow", HERO, [10, 9]).holds(HERO, "Call Lightning"));
}

#[test]
fn cloudkill_is_five_d8_each_round() {
    is_a_save_for_half("Cloudkill", Con, 3, (5, 5, 8, Poison));
    lingers("Cloudkill", 6, [2], 27.0);
}

#[test]
fn wall_of_fire_is_five_d8_each_round() {
    is_a_save_for_half("Wall of Fire", Dex, 3, (4, 5, 8, Fire));
    lingers("Wall of Fire", 5, [], 27.0);
}

#[test]
fn spirit_guardians_are_three_d8_each_round() {
    is_a_save_for_half("Spirit Guardians", Wis, 3, (3, 3, 8, Radiant));
    lingers("Spirit Guardians", 4, [2], 18.0);
}

#[test]
fn sickening_radiance_is_four_d10_at_any_level_and_nothing_on_a_save() {
    assert_eq!(cast("Sickening Radiance", 4, (4, 4, 10, Radiant)).save(), (Con, 15));
    assert_eq!(
        duel(caster(&["Sickening Radiance"]), soldier()).act(HERO, "Sickening Radiance", FOE, [15]).took(FOE),
        0.0
    );
    lingers("Sickening Radiance", 6, [2], 22.0);
}

#[test]
fn a_spiritual_weapon_gains_a_die_every_two_levels_and_strikes_for_a_bonus_action() {
    for (slot, damage) in [(2, 8.5), (3, 8.5), (4, 13.0)] {
        let mut fight = duel(caster(&["Spiritual Weapon", "Fireball"]), soldier());
        assert_eq!(fight.turn(HERO).uses("Spiritual Weapon", FOE).slot(slot).d20([8]).took(FOE), damage);
        fight.turn(HERO).uses("Spiritual Weapon", FOE).uses("Fireball", FOE).slot(5).d20([8, 2]);
        assert_eq!((fight.took(FOE), fight.slots(HERO, slot)), (damage + 35.0, 1));
    }
}

#[test]
fn a_spiritual_weapon_needs_no_concentration_or_room_and_lasts_a_minute() {
    let mut fight = duel(caster(&["Spiritual Weapon"]), soldier());
    fight.act(HERO, "Spiritual Weapon", FOE, [2]);
    fight.act(FOE, "Sword", HERO, [10]);
    assert_eq!(fight.act(HERO, "Spiritual Weapon", FOE, [2]).edge(), Edge::Even);
    assert!(fight.pass_rounds(HERO, 8).holds(HERO, "Spiritual Weapon"));
    assert!(!fight.pass(HERO).holds(HERO, "Spiritual Weapon"));
}
