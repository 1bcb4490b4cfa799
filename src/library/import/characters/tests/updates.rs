use std::sync::Arc;

use serde_json::{Value, json};

use super::files::{beyond, push};
use super::haul;
use crate::core::model::{Creature, Edition, Line, Tactic};
use crate::library::import::Clash;
use crate::library::{Library, builder};

fn import(library: &mut Library, json: &Value) -> Arc<Creature> {
    library.import(haul(json.to_string().as_bytes()), Clash::Number, &|_| true).creatures.remove(0)
}

#[test]
fn importing_again_takes_the_new_sheet_and_keeps_what_the_game_master_set() {
    let folder = tempfile::tempdir().unwrap();
    let (mut library, mut json) = (Library::in_folder(folder.path()), beyond("Gorsa"));
    push(&mut json["characterValues"], json!({"typeId": 1, "value": 21}));
    let first = import(&mut library, &json);
    let mut edited =
        Creature { name: "Big Gorsa".to_owned(), strategy: 9, line: Line::Middle, ..Creature::clone(&first) };
    edited.scores.0[5] = 17;
    edited.features.iter_mut().find(|it| it.name == "Second Wind").unwrap().tactic = Tactic::Never;
    library.own.replace("Gorsa", Arc::new(builder::follow_edit(&first, &edited).unwrap())).unwrap();

    json["classes"][0]["level"] = json!(6);
    json["stats"][1]["value"] = json!(15);
    json["characterValues"] = json!([]);
    for _ in 0..2 {
        let again = import(&mut Library::in_folder(folder.path()), &json);
        assert_eq!((again.level, again.ac, again.scores.0), (6.0, 18, [18, 15, 14, 10, 13, 17]));
        assert_eq!(
            (again.name.as_str(), &again.id, again.strategy, again.line),
            ("Big Gorsa", &first.id, 9, Line::Middle)
        );
        assert!(again.features.iter().any(|it| it.name == "Second Wind" && it.tactic == Tactic::Never));
    }
    assert_eq!(Library::in_folder(folder.path()).own.iter().count(), 1);
}

#[test]
fn a_namesake_is_another_character_and_a_change_of_edition_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let (mut library, mut json) = (Library::in_folder(folder.path()), beyond("Gorsa"));
    let first = import(&mut library, &json);
    json["classes"][0]["definition"]["id"] = json!(2_190_879);
    let revised = import(&mut library, &json);
    assert_eq!((revised.rules, &revised.id, library.own.iter().count()), (Edition::Of2024, &first.id, 1));
    json["id"] = json!(4712);
    assert_eq!(import(&mut library, &json).name, "Gorsa 2");
}
