//! Picks the foe to go for.

use super::note::Note;
use super::strike::{Blow, FUTILE, Odds};
use super::survey::Survey;
use crate::core::fight::{Ending, Fighter, Seat, Seats};
use crate::core::model::{Line, Quality, Word};
use crate::core::rules::greater;
use crate::core::rules::lines::{self, Stance};

pub const PICKS_AT_RANDOM_UP_TO: u8 = 2;
/// In a crowd, a creature weighs those it is fighting and this many more.
const ATTENTION: usize = 5;
/// What the foe that it last went for gains in appeal, and what one who is concentrating does.
const HABIT: f32 = 1.2;
const CONCENTRATING: f32 = 1.3;
/// A creature keeps at a foe that it is engaged with, and keeps shooting at one that is wounded this far.
const ON_THE_ROPES: f32 = 0.7;
/// In this share of its turns it looks around all the same.
pub const LOOKS_AROUND: f32 = 0.15;

/// Each multiplication by it leaves a fresh byte at the top of a word.
const STIR: u32 = 0x2C92_77B5;

/// By how many are around a foe already.
static CRUSH: [f32; 256] = {
    let (mut crush, mut crowd) = ([0.0; 256], 0);
    while crowd < crush.len() {
        crush[crowd] = 0.15 * (crowd * (crowd + 1)) as f32;
        crowd += 1;
    }
    crush
};

/// What it costs to walk up to a foe.
#[derive(Clone, Copy)]
pub struct Way {
    /// These divide the foe's appeal: the first as it is, the second by how many are around the foe.
    distance: f32,
    jostling: f32,
    /// It multiplies the worth of the blow.
    taste: f32,
    provokes: bool,
}

impl Way {
    fn new(stance: Stance, is_engaged: bool, line: Line) -> Self {
        let provokes = if is_engaged {
            !stance.is_at_hand(line)
        } else {
            lines::depth(stance.line) + lines::depth(line) >= 2 && stance.line != Line::Back
        };
        let risk = if provokes { 1.0 / 0.35 } else { 1.0 };
        // Whoever stands behind would rather stay there.
        let keenness = if stance.line == Line::Front { 1.0 } else { 0.7 };
        Self {
            distance: (1.0 + 0.6 * f32::from(lines::depth(line).saturating_sub(stance.open))) * risk,
            jostling: risk,
            taste: keenness * if provokes { 0.7 } else { 1.0 },
            provokes,
        }
    }

    /// There is room for only so many around one foe, and the near ones are the natural choice.
    #[inline(always)]
    fn bother(&self, it: &Fighter) -> f32 {
        self.distance + self.jostling * CRUSH[usize::from(it.crowd)]
    }
}

/// By stance, by whether the creature is engaged, and by the foe's line.
pub struct Ways(Box<[[[Way; 4]; 2]]>);

impl Ways {
    pub fn new() -> Self {
        let by_line = |stance, is_engaged| std::array::from_fn(|line| Way::new(stance, is_engaged, Line::ALL[line]));
        Self(Stance::all().map(|stance| [by_line(stance, false), by_line(stance, true)]).collect())
    }
}

/// A foe's appeal and seat in one number, so that the best is found without a branch.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u32);

impl Rank {
    /// Numbers that are not negative are in the same order as their bits.
    #[inline(always)]
    pub fn new(appeal: f32, seat: Seat) -> Self {
        Self(appeal.to_bits() & !0xFF | seat.index() as u32)
    }

    /// Its seat, unless it has no appeal at all.
    pub fn seat_if_any(self) -> Option<Seat> {
        (self.0 > 0xFF).then(|| self.seat())
    }

    pub fn seat(self) -> Seat {
        Seat::new((self.0 & 0xFF) as usize)
    }
}

impl<'a> Survey<'a> {
    /// The foe that it is in the middle of fighting, if it has no reason to look around.
    #[inline(always)]
    pub fn quarry(&self, note: &Note) -> Option<Seat> {
        let foe = self.me.last_target?;
        let it = &self.view.state[foe];
        let has_begun = self.view.state.field.turn.has_aimed && self.view.is_turn_of(self.actor);
        let is_held = || if note.is_melee { self.me.engaged.contains(foe) } else { it.hp < ON_THE_ROPES * it.max_hp };
        (it.is_plain && (has_begun || (self.luck > self.menu.restlessness) & is_held())).then_some(foe)
    }

    #[inline(always)]
    fn ways(&self) -> &'a [Way; 4] {
        &self.ai.ways.0[self.view.stance(self.actor).index()][usize::from(self.me.crowd > 0)]
    }

    /// What multiplies the worth of a blow at a foe that it is not engaged with.
    #[inline(never)]
    pub fn taste_for_walking_to(&self, foe: Seat) -> f32 {
        self.ways()[self.view.state[foe].line.index()].taste
    }

    /// The foe that this creature most fancies using a move on. There must be one.
    #[inline(always)]
    pub fn most_appealing(&mut self, blow: &Blow, foes: Seats) -> Seat {
        if self.menu.strategy <= PICKS_AT_RANDOM_UP_TO {
            return self.any_worthwhile(blow, foes);
        }
        let foes = self.noticed(foes, ATTENTION);
        let is_choosy = !blow.note.aims_by_damage | self.menu.likes_company | self.me.mark.is_some();
        let striking = if is_choosy { foes } else { foes & self.view.state.field.unusual };
        let plain = foes - striking;
        let to_walk_to = (plain - self.me.engaged).only_if(blow.note.is_melee);
        let mut best = Rank::default();
        if !to_walk_to.is_empty() {
            best = self.best_to_walk_to(blow, to_walk_to);
        }
        if plain != to_walk_to {
            best = best.max(self.best_from_here(blow, plain - to_walk_to));
        }
        if !striking.is_empty() {
            best = best.max(self.best_of_the_striking(blow, striking));
        }
        best.seat()
    }

    #[inline(never)]
    fn best_to_walk_to(&self, blow: &Blow, foes: Seats) -> Rank {
        let (ways, odds) = (self.ways(), Odds { is_melee: true, ..blow.odds });
        self.best_by_damage(odds, foes, self.luck as u32, |it| ways[it.line.index()].bother(it))
    }

    #[inline(never)]
    fn best_from_here(&self, blow: &Blow, foes: Seats) -> Rank {
        self.best_by_damage(blow.odds, foes, (self.luck >> 16) as u32, |_| 1.0)
    }

    #[inline(always)]
    fn best_by_damage(&self, odds: Odds, foes: Seats, mut luck: u32, bother: impl Fn(&Fighter) -> f32) -> Rank {
        const LURES: [f32; 4] = [1.0, HABIT, CONCENTRATING, HABIT * CONCENTRATING];
        let (last, calm, mut best) = (self.me.last_target.unwrap_or(self.actor), self.menu.calm, Rank::default());
        for foe in foes {
            let it = &self.view.state[foe];
            let (damage, stake, hp) = odds.against(it);
            luck = luck.wrapping_mul(STIR);
            let lure = LURES[2 * usize::from(it.sustained > 0) + usize::from(foe == last)];
            let appeal = (stake * damage + FUTILE) * lure * (calm + f32::from((luck >> 24) as u8));
            best = best.max(Rank::new(appeal / (hp * bother(it)), foe));
        }
        best
    }

    /// Among foes about whom there is more to know than their hit points.
    #[inline(never)]
    fn best_of_the_striking(&mut self, blow: &Blow, foes: Seats) -> Rank {
        let (ways, mut best) = (blow.note.is_melee.then(|| self.ways()), Rank::default());
        for foe in foes {
            let it = &self.view.state[foe];
            let purpose = if it.is_plain & blow.note.aims_by_damage {
                let (damage, stake, hp) = blow.odds.against(it);
                stake * damage / hp
            } else {
                self.worth_in_full(blow, foe).1
            };
            let appeal = greater(purpose + FUTILE, f32::EPSILON) * (self.menu.calm + 255.0 * self.whim(foe.index()));
            let bother =
                ways.filter(|_| !self.me.engaged.contains(foe)).map_or(1.0, |ways| ways[it.line.index()].bother(it));
            best = best.max(Rank::new(appeal * self.special_appeal(foe, it) / bother, foe));
        }
        best
    }

    #[inline(always)]
    fn special_appeal(&self, foe: Seat, it: &Fighter) -> f32 {
        let factor = |applies: bool, factor: f32| [1.0, factor][usize::from(applies)];
        // Nobody is keen to wake a sleeper, or to cut down a friend who has been turned.
        let is_asleep = it.standing.endings.contains(Ending::Damaged) & !it.can_act;
        let has_company =
            self.menu.likes_company & it.engaged.without(self.actor).intersects(self.view.state.field.able);
        factor(self.me.mark == Some(foe), 2.0)
            * factor(self.me.last_target == Some(foe), HABIT)
            * factor(is_asleep | it.is(Quality::Turncoat), 0.1)
            * factor(it.sustained > 0, CONCENTRATING)
            * factor(has_company, 2.0)
    }

    /// A foe at random, out of those that it can do anything to if there are any.
    #[inline(never)]
    fn any_worthwhile(&mut self, blow: &Blow, mut foes: Seats) -> Seat {
        // Even the witless do not walk out of a melee for no reason.
        if blow.note.is_melee && self.me.crowd > 0 {
            let ways = self.ways();
            let barred = Line::ALL.iter().map(|&line| self.view.line(line).only_if(ways[line.index()].provokes));
            let at_hand = foes - (barred.fold(Seats::NONE, |all, more| all | more) - self.me.engaged);
            foes = if at_hand.is_empty() { foes } else { at_hand };
        }
        while let Some(foe) = foes.pick(self.luck) {
            if !foes.is_several() || self.worth(blow, foe) > 0.0 {
                return foe;
            }
            foes.remove(foe);
        }
        self.actor
    }
}
