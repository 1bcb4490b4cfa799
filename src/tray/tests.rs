//! What programs cannot reach: the stored files, the history, the oracle, and finding and writing tables.

use super::history::{Entry, History, Source};
use super::oracle::Answer;
use super::setup::{Setup, all_tables, own_tables};
use super::*;
use crate::dice::{Dialect, Roller};
use crate::store::{Removed, from_json};

#[test]
fn a_tray_of_format_1_opens() {
    let mut setup: Setup = from_json(include_str!("../../tests/formats/tray-setup.json")).unwrap();
    assert_eq!((setup.dialect, setup.favourites[0].expression.as_str()), (Dialect::Pool, "8d6"));
    assert_eq!(setup.games[0].roll(&mut Roller::seeded(1)).unwrap().stages.len(), 5);
    assert_eq!(setup.decks[0].draw(1).unwrap(), ["Loud bell"]);
}

#[test]
fn a_history_of_format_1_opens_and_forgets_only_its_oldest() {
    let mut history: History = from_json(include_str!("../../tests/formats/tray-history.json")).unwrap();
    assert_eq!(history.entries()[0].full(), "Attack: 1d20+5>=15 adv: [(3), 20] + 5 = 25 (natural 20, Success)");
    (0..20).for_each(|nth| history.record(Entry::of_text("Roll", nth.to_string(), Source::Fight)));
    let shorts: Vec<_> = history.entries().iter().map(|entry| entry.short.as_str()).collect();
    assert_eq!((shorts.len(), shorts[0], shorts[24]), (25, "19", "The Tower"));
}

#[test]
fn an_edited_bundled_table_takes_its_place_and_can_be_renamed() {
    let home = tempfile::tempdir().unwrap();
    let (own, read) = (own_tables(home.path()), || all_tables(home.path(), &[]));
    let removed = Removed::in_folder(home.path());
    let mut draft = TableDraft::of("names/given", &read()).unwrap();
    draft.text = "Bob".to_owned();
    draft.save(&read(), &own, &removed).unwrap();
    assert!(read().roll("names/person", &mut Roller::seeded(1)).unwrap().starts_with("Bob "));

    let mut draft = TableDraft::of("names/given", &read()).unwrap();
    draft.name = "bobs".to_owned();
    draft.save(&read(), &own, &removed).unwrap();
    assert!(own.join("bobs.txt").exists() && !own.join("names/given.txt").exists());

    for name in ["BOBS", "../outside", "/root", "a:b", " "] {
        let mut draft = TableDraft::default();
        (draft.name, draft.text) = (name.to_owned(), "entry".to_owned());
        assert!(draft.save(&read(), &own, &removed).is_err(), "{name}");
    }
}

#[test]
fn saving_a_table_never_replaces_what_was_saved_elsewhere_meanwhile() {
    let home = tempfile::tempdir().unwrap();
    let (own, removed) = (own_tables(home.path()), Removed::in_folder(home.path()));
    let write = |name, text: &str| crate::store::write_atomically(&own.join(name), text.as_bytes()).unwrap();
    let text_of = |name| std::fs::read_to_string(own.join(name)).unwrap();
    write("smells.csv", "peat");
    let tables = all_tables(home.path(), &[]);
    let mut draft = TableDraft::of("smells", &tables).unwrap();
    write("smells.csv", "tar");
    write("sounds.csv", "drums");

    let mut save_as = |name: &str| {
        draft.name = name.to_owned();
        draft.save(&tables, &own, &removed).map_err(|error| error.to_string())
    };
    assert!(save_as("smells").unwrap_err().contains("changed elsewhere"));
    assert!(save_as("sounds").unwrap_err().contains("has that name"));
    save_as("my smells").unwrap();
    assert_eq!(["smells.csv", "sounds.csv", "my smells.csv"].map(text_of), ["tar", "drums", "peat\n"]);
}

#[test]
fn a_table_that_is_saved_over_or_deleted_is_kept_among_the_removed() {
    let home = tempfile::tempdir().unwrap();
    let (own, removed) = (own_tables(home.path()), Removed::in_folder(home.path()));
    crate::store::write_atomically(&own.join("smells.txt"), b"peat").unwrap();
    let tables = all_tables(home.path(), &[]);
    let mut draft = TableDraft::of("smells", &tables).unwrap();
    draft.text = "tar".to_owned();
    draft.save(&tables, &own, &removed).unwrap();
    remove_table_file(&own.join("smells.txt"), crate::store::Reason::Deleted, &removed).unwrap();
    let kept: Vec<_> = removed.entries().iter().map(|entry| entry.bytes().unwrap()).collect();
    assert_eq!(kept, [&b"tar\n"[..], b"peat"]);
}

#[test]
fn chaos_moves_the_oracle_by_fifths() {
    const DRAWS: usize = 4_000;
    let percent = |chaos| YesNoOracle::new(37, chaos).map(YesNoOracle::yes_percent).ok();
    assert_eq!([-4, 0, 2, 5].map(percent), [Some(9), Some(37), Some(61), None]);
    let (oracle, mut roller) = (YesNoOracle::new(80, 0).unwrap(), Roller::seeded(1));
    let plain_yeses = (0..DRAWS).filter(|_| oracle.ask(&mut roller) == Answer::Yes).count();
    assert!((plain_yeses as f64 / DRAWS as f64 - 0.4).abs() < 0.03);
}

#[test]
fn a_table_is_found_by_parts_of_its_path_in_any_order() {
    assert_eq!(Tables::bundled().search("weat tra"), ["travel/weather"]);
}

#[test]
fn a_peek_names_a_rank_and_a_suit_and_never_a_joker() {
    let (design, mut roller) = (DeckDesign::standard().with_jokers(), Roller::seeded(1));
    assert!((0..200).all(|_| design.random_card(&mut roller).unwrap().contains(" of ")));
}
