//! The creatures that rulings are played with.

use serde_json::{Value, json};

use crate::core::model::{
    Condition, Creature, CreatureType, DamageType, Edition, FeatureUse, Line, Recipe, Score, Side, Staging, Word,
};
use crate::library::{builder, bundled_content, catalog, catalog_of};

#[derive(Clone)]
pub struct Actor {
    pub(super) creature: Creature,
    pub(super) surprised: bool,
    pub(super) staging: Staging,
}

/// A level 5 humanoid with AC 15, 200 hit points, proficiency +3 and no modifiers.
/// It hits another on a 10: its Sword for 1d8 + 3 (7.5), its Bow for 1d6 + 3 (6.5).
pub fn soldier() -> Actor {
    let blank = Creature::blank("Soldier", Side::Heroes);
    let creature = Creature { level: 5.0, ac: 15, hp: 200, proficiency: 3, ..blank };
    Actor { creature, surprised: false, staging: Staging::default() }
        .weapon("Sword", None, &[("1d8+3", "slashing")])
        .weapon("Bow", Some(80), &[("1d6+3", "piercing")])
}

/// A soldier with two slots of each level, DC 15 and a +4 modifier. Its spells hit a soldier on an 8.
pub fn caster(spells: &[&str]) -> Actor {
    soldier().edit(|it| {
        (it.casting.dc, it.casting.modifier, it.casting.slots) = (15, 4, [2; 9]);
        it.casting.spells = spells.iter().map(|&name| name.into()).collect();
    })
}

pub fn bundled(name: &str) -> Actor {
    Actor {
        creature: Creature::clone(crate::library::bundled_creature(name).or(catalog().creature(name)).expect(name)),
        surprised: false,
        staging: Staging::default(),
    }
}

/// A built hero, such as "Fighter 7" or "Fighter 7 (2024)", after some choices.
pub fn hero(classes: &str, choose: impl FnOnce(&mut Recipe)) -> Actor {
    let (classes, edition) = Edition::split_off(classes);
    let edition = edition.unwrap_or_default();
    let classes = builder::read_classes(classes, bundled_content().on_offer(edition)).expect(classes);
    let mut recipe = Recipe { classes, ..Recipe::default() };
    choose(&mut recipe);
    let creature = builder::build(recipe, edition).unwrap();
    assert_eq!(builder::unknowns(&creature), []);
    Actor { creature, surprised: false, staging: Staging::default() }
}

impl Actor {
    /// The edition that its names mean.
    pub fn edition(self, edition: Edition) -> Self {
        self.edit(|it| it.rules = edition)
    }

    pub fn edit(mut self, change: impl FnOnce(&mut Creature)) -> Self {
        change(&mut self.creature);
        self
    }

    pub fn with(self, feature: &str) -> Self {
        assert!(catalog_of(&self.creature).feature(feature).is_some(), "there is no feature named {feature}");
        self.edit(|it| it.features.push(FeatureUse::new(feature)))
    }

    /// Sets a number of the feature that was added last.
    pub fn number(self, name: &str, formula: &str) -> Self {
        self.edit(|it| it.features.last_mut().unwrap().with.extend([(name.into(), formula.parse().unwrap())]))
    }

    pub fn level(self, level: u8) -> Self {
        self.edit(|it| it.level = level.into())
    }

    pub fn hp(self, hp: u32) -> Self {
        self.edit(|it| it.hp = hp)
    }

    pub fn score(self, score: Score, value: u8) -> Self {
        self.edit(|it| it.scores.0[score.index()] = value)
    }

    pub fn kind(self, kind: CreatureType) -> Self {
        self.edit(|it| it.kind = Some(kind))
    }

    pub fn line(self, line: Line) -> Self {
        self.edit(|it| it.line = line)
    }

    pub fn surprised(self) -> Self {
        Self { surprised: true, ..self }
    }

    pub fn staged(mut self, stage: impl FnOnce(&mut Staging)) -> Self {
        stage(&mut self.staging);
        self
    }

    pub fn can(self, ability: Value) -> Self {
        self.edit(|it| it.abilities.push(serde_json::from_value(ability).unwrap()))
    }

    fn action(self, name: &str, range: Option<u16>, effect: Value) -> Self {
        self.can(json!({"name": name, "cost": ["action"], "target": {"who": "enemy", "range": range}, "do": [effect]}))
    }

    /// An attack at +5, with an amount and a type for each part of its damage.
    pub fn weapon(self, name: &str, range: Option<u16>, parts: &[(&str, &str)]) -> Self {
        let hit: Vec<_> =
            parts.iter().map(|(amount, kind)| json!({"damage": {"amount": amount, "type": kind}})).collect();
        self.action(name, range, json!({"attack": {"bonus": 5, "hit": hit}}))
    }

    /// Adds "Twice", which makes two weapon attacks.
    pub fn attacks_twice(self) -> Self {
        self.can(json!({"name": "Twice", "cost": ["action"], "do": [{"use": {"times": 2}}]}))
    }

    /// Adds "Zap", which deals damage without a roll.
    pub fn zaps(self, amount: u32, kind: DamageType) -> Self {
        self.action("Zap", Some(120), json!({"damage": {"amount": amount, "type": kind}}))
    }

    /// Adds "Curse", which imposes a condition without a roll or an end.
    pub fn curses(self, condition: Condition) -> Self {
        self.action("Curse", Some(120), json!({"apply": {"conditions": [condition]}}))
    }

    /// Adds "Trap": a DC 15 save for half of 20 force damage, which is not magic.
    pub fn traps(self, score: Score) -> Self {
        let fail = json!([{"damage": {"amount": 20, "type": "force"}}]);
        self.action("Trap", Some(120), json!({"save": {"of": score, "dc": 15, "half": true, "fail": fail}}))
    }
}
