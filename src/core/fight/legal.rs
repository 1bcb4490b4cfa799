//! What a creature may do. The AI, the table and the tests all go by this.

use super::{Castings, Economy, Move, PoolId, Refill, Scene, Seat, Seats, Spend, View, Window};

/// Why a move is against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    CannotAct,
    CannotPay(PoolId),
    NoTime(Economy),
    CannotCast,
    /// Its own conditions of use do not hold.
    Unmet,
}

impl Window {
    pub fn allows(self, economy: Economy) -> bool {
        match self {
            Self::Turn => matches!(economy, Economy::Action | Economy::Bonus | Economy::Free),
            Self::Legendary => economy == Economy::Legendary,
            Self::Lair => economy == Economy::Lair,
        }
    }
}

impl<'a> View<'a> {
    /// The actions that its statuses grant a creature, and then its own.
    pub fn actions(self, seat: Seat) -> impl Iterator<Item = &'a Castings> {
        let granted = self.state.held_by(seat).iter().flat_map(move |held| &self.plan[held.status].moveset.actions);
        granted.chain(&self.profile(seat).moveset.actions)
    }

    /// Each move that a creature could make now, with those at whom it could be aimed.
    pub fn legal_moves(self, seat: Seat, window: Window) -> impl Iterator<Item = (&'a Move, Seats)> {
        let moves = self.actions(seat).flatten().map(move |&id| &self.plan[id]);
        let usable = moves.filter(move |what| window.allows(what.economy) && self.objection(seat, what).is_none());
        usable.map(move |what| (what, self.targets(seat, what))).filter(|(_, targets)| !targets.is_empty())
    }

    /// The gravest objection to a move, whomever it is aimed at.
    pub fn objection(self, seat: Seat, what: &Move) -> Option<Objection> {
        if !self.can_act(seat) {
            Some(Objection::CannotAct)
        } else if let Some(spend) = what.spends.iter().find(|spend| !self.can_spend(seat, spend)) {
            Some(Objection::CannotPay(spend.pool()))
        } else if what.spell_level.is_some() && !self.may_cast(seat, what) {
            Some(Objection::CannotCast)
        } else if what.on.is_none() && !self.all_hold(&what.requires, &Scene::of(seat, None)) {
            Some(Objection::Unmet)
        } else {
            (!self.has_time_for(seat, what.economy)).then_some(Objection::NoTime(what.economy))
        }
    }

    pub fn can_pay_for(self, seat: Seat, what: &Move) -> bool {
        what.spends.iter().all(|spend| self.can_spend(seat, spend))
    }

    fn can_spend(self, seat: Seat, spend: &Spend) -> bool {
        match *spend {
            Spend::Points(pool, amount) => self.state.pool(seat, pool) >= amount,
            Spend::OncePerTurn(pool) => self.state.pool(seat, pool) != self.state.field.turn.number,
        }
    }

    /// Whether a move works on a creature of this kind, wherever it stands.
    pub fn can_affect(self, actor: Seat, what: &Move, target: Seat) -> bool {
        let limits = what.aim.filter.iter().filter(|test| test.limits_what_it_works_on());
        limits.into_iter().all(|test| self.all_hold(std::slice::from_ref(test), &Scene::of(actor, Some(target))))
    }

    /// What a game master would tick off: slots, uses, recharges and legendary actions.
    pub fn resources(self, seat: Seat) -> impl Iterator<Item = PoolId> + Clone + 'a {
        let fighter = &self.state[seat];
        let profiles = [fighter.profile].into_iter().chain(fighter.true_form.map(|form| form.profile));
        profiles.flat_map(move |profile| self.plan[profile].pools.iter().copied()).filter(move |&pool| {
            !matches!(self.plan[pool].refill, Refill::EachTurn | Refill::NextTurn | Refill::Counter)
                && self.plan[pool].size > 0
        })
    }

    pub fn pool_named(self, seat: Seat, name: &str) -> Option<PoolId> {
        self.resources(seat).find(|&pool| self.plan[pool].name == name)
    }
}
