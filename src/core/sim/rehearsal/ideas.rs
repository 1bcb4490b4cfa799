//! Which ideas a side tries in a rehearsal.

use std::collections::BTreeMap;

use crate::core::ai::{Ai, Idea};
use crate::core::fight::{Economy, Event, Move, NameId, Observer, Op, Plan, Profile, ProfileId, Seat, Seats};
use crate::core::model::{Occasion, Players, Side, Word};

/// Monsters below this strategy have no plans.
const THINKS_AHEAD: u8 = 6;
/// What is used in a smaller share of fights than this cannot matter much.
const SELDOM: f64 = 0.1;
const MOST_LEFT_OUT: usize = 40;
const MOST_FOES: usize = 4;
/// How many of its strongest abilities a creature tries opening with. Were they few, a new spell would crowd one out.
const OPENERS: usize = 12;

/// Whether a side plans ahead, and anyone has anything to decide but whom to hit among foes that are all alike.
pub fn is_worth_rehearsing(plan: &Plan) -> bool {
    let has_choices = profiles(plan, Side::Monsters).count() > 1 || plan.tables.moves.iter().any(is_an_option);
    has_choices && thinkers(plan).next().is_some()
}

fn thinkers(plan: &Plan) -> impl Iterator<Item = (ProfileId, &Profile)> {
    let heroes = profiles(plan, Side::Heroes).filter(|_| plan.players != Players::New);
    heroes.chain(profiles(plan, Side::Monsters).filter(|(_, it)| it.strategy >= THINKS_AHEAD))
}

fn is_an_option(what: &Move) -> bool {
    !what.routine && (what.on.is_none() || what.optional) && what.economy != Economy::Lair
}

fn members(plan: &Plan, side: Side) -> Seats {
    plan.sides[side.index()] & plan.principals
}

fn profiles(plan: &Plan, side: Side) -> impl Iterator<Item = (ProfileId, &Profile)> {
    let mut ids = Vec::from_iter(members(plan, side).into_iter().map(|seat| plan[seat].profile));
    ids.sort();
    ids.dedup();
    ids.into_iter().map(|id| (id, &plan[id]))
}

/// The options that were taken in one fight.
#[derive(Default)]
pub struct OptionsTaken(Vec<(ProfileId, NameId)>);

pub struct OptionLog<'a> {
    plan: &'a Plan,
    options: OptionsTaken,
}

impl<'a> OptionLog<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, options: OptionsTaken::default() }
    }

    pub fn take(&mut self) -> OptionsTaken {
        std::mem::take(&mut self.options)
    }

    fn note(&mut self, user: Seat, what: &Move) {
        let used = (self.plan[user].profile, what.name);
        if self.plan.principals.contains(user) && !self.options.0.contains(&used) {
            self.options.0.push(used);
        }
    }
}

impl Observer for OptionLog<'_> {
    fn see(&mut self, event: Event) {
        if let Event::Used { user, what, .. } = event
            && is_an_option(&self.plan[what])
            && !self.plan[what].is_granted
        {
            self.note(user, &self.plan[what]);
        }
    }
}

/// Monsters only think about their abilities. Whom they go for is for the game master to say, through their strategy.
pub fn worth_trying<'a>(plan: &Plan, ai: &Ai, fights: impl ExactSizeIterator<Item = &'a OptionsTaken>) -> Vec<Idea> {
    let mut ideas = abilities_to_leave_out(plan, ai, fights);
    for (creature, _) in thinkers(plan).filter(|(_, it)| it.habits.opens_with.is_none()) {
        let openers = ai.possible_openers(plan, creature).into_iter().take(OPENERS);
        ideas.extend(openers.map(|ability| Idea::OpenWith { creature, ability }));
    }
    if plan.players == Players::New {
        return ideas;
    }
    let foes = Vec::from_iter(profiles(plan, Side::Monsters));
    let resists = |it: &Profile| {
        it.moveset.answering(Occasion::WouldFail).iter().any(|it| !plan[it.castings[0]].spends.is_empty())
    };
    ideas.extend(foes.iter().filter(|_| foes.len() > 1).take(MOST_FOES).map(|&(creature, _)| Idea::GoFor { creature }));
    ideas.extend(foes.iter().any(|(_, it)| resists(it)).then_some(Idea::Drain));
    ideas.push(Idea::SpendFreely);
    let flyers = profiles(plan, Side::Heroes).filter(|(_, hero)| hero.flies);
    ideas.extend(flyers.map(|(creature, _)| Idea::StayGrounded { creature }));
    ideas
}

/// The commonest first.
fn abilities_to_leave_out<'a>(
    plan: &Plan,
    ai: &Ai,
    fights: impl ExactSizeIterator<Item = &'a OptionsTaken>,
) -> Vec<Idea> {
    let (mut counts, least) = (BTreeMap::<_, u32>::new(), SELDOM * fights.len() as f64);
    fights.flat_map(|options| &options.0).for_each(|&used| *counts.entry(used).or_default() += 1);
    // Only what takes an action or a slot displaces something. Habits that someone has set down stand.
    let may_hurt = |creature: ProfileId, ability: NameId| {
        let displaces = |what: &Move| {
            what.takes_a_slot || matches!(what.economy, Economy::Action | Economy::Bonus | Economy::Legendary)
        };
        // Players give first aid to save a life, and not to win.
        let is_first_aid = |what: &Move| Op::any(&what.ops, &|op| matches!(op, Op::Stabilize));
        let is_its_habit =
            |what: &Move| ai.is_an_opener(what.id) || plan[creature].side == Side::Monsters && what.rule.is_some();
        let mut moves = plan[creature].moveset.moves().map(|id| &plan[id]);
        thinkers(plan).any(|(id, _)| id == creature)
            && moves.any(|what| what.name == ability && displaces(what) && !is_its_habit(what) && !is_first_aid(what))
    };
    let mut used = Vec::from_iter(counts);
    used.retain(|&((creature, ability), count)| f64::from(count) >= least && may_hurt(creature, ability));
    used.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    used.into_iter().take(MOST_LEFT_OUT).map(|((creature, ability), _)| Idea::LeaveOut { creature, ability }).collect()
}
