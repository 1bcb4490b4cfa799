//! What may still happen as a creature dies.

use serde_json::json;

use crate::core::model::DamageType::Force;
use crate::core::rules::dying::Life;
use crate::rulings::arena::*;

#[test]
fn a_killing_blow_still_feeds_its_dealer() {
    let hit = json!([{"damage": {"amount": 9, "type": "necrotic"}}, {"leech": {}}]);
    let bite = json!({"name": "Bite", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"attack": {"bonus": 5, "hit": hit}}]});
    let mut fight = battle([soldier().can(bite)], [soldier().hp(5), soldier()]).wounded(HERO, 50.0);
    assert_eq!(fight.act(HERO, "Bite", FOE, [10]).hp(HERO), 59.0);
}

#[test]
fn a_creature_can_rise_again_as_it_dies() {
    let rebirth = json!({"name": "Rebirth", "on": "dropped", "cost": [{"per_day": 1}], "when": [],
        "target": {"who": "me"}, "do": [{"revive": 20}]});
    let mut fight = battle([soldier().zaps(200, Force)], [soldier().can(rebirth), soldier()]);
    assert_eq!((fight.act(HERO, "Zap", FOE, []).of(FOE).life, fight.hp(FOE)), (Life::Up, 20.0));
    assert_eq!(fight.act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
}

#[test]
fn a_summon_raised_as_another_dies_does_not_take_its_seat() {
    let raise = |on, by| json!({"name": format!("Raise {on}"), "on": on, "by": by, "do": [{"summon": {"one_of": [{"creature": "Skeleton"}]}}]});
    let necromancer = soldier().can(raise("fight_start", "me")).can(raise("dropped", "ally"));
    let mut fight = duel(soldier().zaps(200, Force), necromancer);
    fight.act(HERO, "Zap", PET, []);
    assert_eq!((fight.of(PET).life, fight.of(Role::Summon(1)).life), (Life::Dead, Life::Up));
}

#[test]
fn a_drained_maximum_outlasts_a_form() {
    let sap = json!({"name": "Sap", "cost": ["action"], "target": {"who": "enemy", "range": 60}, "do": [{"drain": {"amount": 50}}]});
    let mut fight = duel(soldier().with("Wild Shape"), soldier().can(sap).zaps(11, Force));
    fight.act(FOE, "Sap", HERO, []);
    fight.act(HERO, "Wild Shape", HERO, []);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).of(HERO).max_hp, 150.0);
}
