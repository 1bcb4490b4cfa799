//! Attack rolls and saving throws.

/// SRD 5.1, Advantage and Disadvantage: any of one cancels any of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Disadvantage,
    #[default]
    Even,
    Advantage,
}

impl Edge {
    #[cfg(any(test, feature = "gui"))]
    pub const ALL: [Self; 3] = [Self::Disadvantage, Self::Even, Self::Advantage];

    pub fn new(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Even,
        }
    }

    #[inline(always)]
    pub fn roll(self, mut d20: impl FnMut() -> u32) -> u32 {
        let first = d20();
        if self == Self::Even {
            return first;
        }
        let second = d20();
        if self == Self::Advantage { first.max(second) } else { first.min(second) }
    }

    /// The chance of success, given the chance with one die.
    pub fn chance(self, single: f32) -> f32 {
        match self {
            Self::Even => single,
            Self::Advantage => single * (2.0 - single),
            Self::Disadvantage => single * single,
        }
    }
}

/// Whether anything gives advantage, and whether anything gives disadvantage, before they cancel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges(u8);

impl Edges {
    pub fn new(advantage: bool, disadvantage: bool) -> Self {
        Self(u8::from(advantage) | u8::from(disadvantage) << 1)
    }

    pub fn advantage(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn disadvantage(self) -> bool {
        self.0 & 2 != 0
    }
}

impl std::ops::BitOr for Edges {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackResult {
    Miss,
    Hit,
    Critical,
}

/// SRD 5.1, Rolling 1 or 20: a 1 always misses and a critical always hits.
pub fn blow(d20: u32, total: i32, ac: i32, critical_on: u8) -> AttackResult {
    if d20 >= u32::from(critical_on) {
        AttackResult::Critical
    } else if (d20 > 1) & (total >= ac) {
        AttackResult::Hit
    } else {
        AttackResult::Miss
    }
}

pub fn hit_chance(bonus: f32, ac: i32) -> f32 {
    ((21.0 + bonus - ac as f32) / 20.0).clamp(0.05, 0.95)
}

/// Saves and checks have no automatic success or failure.
pub fn success_chance(bonus: i32, dc: i32) -> f32 {
    ((21 + bonus - dc) as f32 / 20.0).clamp(0.0, 1.0)
}

/// SRD 5.1, Concentration: half the damage, but never below 10.
pub fn concentration_dc(damage: f32) -> i32 {
    ((damage / 2.0) as i32).max(10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_to_hit_counts_the_rolls_that_hit() {
        for (bonus, ac) in [(5, 15), (0, 30), (19, 8), (-1, 10)] {
            for edge in Edge::ALL {
                let hits = (0..400).filter(|pair| {
                    let mut dice = [pair / 20 + 1, pair % 20 + 1].into_iter();
                    let d20 = edge.roll(|| dice.next().unwrap());
                    blow(d20, d20 as i32 + bonus, ac, 20) != AttackResult::Miss
                });
                let predicted = edge.chance(hit_chance(bonus as f32, ac));
                assert!((hits.count() as f32 / 400.0 - predicted).abs() < 1e-6, "{bonus} against {ac}, {edge:?}");
            }
        }
    }

    #[test]
    fn the_concentration_dc_rounds_down_and_is_at_least_ten() {
        assert_eq!([4.0, 21.0, 23.0].map(concentration_dc), [10, 10, 11]);
    }
}
