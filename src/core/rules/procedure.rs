//! What a ruleset comes to. A fight asks this, and never which edition it is.

use crate::core::model::{Edition, HouseRule, Ruleset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Procedure {
    pub surprise: Surprise,
    pub spell_limit: SpellLimit,
    pub exhaustion: ExhaustionRule,
    /// The invisible have advantage on initiative, and the incapacitated have disadvantage.
    pub conditions_sway_initiative: bool,
    /// The grappled have disadvantage against anyone but their grappler.
    pub grapples_hamper_attacks: bool,
    pub highest_concentration_dc: i32,
    pub potions_take_a_bonus_action: bool,
    pub flanking: bool,
    pub maximises_criticals: bool,
    pub monsters_deal_averages: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surprise {
    LosesFirstTurn,
    HampersInitiative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpellLimit {
    /// Beside a bonus-action spell, only a cantrip that takes an action.
    BonusActionSpell,
    OneSlotATurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExhaustionRule {
    /// Each level brings a hindrance of its own.
    ByLevel,
    /// Each level takes 2 from every d20, and 5 feet from speed.
    Penalty,
}

impl From<Ruleset> for Procedure {
    fn from(Ruleset { edition, house_rules }: Ruleset) -> Self {
        let (surprise, spell_limit, exhaustion, is_revised) = match edition {
            Edition::Of2014 => (Surprise::LosesFirstTurn, SpellLimit::BonusActionSpell, ExhaustionRule::ByLevel, false),
            Edition::Of2024 => (Surprise::HampersInitiative, SpellLimit::OneSlotATurn, ExhaustionRule::Penalty, true),
        };
        Self {
            surprise,
            spell_limit,
            exhaustion,
            conditions_sway_initiative: is_revised,
            grapples_hamper_attacks: is_revised,
            highest_concentration_dc: if is_revised { 30 } else { i32::MAX },
            potions_take_a_bonus_action: is_revised || house_rules.contains(HouseRule::BonusActionPotions),
            flanking: house_rules.contains(HouseRule::Flanking),
            maximises_criticals: house_rules.contains(HouseRule::MaximisedCriticals),
            monsters_deal_averages: house_rules.contains(HouseRule::AverageMonsterDamage),
        }
    }
}
