//! A Foundry character's items: its armour, weapons, features and spells.

use serde_json::Value;

use super::actor::{Actor, armor_kind, members};
use crate::core::model::{Area, Cast, Cost, Damage, DamageType, Score, Word};
use crate::dice::Formula;
use crate::library::import::characters::character::{
    Armor, Deed, Feature, Origin, Outcome, Readiness, Shown, Spell, Weapon, range,
};
use crate::library::import::characters::names::plus_in;
use crate::library::import::figures::dice;
use crate::library::import::formats::fields::{first, is_on, items, text, whole};
use crate::library::import::formats::foundry::{effects, system};

/// Since version 5.1, `prepared` is 2 for a spell that is always prepared.
const ALWAYS_PREPARED: i32 = 2;

fn base_of(item: &Value) -> String {
    text(&system(item)["type"]["baseItem"]) + &text(&system(item)["baseItem"])
}

/// They are a list from version 3, and an object of switches before.
fn has_property(item: &Value, property: &str) -> bool {
    let properties = &system(item)["properties"];
    items(properties).iter().any(|it| it == property) || is_on(&properties[property])
}

pub fn armor(actor: &Actor) -> Vec<Armor> {
    let armor = |item: &Value| {
        let ac = whole(&system(item)["armor"]["value"])?;
        Some(Armor { name: text(item), base: base_of(item), kind: armor_kind(item)?, ac, plus: Actor::plus_of(item) })
    };
    [actor.worn(false), actor.worn(true)].into_iter().flatten().filter_map(armor).collect()
}

/// One part of some damage or healing, as a formula and the name of its type.
fn part(json: &Value) -> (String, String) {
    if json.is_array() {
        return (text(&json[0]), text(&json[1]));
    }
    let custom =
        Some(text(&json["custom"]["formula"])).filter(|it| is_on(&json["custom"]["enabled"]) && !it.is_empty());
    let dice =
        whole(&json["number"]).zip(whole(&json["denomination"])).map(|(count, sides)| format!("{count}d{sides}"));
    let terms = Vec::from_iter(dice.into_iter().chain(Some(text(&json["bonus"])).filter(|it| !it.is_empty())));
    (custom.unwrap_or(terms.join("+")), text(&json["types"][0]))
}

pub fn weapons(actor: &Actor) -> Vec<Weapon> {
    actor
        .of_type("weapon")
        .filter(|item| !text(item).starts_with("Unarmed Strike"))
        .map(|item| weapon(actor, item))
        .collect()
}

fn weapon(actor: &Actor, item: &Value) -> Weapon {
    let (details, name) = (system(item), text(item));
    let activity = members(&details["activities"]).find(|it| it["type"] == "attack").unwrap_or(&Value::Null);
    let category = text(&details["type"]["value"]) + &text(&details["weaponType"]);
    let is_ranged = category.ends_with('R') || details["actionType"] == "rwak";
    let named = Score::from_any_name(&(text(&activity["attack"]["ability"]) + &text(&details["ability"])));
    let modifier = match named {
        Some(score) => actor.modifier(score),
        None if has_property(item, "fin") => actor.modifier(Score::Str).max(actor.modifier(Score::Dex)),
        None => actor.modifier(if is_ranged { Score::Dex } else { Score::Str }),
    };
    let magic = whole(&details["magicalBonus"]).filter(|_| effects::is_attuned(item));
    let trained = items(&actor.system["traits"]["weaponProf"]["value"]).iter().map(text);
    let is_trained = match &details["proficient"] {
        Value::Null => {
            category == "natural" || { trained }
                .any(|it| !it.is_empty() && (category.starts_with(&it) || it == base_of(item)))
        }
        stated => is_on(stated),
    };
    let general = &actor.system["bonuses"][if is_ranged { "rwak" } else { "mwak" }];
    let attack = if activity.is_null() { &details["attack"] } else { &activity["attack"] };
    let own_bonus = actor.bonus(&attack["bonus"]) + actor.bonus(&details["attackBonus"]);
    let added = magic.unwrap_or(0) + i32::from(is_trained) * actor.proficiency() + actor.bonus(&general["attack"]);

    // From version 4 the modifier is added without being written.
    let base = details["damage"].get("base").map(part).map(|(formula, kind)| (format!("{formula}+@mod"), kind));
    let mut parts = base
        .into_iter()
        .chain([&details["damage"]["parts"], &activity["damage"]["parts"]].into_iter().flat_map(items).map(part));
    let (formula, kind) = parts.next().unwrap_or_default();
    let amount = actor.amount(&formula, modifier);
    let rider = |(formula, kind): (String, String)| {
        Some(Damage::new(actor.formula(&formula, modifier)?, DamageType::from_name(&kind)?))
    };
    let small = |count: i64| u8::try_from(count).ok();
    Weapon {
        base: base_of(item),
        is_equipped: is_on(&details["equipped"]),
        plus: magic.unwrap_or(plus_in(&name)),
        range: range(whole(&details["range"]["value"])).filter(|_| is_ranged),
        to_hit: if is_on(&attack["flat"]) {
            Shown::Exactly(own_bonus)
        } else {
            Shown::AtLeast(modifier + added + own_bonus)
        },
        dice: amount
            .as_ref()
            .and_then(|it| it.dice.first())
            .and_then(|it| small(it.count.into()).zip(small(it.sides.into()))),
        damage_bonus: amount.map_or(Shown::Unsaid, |it| {
            Shown::AtLeast(
                (it.constant as i32).clamp(-1_000, 1_000) + magic.unwrap_or(0) + actor.bonus(&general["damage"]),
            )
        }),
        kind: DamageType::from_name(&kind),
        riders: parts.filter_map(rider).collect(),
        name,
        ..Weapon::default()
    }
}

fn origin(item: &Value) -> Option<Origin> {
    let details = system(item);
    let is_magic = !text(&details["rarity"]).is_empty() && !text(&details["rarity"]).eq_ignore_ascii_case("common")
        || has_property(item, "mgc");
    let of_an_item = if is_magic { Origin::MagicItem } else { Origin::Belonging };
    match (item["type"].as_str()?, text(&details["type"]["value"]).as_str()) {
        ("feat", "background") => None,
        ("feat", "class") => Some(Origin::Class),
        ("feat", "race") => Some(Origin::Ancestry),
        ("feat", "feat") => Some(Origin::Feat),
        ("feat", _) => Some(Origin::Unsaid),
        ("consumable", kind) if kind != "ammo" && effects::is_attuned(item) => Some(of_an_item),
        ("weapon" | "equipment" | "tool", _) if is_on(&details["equipped"]) && effects::is_attuned(item) => {
            Some(of_an_item)
        }
        _ => None,
    }
}

pub fn features(actor: &Actor) -> Vec<Feature> {
    let feature = |item: &Value| {
        let (details, origin) = (system(item), origin(item)?);
        // Before version 4 an item is its own activity.
        let activities = members(&details["activities"]).chain(details.get("actionType").map(|_| details));
        let has_deeds = item["type"] != "weapon" && origin != Origin::Belonging;
        let is_its = |spell: &&Value| given_by(spell).is_some_and(|id| item["_id"] == id);
        Some(Feature {
            text: text(&details["description"]["value"]),
            uses: cost(actor, &details["uses"]).filter(|_| origin != Origin::Belonging),
            deeds: activities.filter(|_| has_deeds).filter_map(|it| deed(actor, it)).collect(),
            casts: actor
                .of_type("spell")
                .filter(is_its)
                .map(|it| Cast { spell: text(it), ..Cast::default() })
                .collect(),
            quantity: whole(&details["quantity"]).unwrap_or(1),
            ..Feature::new(text(item), origin)
        })
    };
    actor.items.iter().filter_map(feature).filter(|feature| feature.quantity > 0).collect()
}

fn uses(actor: &Actor, limit: &Value) -> Option<i32> {
    Some(actor.bonus(&limit["max"])).filter(|&uses| uses > 0)
}

fn cost(actor: &Actor, limit: &Value) -> Option<Cost> {
    let uses = uses(actor, limit)?.into();
    let is_short = |it: &Value| it["period"] == "sr" && it["type"] != "formula";
    Some(if limit["per"] == "sr" || items(&limit["recovery"]).iter().any(is_short) {
        Cost::PerRest(uses)
    } else {
        Cost::PerDay(uses)
    })
}

fn deed(actor: &Actor, activity: &Value) -> Option<Deed> {
    let time = match activity["activation"]["type"].as_str()? {
        "action" => Cost::Action,
        "bonus" => Cost::Bonus,
        _ => return None,
    };
    // What draws on another feature, or on several uses at once, is not read.
    let is_simple =
        |it: &Value| it["type"] == "itemUses" && text(&it["target"]).is_empty() && whole(&it["value"]) == Some(1);
    if !items(&activity["consumption"]["targets"]).iter().all(is_simple)
        || !text(&activity["consume"]["target"]).is_empty()
    {
        return None;
    }
    let named = Score::from_any_name(&(text(&activity["attack"]["ability"]) + &text(&activity["ability"])));
    let modifier = named.or(actor.casting_score()).map_or(0, |score| actor.modifier(score));
    let (formula, kind) = part(activity.get("healing").or(items(&activity["damage"]["parts"]).first())?);
    let amount: Formula = actor.formula(&formula, modifier).filter(|it| dice("0").as_ref() != Some(it))?;
    let target = &activity["target"];
    let of_others = !["", "self"].contains(&(text(&target["affects"]["type"]) + &text(&target["type"])).as_str());
    let outcome = match (first(activity, &["actionType", "type"]).as_str(), DamageType::from_name(&kind)) {
        ("heal", None) if kind == "temphp" => Outcome::TemporaryHp { of_others },
        ("heal", None) => Outcome::Healing { of_others },
        ("save", Some(kind)) => {
            let of = Score::from_any_name(&text(items(&activity["save"]["ability"]).first()?))?;
            Outcome::Save { of, dc: dc(actor, &activity["save"])?, half: activity["damage"]["onSave"] == "half", kind }
        }
        ("attack" | "mwak" | "rwak" | "msak" | "rsak", Some(kind)) if named.is_some() => {
            Outcome::Attack { to_hit: modifier + actor.proficiency() + actor.bonus(&activity["attack"]["bonus"]), kind }
        }
        _ => return None,
    };
    Some(Deed { time, range: range(whole(&activity["range"]["value"])), area: area(target), amount, outcome })
}

fn dc(actor: &Actor, save: &Value) -> Option<i32> {
    match (text(&save["dc"]["calculation"]) + &text(&save["scaling"])).as_str() {
        "spell" | "spellcasting" => Some(actor.spell_dc()),
        "" | "flat" => whole(&save["dc"]).or(Some(actor.bonus(&save["dc"]["formula"]))).filter(|&dc| dc > 0),
        score => Some(8 + actor.proficiency() + actor.modifier(Score::from_any_name(score)?)),
    }
}

fn area(target: &Value) -> Option<Area> {
    let shape = target.get("template").unwrap_or(target);
    let feet = u16::try_from(whole(&shape["size"]).or(whole(&shape["value"]))?).ok()?;
    match shape["type"].as_str()? {
        "cone" => Some(Area::Cone(feet)),
        "line" => Some(Area::Line(feet)),
        "cube" | "square" => Some(Area::Cube(feet)),
        "sphere" | "radius" | "cylinder" | "circle" => Some(Area::Radius(feet)),
        _ => None,
    }
}

/// The id of the item that casts a spell, which the actor holds only a copy of.
fn given_by(spell: &Value) -> Option<&str> {
    spell["flags"]["dnd5e"]["cachedFor"].as_str()?.split('.').nth(2)
}

pub fn spells(actor: &Actor) -> Vec<Spell> {
    let mut spells = Vec::new();
    for item in actor.of_type("spell").filter(|spell| given_by(spell).is_none()) {
        let details = system(item);
        let method = first(details, &["method"]) + &text(&details["preparation"]["mode"]);
        let daily = uses(actor, &details["uses"]).map(|uses| Readiness::PerDay(u8::try_from(uses).unwrap_or(u8::MAX)));
        let usual = match method.as_str() {
            _ if whole(&details["level"]) == Some(0) => Some(Readiness::Known),
            "ritual" => None,
            "innate" | "atwill" => daily.is_none().then_some(Readiness::AtWill),
            "always" | "pact" => Some(Readiness::Known),
            _ if whole(&details["prepared"]) == Some(ALWAYS_PREPARED) => Some(Readiness::Known),
            _ => Some(Readiness::marked(is_on(&details["prepared"]) || is_on(&details["preparation"]["prepared"]))),
        };
        spells.extend(usual.into_iter().chain(daily).map(|readiness| Spell { name: text(item), readiness }));
    }
    spells
}
