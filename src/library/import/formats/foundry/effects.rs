//! Active effects, which change an actor's figures without being stored in them.

use serde_json::{Value, json};

use crate::library::import::formats::fields::{first, is_on, items, text};
use crate::library::import::record::Unplayed;

/// Foundry's `ACTIVE_EFFECT_MODES`.
const MULTIPLY: i64 = 1;
const ADD: i64 = 2;
const DOWNGRADE: i64 = 3;
const UPGRADE: i64 = 4;
const OVERRIDE: i64 = 5;
const DEEPEST: usize = 8;

/// An actor's `system` with its effects applied, and the effects that could not be. `work_out` takes a formula.
pub fn applied(actor: &Value, system: &Value, work_out: impl Fn(&str) -> Option<f64>) -> (Value, Vec<Unplayed>) {
    let name = |effect: &Value| first(effect, &["name", "label"]);
    let own = items(&actor["effects"]);
    let is_in_use = |item: &&Value| item["system"]["equipped"] != false || item["type"] == "feat";
    // Older versions copy an item's effects to its owner.
    let is_passed_on =
        |effect: &&Value| is_on(&effect["transfer"]) && own.iter().take(100).all(|it| name(it) != name(effect));
    let from_items =
        items(&actor["items"]).iter().filter(is_in_use).flat_map(|item| items(&item["effects"])).filter(is_passed_on);
    let (mut system, mut unplayed) = (system.clone(), Vec::new());
    for effect in own.iter().chain(from_items).filter(|effect| !is_on(&effect["disabled"])) {
        for change in items(&effect["changes"]) {
            let key = text(&change["key"]);
            // The rest is about tokens, or is for other modules.
            let Some(path) = key.strip_prefix("system.").or(key.strip_prefix("data.")) else { continue };
            if make(change, path, &mut system, &work_out).is_none() {
                let what = format!("Its change of {path} by “{}” was not made.", text(&change["value"]));
                unplayed.push(Unplayed::new(format!("Active effect: {}", name(effect)), what));
            }
        }
    }
    (system, unplayed)
}

fn make(change: &Value, path: &str, system: &mut Value, work_out: impl Fn(&str) -> Option<f64>) -> Option<()> {
    (path.matches('.').count() < DEEPEST).then_some(())?;
    let field = path
        .split('.')
        .try_fold(system, |value, key| (value.is_object() || value.is_null()).then(|| &mut value[key]))?;
    let (value, mode) = (text(&change["value"]), change["mode"].as_i64()?);
    let is_list =
        field.is_array() || path.starts_with("traits.") && (path.ends_with(".value") || path.ends_with(".bypasses"));
    // A bonus is a formula, which may hold dice.
    let is_formula = path.starts_with("bonuses.") || path.contains(".bonuses.") || path.ends_with(".bonus");
    *field = match mode {
        ADD if is_list => items(field).iter().cloned().chain([json!(value)]).collect(),
        ADD if is_formula => {
            json!(format!("{}+{}", text(field), value.trim_start_matches(['+', ' '])).trim_start_matches('+'))
        }
        OVERRIDE if work_out(&value).is_none() || path.ends_with("formula") => json!(value),
        _ => {
            let (old, new) = (work_out(&text(field)).unwrap_or_default(), work_out(&value)?);
            json!(match mode {
                MULTIPLY => old * new,
                ADD => old + new,
                DOWNGRADE => old.min(new),
                UPGRADE => old.max(new),
                OVERRIDE => new,
                _ => return None,
            })
        }
    };
    Some(())
}
