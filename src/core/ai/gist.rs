//! What a trigger does to the event that it answers, summed.

use crate::core::fight::{Move, Op, Plan, Tweak};

#[derive(Default)]
pub struct Gist {
    /// The mean of what it adds to a roll, and how far its highest is from its lowest.
    pub shift: f32,
    spread: Option<f32>,
    pub armor: i32,
    pub added: f32,
    pub reduced: f32,
    /// The share by which damage grows.
    pub growth: f32,
    pub edge: f32,
    pub decides: bool,
    rerolls: bool,
    pub boost: f32,
    /// It has effects of its own too.
    pub does_more: bool,
}

impl Gist {
    pub fn of(plan: &Plan, what: &Move) -> Self {
        let does_more = what.ops.iter().any(|op| !matches!(op, Op::Tweak(_) | Op::End));
        let mut gist = Self { does_more, ..Self::default() };
        for op in &what.ops {
            match op {
                Op::Apply(status) => gist.armor += i32::from(plan[*status].standing.ac),
                Op::Tweak(Tweak::Adjust(amount)) => {
                    let spread = amount.dice.iter().map(|dice| dice.count.abs() as f32 * (dice.sides - 1) as f32);
                    (gist.shift, gist.spread) = (amount.mean(), Some(spread.sum()));
                }
                Op::Tweak(Tweak::AddDamage(harm)) => gist.added += harm.mean,
                Op::Tweak(Tweak::ReduceDamage(amount)) => gist.reduced += amount.mean(),
                Op::Tweak(Tweak::ScaleDamage(factor)) => gist.growth += factor - 1.0,
                Op::Tweak(Tweak::RerollDamage(_)) => gist.growth += 0.15,
                Op::Tweak(Tweak::Critical) => gist.growth += 0.7,
                Op::Tweak(Tweak::Advantage) => gist.edge = 1.0,
                Op::Tweak(Tweak::Disadvantage) => gist.edge = -1.0,
                Op::Tweak(Tweak::Reroll) => gist.rerolls = true,
                Op::Tweak(Tweak::Boost { amount, .. }) => gist.boost += amount,
                _ => {
                    let decides = |op: &Op| matches!(op, Op::Tweak(Tweak::Succeed | Tweak::Cancel));
                    gist.decides |= Op::any(std::slice::from_ref(op), &decides);
                }
            }
        }
        gist
    }

    /// The chance that it moves a roll by `needed` points in `direction`. Long shots count as none.
    pub fn chance_to_turn(&self, d20: u8, direction: f32, needed: i32) -> f32 {
        if self.decides || needed <= 0 {
            return 1.0;
        }
        let chance = if self.rerolls {
            let room = if direction > 0.0 { 21 - i32::from(d20) } else { i32::from(d20) };
            (room - needed) as f32 / 20.0
        } else {
            let Some(spread) = self.spread else { return 0.0 };
            ((direction * self.shift + spread / 2.0 + 1.0 - needed as f32) / (spread + 1.0)).min(1.0)
        };
        if chance < 0.3 { 0.0 } else { chance }
    }
}
