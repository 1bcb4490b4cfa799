//! Finds the best move without valuing those that cannot win. A property test holds it to `choose`.

use super::candidate::{BY_RULE, Candidate, Chooser};
use super::choose::Filter;
use super::figures::{Estimates, Potential, Regeneration, TYPICAL_ROUNDS};
use crate::core::fight::{Choice, Economy, Move, MoveId, Moveset, Op, Plan, Profile, Seat, Seats, View};
use crate::core::model::{Set, Who, Word};

/// How many times its usual worth a move can have at a good moment: such as with advantage.
const GOOD_MOMENT: f32 = 1.4;
/// A higher slot is looked at only if the lowest comes to this share of the best so far.
const WORTH_UPCASTING: f32 = 0.6;

pub struct Shortlists {
    /// By profile, and by status.
    own: Vec<Shortlist>,
    granted: Vec<Shortlist>,
}

struct Shortlist {
    /// By kind of action, the most promising first. Each is one ability at every slot that can pay for it.
    abilities: [Vec<Box<[MoveId]>>; Economy::ALL.len()],
    kinds: Set<Economy>,
    /// Its melee action, if it has nothing to decide but whom to hit.
    routine: Option<MoveId>,
}

impl Shortlists {
    pub fn new(plan: &Plan, estimates: &Estimates) -> Self {
        let own = plan.tables.profiles.iter().map(|it| Shortlist::new(plan, estimates, &it.moveset, Some(it)));
        let granted = plan.tables.statuses.iter().map(|it| Shortlist::new(plan, estimates, &it.moveset, None));
        Self { own: own.collect(), granted: granted.collect() }
    }

    /// A creature with nothing else to think of keeps at the foe that it is fighting.
    pub fn carry_on(&self, view: View, actor: Seat) -> Option<Choice> {
        let me = &view.state[actor];
        let (what, foe) = (self.own[me.profile.index()].routine?, me.last_target?);
        let is_unchanged = view.state.held_by(actor).is_empty()
            && me.engaged.contains(foe)
            && view.state[foe].can_act
            && view.goals().without(foe).is_empty();
        (is_unchanged && view.has_time_for(actor, Economy::Action) && view.profile(foe).guarded.is_empty())
            .then(|| Choice::new(what, foe))
    }

    /// Whether a creature has no kind of action left that it could use this turn.
    pub fn is_spent(&self, view: View, actor: Seat) -> bool {
        let (turn, me) = (&view.state.field.turn, &view.state[actor]);
        let kinds = self.own[me.profile.index()].kinds | me.standing.grants;
        turn.actions == 0 && !(turn.bonus && kinds.contains(Economy::Bonus)) && !kinds.contains(Economy::Free)
    }
}

impl Shortlist {
    fn new(plan: &Plan, estimates: &Estimates, moveset: &Moveset, profile: Option<&Profile>) -> Self {
        let mut abilities: [Vec<Box<[MoveId]>>; Economy::ALL.len()] = Default::default();
        for castings in
            moveset.actions.iter().filter(|castings| profile.is_none_or(|it| !is_outdone(plan, it, &plan[castings[0]])))
        {
            abilities[plan[castings[0]].economy.index()].push(castings.clone());
        }
        let usual_worth = |castings: &[MoveId]| {
            let Potential { damage, lasting, .. } = estimates.potential(castings[0]);
            (damage + lasting) * plan[castings[0]].aim.most_targets(plan.principals.len() / 2)
        };
        abilities
            .iter_mut()
            .for_each(|list| list.sort_by(|one, other| usual_worth(other).total_cmp(&usual_worth(one))));
        Self {
            kinds: moveset.actions.iter().map(|castings| plan[castings[0]].economy).collect(),
            routine: profile.and_then(|it| routine(plan, estimates, it, &abilities[Economy::Action.index()])),
            abilities,
        }
    }
}

fn routine(plan: &Plan, estimates: &Estimates, profile: &Profile, actions: &[Box<[MoveId]>]) -> Option<MoveId> {
    let is_plain = |what: &Move| {
        what.routine
            && what.economy == Economy::Action
            && what.spends.is_empty()
            && what.requires.is_empty()
            && what.rule.is_none()
            && what.aim.filter.is_empty()
    };
    let is_melee = |what: &Move| {
        let first_step =
            what.steps().next().map(|step| step.options.of(profile).iter().all(|&id| plan[id].aim.is_melee()));
        first_step.unwrap_or(what.aim.is_melee())
    };
    let has_no_choice = profile.habits == Default::default()
        && profile.moveset.actions.iter().all(|castings| is_plain(&plan[castings[0]]));
    let best = actions
        .iter()
        .map(|castings| castings[0])
        .max_by(|&one, &other| estimates.potential(one).damage.total_cmp(&estimates.potential(other).damage));
    best.filter(|&best| has_no_choice && is_melee(&plan[best]))
}

/// An attack cannot beat a Multiattack that makes it, and that is always there to be taken.
pub fn is_outdone(plan: &Plan, profile: &Profile, what: &Move) -> bool {
    let is_always_there = |it: &Move| {
        it.economy == what.economy
            && it.spends.is_empty()
            && it.requires.is_empty()
            && it.rule.is_none()
            && it.worth.is_none()
    };
    let mut routines = profile
        .moveset
        .actions
        .iter()
        .map(|castings| &plan[castings[0]])
        .filter(|it| is_always_there(it) && !it.aim.is_hostile());
    let has_habits = profile.habits != Default::default();
    what.rule.is_none()
        && what.worth.is_none()
        && !has_habits
        && routines.any(|it| it.steps().any(|step| step.options.of(profile).contains(&what.id)))
}

impl<'a> Chooser<'a> {
    pub fn best_of_shortlist(&self, lists: &Shortlists, economy: Economy, filter: Filter) -> Option<Candidate<'a>> {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let me = &view.state[actor];
        let mut best = None;
        if !view.has_time_for(actor, economy) {
            return None;
        }
        if me.standing.grants.contains(economy) {
            for held in view.state.held_by(actor) {
                self.search(&lists.granted[held.status.index()].abilities[economy.index()], filter, &mut best);
            }
        }
        self.search(&lists.own[me.profile.index()].abilities[economy.index()], filter, &mut best);
        best
    }

    fn search(&self, abilities: &[Box<[MoveId]>], filter: Filter, best: &mut Option<Candidate<'a>>) {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        for castings in abilities.iter().filter(|castings| filter.admits(&view.plan[castings[0]])) {
            let mut castings = castings.iter().map(|&id| &view.plan[id]).filter(|what| view.can_pay_for(actor, what));
            let Some(lowest) = castings.next() else { continue };
            let to_beat = best.map_or(0.0, |it| it.value);
            let is_hopeless = |what| !self.could_beat(what, to_beat);
            if is_hopeless(lowest) && castings.clone().next_back().is_none_or(is_hopeless)
                || !view.is_ready(actor, lowest)
            {
                continue;
            }
            let mut found = self.candidate(lowest);
            let mut last = lowest;
            let is_near = found.map_or(to_beat == 0.0, |it| it.value >= WORTH_UPCASTING * to_beat);
            for what in castings.take_while(|_| is_near) {
                // A slot that adds nothing is passed over. Once a higher one stops paying, so will the next.
                if self.usual_worth(what) > self.usual_worth(last) && view.is_ready(actor, what) {
                    let among = found.filter(|_| what.aim.count == 1 && !what.aim.is_area());
                    let among = among.map_or(Seats::ALL, |it| Seats::only(it.target));
                    let Some(higher) =
                        self.candidate_among(what, among).filter(|it| found.is_none_or(|found| it.value > found.value))
                    else {
                        break;
                    };
                    (found, last) = (Some(higher), what);
                }
            }
            *best = best.iter().copied().chain(found).reduce(Candidate::or_better);
        }
    }

    /// What a move is usually worth to this many targets, as the fight stands.
    fn usual_worth(&self, what: &Move) -> f32 {
        let (outlook, Potential { damage, lasting, healing, .. }) =
            (&self.valuer.outlook, self.valuer.estimates.potential(what.id));
        let creatures =
            if matches!(what.aim.who, Who::Enemy | Who::Engaged) { outlook.theirs.count } else { outlook.ours.count };
        let lasts = (outlook.rounds_that_count / TYPICAL_ROUNDS).max(0.5) * outlook.leverage.max(1.0);
        let rate = if what.aim.is_area() { self.top_rate().sqrt() } else { self.top_rate() };
        let healed = if *healing > 0.0 { healing.min(self.worst_wound()) * outlook.leverage } else { 0.0 };
        let for_one = damage * rate + self.follow_up(what, *damage) + lasting * lasts + healed;
        if what.aim.count == 1 && !what.aim.is_area() {
            for_one
        } else {
            for_one * what.aim.most_targets(creatures as usize)
        }
    }

    fn could_beat(&self, what: &Move, to_beat: f32) -> bool {
        let potential = self.valuer.estimates.potential(what.id);
        let is_needed = || (potential.is_a_remedy || potential.healing > 0.0) && self.is_anyone_in_need(potential);
        if self.may_be_by_rule(what) {
            return true;
        }
        let at_best = what.worth.unwrap_or_else(|| GOOD_MOMENT * self.usual_worth(what));
        let at_best = at_best * self.bias_for(what);
        let is_worth_enough = || at_best >= to_beat && at_best - self.price(what) >= to_beat;
        let is_open_ended = || potential.grants_an_action || self.has_a_special_target(what);
        to_beat < BY_RULE / 2.0 && (is_worth_enough() || is_needed() || is_open_ended())
    }

    fn is_anyone_in_need(&self, potential: &Potential) -> bool {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let (field, friends) =
            (&view.state.field, view.state.field.sides[self.valuer.side.index()] & view.plan.principals);
        let is_afflicted = |friend| view.state.held_by(friend).iter().any(|held| !self.valuer.is_friend(held.source));
        !(friends - field.up - field.waiting - field.gone).is_empty()
            || potential.is_a_remedy
                && (view.state[actor].is_engaged() || (friends & field.holders).into_iter().any(is_afflicted))
    }

    /// A foe that regenerates may be worth a feeble attack of the right kind, and one beside a hazard a push.
    fn has_a_special_target(&self, what: &Move) -> bool {
        let (view, stops) = (self.valuer.view, |it: Regeneration| it.stopped_by.intersects(what.damage_types));
        !view.plan.space.hazards.is_empty() && Op::any(&what.ops, &|op| matches!(op, Op::Push(_)))
            || self.valuer.estimates.has_regenerators
                && view
                    .enemies(self.valuer.actor)
                    .into_iter()
                    .any(|foe| self.valuer.strength(foe).regeneration.is_some_and(stops))
    }
}
