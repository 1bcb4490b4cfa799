//! Proposes whole fights for a party.
//!
//! Monsters are picked by a guess at what the party can take, and then their number is found by simulation. Each
//! result sharpens the guess for the next.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::draft::Draft;
use super::kin::{Bestiary, COMPANIONS, Nature, weight, weight_of_xp};
use super::search::{Search, shortlist};
use super::{Aim, Change, Fit, Suggestion, Watcher, go_on};
use crate::core::fight::Unplayable;
use crate::core::model::{Creature, CreatureType, Encounter, Habitat, Side, Word, words};
use crate::core::rules::xp;
use crate::core::sim::Settings;
use crate::error::{Error, Result};

const ENOUGH: usize = 4;
const TRIES: usize = 12;
/// A proposal's monsters stay near the book.
const TRIM: f64 = 1.4;
/// The share of a fight that its leader should be, and how many leaders are considered.
const LEADER: f64 = 0.55;
const LEADERS: usize = 20;

words! {
    pub enum Shape {
        Boss = "boss",
        Band = "band",
        Horde = "horde",
        Solo = "solo",
    }
}

impl Shape {
    /// How many troops there may be, and the share of the fight that each should be.
    fn troops(self) -> (RangeInclusive<u32>, f64) {
        match self {
            Self::Boss => (2..=14, 0.1),
            Self::Band => (2..=8, 0.27),
            Self::Horde => (7..=70, 0.08),
            Self::Solo => (1..=1, 1.0),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wish {
    pub kind: Option<CreatureType>,
    pub habitat: Option<Habitat>,
    pub shape: Option<Shape>,
    /// A monster that must appear.
    pub with: Option<Arc<Creature>>,
}

/// Fights for the heroes' side of `party`. The seed also decides which monsters are picked.
pub fn build(
    party: &Encounter,
    monsters: &[Arc<Creature>],
    (wish, aim): (&Wish, Aim),
    settings: Settings,
    watcher: &dyn Watcher<Vec<Suggestion>>,
) -> Result<Vec<Suggestion>> {
    let mut search = Search::new(aim, settings, watcher)?;
    let base = Encounter { groups: party.side(Side::Heroes).cloned().collect(), ..party.clone() };
    if base.party().next().is_none() {
        return Err(Error::new(Unplayable::EmptySide(Side::Heroes)));
    }
    let lives_there = |monster: &&Arc<Creature>| wish.habitat.is_none_or(|habitat| monster.habitats.contains(habitat));
    let monsters = Vec::from_iter(monsters.iter().filter(lives_there).cloned());
    let (bestiary, required) = (Bestiary::new(&monsters), wish.with.as_ref().map(Nature::of));
    let heroes = base.party().map(|it| f64::from(it.count) * weight_of_xp(xp::high_budget(it.creature.level)));
    let mut picker = Picker {
        bestiary: &bestiary,
        kind: wish.kind,
        required: required.as_ref(),
        budget: heroes.sum::<f64>() * (0.25 + 0.12 * aim.grade()),
        tried: Vec::new(),
        luck: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
    };
    let shapes = wish.shape.as_ref().map_or(Shape::ALL, std::slice::from_ref);
    let (mut found, mut setback) = (Vec::<Suggestion>::new(), None);
    for (nth, &shape) in shapes.iter().cycle().take(TRIES).enumerate() {
        let sure: Vec<_> = found.iter().filter(|it| it.is_sure()).cloned().collect();
        let meeting = sure.iter().filter(|it| it.fit == Fit::Meets).count();
        if sure.len() >= ENOUGH && meeting >= ENOUGH / 2 || sure.len() > ENOUGH + 1 {
            break;
        }
        watcher.see(
            &shortlist(&sure, blemishes),
            (nth as f32 / TRIES as f32).max(sure.len() as f32 / (ENOUGH + 2) as f32),
        );
        let Some(lineup) = picker.next(shape) else { continue };
        let settled = search.settle(&lineup.ladder(&base), TRIM);
        go_on(watcher)?;
        match settled {
            Ok(Some(mut proposal)) => {
                picker.learn_from(&proposal);
                proposal.encounter.name = lineup.title();
                found.push(proposal);
            }
            Ok(None) => {}
            Err(problem) => setback = Some(problem),
        }
    }
    if found.is_empty() {
        return Err(setback.unwrap_or_else(|| Error::new("no monsters in the library fit that wish; ask for less")));
    }
    Ok(shortlist(&found, blemishes))
}

/// Monsters as the book has them come first, and fights that are over in a flash come last.
fn blemishes(proposal: &Suggestion) -> f64 {
    let tweaks = proposal.changes.iter().filter(|change| !matches!(change, Change::Add { .. })).count();
    tweaks as f64 + 2.0 * f64::from(proposal.report.rounds.mean < 2.0)
}

/// Who is in a fight, without their numbers.
#[derive(Clone, Copy)]
struct Lineup<'a> {
    shape: Shape,
    leader: Option<&'a Nature>,
    troops: &'a Nature,
}

impl Lineup<'_> {
    fn ladder<'b>(&self, base: &'b Encounter) -> Vec<Draft<'b>> {
        let mut draft = Draft::of(base);
        if let Some(leader) = self.leader {
            draft = draft.joined_by(Side::Monsters, &leader.creature, 1).0;
        }
        let (draft, row) = draft.joined_by(Side::Monsters, &self.troops.creature, 1);
        draft.by_count(row, self.shape.troops().0)
    }

    fn title(&self) -> String {
        let troops = &self.troops.creature.name;
        match (self.leader, self.shape) {
            (Some(leader), Shape::Boss) => format!("{} with {troops} minions", leader.creature.name),
            (Some(leader), shape) => format!("{} with {troops} {shape}", leader.creature.name),
            (None, Shape::Solo) => format!("Lone {troops}"),
            (None, shape) => format!("{troops} {shape}"),
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.leader.into_iter().chain([self.troops]).map(|it| it.creature.name())
    }
}

struct Picker<'a> {
    bestiary: &'a Bestiary,
    kind: Option<CreatureType>,
    required: Option<&'a Nature>,
    /// The weight of monsters that is thought to meet the aim.
    budget: f64,
    tried: Vec<Lineup<'a>>,
    luck: Xoshiro256PlusPlus,
}

impl<'a> Picker<'a> {
    /// The lineup that best fits the shape and the budget, give or take some luck, and has not been tried.
    fn next(&mut self, shape: Shape) -> Option<Lineup<'a>> {
        const LUCK: f64 = 0.6;
        let mut lineups = self.lineups(shape);
        lineups.retain(|lineup| self.tried.iter().all(|tried| !tried.names().eq(lineup.names())));
        let scored =
            lineups.into_iter().map(|lineup| (self.misfit(&lineup) + self.luck.random_range(0.0..LUCK), lineup));
        let (_, lineup) = scored.min_by(|one, other| one.0.total_cmp(&other.0))?;
        self.tried.push(lineup);
        Some(lineup)
    }

    fn lineups(&self, shape: Shape) -> Vec<Lineup<'a>> {
        let mut main_monsters = self.main_monsters();
        let mut lineups = Vec::new();
        if shape != Shape::Boss {
            lineups.extend(main_monsters.iter().map(|&troops| Lineup { shape, leader: None, troops }));
        }
        if shape == Shape::Boss || shape != Shape::Solo && self.required.is_some() {
            main_monsters.sort_by(|one, other| self.gap(one, LEADER).total_cmp(&self.gap(other, LEADER)));
            for main in main_monsters.into_iter().take(LEADERS) {
                for companion in self.companions(main) {
                    if companion.creature.level < main.creature.level {
                        lineups.push(Lineup { shape, leader: Some(main), troops: companion });
                    } else if companion.creature.level > main.creature.level && self.required.is_some() {
                        lineups.push(Lineup { shape, leader: Some(companion), troops: main });
                    }
                }
            }
        }
        lineups
    }

    /// Those that a fight can be about. Unless they are asked for, nobody fights unicorns or goes to sea.
    fn main_monsters(&self) -> Vec<&'a Nature> {
        if let Some(required) = self.required {
            return vec![required];
        }
        let wished = || self.bestiary.iter().filter(|it| self.kind.is_none() || it.creature.kind == self.kind);
        let likely: Vec<_> = wished().filter(|it| !it.is_peaceful() && !it.needs_water()).collect();
        if likely.is_empty() { wished().collect() } else { likely }
    }

    /// One of a pair has the type that was wished for. A main monster with no close kin makes do with distant ones.
    fn companions(&self, main: &Nature) -> Vec<&'a Nature> {
        let has_the_type = |it: &Nature| self.kind.is_none() || it.creature.kind == self.kind;
        let mut kin = self.bestiary.kin(main);
        kin.retain(|(it, _)| (has_the_type(main) || has_the_type(it)) && (main.needs_water() || !it.needs_water()));
        if self.required.is_none() || kin.iter().any(|&(_, affinity)| affinity >= COMPANIONS) {
            kin.retain(|&(_, affinity)| affinity >= COMPANIONS);
        }
        kin.into_iter().map(|(it, _)| it).collect()
    }

    /// How far a monster is from being this share of the fight.
    fn gap(&self, monster: &Nature, share: f64) -> f64 {
        (weight(&monster.creature) / (share * self.budget)).ln().abs()
    }

    fn misfit(&self, lineup: &Lineup) -> f64 {
        let pairing = lineup.leader.map_or(0.0, |leader| {
            1.5 * self.gap(leader, LEADER) - 0.2 * f64::from(leader.affinity(lineup.troops).min(6))
        });
        let is_required = |name: &str| self.required.is_some_and(|required| required.creature.name == name);
        let is_stale =
            |name: &&str| !is_required(name) && self.tried.iter().any(|tried| tried.names().any(|it| it == *name));
        let is_odd_crowd = lineup.shape != Shape::Solo && lineup.troops.is_solitary();
        self.gap(lineup.troops, lineup.shape.troops().1)
            + f64::from(is_odd_crowd)
            + pairing
            + lineup.names().filter(is_stale).count() as f64
    }

    fn learn_from(&mut self, proposal: &Suggestion) {
        let monsters = proposal.encounter.side(Side::Monsters);
        let fielded: f64 = monsters.map(|group| f64::from(group.count) * weight(&group.creature)).sum();
        let wanted = match proposal.fit {
            Fit::Misses if proposal.miss.is_too_easy() => self.budget.max(fielded * TRIM),
            Fit::Misses => self.budget.min(fielded / TRIM),
            Fit::Meets | Fit::WrongLength => fielded,
        };
        self.budget = (self.budget * wanted).sqrt();
    }
}
