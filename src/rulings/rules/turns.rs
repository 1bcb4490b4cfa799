//! Initiative, surprise, and what fits into a turn or between two.

use serde_json::json;

use crate::core::fight::{Event, Outcome, Window};
use crate::core::model::Condition::{Grappled, Prone, Stunned};
use crate::core::model::{DamageMode, Score};
use crate::core::rules::d20::Edge;
use crate::rulings::arena::*;

fn lined_up(hero: Actor, foe: Actor) -> Arena {
    Arena::new(DamageMode::Average, [hero], [foe])
}

fn hero_is_first(fight: Arena) -> bool {
    fight.view().state.order[0] == fight.seat(HERO)
}

fn lair_owner() -> Actor {
    let tremor = json!([{"damage": {"amount": 5, "type": "thunder"}}]);
    soldier().can(json!({"name": "Tremor", "cost": ["lair"], "target": {"who": "enemy", "range": 120}, "do": tremor}))
}

#[test]
fn initiative_adds_the_dexterity_modifier() {
    let nimble = || lined_up(soldier().score(Score::Dex, 16), soldier());
    assert!(hero_is_first(nimble().begin_with([8, 10])));
    assert!(!hero_is_first(nimble().begin_with([6, 10])));
}

#[test]
fn an_initiative_tie_goes_to_the_higher_dexterity_score() {
    let fight = lined_up(soldier(), soldier().score(Score::Dex, 11)).winning_coin_flips(HERO);
    assert!(!hero_is_first(fight.begin_with([10, 10])));
}

#[test]
fn a_full_initiative_tie_goes_to_a_coin() {
    let tied = |winner| hero_is_first(lined_up(soldier(), soldier()).winning_coin_flips(winner).begin_with([10, 10]));
    assert_eq!([HERO, FOE].map(tied), [true, false]);
}

#[test]
fn the_surprised_lose_their_first_turn_and_cannot_react_until_it_ends() {
    let mut fight = battle([soldier()], [soldier().with("Uncanny Dodge").surprised(), soldier()]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5);
    assert!(!fight.pass(FOE).could_act(FOE));
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 3.75);
    assert!(fight.pass(FOE).could_act(FOE));
}

#[test]
fn a_turn_has_one_action_and_one_bonus_action() {
    let mut fight = duel(soldier().with("Rage").with("Second Wind"), soldier());
    fight.turn(HERO).uses("Sword", FOE).cannot("Sword", FOE).uses("Rage", HERO).cannot("Second Wind", HERO).d20([2]);
}

#[test]
fn an_unused_action_is_a_dodge_until_the_next_turn() {
    let mut fight = battle([soldier()], [soldier(), soldier().traps(Score::Dex)]);
    fight.turn(HERO).dodges().play();
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(OTHER_FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).edge(), Edge::Even);
}

#[test]
fn dodging_needs_room_to_move() {
    let mut fight = battle([soldier()], [soldier().curses(Grappled), soldier()]);
    fight.turn(HERO).dodges().play();
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(OTHER_FOE, "Sword", HERO, [10]).edge(), Edge::Even);
}

#[test]
fn a_bonus_action_spell_leaves_room_only_for_a_cantrip() {
    let mut fight = duel(caster(&["Healing Word", "Fireball", "Fire Bolt"]), soldier());
    fight.turn(HERO).uses("Healing Word", HERO).cannot("Fireball", FOE).uses("Fire Bolt", FOE).d20([2]);
    fight.turn(HERO).uses("Fireball", FOE).cannot("Healing Word", HERO).d20([2]);
    fight.turn(HERO).uses("Fire Bolt", FOE).uses("Healing Word", HERO).d20([2]);
}

#[test]
fn a_bonus_action_spell_does_not_bar_a_reaction_on_a_later_turn() {
    let mut fight = duel(caster(&["Healing Word", "Shield"]), soldier()).always("Shield");
    fight.act(HERO, "Healing Word", HERO, []);
    assert!(fight.act(FOE, "Sword", HERO, [10]).used("Shield"));
}

#[test]
fn two_actions_may_cast_two_levelled_spells() {
    let mut fight = duel(caster(&["Fireball"]).with("Action Surge"), soldier());
    fight.turn(HERO).uses("Fireball", FOE).uses("Action Surge", HERO).uses("Fireball", FOE).d20([2, 2]);
    fight.turn(HERO).cannot("Fireball", FOE).slot(3).play();
}

#[test]
fn a_recharge_starts_ready_and_is_rolled_only_while_spent() {
    let mut fight = duel(soldier(), bundled("Hell Hound"));
    fight.act(FOE, "Fire Breath", HERO, [2]);
    fight.turn(FOE).cannot("Fire Breath", HERO).rolls([d(6, [4])]);
    assert_eq!(fight.turn(FOE).rolls([d(6, [5])]).pool(FOE, "Fire Breath"), 1);
    fight.act(FOE, "Fire Breath", HERO, [2]);
}

#[test]
fn legendary_actions_follow_other_turns_and_come_back_on_its_own() {
    let mut fight = battle([soldier(), soldier(), soldier()], [bundled("Adult Red Dragon")]);
    assert_eq!(fight.turn(HERO).by(FOE, Window::Legendary).uses("Tail Attack", FOE).d20([10]).took(HERO), 17.0);
    fight.turn(ALLY).by(FOE, Window::Legendary).uses("Wing Attack", HERO).d20([20]);
    assert!(fight.took(HERO) == 15.0 && fight.of(HERO).has(Prone));
    fight.turn(Role::Hero(2)).by(FOE, Window::Legendary).cannot("Tail Attack", FOE).play();
    assert_eq!(fight.pass(FOE).pool(FOE, "Legendary actions"), 3);
}

#[test]
fn the_surprised_and_the_incapacitated_take_no_legendary_actions() {
    let dragon = || bundled("Adult Red Dragon");
    assert!(duel(soldier(), dragon()).pass(HERO).could_act(FOE));
    assert!(!duel(soldier(), dragon().surprised()).pass(HERO).could_act(FOE));
    assert!(!duel(soldier().curses(Stunned), dragon()).act(HERO, "Curse", FOE, []).could_act(FOE));
}

#[test]
fn the_lair_acts_once_a_round_on_twenty_and_loses_ties() {
    let mut fight = Arena::new(DamageMode::Average, vec![soldier(); 3], [lair_owner()]).begin_with([20, 19, 18, 5]);
    for _ in 0..2 {
        assert!(!fight.pass(HERO).could_act(FOE));
        assert_eq!(fight.turn(ALLY).by(FOE, Window::Lair).uses("Tremor", HERO).play().took(HERO), 5.0);
        assert!(!fight.pass(Role::Hero(2)).could_act(FOE));
    }
}

#[test]
fn a_fight_is_a_draw_after_a_hundred_rounds() {
    let mut fight = lined_up(soldier(), soldier());
    assert_eq!(fight.play_out([10, 5]), Outcome::Draw);
    assert_eq!(fight.events.iter().filter(|event| matches!(event, Event::Round(_))).count(), 100);
    assert_eq!(fight.view().state.field.round, 100);
}

#[test]
fn the_lair_acts_even_when_everyone_beats_twenty() {
    let owner = soldier().can(json!({"name": "Tremor", "cost": ["lair"], "do": [{"temp_hp": 5}]}));
    let mut fight = Arena::new(DamageMode::Average, [soldier()], [owner.score(Score::Dex, 12)]).begin_with([20, 20]);
    fight.pass(FOE);
    assert!(fight.pass(HERO).could_act(FOE));
}
