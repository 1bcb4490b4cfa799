//! Dice that stay in step between fights which go differently.
//!
//! A creature's first attack on its turn in round 2 gets the same roll whatever happened before. So fights with the same
//! dice differ mostly by their choices, and far fewer are needed to tell plans apart. What luck is left
//! is counted, so that it can be allowed for.

use crate::core::fight::{D20, D20Test, Dice, NameId, Plan, ProfileId, Purpose, Seat, SeededDice, Sum};
use crate::core::model::Side;
use crate::core::rules::d20;

/// A kind of roll that can go better or worse than usual. Whatever anyone chooses, its luck comes to nothing on average.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Luck {
    /// In hits.
    Attacks(ProfileId),
    /// In successes.
    SavesAgainst(NameId),
    Concentration(ProfileId),
    OtherTests(Side),
    /// In hit points of damage and healing.
    Amounts(Side),
}

pub struct PairedDice<'a> {
    plan: &'a Plan,
    key: u64,
    /// One kind of roll more or less in a turn leaves the other kinds as they were.
    by_kind: [SeededDice<'a>; Kind::Whim as usize + 1],
    pub luck: Vec<(Luck, f64)>,
}

enum Kind {
    Attack,
    Amount,
    Other,
    Whim,
}

impl<'a> PairedDice<'a> {
    /// Dice with the same key roll alike. None roll as a verdict's do, whatever its seed.
    pub fn new(plan: &'a Plan, key: u64) -> Self {
        let mut dice = Self { plan, key, by_kind: std::array::from_fn(|_| SeededDice::new(plan)), luck: Vec::new() };
        dice.restart(u64::MAX);
        dice
    }

    fn note(&mut self, kind: Luck, luck: f32) {
        match self.luck.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, sum)) => *sum += f64::from(luck),
            None => self.luck.push((kind, luck.into())),
        }
    }

    fn restart(&mut self, moment: u64) {
        let kinds = self.by_kind.len() as u64;
        self.by_kind.iter_mut().zip(0..).for_each(|(dice, kind)| dice.start_fight(self.key * kinds + kind, moment));
    }
}

impl Dice for PairedDice<'_> {
    fn roll(&mut self, roller: Seat, sides: u32, purpose: Purpose) -> u32 {
        let kind = match purpose {
            Purpose::Attack => Kind::Attack,
            Purpose::Damage | Purpose::Healing | Purpose::Modifier => Kind::Amount,
            _ => Kind::Other,
        };
        self.by_kind[kind as usize].roll(roller, sides, purpose)
    }

    fn d20(&mut self, test: &D20Test) -> D20 {
        let (rolled, plan) = (test.roll(self), self.plan);
        let roller = plan[test.roller].profile;
        let kind = match (test.purpose, test.cause) {
            (Purpose::Attack, _) => Luck::Attacks(roller),
            (Purpose::Save, Some(cause)) => Luck::SavesAgainst(plan[cause].name),
            (Purpose::Concentration, _) => Luck::Concentration(roller),
            _ => Luck::OtherTests(plan[roller].side),
        };
        self.note(
            kind,
            f32::from(rolled.total >= test.goal) - test.edge.chance(d20::success_chance(test.bonus, test.goal)),
        );
        rolled
    }

    fn sum(&mut self, sum: &Sum) -> f32 {
        let rolled = sum.roll(self);
        let usual = sum.amount.dice.iter().map(|it| it.count as f32 * sum.low_dice.mean(it.sides)).sum::<f32>();
        self.note(Luck::Amounts(self.plan[sum.roller].side), rolled - sum.amount.constant - usual);
        rolled
    }

    fn luck(&mut self, roller: Seat) -> u64 {
        self.by_kind[Kind::Whim as usize].luck(roller)
    }

    fn begin_turn(&mut self, actor: Seat, round: u16) {
        self.restart(self.plan[actor].stream ^ u64::from(round));
    }
}
