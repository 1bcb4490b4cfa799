//! The one record behind a subclass, a feat, an ancestry, a background, a fighting style, a magic item and an option.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Ability, ArmorKind, Condition, CreatureType, DamageType, Enchantment, FeatureUse, Fidelity, Line, Outfit, Score,
    Set, Size, Skill, WeaponBonus, is_default, is_named, words,
};
use crate::dice::Formula;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Perk {
    pub name: String,
    /// Its other names on players' sheets.
    #[serde(skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub fidelity: Fidelity,
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    /// It is for this class, from this level.
    #[serde(skip_serializing_if = "is_default")]
    pub class: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub level: u8,
    /// The choice that it is one answer to, such as "invocation".
    #[serde(skip_serializing_if = "is_default")]
    pub group: String,
    /// It is of use only to a hero so equipped.
    #[serde(skip_serializing_if = "is_default")]
    pub suits: Option<Outfit>,
    #[serde(skip_serializing_if = "is_default")]
    pub gains: Vec<Gains>,

    /// A subclass may teach magic to a class that has none, and may favour other weapons, armour and another line.
    #[serde(skip_serializing_if = "is_default")]
    pub magic: Option<Magic>,
    #[serde(skip_serializing_if = "is_default")]
    pub usual_weapons: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub usual_armor: BTreeMap<String, u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<Line>,

    /// An item may be a weapon, or armour or a shield.
    #[serde(skip_serializing_if = "is_default")]
    pub attunement: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Enchantment>,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: Option<Enchantment>,
}

impl Perk {
    pub fn is_for(&self, class: &str) -> bool {
        self.class.as_ref().is_none_or(|own| is_named(own, class))
    }

    /// "Moon" for "Circle of the Moon".
    pub fn short_name(&self) -> String {
        without_titles(&self.name)
    }

    /// "The Fiend", "Fiend Patron" and "Fiend" are one subclass.
    pub(super) fn is_subclass_named(&self, wanted: &str) -> bool {
        let short = without_titles(wanted);
        let is_meant = |name: &String| is_named(name, wanted) || is_named(&without_titles(name), &short);
        !short.is_empty() && std::iter::once(&self.name).chain(&self.aliases).any(is_meant)
    }
}

fn without_titles(subclass: &str) -> String {
    const TITLES: &str =
        "the of path college domain circle way warrior oath bloodline sorcery magic patron school conclave";
    let is_a_title = |word: &str| TITLES.split(' ').any(|title| is_named(title, word));
    Vec::from_iter(subclass.split_whitespace().filter(|word| !is_a_title(word))).join(" ")
}

/// What a level of a class, or a perk, gives. In its own formulas, `level` is the level in that class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gains {
    #[serde(skip_serializing_if = "is_default")]
    pub level: u8,
    /// It comes only to a hero's first class, only to one so equipped, or only to one who has no trait of this name yet.
    #[serde(skip_serializing_if = "is_default")]
    pub first_class: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Option<Outfit>,
    #[serde(skip_serializing_if = "is_default")]
    pub unless: Option<String>,

    /// These take the place of earlier ones of the same name.
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<FeatureUse>,
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// Features that have no effect in a fight.
    #[serde(skip_serializing_if = "is_default")]
    pub outside_combat: Vec<String>,
    /// Features, abilities and spells that it has outgrown.
    #[serde(skip_serializing_if = "is_default")]
    pub drops: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub choose: Vec<Picks>,

    #[serde(skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    /// These do not count against the spells that it may have.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus_spells: Vec<String>,
    /// These join its class's list, as a patron's spells do, so that it may learn them.
    #[serde(skip_serializing_if = "is_default")]
    pub may_learn: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_will: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub once_a_day: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub precast: Vec<String>,
    /// The score that these spells are cast with, where it is not that of a class.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_with: Option<Score>,
    /// It may take spells of any class.
    #[serde(skip_serializing_if = "is_default")]
    pub any_spells: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub recovers_slots: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub spell_dc: u8,

    #[serde(skip_serializing_if = "is_default")]
    pub scores: BTreeMap<Score, u8>,
    /// Each of these is added to another of the scores that the hero cares for most.
    #[serde(skip_serializing_if = "is_default")]
    pub raise: Vec<u8>,
    /// The scores that may be raised. Without any, all may that `scores` leaves alone.
    #[serde(skip_serializing_if = "is_default")]
    pub raise_among: Set<Score>,
    #[serde(skip_serializing_if = "is_default")]
    pub scores_at_least: BTreeMap<Score, u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub free_feats: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub styles: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: Set<Score>,
    #[serde(skip_serializing_if = "is_default")]
    pub save_bonus: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Set<Skill>,
    #[serde(skip_serializing_if = "is_default")]
    pub expertise: Set<Skill>,
    #[serde(skip_serializing_if = "is_default")]
    pub armor_training: Set<ArmorKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub simple_weapons: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub martial_weapons: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon_training: Vec<String>,

    #[serde(skip_serializing_if = "is_default")]
    pub hp_per_level: u8,
    /// Another way to work out its armour class, before a shield.
    #[serde(skip_serializing_if = "is_default")]
    pub base_ac: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub ac: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub flies: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub swims: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub never_slowed_by_armor: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "is_default")]
    pub creature_type: Option<CreatureType>,
    #[serde(skip_serializing_if = "is_default")]
    pub senses: String,
    #[serde(skip_serializing_if = "is_default")]
    pub languages: String,
    #[serde(skip_serializing_if = "is_default")]
    pub resist: Set<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub immune: Set<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub cannot_be: Set<Condition>,

    /// With one action. The highest counts.
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: u8,
    /// How many more kinds of weapon it has mastered.
    #[serde(skip_serializing_if = "is_default")]
    pub masteries: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon_bonuses: Vec<WeaponBonus>,
}

impl Gains {
    /// Whether it gives a feature or an ability of this name, in a fight or outside one.
    pub fn has_trait(&self, name: &str) -> bool {
        let features = self.features.iter().map(|used| &used.name);
        let mut names = features.chain(self.abilities.iter().map(|it| &it.name)).chain(&self.outside_combat);
        names.any(|granted| is_named(granted, name))
    }
}

/// More picks among the options or feats of a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picks {
    pub group: String,
    pub count: u8,
    /// What is taken where the player has not said, the best first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub usual: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Magic {
    pub score: Score,
    pub slots: Progression,
    /// How many spells it has at each level. Without it, it prepares its level and its modifier's worth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known: Vec<u8>,
    /// The class whose spells it learns, where that is not its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub list: Option<String>,
}

words! {
    pub enum Progression {
        Full = "full caster",
        Half = "half caster, from level 2",
        HalfRoundedUp = "half caster, from level 1",
        Third = "third caster",
        Pact = "pact magic",
    }
}
