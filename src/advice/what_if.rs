//! Versions of one fight, all played on the same dice.

use std::sync::Arc;

use super::drivers::{self, Driver};
use super::{Place, Watcher, go_on, play_until, rescale};
use crate::core::model::{Encounter, Group, Light, Room, Side, Staging, limits};
use crate::core::sim::{Report, Settings};
use crate::error::{Error, Result};
use crate::library::builder::at_level;

/// Enough to put a rate within about a point and a half.
const FIGHTS_A_VERSION: u64 = 4_000;
const POINTS: u32 = 9;
const HP_PERCENTS: [u32; POINTS as usize] = [25, 50, 75, 100, 125, 150, 200, 250, 300];
const MOST_ABSENCES: usize = 8;
const HIGHEST_LEVEL: u32 = 20;

fn play<T>(encounter: &Encounter, settings: Settings, watcher: &dyn Watcher<T>) -> Result<Report> {
    play_until(encounter, Settings { fights: settings.fights.min(FIGHTS_A_VERSION), ..settings }, watcher, |_| false)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scenario {
    /// One hero of this name stays at home.
    Absent(String),
    Surprised(Side),
    /// The party has half of its hit points, slots and uses.
    HalfSpent,
    /// The same fight in the place of this name.
    Elsewhere(&'static str),
    Light(Light),
}

#[derive(Clone, Debug, PartialEq)]
pub struct WhatIf {
    pub as_it_is: Report,
    pub scenarios: Vec<(Scenario, Report)>,
    /// The strongest first.
    pub drivers: Vec<Driver>,
}

/// What drives the danger, and how the fight goes on a worse or a better day.
pub fn what_if(encounter: &Encounter, settings: Settings, watcher: &dyn Watcher<WhatIf>) -> Result<WhatIf> {
    let mut answer =
        WhatIf { as_it_is: play(encounter, settings, watcher)?, scenarios: Vec::new(), drivers: Vec::new() };
    let (scenarios, causes) = (scenarios(encounter), drivers::causes(encounter, &answer.as_it_is));
    let mut shares = {
        let steps = 1 + scenarios.len() + causes.len();
        (1..).map(move |done| done as f32 / steps as f32)
    };
    for (scenario, version) in scenarios {
        watcher.see(&answer, shares.next().unwrap_or(1.0));
        answer.scenarios.push((scenario, play(&version, settings, watcher)?));
    }
    for cause in causes {
        watcher.see(&answer, shares.next().unwrap_or(1.0));
        // A monster's other abilities may not work without this one. Then it cannot be measured alone.
        let without = play(&cause.taken_from(encounter), settings, watcher).ok();
        go_on(watcher)?;
        answer.drivers.extend(without.and_then(|without| Driver::measured(cause, &answer.as_it_is, &without)));
        answer.drivers.sort_by(|one, other| one.without.total_cmp(&other.without));
    }
    Ok(answer)
}

fn changed(encounter: &Encounter, change: impl Fn(usize, &mut Group)) -> Encounter {
    let mut version = encounter.clone();
    version.groups.iter_mut().enumerate().for_each(|(index, group)| change(index, group));
    version.groups.retain(|group| group.count > 0);
    version
}

fn scenarios(encounter: &Encounter) -> Vec<(Scenario, Encounter)> {
    let can_spare_one = encounter.party().map(|group| group.count).sum::<u32>() > 1;
    let heroes = encounter.groups.iter().enumerate().filter(|(_, it)| it.is_party() && it.count > 0 && can_spare_one);
    let absences = heroes.take(MOST_ABSENCES).map(|(absent, hero)| {
        let version = changed(encounter, |index, group| group.count -= u32::from(index == absent));
        (Scenario::Absent(hero.creature.name.clone()), version)
    });
    let surprises = [Side::Heroes, Side::Monsters]
        .map(|side| (Scenario::Surprised(side), changed(encounter, |_, group| group.surprised = group.side == side)));
    let weary = changed(encounter, |_, group| {
        if group.is_party() {
            (group.staging.wounds, group.staging.spent) = (Staging::HALF, Staging::HALF);
        }
    });
    absences.chain(surprises).chain([(Scenario::HalfSpent, weary)]).chain(other_rooms(encounter)).collect()
}

/// A fight in a room is tried in the open, and one in the open in a corridor. The light goes on or out.
fn other_rooms(encounter: &Encounter) -> impl Iterator<Item = (Scenario, Encounter)> {
    let room = &encounter.room;
    let elsewhere = |name| Some((Scenario::Elsewhere(name), Place::named(name)?.instead_of(room)));
    let place = elsewhere("open field").filter(|(_, open)| open != room).or_else(|| elsewhere("corridor"));
    let light = if room.light >= Light::Dim { Light::Bright } else { Light::Dark };
    let rooms = place.into_iter().chain([(Scenario::Light(light), Room { light, ..room.clone() })]);
    let versions = rooms.map(|(scenario, room)| (scenario, Encounter { room, ..encounter.clone() }));
    versions.filter(|(_, version)| version.check_scene().is_ok())
}

/// The one thing that a chart varies. Groups are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Count(usize),
    HitPoints(usize),
    PartyLevel,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub value: u32,
    pub report: Report,
}

impl Axis {
    /// The encounter's own value. A party's level is the mean of its heroes'.
    pub fn present(self, encounter: &Encounter) -> u32 {
        match self {
            Self::Count(group) => encounter.groups.get(group).map_or(0, |group| group.count),
            Self::HitPoints(group) => encounter.groups.get(group).map_or(0, |group| group.creature.hp),
            Self::PartyLevel => {
                let levels = encounter.party().map(|group| group.count as f32 * group.creature.level);
                let heroes: u32 = encounter.party().map(|group| group.count).sum();
                ((levels.sum::<f32>() / heroes.max(1) as f32).round() as u32).clamp(1, HIGHEST_LEVEL)
            }
        }
    }

    /// Rising values around the present one, which is among them.
    pub fn values(self, encounter: &Encounter) -> Vec<u32> {
        let present = self.present(encounter);
        let around = |step: u32, most: u32| {
            let below = (present.saturating_sub(1) / step).min(POINTS / 2);
            (0..POINTS).map(|nth| present - below * step + nth * step).filter(|&value| value <= most).collect()
        };
        let mut values: Vec<u32> = match self {
            Self::Count(_) => {
                let room = (limits::CREATURES as u64).saturating_sub(encounter.headcount()) as u32;
                around(present.div_ceil(5).max(1), present + room)
            }
            Self::HitPoints(_) => {
                let (least, most) = limits::HIT_POINTS.into_inner();
                HP_PERCENTS.map(|percent| (present.min(most) * percent / 100).clamp(least, most)).into()
            }
            Self::PartyLevel => around(1, HIGHEST_LEVEL),
        };
        values.dedup();
        values
    }

    /// The encounter at another value.
    pub fn set(self, encounter: &Encounter, value: u32) -> Result<Encounter> {
        let mut version = encounter.clone();
        let shift = value as f32 - self.present(encounter) as f32;
        for (index, group) in version.groups.iter_mut().enumerate() {
            match self {
                Self::Count(varied) if varied == index => group.count = value,
                Self::HitPoints(varied) if varied == index && shift != 0.0 => {
                    (group.creature, group.linked) = (Arc::new(rescale::with_hp(&group.creature, value)), false);
                }
                Self::PartyLevel if group.is_party() && shift != 0.0 => {
                    let level = (group.creature.level + shift).clamp(1.0, HIGHEST_LEVEL as f32) as u8;
                    let grown = at_level(&group.creature, level).ok_or_else(|| {
                        Error::at(&group.creature.name, "only stock heroes and those from the builder can change level")
                    })?;
                    (group.creature, group.linked) = (Arc::new(grown), false);
                }
                _ => {}
            }
        }
        Ok(version)
    }
}

/// The fight at each value of an axis.
pub fn sweep(
    encounter: &Encounter,
    axis: Axis,
    settings: Settings,
    watcher: &dyn Watcher<Vec<Point>>,
) -> Result<Vec<Point>> {
    let (values, mut points) = (axis.values(encounter), Vec::new());
    for &value in &values {
        points.push(Point { value, report: play(&axis.set(encounter, value)?, settings, watcher)? });
        watcher.see(&points, points.len() as f32 / values.len() as f32);
    }
    Ok(points)
}

/// A quick verdict for each of many encounters, or `None` for one that cannot be played.
#[cfg(feature = "gui")]
pub fn verdicts(
    encounters: &[Encounter],
    settings: Settings,
    watcher: &dyn Watcher<Vec<Option<Report>>>,
) -> Result<Vec<Option<Report>>> {
    let mut reports = vec![None; encounters.len()];
    // All get a first figure before any gets a good one.
    let passes = [FIGHTS_A_VERSION / 20, FIGHTS_A_VERSION].map(|fights| fights.min(settings.fights));
    let work = passes.into_iter().flat_map(|fights| (0..encounters.len()).map(move |index| (fights, index)));
    for (done, (fights, index)) in work.enumerate() {
        reports[index] = play(&encounters[index], Settings { fights, ..settings }, watcher).ok();
        go_on(watcher)?;
        watcher.see(&reports, done as f32 / (passes.len() * encounters.len()) as f32);
    }
    Ok(reports)
}

/// Two versions. A creature that is in both gets the same dice in each.
pub fn compare(
    versions: [&Encounter; 2],
    settings: Settings,
    watcher: &dyn Watcher<[Report; 2]>,
) -> Result<[Report; 2]> {
    let both = |fights| -> Result<[Report; 2]> {
        let [one, other] = versions.map(|version| {
            play_until(version, Settings { fights, ..settings }, watcher, |_| false)
                .map_err(|problem| Error::at(version.name(), problem))
        });
        Ok([one?, other?])
    };
    // A first look comes at once, and each later one has ten times the fights.
    let mut fights = settings.fights.min(FIGHTS_A_VERSION / 4);
    while fights < settings.fights {
        watcher.see(&both(fights)?, fights as f32 / settings.fights as f32);
        fights = settings.fights.min(fights * 10);
    }
    both(fights)
}
