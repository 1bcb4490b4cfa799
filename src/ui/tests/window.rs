//! The About box, and what a panic leaves behind.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use eframe::egui::{Key, Modifiers};

use super::User;
use crate::ui::command::{Command, Edit, Screen};
use crate::ui::job::Job;

#[test]
fn the_about_box_gives_credit_and_whole_licences() {
    let mut user = User::new();
    user.click("Settings screen").click("About Augury");
    let credits =
        ["Wizards of the Coast", "Creative Commons", "DnDSimulator, rpg-dice and rpgtk", "Cinzel", "Phosphor"];
    assert!(credits.iter().all(|credit| user.sees(credit)));
    assert!(!user.sees("The Inter Project Authors"));
    assert!(user.click("The font Inter: SIL Open Font License").sees("The Inter Project Authors"));
    assert!(!user.press(Modifiers::NONE, Key::Escape).sees("Wizards of the Coast"));
}

/// Renames the encounter, and panics with the window in hand before that is due to be saved.
fn crash_after_renaming(user: &mut User, name: &str) {
    let ctx = user.harness.ctx.clone();
    user.harness.state_mut().as_mut().unwrap().apply(&ctx, Command::Edit(Edit::Rename(name.to_owned())));
    user.harness.step();
    assert!(!std::fs::read_to_string(user.folder.path().join("workspace.json")).unwrap_or_default().contains(name));
    let window = user.harness.state_mut().take().unwrap();
    let reporter = Arc::clone(&window.reporter);
    reporter.watch();
    let crash = move || {
        let _held = window;
        panic!("a fault while drawing");
    };
    assert!(catch_unwind(AssertUnwindSafe(crash)).is_err());
}

fn last_report(user: &User) -> (String, String) {
    let report = user.harness.state().as_ref().unwrap().reporter.recent().pop().unwrap();
    (report.display().to_string(), std::fs::read_to_string(report).unwrap())
}

// One test, since the panic hook belongs to the whole process.
#[test]
fn a_panic_on_any_thread_loses_nothing_and_leaves_a_report_that_the_next_launch_names() {
    let mut user = User::new();
    user.harness.state().as_ref().unwrap().reporter.watch();
    let job = Job::<()>::spawn(&user.harness.ctx, |_| panic!("a fault in a worker"));
    user.wait_until(|_| !job.is_running());
    let (path, text) = last_report(&user);
    assert!(user.sees("in the background") && user.sees(&path));
    assert!(text.contains("a fault in a worker") && text.contains(env!("CARGO_PKG_VERSION")), "{text}");
    user.restart();
    assert!(user.sees("last time") && user.sees(&path));
    user.restart();
    assert!(!user.sees("last time"));

    crash_after_renaming(&mut user, "Toll of the Troll");
    user.restart();
    let (path, text) = last_report(&user);
    assert!(user.sees(&path) && text.contains("a fault while drawing") && text.contains("window.rs"), "{text}");
    assert_eq!((user.app().encounter.get().name(), user.app().screen), ("Toll of the Troll", Screen::Encounter));

    crash_after_renaming(&mut user, "Second Toll");
    user.restart();
    assert_eq!((user.app().encounter.get().name(), user.app().screen), ("Second Toll", Screen::Settings));
}
