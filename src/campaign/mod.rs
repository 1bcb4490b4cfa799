//! A group of players: its party and rules, what is prepared for it, and what it has played.
//!
//! Encounters stay in the library, and each names its campaign. Those that name none are the first campaign's.

mod learning;
mod sharing;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use learning::{Finding, PlayedFight};
pub use sharing::CampaignFile;

use crate::core::model::{Encounter, Group, Identity, Players, Ruleset, is_default, limits, numbered};
use crate::core::sim::Day;
use crate::error::{Error, Result};
use crate::library::{Library, Party, check_encounter};
use crate::store::{Folder, Removed, Stored};
use crate::tracker::SavedGame;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Campaign {
    pub name: String,
    /// The first campaign has none.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Identity>,
    pub rules: Ruleset,
    /// The packs that were switched off when it was left.
    #[serde(skip_serializing_if = "is_default")]
    pub packs_off: Vec<String>,
    /// Without one of its own, the open encounter's heroes are its party.
    pub party: Vec<Group>,
    pub players: Players,
    /// The names of the heroes whose players are away.
    #[serde(skip_serializing_if = "is_default")]
    pub absent: Vec<String>,
    /// What was open when it was left.
    #[serde(skip_serializing_if = "is_default")]
    pub open: Option<Encounter>,
    /// Its days, but for one that is open.
    pub days: Vec<Day>,
    pub games: Vec<SavedGame>,
    /// Oldest first.
    pub played: Vec<PlayedFight>,
}

impl Stored for Campaign {
    const KIND: &'static str = "campaign";

    fn check(&self) -> Result<()> {
        limits::within("name's length", self.name.trim().chars().count(), 1..=limits::NAME_CHARACTERS)
            .map_err(Error::new)?;
        check_encounter(&Encounter { groups: self.party.clone(), ..Encounter::default() })?;
        let planned = self.days.iter().flat_map(|day| &day.stages).map(|stage| &stage.encounter);
        planned.chain(&self.open).try_for_each(check_encounter)
    }
}

impl Campaign {
    /// With the absent.
    pub fn whole_party(&self, open: &Encounter) -> Party {
        let own = Party { name: self.name.clone(), members: self.party.clone(), players: self.players };
        if self.party.is_empty() { Party::of(open, &self.name) } else { own }
    }

    pub fn party_present(&self, open: &Encounter) -> Party {
        let mut party = self.whole_party(open);
        party.members.retain(|hero| !self.absent.contains(&hero.creature.name));
        party
    }

    /// An encounter with the campaign's rules, and with those of the party who are present.
    pub fn prepare(&self, saved: &Encounter, open: &Encounter, library: &Library) -> Encounter {
        let (mut encounter, mut party) = (Encounter { rules: self.rules, ..saved.clone() }, self.party_present(open));
        let is_an_ambush = saved.party().next().is_some() && saved.party().all(|hero| hero.surprised);
        for hero in &mut party.members {
            let before = saved.party().find(|before| before.creature.is(&hero.creature));
            hero.surprised = before.map_or(is_an_ambush, |before| before.surprised);
            before.into_iter().for_each(|before| (hero.line, hero.staging) = (before.line, before.staging.clone()));
        }
        if !party.members.is_empty() {
            party.enter(&mut encounter);
        }
        library.refreshed(&encounter)
    }

    /// Where a hero is one of `before`, it becomes the one at that place in `after`.
    pub fn follow(&mut self, before: &[Group], after: &[Group]) {
        for hero in &mut self.party {
            let Some((_, new)) = before.iter().zip(after).find(|(old, _)| old.creature.is(&hero.creature)) else {
                continue;
            };
            self.absent
                .iter_mut()
                .filter(|name| **name == hero.creature.name)
                .for_each(|it| it.clone_from(&new.creature.name));
            (hero.creature, hero.linked) = (Arc::clone(&new.creature), new.linked);
        }
    }

    pub fn set_party(&mut self, Party { members, players, .. }: Party) {
        self.absent.retain(|name| members.iter().any(|hero| hero.creature.name == *name));
        (self.party, self.players) = (members, players);
    }

    /// A fight that ends again, as after an undo, takes the place of its first ending.
    pub fn record(&mut self, fight: PlayedFight) {
        self.played.pop_if(|last| (&last.name, &last.forecasts) == (&fight.name, &fight.forecasts));
        self.played.push(fight);
    }
}

pub struct Campaigns {
    stored: Folder<Campaign>,
    /// The first campaign, until it has a file.
    first: Arc<Campaign>,
    current: Option<Identity>,
}

impl Campaigns {
    pub fn open(folder: &Path, current: Option<Identity>) -> Self {
        let stored =
            Folder::open(folder.join("campaigns"), |it: &Campaign| it.name.as_str().into(), Removed::in_folder(folder));
        let mut campaigns = Self { stored, first: Arc::default(), current };
        campaigns.first = Arc::new(Campaign { name: campaigns.free_name("My campaign"), ..Campaign::default() });
        campaigns
    }

    pub fn warnings(&self) -> &[Error] {
        &self.stored.warnings
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Campaign>> {
        let has_no_file = self.stored.iter().all(|campaign| campaign.id.is_some());
        has_no_file.then_some(&self.first).into_iter().chain(self.stored.iter())
    }

    /// The first campaign stands in for one that is gone.
    pub fn get(&self, id: Option<&Identity>) -> &Arc<Campaign> {
        let with = |id| self.stored.iter().find(|campaign| campaign.id.as_ref() == id);
        with(id).or_else(|| with(None)).unwrap_or(&self.first)
    }

    pub fn current(&self) -> &Arc<Campaign> {
        self.get(self.current.as_ref())
    }

    pub fn switch_to(&mut self, id: Option<Identity>) {
        self.current = id;
    }

    /// Those of the current campaign, by folder and then by name.
    pub fn encounters<'a>(&self, library: &'a Library) -> Vec<&'a Arc<Encounter>> {
        let is_its_own = |it: &&Arc<Encounter>| self.get(it.campaign.as_ref()).id == self.current().id;
        let mut encounters = Vec::from_iter(library.encounters.iter().filter(is_its_own));
        encounters.sort_by_cached_key(|encounter| encounter.folder.to_lowercase());
        encounters
    }

    /// Changes the current campaign, and stores it.
    pub fn change(&mut self, change: impl FnOnce(&mut Campaign)) -> Result<()> {
        let mut changed = Campaign::clone(self.current());
        change(&mut changed);
        if changed == **self.current() { Ok(()) } else { self.stored.update(Arc::new(changed)) }
    }

    pub fn rename(&mut self, name: &str) -> Result<()> {
        let before = Arc::clone(self.current());
        let is_its_own = self.stored.get(name).is_some_and(|found| found.id == before.id);
        let name = if is_its_own { name.trim().to_owned() } else { self.free_name(name) };
        let renamed = Campaign { name, ..Campaign::clone(&before) };
        renamed.check()?;
        self.stored.replace(&before.name, Arc::new(renamed))
    }

    /// Stores a campaign beside the others, with a number if its name is taken. Returns its identity.
    pub fn add(&mut self, campaign: Campaign) -> Result<Option<Identity>> {
        let is_free = |id: &Identity| self.get(Some(id)).id.is_none();
        let id = Some(campaign.id.clone().filter(is_free).unwrap_or_else(crate::library::new_identity));
        let campaign = Campaign { name: self.free_name(&campaign.name), id: id.clone(), ..campaign };
        campaign.check()?;
        self.stored.save(Arc::new(campaign)).map(|_| id)
    }

    /// Its encounters become the first campaign's, until it is brought back.
    pub fn delete(&mut self, campaign: &Campaign) -> Result<()> {
        self.stored.remove(&campaign.name)
    }

    fn free_name(&self, name: &str) -> String {
        let (name, is_taken) = (name.trim(), |name: &str| self.stored.get(name).is_some() || self.is_the_first(name));
        if is_taken(name) { numbered(name, 2, is_taken) } else { name.to_owned() }
    }

    fn is_the_first(&self, name: &str) -> bool {
        crate::store::name_key(&self.get(None).name) == crate::store::name_key(name)
    }
}
