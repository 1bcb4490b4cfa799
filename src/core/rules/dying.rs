//! SRD 5.1, Dropping to 0 Hit Points.

use serde::{Deserialize, Serialize};

pub const DEATH_SAVE_DC: i32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    #[default]
    Up,
    Dying,
    Stable,
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeathSaves {
    pub successes: u8,
    pub failures: u8,
}

impl DeathSaves {
    /// Counts a death save. `Up` means awake with 1 hit point.
    pub fn roll(&mut self, d20: u32, total: i32) -> Life {
        match d20 {
            20.. => return self.reset(Life::Up),
            ..=1 => self.failures += 2,
            _ if total >= DEATH_SAVE_DC => self.successes += 1,
            _ => self.failures += 1,
        }
        self.outcome()
    }

    /// Counts damage taken at 0 hit points.
    pub fn suffer(&mut self, damage: f32, max_hp: f32, critical: bool) -> Life {
        if is_massive(damage, max_hp) {
            return Life::Dead;
        }
        self.failures += 1 + u8::from(critical);
        self.outcome()
    }

    fn outcome(&mut self) -> Life {
        self.failures = self.failures.min(3);
        match (self.successes, self.failures) {
            (_, 3) => Life::Dead,
            (3.., _) => self.reset(Life::Stable),
            _ => Life::Dying,
        }
    }

    fn reset(&mut self, life: Life) -> Life {
        *self = Self::default();
        life
    }
}

/// What becomes of a creature that damage has brought to 0 hit points with `excess` left over.
pub fn after_dropping(excess: f32, max_hp: f32, makes_death_saves: bool) -> Life {
    if makes_death_saves && !is_massive(excess, max_hp) { Life::Dying } else { Life::Dead }
}

fn is_massive(excess: f32, max_hp: f32) -> bool {
    excess >= max_hp
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance_to_die(saves: DeathSaves) -> f64 {
        let outcomes = (1..=20).map(|d20| {
            let mut after = saves;
            match after.roll(d20, d20 as i32) {
                Life::Dead => 1.0,
                Life::Dying => chance_to_die(after),
                Life::Up | Life::Stable => 0.0,
            }
        });
        outcomes.sum::<f64>() / 20.0
    }

    #[test]
    fn a_creature_left_alone_dies_two_times_in_five() {
        assert!((chance_to_die(DeathSaves::default()) - 0.404875).abs() < 1e-9);
    }

    #[test]
    fn damage_equal_to_the_maximum_kills_outright() {
        assert_eq!([29.0, 30.0].map(|excess| after_dropping(excess, 30.0, true)), [Life::Dying, Life::Dead]);
    }
}
