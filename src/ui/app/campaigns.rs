//! Switching campaigns, and moving days and games in and out of the current one.
//!
//! A thing is stored in its new place before it leaves the old one, so a crash can double it but never lose it.

use eframe::egui::Context;

use super::App;
use crate::campaign::{Campaign, CampaignFile, PlayedFight};
use crate::core::model::{Encounter, Identity, Ruleset, Side};
use crate::core::sim::Day;
use crate::error::{Error, Result};
use crate::library::{Party, example_encounter, new_identity};
use crate::store;
use crate::tracker::SavedGame;
use crate::ui::command::{CampaignCommand, Edit, LibraryCommand, Request, Screen, TableCommand};
use crate::ui::day::DayScreen;
use crate::ui::history::History;

impl App {
    pub(super) fn apply_to_campaign(&mut self, ctx: &Context, command: CampaignCommand) -> Result<()> {
        let (current, open) = (self.campaigns.current().clone(), self.encounter.get().clone());
        match command {
            CampaignCommand::Switch(id) => self.switch_campaign(id),
            CampaignCommand::New => {
                let new = Campaign { name: "New campaign".to_owned(), rules: current.rules, ..Campaign::default() };
                self.campaigns.add(new).and_then(|id| self.switch_campaign(id))
            }
            CampaignCommand::Rename(name) => self.campaigns.rename(&name),
            CampaignCommand::Delete => {
                self.switch_campaign(None)?;
                self.campaigns.delete(&current)?;
                let first = &self.campaigns.current().name;
                self.notices.tell(format!("{} is on the Removed screen. Its encounters are in {first}.", current.name));
                Ok(())
            }
            CampaignCommand::Export => {
                let file = store::to_json(&CampaignFile::of(self.put_away(), &self.campaigns, &self.library));
                self.try_to_apply(ctx, Request::export("Export the campaign", &current.name, "json", file))
            }
            CampaignCommand::Open(path) => {
                let id = store::load::<CampaignFile>(&path)?.open(&mut self.campaigns, &mut self.library)?;
                self.switch_campaign(id)
            }
            CampaignCommand::Prepare(saved) => {
                self.screen = Screen::Encounter;
                self.open_encounter(current.prepare(&saved, &open, &self.library))
            }
            CampaignCommand::TakeParty => self.campaigns.change(|it| it.set_party(Party::of(&open, ""))),
            CampaignCommand::MakeParty => {
                self.screen = Screen::Encounter;
                self.roster.make_party(&self.library);
                Ok(())
            }
            CampaignCommand::LevelUp => {
                self.try_to_apply(ctx, Edit::Party(current.whole_party(&open).into()).into())?;
                self.try_to_apply(ctx, LibraryCommand::LevelParty.into())
            }
            CampaignCommand::Absent(name, is_absent) => self.campaigns.change(|it| {
                it.set_party(current.whole_party(&open));
                it.absent.retain(|other| *other != name);
                it.absent.extend(is_absent.then_some(name));
            }),
            CampaignCommand::Players(players) => {
                self.campaigns.change(|it| it.set_party(Party { players, ..current.whole_party(&open) }))?;
                self.try_to_apply(ctx, Edit::Players(players).into())
            }
            CampaignCommand::NewDay => self.swap_day(None),
            CampaignCommand::OpenDay(index) => self.swap_day(Some(index)),
            CampaignCommand::PutGameAside => {
                self.put_game_aside()?;
                self.notices.tell("The game waits on the Campaign screen.");
                self.try_to_apply(ctx, TableCommand::BeginEmpty.into())
            }
            CampaignCommand::ResumeGame(index) => {
                let Some(saved) = current.games.get(index) else { return Ok(()) };
                let game = saved.resume().map_err(|cause| Error::at(&saved.name, cause))?;
                if self.table.session.game().has_started() && self.table.session.game().ending().is_none() {
                    self.put_game_aside()?;
                }
                self.try_to_apply(ctx, TableCommand::TakeOver(Box::new(game)).into())?;
                self.campaigns.change(|it| drop(it.games.remove(index)))
            }
        }
    }

    /// The first launch's example follows the edition, and an encounter that has no monsters yet follows the rules.
    pub(super) fn play_by(&mut self, rules: Ruleset) -> Result<()> {
        let open = self.encounter.get();
        if rules.edition != open.rules.edition && self.is_the_example(open) {
            self.encounter.set(Encounter { id: open.id.clone(), ..example_encounter(rules.edition) }, None);
        } else if open.side(Side::Monsters).next().is_none() {
            self.encounter.set(Encounter { rules, ..open.clone() }, None);
        }
        self.campaigns.change(|campaign| campaign.rules = rules)
    }

    /// The campaign's heroes who were in the open encounter go through a level with it.
    pub(super) fn follow_levels(&mut self, before: &Encounter) -> Result<()> {
        let after = Party::of(self.encounter.get(), "").members;
        self.campaigns.change(|campaign| campaign.follow(&Party::of(before, "").members, &after))
    }

    pub(super) fn record_fight(&mut self) -> Result<()> {
        let fight = PlayedFight::of(self.table.session.game(), self.table.session.opening().as_ref());
        self.campaigns.change(|campaign| campaign.record(fight))
    }

    fn put_game_aside(&mut self) -> Result<()> {
        let game = SavedGame::of(self.table.session.game());
        self.campaigns.change(|campaign| campaign.games.push(game))
    }

    /// The current campaign, with what is open put away in it.
    fn put_away(&self) -> Campaign {
        let (mut campaign, day) = (Campaign::clone(self.campaigns.current()), self.day.history.get());
        campaign.open = Some(self.encounter.get().clone());
        campaign.days.extend((*day != Day::default()).then(|| day.clone()));
        campaign.packs_off = self.library.packs_off();
        campaign
    }

    fn switch_campaign(&mut self, id: Option<Identity>) -> Result<()> {
        if id == self.campaigns.current().id {
            return Ok(());
        }
        let left = self.put_away();
        self.campaigns.change(|campaign| *campaign = left)?;
        self.campaigns.switch_to(id);
        let mut entered = Campaign::clone(self.campaigns.current());
        let blank = || Encounter { id: Some(new_identity()), ..Encounter::new("New encounter") };
        let open = entered.open.take().unwrap_or_else(|| entered.prepare(&blank(), &blank(), &self.library));
        self.roster.offers_party = open.party().next().is_none();
        self.encounter = History::new(self.library.refreshed(&open));
        self.show_day(entered.days.pop().unwrap_or_default())?;
        self.library.switch_off_only(&entered.packs_off)?;
        self.roster.library_changed();
        self.campaigns.change(|campaign| *campaign = entered)
    }

    /// Puts the open day away, and opens the one at this index or a new one.
    fn swap_day(&mut self, index: Option<usize>) -> Result<()> {
        let closed = self.day.history.get().clone();
        self.campaigns.change(|campaign| campaign.days.extend((closed != Day::default()).then_some(closed)))?;
        let opened = index.and_then(|index| self.campaigns.current().days.get(index).cloned());
        let index = index.filter(|_| opened.is_some());
        self.screen = Screen::Day;
        self.show_day(opened.unwrap_or_default())?;
        self.campaigns.change(|campaign| drop(index.map(|index| campaign.days.remove(index))))
    }

    fn show_day(&mut self, day: Day) -> Result<()> {
        self.day = DayScreen::new(day);
        self.day.refresh(&self.library);
        self.save_workspace()
    }
}
