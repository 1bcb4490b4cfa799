//! Which ideas a side tries in a rehearsal.

use std::collections::BTreeMap;

use crate::core::ai::{Ai, Idea};
use crate::core::fight::{Economy, Event, Move, NameId, Observer, Plan, Profile, ProfileId, Seat, Seats};
use crate::core::model::{Occasion, Players, Side, Word};

/// Monsters below this strategy have no plans.
const THINKS_AHEAD: u8 = 6;
/// What is used in a smaller share of fights than this cannot matter much.
const SELDOM: f64 = 0.1;
const MOST_LEFT_OUT: usize = 16;
const MOST_FOES: usize = 4;
/// How many of its strongest abilities a creature tries opening with.
const OPENERS: usize = 2;

pub fn rehearses(plan: &Plan, side: Side) -> bool {
    match side {
        Side::Heroes => plan.players != Players::New,
        Side::Monsters => profiles(plan, side).any(|(_, it)| it.strategy >= THINKS_AHEAD),
    }
}

/// Whether anyone has anything to decide but whom to hit, among foes that are all alike.
pub fn has_choices(plan: &Plan) -> bool {
    profiles(plan, Side::Monsters).count() > 1 || plan.tables.moves.iter().any(is_an_option)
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

impl OptionsTaken {
    pub fn is_changed_by(&self, idea: Idea) -> bool {
        match idea {
            Idea::LeaveOut { creature, ability } => self.0.contains(&(creature, ability)),
            _ => true,
        }
    }
}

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

/// Monsters only drop what does them harm. Whom they go for is for the game master to say, through their strategy.
pub fn worth_trying<'a>(
    plan: &Plan,
    ai: &Ai,
    side: Side,
    fights: impl ExactSizeIterator<Item = &'a OptionsTaken>,
) -> Vec<Idea> {
    let (mut counts, least) = (BTreeMap::<_, u32>::new(), SELDOM * fights.len() as f64);
    fights.flat_map(|options| &options.0).for_each(|&used| *counts.entry(used).or_default() += 1);
    let thinkers = || profiles(plan, side).filter(|(_, it)| side == Side::Heroes || it.strategy >= THINKS_AHEAD);
    // Only what takes an action displaces something. Habits that someone has set down stand.
    let may_hurt = |creature: ProfileId, ability: NameId| {
        let takes_time = |what: &Move| {
            what.name == ability && matches!(what.economy, Economy::Action | Economy::Bonus | Economy::Legendary)
        };
        let is_its_habit = |what: &Move| ai.is_an_opener(what.id) || side == Side::Monsters && what.rule.is_some();
        let is_theirs = thinkers().any(|(id, _)| id == creature);
        is_theirs && plan[creature].moveset.moves().any(|id| takes_time(&plan[id]) && !is_its_habit(&plan[id]))
    };
    let mut used = Vec::from_iter(
        counts
            .into_iter()
            .filter(|&((creature, ability), count)| f64::from(count) >= least && may_hurt(creature, ability)),
    );
    used.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut ideas = Vec::from_iter(
        used.iter().take(MOST_LEFT_OUT).map(|&((creature, ability), _)| Idea::LeaveOut { creature, ability }),
    );
    let flyers = thinkers().filter(|(_, it)| it.flies && side == Side::Heroes);
    ideas.extend(flyers.map(|(creature, _)| Idea::StayGrounded { creature }));
    if side == Side::Heroes {
        let foes = Vec::from_iter(profiles(plan, Side::Monsters));
        ideas.extend(
            foes.iter().filter(|_| foes.len() > 1).take(MOST_FOES).map(|&(creature, _)| Idea::GoFor { creature }),
        );
        let resists = foes.iter().any(|(_, it)| {
            it.moveset.answering(Occasion::WouldFail).iter().any(|it| !plan[it.castings[0]].spends.is_empty())
        });
        ideas.extend(resists.then_some(Idea::Drain));
        for (creature, _) in thinkers().filter(|(_, it)| it.habits.opens_with.is_none()) {
            let openers = ai.strongest_lasting(plan, creature).into_iter().take(OPENERS);
            ideas.extend(openers.map(|ability| Idea::OpenWith { creature, ability }));
        }
    }
    ideas
}
