//! Pruning is held to the exhaustive search.

use std::cell::RefCell;

use proptest::prelude::*;

use super::*;
use crate::core::ai::choose::Filter;
use crate::core::fight::{Fight, SeededDice};
use crate::library::roster;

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
