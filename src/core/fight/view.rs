//! A read-only look at a fight, which answers what is legal.

use super::standing::dodges;
use super::{AttackEdges, Economy, Move, NameId, Plan, Profile, Scene, Seat, Seats, State};
use crate::core::model::{Condition, Quality, Set, Side, Tag, Word};
use crate::core::rules::conditions;
use crate::core::rules::d20::Edges;
use crate::core::rules::procedure::SpellLimit;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub plan: &'a Plan,
    pub state: &'a State,
}

impl<'a> View<'a> {
    #[inline]
    pub fn profile(self, seat: Seat) -> &'a Profile {
        &self.plan[self.state[seat].profile]
    }

    /// Itself and those of its side whom it can reach.
    pub fn allies(self, seat: Seat) -> Seats {
        let (fighter, field) = (&self.state[seat], &self.state.field);
        let others = if fighter.is(Quality::Enclosed) { Seats::NONE } else { field.exposed };
        field.sides[fighter.side.index()] & (others | field.present & Seats::only(seat))
    }

    /// Those of the other side whom it can reach.
    #[inline(always)]
    pub fn enemies(self, seat: Seat) -> Seats {
        let (fighter, field) = (&self.state[seat], &self.state.field);
        let all = field.sides[fighter.side.opposite().index()] & field.exposed;
        if fighter.is(Quality::Enclosed) { all & self.captors(seat) } else { all }
    }

    #[cold]
    fn captors(self, seat: Seat) -> Seats {
        let held = self.state.held_by(seat).iter();
        let enclosing = held.filter(|held| self.plan[held.status].standing.qualities.contains(Quality::Enclosed));
        enclosing.map(|held| held.source).collect()
    }

    /// A creature that is out of reach has to do only with what put it there.
    #[inline]
    pub(super) fn are_in_touch(self, one: Seat, other: Seat) -> bool {
        let has_from = |holder, source| self.state.held_by(holder).iter().any(|held| held.source == source);
        let is_away = |seat| self.state[seat].is(Quality::OutOfReach);
        !is_away(one) && !is_away(other) || has_from(one, other) || has_from(other, one)
    }

    pub fn is_beaten(self, side: Side) -> bool {
        self.state.field.is_beaten(side)
    }

    /// Whether a creature is down, dead, stone or gone. One that has yet to arrive is not.
    pub fn is_out(self, seat: Seat) -> bool {
        !(self.state.field.up | self.state.field.waiting).contains(seat)
    }

    pub fn is_over(self) -> bool {
        self.state.field.is_over
    }

    pub fn is_turn_of(self, seat: Seat) -> bool {
        self.state.field.turn.actor == Some(seat)
    }

    pub fn can_act(self, seat: Seat) -> bool {
        self.state[seat].can_act
    }

    pub fn can_react(self, seat: Seat) -> bool {
        self.state[seat].reaction & self.can_act(seat) & !self.state[seat].is(Quality::CannotReact)
    }

    #[inline(never)]
    pub fn holds(self, seat: Seat, name: NameId) -> bool {
        self.state.held_by(seat).iter().any(|held| held.name == name)
    }

    #[inline]
    pub fn has_time_for(self, seat: Seat, economy: Economy) -> bool {
        let turn = &self.state.field.turn;
        match economy {
            Economy::Action => turn.actions > 0 && self.is_turn_of(seat),
            Economy::Bonus => turn.bonus && self.is_turn_of(seat),
            Economy::Reaction => self.can_react(seat),
            Economy::Free | Economy::Legendary | Economy::Lair => true,
        }
    }

    /// Whether the resources are there and casting is allowed. It does not look at the action it takes.
    #[inline(always)]
    pub fn can_afford(self, seat: Seat, what: &Move) -> bool {
        what.is_free || self.can_pay(seat, what)
    }

    #[inline(never)]
    fn can_pay(self, seat: Seat, what: &Move) -> bool {
        self.can_pay_for(seat, what) && (what.spell_level.is_none() || self.may_cast(seat, what))
    }

    /// Whether the limit on spells in a turn allows one more.
    #[inline]
    pub fn may_cast(self, seat: Seat, spell: &Move) -> bool {
        let turn = &self.state.field.turn;
        let is_limited = match self.plan.procedure.spell_limit {
            SpellLimit::OneSlotATurn => turn.cast_with_a_slot && spell.takes_a_slot,
            SpellLimit::BonusActionSpell if spell.economy == Economy::Bonus => turn.cast_big_spell,
            SpellLimit::BonusActionSpell => turn.cast_as_bonus && spell.is_more_than_an_action_cantrip(),
        };
        !(is_limited && self.is_turn_of(seat) || self.state[seat].is(Quality::CannotCast))
    }

    /// Whether the limit on spells in a turn keeps a bonus action and an action from going together.
    pub fn rule_each_other_out(self, bonus: &Move, action: &Move) -> bool {
        match self.plan.procedure.spell_limit {
            SpellLimit::OneSlotATurn => bonus.takes_a_slot && action.takes_a_slot,
            SpellLimit::BonusActionSpell => bonus.spell_level.is_some() && action.is_more_than_an_action_cantrip(),
        }
    }

    /// Whether an action is affordable and its requirements are met.
    #[inline(always)]
    pub fn is_ready(self, seat: Seat, what: &Move) -> bool {
        what.is_free & what.requires.is_empty() || self.meets_all(seat, what)
    }

    #[inline(never)]
    fn meets_all(self, seat: Seat, what: &Move) -> bool {
        self.can_afford(seat, what) && self.all_hold(&what.requires, &Scene::of(seat, None))
    }

    /// How far a creature can move now.
    #[inline(always)]
    pub fn speed(self, seat: Seat) -> f32 {
        let (fighter, turn) = (&self.state[seat], &self.state.field.turn);
        let telling = Set::of([Quality::DoubleSpeed, Quality::HalfSpeed, Quality::NoSpeed]);
        let is_altered =
            fighter.standing.qualities.intersects(telling) | conditions::cannot_move(fighter.standing.conditions);
        if is_altered
            | (fighter.standing.speed != 0)
            | (turn.teleported > 0)
            | turn.dashed
            | turn.stood_up
            | !self.is_turn_of(seat)
        {
            self.altered_speed(seat)
        } else {
            self.profile(seat).speed
        }
    }

    #[inline(never)]
    fn altered_speed(self, seat: Seat) -> f32 {
        let (fighter, turn) = (&self.state[seat], &self.state.field.turn);
        if !self.is_turn_of(seat) || fighter.is_pinned() {
            return 0.0;
        }
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        let speed = (self.profile(seat).speed + f32::from(fighter.standing.speed)).max(0.0)
            * factor(fighter.is(Quality::DoubleSpeed), 2.0)
            * factor(fighter.is(Quality::HalfSpeed), 0.5);
        speed * (factor(turn.dashed, 2.0) - if turn.stood_up { 0.5 } else { 0.0 }) + f32::from(turn.teleported)
    }

    /// The edges of an attack, before any trigger.
    #[inline(always)]
    pub fn attack_edges(self, attacker: Seat, target: Seat, what: &Move) -> Edges {
        let (me, it) = (&self.state[attacker], &self.state[target]);
        let close = usize::from(self.is_close(attacker, target, what));
        let edges = if self.is_sight_in_doubt(attacker, target) {
            self.edges_with_one_unseen(attacker, target, close)
        } else {
            me.attack_edges.attacking | it.attack_edges.attacked[close]
        };
        edges | Edges::new(false, self.is_crowded(attacker, what)) | self.edges_of_the_place(attacker, target, what)
    }

    #[cold]
    fn edges_with_one_unseen(self, attacker: Seat, target: Seat, close: usize) -> Edges {
        let mut guards = self.state[target].standing.qualities;
        guards.set(Quality::Dodging, guards.contains(Quality::Dodging) && self.sees(target, attacker));
        AttackEdges::of(self.as_seen_by(target, attacker), self.state[attacker].standing.qualities).attacking
            | AttackEdges::of(self.as_seen_by(attacker, target), guards).attacked[close]
    }

    /// Whether an enemy at its elbow spoils a creature's shot.
    #[inline(always)]
    pub fn is_crowded(self, attacker: Seat, what: &Move) -> bool {
        what.tags.contains(Tag::Ranged) & self.state[attacker].is_engaged() && self.is_watched(attacker)
    }

    #[inline(never)]
    fn is_watched(self, shooter: Seat) -> bool {
        let me = &self.state[shooter];
        !me.is(Quality::ShootsInMelee)
            && (me.engaged & self.state.field.able).into_iter().any(|foe| self.sees(foe, shooter))
    }

    /// Whether an attack is made from within 5 feet.
    pub fn is_close(self, attacker: Seat, target: Seat, what: &Move) -> bool {
        what.aim.range.is_none() || self.state[attacker].engaged.contains(target)
    }

    /// Whether a creature is a prisoner.
    pub fn is_bound(self, seat: Seat) -> bool {
        self.state[seat].standing.qualities.includes(Set::of([Quality::Idle, Quality::AttackedWithAdvantage]))
    }

    pub fn is_elusive(self, seat: Seat) -> bool {
        self.state[seat].is(Quality::Elusive) && !self.state[seat].has(Condition::Incapacitated)
    }

    pub fn is_dodging(self, seat: Seat) -> bool {
        let standing = &self.state[seat].standing;
        dodges(standing.conditions, standing.qualities)
    }
}
