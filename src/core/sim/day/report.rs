//! The figures of many days.

use serde::Serialize;

use super::DaySimulation;
use super::rest::Reserves;
use crate::core::fight::Outcome;
use crate::core::sim::tally::PARTS;

/// What came of playing a day many times. Rates run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DayReport {
    /// How many days were played.
    pub days: u64,
    /// The seed that they were played with.
    pub seed: u64,
    /// How often the party wins every fight.
    pub survival_rate: f64,
    /// How often at least one hero dies.
    pub any_death_rate: f64,
    /// The fights, in order.
    pub encounters: Vec<DayFight>,
}

/// One fight of the day. All but the first two rates are among the days that reached it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DayFight {
    /// The encounter's name.
    pub name: String,
    /// The share of all days that get this far.
    pub reached_rate: f64,
    /// The share of all days that end here.
    pub lost_here_rate: f64,
    /// How often the heroes win it.
    pub win_rate: f64,
    /// How often a hero dies in this fight.
    pub death_rate: f64,
    /// Its mean length.
    pub rounds: f64,
    /// The share of its hit points that the party begins it with.
    pub party_hp_before: f64,
    /// What is left when the fight ends, before any rest. A beaten party has nothing.
    pub party_hp_left: f64,
    /// The share of its hit dice.
    pub hit_dice_left: f64,
    /// The share of its spell slots, if it has any.
    pub slots_left: Option<f64>,
    /// The share of its other daily uses, if it has any.
    pub uses_left: Option<f64>,
    /// Whether a short rest follows.
    pub short_rest_after: bool,
}

impl DayReport {
    pub(super) fn new(simulation: &DaySimulation, tally: &Tally) -> Self {
        let of_all = |count: u64| count as f64 / tally.days.max(1) as f64;
        let (has_slots, has_uses) = simulation.party.has_slots_and_uses();
        let by_fight = simulation.stages.iter().zip(&tally.by_fight).map(|(stage, sums)| {
            let mean = |sum: u64| sum as f64 / sums.reached.max(1) as f64;
            let [hp, hit_dice, slots, uses] = sums.left.map(|sum| mean(sum) / PARTS);
            DayFight {
                name: stage.name.clone(),
                reached_rate: of_all(sums.reached),
                lost_here_rate: of_all(sums.reached - sums.wins),
                win_rate: mean(sums.wins),
                death_rate: mean(sums.with_a_death),
                rounds: mean(sums.rounds),
                party_hp_before: mean(sums.hp_before) / PARTS,
                party_hp_left: hp,
                hit_dice_left: hit_dice,
                slots_left: has_slots.then_some(slots),
                uses_left: has_uses.then_some(uses),
                short_rest_after: stage.short_rest_after,
            }
        });
        Self {
            days: tally.days,
            seed: simulation.settings.seed,
            survival_rate: of_all(tally.by_fight.last().map_or(0, |last| last.wins)),
            any_death_rate: of_all(tally.with_a_death),
            encounters: by_fight.collect(),
        }
    }

    /// The index of the fight that ends the most days, if any does.
    pub fn worst(&self) -> Option<usize> {
        let lost = self.encounters.iter().map(|fight| fight.lost_here_rate).enumerate().filter(|&(_, rate)| rate > 0.0);
        lost.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }
}

/// Whole numbers, so that the order in which threads finish changes nothing.
pub(super) struct Tally {
    pub days: u64,
    pub with_a_death: u64,
    pub by_fight: Vec<FightTally>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct FightTally {
    reached: u64,
    wins: u64,
    with_a_death: u64,
    rounds: u64,
    hp_before: u64,
    /// In the order of [`Reserves`].
    left: [u64; 4],
}

fn parts(share: f32) -> u64 {
    (f64::from(share) * PARTS).round() as u64
}

impl FightTally {
    pub fn begin(&mut self, reserves: Reserves) {
        self.reached += 1;
        self.hp_before += parts(reserves.hp);
    }

    pub fn end(
        &mut self,
        outcome: Outcome,
        Reserves { hp, hit_dice, slots, uses }: Reserves,
        someone_died: bool,
        rounds: u16,
    ) {
        self.wins += u64::from(outcome == Outcome::Win);
        self.with_a_death += u64::from(someone_died);
        self.rounds += u64::from(rounds);
        self.left.iter_mut().zip([hp, hit_dice, slots, uses]).for_each(|(sum, share)| *sum += parts(share));
    }
}

impl Tally {
    pub fn new(fights: usize) -> Self {
        Self { days: 0, with_a_death: 0, by_fight: vec![FightTally::default(); fights] }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.days += other.days;
        self.with_a_death += other.with_a_death;
        for (sum, more) in self.by_fight.iter_mut().zip(other.by_fight) {
            sum.reached += more.reached;
            sum.wins += more.wins;
            sum.with_a_death += more.with_a_death;
            sum.rounds += more.rounds;
            sum.hp_before += more.hp_before;
            sum.left.iter_mut().zip(more.left).for_each(|(sum, more)| *sum += more);
        }
        self
    }
}
