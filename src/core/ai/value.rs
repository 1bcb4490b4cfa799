//! What a move is worth against one target: its effects, walked with chances in place of dice.

use super::triggers::{Changes, OFTEN};
use super::worth::{MoveUse, Valuer, Worth};
use crate::core::fight::{AttackOp, DamagePart, Held, Moment, Move, Op, ProfileId, SaveOp, Seat, Seats, Spend, Tweak};
use crate::core::model::{Condition, DamageMode, DamageType, HazardTiming, Occasion, Quality, Set, Tag, Who};
use crate::core::rules::conditions;
use crate::core::rules::d20::{self, Edge};
use crate::core::rules::dying::Life;

/// A save that fails is botched this much less often.
const NEAR_MISSES: f32 = 0.2;
const ON_BEING_HURT: [Occasion; 2] = [Occasion::Incoming, Occasion::Damaged];

/// An attack or a save.
#[derive(Clone, Copy)]
pub struct RollWorth {
    /// That the attack hits, or the save fails.
    pub chance: f32,
    pub landed: Worth,
    pub otherwise: Worth,
}

impl RollWorth {
    pub fn worth(self) -> Worth {
        self.landed * self.chance + self.otherwise * (1.0 - self.chance)
    }

    pub fn at_stake(self) -> f32 {
        self.landed.total() - self.otherwise.total()
    }
}

impl<'a> Valuer<'a> {
    pub fn of_move(&self, usage: MoveUse) -> Worth {
        let is_warded = usage.what.tags.contains(Tag::Spell) && usage.user != usage.target;
        let mut wards = Changes::default();
        if is_warded {
            self.add_triggers(&mut wards, Occasion::Targeted, usage.target, usage, &|| self.moment(usage));
        }
        self.of_effects(&usage.what.ops, usage) * (1.0 - wards.cancelled.min(1.0))
    }

    pub fn of_effects(&self, ops: &[Op], usage: MoveUse) -> Worth {
        ops.iter().map(|op| self.of_effect(op, usage)).sum()
    }

    fn of_effect(&self, op: &Op, usage: MoveUse) -> Worth {
        let (MoveUse { what, user, target }, plan) = (usage, self.view.plan);
        let (it, sign) = (&self.view.state[target], if self.is_friend(target) { 1.0 } else { -1.0 });
        let ending = |ends: &dyn Fn(&Held) -> bool| Worth::once(self.of_ending(target, ends));
        match op {
            Op::Attack(attack) => self.attack(attack, usage, Changes::default()).worth(),
            Op::Save(save) => self.save(save, usage).worth(),
            Op::Damage(harms) => self.harm(self.mean_damage(harms, usage, 0.0), Self::kinds(harms), usage),
            Op::If { .. } | Op::Check(_) | Op::Roll { .. } => {
                let mut worth = Worth::NOTHING;
                let scene = || (self.moment(usage), user, Some(target));
                self.each_branch(op, &scene, &mut |chance, ops| worth = worth + self.of_effects(ops, usage) * chance);
                worth
            }
            Op::Myself(ops) => Worth::once(self.of_effects(ops, MoveUse { target: user, ..usage }).total()),
            Op::Drop => self.of_dropping(target),
            Op::Kill => self.of_dropping(target) + self.of_losing_for_good(target),
            Op::Vanish if user != target => self.of_dropping(target) + self.of_losing_for_good(target),
            Op::Drain { amount: Some(amount), .. } => self.of_damage(target, amount.mean(), Set::EMPTY),
            Op::Heal(amount) => {
                // Nobody likes to waste most of a cure on a scratch.
                let is_a_scratch = it.is_up && !self.is_typical && it.max_hp - it.hp < amount.mean() / 2.0;
                Worth::each(
                    self.of_healing(target, amount.mean()) * if is_a_scratch { self.weights.can_wait } else { 1.0 },
                )
            }
            Op::HealFrom(pool) => Worth::once(self.of_healing(target, self.view.state.pool(user, *pool).into())),
            Op::TempHp(amount) if it.is_up => {
                Worth::once(sign * self.of_hit_points(target, (amount.mean() - it.temp_hp).max(0.0)))
            }
            Op::Revive(hp) if it.life == Life::Dead => {
                Worth::once(sign * (self.of_raising(target, hp.mean().max(1.0)) + self.strength(target).threat))
            }
            Op::Stabilize => Worth::once(sign * self.peril(target)),
            Op::Apply(status) => Worth::once(self.of_new_status(*status, target, user, what.economy)),
            Op::Remove(name) => ending(&|held| held.name == *name),
            Op::End if what.on.is_none() => {
                Worth::once(self.of_ending(user, |held| plan[held.status].moveset.moves().any(|id| id == what.id)))
            }
            Op::Cure(cured) => ending(&|held| plan[held.status].is_cured_by(*cured)),
            Op::Dispel => ending(&|held| {
                plan[held.status].is_spell && self.view.state[held.source].side != self.view.state[user].side
            }),
            Op::Separate | Op::Teleport(_) => {
                ending(&|held| self.is_restrained_by(held)) + Worth::once(self.of_room_to_shoot(target))
            }
            Op::Push(_) => self.of_pushing(target),
            Op::Exhaust(levels) if !it.standing.immune_to.contains(Condition::Exhaustion) => {
                let lost = self.weights.hampered * f32::from(*levels) * self.outlook.rounds_that_count;
                Worth::once(-sign * lost * self.strength(target).threat)
            }
            Op::Renew(hp) => Worth::once(sign * (hp - it.hp)),
            Op::Summon { packs, .. } => {
                let of_pack = |&(profile, count): &(_, u8)| {
                    let of_use = if self.is_typical { 1.0 } else { self.share_of_foes_open_to(profile) };
                    let (threat, hp) =
                        (of_use * self.estimates.of(profile).threat, self.blows_to_fell(plan[profile].max_hp));
                    self.of_summons(f32::from(count) * threat, f32::from(count) * hp, what.needs_concentration)
                };
                // Nobody sends their beasts away only in the hope of better ones.
                let has_some = what.needs_concentration && plan[user].followers.intersects(self.view.state.field.up);
                let share = if has_some { self.weights.can_wait } else { 1.0 };
                Worth::once(share * packs.iter().map(of_pack).sum::<f32>() / packs.len() as f32)
            }
            // A trigger's attacks. Those of an action are aimed one by one, by whoever chooses it.
            Op::Use(step) if what.on.is_some() => {
                let blows = f32::from(step.times) * self.strength(user).one_blow;
                Worth::each(if self.is_friend(user) { blows } else { -blows * self.outlook.leverage })
            }
            Op::Use(_)
            | Op::ExtraAction
            | Op::End
            | Op::Vanish
            | Op::TempHp(_)
            | Op::Revive(_)
            | Op::Drain { .. }
            | Op::Leech { .. }
            | Op::Source(_)
            | Op::Split(_)
            | Op::Pull(_)
            | Op::Hide
            | Op::Exhaust(_)
            | Op::Gain(..)
            | Op::RegainReaction
            | Op::Tweak(_) => Worth::NOTHING,
        }
    }

    /// Of the foes who are fighting, the share that a summoned creature could reach and hurt.
    fn share_of_foes_open_to(&self, summoned: ProfileId) -> f32 {
        let (view, profile) = (self.view, &self.view.plan[summoned]);
        let reaches_flyers = profile.flies || self.estimates.of(summoned).can_shoot;
        let can_hurt = |foe| {
            let hurts =
                |what: &Move| what.damage_types.iter().any(|kind| !view.response(None, foe, kind, what.tags).immune);
            profile.weapons.is_empty() || profile.weapons.iter().any(|&id| hurts(&view.plan[id]))
        };
        // A flyer counts for a little, since it may come down to strike.
        let within_reach = |foe| if view.is_airborne(foe) && !reaches_flyers { 1.0 - OFTEN } else { 1.0 };
        let fighting = self.foes().filter(|foe| view.can_act(foe));
        let open = fighting.filter(can_hurt).into_iter().map(within_reach).sum::<f32>();
        if fighting.is_empty() { 1.0 } else { open / fighting.len() as f32 }
    }

    fn of_dropping(&self, target: Seat) -> Worth {
        let it = &self.view.state[target];
        self.of_damage(target, if self.is_typical { it.hp } else { 2.0 * it.max_hp }, Set::EMPTY)
    }

    /// A hero who only drops is soon raised again.
    fn of_losing_for_good(&self, target: Seat) -> Worth {
        let is_a_foe = !self.is_friend(target) && self.view.plan[target].makes_death_saves;
        let rounds =
            self.weights.for_good * self.outlook.rounds_left * f32::from(is_a_foe && self.view.state[target].is_up);
        Worth::once(rounds * self.strength(target).threat * self.outlook.leverage)
    }

    /// A foe that is pushed lets go of the archers beside it, and may meet a hazard.
    fn of_pushing(&self, foe: Seat) -> Worth {
        let (view, befalls) = (self.view, |what| self.of_move(MoveUse { what, user: foe, target: foe }));
        let freed = view.state[foe].engaged.into_iter().filter(|&it| view.state[it].engaged == Seats::only(foe));
        let room = freed.map(|it| self.of_room_to_shoot(it)).sum::<f32>();
        view.hazards_for(foe, HazardTiming::PushedInto).map(befalls).sum::<Worth>() + Worth::once(room)
    }

    /// What an archer or a caster gains by being out of melee.
    pub fn of_room_to_shoot(&self, seat: Seat) -> f32 {
        let (strength, is_engaged) = (self.strength(seat), self.view.state[seat].is_engaged());
        let hindered = Edge::Disadvantage.chance(OFTEN) / OFTEN * strength.ranged;
        if is_engaged { (strength.ranged - hindered.max(strength.melee)).max(0.0) } else { 0.0 }
    }

    /// `changes` are those that an offer would add to what the attacker's and the target's own triggers do.
    pub fn attack(&self, attack: &AttackOp, usage: MoveUse, mut changes: Changes) -> RollWorth {
        let (view, MoveUse { what, user, target }) = (self.view, usage);
        let (me, it, edges) = (&view.state[user], &view.state[target], view.attack_edges(user, target, what));
        if me.heard.intersects(Set::of([Occasion::Attack, Occasion::WouldMiss, Occasion::Hit]))
            || it.heard.contains(Occasion::Attacked)
        {
            let main_type = attack.damage.first().and_then(|harm| harm.kind).unwrap_or(DamageType::Force);
            let moment = |changes: Changes| Moment {
                advantage: edges.advantage() || changes.advantage >= OFTEN,
                disadvantage: edges.disadvantage() || changes.disadvantage >= OFTEN,
                main_type,
                ..self.moment(usage)
            };
            for (occasion, subject) in [
                (Occasion::Attack, user),
                (Occasion::Attacked, target),
                (Occasion::WouldMiss, user),
                (Occasion::Hit, user),
            ] {
                let so_far = changes;
                self.add_triggers(&mut changes, occasion, subject, usage, &|| moment(so_far));
            }
        }
        let critical_on = if what.tags.contains(Tag::Weapon) { me.standing.critical_on } else { 20 };
        let critical = f32::from(21 - critical_on) / 20.0;
        let single =
            d20::hit_chance(attack.bonus as f32 + changes.shift, view.armor_class(user, target, what)).max(critical);
        let is_helpless = conditions::is_defenceless(it.standing.conditions) && view.is_close(user, target, what);
        let critical_share = if is_helpless { 1.0 } else { (critical / single).max(changes.critical) };
        let mean = changes.damage(self.mean_damage(&attack.damage, usage, critical_share) + changes.added);
        let kinds = Self::kinds(&attack.damage) | changes.kinds;
        let mut landed = self.harm(mean, kinds, usage);
        if changes.added_once > 0.0 {
            landed.once = self.harm(mean + changes.added_once, kinds, usage).total() - landed.each;
        }
        if it.standing.hears.intersects(Set::of(ON_BEING_HURT)) && !self.is_typical {
            landed = landed + self.of_being_hurt_back(usage);
        }
        if !attack.riders.is_empty() {
            landed = landed + self.of_effects(&attack.riders, usage);
        }
        let chance = changes.chance(single, edges.advantage() && !view.is_elusive(target), edges.disadvantage());
        RollWorth { chance, landed, otherwise: self.of_effects(&attack.on_a_miss, usage) }
    }

    /// What a hit costs its maker, where the target burns or bristles whether it likes or not.
    fn of_being_hurt_back(&self, usage @ MoveUse { user, target, .. }: MoveUse) -> Worth {
        let answers = ON_BEING_HURT.into_iter().flat_map(|on| self.view.profile(target).moveset.answering(on));
        let answers = answers.map(|trigger| &self.view.plan[trigger.castings[0]]);
        let hurts_back =
            |what: &&Move| !what.optional && what.aim.who == Who::Other && what.tags.contains(Tag::Damaging);
        let cost = |what: &Move| {
            let chance = self.chance_of_all(&what.requires, &self.moment(usage), target, Some(user));
            // Only plain damage is counted, since an attack in return could be answered in turn.
            let harms = what.ops.iter().filter(|op| matches!(op, Op::Damage(_)));
            harms.map(|op| self.of_effect(op, MoveUse { what, user: target, target: user })).sum::<Worth>() * chance
        };
        answers.filter(hurts_back).map(cost).sum()
    }

    pub fn save(&self, save: &SaveOp, usage: MoveUse) -> RollWorth {
        let (view, target) = (self.view, usage.target);
        let score = view.score_for(target, save);
        let bonus = view.save_bonus(target, score) + view.cover_for_save(target, score, usage.user, usage.what.tags);
        let (mut changes, moment) = (Changes::default(), || Moment { score: Some(score), ..self.moment(usage) });
        self.add_triggers(&mut changes, Occasion::Save, target, usage, &moment);
        self.add_triggers(&mut changes, Occasion::WouldFail, target, usage, &moment);
        let edges = view.save_edges(target, score, save.against, usage.what.tags);
        let single = d20::success_chance(bonus + changes.shift.round() as i32, save.dc);
        let can_save = !conditions::fails_save(view.state[target].standing.conditions, score);
        let chance = 1.0 - if can_save { changes.chance(single, edges.advantage(), edges.disadvantage()) } else { 0.0 };
        let kinds = Self::kinds(&save.damage);
        let mean = self.mean_damage(&save.damage, usage, 0.0) + self.boost(kinds, usage);
        let outcome = |saved: bool, ops: &[Op]| {
            self.harm(mean * view.share_after_save(target, score, saved, save.half), kinds, usage)
                + self.of_effects(ops, usage)
        };
        let botched = self.of_effects(&save.botch, usage) * ((chance - NEAR_MISSES).max(0.0) / chance.max(NEAR_MISSES));
        let roll =
            RollWorth { chance, landed: outcome(false, &save.fail) + botched, otherwise: outcome(true, &save.success) };
        if self.is_friend(target) || !self.minds_sure_successes {
            roll
        } else {
            self.despite_sure_successes(roll, target)
        }
    }

    /// What the caster's features add to a spell's damage roll, past the target's defences.
    fn boost(&self, kinds: Set<DamageType>, usage: MoveUse) -> f32 {
        let Some(kind) = kinds.iter().next().filter(|_| usage.what.spell_level.is_some()) else { return 0.0 };
        let mut changes = Changes::default();
        self.add_triggers(&mut changes, Occasion::Cast, usage.user, usage, &|| self.moment(usage));
        self.past_defences(changes.added, kind, usage)
    }

    /// A foe that can turn a failure into a success will, if enough is at stake. All that is won is one of its uses.
    fn despite_sure_successes(&self, roll: RollWorth, foe: Seat) -> RollWorth {
        let Some((what, left)) = self.sure_successes(foe) else { return roll };
        let is_worth_resisting = roll.at_stake() > self.weights.sure_success * self.view.state[foe].max_hp;
        if what.rule.is_none() && !is_worth_resisting {
            return roll;
        }
        let has_time = (self.outlook.rounds_left / left).min(1.0);
        let share = (self.weights.draining * self.policy.draining(self.side) * has_time / left).min(1.0);
        RollWorth { landed: roll.otherwise + Worth::once(share * roll.at_stake()), ..roll }
    }

    /// A creature's way to turn a failed save into a success, and how often it still can.
    fn sure_successes(&self, seat: Seat) -> Option<(&'a Move, f32)> {
        let answers = self.view.profile(seat).moveset.answering(Occasion::WouldFail).iter();
        answers.map(|trigger| &self.view.plan[trigger.castings[0]]).find_map(|what| {
            let succeeds =
                what.ops.iter().any(|op| matches!(op, Op::Tweak(Tweak::Succeed))) && what.requires.is_empty();
            let (pool, each) = what.spends.iter().find_map(Spend::points).filter(|_| succeeds)?;
            Some((what, f32::from(self.view.state.pool(seat, pool) / each.max(1)))).filter(|&(_, left)| left > 0.0)
        })
    }

    /// Damage that is past the target's defences, but not yet past its triggers.
    fn harm(&self, mean: f32, kinds: Set<DamageType>, usage: MoveUse) -> Worth {
        let mut changes = Changes::default();
        self.add_triggers(&mut changes, Occasion::Incoming, usage.target, usage, &|| self.moment(usage));
        self.of_damage(usage.target, changes.damage(mean), kinds)
    }

    pub fn kinds(harms: &[DamagePart]) -> Set<DamageType> {
        harms.iter().filter_map(|harm| harm.kind).collect()
    }

    fn mean_damage(&self, harms: &[DamagePart], usage: MoveUse, critical_share: f32) -> f32 {
        let part = |harm: &DamagePart| {
            let applies = if harm.only_if.is_empty() {
                1.0
            } else {
                self.chance_of_all(&harm.only_if, &self.moment(usage), usage.user, Some(usage.target))
            };
            applies
                * self.past_defences(
                    harm.mean + critical_share * harm.critical_extra,
                    harm.kind.unwrap_or(DamageType::Force),
                    usage,
                )
        };
        harms.iter().map(part).sum()
    }

    pub fn past_defences(&self, mean: f32, kind: DamageType, MoveUse { what, user, target }: MoveUse) -> f32 {
        if !self.view.is_guarded(target, Set::of([kind])) {
            return mean.max(0.0);
        }
        self.view
            .response(Some(user), target, kind, self.view.tags_of(user, what))
            .apply(mean.max(0.0), DamageMode::Average)
    }

    pub fn moment(&self, usage: MoveUse) -> Moment {
        Moment { cause: Some(usage.what.id), tags: self.view.tags_of(usage.user, usage.what), ..Moment::NONE }
    }

    /// Whether a creature is kept from attacking at all, or from making more than one attack.
    pub fn most_strikes(&self, seat: Seat) -> f32 {
        if self.view.state[seat].is(Quality::Slowed) { 1.0 } else { f32::INFINITY }
    }
}
