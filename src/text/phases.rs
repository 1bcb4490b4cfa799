//! A boss's phases, as its stat block tells them.

use super::{Describer, capitalised, join_with};
use crate::core::model::{Ability, BossPhase, Creature, Defences, PhaseStart, Section, Set, Word};

/// For each phase, a paragraph that says what changes, and then the abilities that it brings.
pub(super) fn as_abilities(boss: &Creature, describer: &Describer) -> Vec<Ability> {
    let (mut all, mut defences) = (Vec::new(), boss.defences);
    for (number, phase) in (2..).zip(&boss.phases) {
        let title = match phase.name.trim() {
            "" => format!("Phase {number}"),
            name => format!("Phase {number}: {name}"),
        };
        all.push(Ability { text: changes(boss, phase, &defences), ..Ability::named(title) });
        defences = phase.defences.unwrap_or(defences);
        all.extend(phase.abilities.iter().map(|ability| {
            let text = format!("{}{}", time_taken(ability), describer.text(ability));
            Ability { text, ..ability.clone() }
        }));
    }
    all
}

fn changes(boss: &Creature, phase: &BossPhase, before: &Defences) -> String {
    let hp = phase.hp.or((phase.starts == PhaseStart::Zero).then_some(boss.hp));
    let mut changes = Vec::from_iter(hp.map(|hp| format!("it rises to {hp} hit points")));
    changes.extend(phase.ac.map(|ac| format!("its AC is {ac}")));
    if let Some(after) = &phase.defences {
        changes.extend(difference(before.resist, after.resist, "resistant to"));
        changes.extend(difference(before.immune, after.immune, "immune to"));
        changes.extend(difference(before.vulnerable, after.vulnerable, "vulnerable to"));
        changes.extend(difference(before.resist_nonmagical, after.resist_nonmagical, "resistant to nonmagical"));
        changes.extend(difference(before.immune_nonmagical, after.immune_nonmagical, "immune to nonmagical"));
        changes.extend(difference(before.conditions, after.conditions, "immune to being"));
    }
    if !phase.drops.is_empty() {
        changes.push(format!("it loses {}", join_with(&phase.drops, "and")));
    }
    if !phase.abilities.is_empty() {
        changes.push("it has what follows".to_owned());
    }
    let changes = if changes.is_empty() { "nothing changes".to_owned() } else { changes.join("; ") };
    format!("{}: {changes}.", capitalised(phase.starts.name()))
}

fn difference<T: Word>(before: Set<T>, after: Set<T>, quality: &str) -> impl Iterator<Item = String> {
    [("is", after - before), ("is no longer", before - after)]
        .into_iter()
        .filter(|(_, members)| !members.is_empty())
        .map(move |(verb, members)| format!("it {verb} {quality} {}", join_with(members.iter().map(Word::name), "and")))
}

/// It stands under no heading that would say so.
pub(super) fn time_taken(ability: &Ability) -> &'static str {
    match ability.section() {
        Section::Actions => "Action. ",
        Section::BonusActions => "Bonus action. ",
        Section::Reactions => "Reaction. ",
        Section::LegendaryActions => "Legendary action. ",
        Section::LairActions => "Lair action. ",
        Section::Traits | Section::Phases => "",
    }
}
