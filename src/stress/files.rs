//! Mangled creatures, recipes, encounters and exports of other tools.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Mangler, Trial, in_project, json_at, json_in, trials};
use crate::core::model::{Creature, Encounter, Side};
use crate::core::sim::{Settings, Simulation};
use crate::library::import::{Clash, Haul};
use crate::library::{Library, builder, bundled_content, bundled_creature};
use crate::store;
use crate::text::log;
use crate::text::stat_block::StatBlock;
use crate::tracker::{Game, Odds, Roller};

const FEW_FIGHTS: u64 = 2;

/// Simulates it, tells its log and seats it at the table. Returns whether it could be played.
fn play(encounter: &Encounter) -> bool {
    let settings = Settings { fights: FEW_FIGHTS, ..Settings::default() };
    if let Ok(game) = Game::of(encounter, None, &mut Roller::seeded(1)) {
        Odds::of(&game, settings, &|_| true);
    }
    let Ok(simulation) = Simulation::new(encounter, bundled_content(), settings) else { return false };
    assert!((0.0..=1.0).contains(&simulation.report().win_rate));
    assert!(!log::tell(&simulation.plan, &simulation.replay(0)).is_empty());
    true
}

/// What an import accepts must be shown, fought and stored whole.
fn import(json: &Value) -> bool {
    let mut haul = Haul::default();
    haul.read_text(&json.to_string(), Path::new("mangled.json"), &|_| None);
    assert!(haul.skipped.iter().all(|skipped| skipped.name.contains("mangled.json") && !skipped.reason.is_empty()));
    for creature in &haul.creatures {
        StatBlock::of(creature);
        builder::at_level(creature, 7);
        assert_eq!(store::from_json::<Creature>(&store::to_json(&**creature)).as_ref(), Ok(&**creature));
        let mut encounter = Encounter::new("Trial");
        encounter.add(Side::Heroes, Arc::clone(bundled_creature("Cleric 5").unwrap()), 1);
        encounter.add(Side::Heroes, Arc::clone(creature), 1);
        encounter.add(Side::Monsters, Arc::clone(creature), 2);
        assert!(play(&encounter));
    }
    !haul.is_empty()
}

fn import_spoiled(samples: &[Value], mangler: &Mangler, trial: &mut Trial) -> bool {
    let mut json = trial.pick(samples).clone();
    mangler.spoil(&mut json, trial);
    trial.note(&json);
    import(&json)
}

#[test]
fn a_monster_with_another_creatures_effects_is_refused_or_fights() {
    let of_kind = |kind| ["srd-2014", "srd-2024"].map(|pack| json_in(&format!("entities/{pack}/{kind}"))).concat();
    let (monsters, others) = (of_kind("monsters"), ["spells", "features"].map(of_kind));
    let mangler = Mangler::learning_from(monsters.iter().chain(others.iter().flatten()));
    trials(300, |trial| import_spoiled(&monsters, &mangler, trial));
}

#[test]
fn a_mangled_export_of_another_tool_is_refused_or_fights() {
    let exports = json_in("tests/fixtures/import");
    let mangler = Mangler::learning_from(&exports);
    trials(150, |trial| import_spoiled(&exports, &mangler, trial));
}

#[test]
fn a_mangled_foundry_character_is_refused_or_fights() {
    let sheets = [json_at(in_project("tests/fixtures/foundry-character.json"))];
    let mangler = Mangler::learning_from(&sheets);
    trials(80, |trial| import_spoiled(&sheets, &mangler, trial));
}

#[test]
fn a_hero_with_a_mangled_recipe_is_refused_or_can_be_rebuilt() {
    let recipe = json!({
        "classes": [{"class": "Paladin", "level": 6}, {"class": "Warlock", "level": 3, "other_subclass": true}],
        "ancestry": "Hill Dwarf", "armor": {"item": "Plate", "bonus": 1}, "weapon": {"item": "Glaive", "bonus": 2},
        "off_hand": {"item": "nothing"}, "focus_bonus": 1, "potions": 2, "styles": ["Defense"], "feats": ["Sentinel"],
        "extra_hp": -3,
    });
    let hero = builder::build(serde_json::from_value(recipe.clone()).unwrap(), Default::default()).unwrap();
    let mangler = Mangler::learning_from([&recipe]);
    trials(80, |trial| {
        let mut json = json!({"augury": 1, "creature": hero});
        mangler.spoil(&mut json["creature"]["recipe"], trial);
        let Ok(spoiled) = store::from_json::<Creature>(&json.to_string()) else { return false };
        builder::rebuilt(&spoiled).map(|rebuilt| import(&json!({"augury": 1, "creature": rebuilt})));
        import(&json)
    });
}

#[test]
fn a_mangled_encounter_is_refused_by_name_or_is_played_and_stored() {
    let day = json_at(in_project("tests/formats/workspace-day.json"));
    let stages = &day["workspace"]["day"]["stages"];
    let mut staged = stages[0]["encounter"].clone();
    staged["groups"].as_array_mut().unwrap().push(stages[1]["encounter"]["groups"][0].clone());
    let samples = [json!({"augury": 1, "encounter": staged}), json_at(in_project("tests/formats/encounter.json"))];
    let mangler = Mangler::learning_from(&samples);
    trials(250, |trial| {
        let (mut json, folder) = (trial.pick(&samples).clone(), tempfile::tempdir().unwrap());
        mangler.spoil(&mut json, trial);
        let (path, mut library) = (folder.path().join("fen.json"), Library::in_folder(folder.path()));
        std::fs::write(&path, json.to_string()).unwrap();
        let Ok(encounter) = library.load_encounter(&path).map_err(|it| assert!(it.to_string().contains("fen.json")))
        else {
            return false;
        };
        let haul = Haul { encounters: vec![Arc::new(encounter.clone())], ..Haul::default() };
        let stored = library.import(haul, Clash::Number, &|_| true);
        assert!(Library::in_folder(folder.path()).encounters.iter().eq(&stored.encounters));
        play(&encounter)
    });
}
