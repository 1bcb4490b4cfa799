//! A fight that the AI has played, fed to the table as commands with the same dice, passes through the same states.

use std::cell::RefCell;

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::super::change::Change;
use super::super::record::Record;
use super::*;
use crate::core::ai::Ai;
use crate::core::fight::{
    Choice, Decision, Dice, Economy, Fight, MoveId, Offer, Plan, Purpose, Seat, Seats, Tactics, View, Window,
    steady_luck,
};
use crate::core::model::Condition;

const TURNS: usize = 40;

struct WrittenDice<'a> {
    plan: &'a Plan,
    random: Xoshiro256PlusPlus,
    faces: Vec<u32>,
}

impl Dice for WrittenDice<'_> {
    fn roll(&mut self, _: Seat, sides: u32, _: Purpose) -> u32 {
        *self.faces.push_mut(self.random.random_range(1..=sides))
    }

    fn luck(&mut self, roller: Seat) -> u64 {
        steady_luck(0, self.plan[roller].id)
    }
}

/// The AI, writing down a turn as the plays that a game master would click. `None` where there are none such.
struct Scribe {
    ai: RefCell<Ai>,
    plays: RefCell<Option<Vec<Play>>>,
}

impl Tactics for Scribe {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        let decision = self.ai.borrow().choose(view, actor, window, dice);
        let play = match decision.filter(|_| window == Window::Turn) {
            None => return decision,
            Some(Decision::Use(Choice { what, target, .. })) => {
                let what = &view.plan[what];
                let is_for_one = !what.aim.is_area() && (what.aim.count, what.aim.shots) == (1, 1);
                let is_simple = is_for_one && what.steps().next().is_none() && what.economy == Economy::Action;
                is_simple.then(|| Play::of(view.name_of(actor, what), vec![view.plan[target].id]))
            }
            Some(_) => None,
        };
        let earlier = self.plays.take();
        self.plays.replace(earlier.zip(play).map(|(earlier, play)| [earlier, vec![play]].concat()));
        decision
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.ai.borrow().aim(view, actor, options, among, dice)
    }

    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.ai.borrow().keep_at(view, actor, options, foe)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        self.ai.borrow().accept(view, offer)
    }
}

/// The game as it would be after a restart.
fn stored(game: &Game) -> Game {
    let text = serde_json::to_string(&Change::between(&Record::default(), &game.record, Vec::new())).unwrap();
    Game::resume(&serde_json::from_str::<Change>(&text).unwrap().applied_to(&Record::default()).unwrap(), None).unwrap()
}

fn play_both_ways(encounter: &Encounter, seed: u64) -> Result<(), TestCaseError> {
    let dice = &mut Roller::seeded(seed).asking(Prompting::None);
    let mut game = Game::of(encounter, None, dice).unwrap().after(&Command::Start, dice).unwrap().0;
    game.record.ledger.luck = 0;
    let (first, compiled) = (game.clone(), std::sync::Arc::clone(&game.compiled));
    let (plan, scribe) = (&compiled.plan, Scribe { ai: compiled.ai().clone().into(), plays: RefCell::default() });
    let dice = WrittenDice { plan, random: Xoshiro256PlusPlus::seed_from_u64(seed), faces: Vec::new() };
    let mut fight = Fight::resume(plan, first.state.clone(), &scribe, dice, ());
    for turn in 0..TURNS {
        let actor = game.current().unwrap();
        let is_plain = !game.conditions(actor).contains(Condition::Prone) && actor.concentration.is_none();
        scribe.plays.replace(is_plain.then(Vec::new));
        fight.play_turn();
        if fight.view().is_over() {
            break;
        }
        // The table always stops in a turn that has begun.
        fight.pass_turn();
        let plays = scribe.plays.take().filter(|plays| !plays.is_empty());
        let clicked =
            plays.map(|plays| Vec::from_iter(plays.into_iter().map(|it| Command::On(vec![actor.id], Act::Play(it)))));
        let commands = clicked.unwrap_or(vec![Command::PlayTurn { whole_mob: false, idea: 0 }]);
        let dice = &mut Roller::scripted(&std::mem::take(&mut fight.dice.faces)).asking(Prompting::None);
        let mut log = Vec::new();
        for command in &commands {
            let (after, said) = game.after(command, dice).unwrap();
            (game, log) = (after, [log, said].concat());
        }
        game = game.after(&Command::Next { whole_mob: false }, dice).unwrap().0;
        prop_assert_eq!(&game.snapshot().updated(fight.view()), game.snapshot(), "turn {}: {:?}", turn, log);
        prop_assert!(!dice.has_faces_left());
        if turn % 10 == 9 {
            game = stored(&game);
            // The AI sizes a fight up as it finds it, so both sides must go by the same one.
            scribe.ai.replace(game.compiled.ai().clone());
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: prop::test_runner::RngSeed::Fixed(17), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_table_reaches_the_states_that_the_fight_does(level in 1..=20_u8, picks: [prop::sample::Index; 6], seed: u64) {
        let classes = crate::library::builder::stock_classes(Default::default());
        let (library, mut encounter) = (Library::in_folder("no such folder"), Encounter::default());
        for pick in &picks[..4] {
            encounter.add(Side::Heroes, library.creature(&format!("{} {level}", pick.get(&classes))).unwrap(), 1);
        }
        let is_a_match = |it: &&Creature| it.side == Side::Monsters && (it.level - f32::from(level) * 0.7).abs() <= 3.0;
        let creatures = library.creatures_with_stock(1..=1);
        let monsters = Vec::from_iter(creatures.iter().map(|(creature, _)| &***creature).filter(is_a_match));
        for (pick, count) in picks[4..].iter().zip(1..) {
            encounter.add(Side::Monsters, Creature::clone(*pick.get(&monsters)), count);
        }
        play_both_ways(&encounter, seed)?;
    }
}
