//! Active effects and enchantments, which change an actor without being stored in its figures.

use serde_json::{Value, json};

use super::layout::system;
use crate::library::import::formats::fields::{first, is_on, items, join, text, whole};
use crate::library::import::record::Unplayed;

/// No field lies deeper.
const DEEPEST: usize = 8;
/// No actor has so many. It keeps the work in step with the size of a file.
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

fn name(effect: &Value) -> String {
    first(effect, &["name", "label"])
}

/// Those of the actor's own effects that count, and the effects that its features and the items in use pass on.
fn in_force<'a>(
    actor: &'a Value,
    belongings: &'a [Value],
    counts: fn(&&Value) -> bool,
) -> impl Iterator<Item = &'a Value> {
    let own = || items(&actor["effects"]).iter().take(MOST_EFFECTS);
    // Older versions copy an item's effects to its owner.
    let is_passed_on = move |it: &&Value| {
        is_on(&it["transfer"]) && it["type"] != "enchantment" && own().all(|own| name(own) != name(it))
    };
    let used = belongings.iter().filter(|item| system(item)["equipped"] != false && is_attuned(item));
    let passed_on = used.flat_map(|item| items(&item["effects"])).filter(is_passed_on).take(MOST_EFFECTS);
    own().filter(counts).chain(passed_on).filter(|it| !is_on(&it["disabled"]))
}

/// The changes that a character always has. A spell that happened to be up is no part of it.
pub fn standing<'a>(actor: &'a Value, belongings: &'a [Value]) -> impl Iterator<Item = &'a Value> {
    let is_lasting =
        |it: &&Value| ["seconds", "rounds", "turns", "value"].iter().all(|unit| !is_on(&it["duration"][unit]));
    in_force(actor, belongings, is_lasting).flat_map(changes)
}

/// A monster's `system` with its effects applied, and the effects that could not be. `work_out` takes a formula.
pub fn applied(actor: &Value, work_out: impl Fn(&str) -> Option<f64>) -> (Value, Vec<Unplayed>) {
    let (mut system, mut unplayed) = (system(actor).clone(), Vec::new());
    for effect in in_force(actor, items(&actor["items"]), |_| true) {
        for (change, path) in changes(effect).iter().filter_map(|change| Some((change, path_of(change)?))) {
            if make(change, &mut system, &work_out).is_none() {
                let what = format!("Its change of {path} by “{}” was not made.", text(&change["value"]));
                unplayed.push(Unplayed::new(format!("Active effect: {}", name(effect)), what));
            }
        }
    }
    (system, unplayed)
}

/// `None` for a change that is about tokens, or is for other modules.
fn path_of(change: &Value) -> Option<&str> {
    let key = change["key"].as_str()?.trim();
    key.strip_prefix("system.").or(key.strip_prefix("data."))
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
    let (value, mode) = (text(&change["value"]), Mode::of(change)?);
    let path = path_of(change).filter(|it| it.split('.').count() <= DEEPEST)?;
    let field = path.split('.').try_fold(system, |it, key| (it.is_object() || it.is_null()).then(|| &mut it[key]))?;
    let is_list =
        field.is_array() || path.starts_with("traits.") || path.ends_with(".calcs") || path.ends_with(".formulas");
    // A bonus is a formula, which may hold dice.
    let is_formula = path.contains("bonuses.") || path.ends_with(".bonus") || path.ends_with("formula");
    let (old, new) = (work_out(&text(field)).unwrap_or_default(), work_out(&value));
    *field = match mode {
        Mode::Add if is_list => items(field).iter().cloned().chain([json!(value)]).collect(),
        Mode::Add if is_formula => json!(join([text(field), value.trim_start_matches(['+', ' ']).to_owned()], "+")),
        Mode::Override if is_formula || new.is_none() => json!(value),
        Mode::Multiply => json!(old * new?),
        Mode::Add => json!(old + new?),
        Mode::Downgrade => json!(old.min(new?)),
        Mode::Upgrade => json!(old.max(new?)),
        Mode::Override => json!(new?),
    };
    Some(())
}
