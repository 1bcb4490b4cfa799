//! What makes a fight dangerous, found by taking things away one at a time.

use std::sync::Arc;

use super::kin::weight;
use super::standard_error;
use crate::core::model::{Ability, Check, Cost, Creature, Effect, Encounter, Group, Section, Side, words};
use crate::core::sim::Report;
use crate::library::catalog_of;

const MOST_CAUSES: usize = 16;
/// Something that happens less often than this says too little about a fight.
const RARE: f64 = 0.03;

/// Something that can be taken out of a fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A trait, an action, a feature or a spell.
    Ability {
        creature: String,
        name: String,
    },
    /// What an attack does besides its damage.
    Rider {
        creature: String,
        attack: String,
    },
    Legendary {
        creature: String,
    },
    Lair {
        creature: String,
    },
    /// Every monster of this name.
    Monster {
        creature: String,
        count: u32,
    },
}

words! {
    /// What danger is measured in.
    pub enum Harm {
        Wipes = "party wipes",
        Deaths = "fights with a death",
        Drops = "fights in which someone drops",
    }
}

impl Harm {
    /// The gravest that happens often enough to compare.
    pub fn telling_in(report: &Report) -> Self {
        [Self::Wipes, Self::Deaths].into_iter().find(|harm| harm.rate(report) >= RARE).unwrap_or(Self::Drops)
    }

    pub fn rate(self, report: &Report) -> f64 {
        match self {
            Self::Wipes => report.tpk_rate,
            Self::Deaths => report.any_death_rate,
            Self::Drops => report.any_down_rate,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Driver {
    pub cause: Cause,
    pub harm: Harm,
    pub with: f64,
    pub without: f64,
}

impl Driver {
    /// Nothing, unless the harm falls by more than luck would explain.
    pub(super) fn measured(cause: Cause, with: &Report, without: &Report) -> Option<Self> {
        let harm = Harm::telling_in(with);
        let error = |report: &Report| standard_error(harm.rate(report), report.fights);
        let luck = (3.0 * error(with).hypot(error(without))).max(0.01);
        let (with, without) = (harm.rate(with), harm.rate(without));
        (with - without > luck).then_some(Self { cause, harm, with, without })
    }
}

/// What is worth taking away, starting with the weightiest monster's. `report` tells which spells are ever cast.
pub(super) fn causes(encounter: &Encounter, report: &Report) -> Vec<Cause> {
    let mut groups: Vec<_> = encounter.side(Side::Monsters).collect();
    let heft = |group: &Group| f64::from(group.count) * weight(&group.creature);
    groups.sort_by(|one, other| heft(other).total_cmp(&heft(one)));
    let is_mixed = groups.iter().any(|group| group.creature.name != groups[0].creature.name);
    let is_cast = |spell: &str| {
        let mut casts = report.team(Side::Monsters).flat_map(|monster| &monster.spells_cast);
        casts.any(|(name, &times)| name.eq_ignore_ascii_case(spell) && times >= 0.1)
    };
    let mut causes = Vec::new();
    for group in groups {
        let creature = || group.creature.name.clone();
        let named = |name: &str| Cause::Ability { creature: creature(), name: name.to_owned() };
        let abilities = group.creature.abilities.iter().chain(&group.staging.lair).filter(|it| it.is_played());
        let own = abilities.filter_map(|ability| match ability.section() {
            Section::LegendaryActions => Some(Cause::Legendary { creature: creature() }),
            Section::LairActions => Some(Cause::Lair { creature: creature() }),
            _ if !is_routine(ability) => Some(named(&ability.name)),
            _ => has_rider(ability).then(|| Cause::Rider { creature: creature(), attack: ability.name.clone() }),
        });
        let is_played =
            |name: &&str| catalog_of(&group.creature).feature(name).is_some_and(|it| it.ability.is_played());
        let features = group.creature.features.iter().map(|used| used.name.as_str()).filter(is_played);
        let spells = group.creature.casting.known().map(|(name, _)| name).filter(|name| is_cast(name));
        let namesakes = encounter.side(Side::Monsters).filter(|it| it.creature.name == group.creature.name);
        let whole =
            is_mixed.then(|| Cause::Monster { creature: creature(), count: namesakes.map(|it| it.count).sum() });
        for cause in whole.into_iter().chain(own).chain(features.chain(spells).map(named)) {
            if causes.len() < MOST_CAUSES && !causes.contains(&cause) {
                causes.push(cause);
            }
        }
    }
    causes
}

/// An attack or a Multiattack that can be made on every turn.
fn is_routine(ability: &Ability) -> bool {
    ability.cost == [Cost::Action] && matches!(ability.effects.first(), Some(Effect::Attack(_) | Effect::Use(_)))
}

fn has_rider(ability: &Ability) -> bool {
    let is_more = |effect: &Effect| !matches!(effect, Effect::Damage(_));
    ability.effects.iter().any(|effect| matches!(effect, Effect::Attack(attack) if attack.hit.iter().any(is_more)))
}

impl Cause {
    pub fn creature(&self) -> &str {
        let (Self::Ability { creature, .. }
        | Self::Rider { creature, .. }
        | Self::Legendary { creature }
        | Self::Lair { creature }
        | Self::Monster { creature, .. }) = self;
        creature
    }

    pub(super) fn taken_from(&self, encounter: &Encounter) -> Encounter {
        let mut lesser = encounter.clone();
        for group in
            lesser.groups.iter_mut().filter(|it| it.side == Side::Monsters && it.creature.name == self.creature())
        {
            match self {
                Self::Ability { name, .. } => forget(Arc::make_mut(&mut group.creature), name),
                Self::Rider { attack, .. } => {
                    let abilities = Arc::make_mut(&mut group.creature).abilities.iter_mut();
                    for effect in abilities.filter(|it| it.name == *attack).flat_map(|it| &mut it.effects) {
                        if let Effect::Attack(attack) = effect {
                            attack.hit.retain(|effect| matches!(effect, Effect::Damage(_)));
                        }
                    }
                }
                Self::Legendary { .. } => {
                    let abilities = Arc::make_mut(&mut group.creature).abilities.iter_mut();
                    abilities.filter(|it| it.section() == Section::LegendaryActions).for_each(disable);
                }
                Self::Lair { .. } => (group.staging.lair, group.staging.away_from_lair) = (Vec::new(), true),
                Self::Monster { .. } => group.count = 0,
            }
        }
        lesser
    }
}

fn forget(creature: &mut Creature, name: &str) {
    creature.abilities.iter_mut().filter(|it| it.name == name).for_each(disable);
    creature.features.retain(|it| it.name != name);
    let casting = &mut creature.casting;
    for spells in [&mut casting.spells, &mut casting.at_will, &mut casting.precast] {
        spells.retain(|it| it != name);
    }
    casting.per_day.remove(name);
}

/// It stays in the stat block, since a Multiattack may name it, but can never be used.
fn disable(ability: &mut Ability) {
    ability.requires.push(Check::Any(Vec::new()));
    ability.modifiers.clear();
    ability.parts.iter_mut().for_each(disable);
}
