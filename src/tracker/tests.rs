use proptest::prelude::*;

use super::*;
use crate::core::model::{Creature, DamageType, Defences, Set, Side};
use crate::core::rules::dying::Life;
use crate::core::sim::Settings;
use crate::library::Library;

struct Table {
    session: Session,
    library: Library,
}

impl Table {
    /// Cleric 5, Imp, Fighter 5 and Adult Red Dragon act in that order.
    fn new() -> Self {
        Self::in_session(Session::default())
    }

    fn in_session(session: Session) -> Self {
        use DamageType::*;
        let mut table = Self { session, library: Library::in_folder("no such folder") };
        let defences = Defences {
            resist: Set::of([Fire, Thunder]),
            vulnerable: Set::of([Thunder]),
            immune: Set::of([Poison]),
            ..Defences::default()
        };
        let imp = Newcomers {
            creature: Creature { hp: 60, defences, ..Creature::blank("Imp", Side::Monsters) }.into(),
            ..Newcomers::extra("Imp", 60, Side::Monsters)
        };
        table.session.run(&Command::Add(imp), &mut Roller::middling()).unwrap();
        table.play(&["add hero cleric 5", "add hero Fighter 5", "add monster adult red dragon"]);
        table.play(&["cle: init 20", "imp: init 15", "fig: init 10", "adult: init 5", "start"]);
        table
    }

    fn try_with(&mut self, line: &str, dice: &mut Roller) -> Result<(), Refusal> {
        match parse(line, self.session.game(), &self.library)? {
            Typed::Do(command) => self.session.run(&command, dice),
            Typed::Undo => self.session.undo(),
            Typed::Redo => self.session.redo(),
            Typed::Odds => Ok(()),
        }
    }

    fn play(&mut self, lines: &[&str]) -> &mut Self {
        lines.iter().for_each(|line| self.try_with(line, &mut Roller::middling()).unwrap());
        self
    }

    fn roll(&mut self, line: &str, faces: &[u32]) -> &mut Self {
        self.try_with(line, &mut Roller::scripted(faces)).unwrap();
        self
    }

    fn of(&self, name: &str) -> &Combatant {
        self.session.game().order.iter().find(|it| it.name.starts_with(name)).unwrap()
    }

    fn effects(&self, name: &str) -> Vec<&str> {
        self.of(name).effects.iter().map(|effect| effect.name.as_str()).collect()
    }

    fn questions(&self) -> Vec<Question> {
        self.session.game().table.prompts.iter().map(|prompt| prompt.question.clone()).collect()
    }

    fn said(&self) -> String {
        self.session.log().next_back().unwrap().join(" ")
    }

    fn win_rate(&self) -> f64 {
        Odds::of(self.session.game(), Settings { fights: 300, ..Settings::default() }, &|_| true).unwrap().win_rate
    }
}

#[test]
fn the_sum_of_a_resisted_blow_is_shown_and_can_be_overridden() {
    let mut table = Table::new();
    assert_eq!(table.play(&["imp: damage 14 fire"]).said(), "Imp takes 14 fire, resisted: 7 (60 → 53 HP).");
    assert_eq!(table.play(&["imp: 7 thunder"]).of("Imp").hp, 47);
    assert_eq!(table.play(&["imp: damage 10 poison exact"]).of("Imp").hp, 37);
    assert_eq!(table.play(&["imp: +100"]).of("Imp").hp, 60);
}

#[test]
fn one_fireball_is_rolled_once_and_saved_against_by_each() {
    let mut table = Table::new();
    table.play(&["add monster Ogre:2"]).roll("ogre*: damage 2d6+1 fire dex 15", &[6, 4, 16, 15]);
    assert_eq!((table.of("Ogre 1").hp, table.of("Ogre 2").hp), (54, 48));
}

#[test]
fn losing_concentration_ends_what_hung_on_it() {
    let mut table = Table::new();
    table.play(&[
        "cleric: cast bless 2 on fighter, cleric",
        "imp: condition restrained from cleric",
        "cleric: damage 23",
    ]);
    assert_eq!((table.effects("Fighter"), table.of("Cleric").spent["Level 2 slots"]), (vec!["Bless"], 1));
    assert_eq!(table.questions(), [Question::Concentration { damage: 23, dc: 11 }]);
    table.session.run(&Command::Answer { prompt: 0, answer: None }, &mut Roller::scripted(&[8])).unwrap();
    assert!(
        table.effects("Fighter").is_empty()
            && table.effects("Imp").is_empty()
            && table.of("Cleric").concentration.is_none()
    );
}

#[test]
fn being_stunned_ends_concentration() {
    assert!(Table::new().play(&["cleric: concentrate", "cleric: stunned"]).of("Cleric").concentration.is_none());
}

#[test]
fn effects_end_at_their_moments() {
    let mut table = Table::new();
    table.play(&[
        "fig: note hex until end cleric",
        "fig: note ward until start cleric",
        "fig: poisoned 1",
        "fig: blinded save con 12",
    ]);
    assert_eq!(table.play(&["next", "next", "next"]).effects("Fighter"), ["hex", "ward", "blinded"]);
    assert!(matches!(table.questions()[..], [Question::Save { dc: 12, .. }]));
    assert_eq!(table.play(&["next"]).effects("Fighter"), ["hex", "blinded"]);
    assert_eq!(table.play(&["next"]).effects("Fighter"), ["blinded"]);
}

#[test]
fn stepping_back_and_on_counts_nothing_down_twice() {
    let mut table = Table::new();
    table.play(&["cleric: poisoned 2", "next", "previous", "next"]);
    assert_eq!(table.of("Cleric").effects[0].ends, Ends::Rounds(1));
}

#[test]
fn legendary_actions_refill_and_a_spent_breath_is_prompted() {
    let mut table = Table::new();
    table.play(&["adult: use wing attack", "adult: use fire breath"]);
    assert!(table.try_with("adult: use wing attack", &mut Roller::middling()).unwrap_err().contains("only 1 left"));
    assert_eq!(
        table.play(&["next", "next", "next"]).questions(),
        [Question::Recharge { resource: "Fire Breath".into() }]
    );
    table.session.run(&Command::Answer { prompt: 0, answer: None }, &mut Roller::scripted(&[5])).unwrap();
    assert!(table.of("Adult").spent.is_empty());
}

#[test]
fn a_chosen_monster_makes_death_saves() {
    let mut table = Table::new();
    table.play(&["imp: death-saves on", "imp: 60", "next"]);
    assert_eq!((table.of("Imp").life, table.questions()), (Life::Dying, vec![Question::DeathSave]));
    assert_eq!(table.play(&["imp: death-save 1", "imp: 1"]).of("Imp").life, Life::Dead);
}

#[test]
fn a_fallen_troll_rises_unless_its_regeneration_is_stopped() {
    let mut table = Table::new();
    table.play(&["add monster troll", "troll: init 16", "troll: 200", "next"]);
    assert_eq!(table.play(&["yes"]).of("Troll").hp, 10);
    assert_eq!(table.play(&["undo", "no"]).of("Troll").life, Life::Dead);
}

#[test]
fn the_party_keeps_its_wounds_unless_it_rests() {
    let mut table = Table::new();
    table.play(&[
        "fighter: 10",
        "fighter: use second wind",
        "cleric: cast cure wounds",
        "imp: kill",
        "imp: remove",
        "rest short",
    ]);
    assert_eq!(Summary::of(table.session.game()), Summary { xp: 200, xp_each: 100 });
    let next =
        Game::of(&crate::library::example_encounter(), Some(table.session.game()), &mut Roller::middling()).unwrap();
    assert_eq!((next.order[0].hp, next.order[0].spent.len(), next.order[1].spent.len()), (34, 0, 1));
}

#[test]
fn the_odds_follow_wounds_conditions_and_spent_slots() {
    let mut table = Table::new();
    let even = table.play(&["adult: remove", "imp: remove", "add monster ogre:4", "ogre*: init 5"]).win_rate();
    let after = |table: &mut Table, line| {
        let rate = table.play(&[line]).win_rate();
        table.play(&["undo"]);
        rate
    };
    assert!(after(&mut table, "ogre*: paralyzed 3") > even + 0.1);
    assert!(after(&mut table, "heroes: damage 30") < even - 0.1);
    assert!(after(&mut table, "cleric: spend level 3 slots 2") < even - 0.05);
    assert_eq!(after(&mut table, "monsters: kill"), 1.0);
}

#[test]
fn completion_knows_names_verbs_and_a_casters_spells() {
    let table = Table::new();
    let first = |text| completions(text, table.session.game(), &table.library).first().map(|(line, _)| line.clone());
    assert_eq!(first("imp, fi").as_deref(), Some("imp, Fighter 5: "));
    assert_eq!(first("imp: da").as_deref(), Some("imp: damage "));
    assert_eq!(first("cleric: cast spirit g").as_deref(), Some("cleric: cast Spirit Guardians "));
}

#[test]
fn a_game_cut_off_mid_line_opens_with_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.play(&["imp: 5", "imp: 6", "undo", "redo"]).session.save().unwrap();
    assert!(Session::open(&path).is_err_and(|error| error.to_string().contains("another copy")));
    let game = table.session.game().clone();
    drop(table);
    std::fs::write(&path, [&std::fs::read(&path).unwrap()[..], b"{\"step\":{\"log\":[\"Zo\xC3\0\0"].concat()).unwrap();
    let mut table = Table { session: Session::open(&path).unwrap(), ..Table::new() };
    assert_eq!(*table.session.game(), game);
    assert!(table.said().contains('→'));
    assert_eq!(table.play(&["undo"]).of("Imp").hp, 55);
    table.session.save().unwrap();
    std::fs::remove_file(&path).unwrap();
    table.session.save().unwrap();
    drop(table);
    assert!(Session::open(&path).unwrap().can_redo());
}

#[test]
fn open_prompts_do_not_make_each_save_longer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.play(&["adult: concentrate"]).play(&["adult: 1"; 100]).session.save().unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().lines().last().unwrap().len() < 600);
}

#[test]
fn a_condition_with_two_causes_lasts_until_both_are_over() {
    assert_eq!(
        Table::new().play(&["cleric: poisoned 5", "cleric: poisoned 1", "next"]).effects("Cleric"),
        ["poisoned"]
    );
}

#[test]
fn abilities_are_found_loosely_and_need_their_user_awake() {
    let mut table = Table::new();
    table.play(&[
        "fighter: use SecondWind",
        "cleric: spend level 3",
        "cleric: cast hex",
        "imp: surprised",
        "fighter: hp 0",
    ]);
    assert_eq!((table.of("Cleric").concentration.as_deref(), table.of("Cleric").spent.len()), (Some("Hex"), 2));
    assert!(table.of("Imp").surprised && table.of("Fighter").spent.contains_key("Second Wind"));
    assert!(table.try_with("fighter: use surge", &mut Roller::middling()).unwrap_err().contains("0 hit points"));
}

fn any_line() -> impl Strategy<Value = String> {
    let who = prop::sample::select(vec!["imp", "cleric", "fighter", "adult", "heroes", "ogre*", "nobody"]);
    let what = prop::sample::select(vec![
        "damage 9 fire",
        "8d6 cold dex 14",
        "damage 40 crit",
        "heal 2d8",
        "temp 5",
        "hp 0",
        "max 7",
        "init 12",
        "concentrate",
        "lost",
        "cast bless on heroes",
        "use fire breath",
        "death-save",
        "prone until end imp",
        "stunned 1",
        "remove",
        "hide",
        "kill",
    ]);
    let plain = prop::sample::select(vec![
        "next",
        "next",
        "previous",
        "add monster ogre:2 rolled",
        "rest long",
        "roll initiative",
        "sort",
    ]);
    prop_oneof![3 => (who, what).prop_map(|(who, what)| format!("{who}: {what}")), 2 => plain.prop_map(str::to_owned), 1 => "(imp: )?[a-z0-9 :,+*é-]{0,24}"]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undoing_any_run_of_commands_restores_the_start(lines in prop::collection::vec(any_line(), 0..40)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        let mut table = Table::in_session(Session::open(&path).unwrap());
        let (start, position) = (table.session.game().clone(), table.session.position());
        for line in &lines {
            let before = table.session.game().clone();
            completions(line, &before, &table.library);
            if table.try_with(line, &mut Roller::seeded(1)).is_err() {
                prop_assert_eq!(table.session.game(), &before);
            }
        }
        Odds::of(table.session.game(), Settings { fights: 2, ..Settings::default() }, &|_| true);
        let end = table.session.game().clone();
        table.session.save().unwrap();
        drop(table);
        let mut reopened = Session::open(&path).unwrap();
        prop_assert_eq!(reopened.game(), &end);
        while reopened.position() > position {
            reopened.undo().unwrap();
        }
        prop_assert_eq!(reopened.game(), &start);
    }
}

fn staged(stage: impl FnOnce(&mut crate::core::model::Staging)) -> Table {
    let (library, mut encounter) = (Library::in_folder("no such folder"), crate::Encounter::default());
    encounter.add(Side::Heroes, library.creature("Wizard 5").unwrap(), 1);
    encounter.add(Side::Monsters, library.creature("Goblin").unwrap(), 1);
    stage(&mut encounter.add(Side::Monsters, library.creature("Mage").unwrap(), 1).staging);
    let mut table = Table { session: Session::default(), library };
    table.session.set_up(Game::of(&encounter, None, &mut Roller::middling()).unwrap());
    table.play(&["mage: init 20", "wiz: init 10", "gob: init 5", "start"]);
    table
}

#[test]
fn a_wave_has_no_turn_until_its_round_but_counts_in_the_odds() {
    let mut table = staged(|staging| staging.arrives = Some(2));
    let game = table.session.game();
    assert_eq!((game.current().unwrap().name.as_str(), game.order[0].hidden), ("Wizard 5", true));
    let odds = Odds::of(game, Settings { fights: 100, ..Settings::default() }, &|_| true).unwrap();
    assert!(odds.win_rate < 0.7 && odds.rounds_left > 1.0, "{odds:?}");
    table.play(&["next", "next"]);
    let game = table.session.game();
    assert_eq!((game.current().unwrap().name.as_str(), game.order[0].hidden), ("Mage", false));
}

#[test]
fn wounds_spent_slots_and_spells_cast_beforehand_come_to_the_table() {
    let table = staged(|staging| (staging.wounds, staging.spent) = (25, 100));
    let game = table.session.game();
    let mage = game.current().unwrap();
    assert_eq!((mage.hp, mage.spent["Level 5 slots"], game.standing(mage).ac), (30, 1, 15));
}

#[test]
fn pact_slots_come_back_after_a_short_rest() {
    let mut table = Table::new();
    table.play(&["add hero Warlock 5", "warlock: cast hex"]);
    let spent =
        |table: &Table| table.session.game().order.iter().find(|it| it.name == "Warlock 5").unwrap().spent.len();
    assert_eq!(spent(&table), 1);
    table.session.run(&Command::Rest(crate::core::model::Rest::ShortRest), &mut Roller::middling()).unwrap();
    assert_eq!(spent(&table), 0);
}

#[test]
fn the_odds_know_that_the_leader_is_dead() {
    let (library, mut encounter) = (Library::in_folder("no such folder"), crate::Encounter::default());
    encounter.add(Side::Heroes, library.creature("Wizard 1").unwrap(), 1);
    encounter.add(Side::Monsters, library.creature("Troll").unwrap(), 1).staging.flees =
        Set::of([crate::core::model::Panic::Leaderless]);
    encounter.add(Side::Monsters, library.creature("Mage").unwrap(), 1);
    let mut table = Table { session: Session::default(), library };
    table.session.set_up(Game::of(&encounter, None, &mut Roller::middling()).unwrap());
    table.play(&["start", "mage: damage 99"]);
    let odds = Odds::of(table.session.game(), Settings { fights: 20, ..Settings::default() }, &|_| true).unwrap();
    assert_eq!(odds.win_rate, 1.0);
}
