//! The figures of a run.

use std::collections::BTreeMap;

use serde::Serialize;

use super::tally::{CHARTED_ROUNDS, HP_STEPS, PARTS, Tally, chart_index};
use super::{Difficulty, Lesson, Limit};
use crate::core::fight::{MoveId, Plan, Refill, Seat, Seats};
use crate::core::model::{DamageMode, Side, Word};
use crate::core::rules::xp;

/// Past this share of draws, the verdict is a stalemate.
const STALEMATE: f64 = 0.05;

/// What came of playing an encounter many times. Rates run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many fights were played.
    pub fights: u64,
    /// The seed that they were played with.
    pub seed: u64,
    /// Whether damage was averaged or rolled.
    pub damage: DamageMode,
    /// How often the heroes win.
    pub win_rate: f64,
    /// The 95% Wilson interval of the win rate.
    pub win_rate_ci: [f64; 2],
    /// How often the whole party falls.
    pub tpk_rate: f64,
    /// How often nobody has won after 100 rounds.
    pub draw_rate: f64,
    /// How often the party is not wiped out, but fails its goal.
    pub goal_failed_rate: f64,
    /// The part of that in which someone whom it was to protect dies. In the rest, time runs out.
    pub protected_died_rate: f64,
    /// How often at least one hero dies.
    pub any_death_rate: f64,
    /// How often at least one hero drops to 0 hit points.
    pub any_down_rate: f64,
    /// How long fights last.
    pub rounds: Rounds,
    /// The mean share of its hit points that the party has at the end.
    pub party_hp_left: f64,
    /// The mean share of its spell slots that the party spends, if it has any.
    pub party_slots_spent: Option<f64>,
    /// The verdict.
    pub difficulty: Difficulty,
    /// What the sides learnt in their rehearsal.
    pub(crate) lessons: Vec<Lesson>,
    #[serde(skip)]
    pub(crate) is_rehearsed: bool,
    /// What the books' tables make of it.
    pub(crate) xp: xp::Rating,
    /// One item for each creature, heroes first.
    pub combatants: Vec<Combatant>,
    /// Abilities that were left out.
    pub not_simulated: Vec<Unplayed>,
    /// Abilities that were played with a difference.
    pub approximated: Vec<Unplayed>,
    /// Whether some summoned creatures found no room in the fight.
    pub summons_left_out: bool,
    #[serde(skip)]
    pub(crate) charts: Charts,
    #[serde(skip)]
    pub(crate) examples: Examples,
}

/// The length of the fights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rounds {
    /// The mean number of rounds.
    pub mean: f64,
    /// Their standard deviation.
    pub sd: f64,
}

/// One creature's part. Amounts are means per fight, and include those of its summons.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Combatant {
    /// Its name, numbered if it is shared.
    pub name: String,
    /// Its side.
    pub team: Side,
    /// How often it drops to 0 hit points.
    pub down_rate: f64,
    /// How often it dies. Everyone on the losing side counts as dead.
    pub death_rate: f64,
    /// After resistances, with overkill.
    pub damage_dealt: f64,
    /// After resistances, with overkill.
    pub damage_taken: f64,
    /// Hit points restored.
    pub healing_done: f64,
    /// Casts, by spell.
    pub spells_cast: BTreeMap<String, f64>,
    /// Uses of features, special actions and traits that fire, by name.
    pub uses: BTreeMap<String, f64>,
    /// Slots and other resources that are gone at the end, by name.
    pub resources_spent: BTreeMap<String, f64>,
    /// The heroes' win rate without it, if the run was reviewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) win_rate_without: Option<f64>,
}

/// An ability that is not played exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unplayed {
    /// Whose it is.
    pub creature: String,
    /// Its name.
    pub ability: String,
    /// What is different or missing.
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Charts {
    /// Shares of fights, by length in rounds and by the number of heroes who drop.
    pub lengths: Vec<f64>,
    pub drops: Vec<f64>,
    /// By side and round from 0.
    pub hp_left: [Vec<Band>; 2],
}

/// The mean, and the range that the middle 80% of fights fall in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub low: f64,
    pub mean: f64,
    pub high: f64,
}

/// The indices of fights worth reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Examples {
    pub typical: u64,
    pub closest_win: Option<u64>,
    pub defeat: Option<u64>,
}

impl Report {
    pub(super) fn new(
        plan: &Plan,
        seed: u64,
        tally: &Tally,
        lessons: Option<&[Lesson]>,
        [not_simulated, approximated]: [&[Unplayed]; 2],
    ) -> Self {
        let fights = tally.fights.max(1) as f64;
        let rate = |count: u64| count as f64 / fights;
        let lengths: Vec<f64> = tally.lengths.iter().map(|&count| rate(count)).collect();
        let moment =
            |power| lengths.iter().zip(0..).map(|(share, rounds)| share * f64::from(rounds).powi(power)).sum::<f64>();
        let party_hp_left = rate(tally.party_hp_left) / PARTS;
        Self {
            fights: tally.fights,
            seed,
            damage: plan.mode,
            win_rate: rate(tally.wins),
            win_rate_ci: wilson(rate(tally.wins), fights),
            tpk_rate: rate(tally.defeats),
            draw_rate: rate(tally.fights - tally.wins - tally.defeats - tally.wards_lost - tally.out_of_time),
            goal_failed_rate: rate(tally.wards_lost + tally.out_of_time),
            protected_died_rate: rate(tally.wards_lost),
            any_death_rate: rate(tally.with_a_death),
            any_down_rate: rate(tally.fights - tally.drops[0]),
            rounds: Rounds { mean: moment(1), sd: (moment(2) - moment(1).powi(2)).max(0.0).sqrt() },
            party_hp_left,
            party_slots_spent: slots_spent(plan, tally),
            difficulty: Difficulty::judge(rate(tally.defeats), rate(tally.with_a_death), party_hp_left),
            lessons: lessons.unwrap_or_default().to_vec(),
            is_rehearsed: lessons.is_some(),
            xp: rating(plan),
            combatants: plan.principals.into_iter().map(|seat| combatant(plan, tally, seat)).collect(),
            not_simulated: not_simulated.to_vec(),
            approximated: approximated.to_vec(),
            summons_left_out: tally.crowded_out > 0,
            charts: Charts {
                drops: tally.drops.iter().map(|&count| rate(count)).collect(),
                hp_left: [Side::Heroes, Side::Monsters].map(|side| hp_chart(tally, side)),
                lengths: lengths.clone(),
            },
            examples: examples(tally, moment(1)),
        }
    }

    /// Whether more than 5% of the fights were draws.
    pub fn is_stalemate(&self) -> bool {
        self.draw_rate > STALEMATE
    }

    /// The easier verdict that it falls short of, and why.
    pub(crate) fn why_not_easier(&self) -> Option<(Difficulty, Limit)> {
        self.difficulty.why_not_easier(self.tpk_rate, self.any_death_rate)
    }

    pub(crate) fn out_of_time_rate(&self) -> f64 {
        self.goal_failed_rate - self.protected_died_rate
    }

    pub(crate) fn margin(&self) -> f64 {
        (self.win_rate_ci[1] - self.win_rate_ci[0]) / 2.0
    }

    pub(crate) fn team(&self, side: Side) -> impl Iterator<Item = &Combatant> {
        self.combatants.iter().filter(move |combatant| combatant.team == side)
    }
}

/// Allies count on neither side.
pub(super) fn rating(plan: &Plan) -> xp::Rating {
    let profiles = |seats: Seats| seats.into_iter().map(|seat| &plan[plan[seat].profile]);
    let monsters = profiles(plan.sides[Side::Monsters.index()] & plan.principals);
    xp::Rating::new(
        &Vec::from_iter(profiles(plan.party).map(|hero| hero.level)),
        &Vec::from_iter(monsters.map(|monster| xp::for_monster(monster.level, !monster.moveset.actions.is_empty()))),
    )
}

fn wilson(rate: f64, count: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let weight = Z * Z / count;
    let centre = (rate + weight / 2.0) / (1.0 + weight);
    let spread = (weight * (rate * (1.0 - rate) + weight / 4.0)).sqrt() / (1.0 + weight);
    [(centre - spread).clamp(0.0, rate), (centre + spread).clamp(rate, 1.0)]
}

fn combatant(plan: &Plan, tally: &Tally, seat: Seat) -> Combatant {
    let (sums, fights) = (tally.seats[seat], tally.fights.max(1) as f64);
    let (mut spells, mut uses) = (BTreeMap::<String, u64>::new(), BTreeMap::<String, u64>::new());
    for (index, what) in plan.tables.moves.iter().enumerate() {
        let count = tally.uses(seat, MoveId::new(index));
        if count > 0 && !what.routine {
            let list = if what.spell_level.is_some() { &mut spells } else { &mut uses };
            *list.entry(plan[what.name].clone()).or_default() += count;
            if let Some(variant) = what.variant {
                *uses.entry(plan[variant].clone()).or_default() += count;
            }
        }
    }
    let pools = plan[plan[seat].profile].pools.iter().filter(|&&pool| matches!(plan[pool].refill, Refill::After(_)));
    let spent = pools.map(|&pool| (plan[pool].name.clone(), tally.spent(seat, pool))).filter(|(_, spent)| *spent > 0);
    let per_fight =
        |counts: BTreeMap<String, u64>| counts.into_iter().map(|(name, count)| (name, count as f64 / fights)).collect();
    Combatant {
        name: plan[seat].name.clone(),
        team: plan[seat].side,
        down_rate: sums.drops as f64 / fights,
        death_rate: sums.deaths as f64 / fights,
        damage_dealt: sums.damage_dealt as f64 / PARTS / fights,
        damage_taken: sums.damage_taken as f64 / PARTS / fights,
        healing_done: sums.healing as f64 / PARTS / fights,
        spells_cast: per_fight(spells),
        uses: per_fight(uses),
        resources_spent: per_fight(spent.collect()),
        win_rate_without: None,
    }
}

fn slots_spent(plan: &Plan, tally: &Tally) -> Option<f64> {
    let (mut spent, mut held) = (0, 0);
    for seat in plan.party {
        for &pool in plan[plan[seat].profile].pools.iter().filter(|&&pool| plan[pool].slot_level.is_some()) {
            spent += tally.spent(seat, pool);
            held += u64::from(plan[pool].size) * tally.fights;
        }
    }
    (held > 0).then(|| spent as f64 / held as f64)
}

/// A fight that is over stays in the chart as it ended. The chart stops when 98% are over.
fn hp_chart(tally: &Tally, side: Side) -> Vec<Band> {
    let mut chart = vec![Band { low: 1.0, mean: 1.0, high: 1.0 }];
    let mut ended = [0; HP_STEPS];
    for round in 1..=CHARTED_ROUNDS {
        let counts: Vec<u32> =
            (0..HP_STEPS).map(|step| ended[step] + tally.hp_during[chart_index(side, round, step)]).collect();
        let total = f64::from(counts.iter().sum::<u32>().max(1));
        let share = |step: usize| step as f64 / (HP_STEPS - 1) as f64;
        let quantile = |wanted: f64| {
            let mut below = 0;
            let reached = counts.iter().position(|count| {
                below += count;
                f64::from(below) >= wanted * total
            });
            share(reached.unwrap_or(0))
        };
        let mean = counts.iter().enumerate().map(|(step, &count)| share(step) * f64::from(count)).sum::<f64>() / total;
        chart.push(Band { low: quantile(0.1), mean, high: quantile(0.9) });
        ended
            .iter_mut()
            .enumerate()
            .for_each(|(step, ended)| *ended += tally.hp_at_end[chart_index(side, round, step)]);
        if f64::from(ended.iter().sum::<u32>()) >= 0.98 * total {
            break;
        }
    }
    chart
}

/// A typical fight has the usual outcome, and the length nearest the mean.
fn examples(tally: &Tally, mean_rounds: f64) -> Examples {
    let nearest = |outcome: usize| {
        let found = tally
            .first_by_length
            .iter()
            .zip(0..)
            .filter_map(|(first, rounds)| Some((first[outcome]?, f64::from(rounds))));
        found
            .min_by(|one, other| (one.1 - mean_rounds).abs().total_cmp(&(other.1 - mean_rounds).abs()))
            .map(|(index, _)| index)
    };
    Examples {
        typical: nearest(usize::from(tally.defeats + tally.wards_lost + tally.out_of_time > tally.wins)).unwrap_or(0),
        closest_win: tally.closest_win.map(|(_, index)| index),
        defeat: nearest(1),
    }
}
