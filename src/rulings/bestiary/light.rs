//! Monsters that shun the light, or need none.

use super::*;
use crate::core::model::Light;
use crate::core::rules::d20::Edge;

fn in_light(light: Light, monster: Actor) -> Arena {
    Arena::staged(|encounter| encounter.room.light = light, [soldier()], [monster]).begin()
}

#[test]
fn sunlight_hinders_the_sensitive_and_a_lamp_does_not() {
    for (name, attack) in [("Kobold", "Dagger"), ("Kobold Warrior (2024)", "Dagger"), ("Shadow", "Strength Drain")] {
        assert_eq!(in_light(Light::Sunlight, bundled(name)).act(FOE, attack, HERO, [15, 2]).edge(), Edge::Disadvantage);
        assert_ne!(in_light(Light::Bright, bundled(name)).act(FOE, attack, HERO, [2]).edge(), Edge::Disadvantage);
    }
    let mut fight = in_light(Light::Sunlight, soldier().with("Sunlight Sensitivity"));
    assert_eq!(fight.act(FOE, "Sword", HERO, [15, 2]).took(HERO), 0.0);
}

#[test]
fn a_vampire_spawn_burns_in_the_sun_and_does_not_regenerate() {
    for (name, light, left) in [
        ("Vampire Spawn", Light::Sunlight, 30.0),
        ("Vampire Spawn", Light::Bright, 60.0),
        ("Vampire Spawn (2024)", Light::Sunlight, 30.0),
        ("Vampire Spawn (2024)", Light::Bright, 50.0),
    ] {
        assert_eq!(in_light(light, bundled(name)).wounded(FOE, 50.0).pass(FOE).hp(FOE), left, "{name}");
    }
}

#[test]
fn a_shadow_hides_only_out_of_bright_light() {
    in_light(Light::Bright, bundled("Shadow")).turn(FOE).cannot("Shadow Stealth", FOE).play();
    let mut fight = in_light(Light::Dim, bundled("Shadow"));
    fight.turn(FOE).uses("Shadow Stealth", FOE).d20([10]);
    assert!(!fight.view().sees(fight.seat(HERO), fight.seat(FOE)));
}

#[test]
fn a_devil_sees_into_magical_darkness() {
    for (name, sees) in [("Lemure", true), ("Lemure (2024)", true), ("Dretch", false)] {
        let mut fight = duel(bundled("Darkmantle"), bundled(name));
        fight.act(HERO, "Darkness Aura", HERO, []);
        assert_eq!(fight.view().sees(fight.seat(FOE), fight.seat(HERO)), sees, "{name}");
    }
}

#[test]
fn a_fire_beetle_lights_a_dark_room() {
    for (name, is_seen) in [("Giant Fire Beetle", true), ("Giant Rat", false)] {
        let fight = in_light(Light::Dark, bundled(name));
        assert_eq!(fight.view().sees(fight.seat(HERO), fight.seat(FOE)), is_seen, "{name}");
    }
}
