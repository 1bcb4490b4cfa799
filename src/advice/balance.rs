//! Several different ways to bring a fight to an aim.

use std::sync::Arc;

use super::draft::Draft;
use super::kin::{Bestiary, COMPANIONS, Nature, weight, weight_of_xp};
use super::search::{Search, shortlist};
use super::{Aim, Fit, Suggestion, Watcher, go_on};
use crate::core::model::{Creature, CreatureType, Encounter, Line, Side};
use crate::core::rules::xp;
use crate::core::sim::Settings;
use crate::error::Result;

/// The search ends with this many suggestions on target. With fewer than `FEW`, it tries the drastic ways too.
const ENOUGH: usize = 5;
const FEW: usize = 3;
/// How many times more, or fewer, hit points a monster may be given: as the change itself, and to round one off.
const HP_REACH: f64 = 10.0;
const TRIM: f64 = 2.0;
const DAMAGE_PERCENTS: (u16, u16) = (15, 400);
const MOST_ADDED: u32 = 24;
const SWAPS: usize = 7;

/// One kind of change. Rows are those of the draft.
enum Way {
    Count(usize),
    HitPoints(usize),
    Damage(usize),
    Swap(usize),
    Cover(usize),
    /// The best companion for the monsters, or the next best, and so on.
    Minions(usize),
    /// All the free monsters at once.
    Might,
    Thinning,
    Allies,
}

impl Way {
    fn is_drastic(&self) -> bool {
        matches!(self, Self::Might | Self::Thinning | Self::Allies | Self::Minions(2..))
    }
}

/// Those on target come first, and among them the smallest change. If few or none are, the nearest follow.
pub fn balance(
    encounter: &Encounter,
    monsters: &[Arc<Creature>],
    aim: Aim,
    settings: Settings,
    watcher: &dyn Watcher<Vec<Suggestion>>,
) -> Result<Vec<Suggestion>> {
    let (mut search, draft) = (Search::new(aim, settings, watcher)?, Draft::of(encounter));
    let as_it_is = search.confirm(&draft)?;
    let rounds = as_it_is.report.rounds.mean;
    let options = Options { encounter, draft, bestiary: Bestiary::new(monsters), harder: as_it_is.miss.is_too_easy() };
    let (mut found, ways) = (vec![as_it_is], options.ways());
    for (nth, way) in ways.iter().enumerate() {
        let sure: Vec<_> = found.iter().filter(|it| it.is_sure()).cloned().collect();
        let progress = (nth as f32 / ways.len() as f32).max(sure.len() as f32 / (ENOUGH + 1) as f32);
        watcher.see(&shortlist(&sure, |it| it.size), progress);
        if sure.len() >= if way.is_drastic() { FEW } else { ENOUGH } {
            break;
        }
        // A way that leads past the limits on a creature's figures is no way, and the others remain.
        let settled = search.settle(&options.ladder(way), TRIM).ok().flatten();
        go_on(watcher)?;
        found.extend(settled.filter(|new| found.iter().all(|old| old.changes != new.changes)));
    }
    // Rewriting the main monster may be enough to get the length right. If not, all are rewritten.
    let free = options.draft.free_rows();
    for rows in [&free[..free.len().min(1)], &free[..]].into_iter().take(free.len()) {
        if aim != Aim::Usual || found.iter().any(|it| it.is_sure() && it.fit == Fit::Meets) {
            break;
        }
        watcher.see(&shortlist(&found, |it| it.size), 0.9);
        let paced = pace(&mut search, &options.draft, rows, rounds).ok().flatten();
        go_on(watcher)?;
        found.extend(paced.filter(|it| it.fit == Fit::Meets));
    }
    Ok(shortlist(&found, |it| it.size))
}

/// Sets the length of the fight with hit points, and then its danger with damage.
fn pace(search: &mut Search, draft: &Draft, rows: &[usize], mut rounds: f64) -> Result<Option<Suggestion>> {
    const WANTED: f64 = 4.7;
    const TRIES: usize = 4;
    let (mut factor, mut ladder) = (1.0, Vec::new());
    for _ in 0..TRIES {
        factor = (factor * WANTED / rounds).clamp(HP_REACH.recip(), HP_REACH);
        ladder = draft.with_hp_times(rows, factor).by_damage(rows, DAMAGE_PERCENTS.0..=DAMAGE_PERCENTS.1);
        let Some((_, report)) = search.nearest(&ladder)? else { break };
        rounds = report.rounds.mean;
        if (rounds - WANTED).abs() < 0.6 {
            break;
        }
    }
    search.settle(&ladder, TRIM)
}

struct Options<'a> {
    encounter: &'a Encounter,
    draft: Draft<'a>,
    bestiary: Bestiary,
    /// Which way the fight has to go.
    harder: bool,
}

impl<'a> Options<'a> {
    /// The likeliest to be small come first, and the drastic ones last.
    fn ways(&self) -> Vec<Way> {
        let free = self.draft.free_rows();
        let (main, second) = (free.first().copied(), free.get(1).copied());
        // The lesser monsters make the finer steps.
        let mut counted: Vec<_> = free.iter().copied().take(3).collect();
        counted.sort_by(|&one, &other| {
            self.draft.group(one).creature.level.total_cmp(&self.draft.group(other).creature.level)
        });
        let counts = counted.into_iter().map(Way::Count);
        let minions = |nth| self.harder.then_some(Way::Minions(nth));
        // Cover is lost by advancing, so it is for those who stand back.
        let sheltered = free.iter().copied().find(|&row| {
            let group = self.draft.group(row);
            if self.harder { matches!(group.line, Line::Middle | Line::Back) } else { group.staging.cover.is_some() }
        });
        let others = [
            main.map(Way::HitPoints),
            minions(0),
            main.map(Way::Swap),
            sheltered.map(Way::Cover),
            main.map(Way::Damage),
            minions(1),
            second.map(Way::Swap),
            second.filter(|_| !self.harder).map(|_| Way::Thinning),
            main.map(|_| Way::Might),
            minions(2),
            minions(3),
            (!self.harder).then_some(Way::Allies),
        ];
        counts.chain(others.into_iter().flatten()).collect()
    }

    fn ladder(&self, way: &Way) -> Vec<Draft<'a>> {
        let (draft, harder) = (&self.draft, self.harder);
        let furthest = if harder { HP_REACH } else { HP_REACH.recip() };
        match *way {
            Way::Count(row) => {
                let count = draft.group(row).count;
                draft.by_count(row, if harder { count..count + MOST_ADDED.max(2 * count) + 1 } else { 0..count })
            }
            Way::HitPoints(row) => draft.by_hp(&[row], furthest),
            Way::Damage(row) => {
                draft.by_damage(&[row], if harder { 100..=DAMAGE_PERCENTS.1 } else { DAMAGE_PERCENTS.0..=100 })
            }
            Way::Swap(row) => draft.by_swap(row, &self.stand_ins(row)),
            Way::Cover(row) => draft.by_cover(row),
            Way::Minions(nth) => self.minions().get(nth).map_or_else(Vec::new, |minion| {
                let (draft, row) = draft.joined_by(Side::Monsters, minion, 1);
                draft.by_count(row, 1..=MOST_ADDED)
            }),
            Way::Might => draft.by_might(&draft.free_rows(), furthest),
            Way::Thinning => draft.by_thinning(&draft.free_rows()),
            Way::Allies => self.ally().map_or_else(Vec::new, |ally| {
                let (draft, row) = draft.joined_by(Side::Heroes, ally, 1);
                // More than this, and the fight is no longer the party's.
                let most = self.encounter.party().map(|group| group.count).sum();
                draft.by_count(row, (1..=most).rev())
            }),
        }
    }

    /// Not one that is there already, nor more of a pinned one under a longer name.
    fn is_newcomer(&self, creature: &Creature) -> bool {
        let name = creature.name.to_lowercase();
        self.encounter.groups.iter().all(|group| {
            let present = group.creature.name.to_lowercase();
            if group.pinned { !name.contains(&present) } else { name != present }
        })
    }

    /// The closest relative at each of several challenges, in the direction wanted.
    fn stand_ins(&self, row: usize) -> Vec<&Arc<Creature>> {
        let old = &self.draft.group(row).creature;
        let mut kin = self.bestiary.kin(&Nature::of(old));
        kin.retain(|(it, _)| {
            let level = it.creature.level;
            self.is_newcomer(&it.creature) && if self.harder { level > old.level } else { level < old.level }
        });
        let is_alone = self.encounter.side(Side::Monsters).count() == 1;
        let least = if is_alone && kin.iter().all(|&(_, affinity)| affinity < COMPANIONS) { 1 } else { COMPANIONS };
        let gap = |it: &Nature| (it.creature.level - old.level).abs();
        kin.sort_by(|one, other| other.1.cmp(&one.1).then(gap(one.0).total_cmp(&gap(other.0))));
        let mut picked: Vec<&Arc<Creature>> = Vec::new();
        for (it, _) in kin.into_iter().filter(|&(_, affinity)| affinity >= least) {
            if picked.len() < SWAPS && picked.iter().all(|other| other.level != it.creature.level) {
                picked.push(&it.creature);
            }
        }
        picked.sort_by(|one, other| one.level.total_cmp(&other.level));
        picked
    }

    /// About what a fair match for one hero weighs.
    fn hero_weight(&self) -> f64 {
        let levels = self.encounter.party().map(|group| group.creature.level);
        weight_of_xp(xp::high_budget(levels.fold(1.0, f32::max)))
    }

    /// Companions for the strongest monster, best first: close kin, below it in rank, yet not beneath the party's notice.
    fn minions(&self) -> Vec<&Arc<Creature>> {
        let monsters = self.encounter.side(Side::Monsters).map(|group| &group.creature);
        let Some(chief) = monsters.max_by(|one, other| one.level.total_cmp(&other.level)) else { return Vec::new() };
        let mut kin = self.bestiary.kin(&Nature::of(chief));
        kin.retain(|(it, _)| self.is_newcomer(&it.creature));
        // Distant kin are for when nothing else can change.
        if !self.draft.free_rows().is_empty() {
            kin.retain(|&(_, affinity)| affinity >= COMPANIONS);
        }
        let ideal = self.hero_weight() / 4.0;
        let misfit = |(it, affinity): &(&Nature, u32)| {
            let unfit = f64::from(it.creature.level >= chief.level) + f64::from(it.is_solitary());
            (weight(&it.creature) / ideal).ln().abs() + unfit - 0.4 * f64::from(*affinity)
        };
        kin.sort_by(|one, other| misfit(one).total_cmp(&misfit(other)));
        kin.into_iter().map(|(it, _)| &it.creature).collect()
    }

    /// A person who could be hired, about half a hero's match. Stat blocks for such people speak "any" language.
    fn ally(&self) -> Option<&Arc<Creature>> {
        let people = self.bestiary.iter().map(|it| &it.creature).filter(|it| {
            it.kind == Some(CreatureType::Humanoid)
                && it.languages.to_lowercase().starts_with("any")
                && self.is_newcomer(it)
        });
        let misfit = |it: &Creature| (2.0 * weight(it) / self.hero_weight()).ln().abs();
        people.min_by(|one, other| misfit(one).total_cmp(&misfit(other)).then(other.ac.cmp(&one.ac)))
    }
}
