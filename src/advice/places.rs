//! Rooms and hazards that are ready to use.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::core::model::{Hazard, Room, is_named};

const IS_BUNDLED: &str = "the file is part of the program, and a test reads it";

/// A kind of room, such as a corridor. It says nothing of the light or of an ambush.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: String,
    pub room: Room,
}

impl Place {
    pub fn all() -> &'static [Self] {
        static PLACES: LazyLock<Vec<Place>> =
            LazyLock::new(|| serde_json::from_str(include_str!("../../assets/advice/places.json")).expect(IS_BUNDLED));
        &PLACES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|place| is_named(&place.name, name))
    }

    pub fn of(room: &Room) -> Option<&'static Self> {
        Self::all().iter().find(|place| place.instead_of(room) == *room)
    }

    /// This place, with another room's light and ambush.
    pub fn instead_of(&self, other: &Room) -> Room {
        Room { light: other.light, ambush: other.ambush, ..self.room.clone() }
    }
}

pub fn hazards() -> &'static [Hazard] {
    static HAZARDS: LazyLock<Vec<Hazard>> =
        LazyLock::new(|| serde_json::from_str(include_str!("../../assets/advice/hazards.json")).expect(IS_BUNDLED));
    &HAZARDS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Light;

    #[test]
    fn each_place_is_recognised_in_any_light() {
        let dark = Room { light: Light::Dark, hazards: hazards().to_vec(), ..Room::default() };
        assert_eq!(dark.check(), Ok(()));
        for place in Place::all() {
            let room = place.instead_of(&dark);
            assert_eq!((room.light, room.check()), (Light::Dark, Ok(())));
            assert_eq!(Place::of(&room).map(|it| &it.name), Some(&place.name));
        }
    }
}
