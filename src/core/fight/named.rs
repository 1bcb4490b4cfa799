//! Moves whose targets the game master names. They reach whomever they are said to, as the real map is on the table.

use super::command::{Extent, Usage};
use super::moment::Act;
use super::{Choice, Dice, Economy, Event, Fight, Id, Moment, Move, MoveId, Observer, Op, Scene, Seat, Seats, Tactics};
use crate::core::model::Who;

/// The targets of the command under way.
pub(super) struct Named {
    actor: Seat,
    what: MoveId,
    seats: Vec<Seat>,
    /// How many of them have had their strike.
    struck: usize,
    pub points: Option<u16>,
}

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
    pub(super) fn use_as_told(&mut self, actor: Seat, usage: &Usage) {
        let plan = self.plan;
        let Some(what) = self.view().move_named(actor, &usage.what).map(|what| &plan[what.id]) else { return };
        let act = self.granted_act(actor, what, &usage.what);
        let play = |fight: &mut Self| {
            let targets = fight.affected(actor, what, &usage.on, usage.is_forced);
            fight.named = Some(Named { actor, what: what.id, seats: targets.clone(), struck: 0, points: usage.points });
            match usage.extent {
                Extent::Lasting => fight.start_what_lasts(&act, &targets, usage.on.is_empty()),
                Extent::Whole if usage.on.is_empty() => fight.use_unaimed(&act),
                Extent::Whole => fight.use_on(&act, targets.first().copied()),
            }
            fight.named = None;
        };
        match what.economy {
            Economy::Action | Economy::Bonus | Economy::Free => self.in_turn_of(actor, |fight| {
                fight.rise(actor);
                play(fight);
            }),
            Economy::Legendary => self.before_its_turn(actor, play),
            Economy::Reaction | Economy::Lair => play(self),
        }
    }

    /// Those of the named creatures on whom the move works at all.
    fn affected(&mut self, actor: Seat, what: &Move, named: &[Id], is_forced: bool) -> Vec<Seat> {
        let mut targets = Vec::from_iter(named.iter().filter_map(|&id| self.plan.seat_of(id)));
        targets.retain(|&target| {
            if self.state.field.waiting.contains(target) {
                self.arrive(target);
            }
            let is_affected = is_forced || self.view().can_affect(actor, what, target);
            if !is_affected {
                self.see(Event::Unaffected { seat: target, what: what.name });
            }
            is_affected
        });
        targets
    }

    fn use_unaimed(&mut self, act: &Act) {
        let is_aimed = matches!(act.what.aim.who, Who::Enemy | Who::Ally | Who::OtherAlly | Who::DeadAlly);
        self.named = self.named.take().filter(|_| act.what.steps().next().is_some());
        let aimed = if is_aimed { self.aim(act.actor, &[act.what.id], Seats::ALL) } else { None };
        self.use_on(act, if is_aimed { aimed.map(|choice| choice.target) } else { Some(act.actor) });
    }

    /// Without a target, the move is wasted.
    fn use_on(&mut self, act: &Act, target: Option<Seat>) {
        self.begin_action(act.actor, act.what);
        match target {
            None => {
                self.declare(act, act.actor);
                if act.what.needs_concentration {
                    self.end_concentration(act.actor);
                }
            }
            Some(target) if act.what.on.is_none() => self.use_move(act, target),
            // A trigger without its event has no hit to add damage to, so it deals that damage itself.
            Some(target) => {
                let (target, mut moment) =
                    (if act.what.aim.who == Who::Me { act.actor } else { target }, Moment::caused_by(act));
                self.declare(act, target);
                self.resolve(act, target, &mut moment);
                if target != act.actor {
                    self.deal(act, target, &mut moment);
                }
            }
        }
    }

    fn start_what_lasts(&mut self, act: &Act, targets: &[Seat], is_unaimed: bool) {
        let (actor, what) = (act.actor, act.what);
        let is_for_itself = what.aim.who == Who::Me || what.aim.who == Who::Other && (is_unaimed || what.on.is_none());
        let targets = if is_for_itself { &[actor] } else { targets };
        self.begin_action(actor, what);
        self.declare(act, if let &[only] = targets { only } else { actor });
        if what.spell_level.is_some() {
            self.note_casting(actor, what);
        }
        if what.needs_concentration {
            self.end_concentration(actor);
        }
        self.run_without_dice(&what.ops, act, targets);
        if what.needs_concentration {
            if self.state[actor].sustained == 0 {
                self.apply_status(self.plan.concentrating, actor, actor);
            }
            self.note_concentration(actor, what);
        }
    }

    /// Attacks are taken to hit and saves to fail.
    fn run_without_dice(&mut self, ops: &[Op], act: &Act, targets: &[Seat]) {
        for op in ops {
            match op {
                Op::Attack(attack) => self.run_without_dice(&attack.riders, act, targets),
                Op::Save(save) => self.run_without_dice(&save.fail, act, targets),
                Op::Myself(ops) => self.run_without_dice(ops, act, &[act.actor]),
                Op::Source(ops) => self.run_without_dice(ops, act, &[act.source]),
                Op::If { tests, then, otherwise } => {
                    for &target in targets {
                        let holds = self.view().all_hold(tests, &Scene::of(act.actor, Some(target)));
                        self.run_without_dice(if holds { then } else { otherwise }, act, &[target]);
                    }
                }
                Op::TempHp(_) | Op::HealFrom(_) | Op::Summon { .. } if targets.is_empty() => {
                    self.run_on_its_own(op, act);
                }
                Op::Check(_)
                | Op::Roll { .. }
                | Op::Damage(_)
                | Op::Drain { .. }
                | Op::Leech { .. }
                | Op::Heal(_)
                | Op::Kill
                | Op::Drop
                | Op::Use(_)
                | Op::Tweak(_) => {}
                _ => targets.iter().for_each(|&target| self.run_op(op, act, target, &mut Moment::default())),
            }
        }
    }

    /// With nobody named, points of healing are only spent, and anything else is for the user.
    fn run_on_its_own(&mut self, op: &Op, act: &Act) {
        match (op, self.named.as_ref().and_then(|named| named.points)) {
            (Op::HealFrom(pool), Some(points)) => {
                let left = self.state.pool_mut(act.actor, *pool);
                *left = left.saturating_sub(points);
            }
            _ => self.run_op(op, act, act.actor, &mut Moment::default()),
        }
    }

    /// Plays a trigger that was postponed on these creatures.
    pub(super) fn with_named(&mut self, act: &Act, on: &[Id], play: impl FnOnce(&mut Self, Option<Seat>)) {
        let seats = self.affected(act.actor, act.what, on, false);
        let first = seats.first().copied();
        self.named = first.map(|_| Named { actor: act.actor, what: act.what.id, seats, struck: 0, points: None });
        if first.is_some() || on.is_empty() {
            play(self, first);
        }
        self.named = None;
    }

    pub(super) fn is_told(&self, actor: Seat) -> bool {
        self.named.as_ref().is_some_and(|named| named.actor == actor)
    }

    /// Everyone who was named for this very move.
    pub(super) fn named_for(&self, act: &Act) -> Option<Seats> {
        let named = self.named.as_ref().filter(|named| (named.actor, named.what) == (act.actor, act.what.id))?;
        Some(named.seats.iter().copied().collect())
    }

    /// The shots and targets that follow the first.
    pub(super) fn run_on_the_rest_named(&mut self, act: &Act, moment: &mut Moment) {
        let Some(named) = &mut self.named else { return };
        named.struck = 1;
        let more = if act.what.aim.shots > 1 { usize::from(act.what.aim.shots) } else { named.seats.len() } - 1;
        for _ in 0..more {
            let Some(target) = self.next_named(&[act.what.id]) else { return };
            self.run_on(act, target, moment);
        }
    }

    /// The named creatures take a strike each, and the last takes the rest. If it drops, the tactics aim afresh.
    fn next_named(&mut self, options: &[MoveId]) -> Option<Seat> {
        let named = self.named.as_ref()?;
        let last = named.seats.last().filter(|&&last| self.state[last].is_up);
        let (actor, next) = (named.actor, named.seats.get(named.struck).or(last).copied());
        let target = next.or_else(|| self.aim(actor, options, Seats::ALL).map(|choice| choice.target))?;
        let named = self.named.as_mut()?;
        if named.struck == named.seats.len() {
            named.seats.push(target);
        }
        named.struck += 1;
        Some(target)
    }

    /// The next strike of a Multiattack or the like. The tactics pick the weapon, if one reaches.
    pub(super) fn next_named_strike(&mut self, actor: Seat, options: &[MoveId]) -> Option<Choice> {
        let target = self.next_named(options)?;
        let walks_up = self.view().walks_up_when_told(actor, target);
        let melee = Vec::from_iter(options.iter().copied().filter(|&id| walks_up && self.plan[id].aim.is_melee()));
        let options = if melee.is_empty() { options } else { &melee };
        let chosen = self.next_ready_choice(actor, options, Seats::only(target)).filter(|it| it.target == target);
        let view = self.view();
        let is_possible = |&&id: &&MoveId| {
            view.is_ready(actor, &view.plan[id])
                && !view.filtered(actor, &view.plan[id], Seats::only(target)).is_empty()
        };
        chosen.or_else(|| options.iter().find(is_possible).map(|&what| Choice::new(what, target)))
    }
}
