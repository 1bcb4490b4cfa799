//! DnDSimulator's creature files: one flat JSON object, named by its file.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::core::model::{
    Ability, Area, Attack, Casting, Check, Cost, Creature, CreatureType, Damage, DamageType, Defences, Edition, Effect,
    Fact, FeatureUse, Fidelity, Line, Save, Score, Set, Side, Target, Use, Word, limits, loose_name,
};
use crate::dice::Formula;
use crate::library::{bundled_content, catalog_of};

type Read<T> = Result<T, String>;

const REQUIRED: [&str; 3] = ["AC", "HP", "DMG"];
/// How the keys begin that DnDSimulator itself passes over when it cannot read them.
const OPTIONAL: [&str; 6] =
    ["StrategyLevel", "Ki_Points", "FavoredFoeDmg", "StartOfTurnHeal", "LegendaryResistances", "AOE"];
/// A classic ranged attack reaches everyone.
const ANY_RANGE: u16 = 600;
const MAGIC_WEAPONS_FROM_LEVEL: f32 = 6.0;
const AMOUNT: RangeInclusive<f64> = 0.0..=limits::DAMAGE_A_HIT as f64;
const BONUS: RangeInclusive<f64> = *limits::BONUS.start() as f64..=*limits::BONUS.end() as f64;

/// Tokens that are not their feature's or spell's name without its spaces.
const ALIASES: [(&str, &str); 3] =
    [("smite", "Divine Smite"), ("inspiration", "Bardic Inspiration"), ("aganazzarssorcher", "Aganazzar's Scorcher")];

/// A feature, one of its numbers, and the key that sets it. A number above 0 turns on the features marked `true`.
const NUMBERS: [(&str, &str, &str, bool); 12] = [
    ("Sneak Attack", "sneak_damage", "Sneak_Attack_Dmg", true),
    ("Lay on Hands", "healing_pool", "Lay_on_Hands_Pool", true),
    ("Favored Foe", "foe_damage", "FavoredFoeDmg", true),
    ("Regeneration", "regeneration", "StartOfTurnHeal", true),
    ("Legendary Resistance", "legendary_resistances", "LegendaryResistances", true),
    ("Action Surge", "action_surges", "ActionSurges", false),
    ("Rage", "rage_damage", "RageDmg", false),
    ("Font of Magic", "sorcery_points", "Sorcery_Points", false),
    ("Wild Shape", "form_cr", "DruidCR", false),
    ("Turn Undead", "channel_divinity", "ChannelDivinity", false),
    ("Turn Undead", "destroy_cr", "DestroyUndeadCR", false),
    ("Ki", "ki", "Ki_Points", false),
];

pub fn recognises(json: &Value) -> bool {
    let fields = Fields::of(json);
    ["DMG", "To_Hit", "Hero_or_Villain"].iter().any(|key| fields.get(key).is_some())
}

pub fn read(json: &Value, name: &str) -> Read<Creature> {
    let fields = Fields::of(json);
    if let Some(missing) = REQUIRED.iter().find(|key| fields.get(key).is_none()) {
        return Err(format!("{missing}: it is missing"));
    }
    let side = if fields.whole("Hero_or_Villain", 0, 0.0..=1.0)? == 0 { Side::Heroes } else { Side::Monsters };
    let mut creature = Creature::blank(name, side);
    read_figures(&fields, &mut creature)?;
    creature.abilities = attacks(&fields)?;
    creature.casting = casting(&fields)?;
    read_features(&fields, &mut creature)?;
    Ok(creature)
}

fn read_figures(fields: &Fields, creature: &mut Creature) -> Read<()> {
    creature.ac = fields.whole("AC", 10, 0.0..=100.0)?;
    creature.hp = fields.whole("HP", 10, 1.0..=f64::from(*limits::HIT_POINTS.end()))? as u32;
    creature.level = fields.number("Level", 1.0, 0.0..=100.0)? as f32;
    creature.proficiency = fields.whole("Proficiency", 2, 0.0..=50.0)?;
    creature.speed.walk = fields.whole("Speed", 30, 0.0..=10_000.0)? as u16;
    creature.strategy = fields.whole("StrategyLevel", 5, f64::MIN..=f64::MAX)?.clamp(1, 10) as u8;
    creature.magical_attacks = creature.side == Side::Heroes && creature.level >= MAGIC_WEAPONS_FROM_LEVEL;
    creature.line = Line::from_name(&fields.text("Position")?).filter(|&line| line != Line::Air).unwrap_or_default();
    creature.kind = CreatureType::from_name(&fields.text("Type")?).or(creature.kind);
    for &score in Score::ALL {
        creature.scores.0[score.index()] = fields.whole(score.short_name(), 10, 0.0..=99.0)? as u8;
    }
    for word in fields.words("Saves_Proficiency")? {
        let score =
            Score::from_any_name(&word).ok_or_else(|| format!("Saves_Proficiency: \"{word}\" is not an ability"))?;
        creature.saves.insert(score, creature.modifier(score) + creature.proficiency);
    }
    creature.defences = Defences {
        resist: fields.damage_types("Damage_Resistance")?,
        immune: fields.damage_types("Damage_Immunity")?,
        vulnerable: fields.damage_types("Damage_Vulnerabilities")?,
        ..Defences::default()
    };
    Ok(())
}

fn attacks(fields: &Fields) -> Read<Vec<Ability>> {
    let (bonus, kind) = (fields.whole("To_Hit", 5, BONUS)?, fields.damage_type("Damage_Type", DamageType::Slashing)?);
    let is_ranged = fields.whole("Range_Attack", 0, 0.0..=1.0)? == 1;
    // The ranged attack stands for all its weapons, so it has a twin for when an enemy is upon it.
    let weapons = |name: &str, cost: Cost, damage: f64| {
        let hit = vec![Effect::Damage(Damage::new(damage.into(), kind))];
        let melee = Ability {
            cost: vec![cost],
            target: Target::enemy(None),
            effects: vec![Effect::Attack(Attack::new(bonus.into(), hit))],
            ..Ability::named(name)
        };
        if !is_ranged {
            return vec![melee];
        }
        let ranged = Ability { target: Target::enemy(Some(ANY_RANGE)), ..melee.clone() };
        let target = Target { filter: vec![Check::Is(Fact::EngagedWithTarget)], ..Target::enemy(None) };
        vec![ranged, Ability { name: format!("{name} in Melee"), target, ..melee }]
    };
    let times = fields.whole("Attacks", 1, 0.0..=limits::ATTACKS_A_TURN.into())?;
    let mut abilities = weapons("Attack", Cost::Action, fields.number("DMG", 5.0, AMOUNT)?);
    if times == 0 {
        abilities.clear();
    } else if times > 1 {
        let step = Use::new(abilities.iter().map(|it| it.name.clone()).collect(), times.into());
        abilities.insert(
            0,
            Ability { cost: vec![Cost::Action], effects: vec![Effect::Use(step)], ..Ability::named("Multiattack") },
        );
    }
    let off_hand = fields.number("OffHand", 0.0, AMOUNT)?;
    if off_hand > 0.0 {
        let after_attacking = |ability| Ability { requires: vec![Check::Is(Fact::Attacked)], ..ability };
        abilities.extend(weapons("Off Hand", Cost::Bonus, off_hand).into_iter().map(after_attacking));
    }
    Ok(abilities)
}

fn casting(fields: &Fields) -> Read<Casting> {
    let mut casting = Casting {
        dc: fields.whole("Spell_DC", 10, BONUS)?,
        modifier: fields.whole("Spell_Mod", 0, -50.0..=50.0)?,
        ..Casting::default()
    };
    for (level, slots) in (1..).zip(&mut casting.slots) {
        *slots = fields.whole(&format!("Spell_Slot_{level}"), 0, 0.0..=255.0)? as u8;
    }
    casting.spells = fields.names("Spell_List", |name| {
        bundled_content().on_offer(Edition::Of2014).spell(name).map(|spell| &spell.ability)
    })?;
    Ok(casting)
}

fn read_features(fields: &Fields, creature: &mut Creature) -> Read<()> {
    let mut names = fields.names("Other_Abilities", |name| {
        bundled_content().on_offer(Edition::Of2014).feature(name).map(|feature| &feature.ability)
    })?;
    if let Some(area) = names.iter().position(|name| loose_name(name) == "rechargeaoe") {
        names.remove(area);
        creature.abilities.push(recharge_area(fields)?);
    }
    for (feature, _, key, turns_on) in NUMBERS {
        if turns_on && fields.number(key, 0.0, AMOUNT)? > 0.0 {
            names.push(feature.to_owned());
        }
    }
    creature.features = names.into_iter().map(FeatureUse::new).collect();
    creature.features = catalog_of(creature).features_of(creature).into_iter().map(|(used, _)| used).collect();
    for used in &mut creature.features {
        let mut set = |name: &str, value: Formula| drop(used.with.insert(name.to_owned(), value));
        for (_, number, key, _) in NUMBERS.iter().filter(|(feature, ..)| *feature == used.name) {
            set(number, fields.number(key, 0.0, AMOUNT)?.into());
        }
        match used.name.as_str() {
            "Sneak Attack" => set("needs_opening", 0.into()),
            "Wails from the Grave" => {
                set("wail_damage", (fields.number("Sneak_Attack_Dmg", 0.0, AMOUNT)? / 2.0).into())
            }
            "Polearm Master" => set("haft_bonus", fields.whole("To_Hit", 5, BONUS)?.into()),
            "Bardic Inspiration" => set("inspiration_die", inspiration_die(fields.whole("Inspiration", 0, AMOUNT)?)),
            _ => {}
        }
    }
    Ok(())
}

/// The file holds half the die's sides.
fn inspiration_die(half: i32) -> Formula {
    let die = (2..=6).contains(&half).then(|| format!("1d{}", 2 * half).parse().ok());
    die.flatten().unwrap_or_else(|| 0.into())
}

fn recharge_area(fields: &Fields) -> Read<Ability> {
    let damage = Damage::new(
        fields.number("AOERechargeDmg", 0.0, AMOUNT)?.into(),
        fields.damage_type("AOERechargeType", DamageType::Fire)?,
    );
    let score = Score::ALL[fields.whole("AOESaveType", 0, 0.0..=5.0)? as usize];
    let save = Save::new(score, fields.whole("AOERechargeDC", 0, BONUS)?.into(), vec![Effect::Damage(damage)]);
    let chance = fields.number("AOERechargePropability", 0.0, f64::MIN..=f64::MAX)?.clamp(0.0, 1.0);
    let area = Area::SquareFeet(fields.whole("AOERechargeArea", 0, 0.0..=1e9)? as u32);
    Ok(Ability {
        fidelity: Fidelity::Approximate,
        note: "It catches a number of enemies that fits its size, and no allies.".to_owned(),
        cost: vec![Cost::Action, Cost::RechargeChance(chance as f32)],
        target: Target { area: Some(area), ..Target::enemy(Some(ANY_RANGE)) },
        effects: vec![Effect::Save(Save { half: true, ..save })],
        ..Ability::named("Recharge Area")
    })
}

/// A file's values, found whatever the case and spacing of their keys. A blank one counts as missing.
struct Fields<'a>(HashMap<String, &'a Value>);

impl<'a> Fields<'a> {
    fn of(json: &'a Value) -> Self {
        let is_blank = |value: &Value| value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        let entries = json.as_object().into_iter().flatten().filter(|(_, value)| !is_blank(value));
        Self(entries.map(|(key, value)| (loose_name(key), value)).collect())
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        self.0.get(&loose_name(key)).copied()
    }

    fn number(&self, key: &str, default: f64, range: RangeInclusive<f64>) -> Read<f64> {
        let Some(value) = self.get(key) else { return Ok(default) };
        let number = match value {
            Value::String(text) => read_number(text),
            Value::Bool(flag) => Some(f64::from(*flag)),
            other => other.as_f64(),
        };
        match number.filter(|number| number.is_finite()) {
            Some(number) if range.contains(&number) => Ok(number),
            Some(number) => Err(format!("{key}: must be from {} to {}, not {number}", range.start(), range.end())),
            None if OPTIONAL.iter().any(|start| key.starts_with(start)) => Ok(default),
            None => Err(format!("{key}: {} is not a number", excerpt(value))),
        }
    }

    fn whole(&self, key: &str, default: i32, range: RangeInclusive<f64>) -> Read<i32> {
        Ok(self.number(key, default.into(), range)? as i32)
    }

    fn text(&self, key: &str) -> Read<String> {
        match self.get(key) {
            None => Ok(String::new()),
            Some(Value::String(text)) => Ok(text.clone()),
            Some(Value::Array(items)) if items.iter().all(Value::is_string) => {
                Ok(items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(","))
            }
            Some(other) => Err(format!("{key}: expected words, not {}", excerpt(other))),
        }
    }

    fn words(&self, key: &str) -> Read<Vec<String>> {
        let text = self.text(key)?;
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        Ok(words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none")).map(str::to_owned).collect())
    }

    /// Tokens under Augury's names for them. A name may also be written with its spaces.
    fn names(&self, key: &str, find: impl Fn(&str) -> Option<&'static Ability>) -> Read<Vec<String>> {
        const LONGEST_NAME: usize = 4;
        let known = |words: &[String]| {
            let token = loose_name(&words.concat());
            let alias = ALIASES.iter().find(|(alias, _)| *alias == token);
            find(alias.map_or(&token, |(_, name)| name)).map(|ability| ability.name.clone())
        };
        let (words, mut names) = (self.words(key)?, Vec::new());
        let mut rest = words.as_slice();
        while let [first, ..] = rest {
            let found =
                (1..=LONGEST_NAME.min(rest.len())).rev().find_map(|count| Some((known(&rest[..count])?, count)));
            let (name, count) = found.unwrap_or_else(|| (first.clone(), 1));
            if !names.contains(&name) {
                names.push(name);
            }
            if names.len() > limits::MOVES {
                return Err(format!("{key}: it lists more than 2,000 names"));
            }
            rest = &rest[count..];
        }
        Ok(names)
    }

    fn damage_types(&self, key: &str) -> Read<Set<DamageType>> {
        let kind = |word: String| {
            DamageType::from_name(&word).ok_or_else(|| format!("{key}: \"{word}\" is not a damage type"))
        };
        self.words(key)?.into_iter().map(kind).collect()
    }

    fn damage_type(&self, key: &str, default: DamageType) -> Read<DamageType> {
        match self.damage_types(key)?.iter().collect::<Vec<_>>()[..] {
            [] => Ok(default),
            [kind] => Ok(kind),
            _ => Err(format!("{key}: expected one damage type, not several")),
        }
    }
}

/// Takes a decimal comma, a printed minus and a fraction such as 1/4.
fn read_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    // "1,000" could be one or a thousand.
    if text.rsplit_once(',').is_some_and(|(whole, fraction)| fraction.len() == 3 && !whole.starts_with('0')) {
        return None;
    }
    let text = text.replace(',', ".");
    match text.split_once('/') {
        Some((above, below)) => Some(above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?),
        None => text.parse().ok(),
    }
}

fn excerpt(value: &Value) -> String {
    value.to_string().chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn with(changes: Value) -> Read<Creature> {
        let mut file = json!({"AC": 14, "HP": 40, "DMG": 8.5});
        file.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        read(&file, "Subject")
    }

    #[test]
    fn untidy_values_read_like_clean_ones() {
        let clean = with(
            json!({"Other_Abilities": "ImprovedCritical Smite ", "Damage_Resistance": "fire cold ", "Level": 0.25}),
        );
        let untidy = json!({"HP": "40.0", "DMG": " 8,5", "other abilities": "improved critical, SMITE", "Damage_Resistance": "Cold, Fire", "Level": "1/4"});
        assert_eq!(with(untidy), clean);
    }

    #[test]
    fn a_bad_value_is_named_with_its_key() {
        for (changes, expected) in [
            (json!({"HP": "lots"}), "HP: \"lots\" is not a number"),
            (json!({"HP": "1,000"}), "HP: \"1,000\" is not a number"),
            (json!({"HP": -4}), "HP: must be from 1 to 100000, not -4"),
            (json!({"DMG": "NaN"}), "DMG: \"NaN\" is not a number"),
            (json!({"DMG": null}), "DMG: it is missing"),
            (json!({"Damage_Type": "custard"}), "Damage_Type: \"custard\" is not a damage type"),
        ] {
            assert_eq!(with(changes).unwrap_err(), expected);
        }
    }

    #[test]
    fn an_unreadable_optional_value_takes_its_default() {
        assert_eq!(with(json!({"StrategyLevel": "x", "FavoredFoeDmg": "none"})), with(json!({})));
    }

    #[test]
    fn unknown_tokens_are_kept_and_listed() {
        let creature = with(json!({"Other_Abilities": "Rage Juggling", "Spell_List": "Moonwalk FireBolt"})).unwrap();
        let labels = catalog_of(&creature).labels(&creature);
        let unplayed = labels.iter().filter(|label| label.fidelity == Fidelity::NotSimulated);
        assert_eq!(unplayed.map(|label| label.name.as_str()).collect::<Vec<_>>(), ["Juggling", "Moonwalk"]);
    }

    #[test]
    fn a_feature_brings_the_one_it_needs_with_the_files_number() {
        let creature = with(json!({"Other_Abilities": "CombatWildShape", "DruidCR": 1})).unwrap();
        assert_eq!(
            (creature.features[1].name.as_str(), creature.features[1].with["form_cr"].text()),
            ("Wild Shape", "1")
        );
    }

    #[test]
    fn only_a_heros_attacks_are_magical_from_level_six() {
        let magical =
            |level: u8, side: u8| with(json!({"Level": level, "Hero_or_Villain": side})).unwrap().magical_attacks;
        assert_eq!([magical(5, 0), magical(6, 0), magical(6, 1)], [false, true, false]);
    }
}
