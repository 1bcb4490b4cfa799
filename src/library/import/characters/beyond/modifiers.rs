//! Which of a character's features, choices and items are in effect, and the modifiers that they bring.

use serde_json::Value;

use crate::core::model::{Score, Word};
use crate::library::import::formats::fields::{is_on, items, pairs, text, whole};
use crate::library::import::pattern::pattern;

/// One change to a figure, such as a `bonus` to `armor-class`.
pub struct Modifier<'a> {
    pub json: &'a Value,
    /// The item that brings it.
    pub item: Option<&'a Value>,
    /// The class that brings it.
    pub class: Option<&'a Value>,
}

impl Modifier<'_> {
    pub fn is(&self, kind: &str, subject: &str) -> bool {
        self.json["type"] == kind && self.json["subType"] == subject
    }

    pub fn value(&self) -> i32 {
        whole(&self.json["value"])
            .or(whole(&self.json["fixedValue"]).filter(|_| self.json["dice"].is_null()))
            .unwrap_or(0)
    }

    pub fn score(&self) -> Option<Score> {
        score(&self.json["statId"])
    }

    pub fn restriction(&self) -> String {
        text(&self.json["restriction"])
    }

    /// Whether it holds only against some things, or for a while.
    pub fn is_occasional(&self) -> bool {
        pattern!(r"(?i)against|\bvs\b|ranged|reaction|until|\bwhen\b|\bif\b|rag(?:e|ing)|minute|active|\bform\b")
            .is_match(&self.restriction())
    }
}

/// Scores are numbered from 1.
pub fn score(id: &Value) -> Option<Score> {
    Score::ALL.get(usize::try_from(whole(id)? - 1).ok()?).copied()
}

/// An id may be a number in one place and a string in another.
pub fn is_same_id(one: &Value, other: &Value) -> bool {
    !one.is_null() && (one == other || one.is_string() != other.is_string() && text(one) == text(other))
}

/// Whether a modifier, an action, a spell or a choice comes with the thing of this definition.
pub fn comes_with(part: &Value, definition: &Value) -> bool {
    let kinds = (&part["componentTypeId"], &definition["entityTypeId"]);
    is_same_id(&part["componentId"], &definition["id"])
        && (kinds.0.is_null() || kinds.1.is_null() || is_same_id(kinds.0, kinds.1))
}

/// What is listed under `race`, `class`, `feat` and so on, with that word.
pub fn by_source(lists: &Value) -> impl Iterator<Item = (&str, &Value)> {
    pairs(lists).flat_map(|(source, list)| items(list).iter().map(move |it| (source.as_str(), it)))
}

/// A class lists the features of all levels, and those that an optional one has taken the place of.
pub fn has_feature(character: &Value, class: &Value, feature: &Value) -> bool {
    let replaces = |optional: &Value| is_same_id(&optional["affectedClassFeatureId"], &feature["id"]);
    whole(&feature["requiredLevel"]) <= whole(&class["level"])
        && !items(&character["optionalClassFeatures"]).iter().any(replaces)
}

/// Whether a custom origin has taken the place of the ancestry's trait of this id.
pub fn is_replaced_trait(character: &Value, id: &Value) -> bool {
    items(&character["optionalOrigins"]).iter().any(|origin| is_same_id(&origin["affectedRacialTraitId"], id))
}

pub fn has_tag(definition: &Value, tag: &str) -> bool {
    items(&definition["categories"]).iter().any(|category| category["tagName"] == tag)
}

pub fn class_features(class: &Value) -> impl Iterator<Item = &Value> {
    items(&class["classFeatures"]).iter().map(|feature| &feature["definition"])
}

pub fn is_consumed(item: &Value) -> bool {
    ["Potion", "Scroll"].iter().any(|kind| item["definition"]["filterType"] == *kind)
}

/// It is equipped, and attuned if it must be.
pub fn is_in_use(item: &Value) -> bool {
    let definition = &item["definition"];
    let is_attuned = is_on(&item["isAttuned"]);
    (is_on(&item["equipped"]) || is_attuned && definition["canEquip"] == false)
        && (is_attuned || !is_on(&definition["canAttune"]))
}

pub fn in_effect(character: &Value) -> Vec<Modifier<'_>> {
    // The file's own list has the modifiers of every item, in use or not.
    let own = by_source(&character["modifiers"]).filter(|(source, _)| !["item", "condition"].contains(source));
    // An ancestry's raised scores stay in the file when a background of 2024 has taken their place.
    let by_background = items(&character["feats"]).iter().any(|feat| has_tag(&feat["definition"], "__INITIAL_ASI"));
    let raises_a_score = |json: &Value| json["type"] == "bonus" && text(&json["subType"]).ends_with("-score");
    let own = own.filter(|&(source, json)| !(by_background && source == "race" && raises_a_score(json)));
    let used = items(&character["inventory"]).iter().filter(|item| is_in_use(item) && !is_consumed(item));
    own.filter_map(|(_, json)| own_modifier(character, json)).chain(used.flat_map(of_item)).collect()
}

pub fn of_item(item: &Value) -> impl Iterator<Item = Modifier<'_>> {
    items(&item["definition"]["grantedModifiers"]).iter().map(move |json| Modifier {
        json,
        item: Some(item),
        class: None,
    })
}

fn own_modifier<'a>(character: &'a Value, json: &'a Value) -> Option<Modifier<'a>> {
    let option = by_source(&character["options"]).map(|(_, it)| it).find(|it| comes_with(json, &it["definition"]));
    // A player switches these on for one fight, and Augury plays the feature itself.
    if option.is_some_and(|option| text(&option["definition"]).starts_with("Activate")) {
        return None;
    }
    if is_replaced_trait(character, &option.unwrap_or(json)["componentId"]) {
        return None;
    }
    let classes = items(&character["classes"]);
    let giver = |class| Some((class, class_features(class).find(|it| comes_with(option.unwrap_or(json), it))?));
    let Some((class, feature)) = classes.iter().find_map(giver) else {
        return Some(Modifier { json, item: None, class: None });
    };
    let name = text(feature);
    let is_for_a_first_class = pattern!(r"^(?:Proficiencies|Core \w+ Traits)$").is_match(&name)
        && (json["availableToMulticlass"] == false || text(&json["subType"]).ends_with("saving-throws"));
    let is_first = is_on(&class["isStartingClass"]) || classes.len() == 1;
    let counts = has_feature(character, class, feature) && (is_first || !is_for_a_first_class) && name != "Rage";
    counts.then_some(Modifier { json, item: None, class: Some(class) })
}
