//! The peoples' traits.

use super::*;
use crate::core::model::Condition::{Charmed, Frightened, Poisoned};
use crate::core::model::DamageType::{Cold, Fire, Force, Poison};
use crate::core::model::{ClassLevel, Gear, Pick, Recipe, Score};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::library::builder;

fn fighter(ancestry: &str, level: u8, weapon: &str) -> Actor {
    let weapon = Gear { item: Pick::Named(weapon.into()), bonus: 0 };
    let classes = vec![ClassLevel::new("Fighter", level)];
    let recipe = Recipe { classes, ancestry: Some(ancestry.into()), weapon, ..Recipe::default() };
    soldier().edit(|it| *it = builder::build(recipe, Default::default()).unwrap())
}

#[test]
fn each_has_advantage_against_its_own_condition_only() {
    for (feature, condition) in
        [("Dwarven Resilience", Poisoned), ("Fey Ancestry", Charmed), ("Brave", Frightened), ("Steel Will", Frightened)]
    {
        let mut fight = duel(soldier().with(feature), hexer(&condition.to_string()));
        assert!(!fight.act(FOE, "Hex", HERO, [2, 15]).of(HERO).has(condition), "{feature}");
        assert!(duel(soldier().with(feature), hexer("blinded")).act(FOE, "Hex", HERO, [2]).holds(HERO, "blinded"));
    }
}

#[test]
fn the_reborn_save_against_poison_with_advantage() {
    let mut fight = duel(fighter("Reborn", 1, "Longsword"), hexer("poisoned"));
    assert!(!fight.act(FOE, "Hex", HERO, [2, 19]).of(HERO).has(Poisoned));
}

#[test]
fn a_starlight_step_leaves_melee() {
    let mut fight = duel(fighter("Astral Elf", 1, "Longsword"), soldier());
    assert!(fight.act(FOE, "Sword", HERO, [2]).of(HERO).is_engaged());
    assert!(!fight.act(HERO, "Starlight Step", HERO, []).of(HERO).is_engaged());
}

#[test]
fn a_dwarf_has_advantage_against_a_poison_that_does_something_else() {
    let save = json!({"of": "con", "dc": 15, "against_poison": true, "fail": [{"apply": {"conditions": ["blinded"]}}]});
    let sting = json!({"name": "Sting", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"save": save}]});
    let mut fight = duel(soldier().with("Dwarven Resilience"), soldier().can(sting));
    assert!(!fight.act(FOE, "Sting", HERO, [2, 15]).holds(HERO, "blinded"));
}

#[test]
fn a_dwarf_takes_half_of_poison() {
    let mut fight = duel(soldier().with("Dwarven Resilience"), soldier().zaps(20, Poison));
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 10.0);
}

#[test]
fn halfling_luck_rolls_a_one_again_once_and_a_two_never() {
    let mut fight = duel(soldier().with("Halfling Luck"), soldier().traps(Score::Dex));
    assert_eq!(fight.act(HERO, "Sword", FOE, [1, 10]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(HERO, "Sword", FOE, [1, 1]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(FOE, "Trap", HERO, [1, 15]).took(HERO), 10.0);
}

#[test]
fn gnome_cunning_guards_the_mind_against_magic_only() {
    let mut fight = duel(soldier().with("Gnome Cunning"), hexer("charmed").traps(Score::Wis));
    assert!(!fight.act(FOE, "Hex", HERO, [2, 15]).of(HERO).has(Charmed));
    assert_eq!(fight.act(FOE, "Trap", HERO, [2]).took(HERO), 20.0);
}

#[test]
fn relentless_endurance_keeps_one_hit_point_once() {
    let mut fight = duel(soldier().with("Relentless Endurance"), soldier().zaps(30, Fire)).wounded(HERO, 5.0);
    assert_eq!([(); 2].map(|()| fight.act(FOE, "Zap", HERO, []).hp(HERO)), [1.0, 0.0]);
}

#[test]
fn savage_attacks_add_one_of_the_weapons_dice() {
    let mut fight = duel(fighter("Half-Orc", 1, "Warhammer"), soldier());
    let after = fight.act(HERO, "Warhammer", FOE, [20]);
    assert_eq!((after.used("Savage Attacks"), after.took(FOE)), (true, 3.0 * 4.5 + 3.0 + 2.0));
}

#[test]
fn the_small_swing_heavy_weapons_at_disadvantage() {
    let mut fight = duel(fighter("Rock Gnome", 1, "Maul"), soldier());
    assert_eq!(fight.act(HERO, "Maul", FOE, [15, 2]).edge(), Edge::Disadvantage);
}

#[test]
fn a_dragonborns_breath_grows_at_the_sixth_level() {
    let dealt = |level| {
        let mut fight = duel(fighter("Dragonborn (fire)", level, "Maul"), soldier());
        fight.act(HERO, "Breath Weapon", FOE, [2]).took(FOE)
    };
    assert_eq!([5, 6].map(dealt), [7.0, 10.5]);
}

#[test]
fn a_goliath_shrugs_off_one_blow() {
    let mut fight = duel(fighter("Goliath", 3, "Maul"), soldier().zaps(10, Fire)).always("Stone's Endurance");
    assert_eq!([(); 2].map(|()| fight.act(FOE, "Zap", HERO, []).took(HERO)), [1.5, 10.0]);
}

#[test]
fn a_changed_aasimar_adds_its_level_once_a_turn() {
    let dealt = |is_changed: bool| {
        let mut fight = duel(fighter("Aasimar", 5, "Maul"), soldier());
        if is_changed {
            fight.act(HERO, "Radiant Soul", FOE, []);
        }
        fight.act(HERO, "Extra Attack", HERO, [15, 15]).took(FOE)
    };
    assert_eq!((dealt(true) - dealt(false)).round(), 5.0);
}

#[test]
fn a_tabaxi_sprints_at_a_distant_foe() {
    let mut fight = Arena::staged(|it| it.distance = 55, [fighter("Tabaxi", 3, "Maul")], [soldier()]).begin();
    assert!(fight.act(HERO, "Maul", FOE, [2]).used("Feline Agility"));
}

#[test]
fn in_2024_a_human_has_heroic_inspiration_for_one_roll() {
    let mut fight = battle_2024(fighter_of("Human", &[]), [soldier().traps(Score::Cha)]).always("Heroic Inspiration");
    assert_eq!(fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
    assert_eq!(fight.act(HERO, "Greatsword", FOE, [2]).blow(), AttackResult::Miss);
}

#[test]
fn in_2024_a_dragonborn_breathes_the_element_of_its_ancestry() {
    let mut fight = duel_2024(fighter_of("Dragonborn", &["White Dragonborn"]));
    let after = fight.act(HERO, "Breath Weapon", FOE, [2]);
    assert_eq!((after.took(FOE), after.dealt(Cold), after.save()), (5.5, true, (Score::Dex, 12)));
}

#[test]
fn in_2024_a_stone_goliath_shrugs_off_damage() {
    let mut fight = battle_2024(fighter_of("Goliath", &[]), [soldier().zaps(10, Force)]).always("Stone's Endurance");
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 10.0 - 6.5 - 2.0);
}

#[test]
fn a_tortles_shell_is_as_good_as_splint() {
    let wizard =
        hero("Wizard 1", |recipe| recipe.ancestry = Some("Turtle".into())).edit(|it| it.casting = Default::default());
    let mut fight = duel(wizard, soldier());
    assert_eq!([11, 12].map(|d20| fight.act(FOE, "Bow", HERO, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
}
