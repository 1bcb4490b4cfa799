//! What abilities do.

use serde::{Deserialize, Serialize};

use super::set::words;
use super::{Check, Condition, DamageType, Score, Set, Status, is_default};
use crate::dice::Formula;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Attack(Attack),
    Save(Save),
    Check(AbilityCheck),
    Roll(Roll),
    Damage(Damage),
    Drain(Drain),
    Leech(Leech),
    Heal(Formula),
    /// Heals as much as is missing, out of the pool of this name.
    HealFrom(String),
    TempHp(Formula),
    /// Brings the dead back with this many hit points.
    Revive(Formula),
    Stabilize,
    Kill,
    /// The target falls to 0 hit points.
    Drop,
    Apply(Box<Status>),
    /// Ends the status of this name on the target.
    Remove(String),
    /// Ends the status that granted this ability.
    End,
    /// Ends the statuses that impose any of these.
    Cure(Set<Condition>),
    /// Ends the statuses that the other side's spells left on the target.
    Dispel,
    /// The target is no longer next to anyone or grappled, and provokes nobody.
    Separate,
    /// The target is moved this many feet away from the user, and into any hazard that is there for that.
    Push(u16),
    /// The target is moved this many feet towards the user.
    Pull(u16),
    /// The target is moved clear, and on its own turn gets this many feet further, past any guard.
    Teleport(u16),
    /// The target rolls Stealth against its enemies' passive Perception.
    Hide,
    /// The target gains so many levels of exhaustion.
    Exhaust(u8),
    /// The target's hit points, and their maximum, become this.
    Renew(Formula),
    Summon(Summon),
    /// The target becomes two with half its hit points each. A piece can be halved this often in all.
    Split(u8),
    /// Changes one of the target's pools.
    Gain {
        pool: String,
        amount: Formula,
    },
    RegainReaction,
    /// The target leaves the fight.
    Vanish,
    ExtraAction,
    Use(Use),
    If {
        #[serde(rename = "all")]
        checks: Vec<Check>,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Vec<Effect>,
        #[serde(default, rename = "else", skip_serializing_if = "is_default")]
        otherwise: Vec<Effect>,
    },
    /// Turns these effects on the user.
    Myself(Vec<Effect>),
    /// Turns these effects on whoever applied the status that granted them.
    Source(Vec<Effect>),

    // The rest change the event that a trigger is answering.
    AddDamage(Damage),
    ReduceDamage(Formula),
    ScaleDamage(f32),
    /// Damage dice that show this or less are rolled again.
    RerollDamage(u8),
    /// Damage dice that show less count as this.
    DamageDiceAtLeast(u8),
    /// The user takes the damage in place of whoever was to.
    TakeInstead,
    /// The caster keeps the slot.
    RefundSlot,
    /// The d20 is not rolled, and shows this.
    RollIs(Formula),
    /// The d20 counts as this at least.
    RollAtLeast(Formula),
    /// The d20 and its bonus come to this at least.
    TotalAtLeast(Formula),
    /// Damage of these types heals instead.
    Absorb(Set<DamageType>),
    /// Adds to a spell's healing, or to its damage that needs no attack roll.
    Boost {
        amount: Formula,
        #[serde(default, skip_serializing_if = "is_default")]
        per_level: u8,
    },
    /// The d20 is rolled again.
    Reroll,
    /// Added to the d20 roll. Its dice are always rolled.
    Adjust(Formula),
    Advantage,
    Disadvantage,
    Critical,
    /// A miss hits and a failed save succeeds. A creature about to drop is left with 1 hit point.
    Succeed,
    /// A spell or an attack comes to nothing. A creature about to die falls unconscious instead.
    Cancel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub bonus: Formula,
    /// All the damage listed here is one packet. The other effects follow it.
    #[serde(default)]
    pub hit: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub miss: Vec<Effect>,
}

impl Attack {
    pub fn new(bonus: Formula, hit: Vec<Effect>) -> Self {
        Self { bonus, hit, miss: Vec::new() }
    }

    /// What a hit deals when nothing special holds, as a swarm's does while it is not bloodied.
    pub fn plain_damage(&self) -> impl Iterator<Item = &Damage> {
        let usual = self.hit.iter().flat_map(|effect| match effect {
            Effect::If { checks, then, .. } if checks.iter().all(Check::is_usual) => then.as_slice(),
            other => std::slice::from_ref(other),
        });
        usual.filter_map(|effect| if let Effect::Damage(damage) = effect { Some(damage) } else { None })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub of: Score,
    /// The target may make this save instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub or: Option<Score>,
    pub dc: Formula,
    /// The damage that set it off is added to the DC.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus_damage: bool,
    /// Advantage against poison counts, whatever the failure brings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against_poison: bool,
    /// A success takes half of the damage listed under `fail`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub success: Vec<Effect>,
    /// Follows `fail` on a failure by 5 or more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub botch: Vec<Effect>,
}

impl Save {
    pub fn new(of: Score, dc: Formula, fail: Vec<Effect>) -> Self {
        let (success, botch) = (Vec::new(), Vec::new());
        Self { of, or: None, dc, plus_damage: false, against_poison: false, half: false, fail, success, botch }
    }
}

/// A d20 that the user rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityCheck {
    pub bonus: Formula,
    pub dc: Formula,
    /// The level of the spell that set it off is added to the DC.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus_spell_level: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub success: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Effect>,
}

/// Runs the first row that the die does not exceed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub die: u8,
    pub table: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub up_to: u8,
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}

/// Lowers the hit point maximum by an amount, or else by the damage just dealt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drain {
    #[serde(skip_serializing_if = "is_default")]
    pub amount: Option<Formula>,
    /// Without any, all of the damage counts.
    #[serde(skip_serializing_if = "is_default")]
    pub types: Set<DamageType>,
}

/// The user regains the damage just dealt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Leech {
    #[serde(skip_serializing_if = "is_default")]
    pub share: Option<f32>,
    /// Without any, all of the damage counts.
    #[serde(skip_serializing_if = "is_default")]
    pub types: Set<DamageType>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    /// Without dice it is a mean, which a critical hit multiplies by 1.8.
    pub amount: Formula,
    /// Without one, added damage takes the type of the hit.
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub kind: Option<DamageType>,
    /// A critical hit leaves it alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flat: bool,
}

impl Damage {
    pub fn new(amount: Formula, kind: DamageType) -> Self {
        Self { amount, kind: Some(kind), flat: false }
    }
}

/// Uses other actions of the creature, with a fresh choice of target each time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    /// Names of actions to choose from. Without any, every weapon attack of whoever acts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_of: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub melee: bool,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub times: Formula,
    /// A pool that says how many times, in place of `times`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times_from: Option<String>,
}

impl Use {
    pub fn new(any_of: Vec<String>, times: Formula) -> Self {
        Self { any_of, melee: false, times, times_from: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summon {
    /// One of these comes, picked at random.
    pub one_of: Vec<Summoned>,
    /// Applied to each newcomer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summoned {
    /// A bundled creature. Its formulas can use the summoner's variables.
    pub creature: String,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ac: Option<Formula>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: Option<Formula>,
}

/// A standing change. One that depends on the situation is written as a trigger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    Ac(Formula),
    Initiative(Formula),
    /// The lowest d20 on which a weapon attack is a critical hit.
    CriticalOn(u8),
    /// In feet.
    Speed(i16),
    Resist(Set<DamageType>),
    Immune(Set<DamageType>),
    Vulnerable(Set<DamageType>),
    /// Its own resistance, immunity or vulnerability to these does not count.
    LosesDefences(Set<DamageType>),
    /// Its damage of these types ignores resistance.
    IgnoresResistance(Set<DamageType>),
    ImmuneTo(Set<Condition>),
    SaveAdvantage(Set<Score>),
    /// Against what would impose these. Poison damage counts as poisoning.
    SaveAdvantageAgainst(Set<Condition>),
    /// Each member of the party who spends hit dice in a short rest regains this much more. Only the best counts.
    RestHealing(Formula),
    /// Once a day, between fights, a slot of up to this level comes back.
    RegainsSlot(u8),
    Is(Quality),
}

words! {
    /// A modifier that is simply there or not.
    pub enum Quality {
        AttacksWithAdvantage = "attacks with advantage",
        AttacksWithDisadvantage = "attacks with disadvantage",
        AttackedWithAdvantage = "is attacked with advantage",
        AttackedWithDisadvantage = "is attacked with disadvantage",
        Dodging = "is dodging",
        MagicResistant = "has advantage on saves against magic",
        Evasive = "takes no damage on a Dexterity save for half, and half on a failure",
        DashesAsBonus = "can dash as a bonus action",
        DisengagesAsBonus = "can disengage as a bonus action",
        NeverProvokes = "provokes no opportunity attacks",
        DoubleSpeed = "has double speed",
        HalfSpeed = "has half speed",
        CannotCast = "cannot cast spells",
        CannotConcentrate = "cannot concentrate",
        CannotHeal = "cannot regain hit points",
        CannotReact = "cannot take reactions",
        Idle = "loses its turns",
        Elusive = "is never attacked with advantage",
        ShootsInMelee = "has no disadvantage on ranged attacks for an enemy next to it",
        SeesUnseen = "sees the invisible",
        NoSpeed = "cannot move",
        IgnoresDisengage = "makes opportunity attacks on those who disengage",
        Slowed = "takes an action or a bonus action, and makes one attack at most",
        NeverSurprised = "cannot be surprised",
        InitiativeAdvantage = "has advantage on initiative",
        OutOfReach = "cannot be targeted",
        Enclosed = "can target only what holds it",
        Flying = "flies overhead",
        MagicalWeapons = "makes magical weapon attacks",
        Turncoat = "fights for the other side",
        Darkvision = "sees in the dark",
        SeesInMagicalDarkness = "sees in magical darkness",
        Blindsight = "needs no sight",
        Hidden = "is hidden",
        /// It neither sees nor is seen, as in fog.
        Obscured = "is heavily obscured",
        InMagicalDarkness = "is in magical darkness",
        /// It is seen even in the dark, and when it is invisible.
        Outlined = "is outlined in light",
        ShedsLight = "sheds light",
        IgnoresCover = "ignores cover",
        IgnoresDifficultGround = "ignores difficult ground",
        ImmuneToDisease = "catches no disease",
        KeepsSpells = "can cast spells in another form",
    }
}

pub(super) fn one() -> Formula {
    1.into()
}

fn is_one(formula: &Formula) -> bool {
    formula.text() == "1"
}
