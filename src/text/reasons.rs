//! Why the AI chose a move, in words.

use super::{capitalised, join_with};
use crate::core::ai::{Alternative, Reasoning};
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
    let others = rejected.iter().filter_map(|it| Some(format!("{:.0} for {}", it.worth?, named(it))));
    let (name, others) = (capitalised(&named(chosen)), join_with(others, "and"));
    match (chosen.worth, chosen.decision, others.is_empty()) {
        (None, Decision::TakeOff, _) => "Flying gives a strike from the air, or a way past the front line.".to_owned(),
        (None, _, true) => format!("{name} is a habit here."),
        (None, _, false) => format!("{name} is a habit here. The other choices come to {others}."),
        (Some(worth), Decision::StepBack, _) => format!("Having room to shoot is worth {worth:.0} points of damage."),
        (Some(worth), _, true) => format!("{name} is worth {worth:.0} points of damage, and nothing else is of use."),
        (Some(worth), _, false) => format!("{name} is worth {worth:.0} points of damage, against {others}."),
    }
}
