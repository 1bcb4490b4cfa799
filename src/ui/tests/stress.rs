//! Random use of the editor, and a window that opens on mangled files.

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::{AccessKitNode, NodeT, Queryable};

use super::{User, launch};
use crate::core::model::Word;
use crate::library::Library;
use crate::stress::{Mangler, ODD_TEXTS, Trial, in_project, json_at, trials};
use crate::ui::command::Screen;
use crate::ui::library::Tab;

/// The rail and the roster end here, and they have so many controls that the forms would get few turns.
const FORMS_BEGIN: f32 = 400.0;

fn is_input(role: Role) -> bool {
    matches!(role, Role::TextInput | Role::MultilineTextInput)
}

/// Clicks one control, or types into it.
fn fiddle(user: &mut User, trial: &mut Trial) {
    let is_control = |node: &AccessKitNode| {
        let is_clicked = matches!(node.role(), Role::Button | Role::CheckBox | Role::ComboBox | Role::Tab);
        (is_clicked || is_input(node.role())) && !node.is_disabled()
    };
    let controls = Vec::from_iter(user.harness.query_all_by(is_control).filter(|it| it.rect().left() > FORMS_BEGIN));
    let control = trial.pick(&controls);
    let name = control.accesskit_node().label().unwrap_or_default();
    if is_input(control.accesskit_node().role()) {
        let text = trial.pick(ODD_TEXTS);
        trial.note(format!("type {text:?} in {name}"));
        control.focus();
        user.harness.step();
        user.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        user.harness.event(Event::Text(text.to_string()));
    } else {
        trial.note(format!("click {name}"));
        control.click_accesskit();
    }
    user.harness.run_steps(2);
}

/// Someone who never gives a path, so that no random text names a file.
fn fiddle_at_home(user: &mut User, trial: &mut Trial) {
    fiddle(user, trial);
    if user.harness.query_all_by_label("Path").next().is_some() {
        user.press(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn any_use_of_the_editor_leaves_work_that_opens_again() {
    trials(3, |trial| {
        let mut user = User::new();
        let name = *trial.pick(&["Aboleth", "Vampire", "Archmage", "Werewolf", "Paladin 5", "Druid 5", "Warlock 5"]);
        trial.note(format!("open {name}"));
        user.click("Library screen").fill("Search creatures", name).click(&format!("Open {name}"));
        for tab in Tab::ALL {
            if user.harness.query_by_role_and_label(Role::Tab, tab.name()).map(|it| it.click_accesskit()).is_some() {
                trial.note(format!("click {}", tab.name()));
                user.settle();
            }
            (0..6).for_each(|_| fiddle_at_home(&mut user, trial));
            user.press(Modifiers::NONE, Key::Escape);
        }
        user.press(Modifiers::COMMAND, Key::S);
        let (drafts, stored) = (user.app().editor.drafts(), Vec::from_iter(user.app().library.own.iter().cloned()));
        user.restart();
        assert!(user.app().editor.drafts() == drafts);
        assert!(user.app().library.own.iter().eq(&stored));
        assert_eq!(Library::in_folder(user.folder.path()).warnings().next(), None);
        !(drafts.is_empty() && stored.is_empty())
    });
}

/// Samples in `tests/formats`, and their places in the data folder.
const STORED: [(&str, &str); 8] = [
    ("workspace", "workspace"),
    ("workspace-day", "workspace"),
    ("settings", "settings"),
    ("tray-setup", crate::tray::setup::STEM),
    ("tray-history", "dice-history"),
    ("creature", "creatures/mine"),
    ("party", "parties/mine"),
    ("encounter", "encounters/mine"),
];

#[test]
fn every_screen_opens_on_a_mangled_file_and_one_that_is_warned_of_is_kept() {
    let samples = STORED.map(|(sample, place)| (json_at(in_project(&format!("tests/formats/{sample}.json"))), place));
    let mangler = Mangler::learning_from(samples.iter().map(|(json, _)| json));
    trials(16, |trial| {
        let ((mut json, place), folder) = (trial.pick(&samples).clone(), tempfile::tempdir().unwrap());
        trial.note(format!("in {place}.json:"));
        mangler.spoil(&mut json, trial);
        let path = folder.path().join(format!("{place}.json"));
        std::fs::write(folder.path().join("settings.json"), r#"{"augury": 1, "settings": {"fights": 5}}"#).unwrap();
        crate::store::write_atomically(&path, json.to_string().as_bytes()).unwrap();
        let mut user = User { harness: launch(folder.path()), folder };
        let is_refused = user.sees(&path.display().to_string());
        for screen in Screen::ALL {
            user.click(&format!("{screen} screen"));
        }
        *user.harness.state_mut() = None;
        assert!(!is_refused || json_at(&path) == json, "a file that could not be used was overwritten");
        !is_refused
    });
}
