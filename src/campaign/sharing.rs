//! A campaign as one file.

use serde::{Deserialize, Serialize};

use super::{Campaign, Campaigns};
use crate::core::model::{Encounter, Identity};
use crate::error::Result;
use crate::library::{Library, PackFile, check_encounter, new_identity};
use crate::store::Stored;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignFile {
    campaign: Campaign,
    encounters: Vec<Encounter>,
    /// The user's own packs that it has switched on.
    packs: Vec<PackFile>,
}

impl Stored for CampaignFile {
    const KIND: &'static str = "whole_campaign";

    fn check(&self) -> Result<()> {
        self.campaign.check()?;
        self.packs.iter().try_for_each(Stored::check)?;
        self.encounters.iter().try_for_each(check_encounter)
    }
}

impl Campaign {
    fn for_each_encounter(&mut self, change: impl FnMut(&mut Encounter)) {
        let mut party = Encounter { groups: std::mem::take(&mut self.party), ..Encounter::default() };
        let planned = self.days.iter_mut().flat_map(|day| &mut day.stages).map(|stage| &mut stage.encounter);
        planned.chain(&mut self.open).chain([&mut party]).for_each(change);
        self.party = party.groups;
    }
}

impl CampaignFile {
    /// `campaign` is the current one, with what is open put away in it.
    pub fn of(mut campaign: Campaign, campaigns: &Campaigns, library: &Library) -> Self {
        campaign.for_each_encounter(|encounter| library.refresh(encounter));
        Self {
            campaign,
            encounters: campaigns.encounters(library).into_iter().map(|it| library.refreshed(it)).collect(),
            packs: library.packs.iter().filter(|pack| !pack.switched_off).map(|pack| PackFile::clone(pack)).collect(),
        }
    }

    /// Adds it as a new campaign, and replaces nothing. Returns its identity.
    pub fn open(self, campaigns: &mut Campaigns, library: &mut Library) -> Result<Option<Identity>> {
        let Self { mut campaign, mut encounters, packs } = self;
        let id = Some(new_identity());
        // New identities keep its encounters apart from those that it was exported from.
        let mut identities = std::collections::HashMap::new();
        let mut adopt = |encounter: &mut Encounter| {
            library.unlink_strangers(encounter);
            encounter.id = Some(identities.entry(encounter.id.take()).or_insert_with(new_identity).clone());
            encounter.name = library.free_encounter_name(&encounter.name);
            encounter.campaign = id.clone();
        };
        campaign.for_each_encounter(&mut adopt);
        encounters.iter_mut().for_each(adopt);
        let sender = campaign.name.clone();
        campaigns.add(Campaign { id: id.clone(), ..campaign })?;
        encounters.iter().try_for_each(|encounter| library.save_encounter(encounter).map(drop))?;
        packs.into_iter().try_for_each(|pack| add_pack(pack, &sender, library))?;
        Ok(id)
    }
}

/// Everyone's first pack has the same name, so one that differs from its namesake takes the campaign's name too.
fn add_pack(mut pack: PackFile, campaign: &str, library: &mut Library) -> Result<()> {
    while let Some(namesake) = library.packs.get(&pack.name) {
        if **namesake == pack {
            return Ok(());
        }
        pack.name = format!("{} ({campaign})", pack.name);
    }
    library.save_pack(pack)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_json::json;

    use super::*;
    use crate::core::model::{Edition, Players};
    use crate::core::sim::{Day, Stage};
    use crate::library::example_encounter;
    use crate::store;
    use crate::tracker::{Game, SavedGame};

    #[test]
    fn a_campaign_comes_out_of_its_file_as_it_went_in() {
        let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let open = |home: &Path| (Campaigns::open(home, None), Library::in_folder(home));
        let (campaigns, mut library) = open(here.path());
        let mut ford = example_encounter(Edition::Of2024);
        (ford.id, ford.folder, ford.notes) = (Some(new_identity()), "Chapter 1".into(), "It floods.".into());
        (ford.room.width, ford.clock.within) = (Some(10), Some(4));
        library.save_encounter(&ford).unwrap();
        library.save_pack(serde_json::from_value(json!({"name": "Marsh", "entries": []})).unwrap()).unwrap();
        let stage = Stage { encounter: ford.clone(), short_rest_after: true };
        let campaign = Campaign {
            name: "Thursday".into(),
            rules: ford.rules,
            party: ford.party().cloned().collect(),
            players: Players::Sharp,
            absent: Vec::from_iter(ford.party().take(1).map(|hero| hero.creature.name.clone())),
            days: vec![Day { name: "Market day".into(), ..Day::of(vec![stage]) }],
            games: vec![SavedGame::of(&Game::default())],
            open: Some(ford),
            ..Campaign::default()
        };
        let (sent, path) = (CampaignFile::of(campaign, &campaigns, &library), here.path().join("group.json"));
        std::fs::write(&path, store::to_json(&sent)).unwrap();

        let (mut campaigns, mut library) = open(there.path());
        let id = store::load::<CampaignFile>(&path).unwrap().open(&mut campaigns, &mut library).unwrap();
        let (mut campaigns, library) = open(there.path());
        campaigns.switch_to(id);
        let received = CampaignFile::of(Campaign::clone(campaigns.current()), &campaigns, &library);
        assert_eq!(received.campaign.days[0].stages[0].encounter.id, received.encounters[0].id);
        let without_identities = |mut file: CampaignFile| {
            let forget = |it: &mut Encounter| (it.id, it.campaign) = (None, None);
            file.campaign.for_each_encounter(forget);
            file.encounters.iter_mut().for_each(forget);
            store::to_json(&CampaignFile { campaign: Campaign { id: None, ..file.campaign }, ..file })
        };
        assert_eq!(without_identities(received), without_identities(sent));
    }

    #[test]
    fn a_pack_is_kept_beside_a_different_one_of_its_name() {
        let home = tempfile::tempdir().unwrap();
        let mut library = Library::in_folder(home.path());
        let pack = |entries| serde_json::from_value(json!({"name": "My own", "entries": entries})).unwrap();
        let feat = json!([{"feat": {"name": "Stubborn"}}]);
        for entries in [json!([]), json!([]), feat.clone(), feat] {
            add_pack(pack(entries), "Marsh", &mut library).unwrap();
        }
        let names = Vec::from_iter(library.packs.iter().map(|pack| pack.name.as_str()));
        assert_eq!(names, ["My own", "My own (Marsh)"]);
    }
}
