//! Values a move against the creatures that it could be aimed at.

use std::cell::{Cell, OnceCell};

use super::Ai;
use super::menu::{Kind, Menu};
use super::outlook::{Lasting, reach_of};
use crate::core::fight::{Choice, Economy, Ending, Fighter, Move, MoveId, Seat, Seats, View};
use crate::core::model::{Line, Quality, Set, Side, Tag, Who, Word};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::core::rules::lines;
use crate::dice::Amount;

/// The rounds of its damage that removing a creature is taken to save.
const HORIZON: f32 = 3.0;
/// By strategy level from 1: how far a lapse can inflate a target's appeal.
const NOISE: [f32; 10] = [0.0, 0.0, 2.5, 1.6, 1.0, 0.6, 0.4, 0.2, 0.1, 0.0];
const PICKS_AT_RANDOM_UP_TO: u8 = 2;
const FINISHES_OFF_FROM: u8 = 6;
/// In a crowd, a creature weighs those it is fighting and this many more.
const ATTENTION: usize = 5;
/// How many of a line it takes as typical of the rest, when it aims an area.
const SAMPLE: usize = 2;
/// The worth of stopping a regeneration, as a share of the creature's threat.
const SEARING: f32 = 0.3;
/// Above this share of its hit points, nobody is worth healing.
const WOUNDED: f32 = 0.5;
/// A creature that can attack does so, even to no purpose.
const FUTILE: f32 = 1e-3;

#[derive(Clone, Copy)]
pub struct Pick {
    pub choice: Choice,
    pub value: f32,
}

/// One creature's look at the fight, for one decision.
pub struct Survey<'a> {
    pub ai: &'a Ai,
    pub view: View<'a>,
    pub actor: Seat,
    pub me: &'a Fighter,
    pub strategy: u8,
    pub luck: u64,
    rounds_left: OnceCell<f32>,
    at_hand: OnceCell<Seats>,
    wounded: OnceCell<Seats>,
    focus: Cell<Option<Seat>>,
}

impl<'a> Survey<'a> {
    pub fn new(ai: &'a Ai, view: View<'a>, actor: Seat, luck: u64) -> Self {
        let (me, strategy) = (&view.state[actor], view.profile(actor).strategy);
        Self {
            ai,
            view,
            actor,
            me,
            strategy,
            luck,
            rounds_left: OnceCell::new(),
            at_hand: OnceCell::new(),
            wounded: OnceCell::new(),
            focus: Cell::new(None),
        }
    }

    /// A fraction that is fixed for this decision and differs from salt to salt.
    pub fn whim(&self, salt: usize) -> f32 {
        (self.luck.wrapping_mul(2 * salt as u64 + 1).rotate_left(salt as u32 * 11) >> 48) as f32 / 65_536.0
    }

    pub fn menu(&self) -> &'a Menu {
        &self.ai.menus[self.me.profile.index()]
    }

    pub fn threat(&self, seat: Seat) -> f32 {
        self.ai.outlooks.threats[self.view.state[seat].profile.index()]
    }

    pub fn rounds_left(&self) -> f32 {
        *self.rounds_left.get_or_init(|| {
            let up = self.view.state.field.up;
            let hp: f32 = (self.view.enemies(self.actor) & up).into_iter().map(|foe| self.view.state[foe].hp).sum();
            let threat: f32 = (self.view.allies(self.actor) & up).into_iter().map(|ally| self.threat(ally)).sum();
            (hp / threat).clamp(0.5, 5.0)
        })
    }

    pub fn best_of(&self, options: &[MoveId], among: Seats) -> Option<Pick> {
        let picks = options.iter().filter_map(|&id| self.pick(id, among));
        picks.reduce(|best, next| if next.value > best.value { next } else { best })
    }

    /// The best target for a move, and the worth of all that it would do.
    pub fn pick(&self, id: MoveId, among: Seats) -> Option<Pick> {
        let what = &self.view.plan[id];
        let (target, value) = match self.ai.notes[id.index()].kind {
            Kind::Routine => self.weigh_routine(id, what)?,
            Kind::Strike => self.weigh_strike(id, what, among)?,
            Kind::Area => self.weigh_area(id, what, among)?,
            Kind::Relief => self.weigh_relief(what, among)?,
            Kind::Cure | Kind::Support => self.weigh_support(id, what, among)?,
        };
        Some(Pick { choice: Choice { what: id, target }, value: what.worth.unwrap_or(value) })
    }

    fn weigh_routine(&self, id: MoveId, what: &Move) -> Option<(Seat, f32)> {
        let (view, mut total) = (self.view, None);
        let is_unrivalled =
            what.economy == Economy::Action && self.menu().has_one_action && view.state.held_by(self.actor).is_empty();
        for step in what.steps() {
            let options = step.options.of(view.profile(self.actor)).iter().copied();
            let mut ready = options.filter(|&id| view.is_ready(self.actor, &view.plan[id]));
            if is_unrivalled {
                if ready.any(|id| !(view.targets(self.actor, &view.plan[id]) & view.state.field.up).is_empty()) {
                    return Some((self.actor, self.ai.notes[id.index()].typical_damage + FUTILE));
                }
            } else if let Some(best) =
                ready.filter_map(|id| self.pick(id, Seats::ALL)).map(|pick| pick.value).reduce(f32::max)
            {
                total = Some(total.unwrap_or(0.0) + best * f32::from(step.times));
            }
        }
        Some((self.actor, total?))
    }

    fn weigh_strike(&self, id: MoveId, what: &Move, among: Seats) -> Option<(Seat, f32)> {
        let (field, note) = (&self.view.state.field, &self.ai.notes[id.index()]);
        let finishes_off = match self.me.side {
            Side::Monsters => self.strategy >= FINISHES_OFF_FROM && what.tags.contains(Tag::Damaging),
            Side::Heroes => note.sears,
        };
        let candidates =
            self.view.targets(self.actor, what) & among & if finishes_off { field.present } else { field.up };
        let best_of = |foes: Seats| {
            let (mut best, mut best_appeal) = (None, f32::MIN);
            for foe in foes {
                let (value, appeal) = self.weigh_foe(id, what, foe);
                if appeal > best_appeal {
                    (best, best_appeal) = (Some((foe, value)), appeal);
                }
            }
            best
        };
        // A caster settles on a foe with its first spell, and asks only which spell is best for that foe.
        let shares_focus =
            what.spell_level.is_some() && !what.aim.is_melee() && !note.sears && note.typical_damage > 0.0;
        let focus = self.focus.get().filter(|&foe| shares_focus && candidates.contains(foe));
        let on_focus = focus.and_then(|foe| best_of(Seats::only(foe))).filter(|&(_, value)| value > FUTILE);
        let (foe, value) = on_focus.or_else(|| best_of(self.noticed(candidates, ATTENTION)))?;
        if shares_focus {
            self.focus.set(Some(foe));
        }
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

    /// Those it is fighting, and `most` more from a place that its whim picks.
    fn noticed(&self, candidates: Seats, most: usize) -> Seats {
        if candidates.into_iter().nth(most).is_none() {
            return candidates;
        }
        let (Some(first), Some(last)) = (candidates.first(), candidates.last()) else { return candidates };
        let span = (last.index() - first.index() + 1) as f32;
        let later = candidates.starting_at(Seat::new(first.index() + (self.whim(0) * span) as usize));
        let some: Seats = later.into_iter().chain(candidates - later).take(most).collect();
        some | candidates & (self.me.engaged | self.me.last_target.map_or(Seats::NONE, Seats::only))
    }

    /// The worth of using a move on a foe, and the part of that which is not mere damage.
    #[inline(always)]
    pub fn worth_against(&self, id: MoveId, what: &Move, foe: Seat) -> (f32, f32) {
        let it = &self.view.state[foe];
        let outlook = self.ai.outlooks.get(id, it.profile);
        let is_attack = what.tags.contains(Tag::Attack);
        let edge = if is_attack { self.view.attack_edge(self.actor, foe, what) } else { Edge::Even };
        let sears = outlook.sears.is_some_and(|status| !self.view.holds(foe, status));
        let hp = match it.life {
            Life::Up => it.hp + it.temp_hp,
            // The dying are about two blows from death, and a fallen troll is one flame from it.
            _ if it.side == Side::Heroes => 1.5 * outlook.landed.max(1.0),
            _ if sears => 1.0,
            _ => return (0.0, 0.0),
        };
        let damage = outlook.damage(edge, hp);
        let mut purpose = 0.5 * HORIZON * self.threat(foe) * damage / hp;
        if sears {
            purpose += SEARING * self.threat(foe) * if it.life == Life::Up { 1.0 } else { 4.0 };
        }
        if outlook.lasting.rounds > 0.0 && it.life == Life::Up {
            purpose += self.weigh_lasting(&outlook.lasting, foe, Some(hp - damage));
        }
        (0.5 * damage + purpose + if is_attack && what.spends.is_empty() { FUTILE } else { 0.0 }, purpose)
    }

    /// The worth of using a move on a foe, and how much this creature fancies doing so.
    #[inline(always)]
    fn weigh_foe(&self, id: MoveId, what: &Move, foe: Seat) -> (f32, f32) {
        let (it, (mut value, purpose)) = (&self.view.state[foe], self.worth_against(id, what, foe));
        // Whoever stands in front is there to hold the line, not to throw things over it.
        if what.tags.includes(Set::of([Tag::Ranged, Tag::Weapon]))
            && self.me.line == Line::Front
            && self.menu().melee_damage > 0.0
        {
            value *= 0.15;
        }
        // Whoever stands behind would rather stay there.
        if what.aim.is_melee() && self.me.line != Line::Front && !self.me.engaged.contains(foe) {
            value *= 0.7;
        }
        if self.strategy <= PICKS_AT_RANDOM_UP_TO {
            return (value, self.whim(foe.index()) + f32::from(value > 0.0));
        }
        let mut appeal = (purpose + FUTILE) * (1.0 + NOISE[usize::from(self.strategy) - 1] * self.whim(foe.index()));
        appeal *= if self.me.mark == Some(foe) { 2.0 } else { 1.0 };
        appeal *= if self.me.last_target == Some(foe) { 1.2 } else { 1.0 };
        // Nobody is keen to wake a sleeper, or to cut down a friend who has been turned.
        let is_asleep = it.standing.endings.contains(Ending::Damaged) && !self.view.can_act(foe);
        appeal *= if is_asleep || it.is(Quality::Turncoat) { 0.1 } else { 1.0 };
        appeal *= if it.sustained > 0 { 1.3 } else { 1.0 };
        if self.menu().likes_company && !(it.engaged & self.view.state.field.able).without(self.actor).is_empty() {
            appeal *= 2.0;
        }
        if what.aim.is_melee() && !self.me.engaged.contains(foe) {
            // There is room for only so many around one foe, and the near ones are the natural choice.
            let lines_in_the_way = match lines::depth(it.line) {
                0 => 0,
                depth => depth.saturating_sub(self.view.open_lines(self.view.enemies(self.actor))),
            };
            let crowd = it.engaged.len() as f32;
            appeal /= 1.0 + 0.15 * crowd * (1.0 + crowd) + 0.6 * f32::from(lines_in_the_way);
            if self.would_provoke(foe) {
                (value, appeal) = (0.7 * value, 0.35 * appeal);
            }
        }
        (value, appeal)
    }

    fn would_provoke(&self, foe: Seat) -> bool {
        if self.me.engaged.is_empty() {
            return lines::depth(self.me.line) + lines::depth(self.view.state[foe].line) >= 2
                && self.me.line != Line::Back;
        }
        !self.at_hand.get_or_init(|| self.view.at_hand(self.actor)).contains(foe)
    }

    /// `hp_left` is a foe's, whose troubles end when it falls.
    fn weigh_lasting(&self, lasting: &Lasting, holder: Seat, hp_left: Option<f32>) -> f32 {
        if lasting.per_round == 0.0 && lasting.at_once == 0.0
            || lasting.status.is_some_and(|name| self.view.holds(holder, name))
        {
            return 0.0;
        }
        if hp_left.is_some() && (!self.view.can_act(holder) || lasting.sets_aside && self.is_last_foe(holder)) {
            return 0.0;
        }
        let vigour = hp_left.map_or(1.0, |hp| (2.0 * hp / self.view.state[holder].max_hp).min(1.0));
        // Enemies at the caster's elbow will not let it concentrate for long.
        let peace = if lasting.needs_concentration { 1.0 + 0.2 * self.me.engaged.len().pow(2) as f32 } else { 1.0 };
        vigour * (lasting.at_once + lasting.per_round * (lasting.rounds / peace).min(0.75 * self.rounds_left()))
    }

    fn is_last_foe(&self, foe: Seat) -> bool {
        (self.view.enemies(self.actor) & self.view.state.field.up).without(foe).is_empty()
    }

    fn weigh_area(&self, id: MoveId, what: &Move, among: Seats) -> Option<(Seat, f32)> {
        let up = self.view.state.field.up;
        let in_reach = self.view.targets(self.actor, what) & up;
        if what.aim.who == Who::Engaged {
            return Some((
                in_reach.first()?,
                in_reach.into_iter().map(|foe| self.worth_against(id, what, foe).0).sum(),
            ));
        }
        let (enemies, mut caught) = (self.view.enemies(self.actor), what.aim.caught?);
        let mut affected = self.view.filtered(self.actor, what, enemies & up);
        if let Some(pool) = what.aim.hp_pool.as_ref().map(Amount::mean) {
            let hp = |foe: Seat| self.view.state[foe].hp;
            affected = affected.filter(|foe| hp(foe) <= pool);
            let in_all: f32 = affected.into_iter().map(hp).sum();
            caught = caught.min((pool * affected.len() as f32 / in_all.max(1.0)).floor());
        }
        // By line: how many stand there, the mean worth of catching one, and the best to aim at.
        let survey = |line: Line| {
            let there = enemies & self.view.line(line);
            if there.is_empty() {
                return (0.0, 0.0, None);
            }
            let (mut sampled, mut total, mut best) = (0.0_f32, 0.0, None);
            for foe in self.noticed(there & affected, SAMPLE) {
                let (value, _) = self.worth_against(id, what, foe);
                (sampled, total) = (sampled + 1.0, total + value);
                if (in_reach & among).contains(foe) && best.is_none_or(|(_, most)| value > most) {
                    best = Some((foe, value));
                }
            }
            let standing = there.len() as f32;
            let share_affected =
                if (there - affected).is_empty() { 1.0 } else { (there & affected).len() as f32 / standing };
            (standing, share_affected * total / sampled.max(1.0), best.map(|(foe, _)| foe))
        };
        let by_line = [Line::Front, Line::Middle, Line::Back, Line::Air].map(survey);
        let aimed_at = Line::ALL.iter().filter_map(|&line| {
            let target = by_line[line.index()].2?;
            let (mut room, mut value) = (caught, 0.0);
            for (standing, mean, _) in lines::spreading_from(line).map(|line| by_line[line.index()]) {
                value += standing.min(room) * mean;
                room = (room - standing).max(0.0);
            }
            Some((target, value))
        });
        aimed_at.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    fn weigh_support(&self, id: MoveId, what: &Move, among: Seats) -> Option<(Seat, f32)> {
        let mut candidates = among;
        if self.ai.notes[id.index()].kind == Kind::Cure && what.rule.is_none() {
            candidates = candidates & *self.wounded.get_or_init(|| self.wounded_allies());
            candidates.first()?;
        }
        candidates = candidates & self.view.targets(self.actor, what);
        if matches!(what.aim.who, Who::Ally | Who::OtherAlly) {
            candidates = candidates & self.view.plan.principals;
        }
        let (mut best, mut total) = (None, 0.0);
        for ally in candidates {
            let value = self.weigh_ally(id, ally);
            total += value;
            if best.is_none_or(|(_, most)| value > most) {
                best = Some((ally, value));
            }
        }
        let (ally, value) = best?;
        if what.aim.count == 1 {
            return best;
        }
        let others = (candidates.len() - 1).max(1) as f32;
        Some((ally, value + (total - value) * (f32::from(what.aim.count - 1) / others).min(1.0)))
    }

    fn wounded_allies(&self) -> Seats {
        self.view.allies(self.actor).filter(|ally| self.view.state[ally].hp < WOUNDED * self.view.state[ally].max_hp)
    }

    fn weigh_ally(&self, id: MoveId, ally: Seat) -> f32 {
        let it = &self.view.state[ally];
        let outlook = self.ai.outlooks.get(id, it.profile);
        let healing = match self.ai.notes[id.index()].heals_from {
            Some(pool) => self.view.state.pool(self.actor, pool).into(),
            None => outlook.healing,
        };
        let healing = if it.is(Quality::CannotHeal) { 0.0 } else { healing.min(it.max_hp - it.hp) };
        if it.life != Life::Up {
            let peril = match it.life {
                Life::Dying => 8.0 + 8.0 * f32::from(it.death_saves.failures),
                Life::Dead => 24.0,
                Life::Up | Life::Stable => 0.0,
            };
            return if healing > 0.0 {
                peril + self.threat(ally) * self.rounds_left().min(HORIZON) + healing / 4.0
            } else {
                0.0
            };
        }
        // Hit points matter little to the healthy: the fight may well end before they are needed.
        let health = it.hp / it.max_hp;
        let mended = if health < WOUNDED { healing * (1.0 - 1.5 * health) } else { 0.0 };
        if self.ai.notes[id.index()].kind == Kind::Cure {
            return mended;
        }
        if self.ai.notes[id.index()].changes_form && it.true_form.is_some() || !self.view.can_act(ally) {
            return mended;
        }
        let exposure = if it.engaged.is_empty() && it.line != Line::Front { 0.5 } else { 1.0 };
        let shielded = (outlook.temp_hp - it.temp_hp).max(0.0) * exposure * (1.0 - 0.4 * health);
        let lasting = self.weigh_lasting(&outlook.lasting, ally, None);
        let lasting = if outlook.temp_hp > 0.0 { lasting * exposure } else { lasting };
        mended + shielded + lasting * (1.0 + 0.2 * self.whim(ally.index()))
    }
}
