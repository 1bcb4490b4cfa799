//! Works out the [`Estimates`] for a plan, by valuing moves on a made-up state in which everyone is fresh.

mod exposure;
mod statuses;

use super::figures::{Estimates, Potential, Regeneration, SLOT_LEVELS, Strength, TYPICAL_ROUNDS};
use super::outlook::{self, Outlook, SideTotals};
use super::policy::Policy;
use super::triggers::{Changes, OFTEN};
use super::weights::Weights;
use super::worth::{MoveUse, Valuer};
use crate::core::fight::{
    Economy, Moment, Move, MoveId, Op, Plan, ProfileId, Seat, Seats, State, StatusId, Step, Test, Tweak, View,
};
use crate::core::model::{Occasion, Quality, Set, Side, Tag, Who, Whose, Word};

/// Even a harmless creature has to be beaten.
const LEAST_THREAT: f32 = 0.5;
/// A fight has more kinds of creature than this only if it is a crowd, and then these stand for the rest.
const MOST_KINDS: usize = 8;
/// How many enemies are next to a creature in melee, and how many of them start their turns in an aura.
const NEIGHBOURS: f32 = 1.5;
struct Estimator<'a> {
    plan: &'a Plan,
    weights: &'a Weights,
    policy: Policy,
    fresh: State,
    /// By side: a seat of each kind of creature, with the share of the side that is of its kind.
    kinds: [Vec<(Seat, f32)>; 2],
    headcounts: [usize; 2],
    /// By profile: the actions that its threat comes from.
    main_actions: Vec<Vec<MoveId>>,
    known: Estimates,
}

pub fn estimates(plan: &Plan, weights: &Weights) -> Estimates {
    let mut it = Estimator::new(plan, weights);
    let profiles = || (0..plan.tables.profiles.len()).map(ProfileId::new);
    // No status is known yet, so these are of damage alone.
    (it.known.creatures, it.main_actions) = profiles().map(|profile| it.strength(profile)).unzip();
    it.known.first_of_each_kind = it.kinds.iter().flatten().map(|&(seat, _)| seat).collect();
    it.known.has_regenerators = it.known.creatures.iter().any(|it| it.regeneration.is_some());
    it.add_exposures();
    let damage = it.for_each_move(|it, valuer, what| it.most_to_one(valuer, what));
    // A status comes after those that it leads to, so each can build on the earlier ones.
    for status in (0..plan.tables.statuses.len()).map(StatusId::new) {
        let row = it.kinds.iter().flatten().map(|&(holder, _)| it.status_effect(status, holder)).collect();
        it.known.statuses.push(row);
    }
    it.known.moves = it.for_each_move(|it, valuer, what| it.potential(valuer, what, damage[what.id.index()]));
    for profile in profiles() {
        it.known.creatures[profile.index()].slot_gains = it.slot_gains(profile);
    }
    it.known
}

impl<'a> Estimator<'a> {
    fn new(plan: &'a Plan, weights: &'a Weights) -> Self {
        let members = plan.sides.map(|side| side & plan.principals);
        let kinds = members.map(|side| {
            let mut kinds: Vec<(Seat, f32)> = Vec::new();
            for seat in side {
                match kinds.iter().position(|&(first, _)| plan[first].profile == plan[seat].profile) {
                    Some(known) => kinds[known].1 += 1.0,
                    None if kinds.len() < MOST_KINDS => kinds.push((seat, 1.0)),
                    None => {}
                }
            }
            let all: f32 = kinds.iter().map(|&(_, count)| count).sum();
            kinds.into_iter().map(|(seat, count)| (seat, count / all)).collect()
        });
        let known =
            Estimates { creatures: vec![Strength::default(); plan.tables.profiles.len()], ..Estimates::default() };
        let (policy, fresh) = (Policy::new(plan, weights), State::with_everyone_fresh(plan));
        Self {
            plan,
            weights,
            policy,
            fresh,
            kinds,
            headcounts: members.map(Seats::len),
            main_actions: Vec::new(),
            known,
        }
    }

    fn valuer<'s>(&'s self, state: &'s State, actor: Seat) -> Valuer<'s> {
        let view = View { plan: self.plan, state };
        let side = self.plan[actor].side;
        let totals = |side: Side| {
            let (count, kinds) = (self.headcounts[side.index()].max(1) as f32, &self.kinds[side.index()]);
            let sum = |of: &dyn Fn(ProfileId) -> f32| {
                kinds.iter().map(|&(seat, share)| share * count * of(self.plan[seat].profile)).sum::<f32>()
            };
            SideTotals {
                count,
                equals: outlook::equals(sum(&|it| self.plan[it].max_hp), sum(&|it| self.plan[it].max_hp.powi(2))),
                hp: sum(&|it| self.plan[it].max_hp).max(1.0),
                weakest: sum(&|it| self.plan[it].max_hp).max(1.0) / count,
                threat: sum(&|it| self.known.of(it).threat).max(LEAST_THREAT),
                hits: sum(&|it| self.known.of(it).hits).max(LEAST_THREAT),
                exposure: count,
            }
        };
        let outlook = Outlook {
            leverage: 1.0,
            rounds_that_count: TYPICAL_ROUNDS,
            ..Outlook::between(totals(side), totals(side.opposite()), self.weights)
        };
        Valuer {
            view,
            estimates: &self.known,
            weights: self.weights,
            policy: &self.policy,
            actor,
            side,
            outlook,
            is_typical: true,
            minds_sure_successes: false,
        }
    }

    /// A creature's own seat. A form or a summoned creature borrows that of the sturdiest of its side.
    fn seat_for(&self, profile: ProfileId) -> Seat {
        let (plan, kinds) = (self.plan, self.kinds[self.plan[profile].side.index()].iter().map(|&(seat, _)| seat));
        let sturdiest = kinds.max_by_key(|&seat| (plan[plan[seat].profile].max_hp as u32, &plan[seat].name));
        plan.principals.into_iter().find(|&seat| plan[seat].profile == profile).or(sturdiest).unwrap_or(Seat::FIRST)
    }

    /// A seat for a creature to be estimated in, and a state in which it sits there.
    fn seated(&self, profile: ProfileId) -> (Seat, State) {
        let seat = self.seat_for(profile);
        let mut state = self.fresh.clone();
        if self.plan[seat].profile != profile {
            state.suppose_creature(self.plan, seat, profile);
        }
        (seat, state)
    }

    /// Something of each move, as its owner would use it. A move of nobody's gets the default.
    fn for_each_move<T: Clone + Default>(&self, of: impl Fn(&Self, &Valuer, &Move) -> T) -> Vec<T> {
        let mut all = vec![T::default(); self.plan.tables.moves.len()];
        for (index, profile) in self.plan.tables.profiles.iter().enumerate() {
            let (seat, state) = self.seated(ProfileId::new(index));
            let (valuer, mut waiting) = (self.valuer(&state, seat), Vec::from_iter(profile.moveset.moves()));
            while let Some(what) = waiting.pop().map(|id| &self.plan[id]) {
                all[what.id.index()] = of(self, &valuer, what);
                Op::walk(&what.ops, &mut |op| {
                    waiting.extend(op.status().into_iter().flat_map(|it| self.plan[it].moveset.moves()))
                });
            }
        }
        all
    }

    fn foes(&self, valuer: &Valuer) -> &[(Seat, f32)] {
        &self.kinds[valuer.side.opposite().index()]
    }

    /// What one use of a move does to one target, its steps included.
    fn on_one(&self, valuer: &Valuer, what: &Move, target: Seat, times: f32) -> f32 {
        let (view, user) = (valuer.view, valuer.actor);
        let applies = valuer.chance_of_all(&what.aim.filter, &Moment::NONE, user, Some(target));
        let own = if what.steps().count() == what.ops.len() {
            0.0
        } else {
            valuer.of_move(MoveUse { what, user, target }).times(times * f32::from(what.aim.shots))
        };
        let steps = what.steps().filter(|_| what.on.is_none()).map(|step| {
            let times = f32::from(step.times).min(valuer.most_strikes(user));
            let options = step.options.of(view.profile(user)).iter().map(|&id| &self.plan[id]);
            options
                .map(|option| self.on_one(valuer, option, target, times) * self.reach(valuer, option))
                .fold(0.0, f32::max)
        });
        let steps = if valuer.most_strikes(user) > 1.0 { steps.sum() } else { steps.fold(0.0, f32::max) };
        // A filter that asks only where the target stands says when the move is used, not how good it is.
        (own + steps) * if what.aim.needs_contact { applies.ceil() } else { applies }
    }

    /// How many enemies a move usually lands on.
    fn reach(&self, valuer: &Valuer, what: &Move) -> f32 {
        let enemies = self.headcounts[valuer.side.opposite().index()];
        match what.aim.spread {
            Some(_) => 1.0 + self.weights.splash * what.aim.others_caught(enemies, 0),
            None if what.aim.who == Who::Engaged => NEIGHBOURS.min(enemies as f32),
            None => f32::from(what.aim.count).min(enemies as f32),
        }
    }

    /// What a move usually does to the enemy.
    fn usual(&self, valuer: &Valuer, what: &Move) -> f32 {
        if !what.aim.is_hostile() && what.steps().next().is_none() && what.on.is_none() {
            return 0.0;
        }
        // Most blows fall on those who take most beating.
        let foes =
            self.foes(valuer).iter().map(|&(foe, share)| (foe, share * self.plan[self.plan[foe].profile].max_hp));
        let all: f32 = foes.clone().map(|(_, hp)| hp).sum();
        foes.map(|(foe, hp)| hp / all * self.on_one(valuer, what, foe, 1.0)).sum::<f32>() * self.reach(valuer, what)
    }

    fn most_to_one(&self, valuer: &Valuer, what: &Move) -> f32 {
        let (own, friends) = ([(valuer.actor, 1.0)], &self.kinds[valuer.side.index()]);
        let targets = match what.aim.who {
            _ if what.steps().next().is_some() => self.foes(valuer),
            Who::Enemy | Who::Engaged => self.foes(valuer),
            Who::Ally | Who::OtherAlly | Who::DeadAlly | Who::Summons => friends,
            Who::Me | Who::Other => &own,
        };
        let of_target = |&(target, _): &(Seat, f32)| match what.steps().next() {
            Some(_) => self.on_one(valuer, what, target, 1.0),
            None => valuer.of_move(MoveUse { what, user: valuer.actor, target }).times(what.aim.shots.into()),
        };
        targets.iter().map(of_target).fold(0.0, f32::max)
    }

    fn potential(&self, valuer: &Valuer, what: &Move, without_statuses: f32) -> Potential {
        let has = |wanted: fn(&Op) -> bool| Op::any(&what.ops, &wanted);
        let heals = has(|op| matches!(op, Op::Heal(_) | Op::HealFrom(_)));
        let harms = what.aim.is_hostile() || what.steps().next().is_some();
        let (damage, healing) =
            if harms { (without_statuses, 0.0) } else { (0.0, f32::from(heals) * without_statuses) };
        let is_a_remedy = has(|op| {
            use Op::*;
            matches!(op, Cure(_) | Dispel | Separate | Teleport(_) | Stabilize | Revive(_) | Remove(_) | End)
        });
        Potential {
            damage,
            grants_an_action: has(|op| matches!(op, Op::ExtraAction)),
            healing,
            lasting: (self.most_to_one(valuer, what) - damage - healing).max(0.0),
            is_a_remedy,
        }
    }

    fn slot_gains(&self, id: ProfileId) -> [f32; SLOT_LEVELS] {
        let (plan, strength, mut gains) = (self.plan, self.known.of(id), [0.0_f32; SLOT_LEVELS]);
        let foes = self.headcounts[plan[id].side.opposite().index()];
        let spells = plan[id].moveset.actions.iter().flatten().map(|&id| &plan[id]);
        let spells = spells.filter(|what| what.economy == Economy::Action && what.aim.is_hostile()).map(|what| {
            let damage = self.known.potential(what.id).damage * what.aim.most_targets(foes);
            (what, damage - strength.melee.max(strength.ranged))
        });
        let smites = plan[id].moveset.answering(Occasion::Hit).iter().flat_map(|it| &it.castings).map(|&id| {
            let added = |op: &Op| if let Op::Tweak(Tweak::AddDamage(harm)) = op { harm.mean } else { 0.0 };
            (&plan[id], plan[id].ops.iter().map(added).sum())
        });
        for (what, gain) in spells.chain(smites) {
            let policy = self.policy.for_move(what.id);
            for best in
                gains.iter_mut().skip(policy.slot_level.into()).filter(|_| policy.slot_level > 0 && policy.factor > 0.0)
            {
                *best = best.max(gain);
            }
        }
        gains
    }

    fn strength(&self, id: ProfileId) -> (Strength, Vec<MoveId>) {
        let (plan, profile, (seat, state)) = (self.plan, &self.plan[id], self.seated(id));
        let valuer = Valuer { minds_sure_successes: true, ..self.valuer(&state, seat) };
        let moves = profile
            .moveset
            .actions
            .iter()
            .flatten()
            .map(|&id| &plan[id])
            .filter(|what| self.policy.for_move(what.id).factor > 0.0);
        let usual = Vec::from_iter(moves.map(|what| (what, self.usual(&valuer, what))));
        let best = |fits: &dyn Fn(&Move) -> bool| {
            usual.iter().filter(|(what, _)| fits(what)).max_by(|one, other| one.1.total_cmp(&other.1))
        };
        let main = Economy::ALL.iter().flat_map(|&economy| {
            [true, false].map(|is_free| best(&|what| what.economy == economy && (is_at_will(what) || !is_free)))
        });
        let mut main_actions =
            Vec::from_iter(main.flatten().filter(|(_, damage)| *damage > 0.0).map(|(what, _)| what.id));
        main_actions.dedup();
        if main_actions.is_empty() {
            // Its foes are immune to all that it has, which a status may change.
            main_actions.extend(usual.iter().filter(|(what, _)| what.is_an_attack()).map(|(what, _)| what.id));
        }
        let weapons = |is_melee: bool| {
            let one = best(&|what| {
                is_at_will(what)
                    && what.economy == Economy::Action
                    && what.aim.is_hostile()
                    && what.aim.is_melee() == is_melee
            });
            let in_steps = |&(what, _): &(&Move, f32)| {
                let of_step = |step: &Step| {
                    let fitting = step.options.of(profile).iter().filter(|&&id| plan[id].aim.is_melee() == is_melee);
                    f32::from(step.times) * fitting.map(|&id| self.usual(&valuer, &plan[id])).fold(0.0, f32::max)
                };
                what.steps().map(of_step).sum::<f32>()
            };
            let routines = usual.iter().filter(|(what, _)| is_at_will(what) && what.economy == Economy::Action);
            routines.map(in_steps).fold(one.map_or(0.0, |it| it.1), f32::max)
        };
        let for_others =
            usual.iter().map(|(what, _)| what).filter(|what| matches!(what.aim.who, Who::Ally | Who::OtherAlly));
        let healing = for_others.flat_map(|what| &what.ops).map(|op| match op {
            Op::Heal(amount) => amount.mean(),
            Op::HealFrom(pool) => plan[*pool].size.into(),
            _ => 0.0,
        });
        let columns = || self.kinds.iter().flatten().map(|&(seat, _)| &plan[seat]);
        let melee = weapons(true);
        let one_blow = profile.melee_weapons.iter().map(|&id| self.usual(&valuer, &plan[id])).fold(0.0, f32::max);
        let strength = Strength {
            hits: OFTEN * if one_blow > 0.0 { (melee / one_blow).max(1.0) } else { 1.0 },
            softness: 1.0,
            exposure: [1.0; 2],
            slot_gains: Default::default(),
            threat: self
                .threat(&valuer, main_actions.iter().copied(), &|what| self.usual(&valuer, what))
                .max(LEAST_THREAT),
            melee,
            ranged: weapons(false),
            one_blow,
            follow_up: best(&|what| what.economy == Economy::Bonus && !what.requires.is_empty()).map_or(0.0, |it| it.1),
            can_shoot: usual.iter().any(|(what, _)| {
                what.aim.is_hostile() && what.aim.range.is_some() && what.tags.contains(Tag::Damaging)
            }),
            healing: healing.fold(0.0, f32::max),
            regeneration: self.regeneration(&valuer),
            column: columns()
                .position(|it| it.profile == plan[seat].profile)
                .or(columns().position(|it| it.side == profile.side))
                .unwrap_or(0),
        };
        (strength, main_actions)
    }

    /// The damage a round of a creature that has these actions.
    fn threat(&self, valuer: &Valuer, actions: impl Iterator<Item = MoveId>, damage: &dyn Fn(&Move) -> f32) -> f32 {
        let (view, actor) = (valuer.view, valuer.actor);
        // By kind of action: the best that costs nothing, and the best of all.
        let mut best = [(0.0_f32, 0.0_f32); Economy::ALL.len()];
        for what in actions.map(|id| &self.plan[id]).filter(|_| view.can_act(actor)) {
            let (best, is_barred) = (
                &mut best[what.economy.index()],
                what.spell_level.is_some() && view.state[actor].is(Quality::CannotCast),
            );
            let uses =
                what.spends.iter().filter_map(|spend| spend.points()).find(|_| what.economy == Economy::Legendary);
            let a_round = if is_barred {
                0.0
            } else {
                damage(what) * uses.map_or(1.0, |(pool, cost)| f32::from(self.plan[pool].size / cost))
            };
            *best =
                (if is_at_will(what) || uses.is_some() { best.0.max(a_round) } else { best.0 }, best.1.max(a_round));
        }
        best.iter().map(|(free, any)| free + self.weights.limited_share * (any - free)).sum()
    }

    /// What a creature heals as its turn starts, and what keeps it from that.
    fn regeneration(&self, valuer: &Valuer) -> Option<Regeneration> {
        let (plan, moveset) = (self.plan, &valuer.view.profile(valuer.actor).moveset);
        let own = |occasion| {
            moveset.answering(occasion).iter().filter(|it| it.by == Whose::Me).map(|it| &plan[it.castings[0]])
        };
        let heals = |op: &Op| if let Op::Heal(amount) = op { Some(amount.mean()) } else { None };
        let (what, amount) =
            own(Occasion::TurnStart).find_map(|what| Some((what, what.ops.iter().find_map(heals)?)))?;
        let stopped_while =
            what.requires.iter().find_map(|test| if let Test::Lacks(name) = test { Some(*name) } else { None });
        let stops_it = |answer: &&Move| {
            answer.ops.iter().filter_map(Op::status).any(|status| Some(plan[status].name) == stopped_while)
        };
        let kinds = |test: &Test| if let Test::DamageType(kinds) = test { *kinds } else { Set::EMPTY };
        let stopped_by = own(Occasion::Damaged)
            .filter(stops_it)
            .flat_map(|it| &it.requires)
            .fold(Set::EMPTY, |all, test| all | kinds(test));
        let mut changes = Changes::default();
        for what in own(Occasion::WouldDrop).filter(|it| it.spends.is_empty()) {
            let usage = MoveUse { what, user: valuer.actor, target: valuer.actor };
            valuer.add_changes(&mut changes, &what.ops, 1.0, usage, &|| (valuer.moment(usage), valuer.actor, None));
        }
        let mut hostile = self.foes(valuer).iter().flat_map(|&(foe, _)| plan[plan[foe].profile].moveset.moves());
        let can_be_stopped = hostile.any(|id| plan[id].damage_types.intersects(stopped_by));
        Some(Regeneration { amount, stopped_by, stopped_while, rises: changes.cancelled >= 1.0, can_be_stopped })
    }
}

fn is_at_will(what: &Move) -> bool {
    what.spends.iter().all(|spend| spend.points().is_none())
}
