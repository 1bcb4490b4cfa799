//! What must hold of any run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::tally::Tally;
use super::*;
use crate::core::ai::{Ai, Idea};
use crate::core::fight::{Event, Fight, Plan, Seat, Seats, SeededDice, check_creature};
use crate::core::model::{Creature, DamageMode, Edition, Encounter, FeatureUse, Fidelity, Players, School, Side, Word};
use crate::core::rules::d20::AttackResult;
use crate::library::{bundled_content, catalog_of, example_encounter};

fn bundled(name: &str) -> Arc<Creature> {
    Arc::clone(crate::library::bundled_creature(name).unwrap())
}

fn against_the_party(monster: Arc<Creature>, count: u32) -> Encounter {
    let mut encounter = example_encounter(Default::default());
    encounter.groups.retain(|group| group.side == Side::Heroes);
    encounter.add(Side::Monsters, monster, count);
    encounter
}

fn simulation(encounter: &Encounter, fights: u64, damage: DamageMode) -> Simulation {
    Simulation::new(encounter, bundled_content(), Settings { fights, seed: 7, damage }).unwrap()
}

/// Every feature and a whole school of spells at once, to make them meet.
fn polymath(school: &School, rules: Edition) -> Arc<Creature> {
    let catalog = bundled_content().on_offer(rules);
    let mut creature = Creature { rules, level: 9.0, hp: 90, ..Creature::clone(&bundled("Cleric 5")) };
    creature.features = catalog.features().map(|feature| FeatureUse::new(&feature.ability.name)).collect();
    let spells = catalog.spells().filter(|spell| spell.school == Some(*school));
    creature.casting.spells = spells.map(|spell| spell.ability.name.clone()).collect();
    creature.casting.slots = [2; 9];
    Arc::new(creature)
}

fn every_creature() -> impl Iterator<Item = Arc<Creature>> {
    let packs = bundled_content().packs().iter();
    let bundled = packs.flat_map(|pack| pack.monsters.iter().chain(pack.companions.iter())).cloned();
    bundled
        .chain(Edition::ALL.iter().flat_map(|&edition| School::ALL.iter().map(move |school| polymath(school, edition))))
}

fn every_encounter() -> impl Iterator<Item = Encounter> {
    every_creature().map(|creature| against_the_party(creature, 3))
}

#[test]
fn bundled_content_is_sound_and_says_how_it_differs() {
    for creature in every_creature() {
        assert_eq!(check_creature(&creature, bundled_content()), Ok(()), "{}", creature.name);
        for label in catalog_of(&creature).labels(&creature) {
            let needs_a_note = matches!(label.fidelity, Fidelity::Approximate | Fidelity::NotSimulated);
            assert_eq!(needs_a_note, !label.note.is_empty(), "{}: {}", creature.name, label.name);
        }
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let simulation = simulation(&example_encounter(Default::default()), 701, DamageMode::Rolled);
    let on =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| simulation.report());
    assert_eq!(on(1), on(3));
}

#[test]
fn the_fights_to_read_end_as_the_report_says() {
    use crate::core::fight::Outcome;
    let simulation = simulation(&against_the_party(bundled("Ogre"), 8), 300, DamageMode::Average);
    let examples = simulation.report().examples;
    assert_eq!(simulation.replay(examples.closest_win.unwrap()).outcome, Outcome::Win);
    assert_eq!(simulation.replay(examples.defeat.unwrap()).outcome, Outcome::Defeat);
}

#[test]
fn a_fight_allocates_nothing() {
    for encounter in every_encounter() {
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        let ai = Ai::new(&plan);
        let mut fight = Fight::new(&plan, &ai, SeededDice::new(&plan), Tally::new(&plan));
        let counted = allocation_counter::measure(|| {
            for index in 0..10 {
                fight.dice.start_fight(1, index);
                let outcome = fight.play();
                fight.observer.close_fight(&fight.state, outcome, index);
            }
        });
        assert_eq!(counted.count_total, 0, "{}", encounter.groups[4].creature.name);
    }
}

#[test]
fn the_dead_never_act_and_statuses_end_with_their_concentration() {
    for encounter in every_encounter() {
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        let ai = Ai::new(&plan);
        for index in 0..10 {
            let mut fight = Fight::new(&plan, &ai, SeededDice::new(&plan), Vec::new());
            fight.dice.start_fight(2, index);
            fight.play();
            let mut gone = Seats::NONE;
            for event in &fight.observer {
                match *event {
                    Event::Died(seat) | Event::Vanished(seat) | Event::Fled(seat) => gone.insert(seat),
                    Event::Summoned { seat, .. } | Event::Split { other: seat, .. } | Event::Revived(seat) => {
                        gone.remove(seat)
                    }
                    Event::Turn(seat) | Event::Attack { attacker: seat, .. } => {
                        assert!(!gone.contains(seat), "{event:?}")
                    }
                    _ => {}
                }
            }
            for held in fight.state.held.iter().flatten() {
                let hangs_on_concentration =
                    plan[held.status].standing.endings.contains(crate::core::fight::Ending::Concentration);
                assert!(!hangs_on_concentration || fight.state.field.able.contains(held.source));
            }
            assert!(fight.state.fighters.iter().all(|fighter| (0.0..=fighter.max_hp).contains(&fighter.hp)));
        }
    }
}

#[test]
fn a_duel_lands_near_its_exact_odds() {
    // One hit fells either of them, on a 2 or more. Whoever starts wins 20 times in 21.
    let glass = |dexterity| {
        let mut creature = Creature { ac: 0, hp: 1, ..Creature::clone(&bundled("Axe Beak")) };
        creature.scores.0[1] = dexterity;
        creature
    };
    let mut encounter = Encounter::default();
    encounter.add(Side::Heroes, glass(11), 1);
    encounter.add(Side::Monsters, glass(10), 1);
    let starts = 210.0 / 400.0;
    let exact: f64 = starts * 20.0 / 21.0 + (1.0 - starts) / 21.0;
    let report = simulation(&encounter, 20_000, DamageMode::Average).report();
    assert!((report.win_rate - exact).abs() < 4.0 * (exact * (1.0 - exact) / 20_000.0).sqrt(), "{}", report.win_rate);
}

#[test]
fn leaving_out_the_only_monster_is_a_sure_win() {
    let encounter = against_the_party(bundled("Ogre"), 1);
    let simulation = simulation(&encounter, 10, DamageMode::Average);
    let mut report = simulation.report();
    Review::default().add(Study::Without(4), (&encounter, &simulation), bundled_content(), &mut report, &|| true);
    assert_eq!(report.combatants[4].win_rate_without, Some(1.0));
}

#[test]
fn a_cleric_among_ogres_opens_with_spirit_guardians() {
    // The guardians would wake those whom the wizard had hypnotised.
    let mut encounter = against_the_party(bundled("Ogre"), 5);
    for group in &mut encounter.groups {
        Arc::make_mut(&mut group.creature).habits.never = vec!["Hypnotic Pattern".into()];
    }
    let report = simulation(&encounter, 100, DamageMode::Average).report();
    assert!(report.combatants[1].spells_cast["Spirit Guardians"] > 0.8);
}

fn with_abilities(abilities: serde_json::Value) -> Creature {
    Creature {
        abilities: serde_json::from_value(abilities).unwrap(),
        hp: 9_000,
        ..Creature::blank("Odd", Side::Monsters)
    }
}

/// One fight between a monster and a dummy that cannot hit back.
fn against_a_dummy(monster: Creature) -> Simulation {
    let mut encounter = Encounter::default();
    encounter.add(Side::Heroes, Creature { ac: 1, hp: 9_000, ..Creature::blank("Dummy", Side::Heroes) }, 1);
    encounter.add(Side::Monsters, monster, 1);
    simulation(&encounter, 1, DamageMode::Average)
}

#[test]
fn an_attack_that_brings_two_more_is_cut_short_eight_deep() {
    use serde_json::json;
    let hit = json!([{"damage": {"amount": 1}}, {"use": {"times": 2}}]);
    let again = json!({"name": "Again", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"attack": {"bonus": 50, "hit": hit}}]});
    let events = against_a_dummy(with_abilities(json!([again]))).replay(0).events;
    let turns = events.split(|event| matches!(event, Event::Turn(_)));
    let most = turns.map(|turn| turn.iter().filter(|event| matches!(event, Event::Attack { .. })).count()).max();
    // Seven doublings give at most 255 attacks in all, and eight 511.
    assert!(most.is_some_and(|most| (256..=511).contains(&most)), "{most:?}");
}

#[test]
fn damage_that_is_multiplied_without_end_stays_finite() {
    use serde_json::json;
    let jab = json!({"name": "Jab", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"attack": {"bonus": 50, "hit": [{"damage": {"amount": 1}}]}}]});
    let swell = json!({"name": "Swell", "on": "incoming", "by": "enemy", "do": vec![json!({"scale_damage": 10}); 50]});
    let events = against_a_dummy(with_abilities(json!([jab, swell]))).replay(0).events;
    let first = events.into_iter().find_map(|event| match event {
        Event::Damage { dealt, hp, .. } => Some((dealt.is_finite(), hp)),
        _ => None,
    });
    assert_eq!(first, Some((true, 0.0)));
}

#[test]
fn abilities_that_call_too_many_others_are_refused() {
    use serde_json::json;
    let level = |nth: u8| json!({"name": format!("L{nth}"), "cost": ["action"], "do": [{"use": {"any_of": vec![format!("L{}", nth - 1); 12]}}]});
    let wide: Vec<_> = (1..10).map(level).chain([json!({"name": "L0", "cost": ["action"], "do": ["end"]})]).collect();
    assert!(check_creature(&with_abilities(wide.into()), bundled_content()).unwrap_err().cause.contains("2,000"));
}

#[test]
fn an_engaged_archer_draws_its_blade() {
    let mut encounter = Encounter::default();
    encounter.add(Side::Heroes, Creature { ac: 1, ..Creature::clone(&bundled("Axe Beak")) }, 1);
    encounter.add(Side::Monsters, Creature { hp: 60, ..Creature::clone(&bundled("Goblin")) }, 1);
    let simulation = simulation(&encounter, 1, DamageMode::Average);
    let is_hampered =
        |event: &Event| matches!(event, Event::Attack { edge: crate::core::rules::d20::Edge::Disadvantage, .. });
    assert!(!(0..50).flat_map(|index| simulation.replay(index).events).any(|event| is_hampered(&event)));
}

#[test]
fn no_high_slot_is_spent_on_a_few_goblins() {
    let mut encounter = Encounter::default();
    for hero in ["Cleric 17", "Druid 17", "Wizard 17", "Fighter 17"] {
        encounter.add(Side::Heroes, bundled(hero), 1);
    }
    encounter.add(Side::Monsters, bundled("Goblin"), 4);
    let report = simulation(&encounter, 30, DamageMode::Average).report();
    let is_high = |name: &&String| (4..=9).any(|level| **name == format!("Level {level} slots"));
    let spent = report.combatants.iter().map(|it| Vec::from_iter(it.resources_spent.keys().filter(is_high)));
    // The druid casts Foresight for the whole day, whatever the fight.
    let spent: Vec<_> = spent.take(4).collect();
    assert_eq!(spent, [vec![], vec!["Level 9 slots"], vec![], vec![]]);
}

#[test]
fn a_lone_fiend_fights_rather_than_holds_one_of_four() {
    let mut encounter = Encounter::default();
    for hero in ["Fighter 20", "Cleric 20", "Rogue 20", "Wizard 20"] {
        encounter.add(Side::Heroes, bundled(hero), 1);
    }
    encounter.add(Side::Monsters, bundled("Pit Fiend"), 1);
    let fiend = &simulation(&encounter, 30, DamageMode::Average).report().combatants[4];
    let holds = fiend.spells_cast.get("Hold Monster").copied().unwrap_or_default();
    // It bites once in each turn that it fights.
    assert!(fiend.uses["Bite"] > 2.0 * holds, "{fiend:?}");
}

#[test]
fn a_troll_is_left_for_last_unless_someone_can_burn_it() {
    let opens_on_the_troll = |companion: &str| {
        let mut encounter = Encounter::default();
        for hero in ["Veteran", companion] {
            encounter.add(Side::Heroes, bundled(hero), 1);
        }
        for monster in ["Troll", "Ogre"] {
            encounter.add(Side::Monsters, bundled(monster), 1);
        }
        let simulation = simulation(&encounter, 1, DamageMode::Average);
        let name = |seat: Seat| simulation.plan[seat].name.as_str();
        let first_target = |index| {
            simulation.replay(index).events.into_iter().find_map(|event| match event {
                Event::Attack { attacker, target, .. } if name(attacker) == "Veteran" => Some(name(target)),
                _ => None,
            })
        };
        (0..400).filter(|&index| first_target(index) == Some("Troll")).count()
    };
    let (without_fire, with_fire) = (opens_on_the_troll("Scout"), opens_on_the_troll("Mage"));
    assert!(without_fire < 100 && with_fire > 200, "{without_fire} and {with_fire} of 400");
}

#[test]
fn a_multiattack_takes_the_opening_that_its_first_blow_made() {
    let simulation = against_a_dummy(Creature::clone(&bundled("Vampire Spawn")));
    let first_two = |index| {
        let mut attacks = simulation.replay(index).events.into_iter().filter_map(|event| match event {
            Event::Attack { what, blow, .. } => Some((simulation.plan[simulation.plan[what].name].as_str(), blow)),
            _ => None,
        });
        [attacks.next().unwrap(), attacks.next().unwrap()]
    };
    let opened = (0..20).map(first_two).filter(|[(_, first), _]| *first != AttackResult::Miss);
    let follow_ups: BTreeSet<_> = opened.map(|[_, (second, _)]| second).collect();
    assert_eq!(follow_ups, BTreeSet::from(["Bite"]));
}

#[test]
fn monsters_go_for_the_healer_first() {
    let plain = Creature::clone(&bundled("Guard"));
    let mut healer = Creature { name: "Healer".into(), ..plain.clone() };
    (healer.casting.slots[0], healer.casting.spells) = (2, vec!["Cure Wounds".into()]);
    let mut encounter = Encounter::default();
    encounter.add(Side::Heroes, plain, 1);
    encounter.add(Side::Heroes, healer, 1);
    encounter.add(Side::Monsters, Creature { strategy: 10, ..Creature::clone(&bundled("Axe Beak")) }, 1);
    let simulation = simulation(&encounter, 1, DamageMode::Average);
    let first_victim = |index| {
        let mut unhurt =
            simulation.replay(index).events.into_iter().take_while(|event| !matches!(event, Event::Damage { .. }));
        unhurt.find_map(|event| match event {
            Event::Attack { attacker, target, .. } if attacker.index() == 2 => Some(target.index()),
            _ => None,
        })
    };
    let victims: Vec<_> = (0..60).filter_map(first_victim).collect();
    assert!(!victims.is_empty() && victims.iter().all(|&victim| victim == 1), "{victims:?}");
}

#[test]
fn more_actions_than_a_page_holds_are_all_weighed() {
    use serde_json::json;
    let zap = |nth: u32| {
        let damage = json!({"damage": {"amount": nth, "type": "fire"}});
        let needs = if nth > 3 { json!([{"hp_below": 0.01}]) } else { json!([]) };
        json!({"name": format!("Zap {nth}"), "cost": ["action"], "if": needs, "target": {"who": "enemy", "range": 600}, "do": [damage]})
    };
    let zapper = Creature { strategy: 10, ..with_abilities((1..=70).map(zap).collect()) };
    let simulation = simulation(&against_the_party(zapper.into(), 1), 1, DamageMode::Average);
    let first = simulation.replay(0).events.into_iter().find_map(|event| match event {
        Event::Used { user, what, .. } if user.index() == 4 && simulation.plan[what].on.is_none() => {
            Some(simulation.plan[what].name)
        }
        _ => None,
    });
    assert_eq!(first.map(|name| simulation.plan[name].as_str()), Some("Zap 3"));
}

/// A duel in which the hero has a habit that throws its action away.
pub fn duel_with_a_bad_habit() -> Encounter {
    let mut hero = Creature::clone(&bundled("Orc"));
    let trap =
        serde_json::json!({"name": "Boast", "cost": ["action", {"per_day": 2}], "when": [], "do": [{"temp_hp": 1}]});
    hero.abilities.push(serde_json::from_value(trap).unwrap());
    let mut encounter = Encounter::default();
    encounter.add(Side::Heroes, hero, 1);
    encounter.add(Side::Monsters, bundled("Orc"), 1);
    encounter
}

fn with_a_trap(players: Players) -> Simulation {
    let encounter = Encounter { players, ..duel_with_a_bad_habit() };
    Simulation::new(&encounter, bundled_content(), Settings { fights: 2_000, ..Settings::default() }).unwrap()
}

#[test]
fn a_rehearsal_drops_an_option_that_hurts() {
    let (usual, new) = (with_a_trap(Players::Usual).report(), with_a_trap(Players::New).report());
    let left_out = Idea::LeaveOut { creature: "Orc".to_owned(), ability: "Boast".to_owned() };
    assert_eq!(Vec::from_iter(usual.lessons.iter().map(|it| (it.team, &it.idea))), [(Side::Heroes, &left_out)]);
    assert!(usual.fights == 2_000 && !usual.combatants[0].uses.contains_key("Boast"));
    assert!(!new.is_rehearsed && usual.win_rate > new.win_rate + 0.1);
}

#[test]
fn the_first_estimate_comes_before_the_rehearsal_which_can_be_given_up() {
    let simulation = with_a_trap(Players::Usual);
    let mut run = simulation.start();
    assert!(run.advance(&|| true) && !run.report().is_rehearsed);
    assert!(!run.advance(&|| false) && !run.report().is_rehearsed);
    assert_eq!(simulation.report(), with_a_trap(Players::Usual).report());
}

#[test]
fn a_rehearsal_finds_the_same_plan_in_whatever_order_the_creatures_are_listed() {
    let report = |heroes: [&str; 2]| {
        let mut encounter = Encounter::default();
        heroes.into_iter().for_each(|hero| _ = encounter.add(Side::Heroes, bundled(hero), 1));
        encounter.add(Side::Monsters, bundled("Bandit Captain"), 1);
        let settings = Settings { fights: 1_000, ..Settings::default() };
        Simulation::new(&encounter, bundled_content(), settings).unwrap().report()
    };
    let [one, other] = [["Druid 2", "Warlock 2"], ["Warlock 2", "Druid 2"]].map(report);
    let ideas = |report: &Report| Vec::from_iter(report.lessons.iter().map(|it| it.idea.clone()));
    assert!(one.is_rehearsed && ideas(&one) == ideas(&other) && one.win_rate == other.win_rate);
}
