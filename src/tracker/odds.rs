//! The odds from here: the game's fight, played on many times.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::command::Command;
use super::game::{Game, party_hp_left};
use super::prompt::Prompting;
use super::referee::Referee;
use super::roller::Roller;
use crate::core::ai::Ai;
use crate::core::fight::{self, Deed, Fight, Outcome, SeededDice, State};
use crate::core::model::{Side, Word};
use crate::core::rules::dying::Life;
use crate::core::sim::Settings;

/// The first estimate comes after about this many creatures have fought, however they are shared among fights.
const FIRST_BATCH: u64 = 2_400;
const LARGEST_BATCH: u64 = 16 * FIRST_BATCH;
const FIGHTS_A_CHUNK: u64 = 8;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Odds {
    pub win_rate: f64,
    pub rounds_left: f64,
    /// The living heroes, the likeliest to die first.
    pub deaths: Vec<Risk>,
    pub fights: u64,
    /// The mean share of its hit points that the party has at the end, and the standard deviation of that.
    #[serde(skip)]
    pub hp_left: f64,
    #[serde(skip)]
    pub hp_deviation: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Risk {
    pub name: String,
    pub death_rate: f64,
}

/// Whole numbers, so that the order in which threads finish changes nothing.
#[derive(Default)]
struct Counts {
    fights: u64,
    wins: u64,
    turns: u64,
    /// In percent.
    hp_left: u64,
    hp_left_squared: u64,
    /// By seat.
    deaths: Vec<u64>,
}

impl Odds {
    /// `hear` is told each estimate on the way, and can stop it. `None` if there is nobody on a side yet.
    ///
    /// A game's first estimate does not wait for the rehearsal, and the count starts again if that changes play.
    pub fn of(game: &Game, settings: Settings, hear: &dyn Fn(&Self) -> bool) -> Option<Self> {
        if let Some(beaten) = game.beaten_side() {
            let win_rate = f64::from(beaten == Side::Monsters);
            let hp_left = game.party_hp_left();
            return Some(Self {
                win_rate,
                rounds_left: 0.0,
                deaths: Vec::new(),
                fights: 0,
                hp_left,
                hp_deviation: 0.0,
            });
        }
        if !Side::ALL.iter().all(|&side| game.order().iter().any(|it| it.side == side)) {
            return None;
        }
        let started =
            (!game.has_started()).then(|| game.after(&Command::Start, &mut Roller::middling().asking(Prompting::All)));
        let started = started.transpose().ok()?;
        let game = started.as_ref().map_or(game, |(started, _)| started);
        let (mut counts, creatures) = (Counts::default(), game.order().len() as u64);
        let mut rehearsal = game.compiled.earlier_rehearsal(settings.fights);
        loop {
            let ai = rehearsal.as_ref().map_or(game.compiled.ai(), |it| &it.ai);
            let batch = (counts.fights * creatures).clamp(FIRST_BATCH, LARGEST_BATCH).div_ceil(creatures);
            let (first, end) = (counts.fights, settings.fights.min(counts.fights + batch));
            let chunks =
                (0..(end - first).div_ceil(FIGHTS_A_CHUNK)).into_par_iter().map(|nth| first + nth * FIGHTS_A_CHUNK);
            let played = chunks.map(|first| play(game, ai, settings.seed, first..end.min(first + FIGHTS_A_CHUNK)));
            counts = counts.plus(played.reduce(Counts::default, Counts::plus));
            let odds = counts.odds(game);
            if end >= settings.fights || !hear(&odds) {
                return Some(odds);
            }
            if rehearsal.is_none() {
                let Some(new) = game.compiled.rehearse(settings.fights, &|| hear(&odds)) else { return Some(odds) };
                if new.changes_play() {
                    counts = Counts::default();
                }
                rehearsal = Some(new);
            }
        }
    }
}

fn play(game: &Game, ai: &Ai, seed: u64, indices: Range<u64>) -> Counts {
    let plan = &game.compiled.plan;
    let mut fight = Fight::resume(plan, game.state.clone(), ai, SeededDice::new(plan), ());
    let mut counts = Counts { deaths: vec![0; plan.seats.len()], ..Counts::default() };
    for index in indices {
        fight.state.copy_from(&game.state);
        fight.dice.start_fight(seed, index);
        if !game.prompts().is_empty() {
            fight.state = settled(game, Roller::seeded(seed.rotate_left(32) ^ index));
        }
        if let Some(actor) = game.current().filter(|_| game.record.ledger.action_presumed) {
            fight.apply(&fight::Command { who: actor.id, deed: Deed::SpendAction });
        }
        let outcome = fight.play_on();
        fight.view().dead_after(outcome).into_iter().for_each(|seat| counts.deaths[seat.index()] += 1);
        let turns_at =
            |state: &State| u64::from(state.field.round) * state.order.len() as u64 + u64::from(state.field.cursor);
        counts.turns += (turns_at(&fight.state) + 1).saturating_sub(turns_at(&game.state));
        counts.wins += u64::from(outcome == Outcome::Win);
        let hp_left = (100.0 * party_hp_left(fight.view())).round() as u64;
        counts.hp_left += hp_left;
        counts.hp_left_squared += hp_left.pow(2);
        counts.fights += 1;
    }
    counts
}

/// The fight with every open prompt rolled, so that a save which is still to be made counts at its chances.
fn settled(game: &Game, mut dice: Roller) -> State {
    game.prompts().iter().fold(game.state.clone(), |state, prompt| {
        let (state, _) = Referee::new(&game.compiled, Some(prompt), Prompting::None, &mut dice).attempt(state);
        let referee = Referee::new(&game.compiled, None, Prompting::None, &mut dice);
        referee.run(state, |fight| prompt.then.iter().for_each(|command| fight.apply(command))).0
    })
}

impl Counts {
    fn plus(mut self, other: Self) -> Self {
        self.deaths.resize(self.deaths.len().max(other.deaths.len()), 0);
        self.deaths.iter_mut().zip(other.deaths).for_each(|(sum, more)| *sum += more);
        Self {
            fights: self.fights + other.fights,
            wins: self.wins + other.wins,
            turns: self.turns + other.turns,
            hp_left: self.hp_left + other.hp_left,
            hp_left_squared: self.hp_left_squared + other.hp_left_squared,
            ..self
        }
    }

    fn odds(&self, game: &Game) -> Odds {
        let rate = |count: u64| count as f64 / self.fights.max(1) as f64;
        let mut heroes = Vec::from_iter(
            game.order().iter().filter(|it| it.side == Side::Heroes && it.life != Life::Dead && !it.is_summoned()),
        );
        let deaths_of = |it| self.deaths.get(game.seat(it).index()).copied().unwrap_or(0);
        heroes.sort_by_key(|it| std::cmp::Reverse(deaths_of(it)));
        Odds {
            win_rate: rate(self.wins),
            rounds_left: (rate(self.turns) / game.state.order.len() as f64).max(0.1),
            deaths: heroes
                .into_iter()
                .map(|it| Risk { name: it.name.clone(), death_rate: rate(deaths_of(it)) })
                .collect(),
            fights: self.fights,
            hp_left: rate(self.hp_left) / 100.0,
            hp_deviation: (rate(self.hp_left_squared) - rate(self.hp_left).powi(2)).max(0.0).sqrt() / 100.0,
        }
    }
}
