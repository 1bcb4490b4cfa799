//! What can be done to the campaigns.

use std::path::PathBuf;
use std::sync::Arc;

use crate::core::model::{Encounter, Identity, Players};

/// Days and games are named by their index in the current campaign.
pub enum CampaignCommand {
    Switch(Option<Identity>),
    New,
    Rename(String),
    Delete,
    Export,
    Open(PathBuf),
    /// Opens a saved encounter, with the party as it is now.
    Prepare(Arc<Encounter>),
    /// The open encounter's heroes become the party.
    TakeParty,
    /// Opens the Quick party dialog.
    MakeParty,
    LevelUp,
    Absent(String, bool),
    Players(Players),
    NewDay,
    OpenDay(usize),
    PutGameAside,
    ResumeGame(usize),
}
