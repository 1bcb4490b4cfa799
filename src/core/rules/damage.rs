//! Resistance, halving and temporary hit points.

use crate::core::model::{DamageMode, DamageType, Defences, Metal, Set, Tag};

/// What a critical hit does to damage that is written as a bare mean.
pub const CRITICAL_MEAN_FACTOR: f32 = 1.8;

/// How a creature takes one type of damage from one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub immune: bool,
    pub resistant: bool,
    pub vulnerable: bool,
}

impl Response {
    pub fn of(defences: &Defences, kind: DamageType, tags: Set<Tag>) -> Self {
        let right_metal = match defences.bypassed_by {
            Some(Metal::Silvered) => tags.contains(Tag::Silvered),
            Some(Metal::Adamantine) => tags.contains(Tag::Adamantine),
            Some(Metal::Either) => tags.contains(Tag::Silvered) || tags.contains(Tag::Adamantine),
            None => false,
        };
        let mundane = !tags.contains(Tag::Magical) && !right_metal;
        Self {
            immune: defences.immune.contains(kind) || mundane && defences.immune_nonmagical.contains(kind),
            resistant: defences.resist.contains(kind) || mundane && defences.resist_nonmagical.contains(kind),
            vulnerable: defences.vulnerable.contains(kind),
        }
    }

    /// SRD 5.1, Damage Resistance and Vulnerability: resistance applies first, then vulnerability.
    pub fn apply(self, damage: f32, mode: DamageMode) -> f32 {
        if self.immune {
            return 0.0;
        }
        let resisted = if self.resistant { scaled(damage, 0.5, mode) } else { damage };
        if self.vulnerable { resisted * 2.0 } else { resisted }
    }
}

/// Rolled damage rounds down. A mean is never rounded.
pub fn scaled(damage: f32, factor: f32, mode: DamageMode) -> f32 {
    match mode {
        DamageMode::Average => damage * factor,
        DamageMode::Rolled => (damage * factor).floor(),
    }
}

/// The share of damage that a save leaves. Evasion helps only against a save for half.
pub fn share_after_save(saved: bool, for_half: bool, is_evasive: bool) -> f32 {
    match (saved, for_half, is_evasive) {
        (false, true, true) | (true, true, false) => 0.5,
        (false, ..) => 1.0,
        (true, ..) => 0.0,
    }
}

/// SRD 5.1, Temporary Hit Points: they are lost first. Returns the damage that gets through.
pub fn absorb(temp_hp: &mut f32, damage: f32) -> f32 {
    let absorbed = temp_hp.min(damage);
    *temp_hp -= absorbed;
    damage - absorbed
}

/// What becomes of low damage dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LowDice {
    /// Those that show this or less are rolled once more.
    pub reroll: u8,
    /// None counts for less than this.
    pub least: u8,
}

impl LowDice {
    pub const AS_ROLLED: Self = Self { reroll: 0, least: 0 };

    pub fn counted(self, face: u32, sides: u32) -> u32 {
        face.max(sides.min(self.least.into()))
    }

    pub fn mean(self, sides: u32) -> f32 {
        let sum_up_to = |face: u32| {
            let raised = face.min(self.least.into());
            (raised * self.counted(1, sides)) as f32 + (face - raised) as f32 * (face + raised + 1) as f32 / 2.0
        };
        let (low, plain) = (sides.min(self.reroll.into()), sum_up_to(sides) / sides as f32);
        plain + (low as f32 * plain - sum_up_to(low)) / sides as f32
    }
}

/// SRD 5.2.1, Rules Glossary.
pub fn is_bloodied(hp: f32, max_hp: f32) -> bool {
    hp <= max_hp / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seven_resisted_and_doubled_is_six_when_rolled_and_seven_on_average() {
        let both = Response { immune: false, resistant: true, vulnerable: true };
        assert_eq!(both.apply(7.0, DamageMode::Rolled), 6.0);
        assert_eq!(both.apply(7.0, DamageMode::Average), 7.0);
    }

    #[test]
    fn magic_and_the_right_metal_get_past_a_nonmagical_immunity() {
        let defences = Defences {
            immune_nonmagical: Set::of([DamageType::Slashing]),
            bypassed_by: Some(Metal::Silvered),
            ..Defences::default()
        };
        let immune = |tag| Response::of(&defences, DamageType::Slashing, Set::of([tag])).immune;
        assert_eq!([Tag::Weapon, Tag::Adamantine, Tag::Silvered, Tag::Magical].map(immune), [true, true, false, false]);
    }

    #[test]
    fn rerolling_ones_and_twos_lifts_a_d6_to_four_and_a_sixth() {
        assert!((LowDice { reroll: 2, least: 0 }.mean(6) - 25.0 / 6.0).abs() < 1e-6);
    }

    #[test]
    fn counting_ones_and_twos_as_threes_lifts_a_d6_to_four() {
        assert_eq!([3, 0, 99].map(|least| LowDice { reroll: 0, least }.mean(6)), [4.0, 3.5, 6.0]);
    }
}
