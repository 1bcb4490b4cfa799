//! The lasting names of what a plan holds, for snapshots and commands to refer to it by.

use serde::{Deserialize, Serialize};

use super::snapshot::{Body, Effect, Origin};
use super::{Ending, Id, Improvised, Move, MoveId, Moveset, Plan, ProfileId, Seat, SheetRows, StatusId, View};
use crate::core::model::{Occasion, Side, is_default};

/// One of a creature's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveName {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Occasion>,
    /// Among those of its name and occasion, such as a spell's castings from each slot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub granted_by: Option<Box<Effect>>,
}

impl Plan {
    pub fn seat_of(&self, id: Id) -> Option<Seat> {
        self.ids.binary_search_by_key(&id, |&(id, _)| id).ok().map(|place| self.ids[place].1)
    }

    /// A stat block's section for this side, or else for the other.
    fn section(&self, sheet: usize, side: Side) -> Option<&SheetRows> {
        self.sections.iter().filter(|it| it.sheet == sheet).max_by_key(|it| it.side == side)
    }

    pub(super) fn body_of(&self, profile: ProfileId) -> Body {
        let (name, index) = (&self[profile].name, profile.index());
        let section = self.sections.iter().find(|it| it.profiles.contains(&index)).expect("a profile has a section");
        let nth = self.tables.profiles[section.profiles.start..index].iter().filter(|it| it.name == *name).count();
        Body { sheet: section.sheet, name: name.clone(), nth }
    }

    pub(super) fn profile_of(&self, body: &Body, side: Side) -> Option<ProfileId> {
        let all = self.section(body.sheet, side)?.profiles.clone().map(ProfileId::new);
        all.filter(|&id| self[id].name == body.name).take(body.nth.saturating_add(1)).last()
    }

    pub(super) fn origin_of(&self, id: StatusId) -> Option<Origin> {
        let section = self.sections.iter().find(|it| it.statuses.contains(&id.index()))?;
        let (status, earlier) = (&self[id], &self.tables.statuses[section.statuses.start..id.index()]);
        let key = (status.ability, status.level, status.name);
        let nth = earlier.iter().filter(|it| (it.ability, it.level, it.name) == key).count();
        Some(Origin { sheet: section.sheet, ability: self[status.ability].clone(), level: status.level, nth })
    }

    /// As much of a status as can be said without its ability.
    pub(super) fn as_improvised(&self, id: StatusId) -> Improvised {
        let status = &self[id];
        Improvised {
            name: self[status.name].clone(),
            conditions: status.standing.conditions,
            needs_concentration: status.standing.endings.contains(Ending::Concentration),
            save: status.repeat_save,
        }
    }

    /// `side` is that of the effect's source.
    pub fn status_of(&self, effect: &Effect, side: Side) -> Option<StatusId> {
        self.status_by_origin(effect, side).or_else(|| self.improvised(&effect.what))
    }

    fn status_by_origin(&self, effect: &Effect, side: Side) -> Option<StatusId> {
        let origin = effect.origin.as_ref()?;
        let all = self.section(origin.sheet, side)?.statuses.clone().map(StatusId::new);
        let fits = |&id: &StatusId| {
            let status = &self[id];
            status.level == origin.level
                && self[status.ability].eq_ignore_ascii_case(&origin.ability)
                && self[status.name].eq_ignore_ascii_case(&effect.what.name)
        };
        all.filter(fits).take(origin.nth.saturating_add(1)).last()
    }

    pub(super) fn improvised(&self, what: &Improvised) -> Option<StatusId> {
        let namesakes = self.improvised.get(&what.name)?;
        namesakes.iter().find(|(known, _)| known == what).map(|&(_, status)| status)
    }

    fn namesakes<'a>(
        &'a self,
        moveset: &'a Moveset,
        name: &'a str,
        on: Option<Occasion>,
    ) -> impl Iterator<Item = MoveId> {
        moveset.moves().filter(move |&id| self[id].on == on && self[self[id].name].eq_ignore_ascii_case(name))
    }
}

impl<'a> View<'a> {
    /// The name of a move that a creature has, or that one of its statuses grants it.
    pub fn name_of(self, user: Seat, what: &Move) -> MoveName {
        let (plan, name) = (self.plan, &self.plan[what.name]);
        let place_in = |moveset| plan.namesakes(moveset, name, what.on).position(|id| id == what.id);
        let mut held = self.state.held_by(user).iter();
        let granted =
            held.find_map(|held| Some((place_in(&plan[held.status].moveset)?, Some(self.effect_of(held).into()))));
        let (nth, granted_by) = granted.unwrap_or_else(|| (place_in(&self.profile(user).moveset).unwrap_or(0), None));
        MoveName { name: name.clone(), on: what.on, nth, granted_by }
    }

    /// A status's move is found even after the status has ended.
    pub fn move_named(self, user: Seat, name: &MoveName) -> Option<&'a Move> {
        let moveset = match &name.granted_by {
            Some(effect) => &self.plan[self.status_and_source(effect, user)?.0].moveset,
            None => &self.profile(user).moveset,
        };
        self.plan.namesakes(moveset, &name.name, name.on).nth(name.nth).map(|id| &self.plan[id])
    }

    pub(super) fn status_and_source(self, effect: &Effect, holder: Seat) -> Option<(StatusId, Seat)> {
        let source = self.plan.seat_of(effect.source).unwrap_or(holder);
        Some((self.plan.status_of(effect, self.plan[source].side)?, source))
    }

    /// The serial number of an effect, if the creature still holds it.
    pub fn serial_of(self, effect: &Effect, holder: Seat) -> Option<u32> {
        let key = self.status_and_source(effect, holder)?;
        self.state.held_by(holder).iter().find(|held| (held.status, held.source) == key).map(|held| held.serial)
    }
}
