//! A narrow place, where only so many fight abreast.

use crate::core::fight::{Seat, Seats, View};
use crate::core::model::{Line, Side, Size, Word};

/// Who of one side is at the front, and who is close enough behind it to strike with reach.
struct Ranks {
    first: Seats,
    second: Seats,
    /// The feet of the front that nobody takes up.
    room: u16,
}

impl Ranks {
    fn is_full(&self) -> bool {
        self.room < Size::Medium.feet()
    }
}

impl View<'_> {
    /// Those who are fighting keep their places. The rest step up in their order, the able fighters first.
    fn ranks(self, side: Side, width: u16) -> Ranks {
        let field = &self.state.field;
        let on_foot = (field.sides[side.index()] & field.up & field.exposed) - self.line(Line::Air);
        let fighting = on_foot.filter(|seat| self.state[seat].is_engaged());
        let waiting = (on_foot & self.line(Line::Front)) - fighting;
        let eager = waiting.filter(|seat| self.can_act(seat) && !self.profile(seat).melee_weapons.is_empty());
        let (first, room) = self.fill(width, fighting, eager.into_iter().chain(waiting - eager));
        let with_reach = (on_foot - first - self.line(Line::Back)).filter(|seat| self.profile(seat).has_reach);
        Ranks { first, second: self.fill(width, Seats::NONE, with_reach.into_iter()).0, room }
    }

    /// One who is wider than the whole place squeezes in alone.
    fn fill(self, width: u16, mut rank: Seats, queue: impl Iterator<Item = Seat>) -> (Seats, u16) {
        let feet = |seat| self.profile(seat).size.feet().min(width);
        let mut room = width.saturating_sub(rank.into_iter().map(feet).sum());
        for seat in queue {
            if let Some(left) = room.checked_sub(feet(seat)) {
                rank.insert(seat);
                room = left;
            }
        }
        (rank, room)
    }

    fn ranks_of(self, side: Side) -> Option<Ranks> {
        self.plan.space.width.map(|width| self.ranks(side, width))
    }

    fn has_teleported(self, seat: Seat) -> bool {
        self.is_turn_of(seat) && self.state.field.turn.teleported > 0
    }

    fn has_no_place(self, seat: Seat, own: &Ranks) -> bool {
        !own.first.contains(seat)
            && own.room < self.profile(seat).size.feet()
            && !self.is_airborne(seat)
            && !self.has_teleported(seat)
    }

    /// Whether its own side's front leaves it no room to go forward.
    #[inline]
    pub(super) fn is_behind_its_front(self, seat: Seat) -> bool {
        self.ranks_of(self.state[seat].side).is_some_and(|own| self.has_no_place(seat, &own))
    }

    /// Whether a full front stands between a creature and those who shoot at it.
    pub(super) fn is_screened(self, seat: Seat) -> bool {
        let is_behind = |own: Ranks| own.is_full() && !own.first.contains(seat);
        !self.is_airborne(seat) && self.ranks_of(self.state[seat].side).is_some_and(is_behind)
    }

    /// The enemies that the width lets a creature strike. Nobody passes a full front.
    #[cold]
    pub(super) fn within_the_width(self, actor: Seat, has_reach: bool) -> Seats {
        let side = self.state[actor].side;
        let Some((own, theirs)) = self.ranks_of(side).zip(self.ranks_of(side.opposite())) else { return Seats::ALL };
        if self.has_no_place(actor, &own) {
            return theirs.first.only_if(has_reach && own.second.contains(actor));
        }
        let gets_past =
            self.is_airborne(actor) || self.has_teleported(actor) || self.state[actor].at == Some(Line::Back);
        if theirs.is_full() && !gets_past {
            theirs.first | self.line(Line::Air) | (self.line(Line::Front) - self.state.field.up)
        } else {
            Seats::ALL
        }
    }
}
