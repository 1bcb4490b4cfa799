//! The classes, ancestries, feats and gear that heroes are built from, as they are in `entities/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::core::model::{
    Ability, Class, Condition, DamageType, FeatureUse, Line, Score, Scores, Set, Size, Skill, loose_name, words,
};
use crate::dice::Formula;
use crate::library::bundled;
use crate::store::Stored;

pub struct Rulebook {
    classes: Vec<ClassRules>,
    /// The first is the usual one.
    pub ancestries: Vec<Perk>,
    pub styles: Vec<Perk>,
    pub feats: Vec<Perk>,
    pub options: Vec<Perk>,
    pub weapons: Vec<Weapon>,
    pub armor: Vec<Armor>,
}

pub fn rulebook() -> &'static Rulebook {
    static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| Rulebook {
        classes: bundled::read_folder("classes"),
        ancestries: bundled::read_file("heroes/ancestries.json"),
        styles: bundled::read_file("heroes/fighting-styles.json"),
        feats: bundled::read_file("heroes/feats.json"),
        options: bundled::read_file("heroes/options.json"),
        weapons: bundled::read_file("heroes/weapons.json"),
        armor: bundled::read_file("heroes/armor.json"),
    });
    &RULEBOOK
}

impl Rulebook {
    pub fn class(&self, class: Class) -> &ClassRules {
        self.classes.iter().find(|rules| rules.class == class).expect("every class has a file")
    }

    pub fn weapon(&self, name: &str) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| is_named(&weapon.name, name))
    }

    pub fn armor(&self, name: &str) -> Option<&Armor> {
        self.armor.iter().find(|armor| is_named(&armor.name, name))
    }
}

pub fn is_named(name: &str, wanted: &str) -> bool {
    name == wanted || loose_name(name) == loose_name(wanted)
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassRules {
    pub class: Class,
    pub subclass: String,
    pub hit_die: u8,
    /// Before ancestry.
    pub scores: Scores,
    /// The scores that it raises, dearest first, and the levels at which it does.
    pub raises: Vec<Score>,
    pub improvements: Vec<u8>,
    /// Multiclassing takes a 13 in one score of each list.
    pub prerequisites: Vec<Vec<Score>>,
    /// Without one, it stands where its weapon calls for.
    pub line: Option<Line>,
    /// It wears the best of these that it can, from the level at which it affords it.
    #[serde(default)]
    pub armor: BTreeMap<String, u8>,
    /// It carries one when it has a hand free.
    #[serde(default)]
    pub shield: bool,
    /// Those that it prefers come first, as do the styles.
    pub weapons: Vec<String>,
    #[serde(default)]
    pub styles: Vec<String>,
    pub magic: Option<Magic>,
    pub gains: Vec<Gains>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Magic {
    pub score: Score,
    pub slots: Progression,
    /// How many spells it has at each level. Without it, it prepares them.
    #[serde(default)]
    pub known: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progression {
    Full,
    Half,
    Pact,
}

/// An ancestry, a fighting style, a feat or an option.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub name: String,
    /// It is of use only to a hero so equipped.
    pub suits: Option<Outfit>,
    /// It belongs to another subclass of this class, from this level.
    pub subclass_of: Option<(Class, u8)>,
    pub gains: Vec<Gains>,
}

impl Perk {
    pub fn among<'a>(perks: &'a [Self], name: &str) -> Option<&'a Self> {
        perks.iter().find(|perk| is_named(&perk.name, name))
    }
}

/// What a level of a class, or a perk, gives. In its formulas, `level` is the level in that class.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gains {
    pub level: u8,
    /// It comes with the subclass, or only to a hero's first class, or only to one so equipped.
    pub subclass: bool,
    pub first_class: bool,
    pub needs: Option<Outfit>,

    /// These take the place of earlier ones of the same name.
    pub features: Vec<FeatureUse>,
    pub abilities: Vec<Ability>,
    /// Features that have no effect in a fight.
    pub outside_combat: Vec<String>,
    /// Features and spells that it has outgrown.
    pub drops: Vec<String>,

    pub spells: Vec<String>,
    /// These do not count against the spells that it may have.
    pub bonus_spells: Vec<String>,
    pub at_will: Vec<String>,
    pub once_a_day: Vec<String>,
    pub precast: Vec<String>,
    /// It may take spells of any class.
    pub any_spells: bool,
    pub recovers_slots: bool,

    pub scores: BTreeMap<Score, u8>,
    /// So many other scores go up by 1.
    pub free_scores: u8,
    pub free_feats: u8,
    pub styles: u8,
    pub saves: Set<Score>,
    pub skills: Set<Skill>,
    pub expertise: Set<Skill>,
    pub armor_training: Set<ArmorKind>,
    pub simple_weapons: bool,
    pub martial_weapons: bool,
    pub weapon_training: Vec<String>,

    pub hp_per_level: u8,
    /// Another way to work out its armour class, before a shield.
    pub base_ac: Option<Formula>,
    pub ac: u8,
    pub speed: i16,
    pub flies: bool,
    pub never_slowed_by_armor: bool,
    pub size: Option<Size>,
    pub senses: String,
    pub languages: String,
    pub resist: Set<DamageType>,
    pub immune: Set<DamageType>,
    pub cannot_be: Set<Condition>,

    /// With one action. The highest counts.
    pub attacks: u8,
    /// The sides of the die that its fists and monk weapons can use.
    pub martial_arts_die: Option<Formula>,
    pub ranged_to_hit: u8,
    pub one_handed_damage: u8,
    pub off_hand_modifier: bool,
    /// It ignores loading, and shoots a hand crossbow again as a bonus action.
    pub quick_loading: bool,
}

words! {
    /// Something true of what a hero wears and holds.
    pub enum Outfit {
        Armor = "armor",
        NoArmor = "no armor",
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

#[derive(Serialize, Deserialize)]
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
    }
}

#[derive(Serialize, Deserialize)]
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

impl Stored for ClassRules {
    const KIND: &'static str = "class";
}

impl Stored for Vec<Perk> {
    const KIND: &'static str = "perks";
}

impl Stored for Vec<Weapon> {
    const KIND: &'static str = "weapons";
}

impl Stored for Vec<Armor> {
    const KIND: &'static str = "armor";
}
