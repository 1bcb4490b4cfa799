//! Plays creatures as a sensible player would.
//!
//! Every move is valued in one unit: a point of damage to an ordinary enemy. Nothing is remembered from one decision to
//! the next, so the same state and the same luck always give the same choice, in a simulation and at the table.

mod candidate;
mod choose;
mod estimate;
mod explaining;
mod figures;
mod idea;
mod outlook;
mod policy;
mod prune;
mod react;
mod targeting;
#[cfg(test)]
mod tests;
mod triggers;
mod turn;
mod value;
mod weights;
mod worth;

use std::sync::Arc;

use candidate::Chooser;
pub use explaining::Explaining;
use figures::Estimates;
pub use idea::Idea;
pub use policy::Pacing;
use policy::Policy;
use prune::Shortlists;
pub use turn::{Alternative, Grounds, Reasoning};
pub use weights::Weights;
use worth::Valuer;

use crate::core::fight::{
    Choice, Decision, Dice, Economy, Move, MoveId, NameId, Offer, Op, Plan, ProfileId, Seat, Seats, Tactics, View,
    Window,
};
use crate::core::model::{Side, Word};

/// Cheap to copy: what depends only on the plan and the weights is shared.
#[derive(Clone)]
pub struct Ai {
    weights: Weights,
    estimates: Arc<Estimates>,
    shortlists: Arc<Shortlists>,
    policy: Policy,
    /// One who is made to fight for the other side does not keep to its own side's plans.
    unrehearsed: Arc<Policy>,
}

impl Ai {
    pub fn new(plan: &Plan) -> Self {
        Self::with_weights(plan, Weights::default())
    }

    pub fn with_weights(plan: &Plan, weights: Weights) -> Self {
        let estimates = estimate::estimates(plan, &weights);
        let shortlists = Shortlists::new(plan, &estimates);
        let policy = Policy::new(plan, &weights);
        let unrehearsed = policy.clone().into();
        Self { policy, unrehearsed, weights, estimates: estimates.into(), shortlists: shortlists.into() }
    }

    /// The heroes hold something back for the fights that the day still has for them.
    pub fn pacing(mut self, plan: &Plan, pacing: Pacing) -> Self {
        self.policy.pace(plan, &self.weights, pacing);
        self
    }

    pub fn adopt(&mut self, plan: &Plan, idea: Idea) {
        self.policy.adopt(plan, idea);
    }

    fn policy_of(&self, view: View, actor: Seat) -> &Policy {
        if view.state[actor].side == view.plan[actor].side { &self.policy } else { &self.unrehearsed }
    }

    fn valuer<'a>(&'a self, view: View<'a>, actor: Seat) -> Valuer<'a> {
        Valuer::new(view, &self.estimates, &self.weights, self.policy_of(view, actor), actor)
    }

    fn chooser<'a>(&'a self, view: View<'a>, actor: Seat, luck: u64) -> Chooser<'a> {
        Chooser::new(self.valuer(view, actor), luck)
    }

    /// Every action that is worth anything, the best first, with its best target.
    pub fn alternatives(&self, view: View, actor: Seat, window: Window, luck: u64) -> Vec<Alternative> {
        self.chooser(view, actor, luck).alternatives(window)
    }

    /// Decides as `choose` does, and says what came nearest.
    pub fn explain(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Reasoning> {
        match self.without_thought(view, actor, window) {
            Some(decision) => decision.map(|decision| Reasoning {
                chosen: Alternative { decision, grounds: Grounds::Unchanged },
                rejected: Vec::new(),
            }),
            None => self.chooser(view, actor, dice.luck(actor)).explain(window, &self.shortlists),
        }
    }

    /// The decision, or the lack of one, where nothing needs to be valued.
    fn without_thought(&self, view: View, actor: Seat, window: Window) -> Option<Option<Decision>> {
        match window {
            Window::Turn if self.shortlists.is_spent(view, actor) => Some(None),
            Window::Turn => self.shortlists.carry_on(view, actor).map(|choice| Some(Decision::Use(choice))),
            Window::Legendary | Window::Lair => None,
        }
    }

    pub fn is_an_opener(&self, what: MoveId) -> bool {
        self.policy.for_move(what).is_opener
    }

    /// A creature's limited actions that leave something lasting or take a foe away, the most promising first. They are
    /// the hardest to value.
    pub fn possible_openers(&self, plan: &Plan, creature: ProfileId) -> Vec<NameId> {
        let members = |side: Side| plan.sides[side.index()] & plan.principals;
        let usual_worth = |what: &Move| {
            let side = if what.aim.is_hostile() { plan[creature].side.opposite() } else { plan[creature].side };
            let (targets, potential) =
                ((members(side) & what.aim.compiled.admitted).len(), self.estimates.potential(what.id));
            let removes = Op::any(&what.ops, &|op| matches!(op, Op::Kill | Op::Vanish));
            let for_one = potential.lasting + if removes { potential.damage } else { 0.0 };
            for_one * what.aim.most_targets(targets).min(targets as f32)
        };
        let is_an_opener = |what: &&Move| {
            let is_a_choice = what.rule.is_none() && self.policy.for_move(what.id).factor > 0.0;
            is_a_choice && !what.spends.is_empty() && what.economy != Economy::Legendary && usual_worth(what) > 0.0
        };
        let mut moves = Vec::from_iter(
            plan[creature].moveset.actions.iter().map(|castings| &plan[castings[0]]).filter(is_an_opener),
        );
        moves.sort_by(|one, other| usual_worth(other).total_cmp(&usual_worth(one)));
        let mut names = Vec::from_iter(moves.into_iter().map(|what| what.name));
        names.dedup();
        names
    }
}

impl Tactics for Ai {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        let weigh =
            || self.chooser(view, actor, dice.luck(actor)).decide(window, &self.shortlists).map(|it| it.decision);
        self.without_thought(view, actor, window).unwrap_or_else(weigh)
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.chooser(view, actor, dice.luck(actor)).aim(options, among)
    }

    /// A creature that has begun on a foe goes on with the same weapon while that foe is up.
    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        let last = view.state.field.turn.last_strike.filter(|&(what, at)| at == foe && options.contains(&what));
        // An option that needs an opening, such as a bite for the grappled, may have got one.
        let is_settled = || options.iter().all(|&option| view.plan[option].aim.compiled.doubtful.is_empty());
        let id = if let &[only] = options { only } else { last.filter(|_| is_settled())?.0 };
        let (what, me) = (&view.plan[id], &view.state[actor]);
        let is_still_there = me.is_plain && me.engaged.contains(foe) && what.aim.filter.is_empty();
        let is_a_strike = what.aim.is_hostile() && !what.aim.is_area() && self.policy.for_move(id).factor > 0.0;
        (is_a_strike && view.state[foe].is_up && (is_still_there || view.targets(actor, what).contains(foe)))
            .then_some(id)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        react::accepts(offer, self.policy_of(view, offer.scene.user), view, || self.valuer(view, offer.scene.user))
    }

    fn starts_in_the_air(&self, view: View, seat: Seat) -> bool {
        turn::likes_the_air(view, &self.estimates, &self.policy, seat)
    }
}
