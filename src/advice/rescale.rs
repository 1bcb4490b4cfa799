//! A monster with other hit points or damage, written out so that its stat block can be run as it stands.

use crate::core::model::{Ability, Creature, Effect, Variables};
use crate::dice::{Amount, Formula};
use crate::library::catalog_of;

pub fn with_hp(creature: &Creature, hp: u32) -> Creature {
    Creature { hp, hit_dice: creature.hit_dice.clone().filter(|_| hp == creature.hp), ..creature.clone() }
}

/// Scales the damage of its own abilities. Spells and catalogue features are shared, so they stay as they are.
pub fn with_damage(creature: &Creature, percent: u16) -> Creature {
    let mut scaled = creature.clone();
    if let Ok(variables) = Variables::of(creature, catalog_of(creature)) {
        let scale = Scale { variables, factor: f32::from(percent) / 100.0 };
        scaled.abilities.iter_mut().for_each(|ability| scale.ability(ability));
    }
    scaled
}

struct Scale {
    variables: Variables,
    factor: f32,
}

impl Scale {
    fn ability(&self, ability: &mut Ability) {
        let before = ability.clone();
        self.effects(&mut ability.effects);
        ability.parts.iter_mut().for_each(|part| self.ability(part));
        // Written words would give the old dice. Without them, words are generated.
        if *ability != before {
            ability.text.clear();
        }
    }

    fn effects(&self, effects: &mut [Effect]) {
        for effect in effects {
            match effect {
                Effect::Damage(damage) | Effect::AddDamage(damage) => {
                    if let Some(scaled) = self.formula(&damage.amount) {
                        damage.amount = scaled;
                    }
                }
                Effect::Attack(attack) => self.effects(&mut attack.hit),
                Effect::Save(save) => [&mut save.fail, &mut save.success].into_iter().for_each(|it| self.effects(it)),
                Effect::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|it| self.effects(it)),
                Effect::Apply(status) => status.grants.iter_mut().for_each(|granted| self.ability(granted)),
                _ => {}
            }
        }
    }

    /// More or fewer of the same dice, with a whole bonus that makes up the rest.
    fn formula(&self, formula: &Formula) -> Option<Formula> {
        let mut amount: Amount = self.variables.fold(formula).ok().filter(|amount| amount.mean() > 0.0)?;
        let wanted = amount.mean() * self.factor;
        for dice in amount.dice.iter_mut().filter(|dice| dice.count > 0) {
            dice.count = ((dice.count as f32 * self.factor).round() as i32).max(1);
        }
        if amount.dice_mean() > wanted + 1.0 && amount.dice.iter().all(|dice| dice.count == 1) {
            amount.dice.clear();
        }
        amount.constant = (wanted - amount.dice_mean()).round();
        if amount.dice.is_empty() {
            amount.constant = amount.constant.max(wanted.min(1.0));
        }
        amount.to_string().parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaled_damage_is_still_dice_that_can_be_rolled() {
        let scaled = |text: &str, factor| {
            let scale = Scale { variables: Variables::default(), factor };
            scale.formula(&text.parse().unwrap()).unwrap().text().to_owned()
        };
        assert_eq!(scaled("2d8+4", 1.5), "3d8 + 6");
        assert_eq!(scaled("16d6", 0.5), "8d6");
        assert_eq!(scaled("1d12+3", 0.2), "2");
        assert_eq!(scaled("1", 0.2), "0.2");
    }
}
