//! Getting to an enemy, and what it provokes.

use super::lines::{self, Route};
use crate::core::fight::command::Deed;
use crate::core::fight::moment::Act;
use crate::core::fight::{Dice, Economy, Event, Fight, Manoeuvre, Observer, Seat, Seats, Tactics, View};
use crate::core::model::{HazardTiming, Line, Occasion, Quality, Tag, Word};
use crate::core::rules::conditions;

/// The run-up that a charge needs.
const CHARGE_FEET: f32 = 20.0;

enum Journey {
    /// The target is at hand.
    None,
    Made {
        feet: f32,
    },
    Halted,
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Brings `mover` next to a target in its reach. Returns whether it can still act there.
    #[inline]
    pub fn approach(&mut self, mover: Seat, target: Seat) -> bool {
        self.state[mover].engaged.contains(target)
            || self.state[mover].is(Quality::Enclosed)
            || self.walk_up(mover, target)
    }

    #[inline(never)]
    fn walk_up(&mut self, mover: Seat, target: Seat) -> bool {
        self.come_out_of_hiding(mover);
        if self.view().is_behind_its_front(mover) {
            // It strikes from the second rank, with reach.
            return true;
        }
        let (me, line) = (&self.state[mover], self.state[target].line);
        let is_first_contact = me.at.is_none() & (me.crowd == 0);
        let is_in_front = (me.line == Line::Front) & me.at.is_none_or(|at| at == Line::Front);
        let is_beside = is_in_front & (line == Line::Front) && self.plan.space.distance == 0.0;
        let feet = match if is_beside { Journey::None } else { self.travel(mover, target) } {
            Journey::Halted => return false,
            Journey::None => None,
            Journey::Made { feet } => Some(feet),
        };
        if is_first_contact && !self.view().is_airborne(mover) {
            self.meet_hazards(mover, HazardTiming::Entered);
        }
        if !self.state[mover].can_act {
            return false;
        }
        self.come_out_of_hiding(target);
        self.state[mover].at = Some(line);
        if self.state[mover].line == Line::Air {
            self.state.field.swooping.insert(mover);
        }
        if self.state[target].is_up {
            self.state.engage(mover, target);
        }
        if is_first_contact || feet.is_some() {
            self.state.field.turn.charged = (is_first_contact || feet >= Some(CHARGE_FEET)).then_some(target);
            self.announce(Occasion::Approached, target, Some(mover));
        }
        self.state[mover].can_act
    }

    #[inline(never)]
    fn travel(&mut self, mover: Seat, target: Seat) -> Journey {
        let view = self.view();
        let Some(route) = view.route_to(mover, target) else { return Journey::None };
        let (stance, gap) = (view.stance(mover), view.gap(mover, target));
        let (feet, was_free) = (route.feet + gap, !self.state[mover].is_pinned());
        let can_dash = self.state[mover].is(Quality::DashesAsBonus) && view.has_time_for(mover, Economy::Bonus);
        if feet > view.speed(mover) && can_dash {
            self.spend_time(mover, Economy::Bonus);
            self.state.field.turn.dashed = true;
            self.see(Event::Manoeuvre { seat: mover, what: Manoeuvre::Dash { to: target, as_bonus: true } });
        }
        if route.passes_guards || self.state[mover].crowd > 0 {
            self.leave(mover, route.passes_guards.then_some(if stance.open == 0 { Line::Front } else { Line::Middle }));
        }
        if !self.state[mover].can_act || was_free && self.state[mover].is_pinned() {
            return Journey::Halted;
        }
        if gap > 0.0 {
            self.move_towards(mover, target, gap);
        }
        Journey::Made { feet }
    }

    /// Leaves everyone it is engaged with, passing one guard of the given line on the way.
    #[inline(never)]
    fn leave(&mut self, mover: Seat, past: Option<Line>) {
        let mut threats = self.state[mover].engaged;
        if let Some(line) = past {
            let guards = self.view().enemies(mover) & self.view().line(line) & self.state.field.able;
            threats |= guards.pick(self.dice.luck(mover)).map_or(Seats::NONE, Seats::only);
        }
        threats = self.view().threats_to(mover, threats);
        if !threats.is_empty() && !self.state[mover].is(Quality::NeverProvokes) {
            let disengages = self.disengages(mover);
            for guard in threats.filter(|guard| !disengages || self.state[guard].is(Quality::IgnoresDisengage)) {
                if !self.is_postponed(guard, |view| Deed::OpportunityAttack { mover: view.plan[mover].id }) {
                    self.make_opportunity_attack(guard, mover);
                }
            }
        }
        self.state.disengage(mover);
    }

    fn disengages(&mut self, seat: Seat) -> bool {
        let fighter = &self.state[seat];
        if self.state.field.turn.disengaged {
            return true;
        }
        let disengages = fighter.is(Quality::DisengagesAsBonus) && self.view().has_time_for(seat, Economy::Bonus);
        if disengages {
            self.spend_time(seat, Economy::Bonus);
            self.state.field.turn.disengaged = true;
            self.see(Event::Manoeuvre { seat, what: Manoeuvre::Disengage });
        }
        disengages
    }

    #[inline(never)]
    fn make_opportunity_attack(&mut self, guard: Seat, mover: Seat) {
        if !self.state.field.up.contains(mover) || !self.view().can_react(guard) {
            return;
        }
        self.state.engage(guard, mover);
        if let Some(choice) = self.next_ready_choice(guard, &self.profile(guard).melee_weapons, Seats::only(mover)) {
            self.spend_time(guard, Economy::Reaction);
            self.see(Event::Manoeuvre { seat: mover, what: Manoeuvre::Provoke { from: guard } });
            let mut act = Act::new(guard, &self.plan[choice.what]);
            act.tags.insert(Tag::Opportunity);
            self.use_move(&act, mover);
        }
    }

    /// The mover has gone on since, so the two do not stay together.
    pub fn make_late_opportunity_attack(&mut self, guard: Seat, mover: Seat) {
        let were_together = self.state[guard].engaged.contains(mover);
        self.make_opportunity_attack(guard, mover);
        if !were_together {
            self.state.part(guard, mover);
        }
    }

    /// A flyer that has swooped is out of reach again once it begins to act.
    pub fn rise(&mut self, seat: Seat) {
        let turn = &self.state.field.turn;
        if self.state[seat].line == Line::Air && turn.bonus && !turn.used_action && self.view().speed(seat) > 0.0 {
            self.state.field.swooping.remove(seat);
            self.state.leave_melee(seat);
        }
    }

    pub fn take_off(&mut self, seat: Seat) {
        self.change_line(seat, Line::Air);
    }

    pub fn step_back(&mut self, seat: Seat) {
        self.see(Event::Manoeuvre { seat, what: Manoeuvre::StepBack });
        self.leave(seat, None);
    }

    /// A flyer that cannot fly comes down. One that magic holds up does not.
    pub fn land_if_it_must(&mut self, seat: Seat) {
        let it = &self.state[seat];
        if it.line == Line::Air
            && it.is_up
            && !it.is(Quality::Flying)
            && conditions::grounds_a_flyer(it.standing.conditions)
        {
            self.state.field.swooping.remove(seat);
            self.state.stand_in(seat, self.state.details[seat].lands_in);
            self.see(Event::Manoeuvre { seat, what: Manoeuvre::Fall });
        }
    }

    pub fn change_line(&mut self, seat: Seat, line: Line) {
        if self.state[seat].line != line {
            self.leave(seat, None);
            self.state[seat].at = None;
            self.state.stand_in(seat, line);
        }
        self.see(Event::Manoeuvre { seat, what: Manoeuvre::MoveTo(line) });
    }

    /// Spends the action to dash to the nearest enemies, or to move up a line if they are too far.
    #[inline(never)]
    pub fn close_in(&mut self, seat: Seat) {
        self.spend_time(seat, Economy::Action);
        self.state.field.turn.dashed = true;
        let view = self.view();
        let reach = view.reach(seat).on_foot(view, view.speed(seat)) & self.state.field.up;
        let nearest = lines::spreading_from(Line::Front)
            .map(|line| reach & view.line(line))
            .into_iter()
            .find(|line| !line.is_empty());
        let distant_foe = view.distant_foe(seat);
        if let Some(target) = nearest.and_then(|line| line.pick(self.dice.luck(seat))) {
            self.see(Event::Manoeuvre { seat, what: Manoeuvre::Dash { to: target, as_bonus: false } });
            self.state[seat].last_target = Some(target);
            self.approach(seat, target);
        } else if let Some(foe) = distant_foe {
            self.cover_ground(seat, foe);
        } else {
            let ahead = if self.state[seat].line == Line::Back { Line::Middle } else { Line::Front };
            self.state.stand_in(seat, ahead);
            self.see(Event::Manoeuvre { seat, what: Manoeuvre::MoveTo(ahead) });
        }
    }

    /// Whoever fights in front keeps walking while it shoots.
    #[inline(never)]
    pub fn press_forward(&mut self, seat: Seat) {
        let is_brawler = self.state[seat].line == Line::Front && !self.profile(seat).melee_weapons.is_empty();
        let view = self.view();
        if is_brawler
            && view.can_act(seat)
            && !view.state.field.turn.dashed
            && let Some(foe) = view.distant_foe(seat)
        {
            self.cover_ground(seat, foe);
        }
    }

    fn cover_ground(&mut self, seat: Seat, foe: Seat) {
        self.move_towards(seat, foe, self.view().speed(seat));
        self.see(Event::Manoeuvre { seat, what: Manoeuvre::Close { feet_left: self.view().gap(seat, foe) as u16 } });
    }

    /// Puts a creature where the fighting is, however far apart the sides began.
    pub fn move_past_the_gap(&mut self, seat: Seat) {
        if let Some(foe) = self.view().distant_foe(seat) {
            self.move_towards(seat, foe, f32::INFINITY);
        }
    }

    pub(super) fn move_towards(&mut self, seat: Seat, other: Seat, feet: f32) {
        let way = self.view().position(other) - self.view().position(seat);
        self.state.details[seat].moved += way.clamp(-feet, feet);
    }
}

impl View<'_> {
    /// The way to a foe, unless it is at hand.
    pub fn route_to(self, mover: Seat, target: Seat) -> Option<Route> {
        let (me, line) = (&self.state[mover], self.state[target].line);
        let is_together = self.plan.space.distance == 0.0 || self.gap(mover, target) == 0.0;
        if is_together && [me.line, me.at.unwrap_or(Line::Front), line] == [Line::Front; 3] {
            return None;
        }
        let stance = self.stance(mover);
        (!is_together || !stance.is_at_hand(line)).then(|| self.plan.space.routes[stance.index()][line.index()])
    }

    /// Those of some guards who could make an opportunity attack on a creature.
    pub fn threats_to(self, mover: Seat, guards: Seats) -> Seats {
        guards.filter(|seat| {
            self.can_react(seat) && self.sees(seat, mover) && !self.profile(seat).melee_weapons.is_empty()
        })
    }

    pub fn can_leave_safely(self, seat: Seat) -> bool {
        let it = &self.state[seat];
        it.is(Quality::NeverProvokes)
            || self.state.field.turn.disengaged
            || it.is(Quality::DisengagesAsBonus) && self.has_time_for(seat, Economy::Bonus)
    }

    /// Whether a creature gets to an enemy this turn only by dashing with its bonus action.
    pub fn needs_its_dash(self, seat: Seat) -> bool {
        let (reach, up) = (self.reach(seat), self.state.field.up);
        !reach.on_foot(self, self.speed(seat)).intersects(up)
            && reach.in_melee(self, Economy::Action, false).intersects(up)
    }

    /// Whether any enemy is where a creature could get at it in melee, given the time.
    pub fn could_walk_to_a_foe(self, seat: Seat) -> bool {
        self.reach(seat).on_foot(self, f32::INFINITY).intersects(self.state.field.up)
    }

    /// Whether spending the action on moving would bring the creature nearer to a fight.
    pub fn can_close_in(self, seat: Seat) -> bool {
        let speed = self.speed(seat);
        let can_advance =
            matches!(self.state[seat].line, Line::Middle | Line::Back) || self.distant_foe(seat).is_some();
        let has_foes = !(self.enemies(seat) & self.state.field.up).is_empty();
        speed > 0.0
            && has_foes
            && (can_advance || !(self.reach(seat).on_foot(self, 2.0 * speed) & self.state.field.up).is_empty())
    }
}
