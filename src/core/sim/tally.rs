//! Counts what happens over many fights.

use crate::core::fight::{BySeat, Event, MoveId, Observer, Outcome, Plan, PoolId, Seat, SeatPlan, Seats, State, View};
use crate::core::model::{Side, Word, limits};

/// Hit points are summed in these parts of one, and shares in these parts of the whole.
pub const PARTS: f64 = 1024.0;
/// The hit point chart covers this many rounds, in steps of 5%.
pub const CHARTED_ROUNDS: usize = 20;
pub const HP_STEPS: usize = 21;

#[derive(Clone)]
pub struct Tally<'a> {
    plan: &'a Plan,
    pub fights: u64,
    pub turns: u64,
    pub wins: u64,
    pub defeats: u64,
    pub wards_lost: u64,
    pub out_of_time: u64,
    pub with_a_death: u64,
    pub party_hp_left: u64,
    pub crowded_out: u64,
    /// Fights by their length, and by how many heroes dropped.
    pub lengths: Vec<u64>,
    pub drops: Vec<u64>,
    /// By side, round and step: fights that had that much left after that round, and that ended so.
    pub hp_during: Vec<u32>,
    pub hp_at_end: Vec<u32>,
    /// A summon's deeds are its summoner's.
    pub seats: BySeat<SeatTally>,
    credits: BySeat<Credit>,
    /// A row for each principal, with a column for each move, or for each pool.
    uses: Vec<u64>,
    spent: Vec<u64>,
    /// The cells of that table which are in use, and what each starts at.
    pools: Vec<(usize, u16)>,
    /// By length, the first win and the first loss. Then the win with the fewest hit points left.
    pub first_by_length: Vec<[Option<u64>; 2]>,
    pub closest_win: Option<(u64, u64)>,
    dropped: Seats,
    last_steps: [usize; 2],
}

#[derive(Clone, Copy, Default)]
pub struct SeatTally {
    pub damage_dealt: u64,
    pub damage_taken: u64,
    pub healing: u64,
    pub drops: u64,
    pub deaths: u64,
}

/// Where a seat's deeds are counted.
#[derive(Clone, Copy)]
struct Credit {
    owner: Seat,
    side: Side,
    /// Where the owner's row of uses starts.
    uses: u32,
}

fn parts(amount: f32) -> u64 {
    (f64::from(amount) * PARTS).round() as u64
}

/// The share of its hit points that the party has left, or the monsters.
pub fn share_left(View { plan, state }: View, side: Side) -> f32 {
    let members = if side == Side::Heroes { plan.party } else { state.field.members[side.index()] };
    let all = if side == Side::Heroes { plan.party } else { plan.sides[side.index()] & plan.principals };
    let standing = members & (state.field.up | state.field.waiting);
    let full: f32 = all.into_iter().map(|seat| plan[plan[seat].profile].max_hp).sum();
    standing.into_iter().map(|seat| state[seat].true_hp()).sum::<f32>() / full
}

pub fn chart_index(side: Side, round: usize, step: usize) -> usize {
    (side.index() * CHARTED_ROUNDS + round - 1) * HP_STEPS + step
}

impl<'a> Tally<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let principals = plan.principals.len();
        let most_rounds = usize::from(limits::ROUNDS) + 1;
        let pools_of = |seat: Seat| {
            let cell = move |&pool: &PoolId| {
                (seat.index() * plan.tables.pools.len() + pool.index(), plan.start.pool(seat, pool))
            };
            plan[plan[seat].profile].pools.iter().map(cell)
        };
        let credit = |&SeatPlan { owner, side, .. }: &SeatPlan| Credit {
            owner,
            side,
            uses: (owner.index() * plan.tables.moves.len()) as u32,
        };
        Self {
            plan,
            fights: 0,
            turns: 0,
            wins: 0,
            defeats: 0,
            wards_lost: 0,
            out_of_time: 0,
            with_a_death: 0,
            party_hp_left: 0,
            crowded_out: 0,
            lengths: vec![0; most_rounds],
            drops: vec![0; plan.party.len() + 1],
            hp_during: vec![0; 2 * CHARTED_ROUNDS * HP_STEPS],
            hp_at_end: vec![0; 2 * CHARTED_ROUNDS * HP_STEPS],
            seats: BySeat::filled(SeatTally::default(), plan.seats.len()),
            credits: plan.seats.iter().map(credit).collect(),
            uses: vec![0; principals * plan.tables.moves.len()],
            spent: vec![0; principals * plan.tables.pools.len()],
            pools: plan.principals.into_iter().flat_map(pools_of).collect(),
            first_by_length: vec![[None; 2]; most_rounds],
            closest_win: None,
            dropped: Seats::NONE,
            last_steps: [0; 2],
        }
    }

    pub fn uses(&self, seat: Seat, what: MoveId) -> u64 {
        self.uses[seat.index() * self.plan.tables.moves.len() + what.index()]
    }

    pub fn spent(&self, seat: Seat, pool: PoolId) -> u64 {
        self.spent[seat.index() * self.plan.tables.pools.len() + pool.index()]
    }

    pub fn close_fight(&mut self, state: &State, outcome: Outcome, index: u64) {
        let (plan, rounds) = (self.plan, usize::from(state.field.round));
        let dead = View { plan, state }.dead_after(outcome);
        let dropped = dead | std::mem::take(&mut self.dropped) & plan.principals;
        dead.into_iter().for_each(|seat| self.seats[seat].deaths += 1);
        dropped.into_iter().for_each(|seat| self.seats[seat].drops += 1);
        for &(index, start) in &self.pools {
            self.spent[index] += u64::from(start.saturating_sub(state.all_pools()[index]));
        }
        let (someone_died, heroes_dropped) = (dead.intersects(plan.party), (dropped & plan.party).len());
        let hp_left = parts(share_left(View { plan, state }, Side::Heroes));
        self.fights += 1;
        self.turns += u64::from(state.field.turn.number);
        self.with_a_death += u64::from(someone_died);
        self.party_hp_left += hp_left;
        self.lengths[rounds] += 1;
        self.drops[heroes_dropped] += 1;
        if rounds <= CHARTED_ROUNDS {
            for &side in Side::ALL {
                self.hp_at_end[chart_index(side, rounds, self.last_steps[side.index()])] += 1;
            }
        }
        if outcome == Outcome::Win {
            self.wins += 1;
            self.closest_win = least(self.closest_win, Some((hp_left, index)));
        }
        if outcome != Outcome::Draw {
            self.defeats += u64::from(outcome == Outcome::Defeat);
            self.wards_lost += u64::from(outcome == Outcome::WardDied);
            self.out_of_time += u64::from(outcome == Outcome::OutOfTime);
            self.first_by_length[rounds][usize::from(outcome != Outcome::Win)].get_or_insert(index);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        fn add<T: std::ops::AddAssign + Copy>(sums: &mut [T], more: &[T]) {
            sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
        }
        self.fights += other.fights;
        self.turns += other.turns;
        self.wins += other.wins;
        self.defeats += other.defeats;
        self.wards_lost += other.wards_lost;
        self.out_of_time += other.out_of_time;
        self.with_a_death += other.with_a_death;
        self.party_hp_left += other.party_hp_left;
        self.crowded_out += other.crowded_out;
        add(&mut self.lengths, &other.lengths);
        add(&mut self.drops, &other.drops);
        add(&mut self.hp_during, &other.hp_during);
        add(&mut self.hp_at_end, &other.hp_at_end);
        add(&mut self.uses, &other.uses);
        add(&mut self.spent, &other.spent);
        for (sum, more) in self.seats.iter_mut().zip(other.seats.iter()) {
            sum.damage_dealt += more.damage_dealt;
            sum.damage_taken += more.damage_taken;
            sum.healing += more.healing;
            sum.drops += more.drops;
            sum.deaths += more.deaths;
        }
        for (first, other) in self.first_by_length.iter_mut().flatten().zip(other.first_by_length.iter().flatten()) {
            *first = least(*first, *other);
        }
        self.closest_win = least(self.closest_win, other.closest_win);
    }
}

fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

impl Observer for Tally<'_> {
    // Inlined, the match is settled where each event is made.
    #[inline(always)]
    fn see(&mut self, event: Event) {
        match event {
            Event::Used { user, what, .. } => self.uses[self.credits[user].uses as usize + what.index()] += 1,
            Event::Damage { source, target, dealt, .. } => {
                let (dealt, dealer) = (parts(dealt), self.credits[source]);
                if dealer.side != self.credits[target].side {
                    self.seats[dealer.owner].damage_dealt += dealt;
                }
                self.seats[target].damage_taken += dealt;
            }
            Event::Healed { source, amount, .. } => self.seats[self.credits[source].owner].healing += parts(amount),
            Event::Dropped(seat) | Event::Revived(seat) => self.dropped.insert(seat),
            Event::NoRoomToSummon => self.crowded_out += 1,
            _ => {}
        }
    }

    fn round_ended(&mut self, view: View) {
        let round = usize::from(view.state.field.round);
        if round <= CHARTED_ROUNDS {
            for &side in Side::ALL {
                let step = (share_left(view, side) * (HP_STEPS - 1) as f32 + 0.5) as u8;
                self.last_steps[side.index()] = usize::from(step).min(HP_STEPS - 1);
                self.hp_during[chart_index(side, round, self.last_steps[side.index()])] += 1;
            }
        }
    }
}
