//! D&D Beyond's armour and weapons.

use serde_json::Value;

use super::figures::{Custom, Sheet, armor_kind};
use super::modifiers::{self, Modifier};
use crate::core::model::{Damage, DamageType, Score, Word};
use crate::library::import::characters::character::{Armor, Shown, Weapon, range};
use crate::library::import::figures::dice;
use crate::library::import::formats::fields::{is_on, items, text, whole};

const RANGED: i32 = 2;
const MARTIAL: i32 = 2;

pub fn armor(sheet: &Sheet) -> Vec<Armor> {
    let armor = |item: &Value| {
        let definition = &item["definition"];
        Some(Armor {
            name: text(definition),
            base: text(&definition["baseArmorName"]),
            kind: armor_kind(item)?,
            ac: whole(&definition["armorClass"])?,
            plus: sheet.plus_of(item),
        })
    };
    [sheet.worn(false), sheet.worn(true)].into_iter().flatten().filter_map(armor).collect()
}

pub fn weapons(sheet: &Sheet) -> Vec<Weapon> {
    let weapon = |item: &Value| {
        // A staff is no weapon, but behaves as one.
        let own = Some(&item["definition"]).filter(|it| it["filterType"] == "Weapon");
        Some(weapon(sheet, item, own.or(items(&item["definition"]["weaponBehaviors"]).first())?))
    };
    items(&sheet.json["inventory"]).iter().filter_map(weapon).collect()
}

fn weapon(sheet: &Sheet, item: &Value, details: &Value) -> Weapon {
    let (id, base, is_ranged) = (&item["id"], text(&details["type"]), whole(&details["attackType"]) == Some(RANGED));
    let is_attuned = is_on(&item["isAttuned"]) || !is_on(&item["definition"]["canAttune"]);
    let own = Vec::from_iter(modifiers::of_item(item).filter(|_| is_attuned));
    let plus = own.iter().filter(|it| it.is("bonus", "magic")).map(Modifier::value).sum();
    let subject = base.to_lowercase().replace(',', "").replace(' ', "-");
    let is_bound = [Custom::PactWeapon, Custom::HexWeapon].map(|kind| is_on(sheet.custom(kind, id)));
    let category = if whole(&details["categoryId"]) == Some(MARTIAL) { "martial-weapons" } else { "simple-weapons" };
    let is_trained = is_bound[0] || sheet.has("proficiency", &subject) || sheet.has("proficiency", category);

    let has_finesse = items(&details["properties"]).iter().any(|property| property["name"] == "Finesse");
    let scores = [
        (Score::Str, !is_ranged || has_finesse),
        (Score::Dex, is_ranged || has_finesse || sheet.has("monk-weapon", &subject)),
        (Score::Int, is_on(&item["definition"]["magic"]) && sheet.has("bonus", "magic-item-attack-with-intelligence")),
        (Score::Cha, is_bound[1]),
    ];
    let modifier = scores.into_iter().filter(|it| it.1).map(|it| sheet.modifier(it.0)).max().unwrap_or(0) + plus;
    let reach = if is_ranged { "ranged" } else { "melee" };
    let bonuses = ["weapon-attacks".to_owned(), format!("{reach}-attacks"), format!("{reach}-weapon-attacks")];
    let to_hit =
        modifier + i32::from(is_trained) * sheet.proficiency + bonuses.iter().map(|it| sheet.bonus(it)).sum::<i32>();
    let fixed = whole(sheet.custom(Custom::ToHit, id));
    let small = |key: &str| u8::try_from(whole(&details["damage"][key])?).ok();
    Weapon {
        name: text(&item["definition"]),
        is_equipped: is_on(&item["equipped"]),
        is_in_off_hand: is_on(sheet.custom(Custom::OffHand, id)),
        plus,
        range: range(whole(&details["range"])).filter(|_| is_ranged),
        to_hit: fixed.map_or(Shown::AtLeast(to_hit), Shown::Exactly),
        dice: small("diceCount").zip(small("diceValue")),
        damage_bonus: Shown::AtLeast(modifier),
        kind: DamageType::from_name(&text(&details["damageType"])),
        extra_to_hit: if fixed.is_some() { 0 } else { sheet.custom_sum(&[Custom::ToHitBonus], id) },
        extra_damage: sheet.custom_sum(&[Custom::DamageBonus], id),
        riders: own.iter().filter_map(rider).collect(),
        base,
    }
}

fn rider(modifier: &Modifier) -> Option<Damage> {
    let json = Some(modifier.json).filter(|json| json["type"] == "damage" && modifier.restriction().is_empty())?;
    let amount = dice(&text(&json["dice"]["diceString"])).or_else(|| whole(&json["value"]).map(Into::into))?;
    Some(Damage::new(amount, DamageType::from_name(&text(&json["subType"]))?))
}
