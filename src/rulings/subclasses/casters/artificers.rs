//! The artificer and its specialists.

use super::*;

#[test]
fn a_cannon_fires_for_a_bonus_action() {
    let shot = |class| {
        let mut fight = duel(adept(class, "Artillerist", &[]), soldier());
        fight.turn(HERO).uses("Sword", FOE).uses("Force Ballista", FOE).d20([2, 15, 15]).took(FOE)
    };
    assert_eq!(["Artificer 3", "Artificer 9"].map(shot), [9.0, 13.5]);
}

#[test]
fn a_steel_defender_rends_when_commanded() {
    let mut fight = duel(adept("Artificer 3", "Battle Smith", &[]), soldier());
    assert_eq!(fight.act(HERO, "Command", PET, []).hp(PET), 21.0);
    assert_eq!(fight.act(PET, "Force-Empowered Rend", FOE, [8]).took(FOE), 7.5);
    fight.pass(HERO);
    fight.turn(PET).cannot("Force-Empowered Rend", FOE).play();
}

#[test]
fn an_alchemist_adds_intelligence_to_healing() {
    let mut fight = duel(adept("Artificer 5", "Alchemist", &["Cure Wounds"]), soldier()).wounded(HERO, 10.0);
    assert_eq!(fight.act(HERO, "Cure Wounds", HERO, []).hp(HERO), 22.5);
}

#[test]
fn thunder_gauntlets_draw_a_foes_attacks() {
    let mut fight = battle([adept("Artificer 3", "Armorer", &[]), soldier()], [soldier()]);
    assert_eq!(fight.act(HERO, "Thunder Gauntlets", FOE, [8]).took(FOE), 8.5);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [18, 2]).edge(), Edge::Disadvantage);
}

#[test]
fn a_flash_of_genius_saves_an_ally() {
    let party = [adept("Artificer 7", "Alchemist", &[]), soldier()];
    let mut fight = battle(party, [soldier().traps(Score::Dex)]).always("Flash of Genius");
    assert_eq!(fight.act(FOE, "Trap", ALLY, [11]).took(ALLY), 10.0);
}
