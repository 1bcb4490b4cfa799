//! Clerics and druids.

use super::*;
use crate::core::model::Condition::Incapacitated;
use crate::core::model::DamageType::Cold;
use crate::core::model::{CreatureType, Score, Tactic};

#[test]
fn turn_undead_sears_from_level_five_without_ending_the_turning() {
    let turned = |classes| {
        let mut fight = against(revised(classes), [soldier().kind(CreatureType::Undead)]);
        let after = fight.act(HERO, "Turn Undead", FOE, [2]);
        (after.took(FOE), after.of(FOE).has(Incapacitated), after.pool(HERO, "Channel Divinity"))
    };
    assert_eq!(["Cleric 2", "Cleric 5"].map(turned), [(0.0, true, 1), (4.0 * 4.5, true, 1)]);
}

#[test]
fn divine_spark_is_halved_by_a_constitution_save() {
    let mut fight = facing(revised("Cleric 7"));
    assert_eq!([2, 19].map(|d20| fight.act(HERO, "Divine Spark", FOE, [d20]).took(FOE)), [13.0, 6.5]);
    assert_eq!(fight.save(), (Score::Con, 15));
}

#[test]
fn blessed_strikes_add_to_a_cantrip_or_to_a_weapon() {
    let dealt = |option, name, d20| facing(choosing("Cleric 7", option)).act(HERO, name, FOE, [d20]).took(FOE);
    let both = |option| [dealt(option, "Sacred Flame", 2), dealt(option, "Mace", 15)];
    assert_eq!(["Potent Spellcasting (Cleric)", "Divine Strike"].map(both), [[13.0, 4.5], [9.0, 9.0]]);
}

#[test]
fn a_life_cleric_preserves_the_badly_hurt() {
    let mut fight = facing(revised("Cleric 4")).wounded(HERO, 1.0);
    assert_eq!(fight.act(HERO, "Preserve Life", HERO, []).hp(HERO), 11.0);
}

#[test]
fn divine_intervention_casts_a_spell_without_a_slot() {
    let mut fight = facing(revised("Cleric 10").edit(|it| it.casting.slots = [0; 9]));
    assert!(fight.act(HERO, "Flame Strike", FOE, [2]).took(FOE) > 0.0);
    fight.turn(HERO).cannot("Flame Strike", FOE).play();
}

#[test]
fn wild_shape_keeps_the_druids_hit_points_and_adds_temporary_ones() {
    let eager = revised("Druid 4").edit(|it| it.features.iter_mut().for_each(|used| used.tactic = Tactic::Usual));
    let mut fight = facing(eager).wounded(HERO, 7.0);
    let beast = fight.turn(HERO).uses("Wild Shape", HERO).cannot("Thunderwave", FOE).play().of(HERO);
    assert_eq!((beast.hp, beast.temp_hp, beast.true_form.is_some()), (7.0, 4.0, true));
}

#[test]
fn lands_aid_hurts_a_foe_and_heals_a_friend_for_one_wild_shape() {
    let mut fight = facing(revised("Druid 3")).wounded(HERO, 1.0);
    let after = fight.turn(HERO).uses("Land's Aid", FOE).uses("Healing Flowers", HERO).d20([2]);
    assert_eq!((after.took(FOE), after.hp(HERO), after.pool(HERO, "Wild Shape")), (7.0, 8.0, 1));
}

#[test]
fn a_druids_land_gives_its_spells_and_its_ward() {
    let took =
        |land| against(choosing("Druid 10", land), [soldier().zaps(20, Cold)]).act(FOE, "Zap", HERO, []).took(HERO);
    assert_eq!(["Polar Land", "Arid Land"].map(took), [10.0, 20.0]);
    assert_eq!(facing(revised("Druid 5")).act(HERO, "Fireball", FOE, [2]).took(FOE), 28.0);
}
