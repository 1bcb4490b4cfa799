//! What the creature whose turn it is would do, and why.

use super::game::Game;
use super::prompt::Prompting;
use super::referee::{Notes, Referee};
use super::roller::Roller;
use crate::core::fight::{Decision, Event, Manoeuvre, Seat, Seats, State};
use crate::text::{capitalised, join_with};

/// The turn is tried this often, to see what is likely to come of it.
const TRIES: usize = 24;
const MOST_NAMES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Suggestion {
    /// "Poison Breath on Ilse and Quenna."
    pub turn: String,
    /// "It would probably drop Ilse and end Bless."
    pub reason: String,
}

struct Try {
    after: State,
    runs: Vec<Notes>,
}

impl Suggestion {
    /// `None` if nobody has the turn, or there is nothing left to do in it. Ideas come round again after the last.
    pub fn of(game: &Game, whole_mob: bool, idea: usize) -> Option<Self> {
        let (actor, turn) = (game.seat(game.current()?), game.suggested_turn(whole_mob, idea));
        let attempt = |mut dice: Roller| {
            let (mut after, mut runs) = (game.state.clone(), Vec::new());
            for prompt in &turn {
                let notes;
                (after, notes) = Referee::new(&game.compiled, Some(prompt), Prompting::None, &mut dice).attempt(after);
                runs.push(notes);
            }
            Try { after, runs }
        };
        let names = game.seat_names();
        let turn = describe(game, &attempt(Roller::middling()), &names)?;
        let tries = Vec::from_iter((0..TRIES as u64).map(|seed| attempt(Roller::seeded(seed))));
        Some(Self { turn, reason: reason(game, actor, &tries, &names) })
    }
}

fn listed(seats: Seats, names: &[String]) -> String {
    let mut listed = Vec::from_iter(seats.into_iter().map(|seat| names[seat.index()].clone()));
    if listed.len() > MOST_NAMES + 1 {
        let others = listed.split_off(MOST_NAMES).len();
        listed.push(format!("{others} others"));
    }
    join_with(listed, "and")
}

fn describe(game: &Game, Try { runs, .. }: &Try, names: &[String]) -> Option<String> {
    let mut turns: Vec<(String, usize)> = Vec::new();
    for turn in runs.iter().map(|notes| one_turn(game, notes, names)).filter(|turn| !turn.is_empty()) {
        match turns.iter_mut().find(|(known, _)| *known == turn) {
            Some((_, count)) => *count += 1,
            None => turns.push((turn, 1)),
        }
    }
    let is_a_mob = runs.len() > 1;
    let parts =
        turns.iter().map(|(turn, count)| if is_a_mob { format!("{count} × {turn}") } else { capitalised(turn) });
    (!turns.is_empty()).then(|| Vec::from_iter(parts).join("; ") + ".")
}

fn one_turn(game: &Game, notes: &Notes, names: &[String]) -> String {
    let plan = &game.compiled.plan;
    let ends = notes.decisions.iter().skip(1).map(|&(start, _)| start).chain([notes.events.len()]);
    let step = |(&(start, decision), end): (&(usize, Decision), usize)| {
        let Decision::Use(choice) = decision else { return decision.verb().to_owned() };
        let (what, events) = (&plan[choice.what], &notes.events[start..end]);
        let user =
            events.iter().find_map(|event| if let Event::Used { user, .. } = event { Some(*user) } else { None });
        let target = |event: &Event| match *event {
            Event::Attack { attacker: by, target, .. }
            | Event::Damage { source: by, target, .. }
            | Event::Healed { source: by, target, .. } => Some(target).filter(|_| Some(by) == user),
            Event::Save { seat, .. } if what.aim.is_area() || what.aim.count > 1 => Some(seat),
            Event::Gained { holder, status, .. } if what.statuses().iter().any(|&(it, _)| it == status) => Some(holder),
            _ => None,
        };
        let targets: Seats =
            events.iter().filter_map(target).chain([choice.target]).filter(|&seat| Some(seat) != user).collect();
        let on = if targets.is_empty() { String::new() } else { format!(" on {}", listed(targets, names)) };
        let slot = what.slot_level(&plan.tables).map(|level| format!(" at level {level}")).unwrap_or_default();
        format!("{}{slot}{on}", plan[what.name])
    };
    let dodges = notes.events.iter().any(|event| matches!(event, Event::Manoeuvre { what: Manoeuvre::Dodge, .. }));
    let mut steps = Vec::from_iter(notes.decisions.iter().zip(ends).map(step));
    steps.extend((dodges && steps.iter().all(|step| step != "dodge")).then(|| "dodge".to_owned()));
    steps.join(", then ")
}

fn reason(game: &Game, actor: Seat, tries: &[Try], names: &[String]) -> String {
    let (view, plan) = (game.view(), &game.compiled.plan);
    let (foes, friends) = (view.enemies(actor), view.allies(actor));
    let share =
        |holds: &dyn Fn(&State) -> bool| tries.iter().filter(|it| holds(&it.after)).count() as f32 / TRIES as f32;
    let mean_change = |seats: Seats| {
        let change = |after: &State| seats.into_iter().map(|seat| after[seat].hp - view.state[seat].hp).sum::<f32>();
        (tries.iter().map(|it| change(&it.after)).sum::<f32>() / TRIES as f32).round()
    };
    let consequences = |least: f32| {
        let likely = |seats: Seats, holds: &dyn Fn(&State, Seat) -> bool| {
            seats.filter(|seat| share(&|after| holds(after, seat)) >= least)
        };
        let dropped = likely(foes & view.state.field.up, &|after, seat| !after[seat].is_up);
        let stopped =
            likely(foes.filter(|seat| view.state[seat].can_act) - dropped, &|after, seat| !after[seat].can_act);
        let raised = likely(friends - view.state.field.up, &|after, seat| after[seat].is_up);
        let broken = likely(foes & view.state.field.sustaining, &|after, seat| after[seat].sustained == 0);
        let spells =
            broken.into_iter().filter_map(|seat| view.state[seat].concentrating_on).map(|what| &plan[plan[what].name]);
        let parts = [
            ("drop", listed(dropped, names)),
            ("cost a turn to", listed(stopped, names)),
            ("bring back", listed(raised, names)),
            ("end", join_with(spells, "and")),
        ];
        join_with(
            parts.iter().filter(|(_, object)| !object.is_empty()).map(|(verb, object)| format!("{verb} {object}")),
            "and",
        )
    };
    let (probable, possible, damage, healing) =
        (consequences(0.55), consequences(0.2), -mean_change(foes), mean_change(friends));
    let amount = match (damage >= 1.0, healing >= 1.0) {
        (true, _) => Some(format!("About {damage} damage.")),
        (_, true) => Some(format!("About {healing} hit points gained.")),
        _ => None,
    };
    let outlook = [("would probably", probable), ("might", possible)].into_iter().find(|(_, what)| !what.is_empty());
    let sentences = Vec::from_iter(amount.into_iter().chain(outlook.map(|(verb, what)| format!("It {verb} {what}."))));
    if sentences.is_empty() {
        "It does no harm now, but gives a better position.".to_owned()
    } else {
        sentences.join(" ")
    }
}
