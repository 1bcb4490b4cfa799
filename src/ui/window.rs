//! Opens the window, and starts the app afresh when its data folder changes.

use std::path::PathBuf;
use std::process::ExitCode;

use eframe::egui::{Context, Ui, ViewportBuilder};

use super::app::App;
use super::command::Command;
use super::theme;
use crate::library::Backup;
use crate::store::Home;

/// Runs `augury`. An encounter file given as the first argument is opened.
pub fn run() -> ExitCode {
    let viewport = ViewportBuilder::default().with_title("Augury").with_app_id("augury");
    let viewport = viewport.with_inner_size([1440.0, 860.0]).with_min_inner_size([1024.0, 640.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let opened = Home::find().map_err(|error| error.to_string()).and_then(|home| {
        let create = move |creation: &eframe::CreationContext| {
            let mut window = Window::new(&creation.egui_ctx, home);
            if let (Some(path), Some(app)) = (std::env::args_os().nth(1), &mut window.app) {
                app.apply(&creation.egui_ctx, Command::OpenEncounter(path.into()));
            }
            Ok(Box::new(window) as Box<dyn eframe::App>)
        };
        eframe::run_native("Augury", options, Box::new(create)).map_err(|error| error.to_string())
    });
    opened.map_or_else(
        |cause| {
            eprintln!("Augury could not open its window: {cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Work on the data folder that needs every file in it closed.
pub enum Upheaval {
    MoveTo(PathBuf),
    Restore(PathBuf),
}

pub struct Window {
    /// Empty only during an upheaval.
    pub app: Option<App>,
    home: Home,
}

impl Window {
    pub fn new(ctx: &Context, home: Home) -> Self {
        theme::install(ctx);
        // Zoom is a setting, so that it is remembered.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self { app: Some(App::open(ctx, home.folder())), home }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(upheaval) = self.app.as_mut().and_then(|app| app.show(ui)) {
            self.carry_out(ui.ctx(), upheaval);
        }
    }

    pub fn close(&mut self) {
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
        let app = self.app.insert(App::open(ctx, self.home.folder()));
        app.apply(ctx, outcome.map_or_else(|error| Command::Warn(error.to_string()), Command::Tell));
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close();
    }
}
