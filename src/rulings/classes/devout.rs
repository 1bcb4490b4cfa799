//! Clerics, druids and paladins.

use super::*;
use crate::core::model::Condition::{Charmed, Frightened, Incapacitated, Poisoned, Stunned, Unconscious};
use crate::core::model::CreatureType::{Beast, Fiend, Humanoid};
use crate::core::model::DamageType::{Cold, Radiant};
use crate::core::model::{CreatureType, Score, Tactic};
use crate::core::rules::d20::{AttackResult, Edge};

fn tending(healer: Actor) -> Arena {
    battle([healer, soldier()], [soldier()]).wounded(ALLY, 10.0)
}

#[test]
fn disciple_of_life_adds_two_and_the_slots_level() {
    let mut fight = tending(caster(&["Cure Wounds"]).with("Disciple of Life"));
    assert_eq!(fight.turn(HERO).uses("Cure Wounds", ALLY).slot(2).play().hp(ALLY), 10.0 + 13.0 + 4.0);
}

#[test]
fn blessed_healer_heals_the_healer_too() {
    let mut fight = tending(caster(&["Cure Wounds", "Fire Bolt"]).with("Blessed Healer")).wounded(HERO, 50.0);
    assert_eq!(fight.act(HERO, "Cure Wounds", ALLY, []).hp(HERO), 53.0);
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [2]).hp(HERO), 53.0);
}

#[test]
fn preserve_life_is_shared_among_the_badly_hurt_and_spends_the_channel() {
    let cleric = soldier().level(6).with("Preserve Life").with("Turn Undead").number("channel_divinity", "2");
    let mut fight = tending(cleric).wounded(HERO, 40.0);
    let after = fight.turn(HERO).uses("Preserve Life", ALLY).then("Preserve Life", HERO).play();
    assert_eq!((after.hp(HERO), after.hp(ALLY), after.pool(HERO, "Channel Divinity")), (55.0, 25.0, 1));
    fight.turn(HERO).cannot("Preserve Life", HERO).play();
}

#[test]
fn divine_strike_comes_once_a_turn_and_doubles_at_fourteen() {
    let dealt = |level| {
        let mut fight = duel(soldier().level(level).attacks_twice().with("Divine Strike"), soldier());
        fight.act(HERO, "Twice", HERO, [10, 10]).took(FOE)
    };
    assert_eq!([13, 14].map(dealt), [19.5, 24.0]);
}

#[test]
fn natures_sanctuary_turns_a_beast_that_fails_its_save() {
    let took = |kind, d20s: &[u32]| {
        let mut fight = duel(caster(&[]).with("Nature's Sanctuary"), soldier().kind(kind));
        fight.turn(FOE).uses("Sword", HERO).d20(d20s.to_vec()).took(HERO)
    };
    assert_eq!([took(Beast, &[14]), took(Beast, &[15, 10]), took(Humanoid, &[10])], [0.0, 7.5, 7.5]);
}

#[test]
fn sacred_weapon_adds_charisma_to_hit() {
    let mut fight = duel(soldier().with("Sacred Weapon").score(Score::Cha, 16), soldier());
    assert_eq!(fight.act(HERO, "Sacred Weapon", HERO, []).pool(HERO, "Channel Divinity"), 0);
    assert_eq!([6, 7].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
}

#[test]
fn sacred_weapon_and_magic_weapon_wound_what_only_magic_can() {
    let paladin = || caster(&["Magic Weapon"]).with("Sacred Weapon");
    for (blessing, damage) in [("Sacred Weapon", 7.5), ("Magic Weapon", 8.5)] {
        let mut fight = duel(paladin(), bundled("Werewolf"));
        assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(FOE), 0.0);
        fight.act(HERO, blessing, HERO, []);
        assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(FOE), damage);
    }
}

#[test]
fn sacred_weapon_lasts_a_minute() {
    let mut fight = duel(soldier().with("Sacred Weapon"), soldier());
    fight.act(HERO, "Sacred Weapon", HERO, []);
    assert!(fight.pass_rounds(HERO, 9).holds(HERO, "Sacred Weapon"));
    assert!(!fight.pass(HERO).holds(HERO, "Sacred Weapon"));
}

#[test]
fn sacred_weapon_and_rage_end_in_sleep_but_not_in_a_stun() {
    for feature in ["Sacred Weapon", "Rage"] {
        for (condition, lasts) in [(Stunned, true), (Unconscious, false)] {
            let mut fight = duel(soldier().with(feature), soldier().curses(condition));
            assert!(fight.act(HERO, feature, HERO, []).holds(HERO, feature));
            assert_eq!(fight.act(FOE, "Curse", HERO, []).holds(HERO, feature), lasts, "{feature}");
        }
    }
}

#[test]
fn a_druid_who_falls_asleep_returns_to_its_own_shape() {
    let mut fight = duel(soldier().with("Wild Shape"), soldier().curses(Unconscious));
    assert!(fight.act(HERO, "Wild Shape", HERO, []).of(HERO).true_form.is_some());
    assert!(fight.act(FOE, "Curse", HERO, []).of(HERO).true_form.is_none());
}

#[test]
fn turn_resistance_and_turning_defiance_answer_every_kind_of_turning() {
    for feature in ["Turn Undead", "Turn the Unholy"] {
        for undead in ["Lich", "Ghast"] {
            let mut fight = duel(caster(&[]).with(feature), bundled(undead));
            assert!(!fight.act(HERO, feature, FOE, [2, 19]).holds(FOE, "Turned"), "{feature} on {undead}");
        }
    }
}

#[test]
fn turn_the_unholy_idles_a_fiend_until_it_is_hurt() {
    let mut fight = duel(caster(&[]).with("Turn the Unholy"), soldier().kind(Fiend));
    assert!(fight.act(HERO, "Turn the Unholy", FOE, [14]).holds(FOE, "Turned"));
    assert!(!fight.act(HERO, "Bow", FOE, [10]).holds(FOE, "Turned"));
    duel(caster(&[]).with("Turn the Unholy"), soldier()).turn(HERO).cannot("Turn the Unholy", FOE).play();
}

#[test]
fn the_auras_keep_off_charm_and_fear() {
    let is_cursed = |aura, condition| {
        duel(soldier().with(aura), soldier().curses(condition)).act(FOE, "Curse", HERO, []).of(HERO).has(condition)
    };
    assert!(!is_cursed("Aura of Devotion", Charmed) && is_cursed("Aura of Devotion", Frightened));
    assert!(!is_cursed("Aura of Courage", Frightened) && is_cursed("Aura of Courage", Charmed));
}

#[test]
fn improved_divine_smite_adds_to_every_melee_hit() {
    let fight = || duel(soldier().attacks_twice().with("Improved Divine Smite"), soldier());
    assert_eq!(fight().act(HERO, "Twice", HERO, [10, 10]).took(FOE), 24.0);
    assert!(!fight().act(HERO, "Bow", FOE, [10]).dealt(Radiant));
}

#[test]
fn cleansing_touch_ends_an_enemys_spell() {
    let mut fight = battle([soldier().with("Cleansing Touch"), soldier()], [caster(&["Hold Person"])]);
    assert!(fight.act(FOE, "Hold Person", ALLY, [2]).holds(ALLY, "paralyzed"));
    assert!(!fight.act(HERO, "Cleansing Touch", ALLY, []).holds(ALLY, "paralyzed"));
}

#[test]
fn purity_of_spirit_hampers_a_fiend_and_not_a_soldier() {
    let fight = |kind| duel(soldier().with("Purity of Spirit"), soldier().kind(kind));
    assert_eq!(fight(Fiend).act(FOE, "Sword", HERO, [15, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight(Humanoid).act(FOE, "Sword", HERO, [15]).edge(), Edge::Even);
}

#[test]
fn in_2024_turn_undead_sears_from_level_five_without_ending_the_turning() {
    let turned = |classes| {
        let mut fight = battle_2024(hero_2024(classes), [soldier().kind(CreatureType::Undead)]);
        let after = fight.act(HERO, "Turn Undead", FOE, [2]);
        (after.took(FOE), after.of(FOE).has(Incapacitated), after.pool(HERO, "Channel Divinity"))
    };
    assert_eq!(["Cleric 2", "Cleric 5"].map(turned), [(0.0, true, 1), (4.0 * 4.5, true, 1)]);
}

#[test]
fn in_2024_divine_spark_is_halved_by_a_constitution_save() {
    let mut fight = duel_2024(hero_2024("Cleric 7"));
    assert_eq!([2, 19].map(|d20| fight.act(HERO, "Divine Spark", FOE, [d20]).took(FOE)), [13.0, 6.5]);
    assert_eq!(fight.save(), (Score::Con, 15));
}

#[test]
fn in_2024_blessed_strikes_add_to_a_cantrip_or_to_a_weapon() {
    let dealt =
        |option, name, d20| duel_2024(hero_2024_choosing("Cleric 7", option)).act(HERO, name, FOE, [d20]).took(FOE);
    let both = |option| [dealt(option, "Sacred Flame", 2), dealt(option, "Mace", 15)];
    assert_eq!(["Potent Spellcasting (Cleric)", "Divine Strike"].map(both), [[13.0, 4.5], [9.0, 9.0]]);
}

#[test]
fn in_2024_a_life_cleric_preserves_the_badly_hurt() {
    let mut fight = duel_2024(hero_2024("Cleric 4")).wounded(HERO, 1.0);
    assert_eq!(fight.act(HERO, "Preserve Life", HERO, []).hp(HERO), 11.0);
}

#[test]
fn in_2024_divine_intervention_casts_a_spell_without_a_slot() {
    let mut fight = duel_2024(hero_2024("Cleric 10").edit(|it| it.casting.slots = [0; 9]));
    assert!(fight.act(HERO, "Flame Strike", FOE, [2]).took(FOE) > 0.0);
    fight.turn(HERO).cannot("Flame Strike", FOE).play();
}

#[test]
fn in_2024_wild_shape_keeps_the_druids_hit_points_and_adds_temporary_ones() {
    let eager = hero_2024("Druid 4").edit(|it| it.features.iter_mut().for_each(|used| used.tactic = Tactic::Usual));
    let mut fight = duel_2024(eager).wounded(HERO, 7.0);
    let beast = fight.turn(HERO).uses("Wild Shape", HERO).cannot("Thunderwave", FOE).play().of(HERO);
    assert_eq!((beast.hp, beast.temp_hp, beast.true_form.is_some()), (7.0, 4.0, true));
}

#[test]
fn in_2024_lands_aid_hurts_a_foe_and_heals_a_friend_for_one_wild_shape() {
    let mut fight = duel_2024(hero_2024("Druid 3")).wounded(HERO, 1.0);
    let after = fight.turn(HERO).uses("Land's Aid", FOE).uses("Healing Flowers", HERO).d20([2]);
    assert_eq!((after.took(FOE), after.hp(HERO), after.pool(HERO, "Wild Shape")), (7.0, 8.0, 1));
}

#[test]
fn in_2024_a_druids_land_gives_its_spells_and_its_ward() {
    let took = |land| {
        battle_2024(hero_2024_choosing("Druid 10", land), [soldier().zaps(20, Cold)])
            .act(FOE, "Zap", HERO, [])
            .took(HERO)
    };
    assert_eq!(["Polar Land", "Arid Land"].map(took), [10.0, 20.0]);
    assert_eq!(duel_2024(hero_2024("Druid 5")).act(HERO, "Fireball", FOE, [2]).took(FOE), 28.0);
}

#[test]
fn in_2024_lay_on_hands_heals_or_cures_poison_as_a_bonus_action() {
    let mut fight = battle_2024(hero_2024("Paladin 2"), [soldier().curses(Poisoned)]).wounded(HERO, 19.0);
    let missing = fight.of(HERO).max_hp - 19.0;
    fight.turn(HERO).uses("Longsword", FOE).uses("Lay on Hands", HERO).d20([2]);
    assert_eq!(f32::from(fight.pool(HERO, "Lay on Hands")), 10.0 - missing);
    fight.act(FOE, "Curse", HERO, []);
    assert!(!fight.act(HERO, "Purge Poison", HERO, []).of(HERO).has(Poisoned));
}

#[test]
fn in_2024_sacred_weapon_adds_charisma_from_the_attack_that_begins_it() {
    let mut fight = duel_2024(hero_2024("Paladin 3")).never("Divine Smite");
    let blows = [8, 8, 7].map(|d20| fight.act(HERO, "Longsword", FOE, [d20]).blow());
    assert_eq!(blows, [AttackResult::Hit, AttackResult::Hit, AttackResult::Miss]);
    assert_eq!(fight.pool(HERO, "Channel Divinity"), 1);
}

#[test]
fn in_2024_abjure_foes_frightens_until_damage_ends_it() {
    let mut fight = battle_2024(hero_2024("Paladin 9"), [soldier(), soldier()]).never("Divine Smite");
    let after = fight.act(HERO, "Abjure Foes", FOE, [2, 2]);
    assert!(after.of(FOE).has(Frightened) && after.of(OTHER_FOE).is(Quality::Slowed));
    assert!(!fight.act(HERO, "Longsword", FOE, [15]).of(FOE).has(Frightened));
}

#[test]
fn holy_nimbus_burns_an_enemy_that_starts_its_turn_beside_it() {
    let mut fight = duel(soldier().with("Holy Nimbus"), soldier());
    fight.act(HERO, "Holy Nimbus", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).took(FOE), 0.0);
    assert_eq!(fight.pass(FOE).took(FOE), 10.0);
}

#[test]
fn divine_health_spares_a_paladin_the_save_against_a_disease() {
    let paladin = |level: &str| duel(hero(level, |_| {}), bundled("Death Dog"));
    assert!(paladin("Paladin 2").act(FOE, "Bite", HERO, [19, 1]).holds(HERO, "Diseased"));
    assert!(!paladin("Paladin 3").act(FOE, "Bite", HERO, [19]).holds(HERO, "Diseased"));
}

#[test]
fn divine_intervention_comes_on_a_low_d100() {
    let healed = |d100| {
        let mut fight = duel(hero("Cleric 10", |_| {}), soldier()).wounded(HERO, 1.0);
        fight.turn(HERO).uses("Divine Intervention", HERO).rolls([d(100, [d100])]).hp(HERO) - 1.0
    };
    assert_eq!([10, 11].map(healed), [70.0, 0.0]);
}

#[test]
fn only_a_druid_with_beast_spells_casts_in_wild_shape() {
    let shaped = |level: &str| {
        let mut fight =
            duel(hero(level, |recipe| recipe.classes[0].subclass = Some("Circle of the Moon".into())), soldier());
        fight.turn(HERO).uses("Wild Shape", HERO).play();
        let view = fight.view();
        assert!(fight.of(HERO).true_form.is_some());
        view.actions(fight.seat(HERO)).any(|castings| view.plan[view.plan[castings[0]].name] == "Fire Storm")
    };
    assert_eq!(["Druid 17", "Druid 18"].map(shaped), [false, true]);
}

#[test]
fn no_cure_gets_a_creature_out_of_a_gullet() {
    let is_freed = |modifiers| {
        let status = json!({"name": "Dark", "conditions": ["blinded", "restrained"], "modifiers": modifiers});
        let gulp = json!({"name": "Gulp", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"apply": status}]});
        let mut fight = duel(caster(&["Lesser Restoration"]), soldier().can(gulp));
        fight.act(FOE, "Gulp", HERO, []);
        !fight.act(HERO, "Lesser Restoration", HERO, []).holds(HERO, "Dark")
    };
    assert_eq!([json!([]), json!([{"is": "enclosed"}])].map(is_freed), [true, false]);
}
