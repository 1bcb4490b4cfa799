//! Drives the window as a user would.

mod advice;
mod campaigns;
mod crowds;
mod encounter;
mod entries;
mod keyboard;
mod library;
mod nothing_lost;
mod pictures;
mod rasteriser;
mod scene;
mod small_windows;
mod stress;
mod tactics;
mod walk;
mod watch;
mod window;

use std::path::Path;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, Pos2, Role, Ui};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};

use super::app::App;
use super::command::Command;
use super::crash::Reporter;
use super::window::Window;
use crate::core::model::Side;
use crate::store::Home;

/// Someone at the window, with a data folder of their own.
pub struct User {
    pub harness: Harness<'static, Option<Window>>,
    pub folder: tempfile::TempDir,
}

impl User {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = r#"{"augury": 2, "settings": {"fights": 60}}"#;
        std::fs::write(folder.path().join("settings.json"), settings).unwrap();
        Self { harness: launch(folder.path()), folder }
    }

    pub fn restart(&mut self) {
        *self.harness.state_mut() = None;
        self.harness = launch(self.folder.path());
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().and_then(|window| window.app.as_ref()).unwrap()
    }

    pub fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(3);
        self
    }

    /// Of several controls with one name, the last on the screen is meant.
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.harness
            .get_all_by_label(name)
            .rfind(|node| !matches!(role_of(node), Role::Label))
            .unwrap()
            .click_accesskit();
        self.settle()
    }

    pub fn gives(&mut self, command: impl Into<Command>) -> &mut Self {
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().as_mut().unwrap().apply(&ctx, command.into());
        self.settle()
    }

    /// Replaces what is in a field.
    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        let is_input = |node: &egui_kittest::Node| matches!(role_of(node), Role::TextInput | Role::MultilineTextInput);
        self.harness.get_all_by_label(name).rfind(is_input).unwrap().focus();
        self.settle().press(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle()
    }

    pub fn choose(&mut self, list: &str, option: &str) -> &mut Self {
        self.click(list).click(option)
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    pub fn enter(&mut self) -> &mut Self {
        self.press(Modifiers::NONE, Key::Enter)
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle()
    }

    pub fn control(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::COMMAND, key)
    }

    pub fn escape(&mut self) -> &mut Self {
        self.press(Modifiers::NONE, Key::Escape)
    }

    pub fn awaits(&mut self, text: &str) -> &mut Self {
        self.wait_until(|user| user.sees(text))
    }

    pub fn monsters(&self) -> Vec<(String, u32)> {
        self.app().encounter.get().side(Side::Monsters).map(|it| (it.creature.name.clone(), it.count)).collect()
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.harness.hover_at(from);
        self.settle().harness.drag_at(from);
        self.settle().harness.hover_at(to);
        self.settle().harness.drop_at(to);
        self.settle()
    }

    /// Answers the prompt for a path.
    pub fn give_path(&mut self, path: &Path) -> &mut Self {
        self.fill("Path", path.to_str().unwrap()).enter()
    }

    pub fn sees(&self, text: &str) -> bool {
        let shows = |node: &egui_kittest::kittest::AccessKitNode| {
            node.label().into_iter().chain(node.value()).any(|shown| shown.replace('\u{a0}', " ").contains(text))
        };
        self.harness.query_all_by(shows).next().is_some()
    }

    /// Waits for background work. The limit only turns a hang into a failure.
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..20_000 {
            if is_done(self) {
                return self.settle();
            }
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        panic!("it never happened");
    }

    pub fn wait_for_verdict(&mut self) -> &mut Self {
        self.settle().wait_until(|user| !user.app().judge.is_running())
    }
}

fn role_of(node: &egui_kittest::Node) -> Role {
    use egui_kittest::kittest::NodeT;
    node.accesskit_node().role()
}

fn launch(folder: &Path) -> Harness<'static, Option<Window>> {
    launch_with(Harness::builder().with_size([1440.0, 860.0]), folder)
}

fn launch_with(builder: HarnessBuilder<Option<Window>>, folder: &Path) -> Harness<'static, Option<Window>> {
    let home = Home::following_pointer(folder.to_owned()).unwrap();
    let mut started = false;
    let show = move |ui: &mut Ui, window: &mut Option<Window>| match window {
        Some(window) => {
            window.save_if_closing(ui.ctx());
            window.show(ui);
        }
        // Fonts take effect on the frame after they are installed.
        None if !std::mem::replace(&mut started, true) => {
            *window = Some(Window::new(ui.ctx(), home.clone(), Reporter::new(home.usual())))
        }
        None => {}
    };
    let mut harness = builder.build_ui_state(show, None);
    harness.run_steps(3);
    harness
}
