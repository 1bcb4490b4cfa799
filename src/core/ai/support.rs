//! Values a move that heals or strengthens, and picks whom for.

use super::note::{Kind, Note};
use super::outlook::{HORIZON, Outlook, lesser};
use super::survey::Survey;
use crate::core::fight::{Move, MoveId, Seat, Seats};
use crate::core::model::{Line, Quality, Who, Word};
use crate::core::rules::dying::Life;

/// Above this share of its hit points, nobody is worth healing.
const WOUNDED: f32 = 0.5;
/// Of those who would gain from a boon, it weighs this many more than it can give it to.
const RIVALS: usize = 1;

impl Survey<'_> {
    pub fn weigh_support(&self, id: MoveId, what: &Move, among: Seats) -> Option<(Seat, f32)> {
        let (note, outlooks, mut candidates) = (&self.ai.notes[id.index()], self.ai.outlooks.row(id), among);
        if note.kind == Kind::Cure && what.rule.is_none() {
            candidates = candidates & self.wounded.get().unwrap_or_else(|| self.wounded_allies());
            candidates.first()?;
        }
        candidates = candidates & self.targets(what);
        if matches!(what.aim.who, Who::Ally | Who::OtherAlly) {
            candidates = candidates & self.view.plan.principals;
        }
        let (mut best, mut total, mut weighed) = (None, 0.0, 0_usize);
        let mut weigh = |ally: Seat| {
            let value = self.weigh_ally(note, &outlooks[self.view.state[ally].profile.index()], ally);
            (total, weighed) = (total + value, weighed + 1);
            if best.is_none_or(|(_, most)| value > most) {
                best = Some((ally, value));
            }
            value > 0.0
        };
        // A turncoat is nobody's favourite, so where there is one, everyone is weighed.
        if note.favourites.is_empty() || !(candidates - self.view.plan.sides[self.me.side.index()]).is_empty() {
            candidates.into_iter().for_each(|ally| _ = weigh(ally));
        } else {
            let ranked = note.favourites.iter().copied().filter(|&ally| candidates.contains(ally));
            ranked.filter(|&ally| weigh(ally)).nth(usize::from(what.aim.count) + RIVALS - 1);
        }
        let (ally, value) = best?;
        if what.aim.count == 1 {
            return best;
        }
        let others = (weighed - 1).max(1) as f32;
        Some((ally, value + (total - value) * lesser(f32::from(what.aim.count - 1) / others, 1.0)))
    }

    fn wounded_allies(&self) -> Seats {
        let state = self.view.state;
        let wounded = self.view.allies(self.actor).filter(|ally| state[ally].hp < WOUNDED * state[ally].max_hp);
        self.wounded.set(Some(wounded));
        wounded
    }

    fn weigh_ally(&self, note: &Note, outlook: &Outlook, ally: Seat) -> f32 {
        let it = &self.view.state[ally];
        let healing = note.heals_from.map_or(outlook.healing, |pool| self.view.state.pool(self.actor, pool).into());
        let healing = if it.is(Quality::CannotHeal) { 0.0 } else { lesser(healing, it.max_hp - it.hp) };
        if it.life != Life::Up {
            let peril = match it.life {
                Life::Dying => 8.0 + 8.0 * f32::from(it.death_saves.failures),
                Life::Dead => 24.0,
                Life::Up | Life::Stable => 0.0,
            };
            let turns_won = || self.threat(ally) * lesser(self.rounds_left(), HORIZON);
            return if healing > 0.0 { peril + turns_won() + healing / 4.0 } else { 0.0 };
        }
        // Hit points matter little to the healthy: the fight may well end before they are needed.
        let health = it.hp / it.max_hp;
        let mended = if health < WOUNDED { healing * (1.0 - 1.5 * health) } else { 0.0 };
        if note.kind == Kind::Cure || note.changes_form && it.true_form.is_some() || !it.can_act {
            return mended;
        }
        let exposure = if it.crowd == 0 && it.line != Line::Front { 0.25 } else { 1.0 };
        let shielded = (outlook.temp_hp - it.temp_hp).max(0.0) * exposure * (1.0 - 0.4 * health);
        let lasts = outlook.lasting.per_round != 0.0 || outlook.lasting.at_once != 0.0;
        let lasting = if lasts { self.weigh_lasting(&outlook.lasting, ally, None) } else { 0.0 };
        let lasting = if outlook.temp_hp > 0.0 { lasting * exposure } else { lasting };
        mended + shielded + lasting * (1.0 + 0.2 * self.whim(ally.index()))
    }
}
