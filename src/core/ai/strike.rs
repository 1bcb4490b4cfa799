//! Values a move against single foes.

use super::note::Note;
use super::outlook::{HORIZON, Outlook, reach_of};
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
pub struct Blow<'a> {
    pub note: &'a Note,
    what: &'a Move,
    /// The edges that its user brings.
    edges: Edges,
}

impl Blow<'_> {
    /// Its damage to a foe who is up, what removing that foe is worth, and the hit points that this takes.
    #[inline(always)]
    pub fn against(&self, it: &Fighter) -> (f32, f32, f32) {
        let (outlook, hp) = (self.outlook(it), it.hp + it.temp_hp);
        (outlook.damage(self.edges_against(it), hp), outlook.stake, hp)
    }

    /// Its worth against a foe who is up, if only its damage counts.
    #[inline(always)]
    pub fn plain_worth(&self, it: &Fighter) -> f32 {
        let (damage, stake, hp) = self.against(it);
        damage * (0.5 + stake / hp)
    }

    #[inline(always)]
    fn outlook(&self, it: &Fighter) -> &Outlook {
        &self.note.outlooks[it.profile.index()]
    }

    #[inline(always)]
    fn edges_against(&self, it: &Fighter) -> Edges {
        self.edges | it.footing.attacked[usize::from(self.note.is_melee)]
    }
}

impl Survey<'_> {
    #[inline(never)]
    pub fn weigh_strike(&mut self, note: &Note, what: &Move) -> Bid {
        // It settles on a foe with its first move, and asks only which move is best for that foe.
        let settled = self.focus[usize::from(note.is_melee)].or_else(|| self.quarry(note)).filter(|_| note.shares_focus);
        let is_at_blows = |foe| self.me.is_plain && self.me.engaged.contains(foe) && self.among.contains(foe);
        let (blow, is_single) = (self.blow(note, what), (what.aim.count, what.aim.shots) == (1, 1));
        if let Some(foe) = settled.filter(|&foe| note.is_melee & is_single & what.aim.filter.is_empty() && is_at_blows(foe)) {
            let value = self.worth(&blow, foe);
            if value > 0.0 {
                self.focus[1] = Some(foe);
                return Bid { target: foe, value: value + note.least_worth };
            }
        }
        let candidates = self.candidates(note, what);
        if candidates.is_empty() {
            return Bid::NONE;
        }
        let (foe, value) = match settled.filter(|&foe| candidates.contains(foe)).map(|foe| (foe, self.worth(&blow, foe))) {
            Some((foe, value)) if value > 0.0 => (foe, value),
            _ => {
                let foe = self.most_appealing(&blow, candidates);
                (foe, self.worth(&blow, foe))
            }
        };
        if note.shares_focus {
            self.focus[usize::from(note.is_melee)] = Some(foe);
        }
        let value = (value + note.least_worth) * self.taste(note, foe);
        Bid { target: foe, value: if is_single { value } else { self.worth_of_all(what, value, candidates) } }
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
    fn worth_of_all(&self, what: &Move, first: f32, candidates: Seats) -> f32 {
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
        if note.is_melee { self.way_to(foe).taste } else { self.taste_for_throwing(note) }
    }

    /// Whoever stands in front is there to hold the line, not to throw things over it.
    #[inline(always)]
    pub fn taste_for_throwing(&self, note: &Note) -> f32 {
        if note.is_thrown && self.me.line == Line::Front && self.menu.melee_damage > 0.0 { 0.15 } else { 1.0 }
    }

    #[inline(always)]
    pub fn blow<'b>(&self, note: &'b Note, what: &'b Move) -> Blow<'b> {
        Blow { note, what, edges: self.me.footing.attacking | Edges::new(false, self.view.is_crowded(self.actor, what)) }
    }

    /// The worth of using a move on a foe.
    #[inline(always)]
    pub fn worth(&mut self, blow: &Blow, foe: Seat) -> f32 {
        let it = &self.view.state[foe];
        if it.is_plain & !blow.note.does_more { blow.plain_worth(it) } else { self.worth_in_full(blow, foe).0 }
    }

    /// The same, and the part of that which is not mere damage.
    #[inline(never)]
    pub fn worth_in_full(&mut self, blow: &Blow, foe: Seat) -> (f32, f32) {
        let it = &self.view.state[foe];
        let outlook = blow.outlook(it);
        let sears = outlook.sears.is_some_and(|status| !self.view.holds(foe, status));
        let hp = match it.life {
            Life::Up => it.hp + it.temp_hp,
            // The dying are about two blows from death, and a fallen troll is one flame from it.
            _ if it.side == Side::Heroes => 1.5 * greater(outlook.landed, 1.0),
            _ if sears => 1.0,
            _ => return (0.0, 0.0),
        };
        let damage = outlook.damage(if it.is_plain { blow.edges_against(it) } else { self.edges_in_full(blow, foe) }, hp);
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
