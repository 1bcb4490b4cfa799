//! Holds the app: starts it afresh when its data folder changes, and saves its work however it ends.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Context, Ui, ViewportCommand};

use super::app::App;
use super::command::{Command, FolderChange, Screen};
use super::crash::{self, Reporter};
use super::disk_trouble::{self, Closing};
use super::files::PathPrompt;
use super::theme;
use crate::error::{Error, Result};
use crate::library::Backup;
use crate::store::{self, Content, Entry, Home, Reason, Removed};

pub struct Window {
    /// Empty while the data folder is being changed, or is missing.
    pub app: Option<App>,
    pub reporter: Arc<Reporter>,
    has_told_of_panic: bool,
    home: Home,
    /// Why the window did not close or, without an app, why the data folder is still missing.
    problem: Option<Error>,
    may_lose_work: bool,
    /// For when there is no app to ask.
    path_prompt: PathPrompt,
}

impl Window {
    pub fn new(ctx: &Context, home: Home, reporter: Arc<Reporter>) -> Self {
        theme::install(ctx);
        // Zoom is a setting, so that it is remembered.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let app = (!home.is_missing()).then(|| App::open(home.folder()));
        app.iter().for_each(|app| app.preferences.apply(ctx));
        let mut window = Self {
            app,
            reporter,
            has_told_of_panic: false,
            home,
            problem: None,
            may_lose_work: false,
            path_prompt: PathPrompt::default(),
        };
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
        let Some(app) = &mut self.app else { return self.ask_for_folder(ui) };
        if let Some(folder_change) = app.show(ui) {
            match app.flush() {
                Ok(()) => self.carry_out(ui.ctx(), folder_change),
                Err(problem) => app.apply(ui.ctx(), Command::Warn(format!("Your work must be saved first. {problem}"))),
            }
        }
        self.ask_before_closing(ui.ctx());
    }

    fn ask_for_folder(&mut self, ui: &mut Ui) {
        let mut commands = Vec::new();
        disk_trouble::folder_is_missing(ui, &self.home, self.problem.as_ref(), &mut commands);
        self.path_prompt.show(ui.ctx(), &mut commands);
        for command in commands {
            match command {
                Command::AskForPath(request) => self.path_prompt.ask(request),
                Command::FolderChange(folder_change) => self.carry_out(ui.ctx(), folder_change),
                _ => {}
            }
            ui.ctx().request_repaint();
        }
    }

    /// Call before every frame. It keeps the window open if that is the only place where the work is.
    pub fn save_if_closing(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_lose_work
            && let Some(Err(problem)) = self.app.as_mut().map(App::flush)
        {
            self.problem = Some(problem);
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn ask_before_closing(&mut self, ctx: &Context) {
        let (Some(problem), Some(app)) = (&self.problem, &mut self.app) else { return };
        let mut commands = Vec::new();
        let Some(answer) = disk_trouble::work_is_unsaved(ctx, problem, &mut commands) else { return };
        commands.into_iter().for_each(|command| app.apply(ctx, command));
        (self.problem, self.may_lose_work) = (None, matches!(answer, Closing::WithoutSaving));
        if !matches!(answer, Closing::Cancelled) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// The window is going, so there is nowhere else to say that saving failed.
    fn close(&mut self) {
        if let Some(Err(problem)) = self.app.take().map(|mut app| app.flush()) {
            eprintln!("{problem}");
        }
    }

    fn carry_out(&mut self, ctx: &Context, folder_change: FolderChange) {
        self.close();
        let tell = |text: &str| Command::Tell(text.to_owned());
        let outcome = match folder_change {
            FolderChange::MoveTo(folder) => {
                self.home.move_to(&folder).map(|()| tell("Your data lives there now. The old folder keeps a copy."))
            }
            FolderChange::SwitchTo(folder) => self.home.switch_to(&folder).map(|()| tell("Your data is open.")),
            FolderChange::Restore(file) => Backup::restore(&file, self.home.folder())
                .map(|before| tell(&format!("Restored. What you had before is in {}.", before.display()))),
            FolderChange::BringBack(entry) => bring_back(&entry, self.home.folder()),
        };
        if self.home.is_missing() {
            self.problem = outcome.err();
            return;
        }
        self.problem = None;
        let app = self.app.insert(App::open(self.home.folder()));
        app.apply(ctx, outcome.unwrap_or_else(|error| Command::Warn(error.to_string())));
    }
}

/// Returns how to show that it is back.
fn bring_back(entry: &Entry, folder: &Path) -> Result<Command> {
    let (removed, bytes) = (Removed::in_folder(folder), entry.bytes()?);
    let news = match &entry.header.content {
        Content::File(place) => {
            removed.replace_file(&folder.join(place), &bytes)?;
            Command::Tell(format!("{} is back.", folder.join(place).display()))
        }
        Content::Kind(kind) if kind == store::GAME => {
            let mut games = store::candidates(folder, kind).filter(|path| store::check_replaceable(path, kind).is_ok());
            let free = games.find_map(|path| store::claim(&path).map(|claim| (path, claim)));
            let (path, _claim) = free.ok_or_else(|| Error::new("Too many windows have a game open."))?;
            if path.exists() {
                removed.keep_game(&path, "The game that was on the table", Reason::Replaced)?;
            }
            store::write_atomically(&path, &bytes)?;
            Command::Show(Screen::Table)
        }
        Content::Kind(_) => return Err(Error::at(&entry.header.name, "it needs a newer Augury")),
    };
    entry.forget().map(|()| news)
}

impl eframe::App for Window {
    /// Unlike `ui`, this runs while the window is minimised.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.save_if_closing(ctx);
    }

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
