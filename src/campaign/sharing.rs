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
    use serde_json::json;

    use super::*;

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
