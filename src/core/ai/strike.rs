//! Values a move against single foes.

use super::note::Note;
use super::outlook::{HORIZON, Hit, reach_of};
use super::survey::{Bid, Survey};
use crate::core::fight::{Fighter, Move, Seat, Seats};
use crate::core::model::{Line, Side, Tag};
use crate::core::rules::d20::Edges;
use crate::core::rules::dying::Life;
use crate::core::rules::{greater, lesser};

const FINISHES_OFF_FROM: u8 = 6;
/// The worth of stopping a regeneration, as a share of the creature's threat.
const SEARING: f32 = 0.3;
/// A creature that can attack does so, even to no purpose.
pub const FUTILE: f32 = 1e-3;

/// What one move's worth hangs on, whoever its target is.
#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub note: &'a Note,
    what: &'a Move,
    pub odds: Odds<'a>,
}

/// The part of that which a loop over foes keeps in registers.
#[derive(Clone, Copy)]
pub struct Odds<'a> {
    /// By profile.
    pub hits: &'a [Hit],
    /// The edges that its user brings.
    pub edges: Edges,
    pub is_melee: bool,
}

impl Odds<'_> {
    /// Its damage to a foe who is up, what removing that foe is worth, and the hit points that this takes.
    #[inline(always)]
    pub fn against(self, it: &Fighter) -> (f32, f32, f32) {
        let (hit, hp) = (&self.hits[it.profile.index()], it.hp + it.temp_hp);
        (hit.damage(self.edges_against(it), hp), hit.stake, hp)
    }

    /// Its worth against a foe who is up, if only its damage counts.
    #[inline(always)]
    pub fn plain_worth(self, it: &Fighter) -> f32 {
        let (damage, stake, hp) = self.against(it);
        damage * (0.5 + stake / hp)
    }

    #[inline(always)]
    fn edges_against(self, it: &Fighter) -> Edges {
        self.edges | it.footing.attacked[usize::from(self.is_melee)]
    }
}

impl Survey<'_> {
    /// It settles on a foe with its first move, and asks only which move is best for that foe.
    #[inline(never)]
    pub fn weigh_strike(&mut self, note: &Note, what: &Move) -> Bid {
        let blow = self.blow(note, what);
        let settled = self.focus[usize::from(note.is_melee)].or_else(|| self.quarry(note));
        let settled = settled.filter(|&foe| note.shares_focus && self.can_strike(note, what, foe));
        let bid = settled.map_or(Bid::NONE, |foe| Bid { target: foe, value: self.worth(&blow, foe) });
        let Bid { target, value } = if bid.value > 0.0 { bid } else { self.look_around(&blow) };
        if note.shares_focus & (value > 0.0) {
            self.focus[usize::from(note.is_melee)] = Some(target);
        }
        let value = (value + note.least_worth) * self.taste(note, target);
        Bid { target, value: if note.is_single { value } else { self.worth_of_all(note, what, value) } }
    }

    /// Whether it can use a move on a foe that it has settled on.
    #[inline(always)]
    fn can_strike(&self, note: &Note, what: &Move, foe: Seat) -> bool {
        let is_at_blows = self.me.is_plain & self.me.engaged.contains(foe) & what.aim.filter.is_empty();
        self.among.contains(foe)
            && (is_at_blows & note.is_melee || self.view.foes_in_reach(self.actor, what).contains(foe))
    }

    #[inline(always)]
    fn look_around(&mut self, blow: &Blow) -> Bid {
        let candidates = self.candidates(blow.note, blow.what);
        if candidates.is_empty() {
            return Bid::NONE;
        }
        let target = self.most_appealing(blow, candidates);
        Bid { target, value: self.worth(blow, target) }
    }

    #[inline(always)]
    fn candidates(&self, note: &Note, what: &Move) -> Seats {
        let field = &self.view.state.field;
        let is_ruthless = (self.menu.strategy >= FINISHES_OFF_FROM) & what.tags.contains(Tag::Damaging);
        let finishes_off = if self.me.side == Side::Monsters { is_ruthless } else { note.sears };
        self.view.foes_in_reach(self.actor, what) & self.among & if finishes_off { field.present } else { field.up }
    }

    /// Of a move with several shots or targets, given the worth of the first.
    #[inline(never)]
    fn worth_of_all(&self, note: &Note, what: &Move, first: f32) -> f32 {
        let candidates = self.candidates(note, what);
        if candidates.is_empty() {
            return Bid::NONE.value;
        }
        if what.aim.shots == 1 {
            return first * reach_of(what, candidates.len());
        }
        let (all, mut all_there_is) = (first * f32::from(what.aim.shots), 0.0);
        for foe in candidates {
            all_there_is += (self.view.state[foe].hp + HORIZON * self.threat(foe)) / 2.0;
            if all_there_is >= all {
                break;
            }
        }
        lesser(all, all_there_is)
    }

    /// How gladly it fights in this way.
    #[inline(always)]
    fn taste(&self, note: &Note, foe: Seat) -> f32 {
        let is_front_to_front = || (self.me.line == Line::Front) & (self.view.state[foe].line == Line::Front);
        match note.is_melee {
            true if is_front_to_front() || self.me.engaged.contains(foe) => 1.0,
            true => self.taste_for_walking_to(foe),
            false => self.taste_for_throwing(note),
        }
    }

    /// Whoever stands in front is there to hold the line, not to throw things over it.
    #[inline(always)]
    pub fn taste_for_throwing(&self, note: &Note) -> f32 {
        if note.is_thrown & (self.me.line == Line::Front) && self.menu.melee_damage > 0.0 { 0.15 } else { 1.0 }
    }

    #[inline(always)]
    pub fn blow<'b>(&self, note: &'b Note, what: &'b Move) -> Blow<'b> {
        let edges = self.me.footing.attacking | Edges::new(false, self.view.is_crowded(self.actor, what));
        Blow { note, what, odds: Odds { hits: &note.hits, edges, is_melee: note.is_melee } }
    }

    /// The worth of using a move on a foe.
    #[inline(always)]
    pub fn worth(&mut self, blow: &Blow, foe: Seat) -> f32 {
        let it = &self.view.state[foe];
        if it.is_plain & !blow.note.does_more { blow.odds.plain_worth(it) } else { self.worth_in_full(blow, foe).0 }
    }

    /// The same, and the part of that which is not mere damage.
    #[inline(never)]
    pub fn worth_in_full(&mut self, blow: &Blow, foe: Seat) -> (f32, f32) {
        let it = &self.view.state[foe];
        let outlook = &blow.note.outlooks[it.profile.index()];
        let sears = outlook.sears.is_some_and(|status| !self.view.holds(foe, status));
        let hp = match it.life {
            Life::Up => it.hp + it.temp_hp,
            // The dying are about two blows from death, and a fallen troll is one flame from it.
            _ if it.side == Side::Heroes => 1.5 * greater(outlook.landed, 1.0),
            _ if sears => 1.0,
            _ => return (0.0, 0.0),
        };
        let damage =
            outlook.damage(if it.is_plain { blow.odds.edges_against(it) } else { self.edges_in_full(blow, foe) }, hp);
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

    #[inline(never)]
    fn edges_in_full(&self, blow: &Blow, foe: Seat) -> Edges {
        let edges = self.view.attack_edges(self.actor, foe, blow.what);
        Edges::new(edges.advantage() && !self.view.is_elusive(foe), edges.disadvantage())
    }
}
