//! An encounter with changes pencilled in, and the ladders of drafts that a search climbs.
//!
//! Every ladder runs from its easiest fight to its hardest.

use std::sync::Arc;

use super::kin::weight;
use super::rescale;
use crate::core::model::{Cover, Creature, Encounter, Group, Line, Side, limits};

/// Each rung of a ladder of hit points has this much more than the last.
const HP_STEP: f64 = 1.02;
const DAMAGE_STEP: u16 = 5;
const UNSCALED: u16 = 100;

/// One difference between an encounter and a suggestion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Count { name: String, from: u32, to: u32 },
    Swap { from: String, to: String },
    Add { name: String, count: u32, side: Side },
    HitPoints { name: String, from: u32, to: u32 },
    Damage { name: String, percent: u16, has_spells: bool },
    Cover { name: String, cover: Option<Cover> },
}

#[derive(Clone)]
pub struct Draft<'a> {
    base: &'a Encounter,
    /// One for each of the base's groups, and then those that were added.
    rows: Vec<Row>,
}

#[derive(Clone)]
struct Row {
    group: Group,
    hp: u32,
    damage_percent: u16,
}

impl Row {
    fn new(group: Group) -> Self {
        Self { hp: group.creature.hp, damage_percent: UNSCALED, group }
    }

    fn weight(&self) -> f64 {
        f64::from(self.group.count) * weight(&self.group.creature)
    }

    fn finished(&self) -> Group {
        if self.hp == self.group.creature.hp && self.damage_percent == UNSCALED {
            return self.group.clone();
        }
        let mut creature = rescale::with_hp(&self.group.creature, self.hp);
        if self.damage_percent != UNSCALED {
            creature = rescale::with_damage(&creature, self.damage_percent);
        }
        Group { creature: Arc::new(creature), linked: false, ..self.group.clone() }
    }
}

impl<'a> Draft<'a> {
    pub fn of(base: &'a Encounter) -> Self {
        Self { base, rows: base.groups.iter().cloned().map(Row::new).collect() }
    }

    pub fn encounter(&self) -> Encounter {
        let groups = self.rows.iter().filter(|row| row.group.count > 0).map(Row::finished).collect();
        Encounter { groups, ..self.base.clone() }
    }

    pub fn group(&self, row: usize) -> &Group {
        &self.rows[row].group
    }

    /// The rows of monsters that are not pinned, the weightiest first.
    pub fn free_rows(&self) -> Vec<usize> {
        let is_free = |group: &Group| group.side == Side::Monsters && !group.pinned && group.count > 0;
        let mut rows: Vec<_> = (0..self.rows.len()).filter(|&row| is_free(self.group(row))).collect();
        rows.sort_by(|&one, &other| self.rows[other].weight().total_cmp(&self.rows[one].weight()));
        rows
    }

    /// The row whose hit points make up the last few points: one that has changed already, if there is one.
    pub fn row_to_trim(&self) -> Option<usize> {
        let rows = self.free_rows();
        rows.iter().copied().find(|&row| !self.changes_in(row).is_empty()).or(rows.first().copied())
    }

    pub fn changes(&self) -> Vec<Change> {
        (0..self.rows.len()).flat_map(|row| self.changes_in(row)).collect()
    }

    fn changes_in(&self, row: usize) -> Vec<Change> {
        let Row { group, hp, damage_percent } = &self.rows[row];
        let (name, mut changes) = (|| group.creature.name.clone(), Vec::new());
        match self.base.groups.get(row) {
            None => changes.push(Change::Add { name: name(), count: group.count, side: group.side }),
            Some(was) => {
                if was.creature.name != group.creature.name {
                    changes.push(Change::Swap { from: was.creature.name.clone(), to: name() });
                }
                if was.count != group.count {
                    changes.push(Change::Count { name: name(), from: was.count, to: group.count });
                }
                if was.staging.cover != group.staging.cover {
                    changes.push(Change::Cover { name: name(), cover: group.staging.cover });
                }
            }
        }
        if *hp != group.creature.hp {
            changes.push(Change::HitPoints { name: name(), from: group.creature.hp, to: *hp });
        }
        if *damage_percent != UNSCALED {
            let has_spells = group.creature.casting.known().next().is_some();
            changes.push(Change::Damage { name: name(), percent: *damage_percent, has_spells });
        }
        changes
    }

    /// How much it differs from its base: the share of the monsters that is touched, and a little for each edit.
    pub fn size(&self) -> f64 {
        const EACH_EDIT: f64 = 0.2;
        // A count is changed without rewriting a stat block or finding a new one.
        const COUNT_DISCOUNT: f64 = 0.6;
        let weight_of = |group: &Group| f64::from(group.count) * weight(&group.creature);
        let moved = self.rows.iter().enumerate().map(|(index, row)| {
            let (now, was) = (row.weight(), self.base.groups.get(index));
            let recast = match was {
                Some(was) if was.creature.name == row.group.creature.name => {
                    COUNT_DISCOUNT * (now - weight_of(was)).abs()
                }
                Some(was) => now.max(weight_of(was)),
                None => now,
            };
            let factors = [f64::from(row.hp) / f64::from(row.group.creature.hp), f64::from(row.damage_percent) / 100.0];
            recast + factors.iter().map(|factor| now * (factor.max(factor.recip()) - 1.0)).sum::<f64>()
        });
        let whole: f64 = self.base.side(Side::Monsters).map(weight_of).sum();
        moved.sum::<f64>() / whole.max(1.0) + EACH_EDIT * self.changes().len() as f64
    }

    fn with(&self, rows: &[usize], change: impl Fn(&mut Row)) -> Self {
        let mut draft = self.clone();
        rows.iter().for_each(|&row| change(&mut draft.rows[row]));
        draft
    }

    pub fn with_hp_times(&self, rows: &[usize], factor: f64) -> Self {
        let (least, most) = limits::HIT_POINTS.into_inner();
        self.with(rows, |row| row.hp = ((f64::from(row.hp) * factor).round() as u32).clamp(least, most))
    }

    /// A monster that stands alone stays alone, and has its hit points scaled instead.
    pub fn with_numbers_times(&self, rows: &[usize], factor: f64) -> Self {
        let (lone, several): (Vec<_>, Vec<_>) = rows.iter().partition(|&&row| self.group(row).count == 1);
        let scaled = |row: &mut Row| row.group.count = ((f64::from(row.group.count) * factor).round() as u32).max(1);
        self.with_hp_times(&lone, factor).with(&several, scaled)
    }

    /// With a group from the library, and the row that it is in.
    pub fn joined_by(&self, side: Side, creature: &Arc<Creature>, count: u32) -> (Self, usize) {
        let (mut draft, mut group) = (self.clone(), Group::new(side, Arc::clone(creature), count));
        (group.linked, group.staging.ally) = (true, side == Side::Heroes);
        group.surprised = self.base.side(side).next().is_some() && self.base.side(side).all(|it| it.surprised);
        draft.rows.push(Row::new(group));
        (draft, self.rows.len())
    }

    pub fn is_playable(&self) -> bool {
        let groups = || self.rows.iter().map(|row| &row.group);
        groups().map(|group| group.count as usize).sum::<usize>() <= limits::CREATURES
            && groups().any(|group| group.side == Side::Monsters && group.count > 0)
            && groups()
                .all(|it| if it.count == 0 { !it.staging.is_goal } else { self.base.room.fits(it.creature.size) })
    }

    /// Leaves out rungs that cannot be played, or that change nothing from the one before or from the base.
    fn ladder(rungs: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut rungs: Vec<_> = rungs.filter(|draft| draft.is_playable() && !draft.changes().is_empty()).collect();
        rungs.dedup_by_key(|draft| draft.changes());
        rungs
    }

    pub fn by_count(&self, row: usize, counts: impl Iterator<Item = u32>) -> Vec<Self> {
        Self::ladder(counts.map(|count| self.with(&[row], |row| row.group.count = count)))
    }

    pub fn by_cover(&self, row: usize) -> Vec<Self> {
        let covers = [None, Some(Cover::Half), Some(Cover::ThreeQuarters)];
        Self::ladder(covers.into_iter().map(|cover| self.with(&[row], |row| row.group.staging.cover = cover)))
    }

    /// Fewer of every one of them, down to one of each.
    pub fn by_thinning(&self, rows: &[usize]) -> Vec<Self> {
        const STEPS: u32 = 40;
        Self::ladder(
            (1..STEPS).map(|step| self.with(rows, |row| row.group.count = (row.group.count * step).div_ceil(STEPS))),
        )
    }

    /// From the hit points that they have now to `furthest` times as many.
    pub fn by_hp(&self, rows: &[usize], furthest: f64) -> Vec<Self> {
        Self::ladder(factors(furthest).map(|factor| self.with_hp_times(rows, factor)))
    }

    pub fn by_damage(&self, rows: &[usize], percents: std::ops::RangeInclusive<u16>) -> Vec<Self> {
        let percents = percents.step_by(DAMAGE_STEP.into());
        Self::ladder(percents.map(|percent| self.with(rows, |row| row.damage_percent = percent)))
    }

    /// Hit points and damage together.
    pub fn by_might(&self, rows: &[usize], furthest: f64) -> Vec<Self> {
        Self::ladder(factors(furthest).map(|factor| {
            let percent = ((100.0 * factor / f64::from(DAMAGE_STEP)).round() as u16).max(1) * DAMAGE_STEP;
            self.with_hp_times(rows, factor).with(rows, |row| row.damage_percent = percent)
        }))
    }

    /// `others` are in order of challenge.
    pub fn by_swap(&self, row: usize, others: &[&Arc<Creature>]) -> Vec<Self> {
        Self::ladder(others.iter().map(|&other| {
            self.with(&[row], |row| {
                let line = Some(row.group.line).filter(|&line| line == Line::Air && other.can_stand_in(line));
                let line = line.unwrap_or(other.line);
                *row = Row::new(Group { creature: Arc::clone(other), line, linked: true, ..row.group.clone() });
            })
        }))
    }
}

/// Rising factors between 1 and `furthest`, without 1 itself.
pub fn factors(furthest: f64) -> impl Iterator<Item = f64> {
    let last = furthest.log(HP_STEP).round() as i32;
    (last.min(0)..=last.max(0)).filter(|&step| step != 0).map(|step| HP_STEP.powi(step))
}
