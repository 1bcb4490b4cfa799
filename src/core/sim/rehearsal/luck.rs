//! How kind the dice were in one fight.
//!
//! Luck averages nothing however well a side plays, so taking what it explains out of a result leaves what the choices
//! did. That tells plans apart in fewer fights.

use crate::core::fight::{D20, D20Test, Dice, Plan, Purpose, Seat, SeededDice};
use crate::core::rules::d20;

/// The rolls that are added up for each kind of creature. Saves are added up for each ability that forces them.
const PURPOSES: [Purpose; 5] =
    [Purpose::Attack, Purpose::Damage, Purpose::Initiative, Purpose::Concentration, Purpose::Recharge];

/// Scales the pips of a die to about the luck of a hit or a save, so that the same evidence is asked of both.
const PIPS_A_SUCCESS: f32 = 6.0;

/// Seeded dice that add up their own luck.
pub struct LuckTally<'a> {
    pub dice: SeededDice<'a>,
    plan: &'a Plan,
    /// By kind of roll: how far the rolls were above their odds.
    pub luck: Vec<f32>,
}

impl<'a> LuckTally<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { dice: SeededDice::new(plan), plan, luck: vec![0.0; Self::kinds(plan)] }
    }

    pub fn kinds(plan: &Plan) -> usize {
        plan.tables.names.len() + PURPOSES.len() * plan.tables.profiles.len()
    }

    fn add(&mut self, roller: Seat, purpose: Purpose, luck: f32) {
        if let Some(nth) = PURPOSES.iter().position(|&it| it == purpose) {
            self.luck[self.plan.tables.names.len() + PURPOSES.len() * self.plan[roller].profile.index() + nth] += luck;
        }
    }
}

impl Dice for LuckTally<'_> {
    fn roll(&mut self, roller: Seat, sides: u32, purpose: Purpose) -> u32 {
        let face = self.dice.roll(roller, sides, purpose);
        self.add(roller, purpose, (face as f32 - (sides + 1) as f32 / 2.0) / PIPS_A_SUCCESS);
        face
    }

    fn luck(&mut self, roller: Seat) -> u64 {
        self.dice.luck(roller)
    }

    fn d20(&mut self, test: &D20Test) -> D20 {
        if test.purpose == Purpose::Initiative {
            return test.roll(self);
        }
        let rolled = test.roll(&mut self.dice);
        let luck = f32::from(rolled.total >= test.goal) - test.edge.chance(d20::success_chance(test.bonus, test.goal));
        match test.cause.filter(|_| test.purpose == Purpose::Save) {
            Some(cause) => {
                let sign = if self.plan.party.contains(test.roller) { 1.0 } else { -1.0 };
                self.luck[self.plan[cause].name.index()] += sign * luck;
            }
            None => self.add(test.roller, test.purpose, luck),
        }
        rolled
    }
}
