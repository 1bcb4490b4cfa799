//! A first evening with Augury, in the smallest window.

use eframe::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::User;
use crate::core::sim::Review;
use crate::text::advice::ODDS;
use crate::text::export::Findings;
use crate::ui::glossary;

pub const MONSTER: &str = "Bog Warden of the Nine Drowned Villages of the Marsh";
pub const BLOCK: &str = "Large plant, unaligned\nArmor Class 13\nHit Points 30\nSpeed 20 ft.\nChallenge 1\n\
                     Actions\nSlam. Melee Weapon Attack: +4 to hit. Hit: 7 (2d6) bludgeoning damage.\n";

impl User {
    fn points_at(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).hover();
        self.harness.run_steps(8);
        self
    }
}

#[test]
fn a_new_user_goes_from_an_empty_folder_to_the_table_and_comes_back() {
    let mut user = User::new();
    user.harness.set_size(vec2(1024.0, 640.0));
    assert!(user.settle().sees("Add Aboleth") && !user.sees("Add Bard"));
    assert!(user.press(Modifiers::NONE, Key::F1).sees("Previous turn") && !user.escape().sees("Previous turn"));

    // A party, and a fight made of a pasted monster and a bundled one.
    user.tab_to("Make my party").enter().fill("Of level", "2").tab_to("Use this party").enter();
    user.click("Open").click("New, with this party");
    assert!(user.key(Key::F6).key(Key::F6).tab_to("More for Wizard 2").sees("AC 15 · "), "Mage Armor counts");
    user.escape().harness.event(Event::Paste(format!("{MONSTER}\n{BLOCK}")));
    user.awaits("Everything that matters is played")
        .click("Add to the library")
        .awaits("in your library.")
        .click("Add to the encounter");
    user.escape().types("wolf").press(Modifiers::NONE, Key::ArrowDown).press(Modifiers::NONE, Key::ArrowUp).enter();
    user.types("bog warden").enter();
    assert_eq!(user.escape().monsters(), [(MONSTER.to_owned(), 2), ("Wolf".to_owned(), 1)]);

    // Balanced, with the wolf as a wave.
    user.click("More for Wolf").click("Waves, cover, morale and lair…").choose("Arrives", "In round 3").click("Done");
    let before = user.app().encounter.get().clone();
    user.control(Key::B).click("Pin Wolf").choose("Aim", "A win chance").fill("Win chance, %", "60");
    user.awaits("checked with fresh dice").tab_to("Apply suggestion 1").enter().wait_for_verdict();
    let balanced = user.app().encounter.get().clone();
    assert!(!balanced.plays_like(&before));

    // Its figures explain themselves.
    assert!(user.points_at("Someone drops").reads_whole(glossary::SOMEONE_DROPS));
    assert!(user.control(Key::Num2).points_at("SOMEONE DIES").reads_whole(glossary::SOMEONE_DIES));
    let report = &user.app().judge.verdict().unwrap().report;
    let compared = Findings { encounter: &balanced, report, review: &Review::default() }.key_figures();
    assert!(compared.iter().map(|(label, _)| label).chain(&ODDS).all(|label| glossary::meaning(label).is_some()));

    // At the table, and in the dice tray.
    assert!(user.control(Key::T).sees("Arrives in round 3"));
    user.escape().press(Modifiers::NONE, Key::Space).types("fighter: damage 3").enter();
    let game = user.app().table.session.game().clone();
    assert!(game.has_started() && game.order().iter().any(|it| it.name == "Fighter 2" && it.hp + 3 == it.max_hp));
    assert!(user.control(Key::Num5).types("7d1").enter().sees("[1, 1, 1, 1, 1, 1, 1] = 7"));
    assert!(user.escape().click("Tables").awaits("Open complication").types("rumour").enter().sees("Copied"));

    user.restart();
    assert!(*user.app().encounter.get() == balanced && *user.app().table.session.game() == game);
    assert!(user.sees("rumour") && user.app().library.own.get(MONSTER).is_some());
}
