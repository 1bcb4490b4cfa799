//! The state of the window, and the one place where commands change it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, Id, Ui};
use serde::{Deserialize, Serialize};

use super::advice::{AdviceScreen, Subject};
use super::command::{self, Command, Screen};
use super::day::{DayEdit, DayScreen};
use super::dice::{DiceCommand, DiceScreen};
use super::encounter::{self, Edit};
use super::files::PathPrompt;
use super::history::History;
use super::judge::{Depth, Judge};
use super::kept::Kept;
use super::library::{Desk, LibraryCommand, LibraryScreen, StoredDraft, Thing};
use super::notices::Notices;
use super::preferences::{NO_ROOM_TO_ZOOM, Preferences, ZOOM_PERCENT, ZOOM_STEP, most_zoom};
use super::report::ReportScreen;
use super::roster::{Purpose, Roster};
use super::table::{Setback, TableScreen};
use super::widgets::focus;
use super::window::Upheaval;
use super::{keys, rail, settings};
use crate::core::model::{Encounter, is_default, limits};
use crate::core::sim::{Day, Settings};
use crate::error::Result;
use crate::library::{Backup, Library, check_encounter, example_encounter};
use crate::store::{self, Stored};
use crate::tracker::Rolled;

/// What was open when the window was last used.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Workspace {
    screen: Screen,
    encounter: Encounter,
    drafts: Vec<StoredDraft>,
    #[serde(skip_serializing_if = "is_default")]
    day: Day,
}

impl Stored for Workspace {
    const KIND: &'static str = "workspace";

    fn check(&self) -> Result<()> {
        let planned = self.day.stages.iter().map(|stage| &stage.encounter);
        planned.chain([&self.encounter]).try_for_each(check_encounter)
    }
}

pub struct App {
    folder: PathBuf,
    pub(super) library: Library,
    pub(super) preferences: Preferences,
    pub(super) screen: Screen,
    pub(super) encounter: History<Encounter>,
    settings: Settings,
    pub(super) judge: Judge,
    roster: Roster,
    /// The group whose staging is being edited.
    staged: Option<usize>,
    report: ReportScreen,
    advice: AdviceScreen,
    pub(super) day: DayScreen,
    pub(super) editor: LibraryScreen,
    pub(super) table: TableScreen,
    pub(super) dice: DiceScreen,
    lists_keys: bool,
    notices: Notices,
    path_prompt: PathPrompt,
    kept_workspace: Kept<Workspace>,
    kept_preferences: Kept<Preferences>,
    upheaval: Option<Upheaval>,
}

impl App {
    pub fn open(folder: &Path) -> Self {
        let library = Library::in_folder(folder);
        let mut warnings: Vec<_> = library.warnings().cloned().collect();
        let (kept_preferences, preferences) = Kept::<Preferences>::open(folder, "settings", &mut warnings);
        let (kept_workspace, workspace) = Kept::<Workspace>::open(folder, "workspace", &mut warnings);
        let table = TableScreen::open(folder, &mut warnings);
        let dice = DiceScreen::open(folder, &mut warnings);
        let preferences = preferences.unwrap_or_default();
        let mut roster = Roster::default();
        roster.offers_party = workspace.is_none();
        let mut workspace =
            workspace.unwrap_or_else(|| Workspace { encounter: example_encounter(), ..Workspace::default() });
        library.refresh(&mut workspace.encounter);
        let mut day = DayScreen::new(workspace.day);
        day.refresh(&library);
        let mut notices = Notices::default();
        warnings.into_iter().for_each(|warning| notices.warn(warning));
        let fights = preferences.fights.clamp(*limits::FIGHTS.start(), *limits::FIGHTS.end());
        Self {
            folder: folder.to_owned(),
            library,
            screen: workspace.screen,
            encounter: History::new(workspace.encounter),
            settings: Settings { fights, damage: preferences.damage, ..Settings::default() },
            preferences,
            judge: Judge::default(),
            roster,
            staged: None,
            report: ReportScreen::default(),
            advice: AdviceScreen::default(),
            day,
            editor: LibraryScreen::with_drafts(workspace.drafts),
            table,
            dice,
            lists_keys: false,
            notices,
            path_prompt: PathPrompt::default(),
            kept_workspace,
            kept_preferences,
            upheaval: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Upheaval> {
        let ctx = ui.ctx().clone();
        let mut commands = command::from_keys(&ctx);
        let dropped: Vec<_> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !dropped.is_empty() {
            commands.push(LibraryCommand::Import(dropped).into());
        }
        self.editor.importer.catch_paste(&ctx);
        self.judge.follow(&ctx, self.encounter.get(), self.settings, Depth::Review);

        self.roster.follow_party(self.encounter.get());
        rail::show(ui, self.screen, &mut commands);
        match self.screen {
            Screen::Encounter => {
                self.roster.show(ui, &self.library, Purpose::Add, &mut commands);
                encounter::show(ui, &self.encounter, &self.judge, self.settings, &self.library, &mut commands);
                self.staged.take_if(|&mut group| {
                    !encounter::staging::dialog(&ctx, self.encounter.get(), group, self.judge.verdict(), &mut commands)
                });
            }
            Screen::Report => self.report.show(ui, &self.judge, self.settings, &mut commands),
            Screen::Library => {
                self.roster.show(ui, &self.library, Purpose::Open(self.editor.open_name()), &mut commands);
                self.editor.show(ui, &self.library, (self.encounter.get(), &self.judge, self.settings), &mut commands);
            }
            Screen::Table => self.table.show(ui, &self.library, self.settings, &mut commands),
            Screen::Dice => self.dice.show(ui, &mut commands),
            Screen::Advice => {
                let (library, settings) = (&self.library, self.settings);
                self.advice.show(
                    ui,
                    Subject { history: &self.encounter, judge: &self.judge, library, settings },
                    &mut commands,
                );
            }
            Screen::Day => self.day.show(ui, self.encounter.get(), &self.library, self.settings, &mut commands),
            Screen::Settings => settings::show(ui, &self.preferences, &self.folder, &mut commands),
        }
        self.table.overlay(ui, &self.library, self.settings, &mut commands);
        self.dice.overlay(&ctx, &mut commands);
        self.editor.importer.show(&ctx, &mut commands);
        self.path_prompt.show(&ctx, &mut commands);
        self.lists_keys = self.lists_keys && keys::dialog(&ctx);
        self.notices.show(&ctx, &mut commands);
        focus::finish_frame(ui);

        for command in commands {
            self.apply(&ctx, command);
            ctx.request_repaint();
        }
        // An edit's first fights are played while this frame is painted, in time for the next.
        self.judge.follow(&ctx, self.encounter.get(), self.settings, Depth::Review);
        self.preferences.apply(&ctx);
        self.keep(&ctx);
        self.upheaval.take()
    }

    fn keep(&mut self, ctx: &Context) {
        let workspace = Workspace {
            screen: self.screen,
            encounter: self.encounter.get().clone(),
            drafts: self.editor.drafts(),
            day: self.day.history.get().clone(),
        };
        let outcomes =
            [self.kept_workspace.follow(ctx, &workspace), self.kept_preferences.follow(ctx, &self.preferences)];
        outcomes.into_iter().filter_map(Result::err).for_each(|problem| self.notices.warn(problem));
    }

    /// Writes what is still waiting. The window is closing, so there is nowhere else to say that it failed.
    pub fn flush(&mut self) {
        for problem in [self.kept_workspace.flush(), self.kept_preferences.flush(), self.dice.flush()]
            .into_iter()
            .filter_map(Result::err)
        {
            eprintln!("{problem}");
        }
    }

    pub fn apply(&mut self, ctx: &Context, command: Command) {
        if let Err(problem) = self.try_to_apply(ctx, command) {
            self.notices.warn(problem);
        }
    }

    fn try_to_apply(&mut self, ctx: &Context, command: Command) -> Result<()> {
        match command {
            Command::Show(screen) => self.screen = screen,
            Command::Undo | Command::Redo => self.step_in_time(ctx, matches!(command, Command::Undo))?,
            Command::Save if self.screen == Screen::Library => self.apply(ctx, LibraryCommand::SaveDraft.into()),
            Command::Save => {
                let mut encounter = self.encounter.get().clone();
                encounter.name = if encounter.name.trim().is_empty() { "Encounter".to_owned() } else { encounter.name };
                self.apply(ctx, LibraryCommand::Store(Thing::Encounter(Arc::new(encounter))).into());
            }
            Command::Search if self.screen == Screen::Table => self.table.start_searching(),
            Command::Search => {
                self.screen = if self.screen == Screen::Library { Screen::Library } else { Screen::Encounter };
                self.roster.wants_focus = true;
            }
            Command::ListKeys => self.lists_keys = true,
            Command::Edit(edit) => {
                let streak = matches!(edit, Edit::Rename(_)).then(|| Id::unique("renaming"));
                let mut edited = edit.apply(self.encounter.get())?;
                self.library.refresh(&mut edited);
                self.encounter.set(edited, streak);
            }
            Command::Stage(group) => self.staged = Some(group),
            Command::Adopt(encounter, words) => {
                self.notices.tell_with_undo(words, Edit::Replace(self.encounter.get().clone()).into());
                self.screen = Screen::Encounter;
                self.try_to_apply(ctx, Edit::Replace(encounter).into())?;
            }
            Command::Advise(topic) => (self.screen, self.advice.topic) = (Screen::Advice, topic),
            Command::Day(edit) => self.edit_day(edit)?,
            Command::NewEncounter => {
                let party = self.encounter.get().rested_party().groups;
                let fresh =
                    Encounter { density: self.preferences.density, groups: party, ..Encounter::new("New encounter") };
                self.encounter.set(fresh, None);
            }
            Command::OpenEncounter(path) => {
                self.encounter.set(self.library.load_encounter(path)?, None);
                self.screen = Screen::Encounter;
            }
            Command::Run(settings) => self.settings = settings,
            Command::CancelRun => self.judge.cancel(),
            Command::Library(command) => {
                let desk = Desk {
                    folder: &self.folder,
                    library: &mut self.library,
                    encounter: &mut self.encounter,
                    notices: &mut self.notices,
                    screen: &mut self.screen,
                };
                self.roster.library_changed();
                self.advice.library_changed();
                self.table.library_changed();
                self.editor.apply(ctx, command, desk)?;
                self.day.refresh(&self.library);
            }
            Command::Table(command) => {
                self.screen = Screen::Table;
                match self.table.apply(command, self.encounter.get()) {
                    Ok(rolls) => rolls.into_iter().for_each(|Rolled { title, total, working }| {
                        self.apply(ctx, DiceCommand::Record { title, short: total.to_string(), full: working }.into());
                    }),
                    Err(Setback::Refused(why)) => self.notices.refuse(why),
                    Err(Setback::NotSaved(problem)) => return Err(problem),
                }
            }
            Command::Dice(command) => self.dice.apply(ctx, command, &mut self.notices)?,
            Command::Prefer(preferences) => self.prefer(preferences),
            Command::Zoom(steps) => self.zoom(ctx, steps),
            Command::Backup(path) => {
                self.flush();
                self.apply(ctx, Command::Write(path, store::to_json(&Backup::of(&self.folder))));
            }
            Command::Upheaval(upheaval) => self.upheaval = Some(upheaval),
            Command::AskForPath(request) => {
                if let Some(answer) = self.path_prompt.ask(request, self.preferences.typed_paths) {
                    self.apply(ctx, answer);
                }
            }
            Command::Write(path, text) => {
                store::write_atomically(&path, text.as_bytes())?;
                self.notices.tell(format!("Saved as {}.", path.display()));
            }
            Command::Copy(text) => {
                ctx.copy_text(text);
                self.notices.tell("Copied.");
            }
            Command::Tell(text) => self.notices.tell(text),
            Command::Refuse(why) => self.notices.refuse(why),
            Command::Warn(text) => self.notices.warn(text),
        }
        Ok(())
    }

    fn edit_day(&mut self, edit: DayEdit) -> Result<()> {
        let is_unseen = self.screen != Screen::Day && matches!(edit, DayEdit::Add(_));
        let day = edit.apply(self.day.history.get())?;
        if is_unseen {
            self.notices.tell(format!("It is fight {} on the Day screen.", day.stages.len()));
        }
        self.day.history.set(day, None);
        self.day.refresh(&self.library);
        Ok(())
    }

    fn step_in_time(&mut self, ctx: &Context, back: bool) -> Result<()> {
        match self.screen {
            Screen::Encounter | Screen::Report | Screen::Advice => self.encounter.step(back),
            Screen::Day => self.day.history.step(back),
            Screen::Library => self.editor.step_in_time(back),
            Screen::Table => self.table.step_in_time(back)?,
            Screen::Dice if back => self.dice.apply(ctx, DiceCommand::Undo(None), &mut self.notices)?,
            Screen::Dice | Screen::Settings => {}
        }
        Ok(())
    }

    fn zoom(&mut self, ctx: &Context, steps: i16) {
        let wanted = self.preferences.zoom_in_use(ctx).saturating_add_signed(steps * ZOOM_STEP.cast_signed());
        match wanted.clamp(*ZOOM_PERCENT.start(), *ZOOM_PERCENT.end()) {
            wanted if wanted > most_zoom(ctx) => self.notices.refuse(NO_ROOM_TO_ZOOM),
            wanted => self.preferences.zoom_percent = wanted,
        }
    }

    fn prefer(&mut self, preferences: Preferences) {
        if (preferences.fights, preferences.damage) != (self.preferences.fights, self.preferences.damage) {
            self.settings = Settings { fights: preferences.fights, damage: preferences.damage, ..self.settings };
        }
        self.preferences = preferences;
    }
}
