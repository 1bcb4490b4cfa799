//! Judges how the rest of the fight will go.

use super::survey::Survey;
use crate::core::fight::Plan;
use crate::core::model::{Side, Word};
use crate::core::rules::{greater, lesser};

const MOST_ROUNDS_LEFT: f32 = 5.0;
/// What lasts counts for this share of the rounds left, since the last of them seldom decide a fight.
const TELLING: f32 = 0.58;
pub const MOST_ROUNDS_THAT_COUNT: f32 = TELLING * MOST_ROUNDS_LEFT;
/// Little changes in less than this part of a round.
const LOOKS_A_ROUND: usize = 3;

/// How the rest of the fight looks.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub rounds_left: f32,
    /// The damage that the enemy will deal before it is beaten.
    pub danger: f32,
    /// The enemy's damage a round for each hit point that it has left.
    pub frailty: f32,
}

/// The last look that anyone took.
#[derive(Clone, Copy)]
pub struct LastLook {
    /// By side.
    prospects: [Prospect; 2],
    /// The number of the first turn in which it will not do.
    stale_from: u16,
}

impl Default for LastLook {
    fn default() -> Self {
        Self { prospects: [Prospect { rounds_left: MOST_ROUNDS_LEFT, danger: 0.0, frailty: 0.0 }; 2], stale_from: 0 }
    }
}

impl LastLook {
    /// However stale it is. Fights seldom grow longer, so this serves as a bound.
    #[inline(always)]
    pub fn rounds_that_counted(&self, side: Side) -> f32 {
        TELLING * self.prospects[side.index()].rounds_left
    }
}

/// For how many turns one look will do.
pub fn patience(plan: &Plan) -> u16 {
    (plan.principals.len() / LOOKS_A_ROUND).max(1) as u16
}

impl Survey<'_> {
    #[inline(always)]
    pub fn rounds_left(&mut self) -> f32 {
        self.prospect().rounds_left
    }

    #[inline(always)]
    pub fn rounds_that_count(&mut self) -> f32 {
        TELLING * self.rounds_left()
    }

    #[inline(always)]
    pub fn prospect(&mut self) -> Prospect {
        if self.view.state.field.turn.number >= self.memory.look.stale_from {
            self.look_ahead();
        }
        self.memory.look.prospects[self.me.side.index()]
    }

    #[inline(never)]
    fn look_ahead(&mut self) {
        let (field, state) = (&self.view.state.field, self.view.state);
        let [heroes, monsters] = [Side::Heroes, Side::Monsters].map(|side| {
            let standing = (field.sides[side.index()] & field.up).into_iter();
            standing.fold(Strength::default(), |all, seat| Strength {
                hp: all.hp + state[seat].hp,
                threat: all.threat + self.threat(seat),
            })
        });
        let prospects = [heroes.against(monsters), monsters.against(heroes)];
        self.memory.look = LastLook { prospects, stale_from: field.turn.number + self.ai.patience };
    }
}

/// Of all on one side who are up.
#[derive(Clone, Copy, Default)]
struct Strength {
    hp: f32,
    threat: f32,
}

impl Strength {
    fn against(self, enemy: Self) -> Prospect {
        let until_they_fall = enemy.hp / self.threat;
        // The hit points of the fallen come back with healing, so a side outlasts what it has now.
        let until_one_falls = lesser(until_they_fall, 1.6 * self.hp / enemy.threat);
        Prospect {
            rounds_left: greater(lesser(until_one_falls, MOST_ROUNDS_LEFT), 0.2),
            danger: enemy.threat * (until_they_fall + 0.25),
            frailty: enemy.threat / greater(enemy.hp, 1.0),
        }
    }
}
