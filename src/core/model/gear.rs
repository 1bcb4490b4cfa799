//! Weapons and armour, and what training and magic add to them.

use serde::{Deserialize, Serialize};

use super::{DamageType, Effect, Score, Set, is_default, words};
use crate::dice::Formula;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// How many dice, and their sides.
    pub dice: (u8, u8),
    #[serde(rename = "type")]
    pub kind: DamageType,
    /// Of a ranged or thrown weapon, in feet.
    pub range: Option<u16>,
    #[serde(default)]
    pub properties: Set<Property>,
    pub mastery: Option<Mastery>,
}

impl Weapon {
    pub fn is(&self, property: Property) -> bool {
        self.properties.contains(property)
    }
}

words! {
    pub enum Property {
        Martial = "martial",
        Ranged = "ranged",
        Finesse = "finesse",
        Light = "light",
        Heavy = "heavy",
        TwoHanded = "two-handed",
        Versatile = "versatile",
        Loading = "loading",
        Polearm = "polearm",
        Monk = "monk",
        Reach = "reach",

        // The rest say how one attack is made.
        Melee = "melee",
        Thrown = "thrown",
        Unarmed = "unarmed",
        OffHand = "in the off hand",
        /// It is swung in one hand, with no other weapon.
        Alone = "alone in one hand",
    }
}

words! {
    /// Each but Nick is played by the feature of its name.
    pub enum Mastery {
        Cleave = "Cleave",
        Graze = "Graze",
        Nick = "Nick",
        Push = "Push",
        Sap = "Sap",
        Slow = "Slow",
        Topple = "Topple",
        Vex = "Vex",
    }
}

/// What a style, a feat or a feature does for the attacks that it fits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponBonus {
    /// It fits an attack with all of these, with none of those, and with one of the named weapons if it names any.
    #[serde(skip_serializing_if = "is_default")]
    pub with: Set<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub without: Set<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub named: Vec<String>,

    #[serde(skip_serializing_if = "is_default")]
    pub to_hit: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<Formula>,
    /// It may attack with this score.
    #[serde(skip_serializing_if = "is_default")]
    pub score: Option<Score>,
    /// The least number of sides of its die.
    #[serde(skip_serializing_if = "is_default")]
    pub die: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage_type: Option<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// An attack with the off hand adds its modifier to the damage.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_modifier: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub ignores_loading: bool,
    /// It attacks once more as a bonus action.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus_attack: bool,
}

/// What makes a weapon, armour or a shield a magic one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Enchantment {
    /// What it can be, the usual thing first. Without any, it can be whatever the hero has.
    #[serde(skip_serializing_if = "is_default")]
    pub of: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: u8,
    /// The rest are for weapons. These follow the weapon's own damage.
    #[serde(skip_serializing_if = "is_default")]
    pub hit: Vec<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Set<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage_type: Option<DamageType>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub name: String,
    pub kind: ArmorKind,
    pub ac: u8,
    /// A weaker wearer is slowed.
    #[serde(default)]
    pub strength: u8,
}

words! {
    pub enum ArmorKind {
        Light = "light armor",
        Medium = "medium armor",
        Heavy = "heavy armor",
        Shield = "shields",
    }
}

words! {
    /// Something true of what a hero wears and holds.
    pub enum Outfit {
        Armor = "armor",
        NoArmor = "no armor",
        MediumArmor = "medium armor",
        HeavyArmor = "heavy armor",
        NoShield = "no shield",
        AtMostLightArmor = "light armor or none, and no shield",
        NoHeavyArmor = "no heavy armor",
        NoArmorOrShield = "no armor and no shield",
        Shield = "a shield",
        RangedWeapon = "a ranged weapon",
        OneHanded = "one melee weapon in one hand",
        TwoHanded = "a melee weapon in both hands",
        TwoWeapons = "a weapon in each hand",
        HeavyWeapon = "a heavy melee weapon",
        Polearm = "a glaive, halberd, quarterstaff or spear",
    }
}
