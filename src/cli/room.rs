//! The arguments that say where a fight takes place, and what it is for.

use super::naming::{Assigned, groups_named};
use crate::advice::{Place, hazards};
use crate::core::model::{Ambush, Cover, Encounter, Ground, Light, Occupation, Side, Staging, Word, is_named, limits};
use crate::error::{Error, Result};
use crate::text::join_with;

#[derive(clap::Args)]
#[command(next_help_heading = "The room and the goal")]
pub struct RoomFlags {
    /// A ready room: open-field, forest, hall, cave, corridor, doorway, bridge or under-water
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    /// A ready hazard: cave-in, poison-gas, dart-trap, pit-trap, fire or edge
    #[arg(long, value_name = "NAME")]
    hazard: Vec<String>,
    /// How wide the place is
    #[arg(long, value_name = "FEET")]
    width: Option<u16>,
    /// The light [default: as in the encounter, or bright]
    #[arg(long, ignore_case = true, value_parser = super::word::<Light>())]
    light: Option<Light>,
    /// What is underfoot [default: as in the encounter, or firm]
    #[arg(long, ignore_case = true, value_parser = super::word::<Ground>())]
    ground: Option<Ground>,
    /// Nobody can fly
    #[arg(long)]
    low_ceiling: bool,
    /// There is nothing to hide behind
    #[arg(long)]
    bare: bool,
    /// Who has "half" or "three-quarters" cover until it advances
    #[arg(long, value_name = "WHO=COVER")]
    cover: Vec<Assigned>,
    /// The side that lies in wait, and rolls Stealth for surprise
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = super::word::<Side>())]
    ambush: Option<Side>,
    /// The ambush comes from behind
    #[arg(long, requires = "ambush")]
    from_behind: bool,
    /// defeat=WHO, protect=WHO, survive=ROUNDS or within=ROUNDS
    #[arg(long, value_name = "KIND=VALUE")]
    goal: Vec<Assigned>,
    /// Who is busy with a ritual, and takes no turns
    #[arg(long, value_name = "WHO")]
    busy: Vec<String>,
    /// Who is bound, and takes no turns
    #[arg(long, value_name = "WHO")]
    bound: Vec<String>,
}

impl RoomFlags {
    pub fn apply(&self, encounter: &mut Encounter) -> Result<()> {
        let room = &mut encounter.room;
        if let Some(name) = &self.room {
            *room = ready("--room", name, Place::all(), |place| &place.name)?.instead_of(room);
        }
        for name in &self.hazard {
            room.hazards.push(ready("--hazard", name, hazards(), |hazard| &hazard.name)?.clone());
        }
        room.width = self.width.or(room.width);
        room.light = self.light.unwrap_or(room.light);
        room.ground = self.ground.unwrap_or(room.ground);
        room.low_ceiling |= self.low_ceiling;
        room.bare |= self.bare;
        room.ambush = self.ambush.map(|by| Ambush { by, from_behind: self.from_behind }).or(room.ambush);
        for it in &self.cover {
            let cover = Cover::from_name(&it.value).ok_or_else(|| it.refused("--cover", "half or three-quarters"))?;
            stage(encounter, ("--cover", &it.name, None), |staging| staging.cover = Some(cover))?;
        }
        for (flag, names, occupation) in
            [("--busy", &self.busy, Occupation::Ritual), ("--bound", &self.bound, Occupation::Bound)]
        {
            for who in names {
                stage(encounter, (flag, who, None), |staging| staging.occupation = Some(occupation))?;
            }
        }
        self.goal.iter().try_for_each(|goal| set_goal(encounter, goal))
    }
}

fn ready<'a, T>(flag: &str, name: &str, all: &'a [T], name_of: fn(&T) -> &String) -> Result<&'a T> {
    let refusal = || Error::at(flag, format!("\"{name}\" is not {}", join_with(all.iter().map(name_of), "or")));
    all.iter().find(|it| is_named(name_of(it), name)).ok_or_else(refusal)
}

fn set_goal(encounter: &mut Encounter, goal: &Assigned) -> Result<()> {
    let rounds = || goal.number("--goal", 1..=limits::ROUNDS as u8).map(|rounds| Some(rounds.into()));
    let mut mark = |side| stage(encounter, ("--goal", &goal.value, Some(side)), |staging| staging.is_goal = true);
    match goal.name.to_lowercase().as_str() {
        "defeat" => mark(Side::Monsters)?,
        "protect" => mark(Side::Heroes)?,
        "survive" => encounter.clock.survive = rounds()?,
        "within" => encounter.clock.within = rounds()?,
        other => return Err(Error::at("--goal", format!("\"{other}\" is not defeat, protect, survive or within"))),
    }
    Ok(())
}

fn stage(
    encounter: &mut Encounter,
    (flag, who, side): (&str, &str, Option<Side>),
    change: impl Fn(&mut Staging),
) -> Result<()> {
    groups_named(encounter, flag, who, side)?
        .into_iter()
        .for_each(|index| change(&mut encounter.groups[index].staging));
    Ok(())
}
