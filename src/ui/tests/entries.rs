//! Spells, items, packs, triggers and bosses, made in the forms.

use std::sync::Arc;

use eframe::egui::Key;

use super::User;
use crate::core::model::{DamageType, Edition, Entry, EntryKind, Word};
use crate::library::PackedEntry;
use crate::ui::command::EntryCommand;

impl User {
    fn makes(&mut self, kind: &str, name: &str) -> &mut Self {
        self.click("Library screen").click("Spells, items and more").click("New").click(&format!("New {kind}"));
        self.fill("Name", name)
    }

    fn gives_it_to(&mut self, creature: &str) -> &mut Self {
        self.click("Give to…").fill("Search by name", creature).click(creature)
    }

    fn own(&self, kind: EntryKind, name: &str) -> Option<Entry> {
        self.app().library.content().on_offer(Edition::Of2014).entry(kind, name).map(|entry| Entry::clone(entry))
    }

    fn has_seen_used(&self, creature: &str, ability: &str) -> bool {
        let combatants = &self.app().judge.verdict().unwrap().report.combatants;
        combatants
            .iter()
            .filter(|it| it.name.starts_with(creature))
            .any(|it| it.uses.keys().chain(it.spells_cast.keys()).any(|used| used.starts_with(ability)))
    }
}

#[test]
fn a_spell_is_made_without_a_formula_given_away_and_followed_by_the_encounter_and_a_draft() {
    let mut user = User::new();
    user.makes("spell", "Rime").fill("Damage", "6d8").fill("Damage: more a slot level", "+2d8");
    user.choose("Level", "2nd level").choose("Damage type", "Cold").click("Concentration");
    user.click("Effect on a failure").click("A change to speed, AC or the like").choose("Lasts", "1 minute");
    for text in
        ["6d8 cold", "With a slot of 3rd level", "8d8 cold", "Concentration, 1 minute", "(concentration; 1 minute)"]
    {
        assert!(user.sees(text), "{text}");
    }
    user.click("Save").gives_it_to("Troll").click("Save").wait_for_verdict();
    assert!(user.has_seen_used("Troll", "Rime"));

    user.fill("Hit points", "99").click("Spells, items and more").fill("Damage", "9d8").control(Key::S);
    let rime = user.own(EntryKind::Spell, "Rime").unwrap();
    let troll = user.app().encounter.get().groups.iter().find(|it| it.creature.name == "Troll").unwrap();
    assert_eq!(*troll.creature.own_entries[0], rime);
    let draft = &user.app().editor.drafts()[0].creature;
    assert!(draft.hp == 99 && *draft.own_entries[0] == rime);
}

#[test]
fn an_item_survives_a_restart_unsaved_and_comes_back_after_it_is_deleted() {
    let mut user = User::new();
    user.makes("magic item", "Ember Blade").choose("It is", "A weapon").click("Effect on a hit").click("Damage");
    user.click("A benefit").click("Resists").click("Resists: add").click("Cold").restart();
    assert!(user.sees("On a hit: 1d6 fire.") && user.sees("You resist cold."));
    user.click("Save").gives_it_to("Ogre");
    assert!(user.sees("+7 to hit. 2d8 + 5 bludgeoning plus 1d6 fire"));
    assert!(user.app().editor.drafts()[0].creature.defences.resist.contains(DamageType::Cold));

    let is_there = |user: &User| user.own(EntryKind::Item, "Ember Blade").is_some();
    assert!(!is_there(user.click("Spells, items and more").click("More").click("Delete")));
    assert!(is_there(user.click("Undo that")));
    user.click("Open Ember Blade of My own").click("More").click("Delete");
    assert!(is_there(user.click("Removed screen").click("Bring back Ember Blade")));
}

#[test]
fn a_problem_shows_in_the_form_and_keeps_the_entry_from_being_saved() {
    let mut user = User::new();
    user.makes("spell", "Doom").fill("Damage", "lots");
    assert!(user.sees("Dice such as 2d6, or a number"));
    user.fill("Damage", "900d100");
    assert!(user.sees("more than 10,000 damage") && user.control(Key::S).own(EntryKind::Spell, "Doom").is_none());
}

#[test]
fn a_new_entry_of_each_kind_can_be_saved_as_it_comes() {
    let mut user = User::new();
    for &kind in EntryKind::ALL {
        assert!(user.makes(kind.name(), "Mine").click("Save").own(kind, "Mine").is_some(), "{kind}");
    }
}

#[test]
fn a_copy_of_a_bundled_entry_loses_nothing_by_being_shown() {
    let mut user = User::new();
    user.click("Library screen").click("Spells, items and more");
    let packs = crate::library::bundled_content().packs();
    let of_kind =
        |&kind| packs.iter().flat_map(move |pack| pack.entries(kind).iter().map(move |it| (pack, it))).step_by(47);
    for (pack, entry) in EntryKind::ALL.iter().flat_map(of_kind) {
        let packed = PackedEntry { pack: pack.name.clone(), entry: Arc::clone(entry) };
        let ctx = user.harness.ctx.clone();
        let app = user.harness.state_mut().as_mut().and_then(|window| window.app.as_mut()).unwrap();
        app.apply(&ctx, EntryCommand::Open(packed).into());
        app.apply(&ctx, EntryCommand::Copy.into());
        let copy = app.editor.entries.drafts().pop().unwrap().edited;
        assert_eq!(user.settle().app().editor.entries.drafts().pop().unwrap().edited, copy);
        assert!(!user.sees("Dice such as") && !user.sees("A whole number"), "{}", entry.name());
        assert_eq!(copy.entry.spell().map(|it| &it.ability.effects), entry.spell().map(|it| &it.ability.effects));
    }
}

#[test]
fn a_pack_is_made_exported_imported_elsewhere_and_switched_off() {
    let (mut user, mut other) = (User::new(), User::new());
    let file = user.folder.path().join(".shared").join("frost.json");
    user.click("Library screen")
        .click("Packs")
        .fill("Name of a new pack", "Frost")
        .enter()
        .click("Open the pack Frost");
    user.makes("spell", "Rime").click("Save").click("Packs").click("Export Frost").give_path(&file);

    let has_rime = |user: &User| user.own(EntryKind::Spell, "Rime").is_some();
    for is_kept in [false, true] {
        other.click("Library screen").click("Packs").click("Import a pack…").give_path(&file).awaits("Rime");
        other.click("Add to the library").awaits("Frost is in your library.");
        other.click(if is_kept { "Done" } else { "Undo the import" }).wait_until(|user| has_rime(user) == is_kept);
    }
    assert!(!has_rime(other.click("Use Frost")) && has_rime(other.click("Use Frost")));
    assert!(!has_rime(other.click("Delete Frost")));
    assert!(has_rime(other.click("Removed screen").click("Bring back Frost")));
}

#[test]
fn a_bad_entry_is_named_on_the_page_of_packs() {
    let mut user = User::new();
    let pack =
        r#"{"augury": 2, "pack": {"name": "Odd", "entries": [{"feat": {"name": "Lucky Hat", "level": "high"}}]}}"#;
    crate::store::write_atomically(&user.folder.path().join("packs/odd.json"), pack.as_bytes()).unwrap();
    user.restart();
    user.click("Dismiss").click("Library screen").click("Packs");
    assert!(user.sees("odd.json: entries[0]: Lucky Hat: feat.level"));
}

#[test]
fn every_trigger_pattern_is_played() {
    let mut user = User::new();
    user.click("New").click("New monster").fill("Name", "Thornback").fill("Hit points", "150").click("Triggers");
    let patterns = [
        ("extra damage once a turn", "Cruel Blow"),
        ("an aura", "Aura"),
        ("when hit", "Spikes"),
        ("on dropping", "Last Gasp"),
        ("when bloodied", "Fury"),
        ("healing every turn", "Mending"),
        ("advantage on attacks", "Scent of Blood"),
        ("a parry", "Parry"),
        ("a counterattack", "Riposte"),
    ];
    patterns.iter().for_each(|(pattern, _)| _ = user.click(&format!("Add {pattern}")));
    user.click("Save").click("Add Thornback to the encounter").click("Encounter screen").wait_for_verdict();
    patterns.iter().for_each(|(_, name)| assert!(user.has_seen_used("Thornback", name), "{name}"));
}

#[test]
fn a_boss_changes_at_half_its_hit_points_and_is_rated() {
    let mut user = User::new();
    user.click("New").click("New monster").fill("Name", "Mire King").click("Phases");
    user.click("Add a phase at half hit points").fill("New armor class", "15").click("It loses Strike");
    user.click("Its defences change").click("Resists: add").click("Fire").click("Add area effect");
    user.click("Attacks").fill("Ability name", "Slam");
    assert!(user.sees("At half its hit points: its AC is 15; it is resistant to fire; it loses Slam;"));
    user.awaits("Plays like CR").click("Save").click("Add Mire King to the encounter").wait_for_verdict();
    assert!(user.has_seen_used("Mire King", "Enraged") && user.has_seen_used("Mire King", "Breath"));
}
