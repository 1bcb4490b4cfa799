//! What the place, and who stands where in it, does to a roll.

use crate::core::fight::{Move, Seat, View};
use crate::core::model::{Condition, Cover, DamageType, Line, Quality, Score, Set, Tag};
use crate::core::rules::d20::Edges;

/// SRD 5.1, Cover.
fn bonus(cover: Option<Cover>) -> i32 {
    match cover {
        None => 0,
        Some(Cover::Half) => 2,
        Some(Cover::ThreeQuarters) => 5,
    }
}

impl View<'_> {
    /// The AC that an attack must reach.
    #[inline]
    pub fn armor_class(self, attacker: Seat, target: Seat, what: &Move) -> i32 {
        let may_be_covered = self.plan.space.has_cover && what.tags.contains(Tag::Ranged);
        i32::from(self.state[target].standing.ac)
            + if may_be_covered { self.cover_from_shots(attacker, target, what) } else { 0 }
    }

    #[cold]
    fn cover_from_shots(self, attacker: Seat, target: Seat, what: &Move) -> i32 {
        let is_screened = !self.is_airborne(attacker) && self.is_screened(target);
        let cover = self.own_cover(target).max(is_screened.then_some(Cover::Half));
        let is_ignored = self.state[attacker].is(Quality::IgnoresCover) || what.tags.contains(Tag::IgnoresCover);
        bonus(cover.filter(|_| !is_ignored && !self.state[attacker].engaged.contains(target)))
    }

    /// What cover adds to a save against something that an enemy sends from afar.
    #[inline]
    pub fn cover_for_save(self, saver: Seat, score: Score, source: Seat, tags: Set<Tag>) -> i32 {
        let is_from_afar = || source != saver && !self.state[saver].engaged.contains(source);
        let counts = self.plan.space.has_cover && score == Score::Dex && !tags.contains(Tag::IgnoresCover);
        if counts && is_from_afar() { bonus(self.own_cover(saver)) } else { 0 }
    }

    /// The cover that a creature was given, until it advances.
    pub fn own_cover(self, seat: Seat) -> Option<Cover> {
        let it = &self.state[seat];
        let has_stayed = it.at.is_none() && self.state.details[seat].moved == 0.0 && it.line == self.plan[seat].line;
        self.plan[seat].cover.filter(|_| has_stayed && it.line != Line::Air)
    }

    /// Flanking, water, and a grapple that hampers.
    #[inline(always)]
    pub fn edges_of_the_place(self, attacker: Seat, target: Seat, what: &Move) -> Edges {
        let (procedure, is_grappled) = (&self.plan.procedure, self.state[attacker].has(Condition::Grappled));
        if !(procedure.flanking | self.plan.space.is_underwater() | is_grappled) {
            return Edges::default();
        }
        let flanks = procedure.flanking && what.aim.is_melee() && self.has_an_ally_beside(attacker, target);
        let is_held_off = procedure.grapples_hamper_attacks
            && is_grappled
            && !self.sources_of(attacker, Condition::Grappled).contains(target);
        Edges::new(flanks, is_held_off || self.is_hampered_by_water(attacker, what))
    }

    /// SRD 5.2.1, Underwater Combat. Both editions are played so.
    fn is_hampered_by_water(self, attacker: Seat, what: &Move) -> bool {
        let is_at_home = self.profile(attacker).swims || what.damage_types.contains(DamageType::Piercing);
        self.plan.space.is_underwater()
            && what.tags.contains(Tag::Weapon)
            && (what.tags.contains(Tag::Ranged) || !is_at_home)
    }
}
