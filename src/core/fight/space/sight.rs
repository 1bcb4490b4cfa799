//! Light, darkness and hiding: who sees whom.

use crate::core::fight::{Dice, Event, Fight, Moment, Observer, Seat, Seats, Standing, Tactics, View};
use crate::core::model::{Condition, Light, Line, Quality, Score, Set, Skill, Word};
use crate::core::rules::conditions;

impl Standing {
    /// Whether something other than the dark may keep it from seeing or being seen.
    pub fn is_concealed(&self) -> bool {
        use Quality::*;
        self.conditions.contains(Condition::Invisible)
            | self.qualities.intersects(Set::of([Hidden, Obscured, InMagicalDarkness]))
    }

    /// Nobody stays hidden with a lit torch, or under Faerie Fire.
    pub fn shines(&self) -> bool {
        self.qualities.intersects(Set::of([Quality::Outlined, Quality::ShedsLight]))
    }
}

impl View<'_> {
    /// One light is taken to be enough for the whole fight.
    pub fn light(self) -> Light {
        match self.plan.space.light {
            Light::Dim | Light::Dark if !self.state.field.lit.is_empty() => Light::Bright,
            light => light,
        }
    }

    #[inline(always)]
    fn is_dark(self) -> bool {
        self.plan.space.light == Light::Dark && self.state.field.lit.is_empty()
    }

    pub fn is_blinded_by_the_dark(self, seat: Seat) -> bool {
        use Quality::*;
        let senses = Set::of([Darkvision, SeesInMagicalDarkness, Blindsight]);
        self.is_dark() && !self.state[seat].standing.qualities.intersects(senses)
    }

    /// Whether one of the two may not see the other, for a cause besides its own eyes.
    #[inline(always)]
    pub fn is_sight_in_doubt(self, one: Seat, other: Seat) -> bool {
        self.state[one].standing.is_concealed() | self.state[other].standing.is_concealed() | self.is_dark()
    }

    /// Those of some creatures that a watcher may not see.
    #[inline(always)]
    pub fn perhaps_unseen(self, watcher: Seat, watched: Seats) -> Seats {
        let it = &self.state[watcher].standing;
        let may_be_blind = it.is_concealed() | !it.conditions.is_empty() | self.is_dark();
        if may_be_blind { watched } else { watched & self.state.field.concealed }
    }

    pub fn sees(self, watcher: Seat, watched: Seat) -> bool {
        let eyes = self.state[watcher].standing.conditions;
        conditions::sees(eyes, Set::EMPTY) && !self.is_concealed_from(watcher, watched)
    }

    /// A creature's conditions, with invisibility standing for whatever keeps the watcher from seeing it.
    pub fn as_seen_by(self, watcher: Seat, watched: Seat) -> Set<Condition> {
        let mut conditions = self.state[watched].standing.conditions;
        conditions.set(Condition::Invisible, self.is_concealed_from(watcher, watched));
        conditions
    }

    fn is_concealed_from(self, watcher: Seat, watched: Seat) -> bool {
        use Quality::*;
        let (eyes, it) = (&self.state[watcher], &self.state[watched]);
        if !self.is_sight_in_doubt(watcher, watched) || eyes.is(Blindsight) || watcher == watched {
            return false;
        }
        let is_either = |quality| eyes.is(quality) || it.is(quality);
        let is_unlit = it.has(Condition::Invisible) && !eyes.is(SeesUnseen) || self.is_blinded_by_the_dark(watcher);
        it.is(Hidden)
            || is_either(Obscured)
            || is_either(InMagicalDarkness) && !eyes.is(SeesInMagicalDarkness)
            || is_unlit && !it.is(Outlined)
    }

    fn watchers(self, seat: Seat) -> Seats {
        self.enemies(seat) & self.state.field.able
    }

    /// Whether an enemy sees a creature who would not if it were hidden.
    pub fn gains_by_hiding(self, seat: Seat) -> bool {
        let has_only_eyes = |watcher: Seat| !self.state[watcher].is(Quality::Blindsight);
        self.watchers(seat).into_iter().any(|watcher| self.sees(watcher, seat) && has_only_eyes(watcher))
    }

    pub fn can_hide(self, seat: Seat) -> bool {
        let (it, watchers) = (&self.state[seat], self.watchers(seat));
        let has_a_place = matches!(it.line, Line::Middle | Line::Back) && !it.is_engaged() && !self.plan.space.is_bare;
        let is_unseen = || watchers.into_iter().all(|watcher| !self.sees(watcher, seat));
        !it.is(Quality::Hidden) && !it.standing.shines() && !watchers.is_empty() && (has_a_place || is_unseen())
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub fn hide(&mut self, seat: Seat) {
        let watchers = self.view().watchers(seat).into_iter();
        let dc = watchers.map(|watcher| self.profile(watcher).passive_perception).max().unwrap_or(0);
        if self.roll_stealth(seat, Some(dc)) >= dc {
            self.apply_status(self.plan.hidden, seat, seat);
        }
    }

    pub(super) fn roll_stealth(&mut self, seat: Seat, dc: Option<i32>) -> i32 {
        let (bonus, score, skill) =
            (self.profile(seat).skills[Skill::Stealth.index()], Some(Score::Dex), Some(Skill::Stealth));
        let total = self.roll_check(seat, Moment { total: bonus, goal: dc.unwrap_or(0), score, skill, ..Moment::NONE });
        self.see(Event::Check { seat, score, skill, total, dc });
        total
    }

    #[inline]
    pub fn come_out_of_hiding(&mut self, seat: Seat) {
        if self.state[seat].is(Quality::Hidden) {
            self.end_statuses(seat, |status, _| status.standing.qualities.contains(Quality::Hidden));
        }
    }
}
