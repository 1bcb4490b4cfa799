//! The odds from here: the game as a fight that resumes at its turn.

use std::sync::Arc;

use serde::Serialize;

use super::game::Effect;
use super::{Combatant, Ends, Game, Id};
use crate::core::fight::{Lingering, Ongoing, Participant, Phase, Plan, Seat, Situation};
use crate::core::model::{Encounter, Side, Staging};
use crate::core::rules::d20;
use crate::core::rules::dying::Life;
use crate::core::sim::{Settings, Simulation};
use crate::library::catalog;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Odds {
    pub win_rate: f64,
    pub rounds_left: f64,
    /// The living heroes, the likeliest to die first.
    pub deaths: Vec<Risk>,
    pub fights: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Risk {
    pub name: String,
    pub death_rate: f64,
}

impl Odds {
    /// `hear` is told each estimate on the way, and can stop it. `None` if there is nobody on a side yet.
    pub fn of(game: &Game, settings: Settings, hear: &dyn Fn(&Self) -> bool) -> Option<Self> {
        if let Some(beaten) = game.beaten_side() {
            return Some(Self {
                win_rate: f64::from(beaten == Side::Monsters),
                rounds_left: 0.0,
                deaths: Vec::new(),
                fights: 0,
            });
        }
        let mut seated: Vec<&Combatant> =
            game.order.iter().map(|it| &**it).filter(|it| it.life != Life::Dead).collect();
        seated.sort_by_key(|it| it.side);
        let mut encounter = Encounter { density: game.table.density, ..Encounter::default() };
        for it in &seated {
            let group = encounter.add(it.side, Arc::clone(&game.sheet(it).creature), 1).in_line(it.line);
            let arrives = game.awaits(it).map(|round| (round + 1 - game.table.round.max(1)) as u8);
            (group.surprised, group.staging) = (it.surprised, Staging { arrives, ..it.staging.clone() });
        }
        let mut plan = Plan::compile(&encounter, catalog(), settings.damage).ok()?;
        plan.leaders = plan.principals.filter(|seat| game.leads(seated[seat.index()]));
        let situation = situation(game, &seated);
        // The first round is under way, and the last ends about half way through.
        let round_gone = situation.cursor as f64 / seated.len() as f64 + 0.5;
        plan.resume(&situation);
        let simulation = Simulation::of_plan(plan, settings);
        let mut run = simulation.start();
        loop {
            let goes_on = run.advance();
            let report = run.report();
            let heroes = seated.iter().zip(report.team(Side::Heroes));
            let mut deaths: Vec<_> =
                heroes.map(|(hero, it)| Risk { name: hero.name.clone(), death_rate: it.death_rate }).collect();
            deaths.sort_by(|one, other| other.death_rate.total_cmp(&one.death_rate));
            let odds = Self {
                win_rate: report.win_rate,
                rounds_left: (report.rounds.mean - round_gone).max(0.1),
                deaths,
                fights: report.fights,
            };
            if !goes_on || !hear(&odds) {
                return Some(odds);
            }
        }
    }
}

fn situation(game: &Game, seated: &[&Combatant]) -> Situation {
    let seat_of = |id: Id| seated.iter().position(|it| it.id == id).map(Seat::new);
    let mut order: Vec<_> = game.order.iter().filter_map(|it| Some((&**it, seat_of(it.id)?))).collect();
    if !game.has_started() {
        order.sort_by_key(|(it, _)| super::turns::rank(game, it));
    }
    // If whoever has the turn is dead, the next takes it.
    let place = game.table.turn.and_then(|id| game.place_of(id)).unwrap_or(0);
    let cursor = game.order[..place].iter().filter(|it| it.life != Life::Dead).count() % order.len();
    let participant = |&(it, seat): &(&Combatant, Seat)| Participant {
        seat,
        initiative: it.initiative,
        hp: it.hp as f32,
        max_hp: it.max_hp as f32,
        temp_hp: it.temp_hp as f32,
        life: it.life,
        death_saves: it.death_saves,
        makes_death_saves: it.makes_death_saves,
        spent: it.spent.iter().map(|(name, &spent)| (name.clone(), spent)).collect(),
        effects: it.effects.iter().filter_map(|effect| ongoing(game, it, effect, &seat_of)).collect(),
    };
    let actor = order[cursor].0.id;
    let awaits = |prompt: &super::Prompt| {
        prompt.who == actor && !matches!(prompt.question, super::Question::Concentration { .. })
    };
    Situation {
        order: order.iter().map(participant).collect(),
        cursor,
        turn_has_begun: game.table.turn == Some(actor) && !game.table.prompts.iter().any(awaits),
        is_first_round: game.table.round <= 1,
    }
}

fn ongoing(game: &Game, holder: &Combatant, effect: &Effect, seat_of: &dyn Fn(Id) -> Option<Seat>) -> Option<Ongoing> {
    let seat = seat_of(holder.id)?;
    let known = effect.origin.as_ref().and_then(|origin| Some((origin, seat_of(origin.user)?)));
    let (what, source) = match known {
        Some((origin, user)) => (
            Lingering::Status { ability: origin.ability.clone(), level: origin.level, name: effect.name.clone() },
            user,
        ),
        None => (Lingering::Condition(effect.condition()?), effect.sustained_by.and_then(seat_of).unwrap_or(seat)),
    };
    let of_turn = |id, phase, times| Some((seat_of(id).unwrap_or(seat), phase, times));
    let ends = match effect.ends {
        Ends::Never => None,
        Ends::Rounds(rounds) => Some((seat, Phase::End, rounds)),
        Ends::Save(..) if known.is_some() => None,
        // A condition given by hand lasts as long as it usually would.
        Ends::Save(score, dc) => {
            let chance = d20::success_chance(game.sheet(holder).creature.save_bonus(score), dc);
            Some((seat, Phase::End, (1.0 / chance.max(0.01)).round() as u32))
        }
        Ends::TurnStart(id) => of_turn(id, Phase::Start, 1),
        Ends::NextTurnEnd(id) => of_turn(id, Phase::End, 1 + u32::from(game.table.turn == Some(id))),
        Ends::ThisTurnEnd(id) => of_turn(id, Phase::End, 1),
    };
    Some(Ongoing { what, source, needs_concentration: effect.sustained_by.is_some(), ends })
}
