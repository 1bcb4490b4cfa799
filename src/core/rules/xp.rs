//! Experience points, and what the two editions' tables make of a fight.

use serde::Serialize;

use crate::core::model::{Word, words};

/// For one character of each level, the least adjusted XP of an easy, medium, hard and deadly fight.
const THRESHOLDS_2014: [[u32; 4]; 20] = [
    [25, 50, 75, 100],
    [50, 100, 150, 200],
    [75, 150, 225, 400],
    [125, 250, 375, 500],
    [250, 500, 750, 1_100],
    [300, 600, 900, 1_400],
    [350, 750, 1_100, 1_700],
    [450, 900, 1_400, 2_100],
    [550, 1_100, 1_600, 2_400],
    [600, 1_200, 1_900, 2_800],
    [800, 1_600, 2_400, 3_600],
    [1_000, 2_000, 3_000, 4_500],
    [1_100, 2_200, 3_400, 5_100],
    [1_250, 2_500, 3_800, 5_700],
    [1_400, 2_800, 4_300, 6_400],
    [1_600, 3_200, 4_800, 7_200],
    [2_000, 3_900, 5_900, 8_800],
    [2_100, 4_200, 6_300, 9_500],
    [2_400, 4_900, 7_300, 10_900],
    [2_800, 5_700, 8_500, 12_700],
];

/// For one character of each level, the most XP in a fight of low, moderate and high difficulty.
const BUDGETS_2024: [[u32; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1_100],
    [600, 1_000, 1_400],
    [750, 1_300, 1_700],
    [1_000, 1_700, 2_100],
    [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100],
    [1_900, 2_900, 4_100],
    [2_200, 3_700, 4_700],
    [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200],
    [3_300, 5_400, 7_800],
    [3_800, 6_100, 9_800],
    [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200],
    [5_500, 10_700, 17_200],
    [6_400, 13_200, 22_000],
];

words! {
    pub enum Label2014 {
        Trivial = "trivial",
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
        Deadly = "deadly",
    }
}

words! {
    pub enum Label2024 {
        Low = "low",
        Moderate = "moderate",
        High = "high",
        Over = "over",
    }
}

/// A fight as the books rate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rating {
    pub total: u64,
    /// The total times the 2014 multiplier for the number of monsters.
    pub adjusted_2014: u64,
    pub label_2014: Label2014,
    pub label_2024: Label2024,
}

impl Rating {
    /// From each character's level and each monster's XP.
    pub fn new(levels: &[f32], monsters: &[u32]) -> Self {
        let total: u64 = monsters.iter().copied().map(u64::from).sum();
        let adjusted = total * halves_2014(monsters.len(), levels.len()) / 2;
        let reached = for_party(&THRESHOLDS_2014, levels).into_iter().filter(|&floor| adjusted >= floor).count();
        let exceeded = for_party(&BUDGETS_2024, levels).into_iter().filter(|&ceiling| total > ceiling).count();
        Self {
            total,
            adjusted_2014: adjusted,
            label_2014: Label2014::ALL[reached],
            label_2024: Label2024::ALL[exceeded],
        }
    }
}

/// The 2014 multiplier, in halves. A small party takes the next one up, and a large party the next down.
fn halves_2014(monsters: usize, characters: usize) -> u64 {
    const HALVES: [u64; 8] = [1, 2, 3, 4, 5, 6, 8, 10];
    let step = 1 + [2, 3, 7, 11, 15].into_iter().filter(|&least| monsters >= least).count();
    HALVES[step + usize::from(characters <= 2) - usize::from(characters >= 6)]
}

fn row<const N: usize>(table: &[[u32; N]; 20], level: f32) -> [u32; N] {
    table[(level as usize).clamp(1, table.len()) - 1]
}

fn for_party<const N: usize>(table: &[[u32; N]; 20], levels: &[f32]) -> [u64; N] {
    std::array::from_fn(|tier| levels.iter().map(|&level| u64::from(row(table, level)[tier])).sum())
}

/// One character's 2024 budget for a fight of high difficulty.
pub fn high_budget(level: f32) -> u32 {
    row(&BUDGETS_2024, level)[2]
}

/// SRD 5.1, Challenge: a monster of challenge 0 is worth nothing unless it can attack.
pub fn for_monster(rating: f32, can_attack: bool) -> u32 {
    if rating > 0.0 || can_attack { for_challenge(rating) } else { 0 }
}

/// SRD 5.1, Experience Points by Challenge Rating. A rating between two rows takes the lower.
pub fn for_challenge(rating: f32) -> u32 {
    const WHOLE: [u32; 30] = [
        200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000, 15_000,
        18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000,
        155_000,
    ];
    match rating {
        1.0.. => WHOLE[(rating as usize).min(WHOLE.len()) - 1],
        0.5.. => 100,
        0.25.. => 50,
        0.125.. => 25,
        _ => 10,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(levels: &[f32], monsters: &[u32]) -> (&'static str, &'static str) {
        let rating = Rating::new(levels, monsters);
        (rating.label_2014.name(), rating.label_2024.name())
    }

    #[test]
    fn thresholds_are_floors_and_budgets_are_ceilings() {
        assert_eq!(labels(&[3.0; 4], &[599]), ("easy", "low"));
        assert_eq!(labels(&[3.0; 4], &[600]), ("medium", "low"));
        assert_eq!(labels(&[3.0; 4], &[601]), ("medium", "moderate"));
        assert_eq!(labels(&[1.0, 20.0, 0.25], &[10]), ("trivial", "low"));
        assert_eq!(labels(&[1.0; 4], &[450]), ("deadly", "over"));
    }

    #[test]
    fn the_size_of_the_party_shifts_the_multiplier() {
        let adjusted = |heroes, monsters| Rating::new(&vec![5.0; heroes], &vec![100; monsters]).adjusted_2014;
        assert_eq!([adjusted(2, 1), adjusted(4, 1), adjusted(6, 1)], [150, 100, 50]);
        assert_eq!([adjusted(2, 15), adjusted(5, 15), adjusted(6, 15)], [7_500, 6_000, 4_500]);
    }
}
