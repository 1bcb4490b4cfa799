//! A read-only look at a fight, which answers what is legal.

use super::{Economy, Move, NameId, Plan, Profile, Scene, Seat, Seats, Spend, State};
use crate::core::model::{Condition, Line, Quality, Set, Side, Tag, Who, Word};
use crate::core::rules::conditions;
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::core::rules::lines::{self, Route};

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
    #[inline]
    pub fn enemies(self, seat: Seat) -> Seats {
        let (fighter, field) = (&self.state[seat], &self.state.field);
        let within = if fighter.is(Quality::Enclosed) { self.captors(seat) } else { Seats::ALL };
        field.sides[fighter.side.opposite().index()] & field.exposed & within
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
        let field = &self.state.field;
        ((field.up & field.sides[side.index()] | field.waiting) & field.members[side.index()]).is_empty()
    }

    pub fn sees(self, watcher: Seat, watched: Seat) -> bool {
        conditions::sees(self.state[watcher].standing.conditions, self.as_seen_by(watcher, watched))
    }

    /// A creature's conditions, less an invisibility that the watcher sees through.
    fn as_seen_by(self, watcher: Seat, watched: Seat) -> Set<Condition> {
        let conditions = self.state[watched].standing.conditions;
        if self.state[watcher].is(Quality::SeesUnseen) {
            conditions - Set::of([Condition::Invisible])
        } else {
            conditions
        }
    }

    pub fn is_over(self) -> bool {
        self.is_beaten(Side::Heroes) || self.is_beaten(Side::Monsters)
    }

    pub fn is_turn_of(self, seat: Seat) -> bool {
        self.state.field.turn.actor == Some(seat)
    }

    pub fn can_act(self, seat: Seat) -> bool {
        self.state.field.able.contains(seat) && !self.state[seat].is(Quality::Idle)
    }

    pub fn can_react(self, seat: Seat) -> bool {
        self.state[seat].reaction && self.can_act(seat) && !self.state[seat].is(Quality::CannotReact)
    }

    pub fn holds(self, seat: Seat, name: NameId) -> bool {
        self.state.held_by(seat).iter().any(|held| self.plan[held.status].name == name)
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
    #[inline]
    pub fn can_afford(self, seat: Seat, what: &Move) -> bool {
        let in_stock = |spend: &Spend| match *spend {
            Spend::Points(pool, amount) => self.state.pool(seat, pool) >= amount,
            Spend::OncePerTurn(pool) => self.state.pool(seat, pool) != self.state.field.turn.number,
        };
        what.spends.iter().all(in_stock)
            && what.spell_level.is_none_or(|level| self.may_cast(seat, what.economy, level))
    }

    /// SRD 5.1, Casting Time: beside a bonus-action spell, only a cantrip that takes an action.
    fn may_cast(self, seat: Seat, economy: Economy, level: u8) -> bool {
        let turn = &self.state.field.turn;
        let limited = match economy {
            Economy::Bonus => turn.cast_big_spell,
            Economy::Action => turn.cast_as_bonus && level > 0,
            _ => turn.cast_as_bonus && self.is_turn_of(seat),
        };
        !limited && !self.state[seat].is(Quality::CannotCast)
    }

    /// Whether an action is affordable and its requirements are met.
    pub fn is_ready(self, seat: Seat, what: &Move) -> bool {
        self.can_afford(seat, what) && self.all_hold(&what.requires, &Scene::of(seat, None))
    }

    /// Whom an action may be aimed at.
    pub fn targets(self, actor: Seat, what: &Move) -> Seats {
        let candidates = match what.aim.who {
            Who::Other | Who::Me => Seats::only(actor),
            Who::Ally => self.allies(actor),
            Who::OtherAlly => self.allies(actor).without(actor),
            Who::DeadAlly => self.dead_allies(actor),
            Who::Engaged => self.state[actor].engaged,
            Who::Summons => self.plan[actor].followers & self.state.field.up,
            Who::Enemy => match what.aim.range {
                _ if self.state[actor].is(Quality::Enclosed) => self.enemies(actor),
                None if self.is_one_melee(actor) => self.enemies(actor),
                None => self.melee_reach(actor, self.stride(actor, what.economy)),
                Some(range) => self.ranged_reach(actor, range),
            },
        };
        self.filtered(actor, what, candidates)
    }

    fn dead_allies(self, seat: Seat) -> Seats {
        let field = &self.state.field;
        let absent = field.sides[self.state[seat].side.index()] - field.present - field.waiting - field.gone;
        (absent & self.plan.principals)
            .filter(|ally| self.state[ally].life == Life::Dead && self.state[ally].max_hp > 0.0)
    }

    /// Whether a creature and all its enemies stand in front, where there is no distance to work out.
    fn is_one_melee(self, actor: Seat) -> bool {
        let fighter = &self.state[actor];
        fighter.line == Line::Front
            && fighter.standing.conditions.is_empty()
            && self.plan.distance == 0.0
            && (self.enemies(actor) - self.line(Line::Front)).is_empty()
    }

    #[inline]
    pub fn filtered(self, actor: Seat, what: &Move, candidates: Seats) -> Seats {
        if what.aim.filter.is_empty() {
            return candidates;
        }
        candidates.filter(|target| self.all_hold(&what.aim.filter, &Scene::of(actor, Some(target))))
    }

    /// How far a creature can move now.
    pub fn speed(self, seat: Seat) -> f32 {
        let (fighter, turn) = (&self.state[seat], &self.state.field.turn);
        if !self.is_turn_of(seat) || fighter.is_pinned() {
            return 0.0;
        }
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        let speed = self.profile(seat).speed
            * factor(fighter.is(Quality::DoubleSpeed), 2.0)
            * factor(fighter.is(Quality::HalfSpeed), 0.5);
        speed * (factor(turn.dashed, 2.0) - if turn.stood_up { 0.5 } else { 0.0 })
    }

    /// How far it can move and still take an action of this kind.
    pub fn stride(self, seat: Seat, economy: Economy) -> f32 {
        let dashes = self.state[seat].is(Quality::DashesAsBonus)
            && economy != Economy::Bonus
            && self.has_time_for(seat, Economy::Bonus);
        self.speed(seat) * if dashes { 2.0 } else { 1.0 }
    }

    pub fn line(self, line: Line) -> Seats {
        self.state.field.lines[line.index()]
    }

    /// How many of these creatures' lines, from the front, have nobody standing.
    pub fn open_lines(self, side: Seats) -> u8 {
        let is_empty = |line| (side & self.state.field.up & self.line(line)).is_empty();
        if !is_empty(Line::Front) { 0 } else { 1 + u8::from(is_empty(Line::Middle)) }
    }

    pub fn route(self, actor: Seat, to: Line, open: u8) -> Route {
        let fighter = &self.state[actor];
        let route = if fighter.at == Some(to) || fighter.line == Line::Air {
            Route { feet: 0.0, barred: false, passes_guards: false }
        } else {
            lines::route(fighter.line, to, open, self.plan.density)
        };
        Route { feet: route.feet + self.gap(actor), ..route }
    }

    /// What is left of the starting distance, between a creature and its nearest enemy.
    pub fn gap(self, actor: Seat) -> f32 {
        let fighter = &self.state[actor];
        let covered =
            f32::from(fighter.advanced) + f32::from(self.state.field.advanced[fighter.side.opposite().index()]);
        (self.plan.distance - covered).max(0.0)
    }

    pub fn melee_reach(self, actor: Seat, feet: f32) -> Seats {
        let (enemies, open) = (self.enemies(actor), self.open_lines(self.enemies(actor)));
        let mut reach = Seats::NONE;
        for &line in Line::ALL {
            let standing = enemies & self.line(line);
            if !standing.is_empty() {
                let route = self.route(actor, line, open);
                if !route.barred && route.feet <= feet {
                    reach |= standing;
                }
            }
        }
        if self.state[actor].line != Line::Air {
            reach = reach - ((self.line(Line::Air) & self.state.field.able) - self.state.field.swooping);
        }
        ((reach - self.sources_of(actor, Condition::Frightened)) | self.state[actor].engaged)
            - self.sources_of(actor, Condition::Charmed)
    }

    fn ranged_reach(self, actor: Seat, range: f32) -> Seats {
        let mut reach = self.enemies(actor);
        if range < self.plan.widest_gap {
            let (feet, open) = (range + self.speed(actor), self.open_lines(reach));
            for &line in Line::ALL {
                if self.route(actor, line, open).feet > feet {
                    reach = reach - self.line(line);
                }
            }
            reach |= self.state[actor].engaged;
        }
        reach - self.sources_of(actor, Condition::Charmed)
    }

    /// The enemies that `actor` can strike without leaving those it is engaged with.
    /// Only the line that faces it stands shoulder to shoulder.
    pub fn at_hand(self, actor: Seat) -> Seats {
        let (fighter, enemies) = (&self.state[actor], self.enemies(actor));
        let open = self.open_lines(enemies);
        let facing = match open {
            0 => self.line(Line::Front),
            1 => self.line(Line::Front) | self.line(Line::Middle),
            _ => Seats::ALL,
        };
        let is_there = match fighter.at {
            Some(at) => lines::depth(at) <= open && (at == Line::Front || fighter.line == Line::Front),
            None => fighter.line == Line::Front && self.gap(actor) == 0.0,
        };
        if is_there { fighter.engaged | enemies & (facing | self.line(Line::Air)) } else { fighter.engaged }
    }

    #[inline]
    fn sources_of(self, seat: Seat, condition: Condition) -> Seats {
        if self.state[seat].has(condition) { self.find_sources(seat, condition) } else { Seats::NONE }
    }

    #[cold]
    fn find_sources(self, seat: Seat, condition: Condition) -> Seats {
        let held = self.state.held_by(seat).iter();
        held.filter(|held| held.source != seat && self.plan[held.status].standing.conditions.contains(condition))
            .map(|held| held.source)
            .collect()
    }

    /// Whether an attack has advantage and disadvantage, before any trigger.
    #[inline]
    pub fn attack_edges(self, attacker: Seat, target: Seat, what: &Move) -> (bool, bool) {
        use Quality::*;
        let (me, it) = (&self.state[attacker], &self.state[target]);
        let is_ordinary = (me.standing.conditions | it.standing.conditions).is_empty()
            && !me.standing.qualities.intersects(Set::of([AttacksWithAdvantage, AttacksWithDisadvantage]))
            && !it.standing.qualities.intersects(Set::of([AttackedWithAdvantage, AttackedWithDisadvantage, Dodging]))
            && (me.engaged.is_empty() || !what.tags.contains(Tag::Ranged));
        if is_ordinary { (false, false) } else { self.unusual_edges(attacker, target, what) }
    }

    fn unusual_edges(self, attacker: Seat, target: Seat, what: &Move) -> (bool, bool) {
        let (me, it) = (&self.state[attacker], &self.state[target]);
        let watches = |foe: Seat| self.sees(foe, attacker);
        let crowded = what.tags.contains(Tag::Ranged)
            && !me.is(Quality::ShootsInMelee)
            && (me.engaged & self.state.field.able).into_iter().any(watches);
        let (mine, its) = (self.as_seen_by(target, attacker), self.as_seen_by(attacker, target));
        let (advantage, disadvantage) = conditions::attack_edges(mine, its, self.is_close(attacker, target, what));
        (
            advantage || me.is(Quality::AttacksWithAdvantage) || it.is(Quality::AttackedWithAdvantage),
            disadvantage
                || crowded
                || me.is(Quality::AttacksWithDisadvantage)
                || it.is(Quality::AttackedWithDisadvantage)
                || self.is_dodging(target) && watches(target),
        )
    }

    /// Whether an attack is made from within 5 feet.
    pub fn is_close(self, attacker: Seat, target: Seat, what: &Move) -> bool {
        what.aim.range.is_none() || self.state[attacker].engaged.contains(target)
    }

    #[inline]
    pub fn attack_edge(self, attacker: Seat, target: Seat, what: &Move) -> Edge {
        let (advantage, disadvantage) = self.attack_edges(attacker, target, what);
        Edge::new(advantage && !self.is_elusive(target), disadvantage)
    }

    pub fn is_elusive(self, seat: Seat) -> bool {
        self.state[seat].is(Quality::Elusive) && self.state.field.able.contains(seat)
    }

    pub fn is_dodging(self, seat: Seat) -> bool {
        let fighter = &self.state[seat];
        fighter.is(Quality::Dodging) && self.state.field.able.contains(seat) && !fighter.is_pinned()
    }
}
