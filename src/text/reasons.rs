//! Why the AI chose a move, in words.

use super::{capitalised, join_with};
use crate::core::ai::{Alternative, Grounds, Reasoning};
use crate::core::fight::{Decision, Plan};
use crate::core::model::Who;

/// "Fireball is worth 61 points of damage, against 33 for Scorching Ray on Ogre and 9 for Fire Bolt on Ogre."
pub fn why(plan: &Plan, names: &[String], Reasoning { chosen, rejected }: &Reasoning) -> String {
    let named = |it: &Alternative| {
        let Decision::Use(choice) = it.decision else { return format!("to {}", it.decision.verb()) };
        let (what, target) = (&plan[choice.what], &names[choice.target.index()]);
        let is_aimed = choice.opening.is_some() || !what.aim.is_area() && !matches!(what.aim.who, Who::Me | Who::Other);
        if is_aimed { format!("{} on {target}", plan[what.name]) } else { plan[what.name].clone() }
    };
    let others = rejected.iter().filter_map(|it| match it.grounds {
        Grounds::Worth(worth) => Some(format!("{worth:.0} for {}", named(it))),
        Grounds::Habit | Grounds::Unchanged => None,
    });
    let (name, others) = (capitalised(&named(chosen)), join_with(others, "and"));
    match (chosen.grounds, chosen.decision, others.is_empty()) {
        (_, Decision::TakeOff, _) => "Flying gives a strike from the air, or a way past the front line.".to_owned(),
        (Grounds::Unchanged, ..) => format!("{name} carries on a fight that has not changed."),
        (Grounds::Habit, _, true) => format!("{name} is a habit here."),
        (Grounds::Habit, _, false) => format!("{name} is a habit here. The other choices come to {others}."),
        (Grounds::Worth(worth), Decision::StepBack, _) => {
            format!("Having room to shoot is worth {worth:.0} points of damage.")
        }
        (Grounds::Worth(worth), _, true) => {
            format!("{name} is worth {worth:.0} points of damage, and nothing else is of use.")
        }
        (Grounds::Worth(worth), _, false)
            if rejected.iter().any(|it| matches!(it.grounds, Grounds::Worth(it) if it > worth + 1.0)) =>
        {
            format!("{name} is worth {worth:.0} points of damage, against {others}. Nobody plays flawlessly.")
        }
        (Grounds::Worth(worth), _, false) => format!("{name} is worth {worth:.0} points of damage, against {others}."),
    }
}
