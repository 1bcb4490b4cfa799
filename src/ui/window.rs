//! Holds the app: starts it afresh when its data folder changes, and saves its work however it ends.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Context, Ui};

use super::app::App;
use super::command::{Command, Screen};
use super::crash::{self, Reporter};
use super::theme;
use crate::library::Backup;
use crate::store::Home;

/// Work on the data folder that needs every file in it closed.
pub enum Upheaval {
    MoveTo(PathBuf),
    Restore(PathBuf),
}

pub struct Window {
    /// Empty only during an upheaval.
    pub app: Option<App>,
    pub reporter: Arc<Reporter>,
    has_told_of_panic: bool,
    home: Home,
}

impl Window {
    pub fn new(ctx: &Context, home: Home, reporter: Arc<Reporter>) -> Self {
        theme::install(ctx);
        // Zoom is a setting, so that it is remembered.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let app = App::open(home.folder());
        app.preferences.apply(ctx);
        let mut window = Self { app: Some(app), reporter, has_told_of_panic: false, home };
        window.recall_crashes(ctx);
        window
    }

    fn recall_crashes(&mut self, ctx: &Context) {
        let reports = self.reporter.recent();
        let Some(whereabouts) = reports.last().map(|report| crash::whereabouts(report)) else { return };
        self.apply(ctx, Command::Warn(format!("Augury ran into a fault of its own last time. {whereabouts}")));
        // The screen that was open may be the cause, and would then close the window on every launch.
        if reports.len() > 1 {
            self.apply(ctx, Command::Show(Screen::Settings));
        }
    }

    pub fn apply(&mut self, ctx: &Context, command: Command) {
        if let Some(app) = &mut self.app {
            app.apply(ctx, command);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !self.has_told_of_panic
            && let Some(whereabouts) = self.reporter.whereabouts()
        {
            self.has_told_of_panic = true;
            let warning = format!("Some work in the background failed, so figures may be out of date. {whereabouts}");
            self.apply(ui.ctx(), Command::Warn(warning));
        }
        if let Some(upheaval) = self.app.as_mut().and_then(|app| app.show(ui)) {
            self.carry_out(ui.ctx(), upheaval);
        }
    }

    fn close(&mut self) {
        if let Some(mut app) = self.app.take() {
            app.flush();
        }
    }

    fn carry_out(&mut self, ctx: &Context, upheaval: Upheaval) {
        self.close();
        let outcome = match upheaval {
            Upheaval::MoveTo(folder) => self
                .home
                .move_to(&folder)
                .map(|()| "Your data lives there now. The old folder is untouched.".to_owned()),
            Upheaval::Restore(file) => Backup::restore(&file, self.home.folder())
                .map(|before| format!("Restored. What you had before is in {}.", before.display())),
        };
        let app = self.app.insert(App::open(self.home.folder()));
        app.apply(ctx, outcome.map_or_else(|error| Command::Warn(error.to_string()), Command::Tell));
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// On macOS the process ends without dropping the window.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close();
        self.reporter.finish();
    }
}

/// After a panic, this saves the work as the last whole frame left it.
impl Drop for Window {
    fn drop(&mut self) {
        self.close();
        self.reporter.finish();
    }
}
