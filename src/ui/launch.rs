//! Opens the window, or says why it could not.

use std::any::Any;
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::egui::ViewportBuilder;

use super::command::Command;
use super::crash::Reporter;
use super::window::Window;
use crate::store::Home;

const ICON: &[u8] = include_bytes!("../../assets/icon/augury.png");

const NEEDS_OPENGL: &str = if cfg!(target_os = "linux") {
    "It needs OpenGL 2.0 or later. On Debian and Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri."
} else {
    "It needs OpenGL 2.0 or later, which comes with the driver of the graphics card."
};
const NEEDS_A_DESKTOP: &str = if cfg!(target_os = "linux") {
    "It needs an X11 or Wayland desktop and its libraries. On Debian and Ubuntu, those for X11 are libx11-xcb1, \
    libxcursor1, libxi6 and libxkbcommon-x11-0."
} else {
    "It needs a desktop to open on."
};

/// Simulates D&D 5e encounters, then runs them at the table.
#[derive(Parser)]
#[command(name = "augury", version)]
struct Arguments {
    /// An encounter file to open
    encounter: Option<PathBuf>,
}

/// Runs `augury` with the process's arguments.
pub fn run() -> ExitCode {
    let Err(message) = open(Arguments::parse()) else { return ExitCode::SUCCESS };
    _ = writeln!(std::io::stderr(), "{message}");
    // Someone who started it from a menu has no terminal to read.
    if !std::io::stderr().is_terminal() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Augury")
            .set_description(message)
            .show();
    }
    ExitCode::FAILURE
}

fn open(arguments: Arguments) -> Result<(), String> {
    let home = Home::locate().map_err(|error| format!("Augury could not find its data folder: {error}"))?;
    let reporter = Reporter::new(home.usual());
    let create = |creation: &eframe::CreationContext| {
        // A panic before this is a missing library, which needs advice and no report.
        reporter.watch();
        let mut window = Window::new(&creation.egui_ctx, home, reporter.clone());
        if let Some(path) = arguments.encounter {
            window.apply(&creation.egui_ctx, Command::OpenEncounter(path));
        }
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions { viewport: viewport(), ..Default::default() };
    match catch_unwind(AssertUnwindSafe(|| eframe::run_native("Augury", options, Box::new(create)))) {
        Ok(outcome) => outcome.map_err(explain),
        Err(panic) => Err(match reporter.whereabouts() {
            Some(whereabouts) => format!("Augury ran into a fault of its own and had to close. {whereabouts}"),
            None => not_opened(NEEDS_A_DESKTOP, words_of(&*panic)),
        }),
    }
}

fn viewport() -> ViewportBuilder {
    ViewportBuilder::default()
        .with_title("Augury")
        .with_app_id("augury")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([1024.0, 640.0])
}

fn explain(error: eframe::Error) -> String {
    match error {
        eframe::Error::Winit(cause) => not_opened(NEEDS_A_DESKTOP, cause),
        eframe::Error::WinitEventLoop(cause) => not_opened(NEEDS_A_DESKTOP, cause),
        eframe::Error::NoGlutinConfigs(_, cause) => not_opened(NEEDS_OPENGL, cause),
        other => not_opened(NEEDS_OPENGL, other),
    }
}

fn not_opened(need: &str, cause: impl Display) -> String {
    format!("Augury could not open its window. {need}\n\naugury-cli works without one.\n\nThe system said: {cause}")
}

fn words_of(panic: &(dyn Any + Send)) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_window_has_its_icon() {
        assert_eq!(super::viewport().icon.map(|icon| (icon.width, icon.height)), Some((256, 256)));
    }
}
