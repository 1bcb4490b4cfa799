//! Turns a boss's phases into ordinary abilities: a status for each, and a trigger that applies it.

use std::borrow::Cow;

use crate::core::model::limits::{self, within};
use crate::core::model::{
    Ability, BossPhase, Check, Creature, DamageType, Defences, Effect, Fact, Flaw, Modifier, Occasion, PhaseStart, Set,
    Status, Target, Who, is_named,
};

pub fn as_abilities(creature: &Creature) -> Result<Cow<'_, Creature>, Flaw> {
    if creature.phases.is_empty() {
        return Ok(Cow::Borrowed(creature));
    }
    within("the number of phases", creature.phases.len(), 0..=limits::PHASES)?;
    let boss = Boss(creature);
    let mut abilities = Vec::from_iter((0..=creature.phases.len()).flat_map(|stage| boss.abilities_gained_in(stage)));
    // The later come first, so that one fall to 0 hit points does not start two.
    for (index, phase) in creature.phases.iter().enumerate().rev() {
        abilities.push(
            boss.trigger(index + 1).map_err(|flaw| Flaw::new(format!("{}: {}", phase.name, flaw.field), flaw.cause))?,
        );
    }
    Ok(Cow::Owned(Creature { abilities, phases: Vec::new(), ..creature.clone() }))
}

/// Its stage 0 is how it begins, and its phases are the stages from 1.
struct Boss<'a>(&'a Creature);

impl Boss<'_> {
    fn phase(&self, stage: usize) -> &BossPhase {
        &self.0.phases[stage - 1]
    }

    fn status_name(&self, stage: usize) -> String {
        let name = self.phase(stage).name.trim();
        let is_shared = self.0.phases.iter().filter(|other| is_named(&other.name, name)).count() > 1;
        if name.is_empty() || is_shared {
            format!("{name} (phase {})", stage + 1).trim().to_owned()
        } else {
            name.to_owned()
        }
    }

    /// That it is in one of these stages.
    fn is_in(&self, stages: std::ops::Range<usize>) -> Check {
        let holds_any =
            |stages: std::ops::Range<usize>| Check::Any(stages.map(|it| Check::Holds(self.status_name(it))).collect());
        match stages.start {
            0 => Check::Not(Box::new(holds_any(stages.end..self.0.phases.len() + 1))),
            _ => holds_any(stages),
        }
    }

    fn listed_in(&self, stage: usize) -> &[Ability] {
        if stage == 0 { &self.0.abilities } else { &self.phase(stage).abilities }
    }

    /// The first stage in which it no longer has an ability that it gains in `stage`.
    fn loses(&self, name: &str, stage: usize) -> usize {
        let takes_it = |phase: &BossPhase| {
            phase.drops.iter().chain(phase.abilities.iter().map(|it| &it.name)).any(|other| is_named(other, name))
        };
        (stage + 1..=self.0.phases.len()).find(|&later| takes_it(self.phase(later))).unwrap_or(self.0.phases.len() + 1)
    }

    /// What an ability goes by. One that replaces another needs a name of its own.
    fn name_in(&self, name: &str, stage: usize) -> String {
        let is_taken = (0..stage).flat_map(|earlier| self.listed_in(earlier)).any(|it| is_named(&it.name, name));
        if is_taken { format!("{name} ({})", self.status_name(stage)) } else { name.to_owned() }
    }

    fn abilities_gained_in(&self, stage: usize) -> impl Iterator<Item = Ability> {
        self.listed_in(stage).iter().map(move |ability| {
            let mut ability =
                Ability { name: self.name_in(&ability.name, stage), ..self.limited(ability, stage, &ability.name) };
            if stage > 0 {
                // The phase's status has these.
                ability.modifiers.clear();
            }
            ability
        })
    }

    fn limited(&self, ability: &Ability, stage: usize, name: &str) -> Ability {
        let (mut ability, stages) = (ability.clone(), stage..self.loses(name, stage));
        if stages.len() <= self.0.phases.len() {
            ability.requires.push(self.is_in(stages));
        }
        for effect in &mut ability.effects {
            if let Effect::Use(step) = effect {
                step.any_of = step.any_of.iter().flat_map(|name| self.versions_of(name)).collect();
            }
        }
        ability.parts = ability.parts.iter().map(|part| self.limited(part, stage, name)).collect();
        ability
    }

    /// A Multiattack uses whichever version of an attack is current.
    fn versions_of(&self, name: &str) -> Vec<String> {
        let has_it = |&stage: &usize| self.listed_in(stage).iter().any(|it| is_named(&it.name, name));
        let versions = Vec::from_iter((0..=self.0.phases.len()).filter(has_it).map(|stage| self.name_in(name, stage)));
        if versions.is_empty() { vec![name.to_owned()] } else { versions }
    }

    fn trigger(&self, stage: usize) -> Result<Ability, Flaw> {
        let phase = self.phase(stage);
        let hp = phase.hp.or((phase.starts == PhaseStart::Zero).then_some(self.0.hp));
        hp.map_or(Ok(()), |hp| within("hp", hp, limits::HIT_POINTS))?;
        // A heavy blow may skip a phase that starts at half, but never one that starts at 0.
        let earliest = (1..stage).rfind(|&earlier| self.phase(earlier).starts == PhaseStart::Zero).unwrap_or(0);
        let (on, is_due) = match phase.starts {
            PhaseStart::Half => (Occasion::Damaged, vec![Check::Is(Fact::Bloodied), Check::Is(Fact::AboveZero)]),
            PhaseStart::Zero => (Occasion::WouldDrop, Vec::new()),
        };
        let status = Status { name: self.status_name(stage), modifiers: self.modifiers(stage)?, ..Status::default() };
        let endings = (1..stage).map(|earlier| Effect::Remove(self.status_name(earlier)));
        let changes =
            endings.chain([Effect::Apply(status.into())]).chain(hp.map(|hp| Effect::Renew((hp as i32).into())));
        Ok(Ability {
            on: Some(on),
            requires: is_due.into_iter().chain([self.is_in(earliest..stage)]).collect(),
            target: Target { who: Who::Me, ..Target::default() },
            effects: changes.collect(),
            ..Ability::named(self.status_name(stage))
        })
    }

    /// How it differs in a stage from how it begins.
    fn modifiers(&self, stage: usize) -> Result<Vec<Modifier>, Flaw> {
        let so_far = || self.0.phases[..stage].iter().rev();
        let ac = so_far().find_map(|phase| phase.ac).unwrap_or(self.0.ac);
        within("ac", ac, limits::ARMOR_CLASS)?;
        let mut modifiers = vec![Modifier::Ac((ac - self.0.ac).into())];
        if let Some(defences) = so_far().find_map(|phase| phase.defences) {
            modifiers.extend(change_of_defences(&self.0.defences, &defences)?);
        }
        for gained_in in 1..=stage {
            let kept =
                self.listed_in(gained_in).iter().filter(|it| it.is_played() && self.loses(&it.name, gained_in) > stage);
            modifiers.extend(kept.flat_map(|it| it.modifiers.iter().cloned()));
        }
        Ok(modifiers)
    }
}

fn change_of_defences(before: &Defences, after: &Defences) -> Result<[Modifier; 5], Flaw> {
    let lists = |it: &Defences| [it.resist, it.immune, it.vulnerable, it.resist_nonmagical, it.immune_nonmagical];
    let differing = lists(before).into_iter().zip(lists(after)).map(|(one, other)| (one - other) | (other - one));
    let changed: Set<DamageType> = differing.fold(Set::EMPTY, |all, more| all | more);
    if changed.intersects(after.resist_nonmagical | after.immune_nonmagical) {
        return Err(Flaw::new("defences", "a phase cannot add a defence that holds only against nonmagical attacks"));
    }
    if !after.conditions.includes(before.conditions) {
        return Err(Flaw::new("defences", "a phase cannot take away an immunity to a condition"));
    }
    Ok([
        Modifier::LosesDefences(changed),
        Modifier::Resist(after.resist & changed),
        Modifier::Immune(after.immune & changed),
        Modifier::Vulnerable(after.vulnerable & changed),
        Modifier::ImmuneTo(after.conditions),
    ])
}
