//! The state of the window, and the one place where commands change it.

mod bring_back;
mod campaigns;
mod encounters;
mod workspace;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Id, Ui};

use super::advice::{AdviceScreen, Subject};
use super::campaign::{self, CampaignScreen};
use super::command::{Command, DiceCommand, Edit, EncounterDialog, FolderChange, LibraryCommand, Screen, TableCommand};
use super::day::DayScreen;
use super::dice::DiceScreen;
use super::encounter;
use super::files::PathPrompt;
use super::history::History;
use super::judge::{Depth, Judge};
use super::kept::Kept;
use super::library::{AppParts, LibraryPage, LibraryScreen};
use super::notices::Notices;
use super::preferences::{NO_ROOM_TO_ZOOM, NOW_ROLLED, Preferences, ZOOM_PERCENT, ZOOM_STEP, most_zoom};
use super::print::{PRINTING, Printer};
use super::removed::RemovedScreen;
use super::report::ReportScreen;
use super::roster::{Purpose, Roster};
use super::table::{Setback, TableScreen};
use super::widgets::{self, focus};
use super::{keys, rail, settings, shortcuts};
use crate::campaign::Campaigns;
use crate::core::model::{Encounter, limits};
use crate::core::sim::Settings;
use crate::error::Result;
use crate::library::{Library, example_encounter, new_identity};
use crate::store::Stored;
use crate::tracker::Rolled;
use workspace::Workspace;

pub struct App {
    folder: PathBuf,
    pub(super) library: Library,
    pub(super) campaigns: Campaigns,
    campaign: CampaignScreen,
    pub(super) preferences: Preferences,
    pub(super) screen: Screen,
    pub(super) encounter: History<Encounter>,
    settings: Settings,
    pub(super) judge: Judge,
    roster: Roster,
    dialog: Option<EncounterDialog>,
    report: ReportScreen,
    advice: AdviceScreen,
    pub(super) day: DayScreen,
    pub(super) editor: LibraryScreen,
    pub(super) table: TableScreen,
    pub(super) dice: DiceScreen,
    removed: RemovedScreen,
    lists_keys: bool,
    notices: Notices,
    printer: Printer,
    path_prompt: PathPrompt,
    kept_workspace: Kept<Workspace>,
    kept_preferences: Kept<Preferences>,
    folder_change: Option<FolderChange>,
}

impl App {
    pub fn open(folder: &Path) -> Self {
        let library = Library::in_folder(folder);
        let mut warnings: Vec<_> = library.warnings().cloned().collect();
        let (kept_preferences, preferences) = Kept::<Preferences>::open(folder, "settings", &mut warnings);
        let (kept_workspace, workspace) = Kept::<Workspace>::open(folder, Workspace::KIND, &mut warnings);
        let table = TableScreen::open(folder, workspace.as_ref().map(|it| it.table).unwrap_or_default(), &mut warnings);
        let mut dice = DiceScreen::open(folder, &mut warnings);
        let mut preferences = preferences.unwrap_or_default();
        let campaigns = Campaigns::open(folder, workspace.as_ref().and_then(|it| it.campaign.clone()));
        warnings.extend_from_slice(campaigns.warnings());
        let mut roster = Roster::default();
        roster.offers_party = workspace.is_none();
        let example = || Encounter { id: Some(new_identity()), ..example_encounter(campaigns.current().rules.edition) };
        let mut workspace = workspace.unwrap_or_else(|| Workspace { encounter: example(), ..Workspace::default() });
        library.refresh(&mut workspace.encounter);
        workspace.dice_form.into_iter().for_each(|form| dice.reopen(form));
        let mut day = DayScreen::new(workspace.day);
        day.refresh(&library);
        let mut notices = Notices::default();
        warnings.into_iter().for_each(|warning| notices.warn(warning));
        if std::mem::take(&mut preferences.was_moved_to_rolled) {
            notices.announce(NOW_ROLLED);
        }
        let fights = preferences.fights.clamp(*limits::FIGHTS.start(), *limits::FIGHTS.end());
        let mut app = Self {
            folder: folder.to_owned(),
            library,
            campaigns,
            campaign: CampaignScreen::default(),
            screen: workspace.screen,
            encounter: History::new(workspace.encounter),
            settings: Settings { fights, damage: preferences.damage, ..Settings::default() },
            preferences,
            judge: Judge::default(),
            roster,
            dialog: None,
            report: ReportScreen::default(),
            advice: AdviceScreen::default(),
            day,
            editor: LibraryScreen::reopened(workspace.library_page, workspace.drafts, workspace.entry_drafts),
            table,
            dice,
            removed: RemovedScreen::default(),
            lists_keys: false,
            notices,
            printer: Printer::default(),
            path_prompt: PathPrompt::default(),
            kept_workspace,
            kept_preferences,
            folder_change: None,
        };
        let outcomes = [app.editor.follow_library(&app.library, &mut app.notices), app.collect_from_second_windows()];
        outcomes.into_iter().filter_map(Result::err).for_each(|problem| app.notices.warn(problem));
        app
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<FolderChange> {
        let ctx = ui.ctx().clone();
        focus::begin_frame(&ctx);
        widgets::follow_tip_key(&ctx);
        let mut commands = shortcuts::from_keys(&ctx);
        let dropped: Vec<_> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !dropped.is_empty() {
            commands.push(LibraryCommand::Import(dropped).into());
        }
        self.editor.importer.catch_paste(&ctx);
        self.judge.follow(&ctx, self.encounter.get(), self.settings, Depth::Review);

        self.roster.follow(self.encounter.get(), self.campaigns.current().rules);
        rail::show(ui, self.screen, &mut commands);
        match self.screen {
            Screen::Encounter => {
                self.roster.show(ui, &self.library, Purpose::Add, &mut commands);
                encounter::show(
                    ui,
                    &self.encounter,
                    &self.judge,
                    self.settings,
                    (&self.library, &self.campaigns),
                    &mut commands,
                );
                self.dialog.take_if(|&mut it| {
                    !encounter::dialog::show(
                        it,
                        &ctx,
                        self.encounter.get(),
                        self.judge.verdict(),
                        (&self.library, &self.campaigns),
                        &mut commands,
                    )
                });
            }
            Screen::Report => {
                self.report.show(ui, &self.judge, self.encounter.get().players, self.settings, &mut commands)
            }
            Screen::Library => {
                self.editor.choose_page(ui);
                if self.editor.page == LibraryPage::Creatures {
                    self.roster.show(ui, &self.library, Purpose::Open(self.editor.open_creature()), &mut commands);
                } else if std::mem::take(&mut self.roster.wants_focus) {
                    self.editor.page = LibraryPage::Entries;
                    self.editor.entries.start_searching();
                }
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
            Screen::Day => {
                self.day.show(ui, self.encounter.get(), (&self.library, &self.campaigns), self.settings, &mut commands)
            }
            Screen::Campaign => {
                let (campaigns, library, settings) = (&self.campaigns, &self.library, self.settings);
                let (open, day) = (self.encounter.get(), self.day.history.get());
                let subject = campaign::Subject { campaigns, library, open, day, settings };
                self.campaign.show(ui, subject, &mut commands);
            }
            Screen::Removed => self.removed.show(ui, &self.library.removed, &mut commands),
            Screen::Settings => settings::show(ui, &self.preferences, &self.folder, &mut commands),
        }
        self.table.overlay(ui, &self.library, self.settings, &mut commands);
        self.dice.overlay(&ctx, &mut commands);
        self.editor.importer.show(&ctx, &mut commands);
        self.path_prompt.show(&ctx, &mut commands);
        self.lists_keys = self.lists_keys && keys::dialog(&ctx);
        self.printer.deliver(&ctx, &mut self.notices);
        self.notices.show(&ctx, &mut commands);
        focus::finish_frame(&ctx);

        for command in commands {
            self.apply(&ctx, command);
            ctx.request_repaint();
        }
        // An edit's first fights are played while this frame is painted, in time for the next.
        self.judge.follow(&ctx, self.encounter.get(), self.settings, Depth::Review);
        self.preferences.apply(&ctx);
        self.keep(&ctx);
        self.folder_change.take()
    }

    pub fn apply(&mut self, ctx: &Context, command: Command) {
        self.removed.list_changed();
        self.campaign.look_again();
        if let Err(problem) = self.try_to_apply(ctx, command) {
            self.notices.warn(problem);
        }
    }

    fn try_to_apply(&mut self, ctx: &Context, command: Command) -> Result<()> {
        match command {
            Command::Show(Screen::Removed) => {
                self.screen = Screen::Removed;
                self.collect_from_second_windows()?;
            }
            Command::Show(screen) => {
                self.screen = screen;
                self.report.stop_watching();
            }
            Command::Print if self.screen == Screen::Day => {
                self.notices.tell(PRINTING);
                self.printer.print_day(ctx, self.day.history.get().clone(), self.settings)
            }
            Command::Print => {
                self.notices.tell(PRINTING);
                self.printer.print_encounter(ctx, self.encounter.get().clone(), self.settings)
            }
            Command::Watch => {
                self.screen = Screen::Report;
                self.report.watch_a_fight(&self.judge);
            }
            Command::Undo | Command::Redo => self.step_in_time(ctx, matches!(command, Command::Undo))?,
            Command::Save if self.screen == Screen::Library => self.apply(ctx, LibraryCommand::SaveDraft.into()),
            Command::Save => self.save_encounter()?,
            Command::Search if self.screen == Screen::Table => self.table.start_searching(),
            Command::Search => {
                self.screen = if self.screen == Screen::Library { Screen::Library } else { Screen::Encounter };
                self.roster.wants_focus = true;
            }
            Command::ListKeys => self.lists_keys = true,
            Command::Edit(Edit::Replace(encounter)) => self.open_encounter(encounter)?,
            Command::Edit(edit) => {
                let streak = matches!(edit, Edit::Rename(_) | Edit::Notes { .. }).then(|| Id::unique("renaming"));
                let mut edited = edit.apply(self.encounter.get())?;
                self.library.refresh(&mut edited);
                self.encounter.set(edited, streak);
            }
            Command::Open(dialog) => self.dialog = Some(dialog),
            Command::Adopt(encounter, words) => {
                let back = Edit::Replace(self.encounter.get().clone());
                self.open_encounter(encounter)?;
                self.notices.tell_with_undo(words, back.into());
                self.screen = Screen::Encounter;
            }
            Command::Advise(topic) => (self.screen, self.advice.topic) = (Screen::Advice, topic),
            Command::Day(edit) => self.edit_day(edit)?,
            Command::NewEncounter => {
                self.screen = Screen::Encounter;
                self.new_encounter()?
            }
            Command::OpenEncounter(path) => {
                self.open_encounter(self.library.load_encounter(path)?)?;
                self.screen = Screen::Encounter;
            }
            Command::Run(settings) => self.settings = settings,
            Command::CancelRun => self.judge.cancel(),
            Command::Library(command) => {
                let is_a_level = matches!(command, LibraryCommand::LevelParty | LibraryCommand::SwapHeroes(_));
                let before = is_a_level.then(|| self.encounter.get().clone());
                let parts = AppParts {
                    folder: &self.folder,
                    library: &mut self.library,
                    encounter: &mut self.encounter,
                    day: &mut self.day,
                    notices: &mut self.notices,
                    screen: &mut self.screen,
                };
                self.roster.library_changed();
                self.advice.library_changed();
                self.table.library_changed();
                self.editor.apply(ctx, command, parts)?;
                before.map(|before| self.follow_levels(&before)).transpose()?;
            }
            Command::BringBack(entry) => self.bring_back(ctx, entry)?,
            Command::Table(command) => self.apply_at_the_table(ctx, command)?,
            Command::Dice(command) => self.dice.apply(ctx, command, &mut self.notices)?,
            Command::Prefer(preferences) => self.prefer(preferences),
            Command::PlayBy(rules) => self.play_by(rules)?,
            Command::Campaign(command) => self.apply_to_campaign(ctx, command)?,
            Command::OpenExample => self.open_encounter(example_encounter(self.campaigns.current().rules.edition))?,
            Command::Zoom(steps) => self.zoom(ctx, steps),
            Command::Backup(path) => self.back_up(&path)?,
            Command::FolderChange(folder_change) => self.folder_change = Some(folder_change),
            Command::AskForPath(request) => self.path_prompt.ask(request),
            Command::Write(path, text) => self.write(&path, &text)?,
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

    fn apply_at_the_table(&mut self, ctx: &Context, command: TableCommand) -> Result<()> {
        self.screen = Screen::Table;
        let may_end_it = matches!(command, TableCommand::Do(_)) && self.table.session.game().ending().is_none();
        match self.table.apply(command, self.encounter.get()) {
            Ok(rolls) => rolls.into_iter().for_each(|Rolled { title, total, working }| {
                self.apply(ctx, DiceCommand::Record { title, short: total.to_string(), full: working }.into());
            }),
            Err(Setback::Refused(why)) => self.notices.refuse(why),
            Err(Setback::NotSaved(problem)) => return Err(problem),
        }
        if may_end_it && self.table.session.game().ending().is_some() { self.record_fight() } else { Ok(()) }
    }

    fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        self.library.removed.replace_file(path, text.as_bytes())?;
        self.notices.tell(format!("Saved as {}.", path.display()));
        Ok(())
    }

    fn step_in_time(&mut self, ctx: &Context, back: bool) -> Result<()> {
        match self.screen {
            Screen::Encounter | Screen::Report | Screen::Advice => self.encounter.step(back),
            Screen::Day => {
                let before = self.day.history.get().clone();
                self.day.history.step(back);
                self.pass_on_balancing(&before)?;
            }
            Screen::Library => self.editor.step_in_time(back),
            Screen::Table => self.table.step_in_time(back)?,
            Screen::Dice if back => self.dice.apply(ctx, DiceCommand::Undo(None), &mut self.notices)?,
            Screen::Dice | Screen::Campaign | Screen::Removed | Screen::Settings => {}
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
