//! What the names in a creature's formulas stand for.

use std::collections::BTreeMap;

use super::{Ability, Catalog, Creature, Effect, Flaw, Modifier, Score, Word, loose_name};
use crate::dice::{Amount, Formula};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables(BTreeMap<String, Amount>);

impl Variables {
    pub fn of(creature: &Creature, catalog: Catalog) -> Result<Self, Flaw> {
        let casting = &creature.casting;
        let caster_level = casting.level.map_or(creature.level, f32::from);
        let tier = 1 + [5.0, 11.0, 17.0].iter().filter(|&&level| caster_level >= level).count();
        let mut variables = Self::default();
        variables.set("level", creature.level);
        variables.set("ac", creature.ac as f32);
        variables.set("max_hp", creature.hp as f32);
        variables.set("pb", creature.proficiency as f32);
        variables.set("spell_dc", casting.dc as f32);
        variables.set("spell_mod", casting.modifier as f32);
        variables.set("spell_attack", casting.modifier as f32 + creature.proficiency as f32);
        variables.set("tier", tier as f32);
        variables.set("lair_uses", creature.lair_uses.into());
        for &score in Score::ALL {
            let name = score.short_name().to_lowercase();
            variables.set(&name, creature.modifier(score) as f32);
            variables.set(&format!("{name}_score"), creature.scores.0[score.index()].into());
        }
        for taken in creature.recipe.iter().flat_map(|recipe| &recipe.classes) {
            variables.set(&format!("{}_level", loose_name(&taken.class)), taken.level.into());
        }
        let attacks = || creature.abilities.iter().filter(|it| matches!(it.effects.first(), Some(Effect::Attack(_))));
        variables.describe_weapon("weapon", attacks().next());
        variables.describe_weapon("melee", attacks().find(|it| it.target.range.is_none()));
        variables.describe_weapon("ranged", attacks().find(|it| it.target.range.is_some()));
        for (used, feature) in catalog.features_of(creature) {
            for (name, number) in feature.iter().flat_map(|feature| &feature.numbers) {
                let amount = variables.fold(used.with.get(name).unwrap_or(&number.default));
                let amount = amount.map_err(|cause| Flaw::new(format!("{}, {}", used.name, number.label), cause))?;
                variables.0.insert(name.clone(), amount);
            }
        }
        Ok(variables)
    }

    /// Without a weapon, the figures are those of a d4 with no bonus.
    fn describe_weapon(&mut self, prefix: &str, weapon: Option<&Ability>) {
        let attack =
            weapon.and_then(|it| if let Effect::Attack(attack) = &it.effects[0] { Some(attack) } else { None });
        let damage = attack.and_then(|attack| match attack.hit.first()? {
            Effect::Damage(damage) => self.fold(&damage.amount).ok(),
            _ => None,
        });
        let damage = damage.unwrap_or_default();
        let (count, sides) = damage.dice.first().map_or((1, 4), |dice| (dice.count, dice.sides));
        let to_hit = attack.and_then(|attack| self.fold(&attack.bonus).ok()).map_or(0.0, |bonus| bonus.mean());
        for (name, value) in [("to_hit", to_hit), ("dice", count as f32), ("die", sides as f32)] {
            self.set(&format!("{prefix}_{name}"), value);
        }
        self.set(&format!("{prefix}_bonus"), damage.constant);
    }

    pub fn set(&mut self, name: &str, value: f32) {
        self.0.insert(name.to_owned(), value.into());
    }

    /// The level in a class that the creature has not taken, as in `monk_level`, is its whole level.
    pub fn get(&self, name: &str) -> Option<&Amount> {
        self.0.get(name).or_else(|| self.0.get("level").filter(|_| name.ends_with("_level")))
    }

    pub fn fold(&self, formula: &Formula) -> Result<Amount, String> {
        formula.fold(&|name| self.get(name).cloned())
    }

    /// A creature's bonus to initiative, with what its features and traits add.
    pub fn initiative_of(&self, creature: &Creature, catalog: Catalog) -> i32 {
        let features = catalog.features_of(creature).into_iter().filter_map(|(_, it)| Some(&it?.ability));
        let modifiers = features.chain(&creature.abilities).filter(|it| it.is_played()).flat_map(|it| &it.modifiers);
        let bonuses = modifiers.filter_map(|it| if let Modifier::Initiative(bonus) = it { Some(bonus) } else { None });
        let own = creature.initiative.unwrap_or_else(|| creature.modifier(Score::Dex));
        bonuses
            .filter_map(|bonus| self.fold(bonus).ok())
            .fold(own, |sum, bonus| sum.saturating_add(bonus.mean() as i32))
    }
}
