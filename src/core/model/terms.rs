//! The closed lists of the game: damage types, conditions, sizes and so on.

use super::set::{Word, words};

words! {
    /// One of the two teams in a fight.
    #[derive(Default)]
    pub enum Side {
        /// The party. Its members make death saves.
        Heroes = "heroes",
        /// The opposition. Its members die at 0 hit points.
        #[default]
        Monsters = "monsters",
    }
}

impl Side {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Heroes => Self::Monsters,
            Self::Monsters => Self::Heroes,
        }
    }
}

words! {
    /// Where a creature stands on its side of the fight.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Line {
        /// Face to face with the enemy's front.
        #[default]
        Front = "front",
        /// One gap behind the front.
        Middle = "middle",
        /// Two gaps behind the front.
        Back = "back",
        /// Overhead, for creatures that fly.
        Air = "air",
    }
}

words! {
    /// How closely creatures stand, which sets the gap between lines and how many an area catches.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Density {
        /// 50 feet between lines.
        Loose = "loose",
        /// 25 feet between lines.
        #[default]
        Normal = "normal",
        /// 12.5 feet between lines.
        Dense = "dense",
    }
}

words! {
    /// How damage and healing are worked out. Every d20 is rolled either way.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum DamageMode {
        /// Each roll is replaced by its unrounded mean.
        Average = "average",
        /// Dice are rolled, and halves round down.
        #[default]
        Rolled = "rolled",
    }
}

words! {
    #[derive(Default)]
    pub enum Fidelity {
        #[default]
        Exact = "exact",
        Approximate = "approximate",
        NotSimulated = "not simulated",
        NoCombatEffect = "no effect in combat",
    }
}

words! {
    pub enum Score {
        Str = "Strength",
        Dex = "Dexterity",
        Con = "Constitution",
        Int = "Intelligence",
        Wis = "Wisdom",
        Cha = "Charisma",
    }
}

impl Score {
    pub fn short_name(self) -> &'static str {
        &self.name()[..3]
    }

    /// Takes "dex" as well as "Dexterity".
    pub fn from_any_name(text: &str) -> Option<Self> {
        Self::from_name(text).or_else(|| Self::ALL.iter().copied().find(|s| s.short_name().eq_ignore_ascii_case(text)))
    }
}

words! {
    pub enum DamageType {
        Acid = "acid",
        Bludgeoning = "bludgeoning",
        Cold = "cold",
        Fire = "fire",
        Force = "force",
        Lightning = "lightning",
        Necrotic = "necrotic",
        Piercing = "piercing",
        Poison = "poison",
        Psychic = "psychic",
        Radiant = "radiant",
        Slashing = "slashing",
        Thunder = "thunder",
    }
}

words! {
    pub enum Condition {
        Blinded = "blinded",
        Charmed = "charmed",
        Deafened = "deafened",
        Exhaustion = "exhaustion",
        Frightened = "frightened",
        Grappled = "grappled",
        Incapacitated = "incapacitated",
        Invisible = "invisible",
        Paralyzed = "paralyzed",
        Petrified = "petrified",
        Poisoned = "poisoned",
        Prone = "prone",
        Restrained = "restrained",
        Stunned = "stunned",
        Unconscious = "unconscious",
    }
}

words! {
    #[derive(Default)]
    pub enum Size {
        Tiny = "Tiny",
        Small = "Small",
        #[default]
        Medium = "Medium",
        Large = "Large",
        Huge = "Huge",
        Gargantuan = "Gargantuan",
    }
}

impl Size {
    /// How wide a space it takes.
    pub fn feet(self) -> u16 {
        match self {
            Self::Tiny | Self::Small | Self::Medium => 5,
            Self::Large => 10,
            Self::Huge => 15,
            Self::Gargantuan => 20,
        }
    }
}

words! {
    pub enum CreatureType {
        Aberration = "aberration",
        Beast = "beast",
        Celestial = "celestial",
        Construct = "construct",
        Dragon = "dragon",
        Elemental = "elemental",
        Fey = "fey",
        Fiend = "fiend",
        Giant = "giant",
        Humanoid = "humanoid",
        Monstrosity = "monstrosity",
        Ooze = "ooze",
        Plant = "plant",
        Undead = "undead",
    }
}

words! {
    pub enum Habitat {
        Arctic = "arctic",
        Coastal = "coastal",
        Desert = "desert",
        Forest = "forest",
        Grassland = "grassland",
        Hill = "hill",
        Mountain = "mountain",
        Swamp = "swamp",
        Underdark = "underdark",
        Underwater = "underwater",
        Urban = "urban",
        Planar = "planar",
    }
}

words! {
    pub enum School {
        Abjuration = "abjuration",
        Conjuration = "conjuration",
        Divination = "divination",
        Enchantment = "enchantment",
        Evocation = "evocation",
        Illusion = "illusion",
        Necromancy = "necromancy",
        Transmutation = "transmutation",
    }
}

words! {
    pub enum Skill {
        Acrobatics = "Acrobatics",
        AnimalHandling = "Animal Handling",
        Arcana = "Arcana",
        Athletics = "Athletics",
        Deception = "Deception",
        History = "History",
        Insight = "Insight",
        Intimidation = "Intimidation",
        Investigation = "Investigation",
        Medicine = "Medicine",
        Nature = "Nature",
        Perception = "Perception",
        Performance = "Performance",
        Persuasion = "Persuasion",
        Religion = "Religion",
        SleightOfHand = "Sleight of Hand",
        Stealth = "Stealth",
        Survival = "Survival",
    }
}

impl Skill {
    pub fn score(self) -> Score {
        use Skill::*;
        match self {
            Athletics => Score::Str,
            Acrobatics | SleightOfHand | Stealth => Score::Dex,
            Arcana | History | Investigation | Nature | Religion => Score::Int,
            AnimalHandling | Insight | Medicine | Perception | Survival => Score::Wis,
            Deception | Intimidation | Performance | Persuasion => Score::Cha,
        }
    }
}

words! {
    /// What kind of thing an action, a roll or some damage is. Most are worked out rather than written.
    pub enum Tag {
        Attack = "attack",
        Melee = "melee",
        Ranged = "ranged",
        Weapon = "weapon",
        Spell = "spell",
        Magical = "magical",
        Silvered = "silvered",
        Adamantine = "adamantine",
        Area = "area",
        Damaging = "damaging",
        Opportunity = "opportunity",
        Darts = "darts",
        /// It creates something that attacks, and so has no target of its own.
        Conjured = "conjured",
        Cantrip = "cantrip",
        Healing = "healing",
        /// A save to keep concentrating.
        Concentration = "concentration",
        Heavy = "heavy",
        TwoHanded = "two-handed",
        Finesse = "finesse",
        Polearm = "polearm",
        Unarmed = "unarmed",
        /// It is no weapon of its user's own, so a Multiattack does not use it.
        Improvised = "improvised",
        /// It turns undead, so traits such as Turn Resistance answer it.
        Turning = "turning",
        DeathSave = "death save",
        /// It strikes from the second rank.
        Reach = "reach",
        Thrown = "thrown",
        Light = "light",
        /// The table's rules say whether it takes an action or a bonus action.
        Potion = "potion",
        IgnoresCover = "cover-ignoring",
        /// Its user has mastered the weapon, and so has this property of it.
        Cleave = "cleave",
        Graze = "graze",
        Push = "push",
        Sap = "sap",
        Slow = "slow",
        Topple = "topple",
        Vex = "vex",
    }
}
