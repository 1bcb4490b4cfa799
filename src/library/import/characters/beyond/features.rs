//! D&D Beyond's features, feats, choices and magic items, each with what its actions say of it.

use serde_json::Value;

use super::figures::Sheet;
use super::modifiers::{self, by_source, class_features, comes_with, has_feature, is_same_id, score};
use crate::core::model::{Area, Cast, Cost, DamageType, Score};
use crate::library::import::characters::character::{Deed, Feature, Origin, Outcome, range};
use crate::library::import::clean::prose;
use crate::library::import::figures::dice;
use crate::library::import::formats::fields::{first, is_on, items, text, whole};
use crate::library::import::pattern::pattern;

const ACTION: i32 = 1;
const BONUS_ACTION: i32 = 3;
const SHORT_REST: i32 = 1;
const RANGED: i32 = 2;

/// By `damageTypeId`, from 1.
const DAMAGE_TYPES: [DamageType; 13] = {
    use DamageType::*;
    [Bludgeoning, Piercing, Slashing, Necrotic, Acid, Cold, Fire, Lightning, Thunder, Poison, Psychic, Radiant, Force]
};

pub fn features(sheet: &Sheet) -> Vec<Feature> {
    let json = sheet.json;
    let definitions = |list| items(list).iter().map(|it: &Value| &it["definition"]);
    let of_classes = items(&json["classes"]).iter().flat_map(|class| {
        class_features(class).filter(move |it| has_feature(json, class, it)).map(|it| (it, Origin::Class))
    });
    // D&D Beyond hangs rules that are open to everyone on feats that it does not show as such.
    let is_a_feat = |feat: &&Value| !modifiers::has_tag(feat, "__DISGUISE_FEAT");
    let is_kept = |it: &&Value| !modifiers::is_replaced_trait(json, &it["id"]);
    let owned = Vec::from_iter(
        of_classes
            .chain(definitions(&json["race"]["racialTraits"]).filter(is_kept).map(|it| (it, Origin::Ancestry)))
            .chain(definitions(&json["feats"]).filter(is_a_feat).map(|it| (it, Origin::Feat))),
    );
    let shown =
        owned.iter().filter(|(it, _)| !is_on(&it["hideInSheet"])).map(|&(it, origin)| feature(sheet, it, origin));
    let chosen = by_source(&json["options"]).filter_map(|(_, option)| {
        let &(parent, origin) = owned.iter().find(|(it, _)| comes_with(option, it))?;
        Some(Feature { parent: text(parent), ..feature(sheet, &option["definition"], origin) })
    });
    let items = items(&json["inventory"]).iter().filter_map(|item| magic_item(sheet, item));
    shown.chain(chosen).chain(loose_actions(sheet)).chain(items).collect()
}

fn feature(sheet: &Sheet, definition: &Value, origin: Origin) -> Feature {
    let actions = by_source(&sheet.json["actions"]).map(|(_, it)| it).filter(|it| comes_with(it, definition));
    let feature =
        Feature { text: first(definition, &["description", "snippet"]), ..Feature::new(text(definition), origin) };
    actions.fold(feature, |feature, action| with_action(sheet, feature, action))
}

/// Uses count only for the action that has them, so the first that has dice is taken.
fn with_action(sheet: &Sheet, mut feature: Feature, action: &Value) -> Feature {
    feature.parts.push(text(action));
    let words = prose(&format!("{} {}", first(action, &["description", "snippet"]), feature.text)).to_lowercase();
    match deed(sheet, action, &words).filter(|_| feature.deeds.is_empty()) {
        Some(deed) => Feature { deeds: vec![deed], uses: cost(sheet, &action["limitedUse"]), ..feature },
        None => feature,
    }
}

/// The file has only the actions of optional class features. The text of a player's own actions is its own notes.
fn loose_actions(sheet: &Sheet) -> Vec<Feature> {
    let is_optional = |action: &&Value| {
        items(&sheet.json["optionalClassFeatures"])
            .iter()
            .any(|it| is_same_id(&it["classFeatureId"], &action["componentId"]))
    };
    let optional = items(&sheet.json["actions"]["class"]).iter().filter(is_optional).map(|action| {
        let feature =
            Feature { text: first(action, &["description", "snippet"]), ..Feature::new(text(action), Origin::Class) };
        with_action(sheet, feature, action)
    });
    let own = items(&sheet.json["customActions"])
        .iter()
        .filter(|it| !it["diceType"].is_null() || !it["activationType"].is_null());
    let own = own.map(|it| with_action(sheet, Feature::new(text(it), Origin::Unsaid), &as_an_action(it)));
    optional.chain(own).collect()
}

/// A player's own action, in the shape of the others.
fn as_an_action(custom: &Value) -> Value {
    let number = |key: &str| whole(&custom[key]).unwrap_or(0);
    let dice = format!(
        "{}d{}{:+}",
        number("diceCount").max(1),
        number("diceType"),
        number("fixedValue") + number("damageBonus")
    );
    serde_json::json!({
        "activation": {"activationType": whole(&custom["activationType"]).unwrap_or(ACTION)},
        "dice": {"diceString": dice},
        "range": {"range": custom["range"]},
        "attackTypeRange": custom["rangeId"],
        "abilityModifierStatId": custom["statId"],
        "damageTypeId": custom["damageTypeId"],
        "isProficient": custom["isProficient"],
        "toHitBonus": custom["toHitBonus"],
    })
}

pub fn uses(sheet: &Sheet, limit: &Value) -> Option<i32> {
    let by_score = score(&limit["statModifierUsesId"]).map(|score| sheet.modifier(score));
    let by_level = is_on(&limit["useProficiencyBonus"]).then_some(sheet.proficiency);
    let uses = whole(&limit["maxUses"]).unwrap_or(0).max(0) + by_score.unwrap_or(0) + by_level.unwrap_or(0);
    Some(if by_score.is_some() { uses.max(1) } else { uses }).filter(|&uses| uses > 0)
}

fn cost(sheet: &Sheet, limit: &Value) -> Option<Cost> {
    let uses = uses(sheet, limit)?.into();
    let is_short = whole(&limit["resetType"]) == Some(SHORT_REST) || limit["resetType"] == "Short Rest";
    Some(if is_short { Cost::PerRest(uses) } else { Cost::PerDay(uses) })
}

fn deed(sheet: &Sheet, action: &Value, words: &str) -> Option<Deed> {
    let time = match whole(&action["activation"]["activationType"])? {
        ACTION => Cost::Action,
        BONUS_ACTION => Cost::Bonus,
        _ => return None,
    };
    let rolled = text(&action.get("dice").or(action.get("die"))?["diceString"]);
    let modifier = score(&action["abilityModifierStatId"]).map(|score| sheet.modifier(score));
    let kind = whole(&action["damageTypeId"]).and_then(|id| DAMAGE_TYPES.get(usize::try_from(id - 1).ok()?).copied());
    let of_others = pattern!(r"\b(?:creature|all(?:y|ies)|touch)").is_match(words);
    let (outcome, bonus) = match (kind, score(&action["saveStatId"]), whole(&action["attackTypeRange"])) {
        (Some(kind), Some(of), _) => {
            let dc = whole(&action["fixedSaveDc"]).or(modifier.map(|it| 8 + sheet.proficiency + it))?;
            let half =
                words.contains("half") || text(&action["saveSuccessDescription"]).to_lowercase().contains("half");
            (Outcome::Save { of, dc, half, kind }, 0)
        }
        (Some(kind), None, Some(reach)) => {
            let modifier = modifier.unwrap_or(sheet.modifier(if reach == RANGED { Score::Dex } else { Score::Str }));
            let added = i32::from(is_on(&action["isProficient"])) * sheet.proficiency
                + whole(&action["toHitBonus"]).unwrap_or(0);
            (Outcome::Attack { to_hit: whole(&action["fixedToHit"]).unwrap_or(modifier + added), kind }, modifier)
        }
        (None, None, None) if words.contains("temporary hit points") => (Outcome::TemporaryHp { of_others }, 0),
        (None, None, None) if pattern!(r"(?:regain|restore)[^.]{0,40}hit points").is_match(words) => {
            (Outcome::Healing { of_others }, 0)
        }
        _ => return None,
    };
    let amount = dice(&if bonus == 0 { rolled } else { format!("{rolled}{bonus:+}") })?;
    Some(Deed { time, range: range(whole(&action["range"]["range"])), area: area(&action["range"]), amount, outcome })
}

fn area(range: &Value) -> Option<Area> {
    let feet = u16::try_from(whole(&range["aoeSize"])?).ok()?;
    Some(match whole(&range["aoeType"])? {
        1 => Area::Cone(feet),
        2 => Area::Cube(feet),
        4 => Area::Line(feet),
        _ => Area::Radius(feet),
    })
}

fn magic_item(sheet: &Sheet, item: &Value) -> Option<Feature> {
    let (definition, quantity) = (&item["definition"], whole(&item["quantity"]).unwrap_or(1));
    let is_at_hand = modifiers::is_in_use(item) || modifiers::is_consumed(item);
    let is_magic = is_on(&definition["magic"]) || text(definition).starts_with("Potion of");
    let spells = Vec::from_iter(items(&sheet.json["spells"]["item"]).iter().filter(|it| comes_with(it, definition)));
    let cast = |spell: &&Value| Cast {
        spell: text(&spell["definition"]),
        dc: whole(&spell["overrideSaveDc"]).map(Into::into),
        ..Cast::default()
    };
    // Its spells share its charges, so each is taken to cost what the dearest does.
    let charges = spells.iter().filter_map(|it| whole(&it["limitedUse"]["minNumberConsumed"])).fold(1, i32::max);
    let uses = uses(sheet, &item["limitedUse"]).map(|uses| uses / charges).filter(|&uses| uses > 0);
    let own = feature(sheet, definition, Origin::MagicItem);
    (is_magic && is_at_hand && quantity > 0).then(|| Feature {
        quantity,
        casts: spells.iter().map(cast).collect(),
        uses: own.uses.clone().or(uses.map(|uses| Cost::PerDay(uses.into()))),
        ..own
    })
}
