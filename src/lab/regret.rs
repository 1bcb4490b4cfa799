//! How much win rate the AI gives away in a turn, beside the best move that playing each one out can find.

use std::cell::Cell;

use rayon::prelude::*;

use super::encounters::{self, flags};
use crate::core::ai::Ai;
use crate::core::fight::{
    Choice, Decision, Dice, Economy, Fight, MoveId, Offer, Outcome, Plan, Seat, Seats, SeededDice, State, Tactics,
    View, Window,
};
use crate::core::model::{Encounter, Side};
use crate::core::sim::{Rehearsal, score};

const MOST_TARGETS: usize = 4;
/// The moves that a first look at all of them leaves in the running.
const FINALISTS: usize = 4;
const REHEARSED_FIGHTS: u64 = 4_000;
const SHOWN: usize = 25;

/// The start of a turn in a fight that the AI has played so far.
struct Position<'a> {
    plan: &'a Plan,
    ai: &'a Ai,
    state: State,
    actor: Seat,
}

/// The AI, with its next decision made for it.
struct Forced<'a> {
    ai: &'a Ai,
    first: Cell<Option<Choice>>,
}

impl Tactics for Forced<'_> {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        let own = self.ai.choose(view, actor, window, dice);
        self.first.take().map(Decision::Use).or(own)
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.ai.aim(view, actor, options, among, dice)
    }

    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.ai.keep_at(view, actor, options, foe)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        self.ai.accept(view, offer)
    }
}

impl<'a> Position<'a> {
    /// A hero's turn in the first three rounds of a fight, if the hero can act.
    fn new(plan: &'a Plan, ai: &'a Ai, index: u64) -> Option<Self> {
        let mut fight = Fight::new(plan, ai, SeededDice::new(plan), ());
        fight.dice.start_fight(0, index);
        fight.begin();
        let turns = fight.dice.luck(Seat::FIRST) as usize % (2 * plan.principals.len());
        for turn in 0.. {
            let next = fight.state.at_cursor();
            if fight.view().is_over() || fight.state.field.round > 3 {
                return None;
            } else if turn >= turns && plan.party.contains(next) && fight.view().can_act(next) {
                break;
            }
            fight.play_turn();
        }
        fight.pass_turn();
        let actor = fight.state.field.turn.actor.filter(|&actor| fight.view().can_act(actor))?;
        Some(Self { plan, ai, actor, state: fight.state })
    }

    fn view(&self) -> View<'_> {
        View { plan: self.plan, state: &self.state }
    }

    /// Each legal ability, in its lowest and its highest slot, on a few targets.
    fn moves(&self) -> Vec<Choice> {
        let legal = Vec::from_iter(
            self.view().legal_moves(self.actor, Window::Turn).filter(|(what, _)| what.economy != Economy::Free),
        );
        let abilities = legal.chunk_by(|one, other| (one.0.name, one.0.variant) == (other.0.name, other.0.variant));
        let castings = abilities.flat_map(|castings| castings.iter().step_by((castings.len() - 1).max(1)));
        let aimed = castings.flat_map(|&(what, targets)| {
            let most = if what.aim.is_area() { 1 } else { MOST_TARGETS };
            targets.into_iter().step_by(targets.len().div_ceil(most)).map(|target| Choice::new(what.id, target))
        });
        aimed.collect()
    }

    /// The heroes' win rate and mean score, after a move or after the AI's own choice.
    fn play_out(&self, first: Option<Choice>, seed: u64, rollouts: u64) -> (f64, f64) {
        let tactics = Forced { ai: self.ai, first: Cell::new(None) };
        let mut fight = Fight::resume(self.plan, self.state.clone(), &tactics, SeededDice::new(self.plan), ());
        let (mut wins, mut scores) = (0.0, 0.0);
        for index in 0..rollouts {
            fight.state.copy_from(&self.state);
            fight.dice.start_fight(seed, index);
            tactics.first.set(first);
            let outcome = fight.play_on();
            wins += f64::from(outcome == Outcome::Win);
            scores += score(fight.view(), outcome);
        }
        (wins / rollouts as f64, scores / rollouts as f64)
    }

    /// The best move, and how it does beside the AI's choice on fresh dice, since the best of many is partly luck.
    fn regret(&self, rollouts: u64) -> (f64, Option<Choice>) {
        let best = |moves: Vec<Option<Choice>>, seed, rollouts, count| {
            let mut scored = Vec::from_iter(moves.into_iter().map(|it| (self.play_out(it, seed, rollouts).1, it)));
            scored.sort_by(|one, other| other.0.total_cmp(&one.0));
            Vec::from_iter(scored.into_iter().take(count).map(|(_, it)| it))
        };
        let finalists = best(self.moves().into_iter().map(Some).collect(), 1, rollouts / 5, FINALISTS);
        let winner = best([vec![None], finalists].concat(), 2, rollouts, 1)[0];
        (self.play_out(winner, 3, 2 * rollouts).0 - self.play_out(None, 3, 2 * rollouts).0, winner)
    }

    fn describe(&self, better: Choice) -> String {
        let (plan, view) = (self.plan, self.view());
        let name = |it: Choice| {
            let slot = plan[it.what].spell_level.map(|level| format!(" ({level})")).unwrap_or_default();
            format!("{}{slot} on {}", plan[plan[it.what].name], plan[it.target].name)
        };
        let chosen = match self.ai.choose(view, self.actor, Window::Turn, &mut SeededDice::new(plan)) {
            Some(Decision::Use(choice)) => name(choice),
            other => other.map_or("nothing", Decision::verb).to_owned(),
        };
        let standing =
            [Side::Heroes, Side::Monsters].map(|side| (plan.sides[side as usize] & self.state.field.up).len());
        format!(
            "{}, round {}, {} v {}: {chosen}, not {}",
            plan[self.actor].name,
            self.state.field.round,
            standing[0],
            standing[1],
            name(better)
        )
    }
}

pub fn report(encounters: &[Encounter], turns: u64, rollouts: u64) {
    let of_encounter = |encounter: &Encounter| {
        let plan = encounters::plan(encounter);
        let ai = Rehearsal::new(&plan, &Ai::new(&plan), REHEARSED_FIGHTS, &|| true).ai;
        let measure = |position: Position| {
            let (regret, better) = position.regret(rollouts);
            (regret, better.map(|it| format!("{}\n    {}", position.describe(it), flags(encounter))))
        };
        Vec::from_iter((0..turns).filter_map(|index| Position::new(&plan, &ai, index)).map(measure))
    };
    let mut regrets: Vec<_> = encounters.par_iter().flat_map_iter(of_encounter).collect();
    regrets.sort_by(|one, other| other.0.total_cmp(&one.0));
    for (regret, story) in regrets.iter().take(SHOWN) {
        println!("{:5.1}  {}", 100.0 * regret, story.as_deref().unwrap_or_default());
    }
    let count = regrets.len() as f64;
    let mean = regrets.iter().map(|it| it.0).sum::<f64>() / count;
    let error = regrets.iter().map(|it| (it.0 - mean).powi(2)).sum::<f64>().sqrt() / count;
    println!("Mean regret over {count} turns: {:.2} points (standard error {:.2})", 100.0 * mean, 100.0 * error);
}
