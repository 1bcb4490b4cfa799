//! The window without a pointer: only keys, typing and pasting.

use eframe::egui::{Event, Key, Modifiers, Shape, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::User;
use super::walk::{BLOCK, MONSTER};
use crate::core::model::Word;
use crate::ui::command::Screen;
use crate::ui::glossary;

/// More than this, and nobody would go there by keyboard.
const MOST_PRESSES: usize = 40;

impl User {
    pub fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    /// The name of the control that has the keyboard.
    pub fn is_at(&self) -> String {
        let mut focused = self.harness.query_all_by(|node| node.is_focused());
        focused.next().and_then(|node| node.accesskit_node().label()).unwrap_or_default()
    }

    /// Whether that control is wholly in sight, with a cursor in it or a ring around it.
    fn sees_the_focus(&self) -> bool {
        let ctx = &self.harness.ctx;
        let Some(control) = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id)) else {
            return false;
        };
        let is_ring = |shape: &Shape| matches!(shape, Shape::Rect(it) if it.rect == control.interact_rect && it.stroke.width >= 2.0);
        control.interact_rect.intersect(ctx.content_rect()).expand(2.0).contains_rect(control.rect)
            && (ctx.text_edit_focused() || self.harness.output().shapes.iter().any(|it| is_ring(&it.shape)))
    }

    fn expect_focus_in_sight(&mut self) -> &mut Self {
        // Scrolling takes a few frames.
        let is_seen = (0..8).any(|_| self.sees_the_focus() || self.settle().sees_the_focus());
        assert!(is_seen, "the focus on {:?} cannot be seen", self.is_at());
        self
    }

    fn go_to(&mut self, key: Key, name: &str) -> &mut Self {
        let mut passed = Vec::new();
        while self.is_at() != name {
            assert!(passed.len() < MOST_PRESSES, "{key:?} does not reach {name}, but {passed:?}");
            passed.push(self.key(key).expect_focus_in_sight().is_at());
        }
        self
    }

    pub fn tab_to(&mut self, name: &str) -> &mut Self {
        self.go_to(Key::Tab, name)
    }

    pub fn tabs_round(&mut self, screen: Screen) {
        let start = format!("{screen} screen");
        self.escape().control(screen.shortcut().logical_key).escape().tab_to(&start);
        let comes_round = (0..200).any(|_| self.key(Key::Tab).expect_focus_in_sight().is_at() == start);
        assert!(comes_round, "{screen}");
    }

    /// Opens the menu or list that has the keyboard, and takes an item.
    fn pick(&mut self, item: &str) -> &mut Self {
        self.enter().go_to(Key::ArrowDown, item).enter()
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.harness.event(Event::Paste(text.to_owned()));
        self.settle()
    }

    pub fn in_the_smallest_window() -> Self {
        let mut user = Self::new();
        user.harness.set_size(vec2(1024.0, 640.0));
        user.wait_for_verdict();
        user
    }
}

#[test]
fn a_new_user_goes_the_whole_way_by_keyboard_alone() {
    let mut user = User::in_the_smallest_window();

    // A party of three at level 2.
    user.key(Key::F6).tab_to("Make my party").enter().types("3").key(Key::Tab).types("2");
    assert_eq!(user.tab_to("Hero 1").pick("Bard").is_at(), "Hero 1");
    user.tab_to("Use this party").enter();
    assert_eq!(user.app().encounter.get().party().map(|it| it.count).sum::<u32>(), 3);

    // A bundled monster, and one that is pasted while the search has the keyboard.
    assert_eq!(user.key(Key::F6).key(Key::F6).tab_to("Open").pick("New, with this party").is_at(), "Open");
    user.types("wolf").enter().pastes(&format!("{MONSTER}\n{BLOCK}"));
    user.awaits("Everything that matters is played").enter().awaits("in your library.").enter();
    assert_eq!(user.monsters(), [("Wolf".to_owned(), 1), (MONSTER.to_owned(), 1)]);
    assert_eq!(user.is_at(), "Search creatures");

    // The wolf comes as a wave.
    user.key(Key::F6).tab_to("More for Wolf").pick("Waves, cover, morale and lair…");
    assert_eq!(user.tab_to("Arrives").pick("In round 3").escape().is_at(), "More for Wolf");
    assert!(user.sees("round 3"));

    // Balanced, and its report read.
    let before = user.app().encounter.get().clone();
    user.control(Key::B).key(Key::F6).tab_to("Aim").pick("A win chance").tab_to("Win chance, %").types("30");
    user.awaits("checked with fresh dice").tab_to("Apply suggestion 1").enter().wait_for_verdict();
    let balanced = user.app().encounter.get().clone();
    assert!(!balanced.plays_like(&before));
    assert!(user.control(Key::Num2).key(Key::F6).tab_to("Typical").enter().sees("Round 1"));
    assert_eq!(user.tab_to("Read it all").enter().escape().is_at(), "Read it all");

    // At the table.
    user.control(Key::T).types("wizard: init 40").enter().escape().key(Key::Space);
    user.key(Key::F6).tab_to("Damage to Wizard 2").types("3").enter();
    user.key(Key::F6).tab_to("More for Wizard 2").pick("Go later");
    let game = user.app().table.session.game().clone();
    // The dice decide who is next, and copies of a monster are passed together.
    let wizard = game.order().iter().skip(1).find(|it| it.name == "Wizard 2").unwrap();
    assert_eq!((wizard.max_hp - wizard.hp, game.round()), (3, 1));

    // In the dice tray.
    assert_eq!(user.control(Key::Num5).is_at(), "Dice to roll");
    assert!(user.types("2d1").enter().types("3d1").enter().sees("[1, 1, 1] = 3"));
    user.key(Key::F6).go_to(Key::F6, "Any roll").tab_to("Tables").enter().awaits("Open complication");
    assert!(user.types("rumour").enter().sees("Copied"));

    user.restart();
    assert!(*user.app().encounter.get() == balanced && *user.app().table.session.game() == game);
    assert!(user.sees("rumour") && user.app().library.own.get(MONSTER).is_some());
}

#[test]
fn tab_goes_round_every_screen_with_the_focus_in_sight() {
    let mut user = User::in_the_smallest_window();
    user.control(Key::Num3).types("mage").enter().control(Key::T).control(Key::Num1);
    user.key(Key::F6).key(Key::F6).tab_to("Save").pick("Add to the day");
    Screen::ALL.iter().for_each(|&screen| user.tabs_round(screen));
}

#[test]
fn f6_passes_a_pane_that_has_no_control() {
    let mut user = User::new();
    assert_eq!(user.control(Key::Num5).key(Key::F6).is_at(), "Encounter screen");
    assert_eq!(user.press(Modifiers::SHIFT, Key::F6).is_at(), "Any roll");
}

#[test]
fn a_paste_stays_in_a_field_that_has_room_for_it() {
    let mut user = User::new();
    assert!(user.control(Key::F).pastes("owlbear\n").sees("Add Owlbear"));
    user.click("Library screen").click("Open Owlbear").fill("Notes", "").pastes("Nests\nin the\nold mill");
    assert!(user.sees("Notes Nests\nin the\nold mill"));
}

#[test]
fn page_down_reads_on_in_a_dialog() {
    let mut user = User::in_the_smallest_window();
    user.control(Key::Num2).click("Typical").click("Read it all");
    let top = |user: &User| user.harness.get_by_label("Round 1").rect().top();
    let before = top(&user);
    assert!(top(user.key(Key::PageDown).settle()) < before - 200.0);
    assert_eq!(top(user.key(Key::PageUp).settle()), before);
}

#[test]
fn enter_takes_a_quick_party_and_the_arrows_choose_who_joins() {
    let mut user = User::new();
    user.click("Quick party").types("2").enter();
    assert_eq!(user.app().encounter.get().party().count(), 2);
    user.control(Key::T).click("Add").types("ogre").key(Key::ArrowDown).enter();
    assert!(user.sees("Row of Ogre Zombie"));
}

#[test]
fn a_click_on_a_dice_tab_leaves_the_keyboard_in_its_field() {
    let mut user = User::new();
    user.control(Key::Num5).harness.get_by_label("Tables").click();
    assert_eq!(user.settle().is_at(), "Find a table");
}

#[test]
fn every_key_is_in_sight_in_the_smallest_window() {
    let mut user = User::in_the_smallest_window();
    let foot = user.key(Key::F1).harness.get_by_label_contains("Just start typing").rect().top();
    let last_of_each = ["Complete a command", "A newer result", "Paste a stat block"];
    assert!(last_of_each.iter().all(|key| user.harness.get_by_label(key).rect().bottom() <= foot));
}

#[test]
fn a_toolbar_is_tabbed_through_from_left_to_right() {
    let mut user = User::new();
    user.key(Key::F6).key(Key::F6).tab_to("Encounter name");
    let toolbar = ["Open", "Save", "Print", "Run at the table", "Rules"];
    assert_eq!(toolbar.map(|_| user.key(Key::Tab).is_at()), toolbar);
    let back = ["Run at the table", "Print", "Save", "Open", "Encounter name"];
    assert_eq!(back.map(|_| user.press(Modifiers::SHIFT, Key::Tab).is_at()), back);
    assert_eq!(user.click("Quick party").tab_to("Cancel").key(Key::Tab).is_at(), "Use this party");
}

#[test]
fn the_keyboard_reaches_the_tooltips_of_controls_and_of_figures() {
    let mut user = User::new();
    let meaning = "Gives every hero in the encounter a level";
    assert!(user.wait_for_verdict().key(Key::F6).tab_to("Level up").reads_whole(meaning));
    assert!(!user.key(Key::Tab).reads_whole(meaning) && !user.reads_whole(glossary::SOMEONE_DIES));
    assert!((0..MOST_PRESSES).any(|_| user.press(Modifiers::SHIFT, Key::F1).reads_whole(glossary::SOMEONE_DIES)));
    assert!(user.press(Modifiers::SHIFT, Key::F1).reads_whole(glossary::SOMEONE_DROPS));
    assert!(!user.reads_whole(glossary::SOMEONE_DIES) && !user.escape().reads_whole(glossary::SOMEONE_DROPS));
}

#[test]
fn menus_and_dropdowns_follow_typing() {
    let mut user = User::new();
    assert_eq!(user.click("Room").types("c").types("orr").is_at(), "Corridor");
    assert_eq!(user.enter().app().encounter.get().room.width, Some(10));
    user.click("More for Troll").types("wave").enter().click("Cover").types("three").enter();
    assert!(user.click("Done").sees("three-quarters cover"));
}

#[test]
fn the_screens_are_numbered_in_the_order_of_the_rail() {
    let mut user = User::new();
    let digits = (1..=9).map(|digit| Key::from_name(&digit.to_string()).unwrap());
    assert_eq!(Vec::from_iter(digits.map(|digit| user.control(digit).app().screen)), Screen::ALL[..9]);
}

#[test]
fn tab_reaches_the_page_before_the_panel_on_its_right() {
    let mut user = User::new();
    user.key(Key::F6);
    let stops = Vec::from_iter((0..120).map(|_| user.key(Key::Tab).is_at()));
    let place = |name: &str| stops.iter().position(|stop| stop == name).unwrap_or_else(|| panic!("{name}: {stops:?}"));
    assert!(place("Encounter name") < place("Balance this fight…"));
}
