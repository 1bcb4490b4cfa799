//! The arguments that say how a fight is run.

use std::str::FromStr;

use super::lineup::{self, Lineup};
use crate::advice::lair_actions;
use crate::core::model::{Encounter, GmStyle, Group, Panic, Players, Side, Staging, Word, loose_name};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::store::name_key;
use crate::text::join_with;

/// A line-up, and how it is staged.
#[derive(clap::Args)]
pub struct Staged {
    #[command(flatten)]
    pub lineup: Lineup,
    #[command(flatten)]
    flags: Flags,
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
    /// Who loses the first turn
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

/// `NAME=VALUE`.
#[derive(Clone)]
struct Assigned {
    name: String,
    value: String,
}

impl FromStr for Assigned {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let (name, value) = text.rsplit_once('=').ok_or("it needs a name, then \"=\" and a value")?;
        Ok(Self { name: name.trim().to_owned(), value: value.trim().to_owned() })
    }
}

impl Assigned {
    fn number(&self, flag: &str, range: std::ops::RangeInclusive<u8>) -> Result<u8> {
        let number = self.value.trim_end_matches('%').parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.refused(flag, &format!("a whole number from {} to {}", range.start(), range.end())))
    }

    fn refused(&self, flag: &str, wanted: &str) -> Error {
        Error::at(format!("{flag} {}", self.name), format!("\"{}\" is not {wanted}", self.value))
    }
}

impl Staged {
    pub fn encounter(&self, library: &Library) -> Result<Encounter> {
        let (mut encounter, flags) = (self.lineup.encounter(library)?, &self.flags);
        encounter.distance = flags.distance.unwrap_or(encounter.distance);
        encounter.gm = flags.gm.unwrap_or(encounter.gm);
        encounter.players = flags.players.unwrap_or(encounter.players);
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
        encounter.check_staging().map_err(Error::new)?;
        Ok(encounter)
    }
}

/// The indices of the groups that a name stands for, on one side or on both. There is at least one.
pub fn groups_named(encounter: &Encounter, flag: &str, who: &str, side: Option<Side>) -> Result<Vec<usize>> {
    let present =
        || encounter.groups.iter().enumerate().filter(|(_, group)| side.is_none_or(|side| group.side == side));
    let is_meant =
        |group: &Group| name_key(&group.creature.name) == name_key(who) || Side::from_name(who) == Some(group.side);
    let found: Vec<_> = present().filter(|(_, group)| is_meant(group)).map(|(index, _)| index).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let (among, names) =
        (side.map_or("creatures", Side::name), join_with(present().map(|(_, it)| it.creature.name()), "and"));
    let hint = if names.is_empty() { "there are none".to_owned() } else { format!("they are {names}") };
    Err(Error::at(flag, format!("\"{who}\" is not among the fight's {among}; {hint}")))
}
