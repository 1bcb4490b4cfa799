//! At level 3, a longbow hits a soldier on a 10, for 7.5.

use super::*;

fn ranger(subclass: &str) -> Arena {
    duel(of("Ranger 3", subclass), soldier())
}

#[test]
fn a_hunter_has_the_prey_that_it_chose() {
    let took = |options, d20s: &[u32]| {
        let mut fight = battle([choosing("Ranger 3", "Hunter", options)], [soldier(), soldier()]).wounded(FOE, 100.0);
        let after = fight.turn(HERO).uses("Longbow", FOE).d20(d20s.to_vec());
        [FOE, OTHER_FOE].map(|foe| after.took(foe))
    };
    assert_eq!([took(&[], &[10]), took(&["Horde Breaker"], &[10, 10])], [[12.0, 0.0], [7.5, 7.5]]);
}

#[test]
fn a_beast_grows_with_the_ranger_level_alone() {
    assert_eq!(duel(of("Ranger 3 / Rogue 2", "Beast Master"), soldier()).hp(PET), 20.0);
}

#[test]
fn a_dread_ambusher_has_a_harder_attack_more_on_its_first_turn() {
    let mut fight = ranger("Gloom Stalker");
    assert_eq!(fight.turn(HERO).uses("Longbow", FOE).uses("Dread Ambusher", HERO).d20([10, 10]).took(FOE), 19.5);
    assert_eq!(fight.turn(HERO).uses("Longbow", FOE).cannot("Dread Ambusher", HERO).d20([10]).took(FOE), 7.5);
}

#[test]
fn each_adds_its_die_to_the_first_hit_of_a_turn() {
    for (subclass, die) in
        [("Monster Slayer", 3.5), ("Horizon Walker", 4.5), ("Fey Wanderer", 2.5), ("Swarmkeeper", 3.5)]
    {
        let mut fight = duel(of("Ranger 5", subclass), soldier());
        assert_eq!(fight.act(HERO, "Extra Attack", HERO, [10, 10]).took(FOE), 17.0 + die, "{subclass}");
    }
}
