//! Values a move against single foes, and picks among them.

use super::note::Note;
use super::outlook::{HORIZON, Outlook, reach_of};
use super::survey::Survey;
use crate::core::fight::{Ending, Fighter, Move, MoveId, Seat, Seats};
use crate::core::model::{Line, Quality, Side, Tag, Word, limits};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::core::rules::lines;

/// By strategy level from 1: how far a lapse can inflate a target's appeal.
pub const NOISE: [f32; 10] = [0.0, 0.0, 2.5, 1.6, 1.0, 0.6, 0.4, 0.2, 0.1, 0.0];
const PICKS_AT_RANDOM_UP_TO: u8 = 2;
const FINISHES_OFF_FROM: u8 = 6;
/// In a crowd, a creature weighs those it is fighting and this many more.
const ATTENTION: usize = 5;
/// What the foe that it last went for gains in appeal.
const HABIT: f32 = 1.2;
/// A creature that has wounded a foe this far and has it at hand finishes the job.
const ON_THE_ROPES: f32 = 0.7;
/// In this share of its turns it looks around all the same.
const LOOKS_AROUND: f32 = 0.15;
/// The worth of stopping a regeneration, as a share of the creature's threat.
const SEARING: f32 = 0.3;
/// A creature that can attack does so, even to no purpose.
pub const FUTILE: f32 = 1e-3;

/// What one move's worth hangs on, whoever its target is.
pub struct Blow<'a> {
    what: &'a Move,
    /// By profile.
    outlooks: &'a [Outlook],
    /// Its edge against a foe with nothing unusual about it.
    edge: Edge,
    is_attack: bool,
    /// The foes against whom it is worth more or less than its plain damage.
    special: Seats,
}

impl Blow<'_> {
    #[inline(always)]
    fn plain_worth(&self, it: &Fighter) -> (f32, f32) {
        let (outlook, hp) = (&self.outlooks[it.profile.index()], it.hp + it.temp_hp);
        let damage = outlook.damage(self.edge, hp);
        let purpose = outlook.stake * damage / hp;
        (0.5 * damage + purpose, purpose)
    }
}

/// What it costs to walk up to a foe in each line.
#[derive(Clone, Copy, Default)]
struct Way {
    lines_between: f32,
    provokes: bool,
}

impl<'a> Survey<'a> {
    pub fn weigh_strike(&self, id: MoveId, what: &'a Move, among: Seats) -> Option<(Seat, f32)> {
        let (field, note) = (&self.view.state.field, &self.ai.notes[id.index()]);
        let finishes_off = match self.me.side {
            Side::Monsters => self.menu.strategy >= FINISHES_OFF_FROM && what.tags.contains(Tag::Damaging),
            Side::Heroes => note.sears,
        };
        let candidates = self.foes_in_reach(what) & among & if finishes_off { field.present } else { field.up };
        if candidates.is_empty() {
            return None;
        }
        // It settles on a foe with its first move, and asks only which move is best for that foe.
        let (blow, focus) = (self.blow(id, what), &self.focus[usize::from(note.is_melee)]);
        let settled =
            focus.get().or_else(|| self.quarry(note)).filter(|&foe| note.shares_focus && candidates.contains(foe));
        let (foe, value) = match settled.map(|foe| (foe, self.worth(&blow, foe).0)) {
            Some((foe, value)) if value > 0.0 => (foe, value),
            _ => self.most_appealing(&blow, note.is_melee, candidates)?,
        };
        if note.shares_focus {
            focus.set(Some(foe));
        }
        let value = (value + FUTILE * f32::from(note.is_free_attack)) * self.taste(note, foe);
        let value = if what.aim.shots > 1 {
            let all_there_is = candidates.into_iter().map(|foe| self.view.state[foe].hp + HORIZON * self.threat(foe));
            (value * f32::from(what.aim.shots)).min(all_there_is.sum::<f32>() / 2.0)
        } else if what.aim.count > 1 {
            value * reach_of(what, candidates.len())
        } else {
            value
        };
        Some((foe, value))
    }

    /// The foe that it is in the middle of fighting, if it has no reason to look around.
    #[inline(always)]
    fn quarry(&self, note: &Note) -> Option<Seat> {
        let foe = self.me.last_target?;
        let it = &self.view.state[foe];
        let has_begun = self.view.state.field.turn.has_aimed && self.view.is_turn_of(self.actor);
        let is_locked = || {
            let is_failing = it.hp < ON_THE_ROPES * it.max_hp;
            let is_held = if note.is_melee {
                self.me.engaged.contains(foe) && (is_failing || self.me.crowd == 1)
            } else {
                is_failing
            };
            is_held && self.menu.strategy > PICKS_AT_RANDOM_UP_TO && self.whim(limits::CREATURES) > LOOKS_AROUND
        };
        (it.is_plain && (has_begun || is_locked())).then_some(foe)
    }

    /// How gladly it fights in this way.
    #[inline(always)]
    fn taste(&self, note: &Note, foe: Seat) -> f32 {
        if !note.is_melee {
            return self.taste_for_throwing(note);
        }
        if self.me.engaged.contains(foe) || self.view.is_one_melee(self.actor) {
            return 1.0;
        }
        // Whoever stands behind would rather stay there.
        let keenness = if self.me.line == Line::Front { 1.0 } else { 0.7 };
        keenness * if self.way_to(self.view.state[foe].line).provokes { 0.7 } else { 1.0 }
    }

    /// Whoever stands in front is there to hold the line, not to throw things over it.
    #[inline(always)]
    pub fn taste_for_throwing(&self, note: &Note) -> f32 {
        if note.is_thrown && self.me.line == Line::Front && self.menu.melee_damage > 0.0 { 0.15 } else { 1.0 }
    }

    #[inline(always)]
    fn way_to(&self, line: Line) -> Way {
        let reach = self.reach();
        let provokes = if self.me.crowd == 0 {
            lines::depth(self.me.line) + lines::depth(line) >= 2 && self.me.line != Line::Back
        } else {
            !reach.is_at_hand(self.view, line)
        };
        Way { lines_between: lines::depth(line).saturating_sub(reach.open).into(), provokes }
    }

    /// The foe that this creature most fancies using a move on, and the worth of doing so.
    #[inline(never)]
    fn most_appealing(&self, blow: &Blow, is_melee: bool, foes: Seats) -> Option<(Seat, f32)> {
        if foes.skipping(1).is_empty() {
            return self.any_worthwhile(blow, foes);
        }
        if self.menu.strategy <= PICKS_AT_RANDOM_UP_TO {
            return self.any_worthwhile(blow, if is_melee { self.at_hand_if_engaged(foes) } else { foes });
        }
        // By line, what divides the appeal of a foe that it has yet to walk up to.
        let mut ways = [(1.0, if is_melee { 1.0 } else { 0.0 }); 4];
        if is_melee && !self.view.is_one_melee(self.actor) {
            for &line in Line::ALL.iter().filter(|&&line| foes.intersects(self.view.line(line))) {
                let way = self.way_to(line);
                let risk = if way.provokes { 1.0 / 0.35 } else { 1.0 };
                ways[line.index()] = ((1.0 + 0.6 * way.lines_between) * risk, risk);
            }
        }
        let appeal = |foe: Seat, it: &Fighter, purpose: f32| {
            // There is room for only so many around one foe, and the near ones are the natural choice.
            let (distance, jostling) = ways[it.line.index()];
            let crowd = f32::from(it.crowd);
            let bother = distance + jostling * 0.15 * crowd * (1.0 + crowd);
            let bother = if self.me.engaged.contains(foe) { 1.0 } else { bother };
            (purpose + FUTILE) * (1.0 + self.menu.noise * self.whim(foe.index())) / bother
        };
        let foes = self.noticed(foes, ATTENTION);
        let striking = foes & (blow.special | self.of_special_appeal());
        let mut best = (f32::MIN, self.actor, 0.0);
        for foe in foes - striking {
            let it = &self.view.state[foe];
            let (value, purpose) = blow.plain_worth(it);
            let habit = if self.me.last_target == Some(foe) { HABIT } else { 1.0 };
            let appeal = appeal(foe, it, purpose) * habit;
            best = if appeal > best.0 { (appeal, foe, value) } else { best };
        }
        for foe in striking {
            let (it, (value, purpose)) = (&self.view.state[foe], self.worth(blow, foe));
            let appeal = appeal(foe, it, purpose) * self.special_appeal(foe, it);
            best = if appeal > best.0 { (appeal, foe, value) } else { best };
        }
        Some((best.1, best.2))
    }

    /// Besides those with something unusual about them.
    #[inline(always)]
    fn of_special_appeal(&self) -> Seats {
        if self.menu.likes_company || self.me.mark.is_some() { Seats::ALL } else { self.view.state.field.sustaining }
    }

    fn special_appeal(&self, foe: Seat, it: &Fighter) -> f32 {
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        // Nobody is keen to wake a sleeper, or to cut down a friend who has been turned.
        let is_asleep = it.standing.endings.contains(Ending::Damaged) && !it.can_act;
        let has_company =
            self.menu.likes_company && it.engaged.without(self.actor).intersects(self.view.state.field.able);
        factor(self.me.mark == Some(foe), 2.0)
            * factor(self.me.last_target == Some(foe), HABIT)
            * factor(is_asleep || it.is(Quality::Turncoat), 0.1)
            * factor(it.sustained > 0, 1.3)
            * factor(has_company, 2.0)
    }

    /// Even the witless do not walk out of a melee for no reason.
    fn at_hand_if_engaged(&self, foes: Seats) -> Seats {
        if self.me.crowd == 0 || self.view.is_one_melee(self.actor) {
            return foes;
        }
        let at_hand =
            foes.filter(|foe| self.me.engaged.contains(foe) || !self.way_to(self.view.state[foe].line).provokes);
        if at_hand.is_empty() { foes } else { at_hand }
    }

    /// A foe at random, out of those that it can do anything to if there are any.
    fn any_worthwhile(&self, blow: &Blow, mut foes: Seats) -> Option<(Seat, f32)> {
        loop {
            let is_last = foes.skipping(1).is_empty();
            let foe = if is_last { foes.first() } else { foes.pick(self.luck) }?;
            let value = self.worth(blow, foe).0;
            if value > 0.0 || is_last {
                return Some((foe, value));
            }
            foes.remove(foe);
        }
    }

    #[inline(always)]
    pub fn blow(&self, id: MoveId, what: &'a Move) -> Blow<'a> {
        let is_attack = what.tags.contains(Tag::Attack);
        let is_crowded = is_attack && self.me.crowd > 0 && self.view.is_crowded(self.actor, what);
        let is_all_special = self.ai.notes[id.index()].does_more || is_attack && !self.me.is_plain;
        let special = if is_all_special { Seats::ALL } else { self.view.state.field.unusual };
        Blow { what, outlooks: self.ai.outlooks.row(id), edge: Edge::new(false, is_crowded), is_attack, special }
    }

    pub fn worth_against(&self, id: MoveId, what: &'a Move, foe: Seat) -> f32 {
        self.worth(&self.blow(id, what), foe).0
    }

    /// The worth of using a move on a foe, and the part of that which is not mere damage.
    #[inline(always)]
    pub fn worth(&self, blow: &Blow, foe: Seat) -> (f32, f32) {
        if blow.special.contains(foe) { self.worth_in_full(blow, foe) } else { blow.plain_worth(&self.view.state[foe]) }
    }

    fn worth_in_full(&self, blow: &Blow, foe: Seat) -> (f32, f32) {
        let it = &self.view.state[foe];
        let outlook = &blow.outlooks[it.profile.index()];
        let is_usual = !blow.is_attack || it.is_plain & self.me.is_plain;
        let edge = if is_usual { blow.edge } else { self.view.attack_edge(self.actor, foe, blow.what) };
        let sears = outlook.sears.is_some_and(|status| !self.view.holds(foe, status));
        let hp = match it.life {
            Life::Up => it.hp + it.temp_hp,
            // The dying are about two blows from death, and a fallen troll is one flame from it.
            _ if it.side == Side::Heroes => 1.5 * outlook.landed.max(1.0),
            _ if sears => 1.0,
            _ => return (0.0, 0.0),
        };
        let damage = outlook.damage(edge, hp);
        let mut purpose = outlook.stake * damage / hp;
        if sears {
            purpose += SEARING * self.threat(foe) * if it.life == Life::Up { 1.0 } else { 4.0 };
        }
        // A hero who is merely dropped is often up again in a round.
        if outlook.slays && it.side == Side::Heroes && it.life == Life::Up {
            purpose += outlook.stake;
        }
        if outlook.lasting.is_something() && it.life == Life::Up {
            purpose += self.weigh_lasting(&outlook.lasting, foe, Some(hp - damage));
        }
        (0.5 * damage + purpose, purpose)
    }
}
