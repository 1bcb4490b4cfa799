//! Arguments that name some of a fight's creatures.

use std::str::FromStr;

use crate::core::model::{Encounter, Group, Side, Word};
use crate::error::{Error, Result};
use crate::store::name_key;
use crate::text::join_with;

/// `NAME=VALUE`.
#[derive(Clone)]
pub struct Assigned {
    pub name: String,
    pub value: String,
}

impl FromStr for Assigned {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let (name, value) = text.rsplit_once('=').ok_or("it needs a name, then \"=\" and a value")?;
        Ok(Self { name: name.trim().to_owned(), value: value.trim().to_owned() })
    }
}

impl Assigned {
    pub fn number(&self, flag: &str, range: std::ops::RangeInclusive<u8>) -> Result<u8> {
        let number = self.value.trim_end_matches('%').parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.refused(flag, &format!("a whole number from {} to {}", range.start(), range.end())))
    }

    pub fn refused(&self, flag: &str, wanted: &str) -> Error {
        Error::at(format!("{flag} {}", self.name), format!("\"{}\" is not {wanted}", self.value))
    }
}

/// The indices of the groups that a name stands for, on one side or on both. There is at least one.
pub fn groups_named(encounter: &Encounter, flag: &str, who: &str, side: Option<Side>) -> Result<Vec<usize>> {
    let present =
        || encounter.groups.iter().enumerate().filter(|(_, group)| side.is_none_or(|side| group.side == side));
    let is_meant = |group: &Group| {
        [group.creature.name(), &group.creature.full_name()].map(name_key).contains(&name_key(who))
            || Side::from_name(who) == Some(group.side)
    };
    let found: Vec<_> = present().filter(|(_, group)| is_meant(group)).map(|(index, _)| index).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let (among, names) =
        (side.map_or("creatures", Side::name), join_with(present().map(|(_, it)| it.creature.name()), "and"));
    let hint = if names.is_empty() { "there are none".to_owned() } else { format!("they are {names}") };
    Err(Error::at(flag, format!("\"{who}\" is not among the fight's {among}; {hint}")))
}
