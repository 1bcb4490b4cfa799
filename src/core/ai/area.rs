//! Values a move that catches several foes, and picks where to aim it.

use super::outlook::lesser;
use super::survey::Survey;
use crate::core::fight::{Move, MoveId, Seat, Seats};
use crate::core::model::{Line, Who, Word};
use crate::core::rules::lines;
use crate::dice::Amount;

/// How many of a line it takes as typical of the rest.
const TYPICAL: usize = 2;

/// The enemies that an area could catch.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    typical: Seats,
    /// By line: how many stand there, and what turns the worth of catching the typical into that of catching anyone.
    standing: [f32; 4],
    weights: [f32; 4],
}

impl<'a> Survey<'a> {
    pub fn weigh_area(&self, id: MoveId, what: &'a Move, among: Seats) -> Option<(Seat, f32)> {
        let (view, blow) = (self.view, self.blow(id, what));
        let in_reach = if what.aim.who == Who::Engaged { self.targets(what) } else { self.foes_in_reach(what) }
            & view.state.field.up;
        let first = in_reach.first()?;
        if what.aim.who == Who::Engaged {
            return Some((first, in_reach.into_iter().map(|foe| self.worth(&blow, foe).0).sum()));
        }
        let (everyone, mut caught) = (view.enemies(self.actor) & view.state.field.up, what.aim.caught?);
        if everyone == Seats::only(first) && what.aim.hp_pool.is_none() {
            return among.contains(first).then(|| (first, self.worth(&blow, first).0));
        }
        let mut affected = view.filtered(self.actor, what, everyone);
        if let Some(pool) = what.aim.hp_pool.as_ref().map(Amount::mean) {
            affected = affected.filter(|foe| view.state[foe].hp <= pool);
            let in_all: f32 = affected.into_iter().map(|foe| view.state[foe].hp).sum();
            caught = caught.min((pool * affected.len() as f32 / in_all.max(1.0)).floor());
        }
        let own;
        let sample = if affected == everyone {
            self.sample.get_or_init(|| self.sample_of(everyone))
        } else {
            own = self.sample_of(affected);
            &own
        };
        let aimable = in_reach & among;
        // By line: the mean worth of catching one, and the best to aim at.
        let (mut means, mut aims) = ([0.0; 4], [(f32::MIN, None); 4]);
        for foe in sample.typical {
            let (line, value) = (view.state[foe].line.index(), self.worth(&blow, foe).0);
            means[line] += sample.weights[line] * value;
            if value > aims[line].0 && aimable.contains(foe) {
                aims[line] = (value, Some(foe));
            }
        }
        let mut best = None;
        for &line in Line::ALL {
            let Some(target) = aims[line.index()].1 else { continue };
            let (mut room, mut value) = (caught, 0.0);
            for index in lines::spreading_from(line).map(Word::index) {
                let there = lesser(sample.standing[index], room);
                (value, room) = (value + there * means[index], room - there);
            }
            best = best.filter(|&(_, most)| most >= value).or(Some((target, value)));
        }
        best
    }

    fn sample_of(&self, affected: Seats) -> Sample {
        let (enemies, mut sample) = (self.view.enemies(self.actor), Sample::default());
        for (index, &line) in
            self.view.state.field.lines.iter().enumerate().filter(|(_, line)| line.intersects(enemies))
        {
            let (there, open_to_it) = (enemies & line, affected & line);
            let (typical, standing) = (self.noticed(open_to_it, TYPICAL), there.len() as f32);
            let share = if open_to_it == there { 1.0 } else { open_to_it.len() as f32 / standing };
            let sampled = if typical == there { standing } else { typical.len().max(1) as f32 };
            sample.typical |= typical;
            (sample.standing[index], sample.weights[index]) = (standing, share / sampled);
        }
        sample
    }
}
