//! The changes that can be made to a day.

use crate::core::model::Encounter;
use crate::core::sim::{Day, Stage};
use crate::error::{Error, Result};
use crate::library::Party;

/// Fights are named by their index.
pub enum DayEdit {
    Add(Encounter),
    Replace(usize, Encounter),
    Remove(usize),
    /// This fight and the next change places. The rests stay where they are.
    Swap(usize),
    Rest(usize, bool),
    Party(Party),
    Rename(String),
    Set(Day),
    /// The same fights with other monsters, which their saved copies get too.
    Balance(Day),
}

impl DayEdit {
    pub fn apply(self, day: &Day) -> Result<Day> {
        // Every fight is given the party, so that it stays the same whichever fight comes first.
        let with_party = |(index, stage): (usize, &Stage)| Stage { encounter: day.encounter(index), ..*stage };
        let mut stages: Vec<_> = day.stages.iter().enumerate().map(with_party).collect();
        let mut name = day.name.clone();
        match self {
            Self::Add(_) if stages.len() >= Day::MOST_FIGHTS => {
                return Err(Error::new(format!("A day holds at most {} fights.", Day::MOST_FIGHTS)));
            }
            Self::Add(encounter) => stages.push(Stage { encounter, short_rest_after: false }),
            Self::Replace(index, encounter) if index < stages.len() => stages[index].encounter = encounter,
            Self::Remove(index) if index < stages.len() => drop(stages.remove(index)),
            Self::Swap(index) => {
                if let Some([one, other, ..]) = stages.get_mut(index..) {
                    std::mem::swap(&mut one.encounter, &mut other.encounter);
                }
            }
            Self::Rest(index, rests) if index < stages.len() => stages[index].short_rest_after = rests,
            Self::Party(party) if !stages.is_empty() => party.enter(&mut stages[0].encounter),
            Self::Set(other) | Self::Balance(other) => Day { name, stages } = other,
            Self::Rename(name) => return Ok(Day { name, ..day.clone() }),
            Self::Replace(..) | Self::Remove(_) | Self::Rest(..) | Self::Party(_) => {}
        }
        Ok(Day { name, stages })
    }
}

/// `copy` with the monsters and allies of `after`, if it is the fight `before` and has not been changed since.
pub fn with_change(copy: &Encounter, before: &Encounter, after: &Encounter) -> Option<Encounter> {
    let others = |fight: &Encounter| Vec::from_iter(fight.groups.iter().filter(|group| !group.is_party()).cloned());
    let is_as_before = copy.is(before) && others(copy) == others(before);
    if is_as_before && others(before) == others(after) {
        return Some(copy.clone());
    }
    is_as_before.then(|| Encounter { groups: copy.party().cloned().chain(others(after)).collect(), ..copy.clone() })
}
