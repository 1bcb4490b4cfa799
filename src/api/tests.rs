use crate::{Aim, Encounter, Library, Settings, Side, Table};

fn veterans(library: &Library) -> Encounter {
    let mut party = Encounter::new("Veterans");
    party.add(Side::Heroes, library.creature("Veteran").unwrap(), 2);
    party
}

#[test]
fn a_table_is_played_to_its_winner() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::in_folder(folder.path());
    let mut encounter = veterans(&library);
    encounter.add(Side::Monsters, library.creature("Rat").unwrap(), 1);
    let mut table = Table::new(&encounter, &library, 1).unwrap();
    table.run("start").unwrap();
    assert_eq!((table.round(), table.order().count(), table.winner()), (1, 3, None));
    assert_eq!(table.turn(), table.order().next());
    table.run("Rat: damage 5").unwrap();
    assert_eq!((table.hit_points("Rat"), table.winner()), (Some(0), Some(Side::Heroes)));
}

#[test]
fn a_built_fight_keeps_the_party_and_adds_monsters() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::in_folder(folder.path());
    let (party, settings) = (veterans(&library), Settings { fights: 40, ..Settings::default() });
    let fights = crate::build_fights(&party, &library, Aim::WinChance(0.7), settings).unwrap();
    assert!(!fights.is_empty());
    for fight in &fights {
        let (heroes, monsters) = fight.encounter.groups().split_at(1);
        assert_eq!(heroes, party.groups());
        assert!(!monsters.is_empty() && monsters.iter().all(|group| group.side() == Side::Monsters));
    }
    assert!(crate::build_fights(&Encounter::new("Nobody"), &library, Aim::Usual, settings).is_err());
}
