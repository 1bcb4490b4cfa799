//! The effects and enchantments that change a character without being stored in its figures.

use serde_json::{Value, json};

use crate::library::import::formats::fields::{first, is_on, items, text, whole};
use crate::library::import::formats::foundry::system;

/// No field lies deeper.
const DEEPEST: usize = 8;
/// No character has so many. It keeps the work in step with the size of a file.
const MOST_EFFECTS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
}

impl Mode {
    /// It is numbered from 1 up to version 5, and named from version 6.
    fn of(change: &Value) -> Option<Self> {
        let modes = [Self::Multiply, Self::Add, Self::Downgrade, Self::Upgrade, Self::Override];
        let names = ["multiply", "add", "downgrade", "upgrade", "override"];
        let is_meant = |&(number, name): &(i32, &str)| whole(&change["mode"]) == Some(number) || change["type"] == name;
        (1..).zip(names).position(|it| is_meant(&it)).map(|at| modes[at])
    }
}

fn changes(effect: &Value) -> &[Value] {
    items(effect["system"].get("changes").unwrap_or(&effect["changes"]))
}

/// Whether an item is attuned, or has no need to be. Early in version 3 it had a 1 until it was attuned.
pub fn is_attuned(item: &Value) -> bool {
    let details = system(item);
    is_on(&details["attuned"]) || details["attunement"] != "required" && details["attunement"] != 1
}

/// The changes of the actor's lasting effects, and of those that its features and the items in use pass on.
pub fn standing<'a>(actor: &'a Value, belongings: &'a [Value]) -> impl Iterator<Item = &'a Value> {
    let own = || items(&actor["effects"]).iter().take(MOST_EFFECTS);
    // A spell that happened to be up is no part of the character.
    let is_lasting =
        |it: &&Value| ["seconds", "rounds", "turns", "value"].iter().all(|unit| !is_on(&it["duration"][unit]));
    let name = |effect: &Value| first(effect, &["name", "label"]);
    // Older versions copy an item's effects to its owner.
    let is_passed_on = move |it: &&Value| {
        is_on(&it["transfer"]) && it["type"] != "enchantment" && own().all(|own| name(own) != name(it))
    };
    let used = belongings.iter().filter(|item| system(item)["equipped"] != false && is_attuned(item));
    let passed_on = used.flat_map(|item| items(&item["effects"])).filter(is_passed_on).take(MOST_EFFECTS);
    own().filter(is_lasting).chain(passed_on).filter(|it| !is_on(&it["disabled"])).flat_map(changes)
}

/// An item as its enchantments make it, such as a shield that has become a "Shield +1".
pub fn enchanted(item: &Value) -> Value {
    // An item also holds the enchantments that it can put on others, which have no origin or have itself.
    let is_applied = |effect: &&Value| {
        let origin = text(&effect["origin"]);
        let is_from_elsewhere = !origin.is_empty() && item["_id"] != origin.rsplit('.').next().unwrap_or_default();
        effect["type"] == "enchantment" && !is_on(&effect["disabled"]) && is_from_elsewhere
    };
    let mut changed = item.clone();
    for change in items(&item["effects"]).iter().filter(is_applied).flat_map(changes).take(MOST_EFFECTS) {
        match (text(&change["key"]).as_str(), change["value"].as_str()) {
            ("name", Some(more)) if Mode::of(change) == Some(Mode::Add) => {
                changed["name"] = json!(text(&changed) + more)
            }
            ("name", Some(name)) => changed["name"] = json!(name.replacen("{}", &text(&changed), 1)),
            ("system.description.value", _) => {}
            _ => _ = make(change, &mut changed["system"], |number| number.parse().ok()),
        }
    }
    changed
}

/// `None` if the change is not to `system`, or cannot be made. `work_out` takes a formula.
pub fn make(change: &Value, system: &mut Value, work_out: impl Fn(&str) -> Option<f64>) -> Option<()> {
    let (key, value, mode) = (text(&change["key"]), text(&change["value"]), Mode::of(change)?);
    let path =
        key.strip_prefix("system.").or(key.strip_prefix("data.")).filter(|it| it.split('.').count() <= DEEPEST)?;
    let field = path.split('.').try_fold(system, |it, key| (it.is_object() || it.is_null()).then(|| &mut it[key]))?;
    let is_list =
        field.is_array() || path.starts_with("traits.") || path.ends_with(".calcs") || path.ends_with(".formulas");
    // A bonus is a formula, which may hold dice.
    let is_formula = path.contains("bonuses.") || path.ends_with(".bonus") || path.ends_with("formula");
    let (old, new) = (work_out(&text(field)).unwrap_or_default(), work_out(&value));
    *field = match mode {
        Mode::Add if is_list => items(field).iter().cloned().chain([json!(value)]).collect(),
        Mode::Add if is_formula => json!(format!("{}+{}", text(field), value.trim_start_matches(['+', ' ']))),
        Mode::Override if is_formula || new.is_none() => json!(value),
        Mode::Multiply => json!(old * new?),
        Mode::Add => json!(old + new?),
        Mode::Downgrade => json!(old.min(new?)),
        Mode::Upgrade => json!(old.max(new?)),
        Mode::Override => json!(new?),
    };
    Some(())
}
