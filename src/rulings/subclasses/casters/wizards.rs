//! The wizards' traditions.

use super::*;

#[test]
fn portent_hands_a_low_roll_to_a_foe_and_a_high_one_to_itself() {
    let diviner = adept("Wizard 3", "Divination", &["Blight"]);
    let fight = Arena::new(DamageMode::Average, [diviner], [soldier().traps(Score::Dex)]);
    let mut fight = fight.begin_with([15, 14, 2, 19]).always("Portent");
    assert_eq!(fight.act(HERO, "Blight", FOE, []).took(FOE), 36.0);
    assert_eq!(fight.act(FOE, "Trap", HERO, []).took(HERO), 10.0);
    assert_eq!(fight.act(FOE, "Trap", HERO, [2]).took(HERO), 20.0);
}

#[test]
fn portent_spoils_an_attack_on_an_ally_and_lands_the_allys_own() {
    let fight = Arena::new(DamageMode::Average, [adept("Wizard 3", "Divination", &[]), soldier()], [soldier()]);
    let mut fight = fight.begin_with([15, 14, 13, 2, 19]).always("Portent");
    assert_eq!(fight.act(FOE, "Sword", ALLY, []).took(ALLY), 0.0);
    assert_eq!(fight.act(ALLY, "Sword", FOE, []).took(FOE), 7.5);
    assert_eq!(fight.pool(HERO, "Portent"), 0);
}

#[test]
fn an_arcane_ward_soaks_damage_and_abjurations_refill_it() {
    let mut fight = duel(adept("Wizard 5", "Abjuration", &["Mage Armor"]), soldier().zaps(9, DamageType::Fire));
    assert_eq!([(); 2].map(|()| fight.act(FOE, "Zap", HERO, []).took(HERO)), [0.0, 4.0]);
    assert_eq!(fight.turn(HERO).uses("Mage Armor", HERO).slot(3).play().pool(HERO, "Arcane Ward"), 6);
}

#[test]
fn grim_harvest_heals_by_the_level_of_the_spell_that_kills() {
    let necromancer = adept("Wizard 5", "Necromancy", &["Blight"]);
    let mut fight = battle([necromancer], [soldier().hp(5), soldier()]).wounded(HERO, 10.0);
    assert_eq!(fight.act(HERO, "Blight", FOE, [2]).hp(HERO), 18.0);
}

#[test]
fn undead_thralls_come_for_a_slot() {
    let fight = duel(adept("Wizard 6", "Necromancy", &[]), soldier());
    assert_eq!((fight.hp(PET), fight.slots(HERO, 3)), (19.0, 1));
}

#[test]
fn a_master_transmuter_heals_completely() {
    let mut fight = battle([adept("Wizard 14", "Transmutation", &[]), soldier()], [soldier()]).wounded(ALLY, 1.0);
    assert_eq!(fight.act(HERO, "Master Transmuter", ALLY, []).hp(ALLY), 200.0);
}

#[test]
fn damage_does_not_break_a_conjurers_conjuration() {
    let keeps = |spell| {
        let mut fight = duel(adept("Wizard 10", "Conjuration", &[spell]), soldier().zaps(9, DamageType::Fire));
        fight.act(HERO, spell, HERO, []);
        fight.act(FOE, "Zap", HERO, [2]).holds(HERO, spell)
    };
    assert_eq!(["Flaming Sphere", "Blur"].map(keeps), [true, false]);
}

#[test]
fn an_illusory_self_takes_one_attack() {
    let mut fight = duel(adept("Wizard 10", "Illusion", &[]), soldier()).always("Illusory Self");
    assert_eq!(fight.act(FOE, "Sword", HERO, []).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 7.5);
}

#[test]
fn a_split_enchantment_holds_two() {
    let mut fight = battle([adept("Wizard 10", "Enchantment", &["Hold Person"])], [soldier(), soldier()]);
    let after = fight.act(HERO, "Hold Person", FOE, [2, 2]);
    assert!([FOE, OTHER_FOE].iter().all(|&foe| after.of(foe).has(Condition::Paralyzed)));
}

#[test]
fn a_bladesong_adds_intelligence_to_ac_and_later_to_damage() {
    let mut fight = duel(adept("Wizard 14", "Bladesinger", &[]), soldier());
    let after = fight.turn(HERO).uses("Bladesong", HERO).uses("Sword", FOE).d20([10]);
    assert_eq!((after.of(HERO).standing.ac, after.took(FOE)), (19, 11.5));
}

#[test]
fn arcane_deflection_adds_four_to_a_save() {
    let mut fight = duel(adept("Wizard 2", "War Magic", &[]), soldier().traps(Score::Dex)).always("Arcane Deflection");
    assert_eq!([11, 10].map(|d20| fight.act(FOE, "Trap", HERO, [d20]).took(HERO)), [10.0, 20.0]);
}

#[test]
fn a_chronal_shift_has_a_hit_rolled_again() {
    let mut fight = duel(adept("Wizard 2", "Chronurgy", &[]), soldier()).always("Chronal Shift");
    assert_eq!(fight.act(FOE, "Sword", HERO, [15, 2]).took(HERO), 0.0);
}

#[test]
fn violent_attraction_adds_to_an_allys_hit() {
    let mut fight =
        battle([adept("Wizard 10", "Graviturgy", &[]), soldier()], [soldier()]).always("Violent Attraction");
    assert_eq!(fight.act(ALLY, "Sword", FOE, [10]).took(FOE), 13.0);
}

#[test]
fn a_scribe_escapes_one_great_blow() {
    let mut fight = duel(adept("Wizard 14", "Scribes", &[]), soldier().zaps(40, DamageType::Fire));
    assert_eq!([(); 2].map(|()| fight.act(FOE, "Zap", HERO, []).took(HERO)), [0.0, 40.0]);
}

#[test]
fn potent_cantrip_is_for_cantrips_that_take_a_save() {
    let mut fight = duel(adept("Wizard 6", "Evocation", &["Sacred Flame", "Fire Bolt"]), soldier());
    assert_eq!(["Sacred Flame", "Fire Bolt"].map(|spell| fight.act(HERO, spell, FOE, [10]).took(FOE)), [12.6, 11.0]);
}
