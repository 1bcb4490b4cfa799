//! Values a move that strengthens, and picks whom for.

use super::note::{Kind, Note};
use super::survey::{Bid, Survey};
use crate::core::fight::{Move, Seat, Seats};
use crate::core::model::{Line, Who, Word};
use crate::core::rules::dying::Life;
use crate::core::rules::{greater, lesser};

/// Of those who would gain from a boon, it weighs this many more than it can give it to.
const RIVALS: usize = 1;

impl Survey<'_> {
    #[inline(always)]
    pub fn weigh_support(&mut self, note: &Note, what: &Move) -> Bid {
        if matches!(what.aim.who, Who::Me | Who::Other) && what.aim.filter.is_empty() && self.among.contains(self.actor)
        {
            return Bid { target: self.actor, value: self.weigh_ally(note, self.actor) };
        }
        self.weigh_for_each(note, what, self.view.targets(self.actor, what))
    }

    #[inline(never)]
    pub fn weigh_for_each(&mut self, note: &Note, what: &Move, targets: Seats) -> Bid {
        let (plan, mut candidates) = (self.view.plan, targets & self.among);
        if matches!(what.aim.who, Who::Ally | Who::OtherAlly) {
            candidates = candidates & plan.principals;
        }
        // A turncoat is nobody's favourite, so where there is one, everyone is weighed.
        let weighs_all = note.favourites.is_empty() || !(candidates - plan.sides[self.me.side.index()]).is_empty();
        let (mut best, mut total, mut weighed) = (Bid::NONE, 0.0, 0.0);
        let mut weigh = |ally: Seat| {
            let value = self.weigh_ally(note, ally);
            (best, total, weighed) = (best.or_better(Bid { target: ally, value }), total + value, weighed + 1.0);
            value > 0.0
        };
        if weighs_all {
            candidates.into_iter().for_each(|ally| _ = weigh(ally));
        } else {
            let ranked = note.favourites.iter().copied().filter(|&ally| candidates.contains(ally));
            ranked.filter(|&ally| weigh(ally)).nth(usize::from(what.aim.count) + RIVALS - 1);
        }
        if what.aim.count == 1 || weighed < 2.0 {
            return best;
        }
        let share_of_others = lesser(f32::from(what.aim.count - 1) / (weighed - 1.0), 1.0);
        Bid { value: best.value + (total - best.value) * share_of_others, ..best }
    }

    #[inline(never)]
    fn weigh_ally(&mut self, note: &Note, ally: Seat) -> f32 {
        let (it, mended) = (&self.view.state[ally], self.weigh_healing(note, ally));
        if it.life != Life::Up || note.kind == Kind::Cure || note.changes_form && it.true_form.is_some() || !it.can_act
        {
            return mended;
        }
        let outlook = &note.outlooks[it.profile.index()];
        let exposure = if it.crowd == 0 && it.line != Line::Front { 0.25 } else { 1.0 };
        let shielded = greater(outlook.temp_hp - it.temp_hp, 0.0) * exposure * (1.0 - 0.4 * it.hp / it.max_hp);
        let lasts = outlook.lasting.per_round != 0.0 || outlook.lasting.at_once != 0.0;
        let lasting = if lasts { self.weigh_lasting(&outlook.lasting, ally, None) } else { 0.0 };
        let lasting = if outlook.temp_hp > 0.0 { lasting * exposure } else { lasting };
        mended + shielded + lasting * (1.0 + 0.2 * self.whim(ally.index()))
    }
}
