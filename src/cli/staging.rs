//! The arguments that say how a fight is run.

use super::lineup::{self, Lineup};
use super::naming::{Assigned, groups_named};
use crate::advice::lair_actions;
use crate::core::model::{Encounter, GmStyle, Group, HouseRule, Panic, Players, Side, Staging, Word, loose_name};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::text::join_with;

/// A line-up, and how it is staged.
#[derive(clap::Args)]
pub struct Staged {
    #[command(flatten)]
    pub lineup: Lineup,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    room: super::room::RoomFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "How the fight is run (WHO is a creature's name, \"heroes\" or \"monsters\")")]
struct Flags {
    /// A creature that fights beside the party without being of it
    #[arg(long, value_name = "REF[:N]")]
    ally: Vec<String>,
    /// Monsters that arrive as a later round begins
    #[arg(long, value_name = "REF[:N]=ROUND")]
    wave: Vec<Assigned>,
    /// The feet between the front lines at the start
    #[arg(long, value_name = "FEET")]
    distance: Option<u16>,
    /// A house rule to play by
    #[arg(long, value_name = "RULE")]
    house: Vec<House>,
    /// Who is surprised
    #[arg(long, value_name = "WHO")]
    surprised: Vec<String>,
    /// Who flees when "bloodied" or "leaderless"
    #[arg(long, value_name = "WHO=WHEN")]
    flees: Vec<Assigned>,
    /// Who leads [default: the highest in challenge]
    #[arg(long, value_name = "WHO")]
    leader: Vec<String>,
    /// How much of its hit points is gone at the start
    #[arg(long, value_name = "WHO=PERCENT")]
    wounded: Vec<Assigned>,
    /// How much of its slots and uses is gone at the start
    #[arg(long, value_name = "WHO=PERCENT")]
    spent: Vec<Assigned>,
    /// Gives a lair action: falling-rocks, jet-of-flame, grasping-roots, choking-fumes or tremor
    #[arg(long, value_name = "WHO=ACTION")]
    lair: Vec<Assigned>,
    /// Who goes without the lair actions in its stat block
    #[arg(long, value_name = "WHO")]
    away_from_lair: Vec<String>,
    /// Who has the further legendary uses that its stat block gives it in a lair
    #[arg(long, value_name = "WHO")]
    in_lair: Vec<String>,
    /// Who does not fly
    #[arg(long, value_name = "WHO")]
    grounded: Vec<String>,
    /// Whether monsters attack the dying [default: as in the encounter, or fair]
    #[arg(long, ignore_case = true, value_parser = super::word::<GmStyle>())]
    gm: Option<GmStyle>,
    /// How well the party is played [default: as in the encounter, or usual]
    #[arg(long, ignore_case = true, value_parser = super::word::<Players>())]
    players: Option<Players>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum House {
    Flanking,
    MaxCriticals,
    BonusPotions,
    AverageMonsters,
}

impl From<House> for HouseRule {
    fn from(house: House) -> Self {
        match house {
            House::Flanking => Self::Flanking,
            House::MaxCriticals => Self::MaximisedCriticals,
            House::BonusPotions => Self::BonusActionPotions,
            House::AverageMonsters => Self::AverageMonsterDamage,
        }
    }
}

impl Staged {
    pub fn encounter(&self, library: &Library) -> Result<Encounter> {
        let (mut encounter, flags) = (self.lineup.encounter(library)?, &self.flags);
        encounter.distance = flags.distance.unwrap_or(encounter.distance);
        encounter.gm = flags.gm.unwrap_or(encounter.gm);
        encounter.players = flags.players.unwrap_or(encounter.players);
        flags.house.iter().for_each(|&rule| encounter.rules.house_rules.insert(rule.into()));
        for reference in &flags.ally {
            lineup::add(&mut encounter, Side::Heroes, reference, library)?.staging.ally = true;
        }
        for wave in &flags.wave {
            let round = wave.number("--wave", Staging::ARRIVALS)?;
            lineup::add(&mut encounter, Side::Monsters, &wave.name, library)?.staging.arrives = Some(round);
        }
        let mut each = |flag: &str, who: &str, change: &dyn Fn(&mut Group)| -> Result<()> {
            groups_named(&encounter, flag, who, None)?
                .into_iter()
                .for_each(|index| change(&mut encounter.groups[index]));
            Ok(())
        };
        for who in &flags.surprised {
            each("--surprised", who, &|group| group.surprised = true)?;
        }
        for who in &flags.leader {
            each("--leader", who, &|group| group.staging.leads = true)?;
        }
        for who in &flags.away_from_lair {
            each("--away-from-lair", who, &|group| group.staging.away_from_lair = true)?;
        }
        for who in &flags.in_lair {
            each("--in-lair", who, &|group| group.staging.away_from_lair = false)?;
        }
        for who in &flags.grounded {
            each("--grounded", who, &|group| group.staging.grounded = true)?;
        }
        for it in &flags.flees {
            let panic = Panic::from_name(&it.value).ok_or_else(|| it.refused("--flees", "bloodied or leaderless"))?;
            each("--flees", &it.name, &|group| group.staging.flees.insert(panic))?;
        }
        for it in &flags.wounded {
            let percent = it.number("--wounded", Staging::WOUNDS)?;
            each("--wounded", &it.name, &|group| group.staging.wounds = percent)?;
        }
        for it in &flags.spent {
            let percent = it.number("--spent", Staging::SPENT)?;
            each("--spent", &it.name, &|group| group.staging.spent = percent)?;
        }
        for it in &flags.lair {
            let action = lair_actions().iter().find(|action| loose_name(&action.name) == loose_name(&it.value));
            let action = action
                .ok_or_else(|| it.refused("--lair", &join_with(lair_actions().iter().map(|it| &it.name), "or")))?;
            each("--lair", &it.name, &|group| {
                group.staging.lair.retain(|other| other.name != action.name);
                group.staging.lair.push(action.clone());
            })?;
        }
        self.room.apply(&mut encounter)?;
        encounter.check_playable().map_err(Error::new)?;
        Ok(encounter)
    }
}
