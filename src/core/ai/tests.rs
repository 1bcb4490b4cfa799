//! Pruning is held to the exhaustive search, and the AI to what a table would believe.

use std::cell::RefCell;
use std::sync::Arc;

use proptest::prelude::*;

use super::choose::Filter;
use super::*;
use crate::core::fight::{Economy, Event, Fight, Manoeuvre, SeededDice, State};
use crate::core::model::{
    DamageMode, DamageType, Edition, Encounter, GmStyle, Habits, Light, Line, Occupation, Players, Preference, Recipe,
    Side, Spending,
};
use crate::core::sim::{Combatant, Replay, Report, Settings, Simulation};
use crate::library::{builder, bundled_content, bundled_creature, roster};

/// Plays by the pruned search, and notes what the exhaustive one would have found.
struct Audited<'a> {
    ai: &'a Ai,
    /// The worth of each decision, and of the best.
    worths: RefCell<Vec<(f32, f32)>>,
}

impl Tactics for Audited<'_> {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        let chooser = self.ai.chooser(view, actor, dice.luck(actor));
        for economy in Economy::ALL.iter().copied().filter(|&economy| window.allows(economy)) {
            let pruned = chooser.best_of_shortlist(&self.ai.shortlists, economy, Filter::All);
            let [pruned, best] =
                [pruned, chooser.best_of_all(economy, Filter::All)].map(|it| it.map_or(0.0, |it| it.value));
            self.worths.borrow_mut().push((pruned, best));
        }
        chooser.decide(window, &self.ai.shortlists).map(|it| it.decision)
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.ai.aim(view, actor, options, among, dice)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        self.ai.accept(view, offer)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(18), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    /// The bounds are of usual moments, so pruning may miss a rare one. It must not miss often.
    #[test]
    fn pruning_finds_what_the_exhaustive_search_does(level in 1..=20_u8, picks: [prop::sample::Index; 6], seed: u64) {
        let mut encounter = Encounter::default();
        for pick in &picks[..4] {
            encounter.add(Side::Heroes, Arc::clone(builder::stock_hero(pick.get::<&str>(&builder::stock_classes(Edition::Of2014)), level, Edition::Of2014).unwrap()), 1);
        }
        let is_a_match = |level_of_it: f32| (level_of_it - f32::from(level) * 0.7).abs() <= 3.0;
        let monsters = Vec::from_iter(roster(bundled_content(), 1..=1).into_iter().filter(|it| it.side == Side::Monsters && is_a_match(it.level)));
        for (pick, count) in picks[4..].iter().zip(1..) {
            encounter.add(Side::Monsters, Arc::clone(monsters[pick.index(monsters.len())]), count);
        }
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        let ai = Ai::new(&plan);
        let audited = Audited { ai: &ai, worths: RefCell::default() };
        let mut fight = Fight::new(&plan, &audited, SeededDice::new(&plan), ());
        for index in 0..3 {
            fight.dice.start_fight(seed, index);
            fight.play();
        }
        let worths = audited.worths.take();
        prop_assert!(worths.iter().all(|&(pruned, best)| pruned <= best), "pruning made a move up");
        let misses = worths.iter().filter(|&&(pruned, best)| pruned < 0.9 * best - 0.1).count();
        prop_assert!(misses * 20 <= worths.len(), "{} of {} searches missed the best move", misses, worths.len());
    }
}

fn lineup(heroes: &[&str], monsters: &[(&str, u32)]) -> Encounter {
    let mut encounter = Encounter::default();
    let named = |name: &str| Arc::clone(bundled_creature(name).unwrap());
    heroes.iter().for_each(|hero| _ = encounter.add(Side::Heroes, named(hero), 1));
    monsters.iter().for_each(|&(name, count)| _ = encounter.add(Side::Monsters, named(name), count));
    encounter
}

fn party(level: u8, monsters: &[(&str, u32)]) -> Encounter {
    let heroes = ["Fighter", "Cleric", "Wizard", "Rogue"].map(|class| format!("{class} {level}"));
    lineup(&heroes.each_ref().map(String::as_str), monsters)
}

fn simulation(encounter: &Encounter) -> Simulation {
    Simulation::new(encounter, bundled_content(), Settings { fights: 100, ..Settings::default() }).unwrap()
}

fn played(encounter: &Encounter) -> Report {
    simulation(encounter).report()
}

fn uses(it: &Combatant, name: &str) -> f64 {
    it.spells_cast.get(name).or(it.uses.get(name)).copied().unwrap_or(0.0)
}

fn with_habits(mut encounter: Encounter, hero: usize, habits: Habits) -> Report {
    Arc::make_mut(&mut encounter.groups[hero].creature).habits = habits;
    played(&encounter)
}

/// A change to the AI or to the rules shows here, and is then made on purpose.
#[test]
fn seeded_results_are_as_stored() {
    let fights = [
        party(1, &[("Orc", 3)]),
        party(5, &[("Troll", 1), ("Goblin", 12)]),
        party(10, &[("Adult Black Dragon", 1)]),
        party(17, &[("Lich", 1), ("Vampire", 1)]),
    ];
    let results = fights
        .map(|it| played(&it))
        .map(|it| format!("{:.2} {:.2} {:.2}", it.win_rate, it.any_death_rate, it.rounds.mean));
    assert_eq!(results, ["0.94 0.13 3.26", "0.96 0.05 3.22", "0.64 0.37 4.23", "0.95 0.18 3.08"]);
}

#[test]
fn a_flyer_that_can_shoot_keeps_out_of_reach() {
    let mut encounter = lineup(&["Barbarian 3", "Paladin 3", "Monk 3", "Fighter 3"], &[("Manticore", 2)]);
    let in_the_air = played(&encounter).win_rate;
    encounter.groups[4].staging.grounded = true;
    assert!(played(&encounter).win_rate > in_the_air + 0.1);
}

#[test]
fn a_ruthless_game_master_kills_more_heroes() {
    let deaths = [GmStyle::Gentle, GmStyle::Fair, GmStyle::Ruthless]
        .map(|gm| played(&Encounter { gm, ..party(10, &[("Adult Black Dragon", 1)]) }).any_death_rate);
    assert!(deaths[0].max(deaths[1]) + 0.1 < deaths[2], "{deaths:?}");
}

#[test]
fn sharp_players_beat_new_ones() {
    let [new, sharp] = [Players::New, Players::Sharp]
        .map(|players| played(&Encounter { players, ..party(5, &[("Mage", 1), ("Ogre", 4)]) }).win_rate);
    assert!(sharp > new + 0.05, "{new} and {sharp}");
}

#[test]
fn nothing_is_spent_on_a_foe_that_is_known_to_be_immune() {
    let report = played(&lineup(&["Fighter 3", "Wizard 5"], &[("Werewolf", 2)]));
    assert_eq!(uses(&report.combatants[0], "Action Surge"), 0.0);
}

#[test]
fn a_spell_that_is_all_or_nothing_is_not_cast_into_legendary_resistance() {
    let wizard = &played(&party(13, &[("Adult Red Dragon", 1)])).combatants[2];
    assert!(uses(wizard, "Disintegrate") < 0.2, "{:?}", wizard.spells_cast);
}

#[test]
fn heroes_without_fire_burn_a_troll_with_a_torch() {
    let report = played(&lineup(&["Fighter 5", "Barbarian 5", "Rogue 5"], &[("Troll", 2)]));
    assert!(report.team(Side::Heroes).map(|hero| uses(hero, "Torch")).sum::<f64>() > 0.5);
}

#[test]
fn heroes_without_a_healer_give_first_aid() {
    let report = played(&lineup(&["Fighter 2", "Barbarian 2", "Rogue 2", "Monk 2"], &[("Ogre", 3)]));
    assert!(report.team(Side::Heroes).any(|hero| uses(hero, "First Aid") > 0.0));
}

#[test]
fn habits_are_kept() {
    let wizard = |habits| with_habits(party(5, &[("Ogre", 4)]), 2, habits).combatants.swap_remove(2);
    let slots = |spending| wizard(Habits { spending, ..Habits::default() }).resources_spent.values().sum::<f64>();
    assert!(uses(&wizard(Habits::default()), "Fireball") > 0.5);
    assert_eq!(uses(&wizard(Habits { never: vec!["fireball".into()], ..Habits::default() }), "Fireball"), 0.0);
    assert!(
        uses(&wizard(Habits { opens_with: Some("Magic Missile".into()), ..Habits::default() }), "Magic Missile") > 0.9
    );
    assert!(slots(Spending::Hoards) < slots(Spending::Sensibly) && slots(Spending::Sensibly) < slots(Spending::Freely));
}

#[test]
fn a_fighter_who_prefers_range_throws() {
    let sword_blows = |prefers| {
        uses(
            &with_habits(party(5, &[("Ogre", 4)]), 0, Habits { prefers, ..Habits::default() }).combatants[0],
            "Great Weapon Fighting",
        )
    };
    assert!(sword_blows(Some(Preference::Range)) < sword_blows(None) / 2.0);
}

#[test]
fn a_replay_has_a_reason_for_each_decision_and_ends_as_the_fight_did() {
    let encounter = party(5, &[("Troll", 2), ("Ogre", 2)]);
    let simulation = simulation(&encounter);
    let replays = Vec::from_iter((0..100).map(|index| simulation.replay(index)));
    for replay in &replays {
        assert_eq!(
            replay.events.iter().filter(|event| matches!(event, Event::Decided(_))).count(),
            replay.reasons.len()
        );
    }
    assert!(replays[0].reasons.iter().any(|it| it.rejected.len() == 2));
    let wins = replays.iter().filter(|it| it.outcome == crate::core::fight::Outcome::Win).count();
    assert_eq!(wins as f64 / 100.0, simulation.report().win_rate);
}

#[test]
fn a_multiattack_leaves_out_what_is_never_used() {
    let encounter = &mut party(5, &[("Troll", 2)]);
    Arc::make_mut(&mut encounter.groups[4].creature).habits.never = vec!["Bite".into()];
    let simulation = simulation(encounter);
    let attacks = |name: &str| {
        let is_it = |event: &&Event| matches!(event, Event::Attack { what, .. } if simulation.plan[simulation.plan[*what].name] == name);
        simulation.replay(0).events.iter().filter(is_it).count()
    };
    assert!(attacks("Claw") > 0 && attacks("Bite") == 0);
}

#[test]
fn the_dying_are_attacked_never_by_a_gentle_game_master_and_seldom_by_a_fair_one() {
    let blows = |gm| {
        let mut encounter = Encounter { gm, ..party(4, &[("Veteran", 4)]) };
        Arc::make_mut(&mut encounter.groups[4].creature).strategy = 8;
        let simulation = simulation(&encounter);
        let events = (0..50).flat_map(|index| simulation.replay(index).events);
        events.filter(|event| matches!(event, Event::Slipping { .. })).count()
    };
    let [gentle, fair, ruthless] = [GmStyle::Gentle, GmStyle::Fair, GmStyle::Ruthless].map(blows);
    assert!(gentle == 0 && fair < ruthless / 2, "{gentle}, {fair} and {ruthless}");
}

#[test]
fn a_paladin_makes_its_weapon_magical_against_a_golem() {
    let paladin = &played(&lineup(&["Paladin 4"], &[("Flesh Golem", 1)])).combatants[0];
    assert!(uses(paladin, "Sacred Weapon") > 0.5, "{:?}", paladin.uses);
}

#[test]
fn the_order_in_which_heroes_are_listed_does_not_change_what_a_breath_is_worth() {
    let worths = |heroes: &[&str]| {
        let plan = Plan::compile(&lineup(heroes, &[("Adult Copper Dragon", 1)]), bundled_content(), DamageMode::Rolled)
            .unwrap();
        let dragon = (plan.principals - plan.party).first().unwrap();
        let (ai, mut state) = (Ai::new(&plan), plan.start.clone());
        (state.field.turn.actor, state.field.turn.actions) = (Some(dragon), 1);
        let chooser = ai.chooser(View { plan: &plan, state: &state }, dragon, 0);
        let breath = chooser.candidates(Window::Turn).find(|it| plan[it.what.name] == "Acid Breath").unwrap();
        (breath.value / chooser.bias_for(breath.what)).round()
    };
    let mut heroes = ["Ranger 9", "Rogue 9", "Monk 9", "Bard 9", "Wizard 9", "Cleric 9"];
    let listed = worths(&heroes);
    heroes.reverse();
    assert_eq!(worths(&heroes), listed);
}

#[test]
fn a_possessed_friend_is_fought_when_that_is_the_only_way_to_the_ghost() {
    assert_eq!(played(&party(3, &[("Ghost", 1)])).draw_rate, 0.0);
}

/// The events of some fights, with the plan that names them.
fn replayed(encounter: &Encounter, fights: u64) -> (Plan, Vec<Event>) {
    let simulation = simulation(encounter);
    let events = (0..fights).flat_map(|index| simulation.replay(index).events).collect();
    (simulation.plan, events)
}

fn turns(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    events.split(|event| matches!(event, Event::Turn(_)))
}

#[test]
fn ties_between_targets_do_not_all_fall_on_whoever_is_listed_first() {
    let mut encounter = lineup(&["Rogue 9"], &[("Roper", 2)]);
    encounter.groups[0].count = 4;
    let taken = Vec::from_iter(played(&encounter).team(Side::Heroes).map(|it| it.damage_taken));
    assert!(taken[0] < 0.4 * taken.iter().sum::<f64>(), "{taken:?}");
}

#[test]
fn a_mark_goes_on_the_foe_that_is_then_struck() {
    let (plan, events) = replayed(&lineup(&["Ranger 5", "Fighter 5"], &[("Ogre", 1), ("Bugbear", 3)]), 30);
    let marked_and_struck = |turn: &[Event]| {
        let (place, marked) = turn.iter().enumerate().find_map(|(place, event)| match *event {
            Event::Used { what, target, .. } if plan[plan[what].name].ends_with("Hunter's Mark") => {
                Some((place, target?))
            }
            _ => None,
        })?;
        turn[place..].iter().find_map(|event| match *event {
            Event::Attack { attacker: Seat::FIRST, target, .. } => Some((marked, target)),
            _ => None,
        })
    };
    let pairs = Vec::from_iter(turns(&events).filter_map(marked_and_struck));
    let kept = pairs.iter().filter(|(marked, struck)| marked == struck).count();
    assert!(pairs.len() > 20 && kept * 10 >= pairs.len() * 9, "{kept} of {}", pairs.len());
}

#[test]
fn sleep_is_not_cast_on_those_with_more_hit_points_than_it_covers() {
    let (plan, events) = replayed(&lineup(&["Wizard 1", "Bard 1"], &[("Ogre", 2)]), 30);
    let is_sleep = |event: &Event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == "Sleep");
    let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
    let first_turns = first_rounds.flat_map(|fight| turns(fight).take(2));
    assert!(!first_turns.flatten().any(is_sleep));
}

#[test]
fn one_whom_nobody_sees_does_not_trouble_to_hide() {
    let hides = |light| {
        let mut encounter = lineup(&["Fighter 3"], &[("Goblin", 3)]);
        encounter.groups[1].line = Line::Back;
        (encounter.room.light, Arc::make_mut(&mut encounter.groups[0].creature).habits.never) =
            (light, vec!["Light a Torch".into()]);
        uses(&played(&encounter).combatants[1], "Hide")
    };
    assert!(hides(Light::Bright) > 0.0 && hides(Light::Dark) == 0.0);
}

#[test]
fn a_prisoner_is_struck_at_once_only_by_a_ruthless_game_master() {
    let failures = |gm| {
        let mut encounter = Encounter { gm, ..party(5, &[("Cultist", 6)]) };
        let staging = &mut encounter.add(Side::Heroes, Arc::clone(bundled_creature("Commoner").unwrap()), 1).staging;
        (staging.occupation, staging.is_goal) = (Some(Occupation::Bound), true);
        1.0 - played(&encounter).win_rate
    };
    assert!(failures(GmStyle::Fair) == 0.0 && failures(GmStyle::Ruthless) > 0.5);
}

#[test]
fn beasts_that_are_unhurt_are_not_sent_away_to_conjure_others() {
    let (plan, events) = replayed(&lineup(&["Ranger 11", "Fighter 11"], &[("Frost Giant", 2)]), 30);
    let (mut hurt, mut conjurings) = (true, 0);
    for event in events {
        match event {
            Event::Round(1) | Event::Concentration { kept: false, .. } => hurt = true,
            Event::Damage { target, .. } if plan[target].owner == Seat::FIRST => hurt = true,
            Event::Used { what, .. } if plan[plan[what].name] == "Conjure Animals" => {
                assert!(std::mem::replace(&mut hurt, false));
                conjurings += 1;
            }
            _ => {}
        }
    }
    assert!(conjurings > 10);
}

#[test]
fn a_blow_that_burns_its_maker_is_worth_less() {
    let worth = |is_hot: bool| {
        let mut encounter = lineup(&["Fighter 1"], &[("Azer", 1)]);
        Arc::make_mut(&mut encounter.groups[1].creature).abilities.retain(|it| is_hot || it.name != "Heated Body");
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        let (ai, view) = (Ai::new(&plan), View { plan: &plan, state: &plan.start });
        let sword = &plan[view.profile(Seat::FIRST).melee_weapons[0]];
        ai.chooser(view, Seat::FIRST, 0).worth_on(sword, Seat::new(1)).total()
    };
    assert!(worth(true) < worth(false) - 0.5);
}

#[test]
fn a_crocodile_with_the_fallen_in_its_jaws_still_lashes_out() {
    let (plan, events) = replayed(&lineup(&["Wizard 5", "Barbarian 9"], &[("Giant Crocodile", 2)]), 100);
    let dodges = |event: &Event| matches!(*event, Event::Manoeuvre { seat, what: Manoeuvre::Dodge } if !plan.party.contains(seat));
    assert!(!events.iter().any(dodges));
}

#[test]
fn nobody_runs_after_a_flyer_or_hides_from_blindsight_or_surges_with_javelins_at_once() {
    let encounter = lineup(&["Monk 5", "Rogue 5", "Fighter 5", "Fighter 5 (2024)"], &[("Young Green Dragon", 1)]);
    let (plan, events) = replayed(&encounter, 40);
    let is_used = |events: &[Event], name: &str| {
        events.iter().any(|event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == name))
    };
    let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
    let first_turns = Vec::from_iter(first_rounds.filter_map(|fight| turns(fight).nth(1)).flatten().copied());
    assert!(is_used(&first_turns, "Extra Attack") && !is_used(&events, "Hide"));
    assert!(!is_used(&first_turns, "Step of the Wind") && !is_used(&first_turns, "Action Surge"));
}

#[test]
fn an_area_catches_no_more_flyers_because_someone_stands_below() {
    let flyers_caught = |walkers| {
        let monsters = [("Chimera", 3), ("Commoner", walkers)];
        let (plan, events) = replayed(&lineup(&["Wizard 9"], &monsters[..1 + walkers.min(1) as usize]), 100);
        let is_a_flyer = |seat: Seat| plan[plan[seat].profile].flies;
        let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
        let saves = |turn: &[Event]| {
            turn.iter().filter(|it| matches!(**it, Event::Save { seat, .. } if is_a_flyer(seat))).count()
        };
        let counts =
            Vec::from_iter(first_rounds.filter_map(|fight| turns(fight).nth(1)).map(saves).filter(|&it| it > 0));
        counts.iter().sum::<usize>() as f64 / counts.len() as f64
    };
    assert!(flyers_caught(6) < flyers_caught(0) + 0.4);
}

#[test]
fn what_grows_from_the_ground_is_not_cast_at_flyers() {
    let spells = |is_grounded| {
        let mut encounter = lineup(&["Druid 4", "Fighter 4"], &[("Manticore", 2)]);
        encounter.groups[2].staging.grounded = is_grounded;
        let (plan, events) = replayed(&encounter, 40);
        let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
        let from_the_ground = |event: &&Event| matches!(**event, Event::Used { what, .. } if ["Spike Growth", "Entangle"].contains(&&*plan[plan[what].name]));
        first_rounds.filter_map(|fight| turns(fight).nth(1)).flatten().filter(from_the_ground).count()
    };
    assert!(spells(true) > 0 && spells(false) == 0);
}

#[test]
fn a_spy_without_a_bow_dashes_to_the_fight_and_does_not_hide() {
    let mut encounter = lineup(&["Commoner"], &[("Spy", 1)]);
    (encounter.groups[0].line, encounter.groups[1].line) = (Line::Front, Line::Back);
    Arc::make_mut(&mut encounter.groups[1].creature).abilities.retain(|it| it.name != "Hand Crossbow");
    assert_eq!(uses(&played(&encounter).combatants[1], "Hide"), 0.0);
}

#[test]
fn a_spell_that_legendary_resistance_undoes_makes_its_caster_no_greater_a_threat() {
    let threat = |knows_it: bool| {
        let mut encounter = lineup(&["Wizard 13"], &[("Adult Red Dragon", 1)]);
        let never = if knows_it { Vec::new() } else { vec!["Disintegrate".into()] };
        Arc::make_mut(&mut encounter.groups[0].creature).habits.never = never;
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        Ai::new(&plan).estimates.of(plan[Seat::FIRST].profile).threat
    };
    assert_eq!(threat(true), threat(false));
}

#[test]
fn foes_go_for_a_caster_whose_beasts_are_fighting_them() {
    let (plan, events) = replayed(&lineup(&["Druid 5"], &[("Ogre", 2)]), 60);
    let first_blows = events.split(|event| matches!(event, Event::Summoned { .. })).skip(1).filter_map(|after| {
        after.iter().find_map(|event| match *event {
            Event::Attack { attacker, target, .. } if plan[attacker].side == Side::Monsters => Some(target),
            _ => None,
        })
    });
    let (on_the_druid, on_beasts): (Vec<_>, Vec<_>) = first_blows.partition(|&target| target == Seat::FIRST);
    assert!(on_the_druid.len() > on_beasts.len(), "{} and {}", on_the_druid.len(), on_beasts.len());
}

#[test]
fn a_slowed_rogue_does_not_hide_in_place_of_shooting() {
    let (plan, events) = replayed(&lineup(&["Druid 10", "Rogue 10", "Fighter 10"], &[("Stone Golem", 2)]), 40);
    let has = |turn: &[Event], name: &str| {
        turn.iter().any(|event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == name))
    };
    assert!(has(&events, "Slow"));
    let acts = |turn: &[Event]| turn.iter().filter(|event| matches!(event, Event::Decided(_))).count() > 1;
    assert!(turns(&events).filter(|turn| has(turn, "Supreme Sneak")).all(acts));
}

#[test]
fn beasts_are_conjured_to_take_the_blows_of_foes_who_hit_hard_and_pick_at_random() {
    let encounter = lineup(&["Ranger 10", "Rogue 10", "Paladin 10"], &[("Remorhaz", 2)]);
    assert!(uses(&played(&encounter).combatants[0], "Conjure Animals") > 0.5);
}

#[test]
fn trolls_are_burnt_rather_than_dropped_again_and_again() {
    let encounter = lineup(&["Rogue 17", "Barbarian 17", "Ranger 17", "Cleric 17"], &[("Troll", 6)]);
    assert!(played(&encounter).win_rate > 0.9);
}

#[test]
fn a_hero_who_changes_sides_is_not_bound_by_the_partys_plan() {
    let simulation = simulation(&lineup(&["Wizard 5", "Fighter 5"], &[("Ogre", 1)]));
    let (plan, wizard) = (&simulation.plan, Seat::FIRST);
    let creature = plan[wizard].profile;
    let fireball = plan[creature].moveset.moves().map(|id| &plan[id]).find(|it| plan[it.name] == "Fireball").unwrap();
    let mut ai = Ai::new(plan);
    ai.adopt(plan, Idea::LeaveOut { creature, ability: fireball.name });
    let casts_it = |side| {
        let mut state = plan.start.clone();
        state[wizard].side = side;
        ai.policy_of(View { plan, state: &state }, wizard).for_move(fireball.id).factor > 0.0
    };
    assert_eq!([Side::Heroes, Side::Monsters].map(casts_it), [false, true]);
}

#[test]
fn a_dragon_that_roars_first_still_strikes_the_hero_that_it_chose() {
    let simulation = simulation(&party(10, &[("Adult White Dragon", 1)]));
    let (plan, mut roars) = (&simulation.plan, 0);
    for Replay { events, reasons, .. } in (0..20).map(|index| simulation.replay(index)) {
        let deeds = events.split(|event| matches!(event, Event::Decided(_))).skip(1);
        for (deed, reason) in deeds.zip(reasons) {
            let Decision::Use(Choice { target, opening: Some(bite), .. }) = reason.chosen.decision else { continue };
            let is_a_roar = |event: &Event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == "Frightful Presence");
            let bitten = deed.iter().find_map(|event| match *event {
                Event::Attack { what, target, .. } if what == bite => Some(target),
                _ => None,
            });
            if deed.iter().any(is_a_roar) && bitten.is_some() {
                assert_eq!(bitten, Some(target));
                roars += 1;
            }
        }
    }
    assert!(roars > 5, "{roars}");
}

#[test]
fn a_fireball_is_aimed_at_those_whom_it_can_burn() {
    let (plan, events) = replayed(&party(7, &[("Azer", 5), ("Ogre", 5)]), 20);
    let caught = |kind: &str| {
        let is_caught = |event: &&Event| match **event {
            Event::Damage { target, kinds, before_defences, .. } => {
                kinds.contains(DamageType::Fire) && before_defences > 0.0 && plan[target].name.starts_with(kind)
            }
            _ => false,
        };
        events.iter().filter(is_caught).count()
    };
    assert!(caught("Ogre") > 10 * caught("Azer"), "{} and {}", caught("Ogre"), caught("Azer"));
}

fn with_subclass(stock: &str, subclass: &str) -> Encounter {
    let mut recipe = Recipe::clone(bundled_creature(stock).unwrap().recipe.as_ref().unwrap());
    recipe.classes[0].subclass = Some(subclass.into());
    let mut encounter = lineup(&["Cleric 6"], &[("Ogre", 3), ("Cult Fanatic", 2)]);
    encounter.add(Side::Heroes, builder::build(recipe, Edition::Of2014).unwrap(), 1);
    encounter
}

#[test]
fn a_vow_of_enmity_is_sworn_against_the_foe_who_is_about_to_be_struck() {
    let mut encounter = Encounter { players: Players::Sharp, ..with_subclass("Paladin 7", "Oath of Vengeance") };
    // It takes the same Channel Divinity, so a turn that was planned with it changes once the vow is sworn.
    Arc::make_mut(&mut encounter.groups[3].creature).habits.never = vec!["Abjure Enemy".into()];
    let (plan, events) = replayed(&encounter, 40);
    let vowed_and_struck = |turn: &[Event]| {
        let is_the_vow = |event: &Event| matches!(*event, Event::Gained { status, .. } if plan[plan[status].name] == "Vow of Enmity");
        let (Event::Gained { holder, .. }, later) = turn[turn.iter().position(is_the_vow)?..].split_first()? else {
            return None;
        };
        later.iter().find_map(|event| match event {
            Event::Attack { attacker, target, .. } if plan.party.contains(*attacker) => Some((*holder, *target)),
            _ => None,
        })
    };
    let vows = Vec::from_iter(turns(&events).filter_map(vowed_and_struck));
    assert!(vows.len() > 5 && vows.iter().all(|(vowed, struck)| vowed == struck), "{vows:?}");
}

#[test]
fn the_log_names_a_fighting_style_beside_the_damage_and_never_beside_a_maneuvers_save() {
    let simulation = simulation(&with_subclass("Fighter 7", "Battle Master"));
    let lines = (0..5).flat_map(|index| crate::text::log::tell(&simulation.plan, &simulation.replay(index)));
    let lines = Vec::from_iter(lines.map(|line| line.text).filter(|text| text.contains("Great Weapon Fighting")));
    assert!(!lines.is_empty() && lines.iter().all(|text| text.contains(" takes ")), "{lines:#?}");
}

#[test]
fn the_highest_slots_are_not_spent_on_a_healing_word() {
    let heroes = ["Wizard 18", "Barbarian 18", "Cleric 18", "Monk 18"];
    let (plan, events) = replayed(&lineup(&heroes, &[("Balor", 1), ("Marilith", 1), ("Vrock", 2)]), 100);
    let levels = Vec::from_iter(events.iter().filter_map(|event| match *event {
        Event::Used { what, .. } if plan[plan[what].name] == "Healing Word" => plan[what].spell_level,
        _ => None,
    }));
    let highest = levels.iter().filter(|&&level| level >= 8).count();
    assert!(levels.len() > 20 && highest * 20 < levels.len(), "{levels:?}");
}

#[test]
fn slots_are_not_saved_while_a_friend_is_one_blow_from_dropping() {
    let simulation = simulation(&party(12, &[("Hill Giant", 1)]));
    let (plan, ai) = (&simulation.plan, Ai::new(&simulation.plan));
    let thrift = |hp: Option<f32>| {
        let mut state = State::with_everyone_fresh(plan);
        state[Seat::FIRST].hp = hp.unwrap_or(state[Seat::FIRST].hp);
        ai.valuer(View { plan, state: &state }, Seat::new(2)).outlook.thrift
    };
    assert!(thrift(None) > 2.0 && thrift(Some(5.0)) == 1.0);
}

#[test]
fn nobody_stops_for_first_aid_when_one_blow_would_end_the_fight() {
    let simulation = simulation(&lineup(&["Fighter 6", "Wizard 6", "Rogue 6"], &[("Veteran", 1), ("Owlbear", 3)]));
    let (plan, mut aids) = (&simulation.plan, 0);
    for events in (0..150).map(|index| simulation.replay(index).events) {
        let mut foes_hp = Vec::from_iter(plan.sides[Side::Monsters.index()].into_iter().map(|it| (it, f32::MAX)));
        for event in events {
            match event {
                Event::Damage { target, hp, .. } => {
                    foes_hp.iter_mut().filter(|it| it.0 == target).for_each(|it| it.1 = hp)
                }
                Event::Used { what, .. } if plan[plan[what].name] == "First Aid" => {
                    assert!(foes_hp.iter().map(|it| it.1).sum::<f32>() > 3.0);
                    aids += 1;
                }
                _ => {}
            }
        }
    }
    assert!(aids > 5, "{aids}");
}

#[test]
fn nobody_readies_an_attack_against_a_foe_who_is_caged() {
    let simulation = simulation(&lineup(&["Bard 14", "Paladin 14"], &[("Bone Devil", 1)]));
    let (plan, ai, [paladin, devil]) = (&simulation.plan, Ai::new(&simulation.plan), [1, 2].map(Seat::new));
    let status_of = |seat: Seat, name: &str| {
        let mut moves = plan[plan[seat].profile].moveset.moves().map(|id| &plan[id]);
        moves.find(|it| plan[it.name] == name).unwrap().ops[0].status().unwrap()
    };
    let worth_of_readying = |state: &State| {
        let valuer = ai.valuer(View { plan, state }, paladin);
        valuer.of_new_status(status_of(paladin, "Ready an Attack"), paladin, paladin, Economy::Action)
    };
    let mut state = State::with_everyone_fresh(plan);
    assert!(worth_of_readying(&state) > 0.0);
    state.suppose_status(plan, devil, status_of(Seat::FIRST, "Forcecage"));
    assert_eq!(worth_of_readying(&state), 0.0);
}

#[test]
fn the_log_names_no_target_for_what_only_protects_and_tells_of_a_summons_once() {
    let simulation = simulation(&lineup(&["Druid 9", "Fighter 9"], &[("Mage", 1), ("Shield Guardian", 1)]));
    let lines = (0..10).flat_map(|index| crate::text::log::tell(&simulation.plan, &simulation.replay(index)));
    let log = Vec::from_iter(lines.map(|line| line.text)).join("\n");
    assert!(log.contains("Mage uses Bound.") && !log.contains("Mage uses Bound on"), "{log}");
    assert!(log.contains("appears") && !log.contains("conjured"), "{log}");
}
